//! Signs through ssh-agent or with a FIDO key's file, by way of OpenSSH's own programs.
//!
//! They speak to the agent on every platform, and the agent crates would add a second, older crypto stack.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use ssh_key::SshSig;

use super::{KeyError, PublicKey};

/// Keeps a command line well under Windows' limit of 32,767 characters.
const FILES_PER_CALL: usize = 1000;

/// Fails unless the agent holds `key`.
pub(super) fn require(key: &PublicKey) -> Result<(), KeyError> {
    let listed = run(Command::new("ssh-add").arg("-L"))?;
    if listed.lines().any(|line| PublicKey::from_line(line).is_ok_and(|held| held == *key)) {
        return Ok(());
    }
    Err(KeyError::Agent(format!("it does not hold the key {}", key.fingerprint())))
}

pub(super) fn sign(
    key: &PublicKey,
    file: Option<&Path>,
    namespace: &str,
    messages: &[Vec<u8>],
    own_folder: &Path,
) -> Result<Vec<SshSig>, KeyError> {
    let mut signatures = Vec::with_capacity(messages.len());
    for batch in messages.chunks(FILES_PER_CALL) {
        signatures.extend(sign_batch(key, file, namespace, batch, own_folder)?);
    }
    Ok(signatures)
}

fn sign_batch(
    key: &PublicKey,
    file: Option<&Path>,
    namespace: &str,
    messages: &[Vec<u8>],
    own_folder: &Path,
) -> Result<Vec<SshSig>, KeyError> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    // Not the system's temporary folder, where a sandboxed agent could swap a message before it is signed.
    let folder = builder.prefix("govmem-sign-").tempdir_in(own_folder).map_err(failed)?;
    fs::write(folder.path().join("key.pub"), format!("{key}\n")).map_err(failed)?;
    let names: Vec<String> = (0..messages.len()).map(|number| number.to_string()).collect();
    for (name, message) in names.iter().zip(messages) {
        fs::write(folder.path().join(name), message).map_err(failed)?;
    }

    let mut command = Command::new("ssh-keygen");
    command.current_dir(folder.path()).args(["-q", "-Y", "sign", "-n", namespace, "-f"]);
    run(command.arg(file.unwrap_or(Path::new("key.pub"))).args(&names)).map_err(|error| match error {
        KeyError::Agent(cause) if file.is_some() => KeyError::Signing(cause),
        other => other,
    })?;
    let read = |name: &String| {
        SshSig::from_pem(fs::read(folder.path().join(format!("{name}.sig"))).map_err(failed)?).map_err(failed)
    };
    names.iter().map(read).collect()
}

fn run(command: &mut Command) -> Result<String, KeyError> {
    let program = command.get_program().display().to_string();
    let output = command.stdin(Stdio::null()).output();
    let output = output.map_err(|error| failed(format!("cannot run `{program}`: {error}")))?;
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    if output.status.success() {
        return Ok(stdout.into_owned());
    }
    let said = stderr.lines().chain(stdout.lines()).next().unwrap_or("nothing");
    Err(failed(format!("`{program}` said: {said}")))
}

fn failed(cause: impl std::fmt::Display) -> KeyError {
    KeyError::Agent(cause.to_string())
}
