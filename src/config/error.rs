//! What can be wrong with a config.

use super::settings;
use crate::record::Problem;

/// The config cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ConfigError {
    /// The file cannot be read, or is not YAML.
    #[error("{origin} {cause}")]
    #[non_exhaustive]
    Unreadable {
        /// Where the config came from.
        origin: String,
        /// What is wrong with it.
        cause: String,
    },
    /// Some keys are unknown or have bad values. All of them are listed.
    #[error("in {origin}: {}", Problem::join(problems))]
    #[non_exhaustive]
    Invalid {
        /// Where the config came from.
        origin: String,
        /// One for each bad key.
        problems: Vec<Problem>,
    },
    /// Nothing says where the registry is.
    #[error("there is no home folder to keep the registry in")]
    NoHome,
}

impl ConfigError {
    /// Returns the next step for a person.
    pub fn hint(&self) -> Option<String> {
        Some(match self {
            Self::Unreadable { .. } => "mend the file, or name another with `--config FILE`".into(),
            Self::Invalid { problems, .. }
                if problems.iter().all(|problem| settings::KEYS.contains(&&*problem.field)) =>
            {
                "correct it; config/governed-memory.yml in the source describes each key".into()
            }
            Self::Invalid { .. } => format!("the keys are {}", settings::KEYS.join(", ")),
            Self::NoHome => "set `DSH_HOME` or `DSH_GOVERNED_MEMORY_REGISTRY`".into(),
        })
    }
}
