//! A sentence as clauses of bare words, in which phrases are looked up.

use super::prose::masked;

/// These open a clause, and change nothing in it.
#[rustfmt::skip]
const FILLERS: &[&str] = &[
    "nope", "ok", "okay", "also", "and", "but", "so", "actually", "btw", "hey", "wait", "oh", "please", "pls", "ugh", "just", "again",
    "note", "note that", "fyi", "important", "reminder", "yes", "yeah", "can you", "could you", "make sure to", "make sure you",
    "make sure that you", "make sure we", "be sure to", "i want you to", "i need you to", "i think", "you should", "you must",
    "you need to", "you have to", "let's", "lets", "typically", "honestly",
    "不对", "另外", "还有", "对了", "注意", "请你", "请", "請", "麻烦", "你", "所以", "而且", "并且", "但是",
];
/// Before one of these, "no" answers. Before others it forbids.
#[rustfmt::skip]
const AFTER_AN_ANSWER: &[&str] = &[
    "i", "we", "you", "it", "it's", "its", "that", "that's", "this", "there", "the", "use", "make", "always", "never", "don't", "do", "just",
    "please",
];
#[rustfmt::skip]
const TYPED_FAST: [(&str, &str); 6] = [
    ("dont", "don't"), ("shouldnt", "shouldn't"), ("cant", "can't"), ("im", "i'm"), ("id", "i'd"), ("youre", "you're"),
];

pub(super) struct Reading<'a> {
    pub sentence: &'a str,
    /// In lower case, with code and quotations blanked out.
    plain: String,
    /// Each word with a space on both sides.
    whole: String,
    /// Without their fillers.
    pub clauses: Vec<String>,
}

impl<'a> Reading<'a> {
    pub(super) fn of(sentence: &'a str) -> Self {
        let plain = masked(sentence).to_lowercase().replace('’', "'").replace('*', "");
        let parts = plain.split([',', ';', ':', '(', '—', '，', '；', '：']);
        let parts = parts.flat_map(|part| part.split(" - ")).flat_map(|part| part.split(" -- "));
        let clauses: Vec<String> = parts.flat_map(|part| part.split(" but ")).map(spaced).collect();
        let whole = clauses.concat().replace("  ", " ");
        let clauses = clauses.iter().map(|clause| without_fillers(clause).to_owned()).collect();
        Self { sentence, plain, whole, clauses }
    }

    /// Counts words. Three Chinese characters make two.
    pub(super) fn size(&self) -> usize {
        let latin =
            self.whole.split(|letter: char| letter == ' ' || !letter.is_ascii()).filter(|word| !word.is_empty());
        latin.count() + self.whole.chars().filter(|letter| !letter.is_ascii()).count() * 2 / 3
    }

    /// Whether it has one of the phrases, as whole words. An `s` may follow.
    pub(super) fn has(&self, phrases: &[&str]) -> bool {
        let is_in_a_word = |letter: char| letter.is_ascii_alphanumeric() || "'_".contains(letter);
        let is_whole = |(at, phrase): (usize, &str)| {
            let (before, rest) = (&self.whole[..at], &self.whole[at + phrase.len()..]);
            let rest = rest.strip_prefix('s').unwrap_or(rest);
            !phrase.is_ascii() || !(before.ends_with(is_in_a_word) || rest.starts_with(is_in_a_word))
        };
        phrases.iter().any(|phrase| self.whole.contains(phrase) && self.whole.match_indices(phrase).any(is_whole))
    }

    /// Returns what follows each phrase that opens a clause.
    pub(super) fn after_openings(&self, phrases: &[&str]) -> impl Iterator<Item = &str> {
        self.clauses.iter().flat_map(|clause| phrases.iter().filter_map(|phrase| after(clause, phrase)))
    }

    /// Whether a phrase opens a clause that goes on to name something: "I hate this" is about what is on the screen.
    pub(super) fn states(&self, phrases: &[&str]) -> bool {
        let mut next_words =
            self.after_openings(phrases).map(|rest| rest.split_whitespace().next().unwrap_or_default());
        next_words.any(|next| !["it", "this", "that", "them", "will", "i'll", "we'll"].contains(&next))
    }

    pub(super) fn opens(&self, phrases: &[&str]) -> bool {
        self.after_openings(phrases).next().is_some()
    }

    /// Whether the words of some clause pass a test.
    pub(super) fn any_clause(&self, test: fn(&[&str]) -> bool) -> bool {
        self.clauses.iter().any(|clause| test(&clause.split_whitespace().collect::<Vec<_>>()))
    }

    pub(super) fn is_a_question(&self) -> bool {
        let is_a_request = ["can you ", "could you "].iter().any(|words| self.plain.contains(words));
        let ending = self.plain.trim_end_matches(['.', '。', '!', '！']);
        let asks = [
            "why ",
            "how ",
            "what ",
            "whats ",
            "what's ",
            "do we ",
            "did ",
            "should ",
            "is ",
            "are ",
            "为什么",
            "怎么",
        ];
        ((ending.ends_with(['?', '？', '呢']) || ending.contains(['吗', '嗎'])) && !is_a_request)
            || asks.iter().any(|word| self.plain.starts_with(word))
    }
}

fn spaced(clause: &str) -> String {
    let words = clause.split(|letter: char| !letter.is_alphanumeric() && !"'_-".contains(letter));
    words.filter(|word| !word.is_empty()).map(spelled).fold(" ".to_owned(), |all, word| all + word + " ")
}

fn spelled(word: &str) -> &str {
    TYPED_FAST.iter().find(|(fast, _)| *fast == word).map_or(word, |(_, full)| full)
}

pub(super) fn after<'a>(clause: &'a str, phrase: &str) -> Option<&'a str> {
    let is_in_a_word = |letter: char| letter.is_ascii() && letter != ' ';
    clause.trim_start().strip_prefix(phrase).filter(|rest| !phrase.is_ascii() || !rest.starts_with(is_in_a_word))
}

fn without_fillers(mut clause: &str) -> &str {
    loop {
        let answered =
            after(clause, "no").filter(|rest| AFTER_AN_ANSWER.iter().any(|word| after(rest, word).is_some()));
        let rests = FILLERS.iter().filter_map(|filler| after(clause, filler)).chain(answered);
        match rests.min_by_key(|rest| rest.len()) {
            Some(rest) => clause = rest,
            None => return clause.trim_start(),
        }
    }
}
