//! What the pairs of a second import say about the headings and the privacy of a file's units.

use foldhash::{HashMap, HashSet};
use serde::Serialize;

use super::pairing::Pair;
use crate::record::{Draft, MemoryId, Privacy};
use crate::registry::Imported;

/// A memory whose words are still in its file, but under another heading.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct NewHeading {
    /// Its id.
    pub id: MemoryId,
    /// The file that has it now.
    pub file: String,
    /// The headings in its text. They are empty if it has none.
    pub before: String,
    /// Those in the file.
    pub now: String,
}

/// Also gives each new unit under a renamed heading its former text, since a bar on that must hold.
pub(super) fn follow_headings(units: &mut [&mut Draft], pairs: &[(&Imported<'_>, Pair)]) -> Vec<NewHeading> {
    let moved = |(old, pair): &(&Imported<'_>, Pair)| {
        let (unit, before) = (&units[pair.unit()], &old.as_read().provenance.section);
        // A teammate's memory does not say which of its words are headings.
        let has_moved = unit.section != *before && unit.text != old.as_read().text;
        (has_moved && matches!(pair, Pair::Same(_)) && unit.wording.is_some()).then(|| NewHeading {
            id: old.record.id.clone(),
            file: unit.file.clone().unwrap_or_default(),
            before: before.clone().unwrap_or_default(),
            now: unit.section.clone().unwrap_or_default(),
        })
    };
    let moved: Vec<NewHeading> = pairs.iter().filter_map(moved).collect();
    let standing: HashSet<&str> = units.iter().filter_map(|unit| unit.section.as_deref()).collect();
    let renames = moved.iter().filter(|moved| !moved.before.is_empty() && !standing.contains(&*moved.before));
    let former: HashMap<_, _> = renames.map(|moved| ((&*moved.file, &*moved.now), &moved.before)).collect();
    for unit in units {
        let former_text = |(file, section): (&str, &str)| {
            Some(format!("{}{}", former.get(&(file, section))?, unit.text.strip_prefix(section)?))
        };
        unit.former_text = unit.file.as_deref().zip(unit.section.as_deref()).and_then(former_text);
    }
    moved
}

/// What is added to a file whose memories are all private is private too.
pub(super) fn pass_on_privacy(units: &mut [&mut Draft], pairs: &[(&Imported<'_>, Pair)]) {
    let mut is_private = HashMap::<Option<String>, bool>::default();
    for (old, pair) in pairs {
        let unit = &units[pair.unit()];
        // What the file itself marks as private says nothing of its other lines.
        *is_private.entry(unit.file.clone()).or_insert(true) &=
            old.record.privacy == Privacy::Private && unit.privacy != Privacy::Private;
    }
    for unit in units.iter_mut().filter(|unit| is_open(unit) && is_private.get(&unit.file) == Some(&true)) {
        unit.privacy = Privacy::Private;
    }
}

/// Only the words that a person made public stay so.
pub(super) fn keep_privacy(unit: &mut Draft, old: &Imported<'_>) {
    if is_open(unit) && (unit.same_as.is_some() || old.record.privacy == Privacy::Private) {
        unit.privacy = old.record.privacy;
    }
}

fn is_open(unit: &Draft) -> bool {
    unit.privacy == Privacy::default() && !unit.has_own_privacy
}
