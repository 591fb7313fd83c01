//! Why an operation did not happen.

use super::Refusal;
use crate::config::ConfigError;
use crate::disk::StoreError;
use crate::signing::KeyError;
use crate::store::WrongStep;

/// An operation did not happen.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A rule said no.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The config cannot be used.
    #[error(transparent)]
    Config(#[from] ConfigError),
    /// A key cannot be used.
    #[error(transparent)]
    Key(KeyError),
    /// A file or the database cannot be read or written.
    #[error(transparent)]
    Store(#[from] StoreError),
}

impl From<KeyError> for Error {
    fn from(error: KeyError) -> Self {
        match error {
            KeyError::Store(error) => Self::Store(error),
            other => Self::Key(other),
        }
    }
}

impl From<WrongStep> for Error {
    fn from(step: WrongStep) -> Self {
        Self::Refused(step.into())
    }
}

impl Error {
    /// Returns a stable word for programs to match on: a refusal's code, `config`, `key`, `denied` or `storage`.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Refused(refusal) => refusal.code(),
            Self::Config(_) => "config",
            Self::Key(_) => "key",
            Self::Store(StoreError::Denied { .. }) => "denied",
            Self::Store(_) => "storage",
        }
    }

    /// Returns the next step for a person.
    pub fn hint(&self) -> Option<String> {
        match self {
            Self::Refused(refusal) => refusal.hint(),
            Self::Config(error) => error.hint(),
            Self::Key(error) => error.hint(),
            Self::Store(error) => error.hint(),
        }
    }
}
