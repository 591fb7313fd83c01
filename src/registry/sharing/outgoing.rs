//! Works out which shared files must be written, without putting an older state in the place of a newer one.

use foldhash::{HashMap, HashSet};

use super::biography::Biographies;
use super::{PassedOver, Shared, Transfer};
use crate::record::{
    Content, ErasedText, Event, MemoryId, Notice, NoticeVersion, Privacy, Record, Role, Scope, SignedApproval, Status,
    quoted,
};
use crate::registry::view::{View, find};
use crate::registry::{Error, Refusal};
use crate::selection::approval_of;
use crate::shared_folder::{Claim, FOLDER, Folder, Found, MemoryFile, Policy, ProjectFile};
use crate::signing::{VerifiedApproval, is_host_name};
use crate::store::{Body, Entry};

const ANOTHER_MEMORY: &str = "its file holds another signed memory with this id; delete it to replace it";

pub(super) enum Step {
    Nothing,
    Unchanged,
    Approved(Box<MemoryFile>),
    /// With the record, unless it was erased. The notice lacks its signer's name.
    Withdrawn(Box<Notice>, Option<Box<Record>>),
}

pub(super) struct Plan {
    pub folder: Folder,
    pub project: ProjectFile,
    pub is_first: bool,
    /// One for each of `report.written`.
    pub steps: Vec<Step>,
    pub report: Shared,
}

