//! Reads and writes the shared folder, and follows no link in it.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::file::VERSION;
use super::{MemoryFile, ProjectFile};
use crate::disk::{self, StoreError};
use crate::programs::Programs;
use crate::record::{Digest, MemoryId, label_fault, quoted, text};
use crate::workspace::{Blobs, Git, MAX_FILE_MIB, is_sparse};

pub(crate) const FOLDER: &str = ".agents/memory";
/// No memory's file has this name, since an id that starts with `_` gets a hash added.
const PROJECT_FILE: &str = "_project.json";
/// Its ending keeps a release that knows no rosters from reading it.
pub(crate) const ROSTER: &str = ".agents/memory/_roster.jsonl";
const MAX_PLAIN_NAME_BYTES: usize = 64;

pub(crate) struct Folder {
    root: PathBuf,
    /// What git has of the files that are not read from the disk.
    in_git: Blobs,
    is_on_disk: bool,
}

/// A memory's file, or why it cannot be read as one.
pub(crate) struct Found {
    /// From the project's root.
    pub path: String,
    pub file: Result<MemoryFile, String>,
}

impl Folder {
    /// A link could lead a write to anywhere, such as git's hooks.
    pub(crate) fn of(root: &Path) -> Result<Self, String> {
        for part in [".agents", FOLDER] {
            if root.join(part).symlink_metadata().is_ok_and(|found| !found.is_dir()) {
                return Err(format!("`{part}` is a link or a file, and must be a folder"));
            }
        }
        Ok(Self { root: root.to_owned(), in_git: Blobs::new(), is_on_disk: true })
    }

    /// Adds the files that a sparse checkout hides. Without them, a notice would look as if it had never been written.
    pub(crate) fn with_hidden_files(mut self, programs: &Programs) -> Result<Self, String> {
        if is_sparse(&self.root) {
            let hidden = Git::at(&self.root, programs).and_then(|git| git.hidden_files(FOLDER));
            self.in_git = hidden.map_err(|error| format!("the checkout is sparse, and {error}"))?;
            self.in_git.retain(|path, _| self.root.join(path).symlink_metadata().is_err());
        }
        Ok(self)
    }

    /// Returns the folder as a git ref has it.
    pub(crate) fn at(root: &Path, revision: &str, programs: &Programs) -> Result<Self, String> {
        let files = Git::at(root, programs).and_then(|git| git.files_at(revision, FOLDER));
        let in_git = files.map_err(|error| format!("cannot read `{FOLDER}/` at {}: {error}", quoted(revision)))?;
        Ok(Self { root: root.to_owned(), in_git, is_on_disk: false })
    }

