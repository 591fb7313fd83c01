//! The commands that go through every record, beside those of the first release.

use std::path::Path;

use crate::process;
use crate::site::Site;
use crate::table;

/// The site has no triggers, which that release cannot read. One memory waits, so a review has something to plan.
pub fn measure(site: &Site, released: &Path) {
    process::run(&site.govmem(&["add", "The nightly build runs at two"]), "");
    let file_mib = site.registry_file().metadata().unwrap().len() as f64 / 1024.0 / 1024.0;
    let commands = [&["status"][..], &["list"], &["list", "--json"], &["review", "--json"], &["verify"]];
    // Ours come first, since the two would take turns at replacing the caches.
    for (args, ours) in commands.into_iter().zip(commands.map(|args| process::run(&site.govmem(args), ""))) {
        let theirs = process::run(site.command(released).args(args).env("DSH_HOME", site.path("home")), "");
        let name = args.join(" ");
        table::row(&format!("`{name}`"), ours.milliseconds, "the first release", theirs.milliseconds, "ms");
        table::row(&format!("`{name}`, peak memory"), ours.peak_mib, "the registry's file", file_mib, "MiB");
    }
}
