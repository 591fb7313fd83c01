//! One module for each family of commands. `run` picks the one, or the front end, that the arguments name.

mod add;
mod approve;
mod card;
mod config_file;
mod context;
mod cutover;
#[cfg(feature = "postgres")]
mod database;
mod doctor;
mod export;
mod import;
mod init;
mod inspect;
mod install;
mod keep;
mod keys;
mod learn;
mod list;
mod model;
mod pin;
mod recall;
mod repair;
mod review;
mod roster;
mod rules;
mod scan;
mod share;
mod status;
mod sync;
mod triggers;
mod trust;
mod usage;
mod verify;
mod withdraw;

use clap::CommandFactory;
use governed_memory::Withdrawal;
use governed_memory::dispatch::Failure;

use self::context::{Context, argument_or_stdin};
pub use self::share::STILL_SERVED;
use crate::args::{Cli, Command, Global, Model, Rules, Triggers};
use crate::environment::{config_for, load_config};
use crate::output::report::Report;
use crate::{hook, mcp, rpc};

type Outcome = Result<Report, Failure>;

pub fn run(command: Command, global: &Global) -> Outcome {
    let context = || Context::open(load_config(global)?, global);
    match command {
        Command::Init(args) => init::run(&args, global),
        Command::Add(args) => add::run(&context()?.lasting(), &args),
        Command::Learn(args) => context()?.changing(|context| learn::run(context, &args)),
        Command::Import(args) => context()?.changing(|context| import::run(context, &args)),
        Command::List(args) => list::run(&context()?.lasting(), &args, global.json),
        Command::Deliveries { id, session } => usage::deliveries(&context()?, id.as_deref(), session.as_deref()),
        Command::Stats => usage::stats(&context()?),
        Command::Show { id } => inspect::show(&context()?, &id),
        Command::Log { id } => inspect::log(&context()?, id.as_deref()),
        Command::Conflicts => inspect::conflicts(&context()?),
        Command::Status => status::run(&context()?.lasting()),
        Command::Promote(args) => context()?.changing(|context| approve::promote(context, &args)),
        Command::Renew(args) => context()?.changing(|context| approve::renew(context, &args)),
        Command::Keep { ids } => context()?.changing(|context| keep::run(context, &ids)),
        Command::Pin { ids } => context()?.changing(|context| pin::run(context, &ids, true)),
        Command::Unpin { ids } => context()?.changing(|context| pin::run(context, &ids, false)),
        Command::Triggers(Triggers::Request) => triggers::request(&context()?, global.json),
        Command::Triggers(Triggers::Apply { file }) => context()?.changing(|context| triggers::apply(context, &file)),
        Command::Cutover(args) => context()?.changing(|context| cutover::run(context, &args, global)),
        Command::Reject(args) => context()?.changing(|context| withdraw::run(context, Withdrawal::Reject, &args)),
        Command::Revoke(args) => context()?.changing(|context| withdraw::run(context, Withdrawal::Revoke, &args)),
        Command::Erase(args) => context()?.changing(|context| withdraw::run(context, Withdrawal::Erase, &args)),
        Command::Recall(args) => recall::recall(&Context::open(config_for(&args.shared, global)?, global)?, &args),
        Command::Why { id, prompt, budget } => recall::why(&context()?, &id, prompt.as_deref(), budget),
        Command::Export(args) if args.instructions => export::instructions(&context()?),
        Command::Export(args) => export::run(&context()?, &args),
        Command::Review(args) if global.json && !args.web => review::run(&context()?.lasting(), &args, true),
        Command::Review(args) => context()?.changing(|context| review::run(context, &args, global.json)),
        Command::Doctor => Ok(doctor::run(global, &context()?)),
        Command::Repair => repair::run(&context()?),
        Command::Model(Model::Pull) => model::pull(&context()?),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "govmem", &mut script);
            Ok(Report::document(String::from_utf8_lossy(&script).into_owned()))
        }
        Command::Scan(args) => scan::run(&args, global.yes),
        Command::Share { ids } => share::run(&context()?, &ids),
        Command::Sync(args) => {
            let mut config = load_config(global)?;
            config.sync_from = args.from.clone().or(config.sync_from);
            Context::open(config, global)?.changing(|context| sync::run(context, &args))
        }
        #[cfg(feature = "postgres")]
        Command::Db(action) => database::db(&context()?, action),
        #[cfg(feature = "postgres")]
        Command::Team(action) => database::team(&context()?, action),
        #[cfg(not(feature = "postgres"))]
        Command::Db(_) | Command::Team(_) => Err(Failure::usage("this build has no PostgreSQL support")
            .with_hint("install one that has, with `cargo install --path . --features postgres`")),
        Command::Verify(args) if args.shared => verify::shared(&args),
        Command::Verify(args) => verify::run(&context()?.lasting(), &args, global.json),
        Command::Rules(Rules::Check(args)) => rules::check(&args),
        Command::Rules(Rules::Add(args)) => rules::add(&context()?, &args),
        Command::Rules(Rules::Run(args)) => rules::run(&context()?, &args),
        Command::Trust(action) => trust::run(&context()?, action),
        Command::Install(args) => install::install(&context()?, &args, global),
        Command::Uninstall(args) => install::uninstall(&context()?, &args, global),
        Command::Hook(args) => {
            hook::run(&args, global);
            Ok(Report::default())
        }
        Command::Mcp(args) => mcp::serve(&args, global).map(|()| Report::default()),
        Command::Serve(args) => rpc::serve(&args, global).map(|()| Report::default()),
    }
}
