//! Finds the commands that must not run without a person. It guards against accidents, not against a determined author.

mod roots;
mod wrappers;

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::names::{is_in, pattern, shortens};
use crate::syntax::{self, Dialect, Kind, Stage, Statement};

const DELETES: &str = "remove-item ri rm del erase rd rmdir";
const WIPES: &str = "format-volume clear-disk initialize-disk remove-partition format diskpart mkfs";
const PERSISTS: &str = "setx new-itemproperty set-itemproperty sp remove-itemproperty rp";
const SHELLS: &str = "cmd powershell pwsh bash sh invoke-expression iex";
const LAUNCHERS: &str = "sudo gsudo wsl env xargs nohup time command start-process saps start call then do else !";
const DELETES_A_ROOT: &str = "would delete a drive, a home or a system folder";
const MAX_PATH_BYTES: usize = 1024;
/// Each delete looks through them all.
const MAX_PIPED_WORDS: usize = 256;

static SETS_ENVIRONMENT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(?i)\[\s*(?:system\.)?environment\s*\]\s*::\s*['"]?set"#));

static DELETES_FOLDER: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)^\[(?:system\.)?io\.directory\]::delete\(([^,]*),"));
static VARIABLE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)\$\{(?:env:)?(\w+)\}|\$(?:env:)?(\w+)"));

/// What the statements so far have set up.
#[derive(Default)]
struct Gate {
    dangers: Vec<String>,
    /// By their names in lower case.
    variables: HashMap<String, String>,
    aliases: HashMap<String, String>,
    /// The words of the stages before the last `ForEach-Object`, which say what `$_` is.
    each: Vec<String>,
    is_at_root: bool,
    wrappers: usize,
}

/// Judges what was meant, and what PowerShell would make of the fix.
pub(crate) fn dangers(original: &str, fixed: &str) -> Vec<String> {
    let readings = [(original, Dialect::Mixed), (fixed, Dialect::Mixed), (fixed, Dialect::PowerShell)];
    let judge = |(text, dialect)| {
        let mut gate = Gate::default();
        gate.script(text, dialect);
        gate.dangers
    };
    readings.into_iter().flat_map(judge).collect()
}

impl Gate {
    fn script(&mut self, text: &str, dialect: Dialect) {
        if let Ok(script) = syntax::parse(text, dialect) {
            return script.block.walk(&mut |statement| self.statement(statement, text));
        }
        // A quote is open, so nothing tells what is in a string.
        let bare = text.replace(['\'', '"', '<', '`'], "").replace(['(', ')', '{', '}'], "\n");
        if bare != text {
            self.script(&bare, Dialect::PowerShell);
        }
    }

    fn statement(&mut self, statement: &Statement, text: &str) {
        for pipeline in &statement.pipelines {
            let mut piped = Vec::new();
            for stage in &pipeline.stages {
                let words: Vec<String> = words_of(stage, text).iter().map(|word| self.resolve(word)).collect();
                let is_code = |token: &&syntax::Token| !text[token.span.clone()].starts_with(['\'', '"', '@']);
                let code: Vec<&str> = stage.tokens.iter().filter(is_code).map(|token| &*token.value).collect();
                if stage.name.is_empty()
                    && SETS_ENVIRONMENT.is_match(code.join(" ").split(['(', '{']).next().unwrap_or_default())
                {
                    self.dangers.push("`[Environment]::Set…` can change the environment for good".into());
                }
                if DELETES_FOLDER
                    .captures(&words.join(" "))
                    .is_some_and(|call| roots::is_root(call[1].trim_matches(['\'', '"']), false))
                {
                    self.dangers.push(format!("`[IO.Directory]::Delete` {DELETES_A_ROOT}"));
                }
                // A string by itself is a value, not a command.
                if !text[stage.span.clone()].starts_with(['\'', '"', '$']) {
                    self.command(&words, &piped);
                }
                piped.extend(
                    words.into_iter().chain(listed_wildcards(stage, text).iter().map(|word| self.resolve(word))),
                );
                piped.truncate(MAX_PIPED_WORDS);
            }
            if let Some(receiver) = statement.receiver.clone().map(|span| text[span].trim_end_matches(['=', ' '])) {
                self.variables.extend(VARIABLE.captures(receiver).map(|found| (name_in(&found), piped.join(","))));
            }
        }
    }

