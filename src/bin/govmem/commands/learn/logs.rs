//! Finds the hosts' logs, and reads one line by line in little memory.

use std::cell::Cell;
use std::env;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use crate::hosts::Host;

/// A longer line is a picture or a whole file.
pub const MAX_LINE_BYTES: usize = 4 << 20;
const MAX_DEPTH: usize = 6;

pub fn usual_folders() -> Vec<PathBuf> {
    let dsh = env::var_os("DSH_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
    let homes = [Host::Claude.folder(), Host::Codex.folder(), dsh.or_else(|| Some(env::home_dir()?.join(".dsh")))];
    homes
        .into_iter()
        .zip(["projects", "sessions", "sessions"])
        .filter_map(|(home, name)| Some(home?.join(name)))
        .collect()
}

pub fn logs_in(folder: &Path) -> Vec<PathBuf> {
    let mut walk = ignore::WalkBuilder::new(folder);
    let found = walk.standard_filters(false).max_depth(Some(MAX_DEPTH)).sort_by_file_path(Ord::cmp).build().flatten();
    let is_a_log = |path: &PathBuf| {
        let name = path.to_string_lossy();
        [".jsonl", ".jsonl.zstd", ".jsonl.zst"].iter().any(|ending| name.ends_with(ending)) && path.is_file()
    };
    found.map(ignore::DirEntry::into_path).filter(is_a_log).collect()
}

/// `read` counts the bytes that have come off the disk.
pub fn open<'a>(path: &Path, read: &'a Cell<u64>) -> io::Result<Box<dyn BufRead + 'a>> {
    let file = BufReader::with_capacity(1 << 16, Counted { file: File::open(path)?, read });
    Ok(match path.extension().is_some_and(|ending| ending == "zstd" || ending == "zst") {
        true => Box::new(BufReader::new(Frames { file, decoder: FrameDecoder::new() })),
        false => Box::new(file),
    })
}

/// Reads the next line into `line`, but for what is over the limit. Returns whether there was one.
pub fn next_line(log: &mut dyn BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    line.clear();
    let length = (&mut *log).take(MAX_LINE_BYTES as u64).read_until(b'\n', line)?;
    if length == MAX_LINE_BYTES && !line.ends_with(b"\n") {
        log.skip_until(b'\n')?;
    }
    Ok(length > 0)
}

struct Counted<'a> {
    file: File,
    read: &'a Cell<u64>,
}

impl Read for Counted<'_> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.file.read(bytes).inspect(|length| self.read.set(self.read.get() + *length as u64))
    }
}

/// dsh appends a frame for each write, and the decoder reads one at a time.
struct Frames<R> {
    file: R,
    decoder: FrameDecoder,
}

impl<R: BufRead> Read for Frames<R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        while self.decoder.can_collect() == 0 {
            if self.decoder.is_finished() {
                if self.file.fill_buf()?.is_empty() {
                    return Ok(0);
                }
                self.decoder.reset(&mut self.file).map_err(io::Error::other)?;
            }
            self.decoder
                .decode_blocks(&mut self.file, BlockDecodingStrategy::UptoBlocks(1))
                .map_err(io::Error::other)?;
        }
        self.decoder.read(bytes)
    }
}
