//! A conversation whose host keeps no receipts and can take nothing out, as behind a hook.
//!
//! A reply cannot be written out and recorded in one step, so its memories are recorded twice:
//!
//! 1. [`Session::prepare`] records them as in doubt: each gets a notice if it is withdrawn, and can be sent again.
//! 2. The front end writes the reply out.
//! 3. [`Session::confirm`] records them as held, and the notices as given.
//!
//! So a kill, a power cut or a failed write can repeat a memory or a notice, and cannot lose a notice.

use std::collections::HashSet;
use std::path::Path;

use super::file::StateFile;
use super::loaded::{Files, HostFile};
use super::state::{Beginning, State};
use crate::config::Config;
use crate::deliveries::Log;
use crate::disk::StoreError;
use crate::record::text::Fingerprint;
use crate::record::{Globs, MemoryId};
use crate::registry::{Context, Reader, Step};
use crate::selection::{Contents, LoadedLine, Receipt, Recipient, Request};
use crate::workspace::Workspace;

/// From then on, a denial that cannot hold all of a command's memories is its last. The rest follow with the next steps.
const USUAL_DENIALS: u32 = 2;
const MAX_TOUCHED: usize = 64;

/// One conversation's record, for one event. Other processes wait for it until it is confirmed or dropped.
pub struct Session {
    file: StateFile,
    /// What will be true once the reply is out. Only [`Session::confirm`] saves it.
    next: State,
    log: Log,
    recipient: Recipient,
    /// What the reply holds.
    contents: Contents,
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
    pub fn open(config: &Config, host: &str, session: &str, agent: Option<&str>) -> Result<Self, StoreError> {
        // A machine that serves straight from a checkout may have nowhere to write.
        let file = StateFile::open(config, session, agent)
            .or_else(|error| config.signers.as_ref().map(|_| StateFile::none()).ok_or(error))?;
        let (log, recipient) = (Log::of(config), Recipient { host: host.to_owned(), session: session.to_owned() });
        Ok(Self { next: file.saved().clone(), file, log, recipient, contents: Contents::default() })
    }

    /// Whether the next event will know what this one has sent.
    pub fn is_on_record(&self) -> bool {
        self.file.is_kept()
    }

    /// Whether no reply has reached this conversation yet.
    pub fn is_new(&self) -> bool {
        self.next.is_new
    }

    /// Records at once that the conversation was emptied.
    pub fn clear(&mut self) -> Result<(), StoreError> {
        self.file.clear()?;
        self.next.clone_from(self.file.saved());
        Ok(())
    }

    /// Records at once that the conversation was replaced by a summary.
    pub fn compact(&mut self) -> Result<(), StoreError> {
        self.record(|state| {
            state.lost.append(&mut state.held);
            (state.restores, state.beginning) = (true, Beginning::default());
        })
    }

    /// Returns the folder that the host was started in, once [`Session::begin`] has been told.
    pub fn folder(&self) -> Option<&Path> {
        self.next.beginning.folder.as_deref()
    }

    /// Notes the files that the host has loaded as it started, or resumed, in `folder`.
    pub fn begin(&mut self, config: &Config, folder: &Path, files: Vec<HostFile>) {
        let beginning = &mut self.next.beginning;
        (beginning.folder, beginning.files, beginning.withdrawals) = (Some(folder.to_owned()), Vec::new(), None);
        Files::new(config).add(files, &mut beginning.files);
    }

    /// Notes that the host's own tool has read `file`, and so has loaded `files` and the rules that waited for it.
    pub fn note_reading(&mut self, config: &Config, file: &Path, files: Vec<HostFile>) {
        let (before, beginning) = (self.loaded_files(), &mut self.next.beginning);
        Files::new(config).add(files, &mut beginning.files);
        let inside = beginning.folder.as_ref().and_then(|folder| file.strip_prefix(folder).ok());
        let matches =
            |globs: &[String]| Globs::of(globs).ok().zip(inside).is_some_and(|(globs, file)| globs.is_match(file));
        for rule in beginning.files.iter_mut().filter(|rule| matches(&rule.waits_for)) {
            rule.waits_for.clear();
        }
        if self.loaded_files() != before {
            self.next.beginning.withdrawals = None;
        }
    }

