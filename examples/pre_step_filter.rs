//! An agent loop asks before every step what to add to the prompt. It holds a handle that cannot approve.

use governed_memory::{Candidate, Config, Consent, Evidence, Host, Place, Reader, Request};

/// Returns the message to append, if there is something new to say.
fn pre_step(memory: &Reader, request: Request, sent: &mut Vec<String>) -> Option<String> {
    // A step goes on without memory when the registry cannot be read.
    let recall = memory.recall(request).inspect_err(|error| eprintln!("no memory for this step: {error}")).ok()?;
    let text = recall.text().to_owned();
    if recall.is_empty() || sent.contains(&text) {
        return None;
    }
    sent.push(text.clone());
    Some(text)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    let config = Config::new(folder.path().join("memory.json"));
    let host = Host::open(config.clone(), Place::named("shop"))?;
    for candidate in [
        Candidate::new("Never force-push to main").pinned(),
        Candidate::new("Refunds are computed in cents, never in floats"),
        Candidate::new("Migrations are append-only").path("db/*.sql"),
    ] {
        let id = host.capture(candidate.evidence(Evidence::vouched("handbook:engineering", "")), "setup")?.id;
        host.promote(&id, Consent::Given, "setup")?;
    }

    let memory = Reader::open(config, Place::named("shop"))?;
    let steps = [
        ("session start", Request::pinned()),
        ("the prompt", Request::new("fix the refund rounding")),
        ("a further step", Request::new("fix the refund rounding")),
        ("a file is touched", Request::new("").touching("db/007_refunds.sql")),
    ];
    let mut sent = Vec::new();
    for (step, request) in steps {
        println!("{step}:\n{}\n", pre_step(&memory, request, &mut sent).as_deref().unwrap_or("nothing new"));
    }
    Ok(())
}
