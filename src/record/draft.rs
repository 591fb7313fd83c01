//! A candidate's fields, and the rules that they must meet.

use std::borrow::Cow;

use validator::{Validate, ValidationError};

use super::{
    Evidence, Globs, Kind, MemoryId, Privacy, Problem, Scope, Sighting, Timestamp, Wording, hidden, quoted, secrets,
    shell,
};

const MAX_TEXT_BYTES: usize = 16 * 1024;
pub(crate) const MAX_LABEL_BYTES: usize = 256;
const MAX_REFERENCE_BYTES: usize = 2048;
pub(crate) const MAX_EVIDENCE: usize = 64;
/// Of triggers, and of commands.
pub(crate) const MAX_CUES: usize = 32;

/// The tag of a text that looks as if it held a secret, and of which a person has said that it does not.
pub(crate) const NOT_A_SECRET: &str = "not-a-secret";
/// The tag of an imported memory that is served whatever its file says.
pub(crate) const KEPT: &str = "kept-from-file";

#[derive(Clone, Debug, Default, Validate)]
#[expect(clippy::struct_excessive_bools, reason = "they are unrelated")]
pub(crate) struct Draft {
    #[validate(custom(function = valid_id))]
    pub id: Option<String>,
    #[validate(custom(function = valid_text))]
    pub text: String,
    pub scope: Scope,
    pub privacy: Privacy,
    /// It was asked for, so no earlier import's stands in for it.
    pub has_own_privacy: bool,
    #[validate(custom(function = valid_label))]
    pub canonical_key: Option<String>,
    #[validate(length(max = 64, message = "has more than the limit of 64 tags"), custom(function = valid_tags))]
    pub tags: Vec<String>,
    pub kind: Option<Kind>,
    pub pinned: bool,
    #[validate(length(max = 64, message = "has more than the limit of 64 globs"), custom(function = valid_paths))]
    pub paths: Vec<String>,
    #[validate(custom(function = valid_triggers))]
    pub triggers: Vec<String>,
    #[validate(custom(function = valid_commands))]
    pub commands: Vec<String>,
    /// An import worked them out, so they are no reason to store a text a second time.
    pub has_derived_cues: bool,
    pub evidence: Vec<Evidence>,
    /// The checks to attach, in place of those that its text would give.
    pub checks: Option<Vec<Evidence>>,
    /// What it says, if it is a unit of a Markdown file.
    pub wording: Option<Wording>,
    /// The origin of the memory that it is an edit of.
    pub origin: Option<Evidence>,
    /// The memory that an earlier import made of this unit.
    pub same_as: Option<MemoryId>,
    /// The text that it would have had before its heading was renamed.
    pub former_text: Option<String>,
    /// The memories that its file lacks, and had under its former name.
    pub left_behind: Vec<MemoryId>,
    pub replaces: Option<MemoryId>,
    pub absorbs: Vec<MemoryId>,
    pub heard: Vec<Sighting>,
    #[validate(range(min = 0.0, max = 1.0, message = "must be from 0 to 1"), custom(function = is_a_number))]
    pub confidence: Option<f64>,
    #[validate(range(min = 1, message = "must be at least 1"))]
    pub max_tokens: Option<u32>,
    pub created_at: Option<Timestamp>,
    pub review_by: Option<Timestamp>,
    pub expires_at: Option<Timestamp>,
    pub session: Option<String>,
    pub step: Option<u32>,
    pub file: Option<String>,
    pub line: Option<usize>,
    pub section: Option<String>,
    /// The input itself says that a model wrote it. That is believed, since it only lowers trust.
    pub from_model: bool,
    /// A person has said that the text holds no secret. No JSON can set this.
    pub is_cleared: bool,
    /// What was wrong with the JSON that this was read from.
    pub unreadable: Vec<Problem>,
    pub ignored: Vec<String>,
}

impl Draft {
    /// Returns all that is wrong with the fields, as far as that can be told without a registry.
    pub(crate) fn problems(&self) -> Vec<Problem> {
        let mut problems = self.unreadable.clone();
        let errors = self.validate().err().unwrap_or_default();
        for (field, errors) in errors.field_errors() {
            let field = field.replace("_key", "Key").replace("_tokens", "Tokens");
            // A field that could not be read has a default in its place, which is not the caller's fault.
            if !self.unreadable.iter().any(|problem| [&*field, "candidate"].contains(&&*problem.field)) {
                let messages = errors.iter().filter_map(|error| error.message.as_ref());
                problems.extend(messages.map(|message| Problem::new(&field, message)));
            }
        }
        if !self.is_cleared && !problems.iter().any(|problem| problem.field == "text") {
            let message = without_secrets(&self.text).err().and_then(|error| error.message);
            problems.extend(message.map(|message| Problem::new("text", message)));
        }
        problems.extend(evidence_problems(&self.evidence));
        problems.sort_by(|a, b| a.field.cmp(&b.field));
        problems
    }

