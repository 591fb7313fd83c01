//! Fetches a model from Hugging Face or a mirror. Its folder appears whole or not at all.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;
use std::time::Duration;

use sha2::{Digest as _, Sha256};
use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig};

use super::Fault;
use super::recipe::Recipe;
use crate::disk::{self, Lock, StoreError};
use crate::semantic::{ModelError, ModelFiles, ModelProgress};

/// For each step and each read. A mirror may first have to fetch the file itself.
const PATIENCE: Duration = Duration::from_secs(300);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(20);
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
        agent: agent(),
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
fn agent() -> Agent {
    let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier);
    let config = Agent::config_builder().tls_config(tls.build()).http_status_as_error(false);
    let config = config.timeout_connect(Some(CONNECT_TIMEOUT)).timeout_per_read(Some(PATIENCE));
    config.user_agent(concat!("governed-memory/", env!("CARGO_PKG_VERSION"))).build().into()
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
        let url = format!("{}/{name}", self.base);
        let expected = self.announced_hash(&url)?;
        let mut response = self.agent.get(&url).call()?;
        match response.status().as_u16() {
            200 => {}
            404 if ModelFiles::OPTIONAL.contains(&name) => return Ok(()),
            404 => return Err(format!("the hub has no `{name}` for it").into()),
            401 | 403 => return Err("the hub has no such model, or gives it only after a login".into()),
            status => return Err(format!("the hub answered {status} for `{name}`").into()),
        }
        let (path, total) = (self.folder.join(name), response.body().content_length());
        fs::create_dir_all(disk::folder_of(&path))?;
        let mut body = response.body_mut().with_config().limit(MAX_FILE_BYTES).reader();
        let (mut file, mut hash, mut done, mut buffer) = (File::create(path)?, Sha256::new(), 0, vec![0; 256 * 1024]);
        loop {
            (self.progress)(ModelProgress::Downloading { file: name, done, total });
            let length = body.read(&mut buffer).map_err(|error| format!("`{name}` broke off: {error}"))?;
            if length == 0 {
                break;
            }
            file.write_all(&buffer[..length])?;
            hash.update(&buffer[..length]);
            done += length as u64;
        }
        if expected.is_some_and(|expected| expected != base16ct::lower::encode_string(&hash.finalize())) {
            return Err(format!("`{name}` does not have the SHA-256 that the hub announced").into());
        }
        Ok(file.sync_all()?)
    }

    /// The hub gives a large file's SHA-256 in its own answer. The tag of the server that it redirects to is another.
    fn announced_hash(&self, url: &str) -> Result<Option<String>, Fault> {
        let answer = self.agent.head(url).config().max_redirects(0).build().call()?;
        let own_tag = || answer.headers().get("etag").filter(|_| answer.status().is_success());
        let tag = answer.headers().get("x-linked-etag").or_else(own_tag).and_then(|tag| tag.to_str().ok());
        let tag = tag.map(|tag| tag.trim_start_matches("W/").trim_matches('"').to_ascii_lowercase());
        Ok(tag.filter(|tag| tag.parse::<crate::record::Digest>().is_ok()))
    }
}
