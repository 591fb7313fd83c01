//! What the page shows of the receipts: the overview, and each memory's timeline.

use std::collections::HashMap;

use governed_memory::dispatch::Failure;
use governed_memory::review::Review;
use governed_memory::usage::{Cause, Usage};
use governed_memory::{MemoryId, Registry, Request, Status, Timestamp};
use serde::Serialize;
use serde_json::{Value, json};

use super::shown;
use crate::reviewing::Uses;

/// Of the most used, and of the least.
const RANKED: usize = 5;
const MAX_PINS: usize = 60;

pub fn overview(registry: &Registry, review: &Review, usage: &Usage, uses: &Uses) -> Result<Value, Failure> {
    let promoted = || usage.memories.iter().filter(|memory| memory.status == Status::Promoted);
    let most: Vec<_> = promoted().filter(|memory| memory.deliveries > 0).take(RANKED).map(|it| it.id.clone()).collect();
    let least = promoted().rev().filter(|memory| !most.contains(&memory.id)).take(RANKED);
    let least: Vec<_> = least.map(|memory| memory.id.clone()).collect();

    // The pins that are sent come in their order, and then the rest, each with its reason.
    let block = registry.recall(Request::pinned())?;
    let mut pins: Vec<MemoryId> = block.memories().iter().map(|served| served.id().clone()).collect();
    let left_out = promoted().filter(|memory| memory.pinned && !pins.contains(&memory.id)).take(MAX_PINS);
    let left_out: Vec<MemoryId> = left_out.map(|memory| memory.id.clone()).collect();
    let unfit = if left_out.is_empty() { Vec::new() } else { registry.unfit()? };
    pins.extend(left_out);

    let cards = |ids: &[MemoryId]| -> Result<Value, Failure> {
        let mut items = review.items_of(ids)?;
        for memory in items.iter_mut().map(|item| &mut item.memory) {
            memory.verdict = unfit.iter().find(|verdict| verdict.id == memory.id).cloned().or(memory.verdict.take());
        }
        Ok(items.iter().map(|item| shown::item(item, uses.get(&item.memory.id))).collect())
    };
    Ok(json!({
        "summary": registry.summary()?,
        "since": usage.since, "conversations": usage.conversations, "tokens": usage.tokens, "days": usage.days,
        "neverSent": promoted().filter(|memory| memory.deliveries == 0).count(),
        "start": { "budget": registry.config().pinned_budget, "tokens": block.tokens(), "items": cards(&pins)? },
        "most": cards(&most)?, "least": cards(&least)?,
    }))
}

#[derive(Serialize)]
struct Conversation<'a> {
    /// When it first got the memory.
    at: Timestamp,
    host: &'a str,
    session: &'a str,
    causes: Vec<Cause>,
    count: usize,
}

/// Returns a memory's events, and the last `limit` of the conversations that got it.
pub fn timeline(registry: &Registry, id: &str, limit: usize) -> Result<Value, Failure> {
    let deliveries = registry.deliveries(Some(id), None)?;
    let (mut conversations, mut places) = (Vec::new(), HashMap::new());
    for delivery in &deliveries {
        let (host, session) = (&*delivery.host, &*delivery.session);
        let place = *places.entry((host, session)).or_insert_with(|| {
            conversations.push(Conversation { at: delivery.at, host, session, causes: Vec::new(), count: 0 });
            conversations.len() - 1
        });
        let conversation = &mut conversations[place];
        conversation.count += 1;
        if !conversation.causes.contains(&delivery.cause) {
            conversation.causes.push(delivery.cause);
        }
    }
    let total = conversations.len();
    let latest = &conversations[total.saturating_sub(limit)..];
    Ok(json!({ "events": registry.history_of(id)?, "conversations": latest, "total": total }))
}
