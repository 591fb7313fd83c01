//! The rows of a real database: nothing unsigned is served, and no row blocks a read or a write.
//!
//! Each line is a row. Its first byte picks the table: `p` for projects, `c` for checkouts, `e` for events, `o` for a
//! record of one's own, and any other for a shared record.

use std::fmt::Write as _;
use std::io::{BufRead, BufReader, Write};
use std::process::Child;
use std::sync::{LazyLock, Mutex};

use governed_memory::review::Review;
use governed_memory::{Error, Place, Registry};
use governed_memory_fuzz::{PROMPT, WORLD, World, add_seed, person};
use serde_json::Value;

use crate::server::COMMON;

static SESSION: LazyLock<Mutex<Child>> = LazyLock::new(|| Mutex::new(COMMON.session("owner")));

pub fn seed() {
    let file: Value = serde_json::from_slice(&WORLD.genuine).unwrap();
    let rows = |key: &str| file[key].as_array().unwrap().clone();
    let (mut project, events) = (rows("projects").remove(0), rows("history"));
    let checkouts = std::mem::replace(&mut project["checkouts"], Value::Array(Vec::new()));
    sql(&format!(
        "create temporary table bound as select {} as project, {} as checkouts;",
        literal(project.to_string().as_bytes()),
        literal(checkouts.to_string().as_bytes())
    ));
    for (number, record) in rows("records").iter().enumerate() {
        let history = events.iter().filter(|event| event["memory"] == record["id"]);
        let history: Vec<String> = history.map(|event| format!("\ne{event}")).collect();
        add_seed(&number.to_string(), format!("r{record}{}", history.concat()));
    }
    add_seed("project", WORLD.portable(format!("p{project}\nc{{\"1\":{checkouts}}}").replace("aaa", "eee").as_bytes()));
}

pub fn run(input: &[u8]) {
    let mut statements = "delete from govmem.records; delete from govmem.events; delete from govmem.projects;
        delete from govmem.checkouts; alter sequence govmem.positions restart;
        insert into govmem.projects (team, line) select 'owners', project from bound;
        insert into govmem.checkouts select 'owners', 'owner', 1, json_build_object(1, checkouts) from bound;"
        .to_owned();
    for (table, row) in WORLD.localised(input).split(|byte| *byte == b'\n').take(8).filter_map(<[u8]>::split_first) {
        if !serde_json::from_slice(row).is_ok_and(|row| WORLD.confines(&row, "folder")) {
            continue;
        }
        let (line, holder) = (literal(row), if *table == b'o' { "current_user" } else { "null" });
        let _ = match table {
            b'p' => write!(statements, "insert into govmem.projects (team, line) values ('owners', {line});"),
            b'c' => write!(statements, "update govmem.checkouts set line = {line};"),
            b'e' => write!(statements, "insert into govmem.events (team, line) values ('owners', {line});"),
            _ => write!(
                statements,
                "insert into govmem.records (team, holder, id, line)
                 values ('owners', {holder}, govmem.field({line}, 'id'), {line});"
            ),
        };
    }
    sql(&statements);

    WORLD.reset();
    let mut config = WORLD.config();
    config.database_url = Some(
        format!("postgres://owner@/memory?host={}&port={}", COMMON.path("").display(), COMMON.port).parse().unwrap(),
    );
    let registry = Registry::open(config, Place::folder(WORLD.path("project"))).unwrap();
    let by_marks = registry.recall(PROMPT).unwrap();
    World::assert_approved(&by_marks);
    assert_eq!(by_marks, registry.explain(PROMPT).unwrap().recall);
    registry.history().unwrap();
    Review::open(&registry).unwrap();
    let captured = registry.capture(World::note("new", "a new note"), &person());
    assert!(!matches!(captured, Err(Error::Store(_))), "a bad row blocks a write: {captured:?}");
    if let Some(first) = registry.list().unwrap().first() {
        let erased = registry.erase(&first.id, "", &person());
        assert!(!matches!(erased, Err(Error::Store(_))), "a bad row blocks an erasure: {erased:?}");
    }
}

fn literal(json: &[u8]) -> String {
    format!("convert_from('\\x{}', 'UTF8')::json", base16ct::lower::encode_string(json))
}

/// A row that the schema refuses fails its own statement only.
fn sql(statements: &str) {
    let mut session = SESSION.lock().unwrap();
    writeln!(session.stdin.as_mut().unwrap(), "{statements} select 'done';").unwrap();
    let mut answer = String::new();
    BufReader::new(session.stdout.as_mut().unwrap()).read_line(&mut answer).unwrap();
    assert_eq!(answer, "done\n");
}
