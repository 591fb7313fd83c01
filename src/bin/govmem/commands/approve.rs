//! `govmem promote` and `govmem renew`. What is signed is the digest of what was shown.

use std::collections::{HashMap, HashSet};

use governed_memory::checks::{self, Basis, Check};
use governed_memory::dispatch::Failure;
use governed_memory::review;
use governed_memory::{
    Action, Approved, Consent, Details, Digest, Memory, MemoryId, OnConflict, Promotion, Reason, Renewal, Role, Status,
    Summary, Timestamp, Verdict,
};
use serde_json::json;

use super::{Context, Outcome, card, export, model, share};
use crate::args::{Expiry, Promote, Renew, Terms};
use crate::output::page::{GOOD, Page, STRONG, date, memories, plain, span};
use crate::output::report::{Report, Tally};
use crate::output::word_diff;

/// A longer list of successes is given as a count.
const LISTED_ONE_BY_ONE: usize = 10;

pub fn promote(context: &Context, args: &Promote) -> Outcome {
    if args.ids.len() > 1 && (args.digest.is_some() || !args.terms.supersede.is_empty()) {
        return Err(
            Failure::usage("`--digest` and `--supersede` go with one id").with_hint("promote them one at a time")
        );
    }
    let digest = args.digest.as_deref().map(str::parse).transpose().map_err(|error| {
        Failure::refused("changed", format!("`--digest`: {error}")).with_hint("`govmem show ID` prints the digest")
    })?;
    let mut tally = Tally::default();
    let mut at_odds = Vec::new();
    let (chosen, skipped) = match args {
        Promote { all: true, .. } => {
            let memories = context.registry.list()?;
            at_odds = review::likely_replacements(&memories);
            waiting(context, memories)?
        }
        Promote { unsigned: true, .. } => unsigned(context)?,
        _ => (context.look_up(&args.ids, &mut tally)?, Vec::new()),
    };
    promote_shown(context, chosen, digest, &args.terms, &mut tally)?;

    let mut report = describe(context, &tally, "promoted");
    let promoted: HashSet<&MemoryId> = tally.done.iter().map(|approved| &approved.id).collect();
    for (new, old) in at_odds.iter().filter(|(new, _)| promoted.contains(new)).take(LISTED_ONE_BY_ONE) {
        report.warn(format!("`{new}` nearly repeats `{old}`, and both are served; revoke one if it no longer holds"));
    }
    report.json["skipped"] = skipped.iter().map(|memory| json!({ "id": memory.id })).collect();
    if !skipped.is_empty() {
        let which = if args.all {
            "that a model proposed or a sync held back, that are lessons, outdated or no longer in their file, or whose text was turned down"
        } else {
            "with no intact signature"
        };
        report.warn(format!("passed over {} {which}; read those and promote them by id", memories(skipped.len())));
    }
    if !tally.done.is_empty() {
        model::after_promotion(context, &mut report);
    }
    Ok(report)
}

/// Returns the quarantine: first what may be approved in bulk, then what must be picked by id.
fn waiting(context: &Context, memories: Vec<Memory>) -> Result<(Vec<Memory>, Vec<Memory>), Failure> {
    let has_left_its_file = |check: &Check| check.basis == Basis::Origin && check.outcome == checks::Outcome::Violated;
    let in_bulk = |details: &Details| match details.provenance.role {
        _ if details.outdated || details.checks.iter().any(has_left_its_file) => false,
        Role::User | Role::Plugin => true,
        Role::Import => details.turned_down_before.is_none(),
        _ => false,
    };
    let waiting = memories.into_iter().filter(|memory| memory.status == Status::Quarantine);
    let (mut chosen, mut skipped): (Vec<Memory>, _) =
        waiting.partition(|memory| memory.details.as_ref().is_some_and(in_bulk));
    // A successor stands in for its memory, and for what that one was to replace.
    let replaced: HashSet<MemoryId> =
        context.registry.forerunners(&chosen)?.into_iter().flatten().map(|old| old.id).collect();
    for memories in [&mut chosen, &mut skipped] {
        memories.retain(|memory| !replaced.contains(&memory.id));
    }
    Ok((chosen, skipped))
}

