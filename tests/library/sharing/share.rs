use std::collections::HashSet;

use governed_memory::{Candidate, Consent, Evidence, Host, Place, Privacy, Refusal, Renewal, Scope, Status};

use super::{Commit, check_out, commit, edited, ids, pair, publish, share, sync, teammate_of, trust};
use crate::world::{NOTHING, World, note, person, refusal};

#[test]
fn only_approved_project_memories_that_are_not_private_are_written() {
    let world = World::new();
    world.approve(note("open", "Deploy on Mondays").seen_in_session("canary-session", None));
    world.approve(note("secret", "canary one").privacy(Privacy::Private));
    world.approve(note("local", "canary two").scope(Scope::Local));
    world.approve(note("mine", "canary three").scope(Scope::User));
    world.approve_in(&world.in_folder("other"), [note("elsewhere", "canary four")]);
    world.capture(note("waiting", "canary five"));
    world.approve_all([note("revoked", "canary six"), note("erased", "canary seven")]);
    world.registry.revoke("revoked", "canary", &person()).unwrap();
    world.registry.erase("erased", "canary", &person()).unwrap();

    let files = publish(&world);
    assert_eq!(files.keys().collect::<Vec<_>>(), ["_project.json", "open.json"]);
    assert!(!files["open.json"].contains("canary") && files["open.json"].contains("\"text\": \"Deploy on Mondays\""));

    let named = ["secret", "local", "mine", "elsewhere", "waiting", "revoked", "erased"];
    let shared = world.registry.share(Some(&named), Some(&world.signer), &person()).unwrap();
    assert_eq!((shared.refused.len(), commit(&world)), (named.len(), files));
}

#[test]
fn a_named_memory_that_cannot_be_shared_is_told_why() {
    let world = World::new();
    let other = world.in_folder("other");
    world.approve_all([note("local", "Deploy on Mondays").scope(Scope::Local), note("erased", "Test on Fridays")]);
    world.approve_in(&other, [note("elsewhere", "Lint often")]);
    world.registry.erase("erased", "personal data", &person()).unwrap();
    other.erase("elsewhere", "personal data", &person()).unwrap();
    for (id, reason) in [
        ("local", "its scope is `local`"),
        ("erased", "its status is `erased`"),
        ("elsewhere", "it belongs to another project"),
    ] {
        assert_eq!(world.registry.preview_share(Some(&[id])).unwrap().refused[0].reason, reason);
    }
}

#[test]
fn a_folder_that_git_ignores_is_reported() {
    let world = World::new();
    world.approve(note("m1", "Deploy on Mondays"));
    assert!(!share(&world).ignored);
    world.write(".gitignore", ".agents/\n");
    assert!(share(&world).ignored);
}

#[test]
fn the_bytes_are_the_same_whenever_and_by_whomever_they_are_written() {
    let author = World::new();
    author.approve_all([note("m1", "Deploy on Mondays"), note("m2", "部署前先跑测试")]);
    let first = publish(&author);
    author.set_time(author.now().plus_days(3));
    assert_eq!((share(&author).unchanged, commit(&author)), (2, first.clone()));

    let teammate = teammate_of(&author);
    sync(&teammate, &first);
    let bare: Commit = first.clone().into_iter().filter(|(name, _)| name == "_project.json").collect();
    check_out(&teammate, &bare);
    teammate.registry.share(Some(&["m1", "m2"]), None, &person()).unwrap();
    assert_eq!(commit(&teammate), first);

    author.registry.revoke("m1", "wrong", &person()).unwrap();
    let revoked = publish(&author);
    author.set_time(author.now().plus_days(3));
    check_out(&author, &first);
    assert_eq!(publish(&author), revoked);
}

#[test]
fn nothing_to_share_makes_no_folder() {
    let world = World::new();
    world.capture(note("m1", "Deploy on Mondays"));
    assert!(share(&world).written.is_empty() && !world.path("project/.agents").exists());
}

