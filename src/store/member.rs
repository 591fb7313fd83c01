//! Who someone is to a store that several people share.

use serde::Serialize;

use crate::record::words;

words! {
    /// What a member of a team may do. Each may do all that the one before may.
    #[non_exhaustive]
    Access {
        /// Recall and list, and bind their own folders to the team's projects.
        Reader = "reader",
        /// Put memories in the team's quarantine, start projects, and keep memories of their own.
        Proposer = "proposer",
        /// Promote, renew, reject, revoke and erase the team's memories.
        Approver = "approver",
    }
}

/// A database role in a team.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Member {
    /// The team.
    pub team: String,
    /// The database role.
    pub role: String,
    /// What it may do.
    pub access: Access,
    /// Whether row-level security passes it by, as it does a superuser and the schema's owner.
    pub unrestricted: bool,
}
