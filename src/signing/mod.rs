//! Keys, the trust list, and the signatures that make a record approved.

mod accepted;
mod agent;
mod error;
mod key;
mod notice;
mod proofs;
mod roster;
mod seal;
mod signature;
mod signer;
mod trust;
mod trust_file;

pub(crate) use accepted::{Accepted, Unfollowed};
pub use error::KeyError;
pub use key::PublicKey;
pub(crate) use notice::{VerifiedNotice, sign_notices};
pub(crate) use proofs::Proofs;
pub(crate) use roster::{Chain, Member, People, Retired};
pub(crate) use seal::{Seal, Unsigned, VerifiedApproval, namespace, seals_of};
pub(crate) use signature::claimed_signer;
pub use signer::{Protection, Signer};
pub use trust::Approver;
pub(crate) use trust::{HOST_NAME, ROSTER_POWER, TrustList, is_host_name, name_fault};
pub(crate) use trust_file::{TrustEdit, TrustFile};
