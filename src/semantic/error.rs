//! Why a model cannot be had or used.

use std::path::PathBuf;

use crate::disk::StoreError;

/// The embedding model cannot be used. Recall then goes by words alone.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// The config names no model.
    #[error("the config has no `embeddingModel`")]
    NotSet,
    /// The crate was built without the feature `semantic`.
    #[error("`embeddingModel` is set, but this build has no model runtime")]
    NotBuilt,
    /// It has not been downloaded.
    #[error("the model `{0}` has not been downloaded")]
    NotPulled(String),
    /// Its files are missing, damaged, or of a kind of model that cannot be run.
    #[error("the model in `{}` cannot be used: {cause}", folder.display())]
    #[non_exhaustive]
    Unusable {
        /// The model's folder.
        folder: PathBuf,
        /// What went wrong.
        cause: String,
    },
    /// The download failed, and left nothing behind.
    #[error("cannot download the model `{name}`: {cause}")]
    #[non_exhaustive]
    Download {
        /// The model, as `OWNER/NAME`.
        name: String,
        /// What went wrong.
        cause: String,
    },
    /// The registry cannot be read, or the model's folder cannot be written.
    #[error(transparent)]
    Store(#[from] StoreError),
}

impl ModelError {
    /// Returns the next step for a person.
    pub fn hint(&self) -> Option<String> {
        Some(match self {
            Self::NotSet => {
                "add `embeddingModel: ibm-granite/granite-embedding-107m-multilingual` to the config".into()
            }
            Self::NotBuilt => "install govmem with `--features semantic`".into(),
            Self::NotPulled(_) => "run `govmem model pull`".into(),
            Self::Unusable { .. } => {
                "docs/recall.md says which models can be run; if it ran before, `govmem model pull` fetches it anew"
                    .into()
            }
            Self::Download { .. } => {
                "check the name and the connection; `HF_ENDPOINT` names a mirror, and `embeddingModel` may be a folder"
                    .into()
            }
            Self::Store(error) => return error.hint(),
        })
    }
}
