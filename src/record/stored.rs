//! A record as it is stored, and the approval that is signed.
//!
//! Everything here came off a disk, so it is a claim until `approval` has checked it.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::content::format_with;
use super::{
    Content, Digest, ErasedText, Evidence, Kind, Level, MemoryId, Privacy, Probe, Provenance, Role, Scope, Sighting,
    Status, Timestamp, text,
};

/// One line of the registry. An unknown field makes the line unreadable, so that it is kept, not stripped.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Record {
    pub id: MemoryId,
    pub status: Status,
    pub text: String,
    pub scope: Scope,
    /// The id of the checkout or project, or the identity of the person, that the scope refers to.
    pub owner: String,
    pub privacy: Privacy,
    pub canonical_key: String,
    pub tags: Vec<String>,
    pub kind: Kind,
    pub pinned: bool,
    pub paths: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub triggers: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub commands: Vec<String>,
    pub evidence: Vec<Evidence>,
    pub confidence: Confidence,
    pub max_tokens: u32,
    pub created_at: Timestamp,
    pub review_by: Timestamp,
    pub expires_at: Option<Timestamp>,
    /// What its entry in an injected block costs.
    pub tokens: u32,
    pub provenance: Provenance,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub turned_down_before: Option<Status>,
    /// The memory that it was made to take the place of. Only an approval can supersede that one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replaces: Option<MemoryId>,
    /// More such memories, whose lines were merged into its own. Only a record with an origin has any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub absorbs: Vec<MemoryId>,
    /// The occasions on which it was learned, while it waits.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub heard: Vec<Sighting>,
    /// Why it waits in quarantine, although it came with an approval.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub quarantine_reason: Option<String>,
    pub approvals: Vec<SignedApproval>,
}

impl Record {
    pub(crate) fn digest(&self) -> Digest {
        Content::of(self).digest()
    }

    /// Returns the oldest format that can hold it.
    pub(crate) fn format(&self) -> u32 {
        if self.heard.is_empty() { format_with(&self.triggers, &self.commands, &self.evidence) } else { 2 }
    }

    pub(crate) fn is_a_waiting_proposal(&self) -> bool {
        self.status == Status::Quarantine && self.provenance.role == Role::Agent
    }

    /// Yields, newest first, the signed approvals that agree with the record's dates and token count.
    pub(crate) fn claimed_approvals(&self) -> impl Iterator<Item = (&Approval, &str)> {
        self.approvals.iter().rev().filter_map(move |SignedApproval { approval, signature }| {
            signature.as_deref().filter(|_| self.has_terms_of(approval)).map(|signature| (approval, signature))
        })
    }

    pub(crate) fn has_terms_of(&self, approval: &Approval) -> bool {
        (self.created_at, self.review_by, self.expires_at, self.tokens)
            == (approval.created_at, approval.review_by, approval.expires_at, approval.tokens)
    }

    /// Returns the grade of the strongest verified evidence that `approval` rests on.
    pub(crate) fn grade(&self, approval: &Approval) -> Level {
        let verified = self.evidence.iter().filter(|evidence| evidence.verified).map(|evidence| evidence.level);
        let raised = approval.raised.first().map(|_| Level::A);
        verified.chain(raised).chain(approval.attestation.as_ref().map(|_| Level::B)).max().unwrap_or(Level::C)
    }

    /// Yields the evidence that came with it, without the checks that the library attached.
    pub(crate) fn sources(&self) -> impl Iterator<Item = &Evidence> {
        self.evidence.iter().filter(|evidence| !evidence.is_check())
    }

    /// Whether `old` has the same checks, at no lower a grade. Origins, and the file that a glob matched, are left aside.
    pub(crate) fn has_checks_of(&self, old: &Self) -> bool {
        let counts = |cited: &&Evidence| cited.is_check() && !cited.is_origin();
        let [ours, theirs] = [self, old].map(|record| record.evidence.iter().filter(counts).collect::<Vec<_>>());
        let is_same = |(ours, theirs): (&&Evidence, &&Evidence)| match ours.probe() {
            Some((Probe::Glob, _)) => ours.uri == theirs.uri,
            _ => theirs.covers(ours),
        };
        ours.len() == theirs.len() && ours.iter().zip(&theirs).all(is_same)
    }

