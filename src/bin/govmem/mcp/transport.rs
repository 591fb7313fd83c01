//! Standard input and output. rmcp's own transport drops a line that is not JSON, and knows no batches.

use std::collections::VecDeque;
use std::future::{Future, ready};
use std::io::{self, Write};
use std::thread;

use governed_memory::dispatch::unreadable;
use rmcp::RoleServer;
use rmcp::service::{RxJsonRpcMessage, TxJsonRpcMessage};
use rmcp::transport::Transport;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use crate::rpc::wire::{self, Line};

/// The one revision in which a server must take batches.
const WITH_BATCHES: &str = "2025-03-26";

pub struct Stdio {
    lines: mpsc::Receiver<Line>,
    ready: VecDeque<RxJsonRpcMessage<RoleServer>>,
    batches: Vec<Batch>,
    takes_batches: bool,
}

#[derive(Default)]
struct Batch {
    unanswered: Vec<Value>,
    answers: Vec<Value>,
}

impl Stdio {
    pub fn new() -> Self {
        let (sender, lines) = mpsc::channel(1);
        thread::spawn(move || {
            let mut input = io::stdin().lock();
            loop {
                match wire::read_line(&mut input) {
                    Ok(Line::End) | Err(_) => return,
                    Ok(line) => _ = sender.blocking_send(line),
                }
            }
        });
        Self { lines, ready: VecDeque::new(), batches: Vec::new(), takes_batches: false }
    }

    fn take(&mut self, line: Line) -> io::Result<()> {
        match line {
            Line::Unreadable(cause) => print(&unreadable(cause)),
            Line::Message(Value::Array(messages)) if self.takes_batches && !messages.is_empty() => {
                let mut batch = Batch::default();
                for message in messages {
                    let id = message.get("id").filter(|_| message.get("method").is_some()).cloned();
                    match self.queue(message) {
                        Some(refusal) => batch.answers.push(refusal),
                        None => batch.unanswered.extend(id),
                    }
                }
                self.batches.push(batch);
                self.print_whole_batches()
            }
            Line::Message(message) => self.queue(message).map_or(Ok(()), |refusal| print(&refusal)),
            Line::Blank | Line::End => Ok(()),
        }
    }

    /// Returns the answer to a message that is not one of the protocol's. A notification gets none.
    fn queue(&mut self, message: Value) -> Option<Value> {
        // A call is over too soon to be stopped, and a batch would wait for ever for an answer that is held back.
        if message["method"] == "notifications/cancelled" {
            return None;
        }
        let is_a_notification = message["method"].is_string() && message.get("id").is_none();
        let id = message.get("id").filter(|id| id.is_string() || id.is_number()).cloned();
        let Ok(message) = serde_json::from_value(message) else {
            let error = json!({ "code": -32600, "message": "it is not a request of this protocol revision" });
            return (!is_a_notification).then(|| json!({ "jsonrpc": "2.0", "id": id, "error": error }));
        };
        self.ready.push_back(message);
        None
    }

    fn answer(&mut self, message: Value) -> io::Result<()> {
        if let Some(revision) = message["result"].get("protocolVersion") {
            self.takes_batches = revision == WITH_BATCHES;
        }
        for batch in &mut self.batches {
            if let Some(place) = batch.unanswered.iter().position(|id| *id == message["id"]) {
                batch.unanswered.remove(place);
                batch.answers.push(message);
                return self.print_whole_batches();
            }
        }
        print(&message)
    }

    fn print_whole_batches(&mut self) -> io::Result<()> {
        let whole = self.batches.extract_if(.., |batch| batch.unanswered.is_empty());
        whole.filter(|batch| !batch.answers.is_empty()).try_for_each(|batch| print(&batch.answers.into()))
    }
}

fn print(message: &Value) -> io::Result<()> {
    let mut output = io::stdout().lock();
    output.write_all(format!("{message}\n").as_bytes())?;
    output.flush()
}

impl Transport<RoleServer> for Stdio {
    type Error = io::Error;

    fn send(&mut self, message: TxJsonRpcMessage<RoleServer>) -> impl Future<Output = io::Result<()>> + Send + 'static {
        ready(self.answer(json!(message)))
    }

    async fn receive(&mut self) -> Option<RxJsonRpcMessage<RoleServer>> {
        while self.ready.is_empty() {
            let line = self.lines.recv().await?;
            self.take(line).ok()?;
        }
        self.ready.pop_front()
    }

    fn close(&mut self) -> impl Future<Output = io::Result<()>> + Send {
        ready(Ok(()))
    }
}
