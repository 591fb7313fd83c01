//! What the review in the terminal and the one in the browser both say.

use governed_memory::dispatch::Failure;
use governed_memory::{Reason, Registry, Request};

pub const ATTESTATION: &str = "read in review";
pub const REJECTION: &str = "turned down in review";

pub fn pins_left_out(registry: &Registry) -> Result<Option<String>, Failure> {
    let explained = registry.explain(Request::pinned())?;
    let left_out = explained.left_out.iter().filter(|verdict| verdict.reason == Reason::Budget).count();
    let budget = registry.config().pinned_budget;
    Ok((left_out > 0)
        .then(|| format!("`pinnedBudget` is {budget} tokens, which leaves out {left_out} of the pinned memories")))
}
