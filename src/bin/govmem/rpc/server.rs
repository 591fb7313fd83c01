//! A dispatcher that is opened again when the config file changes, as after `govmem init`.

use std::time::SystemTime;

use governed_memory::dispatch::{self, Dispatcher, Failure, Powers};
use governed_memory::{Config, Place};
use serde_json::Value;

use crate::args::{Global, Serve};
use crate::environment::{config_for, current_folder};

pub struct Server<'a> {
    args: &'a Serve,
    global: &'a Global,
    config_stamp: Option<(SystemTime, u64)>,
    dispatcher: Dispatcher,
}

impl<'a> Server<'a> {
    pub fn start(args: &'a Serve, global: &'a Global) -> Result<Self, Failure> {
        Ok(Self { args, global, config_stamp: config_stamp(global), dispatcher: open(args, global)? })
    }

    pub fn answer(&mut self, message: Value) -> Option<Value> {
        let outage = self.refresh().err();
        dispatch::answer(&self.dispatcher, outage.as_ref(), message)
    }

    /// A config that has gone bad fails each request until it is mended: the old one may allow more than is wanted.
    fn refresh(&mut self) -> Result<(), Failure> {
        let stamp = config_stamp(self.global);
        if stamp != self.config_stamp {
            (self.dispatcher, self.config_stamp) = (open(self.args, self.global)?, stamp);
        }
        Ok(())
    }
}

fn config_stamp(global: &Global) -> Option<(SystemTime, u64)> {
    let file = global.config.clone().or_else(|| Config::default_file().ok())?.metadata().ok()?;
    Some((file.modified().ok()?, file.len()))
}

fn open(args: &Serve, global: &Global) -> Result<Dispatcher, Failure> {
    let mut config = config_for(&args.shared, global)?;
    if let Some(settings) = &args.settings {
        config = config.with_settings(settings)?;
    }
    let powers = match args {
        Serve { host_key: true, .. } => Powers::Host,
        Serve { viewer: true, .. } => Powers::Viewer,
        _ => Powers::Reader,
    };
    let registry = std::path::absolute(&config.registry_path).unwrap_or_else(|_| config.registry_path.clone());
    let own = std::env::current_exe().ok().filter(|_| args.name_path);
    let name = own.map_or_else(|| "govmem".into(), |path| governed_memory::shell_word(&path));
    let program = match Config::from_env() {
        Ok(usual) if usual.registry_path == registry => name,
        _ => format!("{name} --registry {}", governed_memory::shell_word(&registry)),
    };
    Dispatcher::open(config, Place::folder(current_folder()?), powers, program)
}
