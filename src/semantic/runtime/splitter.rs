//! Splits a text into a model's tokens.
//!
//! A multilingual model has a quarter of a million, and `tokenizers` takes a second to load them. So they are cached
//! as a sorted table, and `tokenizers` is given only those that occur in the text at hand.

use std::path::Path;

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokenizers::models::unigram::Unigram;
use tokenizers::{Encoding, OffsetReferential, OffsetType, PreTokenizer, Token, Tokenizer};
use xxhash_rust::xxh3::xxh3_64;

use super::Fault;
use crate::disk::{self, Cache, Cached, FileStamp, made_by};
use crate::semantic::ModelFiles;

const MAX_FILE_MIB: u64 = 64;
/// No text has it, so it can carry the lowest score, which sets the cost of an unknown character.
const NO_TEXT: &str = "";

pub(super) struct Splitter {
    /// Beside a vocabulary, it knows only the special tokens.
    tokenizer: Tokenizer,
    vocabulary: Option<Vocabulary>,
}

#[derive(Serialize, Deserialize)]
struct Vocabulary {
    file: FileStamp,
    /// The file without the pieces.
    settings: String,
    unknown: String,
    lowest_score: f64,
    longest_bytes: usize,
    /// In the order of their hashes.
    #[serde(with = "crate::disk::plain")]
    pieces: Vec<Piece>,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Piece {
    hash: u64,
    score: f64,
    id: u64,
}

impl Cached for Vocabulary {
    const NAME: &str = "vocabulary";
    const MAKER: u64 = made_by!("splitter.rs");

    fn is_sound(&self) -> bool {
        true
    }
}

impl Splitter {
    pub(super) fn load(folder: &Path, cache: &Cache) -> Result<Self, Fault> {
        let (name, path) = (ModelFiles::TOKENIZER, folder.join(ModelFiles::TOKENIZER));
        let (stamp, mut whole) = (FileStamp::at(&path), Vec::new());
        let mut vocabulary = cache.load::<Vocabulary>().filter(|kept| Some(kept.file) == stamp);
        if vocabulary.is_none() {
            whole = disk::read_regular(&path, MAX_FILE_MIB).map_err(|error| format!("`{name}` {error}"))?;
            vocabulary = stamp.and_then(|stamp| Vocabulary::of(&whole, stamp)).inspect(|made| cache.save(made));
        }
        let settings = vocabulary.as_ref().map_or(&whole[..], |vocabulary| vocabulary.settings.as_bytes());
        let mut tokenizer = Tokenizer::from_bytes(settings).map_err(|error| format!("in `{name}`: {error}"))?;
        tokenizer.with_padding(None).with_truncation(None)?;
        Ok(Self { tokenizer, vocabulary })
    }