    fn has(&self, path: &str) -> bool {
        let is_missing =
            || self.root.join(path).symlink_metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound);
        self.in_git.contains_key(path) || (self.is_on_disk && !is_missing())
    }

    pub(crate) fn roster(&self) -> Result<Option<String>, String> {
        self.has(ROSTER).then(|| self.read_text(ROSTER)).transpose()
    }

    /// Returns the file of a memory, if that holds a notice. Recall asks for each memory that it would serve.
    pub(crate) fn notice_for(&self, id: &MemoryId) -> Option<Found> {
        let path = Self::path_of(id);
        let json = self.read_text(&path).ok().filter(|json| json.contains("\"withdrawn\""))?;
        Some(Found { file: parsed(&json), path })
    }

    pub(crate) fn project(&self) -> Result<Option<ProjectFile>, String> {
        let path = Self::project_path();
        if !self.has(&path) {
            return Ok(None);
        }
        let project: ProjectFile = self.read(&path).map_err(|fault| format!("`{path}`: {fault}"))?;
        // The id goes into a line of the trust list.
        if project.id.len() != 32 || !project.id.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f')) {
            return Err(format!("`{path}`: its `id` is not 32 hex digits"));
        }
        label_fault(&project.name).map_or(Ok(Some(project)), |fault| Err(format!("`{path}`: its `name` {fault}")))
    }

    /// Returns every other JSON file, in the order of their names.
    pub(crate) fn memories(&self) -> Result<Vec<Found>, StoreError> {
        let folder = self.root.join(FOLDER);
        let names = |listing: fs::ReadDir| listing.map(|entry| Ok(entry?.file_name())).collect::<io::Result<Vec<_>>>();
        let mut names = match fs::read_dir(&folder).and_then(names) {
            _ if !self.is_on_disk => Vec::new(),
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            listed => listed.map_err(StoreError::io("list", &folder))?,
        };
        let in_git = self.in_git.keys().map(Path::new).filter(|path| path.parent() == Some(Path::new(FOLDER)));
        names.extend(in_git.filter_map(Path::file_name).map(ToOwned::to_owned));
        names.retain(|name| name != PROJECT_FILE && Path::new(name).extension().is_some_and(|ending| ending == "json"));
        names.sort();
        let paths = names.iter().map(|name| format!("{FOLDER}/{}", name.display()));
        Ok(paths.map(|path| Found { file: self.read(&path), path }).collect())
    }

    fn read<T: DeserializeOwned>(&self, path: &str) -> Result<T, String> {
        parsed(&self.read_text(path)?)
    }

    fn read_text(&self, path: &str) -> Result<String, String> {
        let full = self.root.join(path);
        let bytes = match self.in_git.get(path) {
            Some(bytes) => disk::read_limited(&bytes[..], MAX_FILE_MIB),
            None if full.is_symlink() => return Err("it is a link".into()),
            None => disk::read_regular(&full, MAX_FILE_MIB),
        };
        bytes.and_then(|bytes| Ok(disk::decode(&bytes)?.into_owned())).map_err(|error| format!("it {error}"))
    }

    pub(crate) fn write(&self, path: &str, value: &impl Serialize) -> Result<(), StoreError> {
        let json = serde_json::to_string_pretty(value)
            .map_err(|error| StoreError::io("write", Path::new(path))(error.into()))?;
        self.write_text(path, &(json + "\n"))
    }

    pub(crate) fn write_text(&self, path: &str, text: &str) -> Result<(), StoreError> {
        let full = self.root.join(path);
        let written = fs::create_dir_all(self.root.join(FOLDER)).and_then(|()| disk::replace_text(&full, text));
        written.map_err(StoreError::io("write", &full))
    }

    /// Removes the hidden copy that an interrupted write leaves. The caller holds the lock on projects' files.
    pub(crate) fn remove_unfinished(&self) {
        disk::remove_unfinished(&self.root.join(FOLDER));
    }

    pub(crate) fn project_path() -> String {
        format!("{FOLDER}/{PROJECT_FILE}")
    }

    /// Names a file that is valid on every system, and differs from every other id's in more than letter case.
    pub(crate) fn path_of(id: &MemoryId) -> String {
        let is_plain = |character: char| matches!(character, 'a'..='z' | '0'..='9' | '-' | '_');
        let is_device = ["con", "prn", "aux", "nul", "com", "lpt"].contains(&id.trim_end_matches(char::is_numeric));
        if id.len() <= MAX_PLAIN_NAME_BYTES && id.chars().all(is_plain) && !id.starts_with('_') && !is_device {
            return format!("{FOLDER}/{id}.json");
        }
        let readable =
            text::head(id, MAX_PLAIN_NAME_BYTES).replace(|character: char| !character.is_alphanumeric(), "-");
        format!("{FOLDER}/{readable}~{}.json", text::head(&Digest::of(id.as_str()).to_string(), 12))
    }
}

fn parsed<T: DeserializeOwned>(json: &str) -> Result<T, String> {
    match serde_json::from_str::<Value>(json) {
        Err(_) if json.lines().any(|line| line.starts_with("<<<<<<<")) => Err("it has a merge conflict".into()),
        Err(error) => Err(format!("it is not valid JSON: {error}")),
        Ok(value) => match value["version"].as_u64() {
            Some(version) if version > VERSION.into() => {
                Err(format!("it has format version {version}; upgrade governed-memory"))
            }
            // Parsed from the text, so that a key which is there twice is refused.
            Some(1..) => serde_json::from_str(json)
                .map_err(|error| format!("it is not as govmem writes it: {}", text::remark(&error.to_string()))),
            _ => Err("it is not a file of govmem's".into()),
        },
    }
}
