//! Which project and checkout a folder belongs to.

pub(super) mod bind;
pub(super) mod marks;
pub(super) mod place;

pub use bind::Bound;
pub use place::Place;
