//! What a memory's `paths` match.

use std::sync::LazyLock;

use globset::{Error, Glob, GlobBuilder, GlobSet};
use regex::{Captures, Regex};

use super::text::pattern;

/// `[slug]`, `[...rest]` and `[[...rest]]` are names of folders in several web frameworks.
static ROUTE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\[{1,2}[.A-Za-z0-9_=-]{2,}\]{1,2}"));

/// As in `.gitignore`, a glob without a slash matches at any depth, a folder stands for all in it, and `!` excludes.
#[derive(Debug)]
pub(crate) struct Globs {
    wanted: GlobSet,
    unwanted: GlobSet,
}

impl Globs {
    pub(crate) fn of(globs: &[String]) -> Result<Self, Error> {
        let (mut wanted, mut unwanted) = (Vec::new(), Vec::new());
        for glob in globs {
            match glob.strip_prefix('!') {
                Some(glob) => unwanted.extend(readings(glob)?),
                None => wanted.extend(readings(glob)?),
            }
        }
        Ok(Self { wanted: GlobSet::new(wanted)?, unwanted: GlobSet::new(unwanted)? })
    }

    /// Says what is wrong with a glob, without the cost of making it ready to match.
    pub(super) fn check(glob: &str) -> Result<(), Error> {
        readings(glob.strip_prefix('!').unwrap_or(glob)).map(drop)
    }

    pub(crate) fn is_match(&self, file: impl AsRef<std::path::Path>) -> bool {
        self.wanted.is_match(&file) && !self.unwanted.is_match(&file)
    }
}

fn readings(glob: &str) -> Result<Vec<Glob>, Error> {
    let unescaped = if glob.contains("\\]") { glob.replace("\\[", "[").replace("\\]", "]") } else { glob.to_owned() };
    let glob = unescaped.replace('\\', "/");
    let depth = if glob.trim_end_matches('/').contains('/') { "" } else { "**/" };
    let path = format!("{depth}{}", glob.trim_start_matches("./").trim_matches('/'));
    let endings: &[&str] = match path.rsplit('/').next() {
        _ if glob.ends_with('/') => &["/**"],
        Some(name) if name.contains('*') => &[""],
        _ => &["", "/**"],
    };
    let build = |path: &str| -> Result<Vec<Glob>, Error> {
        endings
            .iter()
            .map(|ending| GlobBuilder::new(&format!("{path}{ending}")).literal_separator(true).build())
            .collect()
    };
    if !path.contains('[') || !ROUTE.is_match(&path) {
        return build(&path);
    }
    let mut both = build(&ROUTE.replace_all(&path, |route: &Captures<'_>| globset::escape(&route[0])))?;
    both.extend(build(&path).unwrap_or_default());
    Ok(both)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    #[rstest]
    #[case("/src/pages", "src/pages/a/home.ts", true)]
    #[case("tests", "api/tests/a.py", true)]
    #[case("src/*", "src/a/b.rs", false)]
    #[case("docs/", "docs", false)]
    #[case("app/[slug]/**", "app/[slug]/page.tsx", true)]
    #[case("app/[user-id]/*.tsx", "app/[user-id]/page.tsx", true)]
    #[case(r"app/\[[...all]\]", "app/[[...all]]/page.tsx", true)]
    #[case("*.[ch]", "src/a.h", true)]
    #[case("src/** !*.test.ts", "src/a.ts", true)]
    #[case("src/** !*.test.ts", "src/a.test.ts", false)]
    #[case("src/** !src/gen", "src/gen/a.ts", false)]
    fn matches_as_people_mean_it(#[case] globs: &str, #[case] file: &str, #[case] is_match: bool) {
        let globs: Vec<String> = globs.split(' ').map(str::to_owned).collect();
        assert_eq!(super::Globs::of(&globs).unwrap().is_match(file), is_match);
    }
}
