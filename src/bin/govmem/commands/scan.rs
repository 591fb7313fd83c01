//! `govmem scan`. It reads no config and opens no registry.

use governed_memory::Programs;
use governed_memory::dispatch::Failure;
use governed_memory::instructions::{self, Disagreement, Oversize, Scan, Sign, StalePath};
use serde_json::json;

use super::Outcome;
use crate::args;
use crate::environment::current_folder;
use crate::output::page::{BAD, FAINT, GOOD, PENDING, Page, STRONG, Span, count, line_diff, plain, span};
use crate::output::report::Report;
use crate::output::sarif::{Item, Level, Sarif};
use crate::output::{terminal, word_diff};

pub fn run(args: &args::Scan, assume_yes: bool) -> Outcome {
    let (mut scan, mut rewritten, mut page) = (look(args)?, Vec::new(), Page::default());
    let fixes = if args.fix { scan.fixes() } else { Vec::new() };
    if !fixes.is_empty() {
        for fix in &fixes {
            page.spans([span(STRONG, &fix.file)]);
            page.diff(&line_diff(&fix.before, &fix.after));
        }
        if !assume_yes {
            terminal::confirm(&std::mem::take(&mut page), &format!("Rewrite {}?", count(fixes.len(), "file")))?;
        }
        for fix in fixes {
            fix.apply().map_err(|error| Failure::io(&format!("rewrite `{}`", fix.file), error))?;
            page.spans([span(GOOD, "rewrote"), plain(&fix.file)]);
            rewritten.push(fix.file);
        }
        scan = look(args)?;
    }
    let mut report = Report::new(json!(scan));
    (report.page, report.json["fixed"]) = (page, json!(rewritten));
    scan.warnings.iter().for_each(|warning| report.warn(warning));
    if scan.files.is_empty() && scan.oversize.is_empty() {
        report.note("no AGENTS.md, CLAUDE.md or rule files were found; name any other file to scan it");
    } else {
        write(&mut report.page, &scan, args.unsure);
    }
    if !args.unsure && !scan.unsure.is_empty() {
        report.hint(format!(
            "`--unsure` lists {} that may be examples or history",
            count(scan.unsure.len(), "more path")
        ));
    }
    if !args.fix && scan.stale.iter().any(|path| path.moved_to.is_some()) {
        report.hint("`--fix` rewrites the paths that have moved");
    }
    if scan.stale.len() + scan.stale_tasks.len() + scan.disagreements.len() + scan.oversize.len() > 0 {
        report.found_something();
    }
    Ok(if args.sarif { report.with_sarif(sarif(&scan)) } else { report })
}

fn look(args: &args::Scan) -> Result<Scan, Failure> {
    let scan = match &args.places[..] {
        [] => instructions::scan(&current_folder()?, &Programs::from_env()),
        places => instructions::scan_only(places, &Programs::from_env()),
    };
    scan.map_err(Failure::usage)
}

fn write(page: &mut Page, scan: &Scan, with_unsure: bool) {
    let unsure = scan.unsure.iter().filter(|_| with_unsure).map(|path| (path, false));
    let mut paths: Vec<(&StalePath, bool)> = scan.stale.iter().map(|path| (path, true)).chain(unsure).collect();
    paths.sort_by_key(|(path, _)| (&path.file, path.line));
    for in_one_file in paths.chunk_by(|a, b| a.0.file == b.0.file) {
        page.fields(&in_one_file.iter().map(|(path, is_sure)| row(path, *is_sure)).collect::<Vec<_>>());
        page.line("");
    }
    for task in &scan.stale_tasks {
        let place = span(FAINT, format!("{}:{}", task.file, task.line));
        page.spans([place, span(STRONG, &task.name), span(PENDING, format!("is no longer in {}", task.was_in))]);
    }
    for Disagreement { one, other, .. } in &scan.disagreements {
        let [first, second] = [one, other].map(|side| span(FAINT, format!("{}:{}", side.file, side.line)));
        page.spans([first, span(PENDING, "disagrees with"), second]);
        page.quote(&word_diff::marked(&one.text, &other.text));
    }
    for oversize in &scan.oversize {
        page.spans([span(FAINT, &oversize.file), span(PENDING, too_large(oversize))]);
    }
    let stale = span(if scan.stale.is_empty() { GOOD } else { BAD }, count(scan.stale.len(), "stale path"));
    let caps = (!scan.oversize.is_empty())
        .then(|| span(PENDING, format!("and {} exceeded", count(scan.oversize.len(), "size cap"))));
    let others = [(scan.stale_tasks.len(), "stale command"), (scan.disagreements.len(), "disagreement")];
    let others = others
        .into_iter()
        .filter(|(found, _)| *found > 0)
        .map(|(found, noun)| span(BAD, format!("and {}", count(found, noun))));
    page.spans(
        [stale]
            .into_iter()
            .chain(others)
            .chain(caps)
            .chain([plain(format!("in {}", count(scan.files.len(), "instruction file")))]),
    );
}

fn row(path: &StalePath, is_sure: bool) -> Vec<Span> {
    let style = if is_sure { PENDING } else { FAINT };
    vec![
        span(FAINT, format!("{}:{}", path.file, path.line)),
        span(STRONG, &path.path),
        span(style, format!("{}{}", fate(path), if is_sure { "" } else { " (unsure)" })),
    ]
}

fn fate(path: &StalePath) -> String {
    let fate = match (path.sign, &path.moved_to) {
        (Sign::WrongCase, Some(real)) => return format!("is spelled {real}"),
        (_, Some(place)) => return format!("moved to {place}"),
        (Sign::DeadLink, None) => "is a dead link",
        (Sign::NeverSeen, None) => "is not there",
        (_, None) if path.path.contains('*') => "no longer matches anything",
        (_, None) => "was deleted",
    };
    path.similar.as_ref().map_or_else(|| fate.to_owned(), |similar| format!("{fate}; perhaps {similar}"))
}

fn too_large(Oversize { host, bytes, limit, with, effect, .. }: &Oversize) -> String {
    let with = match &with[..] {
        [] => String::new(),
        [other] => format!(" with {other}"),
        others => format!(" with the {} files before it", others.len()),
    };
    format!("has {bytes} bytes{with}: over {limit}, {host} {effect}")
}

fn sarif(scan: &Scan) -> Sarif {
    let mut sarif = Sarif::default();
    for path in &scan.stale {
        let (message, file) = (format!("`{}` {}", path.path, fate(path)), &path.file);
        let item = Item { rule: "stale-path", level: Level::Error, message, file, line: Some(path.line) };
        sarif.add(&item, "An instruction file names a path that is no longer there");
    }
    for task in &scan.stale_tasks {
        let message = format!("`{}` is no longer in {}", task.name, task.was_in);
        let item = Item { rule: "stale-task", level: Level::Error, message, file: &task.file, line: Some(task.line) };
        sarif.add(&item, "An instruction file names a package script or a make target that is gone");
    }
    for Disagreement { one, other, .. } in &scan.disagreements {
        let message = format!("{}:{} says otherwise: {}", other.file, other.line, other.text);
        let item = Item { rule: "disagreement", level: Level::Error, message, file: &one.file, line: Some(one.line) };
        sarif.add(&item, "Two instruction files are at odds");
    }
    for oversize in &scan.oversize {
        let (message, file) = (format!("This file {}", too_large(oversize)), &oversize.file);
        let item = Item { rule: "size-cap", level: Level::Error, message, file, line: None };
        sarif.add(&item, "An instruction file is over a host's size cap");
    }
    sarif
}
