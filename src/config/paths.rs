//! The files and folders that are kept beside the registry.

use std::path::{Path, PathBuf};

use super::Config;
use crate::disk;

impl Config {
    /// Returns the trust list's file.
    pub fn trust_list_path(&self) -> PathBuf {
        self.beside_registry("allowed_signers")
    }

    /// Returns the file of the person's key.
    pub fn signing_key_path(&self) -> PathBuf {
        self.signing_key.clone().unwrap_or_else(|| self.beside_registry("key"))
    }

    /// Returns the folder in which hooks record what each conversation was sent.
    ///
    /// It is for `govmem`, and no part of the API.
    #[doc(hidden)]
    pub fn sessions_path(&self) -> PathBuf {
        self.beside_registry("sessions")
    }

    pub(crate) fn pending_path(&self) -> PathBuf {
        self.beside_registry("pending")
    }

    pub(crate) fn own_folder(&self) -> &Path {
        disk::folder_of(&self.registry_path)
    }

    /// Whether `folder` is the home folder or above it, as far as this config knows.
    pub(crate) fn holds_home(&self, folder: &Path) -> bool {
        self.home.as_ref().and_then(|home| dunce::canonicalize(home).ok()).is_some_and(|home| home.starts_with(folder))
    }

    /// The host reads a person's own instructions from its home folder. Without one, that is the registry's.
    pub(crate) fn user_instructions_path(&self) -> PathBuf {
        self.dsh_home.as_deref().unwrap_or(self.own_folder()).join("AGENTS.md")
    }

    pub(crate) fn instructions_lock_path(&self) -> PathBuf {
        self.beside_registry("instructions")
    }

    pub(crate) fn cache_path(&self) -> PathBuf {
        self.beside_registry("cache")
    }

    pub(crate) fn models_path(&self) -> PathBuf {
        self.beside_registry("models")
    }

    pub(crate) fn rules_cache_path(&self) -> PathBuf {
        self.beside_registry("rules-cache")
    }

    pub(crate) fn host_key_path(&self) -> PathBuf {
        self.beside_registry("host-key")
    }

    /// Names a file after the registry, so that two registries in one folder share no key and no trust.
    pub(crate) fn beside_registry(&self, ending: &str) -> PathBuf {
        let mut path = self.registry_path.clone();
        if path.extension().is_some_and(|extension| extension == "json") {
            path.set_extension("");
        }
        path.as_mut_os_string().push(format!(".{ending}"));
        path
    }
}
