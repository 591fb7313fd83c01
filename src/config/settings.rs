//! Sets a config's fields from YAML keys.

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use super::yaml::Node;
use super::{Config, ConfigError, NOT_A_MODEL, expand_home};
use crate::record::{ParseError, Problem, printable, quoted};
use crate::semantic::ModelSource;

pub(super) const KEYS: [&str; 18] = [
    "registryPath",
    "databaseUrl",
    "team",
    "scope",
    "allowedPrivacy",
    "tokenBudget",
    "pinnedBudget",
    "cueBudget",
    "denyOnce",
    "allowAttestation",
    "rememberWritesFiles",
    "queryTags",
    "embeddingModel",
    "identity",
    "signingKey",
    "syncFrom",
    "keepDeliveriesDays",
    "lockTimeoutSeconds",
];

impl Config {
    pub(super) fn apply(&mut self, yaml: &str, origin: &str, folder: &Path) -> Result<(), ConfigError> {
        let unreadable = |cause: String| ConfigError::Unreadable { origin: origin.to_owned(), cause };
        let document =
            Node::parse(yaml).map_err(|cause| unreadable(format!("is not valid YAML: {}", printable(&cause))))?;
        let pairs = our_pairs(&document).ok_or_else(|| {
            unreadable(
                "has neither `key: value` lines (with an ASCII colon) nor a row whose `id` is `governed-memory`".into(),
            )
        })?;
        let problems: Vec<Problem> = pairs
            .iter()
            .filter_map(|(key, value)| {
                self.set(key, value, folder).err().map(|message| Problem::new(printable(shown(key)), message))
            })
            .collect();
        if problems.is_empty() { Ok(()) } else { Err(ConfigError::Invalid { origin: origin.to_owned(), problems }) }
    }

    /// A null, or a variable that is not set, leaves the key as it was.
    fn set(&mut self, key: &str, value: &Node, folder: &Path) -> Result<(), String> {
        if !KEYS.contains(&key) {
            let squeezed = key.replace(['_', '-'], "");
            let meant = KEYS.iter().find(|known| known.eq_ignore_ascii_case(&squeezed));
            return Err(
                meant.map_or("is not a known key".into(), |meant| format!("is not a known key; write `{meant}`"))
            );
        }
        let is_url = key == "databaseUrl";
        let items = match items(value) {
            // A host that lacks the variable would otherwise serve an old file, revoked memories and all.
            Ok(None) if is_url && matches!(value, Node::Script(_)) => {
                return Err("names a variable that is not set".into());
            }
            Ok(None) => return Ok(()),
            Err(_) if is_url => return Err("must be a URL, or `!!js process.env.NAME`".into()),
            items => items?.unwrap_or_default(),
        };
        let one = || match (&items[..], value) {
            ([item], Node::Scalar(_) | Node::Script(_)) if !item.is_empty() => Ok(item.as_str()),
            _ => Err("must be one value that is not empty".to_owned()),
        };
        let path = || match one()? {
            path if path.starts_with(['$', '%']) => {
                Err("variables are not expanded: write `~`, or `!!js process.env.NAME`".to_owned())
            }
            path => Ok(folder.join(expand_home(path.into()))),
        };
        let flag = || parse(&one()?.to_ascii_lowercase(), "true or false");
        match key {
            "registryPath" => self.registry_path = path()?,
            "databaseUrl" => self.database_url = Some(one()?.parse().map_err(|error: ParseError| error.to_string())?),
            "syncFrom" => self.sync_from = Some(one()?.to_owned()),
            "keepDeliveriesDays" => self.keep_deliveries_days = parse(one()?, "a whole number of days")?,
            "team" => self.team = Some(one()?.to_owned()),
            "signingKey" => self.signing_key = Some(path()?),
            "embeddingModel" => self.embedding_model = Some(model_source(one()?, path()?, folder)?),
            "scope" => self.scopes = words(&items)?,
            "allowedPrivacy" => self.allowed_privacy = words(&items)?,
            "tokenBudget" => self.token_budget = parse(one()?, "a whole number of tokens")?,
            "pinnedBudget" => self.pinned_budget = parse(one()?, "a whole number of tokens")?,
            "cueBudget" => self.cue_budget = Some(parse(one()?, "a whole number of tokens")?),
            "denyOnce" => self.deny_once = flag()?,
            "allowAttestation" => self.allow_attestation = flag()?,
            "rememberWritesFiles" => self.remember_writes_files = flag()?,
            "identity" => self.identity = Some(one()?.to_owned()),
            "lockTimeoutSeconds" => {
                let seconds = parse(one()?, "a number of seconds")?;
                self.lock_timeout = Duration::try_from_secs_f64(seconds).map_err(|_| "must be 0 or more seconds")?;
            }
            _ => self.query_tags = items,
        }
        Ok(())
    }
}

