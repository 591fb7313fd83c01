//! Says how close two texts are in meaning, with a sentence-embedding model.
//!
//! Only `runtime` needs the feature `semantic`. A build without it has the same API, and every model fails to load.

mod error;
mod files;
#[cfg(feature = "semantic")]
mod runtime;
mod vectors;
mod yardstick;

pub use error::ModelError;
pub(crate) use files::ModelFiles;
pub use files::{ModelProgress, ModelSource};
pub(crate) use runtime::{Encoder, download};
pub(crate) use vectors::{Vector, Vectors};
pub(crate) use yardstick::Yardstick;

#[cfg(not(feature = "semantic"))]
mod runtime {
    use super::{ModelError, ModelFiles, ModelProgress, Vector};

    pub(crate) enum Encoder {}

    impl Encoder {
        pub(crate) fn load(_: &ModelFiles, _: &crate::disk::Cache) -> Result<Self, ModelError> {
            Err(ModelError::NotBuilt)
        }

        pub(crate) fn embed_all(&self, _: &[impl AsRef<str>]) -> Result<Vec<Vector>, ModelError> {
            match *self {}
        }
    }

    pub(crate) fn download(
        _: &str,
        _: &str,
        _: &ModelFiles,
        _: &mut dyn FnMut(ModelProgress<'_>),
    ) -> Result<(), ModelError> {
        Err(ModelError::NotBuilt)
    }
}
