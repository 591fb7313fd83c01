//! One line of the registry's records, with what has been worked out from it.

use std::sync::OnceLock;

use bytemuck::{Pod, Zeroable};
use serde_json::Value;

use super::layout::id_and_status;
use super::{LineHash, to_line};
use crate::record::text::Fingerprint;
use crate::record::{Digest, MemoryId, Probe, Record, Status, Tombstone};
use crate::signing::{Proofs, Seal, Unsigned, seals_of};

/// An immutable line. A change makes a new entry, so nothing remembered here can go out of date.
#[derive(Debug)]
pub(crate) struct Entry {
    /// Written back as it is: a write then costs no serialising, and a bad line stays untouched.
    line: Box<str>,
    mark: LineHash,
    id: Option<MemoryId>,
    status: Status,
    traits: Traits,
    body: OnceLock<Box<Body>>,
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

impl Damaged {
    fn of(line: &str, cause: &str) -> Self {
        let value: Value = serde_json::from_str(line).unwrap_or_default();
        let field = |name| value.get(name).and_then(Value::as_str).unwrap_or_default();
        let status = field("status").parse().ok().filter(|status| matches!(status, Status::Rejected | Status::Revoked));
        Self {
            id: field("id").parse().ok(),
            status: status.unwrap_or(Status::Damaged),
            text: field("text").to_owned(),
            cause: crate::record::text::remark(cause),
        }
    }
}

/// What passes over all entries ask of a record, to pick the few that they must parse.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Traits {
    pub tokens: u32,
    /// The oldest that can hold it, or 0 if it is no record.
    format: u16,
    flags: u16,
}

impl Traits {
    const PINNED: u16 = 1;
    const HAS_SUPERSEDED: u16 = 2;
    const STARTED_OVER: u16 = 4;
    const HAS_A_SCRIPT: u16 = 8;

    fn of(record: &Record) -> Self {
        let has_superseded = record.approvals.iter().any(|signed| !signed.approval.supersedes.is_empty());
        let flags = [
            (Self::PINNED, record.pinned),
            (Self::HAS_SUPERSEDED, has_superseded),
            (Self::STARTED_OVER, record.turned_down_before.is_some()),
            (Self::HAS_A_SCRIPT, record.evidence.iter().any(|it| matches!(it.probe(), Some((Probe::RuleScript, _))))),
        ];
        Self {
            tokens: record.tokens,
            format: record.format().try_into().unwrap_or(u16::MAX),
            flags: flags.into_iter().filter_map(|(flag, is_set)| is_set.then_some(flag)).sum(),
        }
    }

    pub(crate) fn is_record(self) -> bool {
        self.format > 0
    }

    pub(super) fn format(self) -> u32 {
        self.format.into()
    }

    pub(crate) fn is_pinned(self) -> bool {
        self.flags & Self::PINNED != 0
    }

    pub(crate) fn has_superseded(self) -> bool {
        self.flags & Self::HAS_SUPERSEDED != 0
    }

    pub(crate) fn has_a_script(self) -> bool {
        self.flags & Self::HAS_A_SCRIPT != 0
    }

    pub(crate) fn was_started_over(self) -> bool {
        self.flags & Self::STARTED_OVER != 0
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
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
        Self::new(line, Body::Damaged(Damaged::of(line, cause)))
    }

    fn new(line: &str, body: Body) -> Self {
        let (id, status, traits) = match &body {
            Body::Record(record) => (Some(record.id.clone()), record.status, Traits::of(record)),
            Body::Erased(tombstone) => (Some(tombstone.id.clone()), Status::Erased, Traits::default()),
            Body::Damaged(damaged) => (damaged.id.clone(), damaged.status, Traits::default()),
        };
        Self {
            line: line.into(),
            mark: LineHash::of(line.as_bytes()),
            id,
            status,
            traits,
            body: Box::new(body).into(),
            fingerprints: OnceLock::new(),
            seals: OnceLock::new(),
        }
    }

