//! Makes the schema, the teams and their members. All but listing takes the schema's owner.

use tokio_postgres::Row;
use tokio_postgres::error::SqlState;
use tokio_postgres::types::Type;

use super::connection::{BEGIN, Connection, LONG_WAIT, Parameters};
use super::fault::{Fault, denied, unusable};
use super::head::{check_schema, connect_checked};
use crate::config::DatabaseUrl;
use crate::disk::StoreError;
use crate::signing::name_fault;
use crate::store::{Access, Member};

const MEMBERS: &str = "
    select team, role, access,
        coalesce(rolsuper or rolbypassrls or pg_has_role(pg_roles.oid, nspowner, 'member'), false)
    from govmem.members left join pg_roles on rolname = role, pg_namespace where nspname = 'govmem' order by 1, 2";

/// The handle for the owner of a PostgreSQL store. It needs the feature `postgres`.
#[derive(Clone, Debug)]
pub struct Database {
    url: DatabaseUrl,
}

impl Database {
    /// Returns a handle. Each method connects anew.
    pub fn new(url: DatabaseUrl) -> Self {
        Self { url }
    }

    /// Makes the schema `govmem` and a first team, with this role as an approver. The team's default name is the
    /// database's.
    ///
    /// Returns whether it did: a schema that is there is left as it is.
    pub fn init(&self, team: Option<&str>) -> Result<bool, StoreError> {
        let team = team.unwrap_or(&self.url.database);
        let connection = Connection::open(&self.url).map_err(|fault| fault.about(&self.url))?;
        let init = || {
            let sql = "select to_regnamespace('govmem') is not null, current_setting('server_encoding') = 'UTF8'";
            let found = connection.query(sql, &[])?;
            let holds = |column: usize| found.iter().any(|row| row.try_get(column).unwrap_or(false));
            if holds(0) {
                return check_schema(&connection, &self.url).map(|()| false);
            }
            if !holds(1) {
                let hint = "make one with `createdb --encoding UTF8 --template template0 NAME`";
                return Err(unusable(&self.url, "its encoding is not UTF-8", hint).into());
            }
            connection.batch(&format!("{BEGIN}; {}", include_str!("schema.sql")), LONG_WAIT)?;
            add_team(&connection, team)?;
            add_member(&connection, team, &connection.role, Access::Approver)?;
            connection.batch("commit", LONG_WAIT).map(|()| true)
        };
        init().map_err(|fault| self.explain(fault))
    }

    /// Makes a team with no members, unless it is there.
    pub fn create_team(&self, team: &str) -> Result<(), StoreError> {
        self.change(|connection| add_team(connection, team))
    }

    /// Puts a role in a team, or changes its access. The role must exist. `team` may be left out if there is only one.
    pub fn add_member(&self, role: &str, access: Access, team: Option<&str>) -> Result<(), StoreError> {
        self.change(|connection| add_member(connection, &the_team(connection, team)?, role, access))
    }

    /// Takes a role out of a team, from its next call. Its rows stay, and nobody can read its personal ones.
    pub fn remove_member(&self, role: &str, team: Option<&str>) -> Result<(), StoreError> {
        self.change(|connection| {
            let team = the_team(connection, team)?;
            let sql = "delete from govmem.members where team = $1 and role = $2";
            if connection.execute(sql, &[(&team, Type::TEXT), (&role, Type::TEXT)], LONG_WAIT)? == 0 {
                let cause = format!("`{role}` is not in the team `{team}`");
                return Err(denied(cause, "`govmem team list` shows who is").into());
            }
            let sql = "select format('revoke usage on schema govmem from %I', rolname) from pg_roles
                       where rolname = $1 and rolname <> current_user
                           and rolname not in (select role from govmem.members)";
            run_each(connection, sql, &[(&role, Type::TEXT)]).map(drop)
        })
    }

