//! A scratch home, a project folder, a trusted reviewer and a clock that the test moves.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use governed_memory::keys::{Protection, Signer};
use governed_memory::{
    Actor, Approved, Candidate, Captured, Config, Consent, Digest, Error, MemoryId, Place, Promotion, Reason, Refusal,
    Registry, Request, Role, Scope, Timestamp,
};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::backing::Backing;

pub struct World {
    pub scratch: TempDir,
    pub registry: Registry,
    pub signer: Signer,
    pub backing: Backing,
    clock: Arc<AtomicI64>,
}

pub fn time(text: &str) -> Timestamp {
    text.parse().unwrap()
}

pub fn person() -> Actor {
    Actor::user("reviewer")
}

pub fn acting_as(role: Role) -> Actor {
    Actor::new(role, "test")
}

pub fn note(id: &str, text: &str) -> Candidate {
    Candidate::new(text).id(id)
}

/// A candidate with all twelve fields, as a host sends it.
pub fn full_json(id: &str, text: &str) -> Value {
    json!({
        "id": id, "text": text, "scope": "project", "privacy": "internal", "canonicalKey": format!("about.{id}"),
        "tags": ["ops"], "evidence": [{"uri": "https://wiki.example.org/ops", "locator": "top", "level": "B", "verified": true}],
        "createdAt": "2026-06-01T00:00:00Z", "reviewBy": "2099-01-01T00:00:00Z", "expiresAt": "2099-06-01T00:00:00Z",
        "confidence": 0.8, "maxTokens": 4000,
    })
}

pub fn refusal<T: std::fmt::Debug>(outcome: Result<T, Error>) -> Refusal {
    match outcome {
        Err(Error::Refused(refusal)) => refusal,
        other => panic!("expected a refusal, got {other:?}"),
    }
}

pub fn served(registry: &Registry, request: impl Into<Request>) -> Vec<String> {
    registry.recall(request).unwrap().memories().iter().map(|memory| memory.id().to_string()).collect()
}

fn content_of(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(files) => files.map(|file| content_of(&file.unwrap().path())).collect(),
        Err(_) => String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned(),
    }
}

pub const NOTHING: [&str; 0] = [];

impl World {
    pub fn new() -> Self {
        Self::with(|_| {})
    }

    pub fn with(adjust: impl FnOnce(&mut Config)) -> Self {
        let scratch = tempfile::tempdir().unwrap();
        fs::create_dir_all(scratch.path().join("project/.git")).unwrap();
        let clock = Arc::new(AtomicI64::new(time("2026-07-01").unix()));
        let ticking = Arc::clone(&clock);
        let mut config = Config::new(scratch.path().join("home/memory.json"))
            .with_clock(move || Timestamp::from_unix(ticking.load(Ordering::SeqCst)));
        config.identity = Some("reviewer".into());
        config.scopes = vec![Scope::Local, Scope::Project, Scope::User];
        adjust(&mut config);
        let backing = Backing::new(&mut config);

        let signer = Signer::generate(&config.signing_key_path(), Protection::Unattended).unwrap();
        let registry = Registry::open(config, Place::folder(scratch.path().join("project"))).unwrap();
        registry.enrol_first("reviewer", signer.public_key()).unwrap();
        Self { scratch, registry, signer, backing, clock }
    }

    /// Opens the registry with no shared cache, as another process would.
    pub fn reopen(&self) -> Registry {
        self.reopen_with(|_| {})
    }

    pub fn reopen_with(&self, adjust: impl FnOnce(&mut Config)) -> Registry {
        let mut config = self.registry.config().clone();
        adjust(&mut config);
        Registry::open(config, Place::folder(self.path("project"))).unwrap()
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.scratch.path().join(relative)
    }

    pub fn in_folder(&self, relative: &str) -> Registry {
        fs::create_dir_all(self.path(relative)).unwrap();
        self.registry.at(Place::folder(self.path(relative)))
    }

    pub fn write(&self, in_project: &str, content: impl AsRef<[u8]>) {
        let path = self.path("project").join(in_project);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn new_signer(&self, name: &str) -> Signer {
        Signer::generate(&self.path(name), Protection::Unattended).unwrap()
    }

    pub fn now(&self) -> Timestamp {
        Timestamp::from_unix(self.clock.load(Ordering::SeqCst))
    }

    pub fn set_time(&self, time: Timestamp) {
        self.clock.store(time.unix(), Ordering::SeqCst);
    }

    pub fn capture(&self, candidate: Candidate) -> Captured {
        self.registry.capture(candidate, &person()).unwrap()
    }

    pub fn digest(&self, id: &str) -> Digest {
        self.registry.show(id).unwrap().details.unwrap().digest
    }

    pub fn yes_to(&self, id: &str) -> Promotion {
        Promotion::new(id, self.digest(id), Consent::Given)
    }

    pub fn promote(&self, promotion: Promotion) -> Result<Approved, Error> {
        self.registry.promote(promotion, &self.signer)
    }

    pub fn approve(&self, candidate: Candidate) -> MemoryId {
        self.approve_in(&self.registry, [candidate]).remove(0)
    }

    pub fn approve_all(&self, candidates: impl IntoIterator<Item = Candidate>) -> Vec<MemoryId> {
        self.approve_in(&self.registry, candidates)
    }

    pub fn approve_in(&self, registry: &Registry, candidates: impl IntoIterator<Item = Candidate>) -> Vec<MemoryId> {
        let captured = registry.capture_all(candidates, &person()).unwrap().into_iter().map(Result::unwrap);
        let promotions = captured.map(|new| Promotion::new(&new.id, new.digest, Consent::Given).attest("checked"));
        registry.promote_all(promotions, &self.signer).unwrap().into_iter().map(|done| done.unwrap().id).collect()
    }

    pub fn served(&self, request: impl Into<Request>) -> Vec<String> {
        served(&self.registry, request)
    }

    pub fn reason(&self, id: &str) -> Reason {
        self.registry.why(id, None).unwrap().reason
    }

    /// Returns what is stored, in the layout of a registry's file.
    pub fn file(&self) -> String {
        self.backing.read()
    }

    pub fn set_file(&self, content: impl AsRef<[u8]>) {
        self.backing.write(content.as_ref());
    }

    /// Edits the file as a JSON tool would, which also changes its layout.
    pub fn edit_file(&self, edit: impl FnOnce(&mut Value)) {
        let mut document: Value = serde_json::from_str(&self.file()).unwrap();
        edit(&mut document);
        self.set_file(serde_json::to_string_pretty(&document).unwrap());
    }

    pub fn edit_record(&self, id: &str, edit: impl FnOnce(&mut Value)) {
        self.edit_file(|document| {
            edit(document["records"].as_array_mut().unwrap().iter_mut().find(|record| record["id"] == id).unwrap());
        });
    }

    /// Returns the content of every file in the home folder, caches included.
    pub fn everything_stored(&self) -> String {
        content_of(&self.path("home")) + &self.file()
    }
}
