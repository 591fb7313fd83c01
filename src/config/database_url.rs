//! Reads `databaseUrl`. No message here repeats any of it, since any part may be a mistyped password.

use std::fmt;
use std::net::IpAddr;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use percent_encoding::percent_decode_str;
use url::Url;

use super::expand_home;
use crate::record::{ParseError, printable};

const SHAPE: &str = "must look like postgres://ROLE:PASSWORD@HOST:PORT/DATABASE, \
                     with each of `@/?#%` in the password percent-encoded";
const PARAMETERS: &str = "may have only the parameters sslmode, sslrootcert, sslcert, sslkey, sslhostcheck, \
                          channel_binding, connect_timeout, application_name, host, port, user and password";

/// Where a PostgreSQL database is, and who connects to it. It is displayed without its password.
///
/// A connection to another machine uses TLS and checks the certificate and the host's name, unless the URL has
/// `sslmode=disable`.
#[derive(Clone, PartialEq, Eq)]
pub struct DatabaseUrl {
    pub(crate) role: String,
    pub(crate) password: Option<String>,
    /// A name, an address, or the folder of a Unix socket.
    pub(crate) host: String,
    pub(crate) port: u16,
    pub(crate) database: String,
    pub(crate) uses_tls: bool,
    pub(crate) root_certificates: Option<PathBuf>,
    /// Off for a server whose certificate names no host. Its authority must then be its own.
    pub(crate) checks_host_name: bool,
    pub(crate) client_certificate: Option<PathBuf>,
    pub(crate) client_key: Option<PathBuf>,
    pub(crate) requires_channel_binding: bool,
    pub(crate) application_name: String,
    /// How long to wait for a connection, or for the answer to a small question.
    pub(crate) quota: Duration,
}

impl DatabaseUrl {
    /// Returns the name to log in with. That is the member's role, unless a pooler adds to it.
    pub fn role(&self) -> &str {
        &self.role
    }

    /// Whether the connection crosses a network without TLS.
    pub fn is_exposed(&self) -> bool {
        !self.uses_tls && !self.is_local()
    }

    fn is_local(&self) -> bool {
        self.host.starts_with('/')
            || self.host.eq_ignore_ascii_case("localhost")
            || self.host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
    }

    fn parse(text: &str) -> Result<Self, &'static str> {
        // As for a Unix socket, the host may be left out.
        let url =
            Url::parse(text).or_else(|_| Url::parse(&text.replacen("@/", "@localhost/", 1))).map_err(|_| SHAPE)?;
        // An `@` after the host means that a `/`, `?` or `#` in the password has cut the URL in the wrong place.
        let is_miscut = url.path().contains('@') || url.query().is_some_and(|query| query.contains('@'));
        if !["postgres", "postgresql"].contains(&url.scheme())
            || url.cannot_be_a_base()
            || url.fragment().is_some()
            || is_miscut
        {
            return Err(SHAPE);
        }
        let mut parsed = Self {
            role: decoded(url.username())?,
            password: url.password().map(decoded).transpose()?,
            host: decoded(url.host_str().unwrap_or("localhost").trim_matches(['[', ']']))?,
            port: url.port().unwrap_or(5432),
            database: decoded(url.path().trim_start_matches('/'))?,
            uses_tls: true,
            root_certificates: None,
            checks_host_name: true,
            client_certificate: None,
            client_key: None,
            requires_channel_binding: false,
            application_name: "govmem".into(),
            quota: Duration::from_secs(3),
        };
        let mut uses_tls = None;
        for parameter in url.query().unwrap_or_default().split('&').filter(|parameter| !parameter.is_empty()) {
            let (name, value) = parameter.split_once('=').ok_or(PARAMETERS)?;
            parsed.set(name, decoded(value)?, &mut uses_tls)?;
        }
        if parsed.role.is_empty() {
            return Err("must name the role, as in postgres://ROLE@HOST/DATABASE");
        }
        if parsed.database.is_empty() {
            parsed.database.clone_from(&parsed.role);
        }
        if parsed.client_certificate.is_some() != parsed.client_key.is_some() {
            return Err("must have both `sslcert` and `sslkey`, or neither");
        }
        // Anyone can get a certificate for some name from the system's authorities.
        if !parsed.checks_host_name && parsed.root_certificates.is_none() {
            return Err("must name the server's own authority with `sslrootcert`, since it has `sslhostcheck=off`");
        }
        let has_certificates = parsed.root_certificates.is_some() || parsed.client_certificate.is_some();
        parsed.uses_tls = uses_tls.unwrap_or(!parsed.is_local() || has_certificates);
        Ok(parsed)
    }

    fn set(&mut self, name: &str, value: String, uses_tls: &mut Option<bool>) -> Result<(), &'static str> {
        match (name, &*value) {
            ("sslmode", "disable") => *uses_tls = Some(false),
            ("sslmode", "require" | "verify-ca" | "verify-full") => *uses_tls = Some(true),
            ("sslmode", _) => return Err("must have `sslmode=verify-full` or `sslmode=disable`: nothing falls back"),
            ("sslrootcert", "system") => _ = uses_tls.get_or_insert(true),
            ("sslrootcert", _) => self.root_certificates = Some(absolute(value)?),
            ("sslcert", _) => self.client_certificate = Some(absolute(value)?),
            ("sslkey", _) => self.client_key = Some(absolute(value)?),
            ("sslhostcheck", "on" | "off") => self.checks_host_name = value == "on",
            ("sslhostcheck", _) => return Err("must have `sslhostcheck=on` or `sslhostcheck=off`"),
            ("application_name", _) => self.application_name = value,
            ("channel_binding", "require" | "prefer") => self.requires_channel_binding = value == "require",
            ("channel_binding", _) => return Err("must have `channel_binding=require` or `channel_binding=prefer`"),
            ("connect_timeout", _) => {
                let seconds = value.parse().ok().filter(|seconds| (1..=3600).contains(seconds));
                self.quota = Duration::from_secs(seconds.ok_or("must have a `connect_timeout` of 1 to 3600 seconds")?);
            }
            ("port", _) => self.port = value.parse().map_err(|_| SHAPE)?,
            ("host", _) => self.host = value,
            ("user", _) => self.role = value,
            ("password", _) => self.password = Some(value),
            _ => return Err(PARAMETERS),
        }
        Ok(())
    }
}

