use powershell_fix::fix;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::SHELLS;
use crate::unchanged::correct_powershell;

const PIECES: &[&str] = &[
    "export A=1",
    "export B=\"$A x\"",
    "unset A",
    "echo",
    "ls -la",
    "ls",
    "rm -rf",
    "rm",
    "mkdir -p",
    "touch",
    "grep -rn",
    "grep",
    "which",
    "head -2",
    "tail",
    "wc -l",
    "cat",
    "git",
    "exit",
    "true",
    "a.txt",
    "*.o",
    "{a,b}",
    "-Force",
    "$A",
    "$x =",
    "if (1)",
    "<<E",
    "<<'E'",
    "\nE\n",
    "\"$(cat <<E\n",
    ")\"",
    ">",
    "2>",
    "&>",
    "2>&1",
    "<",
    "/dev/null",
    "&&",
    "||",
    "|",
    ";",
    "&",
    "\n",
    "\r\n",
    "\\\n",
    "`\n",
    "` \n",
    "\\",
    "`",
    "'",
    "\"",
    "'a b'",
    "\"$A\"",
    "(",
    ")",
    "{",
    "}",
    "$(",
    "@{",
    "@'\n",
    "\n'@",
    "#",
    "<#",
    "#>",
    "\n$ ",
    "\nPS C:\\> ",
    "--%",
    "“",
    "’",
    "好",
    "\u{FEFF}",
    "\u{A0}",
];

fn soup() -> impl Strategy<Value = String> {
    let piece = (select(PIECES), prop::bool::weighted(0.8))
        .prop_map(|(piece, spaced)| format!("{piece}{}", if spaced { " " } else { "" }));
    prop::collection::vec(piece, 1..14).prop_map(|pieces| pieces.concat())
}

/// Any bash, quoted in one of the ways that PowerShell has.
fn quoted_soup() -> impl Strategy<Value = String> {
    (soup(), 0..4).prop_map(|(text, way)| {
        let text = text.replace(['\r', '’', '“'], "");
        match way {
            0 => format!("Write-Output '{}'", text.replace('\'', "''")),
            1 => format!("Write-Output \"{}\"", text.replace('`', "``").replace('"', "`\"").replace('$', "`$")),
            2 => format!("$text = @'\n{}\n'@", text.replace("'@", "")),
            _ => format!("<# {} #>", text.replace('#', "")),
        }
    })
}

fn script() -> impl Strategy<Value = String> {
    let statement = prop_oneof![select(correct_powershell()).prop_map(str::to_owned), quoted_soup()];
    statement.prop_recursive(3, 12, 4, |inner| {
        (
            prop::collection::vec(inner, 1..4),
            select(&["BODY", "if ($true) {\nBODY\n}", "$all = @(\nBODY\n)", "& {\nBODY\n}"][..]),
        )
            .prop_map(|(statements, frame)| frame.replace("BODY", &statements.join("\n")))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn correct_powershell_is_never_changed(script in script(), shell in select(&SHELLS[..])) {
        prop_assert_eq!(fix(&script, shell).unwrap().fixed, script);
    }

    #[test]
    fn fixing_twice_equals_fixing_once(command in prop_oneof![9 => soup(), 1 => ".{1,60}"], shell in select(&SHELLS[..])) {
        if let Ok(once) = fix(&command, shell) {
            prop_assert_eq!(once.changed, !once.fixes.is_empty());
            prop_assert_eq!(fix(&once.fixed, shell).unwrap().fixed, once.fixed);
        }
    }
}