#[test]
fn every_id_gets_a_file_of_its_own_on_any_file_system() {
    let world = World::new();
    let long = "x".repeat(128);
    let names = ["port", "Port", "a/../../b", "a:b", "a-b", "con", "COM1", "_project", "端口", &long];
    world.approve_all(names.map(|id| note(id, &format!("A note called {id}"))));
    let files = publish(&world);
    assert_eq!(files.keys().map(|name| name.to_lowercase()).collect::<HashSet<_>>().len(), names.len() + 1);
    assert!(!files.contains_key("con.json") && files.keys().all(|name| !name.contains([':', '/']) && name.len() < 100));
    assert_eq!(sync(&teammate_of(&world), &files).promoted.len(), names.len());
}

#[test]
fn what_only_a_host_approved_is_not_shared_until_a_person_signs_it() {
    let world = World::new();
    world.registry.enrol_host(&world.signer).unwrap();
    let host = Host::open(world.registry.config().clone(), Place::folder(world.path("project"))).unwrap();
    let candidate = Candidate::new("Deploy on Mondays").id("m1").evidence(Evidence::vouched("https://example.org", ""));
    host.capture(candidate, "plugin").unwrap();
    host.promote("m1", Consent::Given, "plugin").unwrap();
    assert!(share(&world).skipped[0].reason.contains("govmem renew m1") && commit(&world).is_empty());

    world.registry.renew(Renewal::new("m1", world.digest("m1"), Consent::Given), &world.signer).unwrap();
    assert!(!publish(&world)["m1.json"].contains("host:"));
}

#[test]
fn a_notice_takes_a_persons_trusted_key_and_is_written_even_if_the_file_is_gone() {
    let world = World::new();
    world.approve_all([note("m1", "Deploy on Mondays"), note("m2", "Test on Fridays")]);
    let mut files = publish(&world);
    files.remove("m1.json");
    check_out(&world, &files);
    world.registry.revoke("m1", "wrong", &person()).unwrap();

    assert!(matches!(refusal(world.registry.share(None, None, &person())), Refusal::NeedsKey { .. }));
    let stranger = world.new_signer("stranger");
    assert_eq!(refusal(world.registry.share(None, Some(&stranger), &person())).code(), "untrusted");
    assert_eq!(commit(&world), files);
    let shared = world.registry.share(Some(&["m2"]), Some(&world.signer), &person()).unwrap();
    assert_eq!((ids(&shared.written), shared.written[0].status), (vec!["m1"], Status::Revoked));
}

#[test]
fn sharing_mends_an_edited_file_and_never_undoes_a_newer_one() {
    let author = World::new();
    author.approve_all([note("m1", "Deploy on Mondays"), note("m2", "Test on Fridays"), note("m3", "Lint often")]);
    let first = publish(&author);
    let teammate = teammate_of(&author);
    trust(&author, &teammate.signer);
    sync(&teammate, &first);
    teammate.registry.revoke("m1", "wrong", &person()).unwrap();
    teammate.registry.renew(Renewal::new("m2", teammate.digest("m2"), Consent::Given), &teammate.signer).unwrap();
    let newer = publish(&teammate);

    check_out(&author, &edited(&newer, "m3.json", "often", "never"));
    let shared = share(&author);
    assert_eq!((ids(&shared.written), commit(&author)), (vec!["m3"], newer.clone()));
    assert!(shared.skipped[0].reason.contains("run `govmem sync`"));

    let conflicted = edited(&newer, "m1.json", "  \"version\"", "<<<<<<< ours\n  \"version\"");
    check_out(&author, &conflicted);
    assert!(share(&author).skipped[0].reason.contains("merge conflict") && commit(&author) == conflicted);
}

