//! Questions for the person at the terminal.

use std::io::{self, IsTerminal, Write};

use zeroize::Zeroizing;

use crate::failure::Failure;
use crate::page::{Page, STRONG, span};

pub fn is_interactive() -> bool {
    io::stdin().is_terminal()
}

/// Shows `details` and asks. Only a typed yes goes on: a piped one could come from anything.
pub fn confirm(details: &Page, question: &str) -> Result<(), Failure> {
    if !is_interactive() {
        let failure = Failure::refused("no-consent", "this needs a yes, and there is no terminal to ask at");
        return Err(failure.with_hint("run it at a terminal, or pass `--yes`"));
    }
    let mut answer = String::new();
    write!(anstream::stderr(), "{}{} [y/N] ", details.as_str(), span(STRONG, question))
        .and_then(|()| io::stdin().read_line(&mut answer))
        .map_err(|error| Failure::io("ask at the terminal", error))?;
    match answer.trim().to_lowercase().as_str() {
        "y" | "yes" | "是" => Ok(()),
        _ => Err(Failure::refused("no-consent", "the answer was not yes, so it was not done")),
    }
}

pub fn passphrase(prompt: &str) -> Result<Zeroizing<String>, Failure> {
    rpassword::prompt_password(prompt).map(Zeroizing::new).map_err(|error| Failure::io("read the passphrase", error))
}

pub fn new_passphrase() -> Result<Zeroizing<String>, Failure> {
    let for_scripts = "for a key without one, pass `--no-passphrase`";
    if !is_interactive() {
        let failure = Failure::refused("key", "a new key needs a passphrase, and there is no terminal to ask at");
        return Err(failure.with_hint(format!("run it at a terminal, or pass `--key FILE`; {for_scripts}")));
    }
    let chosen = passphrase("Choose a passphrase for your signing key: ")?;
    if chosen.is_empty() {
        return Err(Failure::refused("key", "the passphrase is empty").with_hint(for_scripts));
    }
    if chosen != passphrase("Repeat it: ")? {
        return Err(Failure::refused("key", "the two passphrases differ").with_hint("run it again"));
    }
    Ok(chosen)
}
