//! What the front ends share with the library for reading and writing files. It is no part of the API.

pub use crate::disk::{ReadError, decode, decode_lossy, read_for_editing, replace_settings};