#[cfg(unix)]
#[test]
fn no_link_is_followed() {
    use std::os::unix::fs::symlink;
    let world = World::new();
    world.approve(note("m1", "Deploy on Mondays"));
    world.write(".agents/other", "");
    symlink(world.path("project/.git"), world.path("project/.agents/memory")).unwrap();
    assert_eq!(refusal(world.registry.share(None, None, &person())).code(), "shared-folder");
    assert_eq!(world.path("project/.git").read_dir().unwrap().count(), 0);

    std::fs::remove_file(world.path("project/.agents/memory")).unwrap();
    publish(&world);
    symlink(world.registry.config().signing_key_path(), world.path("project/.agents/memory/key.json")).unwrap();
    assert_eq!(world.registry.sync().unwrap().refused[0].reason, "it is a link");
}

#[test]
fn a_revocation_does_not_put_back_a_text_that_someone_has_erased() {
    let (author, teammate) = pair("m1", "The canary sings");
    teammate.registry.erase("m1", "personal data", &person()).unwrap();
    let erased = publish(&teammate);
    check_out(&author, &erased);
    author.registry.revoke("m1", "wrong", &person()).unwrap();
    assert!(share(&author).refused[0].reason.contains("trust their key") && commit(&author) == erased);
}

#[test]
fn a_teammate_puts_back_a_lost_notice_only_when_asked_to() {
    let author = World::new();
    author.approve(note("m1", "Deploy on Mondays"));
    let (first, teammate) = (publish(&author), teammate_of(&author));
    author.registry.revoke("m1", "wrong", &person()).unwrap();
    sync(&teammate, &publish(&author));
    check_out(&teammate, &first);
    assert_eq!(publish(&teammate), first);
    teammate.registry.share(Some(&["m1"]), Some(&teammate.signer), &person()).unwrap();
    assert!(commit(&teammate)["m1.json"].contains("\"reason\": \"wrong\""));
}

#[test]
fn an_erasure_takes_the_text_out_of_a_shared_revocation() {
    let world = World::new();
    world.approve(note("m1", "The canary sings"));
    share(&world);
    world.registry.revoke("m1", "wrong", &person()).unwrap();
    assert!(publish(&world)["m1.json"].contains("canary"));
    world.registry.erase("m1", "personal data", &person()).unwrap();
    assert!(!publish(&world)["m1.json"].contains("canary"));
}

#[test]
fn a_replaced_memory_stays_in_the_folder_until_its_successor_is_shared() {
    let world = World::new();
    world.approve_all([note("old", "Deploy on Mondays"), note("other", "Lint often")]);
    share(&world);
    world.capture(note("new", "Deploy on Fridays"));
    world.promote(world.yes_to("new").attest("checked").supersede("old")).unwrap();
    let share_only = |id| world.registry.share(Some(&[id]), Some(&world.signer), &person()).unwrap().written;
    assert_eq!(ids(&share_only("other")), NOTHING);
    assert_eq!(ids(&share_only("new")), ["old", "new"]);
}

#[test]
fn an_untrusted_revocation_gives_way_to_ours_but_not_to_our_approval() {
    let (author, stranger) = pair("m1", "Deploy on Mondays");
    stranger.registry.revoke("m1", "their reason", &person()).unwrap();
    let theirs = publish(&stranger);
    check_out(&author, &theirs);
    assert!(share(&author).skipped[0].reason.contains("trust their key") && commit(&author) == theirs);

    author.registry.revoke("m1", "our reason", &person()).unwrap();
    assert!(publish(&author)["m1.json"].contains("our reason"));
}

#[test]
fn a_teammates_memory_with_the_same_id_is_neither_replaced_nor_revoked() {
    let author = World::new();
    author.approve(note("first", "A memory that starts the folder"));
    let teammate = teammate_of(&author);
    trust(&author, &teammate.signer);
    sync(&teammate, &publish(&author));
    author.approve(note("m1", "Deploy on Mondays"));
    share(&author);
    teammate.approve(note("m1", "Test on Fridays"));
    let theirs = publish(&teammate);

    check_out(&author, &theirs);
    assert!(share(&author).skipped[0].reason.contains("another signed memory") && commit(&author) == theirs);
    author.registry.revoke("m1", "wrong", &person()).unwrap();
    assert!(share(&author).refused[0].reason.contains("another signed memory") && commit(&author) == theirs);
}
