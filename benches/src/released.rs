//! Each write and each recall beside the first release's. Both have a registry of their own, with the same texts.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::cold::hook;
use crate::corpus;
use crate::process::{self, Server};
use crate::site::{PROMOTE_ALL, Site};
use crate::table::{self, Samples};
use crate::warm::{CONVERSATION, FRESH, MEASURED, TURN};

const BLOCK_END: &str = "[End of notes]";
const ROUNDS: usize = 21;
/// Where a process lands in memory moves its times by a few hundredths, so several are measured.
const PROCESSES: usize = 5;

/// One version's folder of programs, and its registry.
struct Version<'a> {
    programs: &'a Path,
    site: Site,
}

impl Version<'_> {
    fn run(&self, args: &[&str]) -> Vec<f64> {
        vec![process::run(&self.site.govmem(args), "").milliseconds]
    }

    fn serve(&self) -> Server {
        Server::start(self.site.govmem(&["serve"]))
    }

    /// Returns whether anything was served.
    fn ask(&self, server: &mut Server, prompt: &str) -> bool {
        server.call("recall", &json!({ "prompt": prompt, "cwd": self.site.path("project") })).contains(BLOCK_END)
    }

    fn open(&self) -> Handle {
        let mut command = self.site.command(&self.programs.join("handle"));
        command.arg(self.site.registry_file());
        Handle { process: Server::start(command), served: 0 }
    }
}

/// A `Registry` in a process of its own.
struct Handle {
    process: Server,
    served: usize,
}

impl Handle {
    fn time(&mut self, method: &str, arguments: &[String]) -> Vec<f64> {
        let mut answer: Value = serde_json::from_str(&self.process.call(method, &json!(arguments))).unwrap();
        let (times, served): (_, usize) = serde_json::from_value(answer["result"].take()).unwrap();
        self.served += served;
        times
    }
}

#[derive(Default)]
struct Rows(Vec<Row>);

#[derive(Default)]
struct Row {
    operation: &'static str,
    /// Ours, and the release's.
    samples: [Samples; 2],
    goes_first: usize,
}

impl Rows {
    /// Gives each version a turn, the other one first each time. `work` is told whose it is, and returns milliseconds.
    fn take_turns(&mut self, operation: &'static str, mut work: impl FnMut(usize) -> Vec<f64>) {
        if self.0.iter().all(|row| row.operation != operation) {
            self.0.push(Row { operation, ..Row::default() });
        }
        let Row { samples, goes_first, .. } = self.0.iter_mut().find(|row| row.operation == operation).unwrap();
        *goes_first = 1 - *goes_first;
        for who in [*goes_first, 1 - *goes_first] {
            for milliseconds in work(who) {
                samples[who].add(milliseconds);
            }
        }
    }
}

/// `programs` are our folder and the release's. The records have no triggers, which that release cannot read.
pub fn measure(programs: [&Path; 2], texts: &[String], prompts: &[String]) {
    let versions = programs.map(|programs| Version { programs, site: Site::new(&programs.join("govmem"), texts, &[]) });
    let mut rows = Rows::default();
    fill(&versions, (100_000 / texts.len().max(1)).clamp(3, ROUNDS), &mut rows);
    let rounds = texts.len().min(3 * ROUNDS);
    hooks(&versions, &prompts[..2 * rounds], &mut rows);
    starts(&versions, prompts, &mut rows);
    let served = recalls(&versions, prompts, &mut rows);
    recalls_through_serve(&versions, prompts, &mut rows);
    writes(&versions, &prompts[..rounds], &mut rows);
    commands(&versions, prompts, &mut rows);
    for Row { operation, samples: [ours, theirs], .. } in &rows.0 {
        table::medians(operation, ours, "the first release", theirs);
    }
    // Serving fewer would be a way to look faster.
    table::row("served for a prompt", served[0], "the first release", served[1], "memories");
}

