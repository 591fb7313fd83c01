//! The one small question that says who is asking, and whether anything has changed.

use tokio_postgres::Row;

use super::connection::Connection;
use super::fault::{Fault, not_a_member, unusable};
use crate::config::DatabaseUrl;
use crate::disk::StoreError;
use crate::store::{Access, Member};

pub(super) const SCHEMA_VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Head {
    pub member: Member,
    /// While it stays the same, rows are only added or changed.
    pub epoch: String,
    pub version: i64,
    pub checkouts: i64,
}

impl Head {
    /// Without a `team`, the role must be in exactly one.
    pub(super) fn read(connection: &mut Connection, url: &DatabaseUrl, team: Option<&str>) -> Result<Self, Fault> {
        let sql = "select format, team, role, access, is_restricted, epoch, version, checkouts from govmem.heads";
        let mut heads: Vec<Self> =
            connection.poll(sql)?.iter().map(|row| Self::of(row, url)).collect::<Result<_, _>>()?;
        heads.retain(|head| team.is_none_or(|team| head.member.team == team));
        if heads.len() > 1 {
            let mut teams: Vec<&str> = heads.iter().map(|head| &*head.member.team).collect();
            teams.sort_unstable();
            let cause = format!("the role `{}` is in several teams: {}", connection.role, teams.join(", "));
            return Err(unusable(url, cause, "choose one with `team` in the config").into());
        }
        Ok(heads.pop().ok_or_else(|| not_a_member(url, &connection.role, team))?)
    }

    fn of(row: &Row, url: &DatabaseUrl) -> Result<Self, Fault> {
        check_version(row.try_get(0)?, url)?;
        let member = Member {
            team: row.try_get(1)?,
            role: row.try_get(2)?,
            access: row.try_get::<_, &str>(3)?.parse().unwrap_or(Access::Reader),
            unrestricted: !row.try_get::<_, bool>(4)?,
        };
        Ok(Self { member, epoch: row.try_get(5)?, version: row.try_get(6)?, checkouts: row.try_get(7)? })
    }
}

/// Connects, and asks what every later schema will also answer.
pub(super) fn connect_checked(url: &DatabaseUrl) -> Result<Connection, Fault> {
    let connection = Connection::open(url)?;
    check_schema(&connection, url)?;
    Ok(connection)
}

pub(super) fn check_schema(connection: &Connection, url: &DatabaseUrl) -> Result<(), Fault> {
    let rows = connection.query("select max(version), pg_is_in_recovery() from govmem.format", &[])?;
    for row in rows {
        check_version(row.try_get(0)?, url)?;
        if row.try_get(1)? {
            let cause = "it is a standby, which may lag behind a revocation";
            return Err(unusable(url, cause, "name the primary server in `databaseUrl`").into());
        }
    }
    Ok(())
}

fn check_version(found: Option<i32>, url: &DatabaseUrl) -> Result<(), StoreError> {
    if found.and_then(|found| u32::try_from(found).ok()) == Some(SCHEMA_VERSION) {
        return Ok(());
    }
    let found = found.map_or("none".into(), |found| found.to_string());
    Err(StoreError::UnknownVersion { path: url.to_string().into(), found, known: SCHEMA_VERSION })
}
