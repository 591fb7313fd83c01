//! What the review in the terminal and the one in the browser both say.

use governed_memory::Registry;
use governed_memory::dispatch::Failure;

pub const ATTESTATION: &str = "read in review";
pub const REJECTION: &str = "turned down in review";
const IDS_NAMED: usize = 8;

/// Names the approved memories that the budgets keep from a model.
pub fn unfit(registry: &Registry) -> Result<Option<String>, Failure> {
    let (unfit, mut sentences) = (registry.unfit()?, Vec::new());
    let shown = registry.show_all(unfit.iter().map(|verdict| &verdict.id))?;
    let (pins, others): (Vec<_>, Vec<_>) =
        shown.iter().flatten().partition(|memory| memory.details.as_ref().is_some_and(|details| details.pinned));
    let named = |memories: &[&governed_memory::Memory]| {
        let ids: Vec<&str> = memories.iter().take(IDS_NAMED).map(|memory| memory.id.as_str()).collect();
        format!("`{}`{}", ids.join("`, `"), if memories.len() > IDS_NAMED { " and more" } else { "" })
    };
    if !pins.is_empty() {
        let (budget, count) = (registry.config().pinned_budget, pins.len());
        sentences.push(format!(
            "`pinnedBudget` is {budget} tokens, which leaves out {count} of the pinned memories: {}",
            named(&pins)
        ));
    }
    if !others.is_empty() {
        sentences.push(format!("the budget can never hold {}", named(&others)));
    }
    Ok((!sentences.is_empty()).then(|| sentences.join("; ")))
}
