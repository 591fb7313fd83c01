//! Copies served memories into instruction files, for hosts that read nothing else.
//!
//! One lock covers each reading of the registry together with the edits that follow from it. So a line that an
//! export writes as a memory is being revoked is still there when the revocation comes to remove it.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::unexport::{exported_as, left_behind};
use super::view::View;
use super::{Error, Refusal, Registry};
use crate::disk::{Lock, StoreError};
use crate::instructions::{Exported, Fate, Revised, Target, Written};
use crate::record::{Candidate, Draft, Privacy, Record, Scope, Status};
use crate::selection::{Gate, Reason, Receipt};
use crate::workspace::is_git_root;

impl Registry {
    /// Lists what is served here, but for `private` memories, under `## Memories` in the file of each scope.
    ///
    /// The files are `AGENTS.md`, `AGENTS.local.md` and the person's own `AGENTS.md`. It removes its own lines for
    /// what is no longer served, and touches no others. A file with nothing to hold is not made, nor reported.
    pub fn export_instructions(&self) -> Result<Vec<Exported>, StoreError> {
        let _lock = self.lock_instruction_files()?;
        // A revocation looks in the folders that the registry knows, and a worktree may not be one yet.
        if self.view()?.site.project.is_some() {
            let mut write = self.write()?;
            self.ensure_bound(&mut write, true)?;
            write.commit_additions()?;
        }
        let view = self.view()?;
        let scopes = [Scope::Project, Scope::Local, Scope::User];
        let export = |gate: &Gate<'_>| scopes.map(|scope| view.export(gate, scope));
        Ok(view.with_gate(export).into_iter().flatten().collect())
    }

    pub(super) fn lock_instruction_files(&self) -> Result<Lock, StoreError> {
        Lock::acquire(&self.config().instructions_lock_path(), self.config().lock_timeout)
    }

    pub(super) fn write_unreviewed(&self, candidate: Candidate) -> Result<Written, Error> {
        let (draft, view) = (candidate.0, self.view()?);
        if !view.config.remember_writes_files {
            return Err(Refusal::field("rememberWritesFiles", "is not set, so a text must be reviewed first").into());
        }
        let problems = Draft { is_cleared: false, ..draft.clone() }.problems();
        if !problems.is_empty() {
            return Err(Refusal::Invalid(problems).into());
        }
        let target = view.target(draft.scope).ok_or_else(|| Refusal::field("scope", "has no instruction file here"))?;
        let _lock = self.lock_instruction_files()?;
        let line = target.edit(|file| file.append([(&*draft.text, None)]));
        let line = line.map_err(|fault| Refusal::field("file", format!("`{}` {fault}", target.path.display())))?;
        Ok(Written { path: target.path, line })
    }
}

/// A file is sent whatever the agent touches, so a memory's `paths` have to be said.
pub(super) fn wording(record: &Record) -> String {
    if record.paths.is_empty() {
        record.text.clone()
    } else {
        format!("For `{}`: {}", record.paths.join("`, `"), record.text)
    }
}

impl<S> View<'_, S> {
    pub(super) fn target(&self, scope: Scope) -> Option<Target> {
        match scope {
            Scope::User => Some(Target::of_user(self.config.user_instructions_path())),
            Scope::Project | Scope::Local => Some(Target::in_project(self.checkout.root()?, scope)),
            Scope::Team => None,
        }
    }
}

impl View<'_> {
    fn export(&self, gate: &Gate<'_>, scope: Scope) -> Option<Exported> {
        let mut texts = HashSet::new();
        let wanted: Vec<(Receipt, String)> = (self.promoted_here())
            .filter(|(_, record)| record.scope == scope && record.privacy != Privacy::Private)
            .filter(|(entry, record)| {
                gate.verdict(&record.id, entry).reason == Reason::Served && texts.insert(entry.fingerprints().text)
            })
            .map(|(_, record)| (Receipt::new(&record.id, record.digest()), wording(record)))
            .collect();
        let target = self.target(scope).filter(|target| !wanted.is_empty() || target.with_items().is_some())?;

        let mut exported =
            Exported { path: target.path.clone(), warning: self.exposure(scope, &target.path), ..Exported::default() };
        let mut missing: HashMap<&Receipt, &String> = wanted.iter().map(|(receipt, text)| (receipt, text)).collect();
        let mut doubtful = None;
        let edit = target.edit(|file| {
            let revised = file.revise(|receipt, words| match missing.remove(receipt) {
                Some(text) => Some((Fate::Keep, text.clone())),
                None if self.state.get(receipt.id()).is_some_and(|entry| entry.status() == Status::Erased) => {
                    let text = left_behind(&self.state, receipt, words);
                    if text.is_none() {
                        doubtful =
                            Some(format!("still has a line with the id of the erased `{}`; check it", receipt.id()));
                    }
                    Some((Fate::Remove, text?))
                }
                None => {
                    let text = self.to_remove(receipt, scope).map(wording);
                    Some((Fate::Remove, text.or_else(|| left_behind(&self.state, receipt, words))?))
                }
            });
            let added: Vec<_> = wanted.iter().filter(|(receipt, _)| missing.contains_key(receipt)).collect();
            file.append(added.iter().map(|(receipt, text)| (&**text, Some(receipt))))?;
            Ok((added.iter().map(|(receipt, _)| receipt.id().clone()).collect(), revised))
        });
        exported.warning = doubtful.or(exported.warning);
        match edit {
            Ok((added, revised)) => {
                (exported.added, exported.memories) = (added, wanted.len());
                for Revised { receipt, fate, edits } in revised {
                    if fate == Fate::Keep { &mut exported.restored } else { &mut exported.removed }
                        .push(receipt.id().clone());
                    exported.dropped.extend(edits);
                }
            }
            Err(fault) => exported.fault = Some(fault),
        }
        Some(exported)
    }

    /// What is in use in another project or scope, as in a clone that is not bound, is not this export's to judge.
    fn to_remove(&self, receipt: &Receipt, scope: Scope) -> Option<&Record> {
        let is_judged_here = |record: &&Record| {
            record.status != Status::Promoted || (record.scope == scope && self.audience.owns(record))
        };
        exported_as(&self.state, receipt).filter(is_judged_here)
    }

    fn exposure(&self, scope: Scope, path: &Path) -> Option<String> {
        let files = self.checkout.workspace().filter(|files| scope == Scope::Local && is_git_root(files.root()))?;
        (!files.is_ignored(&files.relative(path)?, false))
            .then(|| "is not in `.gitignore`, so it could be committed".into())
    }
}
