//! Puts what went wrong with the database into words for a person.

use std::error::Error as _;
use std::time::Duration;

use tokio_postgres::error::{DbError, SqlState};

use crate::config::DatabaseUrl;
use crate::disk::StoreError;
use crate::record::text;

#[derive(Debug)]
pub(super) enum Fault {
    Postgres(tokio_postgres::Error),
    /// The server did not answer in this time.
    Silent(Duration),
    /// Nothing was sent.
    Setup(String),
    Store(StoreError),
}

impl From<tokio_postgres::Error> for Fault {
    fn from(error: tokio_postgres::Error) -> Self {
        Self::Postgres(error)
    }
}

impl From<StoreError> for Fault {
    fn from(error: StoreError) -> Self {
        Self::Store(error)
    }
}

impl Fault {
    pub(super) fn answer(&self) -> Option<&DbError> {
        if let Self::Postgres(error) = self { error.as_db_error() } else { None }
    }

    pub(super) fn is(&self, code: &SqlState) -> bool {
        self.answer().is_some_and(|answer| answer.code() == code)
    }

    /// Whether the connection ended, as it does when the server restarts. A new one may work.
    pub(super) fn is_disconnect(&self) -> bool {
        matches!(self, Self::Postgres(_)) && self.answer().is_none_or(|answer| answer.severity() != "ERROR")
    }

    /// An answer's details are left out, since they may repeat a row.
    pub(super) fn cause(&self) -> String {
        text::remark(&match self {
            Self::Postgres(error) => match (error.as_db_error(), error.source()) {
                (Some(answer), _) => answer.message().to_owned(),
                (None, Some(source)) => format!("{error}: {source}"),
                (None, None) => error.to_string(),
            },
            Self::Silent(waited) => format!("it did not answer within {waited:?}"),
            Self::Setup(cause) => cause.clone(),
            Self::Store(error) => error.to_string(),
        })
    }

    pub(super) fn about(self, url: &DatabaseUrl) -> StoreError {
        if let Self::Store(error) = self {
            return error;
        }
        let cause = self.cause();
        let (cause, hint) = match self.answer().map(|answer| answer.code().code()) {
            Some("3F000" | "42P01") => ("it has no govmem schema".into(), "its owner runs `govmem db init`"),
            Some("55P03") => ("one of its tables is locked".into(), "wait for the restore or `VACUUM FULL` to end"),
            Some("42501") => return not_a_member(url, &url.role, None),
            Some("28000" | "28P01" | "3D000") => (cause, CHECK_URL),
            None if cause.contains("password missing") => ("it asks for a password".into(), CHECK_URL),
            None if cause.contains("certificate") => (
                cause,
                "name its authority with `sslrootcert=FILE` in `databaseUrl`, and the host as its certificate does",
            ),
            None if cause.contains("TLS") => (cause, "turn on TLS on the server; `sslmode=disable` goes without it"),
            _ if self.answer().is_some() && !self.is_disconnect() => {
                (cause, "nothing was changed; the server's log has more")
            }
            _ => (cause, "check that the server runs and can be reached; the next call connects again"),
        };
        unusable(url, cause, hint)
    }
}

const CHECK_URL: &str = "check the role, the password and the database's name in `databaseUrl`";

pub(super) fn unusable(url: &DatabaseUrl, cause: impl Into<String>, hint: impl Into<String>) -> StoreError {
    StoreError::Database { url: url.to_string(), cause: cause.into(), hint: hint.into() }
}

pub(super) fn denied(cause: impl Into<String>, hint: impl Into<String>) -> StoreError {
    StoreError::Denied { cause: cause.into(), hint: hint.into() }
}

pub(super) fn not_a_member(url: &DatabaseUrl, role: &str, team: Option<&str>) -> StoreError {
    let which = team.map_or("any team".into(), |team| format!("the team `{team}`"));
    let hint = format!("the database's owner runs `govmem team add {role} --as reader`, or `proposer` or `approver`");
    unusable(url, format!("the role `{role}` is not a member of {which}"), hint)
}
