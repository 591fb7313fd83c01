//! `govmem review` at a terminal: one key decides on one memory or on a whole group.

mod screen;

use std::io::Write;

use console::{Key, Term};
use governed_memory::dispatch::Failure;
use governed_memory::keys::Signer;
use governed_memory::review::{Choice, Concern, Decision, Item, Review};
use governed_memory::{Error, Status, import};
use serde_json::json;

use super::{Context, Outcome};
use crate::args;
use crate::output::page::{BAD, FAINT, GOOD, PENDING, Page, memories, plain, span};
use crate::output::report::Report;
use crate::output::terminal;
use crate::reviewing::{self, ATTESTATION, REJECTION, Uses};
use crate::web;

pub fn run(context: &Context, args: &args::Review, as_json: bool) -> Outcome {
    let is_a_sitting = args.web || (!as_json && terminal::is_interactive() && Term::stderr().is_term());
    governed_memory::learn::propose_pending(context.registry.config());
    // Nobody should have to remember to import what has changed.
    let added = if is_a_sitting { import::refresh(&context.registry, &context.person().name)? } else { 0 };
    if added > 0 {
        say(&format!("imported {} from files that have changed", memories(added)))?;
    }
    if args.web {
        let api = web::Api::open(&context.registry, &context.folder, context.signer()?, context.person())?;
        return web::serve(api, args).map(|()| Report::default());
    }
    let review = Review::open(&context.registry)?;
    if as_json || review.groups().is_empty() {
        let mut report = Report::new(json!({ "groups": review.groups() }));
        report.page.line("nothing to review");
        return Ok(report);
    }
    if !is_a_sitting {
        let failure = Failure::refused("no-consent", "a review needs a terminal");
        return Err(failure.with_hint("`--json` lists what waits, and `govmem promote` approves from a script"));
    }
    context.public_key()?;
    let mut sitting = Sitting { context, review, signer: None, decided: 0, last: None, uses: Uses::default() };
    sitting.go_through()?;

    let mut report = Report::default();
    let left: usize = Review::open(&context.registry)?.groups().iter().map(|group| group.ids.len()).sum();
    report.page.line(format!("{} decided, {left} left", memories(sitting.decided)));
    // A review never downloads.
    if sitting.decided > 0 && context.registry.model_status().is_ok() {
        super::model::after_promotion(context, &mut report);
    }
    if left > 0 {
        report.hint("`govmem review` goes on from there");
    }
    Ok(report)
}

struct Sitting<'a> {
    context: &'a Context,
    review: Review,
    /// Unlocked when it is first needed.
    signer: Option<Signer>,
    decided: usize,
    /// The group of the last decision, and how many memories that settled.
    last: Option<(usize, usize)>,
    uses: Uses,
}

enum Next {
    Stay,
    Skip,
    Back,
    Undo,
    Quit,
}

