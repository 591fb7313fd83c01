//! `govmem hook`: answers one event of Claude Code, Codex or Gemini CLI. Whatever happens, the prompt goes on.

mod context;
mod event;
mod session;

use std::ffi::OsString;
use std::io::Write;
use std::panic::{self, UnwindSafe};

use clap::CommandFactory;
use governed_memory::{Attention, Place, Reader, Reason, Request};
use serde_json::{Value, json};

use self::context::MAX_BYTES;
use self::event::{Event, Moment};
use self::session::Session;

use crate::args::{self, Cli, Global, Host};
use crate::calls;
use crate::environment::{current_folder, load_config};
use crate::failure::Failure;

pub fn run(args: &args::Hook, global: &Global) {
    print(&guarded(|| answer(args, global)));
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
    calls::note(&config, args.host.map_or("other", Host::name));
    let request = match moment {
        Moment::Start | Moment::Cleared => Request::pinned(),
        Moment::Compacted | Moment::Compacting => Request::new(""),
        Moment::Prompt => Request::new(&event.prompt),
        Moment::Tool => event.files(&folder).into_iter().fold(Request::new(""), Request::touching),
        Moment::Nothing => return Ok(json!({})),
    };
    // A loss is recorded first, so that the next event makes up for it if this one fails.
    let mut session = Session::open(&config, &event.session_id, event.agent_id.as_deref())?;
    match moment {
        Moment::Cleared => session.clear()?,
        Moment::Compacted | Moment::Compacting => session.compact()?,
        _ => {}
    }

    let (reader, mut reply) = (Reader::open(config, Place::folder(&folder))?, json!({}));
    let mut lines = Vec::new();
    let mut has_news = session.is_new() || moment == Moment::Start;
    // Gemini CLI puts a start's context before the prompt, and drops that whole message when it resumes.
    let is_too_early = args.host == Some(Host::Gemini) && event.hook_event_name == "SessionStart";
    if moment != Moment::Compacting && !is_too_early {
        let context = context::next(&reader, request, &mut session.state)?;
        has_news |= context.withdraws;
        let unsent = |id| format!("The memory `{id}` is not sent: it is over a hook's limit of {MAX_BYTES} bytes.");
        lines.extend(context.too_large.iter().map(unsent));
        if !context.text.is_empty() {
            reply["hookSpecificOutput"] =
                json!({ "hookEventName": event.hook_event_name, "additionalContext": context.text });
        }
    }
    // It checks hundreds of memories, which is too slow for each step.
    if has_news
        && !session.state.told
        && event.agent_id.is_none()
        && let Some(line) = line_for_the_person(&reader.attention()?)
    {
        lines.push(line);
        session.state.told = true;
    }
    if !lines.is_empty() {
        reply["systemMessage"] = lines.join(" ").into();
    }
    session.save()?;
    Ok(reply)
}

fn line_for_the_person(attention: &Attention) -> Option<String> {
    let bound = |reason| if attention.partly_checked.contains(&reason) { "at least " } else { "" };
    let found = |reason| (bound(reason), attention.withheld.get(&reason).copied().unwrap_or(0));
    let counts = [
        (("", attention.waiting), "waiting for review"),
        (found(Reason::Stale), "withheld as stale"),
        (("", attention.due), "withheld as due"),
        (found(Reason::Conflict), "withheld as conflicting"),
        (found(Reason::Unsigned), "withheld as unsigned"),
    ];
    let counts = counts.iter().filter(|((_, count), _)| *count > 0);
    let parts: Vec<String> = counts.map(|((bound, count), what)| format!("{bound}{count} {what}")).collect();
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
