//! `govmem serve`: JSON-RPC 2.0 on standard input and output, one message a line. See docs/serve.md.

mod server;
pub mod wire;

use std::io::{self, ErrorKind, Write};

use governed_memory::dispatch::{self, Failure};

use self::server::Server;
use self::wire::Line;
use crate::args::{Global, Serve};

pub fn serve(args: &Serve, global: &Global) -> Result<(), Failure> {
    let mut server = Server::start(args, global)?;
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    loop {
        let reply = match wire::read_line(&mut input).map_err(|error| Failure::io("read a request", error))? {
            Line::End => return Ok(()),
            Line::Blank => None,
            Line::Message(message) => server.answer(message),
            Line::Unreadable(cause) => Some(dispatch::unreadable(cause)),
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
