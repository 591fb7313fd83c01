//! Who may call. Any program on this machine, and any site in the person's browser, can reach a loopback port.
//!
//! The link's token is traded once for a session's secret. That travels in a header, since a cookie would also be
//! sent to every other port of this address, such as a server that an agent has started.

use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, Ordering};

use axum::http::{HeaderMap, StatusCode};
use governed_memory::dispatch::Failure;
use sha2::{Digest, Sha256};

pub struct Guard {
    host: String,
    token: String,
    session: String,
    is_entered: AtomicBool,
}

impl Guard {
    pub fn new(address: SocketAddr) -> Result<Self, Failure> {
        Ok(Self { host: address.to_string(), token: secret()?, session: secret()?, is_entered: AtomicBool::new(false) })
    }

    /// The token is in the fragment, which a browser sends to no server.
    pub fn link(&self) -> String {
        format!("http://{}/#{}", self.host, self.token)
    }

    /// A site whose name has been pointed at this address still sends that name.
    pub fn check_host(&self, headers: &HeaderMap) -> Result<(), StatusCode> {
        allow(value(headers, "host") == self.host)
    }

    pub fn enter(&self, headers: &HeaderMap) -> Result<&str, StatusCode> {
        self.check(headers, &self.token)?;
        if self.is_entered.swap(true, Ordering::SeqCst) {
            super::tell(
                "warning: the link was opened a second time, and refused; if the first was not you, press Ctrl-C",
            );
            return Err(StatusCode::FORBIDDEN);
        }
        Ok(&self.session)
    }

    pub fn check_session(&self, headers: &HeaderMap) -> Result<(), StatusCode> {
        self.check(headers, &self.session)
    }

    fn check(&self, headers: &HeaderMap, secret: &str) -> Result<(), StatusCode> {
        allow(value(headers, "origin") == format!("http://{}", self.host))?;
        // Hashes are compared, so that the time taken tells nothing of the secret.
        allow(Sha256::digest(value(headers, "authorization")) == Sha256::digest(format!("Bearer {secret}")))
    }
}

fn value<'a>(headers: &'a HeaderMap, name: &str) -> &'a str {
    headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

fn allow(is_allowed: bool) -> Result<(), StatusCode> {
    is_allowed.then_some(()).ok_or(StatusCode::FORBIDDEN)
}

fn secret() -> Result<String, Failure> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| Failure::io("get random numbers", error))?;
    Ok(base16ct::lower::encode_string(&bytes))
}
