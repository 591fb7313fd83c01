//! Remembers which lines' signatures have been verified, by the SHA-256 of the whole line and of their keys.
//!
//! It says nothing of trust: each seal's key is still looked up in the trust list as that is now. It is kept beside
//! that list, so whoever could forge it could as well add a key.

use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::HashSet;
use sha2::{Digest as _, Sha256};

use super::seal::{seals_by, seals_of};
use super::signature::claimed_key;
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
    last_key: Option<[u8; 32]>,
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
        let of_line = Sha256::new_with_prefix(line);
        let proof_for = |seals: &[Seal]| -> Proof {
            let hash = seals.iter().fold(of_line.clone(), |hash, seal| hash.chain_update(seal.key)).finalize();
            bytemuck::pod_read_unaligned(&hash[..size_of::<Proof>()])
        };
        let proven = |seals: Option<Vec<Seal>>| seals.filter(|seals| self.has(proof_for(seals)));
        // Reading a key out of a signature is slow, and most have the same as the one before.
        let guess = self.held().last_key;
        let known = proven(seals_by(record, |_| guess)).or_else(|| proven(seals_by(record, claimed_key)));
        let is_new = known.is_none();
        let seals = known.map_or_else(|| seals_of(record), Ok)?;
        let mut held = self.held();
        held.last_key = seals.last().map(|seal| seal.key);
        if is_new && seals.len() == record.claimed_approvals().count() {
            held.unsaved.insert(proof_for(&seals));
        }
        Ok(seals)
    }

    fn has(&self, proof: Proof) -> bool {
        let Held { saved, unsaved, .. } = &mut *self.held();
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
