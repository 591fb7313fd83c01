//! A hub on loopback that serves a real model's files, as Hugging Face does or with a fault.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use sha2::{Digest, Sha256};

#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    None,
    BreaksOff,
    /// Each answer ends after some megabytes, and the next may start there.
    KeepsBreakingOff,
    ChangesAByte,
    HasRenamedItAndChangesAByte,
    GivesNoHash,
    AsksForALogin,
    HasAnotherKindOfModel,
}

pub struct Hub {
    pub url: String,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Hub {
    pub fn start(fault: Fault) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let hub = Self { url: format!("http://{}", listener.local_addr().unwrap()), requests: Arc::default() };
        let requests = Arc::clone(&hub.requests);
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let head = BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
                let head: Vec<String> = head.collect();
                let start =
                    head.iter().find_map(|line| line.strip_prefix("range: bytes=")?.trim_end_matches('-').parse().ok());
                let request = head[0].clone();
                requests.lock().unwrap().push(request.clone());
                answer(stream, &request, start.unwrap_or(0), fault);
            }
        });
        hub
    }

    pub fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().clone()
    }
}

fn answer(mut stream: TcpStream, request: &str, start: usize, fault: Fault) {
    let path = request.split(' ').nth(1).unwrap();
    let name = path.trim_start_matches("/team/small/resolve/main/").trim_start_matches("/new/resolve/main/");
    let name = name.trim_start_matches("/storage/");
    let file = (!name.starts_with('/'))
        .then(|| std::fs::read(crate::folder_of(crate::ENGLISH_ONLY).join(name)).ok())
        .flatten();
    let (status, mut body) = match file {
        _ if fault == Fault::AsksForALogin => ("401 Unauthorized".to_owned(), Vec::new()),
        None => ("404 Not Found".into(), Vec::new()),
        Some(_) if fault == Fault::HasAnotherKindOfModel => ("200 OK".into(), br#"{"model_type":"t5"}"#.to_vec()),
        Some(_) if fault == Fault::HasRenamedItAndChangesAByte && path.starts_with("/team/") => {
            (format!("307 Moved\r\nLocation: /new/resolve/main/{name}"), Vec::new())
        }
        Some(file) if fault == Fault::GivesNoHash => ("200 OK".into(), file),
        Some(file) if fault == Fault::KeepsBreakingOff && start > 0 && path.starts_with("/storage/") => {
            ("206 Partial Content".into(), file[start..].to_vec())
        }
        Some(file) if path.ends_with("main/model.safetensors") => {
            let hash = base16ct::lower::encode_string(&Sha256::digest(file));
            (format!("302 Found\r\nLocation: /storage/{name}\r\nX-Linked-ETag: \"{hash}\""), Vec::new())
        }
        // The storage's own tag looks like a SHA-256, and is not the file's.
        Some(file) if path.starts_with("/storage/") => (format!("200 OK\r\nETag: \"{}\"", "0".repeat(64)), file),
        Some(file) => ("200 OK".into(), file),
    };
    let head = format!("HTTP/1.1 {status}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n", body.len());
    match fault {
        _ if request.starts_with("HEAD") => body.clear(),
        Fault::BreaksOff if path.starts_with("/storage/") => body.truncate(1 << 20),
        Fault::KeepsBreakingOff => body.truncate(12 << 20),
        Fault::ChangesAByte | Fault::HasRenamedItAndChangesAByte if path.starts_with("/storage/") => body[1 << 20] ^= 1,
        _ => {}
    }
    let _ = stream.write_all(head.as_bytes()).and_then(|()| stream.write_all(&body));
}
