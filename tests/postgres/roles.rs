//! What each member can do: through the library, and with a raw SQL connection.

use governed_memory::database::Access;
use governed_memory::{Error, Evidence, Privacy, Reason, Scope, StoreError};
use rstest::rstest;

use crate::server::COMMON;
use crate::team::{Team, at, trust};
use crate::world::{NOTHING, World, note, person, refusal, served};

struct Staff {
    team: Team<'static>,
    approver: World,
    proposer: World,
    reader: World,
}

fn staff() -> Staff {
    let team = Team::new();
    let [approver, proposer, reader] =
        [Access::Approver, Access::Proposer, Access::Reader].map(|access| team.member(access.as_str(), access));
    trust(&proposer, &approver);
    trust(&reader, &approver);
    approver.approve_all([note("all", "Deploy on Mondays").scope(Scope::Team), note("shop", "Deploy from main")]);
    proposer.capture(note("idea", "Deploy daily"));
    proposer.approve_all([
        note("mine", "canary one").scope(Scope::User),
        note("here", "canary two").scope(Scope::Local),
        note("hush", "canary three").privacy(Privacy::Private),
    ]);
    Staff { team, approver, proposer, reader }
}

#[track_caller]
fn assert_denied<T: std::fmt::Debug>(outcome: Result<T, Error>) {
    let error = outcome.unwrap_err();
    assert!(matches!(error, Error::Store(StoreError::Denied { .. })), "{error:?}");
}

#[test]
fn team_memories_are_served_in_every_project_to_those_who_trust_the_approver() {
    let Staff { team, approver, reader, .. } = staff();
    assert_eq!(served(&reader.in_folder("other"), "deploy"), ["all"]);
    assert_eq!(reader.served("deploy").len(), 2);
    let wary = team.member("wary", Access::Reader);
    assert_eq!((wary.served("deploy"), wary.reason("all")), (vec![], Reason::Unsigned));

    approver.write("app.toml", "port = 8080");
    let citing = note("cites", "The port is 8080").scope(Scope::Team).evidence(Evidence::file("app.toml", "1"));
    assert!(refusal(approver.registry.capture(citing, &person())).to_string().contains("cannot cite"));
}

#[test]
fn the_library_reports_a_write_beyond_the_members_access() {
    let Staff { team, approver, proposer, reader } = staff();
    let before = approver.file();
    assert_denied(reader.registry.capture(note("new", "Deploy never"), &person()));
    assert_denied(proposer.promote(proposer.yes_to("idea").attest("mine")));
    assert_denied(approver.registry.capture(note("mine", "An id that another member has"), &person()));
    for world in [&reader, &proposer] {
        assert_denied(world.registry.revoke("all", "no", &person()));
        assert_denied(world.registry.erase("shop", "no", &person()));
        assert_denied(world.registry.bind(&world.path("project"), Some("renamed")));
    }
    assert_eq!(approver.file(), before);

    proposer.registry.erase("mine", "my own", &person()).unwrap();
    approver.promote(approver.yes_to("idea").attest("good")).unwrap();
    let events = reader.registry.history_of("idea").unwrap().into_iter().map(|event| event.member.unwrap());
    assert_eq!(events.collect::<Vec<_>>(), [team.role("proposer"), team.role("approver")]);
}

#[test]
fn raw_sql_reads_nothing_of_another_person_or_another_team() {
    let (staff, others) = (staff(), Team::new());
    others.admit("approver", Access::Approver);
    let tables = ["teams", "members", "projects", "checkouts", "records", "events", "me", "heads"];
    let everything = tables.map(|table| format!("select * from govmem.{table};")).concat();
    let seen_by = |role: &str| COMMON.sql_as(role, &everything).ok().out;

    let folder = staff.proposer.path("project").display().to_string();
    let personal = ["canary", "\"mine\"", "\"here\"", "\"hush\"", &folder];
    assert!(personal.iter().all(|text| seen_by(&staff.team.role("proposer")).contains(text)));
    for name in ["approver", "reader"] {
        let seen = seen_by(&staff.team.role(name));
        assert!(seen.contains("Deploy on Mondays") && personal.iter().all(|text| !seen.contains(text)), "{seen}");
    }
    let seen = seen_by(&others.role("approver"));
    assert!(seen.lines().all(|row| row.contains(&others.name)) && !seen.contains("Deploy"), "{seen}");
    COMMON.add_role(&others.role("stranger"));
    COMMON.sql_as(&others.role("stranger"), &everything).exits(3, "permission denied");
}

