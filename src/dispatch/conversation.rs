//! The methods for a host that keeps a conversation's receipts itself.

use std::collections::HashSet;

use serde::Deserialize;
use serde_json::{Value, json};

use super::Fault;
use super::params::Params;
use crate::conversation::lines_of;
use crate::record::text::Fingerprint;
use crate::registry::{Context, Reader};
use crate::selection::{LoadedLine, is_topic_list};

/// An instruction file, as the conversation has it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    file: String,
    text: String,
}

pub(super) fn update(reader: &Reader, mut params: Params) -> Result<Value, Fault> {
    let request = params.request()?.ok_or_else(|| Fault::InvalidParams("`prompt` is missing".into()))?;
    let (held, lost) = (params.parsed_list("held")?, params.parsed_list("lost")?);
    let (mut lines, asides) = (loaded_lines(&mut params)?, params.optional::<Vec<String>>("asides")?);
    params.finish()?;

    let loaded = texts_of(&lines);
    lines.retain(|line| !asides.iter().flatten().any(|said| said.contains(&format!(" {} (", line.place))));
    // A host that does not pass `asides` back would get the topics at every step.
    let lacks_topics = asides.is_some_and(|asides| !asides.iter().any(|said| is_topic_list(said)));
    let context = Context { loaded, lines: &|_| lines.clone(), withdrawals: None, lacks_topics };
    Ok(json!(reader.registry().update_in(&context, &request, &held, &lost)?))
}

pub(super) fn before_command(reader: &Reader, mut params: Params) -> Result<Value, Fault> {
    let (command, sent) = (params.required::<String>("command")?, params.parsed_list("sent")?);
    let (loaded, recipient) = (texts_of(&loaded_lines(&mut params)?), params.recipient()?);
    params.finish()?;
    let contents = reader.registry().before_command(&command, &sent, &[], &loaded, usize::MAX)?;
    if let Some(recipient) = recipient {
        reader.registry().note_delivery(&recipient, &contents);
    }
    Ok(json!({ "parts": contents.parts }))
}

fn loaded_lines(params: &mut Params) -> Result<Vec<LoadedLine>, Fault> {
    let files: Vec<File> = params.optional("loaded")?.unwrap_or_default();
    Ok(files.iter().flat_map(|File { file, text }| lines_of(file, text)).collect())
}

fn texts_of(lines: &[LoadedLine]) -> HashSet<Fingerprint> {
    lines.iter().flat_map(|line| line.fingerprints).collect()
}
