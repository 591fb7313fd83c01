//! Makes the text that a conversation gains at one event.

use governed_memory::conversation::{Part, Receipt, Retraction};
use governed_memory::{Reader, Reason, Request};

use super::session::State;
use crate::failure::Failure;

/// Beyond it Claude Code puts the text in a file, and Codex cuts out its middle.
pub const MAX_BYTES: usize = 10_000;
const MAX_NOTICE_BYTES: usize = 2000;
const MAX_RESTORED: usize = 32;

pub struct Context {
    pub text: String,
    pub withdraws: bool,
    /// The memories that can never be sent, and that the person has not heard of yet.
    pub too_large: Vec<String>,
}

/// What does not fit is not recorded, so it can come with a later event.
pub fn next(reader: &Reader, request: Request, state: &mut State) -> Result<Context, Failure> {
    let parsed = |names: &[String]| names.iter().filter_map(|name| name.parse().ok()).collect::<Vec<Receipt>>();
    let (held, lost) = (parsed(&state.held), parsed(&state.lost));
    let wanted = if std::mem::take(&mut state.restores) { MAX_RESTORED } else { 0 };
    let mut update = reader.update(request, &held, &lost[lost.len().saturating_sub(wanted)..])?;
    if !lost.is_empty() {
        update.retractions.extend(reader.update(Request::pinned(), &lost, &[])?.retractions);
    }

    // An agent that steps into another folder has not made this project's notes untrue.
    update.retractions.retain(|retraction| retraction.reason != Reason::Scope);

    let (mut text, named) = notice(&update.retractions);
    let sent = add_blocks(&mut text, &update.parts);
    state.held.retain(|name| !named.contains(name));
    state.lost.retain(|name| !named.contains(name) && !sent.contains(name));
    state.held.extend(sent);
    let mut too_large = too_large(&update.parts);
    too_large.retain(|id| !state.too_large.contains(id));
    state.too_large.extend_from_slice(&too_large);
    Ok(Context { text: text.trim_end().to_owned(), withdraws: !named.is_empty(), too_large })
}

/// Returns the ids of the memories that would not fit in a block of their own.
fn too_large(parts: &[Part]) -> Vec<String> {
    let frame: usize = parts.iter().filter(|part| part.receipt.is_none()).take(2).map(|part| part.text.len()).sum();
    let oversize = parts.iter().filter(|part| frame + part.text.len() > MAX_BYTES);
    oversize.filter_map(|part| Some(part.receipt.as_ref()?.id().to_string())).collect()
}

/// Returns the notice, and the receipts of the memories that it names.
fn notice(retractions: &[Retraction]) -> (String, Vec<String>) {
    let mut bytes = 0;
    let receipts = retractions.iter().map(|retraction| &retraction.receipt).take_while(|receipt| {
        bytes += receipt.id().len() + ", ".len();
        bytes <= MAX_NOTICE_BYTES
    });
    let (ids, named): (Vec<&str>, Vec<String>) =
        receipts.map(|receipt| (receipt.id().as_str(), receipt.to_string())).unzip();
    let text = format!("[These earlier notes from memory no longer hold: {}]\n", ids.join(", "));
    (if ids.is_empty() { String::new() } else { text }, named)
}

/// Adds whole memories, each in its frame, and returns their receipts.
fn add_blocks(text: &mut String, parts: &[Part]) -> Vec<String> {
    let mut sent = Vec::new();
    let frames: Vec<usize> = (0..parts.len()).filter(|&index| parts[index].receipt.is_none()).collect();
    for frame in frames.chunks_exact(2) {
        let (opening, closing, mut entries) = (&parts[frame[0]].text, &parts[frame[1]].text, String::new());
        for part in &parts[frame[0] + 1..frame[1]] {
            if text.len() + opening.len() + entries.len() + part.text.len() + closing.len() <= MAX_BYTES {
                entries.push_str(&part.text);
                sent.extend(part.receipt.as_ref().map(Receipt::to_string));
            }
        }
        if !entries.is_empty() {
            text.extend([&**opening, &entries, closing]);
        }
    }
    sent
}
