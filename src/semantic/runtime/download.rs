//! Fetches a model from Hugging Face or a mirror. Its folder appears whole or not at all.

use std::fs::{self, File};
use std::io::{Read, Seek, Write};
use std::path::Path;
use std::time::Duration;
use std::{env, thread};

use sha2::{Digest as _, Sha256};
use ureq::http::Uri;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Proxy};

use super::Fault;
use super::recipe::Recipe;
use crate::disk::{self, Lock, StoreError};
use crate::semantic::{ModelError, ModelFiles, ModelProgress};

/// For each step and each read. A mirror may first have to fetch the file itself.
const PATIENCE: Duration = Duration::from_secs(300);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(20);
/// In a row, with no new byte.
const MAX_RETRIES: u32 = 5;
const PAUSE: Duration = Duration::from_millis(400);
const MAX_REDIRECTS: usize = 10;
const MAX_FILE_BYTES: u64 = 8 << 30;

pub(crate) fn download(
    hub: &str,
    name: &str,
    files: &ModelFiles,
    progress: &mut dyn FnMut(ModelProgress<'_>),
) -> Result<(), ModelError> {
    let _one_at_a_time = Lock::acquire(&files.folder, Duration::ZERO)?;
    let partial = disk::with_suffix(&files.folder, ".partial");
    let _ = fs::remove_dir_all(&partial);
    let mut fetcher = Fetcher {
        agent: agent(hub),
        base: format!("{}/{name}/resolve/main", hub.trim_end_matches('/')),
        folder: &partial,
        progress,
    };
    if let Err(fault) = fetcher.fetch_all() {
        let _ = fs::remove_dir_all(&partial);
        return Err(ModelError::Download { name: name.to_owned(), cause: fault.to_string() });
    }
    let _ = fs::remove_dir_all(&files.folder);
    Ok(fs::rename(&partial, &files.folder).map_err(StoreError::io("write", &files.folder))?)
}

/// The system's certificates are used, so that a company's proxy works.
fn agent(hub: &str) -> Agent {
    let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier);
    let config = Agent::config_builder().tls_config(tls.build()).http_status_as_error(false).proxy(proxy_for(hub));
    let config = config.timeout_connect(Some(CONNECT_TIMEOUT)).timeout_per_read(Some(PATIENCE));
    config.user_agent(concat!("governed-memory/", env!("CARGO_PKG_VERSION"))).build().into()
}

/// As in curl and the hub's own client, the variable of a scheme goes before `ALL_PROXY`.
fn proxy_for(hub: &str) -> Option<Proxy> {
    let (any, hub) = (Proxy::try_from_env()?, hub.parse::<Uri>().ok()?);
    let name = format!("{}_proxy", hub.scheme_str()?);
    let own = [name.to_uppercase(), name].into_iter().rev().find_map(|name| Proxy::new(&env::var(name).ok()?).ok());
    own.filter(|_| !any.is_no_proxy(&hub)).or(Some(any))
}

/// Why one attempt at a file ended early.
enum Setback {
    Missing,
    Passing(String),
    Final(Fault),
}

/// A file as far as it has come.
struct Part {
    file: File,
    hash: Sha256,
    length: u64,
}

struct Fetcher<'a> {
    agent: Agent,
    base: String,
    folder: &'a Path,
    progress: &'a mut dyn FnMut(ModelProgress<'_>),
}

