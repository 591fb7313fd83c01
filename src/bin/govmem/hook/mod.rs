//! `govmem hook`: answers one event of Claude Code, Codex or Gemini CLI. Whatever happens, the prompt goes on.

mod context;
mod event;
mod session;

use std::io::Write;
use std::panic::{self, UnwindSafe};

use clap::CommandFactory;
use governed_memory::{Place, Reader, Reason, Request, Status, Summary};
use serde_json::{Value, json};

use self::event::{Event, Moment};
use self::session::Session;
pub use self::session::{last_call, note_call};
use crate::args::{self, Cli, Global};
use crate::commands::{current_folder, load_config};
use crate::failure::Failure;

pub fn run(args: &args::Hook, global: &Global) {
    print(&guarded(|| answer(args, global)));
}

/// Whether a command line that could not be parsed was meant for a hook, where exit code 2 would reject the prompt.
pub fn is_meant() -> bool {
    let commands = Cli::command();
    let command = std::env::args_os().skip(1).find(|word| commands.find_subcommand(word).is_some());
    command.is_some_and(|command| command == "hook")
}

pub fn excuse(error: &clap::Error) {
    // A host may take it for a failure if its input is not read.
    if !crate::terminal::is_interactive() {
        let _ = std::io::copy(&mut std::io::stdin(), &mut std::io::sink());
    }
    print(&apology(error.to_string().lines().next().unwrap_or_default().trim_start_matches("error: ")));
}

fn guarded(work: impl FnOnce() -> Result<Value, Failure> + UnwindSafe) -> Value {
    match panic::catch_unwind(work) {
        Ok(Ok(reply)) => reply,
        Ok(Err(failure)) => apology(&failure.message),
        Err(_) => apology("it crashed; please report this"),
    }
}

fn apology(cause: &str) -> Value {
    let cause: String = cause.chars().filter(|character| !character.is_control()).take(500).collect();
    let message = format!("govmem sent no memories: {cause}");
    // Some hosts show only the one, and some only the other.
    let _ = writeln!(std::io::stderr(), "{message}");
    json!({ "systemMessage": message })
}

fn print(reply: &Value) {
    let _ = writeln!(std::io::stdout(), "{reply}");
}

fn answer(args: &args::Hook, global: &Global) -> Result<Value, Failure> {
    let event = Event::read(std::io::stdin())?;
    let (config, moment) = (load_config(global)?, event.moment()?);
    let folder = event.cwd.clone().map_or_else(current_folder, Ok)?;
    let reader = Reader::open(config.clone(), Place::folder(&folder))?;
    let mut session = Session::open(&config, &event.session_id, event.agent_id.as_deref())?;
    note_call(&config, args.host.map_or("other", args::Host::name));

    let request = match moment {
        Moment::Cleared => {
            session.clear();
            Request::pinned()
        }
        Moment::Compacted | Moment::Compacting => {
            session.compact();
            Request::new("")
        }
        Moment::Start => Request::pinned(),
        Moment::Prompt => Request::new(&event.prompt),
        Moment::Tool => event.files(&folder).into_iter().fold(Request::new(""), Request::touching),
        Moment::Nothing => return Ok(json!({})),
    };
    let mut reply = json!({});
    if moment != Moment::Compacting {
        let was_new = session.is_new();
        let context = context::next(&reader, request, &mut session.state)?;
        if !context.text.is_empty() {
            reply["hookSpecificOutput"] =
                json!({ "hookEventName": event.hook_event_name, "additionalContext": context.text });
        }
        // A summary checks every memory, which is too slow for each step.
        let has_news = was_new || moment == Moment::Start || context.withdraws;
        if has_news
            && !session.state.told
            && event.agent_id.is_none()
            && let Some(line) = line_for_the_person(&reader.summary()?)
        {
            (reply["systemMessage"], session.state.told) = (line.into(), true);
        }
    }
    session.save()?;
    Ok(reply)
}

fn line_for_the_person(summary: &Summary) -> Option<String> {
    let counts = [
        (summary.statuses.get(&Status::Quarantine), "waiting"),
        (summary.withheld.get(&Reason::Stale), "withheld as stale"),
        (summary.withheld.get(&Reason::ReviewDue), "withheld as due"),
        (summary.withheld.get(&Reason::Conflict), "withheld as conflicting"),
        (summary.withheld.get(&Reason::Unsigned), "withheld as unsigned"),
    ];
    let parts: Vec<String> = counts.iter().filter_map(|(count, what)| Some(format!("{} {what}", (*count)?))).collect();
    (!parts.is_empty()).then(|| format!("Memories: {}. Run `govmem review` in your own terminal.", parts.join(", ")))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_panic_injects_nothing_and_is_told() {
        let reply = super::guarded(|| panic!("a bug"));
        assert_eq!(
            reply,
            serde_json::json!({"systemMessage": "govmem sent no memories: it crashed; please report this"})
        );
    }
}
