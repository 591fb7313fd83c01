//! Reads the comment block that opens a rule script.

use std::collections::BTreeMap;
use std::path::Path;
use std::str::FromStr;

use nodejs_semver::Range;
use serde::Deserialize;

use crate::record::{ParseError, Timestamp, quoted, words};
use crate::workspace::plain_path;

pub(super) const MARKER: &str = "@paqad-rule-script";

words! {
    /// How far a script's findings can be trusted. It is the `kind` in its header.
    #[non_exhaustive]
    Certainty {
        /// Each finding is a breach of the rule, and fails the run.
        Deterministic = "deterministic",
        /// A finding is worth a look, and fails nothing.
        Heuristic = "heuristic",
    }
}

words! {
    /// The `scope` in a header.
    Reach {
        ChangedFiles = "changed-files",
        WholeTree = "whole-tree",
        GitDiff = "git-diff",
        GitHistory = "git-history",
    }
}

#[derive(Debug)]
pub(crate) struct Header {
    pub rule_id: String,
    /// The file that holds the rule, from the project's root.
    pub source: String,
    pub(super) certainty: Certainty,
    pub(super) needs_whole_tree: bool,
    pub(super) per_file: bool,
    pub(super) node: Option<(String, Range)>,
    pub(super) binaries: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Requires {
    node: Option<String>,
    #[serde(default)]
    binaries: Vec<String>,
}

impl Header {
    /// Returns the header, or all that is wrong with it.
    pub(super) fn parse(script: &str) -> Result<Self, Vec<String>> {
        let mut fields = Fields::of(script).ok_or_else(|| vec![format!("it does not open with `// {MARKER}`")])?;
        let rule_id = fields.required("rule_id", rule_id);
        let source = fields.required("source", source);
        let certainty = fields.required("kind", word::<Certainty>);
        let reach = fields.required("scope", word::<Reach>);
        fields.required("runtime", |value| one_of(value, &["node"]));
        let per_file = fields.optional("per_file", |value| one_of(value, &["false", "true"])) == Some(1);
        let (node, binaries) = fields.optional("requires", requires).unwrap_or_default();
        fields.optional("last_validated_at", word::<Timestamp>);
        fields.optional("false_positive_surface", |_| Ok(()));

        let Fields { rest, mut problems } = fields;
        problems.extend(rest.keys().map(|key| format!("the header has the unknown key `{key}`")));
        match (rule_id, source, certainty, reach) {
            (Some(rule_id), Some(source), Some(certainty), Some(reach)) if problems.is_empty() => {
                let needs_whole_tree = matches!(reach, Reach::WholeTree | Reach::GitHistory);
                Ok(Self { rule_id, source, certainty, needs_whole_tree, per_file, node, binaries })
            }
            _ => Err(problems),
        }
    }
}

type Read<T> = Result<T, String>;

struct Fields<'a> {
    rest: BTreeMap<&'a str, &'a str>,
    problems: Vec<String>,
}

impl<'a> Fields<'a> {
    /// Takes the `key: value` comments before the first line of code. A repeated key has its last value.
    fn of(script: &'a str) -> Option<Self> {
        let lines = script.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
        let comments = lines.skip_while(|line| line.starts_with("#!")).map_while(|line| line.strip_prefix("//"));
        let is_key = |key: &str| !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
        let pairs = comments.clone().filter_map(|comment| comment.split_once(':'));
        let fields = pairs.filter(|(key, value)| is_key(key.trim()) && !value.starts_with("//"));
        let rest = fields.map(|(key, value)| (key.trim(), value.trim())).collect();
        comments.clone().any(|comment| comment.contains(MARKER)).then_some(Self { rest, problems: Vec::new() })
    }

    fn required<T>(&mut self, key: &str, read: impl Fn(&str) -> Read<T>) -> Option<T> {
        if !self.rest.contains_key(key) {
            self.problems.push(format!("the header has no `{key}`"));
        }
        self.optional(key, read)
    }

    fn optional<T>(&mut self, key: &str, read: impl Fn(&str) -> Read<T>) -> Option<T> {
        let value = without_remark(self.rest.remove(key)?);
        read(value).map_err(|fault| self.problems.push(format!("the header's `{key}`: {fault}"))).ok()
    }
}

/// Drops a trailing `// remark`, and the quotes around the value.
fn without_remark(value: &str) -> &str {
    let is_remark = |start: &usize| {
        value[..*start].ends_with([' ', '\t']) && value[..*start].matches('"').count().is_multiple_of(2)
    };
    let end = value.match_indices("//").map(|(start, _)| start).take(16).find(is_remark).unwrap_or(value.len());
    let value = value[..end].trim();
    value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(value)
}