    /// Makes the text for this event, within the budget and `max_bytes`. What does not fit can come with a later one.
    pub fn prepare(&mut self, reader: &Reader, mut request: Request, max_bytes: usize) -> Result<Delivery, StoreError> {
        let State { held, lost, restores, put_off, touched, beginning, .. } = &self.next;
        // What is left over comes with the agent's next steps: a person's "continue" brings nothing.
        let is_a_step = request.is_failure || request.prompt.as_deref() == Some("");
        let earlier = touched.iter().filter(|file| is_a_step && !request.files.contains(file));
        request.files.splice(0..0, earlier.cloned().collect::<Vec<_>>());
        let touched = request.files.clone();
        if is_a_step && !self.next.settled.is_empty() {
            request.command = Some(
                self.next.settled.iter().chain(&request.command).map(String::as_str).collect::<Vec<_>>().join("\n"),
            );
        }
        let lines = |with_texts| {
            let folder = beginning.folder.as_deref().and_then(|folder| dunce::canonicalize(folder).ok());
            let (project, mut files) =
                (Workspace::around(&folder.unwrap_or_default()), Files::new(reader.registry().config()));
            let loaded = beginning.files.iter().filter(|file| file.waits_for.is_empty());
            let lines = loaded.flat_map(|file| files.lines(file, &project, with_texts));
            let memory = |line: &LoadedLine| beginning.memories.get(&line.key).copied().map(Fingerprint::from_bits);
            let named: HashSet<&String> = beginning.named.iter().collect();
            let unnamed = lines.filter(|line| !named.contains(&line.key.to_string()) && !named.contains(&line.place));
            unnamed.map(|line| LoadedLine { memory: memory(&line), ..line }).collect()
        };
        let context = Context {
            loaded: self.loaded_texts(),
            lines: &lines,
            withdrawals: beginning.withdrawals,
            lacks_topics: !beginning.has_topics,
        };
        let wanted = &[if *restores { &lost[..] } else { &[] }, put_off].concat();
        let contents = reader.registry().step(&Step { request, held, lost, wanted, context, max_bytes })?;
        let sent = receipts_of(&contents);

        let recorded = self.put_in_doubt(&[&contents.withdrawn[..], &sent].concat());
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
        self.next.put_off.clear();
        let is_crowded_out = !contents.withdrawn.is_empty() && contents.owes_notices;
        self.next.restores &= is_crowded_out;
        if is_a_step {
            let owed = if contents.owes_memories { &touched[touched.len().saturating_sub(MAX_TOUCHED)..] } else { &[] };
            // JSON has no way to hold any other name.
            self.next.touched = owed.iter().filter(|file| file.to_str().is_some()).cloned().collect();
        }
        let beginning = &mut self.next.beginning;
        beginning.named.extend(contents.named.iter().map(u64::to_string));
        beginning.memories.extend(contents.memories_of_lines.iter().map(|(key, id)| (*key, id.bits())));
        beginning.withdrawals = contents.withdrawals;
        beginning.has_topics |= contents.has_listed_topics;
        let delivery = Delivery {
            text: text_of(&contents),
            withdraws: !contents.withdrawn.is_empty(),
            too_large: only_new(&contents.too_large, &mut self.next.too_large),
            too_large_to_withdraw: only_new(&contents.too_large_to_withdraw, &mut self.next.too_large_to_withdraw),
        };
        self.contents = contents;
        Ok(delivery)
    }

    /// Has the next event send what is relevant to a prompt. The prompt itself is not kept.
    pub fn put_off(&mut self, reader: &Reader, request: Request) -> Result<(), StoreError> {
        let parts = reader.update(request, &self.next.held, &[])?.parts;
        self.next.put_off = parts.into_iter().rev().filter_map(|part| part.receipt).collect();
        Ok(())
    }

