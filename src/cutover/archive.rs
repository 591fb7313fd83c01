//! Moves instruction files into the archive, and back. Each step can be repeated after a failure.
//!
//! A link is kept as a copy of its file, and `links.json` says where it led.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::disk;
use crate::instructions::{is_instruction_file, is_markdown};
use crate::workspace::{ARCHIVE, ARCHIVED_ENDING, Workspace, archived, folder_of, join, name_of, plain_path};

const LINKS: &str = "links.json";

/// Where each link led, by its place.
type Links = BTreeMap<String, PathBuf>;

/// A file that goes into the archive, or comes back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Move {
    /// Its own place, from the project's root.
    pub file: String,
    /// Its place in the archive.
    pub archived: String,
    /// Whether it is a link that no host loads. It stays, and is made to lead to the archive.
    #[serde(rename = "staysAsLink")]
    pub stays_as_link: bool,
}

pub(super) fn project_of(folder: &Path) -> Workspace {
    Workspace::around(&dunce::canonicalize(folder).unwrap_or_else(|_| folder.to_owned()))
}

/// Returns where a file really stands, if its folder is a link. Its own name is not followed.
pub(super) fn placed(project: &Workspace, file: &str) -> Option<String> {
    join(&project.relative(&project.resolve(folder_of(file)).ok()?)?, name_of(file))
}

/// Lists the moves for these files, and for the other links that lead to them. Links come first, while they still lead
/// somewhere.
pub(super) fn moves(project: &Workspace, files: &[String]) -> Vec<Move> {
    let is_link = |file: &str| project.root().join(file).is_symlink();
    let moving: HashSet<&str> = files.iter().map(String::as_str).collect();
    let other_link = |file: &str| {
        let link = project.root().join(file);
        let next =
            placed(project, &join(folder_of(file), &link.read_link().ok()?.to_string_lossy()).unwrap_or_default());
        let last = project.relative(&project.resolve(file).ok()?);
        let target = [last, next].into_iter().flatten().find(|target| moving.contains(&**target))?;
        Some(Move { file: file.to_owned(), archived: archived(&target), stays_as_link: true })
    };
    let others = project.listing().paths.files().filter(|file| !moving.contains(file) && is_link(file));
    let own = files.iter().map(|file| Move { file: file.clone(), archived: archived(file), stays_as_link: false });
    let mut moves: Vec<Move> = others.filter_map(other_link).chain(own).collect();
    moves.sort_by_key(|step| !is_link(&step.file));
    moves
}

/// A project's archive.
#[derive(Debug)]
pub struct Archive {
    project: Workspace,
}

impl Archive {
    /// Opens that of the project that `folder` is in, whether or not there is one yet.
    pub fn of(folder: &Path) -> Self {
        Self { project: project_of(folder) }
    }

    /// Returns the project's root.
    pub fn root(&self) -> &Path {
        self.project.root()
    }

    /// Whether git would leave it out, so that a commit would only delete the files.
    pub fn is_ignored(&self) -> bool {
        self.project.is_ignored(ARCHIVE, true)
    }

    /// Fails if a file could not go where it should.
    pub fn check(&self, moves: &[Move]) -> io::Result<()> {
        self.links()?;
        moves.iter().filter(|step| !step.stays_as_link).try_for_each(|step| {
            let is_a_copy = || self.project.read(&step.archived).ok() == self.project.read(&step.file).ok();
            match self.inside(&step.archived)?.symlink_metadata() {
                Ok(_) if !is_a_copy() => {
                    Err(refusal(&step.archived, "is there from an earlier cut-over; move it away"))
                }
                _ => Ok(()),
            }
        })
    }

    /// Moves them in.
    pub fn put(&self, moves: &[Move]) -> io::Result<()> {
        let mut links = self.links()?;
        for step in moves {
            let (file, place) = (self.inside(&step.file)?, self.inside(&step.archived)?);
            fs::create_dir_all(disk::folder_of(&place))?;
            // What was a link at an earlier cut-over may be a file by now.
            links.remove(&step.file);
            if let Ok(target) = file.read_link() {
                links.insert(step.file.clone(), target);
                if !step.stays_as_link {
                    fs::write(&place, self.project.read(&step.file).map_err(io::Error::other)?)?;
                }
            }
        }
        if !links.is_empty() || self.links_path()?.exists() {
            disk::replace_text(&self.links_path()?, &(serde_json::to_string_pretty(&links)? + "\n"))?;
        }
        for step in moves {
            let file = self.inside(&step.file)?;
            if file.is_symlink() {
                fs::remove_file(&file)?;
            } else {
                fs::rename(&file, self.inside(&step.archived)?)?;
            }
            if step.stays_as_link {
                link(Path::new(&("../".repeat(step.file.matches('/').count()) + &step.archived)), &file)?;
            }
        }
        Ok(())
    }