const ADD: &str = "insert into govmem.records (team, holder, id, line) values";
const LOG: &str = "insert into govmem.events (team, line) values";

#[rstest]
#[case::reader_proposes("reader", r#"ADD (TEAM, null, 'x', '{"id":"x","status":"quarantine"}')"#)]
#[case::reader_keeps_notes("reader", "ADD (TEAM, current_user, 'x', '{}')")]
#[case::reader_logs("reader", r#"LOG (TEAM, '{"action":"checked"}')"#)]
#[case::reader_starts_a_project("reader", "insert into govmem.projects (team, line) values (TEAM, '{}')")]
#[case::reader_revokes("reader", "update govmem.records set line = line returning 1")]
#[case::reader_blocks_writers("reader", "select 1 from govmem.teams for update")]
#[case::reader_locks_a_table("reader", "begin; lock govmem.records")]
#[case::proposer_promotes("proposer", r#"ADD (TEAM, null, 'x', '{"id":"x","status":"promoted"}')"#)]
#[case::proposer_bars_a_text("proposer", r#"ADD (TEAM, null, 'x', '{"id":"x","status":"erased"}')"#)]
#[case::proposer_shadows_an_id("proposer", r#"ADD (TEAM, null, 'x', '{"id":"all","status":"quarantine"}')"#)]
#[case::proposer_edits("proposer", "update govmem.records set line = line where holder is null returning 1")]
#[case::proposer_publishes(
    "proposer",
    r#"update govmem.records set holder = null, line = '{"id":"hush","status":"promoted"}' where id = 'hush' returning 1"#
)]
#[case::proposer_logs_a_promotion("proposer", r#"LOG (TEAM, '{"action":"promoted","memory":"idea"}')"#)]
#[case::proposer_claims_a_memory("proposer", r#"LOG (TEAM, '{"action":"captured","memory":"all"}')"#)]
#[case::proposer_renames("proposer", "update govmem.projects set line = line returning 1")]
#[case::proposer_raises_itself("proposer", "update govmem.members set access = 'approver' returning 1")]
#[case::approver_adds_a_member("approver", "insert into govmem.members values (TEAM, 'admin', 'reader')")]
#[case::approver_writes_for_another_team("approver", r#"ADD ('owners', null, 'x', '{"id":"x"}')"#)]
#[case::approver_writes_for_another_person("approver", "ADD (TEAM, 'owner', 'x', '{}')")]
#[case::approver_plants_a_user_memory("approver", r#"ADD (TEAM, null, 'x', '{"id":"x","scope":"user"}')"#)]
#[case::approver_takes_a_personal_row(
    "approver",
    "update govmem.records set holder = null where id = 'mine' returning 1"
)]
#[case::approver_hides_an_author("approver", "update govmem.records set author = 'owner' returning 1")]
#[case::approver_hides_a_change("approver", "update govmem.teams set version = 0 returning 1")]
#[case::approver_rewrites_history("approver", "update govmem.events set line = line returning 1")]
#[case::approver_moves_a_folder(
    "approver",
    "update govmem.checkouts set line = '{}' where holder <> current_user returning 1"
)]
#[case::approver_hides_a_record(
    "approver",
    "update govmem.records set holder = current_user where id = 'idea' returning 1"
)]
#[case::approver_deletes("approver", "delete from govmem.records returning 1")]
#[case::approver_truncates("approver", "truncate govmem.events")]
#[case::approver_lifts_the_policies("approver", "alter table govmem.records disable row level security")]
fn raw_sql_writes_nothing_beyond_a_members_access(#[case] member: &str, #[case] sql: &str) {
    static STAFF: std::sync::LazyLock<Staff> = std::sync::LazyLock::new(staff);
    let Staff { team, approver, .. } = &*STAFF;
    let before = approver.file();
    let sql = sql.replace("ADD", ADD).replace("LOG", LOG).replace("TEAM", &format!("'{}'", team.name));
    let run = COMMON.sql_as(&team.role(member), &sql);
    let refusals = ["row-level security", "permission denied", "must be owner", "only_team_memories_are_shared"];
    let touched_no_row =
        run.code == Some(0) && run.out.is_empty() && (sql.ends_with("returning 1") || sql.starts_with("select"));
    assert!(touched_no_row || refusals.iter().any(|refusal| run.err.contains(refusal)), "{run:?}");
    assert_eq!(approver.file(), before);
}

