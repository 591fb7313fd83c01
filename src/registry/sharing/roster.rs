//! Writes a project's roster, takes it in, and retires those who leave.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::Serialize;

use super::PassedOver;
use crate::record::{Scope, SignedApproval};
use crate::registry::view::View;
use crate::registry::{Error, Refusal, Registry};
use crate::shared_folder::{Folder, Found, MemoryFile, ProjectFile, ROSTER};
use crate::signing::{
    Accepted, Chain, Member, People, PublicKey, Retired, Signer, TrustList, Unfollowed, claimed_signer, namespace,
};
use crate::workspace::MAX_FILE_MIB;

/// One version of a project's roster. Each person is a name and a fingerprint.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Roster {
    /// Its number, from 1.
    pub version: usize,
    /// Whether it is later than the one that counted here before.
    pub is_new: bool,
    /// Those who may approve.
    pub approvers: Vec<String>,
    /// Those of them who may sign the next version.
    pub signers: Vec<String>,
    /// Those who may approve no more, and whose earlier approvals count.
    pub retired: Vec<String>,
    /// Those none of whose approvals count.
    pub distrusted: Vec<String>,
}

impl Roster {
    fn of(people: &People, version: usize, is_new: bool) -> Self {
        let named = |name: &str, key: &PublicKey| format!("{name} {}", key.fingerprint());
        let members = |only_signers: bool| {
            let chosen = people.members.iter().filter(|member| member.signs_rosters || !only_signers);
            chosen.map(|member| named(&member.name, &member.key)).collect()
        };
        Self {
            version,
            is_new,
            approvers: members(false),
            signers: members(true),
            retired: people.retired.iter().map(|person| named(&person.name, &person.key)).collect(),
            distrusted: people.distrusted.iter().map(|person| named(&person.name, &person.key)).collect(),
        }
    }
}

/// What a folder's roster comes to here.
#[derive(Default)]
pub(super) struct Followed {
    pub accepted: Option<Accepted>,
    pub roster: Option<Roster>,
    /// Who has signed it, if nobody is trusted for it.
    pub untrusted: Option<String>,
    pub refused: Option<PassedOver>,
}

impl Followed {
    pub(super) fn of(folder: &Folder, project: &str, trust: &TrustList, own: Option<&PublicKey>) -> Self {
        let refused = |fault| Self { refused: Some(PassedOver::new(None, Some(ROSTER), fault)), ..Self::default() };
        let chain = match folder.roster() {
            Ok(None) if trust.roster_of(project).head.is_none() => return Self::default(),
            Ok(None) => Err("it is missing".into()),
            text => text.and_then(|text| Chain::parse(&text.unwrap_or_default(), project)),
        };
        match chain.map_err(Unfollowed::Broken).and_then(|chain| trust.follow(project, &chain, own)) {
            Ok(accepted) => {
                let is_new = accepted.head != trust.roster_of(project).head;
                let roster = accepted.head.map(|(version, _)| Roster::of(&accepted.signed, version, is_new));
                Self { accepted: Some(accepted).filter(|_| is_new), roster, ..Self::default() }
            }
            Err(Unfollowed::Untrusted(name)) => Self { untrusted: Some(name), ..Self::default() },
            Err(Unfollowed::Broken(fault)) => refused(fault),
        }
    }

    pub(super) fn applied_to(&self, trust: &Arc<TrustList>) -> Arc<TrustList> {
        self.accepted.clone().map_or_else(|| Arc::clone(trust), |accepted| Arc::new(trust.with_roster(accepted)))
    }
}

struct Draft {
    folder: Folder,
    project: ProjectFile,
    is_first_file: bool,
    text: String,
    chain: Chain,
    people: People,
    roster: Roster,
}

impl Registry {
    /// Says what [`Registry::share_roster`] would sign with this key, and writes nothing.
    pub fn preview_roster(&self, key: &PublicKey) -> Result<Roster, Error> {
        Ok(self.view()?.draft_roster(key)?.roster)
    }

    /// Signs and writes the next version of the project's roster, if that is still what a person was `shown`.
    ///
    /// It lists all the people who are trusted for the project here, and those who have left.
    pub fn share_roster(&self, shown: &Roster, signer: &Signer) -> Result<(), Error> {
        let view = self.view()?;
        let Draft { folder, project, is_first_file, mut text, chain, people, roster } =
            view.draft_roster(signer.public_key())?;
        if roster != *shown {
            return Err(Refusal::Roster("it has just changed".into()).into());
        }
        if !roster.is_new {
            return Ok(());
        }
        text += &chain.signed_next(&project.id, people, view.now, signer, self.config().own_folder())?;
        if text.len() as u64 > MAX_FILE_MIB << 20 {
            let fault = format!("it would be over the limit of {MAX_FILE_MIB} MiB, and no sync would read it");
            return Err(Refusal::Roster(fault).into());
        }
        let chain = Chain::parse(&text, &project.id).map_err(Refusal::Roster)?;
        let edit = self.common.trust.edit()?;
        if is_first_file {
            folder.write(&Folder::project_path(), &project)?;
        }
        folder.write_text(ROSTER, &text)?;
        Ok(edit.set_roster(
            Accepted { project: project.id, head: chain.head(), signed: chain.latest, own: People::default() },
            &[],
        )?)
    }

