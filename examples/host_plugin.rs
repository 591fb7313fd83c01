//! A trusted host plugin takes a memory from capture to recall to revocation, in a scratch folder.

use governed_memory::{Candidate, Config, Consent, Evidence, Host, Place};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    let host = Host::open(Config::new(folder.path().join("memory.json")), Place::named("shop"))?;
    let prompt = "how do I run the tests?";

    let candidate = Candidate::new("Run the tests with `make test-unit`; `make test` needs a cluster.")
        .evidence(Evidence::vouched("https://wiki.example.org/testing", "Unit tests"));
    let id = host.capture(candidate, "admin-ui")?.id;
    println!("In quarantine, recall gives: {:?}\n", host.recall(prompt)?.text());

    host.promote(&id, Consent::Given, "admin-ui")?;
    println!("Once promoted, recall gives:\n{}\n", host.recall(prompt)?.text());

    host.revoke(&id, "the make targets were renamed", "admin-ui")?;
    println!("Once revoked, recall gives: {:?}", host.recall(prompt)?.text());
    Ok(())
}
