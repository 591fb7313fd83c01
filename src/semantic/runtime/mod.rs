//! Downloads a model and runs it, in this process and on the CPU.

mod download;
mod encoder;
mod recipe;
mod splitter;
mod weights;

pub(crate) use download::download;
pub(crate) use encoder::Encoder;

type Fault = Box<dyn std::error::Error + Send + Sync>;
