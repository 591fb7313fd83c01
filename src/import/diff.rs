//! Compares files with what an earlier import made of them.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use serde::Serialize;

use super::Source;
use super::heritage::{self, NewHeading};
use super::pairing::{Old, Pair, Pairing, Side, Standing};
use crate::disk::StoreError;
use crate::markdown;
use crate::record::text::{self, Fingerprint};
use crate::record::{Draft, MemoryId, Record};
use crate::registry::{Captured, Imported, Refusal, Registry};

/// What has become of the memories that were read from some files before.
///
/// ```
/// use governed_memory::import::{self, Diff};
/// use governed_memory::{Actor, Config, Place, Registry, Role};
///
/// # let folder = tempfile::tempdir()?;
/// # let registry = Registry::open(Config::new(folder.path().join("memory.json")), Place::named("shop"))?;
/// let actor = Actor::new(Role::Import, "setup");
/// let before = import::read("- Every change must pass `make mypy`\n".as_bytes(), "AGENTS.md")?;
/// let old = registry.capture_all(before.candidates, &actor)?.remove(0)?;
///
/// let mut now = [import::read("- Every change must pass `make typecheck`\n".as_bytes(), "AGENTS.md")?];
/// let diff = Diff::of(&registry, &mut now)?;
/// let outcomes = registry.capture_all(now[0].candidates.clone(), &actor)?;
/// assert_eq!(outcomes[0].clone()?.replaces, Some(old.id));
/// assert!(diff.gone(&outcomes).is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Diff {
    /// Each with the text that stands in its place.
    pub(super) changed: Vec<(Gone, String)>,
    pub(super) deleted: Vec<Gone>,
    /// The files that have a unit which has changed, or has come from another file.
    pub(super) edited_files: HashSet<String>,
    new_headings: Vec<NewHeading>,
}

/// A memory in use that its file no longer has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Gone {
    /// Its id.
    pub id: MemoryId,
    /// The file that had it.
    pub file: String,
    /// Its line there, at the latest import that saw it.
    pub line: Option<usize>,
    /// Whether the whole file is gone.
    pub with_its_file: bool,
}

impl Diff {
    /// Marks each candidate as a repeat of its memory, or as its successor. Give them their scope first.
    pub fn of(registry: &Registry, sources: &mut [Source]) -> Result<Self, StoreError> {
        registry.with_imported(|imported, _| Self::among(imported, sources))
    }

    /// Returns the memories whose unit was deleted, or whose successor is not among what their capture stored.
    pub fn gone(&self, outcomes: &[Result<Captured, Refusal>]) -> Vec<&Gone> {
        let replaced: HashSet<&MemoryId> =
            outcomes.iter().flatten().flat_map(|new| new.replaces.iter().chain(&new.absorbs)).collect();
        let orphans = self.changed.iter().map(|(old, _)| old).filter(|old| !replaced.contains(&old.id));
        self.deleted.iter().chain(orphans).collect()
    }

    /// Returns the memories that are served under another heading than their unit now has.
    pub fn new_headings(&self) -> &[NewHeading] {
        &self.new_headings
    }

    /// Makes each of those units the successor of its memory.
    pub fn adopt_new_headings(&mut self, sources: &mut [Source]) {
        let ids: HashSet<MemoryId> = self.new_headings.drain(..).map(|moved| moved.id).collect();
        for unit in sources.iter_mut().flat_map(|source| &mut source.candidates).map(|unit| &mut unit.0) {
            if let Some(old) = unit.same_as.take_if(|old| ids.contains(old)) {
                unit.replaces = Some(old);
            }
        }
    }

