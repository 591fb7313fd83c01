//! The PostgreSQL store, as a member under row-level security, beside the file with the same records.

use std::fs;

use governed_memory::database::{Access, Database};
use governed_memory::{Actor, Candidate};
use postgres::{Client, NoTls};

use crate::site::Site;
use crate::table::{self, Samples};
use crate::{cold, process};

const ROUNDS: usize = 21;
const WARM_UP: usize = 15_000;
const MEASURED: usize = 1000;
const TURN: usize = 50;

pub fn measure(site: &Site, port: u16, records: usize, prompts: &[String]) {
    let url = |role: &str, database: &str| format!("postgres://{role}:bench@127.0.0.1:{port}/{database}");
    let name = format!("bench{records}");
    let mut admin = Client::connect(&url("owner", "postgres"), NoTls).unwrap();
    admin.batch_execute(&format!("create role {name} login password 'bench'")).unwrap();
    admin.batch_execute(&format!("create database {name}")).unwrap();
    let database = Database::new(url("owner", &name).parse().unwrap());
    database.init(None).unwrap();
    database.add_member(&name, Access::Approver, None).unwrap();

    let (settings, config) = (format!("databaseUrl: {}\n", url(&name, &name)), site.path("database.yml"));
    fs::write(&config, &settings).unwrap();
    let flags = ["--config", config.to_str().unwrap()];
    let run = |args: &[&str]| process::run(&site.govmem(args), "");
    run(&["init", "--no-passphrase"]);
    let import = run(&["import", site.path("memories.jsonl").to_str().unwrap()]);
    run(&["promote", "--all", "--attest", "benchmark data", "--yes"]);
    let migrate = run(&[&["db", "migrate", "--yes"], &flags[..]].concat());
    table::row("`db migrate`", migrate.milliseconds, "`import` into the file", import.milliseconds, "ms");

    let mut bare = Client::connect(&url("owner", &name), NoTls).unwrap();
    // Otherwise the server would do this in the middle of the measurements.
    bare.batch_execute("vacuum analyze").and_then(|()| bare.batch_execute("checkpoint")).unwrap();
    recalls(site, &settings, &mut bare, prompts);
    hooks(site, &flags, &settings, prompts);
    writes(site, &settings, &mut bare, prompts);
}

fn recalls(site: &Site, settings: &str, bare: &mut Client, prompts: &[String]) {
    let (handles, statement) = ([site.open_with(settings), site.open()], bare.prepare("select 1").unwrap());
    for prompt in &prompts[..WARM_UP] {
        let [ours, file] = handles.each_ref().map(|handle| handle.recall(prompt).unwrap());
        assert_eq!(ours.text(), file.text());
    }
    let [mut ours, mut file, mut trip] = std::array::from_fn(|_| Samples::default());
    for turn in prompts[WARM_UP..][..MEASURED].chunks(TURN) {
        for (handle, samples) in handles.iter().zip([&mut ours, &mut file]) {
            for prompt in turn {
                samples.time(|| handle.recall(prompt)).unwrap();
            }
        }
        for _ in turn {
            trip.time(|| bare.query(&statement, &[])).unwrap();
        }
    }
    table::medians("warm recall", &ours, "the file", &file);
    table::row("", ours.median(), "the file, and one `select 1`", file.median() + trip.median(), "ms");
}

fn hooks(site: &Site, flags: &[&str], settings: &str, prompts: &[String]) {
    // The two stores would each rebuild the other's cache.
    let [ours, file] = [(flags, settings), (&[][..], "")].map(|(flags, settings)| {
        site.open_with(settings).recall("settling").unwrap();
        let (mut samples, mut peak) = (Samples::default(), 0.0_f64);
        for (round, prompt) in prompts.iter().take(ROUNDS + 1).enumerate() {
            let run = cold::hook(site, flags, &format!("session {}", flags.len()), prompt);
            if round > 0 {
                samples.add(run.milliseconds);
                peak = peak.max(run.peak_mib);
            }
        }
        (samples, peak)
    });
    table::medians("hook: a prompt", &ours.0, "the file", &file.0);
    table::row("hook, peak memory", ours.1, "the file", file.1, "MiB");
}

fn writes(site: &Site, settings: &str, bare: &mut Client, prompts: &[String]) {
    let (writers, reader, person) =
        ([site.open_with(settings), site.open()], site.open_with(settings), Actor::user("bench"));
    bare.batch_execute("create table floor (line text)").unwrap();
    let insert = bare.prepare("insert into floor values ($1)").unwrap();
    for handle in writers.iter().chain([&reader]) {
        handle.capture(Candidate::new("Written to warm the handle"), &person).unwrap();
        handle.recall(&prompts[0]).unwrap();
    }
    let [mut captures, mut revokes] = std::array::from_fn(|_| [Samples::default(), Samples::default()]);
    let [mut floor, mut after, mut command, mut file_command] = std::array::from_fn(|_| Samples::default());
    for (round, prompt) in prompts.iter().take(ROUNDS).enumerate() {
        let text = format!("Note {round}: {prompt}");
        for (n, writer) in writers.iter().enumerate() {
            assert!(!captures[n].time(|| writer.capture(Candidate::new(&text), &person)).unwrap().folded);
            revokes[n].time(|| writer.revoke(&format!("m{round}"), "benchmark", &person)).unwrap();
        }
        after.time(|| reader.recall(prompt)).unwrap();
        floor.time(|| bare.execute(&insert, &[&text])).unwrap();
    }
    let config = site.path("database.yml");
    for round in 0..5 {
        let add = ["add", &format!("Added by command {round}"), "--config", config.to_str().unwrap()];
        command.add(process::run(&site.govmem(&add), "").milliseconds);
        file_command.add(process::run(&site.govmem(&add[..2]), "").milliseconds);
    }
    table::medians("warm capture", &captures[0], "the file", &captures[1]);
    table::medians("", &captures[0], "one `insert`", &floor);
    table::medians("warm revoke", &revokes[0], "the file", &revokes[1]);
    table::alone("first recall after another's write", after.median(), "ms");
    table::medians("`govmem add`", &command, "the file", &file_command);
}
