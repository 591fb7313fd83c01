//! A scratch folder with the same files for each shell.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, SystemTime};

use tempfile::TempDir;

const FILES: [(&str, &str); 11] = [
    ("words", "alpha\nAlpha\nbeta\nbetas\n\na+b\naab\n.*\nx42 (y)\n中文\nlast but one\nlast\n"),
    ("unended", "a\nb"),
    ("old", ""),
    ("a1.txt", "one\n"),
    ("a[1].txt", "one in brackets\n"),
    ("with space", "x\n"),
    (".env", "x\n"),
    ("src/main.rs", "fn main\n"),
    ("src/notes.md", "fn notes\n"),
    ("src/.hidden", "hidden\n"),
    ("src/deep/deep.rs", "fn deep\n"),
];
const AS_ON_WINDOWS: &str =
    "$env:PATH = ''; Set-Alias ls Get-ChildItem; Set-Alias rm Remove-Item; Set-Alias cat Get-Content\n";

#[derive(Debug, PartialEq)]
pub struct Outcome {
    pub output: String,
    pub succeeded: bool,
    /// A folder has no content.
    files: BTreeMap<String, Option<String>>,
}

pub struct Stage(TempDir);

impl Stage {
    pub fn new() -> Self {
        let stage = Self(tempfile::tempdir().unwrap());
        let work = stage.0.path().join("work");
        for (name, content) in FILES {
            fs::create_dir_all(work.join(name).parent().unwrap()).unwrap();
            fs::write(work.join(name), content).unwrap();
            let hours_ago = if name == "old" { 1 } else { 2 };
            File::open(work.join(name))
                .unwrap()
                .set_modified(SystemTime::now() - Duration::from_secs(3600 * hours_ago))
                .unwrap();
        }
        fs::create_dir(work.join("empty")).unwrap();
        symlink("src", work.join("link")).unwrap();
        stage
    }

    pub fn bash(&self, command: &str) -> Outcome {
        self.run("bash", &["-c", command])
    }

    pub fn pwsh(&self, command: &str) -> Outcome {
        let program = std::env::var("PWSH").unwrap_or_else(|_| "pwsh".into());
        self.run(
            &program,
            &["-NoLogo", "-NoProfile", "-NonInteractive", "-Command", &format!("{AS_ON_WINDOWS}{command}")],
        )
    }

    fn run(&self, program: &str, args: &[&str]) -> Outcome {
        let (mut command, work) = (Command::new(program), self.0.path().join("work"));
        command
            .args(args)
            .current_dir(&work)
            .stdin(Stdio::null())
            .env_clear()
            .env("PATH", std::env::var_os("PATH").unwrap());
        command.env("HOME", self.0.path()).envs([
            ("LC_ALL", "C.UTF-8"),
            ("NO_COLOR", "1"),
            ("POWERSHELL_UPDATECHECK", "Off"),
        ]);
        command.envs(["POWERSHELL_TELEMETRY_OPTOUT", "DOTNET_CLI_TELEMETRY_OPTOUT"].map(|name| (name, "1")));
        let done = command.output().unwrap_or_else(|error| panic!("cannot run {program}: {error}"));
        eprint!("{}", String::from_utf8_lossy(&done.stderr));
        let mut files = BTreeMap::new();
        list(&work, "", &mut files);
        Outcome { output: String::from_utf8(done.stdout).unwrap(), succeeded: done.status.success(), files }
    }
}

fn list(folder: &Path, prefix: &str, files: &mut BTreeMap<String, Option<String>>) {
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = format!("{prefix}{}", entry.file_name().display());
        if entry.file_type().unwrap().is_dir() {
            list(&entry.path(), &format!("{name}/"), files);
        }
        files.insert(name, fs::read_to_string(entry.path()).ok());
    }
}
