//! Records, events, the lifecycle, and the rules for what may be stored.

mod candidate;
mod candidate_json;
mod content;
mod draft;
mod event;
mod evidence;
mod globs;
pub(crate) mod hidden;
mod id;
mod notice;
mod origin;
mod problem;
mod secrets;
pub(crate) mod shell;
mod stored;
pub(crate) mod text;
mod timestamp;
mod vocabulary;

pub use candidate::Candidate;
pub(crate) use content::Content;
pub(crate) use draft::{Draft, KEPT, MAX_CUES, MAX_EVIDENCE, MAX_LABEL_BYTES, NOT_A_SECRET, label_fault, quote_fault};
pub use event::{Action, Actor, Event, Provenance, Role};
pub(crate) use evidence::Probe;
pub use evidence::{Evidence, Outcome};
pub(crate) use globs::Globs;
pub use hidden::printable;
pub use id::{Digest, MemoryId};
pub(crate) use notice::{ErasedText, Notice, NoticeVersion, SignedNotice};
pub(crate) use origin::{Origin, Wording};
pub(crate) use problem::quoted;
pub use problem::{ParseError, Problem};
pub use stored::Approval;
pub(crate) use stored::{ApprovalVersion, Confidence, Record, SignedApproval, Tombstone};
pub use timestamp::Timestamp;
pub(crate) use vocabulary::words;
pub use vocabulary::{Kind, Level, Privacy, Scope, Status};
