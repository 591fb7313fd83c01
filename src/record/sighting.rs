//! The occasions on which a waiting lesson was heard.

use serde::{Deserialize, Serialize};

use super::text::{Fingerprint, gist};

/// A count goes no higher.
const MAX_KEPT: usize = 99;
const MAX_QUOTED: usize = 3;

/// One occasion. It is not signed, and goes when the memory leaves quarantine.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Sighting {
    /// Stands for the conversation and the words.
    pub key: String,
    /// What was said or run. Only the first few that differ are kept.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub words: Option<String>,
}

impl Sighting {
    pub(crate) fn key(session: &str, text: &str) -> String {
        format!("{:016x}", Fingerprint::of(&format!("{session}\n{}", gist(text))).bits() >> 64)
    }

    /// Returns whether any was new.
    pub(crate) fn merge(known: &mut Vec<Self>, more: impl IntoIterator<Item = Self>) -> bool {
        let before = known.len();
        for Self { key, words } in more {
            let quoted: Vec<&String> = known.iter().filter_map(|old| old.words.as_ref()).collect();
            let words = words.filter(|words| quoted.len() < MAX_QUOTED && !quoted.contains(&words));
            if known.len() < MAX_KEPT && known.iter().all(|old| old.key != key) {
                known.push(Self { key, words });
            }
        }
        known.len() > before
    }
}
