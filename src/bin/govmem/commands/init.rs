//! `govmem init`: a key, its place in the trust list, a config and a project. Each step is skipped once done.

use std::path::Path;

use governed_memory::dispatch::Failure;
use governed_memory::keys::{KeyError, Protection, PublicKey, Signer};
use governed_memory::{Bound, Config, Error, Host, Place, Refusal, Registry};
use serde_json::json;

use super::{Context, Outcome, config_file, keys};
use crate::args::{Global, Init};
use crate::environment::{as_name, identity, load_config, login_name};
use crate::output::page::{FAINT, plain, span};
use crate::output::report::Report;
use crate::output::terminal;

const MAIN_BRANCH: &str = "origin/HEAD";

pub fn run(args: &Init, global: &Global) -> Outcome {
    let file = config_file::path(global)?;
    if global.config.is_some() && !file.exists() {
        config_file::set(&file, &[("identity", login_name().into())])?;
    }
    let mut config = load_config(global)?;
    let mut settings = Vec::new();
    let identity =
        config.identity.clone().or_else(|| known_name(&config, args, global)).unwrap_or_else(|| identity(&config));
    if config.identity.replace(identity.clone()).is_none() {
        settings.push(("identity", identity.clone().into()));
    }
    let context = Context::open(config, global)?;
    // Nothing is set up around a registry that cannot be read.
    context.registry.history()?;

    let usual_key = context.registry.config().signing_key_path();
    let key_path = args.key.as_ref().map_or_else(|| usual_key.clone(), |key| context.folder.join(key));
    // A key is made only in our own folder, never at a path such as `~/.ssh/id_ed25519`.
    let may_make = args.key.is_none() && context.registry.config().signing_key.is_none();
    let key = find_or_make_key(&key_path, may_make, args)?;
    let had_no_approver = context.registry.trust()?.approvers.is_empty();
    let name = trust(&context, &identity, &key, &usual_key)?;
    if key_path != usual_key && name.is_ok() {
        settings.push(("signingKey", key_path.display().to_string().into()));
    }
    let is_shared_by_git = context.registry.config().sync_from.is_none() && look_at(&context, MAIN_BRANCH).is_ok();
    let sync_from = args.sync_from.clone().or_else(|| is_shared_by_git.then(|| offer_sync_from(&context)).flatten());
    settings.extend(sync_from.clone().map(|revision| ("syncFrom", revision.into())));
    let written = config_file::set(&file, &settings);
    let bound = context.registry.bind(&context.folder, args.project.as_deref())?;

    let mut report = describe(&context, &file, (&key_path, &key), name.as_deref().ok(), &bound);
    match written {
        Err(failure) if key_path != usual_key => report.fail(&failure),
        Err(failure) => report.warn(format!("{}; {}", failure.message, failure.hint.unwrap_or_default())),
        Ok(()) => {}
    }
    if let Some(Err(Error::Refused(refusal @ Refusal::SyncFrom(_)))) =
        args.sync_from.as_ref().map(|it| look_at(&context, it))
    {
        report.warn(format!("{refusal}; before a sync, {}", refusal.hint().unwrap_or_default()));
    }
    if is_shared_by_git && sync_from.is_none() {
        report.hint(format!(
            "`govmem init --sync-from {MAIN_BRANCH}` has `sync` take only the memories that were merged"
        ));
    }
    let is_trusted = name.is_ok();
    if let Err(refused) = name {
        report.fail(&refused.into());
    } else if !key.needs_touch() && Signer::from_file(&key_path, None).is_ok() {
        report.warn("your key has no passphrase, so any program that runs as you can approve memories");
    }
    // Deleting the trust list is the emergency stop, and its key may be the reason.
    if had_no_approver && is_trusted && context.registry.name_of_key(&key).is_ok_and(|name| name.is_some()) {
        report.warn(format!(
            "this key's earlier approvals count again; if the key was stolen, run `govmem trust remove {}`",
            key.fingerprint()
        ));
    }
    if is_trusted && context.registry.history()?.is_empty() {
        // Where teammates have shared the instruction files' lines, an import would have them reviewed twice.
        report.hint(if bound.folder.join(".agents/memory").is_dir() {
            "next, `govmem sync` takes in what your teammates have shared"
        } else {
            "next, `govmem import` reads your instruction files, and `govmem install claude` connects an agent"
        });
    }
    Ok(report)
}

