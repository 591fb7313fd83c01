//! `govmem import`: all the files go in one write.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use governed_memory::dispatch::Failure;
use governed_memory::import::{self, Diff, Gone, ImportError, Importer, NewHeading, Skipped, Source};
use governed_memory::{Actor, Candidate, Captured, Config, MemoryId, Role};
use serde::Serialize;
use serde_json::json;

use super::add::holds_a_secret;
use super::{Context, Outcome};
use crate::args::Import;
use crate::hosts::Host;
use crate::output::page::{FAINT, PENDING, Page, STRONG, memories, plain, span};
use crate::output::progress::Bar;
use crate::output::report::Report;

#[derive(Serialize)]
struct Item<T> {
    file: String,
    line: Option<usize>,
    #[serde(flatten)]
    outcome: T,
}

#[derive(Serialize)]
struct Taken {
    #[serde(flatten)]
    captured: Captured,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
}

#[derive(Serialize)]
struct Successor {
    id: MemoryId,
    replaces: MemoryId,
}

#[derive(Default, Serialize)]
struct Tally {
    added: Vec<Item<Taken>>,
    folded: Vec<Item<Taken>>,
    refused: Vec<Item<Failure>>,
    /// Those of `added` that are successors.
    changed: Vec<Item<Successor>>,
    gone: Vec<Gone>,
}

pub fn run(context: &Context, args: &Import) -> Outcome {
    let (mut tally, mut sources) = (Tally::default(), Vec::new());
    let mut importer = Importer::new(&project_folder(context)?);
    if args.everything {
        importer = importer.keeping_everything();
    }
    for read in read_all(&mut importer, args) {
        match read {
            Ok(source) => sources.push(source),
            Err(error) => tally.refused.push(Item { file: error.file.clone(), line: None, outcome: error.into() }),
        }
    }
    apply_flags(context, args, &mut sources)?;
    let mut diff = Diff::of(&context.registry, &mut sources)?;
    if args.new_headings {
        diff.adopt_new_headings(&mut sources);
    }
    capture(context, args, &sources, &diff, &mut tally)?;

    let ignored: BTreeSet<&String> =
        sources.iter().flat_map(|source| &source.candidates).flat_map(Candidate::ignored_fields).collect();
    let mut report = Report::new(json!(tally));
    let skipped = sources.iter().flat_map(|source| source.skipped.iter().map(|skipped| (&source.file, skipped)));
    report.json["skipped"] = skipped
        .map(|(file, run)| json!({ "file": file, "line": run.line, "lastLine": run.last_line, "reason": run.reason }))
        .collect();
    (report.json["ignoredFields"], report.json["dryRun"]) = (json!(ignored), args.dry_run.into());

    for source in &sources {
        write_source(&mut report.page, source, &tally);
        source.warnings.iter().for_each(|warning| report.warn(format!("`{}` {warning}", source.file)));
        if source.candidates.is_empty() && source.skipped.is_empty() {
            report.warn(format!("`{}` holds no memories", source.file));
        }
    }
    if args.sources.is_empty() {
        for link in importer.links_outside() {
            report.warn(format!("`{link}` links to a file outside the project; name it to import it"));
        }
        for folder in importer.folders_outside() {
            report.warn(format!("the project's settings keep auto memory in `{folder}`; name it to import it"));
        }
    }
    if sources.is_empty() && tally.refused.is_empty() {
        report.note("this project has no instruction files and no store that is known; name the files to import");
    }
    if !ignored.is_empty() {
        let names: Vec<&str> = ignored.iter().take(12).map(|name| name.as_str()).collect();
        report.warn(format!("these fields are not part of a candidate, and were left out: {}", names.join(", ")));
    }
    name_new_headings(&mut report, diff.new_headings());
    conclude(&mut report, &tally, context.registry.config(), args.dry_run);
    Ok(report)
}

/// In a submodule, files are named from the root of the project around it.
fn project_folder(context: &Context) -> Result<PathBuf, Failure> {
    let is_around = |root: &PathBuf| root.join(".git").exists();
    Ok(context.registry.root()?.filter(is_around).unwrap_or_else(|| context.folder.clone()))
}

