//! The store as rows in PostgreSQL. `schema.sql` says who may read and write which.
//!
//! Each use first asks for the team's [`Head`], and fetches rows only if that has moved. A write locks the team's row,
//! works on a copy of the state as the file store does, and sends the difference.

mod admin;
mod connection;
mod fault;
mod head;
mod mirror;
mod tls;
mod write;

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tokio_postgres::Row;
use tokio_postgres::error::SqlState;
use tokio_postgres::types::Type;

pub use self::admin::Database;
use self::connection::{BEGIN, Connection, LONG_WAIT};
use self::fault::Fault;
use self::head::{Head, connect_checked};
use self::mirror::{Mirror, Whole, entry_of};
use self::write::Writer;
use super::snapshot::Source;
use super::{Entry, LineHash, Member, Snapshot, State, Store, Stored, Transaction};
use crate::config::DatabaseUrl;
use crate::disk::StoreError;

/// A round trip costs about as much as this many more lines in one answer.
const LINES_A_ROUND_TRIP: usize = 200;
/// One for a write that waits for the lock, and one for the recalls meanwhile.
const CONNECTIONS_KEPT: usize = 2;

#[derive(Clone)]
pub(crate) struct Postgres(Arc<Inner>);

struct Inner {
    url: DatabaseUrl,
    team: Option<String>,
    lock_timeout: Duration,
    idle: Mutex<Vec<Connection>>,
    seen: Mutex<Seen>,
}

#[derive(Default)]
struct Seen {
    mirror: Mirror,
    /// What fetching lines by themselves has cost so far, in lines.
    spent: usize,
    /// When the server last left a question unanswered, and for how long.
    silence: Option<(Instant, Duration)>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Postgres {
    pub(crate) fn new(url: DatabaseUrl, team: Option<String>, lock_timeout: Duration) -> Self {
        Self(Arc::new(Inner { url, team, lock_timeout, idle: Mutex::default(), seen: Mutex::default() }))
    }
}

impl Inner {
    fn head(&self, connection: &mut Connection) -> Result<Head, Fault> {
        Head::read(connection, &self.url, self.team.as_deref())
    }

    /// Returns a connection that has just answered. One that fails is not put back.
    fn connect(&self) -> Result<(Connection, Head), Fault> {
        loop {
            let kept = locked(&self.idle).pop();
            let was_kept = kept.is_some();
            let mut connection = kept.map_or_else(|| connect_checked(&self.url), Ok)?;
            match self.head(&mut connection) {
                Err(fault) if was_kept && fault.is_disconnect() => {}
                head => return Ok((connection, head?)),
            }
        }
    }

    fn put_back(&self, connection: Connection) {
        let mut idle = locked(&self.idle);
        if idle.len() < CONNECTIONS_KEPT {
            idle.push(connection);
        }
    }

    /// Returns the mirror, as new as anything that was committed before this call.
    fn current(&self, needs_lines: bool) -> Result<MutexGuard<'_, Seen>, StoreError> {
        let (asked_at, mut seen) = (Instant::now(), locked(&self.seen));
        // Threads that queued behind a time-out do not each wait for their own.
        if let Some((_, waited)) = seen.silence.filter(|(ended_at, _)| *ended_at > asked_at) {
            return Err(Fault::Silent(waited).about(&self.url));
        }
        let outcome = self.connect().and_then(|(mut connection, head)| {
            self.catch_up(&mut seen.mirror, &mut connection, head, needs_lines).map(|()| self.put_back(connection))
        });
        if let Err(Fault::Silent(waited)) = outcome {
            seen.silence = Some((Instant::now(), waited));
            locked(&self.idle).clear();
        }
        outcome.map(|()| seen).map_err(|fault| fault.about(&self.url))
    }

    fn catch_up(
        &self,
        mirror: &mut Mirror,
        connection: &mut Connection,
        mut head: Head,
        needs_lines: bool,
    ) -> Result<(), Fault> {
        while !mirror.is_at(&head, needs_lines) {
            mirror.catch_up(connection, &head, needs_lines)?;
            // A role that left the team meanwhile was sent no rows, which is not the same as no changes.
            let after = self.head(connection)?;
            if after.epoch != head.epoch {
                head = after;
            }
        }
        Ok(())
    }