    pub(super) fn tokens(&self, text: &str) -> Result<Vec<u32>, Fault> {
        let Self { tokenizer, vocabulary: Some(vocabulary) } = self else {
            return Ok(self.tokenizer.encode_fast(text, true)?.get_ids().to_vec());
        };
        let mut words = tokenizer.get_added_vocabulary().extract_and_normalize(tokenizer.get_normalizer(), text);
        tokenizer.get_pre_tokenizer().map_or(Ok(()), |step| step.pre_tokenize(&mut words))?;
        let words = words.get_splits(OffsetReferential::Normalized, OffsetType::Byte);
        let (model, mut tokens) = (vocabulary.model_for(words.iter().map(|(word, ..)| *word))?, Vec::new());
        for (word, _, special) in words {
            let pieces = match special {
                Some(special) => special.iter().filter_map(|token| tokenizer.id_to_token(token.id)).collect(),
                None => model.encode(word)?,
            };
            for piece in pieces {
                let known = vocabulary.find(&piece).or_else(|| vocabulary.find(&vocabulary.unknown));
                tokens.push(Token::new(known.map_or(0, |known| known.id).try_into()?, piece, (0, 0)));
            }
        }
        Ok(tokenizer.post_process(Encoding::from_tokens(tokens, 0), None, true)?.get_ids().to_vec())
    }
}

impl Vocabulary {
    /// Returns nothing for another kind of tokenizer: the usual ones are small.
    fn of(file: &[u8], stamp: FileStamp) -> Option<Self> {
        let mut settings: Value = serde_json::from_slice(file).ok()?;
        let model = settings.get_mut("model").filter(|it| it["type"] == "Unigram" && it["byte_fallback"] != true)?;
        let texts: Vec<(String, f64)> = serde_json::from_value(model.get_mut("vocab")?.take()).ok()?;
        let (unknown, _) = texts.get(usize::try_from(model["unk_id"].as_u64()?).ok()?)?;
        let piece =
            |(id, (text, score)): (u64, &(String, f64))| Piece { hash: xxh3_64(text.as_bytes()), score: *score, id };
        let mut pieces: Vec<Piece> = (0..).zip(&texts).map(piece).collect();
        pieces.sort_unstable_by_key(|piece| piece.hash);
        (model["vocab"], model["unk_id"]) = (json!([[unknown, 0.0]]), json!(0));
        let vocabulary = Self {
            file: stamp,
            settings: settings.to_string(),
            unknown: unknown.clone(),
            lowest_score: pieces.iter().map(|piece| piece.score).fold(f64::INFINITY, f64::min),
            longest_bytes: texts.iter().map(|(text, _)| text.len()).max()?,
            pieces,
        };
        let is_known = |token: &Value| token["content"].as_str().and_then(|text| vocabulary.find(text)).is_some();
        let has_twins = vocabulary.pieces.windows(2).any(|pair| pair[0].hash == pair[1].hash);
        (!has_twins && settings["added_tokens"].as_array()?.iter().all(is_known)).then_some(vocabulary)
    }

    fn find(&self, text: &str) -> Option<Piece> {
        let place = self.pieces.binary_search_by_key(&xxh3_64(text.as_bytes()), |piece| piece.hash).ok()?;
        Some(self.pieces[place])
    }

    /// Returns a model that splits these words as the whole one would.
    fn model_for<'a>(&self, words: impl Iterator<Item = &'a str>) -> Result<Unigram, Fault> {
        let mut found = std::collections::BTreeMap::new();
        for rest in words.flat_map(|word| word.char_indices().map(|(start, _)| &word[start..])) {
            let starts = (1..=rest.len().min(self.longest_bytes)).filter_map(|end| rest.get(..end));
            found.extend(starts.filter_map(|text| Some((text, self.find(text)?.score))));
        }
        found.remove(&*self.unknown);
        let unknown = (&*self.unknown, self.find(&self.unknown).map_or(0.0, |piece| piece.score));
        let pieces = [unknown, (NO_TEXT, self.lowest_score)].into_iter().chain(found);
        Unigram::from(pieces.map(|(text, score)| (text.to_owned(), score)).collect(), Some(0), false)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[ignore = "it needs the models that .ci/model fetches"]
    fn the_tokens_are_those_that_the_whole_tokenizer_gives() {
        let models = std::env::var_os("MODELS").expect("run this test through .ci/model");
        let odd = "\n  two  spaces <mask> a<s>b </s> <unk> \u{10FFFD}\u{10FFFD}x ﬁｎｅ 🙂 e\u{301} ▁ Здравствуйте";
        let texts = [include_str!("../../../README.md"), include_str!("../../../README.zh-CN.md"), odd].concat();
        let mut cached = 0;
        for folder in std::fs::read_dir(models).unwrap().map(|model| model.unwrap().path()).filter(|it| it.is_dir()) {
            let scratch = tempfile::tempdir().unwrap();
            let [_, splitter] = [(); 2].map(|()| Splitter::load(&folder, &Cache::new(scratch.path().into())).unwrap());
            let mut whole = Tokenizer::from_file(folder.join(ModelFiles::TOKENIZER)).unwrap();
            whole.with_padding(None).with_truncation(None).unwrap();
            for line in texts.lines() {
                assert_eq!(splitter.tokens(line).unwrap(), whole.encode_fast(line, true).unwrap().get_ids(), "{line}");
            }
            cached += usize::from(splitter.vocabulary.is_some());
        }
        assert_eq!(cached, 2);
    }
}
