//! Stores the difference between two states, and so touches no other rows.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use tokio_postgres::error::SqlState;
use tokio_postgres::types::Type;

use super::connection::{Connection, LONG_WAIT, Parameters};
use super::fault::{Fault, denied};
use super::mirror::Whole;
use crate::disk::StoreError;
use crate::record::{Action, Event, MemoryId, Privacy, Record, Role, Scope, quoted};
use crate::store::{Access, Body, Entry, Member, Project, State, memory_of, to_line};

const ROWS_A_STATEMENT: usize = 2000;
const ASK: &str = "ask an approver; `govmem team list` names them";

const ADD_RECORDS: &str = "
    insert into govmem.records (team, holder, id, line)
    select $1, case when is_personal then current_user end, id, line::json
    from unnest($2, $3, $4) with ordinality as added (is_personal, id, line, number) order by number";
/// A line that is no record keeps its holder, and one without an id of its own is never shared.
const CHANGE_RECORDS: &str = "
    update govmem.records set line = changed.line::json,
        holder = case when is_personal is null then holder
            when is_personal or id is distinct from govmem.field(changed.line::json, 'id') then current_user end
    from unnest($2, $3, $4) as changed (position, is_personal, line)
    where team = $1 and records.position = changed.position";
/// An event is seen by those who see its memory.
const ADD_EVENTS: &str = "
    insert into govmem.events (team, holder, line)
    select $1, case when (select holder is null from govmem.records where team = $1 and id = memory) then null
        else current_user end, added.line::json
    from unnest($2, $3) with ordinality as added (memory, line, number) order by number";
const CHANGE_EVENTS: &str = "
    update govmem.events set line = changed.line::json from unnest($2, $3) as changed (position, line)
    where team = $1 and events.position = changed.position";
/// A reader takes no lock, so its own other processes are told apart by the version.
const SET_CHECKOUTS: &str = "
    insert into govmem.checkouts (team, version, line) values ($1, $2, $3::json)
    on conflict (team, holder) do update set version = excluded.version, line = excluded.line
    where checkouts.version = excluded.version - 1";

pub(super) struct Writer<'a> {
    pub connection: &'a Connection,
    pub member: &'a Member,
    pub base: &'a Whole,
}

