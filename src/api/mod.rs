//! The public modules that gather one subject's types from several layers. They hold docs, and no code.

pub mod checks;
pub mod database;
pub mod keys;
pub mod model;
#[doc(hidden)]
pub mod plumbing;
pub mod sharing;
pub mod usage;
