//! What the size of the registry costs a command that needs only a little of it.

use std::fs;

use crate::cold::{hook, hook_in};
use crate::process;
use crate::site::Site;
use crate::table::{self, Samples};
use crate::writes::write_sync_rename;

const ROUNDS: usize = 21;
const WRITES: usize = 5;

/// `least` has 1,000 records, and `empty` has one.
pub fn measure(site: &Site, least: &Site, empty: &Site, prompts: &[String]) {
    for site in [site, empty] {
        let mut add = site.govmem(&["add", &prompts[0], "--approve", "--attest", "benchmark data", "--yes"]);
        process::run(add.current_dir(site.path("small")), "");
    }
    let [mut ours, mut at_least, mut beside, mut alone, mut why, mut show] = [(); 6].map(|()| Samples::default());
    for (round, prompt) in prompts.iter().take(ROUNDS).enumerate() {
        ours.add(hook(site, &[], "scale", prompt).milliseconds);
        at_least.add(hook(least, &[], "scale", prompt).milliseconds);
        for (site, samples) in [(site, &mut beside), (empty, &mut alone)] {
            let run = hook_in(site, "small", &[], &format!("small {round}"), &prompts[0]);
            assert!(run.output.contains("[End of notes]"));
            samples.add(run.milliseconds);
        }
        let id = format!("m{}", 200 + round);
        why.add(process::run(&site.govmem(&["why", &id, prompt]), "").milliseconds);
        show.add(process::run(&site.govmem(&["show", &id]), "").milliseconds);
    }
    table::medians("hook: a prompt", &ours, "at 1,000 records", &at_least);
    table::medians("hook: a project with one memory", &beside, "alone in its registry", &alone);
    table::medians("`why`", &why, "a hook", &ours);
    table::medians("`show`", &show, "a hook", &ours);
    measure_writes(site, prompts);
}

fn measure_writes(site: &Site, prompts: &[String]) {
    let ([mut first, mut next, mut add, mut floor], mut peak) = ([(); 4].map(|()| Samples::default()), 0.0_f64);
    for (round, prompts) in prompts[ROUNDS..].chunks(2).take(WRITES).enumerate() {
        let added = process::run(&site.govmem(&["add", &format!("Added in round {round}: {}", prompts[0])]), "");
        add.add(added.milliseconds);
        peak = peak.max(added.peak_mib);
        let (path, bytes) = (site.path("home/floor"), fs::read(site.registry_file()).unwrap());
        write_sync_rename(&path, &bytes);
        floor.time(|| write_sync_rename(&path, &bytes));

        process::run(&site.govmem(&["erase", &format!("m{}", 300 + round), "--reason", "benchmark", "--yes"]), "");
        first.add(hook(site, &[], "scale", &prompts[0]).milliseconds);
        next.add(hook(site, &[], "scale", &prompts[1]).milliseconds);
    }
    table::medians("hook: the first after `erase`", &first, "the next", &next);
    table::medians("`add`", &add, "write, sync and rename", &floor);
    table::alone("`add`, peak memory", peak, "MiB");
}
