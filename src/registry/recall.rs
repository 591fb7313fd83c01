//! Recall, and the questions about it. None of them writes anything.

use std::path::PathBuf;
use std::sync::{Arc, PoisonError};

use serde::Serialize;

use super::view::{View, find};
use super::{Error, Refusal, Registry};
use crate::disk::StoreError;
use crate::recall::{Budget, Gate, Index, Recall, Request, Selection, Verdict, select};

/// A long-lived host may visit any number of checkouts.
const MAX_INDEXES: usize = 16;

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
        Ok(self.select(&self.view()?, request.into(), |selection, _| selection.recall))
    }

    /// Recalls, and says why each other memory was left out. That checks them all, so it is slower.
    pub fn explain(&self, request: impl Into<Request>) -> Result<Explanation, StoreError> {
        let view = self.view()?;
        Ok(self.select(&view, request.into(), |selection, gate| {
            let is_served = |id| selection.recall.memories().iter().any(|served| served.id() == id);
            let others = view.listed().filter(|(_, id, _)| !is_served(*id)).map(|(position, ..)| position);
            Explanation { left_out: selection.verdicts(gate, others), recall: selection.recall }
        }))
    }

    /// Says whether one memory is served and, if not, why. Without a request, relevance and budget are left out.
    pub fn why(&self, id: &str, request: Option<Request>) -> Result<Verdict, Error> {
        let view = self.view()?;
        let (id, entry) = find(&view.state, id)?;
        let Some(request) = request else { return Ok(view.with_gate(|gate| gate.verdict(id, entry))) };
        let position = view.state.position(id).into_iter();
        let verdict = self.select(&view, request, |selection, gate| selection.verdicts(gate, position).pop());
        Ok(verdict.ok_or_else(|| Refusal::NotFound(id.to_string()))?)
    }

    pub(super) fn select<T>(
        &self,
        view: &View<'_>,
        mut request: Request,
        report: impl FnOnce(Selection<'_>, &Gate<'_>) -> T,
    ) -> T {
        request.files.iter_mut().filter(|file| file.is_absolute()).for_each(resolve_links);
        let (config, index) = (view.config, self.index(view));
        let usual = if request.prompt.is_some() { config.token_budget } else { config.pinned_budget };
        let budget = Budget { tokens: request.budget.unwrap_or(usual), counter: config.token_counter() };
        view.with_gate_among(&index.rivals, |gate| {
            report(select(&index, gate, &request, view.checkout.root(), budget), gate)
        })
    }

    pub(super) fn index(&self, view: &View<'_>) -> Arc<Index> {
        let mut indexes = self.shared.indexes.lock().unwrap_or_else(PoisonError::into_inner);
        let known = indexes.get(&view.audience);
        if let Some(index) = known.filter(|index| index.is_current(&view.state, view.now)) {
            return Arc::clone(index);
        }
        let previous = known.or_else(|| indexes.values().next()).map(Arc::as_ref);
        let index = Arc::new(Index::build(&view.state, &view.audience, &view.config.query_tags, view.now, previous));
        if indexes.len() >= MAX_INDEXES && known.is_none() {
            indexes.clear();
        }
        indexes.insert(view.audience.clone(), Arc::clone(&index));
        index
    }
}

/// Spells a file's folder as the project's root is spelled. The file itself need not exist yet.
fn resolve_links(file: &mut PathBuf) {
    let resolve = |folder| Some(dunce::canonicalize(folder).ok()?.join(file.strip_prefix(folder).ok()?));
    if let Some(resolved) = file.ancestors().skip(1).find_map(resolve) {
        *file = resolved;
    }
}
