//! An error on its way to a person or a program: cause, next step and exit code.

use std::fmt::Display;
use std::process::ExitCode;

use serde::Serialize;

use crate::config::ConfigError;
use crate::disk::StoreError;
use crate::import::ImportError;
use crate::record::Problem;
use crate::registry::{Error, Refusal};
use crate::rules::RulesError;
use crate::semantic::ModelError;
use crate::signing::KeyError;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Done = 0,
    Refused = 1,
    Usage = 2,
    Storage = 3,
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Failure {
    pub code: &'static str,
    pub message: String,
    pub hint: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub problems: Vec<Problem>,
    #[serde(skip)]
    pub exit: Exit,
}

impl Failure {
    pub fn refused(code: &'static str, message: impl Display) -> Self {
        Self { code, message: message.to_string(), hint: None, problems: Vec::new(), exit: Exit::Refused }
    }

    pub fn too_many_proposals(limit: usize) -> Self {
        Self::refused(
            "full",
            format!("too many proposals wait for review: the limit is {limit}; tell the person, and go on"),
        )
    }

    pub fn usage(message: impl Display) -> Self {
        Self { exit: Exit::Usage, ..Self::refused("usage", message) }
    }

    pub fn io(action: &str, cause: impl Display) -> Self {
        Self { exit: Exit::Storage, ..Self::refused("storage", format!("cannot {action}: {cause}")) }
    }

    #[must_use]
    pub fn with_hint(self, hint: impl Display) -> Self {
        Self { hint: Some(hint.to_string()), ..self }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let (code, message, hint) = (error.code(), error.to_string(), error.hint());
        let (exit, problems) = match error {
            Error::Refused(Refusal::Invalid(problems)) => (Exit::Refused, problems),
            Error::Refused(_) | Error::Key(_) | Error::Store(StoreError::Denied { .. }) => (Exit::Refused, Vec::new()),
            Error::Config(_) => (Exit::Usage, Vec::new()),
            _ => (Exit::Storage, Vec::new()),
        };
        Self { code, message, hint, problems, exit }
    }
}

impl From<ImportError> for Failure {
    fn from(error: ImportError) -> Self {
        Self::refused("unreadable", error)
    }
}

impl From<ModelError> for Failure {
    fn from(error: ModelError) -> Self {
        let (hint, failure) = (error.hint(), Self::refused("model", &error));
        match error {
            ModelError::Store(error) => error.into(),
            ModelError::NotSet | ModelError::NotBuilt => Self { exit: Exit::Usage, hint, ..failure },
            _ => Self { hint, ..failure },
        }
    }
}

impl From<RulesError> for Failure {
    fn from(error: RulesError) -> Self {
        match error {
            RulesError::Store(error) => error.into(),
            RulesError::NoNode { .. } => {
                Self::refused("no-node", error).with_hint("install Node.js; nothing else in govmem needs it")
            }
            _ => Self::refused("unreadable", error),
        }
    }
}

macro_rules! through_error {
    ($($source:ty),+) => {$(
        impl From<$source> for Failure {
            fn from(error: $source) -> Self {
                Error::from(error).into()
            }
        }
    )+};
}
through_error!(Refusal, ConfigError, KeyError, StoreError);
