//! What is changed, left, warned of and refused. No command here is ever run.

mod gate;
mod properties;
mod unchanged;

use powershell_fix::{Report, Rule, Shell, fix};
use rstest::rstest;

const SHELLS: [Shell; 2] = [Shell::Pwsh, Shell::Powershell51];

fn fixed(command: &str, shell: Shell) -> Report {
    let report = fix(command, shell).unwrap();
    assert_eq!(fix(&report.fixed, shell).unwrap().fixed, report.fixed, "a second fix of {command:?} changed it");
    report
}

#[rstest]
#[case::line_ends("\u{FEFF}Get-Date\r\nGet-Location\rGet-Host\r\n", "Get-Date\nGet-Location\nGet-Host\n")]
#[case::powershell_prompts("PS C:\\My Files> git status\nPS /srv> git log", "git status\ngit log")]
#[case::environment_prompt("(venv) PS C:\\x> git log", "git log")]
#[case::cmd_prompts("C:\\> dir\nD:\\src>git log", "dir\ngit log")]
#[case::bash_prompts("$ git status\nme@box:~/src$ git log", "git status\ngit log")]
#[case::space_after_backtick("git log `  \n  --oneline", "git log `\n  --oneline")]
#[case::backslash("docker run \\ \n--rm \\\nimage", "docker run `\n--rm `\nimage")]
#[case::missing_backtick("$t = Get-Content a\n  -Raw\n  -Force", "$t = Get-Content a `\n  -Raw `\n  -Force")]
#[case::dangling_backtick("git status `\n\ngit log `", "git status\n\ngit log")]
#[case::null_device(
    "a > /dev/null; b 2>/dev/null; c &> /dev/null; d 2>nul",
    "a > $null; b 2>$null; c *> $null; d 2>$null"
)]
#[case::both_to_a_file("make &> build.log", "make *> build.log")]
#[case::unset("unset A", "if (Test-Path Env:A) { Remove-Item Env:A }")]
#[case::exported("export F=a; go $F.txt \"$F:b\" '$F'", "$env:F='a'; go \"$env:F.txt\" \"${env:F}:b\" '$F'")]
#[case::listing("ls -la src", "Get-ChildItem -LiteralPath 'src' -Force")]
#[case::windows_path("ls -l .\\src\\app", "Get-ChildItem -LiteralPath '.\\src\\app'")]
#[case::pipe("git log | tail -3", "git log | Select-Object -Last 3")]
#[case::in_a_block("if ($x) { $y = git log | tail -1 }", "if ($x) { $y = git log | Select-Object -Last 1 }")]
#[case::leaving("make || exit 1", "make; if (-not $?) { exit 1 }")]
#[case::message("git commit -m \"$(cat <<'E'\nIt's $5\n\nmore\nE\n)\"", "git commit -m 'It''s $5\n\nmore'")]
#[case::revisions("git diff @{u}..HEAD stash@{0} v1^{}", "git diff '@{u}..HEAD' 'stash@{0}' 'v1^{}'")]
#[case::templates("gh api repos/{owner}/x --template {{.id}}", "gh api 'repos/{owner}/x' --template '{{.id}}'")]
#[case::file_argument("curl.exe -d @body.json x", "curl.exe -d '@body.json' x")]
fn is_rewritten(#[case] command: &str, #[case] expected: &str) {
    for shell in SHELLS {
        let report = fixed(command, shell);
        assert_eq!((&*report.fixed, &report.warnings[..]), (expected, &[][..]));
        assert!(report.changed && !report.fixes.is_empty());
    }
}

#[test]
fn a_delete_is_not_made_to_work_on_a_path_that_a_missing_program_would_leave_empty() {
    let report = fixed("export OUT=$(missing a/b); rm -rf \"src/$OUT\"", Shell::Pwsh);
    assert!(!report.fixed.contains("Remove-Item") && report.warnings[0].rule == Rule::Rm, "{report:?}");
}

#[test]
fn a_prompt_with_no_command_is_not_fixed_into_nothing() {
    assert!(!fixed("\n$ \u{FEFF}", Shell::Pwsh).changed);
}

#[test]
fn chains_stay_on_7_and_are_split_on_5_1() {
    let command = "git pull && npm test ||\n  echo failed";
    assert!(!fixed(command, Shell::Pwsh).changed);
    let split = "git pull; if ($?) { npm test }; if (-not $?) {\n  echo failed }";
    assert_eq!(fixed(command, Shell::Powershell51).fixed, split);
    assert_eq!(fixed("tail -f a.log", Shell::Pwsh).fixed, "Get-Content -LiteralPath 'a.log' -Tail 10 -Wait");
}

