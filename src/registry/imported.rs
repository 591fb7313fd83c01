//! The memories in use that were read from files, for a later import to compare with.

use std::collections::HashSet;
use std::path::Path;

use foldhash::HashMap;

use super::Registry;
use super::view::View;
use crate::disk::StoreError;
use crate::record::{Action, Draft, KEPT, MemoryId, NOT_A_SECRET, Probe, Record, Role, Status};
use crate::shared_folder;
use crate::workspace::archived;

/// Of a memory's predecessors. An edited file could make them a circle.
const MAX_STEPS_BACK: usize = 64;

pub(crate) struct Imported<'a> {
    pub record: &'a Record,
    pub file: &'a str,
    /// The record, and those that it has replaced, the latest first.
    line: Vec<&'a Record>,
    /// Whether a successor waits for review.
    pub is_edited: bool,
    /// Whether its origin check is violated.
    pub has_left: bool,
    pub is_file_gone: bool,
}

impl Registry {
    /// `look` also gets the root of the checkout.
    pub(crate) fn with_imported<T>(
        &self,
        look: impl FnOnce(&[Imported<'_>], Option<&Path>) -> T,
    ) -> Result<T, StoreError> {
        let view = self.view()?;
        Ok(look(&view.imported(), view.checkout.root()))
    }
}

impl View<'_> {
    fn imported(&self) -> Vec<Imported<'_>> {
        let records = self.state.entries().iter().filter_map(|entry| entry.record());
        let in_use = records.filter(|record| is_in_use(record) && self.audience.owns(record));
        let waiting = in_use.clone().filter(|record| record.status == Status::Quarantine);
        let merges = waiting.clone().filter(|new| !new.absorbs.is_empty() && !self.checkout.has_left_its_file(new));
        let edited: HashSet<&MemoryId> =
            waiting.filter_map(|new| new.replaces.as_ref()).chain(merges.flat_map(|new| &new.absorbs)).collect();
        let root = self.checkout.root().unwrap_or(Path::new(""));
        let mut places = HashMap::<&str, (bool, bool)>::default();
        let imported = |record| {
            let before = |later: &&Record| self.state.get(later.replaces.as_ref()?)?.record();
            let line: Vec<&Record> = std::iter::successors(Some(record), before).take(MAX_STEPS_BACK).collect();
            let file = file_of(record, &line)?;
            let is_left_out =
                || self.checkout.workspace().is_some_and(|files| files.why_left_out(file, true).is_some());
            let place = || (root.join(file).is_file() || is_left_out(), root.join(archived(file)).is_file());
            let (is_there, is_archived) = *places.entry(file).or_insert_with(place);
            let (is_edited, has_left) = (edited.contains(&record.id), self.checkout.has_left_its_file(record));
            // What was cut over is no longer compared with any file.
            (!is_archived || has_left).then_some(Imported {
                record,
                file,
                line,
                is_edited,
                has_left,
                is_file_gone: !is_there,
            })
        };
        in_use.filter_map(imported).collect()
    }
}

fn is_in_use(record: &Record) -> bool {
    Action::Superseded.may_follow(record.status)
}

pub(super) fn is_a_teammates(record: &Record) -> bool {
    record.provenance.file.as_ref().is_some_and(|file| Path::new(file).starts_with(shared_folder::FOLDER))
}

/// A teammate's import comes as a shared file, and only its origin names its source.
fn file_of<'a>(record: &'a Record, line: &[&Record]) -> Option<&'a str> {
    let seen_in = record.provenance.file.as_deref().filter(|_| !is_a_teammates(record));
    let is_a_script = record.evidence.iter().any(|cited| matches!(cited.probe(), Some((Probe::RuleScript, _))));
    let was_imported = line.iter().any(|earlier| earlier.provenance.role == Role::Import);
    match record.origin() {
        Some(origin) => seen_in.or(Some(origin.file)),
        None => seen_in.filter(|file| was_imported && !is_a_script && *file != "stdin"),
    }
}

impl<'a> Imported<'a> {
    /// Returns the memory as its file had it, before anyone edited it.
    pub(crate) fn as_read(&self) -> &'a Record {
        self.line.iter().find(|earlier| earlier.provenance.role == Role::Import).unwrap_or(&self.record)
    }

    /// A memory and the successors that wait to replace it have the same one.
    pub(crate) fn family(&self) -> &'a MemoryId {
        self.line.iter().take_while(|earlier| is_in_use(earlier)).last().map_or(&self.record.id, |first| &first.id)
    }

    /// Gives the unit that now stands for it the terms that people chose, and that no file holds.
    pub(crate) fn pass_terms_to(&self, draft: &mut Draft) {
        // The first of a line may be a teammate's, whose edits are not known here.
        let has_foreign_pin = self.line.last().is_some_and(|first| first.pinned && is_a_teammates(first));
        if has_foreign_pin || self.edits().any(|(later, earlier)| later.pinned != earlier.pinned) {
            draft.pinned = self.record.pinned;
        }
        if draft.paths == self.as_read().paths {
            draft.paths.clone_from(&self.record.paths);
        }
        draft.is_cleared |= draft.text == self.record.text && self.record.tags.iter().any(|tag| tag == NOT_A_SECRET);
    }

    /// Gives its successor the cues and tags that people added.
    pub(crate) fn pass_labels_to(&self, draft: &mut Draft) {
        let added = |labels: fn(&Record) -> &Vec<String>| {
            let is_added = move |label: &&String| {
                self.edits().any(|(later, earlier)| labels(later).contains(label) && !labels(earlier).contains(label))
            };
            labels(self.record).iter().filter(is_added).cloned()
        };
        draft.triggers.extend(added(|record| &record.triggers));
        draft.commands.extend(added(|record| &record.commands));
        draft.tags.extend(added(|record| &record.tags).filter(|tag| tag != KEPT));
    }

    /// Yields each step of its line that no import made, the later side first.
    fn edits(&self) -> impl Iterator<Item = (&Record, &Record)> {
        self.line.windows(2).map(|step| (step[0], step[1])).filter(|(later, _)| later.provenance.role != Role::Import)
    }
}
