//! A key that is ready to sign.

use std::collections::hash_map::{Entry, HashMap};
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use ssh_key::{HashAlg, LineEnding, PrivateKey, private::Ed25519Keypair};
use zeroize::Zeroizing;

use super::key::KeyFile;
use super::signature::{armoured, deputation, signed_by};
use super::{KeyError, PublicKey, agent};
use crate::disk::{self, Lock, StoreError};
use crate::threads::in_parallel;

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
    private: Private,
    /// For a FIDO key, by namespace: the key that it has let sign, and its signature of that.
    deputies: Mutex<HashMap<String, (PrivateKey, String)>>,
}

enum Private {
    Here(Box<PrivateKey>),
    InAgent,
    /// The file only names the key. OpenSSH speaks to the device.
    OnDevice(PathBuf),
}

impl Signer {
    /// Makes a key and stores it at `path` in OpenSSH's format, at mode 0600. It never overwrites a file.
    pub fn generate(path: &Path, protection: Protection<'_>) -> Result<Self, KeyError> {
        let failed = |error: ssh_key::Error| KeyError::Signing(error.to_string());
        let private = new_key()?;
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
        Ok(Self::of(public, Private::Here(Box::new(private))))
    }

    /// Unlocks a private key file. The passphrase is used only if the key is encrypted.
    pub fn from_file(path: &Path, passphrase: Option<&str>) -> Result<Self, KeyError> {
        let KeyFile { public, private } = KeyFile::read(path)?;
        let path = path.to_owned();
        let private = match (private, passphrase) {
            (None, _) => return Err(KeyError::PublicOnly { path }),
            _ if public.needs_touch() => {
                return Ok(Self::of(public, Private::OnDevice(std::path::absolute(&path).unwrap_or(path))));
            }
            (Some(key), _) if !key.is_encrypted() => key,
            (Some(_), None) => return Err(KeyError::NeedsPassphrase { path }),
            (Some(key), Some(passphrase)) => key.decrypt(passphrase).map_err(|_| KeyError::WrongPassphrase { path })?,
        };
        Ok(Self::of(public, Private::Here(Box::new(private))))
    }

    /// Uses a key that the running ssh-agent holds. It needs OpenSSH's `ssh-add` and `ssh-keygen` on `PATH`.
    pub fn from_agent(key: &PublicKey) -> Result<Self, KeyError> {
        agent::require(key)?;
        Ok(Self::of(key.clone(), Private::InAgent))
    }

    fn of(public: PublicKey, private: Private) -> Self {
        Self { public, private, deputies: Mutex::default() }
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
    ) -> Result<Vec<String>, KeyError> {
        let signatures = match self.public.needs_touch() && !messages.is_empty() {
            true => self.sign_by_deputy(namespace, messages, own_folder)?,
            false => self.sign_itself(namespace, messages, own_folder)?,
        };
        // ssh-agent is another program.
        let pairs: Vec<_> = signatures.iter().zip(messages).collect();
        let signers = in_parallel(&pairs, |(signature, message)| signed_by(signature, namespace, message));
        match signers.iter().all(|signer| signer.as_ref() == Some(self.public.bytes())) {
            true => Ok(signatures),
            false if self.public.needs_touch() => Err(KeyError::Signing("the key did not ask for a touch".into())),
            false => Err(KeyError::Signing("the signature does not verify".into())),
        }
    }

    fn sign_itself(&self, namespace: &str, messages: &[Vec<u8>], own_folder: &Path) -> Result<Vec<String>, KeyError> {
        let file = match &self.private {
            Private::Here(key) => return sign_with(key, namespace, messages),
            Private::InAgent => None,
            Private::OnDevice(file) => Some(&**file),
        };
        agent::sign(&self.public, file, namespace, messages, own_folder)?.iter().map(armoured).collect()
    }

    fn sign_by_deputy(
        &self,
        namespace: &str,
        messages: &[Vec<u8>],
        own_folder: &Path,
    ) -> Result<Vec<String>, KeyError> {
        let mut deputies = self.deputies.lock().unwrap_or_else(PoisonError::into_inner);
        let (deputy, leave) = match deputies.entry(namespace.to_owned()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let deputy = new_key()?;
                let leave = self.sign_itself(namespace, &[deputation(deputy.public_key().key_data())], own_folder)?;
                place.insert((deputy, leave.concat()))
            }
        };
        Ok(sign_with(deputy, namespace, messages)?.iter().map(|signature| format!("{leave}{signature}")).collect())
    }

    /// Shows that the key can sign now. ssh-agent may list a key and still ask its owner before each use.
    pub(crate) fn prove_presence(&self, own_folder: &Path) -> Result<(), KeyError> {
        self.sign("enrolment@governed-memory", &[disk::random_id()?.into_bytes()], own_folder).map(drop)
    }
}

fn new_key() -> Result<PrivateKey, KeyError> {
    let mut seed = Zeroizing::new([0; 32]);
    getrandom::fill(&mut *seed).map_err(|error| StoreError::NoRandomness(error.to_string()))?;
    Ok(PrivateKey::from(Ed25519Keypair::from_seed(&seed)))
}

fn sign_with(key: &PrivateKey, namespace: &str, messages: &[Vec<u8>]) -> Result<Vec<String>, KeyError> {
    let failed = |error: ssh_key::Error| KeyError::Signing(error.to_string());
    messages.iter().map(|message| armoured(&key.sign(namespace, HashAlg::Sha512, message).map_err(failed)?)).collect()
}

impl fmt::Debug for Signer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Signer").field(&self.public.fingerprint()).finish()
    }
}
