//! Tells whether a command line runs a command that starts with certain words. It runs and expands nothing.

use std::iter::Peekable;
use std::str::Chars;

/// Bounds the work on `bash -c "bash -c …"` and the like.
const MAX_DEPTH: usize = 4;
const MAX_WORDS: usize = 64;

/// These run the command that follows them.
#[rustfmt::skip]
const WRAPPERS: &[&str] = &[
    "!", "{", "if", "then", "elif", "else", "while", "until", "do", "time", "command", "exec", "env", "sudo", "doas",
    "nice", "nohup", "timeout", "xargs", "npx", "bunx", "pnpx", "uvx", "cross-env", "uv run", "poetry run", "pdm run",
    "pipenv run", "hatch run", "pixi run", "bundle exec", "npm exec", "pnpm exec", "yarn exec", "python -m",
    "python3 -m", "py -m",
];
const SHELLS: [&str; 7] = ["sh", "bash", "zsh", "dash", "fish", "pwsh", "powershell"];
/// `npm run test` is `npm test`.
const SCRIPT_RUNNERS: [&str; 4] = ["npm", "pnpm", "yarn", "bun"];

type Words = Vec<String>;

/// The commands that one line runs: those of its chain, and those that they run in turn.
#[derive(Debug, Default)]
pub(crate) struct Commands(Vec<Words>);

impl Commands {
    pub(crate) fn in_line(line: &str) -> Self {
        let mut found = Self::default();
        found.add_line(line, 0);
        found
    }

    /// Whether one of them starts with the words of `pattern`, options aside.
    pub(crate) fn include(&self, pattern: &str) -> bool {
        let Some(wanted) = simple_commands(pattern).pop().map(|words| plain(&words)) else { return false };
        self.0.iter().any(|command| starts_with(command, &wanted))
    }

    fn add_line(&mut self, line: &str, depth: usize) {
        for words in simple_commands(line) {
            let start = words.iter().take_while(|word| is_assignment(word)).count();
            self.add(&words[start..], depth);
        }
    }

    fn add(&mut self, words: &[String], depth: usize) {
        let command = plain(words);
        let Some(program) = command.first().filter(|_| depth <= MAX_DEPTH) else { return };
        if SHELLS.contains(&program.as_str()) {
            let takes_a_line = |word: &str| {
                word.eq_ignore_ascii_case("-command")
                    || (word.starts_with('-') && word.len() < 5 && word.ends_with('c'))
            };
            if let Some(line) = words.iter().skip_while(|word| !takes_a_line(word)).nth(1) {
                self.add_line(line, depth + 1);
            }
        }
        if program == "eval" {
            self.add_line(&words[1..].join(" "), depth + 1);
        }
        let is_its_start = |wrapper: &&&str| wrapper.split(' ').eq(command.iter().take(wrapper.split(' ').count()));
        if let Some(wrapper) = WRAPPERS.iter().find(is_its_start) {
            let rest = &words[wrapper.split(' ').count()..];
            for (at, word) in rest.iter().enumerate() {
                if is_option(word) || is_assignment(word) || word.starts_with(|first: char| first.is_ascii_digit()) {
                    continue;
                }
                self.add(&rest[at..], depth + 1);
                // The word after an option may be its value, or the command.
                if at == 0 || !is_option(&rest[at - 1]) || self.0.len() > MAX_WORDS * MAX_WORDS {
                    break;
                }
            }
        }
        self.0.push(command);
    }
}

/// Names the program without its folder or `.exe`.
fn plain(words: &[String]) -> Words {
    let mut words = words.to_vec();
    if let Some(program) = words.first_mut() {
        let name = program.rsplit(['/', '\\']).next().unwrap_or_default();
        *program = name.strip_suffix(".exe").or(name.strip_suffix(".cmd")).unwrap_or(name).to_owned();
    }
    if words.len() > 2 && SCRIPT_RUNNERS.contains(&words[0].as_str()) && words[1] == "run" {
        words.remove(1);
    }
    words
}

/// Options may stand before a wanted word, as in `git -C x commit`, and anything before a wanted option.
fn starts_with(command: &[String], wanted: &[String]) -> bool {
    let (mut rest, mut may_be_a_value) = (&wanted[1..], false);
    if command[0] != wanted[0] {
        return false;
    }
    for word in &command[1..] {
        let Some(next) = rest.first() else { break };
        if word == next {
            rest = &rest[1..];
        } else if !(is_option(word) || may_be_a_value || is_option(next) || word == "run") {
            return false;
        }
        may_be_a_value = word.starts_with('-') && !word.contains('=');
    }
    rest.is_empty()
}

fn is_option(word: &str) -> bool {
    word.starts_with(['-', '+'])
}

fn is_assignment(word: &str) -> bool {
    let is_a_name = |name: &str| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    word.split_once('=').is_some_and(|(name, _)| is_a_name(name))
}

/// Splits a line at its operators, and each command into words without their quotes.
pub(crate) fn simple_commands(line: &str) -> Vec<Words> {
    Splitter::default().split(&mut line.chars().peekable())
}

#[derive(Default)]
struct Splitter {
    commands: Vec<Words>,
    words: Words,
    word: Option<String>,
    /// How many quoted `$(…)` it is in.
    depth: usize,
    open_brackets: usize,
    awaits_delimiter: bool,
    /// Of the here-documents that start on this line.
    delimiters: Vec<String>,
}

