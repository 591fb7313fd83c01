//! `govmem serve`: JSON-RPC 2.0 on standard input and output, one message a line. See docs/serve.md.

mod methods;
mod params;
mod remember;
mod server;
mod wire;

use std::io::{self, ErrorKind, Write};

use serde_json::{Value, json};

use self::server::Server;
use self::wire::Line;
use crate::args::{Global, Serve};
use crate::failure::{Exit, Failure};

/// The `error` member of a response.
enum Fault {
    Parse(String),
    InvalidRequest(&'static str),
    NoSuchMethod(String),
    InvalidParams(String),
    Failed(Failure),
}

impl<T: Into<Failure>> From<T> for Fault {
    fn from(error: T) -> Self {
        Self::Failed(error.into())
    }
}

pub fn serve(args: &Serve, global: &Global) -> Result<(), Failure> {
    let mut server = Server::start(args, global)?;
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    loop {
        let reply = match wire::read_line(&mut input).map_err(|error| Failure::io("read a request", error))? {
            Line::End => return Ok(()),
            Line::Blank => None,
            Line::Message(message) => answer_message(&mut server, message),
            Line::Unreadable(cause) => Some(response(Value::Null, Err(Fault::Parse(cause)))),
        };
        let Some(reply) = reply else { continue };
        let mut line = serde_json::to_vec(&reply).unwrap_or_default();
        line.push(b'\n');
        match output.write_all(&line).and_then(|()| output.flush()) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => return Ok(()),
            written => written.map_err(|error| Failure::io("write a response", error))?,
        }
    }
}

fn answer_message(server: &mut Server<'_>, message: Value) -> Option<Value> {
    match message {
        Value::Array(batch) if !batch.is_empty() => {
            let replies: Vec<Value> = batch.into_iter().filter_map(|request| answer(server, request)).collect();
            (!replies.is_empty()).then_some(Value::Array(replies))
        }
        request => answer(server, request),
    }
}

/// Returns nothing for a notification.
fn answer(server: &mut Server<'_>, request: Value) -> Option<Value> {
    let invalid = |id: Option<Value>, what| Some(response(id.unwrap_or_default(), Err(Fault::InvalidRequest(what))));
    let Value::Object(mut request) = request else { return invalid(None, "a request is an object") };
    let id = request.remove("id");
    if matches!(id, Some(Value::Bool(_) | Value::Array(_) | Value::Object(_))) {
        return invalid(None, "`id` must be a string or a number");
    }
    if request.get("jsonrpc").is_none_or(|version| version != "2.0") {
        return invalid(id, "`jsonrpc` must be \"2.0\"");
    }
    let Some(Value::String(method)) = request.remove("method") else {
        return invalid(id, "`method` must be a string");
    };
    let params = request.remove("params").unwrap_or_default();
    let mut outcome =
        server.refresh().map_err(Fault::from).and_then(|()| methods::call(&server.opened, &method, params));
    if let Err(Fault::Failed(failure)) = &mut outcome {
        for text in failure.hint.iter_mut().chain([&mut failure.message]) {
            *text = server.opened.addressed(text);
        }
    }
    Some(response(id?, outcome))
}

fn response(id: Value, outcome: Result<Value, Fault>) -> Value {
    let error = |code: i32, message: &str| json!({ "code": code, "message": message });
    let (member, value) = match outcome {
        Ok(result) => ("result", result),
        Err(Fault::Parse(cause)) => ("error", error(-32700, &cause)),
        Err(Fault::InvalidRequest(what)) => ("error", error(-32600, what)),
        Err(Fault::NoSuchMethod(message)) => ("error", error(-32601, &message)),
        Err(Fault::InvalidParams(message)) => ("error", error(-32602, &message)),
        Err(Fault::Failed(failure)) => {
            let code = if failure.exit == Exit::Storage { -32003 } else { -32001 };
            ("error", json!({ "code": code, "message": failure.message, "data": failure }))
        }
    };
    [("jsonrpc", "2.0".into()), ("id", id), (member, value)].into_iter().collect()
}