    /// Takes a line that is known to be a sound record, and leaves the parsing for later.
    pub(super) fn unparsed(line: &str, mark: LineHash, traits: Traits, fingerprints: Fingerprints) -> Option<Self> {
        let (id, status) = id_and_status(line.as_bytes())?;
        Some(Self {
            line: line.into(),
            mark,
            id: Some(id.parse().ok()?),
            status,
            traits,
            body: OnceLock::new(),
            fingerprints: fingerprints.into(),
            seals: OnceLock::new(),
        })
    }

    pub(super) fn copy_if_unparsed(&self) -> Option<Self> {
        self.body.get().is_none().then(|| Self::unparsed(&self.line, self.mark, self.traits, self.fingerprints()))?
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
        self.body.get_or_init(|| {
            Box::new(
                serde_json::from_str(&self.line)
                    .map_or_else(|error| Body::Damaged(Damaged::of(&self.line, &error.to_string())), Body::Record),
            )
        })
    }

    pub(crate) fn traits(&self) -> Traits {
        self.traits
    }

    pub(crate) fn record(&self) -> Option<&Record> {
        match self.body() {
            Body::Record(record) => Some(record),
            Body::Erased(_) | Body::Damaged(_) => None,
        }
    }

    pub(crate) fn id(&self) -> Option<&MemoryId> {
        self.id.as_ref()
    }

    pub(crate) fn status(&self) -> Status {
        self.status
    }

    pub(crate) fn text(&self) -> &str {
        match self.body() {
            Body::Record(record) => &record.text,
            Body::Erased(_) => "",
            Body::Damaged(damaged) => &damaged.text,
        }
    }

    /// Whether it has, or before its erasure had, this text.
    pub(crate) fn stands_for(&self, text: &str) -> bool {
        match self.tombstone() {
            Some(tombstone) => tombstone.text_hash == Tombstone::hash(&tombstone.salt, text),
            None => self.fingerprints().text == Fingerprint::of_text(text),
        }
    }

    /// It parses no record to find that out.
    pub(crate) fn tombstone(&self) -> Option<&Tombstone> {
        match &**self.body.get()? {
            Body::Erased(tombstone) => Some(tombstone),
            Body::Record(_) | Body::Damaged(_) => None,
        }
    }

    pub(crate) fn fingerprints(&self) -> Fingerprints {
        *self
            .fingerprints
            .get_or_init(|| Fingerprints::of(self.text(), self.record().map_or("", |record| &record.canonical_key)))
    }

    /// Returns the record's digest, if a seal has already shown what that is.
    pub(crate) fn sealed_digest(&self) -> Option<Digest> {
        Some(self.seals.get()?.as_ref().ok()?.first()?.approval().digest)
    }

    /// Verifies the signatures on first use.
    pub(crate) fn seals(&self) -> Result<&[Seal], Unsigned> {
        self.seals_by(seals_of)
    }

    /// Spares that if it has been done before for this very line.
    pub(crate) fn seals_with(&self, proofs: &Proofs) -> Result<&[Seal], Unsigned> {
        self.seals_by(|record| proofs.seals_of(record, &self.line))
    }

    fn seals_by(&self, verify: impl FnOnce(&Record) -> Result<Vec<Seal>, Unsigned>) -> Result<&[Seal], Unsigned> {
        let seals = self.seals.get_or_init(|| match self.body() {
            Body::Record(record) => verify(record),
            Body::Erased(_) => Err(Unsigned::NoSignature),
            Body::Damaged(damaged) => Err(Unsigned::Damaged(damaged.cause.clone())),
        });
        seals.as_deref().map_err(Unsigned::clone)
    }

    /// Returns the entry with a final status and without its signatures, even if it is damaged.
    pub(crate) fn withdrawn(&self, status: Status) -> Self {
        if let Body::Record(record) = self.body() {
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
