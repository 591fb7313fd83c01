//! Makes each kind of write fail at each of its steps.

use std::fs;

use rstest::rstest;

use crate::disk::fault::{self, Step};
use crate::{Actor, Candidate, Config, Consent, Error, Evidence, Host, Place, Status, StoreError};

type Operation = fn(&Host) -> Result<(), Error>;

fn vouched(id: &str) -> Candidate {
    Candidate::new(&format!("The note named {id}")).id(id).evidence(Evidence::vouched("wiki:notes", ""))
}

fn statuses(host: &Host) -> Vec<Status> {
    host.registry().list().unwrap().iter().map(|memory| memory.status).collect()
}

#[rstest]
#[case::capture(
    |host: &Host| host.capture(vouched("new"), "test").map(drop),
    &[Status::Promoted, Status::Quarantine, Status::Quarantine]
)]
#[case::promote(
    |host: &Host| host.promote("waiting", Consent::Given, "test").map(drop),
    &[Status::Promoted, Status::Promoted]
)]
#[case::revoke(|host: &Host| host.revoke("live", "", "test").map(drop), &[Status::Revoked, Status::Quarantine])]
#[case::erase(
    |host: &Host| host.registry().erase("live", "", &Actor::user("test")).map(drop),
    &[Status::Erased, Status::Quarantine]
)]
fn a_failed_write_leaves_the_old_state_or_the_new(
    #[case] operation: Operation,
    #[case] new: &[Status],
    #[values(Step::Create, Step::Write, Step::Flush, Step::Sync, Step::Rename, Step::SyncFolder)] step: Step,
) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("registry.json");
    let open = || Host::open(Config::new(&path), Place::named("test")).unwrap();
    let warm = open();
    warm.capture(vouched("live"), "test").unwrap();
    warm.promote("live", Consent::Given, "test").unwrap();
    warm.capture(vouched("waiting"), "test").unwrap();
    let (old, old_bytes) = (statuses(&warm), fs::read(&path).unwrap());

    fault::fail_once_at(step);
    let error = operation(&warm).unwrap_err();

    if step == Step::SyncFolder {
        assert!(matches!(error, Error::Store(StoreError::Unconfirmed { .. })), "{error}");
        assert_eq!(statuses(&open()), new);
    } else {
        assert!(error.hint().unwrap().contains("free some disk space"), "{error}");
        assert_eq!((statuses(&open()), fs::read(&path).unwrap()), (old, old_bytes));
    }
    assert_eq!(statuses(&warm), statuses(&open()), "the failed handle must agree with the disk");
    assert!(!folder.path().join("registry.json.tmp").exists());

    operation(&warm).unwrap();
    assert_eq!(statuses(&open()), new);
}
