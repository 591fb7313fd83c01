//! The JSON methods of docs/serve.md, for any front end that carries JSON.
//!
//! A front end reads the config, moves the bytes, and hands each message to a [`Dispatcher`].

mod conversation;
mod envelope;
mod failure;
mod learning;
mod methods;
mod overview;
mod params;
mod remember;

pub use self::envelope::{answer, unreadable};
pub use self::failure::{Exit, Failure};
use crate::config::Config;
use crate::record::MemoryId;
use crate::registry::{Host, Place, Reader, Registry, Viewer};

/// Which methods a caller gets. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Powers {
    Reader,
    Viewer,
    Host,
}

/// Only a host's has anything to promote with.
enum Handle {
    Reader(Reader),
    Viewer(Viewer),
    Host(Host),
}

pub struct Dispatcher {
    handle: Handle,
    config: Config,
    /// How a person must start a command line to reach this registry.
    program: String,
}

impl Dispatcher {
    pub fn open(config: Config, place: Place, powers: Powers, program: String) -> Result<Self, Failure> {
        let registry = Registry::open(config.clone(), place.clone())?;
        let handle = match powers {
            Powers::Reader => Handle::Reader(registry.reader()),
            Powers::Viewer => Handle::Viewer(registry.viewer()),
            Powers::Host => Handle::Host(Host::open(config, place)?),
        };
        Ok(Self { handle, config: registry.config().clone(), program })
    }

    /// Makes the commands in a message reach this registry.
    fn addressed(&self, message: &str) -> String {
        message.replace("`govmem ", &format!("`{} ", self.program))
    }

    /// Returns the command line that approves a memory whose evidence is not enough by itself.
    fn command_to_vouch_for(&self, id: &MemoryId) -> String {
        let flag = if self.config.allow_attestation { "--attest 'I read it'" } else { "--raise" };
        format!("{} promote {id} {flag}", self.program)
    }
}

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
