//! Tells citations of project files from other sources.

use std::path::{Path, PathBuf};

use url::Url;

use crate::workspace::plain_path;

/// What a URI points at.
#[derive(Debug, PartialEq)]
pub(crate) enum Source {
    /// A path under the project's root, with `/` between its parts.
    ProjectFile(String),
    /// A file that we may not read. Nobody's word verifies it, since any path could be dressed up that way.
    OutsideFile,
    /// A memory, which is a claim and not evidence.
    Memory,
    Other,
}

pub(crate) fn classify(uri: &str, root: Option<&Path>) -> Source {
    let (scheme, rest) = match uri.split_once(':') {
        // One letter before a colon is a Windows drive.
        Some((scheme, rest)) if scheme.len() > 1 && !scheme.contains(['/', '\\', '.']) => (scheme, rest),
        _ => ("", uri),
    };
    let path = match scheme.to_ascii_lowercase().as_str() {
        "memory" | "govmem" => return Source::Memory,
        "file" => file_uri_path(uri, rest),
        "" if looks_like_a_path(uri) || root.is_some_and(|root| root.join(uri).is_file()) => uri.into(),
        _ => return Source::Other,
    };
    relative_to(root, &path).map_or(Source::OutsideFile, Source::ProjectFile)
}

fn file_uri_path(uri: &str, rest: &str) -> PathBuf {
    let absolute = rest.starts_with("///").then(|| Url::parse(uri).ok()?.to_file_path().ok()).flatten();
    // `file://src/lib.rs` names a host, strictly, but whoever writes it means a relative path.
    absolute.unwrap_or_else(|| rest.strip_prefix("//").unwrap_or(rest).into())
}

/// Tells `docs/adr.md` from `wiki.example.org/testing`, `name@example.org` and `org/repo#12`.
fn looks_like_a_path(uri: &str) -> bool {
    let starts_with_host = uri.split_once('/').is_some_and(|(first, _)| first.contains('.') && !first.starts_with('.'));
    let names_a_file = uri.starts_with(['.', '/']) || Path::new(uri).extension().is_some();
    names_a_file
        && !starts_with_host
        && !uri.contains(|character: char| character.is_whitespace() || "@#".contains(character))
}

fn relative_to(root: Option<&Path>, path: &Path) -> Option<String> {
    let resolved;
    let relative = if path.has_root() {
        // The root is canonical, and the caller's spelling of it may go through a link.
        resolved = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        resolved.strip_prefix(root?).ok()?
    } else {
        path
    };
    plain_path(relative)
}

#[cfg(all(test, unix))]
mod tests {
    use rstest::rstest;

    use super::*;

    fn file(path: &str) -> Source {
        Source::ProjectFile(path.into())
    }

    #[rstest]
    #[case("file:package.json", file("package.json"))]
    #[case("FILE:./src/../docs/a b.md", file("docs/a b.md"))]
    #[case("file://src/lib.rs", file("src/lib.rs"))]
    #[case("file:///no/such/repo/docs/a%20b.md", file("docs/a b.md"))]
    #[case("docs/adr.md", file("docs/adr.md"))]
    #[case("file:../secret", Source::OutsideFile)]
    #[case("file:///no/such/repo-two/a", Source::OutsideFile)]
    #[case("file:/no/such/repo/../a", Source::OutsideFile)]
    #[case("memory:m1", Source::Memory)]
    #[case("https://example.org/a", Source::Other)]
    #[case("wiki.example.org/testing.html", Source::Other)]
    #[case("name@example.org", Source::Other)]
    #[case("org/repo#12", Source::Other)]
    #[case("TICKET-42", Source::Other)]
    fn classifies(#[case] uri: &str, #[case] source: Source) {
        assert_eq!(classify(uri, Some(Path::new("/no/such/repo"))), source);
    }
}