    /// Lets the next sync take a roster that is older than the one accepted here, or a fork of it.
    ///
    /// A key that may sign rosters here must have signed it. Those who have left stay out.
    pub fn release_roster(&self, by: &Signer) -> Result<(), Error> {
        self.prove_enroller(by)?;
        let project = self.view()?.site.project.ok_or(Refusal::NothingShared)?;
        let edit = self.common.trust.edit()?;
        let known = edit.list.roster_of(&project);
        let own = People { members: Vec::new(), ..known.people() };
        Ok(edit.set_roster(Accepted { head: None, own, ..known }, &[])?)
    }

    /// Stops a person's keys from approving for this project, and keeps all that they have signed so far.
    ///
    /// Returns how many approvals and notices that is. [`Registry::share_roster`] tells the team.
    pub fn retire(&self, name_or_fingerprint: &str) -> Result<usize, Error> {
        let view = self.view()?;
        let unknown = || Refusal::NoSuchApprover(name_or_fingerprint.to_owned());
        let project = view.site.project.clone().ok_or_else(unknown)?;
        if self.preview_sync().is_ok_and(|synced| !synced.promoted.is_empty()) {
            return Err(
                Refusal::Roster("approvals wait for a sync, and would be lost if they are theirs".into()).into()
            );
        }
        let (files, limit) =
            (view.shared_project_and_files().unwrap_or_default().1, namespace(Scope::Project, &project));
        let edit = self.common.trust.edit()?;
        let mut leaving = edit.list.approvers.clone();
        leaving
            .retain(|it| it.covers(&limit) && !it.host && [&*it.name, &*it.fingerprint].contains(&name_or_fingerprint));
        if leaving.is_empty() {
            return Err(unknown().into());
        }
        let (mut roster, mut all) = (edit.list.roster_of(&project), BTreeSet::new());
        for approver in &leaving {
            // Approvals that are only in the folder are left out: whoever is leaving could just have put them there.
            let records = view.promoted_here().filter(|(_, record)| record.scope == Scope::Project);
            let theirs = records.flat_map(|(_, record)| record.claimed_approvals()).filter(|(approval, signature)| {
                leaving.iter().any(|known| known.name == approval.approver)
                    && claimed_signer(signature).as_ref() == Some(&approver.key)
            });
            let approvals = theirs.map(|(approval, _)| Retired::mark_of(&approval.signed_bytes()));
            let kept: BTreeSet<String> = approvals.chain(marks_of_notices(&files, &approver.key)).collect();
            all.extend(kept.clone());
            roster.own.forget(&approver.key);
            roster.own.retired.push(Retired {
                name: approver.name.clone(),
                key: approver.key.clone(),
                kept: kept.into_iter().collect(),
            });
        }
        leaving.retain(|approver| approver.namespaces == Some(vec![limit.clone()]));
        edit.set_roster(roster, &leaving)?;
        Ok(all.len())
    }

    /// Returns the name under which `key` has signed, in this project's memories or its shared folder.
    pub fn name_of_key(&self, key: &PublicKey) -> Result<Option<String>, Error> {
        let view = self.view()?;
        let files = view.shared_files().unwrap_or_default();
        let policy = view.shared_folder().ok().and_then(|(_, project)| project);
        let is_intact = |file: &&Found| {
            let judged = |(project, content): (&ProjectFile, &MemoryFile)| {
                crate::shared_folder::Policy::of_anyone(&project.id).judge(content, &file.path).is_ok()
            };
            policy.as_ref().zip(file.file.as_ref().ok()).is_some_and(judged)
        };
        let by_key =
            |signed: &SignedApproval| signed.signature.as_deref().and_then(claimed_signer).as_ref() == Some(key);
        let in_registry = view
            .state
            .entries()
            .iter()
            .filter(|entry| entry.record().is_some_and(|it| it.approvals.iter().any(by_key)));
        let mut seals = in_registry.flat_map(|entry| entry.seals().unwrap_or_default()).filter(|seal| seal.is_by(key));
        // Only a file with one approval shows whose signature was found to be intact.
        let alone = files.iter().filter_map(|found| match &found.file.as_ref().ok()?.approvals[..] {
            [signed] if by_key(signed) => Some((found, signed)),
            _ => None,
        });
        let in_folder = || {
            alone.into_iter().find(|(found, _)| is_intact(found)).map(|(_, signed)| signed.approval.approver.clone())
        };
        Ok(in_folder().or_else(|| seals.next().map(|seal| seal.approval().approver.clone())))
    }

