//! Finds the memories that their files have left behind, without being told which files to read.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use super::{Diff, Importer, Source};
use crate::disk::StoreError;
use crate::record::{Actor, MemoryId, Role, Scope};
use crate::registry::{Imported, Registry};

/// Returns them, each with what its file says instead, if that says anything.
pub(crate) fn drift(registry: &Registry) -> Result<HashMap<MemoryId, Option<String>>, StoreError> {
    let (Diff { changed, deleted, .. }, _) = compare(registry)?;
    let changed = changed.into_iter().map(|(old, text)| (old.id, Some(text)));
    Ok(changed.chain(deleted.into_iter().map(|old| (old.id, None))).collect())
}

/// Imports again the files in which a memory has changed or to which one has moved, so that a review has their
/// successors. Returns how many memories it added to quarantine.
pub fn refresh(registry: &Registry, name: &str) -> Result<usize, StoreError> {
    let (diff, sources) = compare(registry)?;
    let edited = sources.into_iter().filter(|source| diff.edited_files.contains(&source.file));
    let outcomes =
        registry.capture_all(edited.flat_map(|source| source.candidates), &Actor::new(Role::Import, name))?;
    Ok(outcomes.iter().flatten().filter(|captured| !captured.folded).count())
}

fn compare(registry: &Registry) -> Result<(Diff, Vec<Source>), StoreError> {
    registry.with_imported(|imported, root| {
        // An origin that holds says that nothing has changed, and saves reading the files.
        let is_suspect = |old: &Imported<'_>| match old.record.origin() {
            Some(_) => old.has_left || old.is_file_gone,
            None => !old.is_file_gone && !old.record.is_kept(),
        };
        let folder = root.filter(|_| imported.iter().any(is_suspect));
        let mut sources = folder.map(|folder| read_again(imported, folder)).unwrap_or_default();
        (Diff::among(imported, &mut sources), sources)
    })
}

/// Each file is read with the scope that its memories were given.
fn read_again(memories: &[Imported<'_>], folder: &Path) -> Vec<Source> {
    let present = memories.iter().rev().filter(|old| !old.is_file_gone);
    let scopes: BTreeMap<&str, Scope> = present.map(|old| (old.file, old.record.scope)).collect();
    let mut importer = Importer::new(folder);
    let mut paths = importer.discover(None);
    paths.extend(scopes.keys().map(|file| importer.project.root().join(file)));
    let mut sources: Vec<Source> = paths.iter().flat_map(|path| importer.read(path)).flatten().collect();
    for source in &mut sources {
        if let Some(scope) = scopes.get(&*source.file) {
            source.candidates.iter_mut().for_each(|unit| unit.0.scope = *scope);
        }
    }
    sources
}
