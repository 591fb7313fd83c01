//! Which paths stand for a whole drive, a home or the system.

use std::sync::LazyLock;

use regex::Regex;

use crate::names::{is_in, pattern};

/// What starts a path that does not depend on the current folder.
static ANCHOR: LazyLock<Regex> = LazyLock::new(|| {
    let names = "home|userprofile|homepath|homedrive|systemdrive|systemroot|windir|programfiles\\(x86\\)|programfiles|programdata";
    pattern(&format!(
        r"^(?:(?<drive>(?://[?.]/)?[a-z]+:|/mnt/[a-z]\b|/[a-z]\b)|//[^/]+/[^/]+|(?<named>~|\$\{{?(?:env:)?(?:{names})(?:\}}|\b)|%(?:{names})%)|(?<unknown>\$\{{?[\w:]+\}}?)/|/)"
    ))
});
const SYSTEM_FOLDERS: &str = "windows users programdata programfiles programfiles(x86) bin boot etc home lib opt root sbin usr var system software";

/// Returns the paths in one argument: a list, or a plain call that makes a path.
pub(super) fn paths_in(argument: &str) -> Vec<String> {
    let inside =
        argument.trim_start_matches('@').strip_prefix('(').map_or(argument, |inside| inside.trim_end_matches(')'));
    let bare = |path: &str| path.trim().trim_matches(['\'', '"']).to_owned();
    match inside.split_once(' ') {
        Some((call, rest)) if is_in("join-path resolve-path convert-path get-item gi", call) => {
            vec![rest.split_whitespace().filter(|word| !word.starts_with('-')).map(bare).collect::<Vec<_>>().join("/")]
        }
        _ => inside.split(',').map(bare).collect(),
    }
}

pub(super) fn is_root(path: &str, is_at_root: bool) -> bool {
    let path = path.to_lowercase().replace('\\', "/");
    let path = path.rsplit("::").next().unwrap_or_default();
    let anchor = ANCHOR.captures(path);
    let rest = &path[anchor.as_ref().map_or(0, |anchor| anchor[0].len())..];
    let mut parts = Vec::new();
    for part in rest.split('/').filter(|part| !["", "."].contains(part)) {
        if part == ".." { _ = parts.pop() } else { parts.push(part.replace(' ', "")) }
    }
    parts.pop_if(|last| ["*", "*.*", "**"].contains(&last.as_str()));
    match anchor {
        None => is_at_root && !path.is_empty() && parts.is_empty(),
        // An empty variable would leave the root, as in `rm -rf $DIR/*`.
        Some(anchor) if anchor.name("unknown").is_some() => {
            parts.is_empty() && !is_in("$pwd ${pwd} $psscriptroot", &anchor["unknown"])
        }
        Some(anchor) if anchor.name("named").is_some() => parts.is_empty(),
        Some(_) => match &parts[..] {
            [] => true,
            [folder] => is_in(SYSTEM_FOLDERS, folder),
            [folder, inside] => is_in("users home", folder) || (folder == "windows" && inside == "system32"),
            _ => false,
        },
    }
}
