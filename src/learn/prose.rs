//! Finds the sentences of a prompt that its writer typed, as against what was pasted or what a host put in.
//!
//! This runs for every prompt, so it compiles no pattern.

use crate::record::text::{head, tail};

/// Of a longer text only the two ends count, since a page or a document may stand between them.
const MAX_TYPED_BYTES: usize = 3000;
const MAX_TYPED_LINES: usize = 20;
pub(super) const MAX_LINE_BYTES: usize = 4000;
const MAX_LINES_READ: usize = 2000;
const MAX_SEARCHED_BYTES: usize = 1 << 16;

/// Words before a colon that have one of these hand over to a program's text, or to a person's.
const PRINTS: &[&str] = &[
    "log", "output", "error", "trace", "print", "got", "get", "result", "fail", "日志", "输出", "报错", "错误", "显示",
];
const REPORTS: &[&str] =
    &["say", "said", "wrote", "reads", "from ", "translat", "summar", "reply", "写着", "说", "翻译"];
/// These do so at the end of a line.
#[rustfmt::skip]
const POINTS_ON: &[&str] = &[
    "page", "here", "this", "following", "below", "see", "read", "paste", "respon", "review", "comment", "message", "doc",
    "如下", "内容", "下面", "以下", "网页", "文档", "这",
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
    /// Which of the lines that were kept it is on.
    pub line: usize,
    /// A fence or a log counts as a paragraph too.
    pub paragraph: usize,
    /// Whether it may be pasted, though nothing encloses it.
    pub is_doubtful: bool,
    /// Whether its line has a bullet or a number.
    pub is_listed: bool,
}

pub(super) fn sentences(prompt: &str) -> Vec<Sentence<'_>> {
    let lines = prose_lines(prompt);
    let typed = || lines.iter().filter(|line| !line.is_doubtful);
    let is_long =
        typed().count() > MAX_TYPED_LINES || typed().map(|line| line.text.len()).sum::<usize>() > MAX_TYPED_BYTES;
    let ends = [typed().next(), typed().next_back()].map(|line| line.map(|line| line.paragraph));
    let mut found = Vec::new();
    for line in &lines {
        let is_doubtful = line.is_doubtful || (is_long && !ends.contains(&Some(line.paragraph)));
        if is_doubtful && !mentions_a_request(line.text) {
            continue;
        }
        let words = without_bullet(line.text);
        let (own, reported) = words.split_at(start_of_a_report(words).unwrap_or(words.len()));
        found.extend(split(own).map(|text| Sentence { text, is_doubtful, ..*line }));
        found.extend(split(reported).map(|text| Sentence { text, is_doubtful: true, ..*line }));
    }
    found
}

/// Leaves out what is enclosed, quoted or logged. A request beside those stays, as doubtful, so that it gets an answer.
fn prose_lines(prompt: &str) -> Vec<Sentence<'_>> {
    let (mut kept, mut paragraph, mut is_doubtful) = (Vec::<Sentence<'_>>::new(), 0, false);
    let (mut is_in_a_log, mut introduction, mut was_blank) = (false, None, false);
    let mut lines = prompt.lines();
    while kept.len() < MAX_LINES_READ
        && let Some(whole) = lines.next()
    {
        let line = whole.trim();
        if std::mem::replace(&mut was_blank, line.is_empty()) && !line.is_empty() {
            (paragraph, is_in_a_log) = (paragraph + 1, false);
        }
        if line.is_empty() {
            continue;
        }
        let (is_printed, is_too_long) = (line.starts_with('>') || is_logged(whole), line.len() > MAX_LINE_BYTES);
        is_in_a_log |= is_printed || is_too_long;
        let enclosed = enclosure(line, prompt);
        // Nothing marks the end of a page or a document.
        let is_marked =
            line.starts_with(['`', '~', '>', '"']) || (is_in_a_log && introduction == Some(Source::Program));
        let opens_a_document = !is_in_a_log && ["---", "# ", "## "].iter().any(|mark| line.starts_with(mark));
        is_doubtful |= opens_a_document || (introduction.take().is_some() && !is_marked);
        let text = enclosed.as_ref().map_or(line, |(before, _)| before.trim_end());
        if !is_in_a_log && !text.is_empty() {
            let is_listed = without_bullet(text) != text;
            kept.push(Sentence { text, line: kept.len(), paragraph, is_doubtful, is_listed });
            introduction = introduced_by(text).filter(|_| enclosed.is_none());
        } else if !is_printed {
            keep_a_request(&mut kept, text, paragraph + 1);
        }
        if let Some((_, closing)) =
            enclosed.as_ref().filter(|(before, closing)| !line[before.len() + 1..].contains(closing))
        {
            lines.find(|line| line.contains(closing));
        }
        paragraph += 2 * usize::from(enclosed.is_some() || is_in_a_log);
    }
    let unread = lines.rfind(|line| !line.trim().is_empty());
    keep_a_request(&mut kept, unread.unwrap_or_default().trim(), paragraph + 1);
    kept
}

