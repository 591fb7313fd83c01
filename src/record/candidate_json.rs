//! Reads a candidate from JSON, noting each bad field instead of stopping at the first.

use std::str::FromStr;

use serde_json::{Map, Value};

use super::{Candidate, Evidence, Level, ParseError, Problem, Role, Timestamp, quoted};

impl Candidate {
    /// Reads the form that hosts send, in which all twelve fields must be present.
    ///
    /// They are `id`, `text`, `scope`, `privacy`, `canonicalKey`, `tags`, `evidence`, `createdAt`, `reviewBy`,
    /// `expiresAt` (which may be null), `confidence` and `maxTokens`. It may add `kind`, `pinned`, `paths`,
    /// `triggers`, `commands` and `provenance`. Whatever is wrong with it is reported when it is captured.
    pub fn from_json(json: &str) -> Self {
        read(json, Need::Everything)
    }

    /// Like [`Candidate::from_json`], but only `text` must be present.
    pub fn from_partial_json(json: &str) -> Self {
        read(json, Need::Text)
    }

    pub(crate) fn unreadable(message: impl std::fmt::Display) -> Self {
        let mut candidate = Self::new("");
        candidate.0.unreadable.push(Problem::new("candidate", message));
        candidate
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Need {
    Everything,
    Text,
}

fn read(json: &str, need: Need) -> Candidate {
    let object = match serde_json::from_str(json) {
        Ok(Value::Object(object)) => object,
        Ok(other) => return Candidate::unreadable(expected("an object with a `text`", &other)),
        // The caller knows which line of its file this is.
        Err(error) => return Candidate::unreadable(format!("is not JSON: {error}").replace(" line 1 ", " ")),
    };
    let mut problems = Vec::new();
    let mut fields = Fields::new(object, String::new(), Need::Everything, &mut problems);
    let mut candidate = Candidate::new(&fields.required("text", string).unwrap_or_default());
    fields.need = need;

    let draft = &mut candidate.0;
    draft.id = fields.required("id", label);
    draft.scope = fields.required("scope", word).unwrap_or_default();
    draft.privacy = fields.required("privacy", word).unwrap_or_default();
    draft.canonical_key = fields.required("canonicalKey", label);
    draft.tags = fields.required("tags", labels).unwrap_or_default();
    draft.created_at = fields.required("createdAt", time);
    draft.review_by = fields.required("reviewBy", time);
    draft.expires_at = fields.nullable("expiresAt", time);
    draft.confidence = fields.required("confidence", number);
    draft.max_tokens = fields.required("maxTokens", count);
    draft.kind = fields.optional("kind", word);
    draft.pinned = fields.optional("pinned", boolean).unwrap_or_default();
    draft.paths = fields.optional("paths", labels).unwrap_or_default();
    draft.triggers = fields.optional("triggers", labels).unwrap_or_default();
    draft.commands = fields.optional("commands", labels).unwrap_or_default();
    let evidence = fields.required("evidence", list).unwrap_or_default();
    let provenance = fields.optional("provenance", object_of);
    draft.ignored = fields.rest.into_iter().map(|(name, _)| quoted(&name).replace('`', "")).collect();

    let entries = evidence.into_iter().enumerate();
    draft.evidence = entries.filter_map(|(index, entry)| read_evidence(entry, index, need, &mut problems)).collect();
    if let Some(provenance) = provenance {
        candidate = read_provenance(candidate, provenance, &mut problems);
    }
    candidate.0.unreadable = problems;
    candidate
}

fn read_evidence(entry: Value, index: usize, need: Need, problems: &mut Vec<Problem>) -> Option<Evidence> {
    let name = format!("evidence[{index}]");
    let object = object_of(entry).map_err(|message| problems.push(Problem::new(&name, message))).ok()?;
    let mut fields = Fields::new(object, format!("{name}."), Need::Everything, problems);
    let uri = fields.required("uri", string);
    fields.need = need;
    let locator = fields.required("locator", label).unwrap_or_default();
    let level = fields.required("level", word).unwrap_or(Level::C);
    let verified = fields.required("verified", boolean).unwrap_or_default();
    Some(Evidence { verified, ..Evidence::new(&uri?, &locator, level) })
}

fn read_provenance(mut candidate: Candidate, object: Map<String, Value>, problems: &mut Vec<Problem>) -> Candidate {
    let mut fields = Fields::new(object, "provenance.".into(), Need::Text, problems);
    candidate.0.from_model = fields.optional("role", word) == Some(Role::Agent);
    if let Some(session) = fields.optional("session", label) {
        candidate = candidate.seen_in_session(&session, None);
    }
    if let Some(section) = fields.optional("section", string) {
        candidate = candidate.in_section(&section);
    }
    candidate.0.step = fields.optional("step", count);
    candidate.0.file = fields.optional("file", string);
    candidate.0.line = fields.optional("line", count).and_then(|line| line.try_into().ok());
    candidate
}

type Read<T> = Result<T, String>;

/// The fields of an object that have not been taken yet.
struct Fields<'a> {
    rest: Vec<(String, Value)>,
    prefix: String,
    need: Need,
    problems: &'a mut Vec<Problem>,
}

impl<'a> Fields<'a> {
    fn new(object: Map<String, Value>, prefix: String, need: Need, problems: &'a mut Vec<Problem>) -> Self {
        Self { rest: object.into_iter().collect(), prefix, need, problems }
    }

