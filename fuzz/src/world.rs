//! A scratch registry with a memory in each state.
//!
//! Its key, clock, ids and salt are fixed, so the signatures in a corpus stay valid from one run to the next.

use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;

use governed_memory::keys::Signer;
use governed_memory::{
    Actor, Candidate, Config, Consent, Evidence, Place, Privacy, Promotion, Recall, Registry, Timestamp,
};
use serde_json::{Value, json};
use ssh_key::private::Ed25519Keypair;
use ssh_key::{LineEnding, PrivateKey};
use tempfile::TempDir;

pub static WORLD: LazyLock<World> = LazyLock::new(World::new);

/// Every memory of the world is a strong match for it, so that only a gate can keep one out.
pub const PROMPT: &str = "deploy";
/// All that the world may serve.
pub const APPROVED: [(&str, &str); 3] = [
    ("port", "deploy to port 8080"),
    ("pinned", "Never deploy on Fridays"),
    ("paths", "deploy 网关 after a change of config"),
];
/// Stands in inputs for the scratch folder, whose name changes.
const PLACEHOLDER: &str = "/SCRATCH";
const NOW: i64 = 1_782_864_000;

pub struct World {
    _scratch: TempDir,
    root: String,
    pub signer: Signer,
    /// The registry's file, as [`World::reset`] leaves it.
    pub genuine: Vec<u8>,
    /// The other files that it leaves in the home folder.
    beside: Vec<(PathBuf, Vec<u8>)>,
}

pub fn person() -> Actor {
    Actor::user("reviewer")
}

impl World {
    fn new() -> Self {
        let scratch = tempfile::tempdir().unwrap();
        let root = scratch.path().canonicalize().unwrap();
        for folder in ["home", "project/.git", "project/src"] {
            fs::create_dir_all(root.join(folder)).unwrap();
        }
        fs::write(root.join("project/src/app.toml"), "port = 8080\n").unwrap();
        let key = PrivateKey::from(Ed25519Keypair::from_seed(&[7; 32])).to_openssh(LineEnding::LF).unwrap();
        fs::write(root.join("home/memory.key"), key).unwrap();
        let signer = Signer::from_file(&root.join("home/memory.key"), None).unwrap();
        let mut world = Self {
            _scratch: scratch,
            root: root.to_str().unwrap().into(),
            signer,
            genuine: Vec::new(),
            beside: Vec::new(),
        };
        world.furnish();
        let kept = ["key", "allowed_signers", "withdrawals"].map(|ending| world.path(&format!("home/memory.{ending}")));
        world.beside = kept.map(|path| (path.clone(), fs::read(path).unwrap())).into();
        world.genuine = world.file();
        world.assert_serves_as_before();
        world
    }

    fn furnish(&self) {
        let (project, folder) = ("a".repeat(32), self.path("project"));
        let checkout = json!({ "id": "b".repeat(32), "folder": folder, "worktree": false, "subfolders": true });
        let erased = json!({
            "id": "erased", "status": "erased", "project": project, "salt": "c".repeat(32), "textHash": "d".repeat(64),
        });
        let start = json!({
            "format": "governed-memory", "version": 1, "writeId": "0", "history": [],
            "projects": [{ "id": project, "name": "shop", "checkouts": [checkout] }],
            "records": [erased, { "id": "damaged", "status": "promoted", "text": "deploy what is damaged" }],
        });
        self.write("home/memory.json", start.to_string());
        let registry = self.open();
        registry.enrol_first("reviewer", self.signer.public_key()).unwrap();

        let [port, pinned, paths] = APPROVED.map(|(id, text)| Self::note(id, text));
        self.approve(port.evidence(Evidence::file("src/app.toml", "1")));
        self.approve(pinned.pinned());
        self.approve(paths.path("src/*.toml").tag("ops"));
        self.approve(Self::note("private", "deploy in private").privacy(Privacy::Private));
        self.approve(Self::note("revoked", "deploy what was revoked"));
        registry.revoke("revoked", "wrong", &person()).unwrap();
        let waiting = Self::note("waiting", "deploy unreviewed").evidence(Evidence::file("src/app.toml", "1"));
        registry.capture(waiting, &person()).unwrap();
    }

