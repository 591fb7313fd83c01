//! Writes approved memories, and signed notices of those taken back, to the shared folder.

use foldhash::{HashMap, HashSet};
use serde::Serialize;

use super::past::Pasts;
use super::{PassedOver, Transfer};
use crate::approval::{Signer, VerifiedApproval, is_host_name, namespace, sign_notices};
use crate::recall::approval_of;
use crate::record::{
    Action, Actor, ErasedText, Event, MemoryId, Notice, NoticeVersion, Privacy, Record, Role, Scope, SignedApproval,
    Status, Tombstone, quoted,
};
use crate::registry::view::{View, find};
use crate::registry::{Error, Refusal, Registry, new_event};
use crate::shared::{Claim, Content, FOLDER, Folder, Found, MemoryFile, Policy, ProjectFile};
use crate::store::{Body, Entry};

const ANOTHER_MEMORY: &str = "its file holds another signed memory with this id; delete it to replace it";

/// What sharing did, or would do.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Shared {
    /// The files that were made or changed. Each whose status is not `promoted` takes a signature.
    pub written: Vec<Transfer>,
    /// How many files were as they should be.
    pub unchanged: usize,
    /// The memories that were named and cannot be shared, and the notices that cannot be written.
    pub refused: Vec<PassedOver>,
    /// Other approved `project` memories that cannot be shared. `private` ones are not listed.
    pub skipped: Vec<PassedOver>,
    /// Whether git ignores the folder, so that nothing in it would travel.
    pub ignored: bool,
}

enum Step {
    Nothing,
    Unchanged,
    Approved(MemoryFile),
    /// With the record, unless it was erased. The notice lacks its signer's name.
    Withdrawn(Notice, Option<Record>),
}

struct Plan {
    folder: Folder,
    project: ProjectFile,
    is_first: bool,
    /// One for each of `report.written`.
    steps: Vec<Step>,
    report: Shared,
}

impl Registry {
    /// Says what [`Registry::share`] would do, and writes nothing.
    pub fn preview_share(&self, ids: &[impl AsRef<str>]) -> Result<Shared, Error> {
        Ok(self.view()?.plan_share(ids)?.map(|plan| plan.report).unwrap_or_default())
    }

    /// Writes these approved `project` memories to `.agents/memory/`, or all of them if `ids` is empty.
    ///
    /// It also signs and writes the revocation or erasure of each memory that was once shared. Only that needs
    /// `signer`. It never puts an older state in the place of a newer one, and repeating it changes nothing.
    pub fn share(&self, ids: &[impl AsRef<str>], signer: Option<&Signer>, actor: &Actor) -> Result<Shared, Error> {
        let view = self.view()?;
        let Some(plan) = view.plan_share(ids)? else { return Ok(Shared::default()) };
        let Plan { folder, project, is_first, steps, report } = plan;
        let files = view.signed(steps, &project.id, signer)?;
        // Noted first: a file that nothing remembers would not be revoked once it is on another branch.
        self.note_shared(&report.written, actor)?;
        if is_first && !files.is_empty() {
            folder.write(&Folder::project_path(), &project)?;
        }
        for (file, transfer) in files.iter().zip(&report.written) {
            folder.write(&transfer.file, file)?;
        }
        Ok(report)
    }

    fn note_shared(&self, written: &[Transfer], actor: &Actor) -> Result<(), Error> {
        let mut approved = written.iter().filter(|transfer| transfer.status == Status::Promoted).peekable();
        if approved.peek().is_none() {
            return Ok(());
        }
        let mut transaction = self.shared.store.begin()?;
        let pasts = Pasts::of(&transaction);
        for Transfer { id, .. } in approved {
            let status = find(&transaction, id)?.1.status();
            if !Action::Shared.may_follow(status) {
                return Err(Refusal::WrongStatus { id: id.clone(), status, action: Action::Shared }.into());
            }
            if !pasts.get(id).has_travelled {
                transaction.append(&new_event(Action::Shared, id, actor, self.config().now())?);
            }
        }
        Ok(transaction.commit().map(drop)?)
    }
}

