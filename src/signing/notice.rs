//! Makes and checks the signatures on notices. They are in the project's namespace, so one trust covers both kinds.

use std::path::Path;

use super::signature::signed_by;
use super::{KeyError, Signer, TrustList, Unsigned, namespace};
use crate::record::{Notice, Scope, SignedNotice};

/// A notice whose signature was checked.
#[derive(Debug)]
pub(crate) struct VerifiedNotice(Notice);

impl VerifiedNotice {
    /// Without a trust list, any key's signature counts.
    pub(crate) fn made_elsewhere(
        signed: &SignedNotice,
        project: &str,
        trust: Option<&TrustList>,
    ) -> Result<Self, Unsigned> {
        let (notice, namespace) = (&signed.notice, namespace(Scope::Project, project));
        let message = notice.signed_bytes();
        let key = signed_by(&signed.signature, &namespace, &message).ok_or(Unsigned::BadSignature)?;
        let vouches = |trust: &TrustList| {
            trust.approver(&key, &notice.approver, &namespace).is_some()
                || trust.has_kept_notice(&key, &namespace, &message)
        };
        if trust.is_none_or(vouches) {
            Ok(Self(notice.clone()))
        } else {
            Err(Unsigned::Untrusted(notice.approver.clone()))
        }
    }

    pub(crate) fn notice(&self) -> &Notice {
        &self.0
    }
}

pub(crate) fn sign_notices(
    signer: &Signer,
    own_folder: &Path,
    project: &str,
    notices: Vec<Notice>,
) -> Result<Vec<SignedNotice>, KeyError> {
    let messages: Vec<_> = notices.iter().map(Notice::signed_bytes).collect();
    let signatures = signer.sign(&namespace(Scope::Project, project), &messages, own_folder)?;
    Ok(notices.into_iter().zip(signatures).map(|(notice, signature)| SignedNotice { notice, signature }).collect())
}