/// Returns what is withheld as unsigned: first what lacks only a trusted key, then what was edited.
fn unsigned(context: &Context) -> Result<(Vec<Memory>, Vec<Memory>), Failure> {
    let judged = |memory: &Memory, test: fn(&Verdict) -> bool| memory.verdict.as_ref().is_some_and(test);
    let all = context.registry.list()?.into_iter();
    let unsigned = all.filter(|memory| judged(memory, |verdict| verdict.reason == Reason::Unsigned));
    Ok(unsigned.partition(|memory| judged(memory, |verdict| verdict.untrusted_approver.is_some())))
}

pub fn promote_shown(
    context: &Context,
    shown: Vec<Memory>,
    digest: Option<Digest>,
    terms: &Terms,
    tally: &mut Tally<Approved>,
) -> Result<(), Failure> {
    let superseded: Vec<Memory> =
        context.registry.choose_all(&terms.supersede)?.into_iter().collect::<Result<_, _>>()?;
    let ids = shown.iter().map(|memory| memory.id.clone());
    let forerunners: HashMap<MemoryId, Vec<Memory>> = ids.zip(context.registry.forerunners(&shown)?).collect();
    let line_of = |memory: &Memory| forerunners.get(&memory.id).into_iter().flatten();
    let promotion = |memory: &Memory, shown_digest: Digest| {
        let choice = if terms.keep_both { OnConflict::KeepBoth } else { OnConflict::Refuse };
        let mut promotion =
            Promotion::new(&memory.id, digest.unwrap_or(shown_digest), Consent::Given).on_conflict(choice);
        if let Some(why) = &terms.attest {
            promotion = promotion.attest(why);
        }
        promotion =
            superseded.iter().chain(line_of(memory)).map(|old| old.id.as_str()).fold(promotion, Promotion::supersede);
        if terms.raise { promotion.raise() } else { promotion }
    };
    let (mut shown, mut promotions) = requests(shown, Action::Promoted, promotion, tally);
    if shown.is_empty() {
        return Ok(());
    }

    // Nobody should read, answer and type a passphrase only to be told that evidence is missing.
    let checks = context.registry.preview_promote(&promotions, &context.public_key()?)?;
    let checked = shown.into_iter().zip(promotions).zip(checks);
    (shown, promotions) = checked
        .filter_map(|(pair, check)| check.map_err(|refusal| tally.refuse(&pair.0.id, refusal)).ok().map(|()| pair))
        .unzip();
    if shown.is_empty() {
        return Ok(());
    }
    context.confirm(&format!("Sign and promote {}?", memories(shown.len())), |page| {
        write_cards(page, &shown);
        for new in &shown {
            for old in superseded.iter().chain(line_of(new).filter(|old| !superseded.contains(old))) {
                let scope = old.details.as_ref().map(|details| format!(", throughout its `{}` scope", details.scope));
                page.line(format!("{} supersedes {}{}:", new.id, old.id, scope.unwrap_or_default()));
                page.quote(&word_diff::marked(&old.text, &new.text));
            }
        }
        if let Some(why) = &terms.attest {
            page.line(format!("You vouch for it: {why}"));
        }
    })?;
    let outcomes = context.registry.promote_all(promotions, &context.signer()?)?;
    tally.record(shown.iter().map(|memory| memory.id.as_str()), outcomes);
    Ok(())
}

