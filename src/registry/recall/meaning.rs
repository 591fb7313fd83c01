//! Recall by meaning: keeps the model loaded, and a vector for each promoted text.

use std::sync::{Arc, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use foldhash::{HashMap, HashSet};
use serde::Serialize;

use crate::record::text::Fingerprint;
use crate::registry::Registry;
use crate::selection::Index;
use crate::semantic::{self, Encoder, ModelError, ModelFiles, ModelProgress, ModelSource, Vectors, Yardstick};
use crate::store::Snapshot;

const TEXTS_A_ROUND: usize = 32;
/// A host may end a slow hook, and the next one then goes on from here.
const SAVE_EVERY: Duration = Duration::from_secs(2);
const SAVE_ATTEMPTS: usize = 3;

/// A model that loads and runs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ModelStatus {
    /// Whether it tells Chinese texts apart. If not, a prompt with Chinese in it goes by words alone.
    pub reads_chinese: bool,
    /// How many different texts are promoted, in all projects.
    pub texts: usize,
    /// How many of them have no vector yet. Recall makes those that it needs, and waits for them.
    pub without_vector: usize,
}

#[derive(Default)]
pub(in crate::registry) struct Meaning {
    loaded: Option<Loaded>,
    /// Files that failed to load, which recall does not try again.
    broken: Option<u64>,
}

struct Loaded {
    identity: u64,
    encoder: Arc<Encoder>,
    vectors: Vectors,
}

impl Registry {
    /// Loads the config's model to see that it works. It downloads nothing.
    pub fn model_status(&self) -> Result<ModelStatus, ModelError> {
        let texts = self.promoted_texts()?;
        let mut meaning = self.meaning();
        let Loaded { vectors, .. } = self.load_model(&mut meaning)?;
        let without_vector = texts.iter().filter(|text| !vectors.by_text.contains_key(text)).count();
        Ok(ModelStatus { reads_chinese: vectors.yardstick.reads_chinese, texts: texts.len(), without_vector })
    }