impl Fetcher<'_> {
    fn fetch_all(&mut self) -> Result<(), Fault> {
        for name in [ModelFiles::NETWORK].into_iter().chain(ModelFiles::OPTIONAL) {
            self.fetch(name)?;
        }
        // Nobody should wait for weights that cannot be run.
        Recipe::read(self.folder)?;
        [ModelFiles::TOKENIZER, ModelFiles::WEIGHTS].into_iter().try_for_each(|name| self.fetch(name))
    }

    fn fetch(&mut self, name: &str) -> Result<(), Fault> {
        let (url, path) = (format!("{}/{name}", self.base), self.folder.join(name));
        fs::create_dir_all(disk::folder_of(&path))?;
        let mut part = Part { file: File::create(&path)?, hash: Sha256::new(), length: 0 };
        let (mut retries, mut furthest) = (0, 0);
        let expected = loop {
            let attempt = self.announced_hash(&url).and_then(|hash| self.resume(name, &url, &mut part).map(|()| hash));
            retries = if part.length > furthest { 1 } else { retries + 1 };
            furthest = furthest.max(part.length);
            match attempt {
                Ok(hash) => break hash,
                Err(Setback::Missing) if ModelFiles::OPTIONAL.contains(&name) => return Ok(fs::remove_file(path)?),
                Err(Setback::Missing) => return Err(format!("the hub has no `{name}` for it").into()),
                Err(Setback::Passing(_)) if retries <= MAX_RETRIES => thread::sleep(PAUSE * retries),
                Err(Setback::Passing(cause)) => return Err(format!("`{name}` broke off: {cause}").into()),
                Err(Setback::Final(fault)) => return Err(fault),
            }
        };
        match expected {
            Some(hash) if hash != base16ct::lower::encode_string(&part.hash.finalize()) => {
                return Err(format!("`{name}` does not have the SHA-256 that the hub announced").into());
            }
            None if name == ModelFiles::WEIGHTS => (self.progress)(ModelProgress::Unchecked),
            _ => {}
        }
        Ok(part.file.sync_all()?)
    }

    fn resume(&mut self, name: &str, url: &str, part: &mut Part) -> Result<(), Setback> {
        let lasting = |error: std::io::Error| Setback::Final(error.into());
        let request = self.agent.get(url);
        let request =
            if part.length > 0 { request.header("range", format!("bytes={}-", part.length)) } else { request };
        let mut response = request.call().map_err(passing)?;
        match response.status().as_u16() {
            206 => {}
            200 => {
                part.file.set_len(0).and_then(|()| part.file.rewind()).map_err(lasting)?;
                (part.hash, part.length) = (Sha256::new(), 0);
            }
            status => return Err(refused(status)),
        }
        let total = response.body().content_length().map(|rest| part.length + rest);
        let mut body = response.body_mut().with_config().limit(MAX_FILE_BYTES.saturating_sub(part.length)).reader();
        let mut buffer = vec![0; 256 * 1024];
        loop {
            (self.progress)(ModelProgress::Downloading { file: name, done: part.length, total });
            let length = body.read(&mut buffer).map_err(passing)?;
            if length == 0 {
                return Ok(());
            }
            part.file.write_all(&buffer[..length]).map_err(lasting)?;
            part.hash.update(&buffer[..length]);
            part.length += length as u64;
        }
    }

    /// The hub gives a large file's SHA-256 in its own answer, to which a renamed model or a mirror first redirects.
    /// The tag of the storage on another host is no such hash.
    fn announced_hash(&self, url: &str) -> Result<Option<String>, Setback> {
        let (mut url, mut has_left_the_hub) = (url.to_owned(), false);
        for _ in 0..MAX_REDIRECTS {
            let answer = self.agent.head(&url).config().max_redirects(0).build().call().map_err(passing)?;
            let (status, header) = (answer.status(), |name| answer.headers().get(name)?.to_str().ok());
            let tag = header("x-linked-etag").or(header("etag").filter(|_| status.is_success() && !has_left_the_hub));
            match header("location").filter(|_| status.is_redirection() && tag.is_none()) {
                Some(path) if path.starts_with('/') => {
                    url = url.splitn(4, '/').take(3).collect::<Vec<_>>().join("/") + path;
                }
                Some(elsewhere) => (url, has_left_the_hub) = (elsewhere.to_owned(), true),
                None if status.is_server_error() || status == 429 => return Err(refused(status.as_u16())),
                None => {
                    let tag = tag.map(|tag| tag.trim_start_matches("W/").trim_matches('"').to_ascii_lowercase());
                    return Ok(tag.filter(|tag| tag.parse::<crate::record::Digest>().is_ok()));
                }
            }
        }
        Err(Setback::Final("the hub redirects without end".into()))
    }
}

fn passing(error: impl std::fmt::Display) -> Setback {
    Setback::Passing(error.to_string())
}

fn refused(status: u16) -> Setback {
    match status {
        404 => Setback::Missing,
        401 | 403 => Setback::Final("the hub has no such model, or gives it only after a login".into()),
        429 | 500.. => Setback::Passing(format!("the hub answered {status}")),
        _ => Setback::Final(format!("the hub answered {status}").into()),
    }
}
