//! One module for each family of commands, and what they share.

mod add;
mod approve;
mod card;
mod config_file;
#[cfg(feature = "postgres")]
mod database;
mod doctor;
mod export;
mod import;
mod init;
mod inspect;
mod install;
mod keys;
mod model;
mod recall;
mod review;
mod review_screen;
mod rules;
mod scan;
mod share;
mod status;
mod sync;
mod trust;
mod verify;
mod withdraw;

use std::collections::HashSet;
use std::io::Read;
use std::path::PathBuf;

use clap::CommandFactory;
use governed_memory::{Actor, Config, Memory, Place, Reader, Registry, Request, Withdrawal};
use serde::Serialize;

pub use self::review::{REJECTED, VOUCHED};
pub use self::status::pins_left_out;
use crate::args::{Cli, Command, Global, Model, Rules};
use crate::failure::Failure;
use crate::page::Page;
use crate::report::{Report, Tally};
use crate::{hook, mcp, rpc, terminal};

type Outcome = Result<Report, Failure>;

pub fn run(command: Command, global: &Global) -> Outcome {
    let context = || Context::open(load_config(global)?, global);
    match command {
        Command::Init(args) => init::run(&args, global),
        Command::Add(args) => add::run(&context()?, &args),
        Command::Import(args) => context()?.in_bulk(|context| import::run(context, &args)),
        Command::List { status, as_of } => inspect::list(&context()?, status, as_of),
        Command::Show { id } => inspect::show(&context()?, &id),
        Command::Log { id } => inspect::log(&context()?, id.as_deref()),
        Command::Conflicts => inspect::conflicts(&context()?),
        Command::Status => status::run(&context()?),
        Command::Promote(args) => context()?.in_bulk(|context| approve::promote(context, &args)),
        Command::Renew(args) => context()?.in_bulk(|context| approve::renew(context, &args)),
        Command::Reject(args) => withdraw::run(&context()?, Withdrawal::Reject, &args),
        Command::Revoke(args) => withdraw::run(&context()?, Withdrawal::Revoke, &args),
        Command::Erase(args) => withdraw::run(&context()?, Withdrawal::Erase, &args),
        Command::Recall(args) => recall::recall(&context()?, &args),
        Command::Why { id, prompt, budget } => recall::why(&context()?, &id, prompt.as_deref(), budget),
        Command::Export(args) if args.instructions => export::instructions(&context()?),
        Command::Export(args) => export::run(&context()?, &args),
        Command::Review(args) => review::run(&context()?, &args, global.json),
        Command::Doctor => Ok(doctor::run(&context()?)),
        Command::Model(Model::Pull) => model::pull(&context()?),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "govmem", &mut script);
            Ok(Report::document(String::from_utf8_lossy(&script).into_owned()))
        }
        Command::Scan(args) => scan::run(&args),
        Command::Share { ids } => share::run(&context()?, &ids),
        Command::Sync(args) => context()?.in_bulk(|context| sync::run(context, &args)),
        #[cfg(feature = "postgres")]
        Command::Db(action) => database::db(&context()?, action),
        #[cfg(feature = "postgres")]
        Command::Team(action) => database::team(&context()?, action),
        #[cfg(not(feature = "postgres"))]
        Command::Db(_) | Command::Team(_) => Err(Failure::usage("this build has no PostgreSQL support")
            .with_hint("install one that has, with `cargo install --path . --features postgres`")),
        Command::Verify(args) if args.shared => verify::shared(&args),
        Command::Verify(args) => verify::run(&context()?, &args),
        Command::Rules(Rules::Check(args)) => rules::check(&args),
        Command::Rules(Rules::Add(args)) => rules::add(&context()?, &args),
        Command::Rules(Rules::Run(args)) => rules::run(&context()?, &args),
        Command::Trust(action) => trust::run(&context()?, action),
        Command::Install(args) => install::run(&context()?, &args, global, true),
        Command::Uninstall(args) => install::run(&context()?, &args, global, false),
        Command::Hook(args) => {
            hook::run(&args, global);
            Ok(Report::default())
        }
        Command::Mcp(args) => mcp::serve(&args, global).map(|()| Report::default()),
        Command::Serve(args) => rpc::serve(&args, global).map(|()| Report::default()),
    }
}