impl View<'_> {
    /// There is no plan for a place that has no project yet.
    fn plan_share(&self, ids: &[impl AsRef<str>]) -> Result<Option<Plan>, Error> {
        let chosen = ids.iter().map(|id| Ok(find(&self.state, id.as_ref())?.0));
        let chosen: HashSet<&MemoryId> = chosen.collect::<Result<_, Refusal>>()?;
        let (folder, known) = self.shared_folder()?;
        known.as_ref().map(|project| self.require_joined(project)).transpose()?;
        let Some(ours) = self.project() else {
            return chosen.iter().next().map_or(Ok(None), |id| Err(Refusal::NotFound(id.to_string()).into()));
        };
        let (found, pasts) = (folder.memories()?, Pasts::of(&self.state));
        let by_path: HashMap<&str, &Found> = found.iter().map(|found| (&*found.path, found)).collect();
        let by_id: HashMap<&MemoryId, &Found> =
            found.iter().filter_map(|found| Some((found.file.as_ref().ok()?.id()?, found))).collect();

        let ignored = self.checkout.workspace().is_some_and(|files| files.is_ignored(FOLDER, true));
        let (mut steps, mut report) = (Vec::new(), Shared { ignored, ..Shared::default() });
        for (id, entry) in self.state.entries().iter().filter_map(|entry| Some((entry.id()?, entry))) {
            let usual = Folder::path_of(id);
            let present = by_path.get(&*usual).or_else(|| by_id.get(id)).copied();
            let (past, is_chosen) = (pasts.get(id), chosen.contains(id));
            let is_wanted = |id: &MemoryId| chosen.is_empty() || chosen.contains(id);
            let step = match (shareable(entry, &ours.id), &past.withdrawal) {
                (Err(reason), _) if is_chosen => Err(reason),
                (Ok(()), _) if entry.status() == Status::Promoted && is_wanted(id) => {
                    self.approved_step(entry, present, &ours.id)
                }
                // A second signature on a teammate's notice would conflict with theirs on another branch.
                (Ok(()), Some(event)) if event.actor.role == Role::Sync && !is_chosen => Ok(Step::Nothing),
                // A replaced memory goes with its successor, or the others would have neither.
                (Ok(()), Some(event)) if is_chosen || event.successor.as_ref().is_none_or(is_wanted) => {
                    self.withdrawn_step(entry, event, past.has_travelled, present, &ours.id)
                }
                _ => Ok(Step::Nothing),
            };
            let file = present.map_or(usual, |found| found.path.clone());
            let passed_over = |reason| PassedOver::new(Some(id), present.map(|found| &*found.path), reason);
            match step {
                Ok(Step::Nothing) if is_chosen => {
                    report.refused.push(passed_over(format!("its status is `{}`", entry.status())));
                }
                Ok(Step::Nothing) => {}
                Ok(Step::Unchanged) => report.unchanged += 1,
                Ok(step) => {
                    let reason = past.withdrawal.as_ref().and_then(|event| event.reason.clone());
                    report.written.push(Transfer { id: id.clone(), status: entry.status(), file, reason });
                    steps.push(step);
                }
                Err(reason) if is_chosen || entry.status() != Status::Promoted => {
                    report.refused.push(passed_over(reason));
                }
                Err(reason) => report.skipped.push(passed_over(reason)),
            }
        }
        let is_first = known.is_none();
        Ok(Some(Plan { folder, project: ProjectFile::new(&ours.id, &ours.name), is_first, steps, report }))
    }

    fn approved_step(&self, entry: &Entry, present: Option<&Found>, project: &str) -> Result<Step, String> {
        approval_of(entry, &self.trust).map_err(|cause| cause.to_string())?;
        let Some(record) = entry.record() else { return Ok(Step::Nothing) };
        let travels = |signed: &&SignedApproval| {
            record.has_terms_of(&signed.approval)
                && !is_host_name(&signed.approval.approver)
                && VerifiedApproval::made_elsewhere(record, signed, Some(&self.trust)).is_ok()
        };
        let mut approvals: Vec<SignedApproval> = record.approvals.iter().filter(travels).cloned().collect();
        approvals.sort_by_cached_key(|signed| signed.approval.order());
        let newest = approvals.last().ok_or_else(|| {
            format!("only a host's key approved it; `govmem renew {}` signs it with yours", record.id)
        })?;
        let Some(Found { path, file }) = present else {
            return Ok(Step::Approved(MemoryFile::approved(record, approvals)));
        };
        let file = file.as_ref().map_err(|fault| format!("its file is in the way: {fault}; mend or delete it"))?;
        let is_ours = file.memory.as_ref() == Some(&Content::of(record));
        if is_ours && file.withdrawn.is_none() && file.approvals.contains(newest) {
            return Ok(Step::Unchanged);
        }
        let is_newer =
            |claim| matches!(claim, Claim::Approved(_, theirs) if theirs.approval().order() > newest.approval.order());
        // A signature by anyone is someone's work, which only a person should throw away.
        match Policy::of_anyone(project).judge(file, path) {
            Ok(Claim::Withdrawn(taken, _)) if self.policy(project).judge(file, path).is_err() => {
                Err(untrusted_notice(taken.notice()))
            }
            Ok(Claim::Withdrawn(taken, _)) => {
                Err(format!("its file says that it was {}; run `govmem sync`", taken.notice().status))
            }
            Ok(_) if !is_ours => Err(ANOTHER_MEMORY.into()),
            Ok(_) if self.policy(project).judge(file, path).is_ok_and(is_newer) => Ok(Step::Unchanged),
            _ => Ok(Step::Approved(MemoryFile::approved(record, approvals))),
        }
    }

    fn withdrawn_step(
        &self,
        entry: &Entry,
        event: &Event,
        has_travelled: bool,
        present: Option<&Found>,
        project: &str,
    ) -> Result<Step, String> {
        let file = present.and_then(|found| found.file.as_ref().ok());
        let is_there =
            file.and_then(|file| file.memory.as_ref()).is_some_and(|content| entry.stands_for(&content.text));
        let judged =
            |policy: Policy<'_>| present.zip(file).and_then(|(found, file)| policy.judge(file, &found.path).ok());
        match (judged(self.policy(project)), judged(Policy::of_anyone(project))) {
            (Some(Claim::Withdrawn(taken, _)), _) if taken.notice().status.finality() >= entry.status().finality() => {
                return Ok(Step::Unchanged);
            }
            _ if !has_travelled && !is_there => return Ok(Step::Nothing),
            (_, Some(Claim::Withdrawn(taken, _))) if taken.notice().status.finality() > entry.status().finality() => {
                return Err(untrusted_notice(taken.notice()));
            }
            (Some(_), _) if !is_there => return Err(ANOTHER_MEMORY.into()),
            _ => {}
        }
        let erased = match entry.body() {
            Body::Erased(Tombstone { salt, text_hash, .. }) => {
                Some(ErasedText { salt: salt.clone(), text_hash: *text_hash })
            }
            _ => None,
        };
        let notice = Notice {
            status: entry.status(),
            id: event.memory.clone(),
            reason: event.reason.clone(),
            successor: event.successor.clone(),
            digest: entry.record().map(Record::digest),
            erased,
            approver: String::new(),
            at: event.at,
            version: NoticeVersion::One,
        };
        Ok(Step::Withdrawn(notice, entry.record().cloned()))
    }

    fn signed(&self, steps: Vec<Step>, project: &str, signer: Option<&Signer>) -> Result<Vec<MemoryFile>, Error> {
        let notice = |step: &Step| if let Step::Withdrawn(notice, _) = step { Some(notice.clone()) } else { None };
        let mut notices: Vec<Notice> = steps.iter().filter_map(notice).collect();
        let mut sealed = Vec::new().into_iter();
        if !notices.is_empty() {
            let signer = signer.ok_or(Refusal::NeedsKey("sharing a revocation or an erasure"))?;
            let (key, namespace) = (signer.public_key(), namespace(Scope::Project, project));
            let person = self.trust.entries_of(key).find(|approver| !approver.host && approver.covers(&namespace));
            let person = person.ok_or_else(|| Refusal::UntrustedKey {
                fingerprint: key.fingerprint(),
                task: "take back shared memories".into(),
            })?;
            for notice in &mut notices {
                notice.approver.clone_from(&person.name);
            }
            sealed = sign_notices(signer, self.config.own_folder(), project, notices)?.into_iter();
        }
        let file = |step| match step {
            Step::Approved(file) => Some(file),
            Step::Withdrawn(_, record) => Some(MemoryFile::withdrawn(record.as_ref(), sealed.next()?)),
            Step::Nothing | Step::Unchanged => None,
        };
        Ok(steps.into_iter().filter_map(file).collect())
    }
}

fn untrusted_notice(Notice { status, approver, .. }: &Notice) -> String {
    format!("its file says that {} had it {status}; trust their key and sync, or delete the file", quoted(approver))
}

/// Says why an entry can never be in this project's folder, whatever its status.
fn shareable(entry: &Entry, project: &str) -> Result<(), String> {
    match entry.body() {
        Body::Record(record) if record.scope != Scope::Project => Err(format!("its scope is `{}`", record.scope)),
        Body::Record(record) if record.privacy == Privacy::Private => Err("it is `private`".into()),
        Body::Record(record) if record.owner == project => Ok(()),
        Body::Erased(tombstone) if tombstone.project.as_deref() == Some(project) => Ok(()),
        Body::Damaged(_) => Err("its line in the registry is damaged".into()),
        Body::Record(_) | Body::Erased(_) => Err("it belongs to another project".into()),
    }
}
