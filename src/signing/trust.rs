//! The trust list: the part of OpenSSH's `allowed_signers` format that we implement.

use std::collections::BTreeSet;

use serde::Serialize;

use super::accepted::LINE_START;
use super::{Accepted, Member, PublicKey, Retired, Seal, Unsigned, claimed_signer};
use crate::record::{Record, hidden, quoted};

/// The name of a host's unattended key. A person's name cannot have a colon, so none can be taken for it.
pub(crate) const HOST_NAME: &str = "host:plugin";
const HOST_PREFIX: &str = "host:";
/// Among a key's `namespaces`, this word itself lets it sign rosters. No pattern does, so no older line can.
pub(crate) const ROSTER_POWER: &str = "roster";

pub(crate) fn is_host_name(name: &str) -> bool {
    name.starts_with(HOST_PREFIX)
}

/// Returns why `name` cannot be a person's name in the trust list and in a namespace.
pub(crate) fn name_fault(name: &str) -> Option<String> {
    (!is_name(name)).then(|| format!("{} must be letters, digits and `._-@+`", quoted(name)))
}

fn is_name(name: &str) -> bool {
    let allowed = |character: char| {
        (character.is_alphanumeric() && !hidden::is_invisible(character)) || "._-@+".contains(character)
    };
    (1..=128).contains(&name.len()) && name.chars().all(allowed)
}

/// A key in the trust list.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Approver {
    /// The name that its approvals carry.
    pub name: String,
    /// The key's `SHA256:` fingerprint.
    pub fingerprint: String,
    /// Whether it is a host's unattended key, which cannot attest.
    pub host: bool,
    /// The patterns of the signature namespaces that it is trusted for. Nothing means all of them.
    pub namespaces: Option<Vec<String>>,
    /// The name of the project that those patterns limit it to, if they name one that is known here.
    pub project: Option<String>,
    /// Whether it may sign the roster of its project.
    pub signs_rosters: bool,
    /// Whether a roster lists it, as against a line of its own.
    pub from_roster: bool,
    /// The key.
    #[serde(skip)]
    pub key: PublicKey,
    #[serde(skip)]
    pub(super) line: Option<usize>,
    /// The namespaces of the projects that it has left, whatever its line says.
    #[serde(skip)]
    pub(crate) left: Vec<String>,
}

impl Approver {
    /// Follows "PATTERNS" in `ssh_config(5)`: one pattern must match, and no negated one may.
    pub(crate) fn covers(&self, namespace: &str) -> bool {
        if self.left.iter().any(|left| left == namespace) {
            return false;
        }
        let Some(patterns) = &self.namespaces else { return true };
        let hit = |pattern: &str| wildcard_match(pattern.as_bytes(), namespace.as_bytes());
        patterns.iter().any(|pattern| hit(pattern))
            && !patterns.iter().any(|pattern| pattern.strip_prefix('!').is_some_and(hit))
    }

    /// Reads `NAME [namespaces="…"] ssh-ed25519 KEY [COMMENT]`.
    fn parse(text: &str, line: usize) -> Result<Self, String> {
        let (name, rest) = text.split_once(char::is_whitespace).ok_or("it has a name and no key")?;
        let host = name.strip_prefix(HOST_PREFIX);
        if !is_name(host.unwrap_or(name)) {
            return Err(format!("{} is not a single, plain name", quoted(name)));
        }
        let rest = rest.trim_start();
        let (namespaces, key) = match rest.split_once('"') {
            Some((option, quoted_on)) if option.eq_ignore_ascii_case("namespaces=") => {
                let (list, key) = quoted_on.split_once('"').ok_or("a quotation mark is not closed")?;
                (Some(list.split(',').map(str::to_owned).collect()), key)
            }
            _ => (None, rest),
        };
        // An option that we passed over, such as `valid-before`, would leave a key trusted beyond its limit.
        if key.starts_with(',') || key.starts_with("valid-") || key.starts_with("cert-authority") {
            return Err("the only option that is supported is `namespaces`".into());
        }
        let mut namespaces: Option<Vec<String>> = namespaces;
        let power = namespaces.as_mut().map_or(0, |list| list.extract_if(.., |word| word == ROSTER_POWER).count());
        let member =
            Member { name: name.into(), key: PublicKey::from_line(key)?, signs_rosters: power > 0 && host.is_none() };
        Ok(Self { host: host.is_some(), ..Self::of(member, namespaces, Some(line)) })
    }

