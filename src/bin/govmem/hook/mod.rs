//! `govmem hook`: answers one event of Claude Code, Codex or Gemini CLI. Whatever happens, the prompt goes on.

mod event;
mod files;
mod lessons;

use std::ffi::OsString;
use std::io::{self, Write};
use std::panic::{self, UnwindSafe};
use std::path::Path;

use clap::CommandFactory;
use governed_memory::conversation::{Delivery, Session, calls};
use governed_memory::cutover::MAX_HOOK_BYTES as MAX_BYTES;
use governed_memory::dispatch::Failure;
use governed_memory::learn::INVITATION;
use governed_memory::sharing::SharedNews;
use governed_memory::{AlertKind, Attention, Backlog, Config, Place, Reader, Reason, Request, printable};
use serde_json::{Value, json};

use self::event::{Event, Moment};
use crate::args::{self, Cli, Global, Host};
use crate::environment::{config_for, current_folder};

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
        Ok(Err(failure)) => apology(&failure.message),
        Err(_) => apology("it crashed; please report this"),
    };
    Answer { reply, session: None }
}

fn apology(cause: &str) -> Value {
    let cause: String = cause.chars().filter(|character| !character.is_control()).take(500).collect();
    let message = format!("govmem sent no memories: {cause}");
    // Some hosts show only the one, and some only the other.
    let _ = writeln!(io::stderr(), "{message}");
    json!({ "systemMessage": message })
}

fn print(reply: &Value) -> io::Result<()> {
    let mut output = io::stdout().lock();
    output.write_all(format!("{reply}\n").as_bytes())?;
    output.flush()
}

fn answer(args: &args::Hook, global: &Global) -> Result<Answer, Failure> {
    let event = Event::read(io::stdin())?;
    let (config, moment) = (config_for(&args.shared, global)?, event.moment(args.learn)?);
    let folder = match &event.cwd {
        Some(folder) => folder.clone(),
        None => current_folder()?,
    };
    calls::note(&config, args.host.map_or("other", Host::name));
    // It comes first, so that a fault of recall costs no lesson.
    let news = args.learn.then(|| lessons::learn(&config, args.host, &event, moment, &folder)).flatten();
    let mut answer = deliver(args, config, &event, moment, &folder, news.is_some())
        .unwrap_or_else(|failure| Answer { reply: apology(&failure.message), session: None });
    if let Some(news) = news {
        let rest = answer.reply["systemMessage"].as_str().map(|rest| format!(" {rest}")).unwrap_or_default();
        answer.reply["systemMessage"] = (news + &rest).into();
    }
    Ok(answer)
}

fn deliver(
    args: &args::Hook,
    config: Config,
    event: &Event,
    moment: Moment,
    folder: &Path,
    has_learned: bool,
) -> Result<Answer, Failure> {
    let request = match moment {
        Moment::Start | Moment::Cleared => Request::pinned(),
        Moment::Compacted | Moment::Compacting => Request::new(""),
        Moment::Prompt => working_in(folder, Request::new(&event.prompt)),
        Moment::Tool => working_in(folder, after_a_tool(event, folder)),
        Moment::BeforeTool if config.deny_once && event.command().is_some() => Request::new(""),
        Moment::BeforeTool | Moment::Rest | Moment::Ignored => return Ok(Answer { reply: json!({}), session: None }),
    };
    // A loss is recorded first, so that the next event makes up for it if this one fails.
    let mut session = Session::open(&config, &event.session_id, event.agent_id.as_deref())?;
    match moment {
        // Each step would repeat its memories, and a command would be denied for ever.
        Moment::BeforeTool | Moment::Tool if !session.is_on_record() => {
            return Ok(Answer { reply: json!({}), session: None });
        }
        Moment::Cleared => session.clear()?,
        Moment::Compacted | Moment::Compacting => session.compact()?,
        _ => {}
    }

    if let Some(host) = args.host.filter(|_| event.loads_files() && moment != Moment::Compacting) {
        note_loaded_files(&mut session, &config, host, event, folder);
    }

    let sync_from = config.sync_from.clone();
    let (reader, mut reply) = (Reader::open(config, Place::folder(folder))?, json!({}));
    if moment == Moment::BeforeTool {
        let reason = session.deny(&reader, &event.command().unwrap_or_default(), MAX_BYTES)?;
        return Ok(reason.map_or(Answer { reply, session: None }, |reason| Answer {
            reply: denial(event, &reason),
            session: Some(session),
        }));
    }
    let mut lines = Vec::new();
    let mut has_news = session.is_new() || moment == Moment::Start;
    // Gemini CLI puts a start's context before the prompt, and drops that whole message when it resumes.
    let is_too_early = args.host == Some(Host::Gemini) && event.hook_event_name == "SessionStart";
    if moment != Moment::Compacting && !is_too_early {
        let is_a_start = event.hook_event_name == "SessionStart" || event.hook_event_name == "BeforeAgent";
        let invites = args.learn && is_a_start && session.take_invitation();
        let invitation = if invites { format!("\n{INVITATION}") } else { String::new() };
        let delivery = session.prepare(&reader, request, MAX_BYTES - invitation.len())?;
        has_news |= delivery.withdraws;
        lines.extend(lines_on_what_never_fits(&delivery));
        let text = delivery.text + &invitation;
        if !text.is_empty() {
            reply["hookSpecificOutput"] =
                json!({ "hookEventName": event.hook_event_name, "additionalContext": text.trim_start() });
        }
    }
    if (has_news || moment == Moment::Prompt) && event.agent_id.is_none() {
        lines.extend(line_on_changed_files(&session.newly_changed_files(&reader)?));
    }
    // It checks hundreds of memories, which is too slow for each step.
    if has_news && event.agent_id.is_none() {
        let mut attention = reader.attention()?;
        // The line on a lesson says what waits.
        if has_learned {
            attention.waiting = 0;
        }
        lines.extend(attention.alerts.iter().map(|alert| format!("Memories: {}: {}.", alert.detail, alert.remedy)));
        if attention.alerts.iter().all(|alert| alert.kind != AlertKind::Unbound) {
            lines.extend(line_on_the_shared_folder(attention.shared, sync_from.as_deref()));
        }
        if !session.has_told_the_person()
            && let Some(line) = line_for_the_person(&attention)
        {
            lines.push(line);
            session.tell_the_person();
        }
    }
    if !lines.is_empty() {
        reply["systemMessage"] = lines.join(" ").into();
    }
    Ok(Answer { reply, session: Some(session) })
}

