//! What a file's place says about its memories.

use std::path::{Path, PathBuf};

use crate::disk;
use crate::markdown::{self, FrontMatter};
use crate::record::Scope;

#[derive(Clone, Default)]
pub(super) struct Setting {
    /// The folder that it applies to, from the project's root.
    pub folder: String,
    /// The globs of the file that includes it.
    pub paths: Vec<String>,
    /// When the file that includes it applies, or the host's mode that it is for.
    pub condition: Option<String>,
    pub scope: Scope,
    pub keeps_noise: bool,
    /// Whether a personal note includes it.
    pub is_personal: bool,
    /// The folder that it is in. A stream has none.
    pub home: Option<PathBuf>,
    /// The project's root, and that of its repository if it is a worktree.
    pub roots: Vec<PathBuf>,
}

impl Setting {
    /// Returns the globs of a file that has this front matter.
    pub(super) fn globs(&self, front: &FrontMatter<'_>) -> Vec<String> {
        let (unwanted, wanted): (Vec<String>, _) = front.globs().into_iter().partition(|glob| glob.starts_with('!'));
        let is_everything = |glob: &String| matches!(&**glob, "*" | "**" | "**/*");
        let mut globs = match &*self.folder {
            _ if !wanted.is_empty() && !wanted.iter().any(is_everything) => {
                wanted.iter().map(|glob| self.anchored(glob)).collect()
            }
            "" if self.paths.is_empty() && !unwanted.is_empty() => vec!["**".to_owned()],
            "" => self.paths.clone(),
            folder => vec![format!("{}/**", globset::escape(folder))],
        };
        globs.extend(unwanted.iter().map(|glob| format!("!{}", self.anchored(&glob[1..]))));
        globs
    }

    /// Returns the setting of what a file includes.
    pub(super) fn passed_on_by(&self, file: &[u8]) -> Self {
        let text = markdown::tidy(&disk::decode_lossy(file));
        let front = FrontMatter::of(&text);
        Self {
            paths: self.globs(&front),
            condition: markdown::condition(&front).or_else(|| self.condition.clone()),
            is_personal: self.is_personal || front.text("type").is_some_and(|sort| sort.eq_ignore_ascii_case("user")),
            folder: String::new(),
            ..self.clone()
        }
    }

    fn anchored(&self, glob: &str) -> String {
        let (folder, depth) = (globset::escape(&self.folder), if glob.contains('/') { "" } else { "**/" });
        let inside = glob.trim_start_matches("./").trim_start_matches('/');
        if folder.is_empty() { glob.to_owned() } else { format!("{folder}/{depth}{inside}") }
    }

    pub(super) fn has_neighbour(&self, file: &str) -> bool {
        self.home.as_ref().is_some_and(|home| Path::new(file).is_relative() && home.join(file).is_file())
    }
}
