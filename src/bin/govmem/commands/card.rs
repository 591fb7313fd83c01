//! A whole memory, laid out for someone who is about to approve it.

use governed_memory::checks::{Basis, Check, Outcome};
use governed_memory::{Approval, Config, Details, Evidence, Heard, Level, Memory, Provenance, Reason, Status, Verdict};

use crate::output::page::{self, FAINT, PENDING, Page, STRONG, plain, span, status};

pub fn write(page: &mut Page, memory: &Memory) {
    let withheld = memory.verdict.as_ref().filter(|verdict| is_news(memory, verdict));
    page.spans(
        [span(STRONG, &memory.id), status(memory.status)]
            .into_iter()
            .chain(withheld.map(|verdict| span(PENDING, format!("(withheld: {})", verdict.reason)))),
    );
    if !memory.text.is_empty() {
        page.quote(&memory.text);
    }
    let mut rows = memory.details.as_ref().map(rows).unwrap_or_default();
    if let Some(verdict) = withheld {
        rows.push(("withheld", verdict.detail.clone()));
        rows.extend(verdict.remedy.clone().map(|remedy| ("remedy", remedy)));
    }
    page.fields(
        &rows
            .into_iter()
            .map(|(label, value)| vec![span(FAINT, format!("  {label}")), plain(value)])
            .collect::<Vec<_>>(),
    );
    if let Some(details) = &memory.details {
        write_checks(page, details);
    }
}

/// Whether the verdict says more than the status does.
pub fn is_news(memory: &Memory, verdict: &Verdict) -> bool {
    matches!(memory.status, Status::Promoted | Status::Damaged) && verdict.reason != Reason::Served
}

/// Returns the command that approves a memory with this evidence.
pub fn approval_command(id: &str, details: &Details, config: &Config) -> String {
    let terms = match details {
        _ if details.evidence.iter().any(|evidence| evidence.verified && evidence.level != Level::C) => "",
        _ if details.can_be_raised() => " --raise",
        _ if config.allow_attestation => " --attest WHY",
        _ => "",
    };
    format!("govmem promote {id}{terms}")
}

pub fn kind(details: &Details) -> String {
    format!("{}{}", details.kind, if details.pinned { ", pinned" } else { "" })
}

fn rows(details: &Details) -> Vec<(&'static str, String)> {
    let project = details.project.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
    let mut rows = vec![
        ("kind", kind(details)),
        ("scope", format!("{}{project}, {}", details.scope, details.privacy)),
        ("key", details.canonical_key.clone()),
        ("tags", details.tags.join(", ")),
        ("paths", details.paths.join(", ")),
        ("triggers", details.triggers.join("; ")),
        ("commands", details.commands.join("; ")),
        ("confidence", details.confidence.to_string()),
        ("tokens", details.tokens.to_string()),
        ("from", origin(&details.provenance)),
        (
            "warning",
            details.turned_down_before.map(|before| format!("this text was {before} before")).unwrap_or_default(),
        ),
        ("waits, since", details.quarantine_reason.clone().unwrap_or_default()),
        ("replaces", details.replaces.as_ref().map(|old| replaced(old, details.outdated)).unwrap_or_default()),
        ("created", details.created_at.to_string()),
        ("review by", details.review_by.to_string()),
        ("expires", details.expires_at.map_or("never".into(), |time| time.to_string())),
        ("digest", details.digest.to_string()),
    ];
    if let Some(Heard { count, words, .. }) = &details.heard {
        let times = ("heard", if *count == 1 { "once".into() } else { format!("{count} times") });
        rows.splice(0..0, [times].into_iter().chain(words.iter().map(|words| ("heard in", words.clone()))));
    }
    rows.extend(details.approvals.iter().map(|approval| ("approved", approved(approval))));
    rows.extend(details.evidence.is_empty().then(|| ("evidence", "none".into())));
    rows.retain(|(_, value)| !value.is_empty());
    rows
}

fn replaced(old: &str, is_outdated: bool) -> String {
    format!("{old}{}", if is_outdated { ", which was withdrawn or replaced since: this edit is outdated" } else { "" })
}

fn origin(provenance: &Provenance) -> String {
    let parts = [
        Some(format!("{} ({})", provenance.name, provenance.role)),
        provenance.session.as_ref().map(|session| format!("session {session}")),
        provenance.step.map(|step| format!("step {step}")),
        provenance.file.clone(),
        provenance.line.map(|line| format!("line {line}")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn approved(approval: &Approval) -> String {
    let parts = [
        Some(format!("{} by {}", approval.approved_at, approval.approver)),
        (!approval.raised.is_empty()).then(|| "raising its citations to A".into()),
        (!approval.supersedes.is_empty()).then(|| format!("superseding {}", approval.supersedes.join(" and "))),
        approval.attestation.as_ref().map(|why| format!("vouching: {why}")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

pub fn write_checks(page: &mut Page, details: &Details) {
    for (evidence, check) in details.evidence.iter().zip(&details.checks) {
        write_evidence(page, evidence, check, true);
    }
    if details.checks.iter().any(|check| check.basis == Basis::Watch) {
        page.spans([span(FAINT, "  (a watch shows that its subject is there, not that the text is true)")]);
    }
}

pub fn write_evidence(page: &mut Page, evidence: &Evidence, check: &Check, with_grade: bool) {
    let (label, what) = match check.basis {
        // That a file says it is no reason to approve it.
        Basis::Origin if check.outcome == Outcome::Passed => return,
        Basis::Citation | Basis::Source if evidence.locator.is_empty() => ("evidence", evidence.uri.clone()),
        Basis::Citation | Basis::Source => ("evidence", format!("{} at {}", evidence.uri, evidence.locator)),
        Basis::Watch => ("watch", check.expected.clone()),
        _ => ("check", check.expected.clone()),
    };
    let remark = match (check.basis, check.outcome) {
        (Basis::Watch, Outcome::Passed) => None,
        (Basis::RuleScript, Outcome::Passed) => Some("once approved, `verify` and `rules run` run this script"),
        _ => Some(&*check.detail).filter(|detail| **detail != check.expected),
    };
    let grade = if with_grade { format!(" {}", evidence.level) } else { String::new() };
    let head = [span(FAINT, format!("  {label}{grade} ")), plain(format!("{what},")), page::outcome(check.outcome)];
    page.spans(head.into_iter().chain(remark.map(|remark| span(FAINT, format!("({remark})")))));
    if let Some(quote) = evidence.quote.as_ref().filter(|_| check.basis == Basis::Citation) {
        page.quote(quote);
    }
}
