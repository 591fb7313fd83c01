//! A throwaway server. `POSTGRES_BIN` names the folder of its programs; the default is Debian's newest.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

use governed_memory::database::{Database, DatabaseUrl};
use tempfile::TempDir;

use crate::support::Run;

pub const PASSWORD: &str = "hunter2-canary";
/// PostgreSQL will not run as root.
const NOBODY: u32 = 65_534;

static PROGRAMS: LazyLock<PathBuf> = LazyLock::new(|| {
    let versions = fs::read_dir("/usr/lib/postgresql").into_iter().flatten().map(|version| version.unwrap().path());
    let newest = versions.map(|version| version.join("bin")).filter(|folder| folder.join("initdb").exists()).max();
    std::env::var_os("POSTGRES_BIN").map(PathBuf::from).or(newest).expect("install PostgreSQL, or set POSTGRES_BIN")
});

/// The server of all the tests that do not stop theirs.
pub static COMMON: LazyLock<Server> = LazyLock::new(Server::initialised);

pub struct Server {
    folder: TempDir,
    pub port: u16,
    is_root: bool,
    /// Stops the server when its input closes, so also if the tests are killed.
    watchdog: Option<Child>,
}

impl Server {
    /// It has the database `memory`, which belongs to the role `owner`, and no schema.
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let is_root = folder.path().metadata().unwrap().uid() == 0;
        let mut server = Self { folder, port: 5432, is_root, watchdog: None };
        server.hand_over(server.folder.path());
        let initdb =
            "--no-sync --encoding UTF8 --locale C --username admin --auth-local trust --auth-host scram-sha-256";
        Run::of(server.command(&PROGRAMS.join("initdb")).args(initdb.split(' ')), b"").ok();
        let script = r#"read -r _; "$0" stop --mode immediate; cd /; rm -rf "$HOME""#;
        let mut watchdog = server.command(Path::new("/bin/sh"));
        watchdog.args(["-c", script]).arg(PROGRAMS.join("pg_ctl")).process_group(0);
        server.watchdog =
            Some(watchdog.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
        // Another test may take a free port first.
        let started = (0..5).any(|_| {
            server.port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
            server.try_start().code == Some(0)
        });
        assert!(started, "{}", fs::read_to_string(server.path("log")).unwrap());
        let setup = format!("create role owner login password '{PASSWORD}'; create database memory owner owner;");
        server.psql("admin", "postgres", &setup).ok();
        server
    }

    pub fn initialised() -> Self {
        let server = Self::new();
        assert!(server.database().init(Some("owners")).unwrap());
        server
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.folder.path().join(relative)
    }

    pub fn hand_over(&self, path: &Path) {
        if self.is_root {
            chown(path, Some(NOBODY), Some(NOBODY)).unwrap();
        }
    }

    pub fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.env_clear().current_dir(self.folder.path()).env("PATH", "/usr/bin:/bin");
        command.env("HOME", self.folder.path()).env("PGDATA", self.path("data")).env("PGCLIENTENCODING", "UTF8");
        command.env("PGHOST", self.folder.path()).env("PGPORT", self.port.to_string());
        if self.is_root {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }

    pub fn program(&self, name: &str, args: &[&str], input: &str) -> Run {
        Run::of(self.command(&PROGRAMS.join(name)).args(args), input.as_bytes())
    }

    fn try_start(&self) -> Run {
        let options = format!("-h 127.0.0.1 -k {} -N 200 -c fsync=off", self.folder.path().display());
        self.program("pg_ctl", &["start", "--wait", "--log", "log", "--options", &options], "")
    }

    pub fn start(&self) {
        self.try_start().ok();
    }

    /// Ends it as a crash would, with no checkpoint.
    pub fn kill(&self) {
        self.program("pg_ctl", &["stop", "--wait", "--mode", "immediate"], "").ok();
    }

    pub fn url(&self, role: &str) -> String {
        format!("postgres://{role}:{PASSWORD}@127.0.0.1:{}/memory?connect_timeout=30", self.port)
    }

    pub fn database(&self) -> Database {
        Database::new(self.url("owner").parse::<DatabaseUrl>().unwrap())
    }

    fn psql(&self, role: &str, database: &str, sql: &str) -> Run {
        self.program("psql", &["-XqAt", "--set", "ON_ERROR_STOP=1", "--username", role, database], sql)
    }

    /// Starts a `psql` that ends when its input is closed.
    pub fn session(&self, role: &str) -> Child {
        let mut psql = self.command(&PROGRAMS.join("psql"));
        psql.args(["-XqAt", "--username", role, "memory"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap()
    }

    pub fn sql_as(&self, role: &str, sql: &str) -> Run {
        self.psql(role, "memory", sql)
    }

    /// Runs SQL as a superuser, and returns its rows.
    #[track_caller]
    pub fn sql(&self, sql: &str) -> String {
        self.sql_as("admin", sql).ok().out.trim_end().to_owned()
    }

    pub fn add_role(&self, role: &str) {
        self.sql(&format!("create role \"{role}\" login password '{PASSWORD}'"));
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some(mut watchdog) = self.watchdog.take() {
            watchdog.wait().unwrap();
        }
    }
}
