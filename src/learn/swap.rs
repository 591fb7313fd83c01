//! Reads "use X, not Y" and its kin.

/// Programs for which a project commonly has a rival.
#[rustfmt::skip]
const PROGRAMS: &[&str] = &[
    "npm", "pnpm", "yarn", "bun", "npx", "pnpx", "bunx", "node", "deno", "tsx", "ts-node", "tsc", "jest", "vitest", "mocha",
    "eslint", "prettier", "biome", "webpack", "vite", "pip", "pip3", "pipx", "uv", "uvx", "poetry", "pdm", "conda",
    "pipenv", "python", "python3", "pytest", "tox", "nox", "ruff", "black", "flake8", "isort", "mypy", "pyright", "cargo",
    "rustc", "gofmt", "make", "just", "cmake", "bazel", "mvn", "mvnw", "gradle", "gradlew", "docker", "docker-compose",
    "podman", "kubectl", "helm", "terraform", "git", "gh", "jj", "grep", "rg", "sed", "fd", "curl", "wget", "brew", "apt",
    "sudo", "rm", "psql", "dotnet", "composer", "bundle",
];
const MAX_WORDS: usize = 4;
/// A name ends before these.
#[rustfmt::skip]
const AFTER_A_NAME: &[&str] = &[
    "here", "in", "for", "on", "to", "when", "because", "since", "as", "and", "but", "so", "from", "with", "anymore", "please",
    "instead", "again", "going", "directly", "everywhere", "ever", "at", "if", "-", "—", "–",
];
/// What starts with one of these is a thing of the task at hand.
const POINTERS: &[&str] =
    &["the", "this", "that", "these", "those", "it", "them", "a", "an", "my", "your", "what", "one"];

const USE: &[&str] = &["use ", "uses ", "using ", "prefer ", "run ", "用"];
/// These stand between the wanted and the unwanted.
#[rustfmt::skip]
const BUT_NOT: &[&str] = &[
    " instead of ", " rather than ", " don't use ", " do not use ", " never use ", " not ", " never ", " over ", "而不是", "而非",
    "不要使用", "不要用", "不使用", "不用", "别用", "不是", "代替", "替代",
];
const DO_NOT_USE: &[&str] = &[
    "don't use ",
    "dont use ",
    "do not use ",
    "never use ",
    "stop using ",
    "don't run ",
    "do not run ",
    "never run ",
    "instead of ",
    "不要再用",
    "不要使用",
    "不要用",
    "禁止使用",
    "不使用",
    "别再用",
    "不用",
    "别用",
];

/// One thing that is to be used in the place of another. The names are in lower case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Swap {
    pub wanted: Option<Name>,
    pub unwanted: Name,
}

#[derive(Clone, Debug, Eq)]
pub(crate) struct Name {
    pub words: String,
    is_code: bool,
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.words == other.words
    }
}

impl Swap {
    pub(crate) fn of(sentence: &str) -> Option<Self> {
        let text = lowered(sentence);
        let after = |marks: &[&str], from: usize| {
            let starts_a_word = |at: usize, mark: &str| {
                !mark.starts_with(|first: char| first.is_ascii_alphabetic())
                    || !text[..at].ends_with(|last: char| last.is_ascii_alphabetic())
            };
            let found = marks.iter().filter_map(|mark| {
                let mut places = text[from..].match_indices(mark).map(|(at, _)| from + at);
                places.find(|at| starts_a_word(*at, mark)).map(|at| (at, at + mark.len()))
            });
            found.min()
        };
        let (used, forbidden) = (after(USE, 0), after(DO_NOT_USE, 0));
        if let Some((_, end)) = forbidden.filter(|(start, _)| used.is_none_or(|(first, _)| *start <= first)) {
            let wanted = after(USE, end).and_then(|(_, start)| Name::at(&text[start..]));
            return Some(Self { wanted, unwanted: Name::at(&text[end..])? });
        }
        let (_, start) = used?;
        let (end, rest) = after(BUT_NOT, start)?;
        Some(Self { wanted: Some(Name::at(&text[start..end])?), unwanted: Name::at(&text[rest..])? })
    }

    /// Whether either is spelled as packages are, and as no word or variable is.
    pub(super) fn is_of_packages(&self) -> bool {
        let is_spelled_so = |name: &Name| {
            let is_a_part =
                |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit() || "-/@".contains(letter);
            name.words.contains(['-', '@']) && !name.words.starts_with('-') && name.words.chars().all(is_a_part)
        };
        self.wanted.as_ref().is_some_and(|wanted| is_spelled_so(wanted) || is_spelled_so(&self.unwanted))
    }