fn read_all(importer: &mut Importer, args: &Import) -> Vec<Result<Source, ImportError>> {
    let paths = if args.sources.is_empty() {
        let codex = Host::Codex.folder().map(|folder| folder.join("memories/MEMORY.md")).filter(|file| file.is_file());
        importer.discover(Host::Claude.folder().as_deref()).into_iter().chain(codex).collect()
    } else {
        args.sources.clone()
    };
    let read = |path: &PathBuf| {
        if path == Path::new("-") { vec![import::read(std::io::stdin(), "stdin")] } else { importer.read(path) }
    };
    paths.iter().flat_map(read).collect()
}

fn apply_flags(context: &Context, args: &Import, sources: &mut [Source]) -> Result<(), Failure> {
    let mut unused: BTreeSet<&String> = args.not_a_secret.iter().collect();
    for Source { file, candidates, .. } in sources {
        let flagged = |mut candidate: Candidate| {
            if let Some(scope) = args.scope {
                candidate = candidate.scope(scope);
            }
            if let Some(privacy) = args.privacy {
                candidate = candidate.privacy(privacy);
            }
            let is_cleared = !unused.is_empty() && unused.remove(&format!("{file}:{}", candidate.line().unwrap_or(1)));
            if is_cleared { candidate.not_a_secret() } else { candidate }
        };
        *candidates = std::mem::take(candidates).into_iter().map(flagged).collect();
    }
    if let Some(place) = unused.first() {
        let failure = Failure::usage(format!("`--not-a-secret`: no memory starts at `{place}`"));
        return Err(failure.with_hint("give FILE:LINE as the refusal names them"));
    }
    // A model that has a shell has no key.
    if args.not_a_secret.is_empty() { Ok(()) } else { context.signer().map(drop) }
}

fn capture(
    context: &Context,
    args: &Import,
    sources: &[Source],
    diff: &Diff,
    tally: &mut Tally,
) -> Result<(), Failure> {
    let all =
        || sources.iter().flat_map(|source| source.candidates.iter().map(move |candidate| (&source.file, candidate)));
    let (bar, total) = (Bar::default(), all().count() as u64);
    let candidates = (0..).zip(all()).map(|(done, (_, candidate))| {
        bar.show("checking", done, Some(total), "");
        candidate.clone()
    });
    let actor = Actor::new(Role::Import, &context.person().name);
    let outcomes = match args.dry_run {
        true => context.registry.preview_capture(candidates, &actor)?,
        false => context.registry.capture_all(candidates, &actor)?,
    };
    // A file that is gone is no part of what a person has named.
    tally.gone.extend(
        diff.gone(&outcomes).into_iter().filter(|gone| !gone.with_its_file || args.sources.is_empty()).cloned(),
    );
    tally.gone.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
    for ((file, candidate), outcome) in all().zip(outcomes) {
        let (file, line) = (file.clone(), candidate.line());
        match outcome {
            Ok(captured) => {
                if let Some(replaces) = captured.replaces.clone().filter(|_| !captured.folded) {
                    let outcome = Successor { id: captured.id.clone(), replaces };
                    tally.changed.push(Item { file: file.clone(), line, outcome });
                }
                let list = if captured.folded { &mut tally.folded } else { &mut tally.added };
                list.push(Item {
                    file,
                    line,
                    outcome: Taken { captured, text: args.dry_run.then(|| candidate.text().to_owned()) },
                });
            }
            Err(refusal) => tally.refused.push(Item { file, line, outcome: refusal.into() }),
        }
    }
    Ok(())
}