    pub(super) fn among(imported: &[Imported<'_>], sources: &mut [Source]) -> Self {
        let drafts = || sources.iter().flat_map(|source| &source.candidates).map(|unit| &unit.0);
        let scopes: HashSet<_> = drafts().map(|unit| (unit.file.as_deref().unwrap_or_default(), unit.scope)).collect();
        let emptied: HashSet<&str> = sources.iter().filter(|it| it.candidates.is_empty()).map(|it| &*it.file).collect();
        let was_read =
            |old: &Imported<'_>| scopes.contains(&(old.file, old.record.scope)) || emptied.contains(old.file);
        let ids: HashSet<&str> = drafts().filter_map(|unit| unit.id.as_deref()).collect();
        let is_open = |old: &&Imported<'_>| was_read(old) || old.has_left || old.is_file_gone;
        let pool: Vec<&Imported<'_>> =
            imported.iter().filter(is_open).filter(|old| !ids.contains(&*old.record.id)).collect();
        if pool.is_empty() {
            return Self::default();
        }

        let units: Vec<Side<'_>> = drafts().filter(|unit| is_followed(unit)).map(side_of).collect();
        let olds: Vec<Old<'_>> = pool.iter().map(|old| old_of(old, was_read(old))).collect();
        let Pairing { pairs, paired_families, .. } = Pairing::of(&olds, &units);
        let standing: HashSet<Fingerprint> = units.iter().filter_map(|unit| unit.keys[0]).collect();
        let is_deleted = |(old, Old { side, family, .. }): &(&&Imported<'_>, &Old<'_>)| {
            let is_missed = match old.record.origin() {
                Some(_) => old.is_file_gone || (old.has_left && was_read(old)),
                None => was_read(old) && side.keys[0].is_some_and(|text| !standing.contains(&text)),
            };
            is_missed && !old.is_edited && !old.record.is_kept() && !paired_families.contains(family)
        };
        let deleted: Vec<&Imported<'_>> = pool.iter().zip(&olds).filter(is_deleted).map(|(old, _)| *old).collect();

        let drafts = sources.iter_mut().flat_map(|source| &mut source.candidates).map(|unit| &mut unit.0);
        let mut units: Vec<&mut Draft> = drafts.filter(|unit| is_followed(unit)).collect();
        let paired: Vec<_> = pool.into_iter().zip(pairs).filter_map(|(old, pair)| Some((old, pair?))).collect();
        heritage::pass_on_privacy(&mut units, &paired);
        let mut diff = Self { new_headings: heritage::follow_headings(&mut units, &paired), ..Self::default() };
        diff.mark(&mut units, &paired);
        diff.leave_behind(&deleted, &mut units, &paired);
        diff
    }

    /// A file that is gone was renamed if another has half of its memories. The rest are then missing from that one.
    fn leave_behind(&mut self, deleted: &[&Imported<'_>], units: &mut [&mut Draft], pairs: &[(&Imported<'_>, Pair)]) {
        let mut moves = BTreeMap::<_, Vec<usize>>::new();
        for (old, pair) in pairs.iter().filter(|(old, _)| old.is_file_gone) {
            moves.entry((old.file, units[pair.unit()].file.clone())).or_default().push(pair.unit());
        }
        let mut missing = HashMap::<&str, usize>::default();
        for old in deleted {
            *missing.entry(old.file).or_default() += 1;
        }
        let renames = moves.iter().filter(|((file, _), moved)| missing.get(file).is_some_and(|n| moved.len() >= *n));
        let heirs: HashMap<&str, usize> = renames.map(|((file, _), moved)| (*file, moved[0])).collect();
        for old in deleted {
            let mut gone = Gone::of(old);
            if let Some(heir) = heirs.get(old.file).map(|heir| &mut *units[*heir]) {
                heir.left_behind.push(gone.id.clone());
                (gone.file, gone.line, gone.with_its_file) = (heir.file.clone().unwrap_or_default(), None, false);
            }
            self.deleted.push(gone);
        }
    }

