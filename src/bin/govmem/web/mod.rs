//! `govmem review --web`: serves the review page on loopback, to the one tab that brings the token.

mod api;
mod files;
mod guard;
mod overview;
mod shown;

use std::io::Write;
use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::extract::{Request, State};
use axum::http::{Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use governed_memory::dispatch::Failure;
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio::sync::Notify;

pub use self::api::Api;
use self::guard::Guard;
use crate::args;

const MAX_BODY_BYTES: usize = 1 << 20;
const HEADERS: [(&str, &str); 6] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; base-uri 'none'; \
         form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
    ),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
];

struct Server {
    guard: Guard,
    api: Mutex<Api>,
    used: Notify,
    finished: Notify,
}

pub fn serve(api: Api, args: &args::Review) -> Result<(), Failure> {
    let failure = |error| Failure::io("serve the page", error);
    let api = Mutex::new(api);
    tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(failure)?.block_on(async {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, args.port)).await.map_err(failure)?;
        let guard = Guard::new(listener.local_addr().map_err(failure)?)?;
        tell(&format!(
            "Open this link. It works once, and whoever opens it can approve as you:\n\n  {}\n",
            guard.link()
        ));
        let server = Arc::new(Server { guard, api, used: Notify::new(), finished: Notify::new() });

        let router = Router::new().fallback(respond).with_state(Arc::clone(&server));
        tokio::select! {
            ended = axum::serve(listener, router) => ended.map_err(failure)?,
            () = idle(&server, Duration::from_secs(args.idle)) => tell("closed, since the page was idle"),
            () = finished(&server) => tell("closed from the page"),
        }
        Ok(())
    })
}

async fn idle(server: &Server, limit: Duration) {
    while tokio::time::timeout(limit, server.used.notified()).await.is_ok() {}
}

async fn finished(server: &Server) {
    server.finished.notified().await;
    // The answer to that request is still on its way.
    tokio::time::sleep(Duration::from_millis(200)).await;
}

fn tell(text: &str) {
    let _ = writeln!(std::io::stdout(), "{text}");
}

async fn respond(State(server): State<Arc<Server>>, request: Request) -> impl IntoResponse {
    (HEADERS, route(server, request).await.unwrap_or_else(IntoResponse::into_response))
}

async fn route(server: Arc<Server>, request: Request) -> Result<Response, StatusCode> {
    let (head, body) = request.into_parts();
    server.guard.check_host(&head.headers)?;
    let Some(call) = head.uri.path().strip_prefix("/api/").filter(|_| head.method == Method::POST) else {
        let file = files::at(head.uri.path()).filter(|_| head.method == Method::GET);
        return file
            .map(|(kind, text)| ([(header::CONTENT_TYPE, kind)], text).into_response())
            .ok_or(StatusCode::NOT_FOUND);
    };
    let answer = if call == "enter" {
        Ok(json!({ "session": server.guard.enter(&head.headers)? }))
    } else {
        server.guard.check_session(&head.headers)?;
        answer(&server, call.to_owned(), body).await?
    };
    server.used.notify_one();
    let json = answer.unwrap_or_else(|failure| json!({ "error": failure }));
    Ok(([(header::CONTENT_TYPE, "application/json")], json.to_string()).into_response())
}

async fn answer(server: &Arc<Server>, call: String, body: Body) -> Result<Result<Value, Failure>, StatusCode> {
    if call == "finish" {
        server.finished.notify_one();
    }
    // That is all that `active` is for: any request puts off the idle limit.
    if call == "finish" || call == "active" {
        return Ok(Ok(json!({})));
    }
    let body = to_bytes(body, MAX_BODY_BYTES).await.map_err(|_| StatusCode::PAYLOAD_TOO_LARGE)?;
    let server = Arc::clone(server);
    let work = move || server.api.lock().unwrap_or_else(PoisonError::into_inner).call(&call, &body);
    tokio::task::spawn_blocking(work).await.map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)
}
