//! An admin tool reviews the quarantine with a person's key, then sees a memory go stale.

use std::fs;

use governed_memory::checks::Outcome;
use governed_memory::keys::{Protection, Signer};
use governed_memory::{Actor, Candidate, Config, Consent, Evidence, Place, Promotion, Registry, printable};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (home, project) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let config = Config::new(home.path().join("memory.json"));
    let key = Signer::generate(&config.signing_key_path(), Protection::Passphrase("ask the person for this"))?;
    let registry = Registry::open(config, Place::folder(project.path()))?;
    registry.enrol_first("reviewer", key.public_key())?;

    fs::write(project.path().join("app.toml"), "[server]\nport = 8080\n")?;
    let cited = Candidate::new("The server listens on port 8080").id("port").evidence(Evidence::file("app.toml", "2"));
    registry.reader().propose(cited, "coding-agent")?;
    registry.reader().propose(Candidate::new("The tests can be skipped"), "coding-agent")?;

    for memory in registry.list()? {
        let Some(details) = &memory.details else { continue };
        // A real tool would show the text and its evidence here, and ask the person.
        let decision = if details.checks.iter().any(|check| check.outcome == Outcome::Passed) {
            // The digest ties the signature to what was shown.
            registry.promote(Promotion::new(&memory.id, details.digest, Consent::Given).raise(), &key)?;
            "promoted"
        } else {
            registry.reject(&memory.id, "nothing supports it", &Actor::user("reviewer"))?;
            "rejected"
        };
        println!("{decision}: {}", printable(&memory.text));
    }

    fs::write(project.path().join("app.toml"), "[server]\nport = 9090\n")?;
    let verdict = registry.why("port", None)?;
    println!("after the port changed: {} ({})", verdict.reason, verdict.detail);
    Ok(())
}