fn word<T: FromStr<Err = ParseError>>(value: &str) -> Read<T> {
    value.parse().map_err(|error: ParseError| error.to_string())
}

fn one_of(value: &str, words: &[&str]) -> Read<usize> {
    let position = words.iter().position(|word| word.eq_ignore_ascii_case(value));
    position.ok_or_else(|| format!("{} is not `{}`", quoted(value), words.join("` or `")))
}

fn rule_id(value: &str) -> Read<String> {
    let is_hex =
        |digits: &&str| (4..=64).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
    let digits = value.strip_prefix("RL-").filter(is_hex);
    let id = digits.map(|digits| format!("RL-{}", digits.to_ascii_lowercase()));
    id.ok_or_else(|| format!("{} is not `RL-` and four or more hex digits", quoted(value)))
}

fn source(value: &str) -> Read<String> {
    let path = plain_path(Path::new(&value.replace('\\', "/"))).filter(|path| !path.is_empty());
    path.ok_or_else(|| format!("{} is not a path from the project's root", quoted(value)))
}

type Needs = (Option<(String, Range)>, Vec<String>);

fn requires(value: &str) -> Read<Needs> {
    const FORM: &str = r#"{"node":">=22","binaries":["git"]}"#;
    let Requires { node, binaries } = serde_json::from_str(value)
        .ok()
        .filter(|_| value.starts_with('{'))
        .ok_or_else(|| format!("it is not JSON of the form `{FORM}`"))?;
    if let Some(odd) = binaries.iter().find(|name| name.is_empty() || name.contains(['/', '\\'])) {
        return Err(format!("{} is not the name of a program on `PATH`", quoted(odd)));
    }
    let range = |text: String| match Range::parse(&text) {
        Ok(range) => Ok((text, range)),
        Err(_) => Err(format!("{} is not a range of versions", quoted(&text))),
    };
    Ok((node.map(range).transpose()?, binaries))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    const PLAIN: &str = "// @paqad-rule-script\n// rule_id: RL-0a1b\n// source: rules.md\n// kind: heuristic\n\
                         // scope: git-diff\n// runtime: node\n";

    #[test]
    fn reads_a_header_with_remarks_a_shebang_and_any_letter_case() {
        let script = "#!/usr/bin/env node\r\n// rule_id: RL-0A1B // the id\r\n\r\n//\r\n// @paqad-rule-script\r\n\
            // source: \"docs/a // b.md\"\r\n// kind: heuristic\r\n// kind: Deterministic // last wins\r\n\
            // https://example.org/why\r\n// scope: WHOLE-TREE\r\n// runtime: node\r\n// per_file: true // quick\r\n\
            // requires: {\"node\": \">=18 <99 || 16.x\", \"binaries\": [\"git\"]} // JSON\r\nlet a;\r\n// late: 1";
        let header = Header::parse(script).unwrap();
        assert_eq!((&*header.rule_id, &*header.source), ("RL-0a1b", "docs/a / b.md"));
        assert_eq!(
            (header.certainty, header.needs_whole_tree, header.per_file),
            (Certainty::Deterministic, true, true)
        );
        assert_eq!((header.binaries, header.node.unwrap().0), (vec!["git".into()], ">=18 <99 || 16.x".into()));
    }

    #[rstest]
    #[case("// rule_id: RL-0a1", "four or more hex digits")]
    #[case("// source: ../rules.md", "not a path from the project's root")]
    #[case("// kind: exact", "one of deterministic, heuristic")]
    #[case("// runtime: bash", "is not `node`")]
    #[case("// per_file: yes", "is not `false` or `true`")]
    #[case("// requires: {node: 22}", "is not JSON")]
    #[case("// requires: {\"python\": \"3\"}", "is not JSON of the form")]
    #[case("// requires: {\"node\": \"new\"}", "is not a range")]
    #[case("// requires: {\"binaries\": [\"./tool\"]}", "is not the name of a program")]
    #[case("// last_validated_at: lately", "last_validated_at")]
    #[case("// perfile: true", "unknown key `perfile`")]
    fn names_a_bad_field(#[case] line: &str, #[case] named: &str) {
        let problems = Header::parse(&format!("{PLAIN}{line}")).unwrap_err();
        assert!(problems.len() == 1 && problems[0].contains(named), "{problems:?}");
    }

    #[test]
    fn names_every_missing_field_and_a_missing_marker() {
        assert_eq!(Header::parse("// @paqad-rule-script").unwrap_err().len(), 5);
        assert!(Header::parse(&format!("let a;\n{PLAIN}")).unwrap_err()[0].contains("does not open with"));
    }
}
