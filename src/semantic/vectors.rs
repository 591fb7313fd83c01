//! The vectors of the promoted texts, under one model.

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use super::Yardstick;
use crate::disk::Cached;
use crate::record::text::Fingerprint;

/// A direction, in one byte a dimension: a quarter of the size, and a cosine within about 0.002.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Vector {
    #[serde(with = "crate::disk::plain")]
    parts: Vec<i8>,
    inverse_length: f32,
}

impl Vector {
    /// Of more dimensions, a product could overflow.
    const MAX_DIMENSIONS: usize = 1 << 16;

    #[cfg(feature = "semantic")]
    #[expect(clippy::cast_possible_truncation, reason = "each part is within -127 to 127")]
    pub(crate) fn new(parts: &[f32]) -> Self {
        let largest = parts.iter().fold(f32::MIN_POSITIVE, |largest, part| largest.max(part.abs()));
        let parts: Vec<i8> =
            parts.iter().take(Self::MAX_DIMENSIONS).map(|part| (part / largest * 127.0).round() as i8).collect();
        Self { inverse_length: product(&parts, &parts).max(1.0).sqrt().recip(), parts }
    }

    pub(super) fn hash(&self, seed: u64) -> u64 {
        xxhash_rust::xxh3::xxh3_64_with_seed(bytemuck::cast_slice(&self.parts), seed)
    }

    pub(super) fn cosine(&self, other: &Self) -> f32 {
        product(&self.parts, &other.parts) * self.inverse_length * other.inverse_length
    }
}

#[expect(clippy::cast_precision_loss, reason = "a cosine needs only a few digits")]
fn product(one: &[i8], other: &[i8]) -> f32 {
    one.iter().zip(other).map(|(one, other)| i32::from(*one) * i32::from(*other)).sum::<i32>() as f32
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Vectors {
    pub model: u64,
    pub yardstick: Yardstick,
    pub by_text: HashMap<Fingerprint, Vector>,
}

impl Cached for Vectors {
    const NAME: &str = "vectors";
    /// Raise it when a text would get another vector. It is no hash of the code, since they take minutes to make.
    const MAKER: u64 = 1;

    fn is_sound(&self) -> bool {
        self.by_text.values().all(|vector| vector.parts.len() <= Vector::MAX_DIMENSIONS)
    }
}

impl Vectors {
    pub(crate) fn only(&self, texts: &HashSet<Fingerprint>) -> Self {
        let kept = self.by_text.iter().filter(|(text, _)| texts.contains(text));
        Self { by_text: kept.map(|(text, vector)| (*text, vector.clone())).collect(), ..*self }
    }

    /// Returns from 0, for a text as far off as any other, to 1.
    pub(crate) fn likeness(&self, prompt: &Vector, text: Fingerprint) -> f32 {
        self.by_text.get(&text).map_or(0.0, |vector| self.yardstick.likeness(prompt.cosine(vector)))
    }
}
