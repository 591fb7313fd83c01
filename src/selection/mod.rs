//! Chooses what to serve. It does no I/O: it is handed the records, the request, the time and a checker.
//!
//! 1. [`Catalog`] holds the words of the promoted records, and [`Index`] picks those that an audience may see.
//! 2. `rank` scores those that share something with the request.
//! 3. [`Gate`] admits them one by one, best first, so lines are read and checked only as needed.
//! 4. `select` packs the admitted ones into a `Block`, in the words of `frame`, until the [`Budget`] is full.
//! 5. For a conversation, [`Message`] joins its notices and what is new in its blocks, within one budget.

mod asides;
mod block;
mod bm25;
mod card;
mod catalog;
mod failure;
pub(crate) mod frame;
mod gate;
mod hits;
mod index;
mod message;
mod paths;
mod postings;
mod prompt;
mod rank;
mod request;
mod select;
mod sent;
mod served;
mod strength;
mod survey;
mod terms;
mod update;
mod verdict;
mod vocabulary;

pub(crate) use asides::{LoadedLine, MAX_TOPIC_BYTES, is_topic_list, judge_lines, topics};
pub(crate) use block::{Block, Budget};
pub(crate) use card::term_hash;
pub(crate) use catalog::Catalog;
pub(crate) use gate::{Audience, Gate, Rivals, approval_of};
pub(crate) use index::Index;
pub(crate) use message::{Contents, Message};
pub(crate) use paths::files_of;
pub use request::Request;
pub(crate) use select::{Selection, Surroundings, select};
pub use sent::Cause;
pub(crate) use sent::{Recipient, Sent};
pub use served::{Recall, Score, Served};
pub(crate) use terms::for_each_term;
pub use update::{Part, Receipt, Retraction, Update};
pub(crate) use verdict::Finding;
pub use verdict::{Reason, Verdict};
