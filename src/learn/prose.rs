//! Finds the sentences of a prompt that its writer typed, as against what was pasted or what a host put in.
//!
//! This runs for every prompt, so it compiles no pattern.

/// Of a longer text only the two ends count, since a page or a document may stand between them.
const MAX_TYPED_BYTES: usize = 3000;
const MAX_TYPED_LINES: usize = 20;
const MAX_LINE_BYTES: usize = 4000;

/// A line that has one of these, and ends with a colon, hands over to another's text.
#[rustfmt::skip]
const INTRODUCES: &[&str] = &[
    "log", "output", "error", "trace", "say", "said", "wrote", "page", "here", "this", "following", "below", "from",
    "got", "get", "see", "read", "summar", "paste", "reply", "respon", "review", "comment", "message", "result", "doc",
    "日志", "输出", "报错", "错误", "如下", "内容", "下面", "以下", "网页", "文档", "说", "写", "这",
];
/// What follows these in a sentence is another's, with or without quotes.
const REPORTS: &[&str] = &[
    " says",
    " say:",
    " reads:",
    " wrote",
    " printed",
    " prints",
    " output:",
    " log:",
    " error:",
    "写着",
    "显示",
    "说：",
    "输出：",
];
#[rustfmt::skip]
const LOG_STARTS: &[&str] = &[
    "$ ", "% ", "❯", "⏺", "⎿", "│", "|", "[", "{", "at ", "File \"", "Traceback", "npm ERR", "npm WARN", "npm warn", "npm error",
    "npm notice", "+++", "@@", "diff --git", "//", "/*", "PS ", "remote:", "hint:", "fatal:", "error:", "error[", "Error:",
    "warning:", "Warning:", "User:", "Assistant:", "Human:", "System:",
];
const LOG_LEVELS: [&str; 8] = ["ERROR", "WARN", "WARNING", "INFO", "DEBUG", "FATAL", "FAIL", "FAILED"];

/// A sentence with its full stop.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sentence<'a> {
    pub text: &'a str,
    /// Which of the typed lines it is on.
    pub line: usize,
    /// Whether it stands in the middle of a long text.
    pub is_doubtful: bool,
}

pub(super) fn sentences(prompt: &str) -> Vec<Sentence<'_>> {
    let lines = typed_lines(prompt);
    let is_long =
        lines.len() > MAX_TYPED_LINES || lines.iter().map(|(_, line)| line.len()).sum::<usize>() > MAX_TYPED_BYTES;
    let ends = [lines.first(), lines.last()].map(|line| line.map(|(paragraph, _)| *paragraph));
    let mut found = Vec::new();
    for (line, (paragraph, words)) in lines.into_iter().enumerate() {
        let is_doubtful = is_long && !ends.contains(&Some(paragraph));
        let own = REPORTS.iter().filter_map(|report| words.find(report)).min().map_or(words, |end| &words[..end]);
        found.extend(split(without_bullet(own)).map(|text| Sentence { text, line, is_doubtful }));
    }
    found
}

/// Each comes with the number of its paragraph.
fn typed_lines(prompt: &str) -> Vec<(usize, &str)> {
    let (mut typed, mut paragraph) = (Vec::new(), 0);
    let (mut is_in_a_log, mut is_introduced) = (false, false);
    let mut lines = prompt.lines();
    while let Some(whole) = lines.next() {
        let line = whole.trim();
        if line.is_empty() {
            (paragraph, is_in_a_log) = (paragraph + 1, false);
        } else if let Some((before, closing)) = enclosure(line) {
            typed.extend(Some((paragraph, before)).filter(|_| !before.is_empty() && !is_in_a_log && !is_introduced));
            if !line[before.len() + 1..].contains(&closing) {
                lines.find(|line| line.contains(&closing));
            }
            is_introduced = false;
        } else if is_in_a_log || line.starts_with('>') || is_logged(whole) {
            (is_in_a_log, is_introduced) = (true, false);
        } else if is_introduced || line.starts_with("---") || line.starts_with("# ") || line.starts_with("## ") {
            // Nothing marks the end of this paste.
            break;
        } else {
            is_introduced = introduces(line);
            typed.push((paragraph, line));
        }
    }
    typed
}

