//! Turns a candidate into a quarantined record, or into the list of what is wrong with it.
//!
//! This is the slow part of capture (it reads files and counts tokens), so it runs before the lock is taken.

use std::path::Path;

use crate::config::NO_TEAM_STORE;
use crate::disk::{self, StoreError};
use crate::evidence::{Source, classify, is_prohibition};
use crate::record::{
    Actor, Candidate, Confidence, Draft, Evidence, Kind, Level, MAX_EVIDENCE, MemoryId, Problem, Provenance, Record,
    Role, Scope, Status, Timestamp, quote_fault, quoted, text,
};
use crate::registry::view::View;
use crate::registry::{Batch, Place, Refusal};
use crate::selection::frame;
use crate::shared_folder;
use crate::store::Fingerprints;
use crate::threads::in_parallel;
use crate::workspace::plain_path;

const REVIEW_AFTER_DAYS: i64 = 180;
/// Keeps a whole import from falling due on one day.
const REVIEW_SPREAD_SECONDS: u32 = 30 * 86_400;
const DEFAULT_CONFIDENCE: f64 = 0.5;

/// A record that lacks only its owner, which is settled under the lock.
#[expect(clippy::struct_excessive_bools, reason = "each says whether the caller gave one field")]
pub(in crate::registry) struct Intake {
    pub record: Record,
    pub fingerprints: Fingerprints,
    pub has_own_id: bool,
    pub has_own_key: bool,
    /// Checks follow the files, so a repeat asks for other ones only if it is a person's, or names them.
    pub has_own_checks: bool,
    pub has_own_cues: bool,
    pub same_as: Option<MemoryId>,
    pub former_text: Option<String>,
    pub left_behind: Vec<MemoryId>,
    own_review_date: Option<Timestamp>,
    own_confidence: Option<Confidence>,
}

impl Intake {
    /// Names what it asks for that `old`, into which it folds, does not have.
    pub(in crate::registry) fn not_applied_to(&self, old: &Record) -> Vec<&'static str> {
        let new = &self.record;
        let differences = [
            ("checks", self.has_own_checks && !new.has_checks_of(old)),
            ("tags", !new.tags.iter().all(|tag| old.tags.contains(tag))),
            ("triggers", !new.triggers.iter().all(|trigger| old.triggers.contains(trigger))),
            ("commands", !new.commands.iter().all(|command| old.commands.contains(command))),
            ("confidence", self.own_confidence.is_some_and(|own| own != old.confidence)),
            ("reviewBy", self.own_review_date.is_some_and(|own| own != old.review_by)),
            ("expiresAt", new.expires_at.is_some() && new.expires_at != old.expires_at),
        ];
        differences.into_iter().filter_map(|(field, differs)| differs.then_some(field)).collect()
    }
}

/// A candidate in which nothing is wrong.
struct Checked {
    draft: Draft,
    id: MemoryId,
    actor: Actor,
}

impl Checked {
    /// Returns its record's `max_tokens` and `tokens`.
    fn counts(&self) -> (u32, u32) {
        let max_tokens = self.draft.max_tokens.unwrap_or_else(|| frame::count_tokens(&self.draft.text));
        (max_tokens, frame::entry_tokens(&self.id, &self.draft.text))
    }
}