/// A relative path would start in a workspace, which agents can write.
fn absolute(path: String) -> Result<PathBuf, &'static str> {
    let path = Some(expand_home(path.into())).filter(|path| path.is_absolute());
    path.ok_or("must give `sslrootcert`, `sslcert` and `sslkey` as an absolute path")
}

fn decoded(part: &str) -> Result<String, &'static str> {
    percent_decode_str(part).decode_utf8().map(Into::into).map_err(|_| SHAPE)
}

impl FromStr for DatabaseUrl {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse(text.trim()).map_err(ParseError::without_input)
    }
}

impl fmt::Display for DatabaseUrl {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { role, host, port, database, .. } = self;
        let text = match host {
            _ if host.starts_with('/') => format!("postgres://{role}@/{database}?host={host}&port={port}"),
            _ if host.contains(':') => format!("postgres://{role}@[{host}]:{port}/{database}"),
            _ => format!("postgres://{role}@{host}:{port}/{database}"),
        };
        formatter.write_str(&printable(&text))
    }
}

impl fmt::Debug for DatabaseUrl {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "DatabaseUrl({self})")
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("postgres://a:hunter2@db.example.org/memory", "postgres://a@db.example.org:5432/memory", true)]
    #[case("postgresql://a@db.example.org:6000?sslmode=disable", "postgres://a@db.example.org:6000/a", false)]
    #[case("postgres://a:hun@ter2@[::1]/memory", "postgres://a@[::1]:5432/memory", false)]
    #[case("postgres://127.0.0.1/m?user=a&password=hunter2&sslmode=require", "postgres://a@127.0.0.1:5432/m", true)]
    #[case("postgres://a@localhost/m?host=db.example.org", "postgres://a@db.example.org:5432/m", true)]
    #[case("postgres://a:hunter2@/m?host=/run/postgresql", "postgres://a@/m?host=/run/postgresql&port=5432", false)]
    fn only_a_connection_to_this_machine_goes_without_tls(#[case] text: &str, #[case] shown: &str, #[case] tls: bool) {
        let url: DatabaseUrl = text.parse().unwrap();
        assert_eq!((&*url.to_string(), url.uses_tls), (shown, tls));
        assert!(!format!("{url:?}").contains("ter2"));
    }

    #[rstest]
    #[case::slash_in_password("postgres://a:12/hunter2@db.example.org/m")]
    #[case::question_mark_in_password("postgres://a:?hunter2@db.example.org/m")]
    #[case::hash_in_password("postgres://a:#hunter2@db.example.org/m")]
    #[case::ampersand_in_password("postgres://a@db.example.org/m?password=x&hunter2=1")]
    #[case::no_host("postgres://a:hunter2")]
    #[case::keywords("host=db.example.org password=hunter2")]
    #[case::another_database("mysql://a:hunter2@db.example.org/m")]
    #[case::no_role("postgres://:hunter2@db.example.org/m")]
    #[case::any_name_of_any_authority("postgres://a:hunter2@db.example.org/m?sslhostcheck=off")]
    #[case::half_a_certificate("postgres://a:hunter2@db.example.org/m?sslcert=/a.pem")]
    #[case::falling_back("postgres://a:hunter2@db.example.org/m?sslmode=prefer")]
    #[case::certificate_in_a_workspace("postgres://a:hunter2@db.example.org/m?sslrootcert=ca.pem")]
    fn a_bad_url_is_refused_without_being_repeated(#[case] text: &str) {
        let message = text.parse::<DatabaseUrl>().unwrap_err().to_string();
        assert!(!message.contains("hunter2"), "{message}");
    }
}
