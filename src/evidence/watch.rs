//! Finds what a memory's text names in the checkout, so that its going is noticed.

use std::sync::LazyLock;

use regex::Regex;

use super::Checkout;
use super::tasks::{self, Task};
use crate::markdown::{self, Form, MarkKind};
use crate::record::text::pattern;
use crate::record::{Evidence, Probe};
use crate::workspace::{Mention, Workspace, ancestors, join, the_only};

const MAX_WATCHES: usize = 16;
/// Bounds the files read and the folders searched for one text.
const MAX_SPANS: usize = 64;
const NOT_SYMBOLS: &str = "true false null nil None undefined any let var const async await import export default \
    string number main test npm npx pnpm yarn bun make git node cargo";

/// `parse`, `Config::load()` or `utils.TestContext`. The last name is the one to look for.
static SYMBOL: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:[A-Za-z_$][\w$]*(?:::|\.|#|->))*([A-Za-z_$][A-Za-z0-9_$]{2,})!?(?:\([^()]*\))?$"));

static NEGATION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)\b(?:never|not|no|don['’]t|avoid|instead of|rather than)\b|不要|不得|不能|不再|禁止|严禁|勿|而不是|而非|没有",
    )
});
/// To forbid these is to want the file kept.
static CHANGE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)\b(?:edit|modify|change|touch|delete|remove|rename|move|forget)\b|修改|编辑|改动|删除")
});

/// Whether the words before a span turn against it. A memory must not go stale by being obeyed.
fn is_unwanted(before: &str) -> bool {
    let start = [". ", "; ", ": ", "。", "；", "，", "："]
        .iter()
        .filter_map(|stop| Some(before.rfind(stop)? + stop.len()))
        .max();
    let clause = &before[start.unwrap_or(0)..];
    // After a comma, a list of names goes on, and "use this" starts afresh.
    let clause = clause.rsplit_once(", use ").map_or(clause, |(_, rest)| rest);
    NEGATION.is_match(clause) && !CHANGE.is_match(clause)
}

impl Checkout {
    /// Returns a watch on each path, glob, symbol and task that `text` names, that is there, and that git does not
    /// ignore. Its paths may start from the folder `origin`, or from any above it.
    pub(crate) fn watches_in(&self, text: &str, origin: &str) -> Vec<Evidence> {
        let Some(files) = self.workspace().filter(|_| text.contains(['`', '[', '~'])) else { return Vec::new() };
        let folders = Some(origin).filter(|folder| !folder.is_empty()).into_iter().chain(ancestors(origin)).collect();
        let mut finder = Finder { checkout: self, files, folders, watches: Vec::new(), symbols: Vec::new() };
        let passages = markdown::passages(text);
        let wanted = passages
            .iter()
            .flat_map(|passage| passage.marks.iter().filter(|mark| !is_unwanted(&passage.text[..mark.offset])));
        for mark in wanted.take(MAX_SPANS) {
            match mark.kind {
                MarkKind::Span => finder.span(&mark.value),
                MarkKind::Link => _ = Mention::in_link(&mark.value).is_some_and(|mention| finder.path(&mention)),
                MarkKind::Include => {}
            }
        }
        passages
            .iter()
            .filter(|passage| passage.form == Form::Code)
            .take(MAX_SPANS)
            .for_each(|block| finder.tasks(&block.text));
        finder.symbols_in_named_files();
        finder.watches
    }
}

struct Finder<'a> {
    checkout: &'a Checkout,
    files: &'a Workspace,
    /// Where a relative path may start, the likeliest first.
    folders: Vec<&'a str>,
    watches: Vec<Evidence>,
    symbols: Vec<String>,
}

