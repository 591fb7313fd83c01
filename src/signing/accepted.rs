//! The roster of one project as it counts here. It is kept in the trust list, on a line that OpenSSH passes over.

use serde::{Deserialize, Serialize};

use super::roster::{Chain, People, Retired};
use super::{PublicKey, TrustList, namespace};
use crate::record::{Digest, Scope};

pub(super) const LINE_START: &str = "#roster ";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Accepted {
    pub project: String,
    /// The number and the digest of the version. Any later one must follow from it.
    pub head: Option<(usize, Digest)>,
    pub signed: People,
    /// Those whom the person here has retired or distrusted. No version brings them back.
    pub own: People,
}

/// Why a roster changes nothing.
pub(crate) enum Unfollowed {
    /// No key that has signed it is trusted for rosters. This is the name of the latest.
    Untrusted(String),
    Broken(String),
}

impl Accepted {
    pub(super) fn namespace(&self) -> String {
        namespace(Scope::Project, &self.project)
    }

    /// Returns the roster with the changes that were made here.
    pub(crate) fn people(&self) -> People {
        let mut people = self.signed.clone();
        let stays_out = |retired: &&Retired| !self.signed.distrusted.contains(&retired.key);
        for retired in self.own.retired.iter().filter(stays_out) {
            people.forget(&retired.key);
            people.retired.push(retired.clone());
        }
        for key in &self.own.distrusted {
            people.forget(key);
            people.distrusted.push(key.clone());
        }
        people
    }

    pub(crate) fn knows(&self, key: &PublicKey) -> bool {
        let people = self.people();
        people.has_left(key) || people.members.iter().any(|member| member.key == *key)
    }
}

impl TrustList {
    pub(crate) fn roster_of(&self, project: &str) -> Accepted {
        let known = self.rosters.iter().find(|roster| roster.project == project).cloned();
        known.unwrap_or(Accepted {
            project: project.to_owned(),
            head: None,
            signed: People::default(),
            own: People::default(),
        })
    }

    /// Returns what counts once `chain` is taken in.
    pub(crate) fn follow(&self, project: &str, chain: &Chain) -> Result<Accepted, Unfollowed> {
        let known = self.roster_of(project);
        let namespace = known.namespace();
        let is_trusted =
            |key| self.entries_of(key).any(|approver| approver.signs_rosters && approver.covers(&namespace));
        match (known.head, chain.signers().next_back()) {
            (Some(head), _) => chain.break_with(head).map_or(Ok(()), |fault| Err(Unfollowed::Broken(fault)))?,
            (None, None) => return Ok(known),
            (None, Some(_)) if chain.signers().any(|signer| is_trusted(&signer.key)) => {}
            (None, Some(latest)) => return Err(Unfollowed::Untrusted(latest.name.clone())),
        }
        // What was changed here since stays until there is a later version.
        let signed = if chain.head() == known.head { known.signed.clone() } else { chain.latest.clone() };
        Ok(Accepted { head: chain.head(), signed, ..known })
    }
}
