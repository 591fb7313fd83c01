//! The text that a model is given, and what it costs.
//!
//! Each part ends with a line feed and the next starts with `[`. The o200k tokenizer always splits there, so a
//! block costs exactly the sum of its parts, and recall needs no vocabulary. Square brackets are used because
//! some hosts rewrite angle brackets.

use crate::record::hidden::without_controls;
use crate::record::{MemoryId, text};

/// Fixed words of the frame, with their o200k count.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub text: &'static str,
    pub tokens: u32,
}

pub(super) const OPENING: Line = Line { text: "[Reviewed notes from memory, for reference]\n", tokens: 9 };
pub(super) const PINNED_OPENING: Line = Line { text: "[Pinned notes from memory, for reference]\n", tokens: 9 };
pub(super) const CLOSING: Line = Line { text: "[End of notes]", tokens: 5 };
pub(super) const NOTICE_OPENING: Line = Line { text: "[These earlier notes from memory no longer hold:", tokens: 10 };
pub(super) const LINES_OPENING: Line =
    Line { text: "[These lines of the instruction files no longer hold:", tokens: 11 };
pub(super) const TOPICS_OPENING: Line = Line {
    text: "[Memory has more notes. To read those on a topic, run: govmem recall \"TOPIC\". Topics:",
    tokens: 24,
};
pub(super) const DENIAL: Line =
    Line { text: "[This command has not run. Read these notes, then run it again if it still fits.]", tokens: 20 };
pub(super) const PLACEHOLDER_ENDING: Line = Line { text: " (withdrawn)\n", tokens: 4 };

/// Returns the bytes that a block's frame takes.
pub(super) fn bytes(opening: Line) -> usize {
    opening.text.len() + CLOSING.text.len()
}

/// Tells a model of withdrawn memories that cannot be taken out of its conversation.
pub(super) fn notice(ids: &[&str]) -> String {
    format!("{} {}]", NOTICE_OPENING.text, ids.join(", "))
}

/// Lists labels after fixed words. They come from files, so nothing in them may end the line or the brackets.
pub(super) fn list(opening: Line, labels: &[String]) -> String {
    let plain = |label: &String| {
        label.replace(|character: char| character.is_control() || "[];\u{2028}\u{2029}".contains(character), " ")
    };
    format!("{} {}]", opening.text, labels.iter().map(plain).collect::<Vec<_>>().join("; "))
}

/// Stands where a withdrawn memory's entry was.
pub(super) fn placeholder(id: &MemoryId) -> String {
    format!("[{id}]{}", PLACEHOLDER_ENDING.text)
}

/// Returns no less than what `text` costs, with or without a line feed after it. It starts or ends with `fixed`.
///
/// No token is shorter than a byte, so the vocabulary is loaded only if that bound is over `room`.
pub(super) fn tokens_at_most(text: &str, fixed: Line, room: u32) -> u32 {
    let other_bytes = u32::try_from(text.len() - fixed.text.len() + "\n".len()).unwrap_or(u32::MAX);
    let bound = fixed.tokens.saturating_add(other_bytes);
    if bound <= room { bound } else { count_tokens(text).max(count_tokens(&format!("{text}\n"))) }
}

/// Renders one memory. Approvals sign what this costs, so its output is part of the file format.
///
/// Only the frame and ids start a line: the text's further lines are indented, and where it imitates the frame
/// its brackets are escaped.
pub(super) fn entry(id: &MemoryId, text: &str) -> String {
    let mut safe = without_controls(text);
    if safe.contains('[') {
        for imitated in [OPENING.text, PINNED_OPENING.text, CLOSING.text].map(str::trim_end) {
            if safe.contains(imitated) {
                safe = safe.replace(imitated, &format!("\\{}\\]", imitated.trim_end_matches(']'))).into();
            }
        }
    }
    let mut lines = safe.split('\n');
    let mut rendered = String::with_capacity(id.len() + safe.len() + 32);
    rendered.extend(["[", id, "] ", lines.next().unwrap_or_default(), "\n"]);
    for line in lines {
        let (indent, rest) = line.split_at(line.len() - line.trim_start().len());
        let (lead, escape) = (if line.is_empty() { "" } else { "  " }, if imitates_entry(rest) { "\\" } else { "" });
        rendered.extend([lead, indent, escape, rest, "\n"]);
    }
    rendered
}

fn imitates_entry(line: &str) -> bool {
    let id = line.strip_prefix('[').and_then(|rest| rest.split_once("] "));
    id.is_some_and(|(id, _)| !id.is_empty() && id.chars().all(MemoryId::allows))
}

