//! `govmem triggers apply`: an agent's answer can only propose.

use governed_memory::dispatch::Exit;
use governed_memory_fuzz::WORLD;

use crate::govmem;

pub fn run(input: &[u8]) {
    WORLD.reset();
    let (exit, answer) = govmem("triggers apply -", input);
    assert!(exit <= Exit::Refused, "{answer}");
    super::assert_only_proposed();
}
