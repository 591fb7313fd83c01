//! `govmem scan`. It reads no config and opens no registry.

use governed_memory::Programs;
use governed_memory::instructions::{self, Oversize, Scan, Sign, StalePath};
use serde_json::json;

use super::Outcome;
use crate::args;
use crate::failure::Failure;
use crate::page::{BAD, FAINT, GOOD, PENDING, Page, STRONG, Span, count, plain, span};
use crate::report::Report;
use crate::sarif::{Item, Level, Sarif};

pub fn run(args: &args::Scan) -> Outcome {
    let scan = instructions::scan(&args.places, &Programs::from_env()).map_err(Failure::usage)?;
    let mut report = Report::new(json!(scan));
    scan.warnings.iter().for_each(|warning| report.warn(warning));
    if scan.files.is_empty() && scan.oversize.is_empty() {
        report.note("no AGENTS.md, CLAUDE.md or rule files were found; name any other file to scan it");
    } else {
        write(&mut report.page, &scan, args.unsure);
    }
    if !args.unsure && !scan.unsure.is_empty() {
        report.hint(format!("`--unsure` lists {} that may never have existed", count(scan.unsure.len(), "more path")));
    }
    if !scan.stale.is_empty() || !scan.oversize.is_empty() {
        report.found_something();
    }
    Ok(if args.sarif { report.with_sarif(sarif(&scan)) } else { report })
}

fn write(page: &mut Page, scan: &Scan, with_unsure: bool) {
    let mut paths: Vec<&StalePath> = scan.stale.iter().chain(scan.unsure.iter().filter(|_| with_unsure)).collect();
    paths.sort_by_key(|path| (&path.file, path.line));
    for in_one_file in paths.chunk_by(|a, b| a.file == b.file) {
        page.fields(&in_one_file.iter().map(|path| row(path)).collect::<Vec<_>>());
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

fn row(path: &StalePath) -> Vec<Span> {
    let style = if path.sign == Sign::NeverSeen { FAINT } else { PENDING };
    vec![span(FAINT, format!("{}:{}", path.file, path.line)), span(STRONG, &path.path), span(style, fate(path))]
}

fn fate(path: &StalePath) -> String {
    let fate = match (path.sign, &path.moved_to) {
        (Sign::WrongCase, Some(real)) => return format!("is spelled {real}"),
        (_, Some(place)) => return format!("moved to {place}"),
        (Sign::DeadLink, None) => "is a dead link",
        (Sign::NeverSeen, None) => "is not there, and may never have been",
        (_, None) if path.path.contains('*') => "no longer matches anything",
        (_, None) => "was deleted",
    };
    path.similar.as_ref().map_or_else(|| fate.to_owned(), |similar| format!("{fate}; perhaps {similar}"))
}

fn too_large(Oversize { host, bytes, limit, with, effect, .. }: &Oversize) -> String {
    let with = if with.is_empty() { String::new() } else { format!(" together with {}", with.join(", ")) };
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