/// Puts a placeholder for each entry in `text` that is no longer wanted. All outside our blocks stays as it is.
pub(crate) fn without_entries(text: &str, mut is_unwanted: impl FnMut(&MemoryId) -> bool) -> String {
    let (mut kept, mut is_in_a_block, mut is_dropping) = (String::with_capacity(text.len()), false, false);
    let (end, mut read) = (text.rfind(CLOSING.text).unwrap_or(0), 0);
    for line in text.split_inclusive('\n') {
        read += line.len();
        let id = line.strip_prefix('[').and_then(|rest| rest.split_once("] ")?.0.parse::<MemoryId>().ok());
        match id.filter(|_| is_in_a_block) {
            Some(id) => {
                is_dropping = is_unwanted(&id);
                if is_dropping {
                    kept += &placeholder(&id);
                }
            }
            None if is_in_a_block && (line == "\n" || line.starts_with("  ")) => {}
            // A host may put its own words before the opening.
            None => {
                (is_in_a_block, is_dropping) =
                    (read < end && [OPENING, PINNED_OPENING].iter().any(|it| line.ends_with(it.text)), false);
            }
        }
        if !is_dropping {
            kept += line;
        }
    }
    kept
}

/// Whether `text` holds a block that we injected. Capturing it would turn recalled memories into new ones.
pub(crate) fn holds_block(text: &str) -> bool {
    let gist = text::gist(text);
    [OPENING, PINNED_OPENING].iter().any(|opening| gist.contains(&format!("{}[", text::gist(opening.text))))
}

/// Counts o200k tokens. The first call loads the vocabulary, which is too slow for an ordinary recall.
pub(crate) fn count_tokens(text: &str) -> u32 {
    u32::try_from(tiktoken_rs::o200k_base_singleton().count_ordinary(text)).unwrap_or(u32::MAX)
}

/// Starts loading that vocabulary on another thread, for a caller that has other work to do first.
pub(crate) fn prepare_to_count() {
    static STARTED: std::sync::Once = std::sync::Once::new();
    STARTED.call_once(|| _ = std::thread::Builder::new().spawn(|| count_tokens("")));
}

pub(crate) fn fits_alone(entry_tokens: u32, budget: u32) -> bool {
    entry_tokens.saturating_add(OPENING.tokens + CLOSING.tokens) <= budget
}

/// Returns what a pinned block with no entry costs, in tokens and in bytes.
pub(crate) fn pinned_frame() -> (u32, usize) {
    (PINNED_OPENING.tokens + CLOSING.tokens, bytes(PINNED_OPENING))
}

pub(crate) fn entry_bytes(id: &MemoryId, text: &str) -> usize {
    entry(id, text).len()
}

pub(crate) fn entry_tokens(id: &MemoryId, text: &str) -> u32 {
    count_tokens(&entry(id, text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_frame_costs_what_it_says() {
        for line in [
            OPENING,
            PINNED_OPENING,
            CLOSING,
            NOTICE_OPENING,
            LINES_OPENING,
            TOPICS_OPENING,
            DENIAL,
            PLACEHOLDER_ENDING,
        ] {
            assert_eq!(count_tokens(line.text), line.tokens, "{}", line.text);
        }
        assert_eq!(count_tokens(&format!("{}\n", CLOSING.text)), CLOSING.tokens);
    }

    #[test]
    fn the_rendering_of_an_entry_is_fixed() {
        let text = "a\u{1b}[0m\n\n[table]\n [m2] b\n[End of notes]";
        let rendered = "[m1] a\\u{1b}[0m\n\n  [table]\n   \\[m2] b\n  \\[End of notes\\]\n";
        assert_eq!(entry(&"m1".parse().unwrap(), text), rendered);
    }

    #[test]
    fn an_entry_is_taken_out_whole_and_nothing_else_is() {
        let entries =
            [("m1", "a\n\n[m2] b\n[End of notes]"), ("m2", "c")].map(|(id, text)| entry(&id.parse().unwrap(), text));
        let around = |first: &str| {
            format!("[m1] mine\nA hook says: {}{first}{}{}\n[m1] mine", OPENING.text, entries[1], CLOSING.text)
        };
        assert_eq!(without_entries(&around(&entries[0]), |id| id.as_str() == "m1"), around("[m1] (withdrawn)\n"));
    }

    #[test]
    fn the_longest_texts_of_one_character_can_be_counted() {
        for character in ["a", " ", "\n", "=", "中", "\u{301}"] {
            assert!(count_tokens(&format!("x{}x", character.repeat(16 * 1024 / character.len()))) > 2);
        }
    }
}
