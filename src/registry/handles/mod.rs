//! The handles that can do less than a [`Registry`](super::Registry), each for one sort of caller.

mod host;
mod reader;
mod viewer;

pub use host::Host;
pub use reader::Reader;
pub use viewer::Viewer;