impl View<'_> {
    /// There is no plan for a place that has no project yet.
    pub(super) fn plan_share(&self, only: Option<&[&str]>) -> Result<Option<Plan>, Error> {
        let chosen = only.into_iter().flatten().map(|id| Ok(find(&self.state, id)?.0));
        let chosen: HashSet<&MemoryId> = chosen.collect::<Result<_, Refusal>>()?;
        let (folder, known) = self.shared_folder()?;
        known.as_ref().map(|project| self.require_joined(project)).transpose()?;
        let Some(ours) = self.project() else {
            return chosen.iter().next().map_or(Ok(None), |id| Err(Refusal::NotFound(id.to_string()).into()));
        };
        let (found, biographies) = (folder.memories()?, Biographies::of(&self.state));
        let by_path: HashMap<&str, &Found> = found.iter().map(|found| (&*found.path, found)).collect();
        let by_id: HashMap<&MemoryId, &Found> =
            found.iter().filter_map(|found| Some((found.file.as_ref().ok()?.id()?, found))).collect();

        let ignored = self.checkout.workspace().is_some_and(|files| files.is_ignored(FOLDER, true));
        let (mut steps, mut report) = (Vec::new(), Shared { ignored, ..Shared::default() });
        for (id, entry) in self.state.entries().iter().filter_map(|entry| Some((entry.id()?, entry))) {
            let usual = Folder::path_of(id);
            let present = by_path.get(&*usual).or_else(|| by_id.get(id)).copied();
            let (past, is_chosen) = (biographies.get(id), chosen.contains(id));
            let is_wanted = |id: &MemoryId| only.is_none() || chosen.contains(id);
            let may_travel = shareable(entry, &ours.id);
            let withdrawal = match may_travel {
                Ok(()) => past.withdrawal(id, entry.status(), self.now),
                // After an erasure, the id may have gone to the same text in another project, scope or privacy.
                Err(_) => past.erasure.clone().filter(|_| holds_text_of(present, entry)),
            };
            let status = withdrawal.as_ref().map_or(entry.status(), |event| event.action.leads_to());
            let has_a_void_notice = || {
                let notice = present.and_then(|found| {
                    Some((found.file.as_ref().ok().filter(|it| it.withdrawn.is_some())?, &found.path))
                });
                notice.is_some_and(|(file, path)| self.policy(&ours.id).judge(file, path).is_err())
            };
            let step = match (may_travel, &withdrawal) {
                (Err(_), Some(erasure)) => self.withdrawn_step(entry, erasure, true, present, &ours.id),
                (Err(reason), _) if is_chosen => Err(reason),
                // A teammate's memory that this branch lacks may be from a pull request that was closed.
                (Ok(()), None) if present.is_none() && past.has_travelled && !past.is_approved_here && !is_chosen => {
                    Ok(Step::Nothing)
                }
                (Ok(()), _) if entry.status() == Status::Promoted && is_wanted(id) => {
                    self.approved_step(entry, present, &ours.id)
                }
                // A second signature on a teammate's notice would conflict with theirs on another branch.
                (Ok(()), Some(event)) if event.actor.role == Role::Sync && !is_chosen && !has_a_void_notice() => {
                    Ok(Step::Nothing)
                }
                // A replaced memory goes with its successor, or the others would have neither.
                (Ok(()), Some(event)) if is_chosen || event.successor.as_ref().is_none_or(is_wanted) => {
                    self.withdrawn_step(entry, event, past.has_travelled, present, &ours.id)
                }
                _ => Ok(Step::Nothing),
            };
            let file = present.map_or(usual, |found| found.path.clone());
            let passed_over = |reason| PassedOver::new(Some(id), present.map(|found| &*found.path), reason);
            match step {
                Ok(Step::Nothing) if is_chosen => {
                    report.refused.push(passed_over(format!("its status is `{}`", entry.status())));
                }
                Ok(Step::Nothing) => {}
                Ok(Step::Unchanged) => report.unchanged += 1,
                Ok(step) => {
                    let reason = withdrawal.and_then(|event| event.reason);
                    report.written.push(Transfer { id: id.clone(), status, file, reason });
                    steps.push(step);
                }
                Err(reason) if is_chosen || status != Status::Promoted => {
                    report.refused.push(passed_over(reason));
                }
                Err(reason) => report.skipped.push(passed_over(reason)),
            }
        }
        for Found { path, file } in found.iter().filter(|_| only.is_none()) {
            if let Some((notice, record)) = file.as_ref().ok().and_then(|file| self.forgotten(file, path, &ours.id)) {
                let (id, status, reason) = (notice.id.clone(), notice.status, notice.reason.clone());
                report.written.push(Transfer { id, status, file: path.clone(), reason });
                steps.push(Step::Withdrawn(Box::new(notice), record.map(Box::new)));
            }
        }
        let is_first = known.is_none();
        Ok(Some(Plan { folder, project: ProjectFile::new(&ours.id, &ours.name), is_first, steps, report }))
    }

    /// Drafts the notice for a file whose memory was withdrawn here, and which a restored registry no longer has.
    fn forgotten(&self, file: &MemoryFile, path: &str, project: &str) -> Option<(Notice, Option<Record>)> {
        let content = file.memory.as_ref().filter(|content| self.state.get(&content.id).is_none())?;
        let logged = self.state.forgotten(&content.id, &content.text, Some(project))?;
        let said = file.withdrawn.as_ref().map_or(Status::Promoted, |signed| signed.notice.status);
        if logged.status == Status::Rejected || logged.status.finality() <= said.finality() {
            return None;
        }
        let record = (logged.status != Status::Erased).then(|| content.record(path, self.now));
        let erased = record.is_none().then(|| logged.text.clone());
        Some((notice(&logged.event(), record.as_ref(), erased), record))
    }

    fn approved_step(&self, entry: &Entry, present: Option<&Found>, project: &str) -> Result<Step, String> {
        approval_of(entry, &self.trust).map_err(|cause| cause.to_string())?;
        let Some(record) = entry.record() else { return Ok(Step::Nothing) };
        let travels = |signed: &&SignedApproval| {
            record.has_terms_of(&signed.approval)
                && !is_host_name(&signed.approval.approver)
                && VerifiedApproval::made_elsewhere(record, signed, Some(&self.trust)).is_ok()
        };
        let mut approvals: Vec<SignedApproval> = record.approvals.iter().filter(travels).cloned().collect();
        approvals.sort_by_cached_key(|signed| signed.approval.order());
        let newest = approvals.last().ok_or_else(|| {
            format!("only a host's key approved it; `govmem renew {}` signs it with yours", record.id)
        })?;
        let Some(Found { path, file }) = present else {
            return Ok(Step::Approved(Box::new(MemoryFile::approved(record, approvals))));
        };
        let file = file.as_ref().map_err(|fault| format!("its file is in the way: {fault}; mend or delete it"))?;
        let is_ours = file.memory.as_ref() == Some(&Content::of(record));
        if is_ours && file.withdrawn.is_none() && file.approvals.contains(newest) {
            return Ok(Step::Unchanged);
        }
        let is_newer =
            |claim| matches!(claim, Claim::Approved(_, theirs) if theirs.approval().order() > newest.approval.order());
        // A signature by anyone is someone's work, which only a person should throw away.
        match Policy::of_anyone(project).judge(file, path) {
            Ok(Claim::Withdrawn(taken, _)) if self.policy(project).judge(file, path).is_err() => {
                Err(untrusted_notice(taken.notice()))
            }
            Ok(Claim::Withdrawn(taken, _)) => {
                Err(format!("its file says that it was {}; run `govmem sync`", taken.notice().status))
            }
            Ok(_) if !is_ours => Err(ANOTHER_MEMORY.into()),
            Ok(_) if self.policy(project).judge(file, path).is_ok_and(is_newer) => Ok(Step::Unchanged),
            _ => Ok(Step::Approved(Box::new(MemoryFile::approved(record, approvals)))),
        }
    }

    fn withdrawn_step(
        &self,
        entry: &Entry,
        event: &Event,
        has_travelled: bool,
        present: Option<&Found>,
        project: &str,
    ) -> Result<Step, String> {
        let file = present.and_then(|found| found.file.as_ref().ok());
        let (status, is_there) = (event.action.leads_to(), holds_text_of(present, entry));
        let judged =
            |policy: Policy<'_>| present.zip(file).and_then(|(found, file)| policy.judge(file, &found.path).ok());
        match (judged(self.policy(project)), judged(Policy::of_anyone(project))) {
            (Some(Claim::Withdrawn(taken, _)), _) if taken.notice().status.finality() >= status.finality() => {
                return Ok(Step::Unchanged);
            }
            _ if !has_travelled && !is_there => return Ok(Step::Nothing),
            (_, Some(Claim::Withdrawn(taken, _))) if taken.notice().status.finality() > status.finality() => {
                return Err(untrusted_notice(taken.notice()));
            }
            (Some(_), _) if !is_there => return Err(ANOTHER_MEMORY.into()),
            _ => {}
        }
        let (erased, record) = match entry.body() {
            Body::Erased(tombstone) => (Some(tombstone.text()), None),
            // The text was started over, which must not put it back in the folder. An event's id is random.
            _ if status == Status::Erased => (Some(ErasedText::of(&event.id, entry.text())), None),
            _ => (None, entry.record().cloned()),
        };
        Ok(Step::Withdrawn(Box::new(notice(event, record.as_ref(), erased)), record.map(Box::new)))
    }
}

