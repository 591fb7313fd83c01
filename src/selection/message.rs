//! All that a conversation gains at one step, within one budget: notices first, and then blocks.

use std::collections::HashSet;

use super::block::{Block, Budget};
use super::frame::{self, Line};
use super::{LoadedLine, Part, Reason, Receipt, Retraction, Sent};
use crate::record::MemoryId;
use crate::record::text::Fingerprint;

const SEPARATOR: &str = "\n";

pub(crate) struct Message<'a> {
    pub contents: Contents,
    /// The texts that the conversation holds or that a block has offered. None is taken a second time.
    pub known: HashSet<Fingerprint>,
    /// The memories whose notice has to wait. A new version waits too, or the notice would seem to be about it.
    owed: HashSet<MemoryId>,
    /// Whether the last block had more than there was room for.
    pub has_overflowed: bool,
    max_bytes: usize,
    left: Budget<'a>,
}

/// What went into a [`Message`], and what never can.
#[derive(Default)]
pub(crate) struct Contents {
    pub parts: Vec<Part>,
    /// The id of the project that it is for.
    pub project: Option<String>,
    /// The memories that its notice names.
    pub withdrawn: Vec<Receipt>,
    /// The memories that are over the cap on bytes in a block of their own.
    pub too_large: Vec<MemoryId>,
    /// The memories whose notice is over the budget with no other in it.
    pub too_large_to_withdraw: Vec<MemoryId>,
    /// Whether a notice was left for a later step.
    pub owes_notices: bool,
    /// Whether some of what a file or a command brings was.
    pub owes_memories: bool,
    /// The commands that a denial is for.
    pub commands: Vec<String>,
    /// The keys of the loaded lines that it names.
    pub named: Vec<u64>,
    /// By a loaded line's key, the id of a memory that has its text, if the lines were looked at.
    pub memories_of_lines: Vec<(u64, Fingerprint)>,
    /// The registry's withdrawals, if every loaded line that they concern has now been named.
    pub withdrawals: Option<u64>,
    /// Whether the list of topics is no longer due.
    pub has_listed_topics: bool,
}

impl Contents {
    pub(crate) fn sent(&self) -> impl Iterator<Item = &Sent> {
        self.parts.iter().filter_map(|part| part.sent.as_ref())
    }
}

impl<'a> Message<'a> {
    pub(crate) fn new(budget: Budget<'a>) -> Self {
        let (known, owed) = (HashSet::new(), HashSet::new());
        Self {
            contents: Contents::default(),
            known,
            owed,
            has_overflowed: false,
            max_bytes: budget.bytes,
            left: budget,
        }
    }

    /// Opens the message with one line that names as many of these memories as fit.
    pub(crate) fn add_notice(&mut self, withdrawn: &[Receipt]) {
        let (mut named, mut notice) = (Vec::new(), None);
        for id in withdrawn.iter().map(Receipt::id) {
            if named.contains(&id.as_str()) {
                continue;
            }
            named.push(id.as_str());
            let text = frame::notice(&named);
            if let Some(tokens) = cost_within(&text, frame::NOTICE_OPENING, self.left) {
                notice = Some((text, tokens));
                continue;
            }
            named.pop();
            if !named.is_empty() {
                break;
            }
            self.contents.too_large_to_withdraw.push(id.clone());
        }
        for receipt in withdrawn {
            if named.contains(&receipt.id().as_str()) {
                self.contents.withdrawn.push(receipt.clone());
            } else {
                self.owed.insert(receipt.id().clone());
                self.contents.owes_notices = true;
            }
        }
        if let Some((text, tokens)) = notice {
            self.left.tokens -= tokens;
            self.append([Part::aside(text)]);
        }
    }

    /// Adds one line that names as many of these places as fit, and says whether that was all of them.
    pub(crate) fn add_void_lines(&mut self, lines: &[(LoadedLine, &str)]) -> bool {
        let labels: Vec<String> = lines.iter().map(|(line, fault)| format!("{} ({fault})", line.place)).collect();
        let (count, tokens) = self.add_list(frame::LINES_OPENING, &labels, self.left.tokens);
        self.left.tokens -= tokens;
        self.contents.named = lines[..count].iter().map(|(line, _)| line.key).collect();
        count == lines.len()
    }

    /// Adds as many topics as fit in `tokens`, which are not the message's own, and returns what they took.
    pub(crate) fn add_topics(&mut self, topics: &[String], tokens: u32) -> u32 {
        self.add_list(frame::TOPICS_OPENING, topics, tokens).1
    }

