//! Types the commands of each README at a real terminal, in order, as a newcomer would.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::Path;

use regex::Regex;
use rexpect::session::{PtySession, spawn_command};
use rstest::rstest;

use crate::git::{commit, git};
use crate::support::{GOVMEM, Sandbox};

/// The lines that need Cargo or dsh, each with the script that runs it.
const RUN_ELSEWHERE: [(&str, &str); 4] = [
    ("cargo run --example host_plugin", ".ci/run"),
    ("cargo test", ".ci/run"),
    ("cargo install --locked --path .", ".ci/package"),
    (r#"dsh plugin --profile web add "file:$PWD/plugins/dsh""#, "plugins/dsh/test/run"),
];

fn read(file: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(file)).unwrap()
}

/// Returns each fenced block with its language.
fn blocks(readme: &str) -> Vec<[&str; 2]> {
    Regex::new(r"(?s)```(\S+)\n(.*?)```").unwrap().captures_iter(readme).map(|block| block.extract().1).collect()
}

fn without_comment(line: &str) -> &str {
    line.split(" #").next().unwrap().trim()
}

/// Says yes to everything, vouches for everything, and returns all that was shown.
fn type_in(sandbox: &Sandbox, line: &str) -> String {
    let mut shell = sandbox.program("sh");

    let script = format!(r#"PATH="$(dirname "$0"):$PATH"; {line}; echo "exit code $?.""#);
    shell.args(["-c", &script, GOVMEM]).env("TERM", "xterm").env("NO_COLOR", "1");
    let mut session = spawn_command(shell, Some(60_000)).unwrap();
    if line == "govmem mcp" {
        session.send_control('d').unwrap();
    }
    let mut shown = String::new();
    loop {
        let prompts = r"signing key: |Repeat it: |Passphrase for .*: |\[y/N\] |q\S* quit|key ends|http://127\S+\s|exit code \d+\.";
        let (before, prompt) = session.exp_regex(prompts).unwrap();
        shown += &before.replace("\r\n", "\n");
        match &*prompt {
            "[y/N] " => reply(&mut session, "y\n"),
            _ if prompt.ends_with("quit") => reply(&mut session, "v"),
            "key ends" => reply(&mut session, "q"),
            // The page has a suite of its own, in Chromium.
            _ if prompt.starts_with("http") => open_and_finish(prompt.trim()),
            _ if prompt.starts_with("exit") => {
                assert_eq!(prompt, "exit code 0.", "{line}\n{shown}");
                // The terminal hands over bytes as characters.
                return String::from_utf8(shown.chars().map(|byte| u8::try_from(byte).unwrap()).collect()).unwrap();
            }
            _ => reply(&mut session, "correct horse\n"),
        }
    }
}

/// Does what the page does on opening the link, and on its Finish button.
fn open_and_finish(link: &str) {
    let (host, token) = link.trim_start_matches("http://").split_once("/#").unwrap();
    let post = |call: &str, secret: &str| -> serde_json::Value {
        let (mut stream, mut answer) = (TcpStream::connect(host).unwrap(), String::new());
        let headers = format!("Host: {host}\r\nOrigin: http://{host}\r\nAuthorization: Bearer {secret}");
        write!(stream, "POST /api/{call} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n").unwrap();
        stream.read_to_string(&mut answer).unwrap();
        serde_json::from_str(answer.split_once("\r\n\r\n").unwrap().1).unwrap()
    };
    post("finish", post("enter", token)["session"].as_str().unwrap());
}

fn reply(session: &mut PtySession, keys: &str) {
    session.send(keys).unwrap();
    session.flush().unwrap();
}

#[rstest]
#[case("README.md", "Run the tests with make")]
#[case("README.zh-CN.md", "用 make 运行测试")]
fn every_command_works_and_prints_what_is_shown(#[case] readme: &str, #[case] instruction: &str) {
    let (sandbox, readme) = (Sandbox::new(), read(readme));
    git(&sandbox, "init");
    sandbox.write("project/AGENTS.md", format!("- {instruction}\n"));
    sandbox.write("project/app.toml", "[server]\nport = 8080\n");
    commit(&sandbox);

    let mut outputs: Vec<String> = Vec::new();
    for [language, block] in blocks(&readme) {
        if language == "text" {
            assert_eq!(outputs.last().unwrap(), block);
        }
        for line in block.lines().filter(|_| language == "sh").map(without_comment) {
            if line.contains("--sync-from") {
                commit(&sandbox);
                for step in ["remote add origin .", "fetch", "remote set-head origin --auto"] {
                    git(&sandbox, step);
                }
            }
            if line.starts_with("govmem ") {
                outputs.push(type_in(&sandbox, line));
                outputs.extend(line.strip_suffix(" --web").map(|in_terminal| type_in(&sandbox, in_terminal)));
            } else if line != "cd your-project" {
                let (_, script) = RUN_ELSEWHERE.iter().find(|(known, _)| *known == line).expect(line);
                assert!(!line.starts_with("cargo") || read(script).contains(line), "{script} does not run {line}");
            }
        }
    }
    assert!(outputs.iter().any(|output| output.starts_with("[Reviewed notes") && output.contains(instruction)));
    assert!(sandbox.path("home/.claude/settings.json").is_file());
    assert!(sandbox.path("project/.agents/memory/_project.json").is_file());
}

#[test]
fn both_languages_have_the_same_commands_figures_and_links() {
    let [quoted, figure, link] =
        [r#""[^"$]*""#, r"[0-9][0-9,.]*[0-9]", r"\]\(([^)#]+)"].map(|pattern| Regex::new(pattern).unwrap());
    let [english, chinese] = ["README.md", "README.zh-CN.md"].map(|file| {
        let readme = read(file);
        let lines =
            blocks(&readme).into_iter().filter(|[language, _]| *language == "sh").flat_map(|[_, block]| block.lines());
        let commands: Vec<String> =
            lines.map(|line| quoted.replace_all(without_comment(line), "").into_owned()).collect();
        let mut figures: Vec<String> = figure.find_iter(&readme).map(|found| found.as_str().to_owned()).collect();
        figures.sort();
        let targets: Vec<String> = link.captures_iter(&readme).skip(1).map(|found| found[1].to_owned()).collect();
        (commands, figures, targets)
    });
    assert_eq!(english, chinese);
}