pub fn load_config(global: &Global) -> Result<Config, Failure> {
    let mut config = global.config.as_deref().map_or_else(Config::from_env, Config::from_file)?;
    if let Some(path) = &global.registry {
        config.registry_path.clone_from(path);
    }
    Ok(config)
}

pub fn current_folder() -> Result<PathBuf, Failure> {
    std::env::current_dir().map_err(|error| Failure::io("find the current folder", error))
}

struct Context {
    registry: Registry,
    folder: PathBuf,
    assume_yes: bool,
}

impl Context {
    fn open(config: Config, global: &Global) -> Result<Self, Failure> {
        let folder = current_folder()?;
        Ok(Self { registry: Registry::open(config, Place::folder(&folder))?, folder, assume_yes: global.yes })
    }

    /// Runs a command that may change many records, and then refreshes the caches, so that the next hook need not.
    fn in_bulk(self, command: impl FnOnce(&Self) -> Outcome) -> Outcome {
        let (config, place) = (self.registry.config().clone(), Place::folder(&self.folder));
        let written_at = || config.registry_path.metadata().and_then(|file| file.modified()).ok();
        let (before, outcome) = (written_at(), command(&self));
        drop(self);
        if (written_at() != before || (config.database_url.is_some() && outcome.is_ok()))
            && let Ok(reader) = Reader::open(config, place)
        {
            let _ = reader.recall(Request::pinned().budget(0));
        }
        outcome
    }

    fn person(&self) -> Actor {
        Actor::user(&identity(self.registry.config()))
    }

    fn confirm(&self, question: &str, details: impl FnOnce(&mut Page)) -> Result<(), Failure> {
        if self.assume_yes {
            return Ok(());
        }
        let mut page = Page::default();
        details(&mut page);
        terminal::confirm(&page, question)
    }

    /// Looks up ids and prefixes, once each. Those that name nothing are refused in `tally`.
    fn look_up<T: Serialize>(&self, ids: &[String], tally: &mut Tally<T>) -> Result<Vec<Memory>, Failure> {
        let (mut found, mut seen) = (Vec::new(), HashSet::new());
        for (id, outcome) in ids.iter().zip(self.registry.show_all(ids)?) {
            match outcome {
                Ok(memory) if seen.insert(memory.id.clone()) => found.push(memory),
                Ok(_) => {}
                Err(refusal) => tally.refuse(id, refusal),
            }
        }
        Ok(found)
    }
}

fn identity(config: &Config) -> String {
    config.identity.clone().or_else(|| as_name(config.database_url.as_ref()?.role())).unwrap_or_else(login_name)
}

fn login_name() -> String {
    let login = ["USER", "USERNAME", "LOGNAME"].into_iter().find_map(|name| std::env::var(name).ok());
    as_name(&login.unwrap_or_default()).unwrap_or_else(|| "me".into())
}

/// Makes a name for the trust list out of a login name or a key's comment.
fn as_name(text: &str) -> Option<String> {
    let words = text.split(|character: char| !character.is_alphanumeric() && !"._-@+".contains(character));
    Some(words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")).filter(|name| !name.is_empty())
}

/// Returns the argument, or the bytes of standard input if it is `-`.
fn argument_or_stdin(argument: &str, limit: u64) -> Result<Vec<u8>, Failure> {
    if argument != "-" {
        return Ok(argument.into());
    }
    let mut bytes = Vec::new();
    std::io::stdin().take(limit).read_to_end(&mut bytes).map_err(|error| Failure::io("read standard input", error))?;
    Ok(bytes)
}
