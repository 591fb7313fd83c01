//! Times recall, open and capture, each beside a floor: the least that any program could do for that job.
//!
//! An operation and its floor take turns, so that a busy machine slows both. Run it with `cargo bench`.

mod corpus;

use std::fs::{self, File};
use std::hint::black_box;
use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use governed_memory::{Actor, Candidate};

use crate::corpus::{Corpus, Words};

fn main() {
    println!("| Records | Operation | Median | Floor | Floor's median | Ratio |\n|--:|---|--:|---|--:|--:|");
    for records in [1_000, 10_000] {
        let corpus = Corpus::of(records);
        let (registry, other) = (corpus.open(), corpus.open());
        let path = registry.config().registry_path.clone();
        let mut words = Words(2);
        let prompts: Vec<String> = (0..500).map(|n| words.text(3 + n % 8)).collect();
        let texts: Vec<String> = registry.list().unwrap().into_iter().map(|memory| memory.text).collect();
        assert!(prompts.iter().filter(|prompt| !registry.recall(prompt).unwrap().is_empty()).count() > 450);

        let scan = |n: usize| {
            let word = prompts[n].split(' ').next().unwrap();
            time(|| texts.iter().filter(|text| text.contains(word)).count())
        };
        let read = |_| time(|| serde_json::from_slice::<serde::de::IgnoredAny>(&fs::read(&path).unwrap()).unwrap());
        let write = |_| {
            let bytes = fs::read(&path).unwrap();
            time(|| write_sync_rename(&corpus.scratch.path().join("home/floor"), &bytes))
        };
        let mut capture_with = |registry: &governed_memory::Registry| {
            let candidate = Candidate::new(&words.text(20));
            time(|| assert!(!registry.capture(candidate, &Actor::user("bench")).unwrap().folded))
        };
        let recall = |n: usize| time(|| registry.recall(&prompts[n]).unwrap());
        let open = |n: usize| time(|| corpus.open().recall(&prompts[n]).unwrap());

        compare(records, 500, ("warm recall", recall), ("substring scan of the texts for one word", scan));
        compare(records, 21, ("open and first recall", open), ("read the file and check its JSON", read));
        compare(records, 21, ("warm capture", |_| capture_with(&registry)), ("write, sync and rename the file", write));
        let recall_after_write = |n| {
            capture_with(&other);
            recall(n)
        };
        compare(
            records,
            21,
            ("recall after another handle's write", recall_after_write),
            ("open and first recall", open),
        );
    }
}

fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(work());
    start.elapsed()
}

fn compare(
    records: usize,
    rounds: usize,
    (name, mut operation): (&str, impl FnMut(usize) -> Duration),
    (floor_name, mut floor): (&str, impl FnMut(usize) -> Duration),
) {
    let (ours, floors): (Vec<_>, Vec<_>) = (0..rounds).map(|round| (operation(round), floor(round))).unzip();
    let [ours, floor] = [ours, floors].map(|mut times| {
        times.sort();
        times[rounds / 2].as_secs_f64() * 1000.0
    });
    println!("| {records} | {name} | {ours:.3} ms | {floor_name} | {floor:.3} ms | {:.2} |", ours / floor);
}

fn write_sync_rename(path: &Path, bytes: &[u8]) {
    let temporary = path.with_extension("tmp");
    let mut file = File::create(&temporary).unwrap();
    file.write_all(bytes).unwrap();
    file.sync_all().unwrap();
    drop(file);
    fs::rename(temporary, path).unwrap();
    if cfg!(unix) {
        File::open(path.parent().unwrap()).unwrap().sync_all().unwrap();
    }
}
