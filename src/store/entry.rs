//! One line of the registry's records, with what has been worked out from it.

use std::sync::OnceLock;

use serde_json::Value;

use super::{LineHash, to_line};
use crate::record::text::Fingerprint;
use crate::record::{MemoryId, Record, Status, Tombstone};
use crate::signing::{Seal, Unsigned, seals_of};

/// An immutable line. A change makes a new entry, so nothing remembered here can go out of date.
#[derive(Debug)]
pub(crate) struct Entry {
    /// Written back as it is: a write then costs no serialising, and a bad line stays untouched.
    line: Box<str>,
    mark: LineHash,
    body: Body,
    fingerprints: OnceLock<Fingerprints>,
    seals: OnceLock<Result<Vec<Seal>, Unsigned>>,
}

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "nearly every entry is a record")]
pub(crate) enum Body {
    Record(Record),
    Erased(Tombstone),
    Damaged(Damaged),
}

/// What can be made out of a bad line: enough to name it, withdraw it and erase it.
#[derive(Clone, Debug)]
pub(crate) struct Damaged {
    pub id: Option<MemoryId>,
    pub status: Status,
    pub text: String,
    pub cause: String,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Fingerprints {
    pub text: Fingerprint,
    pub gist: Fingerprint,
    pub key: Fingerprint,
}

impl Fingerprints {
    pub(crate) fn of(text: &str, key: &str) -> Self {
        Self { text: Fingerprint::of_text(text), gist: Fingerprint::of_gist(text), key: Fingerprint::of_key(key) }
    }
}

impl Entry {
    pub(crate) fn of_record(record: Record) -> Self {
        Self::new(&to_line(&record), Body::Record(record))
    }

    pub(crate) fn of_tombstone(tombstone: Tombstone) -> Self {
        Self::new(&to_line(&tombstone), Body::Erased(tombstone))
    }

    /// `line` is valid JSON of any shape.
    pub(super) fn parse(line: &str) -> Self {
        match serde_json::from_str::<Record>(line) {
            Ok(record) if matches!(record.status, Status::Erased | Status::Damaged) => {
                Self::damaged(line, "it has content, and a status that has none")
            }
            // Someone reformatted the file; the next write restores one record a line.
            Ok(record) if line.contains('\n') => Self::of_record(record),
            Ok(record) => Self::new(line, Body::Record(record)),
            Err(error) => match serde_json::from_str::<Tombstone>(line) {
                Ok(tombstone) if tombstone.status == Status::Erased => Self::of_tombstone(tombstone),
                _ => Self::damaged(line, error.to_string().split(" at line ").next().unwrap_or_default()),
            },
        }
    }

    pub(super) fn damaged(line: &str, cause: &str) -> Self {
        let value: Value = serde_json::from_str(line).unwrap_or_default();
        let field = |name| value.get(name).and_then(Value::as_str).unwrap_or_default();
        let status = field("status").parse().ok().filter(|status| matches!(status, Status::Rejected | Status::Revoked));
        let damaged = Damaged {
            id: field("id").parse().ok(),
            status: status.unwrap_or(Status::Damaged),
            text: field("text").to_owned(),
            cause: crate::record::text::remark(cause),
        };
        Self::new(line, Body::Damaged(damaged))
    }

    fn new(line: &str, body: Body) -> Self {
        Self {
            line: line.into(),
            mark: LineHash::of(line.as_bytes()),
            body,
            fingerprints: OnceLock::new(),
            seals: OnceLock::new(),
        }
    }

    #[cfg(feature = "postgres")]
    pub(super) fn marked(self, mark: LineHash) -> Self {
        Self { mark, ..self }
    }

    pub(crate) fn line(&self) -> &str {
        &self.line
    }

    pub(super) fn mark(&self) -> LineHash {
        self.mark
    }

    pub(crate) fn body(&self) -> &Body {
        &self.body
    }

    pub(crate) fn record(&self) -> Option<&Record> {
        match &self.body {
            Body::Record(record) => Some(record),
            Body::Erased(_) | Body::Damaged(_) => None,
        }
    }

    pub(crate) fn id(&self) -> Option<&MemoryId> {
        match &self.body {
            Body::Record(record) => Some(&record.id),
            Body::Erased(tombstone) => Some(&tombstone.id),
            Body::Damaged(damaged) => damaged.id.as_ref(),
        }
    }

    pub(crate) fn status(&self) -> Status {
        match &self.body {
            Body::Record(record) => record.status,
            Body::Erased(_) => Status::Erased,
            Body::Damaged(damaged) => damaged.status,
        }
    }

    pub(crate) fn text(&self) -> &str {
        match &self.body {
            Body::Record(record) => &record.text,
            Body::Erased(_) => "",
            Body::Damaged(damaged) => &damaged.text,
        }
    }

    /// Whether it has, or before its erasure had, this text.
    pub(crate) fn stands_for(&self, text: &str) -> bool {
        match &self.body {
            Body::Erased(tombstone) => tombstone.text_hash == Tombstone::hash(&tombstone.salt, text),
            _ => self.fingerprints().text == Fingerprint::of_text(text),
        }
    }

    pub(crate) fn fingerprints(&self) -> Fingerprints {
        *self
            .fingerprints
            .get_or_init(|| Fingerprints::of(self.text(), self.record().map_or("", |record| &record.canonical_key)))
    }

    /// Verifies the signatures on first use.
    pub(crate) fn seals(&self) -> Result<&[Seal], Unsigned> {
        let seals = self.seals.get_or_init(|| match &self.body {
            Body::Record(record) => seals_of(record),
            Body::Erased(_) => Err(Unsigned::NoSignature),
            Body::Damaged(damaged) => Err(Unsigned::Damaged(damaged.cause.clone())),
        });
        seals.as_deref().map_err(Unsigned::clone)
    }

    /// Returns the entry with a final status and without its signatures, even if it is damaged.
    pub(crate) fn withdrawn(&self, status: Status) -> Self {
        if let Body::Record(record) = &self.body {
            let mut record = record.clone();
            record.withdraw(status);
            return Self::of_record(record);
        }
        let mut object: serde_json::Map<String, Value> = serde_json::from_str(&self.line).unwrap_or_default();
        object.insert("status".into(), status.as_str().into());
        object.insert("approvals".into(), Value::Array(Vec::new()));
        Self::parse(&to_line(&object))
    }
}
