//! A person's prompt: its lessons are only proposed, and the line about them cannot act on a terminal.

use governed_memory::learn::Learner;
use governed_memory_fuzz::{WORLD, assert_printable, decode};

pub fn run(input: &[u8]) {
    if let Some(news) = Learner::new(WORLD.config(), &WORLD.path("project"), "s").hear(&decode(input)) {
        assert_printable(&news);
        super::assert_only_proposed();
        WORLD.reset();
    }
}
