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
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

const NAMES: [&str; 5] = ["outline", "words", "index-", "briefs", "proofs"];
const BLOCK: usize = 4096;
const PAYLOAD: usize = BLOCK - size_of::<u64>();

/// The input is edits, since a cache counts only with hashes and file times that no fuzzer would guess.
#[derive(Arbitrary, Debug)]
struct Edit {
    cache: u8,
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

static CACHES: LazyLock<[Cache; NAMES.len()]> = LazyLock::new(|| {
    // A reset would clear the proofs, which only an approval leaves in so small a registry.
    LazyLock::force(&WORLD);
    // The outline of a file that has only just changed is not believed.
    std::thread::sleep(Duration::from_millis(200));
    WORLD.assert_serves_as_before();
    let seeds = seeds_in(Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../src")));
    // A cache that is made from another has the seeds of both.
    let seeds: Vec<u64> = seeds.iter().flat_map(|one| seeds.iter().chain(&[0]).map(move |other| one ^ other)).collect();
    WORLD.open().list().unwrap();
    NAMES.map(|name| {
        let files = fs::read_dir(WORLD.path("home/memory.cache")).unwrap().map(Result::unwrap);
        let path = files.into_iter().find(|file| file.file_name().to_str().unwrap().starts_with(name)).unwrap().path();
        let file = fs::read(&path).unwrap();
        let (random, blocks) = file.split_first_chunk().unwrap();
        let mut payload: Vec<u8> = blocks.chunks(BLOCK).flat_map(|block| &block[..PAYLOAD]).copied().collect();
        let is_its = |seed: &&u64| summed(&payload, **seed, u64::from_le_bytes(*random)) == file;
        let seed = *seeds.iter().find(is_its).expect("the checksum has changed");
        // Edits to the padding would be wasted.
        payload.truncate(payload.iter().rposition(|byte| *byte != 0).unwrap() + 1);
        Cache { path, payload, seed }
    })
});

fuzz_target!(init: { LazyLock::force(&CACHES); }, |edits: Vec<Edit>| {
    let mut payloads = CACHES.each_ref().map(|cache| cache.payload.clone());
    for edit in &edits {
        edit.apply(&mut payloads[usize::from(edit.cache) % NAMES.len()]);
    }
    for (cache, payload) in CACHES.iter().zip(payloads) {
        fs::write(&cache.path, summed(&payload, cache.seed, 0)).unwrap();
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
    registry.summary().unwrap();
});

impl Edit {
    fn apply(&self, bytes: &mut Vec<u8>) {
        let size = bytes.len();
        let span = |at: u16, length: usize| {
            let start = usize::from(at) % (size + 1);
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

fn summed(payload: &[u8], seed: u64, random: u64) -> Vec<u8> {
    let mut file = random.to_le_bytes().to_vec();
    for (number, part) in (0..).zip(payload.chunks(PAYLOAD)) {
        let mut block = part.to_vec();
        block.resize(PAYLOAD, 0);
        block.extend(xxh3_64_with_seed(&block, (seed ^ random).wrapping_add(number)).to_le_bytes());
        file.extend(block);
    }
    file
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
