//! Holds the docs to the grammar.

use std::fs;
use std::path::{Path, PathBuf};

use clap::{Arg, Command, CommandFactory, Parser};
use regex::Regex;

use super::Cli;

const HEADING: &str = "\
<!-- Generated: `UPDATE_DOCS=1 cargo test --bin govmem` rewrites it. -->
# Command reference

This is each command's `--help`. [Command line](cli.md) has the JSON keys, exit codes and config.
";

fn docs() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("docs")
}

#[test]
fn the_grammar_is_consistent() {
    Cli::command().debug_assert();
}

/// Gives a command's `--help` under a heading, and then its subcommands'. Only the first has the global options.
fn sections(command: &Command) -> String {
    let name = command.get_bin_name().unwrap_or("govmem");
    let is_repeated = |arg: &Arg| name != "govmem" && (arg.is_global_set() || arg.get_id() == "help");
    let mut shown =
        command.clone().term_width(110).mut_args(|arg| if is_repeated(&arg) { arg.hide(true) } else { arg });
    let own = format!("\n## `{name}`\n\n```text\n{}```\n", shown.render_help());
    command
        .get_subcommands()
        .filter(|below| below.get_name() != "help")
        .fold(own, |text, below| text + &sections(below))
}

#[test]
fn the_reference_is_what_the_grammar_gives() {
    let mut grammar = super::with_grouped_help();
    grammar.build();
    let page = format!("{HEADING}{}", sections(&grammar));
    let path = docs().join("commands.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, &page).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == page, "run `UPDATE_DOCS=1 cargo test --bin govmem`");
}

#[test]
fn each_command_in_a_shell_block_of_the_docs_parses() {
    let [block, command, word] =
        [r"(?s)```sh\n(.*?)```", r"(?m)(?:^|[(|] ?)(govmem [^#>|)\n]*)", r#""[^"]*"|'[^']*'|\S+"#]
            .map(|pattern| Regex::new(pattern).unwrap());
    let pages = fs::read_dir(docs()).unwrap().map(|page| page.unwrap().path());
    let pages = pages.filter(|page| page.extension().is_some_and(|ending| ending == "md"));
    let text: String = pages.map(|page| fs::read_to_string(page).unwrap()).collect();
    let lines: Vec<_> = block.find_iter(&text).flat_map(|block| command.captures_iter(block.as_str())).collect();
    assert!(lines.len() > 30);
    for line in lines {
        let words = word.find_iter(&line[1]).map(|word| word.as_str().trim_matches(['"', '\'']));
        assert_eq!(Cli::try_parse_from(words).err().map(|error| error.to_string()), None, "{}", &line[1]);
    }
}
