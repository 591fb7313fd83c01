//! Chooses what each conversation starts with.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::inventory::is_served;
use super::{MAX_HOOK_BYTES, standing};
use crate::record::{MemoryId, Role};
use crate::registry::{CHOSEN_PIN, Details, Memory};
use crate::selection::{MAX_TOPIC_BYTES, frame};

/// Left free for the list of topics. It is cut to what there is room for.
const TOPIC_TOKENS: u32 = 150;
/// A pin that a rule file asked for counts for this much, against what a memory's words say.
const FILE_PIN_WEIGHT: i32 = 2;

pub(super) struct Chosen<'a> {
    pub start: Vec<&'a Memory>,
    pub unpinned: Vec<&'a Memory>,
    pub tokens: u32,
    pub bytes: usize,
    pub budget: u32,
}

#[derive(Clone, Copy)]
struct Cost {
    tokens: u32,
    bytes: usize,
}

impl Cost {
    fn plus(self, other: Self) -> Self {
        Self { tokens: self.tokens.saturating_add(other.tokens), bytes: self.bytes + other.bytes }
    }

    fn fits_a_hook(self) -> bool {
        self.bytes <= MAX_HOOK_BYTES
    }

    /// Pinning gives a memory an id of the usual form.
    fn of(memory: &Memory, details: &Details) -> Self {
        let id = if details.pinned { memory.id.clone() } else { MemoryId::derived(u64::MAX) };
        Self { tokens: frame::entry_tokens(&id, &memory.text), bytes: frame::entry_bytes(&id, &memory.text) }
    }
}

struct Contender<'a> {
    id: &'a MemoryId,
    weight: i32,
    cost: Cost,
}

/// `ours` are the served memories of the files that move. With `may_raise`, the budget grows if that makes room
/// for all, or for the pins that were chosen and the rules that they would displace, within the hosts' cap.
pub(super) fn choose<'a>(all: &'a [Memory], ours: &[&Memory], budget: u32, may_raise: bool) -> Chosen<'a> {
    let by_id: HashMap<&MemoryId, &Memory> = all.iter().map(|memory| (&memory.id, memory)).collect();
    let ours: HashSet<&MemoryId> = ours.iter().map(|memory| &memory.id).collect();
    let (tokens, bytes) = frame::pinned_frame();
    let (mut spent, mut start, mut contenders) = (Cost { tokens, bytes }, HashSet::new(), Vec::new());
    for memory in all.iter().filter(|memory| is_served(memory)) {
        let Some(details) = &memory.details else { continue };
        let is_ours = ours.contains(&memory.id);
        let is_the_files_pin = is_ours && details.pinned && was_pinned_by_its_file(memory, &by_id);
        if details.pinned && !is_the_files_pin {
            spent = spent.plus(Cost::of(memory, details));
            start.insert(&memory.id);
        }
        if is_the_files_pin || (is_ours && details.paths.is_empty()) {
            let weight = standing::weight(&memory.text, details) + FILE_PIN_WEIGHT * i32::from(is_the_files_pin);
            contenders.push(Contender { id: &memory.id, weight, cost: Cost::of(memory, details) });
        }
    }

    let further_cost = |it: &Contender<'_>| (!start.contains(it.id)).then_some(it.cost);
    let raised = |cost: Cost| {
        let is_offered = may_raise && cost.tokens > budget && cost.fits_a_hook();
        if is_offered { cost.tokens.next_multiple_of(100) } else { budget }
    };
    let everything = contenders.iter().filter_map(further_cost).fold(spent, Cost::plus);
    let (mut offered, mut reserved) = (raised(everything), Cost { tokens: 0, bytes: 0 });
    if everything.tokens > offered {
        reserved = Cost { tokens: TOPIC_TOKENS.min(budget / 4), bytes: MAX_TOPIC_BYTES };
        let (surest, others) = standing_rules(contenders, budget.saturating_sub(tokens + reserved.tokens));
        let up_to_the_cap = |sum: Cost, cost| if sum.plus(cost).fits_a_hook() { sum.plus(cost) } else { sum };
        offered = raised(surest.iter().filter_map(further_cost).fold(spent.plus(reserved), up_to_the_cap));
        contenders = surest.into_iter().chain(others).collect();
    }
    for Contender { id, cost, .. } in contenders {
        let total = spent.plus(reserved).plus(cost);
        let fits = total.tokens <= budget || (total.tokens <= offered && total.fits_a_hook());
        if fits && start.insert(id) {
            spent = spent.plus(cost);
        }
    }
    let is_pinned = |memory: &Memory| memory.details.as_ref().is_some_and(|details| details.pinned);
    let is_dropped = |memory: &&Memory| ours.contains(&memory.id) && is_pinned(memory) && !start.contains(&memory.id);
    Chosen {
        unpinned: all.iter().filter(is_dropped).collect(),
        start: all.iter().filter(|memory| start.contains(&memory.id)).collect(),
        tokens: if start.is_empty() { 0 } else { spent.tokens },
        bytes: spent.bytes,
        budget: offered,
    }
}

/// Returns those that would fit in `room` tokens if no pin had been chosen, and the others, each the surest first.
fn standing_rules(mut contenders: Vec<Contender<'_>>, mut room: u32) -> (Vec<Contender<'_>>, Vec<Contender<'_>>) {
    contenders.retain(|it| it.weight >= standing::STANDING);
    // A long text has more signs by chance, and takes the room of several short ones.
    contenders.sort_by_key(|it| Reverse(1000 * it.weight.unsigned_abs().pow(2) / (it.cost.tokens + 300)));
    let (mut fitting, mut others) = (Vec::new(), Vec::new());
    for contender in contenders {
        if let Some(left) = room.checked_sub(contender.cost.tokens) {
            room = left;
            fitting.push(contender);
        } else {
            others.push(contender);
        }
    }
    (fitting, others)
}

/// A person, or an agent whose proposal they approved, has chosen any other pin. Those stay.
fn was_pinned_by_its_file(memory: &Memory, by_id: &HashMap<&MemoryId, &Memory>) -> bool {
    let earlier = |details: &&Details| by_id.get(details.replaces.as_ref()?)?.details.as_ref();
    let line: Vec<&Details> = std::iter::successors(memory.details.as_ref(), earlier).take(64).collect();
    line.iter().all(|details| details.pinned && !details.tags.iter().any(|tag| tag == CHOSEN_PIN))
        && line.last().is_some_and(|first| first.provenance.role == Role::Import)
}