    /// Trusts the signer's own key under the name that it has signed with before, for this project.
    pub fn resume_name(&self, by: &Signer) -> Result<(), Error> {
        self.prove_enroller(by)?;
        let project = self.view()?.site.project.ok_or(Refusal::NothingShared)?;
        let name = self.name_of_key(by.public_key())?.filter(|name| crate::signing::name_fault(name).is_none());
        let name = name.ok_or_else(|| Refusal::NoSuchApprover(by.public_key().fingerprint()))?;
        let limit = namespace(Scope::Project, &project);
        Ok(self.common.trust.edit()?.add(&name, Some(&limit), by.public_key(), "its earlier name")?)
    }
}

pub(in crate::registry) fn marks_of_notices(files: &[Found], key: &PublicKey) -> impl Iterator<Item = String> {
    let notices = files.iter().filter_map(|found| found.file.as_ref().ok()?.withdrawn.as_ref());
    let theirs = notices.filter(|signed| claimed_signer(&signed.signature).as_ref() == Some(key));
    theirs.map(|signed| Retired::mark_of(&signed.notice.signed_bytes()))
}

impl View<'_> {
    fn shared_files(&self) -> Result<Vec<Found>, Error> {
        Ok(self.shared_folder()?.0.memories()?)
    }

    /// Returns the files that are checked out, and those that a sync would read, if the project is a shared one.
    pub(in crate::registry) fn shared_project_and_files(&self) -> Option<(String, Vec<Found>)> {
        let incoming = self.config.sync_from.as_ref().and_then(|_| self.incoming_folder().ok());
        let folders = self.shared_folder().into_iter().chain(incoming).filter(|(_, project)| project.is_some());
        let files = folders.filter_map(|(folder, _)| folder.memories().ok()).reduce(|mut all, more| {
            all.extend(more);
            all
        });
        self.site.project.clone().zip(files)
    }

    fn draft_roster(&self, key: &PublicKey) -> Result<Draft, Error> {
        let (folder, known) = self.shared_folder()?;
        known.as_ref().map(|project| self.require_joined(project)).transpose()?;
        let ours =
            self.project().ok_or_else(|| Refusal::Roster("this folder has no project; run `govmem init`".into()))?;
        let text = folder.roster().map_err(Refusal::Roster)?.unwrap_or_default();
        let (chain, accepted) =
            (Chain::parse(&text, &ours.id).map_err(Refusal::Roster)?, self.trust.roster_of(&ours.id));
        if chain.head() != accepted.head {
            let fault = accepted.head.and_then(|head| chain.break_with(head));
            return Err(
                Refusal::Roster(fault.unwrap_or_else(|| "it has a version that no sync has taken in".into())).into()
            );
        }
        let limit = namespace(Scope::Project, &ours.id);
        let may_sign =
            chain.head().is_none() || chain.latest.members.iter().any(|it| it.signs_rosters && it.key == *key);
        let own = self.trust.signing_entry(key, &limit).filter(|own| may_sign && !own.host);
        // Whoever signs their own leaving is no longer trusted here.
        if own.is_none() && !(may_sign && accepted.own.has_left(key)) {
            return Err(Refusal::UntrustedKey {
                fingerprint: key.fingerprint(),
                task: "sign this project's roster".into(),
            }
            .into());
        }
        let mut people = accepted.people();
        let lines = self.trust.approvers.iter().filter(|line| !line.host && !line.from_roster && line.covers(&limit));
        // A key may have two names here, and is listed under the one that it signs with.
        for line in lines {
            let name = self.trust.signing_entry(&line.key, &limit).map_or(&line.name, |entry| &entry.name).clone();
            let signs_rosters = line.signs_rosters || line.key == *key;
            match people.members.iter_mut().find(|member| member.key == line.key) {
                Some(member) => member.signs_rosters |= signs_rosters,
                None => people.members.push(Member { name, key: line.key.clone(), signs_rosters }),
            }
        }
        if !people.members.iter().any(|member| member.signs_rosters) {
            return Err(Refusal::Roster("nobody would be left to sign the next version".into()).into());
        }
        // A newcomer can start only from a key that has signed some version.
        let is_new = people != chain.latest || chain.signers().all(|signer| signer.key != *key);
        let roster = Roster::of(&people, chain.head().map_or(0, |(version, _)| version) + usize::from(is_new), is_new);
        let text = text.lines().flat_map(|line| [line, "\n"]).collect();
        let project = ProjectFile::new(&ours.id, &ours.name);
        Ok(Draft { folder, project, is_first_file: known.is_none(), text, chain, people, roster })
    }
}