impl Splitter {
    /// Reads to the end of the line, or of the `$(…)` that it is in.
    fn split(mut self, characters: &mut Peekable<Chars<'_>>) -> Vec<Words> {
        while let Some(character) = characters.next() {
            match character {
                '\'' | '"' => self.quoted(character, characters),
                '\\' => match characters.next() {
                    Some('\n') | None => {}
                    // It is more likely a Windows path than an escape.
                    Some(letter) if letter.is_alphanumeric() => self.word().extend(['\\', letter]),
                    Some(escaped) => self.word().push(escaped),
                },
                '#' if self.word.is_none() => while characters.next_if(|next| *next != '\n').is_some() {},
                '<' if characters.next_if_eq(&'<').is_some() => {
                    self.end_word();
                    // In `$((…))` it is a shift.
                    self.awaits_delimiter = characters.next_if_eq(&'<').is_none() && self.open_brackets < 2;
                }
                '\n' => {
                    self.end_command();
                    self.skip_documents(characters);
                }
                '&' if self.word.as_ref().is_some_and(|word| word.ends_with('>')) => {}
                ')' if self.open_brackets == 0 && self.depth > 0 => break,
                '(' | ')' => {
                    self.open_brackets =
                        self.open_brackets.saturating_add_signed(if character == '(' { 1 } else { -1 });
                    self.end_command();
                }
                ';' | '&' | '|' | '`' => self.end_command(),
                space if space.is_whitespace() => self.end_word(),
                other => self.word().push(other),
            }
        }
        self.end_command();
        self.commands
    }

    fn word(&mut self) -> &mut String {
        self.word.get_or_insert_default()
    }

    fn quoted(&mut self, quote: char, characters: &mut Peekable<Chars<'_>>) {
        self.word();
        while let Some(character) = characters.next().filter(|character| *character != quote) {
            if quote == '"' && character == '$' && self.depth < MAX_DEPTH && characters.next_if_eq(&'(').is_some() {
                self.commands.extend(Self { depth: self.depth + 1, ..Self::default() }.split(characters));
                continue;
            }
            let is_escaped = |next: &char| quote == '"' && character == '\\' && matches!(next, '"' | '\\' | '$');
            self.word().push(characters.next_if(is_escaped).unwrap_or(character));
        }
    }

    fn end_word(&mut self) {
        let Some(word) = self.word.take() else { return };
        if std::mem::take(&mut self.awaits_delimiter) {
            self.delimiters.push(word.trim_start_matches('-').to_owned());
        } else if self.words.len() < MAX_WORDS {
            self.words.push(word);
        }
    }

    fn end_command(&mut self) {
        self.end_word();
        if !self.words.is_empty() {
            self.commands.push(std::mem::take(&mut self.words));
        }
    }

    /// What a here-document says is data.
    fn skip_documents(&mut self, characters: &mut Peekable<Chars<'_>>) {
        for delimiter in std::mem::take(&mut self.delimiters) {
            while characters.peek().is_some() {
                if characters.by_ref().take_while(|character| *character != '\n').collect::<String>().trim()
                    == delimiter
                {
                    break;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::Commands;

    #[rstest]
    #[case("git commit", "git commit -m 'x'")]
    #[case("git commit", "cd api && git add -A&&git commit -am x | tail")]
    #[case("git commit", "make lint 2>&1; GIT_EDITOR=true git   commit")]
    #[case("git commit", "git -C api -c user.name=x --no-pager commit")]
    #[case("git commit", "(cd api\n/usr/bin/git \\\n commit)")]
    #[case("git commit", "if true; then sudo -u ci git commit; fi")]
    #[case("git commit", "bash -lc \"cd api && git commit -m \\\"x\\\"\"")]
    #[case("git commit", "cat <<-'END' > note\nx\nEND\ngit commit")]
    #[case("git commit", r"& 'C:\Program Files\Git\git.exe' commit")]
    #[case("git commit", "echo \"said $(git commit -m \"x\")\"")]
    #[case("git commit", "eval 'cd api; git commit'")]
    #[case("git commit", "echo $((1<<2))\ngit commit")]
    #[case("git push", "git commit -m \"$(cat <<'EOF'\nA 5\" disk (it's old\nEOF\n)\" && git push")]
    #[case("git push --force", "git push origin main --force")]
    #[case("pytest", "timeout 60 uv run --with x python -m pytest -q")]
    #[case("npm test", "npm run test")]
    #[case("npm run build", "npm --prefix web run build")]
    #[case("cargo test", "echo $(cargo +nightly test)")]
    #[case("./deploy.sh", "scripts/deploy.sh prod")]
    fn is_run_by(#[case] pattern: &str, #[case] line: &str) {
        assert!(Commands::in_line(line).include(pattern));
    }

    #[rstest]
    #[case("git commit", "git commit-tree x")]
    #[case("git commit", "git log --grep commit")]
    #[case("git commit", "echo git commit")]
    #[case("git commit", "echo 'a && git commit' \"b; git commit\" # ; git commit")]
    #[case("git commit", "cat > notes <<EOF\ngit commit\nEOF")]
    #[case("git commit", "echo '$(git commit)' \"\\$(git commit)\"")]
    #[case("git commit", "git")]
    #[case("git push --force", "git push origin main")]
    #[case("pytest", "uv add pytest")]
    #[case("pytest", "'unclosed \\")]
    fn is_not_run_by(#[case] pattern: &str, #[case] line: &str) {
        assert!(!Commands::in_line(line).include(pattern));
    }
}
