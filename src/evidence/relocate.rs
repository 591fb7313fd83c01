//! Follows evidence to where its file has moved.

use std::path::Path;

use super::citation::Locator;
use super::{Basis, Checkout};
use crate::record::{Evidence, Probe};
use crate::workspace::{Miss, Moves, name_of, the_only};

/// Bounds the search for a quote in files of other names.
const MAX_FILES_SEARCHED: usize = 2000;

impl Checkout {
    /// Whether the file that `evidence` needs is gone.
    pub(crate) fn misses_its_file(&self, evidence: &Evidence) -> bool {
        let may_be_gone = matches!(evidence.probe(), Some((Probe::Absent | Probe::Uncommitted | Probe::Origin, _)));
        let needed = evidence.file_checked().filter(|_| !may_be_gone).zip(self.workspace());
        needed.is_some_and(|(path, files)| matches!(files.resolve(path), Err(Miss::Gone)) && files.kept(path).is_none())
    }

    /// Returns where that file went.
    pub(crate) fn new_place(&self, evidence: &Evidence, moves: &Moves<'_>) -> Option<String> {
        let path = evidence.file_checked()?;
        moves.destination(path).or_else(|| self.by_content(evidence, path, moves))
    }

    /// A quote or a hash can tell a file that was renamed, where git cannot.
    fn by_content(&self, evidence: &Evidence, path: &str, moves: &Moves<'_>) -> Option<String> {
        if evidence.quote.is_none() && Basis::of(evidence) != Basis::RuleScript {
            return None;
        }
        let mut suspects = moves.suspects(path);
        suspects.retain(|suspect| Path::new(suspect).extension() == Path::new(path).extension());
        if suspects.len() > MAX_FILES_SEARCHED {
            suspects.retain(|suspect| name_of(suspect) == name_of(path));
        }
        the_only(suspects.into_iter().filter(|suspect| self.holds(&evidence.moved_to(suspect))))
    }

    /// Returns the evidence as it would be at `place`, with its lines as they are there, if it holds there.
    pub(crate) fn relocated(&self, evidence: &Evidence, place: &str) -> Option<Evidence> {
        let mut moved = Some(evidence.moved_to(place)).filter(|moved| self.holds(moved))?;
        let locator = Locator::parse(&evidence.locator);
        if let (Basis::Citation, Locator::Lines(..), Some(quote)) = (Basis::of(evidence), &locator, &evidence.quote) {
            let kept = self.workspace()?.kept(place);
            let (first, last) = locator.find(quote, &*self.content(kept.as_deref().unwrap_or(place)).ok()?)?;
            moved.locator = if first == last { first.to_string() } else { format!("{first}-{last}") };
        }
        Some(moved)
    }
}
