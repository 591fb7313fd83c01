//! Key files, and the lines of the trust list.

use std::fs;

use governed_memory::keys::{KeyError, Protection, PublicKey, Signer};
use governed_memory::{Config, Host, Place};
use rstest::rstest;

use crate::world::{World, refusal};

/// Both are as `ssh-keygen` printed them.
const KEY: &str = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOb39sZmR/xj8HHlS6FBhBFa8csxlfGTHuTMlolxmscx ana";
const FINGERPRINT: &str = "SHA256:tijayV1PKQbl01K0x8YMxdB/spNx7MthjgeKq40D13k";

#[test]
fn a_public_key_has_opensshs_fingerprint_and_is_the_same_under_any_comment() {
    let key: PublicKey = KEY.parse().unwrap();
    assert_eq!((&*key.fingerprint(), key.comment()), (FINGERPRINT, "ana"));
    assert_eq!(key.clone().with_comment("another"), key);
    assert_ne!(World::new().signer.public_key(), &key);
}

#[test]
fn a_key_file_holds_one_key_among_any_comments_and_blank_lines() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("id.pub");
    fs::write(&path, format!("# Ana's laptop\n\n{KEY}\n\n")).unwrap();
    assert_eq!(PublicKey::from_file(&path).unwrap().fingerprint(), FINGERPRINT);

    fs::write(&path, format!("{KEY}\n{KEY}\n")).unwrap();
    assert!(PublicKey::from_file(&path).unwrap_err().to_string().contains("exactly one key"));
}

#[test]
fn only_a_key_that_is_not_there_is_called_missing() {
    let folder = tempfile::tempdir().unwrap();
    let missing = Signer::from_file(&folder.path().join("id"), None).unwrap_err();
    assert!(matches!(missing, KeyError::Missing { .. }) && missing.hint().unwrap().contains("`govmem init`"));

    // No system opens a name with a NUL in it.
    let unreadable = Signer::from_file(&folder.path().join("i\0d"), None).unwrap_err();
    assert!(matches!(unreadable, KeyError::Unusable { .. }), "{unreadable:?}");
}

#[test]
fn debug_output_names_a_key_and_shows_no_secret() {
    let world = World::new();
    assert_eq!(format!("{:?}", world.signer), format!("Signer({:?})", world.signer.public_key().fingerprint()));
    assert_eq!(
        format!("{:?}", [Protection::Passphrase("canary"), Protection::Unattended]),
        "[Passphrase(..), Unattended]"
    );
}

#[rstest]
fn an_option_that_we_do_not_support_is_named_as_the_fault(
    #[values("valid-before=\"20200101\"", "cert-authority", "namespaces=\"*\",cert-authority")] option: &str,
) {
    let world = World::new();
    fs::write(world.registry.config().trust_list_path(), format!("ana {option} {KEY}\n")).unwrap();
    let problems = world.registry.trust().unwrap().problems;
    assert_eq!(problems, ["line 1 is ignored: the only option that is supported is `namespaces`"]);
}

#[test]
fn the_trust_list_says_how_and_when_each_key_came_in() {
    let world = World::new();
    world.registry.enrol("ana", &KEY.parse().unwrap(), None, &world.signer).unwrap();
    let approvers = world.registry.trust().unwrap().approvers;
    assert_eq!(
        approvers.iter().map(|approver| approver.key.comment()).collect::<Vec<_>>(),
        ["trusted on first use at 2026-07-01T00:00:00Z", "enrolled by reviewer at 2026-07-01T00:00:00Z"]
    );
}

#[test]
fn a_host_enrols_the_first_person_and_nobody_after_that() {
    let folder = tempfile::tempdir().unwrap();
    let host = Host::open(Config::new(folder.path().join("memory.json")), Place::named("shop")).unwrap();
    host.registry().enrol("ana", &KEY.parse().unwrap(), None, host.signer()).unwrap();
    let second = Signer::generate(&folder.path().join("second"), Protection::Unattended).unwrap();
    assert_eq!(refusal(host.registry().enrol("second", second.public_key(), None, host.signer())).code(), "untrusted");
}
