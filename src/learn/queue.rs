//! Puts lessons in quarantine: each once, with a count, and no more of them than people can keep up with.

use std::cmp::Reverse;

use super::lesson::Lesson;
use super::likeness::Teaching;
use super::{MAX_WAITING, PROPOSER};
use crate::disk::StoreError;
use crate::record::{Actor, Candidate, MemoryId, Record, Role, Sighting, Status, text};
use crate::registry::{Captured, Edit, Refusal, Registry};
use crate::workspace::Workspace;

/// What a person asked for goes past the usual cap, up to this one.
const MAX_WAITING_ASKED_FOR: usize = 10 * MAX_WAITING;

/// What became of a lesson.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// It waits for review.
    Proposed(Captured),
    /// It was waiting already, and its count has gone up.
    Counted(MemoryId),
    /// The registry has it, and nothing has changed.
    Known(MemoryId),
    /// An approved memory says it, and so did not arrive in time.
    Missed {
        /// That memory.
        memory: MemoryId,
        /// Its successor, which has the prompt as a trigger, unless that would add nothing.
        successor: Option<Captured>,
    },
    /// The same was rejected, revoked, erased or replaced.
    TurnedDown,
    /// Too many proposals wait.
    Full,
    /// It was asked for, but in words that may be pasted or that point at nothing.
    Unclear,
    /// It holds a secret.
    Secret,
    /// It cannot be stored for another reason.
    Refused(Refusal),
}

enum Plan {
    Settled(Outcome),
    Store(Box<Candidate>),
    Count(MemoryId, Box<Candidate>),
    Miss(MemoryId),
}

/// Returns each lesson with its outcome, the most frequent first. Those that say the same become one.
pub fn propose(registry: &Registry, lessons: Vec<Lesson>, is_dry: bool) -> Result<Vec<(Lesson, Outcome)>, StoreError> {
    let (faulty, lessons): (Vec<Lesson>, _) = lessons.into_iter().partition(|lesson| lesson.fault().is_some());
    let (mut lessons, barred) = merged(registry, lessons)?;
    lessons.sort_by_key(|lesson| (Reverse(lesson.heard.len()), !lesson.is_asked_for));
    let mut plans = registry.with_own_records(|records| plans(&lessons, records))?;
    let (mut candidates, project) = (Vec::new(), registry.folder().map(Workspace::around));
    for (lesson, plan) in lessons.iter().zip(&mut plans) {
        match plan {
            Plan::Settled(_) => {}
            Plan::Store(candidate) => {
                candidate.0.paths = project.iter().flat_map(|project| lesson.paths_in(project)).collect();
                candidates.push((**candidate).clone());
            }
            Plan::Count(_, candidate) => candidates.push((**candidate).clone()),
            Plan::Miss(memory) => match successor(registry, lesson, memory)? {
                Some(candidate) => candidates.push(candidate),
                None => *plan = Plan::Settled(Outcome::Missed { memory: memory.clone(), successor: None }),
            },
        }
    }
    let actor = Actor::new(Role::Agent, PROPOSER);
    let captured =
        if is_dry { registry.preview_capture(candidates, &actor) } else { registry.capture_all(candidates, &actor) };
    let mut captured = captured?.into_iter();
    let outcome = |plan: Plan| match plan {
        Plan::Settled(outcome) => Some(outcome),
        plan => Some(match (plan, captured.next()?) {
            (Plan::Miss(memory), new) => Outcome::Missed { memory, successor: new.ok().filter(|new| !new.folded) },
            (_, Err(Refusal::TurnedDown(_))) => Outcome::TurnedDown,
            (_, Err(refusal)) => Outcome::Refused(refusal),
            (Plan::Count(id, _), _) => Outcome::Counted(id),
            (_, Ok(old)) if old.status == Status::Superseded => Outcome::TurnedDown,
            (_, Ok(old)) if old.folded => Outcome::Known(old.id),
            (_, Ok(new)) => Outcome::Proposed(new),
        }),
    };
    let faulty = faulty.into_iter().filter_map(|lesson| lesson.fault().map(|fault| (lesson, fault)));
    let refused = faulty.chain(barred.into_iter().map(|lesson| (lesson, Outcome::TurnedDown)));
    Ok(lessons.into_iter().zip(plans.into_iter().filter_map(outcome)).chain(refused).collect())
}