    fn required<T>(&mut self, name: &str, read: fn(Value) -> Read<T>) -> Option<T> {
        match self.take(name) {
            None | Some(Value::Null) if self.need == Need::Everything => self.note(name, "is missing"),
            value => self.read(name, value?, read),
        }
    }

    fn nullable<T>(&mut self, name: &str, read: fn(Value) -> Read<T>) -> Option<T> {
        match self.take(name) {
            None if self.need == Need::Everything => self.note(name, "is missing"),
            value => self.read(name, value?, read),
        }
    }

    fn optional<T>(&mut self, name: &str, read: fn(Value) -> Read<T>) -> Option<T> {
        let value = self.take(name)?;
        self.read(name, value, read)
    }

    /// Takes a field under any spelling, so that `Privacy` or `expires_at` is not dropped as unknown.
    fn take(&mut self, name: &str) -> Option<Value> {
        let spells = |key: &str| {
            let letters = key.bytes().filter(|byte| !b"_- ".contains(byte));
            letters.map(|byte| byte.to_ascii_lowercase()).eq(name.bytes().map(|byte| byte.to_ascii_lowercase()))
        };
        let mut values: Vec<_> = self.rest.extract_if(.., |(key, _)| spells(key)).collect();
        if values.len() > 1 {
            self.note::<()>(name, "is given twice, in different spellings");
        }
        values.pop().map(|(_, value)| value)
    }

    fn read<T>(&mut self, name: &str, value: Value, read: fn(Value) -> Read<T>) -> Option<T> {
        // Exports write an empty string where they have no value.
        if value.is_null() || (self.need == Need::Text && value == "") {
            return None;
        }
        read(value).map_or_else(|message| self.note(name, &message), Some)
    }

    fn note<T>(&mut self, name: &str, message: &str) -> Option<T> {
        self.problems.push(Problem::new(format!("{}{name}", self.prefix), message));
        None
    }
}

fn expected(wanted: &str, found: &Value) -> String {
    let found = match found {
        Value::Array(_) => "a list".to_owned(),
        Value::Object(_) => "an object".to_owned(),
        Value::String(_) => "a string".to_owned(),
        scalar => format!("`{scalar}`"),
    };
    format!("must be {wanted}, not {found}")
}

fn string(value: Value) -> Read<String> {
    match value {
        Value::String(text) => Ok(text),
        other => Err(expected("a string", &other)),
    }
}

/// Other tools number their records, and cite a line by a bare number.
fn label(value: Value) -> Read<String> {
    match value {
        Value::Number(number) if !number.is_f64() => Ok(number.to_string()),
        other => string(other).map(|text| text.trim().to_owned()),
    }
}

fn labels(value: Value) -> Read<Vec<String>> {
    list(value)?.into_iter().map(|item| label(item).map_err(|message| format!("each item {message}"))).collect()
}

fn list(value: Value) -> Read<Vec<Value>> {
    match value {
        Value::Array(items) => Ok(items),
        other => Err(expected("a list", &other)),
    }
}

fn object_of(value: Value) -> Read<Map<String, Value>> {
    match value {
        Value::Object(object) => Ok(object),
        other => Err(expected("an object", &other)),
    }
}

fn word<T: FromStr<Err = ParseError>>(value: Value) -> Read<T> {
    string(value)?.parse().map_err(|error: ParseError| error.to_string())
}

fn time(value: Value) -> Read<Timestamp> {
    word(value)
}

#[expect(clippy::needless_pass_by_value, reason = "all readers share one signature")]
fn boolean(value: Value) -> Read<bool> {
    value.as_bool().ok_or_else(|| expected("true or false", &value))
}

/// Spreadsheets export numbers in quotes.
fn numeric(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())
}

#[expect(clippy::needless_pass_by_value, reason = "all readers share one signature")]
fn number(value: Value) -> Read<f64> {
    numeric(&value).ok_or_else(|| expected("a number", &value))
}

#[expect(clippy::needless_pass_by_value, reason = "all readers share one signature")]
fn count(value: Value) -> Read<u32> {
    // Going through its text accepts `64.0`, as tools that know only floats write it.
    let whole = numeric(&value).and_then(|number| number.to_string().parse().ok());
    whole.ok_or_else(|| expected("a whole number from 1 to 4294967295", &value))
}
