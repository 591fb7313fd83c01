//! Remembers which lines' signatures have been verified, by the SHA-256 of the whole line.
//!
//! It says nothing of trust: each seal's key is still looked up in the trust list as that is now. It is kept beside
//! that list, so whoever could forge it could as well add a key.

use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::HashSet;
use sha2::{Digest as _, Sha256};

use super::seal::{claimed_seals_of, seals_of};
use super::{Seal, Unsigned};
use crate::disk::{Cache, Column, Paged, PartsIn, PartsOut, made_by};
use crate::record::Record;

const NAME: &str = "proofs";
/// Those of withdrawn lines pile up. With so many more than twice the registry's lines, it starts afresh.
const SPARE: usize = 1024;

/// The first half of the hash.
type Proof = [u64; 2];

#[derive(Debug)]
pub(crate) struct Proofs {
    cache: Cache,
    held: Mutex<Held>,
}

#[derive(Debug, Default)]
struct Held {
    saved: Option<Saved>,
    unsaved: HashSet<Proof>,
}

/// In order.
#[derive(Debug, Default)]
struct Saved(Column<Proof>);

impl Paged for Saved {
    const MAKER: u64 = made_by!(
        "proofs.rs",
        "seal.rs",
        "signature.rs",
        "../record/content.rs",
        "../record/stored.rs",
        "../../Cargo.toml"
    );

    fn write<'a>(&'a self, parts: &mut PartsOut<'a>) {
        parts.column(self.0.whole());
    }

    fn read(parts: &mut PartsIn) -> Option<Self> {
        parts.column().map(Self)
    }
}

impl Proofs {
    pub(crate) fn new(cache: Cache) -> Self {
        Self { cache, held: Mutex::default() }
    }

    /// Returns what [`seals_of`] would. `record` is what `line` parses as.
    pub(crate) fn seals_of(&self, record: &Record, line: &str) -> Result<Vec<Seal>, Unsigned> {
        let proof: Proof = bytemuck::pod_read_unaligned(&Sha256::digest(line)[..size_of::<Proof>()]);
        if let Some(seals) = self.has(proof).then(|| claimed_seals_of(record)).flatten() {
            return Ok(seals);
        }
        let seals = seals_of(record)?;
        if seals.len() == record.claimed_approvals().count() {
            self.held().unsaved.insert(proof);
        }
        Ok(seals)
    }

    fn has(&self, proof: Proof) -> bool {
        let Held { saved, unsaved } = &mut *self.held();
        let Saved(saved) = saved.get_or_insert_with(|| self.cache.open(NAME).unwrap_or_default());
        saved.find(proof[0], |other| other[0]) == Some(proof) || unsaved.contains(&proof)
    }

    /// Saves the new ones for other processes, if there are at least `least`. The registry has so many `lines`.
    pub(crate) fn save(&self, least: usize, lines: usize) {
        let mut held = self.held();
        if held.unsaved.len() < least {
            return;
        }
        let Saved(saved) = self.cache.open(NAME).unwrap_or_default();
        let mut all = saved.whole().to_vec();
        if saved.is_damaged() || all.len() > 2 * lines + SPARE {
            all.clear();
        }
        all.extend(std::mem::take(&mut held.unsaved));
        all.sort_unstable();
        all.dedup();
        self.cache.keep(NAME, held.saved.insert(Saved(all.into())));
    }

    fn held(&self) -> MutexGuard<'_, Held> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