    /// Returns the members of this role's teams. The schema's owner sees every team's.
    pub fn members(&self) -> Result<Vec<Member>, StoreError> {
        let member = |row: &Row| {
            let access = row.try_get::<_, &str>(2)?.parse().unwrap_or(Access::Reader);
            Ok(Member { team: row.try_get(0)?, role: row.try_get(1)?, access, unrestricted: row.try_get(3)? })
        };
        let members =
            || connect_checked(&self.url)?.query(MEMBERS, &[])?.iter().map(member).collect::<Result<_, Fault>>();
        members().map_err(|fault| fault.about(&self.url))
    }

    fn change(&self, work: impl FnOnce(&Connection) -> Result<(), Fault>) -> Result<(), StoreError> {
        let connection = connect_checked(&self.url).map_err(|fault| fault.about(&self.url))?;
        // Two grants on one schema at the same time would fail.
        let done = connection
            .batch(&format!("{BEGIN}; set local lock_timeout = 0; select from govmem.format for update"), LONG_WAIT)
            .and_then(|()| work(&connection));
        done.and_then(|()| connection.batch("commit", LONG_WAIT)).map_err(|fault| self.explain(fault))
    }

    fn explain(&self, fault: Fault) -> StoreError {
        if fault.is(&SqlState::INSUFFICIENT_PRIVILEGE) {
            let cause = format!("`{}` may not do this: {}", self.url.role, fault.cause());
            return denied(cause, "connect as the role that owns the database");
        }
        fault.about(&self.url)
    }
}

/// The name goes into the namespace of signatures.
fn check_name(what: &str, name: &str) -> Result<(), StoreError> {
    name_fault(name).map_or(Ok(()), |fault| Err(denied(format!("the {what} {fault}"), "pick another name")))
}

fn add_team(connection: &Connection, team: &str) -> Result<(), Fault> {
    check_name("team's name", team)?;
    let sql = "insert into govmem.teams (name) values ($1) on conflict do nothing";
    connection.execute(sql, &[(&team, Type::TEXT)], LONG_WAIT).map(drop)
}

fn add_member(connection: &Connection, team: &str, role: &str, access: Access) -> Result<(), Fault> {
    check_name("role's name", role)?;
    let sql = "insert into govmem.members values ($1, $2, $3) on conflict (role, team) do update set access = $3";
    connection.execute(sql, &[(&team, Type::TEXT), (&role, Type::TEXT), (&access.as_str(), Type::TEXT)], LONG_WAIT)?;
    let sql = "select format('grant usage on schema govmem to %I', rolname) from pg_roles where rolname = $1";
    if run_each(connection, sql, &[(&role, Type::TEXT)])? == 0 {
        let hint = format!("make it first, as with `createuser --pwprompt {role}`");
        return Err(denied(format!("the server has no role `{role}`"), hint).into());
    }
    Ok(())
}

/// Runs the statements that a query spells, since only the server can be trusted to quote a name.
fn run_each(connection: &Connection, sql: &str, parameters: &Parameters<'_>) -> Result<usize, Fault> {
    let statements = connection.query(sql, parameters)?;
    for statement in &statements {
        connection.batch(statement.try_get(0)?, LONG_WAIT)?;
    }
    Ok(statements.len())
}

fn the_team(connection: &Connection, wanted: Option<&str>) -> Result<String, Fault> {
    let rows = connection.query("select name from govmem.teams order by 1", &[])?;
    let teams: Vec<&str> = rows.iter().map(|row| row.try_get(0)).collect::<Result<_, _>>()?;
    match (wanted, &teams[..]) {
        (Some(team), _) if teams.contains(&team) => Ok(team.to_owned()),
        (None, [only]) => Ok((*only).to_owned()),
        (Some(team), _) => {
            Err(denied(format!("there is no team `{team}`"), "`govmem team create NAME` makes one").into())
        }
        (None, _) => Err(denied(format!("the teams are {}", teams.join(", ")), "choose one with `--team NAME`").into()),
    }
}
