//! Runs each command in bash, and its fix in pwsh, and compares the output, the success and the files.
//!
//! pwsh has an empty `PATH` and Windows' aliases, so that nothing works by finding the Unix tool. The fixes for 5.1
//! run in it too. `PWSH` names the program.

#![cfg(unix)]

mod stage;

use powershell_fix::{Shell, fix};
use rstest::rstest;

use crate::stage::{Outcome, Stage};

/// `clean` is what bash runs, where the command has damage from a paste.
fn outcomes(command: &str, clean: &str) -> (Outcome, Vec<(String, Outcome)>) {
    let mut fixes = [Shell::Pwsh, Shell::Powershell51].map(|shell| fix(command, shell).unwrap()).to_vec();
    assert!(fixes.iter().all(|report| !report.dangerous) && fixes[0].warnings.is_empty(), "{fixes:#?}");
    assert!(fixes.iter().any(|report| report.changed));
    fixes.retain(|report| report.warnings.is_empty());
    fixes.dedup_by_key(|report| report.fixed.clone());
    (
        Stage::new().bash(clean),
        fixes.into_iter().map(|report| (report.fixed.clone(), Stage::new().pwsh(&report.fixed))).collect(),
    )
}

#[rstest]
#[case::export(r#"export A=1 B='it'\''s $x' C="a \"b\"" && export D="$A-${B}x" && /usr/bin/printenv A B C D"#)]
#[case::export_then_echo(r#"export F=app && echo file is $F.txt "and $F:80" \$F && echo $F.txt"#)]
#[case::substitution(
    r#"export N=$(cat words | wc -l) H=~/x; export T="$(head -2 words)"; echo "$N|$T"; echo $H | grep -c /x"#
)]
#[case::unset(r#"unset NEVER && export A=1 && unset A && echo "[$A]""#)]
#[case::null_device(
    "/bin/ls words nope >/dev/null 2>&1 || echo failed; /bin/ls nope 2> /dev/null && echo no; /bin/ls words &>/dev/null && echo ok"
)]
#[case::chains(
    "/bin/false && echo a || echo b && echo c; /bin/true || echo d && echo e; /bin/false || /bin/false && echo f"
)]
#[case::true_and_exit("/bin/false || true; head -1 nope || exit 3; echo never")]
#[case::ls("ls | tail -3; ls -A src | wc -l; ls -1r src | head -1; ls | grep '^w'; ls -1 src > listed")]
#[case::ls_wildcards("ls *.nope >/dev/null 2>&1 && echo has; ls src/*.rs | head -1; ls w* > listed && wc -l listed")]
#[case::rm_brackets("rm -f 'a[1].txt' missing && echo gone")]
#[case::rm_recursive("rm -rf src never 'with space' link && echo gone")]
#[case::rm_link_to_folder("rm -rf link")]
#[case::rm_wildcards("rm -rf src/* *.none && rm -f a?.txt")]
#[case::rm_fails("rm -f empty a1.txt || echo folder; rm words missing || echo missing; rm -r src missing")]
#[case::mkdir("mkdir -p src new/{a,b}/c 'd[1]' && echo made; mkdir -p words || echo file; mkdir -p words/x")]
#[case::touch("touch words 'n[1]' src && echo touched && /usr/bin/find words -newer old; touch no/folder")]
#[case::grep(
    "grep alpha words; grep -i ALPHA words; grep -vn a words; grep -c a words; grep -w beta words; grep -x beta words"
)]
#[case::grep_patterns(r"grep 'a+b' words; grep -E 'a+b$' words; grep 'a\+b\|^A' words; grep -F '.*' words; grep '[[:digit:]]\{2\}' words; grep -e 中 -e '(' words; grep -o '[0-9]*' words")]
#[case::grep_status(
    "grep zzz words || echo none; grep -q beta words && echo found; grep beta words > /dev/null && echo quiet; grep a nope 2>/dev/null || echo missing; grep -c zzz words"
)]
#[case::grep_files("grep one a1.txt 'a[1].txt'; grep -l one w*; grep -h one a1.txt words nope || echo missing")]
#[case::grep_recursive(
    "grep -rn fn src --include='*.rs' --exclude-dir=deep; grep -r deep .; grep -rl hidden; grep -r one a1.txt; grep -rq zzz src"
)]
#[case::grep_pipe(
    "/bin/cat words | grep -v '^$' | grep -n a | tail -2; echo one two | grep -o two; /bin/ls words nope 2>&1 | grep -c words"
)]
#[case::which(
    "which sh-nowhere || echo none; command -v /bin/sh && echo found; which /bin/sh > /dev/null && echo quiet; command -v sh-nowhere"
)]
#[case::head(
    "head words; head -2 words; head -n1 'a[1].txt'; head -n -9 words; head -n 0 words; head -1 < words; head -1 nope"
)]
#[case::tail("tail words; tail -n 2 words; tail -n +11 words; tail --lines=1 words > last; tail -1 words >> last")]
// Both lines go in one write. In bash a second one could find the pipe closed, which ends the program.
#[case::head_lets_a_program_finish(r#"/bin/sh -c 'printf "1\n2\n"; /bin/sleep 1; : > late' | head -1"#)]
#[case::last_stage_decides("/bin/sh -c 'echo 1; exit 1' | tail -1 && echo ok")]
#[case::wc("wc -l words; wc -l < unended; cat unended | wc -l; wc -l old; /bin/cat words | wc -l; /bin/true | wc -l")]
#[case::cat("cat a1.txt 'a[1].txt' > both; cat both | tail -1")]
#[case::heredoc_to_file(
    "cat > note <<'E' && echo written\n'@ it’s $5 `x` \\\n中文\n\nE\ncat <<-E >> note\n\tmore\n\tE\ncat > void <<E\nE"
)]
#[case::heredoc_expands("export N=7\ncat <<E\n$N \\$N \"q\" $(head -1 words)\nE")]
#[case::heredoc_to_filter("grep -n b <<E | tail -1\na\nb\nab\nE")]
#[case::heredoc_to_program("/usr/bin/tr a-z A-Z <<'E' && echo sent\none\n\ntwo\nE")]
#[case::heredoc_argument("/usr/bin/printf '[%s]\\n' --body=\"$(cat <<'E'\nIt's \"done\"\n\n- a (b\nE\n)\" last")]
#[case::braces("/usr/bin/printf '[%s]\\n' @{u} @{-1}..HEAD@{2.days.ago} HEAD^{tree} a/{b}/c {{.Id}} x={.a} @b.json @-")]
fn does_what_bash_does(#[case] command: &str) {
    let (expected, fixes) = outcomes(command, command);
    for (fixed, outcome) in fixes {
        assert_eq!(outcome, expected, "\n{fixed}\n");
    }
}