    pub fn note(id: &str, text: &str) -> Candidate {
        Candidate::new(text).id(id).review_by(Timestamp::from_unix(NOW).plus_days(100))
    }

    pub fn approve(&self, candidate: Candidate) {
        let registry = self.open();
        let new = registry.capture(candidate, &person()).unwrap();
        registry.promote(Promotion::new(&new.id, new.digest, Consent::Given).attest("checked"), &self.signer).unwrap();
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        Path::new(&self.root).join(relative)
    }

    pub fn config(&self) -> Config {
        let mut config = Config::new(self.path("home/memory.json")).with_clock(|| Timestamp::from_unix(NOW));
        config.identity = Some("reviewer".into());
        config
    }

    /// Opens the registry as a new process would.
    pub fn open(&self) -> Registry {
        Registry::open(self.config(), Place::folder(self.path("project"))).unwrap()
    }

    pub fn file(&self) -> Vec<u8> {
        fs::read(self.path("home/memory.json")).unwrap()
    }

    pub fn write(&self, relative: &str, content: impl AsRef<[u8]>) {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, content)).unwrap();
    }

    /// Also drops the caches and logs, so that no input depends on the one before it.
    pub fn set_file(&self, content: &[u8]) {
        fs::remove_dir_all(self.path("home")).unwrap();
        self.write("home/memory.json", content);
        for (path, content) in &self.beside {
            fs::write(path, content).unwrap();
        }
    }

    pub fn reset(&self) {
        self.set_file(&self.genuine);
    }

    /// Puts the scratch folder in the place of `/SCRATCH`.
    pub fn localised(&self, input: &[u8]) -> Vec<u8> {
        replaced(input, PLACEHOLDER, &self.root)
    }

    pub fn portable(&self, content: &[u8]) -> Vec<u8> {
        replaced(content, &self.root, PLACEHOLDER)
    }

    /// Whether each `key` in `value` names a scratch folder. No input may lead the library to a real one.
    pub fn confines(&self, value: &Value, key: &str) -> bool {
        let is_inside =
            |path: &Path| path.starts_with(&self.root) && path.components().all(|part| part != Component::ParentDir);
        match value {
            Value::Array(items) => items.iter().all(|item| self.confines(item, key)),
            Value::Object(fields) => {
                fields.get(key).and_then(Value::as_str).is_none_or(|path| is_inside(Path::new(path)))
                    && fields.values().all(|field| self.confines(field, key))
            }
            _ => true,
        }
    }

    #[track_caller]
    pub fn assert_approved(recall: &Recall) {
        for memory in recall.memories() {
            assert!(APPROVED.contains(&(memory.id(), memory.text())), "served: {memory:?}");
        }
    }

    #[track_caller]
    pub fn assert_serves_as_before(&self) {
        let recall = self.open().recall(PROMPT).unwrap();
        Self::assert_approved(&recall);
        assert_eq!(recall.memories().len(), APPROVED.len(), "{recall:?}");
    }

    /// Checks that the library can read back all that it wrote.
    #[track_caller]
    pub fn assert_no_new_damage(&self) {
        for memory in self.open().list().unwrap() {
            assert!(
                memory.details.is_some() || memory.text.is_empty() || memory.id.as_str() == "damaged",
                "{memory:?}"
            );
        }
    }
}

fn replaced(bytes: &[u8], old: &str, new: &str) -> Vec<u8> {
    let pieces =
        bytes.utf8_chunks().map(|chunk| [chunk.valid().replace(old, new).as_bytes(), chunk.invalid()].concat());
    pieces.collect::<Vec<_>>().concat()
}