    fn mark(&mut self, units: &mut [&mut Draft], pairs: &[(&Imported<'_>, Pair)]) {
        let mut successors = HashMap::default();
        for &(old, pair) in pairs {
            let (unit, is_changed) = (&mut *units[pair.unit()], !matches!(pair, Pair::Same(_)));
            if is_changed || unit.file.as_deref() != Some(old.file) {
                self.edited_files.extend(unit.file.clone());
            }
            if is_changed {
                self.changed.extend((!old.record.is_kept()).then(|| (Gone::of(old), unit.text.clone())));
                unit.left_behind.extend(old.is_file_gone.then(|| old.record.id.clone()));
            }
            match pair {
                Pair::Same(_) if unit.wording.is_none() => continue,
                Pair::Same(_) => unit.same_as = Some(old.record.id.clone()),
                Pair::Merged(_) => unit.absorbs.push(old.record.id.clone()),
                Pair::Changed(_) => {
                    successors.insert((unit.text.clone(), unit.paths.clone()), old);
                    unit.replaces = Some(old.record.id.clone());
                }
            }
            inherit(unit, old);
        }
        // A copy of the file may have the new words too, and be stored first.
        for unit in units.iter_mut().filter(|unit| unit.same_as.is_none() && unit.replaces.is_none()) {
            if let Some(old) = successors.get(&(unit.text.clone(), unit.paths.clone())) {
                unit.replaces = Some(old.record.id.clone());
                inherit(unit, old);
            }
        }
    }
}

impl Gone {
    fn of(old: &Imported<'_>) -> Self {
        let (id, line) = (old.record.id.clone(), old.record.provenance.line);
        Self { id, file: old.file.to_owned(), line, with_its_file: old.is_file_gone }
    }
}

fn inherit(unit: &mut Draft, old: &Imported<'_>) {
    old.pass_terms_to(unit);
    old.pass_labels_to(unit);
    heritage::keep_privacy(unit, old);
}

/// An item that has an id is told by that, and a stream is no place.
fn is_followed(unit: &Draft) -> bool {
    unit.id.is_none() && unit.file.as_deref() != Some("stdin")
}

/// The keys are its text, the two forms of its wording, and its words under any heading.
fn side_of(unit: &Draft) -> Side<'_> {
    let (body, [text, words]) = read(&unit.text, unit.section.as_deref());
    let (exact, loose) = unit.wording.map(|wording| (wording.exact, wording.loose)).unzip();
    Side {
        scope: unit.scope,
        file: unit.file.as_deref().unwrap_or_default(),
        line: unit.wording.and(unit.line),
        body,
        keys: [Some(text), exact, loose, unit.wording.and(Some(words))],
        terms: OnceCell::new(),
    }
}

/// One that has an origin goes by that, or it would be recognised and yet be stale.
fn old_of<'a>(old: &Imported<'a>, was_read: bool) -> Old<'a> {
    let (as_read, origin) = (old.as_read(), old.record.origin().map(|origin| origin.wording));
    let (body, [text, words]) = read(&as_read.text, as_read.provenance.section.as_deref());
    let keys = match origin {
        Some(_) => [None, origin, origin, None],
        None => [Some(text), None, None, Some(words)],
    };
    let Record { scope, provenance, .. } = old.record;
    let side = Side { scope: *scope, file: old.file, line: provenance.line, body, keys, terms: OnceCell::new() };
    let standing = match old {
        Imported { is_edited: true, .. } => Standing::Edited,
        _ if old.record.is_kept() => Standing::Kept,
        Imported { is_file_gone: true, .. } if !was_read => Standing::WithoutItsFile,
        _ => Standing::InAFile,
    };
    Old { side, family: old.family(), standing }
}

fn read<'a>(text: &'a str, section: Option<&str>) -> (&'a str, [Fingerprint; 2]) {
    let body = text::without_section(text, section).trim_start();
    let headings: Vec<&str> = section.into_iter().flat_map(|section| section.split(" > ")).collect();
    (body, [Fingerprint::of_text(text), markdown::wording("", &headings, body).loose])
}
