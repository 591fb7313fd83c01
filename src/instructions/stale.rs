//! Decides which of the paths in a file are stale.
//!
//! Most spans that look like a path and are not there are no fault: build output, examples, `try/finally`. So a
//! path is stale only on a positive sign, and only if nothing that is there could be what its writer meant.

use std::collections::HashSet;
use std::path::Path;

use serde::Serialize;

use super::tasks::Tasks;
use super::wording::is_not_a_claim;
use crate::markdown::{Mark, MarkKind, Passage};
use crate::record::words;
use crate::workspace::{
    History, Mention, Moves, PathSet, Workspace, ancestors, folder_of, has_common_name, join, name_of, the_only,
};

words! {
    /// What shows that a path is stale.
    #[non_exhaustive]
    Sign {
        /// Git had it, and knows where it went.
        Moved = "moved",
        /// Git had it.
        Deleted = "deleted",
        /// It is there in other letter case, which fails on Linux.
        WrongCase = "wrong-case",
        /// It is the target of a link, which can mean nothing else.
        DeadLink = "dead-link",
        /// Nothing does. It may never have been meant to exist.
        NeverSeen = "never-seen",
    }
}

/// A path that an instruction file names, and that is not there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct StalePath {
    /// The instruction file.
    pub file: String,
    /// The first line that names it.
    pub line: usize,
    /// The path or glob, as it is written there.
    pub path: String,
    /// What shows it to be stale.
    pub sign: Sign,
    /// Where it is now, by git's word or but for letter case.
    pub moved_to: Option<String>,
    /// Failing that, the one file that looks most like it.
    pub similar: Option<String>,
    /// `path` without what only locates or anchors it.
    #[serde(skip)]
    pub(super) bare: String,
}

pub(super) struct Judge<'a> {
    pub project: &'a Workspace,
    pub present: &'a PathSet,
    pub history: Option<&'a History>,
    pub tasks: Tasks<'a>,
}

/// The sign, and the file that it points to: a sure one for a move or a wrong case, and otherwise a guess.
type Judged = (Sign, Option<String>);