pub fn renew(context: &Context, args: &Renew) -> Outcome {
    let mut tally = Tally::default();
    let shown =
        if args.ids.is_empty() { renewable(context, args.all)? } else { context.look_up(&args.ids, &mut tally)? };
    let renewal = |memory: &Memory, digest: Digest| {
        let mut renewal = Renewal::new(&memory.id, digest, Consent::Given);
        if let Some(time) = args.review_by {
            renewal = renewal.review_by(time);
        }
        match args.expires {
            Some(Expiry(Some(time))) => renewal.expires_at(time),
            Some(Expiry(None)) => renewal.never_expires(),
            None => renewal,
        }
    };
    let (shown, renewals) = requests(shown, Action::Renewed, renewal, &mut tally);
    if !shown.is_empty() {
        context.public_key()?;
        context.confirm(&format!("Still true? Sign and renew {}?", memories(shown.len())), |page| {
            write_cards(page, &shown);
        })?;
        let outcomes = context.registry.renew_all(renewals, &context.signer()?)?;
        tally.record(shown.iter().map(|memory| memory.id.as_str()), outcomes);
    }
    Ok(describe(context, &tally, "renewed"))
}

fn renewable(context: &Context, all: bool) -> Result<Vec<Memory>, Failure> {
    let soon = Timestamp::now().plus_days(Summary::DUE_SOON_DAYS);
    let is_chosen = |memory: &Memory| {
        let is_in_force =
            memory.verdict.as_ref().is_some_and(|verdict| matches!(verdict.reason, Reason::Served | Reason::ReviewDue));
        is_in_force && (all || memory.details.as_ref().is_some_and(|details| details.review_by <= soon))
    };
    Ok(context.registry.list()?.into_iter().filter(is_chosen).collect())
}

/// Pairs each memory with its request. One that has no content to sign is refused.
fn requests<T>(
    shown: Vec<Memory>,
    action: Action,
    request: impl Fn(&Memory, Digest) -> T,
    tally: &mut Tally<Approved>,
) -> (Vec<Memory>, Vec<T>) {
    let pair = |memory: Memory| {
        let Some(details) = &memory.details else {
            let message = format!("`{}` cannot be {action}: its status is `{}`", memory.id, memory.status);
            tally.refuse(&memory.id, Failure::refused("wrong-status", message));
            return None;
        };
        let request = request(&memory, details.digest);
        Some((memory, request))
    };
    shown.into_iter().filter_map(pair).unzip()
}

fn write_cards(page: &mut Page, shown: &[Memory]) {
    for memory in shown {
        card::write(page, memory);
        page.line("");
    }
}

pub fn describe(context: &Context, tally: &Tally<Approved>, verb: &str) -> Report {
    let mut report = tally.report(verb);
    if tally.done.len() > LISTED_ONE_BY_ONE || (tally.done.is_empty() && tally.refused.is_empty()) {
        report.page.spans([span(GOOD, verb), plain(memories(tally.done.len()))]);
    }
    for approved in &tally.done {
        if tally.done.len() <= LISTED_ONE_BY_ONE {
            let replacing = (!approved.superseded.is_empty())
                .then(|| plain(format!("in place of {},", approved.superseded.join(" and "))));
            let until = plain(format!("to be reviewed by {}", date(approved.review_by)));
            report.page.spans(
                [span(STRONG, &approved.id), span(GOOD, format!("{verb},"))]
                    .into_iter()
                    .chain(replacing)
                    .chain([until]),
            );
            // With `--yes`, no card was shown.
            let unseen = context.assume_yes.then(|| context.registry.show(&approved.id).ok()?.details).flatten();
            if let Some(details) = unseen {
                card::write_checks(&mut report.page, &details);
            }
        }
        export::describe_removal(&mut report, &approved.superseded.join("`, `"), &approved.files);
        if approved.verdict.reason != Reason::Served {
            report.warn(format!("`{}` is not served here: {}", approved.id, approved.verdict.detail));
            approved.verdict.remedy.iter().for_each(|remedy| report.hint(remedy));
        }
    }
    if tally.done.iter().any(|approved| approved.needs_share) {
        report.hint(share::STILL_SERVED);
    }
    report
}
