//! Where a model's files are, and which of them count.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use super::ModelError;

/// A sentence-embedding model, as the config names it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ModelSource {
    /// A model on Hugging Face, as `OWNER/NAME`. It is kept beside the registry once a person has pulled it.
    Hub(String),
    /// A folder that holds a model in the layout of Sentence Transformers.
    Folder(PathBuf),
}

impl ModelSource {
    /// Whether it is safe as part of a URL and of a path.
    pub(crate) fn is_hub_name(name: &str) -> bool {
        let is_part = |part: &str| {
            part.starts_with(|first: char| first.is_ascii_alphanumeric())
                && !part.contains("--")
                && part.chars().all(|character| character.is_ascii_alphanumeric() || "._-".contains(character))
        };
        name.split_once('/').is_some_and(|(owner, model)| is_part(owner) && is_part(model))
    }
}

impl Display for ModelSource {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hub(name) => name.fmt(formatter),
            Self::Folder(folder) => folder.display().fmt(formatter),
        }
    }
}

/// How far the slow work on a model has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ModelProgress<'a> {
    /// Bytes of one file. A server need not give the total.
    #[non_exhaustive]
    Downloading {
        /// The file's name.
        file: &'a str,
        /// How many are done.
        done: u64,
        /// How many there are.
        total: Option<u64>,
    },
    /// The weights have come, and the hub gave no hash to check them against.
    Unchecked,
    /// Memories that had no vector.
    #[non_exhaustive]
    Embedding {
        /// How many are done.
        done: u64,
        /// How many there are.
        total: u64,
    },
}

#[derive(Clone)]
pub(crate) struct ModelFiles {
    pub source: ModelSource,
    pub folder: PathBuf,
}

impl ModelFiles {
    pub(super) const NETWORK: &str = "config.json";
    pub(super) const TOKENIZER: &str = "tokenizer.json";
    pub(super) const WEIGHTS: &str = "model.safetensors";
    pub(super) const MODULES: &str = "modules.json";
    pub(super) const POOLING: &str = "1_Pooling/config.json";
    pub(super) const LENGTH: &str = "sentence_bert_config.json";
    pub(super) const REQUIRED: [&str; 3] = [Self::NETWORK, Self::TOKENIZER, Self::WEIGHTS];
    pub(super) const OPTIONAL: [&str; 3] = [Self::MODULES, Self::POOLING, Self::LENGTH];

    pub(crate) fn new(source: ModelSource, downloads: &Path) -> Self {
        let folder = match &source {
            ModelSource::Hub(name) => downloads.join(name.replace('/', "--")),
            ModelSource::Folder(folder) => folder.clone(),
        };
        Self { source, folder }
    }

    /// Returns a number that changes when the files do, so that vectors of two models never meet.
    pub(crate) fn identity(&self) -> Result<u64, ModelError> {
        if !cfg!(feature = "semantic") {
            return Err(ModelError::NotBuilt);
        }
        let mut stamps = Vec::new();
        for name in Self::REQUIRED.into_iter().chain(Self::OPTIONAL) {
            match (self.folder.join(name).metadata(), &self.source) {
                (Ok(found), _) => stamps.push((name, found.len(), found.modified().ok())),
                _ if !Self::REQUIRED.contains(&name) => {}
                (_, ModelSource::Hub(model)) => return Err(ModelError::NotPulled(model.clone())),
                _ => return Err(self.unusable(format!("it has no `{name}`"))),
            }
        }
        Ok(xxh3_64(format!("{} {stamps:?}", self.folder.display()).as_bytes()))
    }

    pub(crate) fn unusable(&self, cause: impl Display) -> ModelError {
        // The runtime's errors may go on with a backtrace.
        let cause = cause.to_string().lines().next().unwrap_or_default().to_owned();
        ModelError::Unusable { folder: self.folder.clone(), cause }
    }
}
