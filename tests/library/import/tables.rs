//! CSV and YAML.

use governed_memory::import::{self, Source};
use rstest::rstest;
use serde_json::json;

use super::stored;

fn read(text: &str, name: &str) -> Result<Source, String> {
    import::read(text.as_bytes(), name).map_err(|error| error.to_string())
}

#[rstest]
#[case::csv("a.csv", "text,privacy,tags\n\"Ship, then tell\",private,\"a, b\"\n周二发布,,\n")]
#[case::excel("a.csv", "\u{FEFF}sep=;\r\nText;Privacy;Tags\r\nShip, then tell;private;a, b\r\n;;\r\n周二发布;;\r\n")]
#[case::tabs("a.tsv", "text\tprivacy\ttags\nShip, then tell\tprivate\ta;b\n周二发布\n")]
#[case::data_frame("a.csv", ",content,privacy,tags\n0,\"Ship, then tell\",private,\"a,b\"\n1,周二发布,,\n")]
#[case::csv_on_a_pipe("stdin", "text,privacy,tags\n\"Ship, then tell\",private,\"a,b\"\n周二发布,,\n")]
#[case::yaml("a.yml", "- text: Ship, then tell\n  privacy: private\n  tags: [a, b]\n- 周二发布\n")]
#[case::folded(
    "a.yaml",
    "memories:\n- text: >-\n    Ship,\n    then tell\n  privacy: private\n  tags: a, b\n- 周二发布"
)]
#[case::yaml_on_a_pipe("stdin", "- text: Ship, then tell\n  privacy: private\n  tags: [a, b]\n- text: 周二发布\n")]
fn each_row_or_item_is_a_memory_with_its_fields(#[case] name: &str, #[case] text: &str) {
    let expected = json!([["Ship, then tell", "private", ["a", "b"]], ["周二发布", "internal", []]]);
    assert_eq!(stored(read(text, name).unwrap(), ["text", "privacy", "tags"]), expected);
}

#[rstest]
#[case::csv("a.csv", "text\n\"One\nmore\"\n\nTwo\n", [2, 5])]
#[case::yaml("a.yaml", "# notes\n- text: |\n    One\n    more\n- text: Two\n", [2, 5])]
fn a_memory_knows_its_line(#[case] name: &str, #[case] text: &str, #[case] lines: [usize; 2]) {
    let found: Vec<_> = read(text, name).unwrap().candidates.iter().map(governed_memory::Candidate::line).collect();
    assert_eq!(found, lines.map(Some));
}

#[rstest]
#[case::no_header("a.csv", "Ship it,rule\nIt is slow,fact\n", "no column of texts")]
#[case::two_columns("a.csv", "text,Text\na,b\n", "two columns")]
#[case::open_quote("a.csv", "text\n\"One\nTwo\n", "line 2 that is never closed")]
#[case::bad_yaml("a.yaml", "- text: [a\n", "cannot be read as YAML")]
#[case::privacy_of_the_file("a.yaml", "privacy: private\nmemories:\n- text: a\n", "outside its items")]
#[case::too_many("a.json", &format!("[{}[]]", "[],".repeat(200_000)), "limit")]
#[case::wide_row("a.csv", &format!("text{}", ",".repeat(4 << 20)), "row that is over the limit")]
#[case::tall_row("a.csv", &format!("text,tags\na,\"{}\"", "abc\n".repeat(1 << 20)), "row that is over the limit")]
#[case::long_name("a.csv", &format!("text,{}\na,b\n", "c".repeat(1025)), "limit of 1024 bytes")]
#[case::repeated_names(
    "a.csv",
    &format!("text{}\n{}", format!(",{:1024}", "").repeat(1024), format!("a{}\n", ",".repeat(1024)).repeat(128)),
    "column's name"
)]
#[case::repeated_alias("a.yml", &format!("- &a {}\n{}", "a".repeat(1 << 20), "- *a\n".repeat(64)), "too large or too deep")]
fn what_cannot_be_read_rightly_is_refused_with_its_cause(#[case] name: &str, #[case] text: &str, #[case] cause: &str) {
    let error = read(text, name).unwrap_err();
    assert!(error.contains(cause), "{error}");
}

#[test]
fn a_confidence_may_have_a_decimal_comma() {
    assert_eq!(stored(read("text;confidence\nShip it;0,8\n", "a.csv").unwrap(), ["confidence"]), json!([[0.8]]));
}

#[test]
fn a_row_that_a_comma_has_moved_along_is_refused() {
    let source = read("text,tags,privacy\nUse port 8080, not 80,ops,\nShip it,ops,,\n", "a.csv").unwrap();
    let texts: Vec<_> = source.candidates.iter().map(governed_memory::Candidate::text).collect();
    assert_eq!(texts, ["", "Ship it"]);
}

#[test]
fn yaml_keeps_a_labelled_sentence_and_names_a_text_that_it_cuts() {
    let source = read("- Warning: never push # why\n- See ticket #42 first\n", "a.yaml").unwrap();
    assert!(source.warnings[0].contains("line 2"), "{:?}", source.warnings);
    assert_eq!(stored(source, ["text"]), json!([["Warning: never push"], ["See ticket"]]));
}
