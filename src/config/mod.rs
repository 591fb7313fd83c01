//! Settings, and where they come from. Nothing inside a workspace is configuration.

mod database_url;
mod environment;
mod error;
mod paths;
mod settings;
mod yaml;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

pub use self::database_url::DatabaseUrl;
use self::environment::expand_home;
pub use self::error::ConfigError;
use crate::record::{Privacy, Problem, Scope, Timestamp};
use crate::semantic::ModelSource;
use crate::signing::name_fault;

pub(crate) const NO_TEAM_STORE: &str = "`team` needs PostgreSQL, and the config has no `databaseUrl`";
const NOT_BUILT: &str =
    "this build has no PostgreSQL support; install one with `cargo install --path . --features postgres`";
const NOT_A_MODEL: &str = "must be a Hugging Face name such as `OWNER/NAME`, or a folder such as `./NAME`";

pub(crate) type TokenCounter = dyn Fn(&str) -> u32 + Send + Sync;

/// Where the registry is, and what recall may serve. `config/governed-memory.yml` describes each key.
///
/// ```
/// use governed_memory::{Config, Scope};
///
/// let mut config = Config::new("memory/registry.json");
/// config.scopes = vec![Scope::Local, Scope::Project];
/// config.token_budget = 800;
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub struct Config {
    /// The registry's file. The trust list and the keys are beside it.
    pub registry_path: PathBuf,
    /// The PostgreSQL database that holds the registry in place of that file. It needs the feature `postgres`.
    pub database_url: Option<DatabaseUrl>,
    /// The team to work in, for a database role that is in several.
    pub team: Option<String>,
    /// Exactly these scopes are served.
    pub scopes: Vec<Scope>,
    /// Exactly these privacy levels are served.
    pub allowed_privacy: Vec<Privacy>,
    /// The cap on a recall's whole text.
    pub token_budget: u32,
    /// The cap on the pinned block's whole text.
    pub pinned_budget: u32,
    /// The cap on what a touched file or a command brings to a conversation at one step. Without it, they have what is
    /// left of `token_budget`.
    pub cue_budget: Option<u32>,
    /// Whether a host may deny a command once, to have its memories read first.
    pub deny_once: bool,
    /// Whether an approver may vouch for a memory that has no evidence.
    pub allow_attestation: bool,
    /// A memory with one of these tags is relevant whatever the prompt.
    pub query_tags: Vec<String>,
    /// The model with which recall also goes by meaning. It needs the feature `semantic`.
    pub embedding_model: Option<ModelSource>,
    /// The person whose `user` memories these are. With a database, the default is the role.
    pub identity: Option<String>,
    /// A person's private key, or the public half of one in ssh-agent, in place of the key beside the registry.
    pub signing_key: Option<PathBuf>,
    /// The git ref whose shared folder a sync takes in, in place of the one that is checked out. This runs git.
    pub sync_from: Option<String>,
    /// For how many days [receipts](crate::usage) are kept. With 0, none is written.
    pub keep_deliveries_days: u32,
    /// How long a write waits for another writer.
    pub lock_timeout: Duration,
    /// Lets a host's `/remember` write straight into an instruction file, **without review**.
    pub remember_writes_files: bool,
    pub(crate) signers: Option<PathBuf>,
    home: Option<PathBuf>,
    dsh_home: Option<PathBuf>,
    clock: Option<Arc<dyn Fn() -> Timestamp + Send + Sync>>,
    token_counter: Option<Arc<TokenCounter>>,
}

impl Config {
    /// Returns the defaults for a registry at `registry_path`. It reads no file and no variable.
    pub fn new(registry_path: impl Into<PathBuf>) -> Self {
        Self {
            registry_path: registry_path.into(),
            database_url: None,
            team: None,
            scopes: vec![Scope::Project],
            allowed_privacy: vec![Privacy::Public, Privacy::Internal],
            token_budget: 512,
            pinned_budget: 1536,
            cue_budget: None,
            deny_once: true,
            allow_attestation: true,
            query_tags: Vec::new(),
            embedding_model: None,
            identity: None,
            signing_key: None,
            sync_from: None,
            keep_deliveries_days: 90,
            signers: None,
            lock_timeout: Duration::from_secs(10),
            remember_writes_files: false,
            home: None,
            dsh_home: None,
            clock: None,
            token_counter: None,
        }
    }

