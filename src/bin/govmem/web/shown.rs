//! A memory as the page gets it, with the decisions that it is open to.

use governed_memory::review::{Concern, Item, Other};
use governed_memory::{Reason, Status, printable};
use serde_json::{Value, json};

use crate::output::word_diff;
use crate::reviewing::{Used, can_hold, is_adrift, is_alarming, is_pinnable, is_pinnable_rule};

pub fn item(item: &Item, used: Option<Used>) -> Value {
    let mut json = json!(item);
    // The page hands this back with a decision, so that the decision is about what was on the screen.
    json["choice"] = json!(item.choice());
    json["actions"] = actions(item).into();
    json["use"] = json!(used);
    json["isAlarming"] = is_alarming(item).into();
    json["isPinnableRule"] = is_pinnable_rule(item).into();
    // An editor gets the text itself, and the eye one in which nothing can hide.
    let text = printable(&item.memory.text);
    let from = |old: &Other| json!(word_diff::of(&printable(&old.text), &text));
    json["diffs"] =
        item.supersedes.iter().chain(&item.likely_replaces).map(|old| (old.id.as_str(), from(old))).collect();
    json["fileDiff"] = json!(item.now_in_file.as_ref().map(|now| word_diff::of(&text, &printable(now))));
    json["shown"] = text.into();
    json
}

fn actions(item: &Item) -> Vec<&'static str> {
    let status = item.memory.status;
    if !matches!(status, Status::Quarantine | Status::Promoted) {
        return Vec::new();
    }
    let needs_approval = can_hold(item) && (status == Status::Quarantine || !item.concerns.is_empty());
    let is_pinned = item.memory.details.as_ref().is_some_and(|details| details.pinned);
    let is_sound = can_hold(item) && status == Status::Promoted && !item.concerns.contains(&Concern::Expired);
    let was_missed = item.memory.verdict.as_ref().is_some_and(|verdict| verdict.reason == Reason::Irrelevant);
    let offered = [
        ("trigger", was_missed),
        ("retain", is_adrift(item)),
        ("replace", can_hold(item) && item.likely_replaces.is_some()),
        ("approve", needs_approval && item.has_evidence()),
        ("vouch", needs_approval && !item.has_evidence()),
        ("pin", can_hold(item) && is_pinnable(item)),
        ("unpin", is_sound && is_pinned),
        ("edit", true),
        ("reject", true),
    ];
    offered.into_iter().filter_map(|(action, is_offered)| is_offered.then_some(action)).collect()
}
