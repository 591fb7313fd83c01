//! The public modules that gather one subject's types from several layers. They hold docs, and no code.

pub mod checks;
pub mod conversation;
pub mod database;
pub mod keys;
pub mod model;
pub mod sharing;
