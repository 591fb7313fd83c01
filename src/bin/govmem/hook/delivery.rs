//! What a conversation is sent at one event.

use std::path::Path;

use governed_memory::conversation::Session;
use governed_memory::cutover::MAX_HOOK_BYTES as MAX_BYTES;
use governed_memory::dispatch::Failure;
use governed_memory::learn::INVITATION;
use governed_memory::{AlertKind, Config, Place, Reader, Request};

use super::event::{Event, Moment};
use super::files;
use super::lines::{line_for_the_person, line_on_changed_files, line_on_the_shared_folder, lines_on_what_never_fits};
use super::reply::Reply;
use crate::hosts::Host;

pub struct Call<'a> {
    pub host: Option<Host>,
    pub config: &'a Config,
    pub event: &'a Event,
    pub moment: Moment,
    pub folder: &'a Path,
    pub learns: bool,
}

impl Call<'_> {
    /// Fills the reply in, and returns the session to confirm once that is out.
    pub fn deliver(&self, reply: &mut Reply) -> Result<Option<Session>, Failure> {
        let Self { config, event, moment, folder, .. } = *self;
        let request = match moment {
            Moment::Start | Moment::Cleared => Request::pinned(),
            Moment::Compacted | Moment::Compacting => Request::new(""),
            Moment::Prompt | Moment::SilentPrompt => working_in(folder, Request::new(&event.prompt)),
            Moment::Tool => working_in(folder, after_a_tool(event, folder)),
            Moment::BeforeTool if config.deny_once && event.command().is_some() => Request::new(""),
            Moment::BeforeTool | Moment::Rest | Moment::Rewrite | Moment::Ignored => return Ok(None),
        };
        // A loss is recorded first, so that the next event makes up for it if this one fails.
        let mut session =
            Session::open(config, self.host.map_or("other", Host::name), &event.session_id, event.agent_id.as_deref())?;
        match moment {
            // Each step would repeat its memories, and a command would be denied for ever.
            Moment::BeforeTool | Moment::Tool if !session.is_on_record() => return Ok(None),
            Moment::Cleared => session.clear()?,
            Moment::Compacted | Moment::Compacting => session.compact()?,
            _ => {}
        }
        if let Some(host) = self.host.filter(|_| event.loads_files() && moment != Moment::Compacting) {
            note_loaded_files(&mut session, config, host, event, folder);
        }

        let reader = Reader::open(config.clone(), Place::folder(folder))?;
        let (mut lines, mut context) = (Vec::new(), String::new());
        let mut has_news = session.is_new() || moment == Moment::Start;
        let keeps_the_start = self.host.is_none_or(|host| host.contract().keeps_the_start);
        let is_a_start = event.hook_event_name.eq_ignore_ascii_case("SessionStart");
        match moment {
            Moment::BeforeTool => {
                reply.denial = session.deny(&reader, &event.command().unwrap_or_default(), MAX_BYTES)?;
                return Ok(reply.denial.is_some().then_some(session));
            }
            Moment::SilentPrompt => session.put_off(&reader, request)?,
            Moment::Compacting => {}
            _ if is_a_start && !keeps_the_start => {}
            _ => {
                let is_first = if moment == Moment::Prompt {
                    !keeps_the_start || event.hook_event_name == "BeforeAgent"
                } else {
                    is_a_start
                };
                let invites = self.learns && is_first && session.take_invitation();
                let invitation = if invites { format!("\n{INVITATION}") } else { String::new() };
                let delivery = session.prepare(&reader, request, MAX_BYTES - invitation.len())?;
                has_news |= delivery.withdraws;
                lines.extend(lines_on_what_never_fits(&delivery));
                context = delivery.text + &invitation;
            }
        }
        if (has_news || moment == Moment::Prompt) && event.agent_id.is_none() {
            lines.extend(line_on_changed_files(&session.newly_changed_files(&reader)?));
        }
        // It checks hundreds of memories, which is too slow for each step.
        if has_news && event.agent_id.is_none() {
            lines.extend(self.news(&reader, &mut session, !reply.lines.is_empty())?);
        }
        reply.context = context;
        reply.lines.extend(lines);
        Ok(Some(session))
    }

    fn news(&self, reader: &Reader, session: &mut Session, has_learned: bool) -> Result<Vec<String>, Failure> {
        let mut attention = reader.attention()?;
        // The line on a lesson says what waits.
        if has_learned {
            attention.waiting = 0;
        }
        let alerts = attention.alerts.iter().map(|alert| format!("Memories: {}: {}.", alert.detail, alert.remedy));
        let mut lines: Vec<String> = alerts.collect();
        if attention.alerts.iter().all(|alert| alert.kind != AlertKind::Unbound) {
            lines.extend(line_on_the_shared_folder(attention.shared, self.config.sync_from.as_deref()));
        }
        if !session.has_told_the_person()
            && let Some(line) = line_for_the_person(&attention)
        {
            lines.push(line);
            session.tell_the_person();
        }
        Ok(lines)
    }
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
    let has_succeeded = matches!(&*event.hook_event_name, "PostToolUse" | "postToolUse" | "AfterTool");
    if let Some(file) = event.file(folder).filter(|_| has_succeeded)
        && let Some(files) = session.folder().and_then(|start| files::on_reading(host, &event.tool_name, start, &file))
    {
        session.note_reading(config, &file, files);
    }
}
