//! Keeps a running conversation in step with the registry. The caller says what the conversation was sent.

use std::collections::{BTreeSet, HashSet};

use super::filler::{Context, Filler};
use crate::deliveries::Log;
use crate::disk::StoreError;
use crate::record::text::Fingerprint;
use crate::record::{Kind, MemoryId, Record};
use crate::registry::Registry;
use crate::registry::view::View;
use crate::selection::{Budget, Contents, Gate, Index, Message, Reason, Receipt, Recipient, Request, Update};
use crate::store::{Entries, Snapshot};

/// After a compaction, so many of the latest memories return whatever the prompt.
const MAX_RESTORED: usize = 32;

/// One step of a conversation from which nothing can be taken out.
pub(crate) struct Step<'a> {
    pub request: Request,
    /// What the conversation has.
    pub held: &'a [Receipt],
    /// What it may have. These get a notice like those that are held, and may be sent again.
    pub lost: &'a [Receipt],
    /// What to send again whatever the prompt, the latest last.
    pub wanted: &'a [Receipt],
    pub context: Context<'a>,
    pub max_bytes: usize,
}

impl Registry {
    /// Returns what a conversation that holds `held` should gain and lose before its next step.
    ///
    /// It gains up to three blocks: pinned memories, within their own budget; those for the prompt; and those for the
    /// touched files and the command, and those that it has `lost`, as to a compaction. The last has the cue budget, or
    /// what is left. No text is sent twice, and repeating a prompt adds nothing. The texts of the retractions come out
    /// of the budget first.
    pub fn update(
        &self,
        request: impl Into<Request>,
        held: &[Receipt],
        lost: &[Receipt],
    ) -> Result<Update, StoreError> {
        self.update_in(&Context::default(), &request.into(), held, lost)
    }

    pub(crate) fn update_in(
        &self,
        context: &Context<'_>,
        request: &Request,
        held: &[Receipt],
        lost: &[Receipt],
    ) -> Result<Update, StoreError> {
        let (contents, retractions) = self.with_index(|view, index| {
            let (mut message, mut retractions) = (view.message(view.budget(request)), Vec::new());
            let mut wanted: Vec<usize> = lost.iter().filter_map(|receipt| index.position(receipt.id())).collect();
            for (receipt, standing) in view.standing_of(index, held) {
                match standing {
                    Ok(text) => _ = message.known.insert(text),
                    Err(reason) => {
                        wanted.extend(view.successor_of(index, receipt, reason));
                        retractions.push(message.retract(receipt.clone(), reason));
                    }
                }
            }
            Filler { registry: self, view, index, context, message: &mut message }.fill(request.clone(), wanted);
            (message.contents, retractions)
        })?;
        if let Some(recipient) = &request.recipient {
            self.note_delivery(recipient, &contents);
        }
        Ok(Update { parts: contents.parts, retractions })
    }

    pub(crate) fn note_delivery(&self, recipient: &Recipient, contents: &Contents) {
        Log::of(self.config()).append(recipient, contents.project.as_deref(), contents.sent());
    }

    /// Like [`Registry::update`], with a notice in place of the retractions.
    pub(crate) fn step(&self, step: &Step<'_>) -> Result<Contents, StoreError> {
        self.with_index(|view, index| {
            let mut message = view.message(Budget { bytes: step.max_bytes, ..view.budget(&step.request) });
            let (held, lost) = (view.standing_of(index, step.held), view.standing_of(index, step.lost));
            message.known.extend(held.iter().filter_map(|(_, standing)| standing.ok()));

            // No command is denied for what was once sent, so its memories return however old they are.
            let positions = step.wanted.iter().rev().filter_map(|receipt| index.position(receipt.id())).enumerate();
            let returns =
                |(age, position): &(usize, usize)| *age < MAX_RESTORED || index.with_commands.contains(position);
            let mut wanted: Vec<usize> = positions.filter(returns).map(|(_, position)| position).collect();
            let mut withdrawn = Vec::new();
            for (receipt, standing) in held.into_iter().chain(lost) {
                // An agent that steps into another folder has not made this project's notes untrue.
                if let Some(reason) = standing.err().filter(|reason| *reason != Reason::Scope) {
                    wanted.extend(view.successor_of(index, receipt, reason));
                    withdrawn.push(receipt.clone());
                }
            }
            message.add_notice(&withdrawn);
            let context = &step.context;
            Filler { registry: self, view, index, context, message: &mut message }.fill(step.request.clone(), wanted);
            message.contents
        })
    }

