//! Recall, and the questions about it. None of them writes to the registry.

mod attention;
mod filler;
mod indexes;
mod meaning;
mod subject;
mod unfit;
mod update;

use std::cell::LazyCell;
use std::path::PathBuf;

use serde::Serialize;

pub use self::attention::{Attention, Backlog};
pub(crate) use self::filler::Context;
pub(super) use self::indexes::Indexes;
pub(super) use self::meaning::Meaning;
pub use self::meaning::ModelStatus;
use self::subject::Subject;
use self::unfit::unfitness;
pub(crate) use self::update::Step;
use super::view::View;
use super::{Error, Refusal, Registry};
use crate::deliveries::Log;
use crate::disk::StoreError;
use crate::selection::{Budget, Gate, Index, Reason, Recall, Request, Selection, Surroundings, Verdict, select};
use crate::store::{Entries, Snapshot, State};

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
        let (whole, request) = (self.view()?, request.into());
        self.with_index_of(&whole.state, |view, index| {
            self.select(view, index, request.clone(), |selection, gate| {
                let is_served = |id| selection.memories.iter().any(|served| served.id() == id);
                let others = whole.listed().filter(|(_, id, _)| !is_served(*id));
                let left_out = selection.verdicts(gate, others.map(|(position, _, entry)| (position, entry)));
                Explanation { left_out, recall: selection.into_recall() }
            })
        })
    }

    /// Says whether one memory is served and, if not, why.
    ///
    /// Without a request, relevance is left out, and the budget counts only as in [`Registry::unfit`].
    #[expect(clippy::needless_pass_by_value, reason = "callers are written against it")]
    pub fn why(&self, id: &str, request: Option<Request>) -> Result<Verdict, Error> {
        let verdict = self.with_entry(id, |view, index, position| {
            let entry = view.state.at(position);
            if let Some(request) = request.clone() {
                let asked = std::iter::once((position, entry));
                return self.select(view, index, request, |selection, gate| selection.verdicts(gate, asked).pop());
            }
            let (id, pins) = (entry.id()?, LazyCell::new(|| self.pinned_texts(view, index)));
            let verdict = view.with_gate_among(&index.rivals, |gate| gate.verdict(id, entry));
            let unfit = (verdict.reason == Reason::Served).then(|| unfitness(view.config, entry, || &pins)).flatten();
            Some(unfit.map_or(verdict, |finding| finding.verdict(id)))
        })?;
        Ok(verdict.flatten().ok_or_else(|| Refusal::NotFound(id.to_owned()))?)
    }

    /// Brings the caches up to date after a write, so that the next hook need not.
    ///
    /// It is for `govmem`, and no part of the API.
    #[doc(hidden)]
    pub fn refresh_caches(self) {
        self.common.store.settle();
        let (config, place) = (self.config().clone(), self.place.clone());
        drop(self);
        // It is a handle's first look that fills them.
        let _ = Self::of(config, place).with_index(|_, _| ());
    }

    /// Decides on the entry that has this id, given by its position.
    pub(super) fn with_entry<T>(
        &self,
        id: &str,
        decide: impl Fn(&View<'_, Snapshot>, &Index, usize) -> T,
    ) -> Result<Option<T>, StoreError> {
        self.with_index(|view, index| index.position(id).map(|position| decide(view, index, position)))
    }

    /// Decides on a snapshot. If the file was edited in place or a cache was damaged, it decides again without them.
    fn with_index<T>(&self, decide: impl Fn(&View<'_, Snapshot>, &Index) -> T) -> Result<T, StoreError> {
        let view = self.view_of(self.common.store.snapshot()?)?;
        let index = self.index(&view);
        let decision = decide(&view, &index);
        if !view.state.is_torn() && !index.is_damaged() {
            return Ok(decision);
        }
        self.drop_indexes();
        self.with_index_of(&*self.common.store.load()?, decide)
    }

    /// Decides on one state. If a cache was damaged, it decides again without it.
    fn with_index_of<T>(
        &self,
        state: &State,
        decide: impl Fn(&View<'_, Snapshot>, &Index) -> T,
    ) -> Result<T, StoreError> {
        let view = self.view_of(Snapshot::of(state))?;
        let index = self.index(&view);
        let decision = decide(&view, &index);
        if !index.is_damaged() {
            return Ok(decision);
        }
        self.drop_indexes();
        let catalog = self.whole_catalog(&view.state);
        Ok(decide(&view, &Index::new(catalog, &view.audience, &view.config.query_tags, view.now)))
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
