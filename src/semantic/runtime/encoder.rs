//! Turns a text into a vector.

use candle_core::{DType, Device, Module, Tensor};
use candle_nn::{LayerNorm, VarBuilder};
use candle_transformers::models::bert::BertEncoder;
use rayon::prelude::*;

use super::Fault;
use super::recipe::{Pooling, Recipe};
use super::splitter::Splitter;
use super::weights::Weights;
use crate::disk::Cache;
use crate::record::text;
use crate::semantic::{ModelError, ModelFiles, Vector};

const WORDS: &str = "embeddings.word_embeddings.weight";
/// More than the tokens that are used of any text, and it spares tokenizing the rest.
const MAX_TEXT_BYTES: usize = 4096;

pub(crate) struct Encoder {
    files: ModelFiles,
    splitter: Splitter,
    network: Network,
}

struct Network {
    recipe: Recipe,
    weights: Weights,
    /// What each position adds to its word, the first token type included.
    positions: Tensor,
    normalise: LayerNorm,
    layers: BertEncoder,
}

impl Encoder {
    pub(crate) fn load(files: &ModelFiles, cache: &Cache) -> Result<Self, ModelError> {
        let (splitter, network) = rayon::join(|| Splitter::load(&files.folder, cache), || Network::load(files));
        let unusable = |fault| files.unusable(fault);
        Ok(Self { network: network.map_err(unusable)?, splitter: splitter.map_err(unusable)?, files: files.clone() })
    }

    /// Each text is run by itself. In a padded batch its vector would depend, slightly, on the others.
    pub(crate) fn embed_all(&self, texts: &[impl AsRef<str> + Sync]) -> Result<Vec<Vector>, ModelError> {
        let embed = |text: &str| Ok(Vector::new(&self.network.run(&self.tokens(text)?)?));
        texts.par_iter().map(|text| embed(text.as_ref()).map_err(|fault: Fault| self.files.unusable(fault))).collect()
    }

    /// Of a long text, the start and the end are used.
    fn tokens(&self, text: &str) -> Result<Vec<u32>, Fault> {
        let spaced = text::spaced(text);
        let mut tokens = self.splitter.tokens(&text::ends(&spaced, MAX_TEXT_BYTES))?;
        let (most, excess) =
            (self.network.recipe.max_tokens, tokens.len().saturating_sub(self.network.recipe.max_tokens));
        if excess > 0 {
            tokens.drain(most / 2..most / 2 + excess);
        }
        Ok(tokens)
    }
}

impl Network {
    fn load(files: &ModelFiles) -> Result<Self, Fault> {
        let recipe = Recipe::read(&files.folder)?;
        let weights = Weights::open(&files.folder.join(ModelFiles::WEIGHTS))?;
        let is_used = |name: &str| name != WORDS && (name.starts_with("embeddings.") || name.starts_with("encoder."));
        let tensors = VarBuilder::from_tensors(weights.tensors(is_used)?, DType::F32, &Device::Cpu);

        let (sizes, embeddings) = (&recipe.network, tensors.pp("embeddings"));
        let table = |rows: usize, name| embeddings.get((rows, sizes.hidden_size), name);
        let positions = table(sizes.max_position_embeddings, "position_embeddings.weight")?
            .narrow(0, recipe.first_position, recipe.max_tokens)?
            .broadcast_add(&table(sizes.type_vocab_size, "token_type_embeddings.weight")?.get(0)?)?;
        let normalise = candle_nn::layer_norm(sizes.hidden_size, sizes.layer_norm_eps, embeddings.pp("LayerNorm"))?;
        let layers = BertEncoder::load(tensors.pp("encoder"), sizes)?;
        Ok(Self { recipe, weights, positions, normalise, layers })
    }

    fn run(&self, tokens: &[u32]) -> Result<Vec<f32>, Fault> {
        let input = (self.weights.rows(WORDS, tokens)? + self.positions.narrow(0, 0, tokens.len())?)?;
        let nothing_masked = Tensor::zeros(1, DType::F32, &Device::Cpu)?;
        let output =
            self.layers.forward(&self.normalise.forward(&input)?.unsqueeze(0)?, &nothing_masked)?.squeeze(0)?;
        let pooled = match self.recipe.pooling {
            Pooling::Mean => output.mean(0)?,
            Pooling::FirstToken => output.get(0)?,
        };
        Ok(pooled.to_vec1()?)
    }
}