    /// Puts an override on the record, and takes away a tag that only claims one.
    pub(crate) fn tag_if_cleared(&mut self) {
        self.tags.retain(|tag| tag != NOT_A_SECRET);
        self.tags.extend((self.is_cleared && secrets::find(&self.text).is_some()).then(|| NOT_A_SECRET.to_owned()));
    }
}

fn evidence_problems(evidence: &[Evidence]) -> Vec<Problem> {
    if evidence.len() > MAX_EVIDENCE {
        return vec![Problem::new("evidence", format!("has more than the limit of {MAX_EVIDENCE} entries"))];
    }
    let mut problems = Vec::new();
    for (index, entry) in evidence.iter().enumerate() {
        let uri = not_blank(&entry.uri).and_then(|()| one_line(&entry.uri, MAX_REFERENCE_BYTES));
        for (name, outcome) in [("uri", uri), ("locator", storable(&entry.locator, MAX_REFERENCE_BYTES))] {
            let message = outcome.err().and_then(|error| error.message);
            problems.extend(message.map(|message| Problem::new(format!("evidence[{index}].{name}"), message)));
        }
    }
    problems
}

/// Returns why lines read from a cited file may not be stored.
pub(crate) fn quote_fault(quote: &str) -> Option<Cow<'static, str>> {
    within(quote, MAX_TEXT_BYTES).and_then(|()| without_secrets(quote)).err()?.message
}

/// Returns why `label` cannot be a name, such as a project's.
pub(crate) fn label_fault(label: &str) -> Option<Cow<'static, str>> {
    valid_label(label).err()?.message
}

type Checked = Result<(), ValidationError>;

fn fault(message: impl Into<Cow<'static, str>>) -> Checked {
    Err(ValidationError::new("invalid").with_message(message.into()))
}

fn valid_id(id: &str) -> Checked {
    id.parse::<MemoryId>().map_or_else(|error| fault(error.to_string()), |_| without_secrets(id))
}

fn valid_text(text: &str) -> Checked {
    not_blank(text).and_then(|()| visible(text, MAX_TEXT_BYTES))
}

fn valid_label(label: &str) -> Checked {
    not_blank(label).and_then(|()| one_line(label, MAX_LABEL_BYTES))
}

fn valid_tags(tags: &[String]) -> Checked {
    tags.iter().take(64).try_for_each(|tag| valid_label(tag))
}

fn valid_paths(paths: &[String]) -> Checked {
    paths.iter().take(64).try_for_each(|path| {
        valid_label(path)?;
        Globs::check(path).or_else(|error| fault(format!("{} is not a glob: {}", quoted(path), error.kind())))
    })
}

fn valid_triggers(triggers: &[String]) -> Checked {
    if triggers.len() > MAX_CUES {
        return fault(format!("has more than the limit of {MAX_CUES} entries"));
    }
    valid_tags(triggers)
}

fn valid_commands(commands: &[String]) -> Checked {
    valid_triggers(commands)?;
    match commands.iter().find(|command| shell::simple_commands(command).len() != 1) {
        Some(command) => fault(format!("{} is not the start of one command, such as `git commit`", quoted(command))),
        None => Ok(()),
    }
}

fn is_a_number(value: f64) -> Checked {
    if value.is_nan() { fault("must be a number from 0 to 1") } else { Ok(()) }
}

fn not_blank(value: &str) -> Checked {
    if value.trim().is_empty() { fault("must not be empty") } else { Ok(()) }
}

fn one_line(value: &str, limit: usize) -> Checked {
    storable(value, limit)?;
    if value.contains(char::is_control) { fault("must be one line, without control characters") } else { Ok(()) }
}

fn storable(value: &str, limit: usize) -> Checked {
    visible(value, limit).and_then(|()| without_secrets(value))
}

fn visible(value: &str, limit: usize) -> Checked {
    within(value, limit)?;
    let nul = value.find('\0').map(|offset| (offset, '\0'));
    if let Some((offset, character)) = hidden::hidden_characters(value).next().or(nul) {
        let (code, place) = (u32::from(character), position(value, offset));
        return fault(format!("has the hidden character U+{code:04X} at {place}; remove it"));
    }
    Ok(())
}

fn within(value: &str, limit: usize) -> Checked {
    match value.len() {
        length if length <= limit => Ok(()),
        length if limit >= 1024 => fault(format!("has {length} bytes, over the limit of {} KiB", limit / 1024)),
        length => fault(format!("has {length} bytes, over the limit of {limit}")),
    }
}

fn without_secrets(value: &str) -> Checked {
    let Some((kind, offset)) = secrets::find(value) else { return Ok(()) };
    let place = position(value, offset);
    fault(format!("seems to hold a secret at {place}: {kind}; say where it is kept instead"))
}

fn position(value: &str, offset: usize) -> String {
    let before = &value[..offset];
    let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
    if value.contains('\n') {
        format!("line {}, column {column}", before.matches('\n').count() + 1)
    } else {
        format!("column {column}")
    }
}