#[test]
fn a_proposal_in_raw_sql_only_waits_and_cannot_pose_as_an_erasure() {
    let Staff { team, approver, .. } = staff();
    let hash = "0".repeat(64);
    let line = format!(r#"{{"id":"x","status":"quarantine","project":null,"salt":"","textHash":"{hash}"}}"#);
    COMMON.sql_as(&team.role("proposer"), &format!("{ADD} ('{}', null, 'x', '{line}')", team.name)).ok();
    assert_eq!((approver.reason("x"), approver.served("deploy").len()), (Reason::Unsigned, 2));
}

#[test]
fn even_the_owner_cannot_forge_an_approval() {
    let Staff { team, reader, .. } = staff();
    assert_eq!(reader.served("deploy").len(), 2);
    let edit = |id, old, new| {
        format!(
            "update govmem.records set line = replace(line::text, '{old}', '{new}')::json where team = '{}' and id = '{id}';",
            team.name
        )
    };
    COMMON.sql_as("owner", &(edit("all", "Mondays", "Sundays") + &edit("idea", "quarantine", "promoted"))).ok();
    assert_eq!(reader.served("deploy"), ["shop"]);
    assert_eq!([reader.reason("all"), reader.reason("idea")], [Reason::Unsigned; 2]);

    COMMON.sql_as("owner", &format!("delete from govmem.records where team = '{}'", team.name)).ok();
    assert_eq!(reader.served("deploy"), NOTHING);
}

#[test]
fn a_removed_member_is_served_nothing_and_misses_nothing_on_return() {
    let Staff { team, approver, reader, .. } = staff();
    assert_eq!(reader.served("deploy").len(), 2);
    COMMON.database().remove_member(&team.role("reader"), Some(&team.name)).unwrap();
    assert!(reader.registry.recall("deploy").unwrap_err().to_string().contains("not a member"));
    approver.registry.revoke("all", "wrong", &person()).unwrap();
    COMMON.database().add_member(&team.role("reader"), Access::Reader, Some(&team.name)).unwrap();
    assert_eq!(reader.served("deploy"), ["shop"]);
}

#[test]
fn a_folder_on_a_members_other_machine_is_not_taken_to_have_moved() {
    let Staff { team, proposer, .. } = staff();
    let elsewhere = r#"regexp_replace(line::text, '"machine":"', '"machine":"other-')::json"#;
    COMMON
        .sql_as(
            &team.role("proposer"),
            &format!("update govmem.checkouts set version = version + 1, line = {elsewhere}"),
        )
        .ok();
    std::fs::remove_dir_all(proposer.path("home/memory.folders")).unwrap();
    std::fs::rename(proposer.path("project"), proposer.path("clone")).unwrap();
    proposer.registry.bind(&proposer.path("clone"), Some("shop")).unwrap();
    std::fs::create_dir(proposer.path("project")).unwrap();
    assert_eq!(proposer.reason("here"), Reason::Served);
}

#[test]
fn a_member_who_became_a_reader_can_still_take_their_own_memories_back() {
    let Staff { team, proposer, .. } = staff();
    COMMON.database().add_member(&team.role("proposer"), Access::Reader, Some(&team.name)).unwrap();
    proposer.registry.revoke("mine", "wrong", &person()).unwrap();
    proposer.registry.erase("here", "gone", &person()).unwrap();
    assert_denied(proposer.registry.capture(note("more", "One more").scope(Scope::User), &person()));
}

#[test]
fn a_role_in_two_teams_chooses_one() {
    let (Staff { team, reader, .. }, second) = (staff(), Team::new());
    COMMON.database().add_member(&team.role("reader"), Access::Approver, Some(&second.name)).unwrap();
    assert!(reader.registry.recall("deploy").unwrap_err().to_string().contains("several teams"));
    let in_team = |name: &str| reader.reopen_with(|config| config.team = Some(name.into()));
    assert_eq!((served(&in_team(&team.name), "deploy").len(), in_team(&second.name).list().unwrap().len()), (2, 0));
    assert_denied(in_team(&team.name).revoke("all", "an approver elsewhere", &person()));
}

#[test]
fn a_folder_with_the_name_of_a_teams_project_is_bound_only_by_that_name() {
    let Staff { team, .. } = staff();
    let newcomer = at(&team.admit("newcomer", Access::Proposer));
    let clone = newcomer.in_folder("shop");
    assert_eq!(refusal(clone.bind(&newcomer.path("shop"), None)).code(), "name-taken");
    assert_eq!(clone.bind(&newcomer.path("shop"), Some("shop")).unwrap().name, "shop");
}
