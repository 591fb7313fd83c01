//! What PowerShell's own words are.

use regex::Regex;

const KEYWORDS: &str = "begin break catch class clean continue data do dynamicparam else elseif end enum exit filter \
                        finally for foreach function if param process return switch throw trap try until using while";
const ALIASES: &str = "cat cd chdir copy cp curl del dir echo erase gal gc gci gcm gi gl gp gps gsv gv history icm iex \
                       irm iwr kill ls md mkdir move mv ni popd ps pushd pwd rd ren ri rm rmdir select sl sleep sls \
                       sort start tee type wget where write";
const AUTOMATIC: &str =
    "ARGS ERROR FALSE HOME HOST INPUT LASTEXITCODE MATCHES NULL OFS PID PROFILE PSHOME PWD THIS TRUE";

pub(crate) fn is_in(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|known| known.eq_ignore_ascii_case(word))
}

pub(crate) fn is_keyword(word: &str) -> bool {
    is_in(KEYWORDS, word)
}

/// Whether it is a cmdlet or one of Windows' aliases for one. `docker-compose` has no verb.
pub(crate) fn is_cmdlet(word: &str) -> bool {
    const VERBS: &str = "add clear compare compress convert convertfrom convertto copy expand export find foreach format \
                         get group import install invoke join measure move new out pop push read remove rename resolve \
                         restart select set sort split start stop tee test update wait where write";
    word.split_once('-').map_or_else(|| is_in(ALIASES, word), |(verb, _)| is_in(VERBS, verb))
}

/// Whether a variable that nothing assigns is most likely meant to be the environment's.
pub(crate) fn is_environment_style(name: &str) -> bool {
    name.len() > 1
        && name.starts_with(|first: char| first.is_ascii_uppercase())
        && name.chars().all(|character| matches!(character, 'A'..='Z' | '0'..='9' | '_'))
        && !is_in(AUTOMATIC, name)
}

/// Whether `flag`, without its dash, shortens one of these parameters.
pub(crate) fn shortens(flag: &str, parameters: &str) -> bool {
    let is_start = |full: &str| full.get(..flag.len()).is_some_and(|start| start.eq_ignore_ascii_case(flag));
    !flag.is_empty() && parameters.split_whitespace().any(is_start)
}

#[expect(clippy::expect_used, reason = "the patterns are constants, and the tests compile each one")]
pub(crate) fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a built-in pattern is valid")
}
