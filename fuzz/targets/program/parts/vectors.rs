//! The cache of vectors, with a correct checksum: an erasure, which reads and rewrites it, is never blocked.

use governed_memory_fuzz::{WORLD, add_seed, person};
use xxhash_rust::xxh3::xxh3_128_with_seed;

const CACHE: &str = "home/memory.cache/vectors";
/// As `src/semantic/vectors.rs` has it.
const MAKER: u64 = 1;

pub fn seed() {
    // The model, its yardstick, and one text with a vector of three parts.
    let half = 0.5_f32.to_le_bytes();
    let payload = [&[7][..], &half, &[1, 1, 16], &[9; 16], &[3, 127, 0, 129], &half].concat();
    run(&payload);
    assert!(WORLD.path(CACHE).exists(), "the layout or the checksum has changed");
    add_seed("one", payload);
}

pub fn run(input: &[u8]) {
    WORLD.reset();
    WORLD.write(CACHE, [input, &xxh3_128_with_seed(input, MAKER).to_le_bytes()].concat());
    WORLD.open().erase("waiting", "", &person()).expect("an erasure was blocked");
    WORLD.assert_serves_as_before();
}
