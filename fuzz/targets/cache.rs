//! Recall's caches, edited and given a correct checksum: they cannot get anything served that is not approved.

#![no_main]

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use arbitrary::Arbitrary;
use governed_memory::Request;
use governed_memory_fuzz::{PROMPT, WORLD, World};
use libfuzzer_sys::fuzz_target;
use regex::Regex;
use xxhash_rust::xxh3::{xxh3_64, xxh3_128_with_seed};

/// The input is edits, since a cache counts only with hashes and file times that no fuzzer would guess.
#[derive(Arbitrary, Debug)]
struct Edit {
    of_words: bool,
    /// From the end, since the file times at the start vary in length.
    at: u16,
    change: Change,
}

#[derive(Arbitrary, Debug)]
enum Change {
    Set(u8),
    SetFour([u8; 4]),
    Insert(u8),
    Remove(u8),
    CopyFrom(u16, u8),
}

struct Cache {
    path: PathBuf,
    payload: Vec<u8>,
    seed: u64,
}

static CACHES: LazyLock<[Cache; 2]> = LazyLock::new(|| {
    // The outline of a file that has only just changed is not believed.
    WORLD.reset();
    std::thread::sleep(Duration::from_millis(200));
    WORLD.assert_serves_as_before();
    let seeds = seeds_in(Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../src")));
    ["outline", "words"].map(|name| {
        let path = WORLD.path("home/memory.cache").join(name);
        let file = fs::read(&path).unwrap();
        let payload = file[..file.len() - size_of::<u128>()].to_vec();
        let seed = seeds.iter().find(|seed| summed(&payload, **seed) == file).expect("the checksum has changed");
        Cache { path, payload, seed: *seed }
    })
});

fuzz_target!(init: { LazyLock::force(&CACHES); }, |edits: Vec<Edit>| {
    let mut payloads = CACHES.each_ref().map(|cache| cache.payload.clone());
    for edit in &edits {
        edit.apply(&mut payloads[usize::from(edit.of_words)]);
    }
    for (cache, payload) in CACHES.iter().zip(payloads) {
        fs::write(&cache.path, summed(&payload, cache.seed)).unwrap();
    }
    let registry = WORLD.open();
    for (request, budget) in [(Request::new(PROMPT), 512), (Request::new("port").touching("src/app.toml"), 30), (Request::pinned(), 512)] {
        let recall = registry.recall(request.budget(budget)).unwrap();
        World::assert_approved(&recall);
        assert!(recall.tokens() <= budget);
    }
    let held = ["port#00000000", "revoked#00000000"].map(|receipt| receipt.parse().unwrap());
    let update = registry.update(PROMPT, &held, &["waiting#00000000".parse().unwrap()]).unwrap();
    assert!(update.retractions.iter().any(|retraction| retraction.receipt == held[1]), "a revocation was missed");
    registry.attention().unwrap();
});

impl Edit {
    fn apply(&self, bytes: &mut Vec<u8>) {
        let size = bytes.len();
        let span = |at: u16, length: usize| {
            let start = size - usize::from(at) % (size + 1);
            start..size.min(start + length)
        };
        let (removed, added) = match self.change {
            Change::Set(byte) => (1, vec![byte]),
            Change::SetFour(four) => (4, four.to_vec()),
            Change::Insert(byte) => (0, vec![byte]),
            Change::Remove(length) => (length.into(), Vec::new()),
            Change::CopyFrom(from, length) => (length.into(), bytes[span(from, length.into())].to_vec()),
        };
        bytes.splice(span(self.at, removed), added);
    }
}

fn summed(payload: &[u8], seed: u64) -> Vec<u8> {
    [payload, &xxh3_128_with_seed(payload, seed).to_le_bytes()].concat()
}

/// A checksum's seed is private: the hash of the sources that a `made_by!` lists. This works out each of them.
fn seeds_in(path: &Path) -> Vec<u64> {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().flat_map(|entry| seeds_in(&entry.unwrap().path())).collect();
    }
    let (code, call) = (fs::read_to_string(path).unwrap_or_default(), Regex::new(r"made_by!\([^)]*\)").unwrap());
    let seed = |call: &str| {
        let sources = call.split('"').skip(1).step_by(2).flat_map(|name| fs::read(path.with_file_name(name)).unwrap());
        xxh3_64(&sources.collect::<Vec<u8>>())
    };
    call.find_iter(&code).map(|call| seed(call.as_str())).collect()
}
