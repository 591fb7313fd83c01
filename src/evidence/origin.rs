//! Checks that the file which a memory was imported from still says it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::citation::Content;
use super::{Checkout, Found};
use crate::disk::{Cached, made_by};
use crate::markdown::{self, MAX_LINES};
use crate::record::Outcome::{Broken, Passed, Violated};
use crate::record::text::Fingerprint;
use crate::record::{Origin, Record, Wording};
use crate::workspace::{archived, folder_of};

/// What a failed check says of the file. It has a remedy of its own.
pub(crate) const NO_LONGER_SAID: &str = "no longer says this";
/// People move a section into a file that the first includes. An import finds what went further.
const MAX_HOPS: usize = 2;
const MAX_INCLUDES: usize = 16;

/// What a Markdown file says. It holds no text.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Wordings {
    /// Both fingerprints of each unit, in order, with its line.
    sorted: Vec<(u128, usize)>,
    includes: Vec<String>,
    /// Whether it was read to its end.
    is_whole: bool,
}

impl Cached for Wordings {
    const NAME: &str = "wordings";
    const MAKER: u64 = made_by!("origin.rs") ^ markdown::MAKER;

    fn is_sound(&self) -> bool {
        true
    }
}

impl Wordings {
    pub(super) fn of(text: &str) -> Self {
        if text.lines().count() > MAX_LINES {
            return Self::default();
        }
        let text = markdown::tidy(text);
        let mut found = Self { includes: markdown::includes(&text), is_whole: true, sorted: Vec::new() };
        for document in markdown::documents(&text) {
            found.is_whole &= document.units.is_some();
            for unit in document.units.iter().flatten().filter(|unit| !unit.is_comment) {
                found.sorted.extend(document.wording(unit).both().map(|print| (print.bits(), *unit.lines[0].start())));
            }
        }
        found.sorted.sort_unstable();
        found
    }

    fn lines(&self, wording: Fingerprint) -> impl Iterator<Item = usize> {
        let rest = &self.sorted[self.sorted.partition_point(|(other, _)| *other < wording.bits())..];
        rest.iter().take_while(move |(other, _)| *other == wording.bits()).map(|(_, line)| *line)
    }
}

impl Checkout {
    /// Returns the check for a unit that was read from `file`, if that is a file of the checkout and has the unit.
    pub(crate) fn origin_in<'a>(&self, file: &'a str, wording: Wording) -> Option<Origin<'a>> {
        let content = self.content(file).ok()?;
        let wordings = self.wordings(file, &content);
        wordings.lines(wording.exact).next()?;
        let is_repeated = wordings.lines(wording.loose).nth(1).is_some();
        Some(Origin { file, wording: if is_repeated { wording.exact } else { wording.loose }, is_reworded: false })
    }

    /// Whether the record's file is there, and no longer says it.
    pub(crate) fn has_left_its_file(&self, record: &Record) -> bool {
        let moved_to = record.provenance.file.as_deref();
        record.origin().is_some_and(|origin| self.follow(origin.file, origin.wording, moved_to).outcome == Violated)
    }

    /// Returns a quick test for the wordings that are not in `file` itself. There is none if it cannot be read.
    pub(crate) fn lacking_in(&self, file: &str) -> Option<impl Fn(Fingerprint) -> bool> {
        let content = self.content(file).ok()?;
        self.wordings(file, &content);
        Some(move |wording| content.wordings.get().is_some_and(|wordings| wordings.lines(wording).next().is_none()))
    }

    /// `moved_to` is where the latest import saw it. A file that is gone, or was cut over, says nothing else.
    pub(super) fn follow(&self, file: &str, wording: Fingerprint, moved_to: Option<&str>) -> Found {
        let mut answer = Found::about(Passed, file, "is gone, so it says nothing else");
        // A shared file is the provenance of what a teammate imported.
        let moved_to = moved_to.filter(|other| *other != file && !other.to_lowercase().ends_with(".json"));
        for place in [file].into_iter().chain(moved_to) {
            let content = match self.content(place) {
                Ok(content) => content,
                Err(miss) if miss.outcome == Violated || place != file => continue,
                Err(miss) => return miss,
            };
            if let Some(found) = self.find_wording(place, &content, wording, MAX_HOPS) {
                return found;
            }
            if !self.wordings(place, &content).is_whole {
                return Found::about(Broken, place, "is too large to import");
            }
            let is_misread = content.text().contains([char::REPLACEMENT_CHARACTER, '\0']);
            let or_else = if is_misread { ", or not in UTF-8" } else { "" };
            answer = Found::about(Violated, place, format_args!("{NO_LONGER_SAID}{or_else}"));
        }
        // A cut-over may have left a short file in the place of the one that it moved aside.
        let mut places = [file].into_iter().chain(moved_to).filter(|_| answer.outcome == Violated);
        let in_archive = |place: &str| {
            let kept = archived(place);
            self.find_wording(&kept, &self.content(&kept).ok()?, wording, 0)
        };
        places.find_map(in_archive).unwrap_or(answer)
    }

    fn find_wording(&self, file: &str, content: &Arc<Content>, wording: Fingerprint, hops: usize) -> Option<Found> {
        let wordings = self.wordings(file, content);
        if let Some(line) = wordings.lines(wording).next() {
            return Some(Found::about(Passed, file, format_args!("says it on line {line}")).at(line));
        }
        let files = self.workspace().filter(|_| hops > 0)?;
        wordings.includes.iter().take(MAX_INCLUDES).find_map(|name| {
            let included = files.relative(&dunce::canonicalize(files.root().join(folder_of(file)).join(name)).ok()?)?;
            self.find_wording(&included, &self.content(&included).ok()?, wording, hops - 1)
        })
    }

    fn wordings<'a>(&self, file: &str, content: &'a Content) -> &'a Wordings {
        let path = || self.root().map(|root| root.join(file)).unwrap_or_default();
        content.wordings.get_or_init(|| self.known.wordings(&path(), content.text()))
    }
}
