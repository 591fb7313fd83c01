//! When two texts count as the same, and other small text helpers.

use std::borrow::Cow;

use regex::Regex;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use sha2::{Digest as _, Sha256};
use unicode_normalization::UnicodeNormalization;

use super::{hidden, printable, secrets};

const MAX_REMARK_BYTES: usize = 2048;

/// Stands for a text in comparisons. It is stored, so how it is made is part of the file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct Fingerprint([u8; 16]);

impl Serialize for Fingerprint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
    }
}

impl<'de> Deserialize<'de> for Fingerprint {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <&[u8]>::deserialize(deserializer)?.try_into().map(Self).map_err(de::Error::custom)
    }
}

impl Fingerprint {
    pub(crate) fn of(text: &str) -> Self {
        let mut bytes = [0; 16];
        bytes.copy_from_slice(&Sha256::digest(text)[..16]);
        Self(bytes)
    }

    /// Returns half of it, which is enough to look it up by.
    pub(crate) fn short(self) -> u64 {
        bytemuck::cast::<_, [u64; 2]>(self)[0]
    }

    pub(crate) fn from_bits(bits: u128) -> Self {
        Self(bits.to_le_bytes())
    }

    pub(crate) fn bits(self) -> u128 {
        u128::from_le_bytes(self.0)
    }

    /// Ignores spacing. Letter case counts, since `git branch -d` is not `git branch -D`.
    pub(crate) fn of_text(text: &str) -> Self {
        Self::of(&spaced(text))
    }

    pub(crate) fn of_gist(text: &str) -> Self {
        Self::of(&gist(text))
    }

    pub(crate) fn of_key(key: &str) -> Self {
        Self::of(&key.to_lowercase())
    }
}

/// Returns the one spelling of all the texts that have one [`Fingerprint::of_text`].
pub(crate) fn spaced(text: &str) -> String {
    let composed: Cow<'_, str> = if text.is_ascii() { text.into() } else { text.nfc().collect() };
    composed.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Returns the key of a memory that was given none.
pub(crate) fn derived_key(text: &str) -> String {
    format!("{DERIVED_KEY_PREFIX}{:x}", base16ct::HexDisplay(&Fingerprint::of_text(text).0[..8]))
}

pub(crate) const DERIVED_KEY_PREFIX: &str = "text:";

/// Reduces a text so that retyping it does not get it past a rejection.
///
/// The hashes of erased texts depend on this, so it is part of the file format.
pub(crate) fn gist(text: &str) -> String {
    let kept = |character: &char| !character.is_whitespace() && !hidden::is_invisible(*character);
    // Normalising changes no ASCII, and takes most of the time.
    let mut gist: String = match text.is_ascii() {
        true => text.to_ascii_lowercase().split_whitespace().collect(),
        false => text.nfkc().filter(kept).flat_map(char::to_lowercase).collect(),
    };
    gist.truncate(gist.trim_end_matches(['.', '!', '?', ';', ',', '。']).len());
    gist
}

/// Takes off the headings that an import put before a text.
pub(crate) fn without_section<'a>(text: &'a str, section: Option<&str>) -> &'a str {
    section.and_then(|section| text.strip_prefix(section)?.strip_prefix(':')).unwrap_or(text)
}

pub(crate) fn unix_line_ends(text: &str) -> Cow<'_, str> {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() }
}

/// Makes a reason or a name fit to store. It repairs instead of refusing: nothing may block a revocation.
pub(crate) fn remark(text: &str) -> String {
    let redacted = secrets::redact(head(text, 2 * MAX_REMARK_BYTES));
    let one_line = redacted.split_whitespace().collect::<Vec<_>>().join(" ");
    head(&printable(&one_line), MAX_REMARK_BYTES).to_owned()
}

/// Returns at most the first `bytes` bytes, cut between characters.
pub(crate) fn head(text: &str, bytes: usize) -> &str {
    let end = (0..=bytes.min(text.len())).rev().find(|&end| text.is_char_boundary(end)).unwrap_or(0);
    &text[..end]
}

pub(crate) fn tail(text: &str, bytes: usize) -> &str {
    (text.len().saturating_sub(bytes)..=text.len()).find_map(|start| text.get(start..)).unwrap_or_default()
}

/// Cuts the middle out of a text of more than `bytes`. People put the question before or after a long paste.
pub(crate) fn ends(text: &str, bytes: usize) -> Cow<'_, str> {
    if text.len() <= bytes {
        return text.into();
    }
    format!("{}\n{}", head(text, bytes / 2), tail(text, bytes / 2)).into()
}

#[expect(clippy::expect_used, reason = "the patterns are constants, and the tests compile each one")]
pub(crate) fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a built-in pattern is valid")
}

#[cfg(test)]
mod tests {
    use super::gist;

    #[test]
    fn ascii_has_the_gist_that_it_has_beside_other_letters() {
        for text in (0..128_u8).map(|byte| format!("A{0}b{0}", char::from(byte))) {
            assert_eq!(gist(&format!("é{text}")), format!("é{}", gist(&text)));
        }
    }
}
