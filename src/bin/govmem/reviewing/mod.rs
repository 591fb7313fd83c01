//! What the review in the terminal and the one in the browser both offer and say.

mod uses;
mod warnings;

use governed_memory::Kind;
use governed_memory::review::{Concern, Item};

pub use self::uses::{Used, Uses};
pub use self::warnings::{Warning, still_standing, unfit, warnings};

pub const ATTESTATION: &str = "read in review";
pub const REJECTION: &str = "turned down in review";

pub fn is_pinnable_rule(item: &Item) -> bool {
    is_pinnable(item) && is_a_rule(item)
}

/// A folder's memory stays with its folder, and a pinned copy of an expired one would not be served.
/// A lesson's paths are only the files that it names.
pub fn is_pinnable(item: &Item) -> bool {
    item.memory.details.as_ref().is_some_and(|it| !it.pinned && (it.paths.is_empty() || it.heard.is_some()))
        && !item.concerns.contains(&Concern::Expired)
}

pub fn is_adrift(item: &Item) -> bool {
    item.concerns.iter().any(|concern| matches!(concern, Concern::Gone | Concern::Changed))
}

/// A rule is approved even while the code breaks it. What has left its file can only be kept.
pub fn can_hold(item: &Item) -> bool {
    !is_adrift(item) && (is_a_rule(item) || !item.concerns.contains(&Concern::Stale))
}

/// Signing it takes a second yes.
pub fn is_alarming(item: &Item) -> bool {
    let alarming = [Concern::Overrides, Concern::Downloads, Concern::SendsData, Concern::TurnedDown];
    item.concerns.iter().any(|concern| alarming.contains(concern))
}

fn is_a_rule(item: &Item) -> bool {
    item.memory.details.as_ref().is_some_and(|details| details.kind == Kind::Rule)
}
