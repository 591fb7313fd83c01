//! Proposes the notes that a host's agent has written into its own memory.

use std::fs;
use std::path::Path;

use super::MAX_WAITING;
use crate::disk::StoreError;
use crate::import::Importer;
use crate::record::text::{Fingerprint, remark};
use crate::record::{Actor, Candidate, Role};
use crate::registry::Registry;

/// Returns how many it added. Notes that have not changed since they were all taken are not read again.
pub(super) fn sweep(registry: &Registry, folder: &Path, notes: &Path, session: &str) -> Result<usize, StoreError> {
    let Some(state) = state_of(notes) else { return Ok(0) };
    let name = Fingerprint::of(&format!("{}\n{}", folder.display(), notes.display())).bits();
    let stamp = registry.config().sessions_path().join(format!("{name:032x}.swept.json"));
    if fs::read_to_string(&stamp).is_ok_and(|swept| swept == state) {
        return Ok(0);
    }
    let mut found: Vec<Candidate> =
        Importer::new(folder).read(notes).into_iter().flatten().flat_map(|it| it.candidates).collect();
    for Candidate(draft) in &mut found {
        draft.session.get_or_insert_with(|| remark(session));
    }
    let actor = Actor::new(Role::Agent, "auto-memory");
    let is_new =
        registry.preview_capture(found.clone(), &actor)?.into_iter().map(|new| new.is_ok_and(|new| !new.folded));
    let new: Vec<Candidate> =
        found.into_iter().zip(is_new).filter_map(|(note, is_new)| is_new.then_some(note)).collect();
    let waiting =
        registry.with_own_records(|all| all.iter().filter(|record| record.is_a_waiting_proposal()).count())?;
    let (room, count) = (MAX_WAITING.saturating_sub(waiting), new.len());
    let added = registry.capture_all(new.into_iter().take(room), &actor)?.iter().flatten().count();
    // At the cap, the rest are looked for again.
    if count <= room {
        let _ = fs::write(stamp, state);
    }
    Ok(added)
}

fn state_of(notes: &Path) -> Option<String> {
    let inside = fs::read_dir(notes).into_iter().flatten().flatten().map(|entry| entry.metadata());
    let files = [Ok(notes.metadata().ok()?)].into_iter().chain(inside).flatten();
    let mut stamps: Vec<_> = files.map(|file| (file.modified().ok(), file.len())).collect();
    stamps.sort();
    Some(format!("\"{:032x}\"", Fingerprint::of(&format!("{stamps:?}")).bits()))
}
