//! `powershell-fix`: reads a command on standard input, and prints its repair. It never runs it.

#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

use std::io::{self, ErrorKind, Read, Write};
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use powershell_fix::{Error, MAX_BYTES, Report, Shell, fix};

/// Reads a command on standard input, and prints PowerShell that does the same. It never runs it
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit codes: 0 done, 1 the command is destructive (with --json, 0), 2 bad usage or input."
)]
struct Args {
    /// The PowerShell that will run it
    #[arg(long, value_enum, default_value_t = Engine::Pwsh)]
    shell: Engine,
    /// Print one JSON object, with the fixes, the warnings and whether it is dangerous
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Engine {
    /// PowerShell 7
    Pwsh,
    /// Windows PowerShell 5.1
    Powershell51,
}

fn main() -> ExitCode {
    let args = Args::parse();
    let shell = match args.shell {
        Engine::Pwsh => Shell::Pwsh,
        Engine::Powershell51 => Shell::Powershell51,
    };
    let report = read_command().and_then(|command| fix(&command, shell).map_err(|error| error.to_string()));
    let printed = report.and_then(|report| match print(&report, args.json) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(format!("cannot write the output: {error}")),
        _ => Ok(report.dangerous && !args.json),
    });
    printed.map_or_else(
        |message| {
            let _ = writeln!(io::stderr(), "error: {message}");
            ExitCode::from(2)
        },
        |is_refused| ExitCode::from(u8::from(is_refused)),
    )
}

/// Windows PowerShell writes files in UTF-16 with a byte-order mark.
fn read_command() -> Result<String, String> {
    let (mut bytes, limit) = (Vec::new(), 2 * MAX_BYTES + 2);
    let read = io::stdin().take(limit as u64 + 1).read_to_end(&mut bytes);
    if read.map_err(|error| format!("cannot read standard input: {error}"))? > limit {
        return Err(Error::TooLarge.to_string());
    }
    let text = match bytes.strip_prefix(b"\xFF\xFE").map(<[u8]>::as_chunks) {
        Some((units, [])) => {
            char::decode_utf16(units.iter().copied().map(u16::from_le_bytes)).collect::<Result<_, _>>().ok()
        }
        _ => String::from_utf8(bytes).ok(),
    };
    text.ok_or("the command is neither UTF-8 nor UTF-16 with a byte-order mark".into())
}

fn print(report: &Report, as_json: bool) -> io::Result<()> {
    if as_json {
        return writeln!(io::stdout(), "{}", serde_json::to_string(report)?);
    }
    // A note may repeat part of the command.
    let shown = |note: &str| note.replace(char::is_control, " ");
    for fix in &report.fixes {
        writeln!(io::stderr(), "fixed {}: {}", fix.rule, shown(&fix.notes.join("; ")))?;
    }
    for warning in &report.warnings {
        writeln!(io::stderr(), "warning {}: {}", warning.rule, shown(&warning.note))?;
    }
    let mut output = io::stdout();
    output.write_all(report.fixed.as_bytes()).and_then(|()| output.flush())
}
