//! The texts to store, and prompts that are made from other texts of the same source.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use fastrand::Rng;
use governed_memory::{Actor, Candidate, Config, Place, Registry};
use serde_json::Value;

const PROMPTS: usize = 16_000;
pub const LONG_PROMPTS: usize = 9;
const TEXT_BYTES: std::ops::Range<usize> = 60..1000;
const STOP_WORDS: [&str; 12] = ["the", "to", "a", "and", "of", "is", "in", "for", "with", "it", "that", "on"];
const SYLLABLES: [&str; 16] =
    ["ba", "cor", "de", "fin", "ga", "hul", "ji", "ken", "lo", "mar", "nu", "pos", "ra", "sim", "tu", "vel"];

pub struct Corpus {
    pub texts: Vec<String>,
    pub prompts: Vec<String>,
}

impl Corpus {
    /// Word frequencies follow Zipf's law, as those of real text do.
    pub fn seeded(records: usize) -> Self {
        let mut random = Rng::with_seed(1);
        let text = |n: usize| (0..12 + n % 40).map(|_| word(&mut random)).collect::<Vec<_>>().join(" ");
        let mut texts: Vec<String> = (0..records + PROMPTS).map(text).collect();
        Self { prompts: prompts_from(&texts.split_off(records)), texts }
    }

    pub fn read(path: &Path) -> Result<Self, String> {
        let mut texts = Vec::new();
        for file in walkdir::WalkDir::new(path).sort_by_file_name() {
            let file = file.map_err(|error| error.to_string())?;
            let ending = file.path().extension().and_then(|ending| ending.to_str()).unwrap_or_default();
            if file.file_type().is_file() && (file.depth() == 0 || ["md", "mdx"].contains(&ending)) {
                texts.extend(texts_in(&fs::read_to_string(file.path()).unwrap_or_default(), ending));
            }
        }
        let mut seen = HashSet::new();
        texts.retain(|text| seen.insert(text.split_whitespace().collect::<String>().to_lowercase()));
        Rng::with_seed(1).shuffle(&mut texts);
        let texts = accepted(texts);
        if texts.is_empty() {
            return Err(format!("`{}` has no text", path.display()));
        }
        // The texts that prompts are made from come last, so they are stored only if there are too few others.
        let sources: Vec<String> = texts.iter().rev().cycle().take(PROMPTS).cloned().collect();
        Ok(Self { prompts: prompts_from(&sources), texts })
    }
}

/// Gives each text two: the first words of the next two texts.
pub fn triggers_for(texts: &[String]) -> Vec<Vec<String>> {
    let start = |n: usize| start_of(&texts[n % texts.len()], 4);
    (0..texts.len()).map(|n| vec![start(n + 1), start(n + 2)]).collect()
}

/// Of Markdown, it takes the paragraphs and lists that could be a memory: no code, tables or markup.
fn texts_in(content: &str, ending: &str) -> Vec<String> {
    if ending == "jsonl" {
        let text = |line: &str| Some(serde_json::from_str::<Value>(line).ok()?["text"].as_str()?.to_owned());
        return content.lines().filter_map(text).collect();
    }
    let paragraphs = content.split("```").step_by(2).flat_map(|prose| prose.split("\n\n")).map(str::trim);
    let is_prose = |text: &&str| TEXT_BYTES.contains(&text.len()) && !text.starts_with(['#', '|', '<', '[', '!', '{']);
    paragraphs.filter(is_prose).map(str::to_owned).collect()
}

/// Leaves out what capture refuses, such as a text with a secret in it.
fn accepted(texts: Vec<String>) -> Vec<String> {
    let scratch = tempfile::tempdir().unwrap();
    let registry = Registry::open(Config::new(scratch.path().join("memory.json")), Place::named("bench")).unwrap();
    let outcomes = registry.preview_capture(texts.iter().map(|text| Candidate::new(text)), &Actor::user("bench"));
    let is_new = outcomes.unwrap().into_iter().map(|outcome| outcome.is_ok_and(|captured| !captured.folded));
    texts.into_iter().zip(is_new).filter_map(|(text, is_new)| is_new.then_some(text)).collect()
}

/// Each is 64 KiB of the short ones.
pub fn long_prompts(prompts: &[String]) -> Vec<String> {
    let long = |start: usize| {
        let characters = prompts.iter().cycle().skip(start * 400).flat_map(|prompt| prompt.chars().chain(['\n']));
        characters.scan(0, |bytes, next| (*bytes < 64 * 1024).then(|| (*bytes += next.len_utf8(), next).1)).collect()
    };
    (0..LONG_PROMPTS).map(long).collect()
}

fn prompts_from(texts: &[String]) -> Vec<String> {
    texts.iter().enumerate().map(|(n, text)| start_of(text, 3 + n % 12)).collect()
}

/// It has at most 120 bytes, since Chinese has no spaces.
fn start_of(text: &str, words: usize) -> String {
    let words = text.split_whitespace().take(words).collect::<Vec<_>>().join(" ");
    words.char_indices().take_while(|(start, _)| *start < 120).map(|(_, character)| character).collect()
}

#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "a rank is small and positive")]
fn word(random: &mut Rng) -> String {
    let rank = 30_000_f64.powf(random.f64()) as usize - 1;
    let syllables = std::iter::successors(Some(rank), |rest| Some(rest / 16).filter(|rest| *rest > 0));
    STOP_WORDS.get(rank).map_or_else(|| syllables.map(|rest| SYLLABLES[rest % 16]).collect(), ToString::to_string)
}
