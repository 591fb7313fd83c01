//! Decides what one shared file proves.

use super::MemoryFile;
use crate::record::{
    Content, Draft, Level, NOT_A_SECRET, Privacy, Problem, Record, Scope, SignedApproval, SignedNotice, Status,
    Timestamp, quoted,
};
use crate::selection::frame;
use crate::signing::{TrustList, Unsigned, VerifiedApproval, VerifiedNotice, is_host_name};

/// Each costs a signature check.
const MAX_APPROVALS: usize = 64;

/// Whose word counts.
#[derive(Clone, Copy)]
pub(crate) struct Policy<'a> {
    pub project: &'a str,
    /// Without one, any person's signature counts.
    pub trust: Option<&'a TrustList>,
    pub allow_attestation: bool,
}

/// What a file was shown to say.
pub(crate) enum Claim {
    /// The record, still in quarantine, and the newest approval of it that counts.
    Approved(Record, VerifiedApproval),
    /// The notice, and the record unless it was erased.
    Withdrawn(VerifiedNotice, Option<Record>),
}

/// Why a file proves nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unaccepted {
    #[error("it has no signature")]
    NoSignature,
    #[error("it was edited after it was signed")]
    Edited,
    #[error("it was signed as {} by a key that is not trusted here under that name and for this project", quoted(.0))]
    Untrusted(String),
    #[error("it was approved with a host plugin's key, which counts only in its own registry")]
    HostKey,
    #[error("it was approved for another project")]
    OtherProject,
    #[error("only `project` memories that are not `private` can be shared")]
    NotShareable,
    #[error("it rests on an attestation, and `allowAttestation` is false here")]
    Attested,
    #[error("its approval rests on no verified A or B evidence")]
    NoEvidence,
    #[error("{0}")]
    Invalid(String),
}

impl From<Unsigned> for Unaccepted {
    fn from(cause: Unsigned) -> Self {
        match cause {
            Unsigned::NoSignature => Self::NoSignature,
            Unsigned::Untrusted(name) => Self::Untrusted(name),
            Unsigned::AttestedByHost => Self::HostKey,
            Unsigned::Edited | Unsigned::BadSignature | Unsigned::Damaged(_) => Self::Edited,
        }
    }
}

impl<'a> Policy<'a> {
    /// Asks only whether a file is as some person signed it.
    pub(crate) fn of_anyone(project: &'a str) -> Self {
        Self { project, trust: None, allow_attestation: true }
    }

    /// `path` is the file's, from the project's root.
    pub(crate) fn judge(&self, file: &MemoryFile, path: &str) -> Result<Claim, Unaccepted> {
        match (&file.withdrawn, &file.memory) {
            (Some(signed), content) => self.withdrawal(signed, content.as_ref(), path),
            (None, Some(content)) => self.approval(content, &file.approvals, path),
            (None, None) => Err(Unaccepted::Invalid("it holds no memory".into())),
        }
    }

    fn approval(&self, content: &Content, approvals: &[SignedApproval], path: &str) -> Result<Claim, Unaccepted> {
        let record = self.record(content, path, Timestamp::from_unix(0))?;
        let mut newest_first: Vec<&SignedApproval> = approvals.iter().take(MAX_APPROVALS).collect();
        newest_first.sort_by_cached_key(|signed| std::cmp::Reverse(signed.approval.order()));
        let mut first_fault = None;
        for signed in newest_first {
            match self.accept(&record, signed) {
                Ok(approval) => return Ok(Claim::Approved(record, approval)),
                Err(fault) => _ = first_fault.get_or_insert(fault),
            }
        }
        Err(first_fault.unwrap_or(Unaccepted::NoSignature))
    }

    fn accept(&self, record: &Record, signed: &SignedApproval) -> Result<VerifiedApproval, Unaccepted> {
        let approval = &signed.approval;
        if is_host_name(&approval.approver) {
            return Err(Unaccepted::HostKey);
        }
        let verified = VerifiedApproval::made_elsewhere(record, signed, self.trust)?;
        let unattested = crate::record::Approval { attestation: None, ..approval.clone() };
        match (record.grade(&unattested), &approval.attestation) {
            (Level::C, None) => Err(Unaccepted::NoEvidence),
            (Level::C, Some(_)) if !self.allow_attestation => Err(Unaccepted::Attested),
            // The budget rests on this count.
            _ if approval.tokens != frame::entry_tokens(&record.id, &record.text) => {
                Err(Unaccepted::Invalid("its approval has the wrong token count".into()))
            }
            _ => Ok(verified),
        }
    }

    fn withdrawal(&self, signed: &SignedNotice, content: Option<&Content>, path: &str) -> Result<Claim, Unaccepted> {
        let notice = &signed.notice;
        if is_host_name(&notice.approver) {
            return Err(Unaccepted::HostKey);
        }
        let record = match (notice.status, content) {
            (Status::Erased, None) => None,
            (Status::Revoked | Status::Superseded, Some(content)) if content.id == notice.id => {
                Some(self.record(content, path, notice.at)?)
            }
            _ => return Err(Unaccepted::Edited),
        };
        if record.as_ref().map(Record::digest) != notice.digest || record.is_some() == notice.erased.is_some() {
            return Err(Unaccepted::Edited);
        }
        Ok(Claim::Withdrawn(VerifiedNotice::made_elsewhere(signed, self.project, self.trust)?, record))
    }

    /// A trusted signer may have used another program, so capture's rules are applied again.
    fn record(&self, content: &Content, path: &str, at: Timestamp) -> Result<Record, Unaccepted> {
        let is_cleared = content.tags.iter().any(|tag| tag == NOT_A_SECRET);
        let problems = Draft { is_cleared, ..content.candidate(path).0 }.problems();
        if content.scope != Scope::Project || content.privacy == Privacy::Private {
            Err(Unaccepted::NotShareable)
        } else if content.owner != self.project {
            Err(Unaccepted::OtherProject)
        } else if !problems.is_empty() {
            Err(Unaccepted::Invalid(Problem::join(&problems)))
        } else if content.triggers.iter().chain([&content.text]).any(|text| frame::holds_block(text)) {
            Err(Unaccepted::Invalid("it holds a block of recalled memories".into()))
        } else {
            Ok(content.record(path, at))
        }
    }
}
