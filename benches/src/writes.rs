//! One write by a warm handle, and the first recall after it.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use governed_memory::{Actor, Candidate};

use crate::site::Site;
use crate::table::{self, Samples};

const ROUNDS: usize = 21;
const BUILDS: usize = 5;

pub fn measure(site: &Site, prompts: &[String]) {
    let (writer, reader, person) = (site.open(), site.open(), Actor::user("bench"));
    let [mut capture, mut revoke, mut floor, mut own, mut other, mut build] =
        std::array::from_fn(|_| Samples::default());
    writer.capture(Candidate::new("Written to warm the handle"), &person).unwrap();
    for handle in [&writer, &reader] {
        handle.recall(&prompts[0]).unwrap();
    }
    for (round, prompt) in prompts.iter().take(ROUNDS).enumerate() {
        let candidate = Candidate::new(&format!("Note {round}: {prompt}"));
        assert!(!capture.time(|| writer.capture(candidate, &person)).unwrap().folded);
        revoke.time(|| writer.revoke(&format!("m{round}"), "benchmark", &person)).unwrap();
        own.time(|| writer.recall(prompt)).unwrap();
        other.time(|| reader.recall(prompt)).unwrap();

        let (path, bytes) = (site.path("home/floor"), fs::read(site.registry_file()).unwrap());
        write_sync_rename(&path, &bytes);
        floor.time(|| write_sync_rename(&path, &bytes));
        if round < BUILDS {
            // The records are parsed first, so that the time is the index's alone.
            let fresh = site.open();
            fresh.history_of("m0").unwrap();
            site.remove_caches();
            build.time(|| fresh.recall(prompt)).unwrap();
        }
    }
    table::medians("warm capture", &capture, "write, sync and rename", &floor);
    table::medians("warm revoke", &revoke, "write, sync and rename", &floor);
    table::medians("first recall after its own write", &own, "a full index build", &build);
    table::medians("first recall after another's write", &other, "a full index build", &build);
}

pub fn write_sync_rename(path: &Path, bytes: &[u8]) {
    let temporary = path.with_extension("tmp");
    let mut file = File::create(&temporary).unwrap();
    file.write_all(bytes).unwrap();
    file.sync_all().unwrap();
    fs::rename(temporary, path).unwrap();
}
