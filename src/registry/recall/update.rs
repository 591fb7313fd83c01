//! Keeps a running conversation in step with the registry. The conversation is the only record of what was sent.

use std::collections::HashSet;

use crate::disk::StoreError;
use crate::record::MemoryId;
use crate::record::text::Fingerprint;
use crate::registry::Registry;
use crate::registry::view::View;
use crate::selection::{Gate, Index, Reason, Recall, Receipt, Request, Update};
use crate::store::{Entries, Entry, Snapshot};

impl Registry {
    /// Returns what a conversation that holds `held` should gain and lose before its next step.
    ///
    /// It gains up to three blocks: pinned memories, within their own budget; those for the prompt; and, in what is
    /// left of the budget, those for the touched files and those that it has `lost`, as to a compaction. No text is
    /// sent twice, and repeating a prompt adds nothing.
    pub fn update(
        &self,
        request: impl Into<Request>,
        held: &[Receipt],
        lost: &[Receipt],
    ) -> Result<Update, StoreError> {
        let request = request.into();
        self.with_index(|view, index| self.update_in(view, index, request.clone(), held, lost))
    }

    fn update_in(
        &self,
        view: &View<'_, Snapshot>,
        index: &Index,
        mut request: Request,
        held: &[Receipt],
        lost: &[Receipt],
    ) -> Update {
        let entry = |id: &MemoryId| index.position(id).map(|position| view.state.at(position));
        view.state.read_ahead(held.iter().chain(lost).filter_map(|receipt| index.position(receipt.id())));
        let (mut update, mut texts) = (Update::default(), HashSet::<Fingerprint>::new());
        view.with_gate_among(&index.rivals, |gate| {
            for receipt in held {
                match entry(receipt.id()).map_or(Err(Reason::Erased), |entry| still_served(gate, receipt, entry)) {
                    Ok(text) => _ = texts.insert(text),
                    Err(reason) => update.retract(receipt, reason),
                }
            }
        });

        let recall = |request: Request| self.select(view, index, request, |selection, _| selection.recall);
        let mut add = |recall: &Recall, texts: &mut HashSet<Fingerprint>| {
            update.add(recall, |id: &MemoryId| entry(id).is_some_and(|entry| texts.insert(entry.fingerprints().text)))
        };
        add(&recall(Request::pinned()), &mut texts);
        if request.prompt.is_some() {
            let (files, budget) =
                (std::mem::take(&mut request.files), request.budget.unwrap_or(view.config.token_budget));
            // What is held keeps its place in this ranking, or each step would bring the next best.
            let spent = add(&recall(request), &mut texts);
            let wanted: Vec<usize> = lost.iter().filter_map(|receipt| index.position(receipt.id())).collect();
            if !files.is_empty() || !wanted.is_empty() {
                // The line feed between two blocks may cost a token.
                let left = budget.saturating_sub(spent + u32::from(spent > 0));
                add(
                    &recall(Request { files, wanted, passed_over: texts.clone(), ..Request::new("").budget(left) }),
                    &mut texts,
                );
            }
        }
        update
    }
}

fn still_served(gate: &Gate<'_>, receipt: &Receipt, entry: &Entry) -> Result<Fingerprint, Reason> {
    let is_the_same = || {
        entry
            .seals()
            .is_ok_and(|seals| seals.iter().any(|seal| Receipt::new(receipt.id(), seal.approval().digest) == *receipt))
    };
    match gate.verdict(receipt.id(), entry).reason {
        Reason::Served if is_the_same() => Ok(entry.fingerprints().text),
        Reason::Served => Err(Reason::Superseded),
        reason => Err(reason),
    }
}
