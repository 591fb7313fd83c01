use crate::{SHELLS, fixed};

/// Each is a whole statement. `tests/shells` has the real parser confirm that.
pub fn correct_powershell() -> Vec<&'static str> {
    include_str!("../correct.ps1").split("\n#---\n").map(|statement| statement.trim_end_matches('\n')).collect()
}

#[test]
fn correct_powershell_comes_back_byte_for_byte_with_no_warning() {
    for (command, shell) in correct_powershell().into_iter().flat_map(|command| SHELLS.map(|shell| (command, shell))) {
        let report = fixed(command, shell);
        assert!(report.fixed == command && report.fixes.is_empty() && report.warnings.is_empty(), "{report:#?}");
    }
}

#[test]
fn a_carriage_return_in_a_string_is_kept_unless_the_lines_have_them_too() {
    assert!(!fixed("Write-Output 'a\r\nb'", SHELLS[0]).changed);
    assert_eq!(fixed("Write-Output 'a\r\nb'\r\n", SHELLS[0]).fixed, "Write-Output 'a\nb'\n");
}
