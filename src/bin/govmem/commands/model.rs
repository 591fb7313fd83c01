//! `govmem model pull`, and the same work after a promotion.

use governed_memory::model::{ModelError, ModelProgress, ModelStatus};
use std::io::{self, Write};

use serde_json::json;

use super::{Context, Outcome};
use crate::output::page::{GOOD, STRONG, plain, span};
use crate::output::progress::Bar;
use crate::output::report::Report;

pub const WITHOUT_CHINESE: &str = "it does not read Chinese, so a prompt in Chinese goes by words alone";

pub fn pull(context: &Context) -> Outcome {
    let status = prepare(context)?;
    let name = context.registry.config().embedding_model.as_ref().map(ToString::to_string).unwrap_or_default();
    let mut report = Report::new(json!(status));
    report.json["model"] = json!(name);
    let vectors = format!("{} of {} promoted texts have a vector", status.texts - status.without_vector, status.texts);
    report.page.spans([span(STRONG, &name), span(GOOD, "is ready:"), plain(vectors)]);
    if !status.reads_chinese {
        report.warn(WITHOUT_CHINESE);
    }
    Ok(report)
}

/// Does the slow work while a person waits, not a prompt. The promotion stands whatever happens.
pub fn after_promotion(context: &Context, report: &mut Report) {
    if context.registry.config().embedding_model.is_none() {
        return;
    }
    // A model that is there and cannot be run would be fetched again at every promotion.
    let outcome = match context.registry.model_status() {
        Ok(_) | Err(ModelError::NotPulled(_)) => prepare(context),
        unusable => unusable,
    };
    if let Err(error) = outcome {
        report.warn(format!("recall goes by words alone: {error}"));
        error.hint().iter().for_each(|hint| report.hint(hint));
    }
}

fn prepare(context: &Context) -> Result<ModelStatus, ModelError> {
    let mirror = std::env::var("HF_ENDPOINT").ok().filter(|mirror| !mirror.is_empty());
    let bar = Bar::default();
    context.registry.pull_model(mirror.as_deref().unwrap_or("https://huggingface.co"), |progress| match progress {
        ModelProgress::Downloading { file, done, total, .. } => {
            bar.show(&format!("downloading {file}"), done / 1_000_000, total.map(|total| total / 1_000_000), " MB");
        }
        ModelProgress::Embedding { done, total, .. } => bar.show("making vectors", done, Some(total), ""),
        ModelProgress::Unchecked => {
            _ = writeln!(io::stderr(), "warning: the hub gave no hash, so the weights are not checked");
        }
        _ => {}
    })
}
