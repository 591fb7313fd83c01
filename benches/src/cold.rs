//! `govmem hook`, from the start of the process to its exit.

use std::fs;

use serde_json::json;

use crate::peers::McpServer;
use crate::process::{self, Run};
use crate::site::Site;
use crate::table::{self, Samples};

const ROUNDS: usize = 21;
const CASES: [&str; 4] =
    ["a prompt", "a session's first prompt", "a prompt after a revocation", "a prompt, with no cache"];

pub fn measure(site: &Site, peer: &McpServer<'_>, prompts: &[String]) {
    let (mut ours, mut theirs) = (CASES.map(|_| (Samples::default(), 0.0_f64)), Samples::default());
    let mut answered = 0;
    for (round, prompts) in prompts.chunks(CASES.len()).take(ROUNDS).enumerate() {
        let mut case = |n: usize| {
            let run = hook(site, &[], &format!("session {round}"), &prompts[n]);
            answered += usize::from(run.output.contains("[End of notes]"));
            ours[n].0.add(run.milliseconds);
            ours[n].1 = ours[n].1.max(run.peak_mib);
        };
        case(1);
        case(0);
        process::run(&site.govmem(&["revoke", &format!("m{}", 100 + round), "--reason", "benchmark", "--yes"]), "");
        case(2);
        // Without a cache, a large registry takes seconds.
        if round % 5 == 0 {
            site.remove_caches();
            case(3);
        }
        theirs.time(|| peer.start_and_search(&prompts[0]));
    }
    assert!(answered * 2 > ROUNDS * 3, "few hooks sent anything");
    for (case, (samples, _)) in CASES.iter().zip(&ours) {
        table::medians(&format!("hook: {case}"), samples, "MCP memory server", &theirs);
    }
    table::alone("hook, peak memory", ours[..3].iter().fold(0.0, |most, (_, peak)| peak.max(most)), "MiB");
    table::alone("hook, peak memory with no cache", ours[3].1, "MiB");
}

/// The corpus is prose, so a prompt with a lesson in it is left out of the comparison.
pub fn measure_learning(site: &Site, prompts: &[String]) {
    let [mut plain, mut learning, mut proposing] = [(); 3].map(|()| Samples::default());
    for (round, prompt) in prompts.iter().take(5 * ROUNDS).enumerate() {
        let mut flags = [&[][..], &["--learn"]];
        flags.rotate_left(round % 2);
        let mut runs = flags.map(|flags| {
            let session = format!("learning {round} {flags:?}");
            hook(site, flags, &session, "");
            hook(site, flags, &session, prompt)
        });
        runs.rotate_left(round % 2);
        if !runs[1].output.contains("systemMessage") {
            plain.add(runs[0].milliseconds);
            learning.add(runs[1].milliseconds);
        }
    }
    for round in 0..5 {
        proposing.add(hook(site, &["--learn"], "teaching", &format!("Remember: gate {round} is shut")).milliseconds);
    }
    table::medians("hook --learn: a prompt with no lesson", &learning, "without `--learn`", &plain);
    table::medians("hook --learn: a prompt with a lesson", &proposing, "without `--learn`", &plain);
}

pub fn measure_receipts(site: &Site, prompts: &[String]) {
    let (mut samples, config) = ([(); 2].map(|()| Samples::default()), site.path("receipts.yml"));
    for (round, prompt) in prompts.iter().take(5 * ROUNDS).enumerate() {
        for which in [round % 2, 1 - round % 2] {
            fs::write(&config, format!("keepDeliveriesDays: {}", [90, 0][which])).unwrap();
            let (flags, session) = (["--config", config.to_str().unwrap()], format!("receipts {round} {which}"));
            hook(site, &flags, &session, "");
            samples[which].add(hook(site, &flags, &session, prompt).milliseconds);
        }
    }
    table::medians("hook: a prompt, with receipts", &samples[0], "without", &samples[1]);
}

/// The folder has a file for each record. It is moved aside for the peer, and so is taken away in the end.
pub fn measure_shared_folder(site: &Site, prompts: &[String]) {
    process::run(&site.govmem(&["share", "--yes"]), "");
    let (folder, aside) = (site.path("project/.agents"), site.path("aside"));
    let [mut with, mut without, mut alone] = [(); 3].map(|()| Samples::default());
    let signers = site.path("home/governed-memory.allowed_signers").display().to_string();
    for (round, prompt) in prompts.iter().take(2 * ROUNDS).enumerate() {
        with.add(hook(site, &[], &format!("with a folder {round}"), prompt).milliseconds);
        if round < 3 {
            alone.add(hook(site, &["--shared", "--signers", &signers], &format!("alone {round}"), prompt).milliseconds);
        }
        fs::rename(&folder, &aside).unwrap();
        without.add(hook(site, &[], &format!("with no folder {round}"), prompt).milliseconds);
        fs::rename(&aside, &folder).unwrap();
    }
    fs::rename(&folder, &aside).unwrap();
    table::medians("hook: a first prompt beside an untouched shared folder", &with, "with no folder", &without);
    table::medians("hook --shared", &alone, "with a registry", &without);
}

pub fn hook(site: &Site, flags: &[&str], session: &str, prompt: &str) -> Run {
    hook_in(site, "project", flags, session, prompt)
}

pub fn hook_in(site: &Site, folder: &str, flags: &[&str], session: &str, prompt: &str) -> Run {
    let event = json!({
        "hook_event_name": "UserPromptSubmit", "session_id": session, "cwd": site.path(folder), "prompt": prompt,
    });
    let run = process::run(&site.govmem(&[&["hook"], flags].concat()), &event.to_string());
    assert!(!run.output.contains("govmem sent no memories"), "{}", run.output);
    run
}
