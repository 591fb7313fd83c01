//! Chooses what to serve. It does no I/O: it is handed the records, the request, the time and a checker.
//!
//! 1. [`Index`] holds the words of the records that the audience may see and that are current.
//! 2. `rank` scores those that share something with the request.
//! 3. [`Gate`] admits them one by one, best first, so signatures and evidence are checked only as needed.
//! 4. `select` packs the admitted ones into the budget, and `frame` renders them.

pub(crate) mod frame;
mod gate;
mod index;
mod rank;
mod request;
mod select;
mod served;
mod terms;
mod update;
mod verdict;

pub(crate) use gate::{Audience, Gate, Rivals, approval_of};
pub(crate) use index::{Index, term_hash};
pub use request::Request;
pub(crate) use select::{Budget, Selection, TokenCounter, select};
pub use served::{Recall, Score, Served};
pub(crate) use terms::for_each_term;
pub use update::{Part, Receipt, Retraction, Update};
pub use verdict::{Reason, Verdict};
