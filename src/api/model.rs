//! The embedding model with which recall also goes by meaning. Running one needs the feature `semantic`.
//!
//! [`Registry::pull_model`](crate::Registry::pull_model) downloads it. While it cannot be used, recall goes by words.
//!
//! ```
//! use governed_memory::model::{ModelError, ModelSource};
//! use governed_memory::{Config, Place, Registry};
//!
//! # let folder = tempfile::tempdir()?;
//! let mut config = Config::new(folder.path().join("memory.json"));
//! config.embedding_model = Some(ModelSource::Hub("ibm-granite/granite-embedding-107m-multilingual".into()));
//! let registry = Registry::open(config, Place::named("shop"))?;
//!
//! assert!(matches!(registry.model_status(), Err(ModelError::NotPulled(_) | ModelError::NotBuilt)));
//! assert!(registry.recall("anything").is_ok());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use crate::registry::ModelStatus;
pub use crate::semantic::{ModelError, ModelProgress, ModelSource};