    /// Returns the reason for which to deny a command, if it has memories that were never sent.
    pub fn deny(&mut self, reader: &Reader, command: &str, max_bytes: usize) -> Result<Option<String>, StoreError> {
        let sent = [&self.next.held[..], &self.next.lost, &self.next.denied].concat();
        let contents =
            reader.registry().before_command(command, &sent, &self.next.settled, &self.loaded_texts(), max_bytes)?;
        let sent = receipts_of(&contents);
        if sent.is_empty() {
            return Ok(None);
        }
        self.put_in_doubt(&sent)?;
        // Unless this is on record, the same command would be denied for ever.
        self.record(|state| {
            state.denials += 1;
            if contents.owes_memories && state.denials >= USUAL_DENIALS {
                state.settled.extend_from_slice(&contents.commands);
            }
            state.denied.extend_from_slice(&sent);
        })?;
        for receipt in sent {
            self.next.hold(receipt);
        }
        self.contents = contents;
        Ok(Some(text_of(&self.contents)))
    }

    /// Whether the agent has yet to be told that it may propose. The reply must then tell it.
    pub fn take_invitation(&mut self) -> bool {
        !std::mem::replace(&mut self.next.beginning.is_invited, true)
    }

    /// Whether the person has had this conversation's line.
    pub fn has_told_the_person(&self) -> bool {
        self.next.told
    }

    /// Notes that the reply has that line.
    pub fn tell_the_person(&mut self) {
        self.next.told = true;
    }

    /// Returns the files that have come to contradict their memories since the person was last told.
    pub fn newly_changed_files(&mut self, reader: &Reader) -> Result<Vec<String>, StoreError> {
        let told = std::mem::replace(&mut self.next.changed_files, reader.registry().changed_files()?);
        Ok(self.next.changed_files.difference(&told).cloned().collect())
    }

    /// Records that the reply was written out in full. Without this, the next event says it all again.
    pub fn confirm(mut self) -> Result<(), StoreError> {
        self.log.append(&self.recipient, self.contents.project.as_deref(), self.contents.sent());
        self.next.is_new = false;
        self.file.save_quickly(&self.next)
    }

    fn loaded_files(&self) -> usize {
        self.next.beginning.files.iter().filter(|file| file.waits_for.is_empty()).count()
    }

    fn loaded_texts(&self) -> HashSet<Fingerprint> {
        let loaded = self.next.beginning.files.iter().filter(|file| file.waits_for.is_empty());
        loaded.flat_map(|file| &file.texts).copied().map(Fingerprint::from_bits).collect()
    }

    fn put_in_doubt(&mut self, receipts: &[Receipt]) -> Result<(), StoreError> {
        self.file.add_to_journal(receipts)?;
        self.next.journal_line = self.file.saved().journal_line;
        Ok(())
    }

    /// Saves a change that holds whether or not the reply gets out.
    fn record(&mut self, change: impl Fn(&mut State)) -> Result<(), StoreError> {
        let mut saved = self.file.saved().clone();
        change(&mut saved);
        change(&mut self.next);
        self.file.save(&saved)
    }
}

fn receipts_of(contents: &Contents) -> Vec<Receipt> {
    contents.parts.iter().filter_map(|part| part.receipt.clone()).collect()
}

fn text_of(contents: &Contents) -> String {
    contents.parts.iter().map(|part| part.text.as_str()).collect()
}

/// Returns the ids that are not in `told`, and adds them to it.
fn only_new(ids: &[MemoryId], told: &mut Vec<String>) -> Vec<MemoryId> {
    let mut ids = ids.to_vec();
    ids.retain(|id| !told.iter().any(|told| told == id.as_str()));
    told.extend(ids.iter().map(MemoryId::to_string));
    ids
}