#[rstest]
#[case("sed -n 2p a", Rule::Sed)]
#[case("cat a | awk '{print $1}'", Rule::Awk)]
#[case("chmod +x run.sh", Rule::Chmod)]
#[case("Write-Output $PATH", Rule::BareVariable)]
#[case("rm -rf \"out\r\n", Rule::UnbalancedQuotes)]
#[case("cat <<END\nnever closed", Rule::UnbalancedQuotes)]
#[case("export PATH=$PATH:/opt/bin", Rule::Export)]
#[case("export A=1 B=$A", Rule::Export)]
#[case("export A=${B:-x}", Rule::Export)]
#[case("export A=`date`", Rule::Export)]
#[case("rm -rf $(cat list)", Rule::Rm)]
#[case("rm -rf $folder", Rule::Rm)]
#[case("rm -rf .", Rule::Rm)]
#[case("P=app; rm -rf ~/$P", Rule::Rm)]
#[case("set -e\ncd nope\nrm -rf build", Rule::Rm)]
#[case("export OUT=${X:-a}; rm -rf src/$OUT", Rule::Rm)]
#[case("$env:OUT = \"$(basename a/b)\"; rm -rf \"src/$OUT\"", Rule::Rm)]
#[case("rm -rf /c/work/out", Rule::Rm)]
#[case("if (grep -q a b) { 1 }", Rule::Grep)]
#[case("ls -d */", Rule::Ls)]
#[case("mvn -Dmaven.test.skip=true package", Rule::BashSyntax)]
#[case("find . -name '*.py'", Rule::BashSyntax)]
#[case("rm -rfi out", Rule::Rm)]
#[case("rm -f */*.o", Rule::Rm)]
#[case("rm -f log[12].txt", Rule::Rm)]
#[case("rm -rf out\\*", Rule::Rm)]
#[case("$env:LIST = 'a b'; rm -rf $LIST", Rule::Rm)]
#[case("mkdir -p part{1..3}", Rule::Mkdir)]
#[case("touch -d yesterday a", Rule::Touch)]
#[case("grep -A2 error log", Rule::Grep)]
#[case("grep '\\d' log", Rule::Grep)]
#[case("grep -oE 'a|ab' log", Rule::Grep)]
#[case("head -c 10 a", Rule::Head)]
#[case("tail -n 1 a b", Rule::Tail)]
#[case("wc -w a", Rule::Wc)]
#[case("which -a node", Rule::Which)]
#[case("sort < names", Rule::Redirect)]
#[case("make 2>&1 >/dev/null", Rule::Redirect)]
#[case("python - <<END\n`date`\nEND", Rule::Heredoc)]
#[case("NODE_ENV=test npm test", Rule::BashSyntax)]
#[case("source .venv/bin/activate", Rule::BashSyntax)]
#[case(r#"node -e "console.log(\"hi there\")""#, Rule::Quoting)]
#[case(r#"curl.exe -d "{\"a\": 1}" x"#, Rule::Quoting)]
#[case(r#"git commit -m "say \" a \" twice""#, Rule::Quoting)]
#[case(r#"git commit -m "costs \$5""#, Rule::Quoting)]
#[case(r"code docs/my\ notes.md", Rule::Quoting)]
#[case(r"git commit -m $'a\nb'", Rule::Quoting)]
#[case(r#"git log HEAD@{"2 days ago"}"#, Rule::Quoting)]
#[case("git add src/{a,b}.rs", Rule::Quoting)]
#[case("cp app.toml{,.bak}", Rule::Quoting)]
#[case("git log | sort | uniq -c", Rule::UnixTool)]
#[case("git log | cut -d: -f1", Rule::UnixTool)]
#[case("git log | sort -rn", Rule::UnixTool)]
#[case("cp -rf a b", Rule::UnixTool)]
#[case("mv -f a b", Rule::UnixTool)]
#[case("diff a.txt b.txt", Rule::UnixTool)]
#[case("ps aux", Rule::UnixTool)]
#[case("timeout 5 make", Rule::UnixTool)]
#[case("export OUT=$(basename a/b)", Rule::Export)]
fn is_left_with_a_warning(#[case] command: &str, #[case] rule: Rule) {
    for shell in SHELLS {
        let report = fixed(command, shell);
        assert!(!report.changed && report.warnings.iter().any(|warning| warning.rule == rule), "{report:?}");
    }
}

#[rstest]
#[case("curl -fsSL https://example.org -o a", Rule::Curl)]
#[case("$both = git fetch && git status", Rule::Chain)]
#[case("git commit -m \"$(cat <<'E'\nsay \"hi\"\nE\n)\"", Rule::Heredoc)]
#[case("python - <<'E'\nprint('你好')\nE", Rule::Heredoc)]
fn is_left_with_a_warning_on_5_1_only(#[case] command: &str, #[case] rule: Rule) {
    let report = fixed(command, Shell::Powershell51);
    assert!(!report.changed && report.warnings[0].rule == rule, "{report:?}");
    assert_eq!(fixed(command, Shell::Pwsh).warnings, []);
}
