//! The handle for a page that shows a project's memories, and that a model may be able to reach.

use crate::disk::StoreError;
use crate::registry::{Filter, Overview, Place, Reader, Registry};

/// Shows memories of every status, but none whose privacy the config does not allow. It can change nothing.
///
/// It returns text that nobody has approved, so what it returns must not go into a prompt.
///
/// ```
/// # use governed_memory::{Candidate, Config, Filter, Place, Privacy, Registry};
/// # let folder = tempfile::tempdir()?;
/// # let viewer = Registry::open(Config::new(folder.path().join("memory.json")), Place::named("shop"))?.viewer();
/// viewer.reader().propose(Candidate::new("The tests need Docker"), "coding-agent")?;
/// viewer.reader().propose(Candidate::new("The user works late").privacy(Privacy::Private), "coding-agent")?;
/// assert_eq!(viewer.overview(&Filter::default())?.memories.len(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Viewer {
    registry: Registry,
}

impl Registry {
    /// Returns a handle that can only show memories, recall and propose.
    pub fn viewer(&self) -> Viewer {
        Viewer { registry: self.clone() }
    }
}

impl Viewer {
    /// Returns a handle on the same registry for another place.
    #[must_use]
    pub fn at(&self, place: Place) -> Self {
        self.registry.at(place).viewer()
    }

    /// Returns the handle that recalls and proposes.
    pub fn reader(&self) -> Reader {
        self.registry.reader()
    }

    /// Returns the memories that pass a filter, each with its checks and the reason that it is or is not served.
    pub fn overview(&self, filter: &Filter) -> Result<Overview, StoreError> {
        self.registry.overview_of(filter, &self.registry.config().allowed_privacy)
    }
}
