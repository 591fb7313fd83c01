//! The top page of the help. clap itself can only list all commands under one heading.

use std::fmt::Write;

use clap::{Command, CommandFactory};

use super::Cli;

const DAILY: [&str; 5] = ["review", "status", "recall", "why", "revoke"];
/// These go by name alone, so that the daily ones stay on the screen.
const GROUPS: [(&str, &[&str]); 8] = [
    ("Set up", &["init", "install", "uninstall", "cutover", "model", "completions"]),
    ("Bring in and out", &["add", "import", "learn", "export"]),
    ("Decide", &["promote", "reject", "renew", "keep", "pin", "unpin", "triggers", "erase"]),
    ("Look up", &["list", "show", "log", "deliveries", "stats"]),
    ("Check", &["scan", "verify", "rules", "conflicts", "doctor", "repair"]),
    ("Work in a team", &["trust", "share", "sync", "db", "team"]),
    ("Serve a host", &["hook", "mcp", "serve"]),
    ("Explain a command", &["help"]),
];

pub fn with_grouped_help() -> Command {
    let grammar = Cli::command();
    let (header, literal) = (*grammar.get_styles().get_header(), *grammar.get_styles().get_literal());
    let mut page = format!("{{about}}\n\n{{usage-heading}} {{usage}}\n\n{header}Daily use:{header:#}\n");
    for name in DAILY {
        let about = grammar.find_subcommand(name).and_then(Command::get_about).cloned().unwrap_or_default();
        let _ = writeln!(page, "  {literal}{name:<6}{literal:#}  {about}");
    }
    let _ = writeln!(page, "\n{header}Other commands:{header:#}");
    for (purpose, names) in GROUPS {
        let _ = writeln!(page, "  {purpose:<17}  {literal}{}{literal:#}", names.join(", "));
    }
    grammar.help_template(format!("{page}\n{header}Options:{header:#}\n{{options}}{{after-help}}"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_command_is_listed_once() {
        let mut grammar = super::with_grouped_help();
        grammar.build();
        let mut known: Vec<&str> = grammar.get_subcommands().map(clap::Command::get_name).collect();
        let mut listed = [&super::DAILY[..], &super::GROUPS.map(|(_, names)| names).concat()].concat();
        known.sort_unstable();
        listed.sort_unstable();
        assert_eq!(listed, known);
    }
}