    /// Overrides the keys that `settings` has, as a host does. It is YAML, and so may be JSON.
    pub fn with_settings(mut self, settings: &str) -> Result<Self, ConfigError> {
        self.apply(settings, "the settings", Path::new(""))?;
        Ok(self)
    }

    /// Serves straight from a checkout's `.agents/memory/` what the keys in the trust list `signers` have approved.
    ///
    /// No registry is read, and nothing can be proposed. `signers` must be outside the checkout.
    #[must_use]
    pub fn serving_shared(mut self, signers: impl Into<PathBuf>) -> Self {
        (self.signers, self.database_url, self.remember_writes_files) = (Some(signers.into()), None, false);
        self
    }

    /// Takes the time from `clock` instead of the system.
    #[must_use]
    pub fn with_clock(mut self, clock: impl Fn() -> Timestamp + Send + Sync + 'static) -> Self {
        self.clock = Some(Arc::new(clock));
        self
    }

    /// Measures budgets with the host's own tokenizer instead of o200k. It is given entries and whole blocks.
    #[must_use]
    pub fn with_token_counter(mut self, counter: impl Fn(&str) -> u32 + Send + Sync + 'static) -> Self {
        self.token_counter = Some(Arc::new(counter));
        self
    }

    /// Says where the registry is: the database's URL without its password, or the file.
    pub fn location(&self) -> String {
        self.database_url.as_ref().map_or_else(|| self.registry_path.display().to_string(), ToString::to_string)
    }

    /// Returns the budget that a memory has to fit: as a pinned one, or as one with paths or commands.
    pub(crate) fn budget_for(&self, is_pinned: bool, has_cues: bool) -> u32 {
        let on_cue = self.cue_budget.filter(|_| has_cues).unwrap_or(0);
        if is_pinned { self.pinned_budget } else { self.token_budget.max(on_cue) }
    }

    pub(crate) fn now(&self) -> Timestamp {
        self.clock.as_ref().map_or_else(Timestamp::now, |clock| clock())
    }

    pub(crate) fn token_counter(&self) -> Option<&TokenCounter> {
        self.token_counter.as_deref()
    }

    /// Checks the keys against each other, and fixes the paths so that a change of folder cannot move them.
    pub(crate) fn checked(mut self) -> Result<Self, ConfigError> {
        let mut problems = Vec::new();
        let has_database = self.database_url.is_some();
        if has_database && !cfg!(feature = "postgres") {
            problems.push(Problem::new("databaseUrl", NOT_BUILT));
        }
        problems.extend(self.team.as_deref().and_then(name_fault).map(|fault| Problem::new("team", fault)));
        if self.scopes.contains(&Scope::Team) && !has_database {
            problems.push(Problem::new("scope", NO_TEAM_STORE));
        }
        if self.scopes.contains(&Scope::User) && self.identity.is_none() && !has_database {
            problems.push(Problem::new("scope", "`user` needs an `identity`"));
        }
        problems.extend(self.identity.as_deref().and_then(name_fault).map(|fault| Problem::new("identity", fault)));
        match std::path::absolute(&self.registry_path) {
            _ if is_url(&self.registry_path) => {
                problems.push(Problem::new("registryPath", "is a URL; a database goes in `databaseUrl`"));
            }
            Ok(path) => self.registry_path = path,
            Err(error) => problems.push(Problem::new("registryPath", error)),
        }
        match &mut self.embedding_model {
            Some(ModelSource::Hub(name)) if !ModelSource::is_hub_name(name) => {
                problems.push(Problem::new("embeddingModel", NOT_A_MODEL));
            }
            Some(ModelSource::Folder(folder)) => *folder = std::path::absolute(&*folder).unwrap_or_default(),
            _ => {}
        }
        if problems.is_empty() { Ok(self) } else { Err(ConfigError::Invalid { origin: "the config".into(), problems }) }
    }
}

impl fmt::Debug for Config {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Config");
        fields.field("location", &self.location()).field("scopes", &self.scopes);
        fields.field("allowed_privacy", &self.allowed_privacy).field("identity", &self.identity).finish_non_exhaustive()
    }
}

/// A database's URL in the place of a path would put its password in a folder's name, and in messages.
pub(crate) fn is_url(path: &Path) -> bool {
    path.to_string_lossy().contains("://")
}
