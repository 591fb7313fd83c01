//! `govmem init`: a key, its place in the trust list, a config and a project. Each step is skipped once done.

use std::path::{Path, PathBuf};

use governed_memory::{Config, Host, KeyError, Linked, Place, Protection, PublicKey, Refusal, Signer};
use serde_json::json;

use super::{Context, Outcome, config_file, keys, load_config, login_name};
use crate::args::{Global, Init};
use crate::failure::Failure;
use crate::page::{FAINT, plain, span};
use crate::report::Report;
use crate::terminal;

pub fn run(args: &Init, global: &Global) -> Outcome {
    let file = global.config.clone().map_or_else(Config::default_file, Ok)?;
    let mut config = if file.exists() { load_config(global)? } else { Config::from_env()? };
    let mut settings = Vec::new();
    let identity = config.identity.clone().unwrap_or_else(login_name);
    if config.identity.replace(identity.clone()).is_none() {
        settings.push(("identity", identity.clone()));
    }
    let context = Context::open(config, global)?;
    // Nothing is set up around a registry that cannot be read.
    context.registry.history()?;

    let usual_key = context.registry.config().signing_key_path();
    let key_path = args.key.as_ref().map_or_else(|| usual_key.clone(), |key| context.folder.join(key));
    let key = find_or_make_key(&key_path, args)?;
    let name = trust(&context, &identity, &key, &usual_key)?;
    if key_path != usual_key {
        settings.push(("signingKey", key_path.display().to_string()));
    }
    let written = config_file::set(&file, &settings);
    let linked = link(&context, args.project.as_deref())?;

    let mut report = describe(&context, &file, (&key_path, &key), name.as_deref(), linked.as_ref());
    match written {
        Err(failure) if key_path != usual_key => report.fail(&failure),
        Err(failure) => report.warn(format!("{}; {}", failure.message, failure.hint.unwrap_or_default())),
        Ok(()) => {}
    }
    if name.is_none() {
        report.fail(&Refusal::NotFirstUse { path: context.registry.config().trust_list_path() }.into());
    } else if Signer::from_file(&key_path, None).is_ok() {
        report.warn("your key has no passphrase, so any program that runs as you can approve memories");
    }
    Ok(report)
}

fn find_or_make_key(path: &Path, args: &Init) -> Result<PublicKey, Failure> {
    let may_make = args.key.is_none() && path.extension().is_none_or(|extension| extension != "pub");
    match Signer::from_file(path, None) {
        Ok(signer) => Ok(signer.public_key().clone()),
        // Trusting a key that nobody here can sign with would lock its owner out.
        Err(KeyError::PublicOnly { .. }) if args.key.is_some() => {
            Ok(keys::unlock(path)?.public_key().clone())
        }
        Err(KeyError::NeedsPassphrase { .. } | KeyError::PublicOnly { .. }) => {
            Ok(PublicKey::from_file(path)?)
        }
        Err(KeyError::Missing { .. }) if may_make => {
            let passphrase = (!args.no_passphrase).then(terminal::new_passphrase).transpose()?;
            let protection =
                passphrase.as_ref().map_or(Protection::Unattended, |chosen| Protection::Passphrase(chosen));
            Ok(Signer::generate(path, protection)?.public_key().clone())
        }
        Err(error) => Err(error.into()),
    }
}

/// Gets the key trusted if the rules allow, and returns its name in the trust list.
fn trust(
    context: &Context,
    identity: &str,
    key: &PublicKey,
    usual_key: &Path,
) -> Result<Option<String>, Failure> {
    let trust = context.registry.trust()?;
    let entry_of = |key: &PublicKey| trust.approvers.iter().find(|approver| approver.key == *key);
    if let Some(approver) = entry_of(key) {
        return Ok(Some(approver.name.clone()));
    }
    if !trust.path.exists() {
        context.registry.trust_first(identity, key)?;
        return Ok(Some(identity.to_owned()));
    }
    let question = |by: &str| format!("Enrol the key {} as `{identity}`, using {by}?", key.fingerprint());
    if PublicKey::from_file(usual_key).is_ok_and(|old| entry_of(&old).is_some()) {
        context.confirm(&question("your present key"), |_| {})?;
        context.registry.enrol(identity, key, None, &context.signer()?)?;
    } else if !trust.approvers.is_empty() && trust.approvers.iter().all(|approver| approver.host) {
        context.confirm(&question("the host's key"), |_| {})?;
        let host = Host::open(context.registry.config().clone(), Place::folder(&context.folder))?;
        context.registry.enrol(identity, key, None, host.signer())?;
    } else {
        return Ok(None);
    }
    Ok(Some(identity.to_owned()))
}

/// The home folder is not bound unasked: every plain folder under it would become part of one project.
fn link(context: &Context, name: Option<&str>) -> Result<Option<Linked>, Failure> {
    let real = |path: PathBuf| std::fs::canonicalize(path).ok();
    let home_and_here = std::env::home_dir().and_then(real).zip(real(context.folder.clone()));
    if name.is_none() && home_and_here.is_some_and(|(home, here)| home.starts_with(here)) {
        return Ok(None);
    }
    Ok(Some(context.registry.link(&context.folder, name)?))
}

fn describe(
    context: &Context,
    file: &Path,
    (key_path, key): (&Path, &PublicKey),
    name: Option<&str>,
    linked: Option<&Linked>,
) -> Report {
    let [registry, file, key_path] =
        [&context.registry.config().registry_path, file, key_path].map(|path| path.display().to_string());
    let mut report = Report::new(json!({
        "registry": registry,
        "config": file,
        "key": key_path,
        "fingerprint": key.fingerprint(),
        "approver": name,
        "project": linked.map(|linked| &linked.name),
    }));
    let project = linked.map(|linked| format!("{} ({})", linked.name, linked.folder.display()));
    let rows = [
        ("registry", registry),
        ("config", file),
        ("key", key_path),
        ("approver", format!("{} {}", name.unwrap_or("not trusted yet:"), key.fingerprint())),
        (
            "project",
            project.unwrap_or_else(|| "none here; a folder becomes one with its first memory".into()),
        ),
    ];
    report.page.fields(&rows.map(|(label, value)| vec![span(FAINT, label), plain(value)]));
    if let Some(old) = linked.and_then(|linked| linked.left_project.as_ref()) {
        report.warn(format!(
            "this folder's earlier memories stay with the project `{old}`; `--project {old}` goes back to it"
        ));
    }
    report
}
