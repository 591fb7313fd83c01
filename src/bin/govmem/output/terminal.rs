//! Questions for the person at the terminal.

use std::io::{self, IsTerminal, Write};

use governed_memory::dispatch::Failure;
use zeroize::Zeroizing;

use crate::output::page::{Page, STRONG, span};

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

/// Drops keys until there is a pause, so that a paste or a held key decides nothing that was not on the screen.
#[cfg(unix)]
pub fn drop_typeahead() -> io::Result<()> {
    use rustix::termios::{LocalModes, OptionalActions, SpecialCodeIndex, tcgetattr, tcsetattr};
    const PAUSE_TENTHS: u8 = 3;
    let usual = tcgetattr(io::stdin())?;
    let mut timed = usual.clone();
    timed.local_modes -= LocalModes::ICANON | LocalModes::ECHO | LocalModes::ISIG;
    (timed.special_codes[SpecialCodeIndex::VMIN], timed.special_codes[SpecialCodeIndex::VTIME]) = (0, PAUSE_TENTHS);
    tcsetattr(io::stdin(), OptionalActions::Now, &timed)?;
    while rustix::io::read(io::stdin(), &mut [0; 256]).is_ok_and(|length| length > 0) {}
    Ok(tcsetattr(io::stdin(), OptionalActions::Now, &usual)?)
}

#[cfg(not(unix))]
#[expect(clippy::unnecessary_wraps, reason = "it can fail on Unix")]
pub fn drop_typeahead() -> io::Result<()> {
    Ok(())
}

/// Lets the person change a text: in their editor if they have named one, and otherwise by typing it anew.
pub fn edit(text: &str) -> Result<String, Failure> {
    let editor = ["VISUAL", "EDITOR"]
        .into_iter()
        .filter_map(|name| std::env::var(name).ok())
        .find(|editor| !editor.trim().is_empty());
    let edited = editor.map_or_else(typed_anew, |editor| in_editor(&editor, text));
    edited.map_err(|error| Failure::io("edit the text", error))
}

fn typed_anew() -> io::Result<String> {
    write!(io::stderr(), "New text, or nothing to keep it: ")?;
    let mut line = String::new();
    io::stdin().read_line(&mut line).map(|_| line)
}

/// An editor that fails, as vi does on `:cq`, changes nothing.
fn in_editor(editor: &str, text: &str) -> io::Result<String> {
    let file = tempfile::Builder::new().prefix("memory-").suffix(".md").tempfile()?.into_temp_path();
    std::fs::write(&file, format!("{text}\n"))?;
    // The variable may hold arguments, as in `code --wait`.
    let mut words = editor.split_whitespace();
    let status = std::process::Command::new(words.next().unwrap_or_default()).args(words).arg(&file).status();
    if !status.is_ok_and(|status| status.success()) {
        return Ok(String::new());
    }
    Ok(governed_memory::plumbing::decode(&std::fs::read(&file)?)?.into_owned())
}
