//! `govmem sync`, and the line of `govmem status` that calls for it.

use std::fmt;

use governed_memory::dispatch::Failure;
use governed_memory::sharing::{Joining, Synced};
use governed_memory::{Error, Refusal, Registry, Status, shell_word};
use serde::Serialize;
use serde_json::json;

use super::share::{fail_each, write_transfers};
use super::{Context, Outcome, export, model, roster};
use crate::args;
use crate::output::page::{count, memories};
use crate::output::report::Report;

const SIGNERS_NAMED: usize = 4;

pub fn run(context: &Context, args: &args::Sync) -> Outcome {
    let joining = context.registry.preview_join()?;
    if let Some(joining) = &joining {
        join(context, joining, args)?;
    }
    if args.switch_roster {
        context.confirm("Accept the folder's roster in the place of the one accepted here?", |_| {})?;
        context.registry.release_roster(&context.signer()?)?;
    }
    resume_own_name(context)?;
    if !context.assume_yes {
        confirm_erasures(context)?;
    }
    let synced = context.registry.sync()?;
    let project = context.registry.summary()?.project.unwrap_or_default();
    let mut report = Report::new(json!(synced));
    (report.json["project"], report.json["joined"]) = (json!(project), json!(joining.is_some()));
    if joining.is_some() {
        report.page.line(format!("joined the shared project {project}"));
    }
    describe(&mut report, &synced, &project);
    if !synced.promoted.is_empty() {
        model::after_promotion(context, &mut report);
    }
    Ok(report)
}

fn join(context: &Context, joining: &Joining, args: &args::Sync) -> Result<(), Failure> {
    if joining.shared_before && !args.switch {
        let message =
            "`.agents/memory/_project.json` names another project than the one that this clone has shared or synced";
        return Err(Failure::refused("not-joined", message)
            .with_hint("see who changed that file; if the change is right, run `govmem sync --switch`"));
    }
    context.confirm(&format!("Join this clone to the shared project `{}`?", joining.name), |page| {
        if joining.memories > 0 {
            page.line(format!(
                "Of the {} approved here, yours will be signed again, and the others go back to quarantine.",
                memories(joining.memories)
            ));
        }
        if !joining.approvers.is_empty() {
            page.line(format!(
                "These approvers will be trusted for the shared project: {}.",
                joining.approvers.join(", ")
            ));
        }
    })?;
    let signer = joining.needs_key().then(|| context.signer()).transpose()?;
    Ok(context.registry.join(joining, signer.as_ref())?)
}

/// On a new machine, the same key may have been enrolled under another user name.
fn resume_own_name(context: &Context) -> Result<(), Failure> {
    let Ok(key) = context.public_key() else { return Ok(()) };
    let names: Vec<_> = context.registry.trust()?.approvers.into_iter().filter(|known| known.key == key).collect();
    let earlier = context.registry.name_of_key(&key)?;
    match earlier.filter(|name| !names.is_empty() && names.iter().all(|known| known.name != *name)) {
        Some(name) if context.registry.preview_sync()?.untrusted.contains(&name) => {
            context.confirm(&format!("Your key has signed here as `{name}`. Go on under that name?"), |_| {})?;
            Ok(context.registry.resume_name(&context.signer()?)?)
        }
        _ => Ok(()),
    }
}

/// An erasure of something that was never here takes nothing away.
fn confirm_erasures(context: &Context) -> Result<(), Failure> {
    let mut erased = context.registry.preview_sync()?.withdrawn;
    erased.retain(|transfer| transfer.status == Status::Erased);
    let mut here = context.registry.show_all(erased.iter().map(|transfer| &transfer.id))?.into_iter();
    erased.retain(|_| here.next().is_some_and(|found| found.is_ok()));
    if erased.is_empty() {
        return Ok(());
    }
    let question = format!("Sync, and erase {} here for good?", memories(erased.len()));
    context.confirm(&question, |page| write_transfers(page, &erased))
}

