//! What can go wrong with a key.

use std::path::PathBuf;

use crate::disk::StoreError;

/// A key could not be read, made or used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum KeyError {
    /// There is no key file.
    #[error("there is no key at `{}`", path.display())]
    #[non_exhaustive]
    Missing {
        /// The key's file.
        path: PathBuf,
    },
    /// A key file is already there, and is never overwritten.
    #[error("there is already a key at `{}`", path.display())]
    #[non_exhaustive]
    Exists {
        /// The key's file.
        path: PathBuf,
    },
    /// The text or file is not a key of a known type in OpenSSH's format.
    #[error("{what} is not a usable key: {cause}")]
    #[non_exhaustive]
    Unusable {
        /// The file's name, or words that stand for the text.
        what: String,
        /// What is wrong with it.
        cause: String,
    },
    /// The file holds only the public half, so the private half has to be in ssh-agent.
    #[error("`{}` holds only a public key", path.display())]
    #[non_exhaustive]
    PublicOnly {
        /// The key's file.
        path: PathBuf,
    },
    /// The key is encrypted, and no passphrase was given.
    #[error("the key `{}` needs its passphrase", path.display())]
    #[non_exhaustive]
    NeedsPassphrase {
        /// The key's file.
        path: PathBuf,
    },
    /// The passphrase does not open the key.
    #[error("wrong passphrase for `{}`", path.display())]
    #[non_exhaustive]
    WrongPassphrase {
        /// The key's file.
        path: PathBuf,
    },
    /// ssh-agent could not be reached, lacks the key, or declined.
    #[error("ssh-agent cannot sign: {0}")]
    #[non_exhaustive]
    Agent(String),
    /// No valid signature came of it.
    #[error("signing failed: {0}")]
    #[non_exhaustive]
    Signing(String),
    /// The key file could not be read or written.
    #[error(transparent)]
    Store(#[from] StoreError),
}

impl KeyError {
    /// Returns the next step for a person.
    pub fn hint(&self) -> Option<String> {
        let hint = match self {
            Self::Missing { .. } => "run `govmem init` to make one, or `govmem init --key FILE` to use your own",
            Self::Unusable { .. } => {
                "use an Ed25519, ECDSA, RSA or FIDO key in OpenSSH's format; `ssh-keygen -p -f FILE` converts an older one"
            }
            Self::PublicOnly { .. } | Self::Agent(_) => "start ssh-agent and load the key with `ssh-add`",
            Self::NeedsPassphrase { .. } => "run this at a terminal, or load the key into ssh-agent with `ssh-add`",
            Self::WrongPassphrase { .. } => "try again; docs/approvals.md says how to recover from a lost key",
            Self::Exists { .. } | Self::Signing(_) => return None,
            Self::Store(error) => return error.hint(),
        };
        Some(hint.to_owned())
    }
}
