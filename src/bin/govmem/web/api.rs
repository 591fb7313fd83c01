//! What the page asks for. It is private to the page, and may change with it.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use governed_memory::dispatch::Failure;
use governed_memory::import::Line;
use governed_memory::keys::Signer;
use governed_memory::review::{Choice, Decision, Group, Item, Review};
use governed_memory::{Actor, Error, Filter, Memory, MemoryId, Registry, Request, Status, printable};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{overview, shown};
use crate::reviewing::{self, ATTESTATION, REJECTION, Uses, Warning};

const MAX_LEFT_OUT: usize = 12;
const MAX_NAMED: usize = 3;
const REVOCATION: &str = "revoked in review";

pub struct Api {
    registry: Registry,
    folder: PathBuf,
    project: Option<String>,
    review: Review,
    /// The page has yet to be given a plan.
    is_new: bool,
    uses: Uses,
    signer: Signer,
    actor: Actor,
    decisions: usize,
    last: Option<Last>,
}

/// The decision that can be undone. It is kept here so that it outlives a reload.
#[derive(Serialize)]
struct Last {
    /// An undo names it, so that it cannot reach a decision made in another tab.
    number: usize,
    action: String,
    ids: Vec<MemoryId>,
    warnings: Vec<Warning>,
    /// Where a file still has a text that this decision has reworded or replaced.
    outworn: Vec<Warning>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct Params {
    group: usize,
    id: String,
    action: String,
    choices: Vec<Choice>,
    despite_warning: bool,
    number: usize,
    text: String,
    search: String,
    status: Option<Status>,
    limit: usize,
    /// The memory that the person is at. It is shown even if it does not match.
    at: Option<MemoryId>,
}

impl Api {
    pub fn open(registry: &Registry, folder: &Path, signer: Signer, actor: Actor) -> Result<Self, Failure> {
        let (review, folder) = (Review::open(registry)?, folder.to_owned());
        Ok(Self {
            registry: registry.clone(),
            folder,
            project: registry.summary()?.project,
            review,
            is_new: true,
            uses: Uses::default(),
            signer,
            actor,
            decisions: 0,
            last: None,
        })
    }

    pub(super) fn call(&mut self, call: &str, body: &[u8]) -> Result<Value, Failure> {
        let params: Params = serde_json::from_slice(body).map_err(Failure::usage)?;
        match call {
            "start" => Ok(json!({ "project": self.project, "last": self.last()? })),
            "plan" => self.plan(&params),
            "group" => Ok(self.shown(&self.review.items(params.group)?)),
            "decide" => self.decide(&params),
            "undo" => self.undo(params.number),
            "search" => self.search(params),
            "history" => overview::timeline(&self.registry, &params.id, params.limit),
            "overview" => {
                let usage = self.registry.usage()?;
                self.uses = Uses::of(&usage);
                overview::overview(&self.registry, &self.review, &usage, &self.uses)
            }
            "try" => self.try_prompt(params),
            _ => Err(Failure::usage("there is no such call")),
        }
    }

    fn plan(&mut self, params: &Params) -> Result<Value, Failure> {
        // Planning is the slow part of opening the page, and was done before the link was printed.
        let is_current =
            std::mem::take(&mut self.is_new) && !self.review.groups().is_empty() && !self.review.is_behind()?;
        let left = match is_current {
            true => self.review.groups().iter().map(|group| group.ids.len()).collect(),
            false => self.review.refresh()?,
        };
        let groups = self.review.groups();
        let at = params.at.as_ref().and_then(|id| groups.iter().position(|group| group.ids.contains(id)));
        let brief = |(Group { concern, role, source, sections, heard, ids, .. }, left): (&Group, usize)| {
            json!({
                "concern": concern, "role": role, "source": source, "sections": sections, "heard": heard,
                "size": ids.len(), "left": left,
            })
        };
        Ok(json!({ "groups": groups.iter().zip(left).map(brief).collect::<Value>(), "at": at }))
    }