    /// Returns what a retired person was.
    pub(crate) fn once(Retired { name, key, .. }: &Retired, namespace: &str) -> Self {
        Self::of(
            Member { name: name.clone(), key: key.clone(), signs_rosters: false },
            Some(vec![namespace.to_owned()]),
            None,
        )
    }

    fn of(Member { name, key, signs_rosters }: Member, namespaces: Option<Vec<String>>, line: Option<usize>) -> Self {
        let (fingerprint, from_roster) = (key.fingerprint(), line.is_none());
        Self {
            name,
            fingerprint,
            host: false,
            namespaces,
            project: None,
            signs_rosters,
            from_roster,
            key,
            line,
            left: Vec::new(),
        }
    }
}

fn wildcard_match(pattern: &[u8], text: &[u8]) -> bool {
    // `matched[n]` says whether the pattern so far matches the first `n` bytes.
    let mut matched = vec![false; text.len() + 1];
    matched[0] = true;
    for &wanted in pattern {
        if wanted == b'*' {
            (1..matched.len()).for_each(|n| matched[n] |= matched[n - 1]);
        } else {
            (1..matched.len()).rev().for_each(|n| matched[n] = matched[n - 1] && [b'?', text[n - 1]].contains(&wanted));
            matched[0] = false;
        }
    }
    matched[text.len()]
}

/// The keys that may approve. A line that cannot be read trusts nobody, and is reported.
#[derive(Debug, Default)]
pub(crate) struct TrustList {
    pub approvers: Vec<Approver>,
    pub problems: Vec<String>,
    pub rosters: Vec<Accepted>,
    /// Each with its project's namespace.
    pub retired: Vec<(String, Retired)>,
    pub distrusted: Vec<(String, Retired)>,
}

fn has_kept(people: &[(String, Retired)], key: &[u8; 32], namespace: &str, message: &[u8]) -> bool {
    let mut theirs = people.iter().filter(|(of, person)| of == namespace && person.key.bytes() == key);
    theirs.any(|(_, person)| person.kept.binary_search(&Retired::mark_of(message)).is_ok())
}

