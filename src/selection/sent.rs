//! What a delivery's receipt says of one memory.

use crate::record::{Digest, MemoryId, words};

words! {
    /// Why a memory was sent.
    #[non_exhaustive]
    Cause {
        /// It is pinned.
        Pinned = "pinned",
        /// It bears on the prompt.
        Prompt = "prompt",
        /// The agent touched one of its `paths`.
        Path = "path",
        /// The agent ran one of its `commands`, or it bears on one that failed.
        Command = "command",
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sent {
    pub memory: MemoryId,
    pub digest: Digest,
    pub cause: Cause,
    pub tokens: u32,
}

/// The conversation that a request is for.
#[derive(Clone, Debug)]
pub(crate) struct Recipient {
    pub host: String,
    pub session: String,
}