/// Without a space after its colon, a key runs on into its value, which may hold a password.
fn shown(key: &str) -> &str {
    key.split([':', '=']).next().unwrap_or(key)
}

/// A name means a folder only beside a config file. The current folder may be a workspace, which agents can write.
fn model_source(text: &str, as_path: PathBuf, folder: &Path) -> Result<ModelSource, String> {
    let is_spelled_as_path = text.starts_with(['.', '~']) || Path::new(text).is_absolute();
    if is_spelled_as_path || (!folder.as_os_str().is_empty() && as_path.is_dir()) {
        return Ok(ModelSource::Folder(as_path));
    }
    // Sentence Transformers' own documents leave the owner out.
    let name = if text.contains('/') { text.to_owned() } else { format!("sentence-transformers/{text}") };
    if ModelSource::is_hub_name(&name) { Ok(ModelSource::Hub(name)) } else { Err(NOT_A_MODEL.into()) }
}

/// Finds our keys: the whole document, or the `config` of our Cordis row, which a patch may wrap in `insert`.
fn our_pairs(node: &Node) -> Option<&[(String, Node)]> {
    match node {
        Node::Null => Some(&[]),
        Node::Map(_) if is_our_row(node) => node.get("config").map_or(Some(&[]), our_pairs),
        Node::Map(pairs) => Some(pairs),
        Node::List(rows) => rows
            .iter()
            .rev()
            .find_map(|row| if is_our_row(row) { our_pairs(row) } else { our_pairs(row.get("insert")?) }),
        Node::Scalar(_) | Node::Script(_) | Node::UnknownTag(_) => None,
    }
}

fn is_our_row(row: &Node) -> bool {
    let has = |key, wanted| matches!(row.get(key), Some(Node::Scalar(value)) if value == wanted);
    has("id", "governed-memory") || has("name", "dsh-governed-memory")
}

/// Returns a list's values, or a single value as a list of one.
fn items(node: &Node) -> Result<Option<Vec<String>>, String> {
    match node {
        Node::List(nodes) => {
            nodes.iter().filter_map(|node| scalar(node).transpose()).collect::<Result<_, _>>().map(Some)
        }
        single => Ok(scalar(single)?.map(|value| vec![value])),
    }
}

fn scalar(node: &Node) -> Result<Option<String>, String> {
    match node {
        Node::Null => Ok(None),
        Node::Scalar(value) => Ok(Some(value.trim().to_owned())),
        Node::Script(source) => {
            let is_name =
                |name: &&str| !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
            let name = source.trim().strip_prefix("process.env.").filter(is_name).ok_or_else(|| {
                format!("the expression {} is not supported: only `!!js process.env.NAME` is", quoted(source))
            })?;
            match std::env::var(name) {
                Err(std::env::VarError::NotUnicode(_)) => Err(format!("the variable `{name}` is not valid Unicode")),
                value => Ok(value.ok().filter(|value| !value.is_empty())),
            }
        }
        Node::UnknownTag(tag) => Err(format!("the tag {} is not supported", quoted(tag))),
        Node::List(_) | Node::Map(_) => Err("must be a value or a flat list of values".into()),
    }
}

fn words<T: FromStr<Err = ParseError>>(items: &[String]) -> Result<Vec<T>, String> {
    items.iter().map(|item| item.parse().map_err(|error: ParseError| error.to_string())).collect()
}

fn parse<T: FromStr>(value: &str, expected: &str) -> Result<T, String> {
    value.parse().map_err(|_| ParseError::new(value, expected).to_string())
}