impl Writer<'_> {
    pub(super) fn write(&self, state: &State) -> Result<(), Fault> {
        let written =
            self.projects(&state.projects).and_then(|()| self.records(state)).and_then(|()| self.events(state));
        written.map_err(|fault| match fault.answer().and_then(|answer| answer.constraint()) {
            _ if fault.is(&SqlState::INSUFFICIENT_PRIVILEGE) => self.beyond_access().into(),
            Some("record_ids") => {
                denied("an id is taken by a memory that you cannot see", "leave the id out, or pick another").into()
            }
            _ => fault,
        })
    }

    fn beyond_access(&self) -> StoreError {
        let Member { role, team, access, .. } = self.member;
        let (may, hint) = match access {
            Access::Reader => ("only read", ASK),
            Access::Proposer => ("only propose for it", ASK),
            Access::Approver => ("not make the team's memory a personal one", "give it another id"),
        };
        denied(format!("`{role}` has the access `{access}` in the team `{team}`, and may {may}"), hint)
    }

    /// A policy passes over the rows that it will not let change, without an error.
    fn change(&self, sql: &str, rows: usize, parameters: &Parameters<'_>) -> Result<(), Fault> {
        let all = [&[(&self.member.team as _, Type::TEXT)], parameters].concat();
        match usize::try_from(self.connection.execute(sql, &all, LONG_WAIT)?) {
            Ok(changed) if changed == rows => Ok(()),
            _ => Err(self.beyond_access().into()),
        }
    }

    fn projects(&self, projects: &[Project]) -> Result<(), Fault> {
        let line = |project: &Project| to_line(&Project { checkouts: Vec::new(), ..project.clone() });
        let (old, mut checkouts, mut is_rebound) = (&self.base.state.projects, BTreeMap::new(), false);
        for (index, project) in projects.iter().enumerate() {
            let position = match self.base.projects.get(index).zip(old.get(index)) {
                Some((position, old)) if line(old) == line(project) => *position,
                Some((position, _)) => {
                    let sql = "update govmem.projects set line = $3::json where team = $1 and position = $2";
                    self.change(sql, 1, &[(position, Type::INT8), (&line(project), Type::TEXT)])?;
                    *position
                }
                None if self.member.access == Access::Reader => {
                    let names: Vec<&str> = old.iter().map(|project| &*project.name).take(20).collect();
                    let cause =
                        format!("the team has no project {}, and a reader cannot start one", quoted(&project.name));
                    return Err(denied(
                        cause,
                        format!("`govmem init --project NAME` binds this folder to one of: {}", names.join(", ")),
                    )
                    .into());
                }
                None => {
                    let sql = "insert into govmem.projects (team, line) values ($1, $2::json) returning position";
                    let rows =
                        self.connection.query(sql, &[(&self.member.team, Type::TEXT), (&line(project), Type::TEXT)])?;
                    rows.first().ok_or_else(|| self.beyond_access())?.try_get(0)?
                }
            };
            is_rebound |= old.get(index).map_or(&[][..], |old| &old.checkouts) != project.checkouts;
            checkouts.extend((!project.checkouts.is_empty()).then_some((position, &project.checkouts)));
        }
        let (team, version, line) = (&self.member.team, self.base.checkouts_version + 1, to_line(&checkouts));
        let parameters: &Parameters<'_> = &[(team, Type::TEXT), (&version, Type::INT8), (&line, Type::TEXT)];
        if is_rebound && self.connection.execute(SET_CHECKOUTS, parameters, LONG_WAIT)? == 0 {
            return Err(denied("another of your processes bound a folder at the same moment", "try again").into());
        }
        Ok(())
    }

    fn records(&self, state: &State) -> Result<(), Fault> {
        let (kept, added) = state.entries().split_at(self.base.records.len());
        let pairs = kept.iter().zip(self.base.state.entries()).zip(&self.base.records);
        let changed: Vec<_> =
            pairs.filter(|((new, old), _)| !Arc::ptr_eq(new, old)).map(|((new, _), at)| (*at, new)).collect();
        for chunk in changed.chunks(ROWS_A_STATEMENT) {
            let positions: Vec<i64> = chunk.iter().map(|(position, _)| *position).collect();
            let personal: Vec<_> = chunk.iter().map(|(_, entry)| entry.record().map(is_personal)).collect();
            let lines: Vec<&str> = chunk.iter().map(|(_, entry)| entry.line()).collect();
            let columns: &Parameters<'_> =
                &[(&positions, Type::INT8_ARRAY), (&personal, Type::BOOL_ARRAY), (&lines, Type::TEXT_ARRAY)];
            self.change(CHANGE_RECORDS, chunk.len(), columns)?;
        }

        // Nothing tells whose an erased or a damaged line was, unless it has been in a shared folder.
        let travelled =
            if added.iter().all(|entry| entry.record().is_some()) { HashSet::new() } else { self.travelled(state) };
        let is_kept_private = |entry: &Arc<Entry>| match entry.body() {
            Body::Record(record) => is_personal(record),
            Body::Erased(tombstone) => !travelled.contains(tombstone.id.as_str()) || own_id(state, entry).is_none(),
            Body::Damaged(_) => true,
        };
        for chunk in added.chunks(ROWS_A_STATEMENT) {
            let personal: Vec<bool> = chunk.iter().map(is_kept_private).collect();
            let ids: Vec<Option<&str>> = chunk.iter().map(|entry| own_id(state, entry)).collect();
            let lines: Vec<&str> = chunk.iter().map(|entry| entry.line()).collect();
            let columns: &Parameters<'_> =
                &[(&personal, Type::BOOL_ARRAY), (&ids, Type::TEXT_ARRAY), (&lines, Type::TEXT_ARRAY)];
            self.change(ADD_RECORDS, chunk.len(), columns)?;
        }
        Ok(())
    }

    fn travelled(&self, state: &State) -> HashSet<String> {
        let added = state.history().iter().skip(self.base.events.len());
        let events = added.filter_map(|line| serde_json::from_str::<Event>(line).ok());
        let shared = events.filter(|event| event.actor.role == Role::Sync || event.action == Action::Shared);
        shared.map(|event| event.memory.to_string()).collect()
    }

    fn events(&self, state: &State) -> Result<(), Fault> {
        let (kept, added) = state.history().split_at(self.base.events.len());
        let pairs = kept.iter().zip(self.base.state.history()).zip(&self.base.events);
        let is_changed = |new: &Arc<str>, old: &Arc<str>| !Arc::ptr_eq(new, old) && new != old;
        let changed: Vec<_> =
            pairs.filter(|((new, old), _)| is_changed(new, old)).map(|((new, _), at)| (*at, &**new)).collect();
        for chunk in changed.chunks(ROWS_A_STATEMENT) {
            let (positions, lines): (Vec<i64>, Vec<&str>) = chunk.iter().copied().unzip();
            self.change(CHANGE_EVENTS, chunk.len(), &[(&positions, Type::INT8_ARRAY), (&lines, Type::TEXT_ARRAY)])?;
        }
        for chunk in added.chunks(ROWS_A_STATEMENT) {
            let memories: Vec<Option<String>> = chunk.iter().map(|line| memory_of(line).map(String::from)).collect();
            let lines: Vec<&str> = chunk.iter().map(|line| &**line).collect();
            self.change(ADD_EVENTS, chunk.len(), &[(&memories, Type::TEXT_ARRAY), (&lines, Type::TEXT_ARRAY)])?;
        }
        Ok(())
    }
}

fn is_personal(record: &Record) -> bool {
    matches!(record.scope, Scope::Local | Scope::User) || record.privacy == Privacy::Private
}

/// A line that repeats an earlier id has none of its own.
fn own_id<'a>(state: &State, entry: &'a Arc<Entry>) -> Option<&'a str> {
    entry.id().filter(|id| state.get(id).is_some_and(|first| Arc::ptr_eq(first, entry))).map(MemoryId::as_str)
}
