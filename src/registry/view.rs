//! Everything that one operation decides on, read once.

use std::cell::{LazyCell, OnceCell};
use std::ops::Deref;
use std::sync::Arc;

use super::capture::barred::BarredTexts;
use super::projects::place::Site;
use super::{Refusal, Registry};
use crate::config::Config;
use crate::disk::StoreError;
use crate::evidence::Checkout;
use crate::record::{MemoryId, Record, Status, Timestamp};
use crate::selection::{Audience, Gate, Rivals};
use crate::shared_folder::Folder;
use crate::signing::{Proofs, TrustList};
use crate::store::{Body, Entries, Entry, Project, State};

const PROOFS_WORTH_SAVING: usize = 64;

/// Recall looks at a snapshot, and all else at the whole state.
pub(super) struct View<'a, S = Arc<State>> {
    pub config: &'a Config,
    pub state: S,
    pub trust: Arc<TrustList>,
    pub proofs: &'a Proofs,
    pub site: Site,
    pub audience: Audience,
    pub checkout: Checkout,
    pub now: Timestamp,
    pub barred: OnceCell<BarredTexts>,
    /// The checkout's shared folder, if it has one.
    pub shared: OnceCell<Option<Folder>>,
}

impl Registry {
    pub(super) fn view(&self) -> Result<View<'_>, StoreError> {
        self.view_of(self.common.store.load()?)
    }

    pub(super) fn view_of<S: Entries>(&self, state: S) -> Result<View<'_, S>, StoreError> {
        let (config, site) = (self.config(), self.site_in(&state)?);
        Ok(View {
            config,
            trust: self
                .common
                .served
                .as_ref()
                .map_or_else(|| self.common.trust.load(), |served| Ok(served.contents()?.trust))?,
            proofs: &self.common.proofs,
            audience: audience(config, &site, &state),
            state,
            checkout: Checkout::new(site.root.clone(), &self.common.files),
            site,
            now: config.now(),
            barred: OnceCell::new(),
            shared: OnceCell::new(),
        })
    }
}

pub(super) fn audience(config: &Config, site: &Site, state: &impl Entries) -> Audience {
    Audience {
        checkout: site.checkout.clone(),
        project: site.project.clone(),
        identity: config.identity.clone().or_else(|| Some(state.member()?.role.clone())),
        team: state.member().map(|member| member.team.clone()),
        scopes: config.scopes.clone(),
        privacy: config.allowed_privacy.clone(),
    }
}

pub(super) fn find<'a>(state: &'a State, id: &str) -> Result<(&'a MemoryId, &'a Arc<Entry>), Refusal> {
    state.get(id).and_then(|entry| Some((entry.id()?, entry))).ok_or_else(|| Refusal::NotFound(id.to_owned()))
}

impl<S: Entries> View<'_, S> {
    pub(super) fn with_gate_among<T>(
        &self,
        rivals: impl Deref<Target = Rivals>,
        decide: impl FnOnce(&Gate<'_>) -> T,
    ) -> T {
        let staleness = &|record: &Record| self.checkout.staleness(record);
        decide(&Gate {
            state: &self.state,
            trust: &self.trust,
            proofs: self.proofs,
            audience: &self.audience,
            rivals: &rivals,
            now: self.now,
            staleness,
            pulled_notice: &|record| self.pulled_notice(record),
        })
    }
}

impl View<'_> {
    pub(super) fn with_gate<T>(&self, decide: impl FnOnce(&Gate<'_>) -> T) -> T {
        let rivals = LazyCell::new(|| Rivals::among(&self.state, &self.audience, self.now));
        let decision = self.with_gate_among(rivals, decide);
        self.save_proofs();
        decision
    }

    /// Spares later processes the signatures that a pass over many entries has checked.
    pub(super) fn save_proofs(&self) {
        self.proofs.save(PROOFS_WORTH_SAVING, self.state.entries().len());
    }

    pub(super) fn project(&self) -> Option<&Project> {
        self.state.projects.iter().find(|project| Some(&project.id) == self.site.project.as_ref())
    }

    /// Whether an entry belongs in this place's lists. One with no known project is listed everywhere.
    pub(super) fn lists(&self, entry: &Entry) -> bool {
        let project = match entry.body() {
            Body::Record(record) => self.state.project_of(record).map(|project| &project.id),
            Body::Erased(tombstone) => tombstone.project.as_ref(),
            Body::Damaged(_) => None,
        };
        project.is_none() || project == self.site.project.as_ref()
    }

    /// Yields this place's entries with their positions and ids, oldest first.
    pub(super) fn listed(&self) -> impl Iterator<Item = (usize, &MemoryId, &Entry)> {
        let entries = self.state.entries().iter().enumerate().filter(|(_, entry)| self.lists(entry));
        entries.filter_map(|(position, entry)| Some((position, entry.id()?, &**entry)))
    }

    /// Shows `look` each of those. It is for a pass over them all, which need not keep them.
    pub(super) fn for_each_listed(&self, mut look: impl FnMut(&MemoryId, &Entry)) {
        self.state.for_each(
            |_| true,
            |entry| entry.id().filter(|_| self.lists(entry)).into_iter().for_each(|id| look(id, entry)),
        );
    }

    /// Shows `look` those of [`Self::promoted_here`] that are wanted, without keeping them.
    pub(super) fn for_each_promoted(&self, is_wanted: impl Fn(&Entry) -> bool, mut look: impl FnMut(&Entry, &Record)) {
        self.state.for_each(
            |entry| entry.status() == Status::Promoted && is_wanted(entry),
            |entry| entry.record().filter(|it| self.audience.owns(it)).into_iter().for_each(|it| look(entry, it)),
        );
    }

    /// Yields the promoted records of this checkout, this project and this person, oldest first.
    pub(super) fn promoted_here(&self) -> impl Iterator<Item = (&Entry, &Record)> {
        let records = self.state.entries().iter().filter_map(|entry| Some((&**entry, entry.record()?)));
        records.filter(|(_, record)| record.status == Status::Promoted && self.audience.owns(record))
    }

    /// Returns the site to judge a record in, when that is not this one.
    pub(super) fn foreign_site(&self, record: &Record) -> Option<Site> {
        if self.audience.owns(record) { None } else { Site::of_record(&self.state, record) }
    }

    /// Runs `check` on the record's own checkout, since another project's files prove nothing about it.
    pub(super) fn in_checkout_of<T>(&self, record: &Record, check: impl FnOnce(&Checkout) -> T) -> T {
        match self.foreign_site(record) {
            Some(site) => check(&self.checkout.at(site.root)),
            None => check(&self.checkout),
        }
    }
}
