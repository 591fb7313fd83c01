//! Decides whether a promotion or a renewal may be signed, and on what terms.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::request::{Consent, Expiry, OnConflict, Promotion, Renewal};
use crate::evidence::{Basis, Check};
use crate::record::{
    Action, Actor, Approval, ApprovalVersion, Evidence, Level, MemoryId, Outcome, Record, Role, Status, Timestamp,
    quoted, text,
};
use crate::registry::Refusal;
use crate::registry::view::{View, find};
use crate::selection::{approval_of, frame};
use crate::signing::{Approver, PublicKey, Seal, namespace};
use crate::store::Entry;

const MAX_FOREBEARS: usize = 16;

/// An approval that is ready to be signed.
pub(in crate::registry) struct Plan {
    /// The record as it was judged. The approval is applied only if it is still the same.
    pub record: Record,
    /// `None` when this key has approved it already, and the request adds nothing.
    pub approval: Option<Approval>,
    /// Those of the approval's `supersedes` that are still to be superseded.
    pub replaced: Vec<MemoryId>,
    pub action: Action,
    pub actor: Actor,
    pub on_conflict: OnConflict,
}

impl View<'_> {
    pub(in crate::registry) fn plan_promotion(&self, request: Promotion, key: &PublicKey) -> Result<Plan, Refusal> {
        let (entry, record) = self.shown(&request, Action::Promoted)?;
        let approver = self.approver(key, record)?;
        let standing =
            approval_of(entry, &self.trust).ok().map(Seal::approval).filter(|_| record.status == Status::Promoted);
        let is_ours = |seal: &Seal| seal.is_by(key) && seal.approval().approver == approver.name;
        // A host promotes on every start, and its signature would add nothing to a person's.
        let has_signed = approver.host || entry.seals().unwrap_or_default().iter().any(is_ours);
        let adds_nothing = standing.is_some() && has_signed && request.supersedes.is_empty() && !request.raise;
        let approval = if adds_nothing { None } else { Some(self.terms(&request, record, approver, standing)?) };
        Ok(self.plan(request, record, approval, Action::Promoted, approver))
    }

    pub(in crate::registry) fn plan_renewal(
        &self,
        renewal: Renewal,
        key: &PublicKey,
        usual_review: Timestamp,
    ) -> Result<Plan, Refusal> {
        let (entry, record) = self.shown(&renewal.promotion, Action::Renewed)?;
        let approver = self.approver(key, record)?;
        // Renewing what is unsigned would approve an edit that nobody has reviewed.
        let standing = approval_of(entry, &self.trust)
            .map_err(|cause| Refusal::Unsigned { id: record.id.clone(), cause: cause.to_string() })?;

        let review_by = renewal.review_by.unwrap_or(usual_review.max(record.review_by));
        let expires_at = match renewal.expiry {
            Expiry::Unchanged => record.expires_at,
            Expiry::At(time) => Some(time),
            Expiry::Never => None,
        };
        for (field, time) in [("reviewBy", Some(review_by)), ("expiresAt", expires_at)] {
            if let Some(time) = time.filter(|time| *time <= self.now && !renewal.may_lapse) {
                return Err(Refusal::StillLapsed { id: record.id.clone(), field, time });
            }
        }
        let terms = self.terms(&renewal.promotion, record, approver, Some(standing.approval()))?;
        Ok(self.plan(
            renewal.promotion,
            record,
            Some(Approval { review_by, expires_at, ..terms }),
            Action::Renewed,
            approver,
        ))
    }

    /// Finds the record that the approver was shown and said yes to.
    fn shown(&self, request: &Promotion, action: Action) -> Result<(&Arc<Entry>, &Record), Refusal> {
        let (id, entry) = find(&self.state, &request.id)?;
        let record = entry.record().filter(|record| action.may_follow(record.status));
        let record = record.ok_or_else(|| Refusal::WrongStatus { id: id.clone(), status: entry.status(), action })?;
        if request.consent != Consent::Given {
            return Err(Refusal::NoConsent(id.clone()));
        }
        if request.digest != record.digest() {
            return Err(Refusal::Changed(id.clone()));
        }
        Ok((entry, record))
    }

    pub(in crate::registry) fn approver(&self, key: &PublicKey, record: &Record) -> Result<&Approver, Refusal> {
        let namespace = namespace(record.scope, &record.owner);
        self.trust.signing_entry(key, &namespace).ok_or_else(|| Refusal::UntrustedKey {
            fingerprint: key.fingerprint(),
            task: format!("approve `{}`", record.id),
        })
    }

    /// Draws up the approval. What `standing` rested on carries over, as far as this approver can sign for it.
    fn terms(
        &self,
        request: &Promotion,
        record: &Record,
        approver: &Approver,
        standing: Option<&Approval>,
    ) -> Result<Approval, Refusal> {
        let id = || record.id.clone();
        let (stale, checks) = self.in_checkout_of(record, |checkout| {
            (
                checkout.staleness(record),
                record.evidence.iter().map(|evidence| checkout.check(record, evidence)).collect::<Vec<_>>(),
            )
        });
        // A rule may be broken by the code, but not be an old wording of its own line.
        let reworded = checks.iter().find(|check| check.basis == Basis::RuleLine && check.outcome == Outcome::Violated);
        if let Some(found) = stale.or_else(|| reworded.map(|check| check.detail.clone())) {
            return Err(Refusal::Stale { id: id(), found });
        }
        let was_raised = |index: &usize| standing.is_some_and(|approval| approval.raised.contains(index));
        let raised: Vec<usize> = (0..checks.len())
            .filter(|&index| checks[index].can_be_raised() && record.evidence[index].level != Level::A)
            .filter(|index| request.raise || was_raised(index))
            .collect();
        let has_evidence =
            !raised.is_empty() || record.evidence.iter().zip(&checks).any(|(evidence, check)| check.supports(evidence));

        let carried = standing.and_then(|approval| approval.attestation.as_deref()).filter(|_| !has_evidence);
        let attestation =
            request.attestation.as_deref().or(carried).map(|why| self.attestation(why, approver)).transpose()?;
        if !has_evidence && attestation.is_none() {
            return Err(Refusal::NoEvidence {
                id: id(),
                found: shortfall(record, &checks),
                can_raise: checks.iter().any(Check::can_be_raised),
                can_attest: self.config.allow_attestation && !approver.host,
            });
        }
        Ok(Approval {
            version: ApprovalVersion::One,
            digest: request.digest,
            created_at: record.created_at,
            review_by: record.review_by,
            expires_at: record.expires_at,
            // Counted afresh: the stored count is not covered by the digest, and the budget will rest on this one.
            tokens: frame::entry_tokens(&record.id, &record.text),
            attestation,
            raised,
            supersedes: self.superseded(record, &request.supersedes, approver)?,
            approver: approver.name.clone(),
            // A sync takes the newest approval, so a later one must not share its second or trail a fast clock.
            approved_at: (record.claimed_approvals())
                .map(|(earlier, _)| Timestamp::from_unix(earlier.approved_at.unix() + 1))
                .fold(self.now, Ord::max),
        })
    }

    fn attestation(&self, why: &str, approver: &Approver) -> Result<String, Refusal> {
        match text::remark(why) {
            _ if approver.host => Err(Refusal::CannotAttest("only a person's key can")),
            _ if !self.config.allow_attestation => {
                Err(Refusal::CannotAttest("`allowAttestation` is false in the config"))
            }
            why if why.is_empty() => Err(Refusal::field("attest", "must say why you vouch for it")),
            why => Ok(why),
        }
    }

    fn superseded(&self, record: &Record, ids: &[String], approver: &Approver) -> Result<Vec<MemoryId>, Refusal> {
        let project = |record| self.state.project_of(record).map(|project| &project.id);
        let mut superseded = Vec::new();
        for id in ids {
            let (id, entry) = find(&self.state, id)?;
            let old = entry.record().filter(|old| Action::Superseded.may_follow(old.status)).ok_or_else(|| {
                Refusal::WrongStatus { id: id.clone(), status: entry.status(), action: Action::Superseded }
            })?;
            let apart = project(old).zip(project(record)).is_some_and(|(theirs, ours)| theirs != ours);
            if old.id == record.id || apart {
                return Err(Refusal::CannotSupersede { id: record.id.clone(), old: id.clone() });
            }
            self.approver(&approver.key, old)?;
            superseded.push(id.clone());
        }
        superseded.sort();
        superseded.dedup();
        Ok(superseded)
    }

    fn plan(
        &self,
        request: Promotion,
        record: &Record,
        mut approval: Option<Approval>,
        action: Action,
        approver: &Approver,
    ) -> Plan {
        let role = if approver.host { Role::Plugin } else { Role::User };
        let actor = request.actor.unwrap_or_else(|| Actor::new(role, &approver.name));
        let replaced = approval.as_ref().map(|approval| approval.supersedes.clone()).unwrap_or_default();
        if let Some(approval) = approval.as_mut().filter(|_| !replaced.is_empty() && self.folder_on_disk().is_some()) {
            approval.supersedes.extend(self.forebears(&replaced).filter(|id| *id != record.id));
        }
        Plan { record: record.clone(), approval, replaced, action, actor, on_conflict: request.on_conflict }
    }

    /// Yields what these had superseded, nearest first. A teammate may have corrected any of that, on another branch.
    fn forebears<'a>(&'a self, ids: &'a [MemoryId]) -> impl Iterator<Item = MemoryId> {
        let records = ids.iter().filter_map(|id| find(&self.state, id).ok()?.1.record());
        let earlier = records.flat_map(|record| &record.approvals).flat_map(|signed| &signed.approval.supersedes);
        let mut seen: BTreeSet<&MemoryId> = ids.iter().collect();
        earlier.filter(move |id| seen.insert(id)).take(MAX_FOREBEARS).cloned()
    }
}

/// Says what the evidence lacks.
fn shortfall(record: &Record, checks: &[Check]) -> String {
    let lack = |(evidence, check): (&Evidence, &Check)| {
        let uri = quoted(&evidence.uri);
        match check.outcome {
            Outcome::Violated | Outcome::Broken => format!("a check is {}: {}", check.outcome, check.detail),
            _ if check.basis == Basis::Watch => "a watch does not show it to be true".into(),
            _ if check.basis == Basis::RuleLine => "its own line cannot verify it".into(),
            _ if check.basis == Basis::Statement => format!("the check that {} is level C", check.expected),
            _ if evidence.level == Level::C => format!("{uri} is level C"),
            _ => format!("{uri} is not verified"),
        }
    };
    let mut lacks: Vec<String> =
        record.evidence.iter().zip(checks).filter(|(cited, _)| !cited.is_origin()).map(lack).collect();
    lacks.dedup();
    lacks.truncate(3);
    if lacks.is_empty() { "it has none".into() } else { lacks.join(", and ") }
}
