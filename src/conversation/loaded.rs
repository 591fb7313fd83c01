//! Reads the instruction files that a host has loaded as an import would, so that none of their texts is sent again.

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::config::Config;
use crate::disk::{self, Cache, Cached, Memo, made_by};
use crate::instructions::{self, Document};
use crate::markdown;
use crate::record::Wording;
use crate::record::text::{self, Fingerprint};
use crate::selection::LoadedLine;
use crate::workspace::{MAX_FILE_MIB, Workspace};

/// As deep as any host follows includes.
const MAX_HOPS: usize = 5;
const MAX_FILES: usize = 256;

/// A file that a host loads, if it is there.
#[derive(Clone, Debug)]
pub struct HostFile {
    /// Where it would be.
    pub path: PathBuf,
    /// Where the host cuts it off.
    pub max_bytes: usize,
    /// Whether the host also loads what it includes with `@`.
    pub includes: bool,
    /// Whether `paths` in its front matter hold it back until a matching file is read.
    pub may_wait: bool,
}

/// What is remembered of a loaded file. It holds no text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Loaded {
    pub path: PathBuf,
    pub max_bytes: usize,
    pub texts: Vec<u128>,
    /// Each line's number, and how many of `texts` are its own. An older state has none.
    #[serde(default)]
    lines: Vec<(usize, usize)>,
    /// While there are any, the host has yet to load it.
    pub waits_for: Vec<String>,
}