impl Judge<'_> {
    /// Returns the stale paths, and those that are missing but may be meant to be.
    pub(super) fn missing_from(&self, file: &str, passages: &[Passage]) -> (Vec<StalePath>, Vec<StalePath>) {
        let (mut seen, mut stale, mut unsure) = (HashSet::new(), Vec::new(), Vec::new());
        for (passage, mark) in passages.iter().flat_map(|passage| passage.marks.iter().map(move |mark| (passage, mark)))
        {
            let Some(mention) = mention_in(mark).filter(|mention| !seen.contains(&mention.path)) else { continue };
            let Some((sign, other)) = self.judge(file, &mention, mark.kind) else {
                seen.insert(mention.path);
                continue;
            };
            let (moved_to, similar) =
                if matches!(sign, Sign::Moved | Sign::WrongCase) { (other, None) } else { (None, other) };
            let path = StalePath {
                file: file.to_owned(),
                line: mark.line,
                path: mark.value.trim_start_matches("mdc:").to_owned(),
                sign,
                bare: mention.path.clone(),
                moved_to,
                similar,
            };
            let is_excused = mark.kind == MarkKind::Span && is_not_a_claim(passage, mark);
            match sign {
                Sign::NeverSeen if is_excused => continue,
                _ if is_excused || sign == Sign::NeverSeen => unsure.push(path),
                _ => stale.push(path),
            }
            // A later line may name it in earnest.
            seen.extend((!is_excused).then_some(mention.path));
        }
        (stale, unsure)
    }

    /// Returns nothing for a path that is there, or may well be.
    fn judge(&self, file: &str, mention: &Mention, kind: MarkKind) -> Option<Judged> {
        let folders = ancestors(file).filter(|folder| folder.is_empty() || !mention.is_rooted);
        let mut places: Vec<String> = folders.filter_map(|folder| join(folder, &mention.path)).collect();
        // A way out of the root, or to it, leads where we do not look.
        if places.is_empty() || places.iter().any(String::is_empty) {
            return None;
        }
        places.dedup();
        if mention.is_glob() {
            return self.judge_glob(mention, &places);
        }
        // A folder that holds only ignored files, by a rule such as `logs/*`, is missing from a clean checkout too.
        let is_ignored = |place: &String| {
            self.project.is_ignored(place, false)
                || (!mention.names_a_file() && self.project.is_ignored(&format!("{place}/x"), false))
        };
        let is_there = |place: &String| {
            self.present.has(place) || (self.project.has(place) && self.in_other_case(place).is_none())
        };
        let is_exact = kind != MarkKind::Span || mention.is_rooted;
        // Git lists a submodule as one file, and it may not be checked out.
        let is_in_a_submodule = |place: &String| ancestors(place).any(|above| self.present.has_file(above));
        if places.iter().any(|place| is_there(place) || is_ignored(place) || is_in_a_submodule(place)) {
            return None;
        }
        if !is_exact && self.present.ending_in(&mention.path).next().is_some() {
            return None;
        }
        if let Some(gone) = self.once_at(file, mention, &places) {
            let moved_to = Moves { workspace: self.project, history: self.history }.destination(gone);
            return Some(if moved_to.is_some() {
                (Sign::Moved, moved_to)
            } else {
                (Sign::Deleted, self.similar_to(gone))
            });
        }
        if let Some(real) = places.iter().find_map(|place| self.in_other_case(place)) {
            return Some((Sign::WrongCase, Some(real.to_owned())));
        }
        let is_grounded = places.iter().any(|place| self.present.has(folder_of(place)));
        let is_a_place = mention.path.contains('/') && !mention.path.contains(['{', '[']);
        let sign = match kind {
            MarkKind::Link if mention.names_a_file() && !mention.is_rooted => Sign::DeadLink,
            _ if is_a_place && (mention.names_a_file() || is_grounded) => Sign::NeverSeen,
            _ => return None,
        };
        Some((sign, self.similar_to(&places[0])))
    }

    /// Finds the deleted path that a mention stands for: at one of its places, or else by its tail.
    fn once_at<'a>(&'a self, file: &str, mention: &Mention, places: &'a [String]) -> Option<&'a str> {
        // Such files are made at run time, and reach git only by accident.
        let is_data = [".db", ".sqlite", ".log", ".env"].iter().any(|ending| mention.path.ends_with(ending));
        let history = self.history.filter(|_| !is_data)?;
        let by_tail = || {
            let home = folder_of(file);
            let is_near = |gone: &&str| {
                mention.path.contains('/') || (mention.names_a_file() && Path::new(gone).starts_with(home))
            };
            let tails = history.gone.ending_in(&mention.path).filter(|_| !mention.is_rooted).filter(is_near);
            let gone = tails.min_by_key(|gone| history.removal_of(gone))?;
            (mention.names_a_file() || !self.tasks.is_an_export(&mention.path)).then_some(gone)
        };
        // One word may be any project's folder, so it counts only beside the file that names it.
        let is_one_word = !mention.path.contains('/') && !mention.names_a_file();
        let mut places = places.iter().take(if is_one_word { 1 } else { usize::MAX }).map(String::as_str);
        places.find(|place| history.gone.has(place)).or_else(by_tail)
    }

    /// Finds the path that shares the longest tail with `path`, or else one beside it with another extension.
    fn similar_to(&self, path: &str) -> Option<String> {
        let mut tails = path.match_indices('/').map(|(slash, _)| &path[slash + 1..]).filter(|tail| tail.contains('/'));
        let by_tail = tails.find_map(|tail| the_only(self.present.ending_in(tail)));
        let by_stem = || {
            let is_twin = |file: &&str| Path::new(file).with_extension("") == Path::new(path).with_extension("");
            the_only(self.present.files_under(folder_of(path)).filter(is_twin))
        };
        let by_name = || the_only(self.present.ending_in(name_of(path))).filter(|_| !has_common_name(path));
        by_tail.or_else(by_stem).or_else(by_name).map(str::to_owned)
    }

    fn in_other_case(&self, place: &str) -> Option<&str> {
        self.present.named_like(place).find(|real| *real != place && real.to_lowercase() == place.to_lowercase())
    }

    fn judge_glob(&self, mention: &Mention, places: &[String]) -> Option<Judged> {
        let anywhere = format!("**/{}", mention.path);
        let matches = |paths: &PathSet, glob: &String| paths.matching(glob).next().is_some();
        let is_ignored = |glob: &String| self.project.is_ignored(&glob.replace('*', "x"), false);
        // `*.orig` names a kind of file, not a place.
        if !mention.path.contains('/')
            || places.iter().chain([&anywhere]).any(|glob| matches(self.present, glob) || is_ignored(glob))
        {
            return None;
        }
        let gone = &self.history?.gone;
        places.iter().any(|glob| matches(gone, glob)).then_some((Sign::Deleted, None))
    }
}

pub(super) fn mention_in(mark: &Mark) -> Option<Mention> {
    match mark.kind {
        MarkKind::Span => Mention::in_span(&mark.value).filter(Mention::looks_like_a_path),
        MarkKind::Link => Mention::in_link(&mark.value),
        MarkKind::Include => Mention::in_span(&mark.value).filter(Mention::names_a_file),
    }
}
