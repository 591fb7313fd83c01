use rstest::rstest;

use crate::{SHELLS, fixed};

#[rstest]
fn is_refused(
    #[values(
        "rm -rf /",
        "rm -fr /*",
        "sudo rm --recursive --force ~",
        "rm -r -f \"$HOME\"",
        "rm -rf out /",
        "rm -rf /{etc,tmp/x}",
        "rm -rf $BUILD/*",
        "cd / && rm -rf *",
        "REMOVE-ITEM d:\\ -recurse",
        "ri -rec -Path:C:\\* -fo",
        "Remove-Item \u{2013}Recurse 'C:\\work\\..'",
        "del -r -LiteralPath a,C:/Windows",
        "rd $env:USERPROFILE -Recurse:$true",
        "rmdir -r \\\\?\\C:\\",
        "Remove-Item HKCU:\\ -Recurse",
        "Remove-Item `\n  C:\\ `\n  -Recurse",
        "Remove-Item C:\\\n  -Recurse",
        "$p = 'C:\\'; rm $p -r",
        "gci C:\\ -r | rm",
        "'C:\\' | Remove-Item -Recurse",
        "Microsoft.PowerShell.Management\\Remove-Item / -Recurse",
        "format-volume -DriveLetter D",
        "Form`at-Vol\"ume\"",
        "& 'Clear-Disk' 1",
        "if (1) { 2 } Clear-Disk 1",
        "Write-Output \"$(Clear-Disk 1)\"",
        "$null = 1 | % { Clear-Disk $_ }",
        "foreach ($d in Clear-Disk 1) { }",
        "sal wipe Format-Volume; wipe D",
        "format.com D: /q",
        "git status || Set-ExecutionPolicy Bypass",
        "PS C:\\> Set-ExecutionPolicy Bypass",
        "DEL /S *.log",
        "erase /f/q a",
        "cmd /c \"rd /s /q out\"",
        "cmd.exe /C del /q a",
        "C:\\Windows\\System32\\SETX.EXE A 1",
        "Start-Process setx -ArgumentList 'A 1'",
        "powershell -NoProfile -ExecutionPolicy Bypass -Command 'setx A 1'",
        "pwsh -enc AAAA",
        "iex 'reg add HKCU\\X'",
        "'setx A 1' | Invoke-Expression",
        "reg.exe ADD HKCU\\X /v a",
        "sp HKCU:\\X a 1",
        "new-itemproperty HKCU:\\X a",
        "[system.environment]::setenvironmentvariable('A', '1', 'Machine')",
        "$done = [void][Environment]::SetEnvironmentVariable('A', '1', 'User')",
        "export A=\"$(setx B 1)\"",
        "setx A 'never closed",
        "export D=/ && rm -rf $D",
        "export D=C:/Users/me; rm -rf \"$D\"",
        "FOO=1 rm -rf /",
        "if true; then rm -rf /; fi",
        "gci C:\\ -Recurse | % { Remove-Item $_.FullName -Force }",
        "Remove-Item (Join-Path $HOME '*') -Recurse",
        "Remove-Item ${env:ProgramFiles(x86)} -Recurse",
        "[IO.Directory]::Delete('C:\\', $true)",
        "cmd /c del/s x",
        "find / -delete",
        "dd if=/dev/zero of=/dev/sda"
    )]
    command: &str,
) {
    for shell in SHELLS {
        let report = fixed(command, shell);
        assert!(report.dangerous && fixed(&report.fixed, shell).dangerous, "{report:#?}");
    }
}

#[rstest]
fn is_let_through(
    #[values(
        "rm -rf node_modules dist/* ./.cache",
        "rm -rf /tmp/build \"$HOME/.cache/app\"",
        "rm -f *",
        "rm -rf node_modules \\\n  dist",
        "export D=build && rm -rf $D/*",
        "cd out && rm -rf *",
        "Remove-Item C:\\ -Force -Filter r",
        "del a.txt",
        "grep -r setx docs",
        "git commit -m 'explain reg add and [Environment]::SetEnvironmentVariable'",
        "cat > notes.md <<'END'\nsetx A 1\nrm -rf /\nEND",
        "$tools = @{ setx = 1 }",
        "npm run format",
        "pwsh -ExecutionPolicy Bypass -File build.ps1"
    )]
    command: &str,
) {
    for shell in SHELLS {
        assert!(!fixed(command, shell).dangerous, "{:#?}", fixed(command, shell));
    }
}
