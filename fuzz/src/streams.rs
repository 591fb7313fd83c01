//! Lets the binary's own entry points run in this process.

use std::fs::File;
use std::io::{self, Seek, Write};

use rustix::stdio::{dup2_stdin, dup2_stdout};

/// Runs `work` with `input` as the standard input, and returns its standard output.
pub fn with_input(input: &[u8], work: impl FnOnce()) -> String {
    let [mut source, mut sink]: [File; 2] = std::array::from_fn(|_| tempfile::tempfile().unwrap());
    source.write_all(input).and_then(|()| source.rewind()).unwrap();
    dup2_stdin(&source).and_then(|()| dup2_stdout(&sink)).unwrap();
    work();
    assert_eq!(io::copy(&mut io::stdin(), &mut io::sink()).unwrap(), 0, "some of the input was not read");
    io::stdout().flush().and_then(|()| sink.rewind()).unwrap();
    io::read_to_string(sink).unwrap()
}
