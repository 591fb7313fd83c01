//! Finds the commands that must not run without a person. It guards against accidents, not against a determined author.

mod roots;

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use crate::names::{is_in, pattern, shortens};
use crate::syntax::{self, Dialect, Kind, Stage, Statement};

const DELETES: &str = "remove-item ri rm del erase rd rmdir";
const WIPES: &str = "format-volume clear-disk initialize-disk remove-partition format diskpart mkfs";
const PERSISTS: &str = "setx new-itemproperty set-itemproperty sp remove-itemproperty rp";
const SHELLS: &str = "cmd powershell pwsh bash sh invoke-expression iex";
const LAUNCHERS: &str = "sudo gsudo wsl env xargs nohup time command start-process saps start call";
/// How many shells within shells are looked into. One more is refused.
const MAX_WRAPPERS: usize = 6;

static SETS_ENVIRONMENT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(?i)\[\s*(?:system\.)?environment\s*\]\s*::\s*['"]?set"#));

/// What the statements so far have set up.
#[derive(Default)]
struct Gate {
    dangers: Vec<String>,
    /// Variables and aliases, in lower case, with what they were given.
    values: HashMap<String, String>,
    is_at_root: bool,
    wrappers: usize,
}

/// Judges each text as PowerShell would read it, and as bash would.
pub(crate) fn dangers(texts: [&str; 2]) -> Vec<String> {
    let mut dangers = Vec::new();
    for (text, dialect) in texts.into_iter().flat_map(|text| [(text, Dialect::PowerShell), (text, Dialect::Mixed)]) {
        let mut gate = Gate::default();
        // A heredoc's body is no command, but only the second reading can tell.
        let has_heredoc = text.contains("<<") && text != texts[1];
        if dialect == Dialect::Mixed || !has_heredoc {
            gate.script(text, dialect);
        }
        dangers.extend(gate.dangers);
    }
    dangers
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
                // A string by itself is a value, not a command.
                if !text[stage.span.clone()].starts_with(['\'', '"', '$']) {
                    self.command(&words, &piped);
                }
                piped.extend(words.into_iter().chain(listed_wildcards(stage, text)));
            }
            if let Some(receiver) = statement.receiver.clone().map(|span| text[span].trim_end_matches(['=', ' '])) {
                self.values.insert(receiver.trim_end_matches(" in").to_lowercase(), piped.join(","));
            }
        }
    }

    fn resolve(&self, word: &str) -> String {
        self.values.get(&word.to_lowercase()).filter(|_| word.starts_with('$')).map_or(word, String::as_str).to_owned()
    }

    /// `piped` has the words of the earlier stages.
    fn command(&mut self, words: &[String], piped: &[String]) {
        let Some((first, arguments)) = words.split_first() else { return };
        let name = program_name(first);
        let name = self.values.get(&name).map_or(name, |target| program_name(target));
        let operands = || arguments.iter().filter(|argument| !argument.starts_with(is_dash));
        let danger = match &*name {
            _ if first == "&" || first == "." => return self.command(arguments, piped),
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
            name if is_in(DELETES, name) && self.deletes_a_root(arguments, piped) => {
                "would delete a drive, a home or a system folder"
            }
            name if is_in(SHELLS, name) || is_in(LAUNCHERS, name) => return self.wrapped(name, arguments, piped),
            name if is_in("cd chdir sl set-location pushd push-location", name) => {
                self.is_at_root = operands().next().is_none_or(|place| roots::is_root(place, self.is_at_root));
                return;
            }
            name if is_in("set-alias new-alias sal nal", name) => {
                let mut operands = operands();
                self.values.extend(operands.next().map(|alias| alias.to_lowercase()).zip(operands.next().cloned()));
                return;
            }
            _ => return,
        };
        self.dangers.push(format!("`{name}` {danger}"));
    }

    fn deletes_a_root(&self, arguments: &[String], piped: &[String]) -> bool {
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
            value
                .trim_start_matches(['@', '('])
                .trim_end_matches(')')
                .split(',')
                .map(|target| target.trim().trim_matches(['\'', '"']))
        });
        let lists_here = self.is_at_root
            && !is_filtered
            && source.iter().skip(1).all(|word| word.starts_with(is_dash))
            && !source.is_empty();
        arguments.iter().chain(piped).any(recurses)
            && (lists_here || targets.any(|target| roots::is_root(target, self.is_at_root)))
    }

    /// Judges what another shell or a launcher is given to run.
    fn wrapped(&mut self, name: &str, arguments: &[String], piped: &[String]) {
        let is_encoded = |argument: &String| {
            argument
                .strip_prefix(['-', '/'])
                .is_some_and(|flag| flag.eq_ignore_ascii_case("ec") || shortens(flag, "encodedcommand"))
        };
        if self.wrappers >= MAX_WRAPPERS || (is_in("powershell pwsh", name) && arguments.iter().any(is_encoded)) {
            return self.dangers.push(format!("what `{name}` would run cannot be read"));
        }
        let is_option = |word: &&String| {
            word.starts_with(is_dash)
                || (word.starts_with('/') && word.len() == 2)
                || (name == "env" && word.contains('='))
        };
        let runs_next = |word: &String| {
            is_in("/c /k", word) || word.strip_prefix('-').is_some_and(|flag| shortens(flag, "command") || flag == "lc")
        };
        let after = arguments.iter().position(runs_next).map_or(0, |flag| flag + 1);
        let inner: Vec<String> = arguments[after..].iter().skip_while(is_option).cloned().collect();
        self.wrappers += 1;
        if is_in(SHELLS, name) {
            self.script(&if inner.is_empty() { piped.join(" ") } else { inner.join(" ") }, Dialect::PowerShell);
        } else if is_in("start-process saps start", name) {
            let words = inner.iter().filter(|word| {
                !word.starts_with(is_dash) || !shortens(&word[1..], "argumentlist filepath") || word.len() < 3
            });
            let words = words.flat_map(|word| word.split([' ', ','])).filter(|word| !word.is_empty());
            self.command(&words.map(str::to_owned).collect::<Vec<_>>(), &[]);
        } else {
            self.command(&inner, piped);
        }
        self.wrappers -= 1;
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
