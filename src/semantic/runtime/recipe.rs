//! Reads from a model's small files how it is to be run.

use std::path::Path;

use candle_transformers::models::bert::Config;
use serde_json::Value;

use super::Fault;
use crate::disk;
use crate::semantic::ModelFiles;

/// Time grows with the length, and a memory's start and end say what it is about.
const MAX_TOKENS: usize = 256;
const MIN_TOKENS: usize = 8;

#[derive(Clone, Copy)]
pub(super) enum Pooling {
    Mean,
    FirstToken,
}

pub(super) struct Recipe {
    pub network: Config,
    /// `RoBERTa` numbers its positions from after the padding token.
    pub first_position: usize,
    pub max_tokens: usize,
    pub pooling: Pooling,
}

impl Recipe {
    pub(super) fn read(folder: &Path) -> Result<Self, Fault> {
        let json = |name: &str| -> Result<Value, Fault> {
            let path = folder.join(name);
            if !path.exists() {
                return Ok(Value::Null);
            }
            let bytes = disk::read_regular(&path, 1).map_err(|error| format!("`{name}` {error}"))?;
            Ok(serde_json::from_slice(&bytes).map_err(|error| format!("`{name}` is not valid JSON: {error}"))?)
        };
        let network = json(ModelFiles::NETWORK)?;
        let skips_padding = match network["model_type"].as_str().unwrap_or("unnamed") {
            "bert" => false,
            "roberta" | "xlm-roberta" => true,
            other => return Err(format!("its type is `{other}`, and only BERT and RoBERTa models can be run").into()),
        };
        let network: Config =
            serde_json::from_value(network).map_err(|error| format!("in `{}`: {error}", ModelFiles::NETWORK))?;
        check_modules(&json(ModelFiles::MODULES)?)?;

        let first_position = if skips_padding { network.pad_token_id.saturating_add(1) } else { 0 };
        let trained = json(ModelFiles::LENGTH)?["max_seq_length"].as_u64().and_then(|length| length.try_into().ok());
        let positions = network.max_position_embeddings.saturating_sub(first_position);
        let max_tokens = MAX_TOKENS.min(positions).min(trained.unwrap_or(MAX_TOKENS));
        if max_tokens < MIN_TOKENS || network.hidden_size.checked_rem(network.num_attention_heads) != Some(0) {
            return Err(format!("`{}` has impossible sizes", ModelFiles::NETWORK).into());
        }
        Ok(Self { network, first_position, max_tokens, pooling: pooling(&json(ModelFiles::POOLING)?)? })
    }
}

/// Passing over a step that the model was trained with would give poor vectors in silence.
fn check_modules(modules: &Value) -> Result<(), Fault> {
    let mut kinds =
        modules.as_array().into_iter().flatten().filter_map(|module| module["type"].as_str()?.rsplit('.').next());
    match kinds.find(|kind| !["Transformer", "Pooling", "Normalize"].contains(kind)) {
        Some(kind) => Err(format!("it has a `{kind}` step, which cannot be run").into()),
        None => Ok(()),
    }
}

fn pooling(settings: &Value) -> Result<Pooling, Fault> {
    // Sentence Transformers has written both a flag for each mode and one name.
    let flags = settings.as_object().into_iter().flatten().filter(|(_, is_on)| **is_on == true);
    let modes = flags.filter_map(|(name, _)| name.strip_prefix("pooling_mode_"));
    match modes.chain(settings["pooling_mode"].as_str()).collect::<Vec<_>>()[..] {
        [] | ["mean_tokens" | "mean"] => Ok(Pooling::Mean),
        ["cls_token" | "cls"] => Ok(Pooling::FirstToken),
        ref others => Err(format!("it pools by `{}`, which cannot be run", others.join("`, `")).into()),
    }
}
