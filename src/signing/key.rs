//! Public keys, and the files that keys come in.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use ed25519_dalek::VerifyingKey;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use ssh_key::public::KeyData;
use ssh_key::{HashAlg, PrivateKey};
use zeroize::Zeroizing;

use super::KeyError;
use crate::disk::{self, ReadError};

const MIN_RSA_BITS: u32 = 2048;

/// An approver's public key: Ed25519, ECDSA, RSA or FIDO. It displays as a line of a `.pub` file.
#[derive(Clone, Debug)]
pub struct PublicKey {
    key: ssh_key::PublicKey,
    bytes: [u8; 32],
}

impl PublicKey {
    /// Reads a `.pub` file, or the public half of a private key file, which needs no passphrase.
    pub fn from_file(path: &Path) -> Result<Self, KeyError> {
        KeyFile::read(path).map(|file| file.public)
    }

    /// Returns the `SHA256:` fingerprint, as `ssh-keygen -l` prints it.
    pub fn fingerprint(&self) -> String {
        self.key.fingerprint(HashAlg::Sha256).to_string()
    }

    /// Returns the text after the key, which by custom names its owner.
    pub fn comment(&self) -> &str {
        self.key.comment().as_str_lossy()
    }

    /// Returns the same key with another comment.
    #[must_use]
    pub fn with_comment(mut self, comment: &str) -> Self {
        self.key.set_comment(comment.replace(char::is_control, " "));
        self
    }

    /// Whether it is a FIDO key, which signs only when it is touched.
    pub fn needs_touch(&self) -> bool {
        is_fido(self.key.key_data())
    }

    pub(super) fn checked(key: ssh_key::PublicKey) -> Result<Self, String> {
        // Anyone can sign for a key of small order, and ssh-key's verifier does not rule those out.
        let is_weak = |point: &[u8; 32]| !VerifyingKey::from_bytes(point).is_ok_and(|point| !point.is_weak());
        let fault = match key.key_data() {
            KeyData::Ed25519(point) if is_weak(&point.0) => "it is a weak or malformed Ed25519 key".into(),
            KeyData::SkEd25519(fido) if is_weak(&fido.public_key().0) => "it is a weak or malformed FIDO key".into(),
            KeyData::Rsa(rsa) if rsa.key_size() < MIN_RSA_BITS => format!("an RSA key needs {MIN_RSA_BITS} bits"),
            data if data.is_ed25519() || data.is_ecdsa() || data.is_rsa() || is_fido(data) => {
                return Ok(Self { bytes: identity(data), key });
            }
            _ => format!("its type is {}", key.algorithm()),
        };
        Err(fault)
    }

    pub(super) fn from_line(line: &str) -> Result<Self, String> {
        let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
        let key = ssh_key::PublicKey::from_openssh(&line);
        Self::checked(key.map_err(|_| "it is not a line like `ssh-ed25519 AAAA… name`")?)
    }

    pub(super) fn bytes(&self) -> &[u8; 32] {
        &self.bytes
    }
}

pub(super) fn is_fido(key: &KeyData) -> bool {
    matches!(key, KeyData::SkEd25519(_) | KeyData::SkEcdsaSha2NistP256(_))
}

/// Returns the bytes by which a key is told from all others.
pub(super) fn identity(key: &KeyData) -> [u8; 32] {
    key.ed25519().map(|point| point.0).or_else(|| key.fingerprint(HashAlg::Sha256).sha256()).unwrap_or_default()
}

impl PartialEq for PublicKey {
    /// Compares the keys alone, whatever their comments.
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }
}

impl Eq for PublicKey {}

impl FromStr for PublicKey {
    type Err = KeyError;

    fn from_str(line: &str) -> Result<Self, KeyError> {
        Self::from_line(line).map_err(|cause| KeyError::Unusable { what: "the text".into(), cause })
    }
}

impl fmt::Display for PublicKey {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.key.to_openssh().map_err(|_| fmt::Error)?)
    }
}

impl Serialize for PublicKey {
    /// Leaves the comment out.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.clone().with_comment(""))
    }
}

impl<'de> Deserialize<'de> for PublicKey {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_line(&String::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

pub(super) struct KeyFile {
    pub public: PublicKey,
    pub private: Option<PrivateKey>,
}

impl KeyFile {
    pub(super) fn read(path: &Path) -> Result<Self, KeyError> {
        let unusable = |cause: String| KeyError::Unusable { what: format!("`{}`", path.display()), cause };
        let unreadable = |error: ReadError| match error {
            ReadError::Io(cause) if cause.kind() == std::io::ErrorKind::NotFound => {
                KeyError::Missing { path: path.to_owned() }
            }
            other => unusable(format!("it {other}")),
        };
        let bytes = Zeroizing::new(disk::read_regular(path, 1).map_err(unreadable)?);
        let text = disk::decode(&bytes).map_err(unreadable)?;

        if text.contains("PRIVATE KEY") {
            let private = PrivateKey::from_openssh(text.trim()).map_err(|error| unusable(error.to_string()))?;
            let public = PublicKey::checked(private.public_key().clone()).map_err(unusable)?;
            return Ok(Self { public, private: Some(private) });
        }
        let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
        match (lines.next(), lines.next()) {
            (Some(line), None) => Ok(Self { public: PublicKey::from_line(line).map_err(unusable)?, private: None }),
            _ => Err(unusable("it must hold exactly one key".into())),
        }
    }
}

#[cfg(test)]
mod tests {
    use ssh_key::public::{Ed25519PublicKey, KeyData};

    use super::*;

    #[test]
    fn a_key_that_anyone_could_sign_for_is_refused() {
        let mut identity_point = [0; 32];
        identity_point[0] = 1;
        let line = ssh_key::PublicKey::new(KeyData::Ed25519(Ed25519PublicKey(identity_point)), "weak").to_openssh();
        assert!(line.unwrap().parse::<PublicKey>().unwrap_err().to_string().contains("weak"));
    }
}
