//! Content never changes, so an edit is a new memory that is made to replace the old.

use std::collections::HashSet;

use crate::disk::StoreError;
use crate::evidence::Basis;
use crate::record::{
    Action, Actor, Candidate, Draft, Evidence, KEPT, MemoryId, NOT_A_SECRET, Record, Role, quote_fault, text,
};
use crate::registry::view::{View, find};
use crate::registry::{Batch, Captured, Refusal, Registry};

/// The tag of a pin that a rule file set and a proposal has confirmed. A cut-over that lacks room keeps those.
pub(crate) const CHOSEN_PIN: &str = "always";

/// What a successor changes.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Edit<'a> {
    /// Its text. Its checks are derived anew, and a citation that no longer holds follows its line or is left out.
    Text(&'a str),
    /// Whether it is pinned.
    Pin(bool),
    /// It no longer follows the file that it was imported from.
    Keep,
    /// It gains these triggers and commands, and perhaps a pin.
    Cues { triggers: &'a [String], commands: &'a [String], pins: bool },
}

impl Registry {
    /// Quarantines a successor of each memory. That stays as it is until its successor is promoted in its place.
    pub(crate) fn edit_all<'a>(
        &self,
        edits: impl IntoIterator<Item = (&'a MemoryId, Edit<'a>)>,
        actor: &Actor,
    ) -> Result<Batch<Captured>, StoreError> {
        let view = self.view()?;
        let drafts: Batch<Candidate> = edits.into_iter().map(|(id, edit)| view.edited(id, edit)).collect();
        let mut captured = self.capture_all(drafts.iter().flatten().cloned(), actor)?.into_iter();
        Ok(drafts
            .into_iter()
            .filter_map(|draft| draft.map_or_else(|refusal| Some(Err(refusal)), |_| captured.next()))
            .collect())
    }

    /// Returns the successor that [`Registry::edit_all`] would capture.
    pub(crate) fn draft_edit(&self, id: &MemoryId, edit: Edit<'_>) -> Result<Result<Candidate, Refusal>, StoreError> {
        Ok(self.view()?.edited(id, edit))
    }
}

impl View<'_> {
    fn edited(&self, id: &str, edit: Edit<'_>) -> Result<Candidate, Refusal> {
        let (id, entry) = find(&self.state, id)?;
        let old = entry.record().filter(|old| Action::Superseded.may_follow(old.status));
        let old = old.ok_or_else(|| Refusal::WrongStatus {
            id: id.clone(),
            status: entry.status(),
            action: Action::Superseded,
        })?;
        let as_it_stands = |cited: &Evidence| match cited.path() {
            Some(path) => self.checkout.relocated(cited, path).or_else(|| match edit {
                Edit::Text(text) => self.follows_its_line(cited, path, text).then(|| cited.clone()),
                _ => None,
            }),
            None => Some(cited.clone()),
        };
        let mut draft = Draft { evidence: old.sources().filter_map(as_it_stands).collect(), ..copy_of(old) };
        match edit {
            Edit::Text(_) if old.evidence.iter().any(|evidence| Basis::of(evidence) == Basis::RuleScript) => {
                return Err(Refusal::field("text", "is a rule script's; edit its line, and run `govmem rules add`"));
            }
            Edit::Text(text) => {
                (draft.text, draft.is_cleared) = (Candidate::new(text).0.text, false);
                draft.expires_at = draft.expires_at.filter(|expiry| *expiry > self.now);
                match self.checkout.has_left_its_file(old) {
                    true => draft.tags.push(KEPT.to_owned()),
                    false => draft.origin = old.origin().map(|origin| origin.reworded().evidence()),
                }
            }
            Edit::Keep if old.is_kept() || (old.origin().is_none() && old.provenance.file.is_none()) => {
                return Err(Refusal::field("keep", "changes nothing: this memory follows no file"));
            }
            Edit::Keep => draft.tags.push(KEPT.to_owned()),
            Edit::Pin(pinned) => draft.pinned = pinned,
            Edit::Cues { triggers, commands, pins } => {
                draft.triggers.extend(triggers.iter().filter(|new| !old.triggers.contains(new)).cloned());
                draft.commands.extend(commands.iter().filter(|new| !old.commands.contains(new)).cloned());
                draft.tags.extend((pins && old.pinned).then(|| CHOSEN_PIN.to_owned()));
                draft.pinned |= pins;
            }
        }
        if !matches!(edit, Edit::Text(_)) {
            let mut kept = old.clone();
            kept.evidence.retain(|evidence| !matches!(edit, Edit::Keep) || !evidence.is_origin());
            if let Some(found) = self.checkout.staleness(&kept) {
                return Err(Refusal::Stale { id: id.clone(), found });
            }
            // Nobody has reworded it, so it is still a model's, and no newer.
            (draft.from_model, draft.created_at) = (old.provenance.role == Role::Agent, Some(old.created_at));
            draft.checks = Some(kept.evidence.into_iter().filter(Evidence::is_check).collect());
        }
        let is_the_same = (&draft.text, draft.pinned, &draft.triggers, &draft.commands)
            == (&old.text, old.pinned, &old.triggers, &old.commands);
        if is_the_same && !matches!(edit, Edit::Keep) && self.checkout.staleness(old).is_none() {
            return Err(Refusal::field("edit", "changes nothing"));
        }
        // Approving an edit is a review.
        draft.review_by = draft.review_by.filter(|due| *due > self.now);

        Ok(Candidate(draft))
    }

    /// Whether the cited lines were changed in place, and `text` has a word that is new in them. Capture quotes them anew.
    fn follows_its_line(&self, cited: &Evidence, path: &str, text: &str) -> bool {
        fn words(text: &str) -> HashSet<&str> {
            text.split(|character: char| !character.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect()
        }
        let (Some(old), Ok(Some(new))) = (&cited.quote, self.checkout.pin(path, &cited.locator)) else { return false };
        let (had, has, said) = (words(old), words(&new), words(text));
        quote_fault(&new).is_none() && !had.is_disjoint(&has) && has.difference(&had).any(|word| said.contains(word))
    }
}

/// Copies all but the evidence. The dates stay, since only a renewal moves them.
pub(in crate::registry) fn copy_of(old: &Record) -> Draft {
    Draft {
        text: old.text.clone(),
        scope: old.scope,
        privacy: old.privacy,
        canonical_key: Some(old.canonical_key.clone()).filter(|key| !key.starts_with(text::DERIVED_KEY_PREFIX)),
        tags: old.tags.clone(),
        is_cleared: old.tags.iter().any(|tag| tag == NOT_A_SECRET),
        kind: Some(old.kind),
        pinned: old.pinned,
        paths: old.paths.clone(),
        triggers: old.triggers.clone(),
        commands: old.commands.clone(),
        confidence: Some(old.confidence.value()),
        review_by: Some(old.review_by),
        expires_at: old.expires_at,
        replaces: Some(old.id.clone()),
        file: old.provenance.file.clone(),
        line: old.provenance.line,
        section: old.provenance.section.clone(),
        ..Draft::default()
    }
}
