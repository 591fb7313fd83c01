//! Finds a command that failed because of the project's set-up, and the variant of it that then worked.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::lesson::Lesson;
use crate::record::shell::{Commands, simple_commands};
use crate::record::{Kind, label_fault, text};

/// So many commands later, a success is about something else.
const PATIENCE: u8 = 8;
const MAX_OPEN: usize = 3;
const MAX_OUTPUT_BYTES: usize = 8000;

/// Why a command may fail, in our words, and what programs print then. A lesson never repeats their output.
#[rustfmt::skip]
const CAUSES: [(&str, &[&str]); 8] = [
    ("the program is not found", &[
        "command not found", ": not found", "is not recognized as", "executable file not found", "未找到命令", "不是内部或外部命令",
    ]),
    ("a module is missing", &["no module named", "cannot find module", "cannot find package"]),
    ("there is no such task", &[
        "missing script", "no rule to make target", "no such command", "does not contain recipe", "is not a docker command",
    ]),
    ("the project uses another tool", &[
        "externally-managed-environment", "is configured to use", "for installation in this project", "eunsupportedprotocol",
        "only-allow", "please use yarn", "please use pnpm",
    ]),
    ("it is run in the wrong folder", &[
        "could not find `cargo.toml`", "could not read package.json", "no package.json", "go.mod file not found", "no makefile found",
        "no pom in this directory", "no configuration file provided", "no `pyproject.toml` found", "no_importer_manifest",
    ]),
    ("a variable is not set", &["environment variable", "is not set", "must be set", "unbound variable", "os.environ"]),
    ("it is not executable", &[": permission denied"]),
    (NEEDS_AN_OPTION, &["eresolve", "requires the features", "unsupported engine", "requires python", "requires rustc"]),
];
const NEEDS_AN_OPTION: &str = "it needs other options or another version";
/// These only prepare or trim a command.
const PREPARES: [&str; 7] = ["cd", "pushd", "export", "source", ".", "nvm", "conda"];
const TRIMS: [&str; 8] = ["tail", "head", "grep", "tee", "cat", "wc", "echo", "true"];
const RUNNERS: [&str; 9] = ["bash", "sh", "zsh", "node", "python", "python3", "pnpm", "yarn", "bun"];
const OTHER_INTERPRETERS: [&str; 5] = ["py", "python2", "deno", "tsx", "ts-node"];
const LOOKS: [&str; 9] = ["which", "type", "ls", "find", "rg", "whereis", "command", "man", "sed"];
#[rustfmt::skip]
const RIVALS: [&[&str]; 6] = [
    &["npm", "pnpm", "yarn", "bun", "npx", "bunx"],
    &["pip", "pip3", "uv", "poetry", "pdm", "pipenv"],
    &["python", "python3", "py"],
    &["make", "just", "task"],
    &["docker", "docker-compose", "podman"],
    &["mvn", "mvnw", "gradle", "gradlew"],
];

/// A shell command that has run.
#[derive(Clone, Copy, Debug)]
pub struct Ran<'a> {
    /// The whole line.
    pub command: &'a str,
    /// What it printed.
    pub output: &'a str,
    /// Whether the host says that it failed.
    pub has_failed: bool,
}

/// The failures of one conversation that still wait for a variant.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Attempts(Vec<Failure>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Failure {
    command: String,
    cause: String,
    patience: u8,
}

/// A line with one command that matters.
struct Line {
    preparations: Vec<Vec<String>>,
    main: Vec<String>,
}

