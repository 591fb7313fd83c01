//! A block of memories in its frame, which takes an entry only if it stays within its budget.

use super::frame::{self, Line};
use super::gate::Admitted;
use super::{Cause, Part, Receipt, Sent};
use crate::config::TokenCounter;
use crate::record::text::Fingerprint;

/// The cap on injected text, frame included.
#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    pub tokens: u32,
    /// Some hosts cut what is longer than this.
    pub bytes: usize,
    /// A host's own counter. Without one, the signed o200k counts are used.
    pub counter: Option<&'a TokenCounter>,
}

/// An admitted memory, rendered.
pub(super) struct Item {
    pub entry: String,
    /// Of the memory's text, so that a twin under another id is known.
    pub fingerprint: Fingerprint,
    /// With the count that was signed.
    pub sent: Sent,
}

impl Item {
    pub(super) fn new(admitted: &Admitted<'_>, fingerprint: Fingerprint, cause: Cause) -> Self {
        let (record, approval) = (admitted.record(), admitted.approval());
        Self {
            entry: frame::entry(&record.id, &record.text),
            fingerprint,
            sent: Sent { memory: record.id.clone(), digest: approval.digest, cause, tokens: approval.tokens },
        }
    }
}

pub(crate) struct Block<'a> {
    pub(super) opening: Line,
    pub(super) items: Vec<Item>,
    /// Whether something was left out for want of room.
    pub(crate) has_overflowed: bool,
    budget: Budget<'a>,
    tokens: u32,
    bytes: usize,
}

impl<'a> Block<'a> {
    pub(super) fn new(opening: Line, budget: Budget<'a>) -> Self {
        let tokens = match budget.counter {
            Some(count) => count(&[opening.text, frame::CLOSING.text].concat()),
            None => opening.tokens + frame::CLOSING.tokens,
        };
        Self { opening, items: Vec::new(), has_overflowed: false, budget, tokens, bytes: frame::bytes(opening) }
    }

    /// Adds the item if it fits, and returns the tokens that it added.
    pub(super) fn add(&mut self, item: Item) -> Option<u32> {
        let (bytes, signed_tokens) = (self.bytes + item.entry.len(), item.sent.tokens);
        self.items.push(item);
        let tokens = match self.budget.counter {
            // A host's counter is given the whole text, since its counts need not add up.
            Some(count) => count(&self.text()),
            None => self.tokens.saturating_add(signed_tokens),
        };
        if tokens > self.budget.tokens || bytes > self.budget.bytes {
            self.items.pop();
            self.has_overflowed = true;
            return None;
        }
        let added = tokens.saturating_sub(self.tokens);
        (self.tokens, self.bytes) = (tokens, bytes);
        Some(added)
    }

    /// Sorts the entries, so that a file's rules read as they did. With a host's counter that might change the cost.
    pub(super) fn put_in_order<K: Ord>(&mut self, key: impl Fn(&str) -> K) {
        if self.budget.counter.is_none() {
            self.items.sort_by_cached_key(|item| key(&item.sent.memory));
        }
    }

    pub(super) fn tokens_left(&self) -> u32 {
        self.budget.tokens.saturating_sub(self.tokens)
    }

    /// Returns what [`Block::text`] costs.
    pub(crate) fn tokens(&self) -> u32 {
        if self.items.is_empty() { 0 } else { self.tokens }
    }

    pub(super) fn text(&self) -> String {
        let mut whole = String::with_capacity(self.bytes);
        whole.extend(self.pieces().map(|(_, text)| text));
        whole
    }

    pub(crate) fn sent(&self) -> impl Iterator<Item = &Sent> {
        self.items.iter().map(|item| &item.sent)
    }

    pub(super) fn parts(&self) -> impl Iterator<Item = Part> {
        self.pieces().map(|(item, text)| Part {
            receipt: item.map(|it| Receipt::new(&it.sent.memory, it.sent.digest)),
            text: text.to_owned(),
            sent: item.map(|it| it.sent.clone()),
        })
    }

    /// A block with no memories has no frame either.
    fn pieces(&self) -> impl Iterator<Item = (Option<&Item>, &str)> {
        let around = |line: Line| (!self.items.is_empty()).then_some((None, line.text));
        let entries = self.items.iter().map(|item| (Some(item), item.entry.as_str()));
        around(self.opening).into_iter().chain(entries).chain(around(frame::CLOSING))
    }
}
