//! Finds and unlocks the person's key.

use std::io::{self, Write};
use std::path::Path;

use governed_memory::dispatch::Failure;
use governed_memory::keys::{KeyError, PublicKey, Signer};

use super::Context;
use crate::output::terminal;

const PASSPHRASE_TRIES: usize = 3;

impl Context {
    pub(super) fn public_key(&self) -> Result<PublicKey, Failure> {
        Ok(PublicKey::from_file(&self.registry.config().signing_key_path())?)
    }

    pub(super) fn signer(&self) -> Result<Signer, Failure> {
        let signer = unlock(&self.registry.config().signing_key_path())?;
        if signer.public_key().needs_touch() {
            let _ = writeln!(io::stderr(), "touch your key when it blinks");
        }
        Ok(signer)
    }
}

/// Uses the file if it is not encrypted, then ssh-agent, and only then asks for the passphrase.
pub fn unlock(path: &Path) -> Result<Signer, Failure> {
    let in_agent = || Signer::from_agent(&PublicKey::from_file(path)?);
    match Signer::from_file(path, None) {
        Err(KeyError::PublicOnly { .. }) => Ok(in_agent()?),
        Err(locked @ KeyError::NeedsPassphrase { .. }) => match in_agent() {
            Ok(signer) => Ok(signer),
            Err(_) if terminal::is_interactive() => ask(path),
            Err(_) => Err(locked.into()),
        },
        other => Ok(other?),
    }
}

fn ask(path: &Path) -> Result<Signer, Failure> {
    let mut prompt = format!("Passphrase for {}: ", path.display());
    let mut tries = 0;
    loop {
        tries += 1;
        match Signer::from_file(path, Some(&terminal::passphrase(&prompt)?)) {
            Err(KeyError::WrongPassphrase { .. }) if tries < PASSPHRASE_TRIES => {
                prompt = "Wrong passphrase; try again: ".into();
            }
            outcome => return Ok(outcome?),
        }
    }
}
