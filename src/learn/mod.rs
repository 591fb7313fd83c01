//! Finds lessons in conversations, with no model, and proposes them. It is for `govmem`, and no part of the API.

mod lasting;
mod learner;
mod lesson;
mod likeness;
mod orders;
mod pending;
mod phrases;
mod proposal;
mod prose;
mod queue;
mod reading;
mod said;
mod swap;
mod sweep;
mod tried;

pub use self::learner::Learner;
pub use self::lesson::Lesson;
pub use self::pending::propose_all as propose_pending;
pub use self::proposal::{INVITATION, Proposal, RECEIVED};
pub use self::queue::{Outcome, propose};
pub(crate) use self::swap::Swap;
pub use self::tried::{Attempts, Ran};

/// While so many proposals wait in a project, only what a person asks for is added.
pub const MAX_WAITING: usize = 50;

/// The name in the provenance of a lesson. Its role is a model's, since an agent can call a hook too.
pub(crate) const PROPOSER: &str = "lessons";
