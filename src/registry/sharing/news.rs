//! What a pull has brought, before anyone syncs. A workspace can take away at once, and adds only by a sync.

use std::path::Path;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::with_its_project;
use crate::disk::{Cached, FileStamp, StoreError, made_by};
use crate::record::text::gist;
use crate::record::{Record, Scope, Status};
use crate::registry::Registry;
use crate::registry::view::View;
use crate::shared_folder::{Claim, FOLDER, Folder, Found, Policy};
use crate::signing::namespace;
use crate::store::Entries;

const MAX_FOLDERS_KEPT: usize = 32;

/// How a checkout's shared folder is ahead of the registry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct SharedNews {
    /// Whether the folder is of a project that this clone has not joined.
    pub never_synced: bool,
    /// Whether a sparse checkout hides the folder, so that no notice counts before a sync.
    pub is_hidden: bool,
    /// How many memories a sync would change. A new roster counts as one.
    pub changes: usize,
}

/// For each state of a folder, how many changes it was found to hold. It only decides on a hint.
#[derive(Default, Serialize, Deserialize)]
struct Counted(Vec<(u64, usize)>);

impl Cached for Counted {
    const NAME: &str = "news";
    const MAKER: u64 = made_by!("news.rs");

    fn is_sound(&self) -> bool {
        true
    }
}

impl Registry {
    /// Reads the files only if the folder has changed since they were last counted. It starts no program.
    pub(in crate::registry) fn shared_news<S: Entries>(&self, view: &View<'_, S>) -> SharedNews {
        let folder = view.folder_on_disk().filter(|_| self.config().signers.is_none());
        let Some(project) = folder.and_then(|folder| folder.project().ok()?) else {
            return SharedNews { is_hidden: view.hides_the_folder(), ..SharedNews::default() };
        };
        if view.site.project != Some(project.id) {
            return SharedNews { never_synced: true, ..SharedNews::default() };
        }
        let state = view.checkout.root().map(state_of);
        let Counted(known) = self.common.cache.load().unwrap_or_default();
        let counted = known.iter().find(|(other, _)| Some(*other) == state).map(|(_, changes)| *changes);
        let count = || {
            let folder = with_its_project(Folder::of(view.checkout.root()?).ok()?).ok()?;
            let synced = self.preview_sync_of(self.view().ok()?, folder).ok()?;
            let changes = synced.changes() + usize::from(synced.roster.is_some_and(|roster| roster.is_new));
            self.note_news(state, changes);
            Some(changes)
        };
        SharedNews { changes: counted.or_else(count).unwrap_or(0), ..SharedNews::default() }
    }

    pub(super) fn state_of_shared_folder(&self) -> Result<Option<u64>, StoreError> {
        Ok(self.view()?.checkout.root().map(state_of))
    }

    pub(super) fn note_news(&self, state: Option<u64>, changes: usize) {
        let Counted(mut known) = self.common.cache.load().unwrap_or_default();
        known.retain(|(other, _)| Some(*other) != state);
        known.splice(0..0, state.map(|state| (state, changes)));
        known.truncate(MAX_FOLDERS_KEPT);
        self.common.cache.save(&Counted(known));
    }
}

/// git writes each file anew, and that changes its folder.
fn state_of(root: &Path) -> u64 {
    xxh3_64(format!("{:?}", (root, FileStamp::at(&root.join(FOLDER)))).as_bytes())
}

impl<S: Entries> View<'_, S> {
    pub(in crate::registry) fn folder_on_disk(&self) -> Option<&Folder> {
        let open = |root: &Path| root.join(FOLDER).is_dir().then(|| Folder::of(root).ok())?;
        self.shared.get_or_init(|| self.checkout.root().and_then(open)).as_ref()
    }

    /// Only git knows whether there is one. A key that is trusted for this project alone is a teammate's.
    fn hides_the_folder(&self) -> bool {
        let limit = namespace(Scope::Project, self.site.project.as_deref().unwrap_or_default());
        self.trust.approvers.iter().any(|approver| approver.namespaces.is_some() && approver.covers(&limit))
            && self
                .checkout
                .workspace()
                .is_some_and(|files| files.why_left_out(&Folder::project_path(), true).is_some())
    }

    /// Returns what a trusted key's notice in this checkout says has become of a record.
    pub(in crate::registry) fn pulled_notice(&self, record: &Record) -> Option<Status> {
        let Found { path, file } =
            self.folder_on_disk().filter(|_| record.scope == Scope::Project)?.notice_for(&record.id)?;
        let policy = Policy { trust: Some(&self.trust), ..Policy::of_anyone(&record.owner) };
        let Claim::Withdrawn(verified, content) = policy.judge(&file.ok()?, &path).ok()? else { return None };
        let notice = verified.notice();
        let has_its_text = notice.erased.as_ref().is_some_and(|erased| erased.is(&record.text))
            || content.is_some_and(|content| gist(&content.text) == gist(&record.text));
        (has_its_text && notice.id == record.id).then_some(notice.status)
    }
}
