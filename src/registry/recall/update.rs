//! Keeps a running conversation in step with the registry. The caller says what the conversation was sent.

use crate::disk::StoreError;
use crate::record::text::Fingerprint;
use crate::registry::Registry;
use crate::registry::view::View;
use crate::selection::{Budget, Contents, Gate, Index, Message, Reason, Receipt, Request, Update};
use crate::store::{Entries, Snapshot};

/// One step of a conversation from which nothing can be taken out.
pub(crate) struct Step<'a> {
    pub request: Request,
    /// What the conversation has.
    pub held: &'a [Receipt],
    /// What it may have. These get a notice like those that are held, and may be sent again.
    pub lost: &'a [Receipt],
    /// What to send again, whatever the prompt.
    pub wanted: &'a [Receipt],
    pub max_bytes: usize,
}

impl Registry {
    /// Returns what a conversation that holds `held` should gain and lose before its next step.
    ///
    /// It gains up to three blocks: pinned memories, within their own budget; those for the prompt; and, in what is
    /// left of the budget, those for the touched files and those that it has `lost`, as to a compaction. No text is
    /// sent twice, and repeating a prompt adds nothing. The texts of the retractions come out of the budget first.
    pub fn update(
        &self,
        request: impl Into<Request>,
        held: &[Receipt],
        lost: &[Receipt],
    ) -> Result<Update, StoreError> {
        let request = request.into();
        self.with_index(|view, index| {
            let (mut message, mut retractions) = (Message::new(view.budget(&request)), Vec::new());
            for (receipt, standing) in view.standing_of(index, held) {
                match standing {
                    Ok(text) => _ = message.known.insert(text),
                    Err(reason) => retractions.push(message.retract(receipt.clone(), reason)),
                }
            }
            self.add_blocks(view, index, &mut message, request.clone(), lost);
            Update { parts: message.contents.parts, retractions }
        })
    }

    /// Like [`Registry::update`], with a notice in place of the retractions.
    pub(crate) fn step(&self, step: &Step<'_>) -> Result<Contents, StoreError> {
        self.with_index(|view, index| {
            let mut message = Message::new(Budget { bytes: step.max_bytes, ..view.budget(&step.request) });
            let (held, lost) = (view.standing_of(index, step.held), view.standing_of(index, step.lost));
            message.known.extend(held.iter().filter_map(|(_, standing)| standing.ok()));

            let mut withdrawn = Vec::new();
            for (receipt, standing) in held.into_iter().chain(lost) {
                // An agent that steps into another folder has not made this project's notes untrue.
                if standing.is_err_and(|reason| reason != Reason::Scope) {
                    withdrawn.push(receipt.clone());
                }
            }
            message.add_notice(&withdrawn);
            self.add_blocks(view, index, &mut message, step.request.clone(), step.wanted);
            message.contents
        })
    }

    fn add_blocks(
        &self,
        view: &View<'_, Snapshot>,
        index: &Index,
        message: &mut Message<'_>,
        mut request: Request,
        wanted: &[Receipt],
    ) {
        let choose = |request| self.select(view, index, request, |selection, _| selection.block);
        if request.prompt.is_none() {
            message.add(choose(request));
            return;
        }
        message.add_within(choose(Request::pinned()), view.config.pinned_budget);

        let files = std::mem::take(&mut request.files);
        // What is held keeps its place in this ranking, or each step would bring the next best.
        message.add(choose(request));

        let wanted: Vec<usize> = wanted.iter().filter_map(|receipt| index.position(receipt.id())).collect();
        if !files.is_empty() || !wanted.is_empty() {
            view.state.read_ahead(wanted.iter().copied());
            let request = Request::new("").budget(message.tokens_left());
            let request = Request { files, wanted, passed_over: message.known.clone(), ..request };
            message.add(choose(request));
        }
    }
}

/// The fingerprint of a memory's text if that version is still served, or else why it is not.
type Standing = Result<Fingerprint, Reason>;

impl View<'_, Snapshot> {
    fn standing_of<'r>(&self, index: &Index, receipts: &'r [Receipt]) -> Vec<(&'r Receipt, Standing)> {
        self.state.read_ahead(receipts.iter().filter_map(|receipt| index.position(receipt.id())));
        self.with_gate_among(&index.rivals, |gate| {
            receipts.iter().map(|receipt| (receipt, self.standing(index, gate, receipt))).collect()
        })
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
