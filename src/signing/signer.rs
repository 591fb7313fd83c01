//! A key that is ready to sign.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use ssh_key::{HashAlg, LineEnding, PrivateKey, SshSig, private::Ed25519Keypair};
use zeroize::Zeroizing;

use super::key::KeyFile;
use super::{KeyError, PublicKey, agent};
use crate::disk::{self, Lock, StoreError};

/// How a new key file is protected.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Protection<'a> {
    /// Encrypted with this passphrase.
    Passphrase(&'a str),
    /// Stored in the clear: any program that can read the file can sign with it.
    Unattended,
}

impl fmt::Debug for Protection<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(if matches!(self, Self::Unattended) { "Unattended" } else { "Passphrase(..)" })
    }
}

/// An unlocked key. Its approvals count only while the trust list has its public half.
pub struct Signer {
    public: PublicKey,
    /// Nothing here when ssh-agent has it.
    private: Option<PrivateKey>,
}

impl Signer {
    /// Makes a key and stores it at `path` in OpenSSH's format, at mode 0600. It never overwrites a file.
    pub fn generate(path: &Path, protection: Protection<'_>) -> Result<Self, KeyError> {
        let failed = |error: ssh_key::Error| KeyError::Signing(error.to_string());
        let mut seed = Zeroizing::new([0; 32]);
        getrandom::fill(&mut *seed).map_err(|error| StoreError::NoRandomness(error.to_string()))?;
        let private = PrivateKey::from(Ed25519Keypair::from_seed(&seed));
        let stored = match protection {
            Protection::Passphrase(passphrase) => {
                private.encrypt(&mut getrandom::SysRng, passphrase).map_err(failed)?
            }
            Protection::Unattended => private.clone(),
        };
        let pem = stored.to_openssh(LineEnding::LF).map_err(failed)?;

        let lock = Lock::acquire(path, Duration::from_secs(10))?;
        if path.symlink_metadata().is_ok() {
            return Err(KeyError::Exists { path: path.to_owned() });
        }
        disk::replace(&lock, |file| file.write_all(pem.as_bytes()))?;
        let public = PublicKey::checked(private.public_key().clone()).map_err(KeyError::Signing)?;
        Ok(Self { public, private: Some(private) })
    }

    /// Unlocks a private key file. The passphrase is used only if the key is encrypted.
    pub fn from_file(path: &Path, passphrase: Option<&str>) -> Result<Self, KeyError> {
        let KeyFile { public, private } = KeyFile::read(path)?;
        let path = path.to_owned();
        let private = match (private, passphrase) {
            (None, _) => return Err(KeyError::PublicOnly { path }),
            (Some(key), _) if !key.is_encrypted() => key,
            (Some(_), None) => return Err(KeyError::NeedsPassphrase { path }),
            (Some(key), Some(passphrase)) => key.decrypt(passphrase).map_err(|_| KeyError::WrongPassphrase { path })?,
        };
        Ok(Self { public, private: Some(private) })
    }

    /// Uses a key that the running ssh-agent holds. It needs OpenSSH's `ssh-add` and `ssh-keygen` on `PATH`.
    pub fn from_agent(key: &PublicKey) -> Result<Self, KeyError> {
        agent::require(key)?;
        Ok(Self { public: key.clone(), private: None })
    }

    /// Returns the public half.
    pub fn public_key(&self) -> &PublicKey {
        &self.public
    }

    /// Signs each message in one namespace. `own_folder` is one that no agent can write.
    pub(super) fn sign(
        &self,
        namespace: &str,
        messages: &[Vec<u8>],
        own_folder: &Path,
    ) -> Result<Vec<SshSig>, KeyError> {
        let Some(private) = &self.private else {
            return agent::sign(&self.public, namespace, messages, own_folder);
        };
        let signatures = messages.iter().map(|message| private.sign(namespace, HashAlg::Sha512, message));
        signatures.collect::<Result<_, _>>().map_err(|error| KeyError::Signing(error.to_string()))
    }

    /// Shows that the key can sign now. ssh-agent may list a key and still ask its owner before each use.
    pub(crate) fn prove_presence(&self, own_folder: &Path) -> Result<(), KeyError> {
        const NAMESPACE: &str = "enrolment@governed-memory";
        let challenge = [disk::random_id()?.into_bytes()];
        let signatures = self.sign(NAMESPACE, &challenge, own_folder)?;
        match signatures.first().and_then(|signature| super::seal::signed_by(signature, NAMESPACE, &challenge[0])) {
            Some(key) if key == *self.public.bytes() => Ok(()),
            _ => Err(KeyError::Signing("the signature does not verify".into())),
        }
    }
}

impl fmt::Debug for Signer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Signer").field(&self.public.fingerprint()).finish()
    }
}
