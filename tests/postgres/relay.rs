//! Stands between a client and the server, to count what passes and to stop it.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use crate::server::Server;

#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent switches")]
pub struct Traffic {
    /// How often the client spoke after the server had.
    pub round_trips: usize,
    pub bytes: usize,
    /// Whether all is swallowed, as by a network that has gone.
    pub is_silent: bool,
    /// Whether the connection is cut just after a commit has gone to the server.
    pub cuts_commit: bool,
    client_spoke_last: bool,
    has_passed_commit: bool,
}

pub struct Relay {
    pub url: String,
    traffic: Arc<Mutex<Traffic>>,
}

impl Relay {
    pub fn to(server: &Server, url: &str) -> Self {
        let (listener, port) = (TcpListener::bind("127.0.0.1:0").unwrap(), server.port);
        let url = url.replace(&format!(":{port}/"), &format!(":{}/", listener.local_addr().unwrap().port()));
        let traffic = Arc::<Mutex<Traffic>>::default();
        let shared = Arc::clone(&traffic);
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let server = TcpStream::connect(("127.0.0.1", port)).unwrap();
                for (from, to, is_client) in [(&client, &server, true), (&server, &client, false)] {
                    let (from, to, traffic) = (from.try_clone().unwrap(), to.try_clone().unwrap(), Arc::clone(&shared));
                    thread::spawn(move || pass(from, to, is_client, &traffic));
                }
            }
        });
        Self { url, traffic }
    }

    /// Starts over with these settings, and returns what has passed so far.
    pub fn reset(&self, adjust: impl FnOnce(&mut Traffic)) -> Traffic {
        let mut traffic = self.traffic.lock().unwrap();
        let passed = std::mem::take(&mut *traffic);
        adjust(&mut traffic);
        passed
    }
}

fn pass(mut from: TcpStream, mut to: TcpStream, is_client: bool, traffic: &Mutex<Traffic>) {
    let mut buffer = vec![0; 1 << 16];
    to.set_nodelay(true).unwrap();
    while let Ok(length @ 1..) = from.read(&mut buffer) {
        let mut traffic = traffic.lock().unwrap();
        if traffic.has_passed_commit && !is_client {
            break;
        }
        traffic.round_trips += usize::from(is_client && !traffic.client_spoke_last);
        traffic.bytes += length;
        traffic.client_spoke_last = is_client;
        traffic.has_passed_commit |= traffic.cuts_commit && buffer[..length].ends_with(b"commit\0");
        let is_silent = traffic.is_silent;
        drop(traffic);
        if !is_silent && to.write_all(&buffer[..length]).is_err() {
            break;
        }
    }
    let _ = to.shutdown(Shutdown::Both);
}