    /// Whether the unwanted thing is something that a shell runs.
    pub(super) fn is_of_commands(&self) -> bool {
        let is_spelled_so = |name: &Name| {
            let program = name.words.split(' ').next().unwrap_or_default();
            program.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || b"-./".contains(&byte))
                && !program.starts_with('-')
        };
        let has_arguments = self.unwanted.is_code && self.unwanted.words.contains(' ');
        let has_a_rival = self.wanted.as_ref().is_some_and(Name::is_a_program);
        self.unwanted.is_a_program() || (is_spelled_so(&self.unwanted) && (has_arguments || has_a_rival))
    }
}

impl Name {
    fn at(text: &str) -> Option<Self> {
        let text = text.trim_start();
        if let Some((code, _)) = text.strip_prefix('`').and_then(|rest| rest.split_once('`')) {
            return Some(Self { words: code.trim().to_owned(), is_code: true }).filter(|name| !name.words.is_empty());
        }
        let is_latin = text.starts_with(|first: char| first.is_ascii());
        let ends = |letter: char| ",;:!?(，。；：！？（、了".contains(letter) || (is_latin && !letter.is_ascii());
        let sentence = text.split(". ").next()?.trim_end_matches('.');
        let words = sentence.split(ends).next()?.split_whitespace().take_while(|word| !AFTER_A_NAME.contains(word));
        let words: Vec<&str> = words.map(|word| word.trim_end_matches('.').trim_matches(['"', '\''])).collect();
        let is_a_name = (1..=MAX_WORDS).contains(&words.len()) && !POINTERS.contains(&words[0]) && !words[0].is_empty();
        let is_short = is_latin || (words.concat().chars().count() <= 8 && !text.starts_with(['这', '那']));
        (is_a_name && is_short).then(|| Self { words: words.join(" "), is_code: false })
    }

    fn is_a_program(&self) -> bool {
        self.words.split(' ').next().is_some_and(|first| PROGRAMS.contains(&first))
    }

    /// Whether `text` has these words, as whole ones.
    pub(crate) fn is_in(&self, text: &str) -> bool {
        let (text, is_part) = (lowered(text), |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter));
        text.match_indices(&self.words)
            .any(|(at, words)| !text[..at].ends_with(is_part) && !text[at + words.len()..].starts_with(is_part))
    }
}

/// Whether it says to run a command, or to use a program.
pub(super) fn names_a_command(sentence: &str) -> bool {
    let text = lowered(sentence);
    let after = |verb: &'static str| {
        text.match_indices(verb).filter_map(|(at, verb)| Name::at(&text[at + verb.len()..])).collect::<Vec<_>>()
    };
    after("run ").iter().any(|name| name.is_code || name.is_a_program()) || after("use ").iter().any(Name::is_a_program)
}

/// Code keeps its case, since `git branch -d` is not `git branch -D`.
fn lowered(text: &str) -> String {
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => part.to_ascii_lowercase().replace('’', "'"),
        _ => part.to_owned(),
    };
    text.split('`').enumerate().map(part).collect::<Vec<_>>().join("`")
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    #[rstest]
    #[case("We use pnpm here, not npm.", Some("pnpm"), "npm", true)]
    #[case("Don't use pip install in this repo, use uv add", Some("uv add"), "pip install", true)]
    #[case("Run `just check` instead of `cargo test --all`", Some("just check"), "cargo test --all", true)]
    #[case("Don't use pip. Use uv instead.", Some("uv"), "pip", true)]
    #[case("Instead of moment, use date-fns", Some("date-fns"), "moment", false)]
    #[case("I prefer tabs over spaces", Some("tabs"), "spaces", false)]
    #[case("Never run `git branch -D`", None, "git branch -D", true)]
    #[case("我们用pnpm，不用npm。", Some("pnpm"), "npm", true)]
    #[case("别用 pip，改用 uv", Some("uv"), "pip", true)]
    #[case("注释用中文而不是英文", Some("中文"), "英文", false)]
    fn names_both(#[case] text: &str, #[case] wanted: Option<&str>, #[case] unwanted: &str, #[case] runs: bool) {
        let swap = super::Swap::of(text).unwrap();
        assert_eq!((swap.wanted.as_ref().map(|name| &*name.words), &*swap.unwanted.words), (wanted, unwanted));
        assert_eq!(swap.is_of_commands(), runs);
    }

    #[rstest]
    #[case("Use the second one, not the first")]
    #[case("It fails because npm is not there")]
    #[case("用这个，不要用那个")]
    fn finds_none(#[case] text: &str) {
        assert_eq!(super::Swap::of(text), None);
    }
}
