//! Gets what is whole out of a registry that does not parse, whatever its layout.
//!
//! 1. A file with conflict markers is taken apart into its two sides.
//! 2. Each side is searched for JSON objects that are a whole project, record or event.
//! 3. The finds are merged. No line undoes a withdrawal that another line, or a piece of one, shows.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};
use regex::Regex;
use serde_json::Value;

use super::{Entry, Project, State, history, to_line};
use crate::record::text::pattern;
use crate::record::{ErasedText, MemoryId, Scope, Status, Tombstone};

/// The start of a record or an event as we write it, as far as it is there.
static START: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"^\{\s*"id"\s*:\s*"([^"\n]*)("\s*,\s*"(\w+)"(?:\s*:\s*"(\w+)")?)?"#));

static HISTORY: LazyLock<Regex> = LazyLock::new(|| pattern(r#""history"\s*:\s*\["#));

/// What could not be salvaged.
#[derive(Debug, Default)]
pub(crate) struct Losses {
    /// The records that a piece or an event names.
    pub ids: Vec<MemoryId>,
    /// Pieces of records that do not even have their ids.
    pub nameless: usize,
    pub events: usize,
    /// Whether the file ends before its history, so that any number of later records may be gone.
    pub ends_in_records: bool,
    /// The new names of the projects whose own lines were lost.
    pub projects: Vec<String>,
}

#[derive(Default)]
struct Finds {
    projects: Vec<Project>,
    records: Vec<Entry>,
    events: Vec<String>,
    /// The ids of broken records, each with the status that it still shows.
    broken: BTreeMap<MemoryId, Option<Status>>,
    broken_pieces: HashSet<String>,
    losses: Losses,
}

/// Returns nothing if no part of the text is whole.
pub(super) fn salvage(text: &str) -> Option<(State, Losses)> {
    let mut finds = Finds::default();
    for side in sides(text) {
        finds.search(&side);
    }
    finds.losses.ends_in_records = !HISTORY.is_match(text) && finds.events.is_empty();
    (finds.projects.len() + finds.records.len() > 0).then(|| finds.merged())
}

/// Returns each side of a merge conflict as a text of its own. The common ancestor's lines are left out.
fn sides(text: &str) -> Vec<String> {
    let (mut sides, mut is_on) = ([String::new(), String::new()], [true, true]);
    for line in text.split_inclusive('\n') {
        match line.get(..7) {
            Some("<<<<<<<") => is_on = [true, false],
            Some("|||||||") => is_on = [false, false],
            Some("=======") => is_on = [false, true],
            Some(">>>>>>>") => is_on = [true, true],
            _ => sides.iter_mut().zip(is_on).filter(|(_, is_on)| *is_on).for_each(|(side, _)| side.push_str(line)),
        }
    }
    let mut sides = Vec::from(sides);
    sides.dedup();
    sides
}

impl Finds {
    fn search(&mut self, text: &str) {
        let history_start = HISTORY.find(text).map_or(text.len(), |key| key.start());
        let mut from = 0;
        while let Some(start) = text[from..].find('{').map(|found| from + found) {
            let mut values = serde_json::Deserializer::from_str(&text[start..]).into_iter::<Value>();
            let value = values.next().and_then(Result::ok);
            let json = &text[start..start + values.byte_offset()];
            match value {
                Some(value) if self.take(json, value.clone()) => from = start + json.len(),
                Some(_) => from = start + 1,
                None => {
                    self.note_broken(&text[start..], start > history_start);
                    from = start + 1;
                }
            }
        }
    }

    fn take(&mut self, json: &str, value: Value) -> bool {
        let has = |keys: [&str; 2]| keys.iter().all(|key| value.get(key).is_some());
        if has(["id", "status"]) {
            self.records.push(Entry::parse(json));
        } else if has(["action", "memory"]) {
            match history::salvage(json) {
                Some(event) => self.events.push(to_line(&event)),
                None => self.losses.events += usize::from(self.broken_pieces.insert(json.to_owned())),
            }
        } else if has(["id", "checkouts"]) {
            self.projects.extend(serde_json::from_value::<Project>(value));
        } else {
            return false;
        }
        true
    }

    fn note_broken(&mut self, rest: &str, is_in_history: bool) {
        let Some(start) = START.captures(rest).filter(|start| self.broken_pieces.insert(start[0].to_owned())) else {
            return;
        };
        let word = |group| start.get(group).map(|found| found.as_str());
        match (word(3), start[1].parse()) {
            _ if is_in_history => self.losses.events += 1,
            (Some("status"), Ok(id)) => _ = self.broken.insert(id, word(4).and_then(|status| status.parse().ok())),
            (None, _) if !self.projects.is_empty() => self.losses.nameless += 1,
            _ => {}
        }
    }

    fn merged(mut self) -> (State, Losses) {
        let mut seen = HashSet::default();
        self.events.retain(|line| seen.insert(line.clone()));
        let mut statuses: HashMap<MemoryId, Status> = HashMap::default();
        for event in self.events.iter().filter_map(|line| history::salvage(line)) {
            // The two sides' events are in no order, so only starting over lifts a withdrawal.
            let (status, next) = (statuses.entry(event.memory).or_insert(Status::Quarantine), event.action.leads_to());
            if next == Status::Quarantine || next.finality() > status.finality() {
                *status = next;
            }
        }
        for (id, shown) in &self.broken {
            let status = statuses.entry(id.clone()).or_insert(Status::Quarantine);
            *status = shown.filter(|shown| shown.finality() > status.finality()).unwrap_or(*status);
        }

        let records = one_of_each(std::mem::take(&mut self.records));
        let records: Vec<Entry> = records.into_iter().map(|entry| at_least(entry, &statuses)).collect();
        let projects = self.projects_of(&records);
        let lines: Vec<&str> = records.iter().map(Entry::line).collect();
        let events: Vec<&str> = self.events.iter().map(String::as_str).collect();
        let state = State::from_lines(projects, &lines, &events, &State::default());
        self.losses.ids = statuses.into_keys().filter(|id| state.get(id).is_none()).collect();
        self.losses.ids.sort();
        (state, self.losses)
    }

    /// Joins the copies of each project, and makes up those that only their records still name.
    fn projects_of(&mut self, records: &[Entry]) -> Vec<Project> {
        let mut projects: Vec<Project> = Vec::new();
        for mut copy in std::mem::take(&mut self.projects) {
            match projects.iter_mut().find(|project| project.id == copy.id) {
                Some(project) => {
                    copy.checkouts.retain(|new| project.checkouts.iter().all(|old| old.id != new.id));
                    project.checkouts.append(&mut copy.checkouts);
                }
                None => projects.push(copy),
            }
        }
        for record in records.iter().filter_map(Entry::record).filter(|record| record.scope == Scope::Project) {
            if projects.iter().all(|project| project.id != record.owner) {
                let name = format!("salvaged-{}", record.owner.chars().take(8).collect::<String>());
                self.losses.projects.push(name.clone());
                projects.push(Project { id: record.owner.clone(), name, ..Project::default() });
            }
        }
        projects
    }
}

/// Keeps the furthest line of each memory. Another memory with the same id is kept too, and will count as damaged.
fn one_of_each(lines: Vec<Entry>) -> Vec<Entry> {
    let progress = |entry: &Entry| {
        let approvals = entry.record().map(|record| record.approvals.len());
        (entry.status().finality(), approvals)
    };
    let (mut kept, mut places) = (Vec::<Entry>::new(), HashMap::<Option<MemoryId>, Vec<usize>>::default());
    for line in lines {
        let same_id = places.entry(line.id().cloned()).or_default();
        let is_same =
            |old: &Entry| old.line() == line.line() || old.stands_for(line.text()) || line.stands_for(old.text());
        match same_id.iter().copied().find(|place| is_same(&kept[*place])) {
            Some(place) if progress(&line) > progress(&kept[place]) => kept[place] = line,
            Some(_) => {}
            None => {
                same_id.push(kept.len());
                kept.push(line);
            }
        }
    }
    kept
}

/// Withdraws a record that an event, or a broken copy of it, shows to have been withdrawn.
fn at_least(entry: Entry, statuses: &HashMap<MemoryId, Status>) -> Entry {
    let Some((id, &status)) = entry.id().and_then(|id| statuses.get_key_value(id)) else { return entry };
    match status {
        _ if status.finality() <= entry.status().finality() => entry,
        Status::Erased => {
            let project = entry.record().filter(|record| record.scope == Scope::Project).map(|record| &*record.owner);
            // The owner is a random id, which is as good a salt as any.
            Entry::of_tombstone(Tombstone::new(id, project, ErasedText::of(project.unwrap_or(id), entry.text())))
        }
        _ => entry.withdrawn(status),
    }
}