/// An agent in a subfolder works there, whether or not it has touched a file yet. A host would load that folder's file.
fn working_in(folder: &Path, request: Request) -> Request {
    if folder.join(".git").exists() { request } else { request.touching(folder.join("_")) }
}

fn after_a_tool(event: &Event, folder: &Path) -> Request {
    let request = event.failure().map_or_else(|| Request::new(""), Request::after_failure);
    let request = event.files(folder).into_iter().fold(request, Request::touching);
    // Where nothing could be denied, late is better than never.
    match event.command() {
        Some(line) => request.running(&line),
        None => request,
    }
}

fn note_loaded_files(session: &mut Session, config: &Config, host: Host, event: &Event, folder: &Path) {
    if session.folder().is_none() || event.hook_event_name == "SessionStart" {
        session.begin(config, folder, files::at_start(host, folder));
    }
    let has_succeeded = matches!(&*event.hook_event_name, "PostToolUse" | "AfterTool");
    if let Some(file) = event.file(folder).filter(|_| has_succeeded)
        && let Some(files) = session.folder().and_then(|start| files::on_reading(host, &event.tool_name, start, &file))
    {
        session.note_reading(config, &file, files);
    }
}

/// There is no answer that allows: that would overrule the person's own permissions.
fn denial(event: &Event, reason: &str) -> Value {
    if event.hook_event_name == "BeforeTool" {
        return json!({ "decision": "deny", "reason": reason });
    }
    let output =
        json!({ "hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": reason });
    json!({ "hookSpecificOutput": output })
}

fn lines_on_what_never_fits(delivery: &Delivery) -> Vec<String> {
    let mut lines = Vec::new();
    for id in &delivery.too_large {
        lines.push(format!("The memory `{id}` is not sent: it is over a hook's limit of {MAX_BYTES} bytes."));
    }
    for id in &delivery.too_large_to_withdraw {
        lines.push(format!("The model has not been told that `{id}` no longer holds: the notice is over the budget."));
    }
    lines
}

fn line_on_changed_files(files: &[String]) -> Option<String> {
    let (first, others) = files.split_first()?;
    let subject = match others.len() {
        0 => format!("`{}` has", printable(first)),
        more => format!("`{}` and {more} more have", printable(first)),
    };
    Some(format!("{subject} changed, so the old wording is withheld until you run `govmem review`."))
}

fn line_on_the_shared_folder(news: SharedNews, sync_from: Option<&str>) -> Option<String> {
    if news.is_hidden {
        return Some(
            "Memories: a sparse checkout hides your team's revocations. Run `git sparse-checkout add .agents`.".into(),
        );
    }
    let when = sync_from.map(|revision| format!("; it takes what is on `{}`", printable(revision))).unwrap_or_default();
    let what = match news.changes {
        _ if news.never_synced => "this clone has never synced its team's memories".into(),
        0 => return None,
        1 => "1 change in `.agents/memory/` waits for a sync".into(),
        changes => format!("{changes} changes in `.agents/memory/` wait for a sync"),
    };
    Some(format!("Memories: {what}. Run `govmem sync` in your own terminal{when}."))
}

fn line_for_the_person(attention: &Attention) -> Option<String> {
    let bound = |reason| if attention.partly_checked.contains(&reason) { "at least " } else { "" };
    let found = |reason| (bound(reason), attention.withheld.get(&reason).copied().unwrap_or(0));
    let counts = [
        (found(Reason::Stale), "withheld as stale"),
        (("", attention.due), "withheld as due"),
        (found(Reason::Conflict), "withheld as conflicting"),
        (found(Reason::Unsigned), "withheld as unsigned"),
    ];
    let counts = counts.iter().filter(|((_, count), _)| *count > 0);
    let backlog = Some(Backlog { waiting: attention.waiting, days: attention.waited_days }).filter(|it| it.waiting > 0);
    let withheld = counts.map(|((bound, count), what)| format!("{bound}{count} {what}"));
    let parts: Vec<String> = backlog.iter().map(Backlog::to_string).chain(withheld).collect();
    (!parts.is_empty()).then(|| format!("Memories: {}. Run `govmem review` in your own terminal.", parts.join(", ")))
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
