//! `govmem scan`. It reads no config and opens no registry.

use governed_memory::Programs;
use governed_memory::dispatch::Failure;
use governed_memory::instructions::{self, Oversize, Scan, Sign, StalePath};
use serde_json::json;

use super::Outcome;
use crate::args;
use crate::environment::current_folder;
use crate::output::page::{BAD, FAINT, GOOD, PENDING, Page, STRONG, Span, count, plain, span};
use crate::output::report::Report;
use crate::output::sarif::{Item, Level, Sarif};

pub fn run(args: &args::Scan) -> Outcome {
    let scan = match &args.places[..] {
        [] => instructions::scan(&current_folder()?, &Programs::from_env()),
        places => instructions::scan_only(places, &Programs::from_env()),
    };
    let scan = scan.map_err(Failure::usage)?;
    let mut report = Report::new(json!(scan));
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
    if !scan.stale.is_empty() || !scan.oversize.is_empty() {
        report.found_something();
    }
    Ok(if args.sarif { report.with_sarif(sarif(&scan)) } else { report })
}

fn write(page: &mut Page, scan: &Scan, with_unsure: bool) {
    let unsure = scan.unsure.iter().filter(|_| with_unsure).map(|path| (path, false));
    let mut paths: Vec<(&StalePath, bool)> = scan.stale.iter().map(|path| (path, true)).chain(unsure).collect();
    paths.sort_by_key(|(path, _)| (&path.file, path.line));
    for in_one_file in paths.chunk_by(|a, b| a.0.file == b.0.file) {
        page.fields(&in_one_file.iter().map(|(path, is_sure)| row(path, *is_sure)).collect::<Vec<_>>());
        page.line("");
    }
    for oversize in &scan.oversize {
        page.spans([span(FAINT, &oversize.file), span(PENDING, too_large(oversize))]);
    }
    let stale = span(if scan.stale.is_empty() { GOOD } else { BAD }, count(scan.stale.len(), "stale path"));
    let caps = (!scan.oversize.is_empty())
        .then(|| span(PENDING, format!("and {} exceeded", count(scan.oversize.len(), "size cap"))));
    page.spans(
        [stale].into_iter().chain(caps).chain([plain(format!("in {}", count(scan.files.len(), "instruction file")))]),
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
    for oversize in &scan.oversize {
        let (message, file) = (format!("This file {}", too_large(oversize)), &oversize.file);
        let item = Item { rule: "size-cap", level: Level::Error, message, file, line: None };
        sarif.add(&item, "An instruction file is over a host's size cap");
    }
    sarif
}
