use std::io::{self, Read};

use governed_memory::{Role, import};
use rstest::rstest;

use crate::world::{World, acting_as};

/// Returns, for each item, its line and then its text or the reason it was refused.
fn imported(bytes: &[u8]) -> Vec<(usize, String)> {
    let world = World::new();
    let candidates = import::read(bytes, "notes").unwrap().candidates;
    let lines: Vec<usize> = candidates.iter().map(|candidate| candidate.line().unwrap()).collect();
    let outcomes = world.registry.capture_all(candidates, &acting_as(Role::Import)).unwrap().into_iter();
    let told = outcomes.map(|outcome| {
        outcome.map_or_else(|refusal| refusal.to_string(), |new| world.registry.show(&new.id).unwrap().text)
    });
    lines.into_iter().zip(told).collect()
}

const LINES: &str = "{\"id\": 7, \"text\": \"one\"}\n{\"text\": \"二\"}\n";

#[rstest]
#[case::lines(LINES.into(), [1, 2])]
#[case::marked_crlf_and_blank_lines(format!("\u{FEFF}\r\n{}", LINES.replace('\n', "\r\n\r\n").trim_end()).into(), [2, 4])]
#[case::utf16(format!("\u{FEFF}{LINES}").encode_utf16().flat_map(u16::to_be_bytes).collect(), [1, 2])]
#[case::list("[\n  {\"Text\": \"one\"},\n  {\n    \"text\": \"二\", \"expires_at\": \"\", \"confidence\": \"0.9\"}\n]".into(), [2, 3])]
#[case::wrapped("{\"version\": 3,\n\"records\": [{\"text\": \"one\"}, {\"text\": \"二\"}]}".into(), [2, 2])]
#[case::pretty_objects("{\n\"text\": \"one\"\n}\n{\n\"text\": \"二\"\n}".into(), [1, 4])]
fn each_form_gives_the_same_memories(#[case] bytes: Vec<u8>, #[case] lines: [usize; 2]) {
    assert_eq!(imported(&bytes), [(lines[0], "one".into()), (lines[1], "二".into())]);
}

#[test]
fn a_bad_line_is_named_and_the_rest_is_stored() {
    let items = imported(b"{\"text\": \"cut\n{\"text\": \"one\"}\n{\"id\": \"a\"}\n7\n{\"text\": \"two\"}");
    let expected = ["is not JSON", "one", "`text`: is missing", "must be an object", "two"];
    assert!(
        items.len() == 5
            && items.iter().zip(expected).zip(1..).all(|(((line, told), part), n)| *line == n && told.contains(part)),
        "{items:?}"
    );
}

#[rstest]
#[case::gbk(b"{\"text\": \"a\"}\n{\"text\": \"\xb6\xcb\"}".to_vec(), "line 2); save it as UTF-8")]
#[case::unmarked_utf16(LINES.encode_utf16().flat_map(u16::to_le_bytes).collect(), "save it as UTF-8")]
#[case::broken_list(b"[\n{\"text\": \"one\"},\n{\"text\": }\n]".to_vec(), "line 3")]
#[case::too_many(format!("[{}0]", "0,".repeat(200_000)).into(), "limit of 200000 items")]
fn a_file_that_cannot_be_read_is_refused_whole(#[case] bytes: Vec<u8>, #[case] expected: &str) {
    let message = import::read(&bytes[..], "notes").unwrap_err().to_string();
    assert!(message.starts_with("`notes`") && message.contains(expected), "{message}");
}

#[test]
fn the_size_limit_is_64_mib() {
    assert!(import::read(io::repeat(b' ').take(64 << 20), "spaces").unwrap().candidates.is_empty());
    assert!(import::read(io::repeat(b' '), "endless").unwrap_err().to_string().contains("limit of 64 MiB"));
}

/// Each observation used to get its own copy of the entity's name and type without limit, so 200 kB took gigabytes.
#[test]
fn an_entity_whose_observations_repeat_too_much_is_refused() {
    let entity = serde_json::json!({"type": "entity", "name": "a", "entityType": "b".repeat(100_000), "observations": vec!["c"; 2000]});
    let error = import::read(entity.to_string().as_bytes(), "notes").map(drop).unwrap_err().to_string();
    assert!(error.contains("limit of 128 MiB of text"), "{error}");
}
