//! The steps of docs/teams.md, at the command line.

use serde_json::json;

use crate::server::{PASSWORD, Server};
use crate::support::{Run, Sandbox};

fn member(server: &Server, role: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let config = format!("databaseUrl: {}\nscope: [local, project, user, team]\n", server.url(role));
    sandbox.write("home/.dsh/governed-memory.yml", config);
    sandbox
}

#[test]
fn a_team_is_set_up_used_and_survives_an_outage_without_showing_a_password() {
    let server = Server::new();
    let [owner, lead, bot] = ["owner", "lead", "bot"].map(|role| member(&server, role));
    server.add_role("lead");
    server.add_role("bot");
    owner.run("status").exits(3, "govmem db init");
    owner.run("db init --team core").ok();
    owner.run("team add nobody --as reader --yes").exits(1, "no role `nobody`");
    owner.run("team add lead --as approver").exits(1, "needs a yes");
    owner.run("team add lead --as approver --yes").ok();
    bot.run("status").exits(3, "not a member");
    lead.run("team add bot --as approver --yes").exits(1, "owns the database");
    owner.run("team add bot --as reader --yes").ok();
    let members = bot.run("team list --json").ok().json();
    assert_eq!(
        members["members"][0],
        json!({ "team": "core", "role": "bot", "access": "reader", "unrestricted": false })
    );

    assert_eq!(lead.run("init --no-passphrase --project shop --json").ok().json()["approver"], "lead");
    lead.run("add 'Deploy on Mondays' --id day --scope team --approve --attest agreed --yes").ok();
    bot.run("init --no-passphrase --project shop").ok();
    bot.write("lead.pub", lead.run("trust key").ok().out);
    bot.run("trust add ../lead.pub --yes").ok();
    assert_eq!(bot.served("deploy"), ["day"]);
    assert_eq!(bot.run("revoke day --reason no --json").exits(1, "may only read").json()["error"]["code"], "denied");
    assert!(!bot.registry().exists());
    lead.run("db migrate --to ../copy.json").ok();

    let hook = |session: &str| {
        let event = json!({ "hook_event_name": "UserPromptSubmit", "session_id": session, "cwd": bot.path("project"), "prompt": "deploy" });
        Run::of(&mut bot.govmem("hook"), event.to_string().as_bytes()).ok()
    };
    let outputs =
        || ["status", "status --json", "doctor", "log", "init", "db init", "recall deploy"].map(|line| bot.run(line));
    assert!(hook("one").out.contains("Mondays"));
    let while_up = outputs();
    server.kill();
    let (hooked, while_down) = (hook("two"), outputs());
    assert!(!hooked.out.contains("Mondays") && format!("{hooked:?}").contains("cannot use the database"));
    assert_eq!((while_down[6].code, &*while_down[6].out), (Some(3), ""));
    assert!(!format!("{hooked:?}{while_up:?}{while_down:?}").contains(PASSWORD));
}

#[test]
fn a_mistyped_url_is_not_repeated_and_an_unset_variable_does_not_fall_back_to_the_file() {
    let url = format!("postgres://lead:{PASSWORD}@127.0.0.1/memory");
    let configs = [
        format!("databaseUrl:{url}\n"),
        format!("databaseUrl:{url}: x\n"),
        format!("databaseUrl: \"{url}\n"),
        format!("databaseUrl: !!js '\"{url}\"'\n"),
        format!("databaseUrl: {url}?sslmode=prefer\n"),
        format!("databaseUrl: [{url}]\n"),
        format!("database_url: {url}\n"),
        format!("scope: {url}\n"),
        format!("registryPath: {url}\n"),
        "databaseUrl: !!js process.env.MEMORY_DATABASE\n".into(),
    ];
    for config in configs {
        let sandbox = Sandbox::new();
        sandbox.write("home/.dsh/governed-memory.yml", &config);
        let run = sandbox.run("status --json").exits(2, "");
        assert!(!format!("{run:?}").contains("hunter2"), "{config}: {run:?}");
    }
}
