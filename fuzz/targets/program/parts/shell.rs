//! Shell commands: none gets anything served that is not approved, and a lesson from a pair of them can be proposed.
//!
//! Form feeds part the input into a command that failed, its output, and a command that worked.

use governed_memory::Request;
use governed_memory::learn::{self, Attempts, Ran};
use governed_memory_fuzz::{APPROVED, WORLD, World, decode};

const CUED: (&str, &str) = ("cued", "Sign each commit");

pub fn seed() {
    WORLD.approve(World::note(CUED.0, CUED.1).command("git commit").command("npm").trigger("gpg failed"));
}

pub fn run(input: &[u8]) {
    let (text, registry, mut attempts) = (decode(input), WORLD.open(), Attempts::default());
    let mut parts = text.split('\x0C');
    let [failed, output, worked] = std::array::from_fn(|_| parts.next().unwrap_or_default());
    for request in [Request::new("").running(failed), Request::after_failure(output)] {
        for memory in registry.recall(request).unwrap().memories() {
            let served = (memory.id().as_str(), memory.text());
            assert!(served == CUED || APPROVED.contains(&served), "{served:?}");
        }
    }
    let root = WORLD.path("project");
    assert!(attempts.next(Ran { command: failed, output, has_failed: true }, &root).is_none());
    let mut kept: Attempts = serde_json::from_str(&serde_json::to_string(&attempts).unwrap()).unwrap();
    assert!(kept == attempts);
    if let Some(lesson) = kept.next(Ran { command: worked, output: "", has_failed: false }, &root) {
        learn::propose(&registry, vec![lesson], true).unwrap();
    }
}