impl TrustList {
    /// Trusts whoever has signed these records, for a check that asks only whether signatures are intact.
    pub(crate) fn of_signers<'a>(records: impl Iterator<Item = &'a Record>) -> Self {
        let signed = records.flat_map(Record::claimed_approvals).filter(|(approval, _)| is_name(&approval.approver));
        let lines = signed.filter_map(|(approval, signature)| {
            Some(format!("{} {}\n", approval.approver, claimed_signer(signature)?))
        });
        Self::parse(&lines.collect::<BTreeSet<_>>().into_iter().collect::<String>())
    }

    pub(crate) fn parse(text: &str) -> Self {
        let (mut list, mut rosters) = (Self::default(), Vec::new());
        for (index, line) in text.lines().map(str::trim).enumerate() {
            let read = match line.strip_prefix(LINE_START) {
                Some(json) => {
                    serde_json::from_str(json).map(|roster| rosters.push(roster)).map_err(|_| "it is no roster".into())
                }
                None if line.is_empty() || line.starts_with('#') => Ok(()),
                None => Approver::parse(line, index).map(|approver| list.approvers.push(approver)),
            };
            list.problems.extend(read.err().map(|cause| format!("line {} is ignored: {cause}", index + 1)));
        }
        list.with_rosters(rosters)
    }

    /// Returns the list with this roster in the place of its project's.
    pub(crate) fn with_roster(&self, roster: Accepted) -> Self {
        let others = self.rosters.iter().filter(|other| other.project != roster.project).cloned().collect();
        self.with_rosters([others, vec![roster]].concat())
    }

    fn with_rosters(&self, rosters: Vec<Accepted>) -> Self {
        let lines = self.approvers.iter().filter(|approver| !approver.from_roster);
        let mut approvers: Vec<Approver> = lines.map(|line| Approver { left: Vec::new(), ..line.clone() }).collect();
        let (mut retired, mut distrusted) = (Vec::new(), Vec::new());
        for (namespace, people) in rosters.iter().map(|roster| (roster.namespace(), roster.people())) {
            let listed = people.members.iter().cloned();
            approvers.extend(listed.map(|member| Approver::of(member, Some(vec![namespace.clone()]), None)));
            for approver in approvers.iter_mut().filter(|approver| people.has_left(&approver.key)) {
                approver.left.push(namespace.clone());
            }
            retired.extend(people.retired.into_iter().map(|person| (namespace.clone(), person)));
            distrusted.extend(people.distrusted.into_iter().map(|person| (namespace.clone(), person)));
        }
        Self { approvers, problems: self.problems.clone(), rosters, retired, distrusted }
    }

    /// Returns the entry under whose name `key` signs in a namespace: that by which its team knows it, if any does.
    pub(crate) fn signing_entry(&self, key: &PublicKey, namespace: &str) -> Option<&Approver> {
        let covering = self.entries_of(key).filter(|approver| approver.covers(namespace));
        covering.min_by_key(|approver| (!approver.from_roster, approver.namespaces.is_none()))
    }

    /// Whether a key had signed this notice before it left.
    pub(super) fn has_kept_notice(&self, key: &[u8; 32], namespace: &str, message: &[u8]) -> bool {
        has_kept(&self.retired, key, namespace, message) || has_kept(&self.distrusted, key, namespace, message)
    }

    pub(crate) fn entries_of<'a>(&'a self, key: &PublicKey) -> impl Iterator<Item = &'a Approver> + use<'a> {
        let bytes = *key.bytes();
        self.approvers.iter().filter(move |approver| *approver.key.bytes() == bytes)
    }

    pub(super) fn approver(&self, key: &[u8; 32], name: &str, namespace: &str) -> Option<&Approver> {
        self.approvers.iter().find(|known| known.key.bytes() == key && known.name == name && known.covers(namespace))
    }

    /// Returns the newest seal whose key is trusted under the name, and for the namespace, that it signed.
    pub(crate) fn accept<'a>(&self, seals: &'a [Seal]) -> Result<&'a Seal, Unsigned> {
        let mut first_refusal = None;
        for seal in seals {
            let Seal { key, namespace, approval } = seal;
            let refusal = match self.approver(key, &approval.approver, namespace) {
                None if !self.retired.is_empty()
                    && has_kept(&self.retired, key, namespace, &approval.signed_bytes()) =>
                {
                    return Ok(seal);
                }
                None => Unsigned::Untrusted(approval.approver.clone()),
                Some(approver) if approver.host && approval.attestation.is_some() => Unsigned::AttestedByHost,
                Some(_) => return Ok(seal),
            };
            first_refusal.get_or_insert(refusal);
        }
        Err(first_refusal.unwrap_or(Unsigned::NoSignature))
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;
    use ssh_key::{PrivateKey, private::Ed25519Keypair};

    use super::*;

    fn list(line: &str) -> TrustList {
        let key = PrivateKey::from(Ed25519Keypair::from_seed(&[7; 32])).public_key().to_openssh().unwrap();
        TrustList::parse(&format!("# a comment\r\n\r\n{}\r\n", line.replace("KEY", &key)))
    }

    #[rstest]
    #[case("reviewer KEY", true)]
    #[case("reviewer\tKEY said \"hello\"", true)]
    #[case("reviewer namespaces=\"project:1@governed-memory\" KEY", true)]
    #[case("reviewer NAMESPACES=\"git,project:?@*\" KEY", true)]
    #[case("reviewer namespaces=\"project:12@governed-memory\" KEY", false)]
    #[case("reviewer namespaces=\"*,!project:*\" KEY", false)]
    #[case("reviewer namespaces=\"\" KEY", false)]
    fn namespaces_limit_a_key(#[case] line: &str, #[case] covered: bool) {
        assert_eq!(list(line).approvers[0].covers("project:1@governed-memory"), covered);
    }

    #[rstest]
    #[case::time_limit("reviewer valid-before=\"20200101\" KEY")]
    #[case::time_limit_second("reviewer namespaces=\"*\",valid-before=\"20200101\" KEY")]
    #[case::authority("reviewer cert-authority KEY")]
    #[case::unknown_option("reviewer no-touch-required KEY")]
    #[case::wildcard_name("* KEY")]
    #[case::several_names("one,two KEY")]
    #[case::no_name("KEY")]
    #[case::open_quote("reviewer namespaces=\"* KEY")]
    fn a_line_that_we_do_not_fully_understand_trusts_nobody(#[case] line: &str) {
        let list = list(line);
        assert!(list.approvers.is_empty());
        assert!(list.problems[0].starts_with("line 3 is ignored"));
    }
}
