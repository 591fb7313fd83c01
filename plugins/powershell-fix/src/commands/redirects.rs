//! Puts a command's redirections on the stages that it became.

use super::{Code, Faithful, Setting, paths};
use crate::syntax::{Command, Part, Redirect, Stream, Word};

const NULL: &str = "$null";

pub(crate) fn is_null_device(target: &str) -> bool {
    target == "/dev/null" || target.eq_ignore_ascii_case("nul")
}

/// Where a stream goes: the operator's arrows, and the target.
type Target = (&'static str, String);

pub(super) fn apply(mut code: Code, command: &Command, setting: &Setting<'_>) -> Faithful<Code> {
    let (mut output, mut errors, mut is_merged) = (None::<Target>, None::<Target>, false);
    for redirect in &command.redirects {
        match redirect {
            Redirect::From(_) => {}
            Redirect::ErrorsToOutput => (errors, is_merged) = (output.clone(), output.is_none()),
            Redirect::To { stream, appends, target } => {
                let target = (if *appends { ">>" } else { ">" }, target_of(target, setting)?);
                if *stream != Stream::Errors {
                    output = Some(target.clone());
                }
                if *stream != Stream::Output {
                    (errors, is_merged) = (Some(target), false);
                }
            }
        }
    }

    let is_file = |target: &Option<Target>| target.as_ref().is_some_and(|(_, target)| target != NULL);
    let is_simple = code.setup.is_empty() && code.stages.len() == 1;
    // Merged between our own stages, an error would be taken for a line of the file.
    if (is_merged && (output.is_some() || (setting.next.is_some() && !is_simple)))
        || (is_file(&errors) && !is_simple)
        || (is_file(&output) && code.stages.is_empty())
    {
        return Err("that redirection has no faithful rewrite".into());
    }
    let to_errors = match &errors {
        Some(_) if is_file(&errors) && errors == output => " 2>&1".into(),
        Some((arrows, target)) => format!(" 2{arrows} {target}"),
        None if is_merged && is_simple => " 2>&1".into(),
        None => String::new(),
    };
    for stage in code.stages.iter_mut().filter(|stage| stage.starts_with(char::is_alphabetic)) {
        stage.push_str(&to_errors);
    }
    if let Some((last, (arrows, target))) = code.stages.last_mut().zip(output) {
        *last = format!("{last} {arrows} {target}");
    }
    if errors.is_some() {
        code.status = code.status.map(|status| status.replace("-Category InvalidArgument", "-ErrorAction Ignore"));
    }
    Ok(code)
}

fn target_of(word: &Word, setting: &Setting<'_>) -> Faithful<String> {
    let is_null_variable = matches!(&word.0[..], [Part::Variable { name, .. }] if name == "null");
    match word.text() {
        _ if is_null_variable => Ok(NULL.into()),
        Some(text) if is_null_device(&text) => Ok(NULL.into()),
        // A redirection takes its path for a pattern.
        Some(text) if text.starts_with("/dev/") || text.contains(['[', '*', '?']) => {
            Err(format!("a redirection to `{text}` has no faithful rewrite"))
        }
        _ => paths::one(word, setting),
    }
}
