//! Recall in a process that keeps running. No prompt is asked twice.

use serde_json::json;

use crate::corpus::{self, LONG_PROMPTS};
use crate::peers::{Fts5, StopWords, Tantivy};
use crate::process::Server;
use crate::site::Site;
use crate::table::{self, Samples};

pub const MEASURED: usize = 1000;
/// Each engine answers this many in its turn, so that the others do not empty the processor's caches each time.
pub const TURN: usize = 50;
pub const FRESH: usize = 100;
pub const CONVERSATION: usize = 300;

type Engine<'a> = Box<dyn FnMut(&str) -> usize + 'a>;

pub fn measure(site: &Site, texts: &[String], prompts: &[String]) {
    let (registry, mut server) = (site.open(), Server::start(site.govmem(&["serve"])));
    let tantivy = |stop_words| -> Engine<'_> {
        let mut peer = Tantivy::new(texts, stop_words);
        Box::new(move |prompt| peer.top_ten(prompt))
    };
    let fts5 = |stop_words| -> Engine<'_> {
        let mut peer = Fts5::new(texts, stop_words);
        Box::new(move |prompt| peer.top_ten(prompt))
    };
    let cwd = site.path("project");
    let mut engines: [Engine<'_>; 6] = [
        Box::new(|prompt| registry.recall(prompt).unwrap().memories().len()),
        Box::new(|prompt| {
            usize::from(server.call("recall", &json!({ "prompt": prompt, "cwd": cwd })).contains("[End of"))
        }),
        tantivy(StopWords::Kept),
        tantivy(StopWords::Dropped),
        fts5(StopWords::Kept),
        fts5(StopWords::Dropped),
    ];

    let (measured, earlier) = prompts.split_at(MEASURED);
    let [fresh, mut piped_then, tantivy_then, _, mut fts5_then, _] = take_turns(&mut engines, &earlier[..FRESH]);
    let [_, piped_next, _, _, fts5_next, _] = take_turns(&mut engines, &earlier[FRESH..CONVERSATION]);
    piped_then.join(&piped_next);
    fts5_then.join(&fts5_next);
    for engine in &mut engines[..4] {
        earlier[CONVERSATION..].iter().for_each(|prompt| _ = engine(prompt));
    }
    let [ours, piped, tantivy, tantivy_stopped, fts5, fts5_stopped] = take_turns(&mut engines, measured);
    table::medians("warm recall", &ours, "tantivy", &tantivy);
    table::medians("", &ours, "tantivy, stop words dropped", &tantivy_stopped);
    table::medians("", &ours, "SQLite FTS5", &fts5);
    table::medians("", &ours, "SQLite FTS5, stop words dropped", &fts5_stopped);
    table::medians("through `govmem serve`", &piped, "SQLite FTS5", &fts5);
    table::medians("", &piped, "SQLite FTS5, stop words dropped", &fts5_stopped);
    table::row("warm recall, 99th percentile", ours.percentile(99), "tantivy's", tantivy.percentile(99), "ms");
    table::medians("a handle's first 100 recalls", &fresh, "tantivy", &tantivy_then);
    table::row("the same, in all", fresh.sum(), "tantivy", tantivy_then.sum(), "ms");
    table::medians("a new `govmem serve`'s first 300 prompts", &piped_then, "SQLite FTS5", &fts5_then);
    table::row("the same, in all", piped_then.sum(), "SQLite FTS5", fts5_then.sum(), "ms");

    let [ours, _, tantivy] = take_turns(engines.first_chunk_mut().unwrap(), &corpus::long_prompts(prompts));
    table::medians("warm recall, 64 KiB prompt", &ours, "tantivy", &tantivy);
}

fn take_turns<const N: usize>(engines: &mut [Engine<'_>; N], prompts: &[String]) -> [Samples; N] {
    let (mut samples, mut answered) = (std::array::from_fn(|_| Samples::default()), [0; N]);
    for turn in prompts.chunks(TURN) {
        for ((engine, samples), answered) in engines.iter_mut().zip(&mut samples).zip(&mut answered) {
            *answered += turn.iter().filter(|prompt| samples.time(|| engine(prompt)) > 0).count();
        }
    }
    // No memory has enough of a very long prompt to be served.
    let are_long = prompts.len() == LONG_PROMPTS;
    assert!(are_long || answered[..2].iter().all(|count| count * 2 > prompts.len()), "few found any: {answered:?}");
    samples
}
