//! The methods for a host that learns: it passes on what is said and run, and gives its agent a tool.

use serde_json::{Value, json};

use super::params::Params;
use super::{Dispatcher, Failure, Fault};
use crate::learn::{Learner, MAX_WAITING, Proposal, RECEIVED, Ran};
use crate::registry::Reader;

pub(super) fn learn(dispatcher: &Dispatcher, reader: &Reader, mut params: Params) -> Result<Value, Fault> {
    let (session, prompt) = (params.required::<String>("session")?, params.optional::<String>("prompt")?);
    let (command, output) = (params.optional::<String>("command")?, params.optional::<String>("output")?);
    let has_failed = params.optional("failed")?.unwrap_or(false);
    params.finish()?;
    let learner = learner(dispatcher, reader, &session)?;
    learner.catch_up();
    let message = match (&prompt, &command) {
        (Some(prompt), None) => learner.hear(prompt),
        (None, Some(command)) => learner.watch(Ran { command, output: &output.unwrap_or_default(), has_failed }),
        _ => return Err(Fault::InvalidParams("give either `prompt` or `command`".into())),
    };
    Ok(json!({ "message": message }))
}

pub(super) fn suggest(dispatcher: &Dispatcher, reader: &Reader, mut params: Params) -> Result<Value, Fault> {
    let (proposal, session) = (params.required::<Proposal>("arguments")?, params.required::<String>("session")?);
    params.finish()?;
    if !proposal.submit(reader, "model", Some(&session), MAX_WAITING)? {
        return Err(Failure::too_many_proposals(MAX_WAITING).into());
    }
    let message =
        learner(dispatcher, reader, &session).ok().map(|it| it.with_the_queue("The agent has proposed a memory."));
    Ok(json!({ "text": RECEIVED, "message": message }))
}

fn learner(dispatcher: &Dispatcher, reader: &Reader, session: &str) -> Result<Learner, Fault> {
    let folder =
        reader.registry().folder().ok_or_else(|| Fault::InvalidParams("this needs a folder: give `cwd`".into()))?;
    Ok(Learner::new(dispatcher.config.clone(), folder, session))
}