impl View<'_> {
    pub(in crate::registry) fn default_review_date(&self) -> Result<Timestamp, StoreError> {
        let spread = u32::try_from(disk::random()? % u64::from(REVIEW_SPREAD_SECONDS)).unwrap_or(0);
        Ok(Timestamp::from_unix(self.now.plus_days(REVIEW_AFTER_DAYS).unix() + i64::from(spread)))
    }

    /// Tokens are counted after all the checks, so that the vocabulary can load meanwhile.
    pub(in crate::registry) fn take_in(
        &self,
        place: &Place,
        candidates: impl IntoIterator<Item = Candidate>,
        actor: &Actor,
    ) -> Result<Batch<Intake>, StoreError> {
        let check = |candidate| self.check(place, candidate, actor);
        let all: Batch<Checked> = candidates.into_iter().map(check).collect::<Result<_, _>>()?;
        let counts = in_parallel(&all, |checked| checked.as_ref().map(Checked::counts).unwrap_or_default());
        let build = |(checked, counts)| match checked {
            Ok(checked) => self.build(checked, counts).map(Ok),
            Err(refusal) => Ok(Err(refusal)),
        };
        all.into_iter().zip(counts).map(build).collect()
    }

    fn check(
        &self,
        place: &Place,
        candidate: Candidate,
        actor: &Actor,
    ) -> Result<Result<Checked, Refusal>, StoreError> {
        let mut draft = candidate.0;
        let role = if draft.from_model { Role::Agent } else { actor.role };
        draft.is_cleared &= matches!(role, Role::User | Role::Import);
        draft.tag_if_cleared();
        let mut problems = draft.problems();
        let is_sound = |problems: &[Problem], field: &str| {
            !problems.iter().any(|problem| problem.field.starts_with(field) || problem.field == "candidate")
        };
        problems.extend(self.scope_problem(draft.scope).or_else(|| place.problem(&self.site, draft.scope)));
        if is_sound(&problems, "evidence") {
            draft.evidence = self.settle_evidence(&draft, role, &mut problems);
        }
        if is_sound(&problems, "text") {
            let limit = draft.max_tokens.filter(|_| is_sound(&problems, "maxTokens"));
            problems.extend(text_problem(&draft.text, limit));
        }
        if is_sound(&problems, "triggers") && draft.triggers.iter().any(|trigger| frame::holds_block(trigger)) {
            problems.push(Problem::new("triggers", "holds a block of recalled memories"));
        }
        if !problems.is_empty() {
            return Ok(Err(Refusal::Invalid(problems)));
        }
        let checks = draft.checks.clone().unwrap_or_else(|| self.checks_in(place, &draft, role));
        let origin = draft.origin.take().or_else(|| self.origin_of(&draft));
        draft.absorbs.retain(|_| origin.is_some());
        draft.evidence.extend(origin.into_iter().chain(checks));
        draft.evidence.truncate(MAX_EVIDENCE);
        let id = draft.id.as_ref().and_then(|id| id.parse().ok());
        let id = id.map_or_else(|| disk::random().map(MemoryId::derived), Ok)?;
        Ok(Ok(Checked { draft, id, actor: Actor::new(role, &actor.name) }))
    }

    fn origin_of(&self, draft: &Draft) -> Option<Evidence> {
        let file = draft.file.as_deref().filter(|file| draft.scope.has_project() && Path::new(file).is_relative())?;
        Some(self.checkout.origin_in(file, draft.wording?)?.evidence())
    }

    /// Derives checks from the text: one that settles its statement, or else watches on what it names.
    fn checks_in(&self, place: &Place, draft: &Draft, role: Role) -> Vec<Evidence> {
        let Some(files) = self.checkout.workspace().filter(|_| draft.scope.has_project()) else { return Vec::new() };
        let mut checks = if let Some(statement) = self.checkout.statement_in(&draft.text) {
            let level = if statement.verified && role == Role::User { Level::A } else { Level::C };
            vec![Evidence { level, ..statement }]
        } else {
            let source = draft.file.as_ref().map(|file| files.root().join(file));
            let folder = source.as_deref().map_or(place.path(), Path::parent);
            let origin = folder.and_then(|folder| files.relative(&dunce::canonicalize(folder).ok()?));
            self.checkout.watches_in(&draft.text, &origin.unwrap_or_default())
        };
        checks.retain(|check| !check.file_checked().is_some_and(|path| self.is_own_source(path, draft)));
        checks
    }

    fn build(
        &self,
        Checked { draft, id, actor }: Checked,
        (max_tokens, tokens): (u32, u32),
    ) -> Result<Intake, StoreError> {
        let (has_own_id, has_own_key) = (draft.id.is_some(), draft.canonical_key.is_some());
        let record = Record {
            status: Status::Quarantine,
            scope: draft.scope,
            owner: String::new(),
            privacy: draft.privacy,
            canonical_key: draft.canonical_key.unwrap_or_else(|| text::derived_key(&draft.text)),
            tags: without_repeats(draft.tags),
            kind: draft.kind.unwrap_or_else(|| if is_prohibition(&draft.text) { Kind::Rule } else { Kind::Fact }),
            pinned: draft.pinned,
            paths: without_repeats(draft.paths.iter().map(|glob| self.anchored(glob)).collect()),
            triggers: without_repeats(draft.triggers),
            commands: without_repeats(draft.commands.iter().map(|command| text::spaced(command)).collect()),
            evidence: without_repeats(draft.evidence),
            confidence: Confidence::rounded(draft.confidence.unwrap_or(DEFAULT_CONFIDENCE)),
            max_tokens,
            created_at: draft.created_at.unwrap_or(self.now),
            review_by: draft.review_by.map_or_else(|| self.default_review_date(), Ok)?,
            expires_at: draft.expires_at,
            tokens,
            provenance: Provenance {
                session: draft.session,
                step: draft.step,
                file: draft.file.as_deref().map(text::remark),
                line: draft.line,
                section: draft.section,
                ..Provenance::of(&actor)
            },
            turned_down_before: None,
            replaces: draft.replaces,
            absorbs: draft.absorbs,
            heard: draft.heard,
            quarantine_reason: None,
            approvals: Vec::new(),
            id,
            text: draft.text,
        };
        Ok(Intake {
            fingerprints: Fingerprints::of(&record.text, &record.canonical_key),
            record,
            has_own_id,
            has_own_key,
            has_own_checks: actor.role == Role::User || draft.checks.is_some(),
            has_own_cues: !draft.has_derived_cues,
            same_as: draft.same_as,
            former_text: draft.former_text,
            left_behind: draft.left_behind,
            own_review_date: draft.review_by,
            own_confidence: draft.confidence.map(Confidence::rounded),
        })
    }

    /// Makes an absolute glob under the project's root relative to it, so that it holds in every checkout.
    fn anchored(&self, glob: &str) -> String {
        let inside = self.checkout.root().and_then(|root| plain_path(Path::new(glob).strip_prefix(root).ok()?));
        inside.map_or_else(
            || glob.to_owned(),
            |inside| format!("/{inside}{}", if glob.ends_with('/') { "/" } else { "" }),
        )
    }

    fn scope_problem(&self, scope: Scope) -> Option<Problem> {
        let message = match scope {
            Scope::Team if self.audience.team.is_none() => NO_TEAM_STORE,
            Scope::User if self.audience.identity.is_none() => {
                "`user` needs an `identity` in the config; `govmem init` writes one"
            }
            _ => return None,
        };
        Some(Problem::new("scope", message))
    }

    /// Replaces what the caller claims about each piece of evidence with what we accept.
    fn settle_evidence(&self, draft: &Draft, role: Role, problems: &mut Vec<Problem>) -> Vec<Evidence> {
        let mut settled = Vec::new();
        // A check that came with the candidate, as from an export, is derived again or not at all.
        for (index, claimed) in draft.evidence.iter().enumerate().filter(|(_, claimed)| !claimed.is_check()) {
            let level = if role.is_trusted() { claimed.level } else { Level::C };
            let mut evidence = Evidence::new(&claimed.uri, &claimed.locator, level);
            let fault = match classify(&claimed.uri, self.checkout.root()) {
                Source::Other => {
                    evidence.verified = claimed.verified && role.is_trusted();
                    None
                }
                Source::ProjectFile(_) if !draft.scope.has_project() => {
                    Some(Fault::Refused(format!("a `{}` memory cannot cite a project's files", draft.scope)))
                }
                Source::ProjectFile(path) => self.pin(&path, draft, &mut evidence).err(),
                Source::OutsideFile => {
                    Some(Fault::Unverified(format!("{} is outside the project", quoted(&claimed.uri))))
                }
                Source::Memory => Some(Fault::Unverified("a memory is not evidence".into())),
            };
            match fault {
                Some(Fault::Refused(message)) => {
                    problems.push(Problem::new(format!("evidence[{index}]"), message));
                }
                // A person is there to correct it. Others' citations are kept, unverified, for the reviewer.
                Some(Fault::Unverified(message)) if role == Role::User => {
                    problems.push(Problem::new(format!("evidence[{index}]"), message));
                }
                _ => settled.push(evidence),
            }
        }
        settled
    }

    fn pin(&self, path: &str, draft: &Draft, evidence: &mut Evidence) -> Result<(), Fault> {
        evidence.uri = format!("file:{path}");
        if self.is_own_source(path, draft) {
            return Err(Fault::Unverified(format!(
                "`{path}` is where the memory itself is kept, so it cannot verify it"
            )));
        }
        let quote = self.checkout.pin(path, &evidence.locator).map_err(Fault::Unverified)?;
        if let Some(fault) = quote.as_deref().and_then(quote_fault) {
            return Err(Fault::Refused(format!("what is cited in `{path}` {fault}")));
        }
        (evidence.verified, evidence.quote) = (true, quote);
        Ok(())
    }

    /// A memory never verifies itself: not by the file that it was read from, nor by the registry or a shared file.
    fn is_own_source(&self, path: &str, draft: &Draft) -> bool {
        let Some(root) = self.checkout.root() else { return false };
        let resolve = |path: &Path| dunce::canonicalize(root.join(path)).ok();
        let own = [draft.file.as_deref().map(Path::new), Some(&self.config.registry_path)];
        resolve(Path::new(path)).is_some_and(|cited| {
            cited.starts_with(root.join(shared_folder::FOLDER))
                && cited.extension().is_some_and(|ending| ending == "json")
                || own.into_iter().flatten().filter_map(resolve).any(|own| own == cited)
        })
    }
}

enum Fault {
    /// The candidate cannot be stored with this evidence.
    Refused(String),
    /// The evidence can be stored, but proves nothing.
    Unverified(String),
}

fn text_problem(text: &str, max_tokens: Option<u32>) -> Option<Problem> {
    if frame::holds_block(text) {
        return Some(Problem::new("text", "holds a block of recalled memories; capture only what is new"));
    }
    let (limit, count) = (max_tokens?, frame::count_tokens(text));
    (count > limit).then(|| Problem::new("maxTokens", format!("is {limit}, and the text has {count} tokens")))
}

fn without_repeats<T: PartialEq>(items: Vec<T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}