fn keep_a_request<'a>(kept: &mut Vec<Sentence<'a>>, line: &'a str, paragraph: usize) {
    let ends = [head(line, MAX_LINE_BYTES), tail(line, MAX_LINE_BYTES)];
    if let Some(text) = ends.into_iter().find(|end| mentions_a_request(end)) {
        kept.push(Sentence { text, line: kept.len(), paragraph, is_doubtful: true, is_listed: false });
    }
}

/// Finds a fence or a tag that opens in a line. Returns what stands before it, and what closes it.
fn enclosure<'a>(line: &'a str, prompt: &str) -> Option<(&'a str, String)> {
    let fence = |mark: &str| {
        let start = line.find(mark)?;
        let length = line[start..].bytes().take_while(|byte| *byte == mark.as_bytes()[0]).count();
        let (fence, rest) = line[start..].split_at(length);
        // Closed on its own line, it is a span of code or a quotation.
        (!rest.contains(fence)).then(|| (start, fence.to_owned()))
    };
    let tag = |(start, _): (usize, &str)| {
        let is_in_a_name = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
        let rest = &line[start + 1..];
        let (name, after) = rest.split_at(rest.find(|letter| !is_in_a_name(letter))?);
        // Within a line, `<T>` and `<div>` are talk about code.
        let is_a_hosts = start == 0
            || (name.contains(['-', '_'])
                && prompt.len() < MAX_SEARCHED_BYTES
                && prompt.contains(&format!("</{name}>")));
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
    let line = head(whole.trim(), MAX_LINE_BYTES);
    let first = line.split(' ').next().unwrap_or_default();
    let is_a_stamp = first.bytes().filter(u8::is_ascii_digit).count() >= 4 && first.contains([':', '-', '/']);
    let is_indented = (whole.starts_with("    ") || whole.starts_with('\t')) && without_bullet(line) == line;
    let has_a_level =
        || line.split(|letter: char| !letter.is_alphabetic()).take(12).any(|word| LOG_LEVELS.contains(&word));
    let is_a_phrase = line.starts_with("at ") && !line.contains(['(', ':']);
    let is_an_attachment = line.starts_with("[Image") || line.starts_with("[Pasted");
    is_a_stamp
        || is_indented
        || first.ends_with("Error:")
        || (LOG_STARTS.iter().any(|start| line.starts_with(start)) && !is_an_attachment && !is_a_phrase)
        || (has_a_level() && !mentions_a_request(first))
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Program,
    Other,
}

fn introduced_by(line: &str) -> Option<Source> {
    let lead = line.strip_suffix([':', '：']).filter(|lead| !is_the_writers(lead))?.to_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| lead.contains(word));
    if has(PRINTS) { Some(Source::Program) } else { (has(REPORTS) || has(POINTS_ON)).then_some(Source::Other) }
}

/// Finds where "the page says:" ends.
fn start_of_a_report(line: &str) -> Option<usize> {
    let plain = line.contains([':', '：']).then(|| masked(line))?;
    let (colon, mark) = plain.match_indices(": ").chain(plain.match_indices('：')).min()?;
    let lead = plain[..colon].rsplit(['.', '。', '!', '?']).next()?.to_lowercase();
    let reports = PRINTS.iter().chain(REPORTS).any(|word| lead.contains(word));
    (reports && !is_the_writers(&lead)).then_some(colon + mark.len())
}

fn is_the_writers(lead: &str) -> bool {
    let lower = lead.to_lowercase();
    mentions_a_request(lead) || ["from now on", "i said", "我说"].iter().any(|words| lower.contains(words))
}

fn mentions_a_request(words: &str) -> bool {
    ["remember", "Remember", "REMEMBER", "记住", "記住"].iter().any(|request| words.contains(request))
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
        let ends_a_macro = || {
            let word = line[..at].rsplit(' ').next().unwrap_or_default();
            letter == '!' && (after.starts_with(" macro") || (word.contains('_') && !word.contains('`')))
        };
        let is_a_stop = ".!?".contains(letter) && after.starts_with(' ') && !is_short_for() && !ends_a_macro();
        if is_a_stop || "。！？".contains(letter) {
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
