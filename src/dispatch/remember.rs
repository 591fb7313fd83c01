//! `remember`: a fact that was typed into a host, with all that the reply to its author needs.

use serde_json::{Value, json};

use super::params::Params;
use super::{Dispatcher, Fault};
use crate::instructions::Written;
use crate::record::{Candidate, Scope, Status};
use crate::registry::Reader;

/// A host cannot tell a person at its keyboard from an agent that calls its routes, so this is a model's proposal.
pub(super) fn remember(dispatcher: &Dispatcher, reader: &Reader, mut params: Params) -> Result<Value, Fault> {
    let (text, scope): (String, Scope) = (params.required("text")?, params.parsed("scope")?.unwrap_or_default());
    let (actor, session): (Option<String>, Option<String>) = (params.optional("actor")?, params.optional("session")?);
    params.finish()?;
    let mut candidate = Candidate::new(&text).scope(scope);
    if dispatcher.config.remember_writes_files {
        let Written { path, line, .. } = reader.write_unreviewed(candidate)?;
        return Ok(json!({ "bypassedReview": true, "file": path.to_string_lossy(), "line": line, "scope": scope }));
    }
    if let Some(session) = &session {
        candidate = candidate.seen_in_session(session, None);
    }
    let captured = reader.propose(candidate, actor.as_deref().unwrap_or("model"))?;
    let command = dispatcher.command_to_vouch_for(&captured.id);
    Ok(json!({
        "bypassedReview": false,
        "file": dispatcher.config.location(),
        "id": captured.id,
        "status": captured.status,
        "folded": captured.folded,
        "command": (captured.status == Status::Quarantine).then_some(command),
        "scope": scope,
        "scopeIsServed": dispatcher.config.scopes.contains(&scope),
    }))
}
