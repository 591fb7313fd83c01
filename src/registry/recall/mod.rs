//! Recall, and the questions about it. None of them writes to the registry.

mod attention;
mod filler;
mod indexes;
mod meaning;
mod subject;
mod unfit;
mod update;

use std::path::PathBuf;

use serde::Serialize;

pub use self::attention::{Attention, Backlog};
pub(crate) use self::filler::Context;
pub(super) use self::indexes::Indexes;
pub(super) use self::meaning::Meaning;
pub use self::meaning::ModelStatus;
use self::subject::Subject;
pub(crate) use self::update::Step;
use super::view::{View, find};
use super::{Error, Refusal, Registry};
use crate::deliveries::Log;
use crate::disk::StoreError;
use crate::selection::{Budget, Gate, Index, Reason, Recall, Request, Selection, Surroundings, Verdict, select};
use crate::store::Snapshot;

/// A recall, with the reason for each memory of the project that is not in it.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Explanation {
    /// What is served.
    #[serde(flatten)]
    pub recall: Recall,
    /// What is not, oldest first.
    pub left_out: Vec<Verdict>,
}

impl Registry {
    /// Returns the approved memories that pass every gate and fit the budget, as text for a model.
    pub fn recall(&self, request: impl Into<Request>) -> Result<Recall, StoreError> {
        let request = request.into();
        let (recall, receipts) = self.with_index(|view, index| {
            self.select(view, index, request.clone(), |selection, _| {
                let sent = || (view.site.project.clone(), selection.block.sent().cloned().collect::<Vec<_>>());
                let receipts = request.recipient.is_some().then(sent);
                (selection.into_recall(), receipts)
            })
        })?;
        if let Some((recipient, (project, sent))) = request.recipient.as_ref().zip(receipts) {
            Log::of(self.config()).append(recipient, project.as_deref(), sent.iter());
        }
        Ok(recall)
    }

    /// Recalls, and says why each other memory was left out. That checks them all, so it is slower.
    pub fn explain(&self, request: impl Into<Request>) -> Result<Explanation, StoreError> {
        let view = self.view()?;
        self.select_in_whole(&view, request.into(), |selection, gate| {
            let is_served = |id| selection.memories.iter().any(|served| served.id() == id);
            let others =
                view.listed().filter(|(_, id, _)| !is_served(*id)).map(|(position, _, entry)| (position, entry));
            Explanation { left_out: selection.verdicts(gate, others), recall: selection.into_recall() }
        })
    }

    /// Says whether one memory is served and, if not, why.
    ///
    /// Without a request, relevance is left out, and the budget counts only as in [`Registry::unfit`].
    pub fn why(&self, id: &str, request: Option<Request>) -> Result<Verdict, Error> {
        let view = self.view()?;
        let (id, entry) = find(&view.state, id)?;
        let Some(request) = request else {
            let verdict = view.with_gate(|gate| gate.verdict(id, entry));
            let unfit = if verdict.reason == Reason::Served { self.unfit_in(&view)? } else { Vec::new() };
            return Ok(unfit.into_iter().find(|unfit| unfit.id == *id).unwrap_or(verdict));
        };
        let asked = view.state.position(id).map(|position| (position, &**entry)).into_iter();
        let verdict = self.select_in_whole(&view, request, |selection, gate| selection.verdicts(gate, asked).pop())?;
        Ok(verdict.ok_or_else(|| Refusal::NotFound(id.to_string()))?)
    }

    /// Decides on a snapshot. If the file was edited in place meanwhile, it decides again on the whole state.
    fn with_index<T>(&self, decide: impl Fn(&View<'_, Snapshot>, &Index) -> T) -> Result<T, StoreError> {
        let view = self.view_of(self.common.store.snapshot()?)?;
        let decision = decide(&view, &self.index(&view));
        if !view.state.is_torn() {
            return Ok(decision);
        }
        self.drop_indexes();
        let view = self.view_of(Snapshot::of(&*self.common.store.load()?))?;
        Ok(decide(&view, &self.index(&view)))
    }

    fn select_in_whole<T>(
        &self,
        whole: &View<'_>,
        request: Request,
        report: impl FnOnce(Selection<'_>, &Gate<'_>) -> T,
    ) -> Result<T, StoreError> {
        let view = self.view_of(Snapshot::of(&whole.state))?;
        Ok(self.select(&view, &self.index(&view), request, report))
    }

    fn select<'a, T>(
        &self,
        view: &View<'a, Snapshot>,
        index: &'a Index,
        mut request: Request,
        report: impl FnOnce(Selection<'a>, &Gate<'_>) -> T,
    ) -> T {
        request.files.iter_mut().filter(|file| file.is_absolute()).for_each(resolve_links);
        let budget = view.budget(&request);
        let likeness = request
            .prompt
            .as_ref()
            .filter(|_| !request.is_failure)
            .and_then(|prompt| self.likeness(&view.state, index, prompt));
        let (root, subject) = (view.checkout.root(), Subject::new(view.checkout.root(), request.prompt.as_deref()));
        let surroundings = Surroundings { root, is_elsewhere: &|globs| subject.is_other_than(globs) };
        view.with_gate_among(&index.rivals, |gate| {
            report(select(index, gate, &request, &surroundings, likeness, budget), gate)
        })
    }
}

impl<'a> View<'a, Snapshot> {
    fn budget(&self, request: &Request) -> Budget<'a> {
        let usual = if request.prompt.is_some() { self.config.token_budget } else { self.config.pinned_budget };
        Budget { tokens: request.budget.unwrap_or(usual), bytes: usize::MAX, counter: self.config.token_counter() }
    }
}

/// Spells a file's folder as the project's root is spelled. The file itself need not exist yet.
fn resolve_links(file: &mut PathBuf) {
    let resolve = |folder| Some(dunce::canonicalize(folder).ok()?.join(file.strip_prefix(folder).ok()?));
    if let Some(resolved) = file.ancestors().skip(1).find_map(resolve) {
        *file = resolved;
    }
}
