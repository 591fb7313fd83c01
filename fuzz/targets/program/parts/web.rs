//! `govmem review --web`, over its socket: each call gets JSON and damages nothing, and no request without the
//! session's secret changes or shows anything.
//!
//! Each line is a call's name, a space and its body. An input that starts with a capital is sent as it is.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::OnceLock;
use std::time::Duration;
use std::{fs, thread};

use governed_memory_fuzz::{WORLD, add_seed};
use serde_json::{Value, json};

use crate::args;

/// The server's address, and the session's secret.
static SERVER: OnceLock<(String, String)> = OnceLock::new();

pub fn seed() {
    let printed = WORLD.path("printed");
    rustix::stdio::dup2_stdout(fs::File::create(&printed).unwrap()).unwrap();
    let api = crate::web::Api::open(&WORLD.open(), &WORLD.path("project"), unlocked(), governed_memory_fuzz::person());
    thread::spawn(|| crate::web::serve(api.unwrap(), &args::Review { web: true, port: 0, idle: 900 }).unwrap());
    let (host, token) = loop {
        thread::sleep(Duration::from_millis(50));
        let text = fs::read_to_string(&printed).unwrap();
        let link = text.split_once("http://").and_then(|(_, link)| link.split_once('\n')?.0.split_once("/#"));
        if let Some((host, token)) = link {
            break (host.to_owned(), token.to_owned());
        }
    };
    let session = post(&host, &token, "enter", b"")["session"].as_str().unwrap().to_owned();
    let found = post(&host, &session, "search", br#"{"limit":20}"#);
    let actions = ["approve", "vouch", "reword", "pin", "unpin", "trigger", "retain", "replace", "edit", "reject"];
    for (action, item) in actions.iter().zip(found["items"].as_array().unwrap().iter().cycle()) {
        let body =
            json!({ "action": action, "choices": [item["choice"]], "text": "deploy anew", "despiteWarning": true });
        add_seed(action, format!("decide {body}\nundo {{\"number\":1}}"));
    }
    SERVER.set((host, session)).unwrap();
}

fn unlocked() -> governed_memory::keys::Signer {
    governed_memory::keys::Signer::from_file(&WORLD.path("home/memory.key"), None).unwrap()
}

pub fn run(input: &[u8]) {
    let (host, session) = SERVER.get().unwrap();
    if input.first().is_some_and(u8::is_ascii_uppercase) {
        let (before, request) = (WORLD.file(), String::from_utf8_lossy(input).replace("ADDRESS", host));
        let response = exchange(host, request.as_bytes(), true);
        return assert!(
            !response.contains("content-type: application/json\r\n") && WORLD.file() == before,
            "{response}"
        );
    }
    if WORLD.file() != WORLD.genuine {
        WORLD.reset();
        post(host, session, "plan", b"{}");
    }
    for line in input.split(|byte| *byte == b'\n').take(4) {
        let (call, body) = line.split_at(line.iter().take_while(|byte| byte.is_ascii_lowercase()).count());
        if call != b"finish" && call != b"enter" {
            post(host, session, str::from_utf8(call).unwrap(), body);
        }
    }
    if WORLD.file() != WORLD.genuine {
        WORLD.assert_no_new_damage();
    }
}

fn post(host: &str, secret: &str, call: &str, body: &[u8]) -> Value {
    let head = format!(
        "POST /api/{call} HTTP/1.1\r\nhost: {host}\r\norigin: http://{host}\r\nauthorization: Bearer {secret}\r\n\
         connection: close\r\ncontent-length: {}\r\n\r\n",
        body.len()
    );
    let response = exchange(host, &[head.as_bytes(), body].concat(), false);
    serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap_or_else(|_| panic!("{response}"))
}

/// The server waits for the rest of a request that `may_be_cut`, so its answer is not waited for.
fn exchange(host: &str, request: &[u8], may_be_cut: bool) -> String {
    let (mut stream, mut response) = (TcpStream::connect(host).unwrap(), Vec::new());
    // It may hang up on a bad request before that is all sent.
    let _ = stream.write_all(request);
    stream.set_read_timeout(may_be_cut.then_some(Duration::from_millis(5))).unwrap();
    let _ = stream.read_to_end(&mut response);
    String::from_utf8_lossy(&response).into_owned()
}