fn notice(event: &Event, record: Option<&Record>, erased: Option<ErasedText>) -> Notice {
    Notice {
        status: event.action.leads_to(),
        id: event.memory.clone(),
        reason: event.reason.clone(),
        successor: event.successor.clone(),
        digest: record.map(Record::digest),
        erased,
        approver: String::new(),
        at: event.at,
        version: NoticeVersion::One,
    }
}

fn holds_text_of(present: Option<&Found>, entry: &Entry) -> bool {
    let content = present.and_then(|found| found.file.as_ref().ok()?.memory.as_ref());
    content.is_some_and(|content| entry.stands_for(&content.text))
}

fn untrusted_notice(Notice { status, approver, .. }: &Notice) -> String {
    format!("its file says that {} had it {status}; trust their key and sync, or delete the file", quoted(approver))
}

/// Says why an entry can never be in this project's folder, whatever its status.
fn shareable(entry: &Entry, project: &str) -> Result<(), String> {
    match entry.body() {
        Body::Record(record) if record.scope != Scope::Project => Err(format!("its scope is `{}`", record.scope)),
        Body::Record(record) if record.privacy == Privacy::Private => Err("it is `private`".into()),
        Body::Record(record) if record.owner == project => Ok(()),
        Body::Erased(tombstone) if tombstone.project.as_deref() == Some(project) => Ok(()),
        Body::Damaged(_) => Err("its line in the registry is damaged".into()),
        Body::Record(_) | Body::Erased(_) => Err("it belongs to another project".into()),
    }
}