impl Loaded {
    fn fingerprints_by_line(&self) -> impl Iterator<Item = (usize, [Fingerprint; 4])> {
        let mut rest = &self.texts[..];
        self.lines.iter().map_while(move |&(line, count)| {
            let own = rest.split_off(..count)?;
            // Only the first has a meaning by its place, so it may fill in for the repeats that were left out.
            let first = own.first()?;
            Some((line, [0, 1, 2, 3].map(|place| Fingerprint::from_bits(*own.get(place).unwrap_or(first)))))
        })
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Parsed {
    lines: Vec<(usize, [Fingerprint; 4])>,
    includes: Vec<String>,
    globs: Vec<String>,
}

impl Cached for Parsed {
    const NAME: &str = "instructions";
    const MAKER: u64 =
        made_by!("loaded.rs", "../import/markdown.rs", "../import/noise.rs", "../import/section.rs") ^ markdown::MAKER;

    fn is_sound(&self) -> bool {
        true
    }
}

/// Reads files through the cache. Parsing would double the time of a first event.
pub(super) struct Files(Memo<Parsed>);

impl Files {
    pub(super) fn new(config: &Config) -> Self {
        Self(Memo::new(Some(Cache::new(config.cache_path()))))
    }

    /// Adds those that are there and not among `loaded`, with what they include.
    pub(super) fn add(&mut self, files: Vec<HostFile>, loaded: &mut Vec<Loaded>) {
        let mut waiting: VecDeque<(HostFile, usize)> = files.into_iter().map(|file| (file, 0)).collect();
        while let Some((file, hops)) = waiting.pop_front().filter(|_| loaded.len() < MAX_FILES) {
            let is_new = |path: &PathBuf| loaded.iter().all(|known| known.path != *path);
            let Some(path) = dunce::canonicalize(&file.path).ok().filter(is_new) else { continue };
            let Some(text) = read(&path, file.max_bytes) else { continue };
            let Parsed { lines, includes, globs } = self.parse(&path, &text);
            let waits_for = if file.may_wait { globs } else { Vec::new() };
            for name in includes.iter().filter(|_| file.includes && hops < MAX_HOPS && waits_for.is_empty()) {
                let path = disk::folder_of(&path).join(name);
                waiting.push_back((HostFile { path, may_wait: false, ..file.clone() }, hops + 1));
            }
            let mut file = Loaded { path, max_bytes: file.max_bytes, texts: Vec::new(), lines: Vec::new(), waits_for };
            for (line, fingerprints) in lines {
                let mut texts = fingerprints.map(Fingerprint::bits).to_vec();
                texts.dedup();
                file.lines.push((line, texts.len()));
                file.texts.extend(texts);
            }
            loaded.push(file);
        }
    }

    /// Returns the lines of a file that the conversation has, those too that the file has lost since.
    pub(super) fn lines(&mut self, file: &Loaded, project: &Workspace, with_texts: bool) -> Vec<LoadedLine> {
        let name = project.relative(&file.path).unwrap_or_else(|| file.path.display().to_string());
        let text = read(&file.path, file.max_bytes).unwrap_or_default();
        let bare = |(line, fingerprints)| LoadedLine::new(&name, line, fingerprints);
        let mut lines = if with_texts {
            lines_of(&name, &text)
        } else {
            self.parse(&file.path, &text).lines.into_iter().map(bare).collect()
        };
        let loaded: HashSet<&u128> = file.texts.iter().collect();
        lines.retain(|line| loaded.contains(&line.fingerprints[0].bits()));
        let on_disk: HashSet<Fingerprint> = lines.iter().map(|line| line.fingerprints[0]).collect();
        let gone =
            file.fingerprints_by_line().filter(|(_, fingerprints)| !on_disk.contains(&fingerprints[0])).map(bare);
        lines.extend(gone.map(|line| LoadedLine {
            place: format!("{} as it was loaded", line.place),
            has_left_its_file: true,
            ..line
        }));
        lines
    }

    fn parse(&mut self, file: &Path, text: &str) -> Parsed {
        self.0.get(file, text, |text| {
            let (units, includes, globs) = units_of(text);
            Parsed { lines: units.iter().map(|unit| (unit.line, unit.fingerprints())).collect(), includes, globs }
        })
    }
}

/// Hosts read these as UTF-8, so a model can make nothing of one in another encoding.
fn read(path: &Path, max_bytes: usize) -> Option<String> {
    let bytes = disk::read_regular(path, MAX_FILE_MIB).ok()?;
    Some(text::head(&disk::decode_utf8(&bytes).ok()?, max_bytes).to_owned())
}

/// Returns the lines of a file whose text is at hand.
pub(crate) fn lines_of(name: &str, text: &str) -> Vec<LoadedLine> {
    let line = |unit: Unit| {
        let bare = LoadedLine::new(name, unit.line, unit.fingerprints());
        LoadedLine { texts: unit.texts.into(), ..bare }
    };
    units_of(text).0.into_iter().map(line).collect()
}

struct Unit {
    line: usize,
    /// With its headings, and without.
    texts: [String; 2],
    wording: Option<Wording>,
}

impl Unit {
    fn fingerprints(&self) -> [Fingerprint; 4] {
        let [whole, body] = self.texts.each_ref().map(|text| Fingerprint::of_text(text));
        let [loose, exact] = self.wording.map_or([body; 2], Wording::both);
        [whole, body, loose, exact]
    }
}

/// Also returns what the file includes, and the globs of its front matter.
fn units_of(text: &str) -> (Vec<Unit>, Vec<String>, Vec<String>) {
    let source = crate::import::read(text.as_bytes(), "AGENTS.md").unwrap_or_default();
    let globs = source.candidates.first().map(|first| first.0.paths.clone()).unwrap_or_default();
    let imported = source.candidates.iter().map(|unit| {
        let body = text::without_section(unit.text(), unit.0.section.as_deref());
        Unit { line: unit.line().unwrap_or(1), texts: [unit.text(), body].map(str::to_owned), wording: unit.0.wording }
    });
    let exported = Document::new(text).items().into_iter().map(|(line, words)| {
        let memory = instructions::without_paths(&words).unwrap_or(&words).to_owned();
        Unit { line, texts: [markdown::with_directives(&memory), memory], wording: None }
    });
    (imported.chain(exported).collect(), source.references, globs)
}
