//! The formulas that weigh a term.

/// Saturation and length weight. Memories are short, so both are below the usual 1.2 and 0.75.
const K1: f32 = 0.6;
const B: f32 = 0.4;
/// Flattens the rarity. Memories gather around what a project cares about most, so its common words, such as
/// "test", say more than their frequency suggests.
const RARITY_EXPONENT: f32 = 0.7;

/// About as many terms as a memory has.
pub(super) const USUAL_LENGTH: f32 = 50.0;
/// The damping of a record of mean length.
pub(super) const NEUTRAL: f32 = K1;

/// The damping that gives every term the weight 0, which saves the hottest loop a branch.
pub(super) const ABSENT: f32 = f32::INFINITY;

#[expect(clippy::cast_precision_loss, reason = "a mean needs only a few digits")]
pub(super) fn mean_length(terms: u64, records: usize) -> f32 {
    terms.max(1) as f32 / float(records.max(1))
}

pub(super) fn damping(length: u32, mean_length: f32) -> f32 {
    K1 * (1.0 - B + B * float(length as usize) / mean_length)
}

/// It is 1 for a term that stands once in a record of mean length.
pub(super) const fn weight(frequency: u8, damping: f32) -> f32 {
    let frequency = frequency as f32;
    frequency * (K1 + 1.0) / (frequency + damping)
}

/// Returns the weight of a term that `holders` of the `records` have. It is above zero.
pub(super) fn rarity(holders: usize, records: usize) -> f32 {
    let odds = (float(records.saturating_sub(holders)) + 0.5) / (float(holders) + 0.5);
    odds.ln_1p().powf(RARITY_EXPONENT)
}

#[expect(clippy::cast_precision_loss, reason = "counts of terms and records need only a few digits")]
pub(super) fn float(count: usize) -> f32 {
    count as f32
}
