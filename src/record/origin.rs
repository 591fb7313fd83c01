//! Ties an imported memory to the words that it had in its file.

use serde::{Deserialize, Serialize};

use super::text::Fingerprint;
use super::{Evidence, KEPT, Probe, Record};

/// Of the way in which a [`Wording`] is worked out. Another way needs another number.
const VERSION: &str = "1:";
const REWORDED: &str = " reworded";

/// Stands for what a unit of a file says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Wording {
    /// It stays the same when the unit is moved or wrapped anew, or its heading is renamed.
    pub loose: Fingerprint,
    /// It covers the headings too, and so tells apart two units that say the same.
    pub exact: Fingerprint,
}

impl Wording {
    pub(crate) fn both(self) -> [Fingerprint; 2] {
        [self.loose, self.exact]
    }
}

/// The check that a file still says what a memory was made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Origin<'a> {
    pub file: &'a str,
    /// One of the two of a [`Wording`].
    pub wording: Fingerprint,
    /// Whether a person has edited the memory since, so that the file is no stand-in for it.
    pub is_reworded: bool,
}

impl<'a> Origin<'a> {
    pub(crate) fn of(evidence: &'a Evidence) -> Option<Self> {
        let (_, file) = evidence.probe().filter(|(probe, _)| *probe == Probe::Origin)?;
        let rest = evidence.locator.strip_prefix(VERSION)?;
        let wording = Fingerprint::from_bits(u128::from_str_radix(rest.trim_end_matches(REWORDED), 16).ok()?);
        Some(Self { file, wording, is_reworded: rest.ends_with(REWORDED) })
    }

    pub(crate) fn reworded(self) -> Self {
        Self { is_reworded: true, ..self }
    }

    pub(crate) fn evidence(self) -> Evidence {
        let suffix = if self.is_reworded { REWORDED } else { "" };
        Evidence::check(Probe::Origin, self.file, &format!("{VERSION}{:032x}{suffix}", self.wording.bits()))
    }
}

impl Record {
    pub(crate) fn origin(&self) -> Option<Origin<'_>> {
        self.evidence.iter().find_map(Origin::of)
    }

    pub(crate) fn is_kept(&self) -> bool {
        self.origin().is_none() && self.tags.iter().any(|tag| tag == KEPT)
    }
}

impl Evidence {
    pub(crate) fn is_origin(&self) -> bool {
        matches!(self.probe(), Some((Probe::Origin, _)))
    }
}
