//! Makes and checks the signatures on approvals.
//!
//! A good signature yields a [`Seal`]. Whether its key is trusted, and for what, is the trust list's question.

use std::collections::BTreeMap;
use std::path::Path;

use super::signature::signed_by;
use super::{KeyError, PublicKey, Signer, TrustList};
use crate::record::{Approval, Record, Scope, SignedApproval, Status};

/// Returns the SSHSIG namespace for an owner's memories, so that a key can be trusted for one owner only.
pub(crate) fn namespace(scope: Scope, owner: &str) -> String {
    format!("{scope}:{owner}@governed-memory")
}

/// An approval of the record as it now stands, with a signature that verifies.
#[derive(Debug)]
pub(crate) struct Seal {
    pub(super) key: [u8; 32],
    pub(super) namespace: String,
    pub(super) approval: Approval,
}

impl Seal {
    pub(crate) fn approval(&self) -> &Approval {
        &self.approval
    }

    pub(crate) fn is_by(&self, key: &PublicKey) -> bool {
        self.key == *key.bytes()
    }
}

/// Why a record that says it is promoted does not count as approved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unsigned {
    #[error("it is marked as promoted, but carries no signature")]
    NoSignature,
    #[error("it was edited in the file after it was approved")]
    Edited,
    #[error("its signature does not verify")]
    BadSignature,
    #[error("it was signed as `{0}` by a key that is not trusted here under that name and for this scope")]
    Untrusted(String),
    #[error("it rests on an attestation by a host's key, and only a person can attest")]
    AttestedByHost,
    #[error("its line in the registry is damaged: {0}")]
    Damaged(String),
}

/// Returns the record's seals, newest first. There is at least one.
pub(crate) fn seals_of(record: &Record) -> Result<Vec<Seal>, Unsigned> {
    if record.approvals.iter().all(|approval| approval.signature.is_none()) {
        return Err(Unsigned::NoSignature);
    }
    let (digest, namespace) = (record.digest(), namespace(record.scope, &record.owner));
    let mut matching = record.claimed_approvals().filter(|(approval, _)| approval.digest == digest).peekable();
    matching.peek().ok_or(Unsigned::Edited)?;
    let seals: Vec<Seal> = matching
        .filter_map(|(approval, signature)| {
            let key = signed_by(signature, &namespace, &approval.signed_bytes())?;
            Some(Seal { key, namespace: namespace.clone(), approval: approval.clone() })
        })
        .collect();
    if seals.is_empty() { Err(Unsigned::BadSignature) } else { Ok(seals) }
}

/// Returns the seals of a record all of whose signatures are known to verify.
pub(super) fn seals_by(record: &Record, key_of: impl Fn(&str) -> Option<[u8; 32]>) -> Option<Vec<Seal>> {
    let seal = |(approval, signature): (&Approval, &str)| {
        let namespace = namespace(record.scope, &record.owner);
        Some(Seal { key: key_of(signature)?, namespace, approval: approval.clone() })
    };
    record.claimed_approvals().map(seal).collect()
}

/// An approval whose signature was checked. It is the only thing that promotes a record.
#[derive(Debug)]
pub(crate) struct VerifiedApproval(SignedApproval);

impl VerifiedApproval {
    /// Signs each approval for its record, with one call to the key for each namespace.
    pub(crate) fn sign_all(
        signer: &Signer,
        own_folder: &Path,
        wanted: Vec<(&Record, Approval)>,
    ) -> Result<Vec<Self>, KeyError> {
        let mut by_namespace = BTreeMap::<String, Vec<(usize, Approval)>>::new();
        for (position, (record, approval)) in wanted.into_iter().enumerate() {
            by_namespace.entry(namespace(record.scope, &record.owner)).or_default().push((position, approval));
        }
        let mut verified = BTreeMap::new();
        for (namespace, approvals) in by_namespace {
            let messages: Vec<_> = approvals.iter().map(|(_, approval)| approval.signed_bytes()).collect();
            let signatures = signer.sign(&namespace, &messages, own_folder)?;
            for ((position, approval), signature) in approvals.into_iter().zip(signatures) {
                verified.insert(position, Self(SignedApproval { approval, signature: Some(signature) }));
            }
        }
        Ok(verified.into_values().collect())
    }

    /// Checks an approval of `record`'s content, whatever its dates. Without a trust list, any key's counts.
    pub(crate) fn made_elsewhere(
        record: &Record,
        signed: &SignedApproval,
        trust: Option<&TrustList>,
    ) -> Result<Self, Unsigned> {
        let seals = seals_of(&Self(signed.clone()).applied_to(Record { approvals: Vec::new(), ..record.clone() }))?;
        trust.map(|trust| trust.accept(&seals)).transpose()?;
        Ok(Self(signed.clone()))
    }

    pub(crate) fn approval(&self) -> &Approval {
        &self.0.approval
    }

    /// Returns the record as promoted on this approval's terms.
    pub(crate) fn applied_to(self, record: Record) -> Record {
        let Approval { created_at, review_by, expires_at, tokens, .. } = self.0.approval;
        let mut promoted = Record {
            status: Status::Promoted,
            created_at,
            review_by,
            expires_at,
            tokens,
            heard: Vec::new(),
            quarantine_reason: None,
            ..record
        };
        // A signature on other dates would let an edit of the file bring those dates back.
        for older in &mut promoted.approvals {
            if (older.approval.review_by, older.approval.expires_at) != (review_by, expires_at) {
                older.signature = None;
            }
        }
        promoted.approvals.push(self.0);
        promoted
    }
}