fn fill(versions: &[Version<'_>; 2], rounds: usize, rows: &mut Rows) {
    for _ in 0..rounds {
        for version in versions {
            let _ = fs::remove_dir_all(version.site.path("home"));
            version.run(&["init", "--no-passphrase"]);
        }
        rows.take_turns("`import`", |who| versions[who].run(&["import", "../memories.jsonl"]));
        rows.take_turns("`promote --all`", |who| versions[who].run(&PROMOTE_ALL));
    }
}

fn hooks(versions: &[Version<'_>; 2], prompts: &[String], rows: &mut Rows) {
    let mut answered = [0; 2];
    for (round, pair) in prompts.chunks(2).enumerate() {
        for (operation, prompt) in ["hook: a session's first prompt", "hook: a prompt"].into_iter().zip(pair) {
            let session = format!("session {round}");
            rows.take_turns(operation, |who| {
                let run = hook(&versions[who].site, &[], &session, prompt);
                answered[who] += usize::from(run.output.contains(BLOCK_END));
                vec![run.milliseconds]
            });
        }
        rows.take_turns("`recall`", |who| versions[who].run(&["recall", &pair[0]]));
    }
    assert!(answered.iter().all(|count| count * 2 > prompts.len()), "few hooks sent anything: {answered:?}");
}

/// From the start of the process to its first answer, which no median of later ones would show.
fn starts(versions: &[Version<'_>; 2], prompts: &[String], rows: &mut Rows) {
    for prompt in prompts.chunks(1).take(ROUNDS) {
        rows.take_turns("opening a handle, and its first recall", |who| {
            let answered = |mut handle: Handle| (handle.time("recall", prompt), handle);
            vec![table::timed(|| answered(versions[who].open())).1]
        });
        rows.take_turns("starting `govmem serve`, and its first prompt", |who| {
            let answered = |mut server: Server| (versions[who].ask(&mut server, &prompt[0]), server);
            vec![table::timed(|| answered(versions[who].serve())).1]
        });
    }
}

/// Returns how many memories each version served for a prompt, on average.
fn recalls(versions: &[Version<'_>; 2], prompts: &[String], rows: &mut Rows) -> [f64; 2] {
    let (measured, earlier) = prompts.split_at(MEASURED);
    let mut served = [0.0; 2];
    for _ in 0..PROCESSES {
        let mut handles = versions.each_ref().map(Version::open);
        for turn in earlier[..FRESH].chunks(TURN) {
            rows.take_turns("a handle's first 100 recalls", |who| handles[who].time("recall", turn));
        }
        for handle in &mut handles {
            handle.time("recall", &earlier[FRESH..]);
        }
        for turn in measured.chunks(TURN) {
            rows.take_turns("warm recall", |who| handles[who].time("recall", turn));
        }
        served = handles.each_ref().map(|handle| handle.served as f64 / prompts.len() as f64);
        for prompt in corpus::long_prompts(prompts).chunks(1) {
            rows.take_turns("warm recall, 64 KiB prompt", |who| handles[who].time("recall", prompt));
        }
    }
    served
}

fn recalls_through_serve(versions: &[Version<'_>; 2], prompts: &[String], rows: &mut Rows) {
    let (measured, earlier) = prompts.split_at(MEASURED);
    for _ in 0..PROCESSES {
        let mut servers = versions.each_ref().map(Version::serve);
        let mut ask = |who: usize, prompts: &[String]| {
            let asked = prompts.iter().map(|prompt| table::timed(|| versions[who].ask(&mut servers[who], prompt)));
            let (answered, times): (Vec<bool>, Vec<f64>) = asked.unzip();
            assert!(answered.contains(&true), "nothing was served");
            times
        };
        for turn in earlier[..CONVERSATION].chunks(TURN) {
            rows.take_turns("a new `govmem serve`'s first 300 prompts", |who| ask(who, turn));
        }
        (0..2).for_each(|who| _ = ask(who, &earlier[CONVERSATION..]));
        for turn in measured.chunks(TURN) {
            rows.take_turns("warm recall through `govmem serve`", |who| ask(who, turn));
        }
    }
}

fn writes(versions: &[Version<'_>; 2], prompts: &[String], rows: &mut Rows) {
    let [mut writers, mut readers] = [(); 2].map(|()| versions.each_ref().map(Version::open));
    for (round, prompt) in prompts.chunks(1).enumerate() {
        let (note, id) = ([format!("Note {round}: {}", prompt[0])], [format!("m{round}")]);
        rows.take_turns("warm capture", |who| writers[who].time("capture", &note));
        rows.take_turns("warm revoke", |who| writers[who].time("revoke", &id));
        rows.take_turns("first recall after its own write", |who| writers[who].time("recall", prompt));
        rows.take_turns("first recall after another's write", |who| readers[who].time("recall", prompt));
    }
}

fn commands(versions: &[Version<'_>; 2], prompts: &[String], rows: &mut Rows) {
    for (round, prompt) in prompts.iter().take(ROUNDS).enumerate() {
        let (text, id) = (format!("Remark {round}: {prompt}"), format!("remark-{round}"));
        let mut time = |operation, args: &[&str]| rows.take_turns(operation, |who| versions[who].run(args));
        time("`add`", &["add", &text, "--id", &id]);
        time("`promote`", &["promote", &id, "--attest", "benchmark data", "--yes"]);
        time("`revoke`", &["revoke", &id, "--reason", "benchmark", "--yes"]);
        time("`erase`", &["erase", &id, "--reason", "benchmark", "--yes"]);
        rows.take_turns("hook: a prompt after those", |who| {
            vec![hook(&versions[who].site, &[], "after writes", prompt).milliseconds]
        });
    }
}
