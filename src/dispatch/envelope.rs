//! JSON-RPC 2.0: requests, batches, notifications and error codes.

use serde_json::{Value, json};

use super::{Dispatcher, Exit, Failure, Fault, methods};

/// Answers a request or a batch. A notification gets no answer.
///
/// While a front end has an `outage`, such as a config that has gone bad, each request fails with it.
pub fn answer(dispatcher: &Dispatcher, outage: Option<&Failure>, message: Value) -> Option<Value> {
    let answer = |request| answer_one(dispatcher, outage, request);
    match message {
        Value::Array(batch) if !batch.is_empty() => {
            let replies: Vec<Value> = batch.into_iter().filter_map(answer).collect();
            (!replies.is_empty()).then_some(Value::Array(replies))
        }
        request => answer(request),
    }
}

/// Answers a message that is not JSON.
pub fn unreadable(cause: String) -> Value {
    response(Value::Null, Err(Fault::Parse(cause)))
}

fn answer_one(dispatcher: &Dispatcher, outage: Option<&Failure>, request: Value) -> Option<Value> {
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
    let mut outcome = match outage {
        Some(failure) => Err(Fault::Failed(failure.clone())),
        None => methods::call(dispatcher, &method, params),
    };
    if let Err(Fault::Failed(failure)) = &mut outcome {
        for text in failure.hint.iter_mut().chain([&mut failure.message]) {
            *text = dispatcher.addressed(text);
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