    fn decide(&mut self, params: &Params) -> Result<Value, Failure> {
        let (signer, text) = (&self.signer, &*params.text);
        let ids: Vec<MemoryId> = params.choices.iter().map(|choice| choice.id().clone()).collect();
        let before = self.review.items_of(&ids)?;
        let is_revocation = before.iter().all(|item| item.memory.status == Status::Promoted);
        let decision = match &*params.action {
            "approve" => Decision::Approve(signer),
            "vouch" => Decision::Attest(signer, ATTESTATION),
            "reword" => Decision::Reword(signer, ATTESTATION, text),
            "pin" => Decision::Pin(signer, ATTESTATION),
            "unpin" => Decision::Unpin(signer, ATTESTATION),
            "trigger" => Decision::Trigger(signer, ATTESTATION, text),
            "retain" => Decision::Keep(signer, ATTESTATION),
            "replace" => Decision::Replace(signer, ATTESTATION),
            "edit" => Decision::Edit(text),
            "reject" if !text.trim().is_empty() => Decision::Reject(text),
            "reject" => Decision::Reject(if is_revocation { REVOCATION } else { REJECTION }),
            _ => return Err(Failure::usage("there is no such decision")),
        };
        let signs = !matches!(decision, Decision::Edit(_) | Decision::Reject(_));
        if signs && !params.despite_warning && before.iter().any(reviewing::is_alarming) {
            let refused = Failure::refused("no-consent", "it has a warning, so approving it takes a second yes");
            return Ok(json!({ "done": [], "refused": [refused], "last": self.last()? }));
        }
        let (mut done, mut refused) = (Vec::new(), Vec::new());
        for outcome in self.review.decide(&params.choices, decision, &self.actor)? {
            match outcome {
                Ok(id) => done.push(id),
                Err(refusal) => refused.push(Failure::from(Error::from(refusal))),
            }
        }
        if !done.is_empty() {
            let action = self.what_came_of(&params.action);
            // The terminal shows all that the key is used for.
            super::tell(&format!("{action}: {}", done.join(" ")));
            self.decisions += 1;
            let (number, ids) = (self.decisions, done.clone());
            let last = Last { number, action: action.into(), ids, warnings: Vec::new(), outworn: Vec::new() };
            let last = self.last.insert(last);
            last.warnings = reviewing::warnings(&self.registry, &self.folder, &self.review, action == "pin")?;
            let edited = if matches!(action, "edit" | "reword") { &before[..] } else { &[] };
            last.outworn = outworn(&self.registry, &self.folder, &self.review, edited)?;
        }
        Ok(json!({ "done": done, "refused": refused, "last": self.last()? }))
    }

