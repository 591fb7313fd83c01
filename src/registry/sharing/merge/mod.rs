//! Applies judged files to the registry, so that the order in which they arrive does not matter.
//!
//! A memory is known by its id and its text. It only moves forward: from quarantine to its newest approval, and on to
//! superseded, revoked and erased. Erasures are applied first, then other notices, approvals, and what proves nothing.

mod arrivals;
mod departures;

use std::sync::Arc;

use super::biography::Biographies;
use super::{PassedOver, Synced, Transfer};
use crate::record::text;
use crate::record::{Content, Digest, MemoryId, Record, Scope, Status, Tombstone};
use crate::registry::capture::barred::BarredTexts;
use crate::registry::view::View;
use crate::registry::{Error, Place};
use crate::selection::frame;
use crate::shared_folder::{Claim, MemoryFile, Unaccepted};
use crate::store::{Body, Change, Entry};

const ALIAS_STEM_BYTES: usize = 100;

pub(super) struct Incoming {
    pub path: String,
    pub file: MemoryFile,
    pub claim: Result<Claim, Unaccepted>,
}

pub(super) struct Merge<'a> {
    view: &'a View<'a>,
    place: &'a Place,
    state: &'a mut Change,
    project: &'a str,
    biographies: Biographies,
    barred: BarredTexts,
    report: Synced,
}

/// What the registry has under an id that a file wants.
enum IdHolder {
    Free,
    /// This project's memory with the same text.
    Same(Arc<Entry>),
    /// Other text, that came from a file which proved nothing. It gives way to a signed one.
    Squatted(Arc<Entry>),
    Taken,
}

impl<'a> Merge<'a> {
    pub(super) fn new(
        view: &'a View<'a>,
        place: &'a Place,
        state: &'a mut Change,
        project: &'a str,
        report: Synced,
    ) -> Self {
        Self {
            view,
            place,
            biographies: Biographies::of(state),
            barred: BarredTexts::default(),
            state,
            project,
            report,
        }
    }

    pub(super) fn apply(mut self, incoming: Vec<Incoming>) -> Result<Synced, Error> {
        let (mut erasures, mut notices, mut approvals, mut unproven) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for Incoming { path, file, claim } in incoming {
            match (claim, &file) {
                (Ok(Claim::Withdrawn(notice, None)), _) => erasures.push((path, notice)),
                (Ok(Claim::Withdrawn(notice, Some(record))), _) => notices.push((path, notice, record)),
                (Ok(Claim::Approved(record, approval)), _) => approvals.push((path, record, approval)),
                (Err(fault), MemoryFile { withdrawn: Some(signed), .. }) => {
                    self.pass_over_notice(&signed.notice, &path, &fault);
                }
                (Err(fault), MemoryFile { memory: Some(content), .. }) => unproven.push((path, content.clone(), fault)),
                (Err(fault), _) => self.report.refused.push(PassedOver::new(None, Some(&path), fault)),
            }
        }
        self.erase_all(&erasures);
        self.withdraw_all(notices)?;
        self.barred = BarredTexts::of(self.state);
        for (path, record, approval) in approvals {
            self.step(|merge| merge.approve(&path, record, approval))?;
        }
        for (path, content, fault) in unproven {
            self.step(|merge| merge.hold_unproven(&path, &content, &fault))?;
        }
        Ok(self.report)
    }

    /// Applies one file. The next is judged with the events of this one.
    fn step<T>(&mut self, apply: impl FnOnce(&mut Self) -> T) -> T {
        let outcome = apply(self);
        self.biographies.catch_up(self.state);
        outcome
    }

    fn holder_of(&self, id: &str, text: Option<&str>) -> IdHolder {
        let Some(entry) = self.state.get(id) else { return IdHolder::Free };
        if text.is_some_and(|text| entry.stands_for(text)) && entry.record().is_none_or(|record| self.is_ours(record)) {
            IdHolder::Same(Arc::clone(entry))
        } else if self.biographies.get(id).is_unvouched {
            IdHolder::Squatted(Arc::clone(entry))
        } else {
            IdHolder::Taken
        }
    }

    fn is_ours(&self, record: &Record) -> bool {
        record.scope == Scope::Project && record.owner == self.project
    }

    /// Moves a squatter to the id that it would have had if it had come second.
    fn evict(&mut self, id: &MemoryId, squatter: &Entry) {
        let moved = match squatter.body().clone() {
            Body::Record(record) => {
                let id = alias(id, &record.text);
                Some(Entry::of_record(Record { tokens: frame::entry_tokens(&id, &record.text), id, ..record }))
            }
            Body::Erased(tombstone) => {
                Some(Entry::of_tombstone(Tombstone { id: alias(id, &tombstone.text_hash.to_string()), ..tombstone }))
            }
            Body::Damaged(_) => None,
        };
        self.state.move_aside(id, moved, &Content::bringer());
    }

    fn note_untrusted(&mut self, fault: &Unaccepted) {
        if let Unaccepted::Untrusted(name) = fault {
            self.report.untrusted.insert(text::remark(name));
        }
    }
}

/// Returns the id for a text whose own id is in use. It depends on nothing else, so each sync finds it again.
fn alias(id: &MemoryId, text: &str) -> MemoryId {
    let hash = Digest::of(format!("{id} {}", text::spaced(text))).to_string();
    let alias = format!("{}-{}", text::head(id, ALIAS_STEM_BYTES), text::head(&hash, 8));
    alias.parse().unwrap_or_else(|_| id.clone())
}

fn transfer(id: &MemoryId, status: Status, file: &str, reason: Option<&str>) -> Transfer {
    Transfer { id: id.clone(), status, file: file.to_owned(), reason: reason.map(text::remark) }
}