    /// Downloads the config's model unless it is there and works, and makes the vectors that are missing.
    ///
    /// Nothing else in this crate downloads. `hub` is `https://huggingface.co`, or a mirror of it.
    pub fn pull_model(
        &self,
        hub: &str,
        mut progress: impl FnMut(ModelProgress<'_>),
    ) -> Result<ModelStatus, ModelError> {
        let (files, mut meaning) = (self.model_files()?, self.meaning());
        if let (Err(ModelError::NotPulled(_) | ModelError::Unusable { .. }), ModelSource::Hub(name)) =
            (self.load_model(&mut meaning), &files.source)
        {
            semantic::download(hub, name, &files, &mut progress)?;
        }
        drop(meaning);
        let snapshot = self.whole_snapshot()?;
        let catalog = self.whole_catalog(&snapshot);
        self.embed(self.load_model(&mut self.meaning())?, &snapshot, catalog.promoted_texts(), &mut progress)?;
        self.model_status()
    }

    /// Returns by position how close each ranked record is to the prompt, if a model can say.
    pub(in crate::registry) fn likeness(&self, snapshot: &Snapshot, index: &Index, prompt: &str) -> Option<Vec<f32>> {
        let files = self.model_files().ok().filter(|_| !prompt.trim().is_empty())?;
        index.ranked_texts().next()?;
        let identity = files.identity().ok()?;
        let encoder = {
            let mut meaning = self.meaning();
            let is_broken = meaning.broken == Some(identity);
            let loaded = (!is_broken).then(|| self.load_files(&mut meaning, &files, identity).ok())??;
            loaded.vectors.yardstick.reads(prompt).then(|| Arc::clone(&loaded.encoder))?
        };
        // The lock is not held, so that threads run their prompts side by side.
        let prompt = encoder.embed_all(&[prompt]).ok()?.pop()?;
        let mut meaning = self.meaning();
        let loaded = self.load_files(&mut meaning, &files, identity).ok()?;
        self.embed(loaded, snapshot, index.ranked_texts(), &mut |_| {}).ok()?;
        let mut likeness = vec![0.0; index.catalog().lines()];
        for (position, text) in index.ranked_texts() {
            likeness[position] = loaded.vectors.likeness(&prompt, text);
        }
        Some(likeness)
    }

    /// Drops the vectors of what is no longer promoted. The others take too long to make again.
    pub(in crate::registry) fn prune_vectors(&self) {
        self.meaning().loaded = None;
        let kept = self.common.cache.load::<Vectors>();
        self.common.cache.remove::<Vectors>();
        if let Some(vectors) = kept {
            self.save_vectors(&vectors);
        }
    }

    fn load_model<'a>(&self, meaning: &'a mut Meaning) -> Result<&'a mut Loaded, ModelError> {
        let files = self.model_files()?;
        self.load_files(meaning, &files, files.identity()?)
    }

    fn load_files<'a>(
        &self,
        meaning: &'a mut Meaning,
        files: &ModelFiles,
        identity: u64,
    ) -> Result<&'a mut Loaded, ModelError> {
        if let Some(loaded) = meaning.loaded.take().filter(|loaded| loaded.identity == identity) {
            return Ok(meaning.loaded.insert(loaded));
        }
        meaning.broken = Some(identity);
        let encoder = Arc::new(Encoder::load(files, &self.common.cache)?);
        let model = Yardstick::signature(&encoder, identity)?;
        let vectors = if let Some(vectors) = self.cached_vectors(model) {
            vectors
        } else {
            let yardstick =
                Yardstick::measure(&encoder)?.ok_or_else(|| files.unusable("it gives every text the same vector"))?;
            Vectors { model, yardstick, by_text: HashMap::default() }
        };
        meaning.broken = None;
        Ok(meaning.loaded.insert(Loaded { identity, encoder, vectors }))
    }

    fn embed(
        &self,
        Loaded { encoder, vectors, .. }: &mut Loaded,
        snapshot: &Snapshot,
        texts: impl Iterator<Item = (usize, Fingerprint)>,
        progress: &mut dyn FnMut(ModelProgress<'_>),
    ) -> Result<(), ModelError> {
        let mut missing: Vec<_> = texts.filter(|(_, text)| !vectors.by_text.contains_key(text)).collect();
        if !missing.is_empty() {
            // Whoever promoted them has usually made them.
            vectors.by_text.extend(self.cached_vectors(vectors.model).into_iter().flat_map(|cached| cached.by_text));
            let mut seen = HashSet::default();
            missing.retain(|(_, text)| !vectors.by_text.contains_key(text) && seen.insert(*text));
        }
        let (mut saved_at, mut done, total) = (Instant::now(), 0, missing.len() as u64);
        for round in missing.chunks(TEXTS_A_ROUND) {
            progress(ModelProgress::Embedding { done, total });
            let entries: Vec<_> = round.iter().map(|(position, _)| snapshot.glance_at(*position)).collect();
            let texts: Vec<&str> = entries.iter().map(|entry| entry.text()).collect();
            // Filed under the text that was read, in case the line has just changed.
            vectors.by_text.extend(texts.iter().map(|text| Fingerprint::of_text(text)).zip(encoder.embed_all(&texts)?));
            done += round.len() as u64;
            if done == total || saved_at.elapsed() > SAVE_EVERY {
                self.save_vectors(vectors);
                saved_at = Instant::now();
            }
        }
        Ok(())
    }

    /// Saves only those of promoted texts, and looks again afterwards, since an erasure may have come between.
    fn save_vectors(&self, vectors: &Vectors) {
        for _ in 0..SAVE_ATTEMPTS {
            let Ok(before) = self.promoted_texts() else { break };
            self.common.cache.save(&vectors.only(&before));
            if self.promoted_texts().is_ok_and(|after| before.is_subset(&after)) {
                return;
            }
        }
        self.common.cache.remove::<Vectors>();
    }

    fn cached_vectors(&self, model: u64) -> Option<Vectors> {
        self.common.cache.load::<Vectors>().filter(|vectors| vectors.model == model)
    }

    fn promoted_texts(&self) -> Result<HashSet<Fingerprint>, ModelError> {
        Ok(self.whole_catalog(&self.whole_snapshot()?).promoted_texts().map(|(_, text)| text).collect())
    }

    fn model_files(&self) -> Result<ModelFiles, ModelError> {
        let source = self.config().embedding_model.clone().ok_or(ModelError::NotSet)?;
        Ok(ModelFiles::new(source, &self.config().models_path()))
    }

    fn meaning(&self) -> MutexGuard<'_, Meaning> {
        self.common.meaning.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