    /// The page asks to reject whatever it takes out of use, and a rewording may be left to wait.
    fn what_came_of<'a>(&self, action: &'a str) -> &'a str {
        let reports = self.review.reports();
        let has = |status| reports.withdrawn.iter().any(|it| it.status == status);
        match action {
            "reword" if reports.approved.is_empty() => "edit",
            "reject" if has(Status::Revoked) && has(Status::Rejected) => "withdraw",
            "reject" if has(Status::Revoked) => "revoke",
            _ => action,
        }
    }

    /// The texts are read anew each time, so that one which has been erased is not shown again.
    fn last(&self) -> Result<Value, Failure> {
        let Some(last) = &self.last else { return Ok(Value::Null) };
        let named = self.registry.show_all(last.ids.iter().take(MAX_NAMED))?;
        let mut json = json!(last);
        json["named"] = named.iter().flatten().map(|it| json!({ "id": it.id, "shown": printable(&it.text) })).collect();
        Ok(json)
    }

    fn undo(&mut self, number: usize) -> Result<Value, Failure> {
        if self.last.as_ref().is_none_or(|last| last.number != number) {
            return Err(Failure::refused("changed", "that is no longer the last decision"));
        }
        let ids = self.review.undo(Some(&self.signer), &self.actor)?;
        self.last = None;
        super::tell(&format!("undo: {}", ids.join(" ")));
        Ok(json!({ "done": ids }))
    }

    fn search(&mut self, params: Params) -> Result<Value, Failure> {
        let mut filter = Filter::default();
        (filter.status, filter.search, filter.limit) = (params.status, params.search, params.limit);
        let overview = self.registry.overview(&filter)?;
        let ids: Vec<MemoryId> = overview.memories.into_iter().map(|memory| memory.id).collect();
        let mut statuses = overview.statuses;
        let is_added = params.at.as_ref().is_some_and(|at| !ids.contains(at));
        let items = self.with(params.at.clone(), ids)?;
        let added = items.first().map(|item| &item.memory).filter(|it| is_added && params.at.as_ref() == Some(&it.id));
        let mut is_stray = false;
        if let Some(added) = added {
            let is_found = self.finds(&filter.search, added)?;
            // The counts are of what can be seen.
            *statuses.entry(added.status).or_default() += usize::from(!is_found);
            is_stray = !is_found || filter.status.is_some_and(|status| status != added.status);
        }
        Ok(json!({ "statuses": statuses, "items": self.shown(&items), "firstIsStray": is_stray }))
    }

    fn finds(&self, search: &str, memory: &Memory) -> Result<bool, Failure> {
        if search.trim().is_empty() {
            return Ok(true);
        }
        let mut filter = Filter::default();
        (filter.status, filter.search, filter.limit) = (Some(memory.status), search.to_owned(), usize::MAX);
        Ok(self.registry.overview(&filter)?.memories.iter().any(|found| found.id == memory.id))
    }

    /// Of all that is not served, it explains what is searched for; or else the closest, and then the newest.
    fn try_prompt(&mut self, params: Params) -> Result<Value, Failure> {
        if self.review.is_behind()? {
            self.is_new = false;
            self.review.refresh()?;
        }
        let explained = self.registry.explain(&*params.text)?;
        let mut verdicts: HashMap<_, _> = explained.left_out.iter().map(|verdict| (&verdict.id, verdict)).collect();
        let pinned = self.registry.recall(Request::pinned())?;
        for served in pinned.memories() {
            verdicts.remove(served.id());
        }
        let limit = MAX_LEFT_OUT + explained.recall.memories().len();
        let mut ids = if params.search.is_empty() { self.review.mentioning(&params.text, limit) } else { Vec::new() };
        let mut filter = Filter::default();
        (filter.search, filter.limit) = (params.search, 2 * limit);
        let found = self.registry.overview(&filter)?.memories.into_iter();
        let in_use = |status| matches!(status, Status::Quarantine | Status::Promoted);
        ids.extend(found.filter(|it| in_use(it.status) || !filter.search.is_empty()).map(|memory| memory.id));
        let mut seen = HashSet::new();
        ids.retain(|id| verdicts.contains_key(id) && seen.insert(id.clone()));
        ids.truncate(MAX_LEFT_OUT);

        let mut left_out = self.with(params.at.filter(|id| verdicts.contains_key(id)), ids)?;
        for Item { memory, .. } in &mut left_out {
            memory.verdict = verdicts.get(&memory.id).map(|verdict| (*verdict).clone());
        }
        Ok(json!({
            "recall": explained.recall, "pinned": pinned,
            "budget": self.registry.config().token_budget, "leftOut": self.shown(&left_out),
        }))
    }

    fn shown(&mut self, items: &[Item]) -> Value {
        let uses = self.uses.of_lapsed(&self.registry, items);
        items.iter().zip(uses).map(|(item, used)| shown::item(item, used)).collect()
    }

    fn with(&self, at: Option<MemoryId>, mut ids: Vec<MemoryId>) -> Result<Vec<Item>, Failure> {
        if let Some(at) = at.filter(|at| !ids.contains(at)) {
            ids.insert(0, at);
        }
        Ok(self.review.items_of(&ids)?)
    }
}

/// Returns the lines that still have a text which the last decision has `edited`, or superseded by another.
fn outworn(registry: &Registry, folder: &Path, review: &Review, edited: &[Item]) -> Result<Vec<Warning>, Failure> {
    let mut old: Vec<Memory> = edited.iter().map(|item| item.memory.clone()).collect();
    let replacing = || review.reports().approved.iter().filter(|it| !it.superseded.is_empty());
    let new = registry.show_all(replacing().map(|it| &it.id))?;
    for memory in registry.show_all(replacing().flat_map(|it| &it.superseded))?.into_iter().flatten() {
        // A pin supersedes too, and keeps the text.
        if new.iter().flatten().all(|it| it.text != memory.text) && old.iter().all(|it| it.id != memory.id) {
            old.push(memory);
        }
    }
    if old.is_empty() {
        return Ok(Vec::new());
    }
    let lines = reviewing::still_standing(folder, &old.iter().collect::<Vec<_>>());
    let mut seen = HashSet::new();
    let places = old.iter().zip(lines).flat_map(|(memory, lines)| lines.into_iter().map(move |line| (memory, line)));
    Ok(places
        .filter(|(_, it)| seen.insert((it.file.clone(), it.line)))
        .map(|(memory, Line { file, line, .. })| Warning::Stands { id: memory.id.clone(), file, line })
        .collect())
}