impl Sitting<'_> {
    fn go_through(&mut self) -> Result<(), Failure> {
        let (mut group, mut passed) = (0, Vec::new());
        loop {
            if group >= self.review.groups().len() {
                // The last decision of all can be a slip too.
                if self.last.is_none()
                    || ask(&screen::question("that was all: u undoes the last decision, any other key ends"))? != 'u'
                {
                    break;
                }
                group = self.undo()?.unwrap_or(group);
                continue;
            }
            let items = self.review.items(group)?;
            match if items.is_empty() { None } else { Some(self.put(group, &items)?) } {
                None => group += 1,
                Some(Next::Stay) => {}
                Some(Next::Skip) => {
                    passed.push(group);
                    group += 1;
                }
                Some(Next::Back) => group = passed.pop().unwrap_or(group),
                Some(Next::Undo) => group = self.undo()?.unwrap_or(group),
                Some(Next::Quit) => break,
            }
        }
        Ok(())
    }

    /// Returns the group to go back to.
    fn undo(&mut self) -> Result<Option<usize>, Failure> {
        let Some((group, settled)) = self.last.take() else { return say("there is nothing to undo").map(|()| None) };
        let mut page = Page::default();
        let group = match self.review.undo(self.signer.as_ref(), &self.context.person()) {
            Ok(ids) => {
                page.spans([span(GOOD, "undone for"), plain(memories(ids.len()))]);
                self.decided -= settled;
                Some(group)
            }
            Err(Error::Refused(refusal)) => {
                page.spans([span(BAD, "refused:"), plain(refusal)]);
                None
            }
            Err(error) => return Err(error.into()),
        };
        show(&page).map(|()| group)
    }

    /// Shows a group, and acts on one key. A digit first narrows it to one memory.
    fn put(&mut self, group: usize, items: &[Item]) -> Result<Next, Failure> {
        let uses = self.uses.of_lapsed(&self.context.registry, items);
        show(&screen::group(self.review.groups(), group, items, &uses))?;
        let mut chosen = items;
        loop {
            let key = ask(&screen::keys(chosen, chosen.len() < items.len(), self.last.is_some()))?;
            let index = key.to_digit(10).and_then(|digit| usize::try_from((digit + 9) % 10).ok());
            let is_a_contest = chosen.len() > 1 && chosen.iter().any(|item| item.concerns.contains(&Concern::Conflict));
            match (key, index.and_then(|index| items.get(index..=index))) {
                (_, Some(one)) => {
                    show(&screen::card(&one[0], index.and_then(|index| uses[index])))?;
                    chosen = one;
                }
                ('q', _) => return Ok(Next::Quit),
                ('s' | 'b', _) if chosen.len() < items.len() => return Ok(Next::Stay),
                ('s', _) => return Ok(Next::Skip),
                ('b', _) => return Ok(Next::Back),
                ('u', _) => return Ok(Next::Undo),
                ('a' | 'v' | 'p' | 'o' | 'x', _) if is_a_contest => {
                    say("these contradict each other: pick the right one by its digit")?;
                }
                ('a' | 'v' | 'p' | 'x', _) if !chosen.iter().any(reviewing::can_hold) => {
                    say("what is stale, or has left its file, cannot be approved")?;
                }
                ('e', _) if chosen.len() > 1 => say("pick the one to edit by its digit")?,
                ('a' | 'v' | 'p' | 'o' | 'x' | 'e' | 'r', _) if self.act(key, group, chosen)? => return Ok(Next::Stay),
                ('a' | 'v' | 'p' | 'o' | 'x' | 'e' | 'r', _) => {}
                _ => show(&screen::help())?,
            }
        }
    }

    /// Returns whether anything was done.
    fn act(&mut self, key: char, group: usize, items: &[Item]) -> Result<bool, Failure> {
        let chosen = match chosen_by(key, items) {
            Ok(chosen) => chosen,
            Err(why_none) => return say(why_none).map(|()| false),
        };
        let signs = !matches!(key, 'e' | 'r');
        let is_promoted = chosen.iter().all(|item| item.memory.status == Status::Promoted);
        let is_weighty = chosen.len() > 1 || is_promoted;
        if key == 'r'
            && is_weighty
            && ask(&screen::question(&format!("take {} out of use for good? y/n", memories(chosen.len()))))? != 'y'
        {
            return Ok(false);
        }
        if signs
            && chosen.iter().any(|item| reviewing::is_alarming(item))
            && ask(&screen::question("approve it despite the warning? y/n"))? != 'y'
        {
            return Ok(false);
        }
        let text = if key == 'e' { terminal::edit(&chosen[0].memory.text)? } else { String::new() };
        if signs && self.signer.is_none() {
            self.signer = Some(self.context.signer()?);
        }
        let (decision, verb) = match (key, &self.signer) {
            ('a', Some(signer)) => (Decision::Approve(signer), "approved"),
            ('v', Some(signer)) => (Decision::Attest(signer, ATTESTATION), "approved"),
            ('p', Some(signer)) => (Decision::Pin(signer, ATTESTATION), "pinned and approved"),
            ('o', Some(signer)) => (Decision::Keep(signer, ATTESTATION), "kept"),
            ('x', Some(signer)) => (Decision::Replace(signer, ATTESTATION), "replaced"),
            ('r', _) => (Decision::Reject(REJECTION), if is_promoted { "revoked" } else { "rejected" }),
            _ if text.trim().is_empty() => return Ok(false),
            _ => (Decision::Edit(&text), "edited"),
        };
        let choices: Vec<Choice> = chosen.iter().map(|item| item.choice()).collect();
        let outcomes = self.review.decide(&choices, decision, &self.context.person())?;

        let (done, mut page) = (outcomes.iter().flatten().count(), Page::default());
        for refusal in outcomes.iter().filter_map(|outcome| outcome.as_ref().err()) {
            page.spans([span(BAD, "refused:"), plain(refusal)]);
        }
        if key == 'e' && done == 0 {
            page.spans([span(FAINT, "your text was:")]);
            page.quote(&text);
        } else if done > 0 {
            page.spans([span(GOOD, verb), plain(memories(done))]);
        }
        for warning in reviewing::warnings(&self.context.registry, &self.context.folder, &self.review, key == 'p')? {
            page.spans([span(PENDING, "warning:"), plain(warning)]);
        }
        if done > 0 {
            let settled = if key == 'e' { 0 } else { done };
            (self.decided, self.last) = (self.decided + settled, Some((group, settled)));
        }
        show(&page)?;
        // A memory that has changed must be shown again.
        Ok(done > 0
            || outcomes.iter().any(|outcome| outcome.as_ref().is_err_and(|refusal| refusal.code() == "changed")))
    }
}

/// Returns those that the key acts on, or why there are none.
fn chosen_by(key: char, items: &[Item]) -> Result<Vec<&Item>, &'static str> {
    let (applies, why_none): (fn(&Item) -> bool, _) = match key {
        'a' => (Item::has_evidence, "there is no evidence to approve on: v approves on your own word"),
        'p' if items.len() > 1 => {
            (reviewing::is_pinnable_rule, "there is no rule here to pin: pick a memory by its digit")
        }
        'p' => (reviewing::is_pinnable, "it is pinned already, or has paths and comes when the agent works there"),
        'o' => (reviewing::is_adrift, "o keeps a memory that its file no longer has, and there is none here"),
        'x' => (|item| item.likely_replaces.is_some(), "there is nothing here that it likely replaces"),
        _ => (|_| true, ""),
    };
    Some(items.iter().filter(|item| applies(item)).collect::<Vec<_>>())
        .filter(|chosen| !chosen.is_empty())
        .ok_or(why_none)
}

fn show(page: &Page) -> Result<(), Failure> {
    write!(anstream::stderr(), "{}", page.as_str()).map_err(|error| Failure::io("write to the terminal", error))
}

fn say(text: &str) -> Result<(), Failure> {
    show(&screen::question(text))
}

/// Reads one key. Escape and an interrupt count as `q`.
fn ask(prompt: &Page) -> Result<char, Failure> {
    terminal::drop_typeahead().map_err(|error| Failure::io("read a key", error))?;
    show(prompt)?;
    match Term::stderr().read_key_raw().map_err(|error| Failure::io("read a key", error))? {
        Key::Char('\u{4}') | Key::Escape | Key::CtrlC => Ok('q'),
        Key::Char(key) => Ok(key.to_ascii_lowercase()),
        _ => Ok('?'),
    }
}