    fn resolve(&self, word: &str) -> String {
        let value = |found: &Captures<'_>| {
            self.variables
                .get(&name_in(found))
                .filter(|value| value.len() < MAX_PATH_BYTES)
                .map_or(&found[0], String::as_str)
                .to_owned()
        };
        // A value that is made of itself would double with each statement.
        Some(VARIABLE.replace_all(word, value))
            .filter(|resolved| resolved.len() < MAX_PATH_BYTES)
            .map_or(word.into(), Into::into)
    }

    /// `piped` has the words of the earlier stages.
    fn command(&mut self, words: &[String], piped: &[String]) {
        // The call operators, and bash's `NAME=value` before a command.
        let is_prefix = |word: &&String| {
            is_in("& .", word) || word.split_once('=').is_some_and(|(name, _)| name.chars().all(char::is_alphanumeric))
        };
        let (prefixes, words) = words.split_at(words.iter().take_while(is_prefix).count());
        self.note_assignments(prefixes);
        let Some((first, arguments)) = words.split_first() else { return };
        let name = program_name(first);
        let name = self.aliases.get(&name).map_or(name, |target| program_name(target));
        let operands = || arguments.iter().filter(|argument| !argument.starts_with(is_dash));
        let danger = match &*name {
            // cmd's switch may touch the name, as in `del/s`.
            _ if first.split_once('/').is_some_and(|(name, _)| is_in("del erase rd rmdir", name)) => {
                "with `/s` or `/q` deletes without asking"
            }
            "export" => return self.note_assignments(arguments),
            "%" | "foreach" | "foreach-object" => return piped.clone_into(&mut self.each),
            "dd" if arguments.iter().any(|argument| argument.starts_with("of=/dev/") && argument != "of=/dev/null") => {
                "can wipe a disk"
            }
            "find"
                if arguments.iter().any(|flag| flag == "-delete")
                    && operands().next().is_some_and(|start| roots::is_root(start, self.is_at_root)) =>
            {
                DELETES_A_ROOT
            }
            name if is_in(WIPES, name) || name.starts_with("mkfs.") => "can wipe a disk",
            name if is_in(PERSISTS, name) => "changes the environment or the registry for good",
            "set-executionpolicy" => "changes which scripts may run",
            "reg" if operands().next().is_some_and(|action| is_in("add delete import restore copy", action)) => {
                "changes the registry"
            }
            name if is_in(DELETES, name)
                && name != "rm"
                && arguments.iter().any(|argument| is_silent_switch(argument)) =>
            {
                "with `/s` or `/q` deletes without asking"
            }
            name if is_in(DELETES, name) && self.deletes_a_root(arguments, piped) => DELETES_A_ROOT,
            name if is_in(SHELLS, name) || is_in(LAUNCHERS, name) => return self.wrapped(name, arguments, piped),
            name if is_in("cd chdir sl set-location pushd push-location", name) => {
                self.is_at_root = operands().next().is_none_or(|place| roots::is_root(place, self.is_at_root));
                return;
            }
            name if is_in("set-alias new-alias sal nal", name) => {
                let mut operands = operands();
                self.aliases.extend(operands.next().map(|alias| alias.to_lowercase()).zip(operands.next().cloned()));
                return;
            }
            _ => return,
        };
        self.dangers.push(format!("`{name}` {danger}"));
    }

    fn note_assignments(&mut self, words: &[String]) {
        let pairs = words.iter().filter_map(|word| word.split_once('='));
        self.variables.extend(pairs.map(|(name, value)| (name.to_lowercase(), value.to_owned())));
    }

    fn deletes_a_root(&self, arguments: &[String], piped: &[String]) -> bool {
        let piped = if piped.is_empty() && arguments.iter().any(|argument| argument.starts_with("$_")) {
            &self.each
        } else {
            piped
        };
        let recurses = |word: &String| {
            let flag =
                word.strip_prefix(is_dash).map(|flag| flag.split(':').next().unwrap_or_default()).unwrap_or_default();
            let is_cluster = flag.contains(['r', 'R']) && flag.chars().all(|letter| "rRfvidI".contains(letter));
            is_cluster || shortens(flag, "recurse") || (flag.len() > 1 && shortens(flag, "-recursive"))
        };
        // What a filter lets through is not the whole of the root.
        let source =
            piped.split(|word| is_in("where-object where ? select-object select", word)).next().unwrap_or_default();
        let is_filtered =
            source.len() < piped.len() && source.first().is_some_and(|first| is_in("get-childitem gci dir ls", first));
        let mut targets = arguments.iter().chain(source.iter().filter(|_| !is_filtered)).flat_map(|word| {
            let value =
                word.strip_prefix(is_dash).map_or(&**word, |flag| flag.split_once(':').map_or("", |(_, value)| value));
            roots::paths_in(value)
        });
        let lists_here = self.is_at_root
            && !is_filtered
            && source.iter().skip(1).all(|word| word.starts_with(is_dash))
            && !source.is_empty();
        arguments.iter().chain(piped).any(recurses)
            && (lists_here || targets.any(|target| roots::is_root(&target, self.is_at_root)))
    }
}

fn words_of(stage: &Stage, text: &str) -> Vec<String> {
    match &stage.bash {
        Some(Ok(_)) if stage.tokens.is_empty() => text[stage.span.clone()]
            .split_whitespace()
            .map(|word| word.replace(['\'', '"'], ""))
            .filter(|word| word != "\\")
            .collect(),
        _ => stage
            .tokens
            .iter()
            .filter(|token| matches!(token.kind, Kind::Word))
            .map(|token| token.value.clone())
            .collect(),
    }
}

/// Returns the strings with a wildcard inside `@(…)`, where a fix keeps the pattern that it expands.
fn listed_wildcards(stage: &Stage, text: &str) -> Vec<String> {
    let mut strings = Vec::new();
    for block in
        stage.tokens.iter().filter(|token| text[token.span.clone()].starts_with("@(")).flat_map(|token| &token.blocks)
    {
        block.walk(&mut |statement| {
            let stages = statement.pipelines.iter().flat_map(|pipeline| &pipeline.stages);
            strings.extend(
                stages
                    .filter_map(|stage| Some(stage.tokens.first()?.value.clone()))
                    .filter(|value| value.ends_with('*')),
            );
        });
    }
    strings
}

fn name_in(variable: &Captures<'_>) -> String {
    variable.iter().skip(1).flatten().map(|name| name.as_str().to_lowercase()).collect()
}

/// Takes off a folder or a module before it, and a program's ending.
fn program_name(word: &str) -> String {
    let name =
        word.split(['(', '{']).next().unwrap_or_default().rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
    [".exe", ".com"].iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(&name).to_owned()
}

/// PowerShell takes typographic dashes for plain ones.
fn is_dash(character: char) -> bool {
    matches!(character, '-' | '\u{2013}'..='\u{2015}')
}

/// cmd's switches may run together, as in `/f/s/q`.
fn is_silent_switch(argument: &str) -> bool {
    let switches = || argument.split('/').skip(1);
    argument.starts_with('/')
        && switches().all(|switch| switch.len() == 1)
        && switches().any(|switch| is_in("s q", switch))
}
