//! The roster of one project as it counts here. It is kept in the trust list, on a line that OpenSSH passes over.

use std::collections::BTreeSet;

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
        let stays_out = |retired: &&Retired| self.signed.distrusted.iter().all(|other| other.key != retired.key);
        for retired in self.own.retired.iter().filter(stays_out) {
            people.forget(&retired.key);
            people.retired.push(retired.clone());
        }
        for person in &self.own.distrusted {
            let before = people.retired.iter().chain(&people.distrusted).filter(|other| other.key == person.key);
            let kept: BTreeSet<String> = before.chain([person]).flat_map(|it| it.kept.clone()).collect();
            people.forget(&person.key);
            people.distrusted.push(Retired { kept: kept.into_iter().collect(), ..person.clone() });
        }
        people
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

    /// Returns what counts once `chain` is taken in. A person needs no introduction to a roster that they have signed.
    pub(crate) fn follow(&self, project: &str, chain: &Chain, own: Option<&PublicKey>) -> Result<Accepted, Unfollowed> {
        let known = self.roster_of(project);
        let namespace = known.namespace();
        let is_trusted = |key| {
            self.entries_of(key)
                .any(|approver| (approver.signs_rosters || own == Some(key)) && approver.covers(&namespace))
        };
        match (known.head, chain.signers().next_back()) {
            (Some(head), _) => chain.break_with(head).map_or(Ok(()), |fault| Err(Unfollowed::Broken(fault)))?,
            (None, None) => return Ok(known),
            (None, Some(_)) if chain.signers().any(|signer| is_trusted(&signer.key)) => {}
            (None, Some(latest)) => return Err(Unfollowed::Untrusted(latest.name.clone())),
        }
        let mut later = chain.signers().skip(known.head.map_or(usize::MAX, |(number, _)| number));
        if let Some(signer) = later.find(|signer| known.own.has_left(&signer.key)) {
            return Err(Unfollowed::Broken(format!("`{}` has signed it, whom you no longer trust", signer.name)));
        }
        // What was changed here since stays until there is a later version.
        let signed = if chain.head() == known.head { known.signed.clone() } else { chain.latest.clone() };
        Ok(Accepted { head: chain.head(), signed, ..known })
    }
}