    /// Returns those of these memories that a conversation should no longer have.
    pub(crate) fn withdrawn_among(&self, ids: &HashSet<MemoryId>) -> Result<HashSet<MemoryId>, StoreError> {
        self.with_index(|view, index| {
            view.state.read_ahead(ids.iter().filter_map(|id| index.position(id)));
            view.with_gate_among(&index.rivals, |gate| {
                let reason =
                    |id: &MemoryId| index.position(id).map(|position| gate.verdict(id, view.state.at(position)).reason);
                // An id that was never here is in something that a person pasted. A checkout knows only what it serves.
                let is_withdrawn = |id: &&MemoryId| match reason(id) {
                    Some(reason) => !matches!(reason, Reason::Served | Reason::Scope),
                    None => view.config.signers.is_some(),
                };
                ids.iter().filter(is_withdrawn).cloned().collect()
            })
        })
    }

    /// Returns the reason for denying a command: those of its memories that are not among the `sent` or the `loaded`.
    ///
    /// It has no parts if the command may go ahead. It is not denied again for the commands that are `settled`.
    pub(crate) fn before_command(
        &self,
        line: &str,
        sent: &[Receipt],
        settled: &[String],
        loaded: &HashSet<Fingerprint>,
        max_bytes: usize,
    ) -> Result<Contents, StoreError> {
        if !self.config().deny_once {
            return Ok(Contents::default());
        }
        self.with_index(|view, index| {
            let is_heeded =
                |position: usize, cue: &str| view.state.at(position).record().is_some_and(|it| heeds(line, it, cue));
            let due =
                index.commanded_by(line).into_iter().filter(|(at, cue)| !settled.contains(cue) && !is_heeded(*at, cue));
            let (wanted, commands): (Vec<usize>, BTreeSet<&String>) = due.unzip();
            if wanted.is_empty() {
                return Contents::default();
            }
            let request = Request::new("").running("").budget(view.config.budget_for(false, true));
            let mut message = view.message(Budget { bytes: max_bytes, ..view.budget(&request) });
            message.add_denial();
            let sent = sent.iter().filter_map(|receipt| index.text_of(receipt.id()));
            let passed_over = sent.chain(loaded.iter().copied()).collect();
            let request = Request { wanted, passed_over, ..request.budget(message.tokens_left()) };
            let block = self.select(view, index, request, |selection, _| selection.block);
            let has_overflowed = block.has_overflowed;
            message.add(block);
            message.contents.owes_memories = has_overflowed || message.has_overflowed;
            message.contents.commands = commands.into_iter().cloned().collect();
            if message.contents.parts.iter().all(|part| part.receipt.is_none()) {
                message.contents.parts.clear();
            }
            message.contents
        })
    }
}

/// Whether `line` is the way round a pitfall that its text ends with, as `uv run pytest` is for the cue `pytest`.
fn heeds(line: &str, pitfall: &Record, cue: &str) -> bool {
    let advice = pitfall.text.strip_suffix("`.").and_then(|text| text.rsplit_once("Use `")).map(|(_, advice)| advice);
    pitfall.kind == Kind::Pitfall
        && advice.is_some_and(|advice| advice != cue && advice.contains(cue) && line.contains(advice))
}

/// The fingerprint of a memory's text if that version is still served, or else why it is not.
type Standing = Result<Fingerprint, Reason>;

impl View<'_, Snapshot> {
    fn message<'m>(&self, budget: Budget<'m>) -> Message<'m> {
        let mut message = Message::new(budget);
        message.contents.project.clone_from(&self.site.project);
        message
    }

    fn standing_of<'r>(&self, index: &Index, receipts: &'r [Receipt]) -> Vec<(&'r Receipt, Standing)> {
        self.state.read_ahead(receipts.iter().filter_map(|receipt| index.position(receipt.id())));
        self.with_gate_among(&index.rivals, |gate| {
            receipts.iter().map(|receipt| (receipt, self.standing(index, gate, receipt))).collect()
        })
    }

    /// A pin or a trigger gives a memory a successor with the same text, which the conversation must not lose.
    fn successor_of(&self, index: &Index, receipt: &Receipt, reason: Reason) -> Option<usize> {
        let old = index.position(receipt.id()).filter(|_| reason == Reason::Superseded)?;
        index.holder_of(self.state.at(old).fingerprints().text)
    }

    fn standing(&self, index: &Index, gate: &Gate<'_>, receipt: &Receipt) -> Standing {
        let entry = self.state.at(index.position(receipt.id()).ok_or(Reason::Erased)?);
        let is_the_same = || {
            entry.seals().is_ok_and(|seals| {
                seals.iter().any(|seal| Receipt::new(receipt.id(), seal.approval().digest) == *receipt)
            })
        };
        match gate.verdict(receipt.id(), entry).reason {
            Reason::Served if is_the_same() => Ok(entry.fingerprints().text),
            Reason::Served => Err(Reason::Superseded),
            reason => Err(reason),
        }
    }
}
