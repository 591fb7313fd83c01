//! Recall with an embedding model, beside recall by words alone.

use std::time::Instant;

use governed_memory::model::ModelProgress;
use serde_json::json;

use crate::cold::hook;
use crate::site::Site;
use crate::table::{self, Samples};

pub fn measure(site: &Site, model: &str, prompts: &[String]) {
    let named = std::fs::canonicalize(model).map_or(json!(model), |folder| json!(folder));
    let settings = json!({ "embeddingModel": named }).to_string();
    let (with, without, mut start) = (site.open_with(&settings), site.open(), None);
    let hub = std::env::var("HF_ENDPOINT").unwrap_or_else(|_| "https://huggingface.co".into());
    let status = with.pull_model(&hub, |progress| {
        if matches!(progress, ModelProgress::Embedding { .. }) {
            start.get_or_insert_with(Instant::now);
        }
    });
    let each = start.map(|start| start.elapsed().as_secs_f64() * 1000.0 / status.as_ref().unwrap().texts as f64);
    assert_eq!(status.unwrap().without_vector, 0);
    table::alone("with the model: a vector, made once for each text", each.unwrap(), "ms");

    let [mut warm, mut warm_words, mut cold, mut cold_words] = std::array::from_fn(|_| Samples::default());
    for (handle, samples) in [(&with, &mut warm), (&without, &mut warm_words)] {
        for prompt in &prompts[..300] {
            samples.time(|| handle.recall(prompt)).unwrap();
        }
    }
    table::medians("with the model: a handle's first 300 recalls", &warm, "without it", &warm_words);

    let (config, mut peak) = (site.path("home/with-model.yml"), 0.0_f64);
    std::fs::write(&config, settings).unwrap();
    for prompt in &prompts[..9] {
        let run = hook(site, &["--config", config.to_str().unwrap()], "with", prompt);
        cold.add(run.milliseconds);
        peak = peak.max(run.peak_mib);
        cold_words.add(hook(site, &[], "without", prompt).milliseconds);
    }
    table::medians("with the model: hook", &cold, "without it", &cold_words);
    table::alone("with the model: hook, peak memory", peak, "MiB");
}