fn write_source(page: &mut Page, source: &Source, tally: &Tally) {
    let added: Vec<&Item<Taken>> = tally.added.iter().filter(|item| item.file == source.file).collect();
    let changed = tally.changed.iter().filter(|item| item.file == source.file).count();
    let gone = tally.gone.iter().filter(|gone| gone.file == source.file).count();
    let drift = [(changed, "changed"), (gone, "gone")]
        .map(|(count, what)| if count > 0 { format!(", {count} {what}") } else { String::new() });
    let counts = format!("{}, {} new{}", memories(source.candidates.len()), added.len() - changed, drift.concat());
    page.spans([span(STRONG, &source.file), plain(counts)]);
    for Item { line, outcome: Taken { captured, text }, .. } in added {
        if let Some(text) = text {
            let pinned = if captured.pinned { ", pinned" } else { "" };
            page.spans([span(FAINT, format!("  line {}: {}{pinned}", line.unwrap_or(1), captured.kind))]);
            page.quote(text);
        }
    }
    let mut by_reason = BTreeMap::<&str, Vec<String>>::new();
    for Skipped { line, last_line, reason, .. } in &source.skipped {
        by_reason.entry(reason).or_default().push(if line == last_line {
            line.to_string()
        } else {
            format!("{line}-{last_line}")
        });
    }
    for (reason, lines) in by_reason {
        page.spans([
            span(PENDING, "  skipped"),
            plain(format!("{reason}:")),
            span(FAINT, format!("line {}", lines.join(", "))),
        ]);
    }
}

/// Only a person can tell that "Staging" to "Production" is more than a new name.
fn name_new_headings(report: &mut Report, moved: &[NewHeading]) {
    report.json["newHeadings"] = json!(moved);
    let mut counts = BTreeMap::<_, usize>::new();
    for NewHeading { file, before, now, .. } in moved {
        *counts.entry((file, before, now)).or_default() += 1;
    }
    for ((file, before, now), count) in counts {
        report.note(format!("`{file}` now has {} of \"{before}\" under \"{now}\"", memories(count)));
    }
    if !moved.is_empty() {
        report.hint("they keep the headings that you approved; `govmem import --new-headings` proposes the new ones");
    }
}

fn conclude(report: &mut Report, tally: &Tally, config: &Config, is_dry: bool) {
    let verb = if is_dry { "would be added" } else { "added" };
    let (added, folded, refused) = (memories(tally.added.len()), tally.folded.len(), tally.refused.len());
    report.page.line(format!("{added} {verb} to quarantine, {folded} already there, {refused} refused"));
    report.fail_each(
        tally.refused.iter().map(|item| (item.line.map(|line| format!("{} line {line}", item.file)), &item.outcome)),
    );

    if tally.refused.iter().any(|item| item.outcome.code == "turned-down") {
        report.hint("if it should stay out, delete it from the file: a host that loads that file goes on using it");
    }

    if let Some(Item { file, line: Some(line), .. }) = tally.refused.iter().find(|item| holds_a_secret(&item.outcome)) {
        report.hint(format!("if it holds no secret, a person can say so with `--not-a-secret {file}:{line}`"));
    }

    let mut too_large = Vec::new();
    for Item { file, line, outcome: Taken { captured, .. } } in &tally.added {
        let budget = if captured.pinned { config.pinned_budget } else { config.token_budget };
        if !captured.fits(budget) {
            let line = line.unwrap_or(1);
            report.warn(format!(
                "{file} line {line} costs {} tokens, so it cannot fit the budget of {budget}; shorten it in review",
                captured.tokens
            ));
            too_large.push(&captured.id);
        }
    }
    report.json["tooLarge"] = json!(too_large);
    let new = || tally.added.iter().map(|item| &item.outcome.captured);
    let pinned_tokens: u32 = new().filter(|captured| captured.pinned).map(|captured| captured.tokens).sum();
    if pinned_tokens > config.pinned_budget {
        report.warn(format!(
            "the pinned ones cost {pinned_tokens} tokens, and `pinnedBudget` is {}",
            config.pinned_budget
        ));
    }
    for gone in tally.gone.chunk_by(|a, b| a.file == b.file).filter(|gone| gone[0].with_its_file) {
        report.warn(format!("`{}` is gone, which leaves {} behind", gone[0].file, memories(gone.len())));
    }
    if !is_dry && !tally.added.is_empty() {
        report.hint("go through them with `govmem review`");
    }
    if !is_dry && !tally.gone.is_empty() {
        report.hint("`govmem review` asks whether to revoke or to keep what is gone; `revoke` and `keep` take ids");
    }
}