    /// Fetches just these lines, until doing so has cost as much as fetching them all would.
    fn entries(&self, positions: &[i64]) -> Option<HashMap<i64, Arc<Entry>>> {
        let mut seen = locked(&self.seen);
        seen.spent += LINES_A_ROUND_TRIP + positions.len();
        if !seen.mirror.has_lines && seen.spent >= seen.mirror.size() {
            drop(seen);
            seen = self.current(true).ok()?;
        }
        if seen.mirror.has_lines {
            return Some(
                positions.iter().filter_map(|position| Some((*position, seen.mirror.entry(*position)?))).collect(),
            );
        }
        drop(seen);
        let kept = locked(&self.idle).pop();
        let connection = kept.or_else(|| connect_checked(&self.url).ok())?;
        let sql = "select position, line::text, uuid_send(mark) from govmem.records where position = any($1)";
        let rows = connection.query(sql, &[(&positions, Type::INT8_ARRAY)]).ok()?;
        self.put_back(connection);
        let entry = |row: &Row| {
            Some((row.try_get(0).ok()?, entry_of(row.try_get(1).ok()?, LineHash::given(row.try_get(2).ok()?))))
        };
        rows.iter().map(entry).collect()
    }

    fn begin(&self) -> Result<(Open<'_>, Member, Arc<Whole>), Fault> {
        let (mut connection, Head { member, .. }) = self.connect()?;
        // To the server, 0 means no limit. The idle limit ends the hold of a client that was put to sleep.
        let milliseconds = self.lock_timeout.as_millis().clamp(1, i32::MAX.unsigned_abs().into());
        let start = format!(
            "{BEGIN}; set local lock_timeout = {milliseconds};
             set local idle_in_transaction_session_timeout = '60s';
             select set_config('synchronous_commit', 'on', true) where current_setting('synchronous_commit') = 'off'"
        );
        connection.batch(&start, Duration::ZERO)?;
        let lock = "select from govmem.teams where name = $1 for no key update";
        match connection.execute(
            lock,
            &[(&member.team, Type::TEXT)],
            self.lock_timeout.min(Duration::from_secs(1 << 21)),
        ) {
            Err(fault) if fault.is(&SqlState::LOCK_NOT_AVAILABLE) => {
                return Err(StoreError::Locked { path: self.url.to_string().into(), waited: self.lock_timeout }.into());
            }
            outcome => outcome?,
        };
        let mut seen = locked(&self.seen);
        let head = Head::read(&mut connection, &self.url, Some(&member.team))?;
        self.catch_up(&mut seen.mirror, &mut connection, head.clone(), true)?;
        Ok((Open { store: self, connection: Some(connection) }, head.member, seen.mirror.whole()))
    }
}

/// A transaction that the server has open. Dropping it rolls it back.
struct Open<'a> {
    store: &'a Inner,
    connection: Option<Connection>,
}

impl Open<'_> {
    fn commit(mut self, member: &Member, base: &Whole, state: State) -> Result<Arc<State>, StoreError> {
        let url = &self.store.url;
        let Some(connection) = self.connection.take_if(|_| !state.is_unchanged_from(&base.state)) else {
            return Ok(Arc::clone(&base.state));
        };
        Writer { connection: &connection, member, base }.write(&state).map_err(|fault| fault.about(url))?;
        match connection.batch("commit", LONG_WAIT) {
            Ok(()) => self.store.put_back(connection),
            Err(fault) if fault.answer().is_some() && !fault.is_disconnect() => return Err(fault.about(url)),
            Err(fault) => return Err(StoreError::CommitUnanswered { url: url.to_string(), cause: fault.cause() }),
        }
        Ok(Arc::new(state))
    }
}

impl Drop for Open<'_> {
    fn drop(&mut self) {
        if let Some(connection) = self.connection.take().filter(|open| open.batch("rollback", Duration::ZERO).is_ok()) {
            self.store.put_back(connection);
        }
    }
}

impl Store for Postgres {
    fn load(&self) -> Result<Arc<State>, StoreError> {
        Ok(Arc::clone(&self.0.current(true)?.mirror.whole().state))
    }

    fn snapshot(&self) -> Result<Snapshot, StoreError> {
        let (lines, store) = (self.0.current(false)?.mirror.lines(), Arc::clone(&self.0));
        Ok(Snapshot::new(
            lines,
            Some(Source::Rows(Box::new(move |positions| store.entries(positions).unwrap_or_default()))),
        ))
    }

    fn drop_caches(&self) {
        locked(&self.0.seen).mirror.forget_lines();
    }

    fn begin(&self) -> Result<Transaction<'_>, StoreError> {
        // Most of the catching up is done before the lock is taken.
        drop(self.0.current(true)?);
        let (open, member, base) = self.0.begin().map_err(|fault| fault.about(&self.0.url))?;
        Ok(Transaction {
            base: Arc::clone(&base.state),
            commit: Box::new(move |state| Ok(Stored { state: open.commit(&member, &base, state)?, unlogged: None })),
        })
    }
}

impl fmt::Debug for Postgres {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Postgres").field(&self.0.url).finish()
    }
}