/// Also returns those of which some wording is barred. An erased text is known by its exact words alone.
fn merged(registry: &Registry, lessons: Vec<Lesson>) -> Result<(Vec<Lesson>, Vec<Lesson>), StoreError> {
    if lessons.len() < 2 {
        return Ok((lessons, Vec::new()));
    }
    let tried = registry.preview_capture(lessons.iter().map(Lesson::candidate), &Actor::new(Role::Agent, PROPOSER))?;
    let texts: Vec<String> = lessons.iter().map(|lesson| lesson.text.clone()).collect();
    let (mut teachings, mut merged) = (Vec::<Teaching<'_>>::new(), Vec::<(Lesson, bool)>::new());
    for ((lesson, text), outcome) in lessons.into_iter().zip(&texts).zip(tried) {
        let (teaching, is_barred) = (Teaching::of(text), outcome == Err(Refusal::TurnedDown(Status::Erased)));
        if let Some(first) = teachings.iter().position(|known| teaching.is_known_from(known)) {
            merged[first].0.absorb(lesson);
            merged[first].1 |= is_barred;
        } else {
            teachings.push(teaching);
            merged.push((lesson, is_barred));
        }
    }
    let barred = merged.extract_if(.., |(_, is_barred)| *is_barred).map(|(lesson, _)| lesson).collect();
    Ok((merged.into_iter().map(|(lesson, _)| lesson).collect(), barred))
}

fn plans(lessons: &[Lesson], records: &[&Record]) -> Vec<Plan> {
    let known: Vec<(&Record, Teaching<'_>)> = records
        .iter()
        .map(|record| {
            (*record, Teaching::of(text::without_section(&record.text, record.provenance.section.as_deref())))
        })
        .collect();
    let mut waiting = records.iter().filter(|record| record.is_a_waiting_proposal()).count();
    let mut plan = |lesson: &Lesson| {
        let teaching = Teaching::of(&lesson.text);
        let alike: Vec<&Record> =
            known.iter().filter(|(_, other)| teaching.is_known_from(other)).map(|(record, _)| *record).collect();
        let with = |status| alike.iter().rev().find(|record| record.status == status);
        let plan = match (with(Status::Quarantine), with(Status::Promoted)) {
            (Some(record), _) => return count(lesson, record),
            (None, Some(record)) if was_heard_before_approval(lesson, record) => {
                return Plan::Settled(Outcome::Known(record.id.clone()));
            }
            (None, Some(record)) => Plan::Miss(record.id.clone()),
            // What a log says may be from before its memory was replaced.
            _ if alike.iter().any(|record| record.status.is_turned_down() || lesson.heard_at.is_some()) => {
                return Plan::Settled(Outcome::TurnedDown);
            }
            _ => Plan::Store(Box::new(lesson.candidate())),
        };
        waiting += 1;
        let cap = if lesson.is_asked_for { MAX_WAITING_ASKED_FOR } else { MAX_WAITING };
        if waiting > cap { Plan::Settled(Outcome::Full) } else { plan }
    };
    lessons.iter().map(&mut plan).collect()
}

fn count(lesson: &Lesson, waiting: &Record) -> Plan {
    if !Sighting::merge(&mut waiting.heard.clone(), lesson.heard.clone()) {
        return Plan::Settled(Outcome::Known(waiting.id.clone()));
    }
    let mut candidate = lesson.candidate();
    candidate.0.same_as = Some(waiting.id.clone());
    Plan::Count(waiting.id.clone(), Box::new(candidate))
}

fn was_heard_before_approval(lesson: &Lesson, approved: &Record) -> bool {
    let approvals = approved.approvals.iter().map(|signed| signed.approval.approved_at);
    lesson.heard_at.is_some_and(|heard| Some(heard) <= approvals.max())
}

fn successor(registry: &Registry, lesson: &Lesson, memory: &MemoryId) -> Result<Option<Candidate>, StoreError> {
    let triggers: Vec<String> = lesson.prompt.iter().chain(&lesson.triggers).cloned().collect();
    let edit = Edit::Cues { triggers: &triggers, commands: &lesson.commands, pins: false };
    Ok(registry.draft_edit(memory, edit)?.ok().map(|mut candidate| {
        (candidate.0.session, candidate.0.heard) = (lesson.session.clone(), lesson.heard.clone());
        candidate
    }))
}
