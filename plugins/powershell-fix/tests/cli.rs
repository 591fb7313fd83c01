//! The program: its output, its exit codes and bad input.

use std::io::Write;
use std::process::{Command, Stdio};

use rstest::rstest;
use serde_json::{Value, json};

/// Returns the exit code, the output and the errors.
fn run(args: &[&str], input: &[u8]) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_powershell-fix"));
    command.args(args).env_clear().stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // It stops reading at its limit.
    let _ = child.stdin.take().unwrap().write_all(input);
    let done = child.wait_with_output().unwrap();
    (done.status.code().unwrap(), String::from_utf8(done.stdout).unwrap(), String::from_utf8(done.stderr).unwrap())
}

#[test]
fn json_has_the_whole_report() {
    let (code, out, _) = run(&["--shell", "powershell51", "--json"], b"export A=1 && echo $A $USER; chmod +x a");
    let report: Value = serde_json::from_str(&out).unwrap();
    assert_eq!(report["fixed"], r#"$env:A='1'; if ($?) { echo "${env:A} ${env:USER}" }; chmod +x a"#);
    assert_eq!(
        (code, &report["changed"], &report["dangerous"], &report["shell"]),
        (0, &json!(true), &json!(false), &json!("powershell51"))
    );
    assert!(report["original"].as_str().unwrap().starts_with("export") && report["fixes"][0]["notes"][0].is_string());
    assert_eq!([&report["fixes"][0]["rule"], &report["warnings"][0]["rule"]], ["ENV_EXPORT", "CHMOD"]);
}

#[test]
fn plain_output_is_the_command_alone_and_a_destructive_one_exits_1() {
    assert_eq!(run(&[], b"Get-Date\n"), (0, "Get-Date\n".into(), String::new()));
    let (code, out, err) = run(&[], b"setx A 1 > /dev/null");
    assert_eq!((code, &*out), (1, "setx A 1 > $null"));
    assert!(err.contains("fixed REDIRECT") && err.contains("warning DANGEROUS"));
    assert_eq!(run(&["--json"], b"setx A 1").0, 0);
}

#[test]
fn utf_16_with_a_mark_is_read() {
    let bytes: Vec<u8> = "\u{FEFF}echo 你好".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(run(&[], &bytes).1, "echo 你好");
}

#[rstest]
#[case::nothing(vec![], "empty")]
#[case::blank(b" \r\n\t".to_vec(), "empty")]
#[case::just_over(vec![b'a'; 128 * 1024 + 1], "128 KiB")]
#[case::far_over(vec![b'a'; 8 << 20], "128 KiB")]
#[case::not_utf_8(b"echo \xE4\xBD".to_vec(), "neither UTF-8")]
#[case::nul(b"e\0c\0".to_vec(), "NUL")]
#[case::deep(vec![b'('; 100_000], "deep")]
fn bad_input_gets_a_clear_error(#[case] input: Vec<u8>, #[case] saying: &str) {
    let (code, out, err) = run(&["--json"], &input);
    assert!(code == 2 && out.is_empty() && err.contains(saying), "{err}");
}

#[test]
fn the_largest_command_is_taken() {
    for unit in ["aaaa", "A=1 "] {
        assert_eq!(run(&[], unit.repeat(32 * 1024).as_bytes()).0, 0);
    }
}
