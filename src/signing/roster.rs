//! A project's approvers, as a chain of versions: each is signed by a key that the one before allowed to.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::signature::signed_by;
use super::{KeyError, PublicKey, Signer, name_fault};
use crate::record::{Digest, Timestamp, canonical_json, quoted, text};

/// Each costs a signature check.
const MAX_VERSIONS: usize = 2000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Member {
    pub name: String,
    pub key: PublicKey,
    pub signs_rosters: bool,
}

/// Someone who has left.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Retired {
    pub name: String,
    pub key: PublicKey,
    /// Stands for each approval and notice that still counts, in order. A date could be set back; this cannot.
    pub kept: Vec<String>,
}

/// Who may approve, and who no longer may.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct People {
    pub members: Vec<Member>,
    pub retired: Vec<Retired>,
    /// Of what these have signed, only notices are kept: a withdrawal must not be undone.
    pub distrusted: Vec<Retired>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Version {
    r#type: VersionType,
    project: String,
    /// From 1.
    number: usize,
    previous: Option<Digest>,
    people: People,
    at: Timestamp,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum VersionType {
    #[serde(rename = "roster/1")]
    One,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Line {
    roster: Version,
    signature: String,
}

/// Versions that follow from each other. Whether anyone here trusts them is another question.
#[derive(Debug, Default)]
pub(crate) struct Chain {
    links: Vec<(Digest, Member)>,
    pub latest: People,
}

impl Retired {
    pub(crate) fn mark_of(message: &[u8]) -> String {
        text::head(&Digest::of(message).to_string(), 32).to_owned()
    }
}

impl People {
    pub(crate) fn has_left(&self, key: &PublicKey) -> bool {
        self.retired.iter().chain(&self.distrusted).any(|person| person.key == *key)
    }

    pub(crate) fn forget(&mut self, key: &PublicKey) {
        self.members.retain(|member| member.key != *key);
        self.retired.retain(|retired| retired.key != *key);
        self.distrusted.retain(|other| other.key != *key);
    }
}

impl Chain {
    /// Reads one version a line.
    pub(crate) fn parse(text: &str, project: &str) -> Result<Self, String> {
        let mut chain = Self::default();
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        if lines.clone().nth(MAX_VERSIONS).is_some() {
            return Err(format!("it is over the limit of {MAX_VERSIONS} versions"));
        }
        for line in lines {
            let number = chain.links.len() + 1;
            if line.starts_with("<<<<<<<") {
                return Err("it has a merge conflict; keep one side".into());
            }
            let Line { roster, signature } = serde_json::from_str(line).map_err(|error| {
                format!("version {number} is not as govmem writes it: {}", text::remark(&error.to_string()))
            })?;
            if roster.project != project {
                return Err("it is another project's".into());
            }
            if (roster.number, roster.previous) != (number, chain.head().map(|(_, digest)| digest)) {
                return Err(format!("version {number} does not follow from the one before it"));
            }
            if let Some(fault) = roster.people.members.iter().find_map(|member| name_fault(&member.name)) {
                return Err(format!("in version {number}, the name {fault}"));
            }
            let message = canonical_json(&roster);
            let key = signed_by(&signature, &namespace(project), &message);
            let key = key.ok_or_else(|| format!("version {number} was edited after it was signed"))?;
            let allowed = if number == 1 { &roster.people } else { &chain.latest };
            let signer = allowed.members.iter().find(|member| member.signs_rosters && *member.key.bytes() == key);
            let signer =
                signer.ok_or_else(|| format!("version {number} is signed by a key that may not sign rosters"))?;
            chain.links.push((Digest::of(message), signer.clone()));
            chain.latest = roster.people;
        }
        Ok(chain)
    }

    /// Returns the number and the digest of the latest version.
    pub(crate) fn head(&self) -> Option<(usize, Digest)> {
        self.links.last().map(|(digest, _)| (self.links.len(), *digest))
    }

    pub(crate) fn signers(&self) -> impl DoubleEndedIterator<Item = &Member> {
        self.links.iter().map(|(_, signer)| signer)
    }

    /// Says why it does not go on from a version that was accepted.
    pub(crate) fn break_with(&self, (number, digest): (usize, Digest)) -> Option<String> {
        match self.links.get(number.wrapping_sub(1)) {
            Some((found, _)) if *found == digest => None,
            Some((_, signer)) => Some(format!(
                "it is a fork: its version {number}, by {}, is not the one accepted here",
                quoted(&signer.name)
            )),
            None => Some(format!("it is older than version {number}, which was accepted here")),
        }
    }

    /// Returns the line of the next version.
    pub(crate) fn signed_next(
        &self,
        project: &str,
        people: People,
        at: Timestamp,
        signer: &Signer,
        own_folder: &Path,
    ) -> Result<String, KeyError> {
        let (number, previous) = (self.links.len() + 1, self.head().map(|(_, digest)| digest));
        let roster = Version { r#type: VersionType::One, project: project.to_owned(), number, previous, people, at };
        let signature = signer.sign(&namespace(project), &[canonical_json(&roster)], own_folder)?.concat();
        Ok(String::from_utf8_lossy(&canonical_json(&Line { roster, signature })).into_owned() + "\n")
    }
}

fn namespace(project: &str) -> String {
    format!("roster:{project}@governed-memory")
}
