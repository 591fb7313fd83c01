//! What this process has of the rows that its role may see, brought up to date by their versions.
//!
//! It starts with the records' marks alone, which is all that a hook needs, and takes the lines when it must.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use tokio_postgres::Row;
use tokio_postgres::types::Type;

use super::connection::Connection;
use super::fault::Fault;
use super::head::Head;
use crate::store::snapshot::{Lines, Places};
use crate::store::{Binding, Entry, LineHash, Project, State};

/// One statement, so that it sees one moment. The filters repeat the policies, which do not bind the owner.
const CHANGES: &str = "
    select 'project', position, line::text, null::bytea, null::name from govmem.projects where team = $1
    union all
    select 'checkouts', version, line::text, null, null from govmem.checkouts where team = $1 and holder = current_user
    union all
    select 'record', position, case when $3 then line::text end, uuid_send(mark), null from govmem.records
    where team = $1 and version > $2 and (holder is null or holder = current_user)
    union all
    select 'event', position, line::text, null, author from govmem.events
    where $3 and team = $1 and version > $2 and (holder is null or holder = current_user)";

/// The whole state, with the row that each of its parts came from.
pub(super) struct Whole {
    pub state: Arc<State>,
    pub projects: Vec<i64>,
    pub records: Vec<i64>,
    pub events: Vec<i64>,
    pub checkouts_version: i64,
}

#[derive(Default)]
pub(super) struct Mirror {
    head: Option<Head>,
    pub has_lines: bool,
    projects: BTreeMap<i64, Project>,
    checkouts: (i64, HashMap<i64, Vec<Binding>>),
    records: BTreeMap<i64, (LineHash, Option<Arc<Entry>>)>,
    /// Each line, and the role that wrote it.
    events: BTreeMap<i64, (Arc<str>, Arc<str>)>,
    whole: Option<Arc<Whole>>,
    lines: Arc<Lines>,
    are_lines_current: bool,
}

impl Mirror {
    pub(super) fn is_at(&self, head: &Head, needs_lines: bool) -> bool {
        self.head.as_ref() == Some(head) && (self.has_lines || !needs_lines)
    }

    /// If it fails, what was fetched is fetched again the next time.
    pub(super) fn catch_up(&mut self, connection: &Connection, head: &Head, needs_lines: bool) -> Result<(), Fault> {
        let known = self.head.as_ref().filter(|known| known.epoch == head.epoch && (self.has_lines || !needs_lines));
        let since = known.map_or(-1, |known| known.version);
        if known.is_none() {
            *self = Self { has_lines: needs_lines, lines: std::mem::take(&mut self.lines), ..Self::default() };
        }
        (self.whole, self.are_lines_current, self.checkouts) = (None, false, Default::default());
        self.projects.clear();
        let (has_lines, mut roles) = (self.has_lines, HashMap::new());
        let parameters =
            [(&head.member.team as _, Type::TEXT), (&since as _, Type::INT8), (&has_lines as _, Type::BOOL)];
        connection.stream(CHANGES, &parameters, |row| self.take(row, &mut roles))?;
        self.head = Some(head.clone());
        Ok(())
    }

    /// A project or a checkout that cannot be read is left out, and blocks nothing.
    fn take(&mut self, row: &Row, roles: &mut HashMap<String, Arc<str>>) -> Result<(), tokio_postgres::Error> {
        let (position, line): (i64, Option<&str>) = (row.try_get(1)?, row.try_get(2)?);
        let text = line.unwrap_or_default();
        match row.try_get(0)? {
            "project" => self.projects.extend(serde_json::from_str(text).map(|project| (position, project))),
            "checkouts" => self.checkouts = (position, serde_json::from_str(text).unwrap_or_default()),
            "record" => {
                let mark = LineHash::given(row.try_get(3)?);
                self.records.insert(position, (mark, line.map(|line| entry_of(line, mark))));
            }
            _ => {
                let role = roles.entry(row.try_get(4)?).or_insert_with_key(|role| role.as_str().into());
                self.events.insert(position, (text.into(), Arc::clone(role)));
            }
        }
        Ok(())
    }

    fn bound_projects(&self) -> Vec<Project> {
        let checkouts = |position| self.checkouts.1.get(position).cloned().unwrap_or_default();
        self.projects
            .iter()
            .map(|(position, project)| Project { checkouts: checkouts(position), ..project.clone() })
            .collect()
    }

    /// It must have the lines.
    pub(super) fn whole(&mut self) -> Arc<Whole> {
        if let Some(whole) = &self.whole {
            return Arc::clone(whole);
        }
        let entries = self.records.values().filter_map(|(_, entry)| entry.clone());
        let mut state = State::from_rows(self.bound_projects(), entries, self.events.values().cloned());
        state.member = self.head.as_ref().map(|head| head.member.clone());
        state.machine = whoami::hostname().ok();
        Arc::clone(self.whole.insert(Arc::new(Whole {
            state: Arc::new(state),
            projects: self.projects.keys().copied().collect(),
            records: self.records.keys().copied().collect(),
            events: self.events.keys().copied().collect(),
            checkouts_version: self.checkouts.0,
        })))
    }

    pub(super) fn lines(&mut self) -> Arc<Lines> {
        if !self.are_lines_current {
            let marks = self.records.values().map(|(mark, _)| *mark).collect();
            let places = self.records.keys().map(|position| position.cast_unsigned()).collect();
            let mut lines = Lines::unread(self.bound_projects(), Arc::new(Places::new(marks, places)), &self.lines);
            lines.fill(self.records.values().map(|(_, entry)| entry.as_ref()));
            lines.member = self.head.as_ref().map(|head| head.member.clone());
            (self.lines, self.are_lines_current) = (Arc::new(lines), true);
        }
        Arc::clone(&self.lines)
    }

    pub(super) fn forget_lines(&mut self) {
        (self.lines, self.are_lines_current) = (Arc::default(), false);
    }

    pub(super) fn entry(&self, position: i64) -> Option<Arc<Entry>> {
        self.records.get(&position)?.1.clone()
    }

    pub(super) fn size(&self) -> usize {
        self.records.len()
    }
}

pub(super) fn entry_of(line: &str, mark: LineHash) -> Arc<Entry> {
    Arc::new(Entry::parse(line).marked(mark))
}