    /// Opens the message with the request to run a command again.
    pub(crate) fn add_denial(&mut self) {
        let tokens = self.left.counter.map_or(frame::DENIAL.tokens, |count| count(frame::DENIAL.text));
        self.left.tokens = self.left.tokens.saturating_sub(tokens);
        self.append([Part::aside(frame::DENIAL.text.to_owned())]);
    }

    /// Returns how many labels fitted, and the tokens that they took.
    fn add_list(&mut self, opening: Line, labels: &[String], tokens: u32) -> (usize, u32) {
        let (separator_tokens, separator_bytes) = self.separator_cost();
        let room = Budget {
            tokens: tokens.saturating_sub(separator_tokens),
            bytes: self.left.bytes.saturating_sub(separator_bytes),
            ..self.left
        };
        let cost = |count: usize| cost_within(&frame::list(opening, &labels[..count]), opening, room);
        let counts: Vec<usize> = (1..=labels.len()).collect();
        let count = counts.partition_point(|count| cost(*count).is_some());
        let Some(cost) = cost(count).filter(|_| count > 0) else { return (0, 0) };
        self.append([Part::aside(frame::list(opening, &labels[..count]))]);
        (count, separator_tokens + cost)
    }

    pub(crate) fn spend(&mut self, tokens: u32) {
        self.left.tokens = self.left.tokens.saturating_sub(tokens);
    }

    pub(crate) fn bytes_left(&self) -> usize {
        self.left.bytes
    }

    /// Pays for the text that takes a memory's place. Without room for it the place stays empty, since to wait
    /// would leave the memory in the conversation.
    pub(crate) fn retract(&mut self, receipt: Receipt, reason: Reason) -> Retraction {
        let mut text = frame::placeholder(receipt.id());
        match cost_within(&text, frame::PLACEHOLDER_ENDING, self.left) {
            Some(tokens) => self.left.tokens -= tokens,
            None => text.clear(),
        }
        Retraction { receipt, reason, text }
    }

    /// Adds those of a block's memories that are new and that fit in what is left.
    pub(crate) fn add(&mut self, chosen: Block<'_>) {
        self.left.tokens -= self.add_within(chosen, self.left.tokens);
    }

    /// Does the same for a block that has `tokens` of its own, and returns how many it took.
    pub(crate) fn add_within(&mut self, chosen: Block<'_>, tokens: u32) -> u32 {
        let (separator_tokens, separator_bytes) = self.separator_cost();
        let room = Budget {
            tokens: tokens.saturating_sub(separator_tokens),
            bytes: self.left.bytes.saturating_sub(separator_bytes),
            ..self.left
        };
        let mut block = Block::new(chosen.opening, room);
        for item in chosen.items {
            if self.owed.contains(&item.sent.memory) || !self.known.insert(item.fingerprint) {
                continue;
            }
            if frame::bytes(chosen.opening) + item.entry.len() > self.max_bytes {
                self.contents.too_large.push(item.sent.memory.clone());
            } else {
                block.add(item);
            }
        }
        self.has_overflowed = block.has_overflowed;
        if block.items.is_empty() {
            return 0;
        }
        self.append(block.parts());
        tokens.min(separator_tokens + block.tokens())
    }

    /// Returns the tokens that a further block may cost.
    pub(crate) fn tokens_left(&self) -> u32 {
        self.left.tokens.saturating_sub(self.separator_cost().0)
    }

    fn append(&mut self, parts: impl IntoIterator<Item = Part>) {
        if let Some(last) = self.contents.parts.last_mut() {
            last.text.push_str(SEPARATOR);
            self.left.bytes -= SEPARATOR.len();
        }
        for part in parts {
            self.left.bytes -= part.text.len();
            self.contents.parts.push(part);
        }
    }

    /// Returns its tokens and its bytes. In o200k it joins the bracket before it, and costs no token.
    fn separator_cost(&self) -> (u32, usize) {
        if self.contents.parts.is_empty() {
            return (0, 0);
        }
        (self.left.counter.map_or(0, |count| count(SEPARATOR)), SEPARATOR.len())
    }
}

/// `text` is `fixed` with ids or labels, for which nobody has signed a count.
fn cost_within(text: &str, fixed: Line, room: Budget<'_>) -> Option<u32> {
    if text.len() > room.bytes {
        return None;
    }
    let tokens = match room.counter {
        Some(count) => count(text),
        None => frame::tokens_at_most(text, fixed, room.tokens),
    };
    (tokens <= room.tokens).then_some(tokens)
}
