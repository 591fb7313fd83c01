//! Runs programs: once, under a stopwatch, or as a JSON-RPC server.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Instant;

use nix::sys::resource::{UsageWho, getrusage};
use serde_json::{Value, json};

const STOPWATCH: &str = "--stopwatch";
const MIB: f64 = 1024.0 * 1024.0;

pub struct Run {
    pub milliseconds: f64,
    pub peak_mib: f64,
    pub written_mib: f64,
    pub output: String,
}

/// A child's peak memory starts from its parent's, so a small copy of this program is the parent.
pub fn run(command: &Command, input: &str) -> Run {
    let mut stopwatch = Command::new(std::env::current_exe().unwrap());
    stopwatch.arg(STOPWATCH).arg(input).arg(command.get_program()).args(command.get_args());
    stopwatch.env_clear().envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let done = stopwatch.current_dir(command.get_current_dir().unwrap()).output().unwrap();
    assert!(done.status.success(), "{command:?}: {}", String::from_utf8_lossy(&done.stderr));
    let (milliseconds, peak_mib, written_mib, output) = serde_json::from_slice(&done.stdout).unwrap();
    Run { milliseconds, peak_mib, written_mib, output }
}

pub fn act_as_stopwatch() -> bool {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let Some(([_, input, program], args)) = args.split_first_chunk::<3>().filter(|([flag, ..], _)| flag == STOPWATCH)
    else {
        return false;
    };
    let start = Instant::now();
    let mut child = Command::new(program).args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let done = child.wait_with_output().unwrap();
    let milliseconds = start.elapsed().as_secs_f64() * 1000.0;
    assert!(done.status.success());

    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).unwrap();
    let peak_bytes = usage.max_rss() * if cfg!(target_os = "macos") { 1 } else { 1024 };
    let (peak, written) = (peak_bytes as f64 / MIB, usage.block_writes() as f64 * 512.0 / MIB);
    println!("{}", json!([milliseconds, peak, written, String::from_utf8_lossy(&done.stdout)]));
    true
}

pub struct Server {
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl Server {
    pub fn start(mut command: Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        Self { answers: BufReader::new(child.stdout.take().unwrap()), child }
    }

    /// Returns the answer's line, unparsed.
    pub fn call(&mut self, method: &str, params: &Value) -> String {
        self.send(&json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params }));
        let mut answer = String::new();
        self.answers.read_line(&mut answer).unwrap();
        assert!(answer.contains("\"result\":"), "{answer}");
        answer
    }

    pub fn send(&mut self, message: &Value) {
        self.child.stdin.as_mut().unwrap().write_all(format!("{message}\n").as_bytes()).unwrap();
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
