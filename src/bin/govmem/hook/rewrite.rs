//! Answers a host that lets us change what it was sent before.

use std::path::Path;

use governed_memory::conversation::{without_any, without_withdrawn};
use governed_memory::dispatch::Failure;
use governed_memory::{Config, Place, Reader};
use serde_json::{Value, json};

use super::event::Event;

/// While the registry cannot be read, no memory is known to hold, so all are left out. They return with it.
pub fn answer(event: &Event, config: Result<Config, Failure>, folder: &Path) -> Value {
    let mut request = event.llm_request.clone();
    let messages = request["messages"].as_array().into_iter().flatten();
    let contents = messages.map(|message| message["content"].as_str().unwrap_or_default());
    let before: Vec<&str> = event.texts.iter().map(String::as_str).chain(contents).collect();
    let checked = || Ok::<_, Failure>(without_withdrawn(&Reader::open(config?, Place::folder(folder))?, &before)?);
    let after = checked().unwrap_or_else(|_| before.iter().map(|text| without_any(text)).collect());
    if event.hook_event_name != "BeforeModel" {
        return json!({ "texts": after });
    }
    // Gemini CLI joins the parts of each message that it is handed back.
    if after == before {
        return json!({});
    }
    for (message, text) in request["messages"].as_array_mut().into_iter().flatten().zip(after) {
        if let Some(content) = message.get_mut("content").filter(|content| content.is_string()) {
            *content = text.into();
        }
    }
    json!({ "hookSpecificOutput": { "hookEventName": "BeforeModel", "llm_request": request } })
}
