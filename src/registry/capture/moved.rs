//! Drafts the successor of a memory whose files have moved.

use std::cmp::Reverse;

use serde::Serialize;

use super::edit::copy_of;
use crate::disk::StoreError;
use crate::evidence::Basis;
use crate::record::{Actor, Candidate, Draft, Evidence, Level, MemoryId, Origin, Outcome, Record, Status};
use crate::registry::view::View;
use crate::registry::{Captured, Registry, Verification, Verified};
use crate::selection::approval_of;
use crate::workspace::renamed;

/// What came of repairing one memory.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Repair {
    /// The memory whose file has moved. It stays as it is until its successor is promoted in its place.
    pub id: MemoryId,
    /// Its successor, in quarantine.
    pub successor: Option<Captured>,
    /// Why there is none.
    pub fault: Option<String>,
}

impl Registry {
    /// Quarantines a corrected successor for each memory in which a verification found a moved file.
    ///
    /// The successor has the new path in its text, citations and `paths`. Repeating this adds nothing.
    pub fn repair(&self, verification: &Verification, actor: &Actor) -> Result<Vec<Repair>, StoreError> {
        let view = self.view()?;
        let moved =
            verification.memories.iter().filter(|memory| memory.checks.iter().any(|check| check.moved_to.is_some()));
        let drafts: Vec<_> = moved.map(|memory| (memory.id.clone(), view.successor(memory))).collect();
        let candidates = drafts.iter().filter_map(|(_, draft)| draft.clone().ok());
        let mut captured = self.capture_all(candidates, actor)?.into_iter();

        let repair = |(id, draft): (MemoryId, Result<Candidate, String>)| {
            let outcome = draft.and_then(|_| captured.next().transpose().map_err(|refusal| refusal.to_string()));
            Repair { id, fault: outcome.as_ref().err().cloned(), successor: outcome.ok().flatten() }
        };
        Ok(drafts.into_iter().map(repair).collect())
    }
}

impl View<'_> {
    fn successor(&self, memory: &Verified) -> Result<Candidate, String> {
        let entry = self.state.get(&memory.id).filter(|entry| entry.status() == Status::Promoted);
        let signed = entry.and_then(|entry| Some((entry.record()?, approval_of(entry, &self.trust).ok()?)));
        let (old, seal) = signed.ok_or("it is not approved as it stands")?;
        let mut draft = copy_of(old);
        let (mut checks, mut moves) = (Vec::new(), Vec::new());
        for (index, (evidence, check)) in old.evidence.iter().zip(&memory.checks).enumerate() {
            let mut evidence = match (&check.file, &check.moved_to) {
                _ if matches!(check.basis, Basis::RuleScript | Basis::RuleLine) => {
                    return Err("its fixtures must run again: give its script to `govmem rules add`".into());
                }
                (Some(from), Some(to)) => {
                    let there = self.checkout.relocated(evidence, to);
                    moves.push((from.as_str(), to.as_str()));
                    there.ok_or_else(|| format!("`{from}` has changed as well as moved: read `{to}`"))?
                }
                _ if check.outcome == Outcome::Violated => return Err(format!("besides the move, {}", check.detail)),
                _ => Origin::of(evidence).map_or_else(|| evidence.clone(), |origin| origin.reworded().evidence()),
            };
            if seal.approval().raised.contains(&index) {
                evidence = Evidence { level: Level::A, verified: true, ..evidence };
            }
            if evidence.is_check() { &mut checks } else { &mut draft.evidence }.push(evidence);
        }
        rename_in(&mut draft, moves);
        // What never verified would be refused from a person.
        draft.evidence.retain(|evidence| evidence.verified || !evidence.uri.starts_with("file:"));
        let sources: Vec<&str> = draft.evidence.iter().chain(&checks).map(|evidence| &*evidence.uri).collect();
        let is_this_repair = |earlier: &&Record| {
            earlier.replaces == draft.replaces && earlier.evidence.iter().map(|evidence| &evidence.uri).eq(&sources)
        };
        let mut earlier = self.state.entries().iter().filter_map(|entry| entry.record()).filter(is_this_repair);
        match earlier.find(|earlier| earlier.status.is_turned_down()) {
            Some(earlier) => Err(format!("the same repair, `{}`, was {}", earlier.id, earlier.status)),
            None => Ok(Candidate(Draft { checks: Some(checks), ..draft })),
        }
    }
}

fn rename_in(draft: &mut Draft, mut moves: Vec<(&str, &str)>) {
    // Text from a nested file spells paths from that file's folder.
    for (from, to) in moves.clone() {
        let tails = from.match_indices('/').map(|(slash, _)| &from[slash + 1..]);
        let written =
            tails.filter(|tail| draft.text.contains(&format!("`{tail}`")) && !to.ends_with(&format!("/{tail}")));
        moves.extend(written.map(|tail| (tail, to)));
    }
    moves.sort_by_key(|(from, _)| Reverse(from.len()));
    for text in draft.paths.iter_mut().chain([&mut draft.text]) {
        *text = renamed(text, &moves);
    }
}
