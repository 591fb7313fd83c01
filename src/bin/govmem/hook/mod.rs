//! `govmem hook`: answers one event of a host. Whatever happens, the prompt goes on.

mod delivery;
mod event;
mod files;
mod lessons;
mod lines;
mod reply;
mod rewrite;

use std::ffi::OsString;
use std::io::{self, Write};
use std::panic::{self, UnwindSafe};

use clap::CommandFactory;
use governed_memory::conversation::{Session, calls};
use governed_memory::dispatch::Failure;
use serde_json::{Value, json};

use self::delivery::Call;
use self::event::{Event, Moment};
pub use self::files::loaded_by_hosts;
use self::reply::Reply;
use crate::args::{self, Cli, Global};
use crate::environment::{config_for, current_folder};
use crate::hosts::{Dialect, Host, guard};

const MAX_CAUSE_CHARACTERS: usize = 500;

struct Answer {
    reply: Value,
    /// To confirm once the reply is out.
    session: Option<Session>,
}

pub fn run(args: &args::Hook, global: &Global) {
    let Answer { reply, session } = guarded(|| answer(args, global));
    if print(&reply).is_ok()
        && let Some(session) = session
        && let Err(error) = session.confirm()
    {
        let _ = writeln!(io::stderr(), "govmem may repeat this reply: {error}");
    }
}

/// Whether a command line that could not be parsed was meant for a hook, where exit code 2 would reject the prompt.
pub fn is_meant() -> bool {
    let commands = Cli::command();
    let words: Vec<_> = std::env::args_os().collect();
    let is_the_command = |pair: &&[OsString]| {
        pair[0] != "--config" && pair[0] != "--registry" && commands.find_subcommand(&pair[1]).is_some()
    };
    words.windows(2).find(is_the_command).is_some_and(|pair| pair[1] == "hook")
}

pub fn excuse(error: &clap::Error) {
    // A host may take it for a failure if its input is not read.
    if !crate::output::terminal::is_interactive() {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
    }
    let _ = print(&apology(error.to_string().lines().next().unwrap_or_default().trim_start_matches("error: ")));
}

fn guarded(work: impl FnOnce() -> Result<Answer, Failure> + UnwindSafe) -> Answer {
    let reply = match panic::catch_unwind(work) {
        Ok(Ok(answer)) => return answer,
        Ok(Err(failure)) => apology(&cause_of(&failure)),
        Err(_) => apology("it crashed; please report this"),
    };
    Answer { reply, session: None }
}

/// A hint may hold a command, so it is given whole or not at all.
fn cause_of(Failure { message, hint, .. }: &Failure) -> String {
    let hinted = hint.as_ref().map(|hint| format!("{message}; {hint}"));
    hinted.filter(|both| both.chars().count() <= MAX_CAUSE_CHARACTERS).unwrap_or_else(|| message.clone())
}

fn apology(cause: &str) -> Value {
    json!({ "systemMessage": apologise(cause) })
}

fn apologise(cause: &str) -> String {
    let cause: String = cause.chars().filter(|character| !character.is_control()).take(MAX_CAUSE_CHARACTERS).collect();
    let message = format!("govmem sent no memories: {cause}");
    // Some hosts show only the one, and some only the other.
    let _ = writeln!(io::stderr(), "{message}");
    message
}

fn print(reply: &Value) -> io::Result<()> {
    let mut output = io::stdout().lock();
    output.write_all(format!("{reply}\n").as_bytes())?;
    output.flush()
}

fn answer(args: &args::Hook, global: &Global) -> Result<Answer, Failure> {
    let event = Event::read(io::stdin())?;
    let host = if event.is_from_cursor() { Some(Host::Cursor) } else { args.host };
    // Cursor runs both its own hooks and Claude Code's.
    if host != args.host && args.host.is_some() && Host::Cursor.installed_settings().is_some() {
        return Ok(Answer { reply: json!({}), session: None });
    }
    let (config, moment) = (config_for(&args.shared, global), event.moment(host, args.learn)?);
    let folder = &event.cwd.clone().map_or_else(current_folder, Ok)?;
    if moment == Moment::Rewrite {
        return Ok(Answer { reply: rewrite::answer(&event, config, folder), session: None });
    }
    let (config, mut reply, mut session) = (&config?, Reply::default(), None);
    calls::note(config, host.map_or("other", Host::name));
    let guards = moment == Moment::BeforeTool && (args.guard || host != args.host);
    if guards && event.command().is_some_and(|command| guard::denies(&command, config, folder)) {
        reply.denial = Some(guard::WHY.into());
    } else {
        // It comes first, so that a fault of recall costs no lesson.
        reply.lines.extend(args.learn.then(|| lessons::learn(config, host, &event, moment, folder)).flatten());
        match (Call { host, config, event: &event, moment, folder, learns: args.learn }).deliver(&mut reply) {
            Ok(opened) => session = opened,
            Err(failure) => reply.lines.push(apologise(&cause_of(&failure))),
        }
    }
    let dialect = host.map_or(Dialect::Nested, |host| host.contract().dialect);
    Ok(Answer { reply: reply.to_json(dialect, &event.hook_event_name), session })
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_panic_injects_nothing_and_is_told() {
        let reply = super::guarded(|| panic!("a bug")).reply;
        assert_eq!(
            reply,
            serde_json::json!({"systemMessage": "govmem sent no memories: it crashed; please report this"})
        );
    }
}