/// Finds a fence or a tag that opens in a line. Returns what stands before it, and what closes it.
fn enclosure(line: &str) -> Option<(&str, String)> {
    let fence = |mark: &str| {
        let start = line.find(mark)?;
        let length = line[start..].bytes().take_while(|byte| *byte == mark.as_bytes()[0]).count();
        Some((start, line[start..start + length].to_owned()))
    };
    let tag = |(start, _): (usize, &str)| {
        let is_in_a_name = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
        let rest = &line[start + 1..];
        let (name, after) = rest.split_at(rest.find(|letter| !is_in_a_name(letter))?);
        // Within a line, `<T>` and `<div>` are talk about code.
        let is_a_hosts = start == 0 || name.contains(['-', '_']);
        let is_a_tag = name.starts_with(char::is_alphabetic) && after.starts_with(['>', ' ']) && is_a_hosts;
        (is_a_tag && line[..start].matches('`').count().is_multiple_of(2)).then(|| (start, format!("</{name}>")))
    };
    let notes = || line.find("notes from memory, for reference]").map(|_| (0, "[End of notes]".to_owned()));
    let first_tag = line.match_indices('<').take(16).find_map(tag);
    let (start, closing) =
        [fence("```"), fence("~~~"), fence("\"\"\""), first_tag, notes()].into_iter().flatten().min()?;
    Some((&line[..start], closing)).filter(|_| line.is_char_boundary(start + 1))
}

fn is_logged(whole: &str) -> bool {
    let line = whole.trim();
    let first = line.split(' ').next().unwrap_or_default();
    let is_a_stamp = first.bytes().filter(u8::is_ascii_digit).count() >= 4 && first.contains([':', '-', '/']);
    let is_indented = (whole.starts_with("    ") || whole.starts_with('\t')) && without_bullet(line) == line;
    let has_a_level =
        || line.split(|letter: char| !letter.is_alphabetic()).take(12).any(|word| LOG_LEVELS.contains(&word));
    let is_an_attachment = line.starts_with("[Image") || line.starts_with("[Pasted");
    line.len() > MAX_LINE_BYTES
        || is_a_stamp
        || is_indented
        || first.ends_with("Error:")
        || (LOG_STARTS.iter().any(|start| line.starts_with(start))
            && !is_an_attachment
            && !line.starts_with("at least"))
        || has_a_level()
}

fn introduces(line: &str) -> bool {
    let lower = || line.to_lowercase();
    let is_a_request = || lower().contains("remember") || line.contains("记住");
    line.ends_with([':', '：']) && !is_a_request() && INTRODUCES.iter().any(|word| lower().contains(word))
}

fn without_bullet(line: &str) -> &str {
    let numbered = line.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let marks: &[&str] = if numbered.len() < line.len() { &[". ", ") ", "、"] } else { &["- ", "* ", "• "] };
    marks.iter().find_map(|mark| numbered.strip_prefix(mark)).unwrap_or(line)
}

fn split(line: &str) -> impl Iterator<Item = &str> {
    let (mut start, mut ends) = (0, Vec::new());
    let plain = masked(line);
    for (at, letter) in plain.char_indices() {
        let (before, after) = (&plain[..at], &plain[at + letter.len_utf8()..]);
        let is_short_for = || ["e.g", "i.e", "etc", " vs"].iter().any(|word| before.ends_with(word));
        if "。！？".contains(letter) || (".!?".contains(letter) && after.starts_with(' ') && !is_short_for()) {
            ends.push(at + letter.len_utf8());
        }
    }
    let pieces = ends.into_iter().chain([line.len()]).map(move |end| &line[std::mem::replace(&mut start, end)..end]);
    pieces.map(str::trim).filter(|sentence| !sentence.is_empty())
}

/// Blanks out code and quotations, and keeps every offset.
pub(super) fn masked(text: &str) -> String {
    let (mut plain, mut closing) = (String::with_capacity(text.len()), None);
    for (at, letter) in text.char_indices() {
        let pair = [('`', '`'), ('"', '"'), ('“', '”'), ('「', '」')].into_iter().find(|(open, _)| *open == letter);
        let opened = pair.map(|(_, close)| close).filter(|close| text[at + letter.len_utf8()..].contains(*close));
        match closing.or(opened) {
            None => plain.push(letter),
            Some(_) => plain.extend(std::iter::repeat_n('_', letter.len_utf8())),
        }
        closing = if closing.is_some() { closing.filter(|close| *close != letter) } else { opened };
    }
    plain
}
