//! The ways in which a withdrawal was, or could be, undone. None of them passes in silence.

use serde::Serialize;

use crate::disk::{self, StoreError};
use crate::record::{MemoryId, Scope, Status, printable, words};
use crate::registry::Registry;
use crate::registry::projects::marks::Astray;
use crate::registry::unexport::remove_items;
use crate::registry::view::View;
use crate::selection::approval_of;
use crate::store::{Entries, Project};

const IDS_NAMED: usize = 5;

words! {
    /// What an [`Alert`] is about.
    #[non_exhaustive]
    AlertKind {
        /// The registry's file had memories from before their withdrawal. They are not served.
        Restored = "restored",
        /// An instruction file has exported lines of memories that are withdrawn, or whose key is not trusted.
        StillExported = "still-exported",
        /// Some events cannot be read whole.
        DamagedHistory = "damaged-history",
        /// The log of withdrawals cannot be read, so a restored file would undo them.
        NoWithdrawalLog = "no-withdrawal-log",
        /// This folder is not bound to the project that it seems to be, or no longer.
        Unbound = "unbound",
    }
}

/// Something that a person should see to. It holds no memory's text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Alert {
    /// What it is about.
    pub kind: AlertKind,
    /// What happened.
    pub detail: String,
    /// The next step.
    pub remedy: String,
    /// The memories that it concerns.
    pub ids: Vec<MemoryId>,
}

impl Alert {
    fn new(kind: AlertKind, detail: String, remedy: &str) -> Self {
        Self { kind, detail, remedy: remedy.to_owned(), ids: Vec::new() }
    }
}

impl Registry {
    /// Returns what has gone wrong with the registry, and with this place's instruction files.
    pub fn alerts(&self) -> Result<Vec<Alert>, StoreError> {
        let view = self.view()?;
        let mut alerts = self.quick_alerts(&view)?;
        let damaged = view.state.damaged_events();
        if damaged > 0 {
            let detail = format!("{damaged} of the history's events cannot be read whole");
            alerts.push(Alert::new(AlertKind::DamagedHistory, detail, "run `govmem repair`"));
        }
        if let Some(fault) = view.state.withdrawal_log_fault() {
            let detail = format!("a restored registry could undo withdrawals: {fault}");
            alerts.push(Alert::new(AlertKind::NoWithdrawalLog, detail, "make that file readable, or move it away"));
        }
        Ok(alerts)
    }

    /// Returns those that bear on what a model is sent. It reads the whole registry only if lines were exported.
    pub(in crate::registry) fn quick_alerts<S: Entries>(&self, view: &View<'_, S>) -> Result<Vec<Alert>, StoreError> {
        let (revived, mut alerts) = (self.common.store.revived(), Vec::new());
        if !revived.is_empty() {
            let detail = format!(
                "the registry was restored from an older copy, or merged with one, from before the withdrawal of {}; \
                 what was withdrawn stays so",
                named(&revived)
            );
            let remedy = "see whether other recent changes are missing, then run `govmem repair`";
            alerts.push(Alert { ids: revived, ..Alert::new(AlertKind::Restored, detail, remedy) });
        }
        // A registry of the first release has no marks, and may not be written to for a long time.
        let project = view.state.projects().iter().find(|project| Some(&project.id) == view.site.project.as_ref());
        if let Some(project) = project.filter(|_| self.common.served.is_none()) {
            self.common.marks.note(project, &view.site);
        }
        alerts.extend(self.common.marks.astray(view.state.projects(), &view.site).map(|astray| unbound(&astray)));
        for target in [Scope::Project, Scope::Local, Scope::User].into_iter().filter_map(|scope| view.target(scope)) {
            let Some(mut file) = target.with_items() else { continue };
            let state = self.common.store.load()?;
            let is_out_of_use = |id: &MemoryId| {
                state
                    .get(id)
                    .is_none_or(|entry| entry.status() != Status::Promoted || approval_of(entry, &view.trust).is_err())
            };
            let items = remove_items(&mut file, &state, is_out_of_use);
            let ids: Vec<MemoryId> = items.iter().map(|item| item.receipt.id().clone()).collect();
            if !ids.is_empty() {
                let detail =
                    format!("`{}` still has the lines of {}, no longer approved", target.path.display(), named(&ids));
                alerts.push(Alert {
                    ids,
                    ..Alert::new(AlertKind::StillExported, detail, "run `govmem export --instructions`")
                });
            }
        }
        Ok(alerts)
    }
}

fn unbound(astray: &Astray<'_>) -> Alert {
    let join = |project: &Project| format!("run `govmem init --project {}`", disk::shell_word(project.name.as_ref()));
    let (detail, remedy) = match astray {
        Astray::Moved(project, old) => {
            let old = printable(&old.to_string_lossy()).into_owned();
            (format!("this seems to be the project `{}`, which was at `{old}`", project.name), join(project))
        }
        Astray::Replaced(project) => (
            format!(
                "the project `{}` was here, and this is another repository, so it gets none of those",
                project.name
            ),
            format!("if it is the same, {}; otherwise `govmem init`", join(project)),
        ),
        Astray::Worktree => {
            ("this worktree was moved, and its repository has lost it".into(), "run `git worktree repair`".into())
        }
    };
    Alert::new(AlertKind::Unbound, detail, &remedy)
}

fn named(ids: &[MemoryId]) -> String {
    match ids.split_at(ids.len().min(IDS_NAMED)) {
        (first, []) => format!("`{}`", first.join("`, `")),
        (first, more) => format!("`{}` and {} more", first.join("`, `"), more.len()),
    }
}
