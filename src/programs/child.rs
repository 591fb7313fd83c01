//! Runs a program to its end, within a time and an amount of output.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Child, Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

const POLL: Duration = Duration::from_millis(2);
const MAX_ERROR_BYTES: u64 = 64 * 1024;

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub time: Duration,
    pub output_mib: u64,
}

pub(crate) struct Finished {
    pub status: ExitStatus,
    pub output: Vec<u8>,
    pub errors: String,
}

/// Why a program did not finish. The messages follow its name.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Unfinished {
    #[error("could not be run: {0}")]
    Io(#[from] io::Error),
    #[error("timed out after {} s", .0.as_secs_f64())]
    TimedOut(Duration),
    #[error("printed more than {0} MiB")]
    TooMuchOutput(u64),
}

/// Its streams are unnamed files, not pipes: neither side can block, even if it leaves a child of its own behind.
pub(crate) fn run(command: &mut Command, input: &[u8], limits: Limits) -> Result<Finished, Unfinished> {
    let (mut stdin, stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
    stdin.write_all(input)?;
    stdin.rewind()?;
    let mut child = command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?).spawn()?;
    let status = wait(&mut child, [&stdout, &stderr], limits).inspect_err(|_| {
        let _ = child.kill();
        let _ = child.wait();
    })?;
    let errors = String::from_utf8_lossy(&written(stderr, MAX_ERROR_BYTES)?).into_owned();
    Ok(Finished { status, output: written(stdout, limits.output_mib << 20)?, errors })
}

fn wait(child: &mut Child, outputs: [&File; 2], limits: Limits) -> Result<ExitStatus, Unfinished> {
    let started = Instant::now();
    loop {
        let status = child.try_wait()?;
        for output in outputs {
            if output.metadata()?.len() > limits.output_mib << 20 {
                return Err(Unfinished::TooMuchOutput(limits.output_mib));
            }
        }
        match status {
            Some(status) => return Ok(status),
            None if started.elapsed() >= limits.time => return Err(Unfinished::TimedOut(limits.time)),
            None => thread::sleep(POLL),
        }
    }
}

fn written(mut file: File, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}
