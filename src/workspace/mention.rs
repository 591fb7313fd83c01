//! Reads a path out of a code span or a link, as people write them.

use std::sync::LazyLock;

use regex::Regex;

use super::{is_glob, name_of};
use crate::record::text::pattern;

const MAX_BYTES: usize = 512;
/// Tells `config.toml` from `config.enabled`.
const EXTENSIONS: &str = "astro bash bat bazel bin bzl c cc cfg cjs clj cmake cmd conf cpp crt cs csproj css csv cts \
    dart db dll erl ex exe exs gif go gql gradle graphql gz h hbs hcl hpp hs htm html ico ini ipynb jar java jl jpeg \
    jpg js json json5 jsonc jsonl jsx kt kts less lock lockb log lua md mdc mdx mjs mk ml mod mts nix patch pdf pem php \
    pl plist png prisma properties proto ps1 py pyi rb rs rst sass scala scss sh sln snap sol sql sqlite sum svelte svg \
    swift tex tf tfvars tgz tmpl toml tpl ts tsv tsx txt vue wasm webp xml yaml yml zig zip zsh";
const BARE_NAMES: [&str; 10] = [
    "Makefile",
    "Dockerfile",
    "Justfile",
    "Gemfile",
    "Procfile",
    "Jenkinsfile",
    "LICENSE",
    "README",
    "CHANGELOG",
    "CODEOWNERS",
];

/// A line, a column, an anchor or a symbol after the path.
static PLACE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:#.*|::?[\w:.,()-]+)$"));
/// `Node.js` and its kin, and `console.log`.
static NOT_A_FILE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:[A-Z][a-z]+\.js|console\.\w+)$"));

/// What may be a path or a glob. Only a look at the files can tell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Mention {
    /// With `/` between its parts, and none at either end. It may start with `..`.
    pub path: String,
    pub ends_in_slash: bool,
    /// It was written with `/` in front, which may mean the root or the machine.
    pub is_rooted: bool,
}

impl Mention {
    pub(crate) fn in_span(span: &str) -> Option<Self> {
        let is_odd = |character: char| {
            character.is_whitespace() || character.is_control() || "<>$=\"'|;&~%?!`".contains(character)
        };
        if span.len() > MAX_BYTES || span.contains(is_odd) || span.contains("://") || span.starts_with('-') {
            return None;
        }
        Self::of(&PLACE.replace(span, "").replace('\\', "/"))
    }

    pub(crate) fn in_link(target: &str) -> Option<Self> {
        // Cursor writes links from the root with this scheme.
        let target = target.strip_prefix("mdc:").map_or_else(|| target.to_owned(), |path| format!("/{path}"));
        let path = target.split(['#', '?']).next().unwrap_or_default();
        let decoded = percent_encoding::percent_decode_str(path).decode_utf8().ok()?;
        let is_plain = decoded.len() <= MAX_BYTES
            && !decoded.contains(|character: char| character.is_control() || "<>${}~*".contains(character));
        is_plain.then(|| Self::of(&decoded)).flatten()
    }

    fn of(written: &str) -> Option<Self> {
        let path = written.trim_start_matches("./").trim_matches('/');
        let is_path = path.contains(char::is_alphanumeric)
            && !written.contains("//")
            && !path.contains([':', '…'])
            && !path.split('/').any(|part| part == "...");
        is_path.then(|| Self {
            path: path.to_owned(),
            ends_in_slash: written.ends_with('/'),
            is_rooted: written.starts_with('/'),
        })
    }

    pub(crate) fn is_glob(&self) -> bool {
        is_glob(&self.path)
    }

    /// Whether its last part is spelled as only a file's name is.
    pub(crate) fn names_a_file(&self) -> bool {
        let name = name_of(&self.path);
        let is_known = |(stem, extension): (&str, &str)| {
            !stem.is_empty() && EXTENSIONS.split_whitespace().any(|known| known.eq_ignore_ascii_case(extension))
        };
        !NOT_A_FILE.is_match(&self.path) && (name.rsplit_once('.').is_some_and(is_known) || BARE_NAMES.contains(&name))
    }

    /// Whether it is more than a word that a folder happens to be called, such as `test`.
    pub(crate) fn looks_like_a_path(&self) -> bool {
        self.names_a_file() || self.ends_in_slash || self.path.contains('/') || self.path.starts_with('.')
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("./src/lib.rs:12:4", Some("src/lib.rs"))]
    #[case("src/lib.rs#L3-L9", Some("src/lib.rs"))]
    #[case("src/lib.rs::parse()", Some("src/lib.rs"))]
    #[case(r"src\配置.rs", Some("src/配置.rs"))]
    #[case("app/(shop)/[id]/page.tsx", Some("app/(shop)/[id]/page.tsx"))]
    #[case("docs/", Some("docs"))]
    #[case("pkg/<name>/a.go", None)]
    #[case("./pkg/...", None)]
    #[case("~/.config/a.toml", None)]
    #[case("https://example.org/a.md", None)]
    #[case("//go:build", None)]
    #[case("--out=a.txt", None)]
    #[case("**/*", None)]
    fn reads_spans(#[case] span: &str, #[case] path: Option<&str>) {
        assert_eq!(Mention::in_span(span).map(|mention| mention.path).as_deref(), path);
    }

    #[rstest]
    #[case("docs/my%20notes.md#top", Some("docs/my notes.md"))]
    #[case("mdc:src/lib.rs", Some("src/lib.rs"))]
    #[case("#top", None)]
    #[case("mailto:a@example.org", None)]
    #[case("//example.org/a", None)]
    fn reads_links(#[case] target: &str, #[case] path: Option<&str>) {
        assert_eq!(Mention::in_link(target).map(|mention| mention.path).as_deref(), path);
    }
}
