//! Rewrites the paths that a scan found to have moved.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use super::stale::mention_in;
use super::wording::is_not_a_claim;
use super::{Scan, StalePath};
use crate::disk;
use crate::markdown::{self, Mark, MarkKind};
use crate::workspace::{MAX_FILE_MIB, Mention, folder_of, renamed};

/// An instruction file with its moved paths rewritten.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fix {
    /// The file, from the project's root.
    pub file: String,
    /// Its text now.
    pub before: String,
    /// Its text once this is applied.
    pub after: String,
    path: PathBuf,
}

impl Scan {
    /// Returns a fix for each file that names a path whose new place is sure. It writes nothing.
    pub fn fixes(&self) -> Vec<Fix> {
        let fix = |stale: &[StalePath]| {
            let (file, path) = (stale[0].file.clone(), self.root.join(&stale[0].file));
            let before = read(&path).ok()?;
            Some(Fix { after: rewritten(&before, stale), before, file, path }).filter(|fix| fix.after != fix.before)
        };
        self.stale.chunk_by(|a, b| a.file == b.file).filter_map(fix).collect()
    }
}

impl Fix {
    /// Writes the file in the encoding that it has, unless it has changed since it was read.
    pub fn apply(&self) -> io::Result<()> {
        if read(&self.path)? != self.before {
            return Err(io::Error::other("it has changed since it was scanned"));
        }
        disk::replace_text(&self.path, &self.after)
    }
}

fn read(path: &Path) -> io::Result<String> {
    let bytes = disk::read_regular(path, MAX_FILE_MIB).map_err(io::Error::other)?;
    Ok(disk::decode(&bytes).map_err(io::Error::other)?.into_owned())
}

/// Only the spans and links that the scan has judged are rewritten. History, examples and code stay as they are.
fn rewritten(text: &str, stale: &[StalePath]) -> String {
    let moved: HashMap<&str, &StalePath> = stale.iter().map(|path| (&*path.bare, path)).collect();
    let mut lines: Vec<String> = text.split_inclusive('\n').map(str::to_owned).collect();
    for passage in markdown::passages(text) {
        for mark in passage.marks.iter().filter(|mark| mark.kind != MarkKind::Span || !is_not_a_claim(&passage, mark)) {
            let respelled = mention_in(mark).and_then(|mention| {
                let path = moved.get(&*mention.path)?;
                Some(respelling(&path.file, mark, &mention, path.moved_to.as_ref()?))
            });
            let Some(((from, to), line)) = respelled.zip(lines.get_mut(mark.line - 1)) else { continue };
            let (old, new) = (&mark.value, renamed(&mark.value, &[(&from, &to)]));
            for (open, close) in frames(mark.kind) {
                *line = line.replace(&format!("{open}{old}{close}"), &format!("{open}{new}{close}"));
            }
            let defines = |line: &&mut String| line.starts_with('[') && line.split_whitespace().last() == Some(old);
            for line in lines.iter_mut().filter(defines) {
                *line = line.replace(&format!("]: {old}"), &format!("]: {new}"));
            }
        }
    }
    lines.concat()
}

/// What stands around a path. A link's words are often its path again.
fn frames(kind: MarkKind) -> &'static [(&'static str, &'static str)] {
    match kind {
        MarkKind::Span => &[("`", "`")],
        MarkKind::Link => &[("](", ")"), ("](", " "), ("<", ">"), ("[", "](")],
        MarkKind::Include => &[("@", "")],
    }
}

/// Returns how `file` should spell a path that has moved to `place`. A link goes from the file's own folder.
fn respelling(file: &str, mark: &Mark, mention: &Mention, place: &str) -> (String, String) {
    let (mut folder, mut up) = (folder_of(file), String::new());
    if mention.is_rooted
        || mark.value.starts_with("mdc:")
        || (mark.kind == MarkKind::Span && Path::new(&mention.path).starts_with(folder))
    {
        folder = "";
    }
    while !Path::new(place).starts_with(folder) {
        (folder, up) = if mark.kind == MarkKind::Span { ("", up) } else { (folder_of(folder), up + "../") };
    }
    let spelled = up + place[folder.len()..].trim_start_matches('/');
    let escaped = |path: &str| if mark.kind == MarkKind::Link { path.replace(' ', "%20") } else { path.to_owned() };
    (escaped(&mention.path), escaped(&spelled))
}
