//! The PowerShell fixer, which runs nothing: fixing twice equals fixing once, and each change is reported.

#![no_main]

use libfuzzer_sys::fuzz_target;
use powershell_fix::{Shell, fix};

fuzz_target!(|command: &str| {
    for shell in [Shell::Pwsh, Shell::Powershell51] {
        let Ok(once) = fix(command, shell) else { continue };
        assert_eq!(once.changed, !once.fixes.is_empty(), "{once:?}");
        if once.changed {
            let twice = fix(&once.fixed, shell).unwrap();
            assert_eq!(twice.fixed, once.fixed);
            assert!(once.dangerous || !twice.dangerous, "the gate let {once:?} through");
        }
    }
});