impl Attempts {
    /// Takes the conversation's next command. `root` is the project's.
    pub fn next(&mut self, ran: Ran<'_>, root: &Path) -> Option<Lesson> {
        let cause = cause_of(ran);
        self.0.retain(|failure| failure.patience > 0);
        self.0.iter_mut().for_each(|failure| failure.patience -= 1);
        if let Some(cause) = cause {
            // What could not be stored must not reach the disk here either.
            if Line::of(ran.command).is_some() && label_fault(ran.command).is_none() {
                self.0.truncate(MAX_OPEN - 1);
                self.0.push(Failure { command: ran.command.to_owned(), cause: cause.to_owned(), patience: PATIENCE });
            }
            return None;
        }
        let worked = (!ran.has_failed && !self.0.is_empty()).then(|| Line::of(ran.command))??;
        let failed = |failure: &Failure| Line::of(&failure.command).filter(|failed| worked.stands_for(failed));
        let lesson = self.0.iter().find_map(|failure| failure.lesson(&failed(failure)?, &worked, ran.command, root));
        self.0.retain(|failure| failed(failure).is_none());
        lesson
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// A pipe hides the exit code, so a program that is not found counts without one.
fn cause_of(Ran { output, has_failed, .. }: Ran<'_>) -> Option<&'static str> {
    let is_short = output.len() < 200;
    let output = (has_failed || is_short).then(|| text::ends(output, MAX_OUTPUT_BYTES).to_lowercase())?;
    let has_run_tests = [" passed", " passing", "assertion", "test result:"].iter().any(|sign| output.contains(sign));
    let causes = if has_failed { &CAUSES[..] } else { &CAUSES[..1] };
    let cause = causes.iter().find(|(_, signs)| signs.iter().any(|sign| output.contains(sign)));
    cause.map(|(cause, _)| *cause).filter(|_| !has_run_tests)
}

impl Failure {
    /// There is none if the same command has come to work: then the code or the machine was mended.
    fn lesson(&self, failed: &Line, worked: &Line, typed: &str, root: &Path) -> Option<Lesson> {
        // What a script needs says nothing of its interpreter.
        let runs_a_script =
            failed.main.get(failed.head()).is_some_and(|word| word.contains('.') && !word.starts_with('-'));
        let is_the_scripts_fault = !CAUSES[..2].iter().any(|(cause, _)| *cause == self.cause);
        let head = failed.head() + usize::from(runs_a_script && is_the_scripts_fault);
        let is_new = |step: &&Vec<String>| !failed.preparations.contains(step) && !enters(step, root);
        let preparations: Vec<&Vec<String>> = worked.preparations.iter().filter(is_new).collect();
        let shared = failed.main.iter().rev().zip(worked.main.iter().rev()).take_while(|(a, b)| a == b).count();
        let arguments = shared.min(failed.main.len() - head);
        let (wrong, mut right) =
            (&failed.main[..failed.main.len() - arguments], &worked.main[..worked.main.len() - arguments]);
        let has_same_head = worked.main.starts_with(&failed.main[..head]);
        if has_same_head && preparations.is_empty() && (self.cause != NEEDS_AN_OPTION || wrong == right) {
            return None;
        }
        let wrong = &wrong[..head];
        if let Some(start) = right.windows(wrong.len()).position(|words| words == wrong).filter(|_| !has_same_head) {
            right = &right[..start + wrong.len()];
        }
        let inside = format!("{}/", root.display());
        let steps = preparations.into_iter().map(|step| spelled(step)).chain([spelled(right)]);
        let (wrong, right) = (spelled(wrong), steps.collect::<Vec<_>>().join(" && ").replace(&inside, ""));
        let text = format!("`{wrong}` fails in this project: {}. Use `{right}`.", self.cause);
        let seen = format!("`{}` failed, and then `{typed}` worked", self.command);
        Some(Lesson { commands: vec![wrong], ..Lesson::new(&text, Kind::Pitfall, &seen) })
    }
}

fn enters(step: &[String], root: &Path) -> bool {
    matches!(step, [cd, folder] if cd == "cd" && Path::new(folder) == root)
}

impl Line {
    fn of(line: &str) -> Option<Self> {
        let mut commands = if line.len() <= 1000 { simple_commands(line) } else { return None };
        for words in &mut commands {
            words.truncate(words.iter().position(|word| word.contains(['>', '<'])).unwrap_or(words.len()));
        }
        commands.retain(|words| words.first().is_some_and(|program| !TRIMS.contains(&&**program)));
        let main = commands.pop()?;
        let is_idle = LOOKS.contains(&&*main[0]) || main.iter().any(|word| ["--version", "--help"].contains(&&**word));
        let is_prepared = commands.iter().all(|words| PREPARES.contains(&&*words[0]));
        (is_prepared && !is_idle && !PREPARES.contains(&&*main[0])).then_some(Self { preparations: commands, main })
    }

    /// Returns how many words name the command: its program, with `run` or `-m`, and a subcommand.
    fn head(&self) -> usize {
        let is_a_name = |word: &String| {
            word.starts_with(char::is_alphabetic)
                && word.chars().all(|letter| letter.is_alphanumeric() || ":-_".contains(letter))
        };
        let program = self.main.iter().take_while(|word| word.contains('=')).count().min(self.main.len() - 1);
        let runner =
            usize::from(self.main.get(program + 1).is_some_and(|word| ["run", "-m", "exec"].contains(&&**word)));
        let has_subcommands = RIVALS.iter().any(|rivals| rivals.contains(&self.program()))
            || ["cargo", "go", "git"].contains(&self.program());
        let next = program + runner + 1;
        next + usize::from(has_subcommands && self.main.get(next).is_some_and(is_a_name))
    }

    fn program(&self) -> &str {
        let word = self.main.iter().find(|word| !word.contains('=')).map_or("", String::as_str);
        word.rsplit(['/', '\\']).next().unwrap_or_default()
    }

    /// Whether it does what `failed` was meant to do.
    fn stands_for(&self, failed: &Self) -> bool {
        let runs_it = Commands::in_line(&spelled(&self.main)).include(&spelled(&failed.main[..failed.head()]));
        let are_rivals =
            RIVALS.iter().any(|rivals| rivals.contains(&self.program()) && rivals.contains(&failed.program()));
        let [ours, theirs] = [self, failed].map(Self::aim);
        let is_a_longer_name = ours.zip(theirs).is_some_and(|(ours, theirs)| ours.starts_with(theirs));
        let bare =
            |words: &[String]| words.iter().map(|word| word.trim_start_matches("./").to_owned()).collect::<Vec<_>>();
        let is_wrapped = bare(&self.main).strip_suffix(&bare(&failed.main)[..]).is_some_and(|before| match before {
            [runner] => RUNNERS.contains(&&**runner),
            _ => before.iter().any(|word| word == "run" || word == "exec"),
        });
        runs_it || is_wrapped || (are_rivals && is_a_longer_name) || self.runs_the_script_of(failed)
    }

    /// Whether it hands the same script or module, with the same arguments, to another program that runs it.
    fn runs_the_script_of(&self, failed: &Self) -> bool {
        let is_an_interpreter = |word: &str| RUNNERS.contains(&word) || OTHER_INTERPRETERS.contains(&word);
        let script = match &failed.main[..] {
            [_, flag, module @ ..] if flag == "-m" => module,
            [_, script @ ..] => script,
            [] => &[],
        };
        let runner = self.main.strip_suffix(script).and_then(<[String]>::last);
        is_an_interpreter(failed.program())
            && script.first().is_some_and(|name| !name.starts_with('-'))
            && runner.is_some_and(|word| word == "run" || word == "exec" || is_an_interpreter(word))
    }

    /// Returns its last word that is no option, such as the script or the package.
    fn aim(&self) -> Option<&str> {
        self.main.iter().skip(1).rev().find(|word| !word.starts_with('-')).map(String::as_str)
    }
}

fn spelled(words: &[String]) -> String {
    let word =
        |word: &String| if word.contains([' ', ';', '&', '|', '(']) { format!("\"{word}\"") } else { word.clone() };
    words.iter().map(word).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    const NOT_FOUND: &str = "bash: x: command not found";

    fn learned(failed: &str, output: &str, then: &[&str]) -> Option<(String, String)> {
        let (mut attempts, root) = (Attempts::default(), Path::new("/shop"));
        assert!(attempts.next(Ran { command: failed, output, has_failed: true }, root).is_none());
        let lesson =
            then.iter().find_map(|command| attempts.next(Ran { command, output: "", has_failed: false }, root))?;
        Some((lesson.commands.concat(), lesson.text.rsplit('`').nth(1)?.to_owned()))
    }

    #[rstest]
    #[case("pytest -q a.py", NOT_FOUND, "uv run pytest -x b.py 2>&1 | tail", "pytest", "uv run pytest")]
    #[case("python tool.py", NOT_FOUND, "python3 tool.py", "python", "python3")]
    #[case("python scripts/a.py -v", NOT_FOUND, "uv run scripts/a.py -v", "python", "uv run")]
    #[case("python -m pytest", NOT_FOUND, "uv run pytest", "python -m pytest", "uv run pytest")]
    #[case("ts-node seed.ts", NOT_FOUND, "npx tsx seed.ts", "ts-node", "npx tsx")]
    #[case("npm install lodash", "npm error EUNSUPPORTEDPROTOCOL", "pnpm add lodash", "npm install", "pnpm add")]
    #[case("npm test", "Missing script: \"test\"", "npm run test:unit", "npm test", "npm run test:unit")]
    #[case("npm test", "Could not read package.json", "cd /shop/web && npm test", "npm test", "cd web && npm test")]
    #[case("make db", "DB_HOST must be set", "DB_HOST=local make db", "make db", "DB_HOST=local make db")]
    #[case("node seed.js", "KEY is not set", "KEY=1 node seed.js", "node seed.js", "KEY=1 node seed.js")]
    #[case("./run.sh", "./run.sh: Permission denied", "bash run.sh", "./run.sh", "bash run.sh")]
    #[case("npm ci", "npm error ERESOLVE", "npm ci --legacy-peer-deps", "npm ci", "npm ci --legacy-peer-deps")]
    #[case("./build.sh", "bash: ./build.sh: Permission denied", "bash ./build.sh", "./build.sh", "bash ./build.sh")]
    fn a_variant_that_works_is_a_lesson(
        #[case] failed: &str,
        #[case] output: &str,
        #[case] worked: &str,
        #[case] cue: &str,
        #[case] advice: &str,
    ) {
        assert_eq!(learned(failed, output, &["which x", "git status", worked]), Some((cue.into(), advice.into())));
    }

    #[rstest]
    #[case::a_test_was_mended("pytest", "1 failed, 3 passed: No module named x", &["uv run pytest"])]
    #[case::no_cause_in_the_set_up("cargo test", "error[E0308]: mismatched types", &["cargo test --lib"])]
    #[case::it_was_installed("pytest", NOT_FOUND, &["pip install pytest", "pytest -x", "uv run pytest"])]
    #[case::another_job("npm test", NOT_FOUND, &["pnpm lint"])]
    #[case::a_look("pytest", NOT_FOUND, &["uv pip show pytest"])]
    #[case::the_script_was_only_handled("python a.py", NOT_FOUND, &["git add a.py", "uv run ruff check a.py", "rm a.py"])]
    #[case::another_script("python a.py", NOT_FOUND, &["uv run b.py"])]
    #[case::a_slip("gti status", NOT_FOUND, &["git status"])]
    #[case::long_after("pytest", NOT_FOUND, &[&["git status"; 9][..], &["uv run pytest"]].concat())]
    fn there_is_none(#[case] failed: &str, #[case] output: &str, #[case] then: &[&str]) {
        assert_eq!(learned(failed, output, then), None);
    }
}
