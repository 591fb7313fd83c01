//! The handle that a server holds. It is opened again when the config file changes, as after `govmem init`.

use std::path::PathBuf;
use std::time::SystemTime;

use governed_memory::{Config, Host, Place, Reader, Registry, Viewer};

use crate::args::{Global, Serve};
use crate::environment::{current_folder, load_config};
use crate::failure::Failure;

/// Without `--host-key` there is nothing here to promote with.
pub enum Handle {
    Reader(Reader),
    Viewer(Viewer),
    Host(Host),
}

pub struct Server<'a> {
    args: &'a Serve,
    global: &'a Global,
    config_stamp: Option<(SystemTime, u64)>,
    pub opened: Opened,
}

pub struct Opened {
    pub handle: Handle,
    pub config: Config,
    /// How a person must start a command line to reach this server's registry.
    pub program: String,
}

impl<'a> Server<'a> {
    pub fn start(args: &'a Serve, global: &'a Global) -> Result<Self, Failure> {
        Ok(Self { args, global, config_stamp: config_stamp(global), opened: open(args, global)? })
    }

    /// A config that has gone bad fails each request until it is mended: the old one may allow more than is wanted.
    pub fn refresh(&mut self) -> Result<(), Failure> {
        let stamp = config_stamp(self.global);
        if stamp != self.config_stamp {
            (self.opened, self.config_stamp) = (open(self.args, self.global)?, stamp);
        }
        Ok(())
    }
}

impl Opened {
    /// Makes the commands in a message reach this server's registry.
    pub fn addressed(&self, message: &str) -> String {
        message.replace("`govmem ", &format!("`{} ", self.program))
    }
}

fn config_stamp(global: &Global) -> Option<(SystemTime, u64)> {
    let file = global.config.clone().or_else(|| Config::default_file().ok())?.metadata().ok()?;
    Some((file.modified().ok()?, file.len()))
}

fn open(args: &Serve, global: &Global) -> Result<Opened, Failure> {
    let config =
        args.settings.iter().try_fold(load_config(global)?, |config, settings| config.with_settings(settings))?;
    let place = Place::folder(current_folder()?);
    let registry = Registry::open(config.clone(), place.clone())?;
    let handle = match args {
        Serve { host_key: true, .. } => Handle::Host(Host::open(config, place)?),
        Serve { viewer: true, .. } => Handle::Viewer(registry.viewer()),
        _ => Handle::Reader(registry.reader()),
    };
    let config = registry.config().clone();
    let is_usual = |path: &PathBuf| Config::from_env().is_ok_and(|usual| usual.registry_path == *path);
    let program = match &config.registry_path {
        path if is_usual(path) => "govmem".into(),
        path => format!("govmem --registry {}", governed_memory::shell_word(path)),
    };
    Ok(Opened { handle, config, program })
}
