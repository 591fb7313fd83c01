//! What a person or a pipeline sees, and the questions that a person is asked.

pub mod page;
pub mod progress;
pub mod report;
pub mod sarif;
pub mod terminal;
pub mod word_diff;
