//! Puts every model on one scale. Unrelated texts have a cosine near 0 in one model and near 0.7 in another.

use serde::{Deserialize, Serialize};

use super::{Encoder, ModelError};
use crate::record::hidden::is_ideograph;

/// No two of these have anything to do with each other.
const ENGLISH: [&str; 8] = [
    "The ferry leaves the harbour twice a day in winter.",
    "Knead the dough for ten minutes, then let it rest.",
    "Who won the chess tournament last spring?",
    "The function returns an empty list when the file is missing.",
    "Her grandfather kept bees behind the school.",
    "Interest on the loan is paid every quarter.",
    "Turn the volume down a little",
    "Glaciers carve valleys over thousands of years.",
];
const CHINESE: [&str; 8] = [
    "这家医院的门诊周日不开。",
    "把表格按第二列排序",
    "他小时候在乡下学过木工。",
    "这座桥是哪一年建成的？",
    "鲸鱼用声音在深海里互相联系。",
    "合同到期前一个月需要书面通知。",
    "服务器的磁盘快满了。",
    "演唱会的门票十分钟就卖完了。",
];
const MAX_UNRELATED: f32 = 0.98;
/// To an English-only model all Chinese looks alike: about 0.5, where a multilingual one gives about 0.
const MAX_CHINESE_LIKENESS: f32 = 0.2;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Yardstick {
    /// The mean cosine of unrelated sentences.
    unrelated: f32,
    pub reads_chinese: bool,
}

impl Yardstick {
    /// Returns nothing for a model that cannot tell texts apart.
    pub(crate) fn measure(encoder: &Encoder) -> Result<Option<Self>, ModelError> {
        let mean_cosine = |sentences: &[&str]| {
            let vectors = encoder.embed_all(sentences)?;
            let pairs = (0..).zip(&vectors).flat_map(|(n, one)| vectors[..n].iter().map(|other| one.cosine(other)));
            let (sum, count) = pairs.fold((0.0, 0.0), |(sum, count), cosine| (sum + cosine, count + 1.0));
            // Ruined weights may give vectors of no length, which are all the same.
            let has_no_length = vectors.iter().any(|vector| vector.cosine(vector) < 0.5);
            Ok::<f32, ModelError>(if has_no_length { 1.0 } else { sum / count })
        };
        let english = Self { unrelated: mean_cosine(&ENGLISH)?, reads_chinese: false };
        let reads_chinese = english.likeness(mean_cosine(&CHINESE)?) < MAX_CHINESE_LIKENESS;
        Ok((english.unrelated < MAX_UNRELATED).then_some(Self { reads_chinese, ..english }))
    }

    /// Mixes what the model makes of one sentence into the identity of its files, whose sizes and times can deceive.
    pub(crate) fn signature(encoder: &Encoder, files: u64) -> Result<u64, ModelError> {
        Ok(encoder.embed_all(&ENGLISH[..1])?.iter().fold(files, |seed, vector| vector.hash(seed)))
    }

    pub(super) fn likeness(self, cosine: f32) -> f32 {
        ((cosine - self.unrelated) / (1.0 - self.unrelated)).clamp(0.0, 1.0)
    }

    pub(crate) fn reads(self, prompt: &str) -> bool {
        self.reads_chinese || !prompt.contains(is_ideograph)
    }
}