impl Finder<'_> {
    fn span(&mut self, span: &str) {
        if span.contains(' ') {
            let whole = Mention { path: span.to_owned(), ends_in_slash: false, is_rooted: false };
            if !(whole.names_a_file() && self.exact_path(&whole)) {
                self.command(span);
            }
            return;
        }
        let mention = Mention::in_span(span);
        let is_path = mention.as_ref().is_some_and(|mention| self.path(mention));
        // `src/config.rs::load` names both.
        let name = if is_path {
            span.split_once([':', '#']).map_or("", |(_, rest)| rest.trim_start_matches(':'))
        } else {
            span
        };
        if is_path || !mention.is_some_and(|mention| mention.names_a_file()) {
            let symbol = SYMBOL.captures(name).map(|parts| parts[1].to_owned());
            self.symbols.extend(symbol.filter(|symbol| !NOT_SYMBOLS.split_whitespace().any(|word| word == symbol)));
        }
    }

    fn command(&mut self, line: &str) {
        self.tasks(line);
        // After a `cd`, its paths start somewhere else.
        for mention in line
            .split_whitespace()
            .take_while(|word| !matches!(word.trim_start_matches('('), "cd" | "pushd"))
            .filter_map(Mention::in_span)
            .take(MAX_SPANS)
        {
            if mention.names_a_file() {
                self.exact_path(&mention);
            }
        }
    }

    fn tasks(&mut self, script: &str) {
        for Task { probe, name, folder } in tasks::called_by(script).into_iter().take(MAX_WATCHES) {
            let places = self.folders.iter().filter_map(|start| join(start, &folder));
            let files =
                places.flat_map(|place| tasks::defining_files(probe).iter().filter_map(move |file| join(&place, file)));
            let files: Vec<String> = files.collect();
            files.iter().any(|file| self.watch(probe, file, name));
        }
    }

    fn path(&mut self, mention: &Mention) -> bool {
        if mention.is_glob() {
            // `console.*` is no glob.
            if !mention.looks_like_a_path() {
                return false;
            }
            let anywhere = format!("**/{}", mention.path);
            return self.places(mention).into_iter().chain([anywhere]).any(|glob| self.glob(&glob));
        }
        if self.exact_path(mention) {
            return true;
        }
        // One that is there and ignored does not stand for another of its name.
        let is_elsewhere = !self.places(mention).iter().any(|path| self.files.has(path));
        let is_a_tail = !mention.is_rooted && (mention.names_a_file() || mention.path.contains('/'));
        let found = (is_elsewhere && is_a_tail).then(|| the_only(self.files.listing().paths.ending_in(&mention.path)));
        let glob = format!("**/{}", globset::escape(&mention.path));
        found.flatten().is_some_and(|witness| self.watch(Probe::Glob, &glob, witness))
    }

    fn exact_path(&mut self, mention: &Mention) -> bool {
        self.places(mention).iter().any(|path| {
            // `build` is a word, even where a folder has that name.
            let is_meant = self.files.resolve(path).is_ok_and(|found| mention.looks_like_a_path() || !found.is_dir());
            is_meant && self.watch(Probe::Path, path, "")
        })
    }

    fn glob(&mut self, glob: &str) -> bool {
        self.files.first_match(glob).0.is_some_and(|witness| self.watch(Probe::Glob, glob, &witness))
    }

    fn places(&self, mention: &Mention) -> Vec<String> {
        let folders = if mention.is_rooted { &[""][..] } else { &self.folders };
        folders.iter().filter_map(|folder| join(folder, &mention.path)).filter(|path| !path.is_empty()).collect()
    }

    fn symbols_in_named_files(&mut self) {
        let named = |watch: &Evidence| match watch.probe()? {
            (Probe::Path, path) => Some(path.to_owned()),
            _ => None,
        };
        let files: Vec<String> = self.watches.iter().filter_map(named).collect();
        for symbol in std::mem::take(&mut self.symbols) {
            files.iter().any(|file| self.watch(Probe::Symbol, file, &symbol));
        }
    }

    /// Attaches a watch if it holds, and says whether it does.
    fn watch(&mut self, probe: Probe, path: &str, operand: &str) -> bool {
        let watch = Evidence { verified: true, ..Evidence::check(probe, path, operand) };
        let is_ignored = || self.files.resolve(path).is_ok_and(|found| self.files.is_ignored(path, found.is_dir()));
        let holds = self.checkout.holds(&watch) && !is_ignored();
        if holds && self.watches.len() < MAX_WATCHES && !self.watches.contains(&watch) {
            self.watches.push(watch);
        }
        holds
    }
}
