//! Keys, the trust list, and the signatures that make a record approved.

mod agent;
mod error;
mod key;
mod notice;
mod seal;
mod signer;
mod trust;
mod trust_file;

pub use error::KeyError;
pub use key::PublicKey;
pub(crate) use notice::{VerifiedNotice, sign_notices};
pub(crate) use seal::{Seal, Unsigned, VerifiedApproval, namespace, seals_of};
pub use signer::{Protection, Signer};
pub use trust::Approver;
pub(crate) use trust::{HOST_NAME, TrustList, is_host_name, name_fault};
pub(crate) use trust_file::TrustFile;
