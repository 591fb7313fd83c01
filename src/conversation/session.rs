//! A conversation whose host keeps no receipts and can take nothing out, as behind a hook.
//!
//! A reply cannot be written out and recorded in one step, so its memories are recorded twice:
//!
//! 1. [`Session::prepare`] records them as in doubt: each gets a notice if it is withdrawn, and can be sent again.
//! 2. The front end writes the reply out.
//! 3. [`Session::confirm`] records them as held, and the notices as given.
//!
//! So a kill or a failed write at any point can repeat a memory or a notice, and cannot lose a notice.

use super::file::StateFile;
use super::state::State;
use crate::config::Config;
use crate::disk::StoreError;
use crate::record::MemoryId;
use crate::registry::{Reader, Step};
use crate::selection::Request;

/// After a compaction, so many of the latest memories return whatever the prompt.
const MAX_RESTORED: usize = 32;

/// One conversation's record, for one event. Other processes wait for it until it is confirmed or dropped.
#[derive(Debug)]
pub struct Session {
    file: StateFile,
    /// What will be true once the reply is out. Only [`Session::confirm`] saves it.
    next: State,
}

/// What a conversation gains at one event.
#[derive(Debug)]
#[non_exhaustive]
pub struct Delivery {
    /// Exactly what to give the model. It is empty if there is nothing new.
    pub text: String,
    /// Whether it opens with a notice.
    pub withdraws: bool,
    /// The memories that can never be sent, and that the person has not heard of yet.
    pub too_large: Vec<MemoryId>,
    /// The same for those whose notice alone is over the budget.
    pub too_large_to_withdraw: Vec<MemoryId>,
}

impl Session {
    /// Opens the record of a host's session. A subagent has one of its own.
    pub fn open(config: &Config, session: &str, agent: Option<&str>) -> Result<Self, StoreError> {
        let file = StateFile::open(config, session, agent)?;
        Ok(Self { next: file.saved().clone(), file })
    }

    /// Whether no reply has reached this conversation yet.
    pub fn is_new(&self) -> bool {
        self.next.is_new
    }

    /// Records at once that the conversation was emptied.
    pub fn clear(&mut self) -> Result<(), StoreError> {
        self.record(|state| *state = State::new())
    }

    /// Records at once that the conversation was replaced by a summary.
    pub fn compact(&mut self) -> Result<(), StoreError> {
        self.record(|state| {
            state.lost.append(&mut state.held);
            state.restores = true;
        })
    }

    /// Makes the text for this event, within the budget and `max_bytes`. What does not fit can come with a later one.
    pub fn prepare(&mut self, reader: &Reader, request: Request, max_bytes: usize) -> Result<Delivery, StoreError> {
        let State { held, lost, restores, .. } = &self.next;
        let wanted = if *restores { &lost[lost.len().saturating_sub(MAX_RESTORED)..] } else { &[] };
        let contents = reader.step(&Step { request, held, lost, wanted, max_bytes })?;
        let sent: Vec<_> = contents.parts.iter().filter_map(|part| part.receipt.clone()).collect();

        let recorded = self.record(|state| {
            for receipt in contents.withdrawn.iter().chain(&sent) {
                state.doubt(receipt.clone());
            }
        });
        // A memory that is not on record could never be withdrawn. A notice is safe to give even on a full disk.
        if !sent.is_empty() {
            recorded?;
        }

        for receipt in &contents.withdrawn {
            self.next.forget(receipt);
        }
        for receipt in sent {
            self.next.hold(receipt);
        }
        let is_crowded_out = !contents.withdrawn.is_empty() && contents.owes_notices;
        self.next.restores &= is_crowded_out;
        Ok(Delivery {
            text: contents.parts.iter().map(|part| part.text.as_str()).collect(),
            withdraws: !contents.withdrawn.is_empty(),
            too_large: only_new(contents.too_large, &mut self.next.too_large),
            too_large_to_withdraw: only_new(contents.too_large_to_withdraw, &mut self.next.too_large_to_withdraw),
        })
    }

    /// Whether the person has had this conversation's line.
    pub fn has_told_the_person(&self) -> bool {
        self.next.told
    }

    /// Notes that the reply has that line.
    pub fn tell_the_person(&mut self) {
        self.next.told = true;
    }

    /// Records that the reply was written out in full. Without this, the next event says it all again.
    pub fn confirm(mut self) -> Result<(), StoreError> {
        self.next.is_new = false;
        self.file.save(&self.next)
    }

    /// Saves a change that holds whether or not the reply gets out.
    fn record(&mut self, change: impl Fn(&mut State)) -> Result<(), StoreError> {
        let mut saved = self.file.saved().clone();
        change(&mut saved);
        change(&mut self.next);
        self.file.save(&saved)
    }
}

/// Returns the ids that are not in `told`, and adds them to it.
fn only_new(mut ids: Vec<MemoryId>, told: &mut Vec<String>) -> Vec<MemoryId> {
    ids.retain(|id| !told.iter().any(|told| told == id.as_str()));
    told.extend(ids.iter().map(MemoryId::to_string));
    ids
}
