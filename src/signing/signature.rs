//! The signatures that are stored: an armoured SSHSIG, or for a FIDO key two of them.
//!
//! Such a key would need a touch for each. So it signs one new key, which lives as long as the process and signs the
//! rest. Its own signature then comes first, and is in the same namespace.

use ssh_key::public::KeyData;
use ssh_key::{LineEnding, SshSig};

use super::key::{identity, is_fido};
use super::{KeyError, PublicKey};

const ENDING: &str = "-----END SSH SIGNATURE-----\n";
/// In the flags of a FIDO signature, which come before its counter of four bytes.
const WAS_TOUCHED: u8 = 1;

/// Returns what a FIDO key signs to let `deputy` sign for it. No JSON that we sign starts so.
pub(super) fn deputation(deputy: &KeyData) -> Vec<u8> {
    [b"deputy/1\n", &identity(deputy)[..]].concat()
}

pub(super) fn armoured(signature: &SshSig) -> Result<String, KeyError> {
    signature.to_pem(LineEnding::LF).map_err(|error| KeyError::Signing(error.to_string()))
}

/// Returns the key that signed `message`. The signature names that key itself, so it proves nothing until it
/// is found, byte for byte, in the trust list.
pub(super) fn signed_by(stored: &str, namespace: &str, message: &[u8]) -> Option<[u8; 32]> {
    let (first, second) = parts(stored)?;
    let holds = |signature: &SshSig, message: &[u8]| {
        let key = signature.public_key();
        let flags = || signature.signature_bytes().iter().rev().nth(4).copied().unwrap_or(0);
        (!is_fido(key) || flags() & WAS_TOUCHED != 0)
            && ssh_key::PublicKey::from(key.clone()).verify(namespace, message, signature).is_ok()
    };
    let is_sound = match &second {
        None => holds(&first, message),
        Some(second) => {
            is_fido(first.public_key()) && holds(&first, &deputation(second.public_key())) && holds(second, message)
        }
    };
    is_sound.then(|| identity(first.public_key()))
}

/// Returns what [`signed_by`] does, without checking.
pub(super) fn claimed_key(stored: &str) -> Option<[u8; 32]> {
    Some(identity(parts(stored)?.0.public_key()))
}

/// Returns the key that a signature claims to be of.
pub(crate) fn claimed_signer(stored: &str) -> Option<PublicKey> {
    PublicKey::checked(parts(stored)?.0.public_key().clone().into()).ok()
}

fn parts(stored: &str) -> Option<(SshSig, Option<SshSig>)> {
    let (first, second) = stored.split_at(stored.find(ENDING).map_or(stored.len(), |start| start + ENDING.len()));
    let second = if second.trim().is_empty() { None } else { Some(SshSig::from_pem(second).ok()?) };
    Some((SshSig::from_pem(first).ok()?, second))
}