    /// Lists what is in it. An agent can write there, so only what a cut-over could have moved counts.
    pub fn contents(&self) -> io::Result<Vec<Move>> {
        let (listing, links) = (self.project.walk_all_of(ARCHIVE), self.links()?);
        let own = |place: &str| {
            Some(place.strip_prefix(ARCHIVE)?.strip_prefix('/')?.strip_suffix(ARCHIVED_ENDING)?.to_owned())
        };
        let files: Vec<String> = listing
            .paths
            .files()
            .filter_map(own)
            .filter(|file| is_instruction_file(file) || is_markdown(file))
            .collect();
        let leads_here = |link: &str| {
            self.root().join(link).read_link().is_ok_and(|target| target.to_string_lossy().ends_with(ARCHIVED_ENDING))
        };
        let stayed = links.keys().filter(|link| !files.contains(link) && leads_here(link));
        let step = |file: &String, stays_as_link| Move { file: file.clone(), archived: archived(file), stays_as_link };
        Ok(files.iter().map(|file| step(file, false)).chain(stayed.map(|link| step(link, true))).collect())
    }

    /// Moves one back, unless another file has taken its place.
    pub fn take(&self, step: &Move) -> io::Result<()> {
        let (file, place) = (self.inside(&step.file)?, self.inside(&step.archived)?);
        let target = self.links()?.remove(&step.file);
        if step.stays_as_link {
            fs::remove_file(&file)?;
        } else if file.symlink_metadata().is_ok() {
            let is_back = match &target {
                Some(target) => file.read_link().is_ok_and(|found| found == *target),
                None => self.project.read(&step.file).ok() == self.project.read(&step.archived).ok(),
            };
            return if is_back {
                fs::remove_file(place)
            } else {
                Err(refusal(
                    &step.file,
                    &format!("has been written anew; merge `{}` into it, and delete that", step.archived),
                ))
            };
        }
        fs::create_dir_all(disk::folder_of(&file))?;
        let Some(target) = target else { return fs::rename(place, file) };
        link(&target, &file)?;
        if step.stays_as_link { Ok(()) } else { fs::remove_file(place) }
    }

    /// Removes it, once all has been taken back. What else was put there stays.
    pub fn close(&self) -> io::Result<()> {
        let _ = fs::remove_file(self.links_path()?);
        remove_if_empty(&self.root().join(ARCHIVE));
        let _ = fs::remove_dir(self.root().join(folder_of(ARCHIVE)));
        Ok(())
    }

    fn links_path(&self) -> io::Result<PathBuf> {
        self.inside(&format!("{ARCHIVE}/{LINKS}"))
    }

    fn links(&self) -> io::Result<Links> {
        let Some(text) = disk::read_for_editing(&self.links_path()?)? else { return Ok(Links::new()) };
        serde_json::from_str(&text).map_err(|_| refusal(&format!("{ARCHIVE}/{LINKS}"), "is damaged"))
    }

    /// No folder on the way may be a link, which could lead a write to anywhere, or be git's own.
    fn inside(&self, path: &str) -> io::Result<PathBuf> {
        let plain =
            plain_path(Path::new(path)).filter(|plain| plain.split('/').all(|part| !part.eq_ignore_ascii_case(".git")));
        let full = self.root().join(plain.ok_or_else(|| refusal(path, "is outside the project's files"))?);
        match full.ancestors().skip(1).take_while(|folder| *folder != self.root()).any(Path::is_symlink) {
            true => Err(refusal(path, "is behind a link")),
            false => Ok(full),
        }
    }
}

fn remove_if_empty(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            remove_if_empty(&entry.path());
        }
    }
    let _ = fs::remove_dir(folder);
}

fn refusal(path: &str, what: &str) -> io::Error {
    io::Error::other(format!("`{path}` {what}"))
}

fn link(target: &Path, place: &Path) -> io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::symlink(target, place);
    #[cfg(windows)]
    return std::os::windows::fs::symlink_file(target, place);
}
