//! The closed sets of words that records, events and reports use.

/// Defines an enum that is written as one word per variant, and parsed from that word in any letter case.
macro_rules! words {
    ($(#[$meta:meta])* $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $word:literal,)+ }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        $(#[$meta])*
        pub enum $name {
            $($(#[$variant_meta])* #[serde(rename = $word)] $variant,)+
        }

        impl $name {
            /// Returns the word that stands for it in JSON and on the command line.
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)+
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.pad(self.as_str())
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::record::ParseError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let word = text.trim();
                [$(Self::$variant),+]
                    .into_iter()
                    .find(|known| known.as_str().eq_ignore_ascii_case(word))
                    .ok_or_else(|| Self::Err::new(text, &format!("one of {}", [$($word),+].join(", "))))
            }
        }
    };
}
pub(crate) use words;

words! {
    /// Where a memory stands in its lifecycle.
    #[non_exhaustive]
    Status {
        /// Captured, and waiting for review.
        Quarantine = "quarantine",
        /// Approved. Recall serves it while it passes the gates.
        Promoted = "promoted",
        /// Turned down in review.
        Rejected = "rejected",
        /// Taken back after it was approved.
        Revoked = "revoked",
        /// Replaced by another memory.
        Superseded = "superseded",
        /// Removed, but for its id and its events.
        Erased = "erased",
        /// Its line in the registry cannot be read as a record. The line is kept as it is.
        Damaged = "damaged",
    }
}

impl Status {
    /// Whether a person said no to the text, so that only a person or a trusted host may bring it back.
    pub(crate) fn is_turned_down(self) -> bool {
        matches!(self, Self::Rejected | Self::Revoked | Self::Erased)
    }

    pub(crate) fn is_withdrawn(self) -> bool {
        self.finality() > 0
    }

    /// Orders the ways of taking a memory back. Where two copies differ, the further one wins.
    pub(crate) fn finality(self) -> u8 {
        match self {
            Self::Quarantine | Self::Promoted | Self::Damaged => 0,
            Self::Superseded => 1,
            Self::Rejected | Self::Revoked => 2,
            Self::Erased => 3,
        }
    }
}

words! {
    /// Where a memory applies.
    #[derive(Default)]
    #[non_exhaustive]
    Scope {
        /// One checkout.
        Local = "local",
        /// Every worktree and bound clone of a repository.
        #[default]
        Project = "project",
        /// All of one person's projects. Needs an `identity` in the config.
        User = "user",
        /// All of a team's projects. Needs PostgreSQL.
        Team = "team",
    }
}

impl Scope {
    /// Whether it is of one project, and so can cite that project's files.
    pub(crate) fn has_project(self) -> bool {
        matches!(self, Self::Local | Self::Project)
    }
}

words! {
    /// How widely a memory may be shown.
    #[derive(Default)]
    #[non_exhaustive]
    Privacy {
        /// Anyone may see it.
        Public = "public",
        /// For the people and agents on the project.
        #[default]
        Internal = "internal",
        /// Served only where the config allows it by name.
        Private = "private",
    }
}

words! {
    /// What sort of statement a memory is.
    #[derive(Default)]
    #[non_exhaustive]
    Kind {
        /// How things are.
        #[default]
        Fact = "fact",
        /// What was chosen.
        Decision = "decision",
        /// What someone likes.
        Preference = "preference",
        /// What goes wrong.
        Pitfall = "pitfall",
        /// How things must be. It is still served when its evidence is violated: the code is what is wrong.
        Rule = "rule",
    }
}

words! {
    /// The grade of a piece of evidence. The stronger is the greater: `A > B > C`. There will be no further grade.
    Level {
        /// Hearsay, which includes all that a model or an import brings.
        C = "C",
        /// A named person or a trusted host vouches.
        B = "B",
        /// A primary source that can be checked.
        A = "A",
    }
}
