//! The store under each `World`: here, the file.

use std::fs::{self, File};
use std::path::PathBuf;

use governed_memory::Config;

pub struct Backing(PathBuf);

impl Backing {
    pub fn new(config: &mut Config) -> Self {
        Self(config.registry_path.clone())
    }

    pub fn read(&self) -> String {
        if self.0.exists() { fs::read_to_string(&self.0).unwrap() } else { String::new() }
    }

    /// Keeps other writers out until it is dropped.
    pub fn lock(&self) -> File {
        let lock = File::create(self.0.with_extension("json.lock")).unwrap();
        lock.lock().unwrap();
        lock
    }

    pub fn write(&self, content: &[u8]) {
        fs::write(&self.0, content).unwrap();
    }
}