fn describe(report: &mut Report, synced: &Synced, project: &str) {
    let held = [&synced.quarantined[..], &synced.waiting].concat();
    // What is promoted and still withheld comes first, so that a long list does not hide it.
    let (withheld, served): (Vec<_>, Vec<_>) = synced.promoted.iter().cloned().partition(|new| new.reason.is_some());
    for transfers in [&[&withheld[..], &served].concat(), &synced.withdrawn, &held] {
        write_transfers(&mut report.page, transfers);
    }
    if let Some(new) = synced.roster.as_ref().filter(|roster| roster.is_new) {
        report.page.line(format!("version {} of the roster:", new.version));
        roster::write(&mut report.page, new);
    }
    report.page.line(format!(
        "{} promoted, {} withdrawn, {} in quarantine, {} unchanged",
        synced.promoted.len(),
        synced.withdrawn.len(),
        held.len(),
        synced.unchanged
    ));
    export::describe_removals(report, &synced.files);
    fail_each(report, &synced.refused);
    if !withheld.is_empty() {
        report
            .warn(format!("{} of the promoted cannot be served here; `govmem why ID` has the remedy", withheld.len()));
    }
    if !synced.outdated.is_empty() {
        let files = count(synced.outdated.len(), "file");
        report.note(format!("passed over {files} whose memory was withdrawn here"));
        report.hint("if this is not an old commit, `govmem share ID` puts the notice back for new clones");
    }
    if synced.refused.iter().any(|refused| refused.file.as_ref().is_some_and(|file| file.ends_with("_roster.jsonl"))) {
        report.hint("the roster stays as it was; if this one is right, run `govmem sync --switch-roster`");
    }
    for name in &synced.departed {
        report.hint(format!(
            "`{name}` has left; someone on the roster approves each of their files again, or revokes it"
        ));
    }
    if let Some(name) = &synced.untrusted_roster {
        report.hint(format!(
            "to trust the whole team, get the `govmem trust key` of `{name}`, run `govmem trust add FILE --project {} --roster`, \
             and sync again",
            shell_word(project.as_ref())
        ));
    } else if !synced.untrusted.is_empty() {
        report.hint(format!(
            "to trust {}, get their `govmem trust key`, run `govmem trust add FILE --project {}`, and sync again",
            synced
                .untrusted
                .iter()
                .take(SIGNERS_NAMED)
                .map(|name| format!("`{name}`"))
                .collect::<Vec<_>>()
                .join(" or "),
            shell_word(project.as_ref())
        ));
    }
}

/// How the shared folder and the registry differ. It holds counts only, since an agent can write that folder.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct News {
    /// Whether a sync would do anything.
    #[serde(rename = "news")]
    has_any: bool,
    joined: bool,
    incoming: usize,
    refused: usize,
    /// Signers whose approvals wait for this registry to trust their keys.
    untrusted: usize,
    /// Revocations and erasures that teammates have yet to be told of.
    unshared: usize,
    /// Why the ref that `syncFrom` names cannot be read.
    #[serde(skip)]
    bad_ref: Option<String>,
}

impl News {
    pub fn of(registry: &Registry) -> Option<Self> {
        let unshared = || {
            let outgoing = registry.preview_share(None).unwrap_or_default().written;
            outgoing.iter().filter(|transfer| transfer.status != Status::Promoted).count()
        };
        match registry.preview_sync() {
            Ok(synced) => Some(Self {
                has_any: synced.changes() > 0 || synced.roster.as_ref().is_some_and(|roster| roster.is_new),
                joined: true,
                incoming: synced.changes(),
                refused: synced.refused.len(),
                untrusted: synced.untrusted.len(),
                unshared: unshared(),
                bad_ref: None,
            }),
            // The folder may be on another branch.
            Err(Error::Refused(Refusal::NothingShared)) => {
                registry.has_shared().ok()?.then(|| Self { joined: true, unshared: unshared(), ..Self::default() })
            }
            Err(Error::Refused(Refusal::NotJoined(_))) => Some(Self { has_any: true, ..Self::default() }),
            Err(Error::Refused(Refusal::SyncFrom(cause))) => Some(Self { bad_ref: Some(cause), ..Self::default() }),
            Err(_) => Some(Self { refused: 1, ..Self::default() }),
        }
    }
}

impl fmt::Display for News {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            self.bad_ref.as_ref().map(|cause| format!("{cause}; `govmem sync` says what to do")),
            (self.has_any && !self.joined).then(|| ".agents/memory/ has news; `govmem sync` joins its project".into()),
            (self.has_any && self.joined && self.incoming == 0).then(|| "a new roster; run `govmem sync`".into()),
            (self.incoming > 0).then(|| format!("news for {}; run `govmem sync`", memories(self.incoming))),
            (self.refused > 0)
                .then(|| format!("{} cannot be used; `govmem sync` says why", count(self.refused, "file"))),
            (self.untrusted > 0)
                .then(|| format!("{} not trusted here; `govmem sync` says who", count(self.untrusted, "signer"))),
            (self.unshared > 0).then(|| format!("{} withdrawn here only; run `govmem share`", memories(self.unshared))),
        ];
        let parts: Vec<String> = parts.into_iter().flatten().collect();
        formatter.write_str(&if parts.is_empty() { "nothing new".into() } else { parts.join(". ") })
    }
}
