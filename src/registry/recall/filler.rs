//! Decides which blocks and asides a conversation gains at one step, and from which budget.

use std::collections::HashSet;

use crate::record::text::Fingerprint;
use crate::registry::Registry;
use crate::registry::view::View;
use crate::selection::{Block, Index, LoadedLine, MAX_TOPIC_BYTES, Message, Request, judge_lines, topics};
use crate::store::Snapshot;
use crate::workspace::Workspace;

/// What a conversation has from its host, and of what is said beside memories.
pub(crate) struct Context<'a> {
    /// The texts in the instruction files that its host has loaded.
    pub loaded: HashSet<Fingerprint>,
    /// Returns the lines of those that have not been named, with their texts if it is given `true`.
    pub lines: &'a dyn Fn(bool) -> Vec<LoadedLine>,
    /// The registry's withdrawals when those lines were last looked at.
    pub withdrawals: Option<u64>,
    pub lacks_topics: bool,
}

impl Default for Context<'_> {
    fn default() -> Self {
        Self { loaded: HashSet::new(), lines: &|_| Vec::new(), withdrawals: None, lacks_topics: false }
    }
}

/// Adds to a message all that follows its notice.
pub(super) struct Filler<'a, 'm> {
    pub registry: &'a Registry,
    pub view: &'a View<'a, Snapshot>,
    pub index: &'a Index,
    pub context: &'a Context<'a>,
    pub message: &'a mut Message<'m>,
}

impl<'a> Filler<'a, '_> {
    pub(super) fn fill(mut self, mut request: Request, wanted: Vec<usize>) {
        self.name_void_lines();
        request.passed_over.clone_from(&self.context.loaded);
        if request.prompt.is_none() {
            let spent = self.add_pinned(request, self.message.tokens_left());
            return self.message.spend(spent);
        }
        let pinned = Request { passed_over: self.context.loaded.clone(), ..Request::pinned() };
        self.add_pinned(pinned, self.view.config.pinned_budget);

        let own_budget = self.view.config.cue_budget.filter(|_| request.budget.is_none());
        let (files, command) = (std::mem::take(&mut request.files), request.command.take());
        // What is held keeps its place in this ranking, or each step would bring the next best.
        self.message.add(self.choose(request));
        if files.is_empty() && command.is_none() && wanted.is_empty() {
            return;
        }
        self.view.state.read_ahead(wanted.iter().copied());
        let tokens = own_budget.unwrap_or(self.message.tokens_left());
        let passed_over = &self.message.known | &self.context.loaded;
        let block = self.choose(Request { files, command, wanted, passed_over, ..Request::new("").budget(tokens) });
        let has_overflowed = block.has_overflowed;
        let spent = self.message.add_within(block, tokens);
        // With nothing sent and nothing else in the way, the rest will never fit.
        let may_do_better = spent > 0 || !self.message.contents.parts.is_empty();
        self.message.contents.owes_memories = (has_overflowed || self.message.has_overflowed) && may_do_better;
    }

    fn name_void_lines(&mut self) {
        if self.context.loaded.is_empty() {
            return;
        }
        let withdrawals = Some(self.index.survey().withdrawals);
        let is_done = withdrawals == self.context.withdrawals || {
            let lines =
                self.view.with_gate_among(&self.index.rivals, |gate| judge_lines(self.index, gate, self.context.lines));
            self.message.contents.memories_of_lines = lines.memories;
            self.message.add_void_lines(&lines.void)
        };
        self.message.contents.withdrawals = withdrawals.filter(|_| is_done);
    }

    /// Adds the pinned block and, after a cut-over, the topics of the rest. Returns the tokens that they took.
    fn add_pinned(&mut self, request: Request, tokens: u32) -> u32 {
        let block = self.choose(request);
        let spare = tokens.saturating_sub(block.tokens());
        let spent = self.message.add_within(block, tokens);
        let has_room = !self.message.has_overflowed && self.message.bytes_left() > MAX_TOPIC_BYTES;
        if !self.context.lacks_topics
            || !has_room
            || !self.view.checkout.workspace().is_some_and(Workspace::is_cut_over)
        {
            return spent;
        }
        let known = &self.message.known | &self.context.loaded;
        let topics = self.view.with_gate_among(&self.index.rivals, |gate| topics(self.index, gate, &known));
        self.message.contents.has_listed_topics = true;
        spent + self.message.add_topics(&topics, spare.min(tokens - spent))
    }

    fn choose(&self, request: Request) -> Block<'a> {
        self.registry.select(self.view, self.index, request, |selection, _| selection.block)
    }
}