#[rstest]
#[case("$ touch a \\ \r\n  b\r\n$ head -1 words\r\n", "touch a b; head -1 words")]
#[case("PS C:\\src> Get-Content words\n  -TotalCount 2 `\n\nC:\\> /bin/echo a ` \n b", "head -2 words; echo a b")]
fn a_damaged_paste_does_what_was_meant(#[case] command: &str, #[case] clean: &str) {
    let (expected, fixes) = outcomes(command, clean);
    for (fixed, outcome) in fixes {
        assert_eq!(outcome, expected, "\n{fixed}\n");
    }
}

#[test]
fn a_long_listing_has_what_ls_has() {
    let command = "ls -la src; ls -lR src | grep deep.rs; ls -l nope";
    let (expected, fixes) = outcomes(command, command);
    for outcome in fixes.into_iter().map(|(_, outcome)| outcome).chain([expected]) {
        assert!([".hidden", "main.rs", "deep.rs"].iter().all(|name| outcome.output.contains(name)), "{outcome:?}");
        assert!(!outcome.output.contains("words") && !outcome.succeeded);
    }
}

#[test]
fn following_a_file_shows_what_is_added() {
    let fixed = fix("tail -n 1 -f words | grep -v zzz | head -2", Shell::Pwsh).unwrap().fixed;
    let appends = "$null = Start-ThreadJob { while ($true) { Start-Sleep 1; Add-Content \"$using:PWD/words\" later } }";
    assert!(Stage::new().pwsh(&format!("{appends}; {fixed}")).output.ends_with("later\n"));
}

#[test]
fn the_real_parser_accepts_what_the_other_tests_call_correct() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/correct.ps1");
    let parse = format!(
        "(Get-Content -Raw '{file}') -split '\\n#---\\n' | ForEach-Object {{
            $errors = $null; $null = [Management.Automation.Language.Parser]::ParseInput($_, [ref]$null, [ref]$errors)
            if ($errors) {{ $_ }}
        }}; 'done'"
    );
    assert_eq!(Stage::new().pwsh(&parse).output, "done\n");
}
