//! What the page asks for. It is private to the page, and may change with it.

use governed_memory::dispatch::Failure;
use governed_memory::keys::Signer;
use governed_memory::review::{Choice, Decision, Group, Item, Other, Review};
use governed_memory::{Actor, Filter, MemoryId, Registry, Request, Status, printable};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::output::word_diff;
use crate::reviewing::{ATTESTATION, REJECTION, unfit};

const MAX_LEFT_OUT: usize = 20;

pub struct Api {
    registry: Registry,
    review: Review,
    signer: Signer,
    actor: Actor,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Params {
    group: usize,
    id: String,
    action: String,
    choices: Vec<Choice>,
    text: String,
    status: Option<Status>,
    limit: usize,
}

impl Api {
    pub fn open(registry: &Registry, signer: Signer, actor: Actor) -> Result<Self, Failure> {
        Ok(Self { registry: registry.clone(), review: Review::open(registry)?, signer, actor })
    }

    pub fn call(&mut self, call: &str, body: &[u8]) -> Result<Value, Failure> {
        let params: Params = serde_json::from_slice(body).map_err(Failure::usage)?;
        match call {
            "plan" => self.plan(),
            "group" => Ok(shown(&self.review.items(params.group)?)),
            "decide" => self.decide(&params),
            "search" => self.search(params),
            "history" => Ok(json!(self.registry.history_of(&params.id)?)),
            "try" => self.try_prompt(&params.text),
            _ => Err(Failure::usage("there is no such call")),
        }
    }

    fn plan(&mut self) -> Result<Value, Failure> {
        self.review = Review::open(&self.registry)?;
        let groups: Vec<Value> = self.review.groups().iter().map(brief).collect();
        Ok(json!({ "groups": groups, "project": self.registry.summary()?.project, "approver": self.actor.name }))
    }

    fn decide(&mut self, params: &Params) -> Result<Value, Failure> {
        let decision = match &*params.action {
            "approve" => Decision::Approve(&self.signer),
            "vouch" => Decision::Attest(&self.signer, ATTESTATION),
            "pin" => Decision::Pin(&self.signer, ATTESTATION),
            "retain" => Decision::Keep(&self.signer, ATTESTATION),
            "replace" => Decision::Replace(&self.signer, ATTESTATION),
            "edit" => Decision::Edit(&params.text),
            "reject" => Decision::Reject(REJECTION),
            _ => return Err(Failure::usage("there is no such decision")),
        };
        let outcomes = self.review.decide(&params.choices, decision, &self.actor)?;
        let done: Vec<&str> = outcomes.iter().flatten().map(MemoryId::as_str).collect();
        if !done.is_empty() {
            // The terminal shows all that the key is used for.
            super::tell(&format!("{}: {}", params.action, done.join(" ")));
        }
        let mut refused: Vec<String> =
            outcomes.iter().filter_map(|outcome| Some(outcome.as_ref().err()?.to_string())).collect();
        if params.action == "pin" {
            refused.extend(unfit(&self.registry)?);
        }
        Ok(json!({ "done": done, "refused": refused }))
    }

    fn search(&self, params: Params) -> Result<Value, Failure> {
        let mut filter = Filter::default();
        (filter.status, filter.search, filter.limit) = (params.status, params.text, params.limit);
        let overview = self.registry.overview(&filter)?;
        let ids: Vec<MemoryId> = overview.memories.into_iter().map(|memory| memory.id).collect();
        Ok(json!({ "statuses": overview.statuses, "items": shown(&self.review.items_of(&ids)?) }))
    }

    /// Of all that is not served, it explains only what has words in common with the prompt.
    fn try_prompt(&self, prompt: &str) -> Result<Value, Failure> {
        let recall = self.registry.recall(prompt)?;
        let mut near = self.review.mentioning(prompt, MAX_LEFT_OUT + recall.memories().len());
        near.retain(|id| recall.memories().iter().all(|served| served.id() != id));
        let mut left_out = Vec::new();
        for memory in self.registry.show_all(near.iter().take(MAX_LEFT_OUT))?.into_iter().flatten() {
            left_out
                .push(json!({ "text": memory.text, "verdict": self.registry.why(&memory.id, Some(prompt.into()))? }));
        }
        let (pinned, budget) = (self.registry.recall(Request::pinned())?, self.registry.config().token_budget);
        Ok(json!({ "recall": recall, "pinned": pinned, "budget": budget, "leftOut": left_out }))
    }
}

fn brief(Group { concern, role, source, sections, heard, ids, .. }: &Group) -> Value {
    json!({ "concern": concern, "role": role, "source": source, "sections": sections, "heard": heard, "count": ids.len() })
}

fn shown(items: &[Item]) -> Value {
    let shown = |item: &Item| {
        let mut json = json!(item);
        json["hasEvidence"] = item.has_evidence().into();
        // An editor gets the text itself, and the eye one in which nothing can hide.
        let text = printable(&item.memory.text);
        let from = |old: &Other| json!(word_diff::of(&printable(&old.text), &text));
        json["diffs"] =
            item.supersedes.iter().chain(&item.likely_replaces).map(|old| (old.id.as_str(), from(old))).collect();
        json["fileDiff"] = json!(item.now_in_file.as_ref().map(|now| word_diff::of(&text, &printable(now))));
        json["shown"] = text.into();
        json
    };
    items.iter().map(shown).collect()
}
