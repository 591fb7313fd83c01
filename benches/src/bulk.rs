//! Fills the registry with `govmem import` and `govmem promote --all`.

use crate::process::{self, Run};
use crate::site::{PROMOTE_ALL, Site};
use crate::table;

pub struct Bulk {
    records: usize,
    runs: [Run; 2],
}

pub fn measure(site: &Site, records: usize, smaller: Option<&Bulk>) -> Bulk {
    process::run(&site.govmem(&["init", "--no-passphrase"]), "");
    let step = |name: &str, args: &[&str]| {
        let run = process::run(&site.govmem(args), "");
        let files = walkdir::WalkDir::new(site.path("home")).into_iter().flatten();
        let file_mib = files.map(|file| file.metadata().unwrap().len()).sum::<u64>() as f64 / 1024.0 / 1024.0;
        table::row(&format!("`{name}`, written"), run.written_mib, "the registry and its caches", file_mib, "MiB");
        run
    };
    let runs = [
        step("import", &["import", site.path("memories.jsonl").to_str().unwrap()]),
        step("promote --all", &PROMOTE_ALL),
    ];
    for (n, (name, run)) in ["import", "promote --all"].iter().zip(&runs).enumerate() {
        let (time, memory) = (format!("`{name}`"), format!("`{name}`, peak memory"));
        if let Some(Bulk { records, runs }) = smaller {
            table::row(&time, run.milliseconds, &format!("{records} records"), runs[n].milliseconds, "ms");
            table::row(&memory, run.peak_mib, &format!("{records} records"), runs[n].peak_mib, "MiB");
        } else {
            table::alone(&time, run.milliseconds, "ms");
            table::alone(&memory, run.peak_mib, "MiB");
        }
    }
    assert_eq!(site.open().summary().unwrap().served, records);
    Bulk { records, runs }
}