/// Returns the name that the person's key has signed with, or else their role as the database's server knows it.
fn known_name(config: &Config, args: &Init, global: &Global) -> Option<String> {
    let Context { registry, folder, .. } = Context::open(config.clone(), global).ok()?;
    let key =
        PublicKey::from_file(&args.key.as_ref().map_or_else(|| config.signing_key_path(), |key| folder.join(key)));
    let signed_as = key.ok().and_then(|key| registry.name_of_key(&key).ok()?);
    as_name(&signed_as.or_else(|| Some(registry.summary().ok()?.member?.role))?)
}

/// Fails unless that ref has a shared folder.
fn look_at(context: &Context, revision: &str) -> Result<(), Error> {
    let mut config = context.registry.config().clone();
    config.sync_from = Some(revision.into());
    Registry::open(config, Place::folder(&context.folder))?.preview_join().map(drop)
}

fn offer_sync_from(context: &Context) -> Option<String> {
    let question = format!("Have `sync` take only the memories that were merged into {MAIN_BRANCH}?");
    (!context.assume_yes && terminal::is_interactive() && context.confirm(&question, |_| {}).is_ok())
        .then(|| MAIN_BRANCH.into())
}

fn find_or_make_key(path: &Path, may_make: bool, args: &Init) -> Result<PublicKey, Failure> {
    match Signer::from_file(path, None) {
        Ok(signer) => Ok(signer.public_key().clone()),
        // Trusting a key that nobody here can sign with would lock its owner out.
        Err(KeyError::PublicOnly { .. }) if args.key.is_some() => Ok(keys::unlock(path)?.public_key().clone()),
        Err(KeyError::NeedsPassphrase { .. } | KeyError::PublicOnly { .. }) => Ok(PublicKey::from_file(path)?),
        Err(KeyError::Missing { .. }) if may_make => {
            let passphrase = (!args.no_passphrase).then(terminal::new_passphrase).transpose()?;
            let protection =
                passphrase.as_ref().map_or(Protection::Unattended, |chosen| Protection::Passphrase(chosen));
            Ok(Signer::generate(path, protection)?.public_key().clone())
        }
        Err(missing @ KeyError::Missing { .. }) => Err(Failure::from(missing).with_hint(
            "name another with `--key FILE`; to have one made, leave out `--key` and the config's `signingKey`",
        )),
        Err(error) => Err(error.into()),
    }
}

/// Gets the key trusted, and returns its name in the trust list. The inner error is why the rules allow no way.
fn trust(
    context: &Context,
    identity: &str,
    key: &PublicKey,
    usual_key: &Path,
) -> Result<Result<String, Error>, Failure> {
    let approvers = context.registry.trust()?.approvers;
    let entry_of = |key: &PublicKey| approvers.iter().find(|approver| approver.key == *key);
    if let Some(approver) = entry_of(key) {
        return Ok(Ok(approver.name.clone()));
    }
    let question = |by: &str| format!("Enrol the key {} as `{identity}`, using {by}?", key.fingerprint());
    let enrolled = if PublicKey::from_file(usual_key).is_ok_and(|old| entry_of(&old).is_some()) {
        context.confirm(&question("your present key"), |_| {})?;
        context.registry.enrol(identity, key, None, &context.signer()?)
    } else if !approvers.is_empty() && approvers.iter().all(|approver| approver.host) {
        context.confirm(&question("the host's key"), |_| {})?;
        let host = Host::open(context.registry.config().clone(), Place::folder(&context.folder))?;
        context.registry.enrol(identity, key, None, host.signer())
    } else {
        context.registry.enrol_first(identity, key)
    };
    Ok(enrolled.map(|()| identity.to_owned()))
}

fn describe(
    context: &Context,
    file: &Path,
    (key_path, key): (&Path, &PublicKey),
    name: Option<&str>,
    bound: &Bound,
) -> Report {
    let registry = context.registry.config().location();
    let [file, key_path] = [file, key_path].map(|path| path.display().to_string());
    let mut report = Report::new(json!({
        "registry": registry,
        "config": file,
        "key": key_path,
        "fingerprint": key.fingerprint(),
        "approver": name,
        "project": bound.name,
    }));
    let rows = [
        ("registry", registry),
        ("config", file),
        ("key", key_path),
        ("approver", format!("{} {}", name.unwrap_or("not trusted yet:"), key.fingerprint())),
        ("project", format!("{} ({})", bound.name, bound.folder.display())),
    ];
    report.page.fields(&rows.map(|(label, value)| vec![span(FAINT, label), plain(value)]));
    if let Some(old) = &bound.left_project {
        report.warn(format!(
            "this folder's earlier memories stay with the project `{old}`; `--project {old}` goes back to it"
        ));
    }
    report
}