    pub(crate) fn is_expired(&self, now: Timestamp) -> bool {
        self.expires_at.is_some_and(|expiry| expiry <= now)
    }

    pub(crate) fn is_due(&self, now: Timestamp) -> bool {
        self.review_by <= now
    }

    /// Ends the record's service. The signatures go, so that editing the status back gains nothing.
    pub(crate) fn withdraw(&mut self, status: Status) {
        (self.status, self.quarantine_reason, self.heard) = (status, None, Vec::new());
        for approval in &mut self.approvals {
            approval.signature = None;
        }
    }
}

/// What an approver signs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct Approval {
    #[serde(rename = "type")]
    pub(crate) version: ApprovalVersion,
    /// The digest of the content that was approved.
    pub digest: Digest,
    /// When the memory was made. It is signed because it breaks ties in ranking.
    pub created_at: Timestamp,
    /// When it falls due for review.
    pub review_by: Timestamp,
    /// When it expires.
    pub expires_at: Option<Timestamp>,
    /// What its entry in an injected block costs, in o200k tokens.
    pub tokens: u32,
    /// Why the approver vouches for it, if they do.
    pub attestation: Option<String>,
    /// The positions in its evidence of the citations that the approver raised to A.
    pub raised: Vec<usize>,
    /// The memories that it replaces. In a shared project, also what those had replaced.
    pub supersedes: Vec<MemoryId>,
    /// The approver's name in the trust list.
    pub approver: String,
    /// When it was signed.
    pub approved_at: Timestamp,
}

impl Approval {
    pub(crate) fn signed_bytes(&self) -> Vec<u8> {
        canonical_json(self)
    }

    /// Orders approvals from the oldest, in the same way on every machine.
    pub(crate) fn order(&self) -> (Timestamp, Vec<u8>) {
        (self.approved_at, self.signed_bytes())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum ApprovalVersion {
    #[serde(rename = "approval/1")]
    One,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SignedApproval {
    pub approval: Approval,
    /// An armoured SSHSIG, or nothing once the record was withdrawn.
    pub signature: Option<String>,
}

/// What erasure leaves of a record.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Tombstone {
    pub id: MemoryId,
    pub status: Status,
    /// The random id of its project, so that it is listed only there.
    pub project: Option<String>,
    pub salt: String,
    pub text_hash: Digest,
}

impl Tombstone {
    pub(crate) fn new(id: &MemoryId, project: Option<&str>, ErasedText { salt, text_hash }: ErasedText) -> Self {
        Self { id: id.clone(), status: Status::Erased, project: project.map(str::to_owned), salt, text_hash }
    }

    pub(crate) fn text(&self) -> ErasedText {
        ErasedText { salt: self.salt.clone(), text_hash: self.text_hash }
    }

    pub(crate) fn hash(salt: &str, text: &str) -> Digest {
        Digest::of(format!("{salt}{}", text::gist(text)))
    }
}

/// A confidence in thousandths, so that it has one spelling in what is hashed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Confidence(u16);

impl Confidence {
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "the value is within 0 to 1000")]
    pub(crate) fn rounded(value: f64) -> Self {
        Self((value.clamp(0.0, 1.0) * 1000.0).round() as u16)
    }

    pub(crate) fn value(self) -> f64 {
        f64::from(self.0) / 1000.0
    }
}

impl Serialize for Confidence {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // RFC 8785 writes `1`, not `1.0`; the file agrees, so that other tools can hash what they read.
        match self.0 % 1000 {
            0 => serializer.serialize_u16(self.0 / 1000),
            _ => serializer.serialize_f64(self.value()),
        }
    }
}

impl<'de> Deserialize<'de> for Confidence {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = f64::deserialize(deserializer)?;
        Some(Self::rounded(value))
            .filter(|confidence| confidence.value().to_bits() == value.to_bits())
            .ok_or_else(|| de::Error::custom("a confidence is 0 to 1, with at most three decimals"))
    }
}

/// RFC 8785.
#[expect(clippy::expect_used, reason = "it fails only on NaN or keys that are not strings, and we have neither")]
pub(crate) fn canonical_json(value: &impl Serialize) -> Vec<u8> {
    serde_json_canonicalizer::to_vec(value).expect("our own types have a canonical form")
}
