//! Recall with its indexes and caches, against a scan of every record by the formulas of src/selection.

use std::fs;

use governed_memory::{
    Candidate, Details, Evidence, Level, Memory, Privacy, Reason, Registry, Request, Status, Withdrawal,
};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::world::{World, person};

/// Each is its own stem, and no two are related. The last gives a pair and two single characters.
const WORDS: [&str; 10] = ["build", "port", "test", "lock", "disk", "shard", "token", "queue", "fork", "网关"];
const FRAME_TOKENS: u32 = 14;

/// Returns each term, with how many words it counts as.
fn terms(text: &str) -> Vec<(&str, f32)> {
    let of_word =
        |word| if word == "网关" { vec![("网", 0.0), ("关", 0.0), ("网关", 0.5)] } else { vec![(word, 1.0)] };
    text.split_whitespace().flat_map(of_word).collect()
}

#[derive(Debug)]
struct Ask {
    prompt: Option<String>,
    touches: bool,
    budget: u32,
}

struct Row<'a> {
    memory: &'a Memory,
    details: &'a Details,
    terms: Vec<&'a str>,
}

struct Match<'a> {
    row: &'a Row<'a>,
    score: f32,
    /// How many places are open if it comes first. Nothing if a path, a tag or a pin makes it relevant.
    places: Option<usize>,
    always_has_a_place: bool,
}

#[expect(clippy::cast_precision_loss, clippy::cast_possible_truncation, reason = "the counts are small")]
fn matches<'a>(rows: &'a [Row<'a>], ask: &Ask) -> Vec<Match<'a>> {
    let mut prompt = Vec::new();
    for term in terms(ask.prompt.as_deref().unwrap_or_default()) {
        prompt.extend(Some(term).filter(|term| !prompt.contains(term)));
    }
    let (count, prompt_words) = (rows.len() as f32, prompt.iter().map(|(_, words)| words).sum::<f32>());
    let mean_length = rows.iter().map(|row| row.terms.len()).sum::<usize>() as f32 / count;
    let rarity = |holders: f32| ((count - holders + 0.5) / (holders + 0.5)).ln_1p().powf(0.7);
    let judge = |row: &'a Row<'a>| {
        let (mut bm25, mut words, mut weighted) = (0.0, 0.0, 0.0);
        for (term, counts_as) in prompt.iter().filter(|(term, _)| row.terms.contains(term)) {
            let frequency = row.terms.iter().filter(|own| *own == term).count() as f32;
            let weight = frequency * 1.6 / (frequency + 0.6 * (1.0 - 0.4 + 0.4 * row.terms.len() as f32 / mean_length));
            bm25 += rarity(rows.iter().filter(|row| row.terms.contains(term)).count() as f32) * weight;
            let by_itself = frequency * 1.6 / (frequency + 0.6 * (1.0 - 0.4 + 0.4 * row.terms.len() as f32 / 50.0));
            (words, weighted) = (words + counts_as, weighted + counts_as.max(0.15) * by_itself);
        }
        let (details, has_prompt) = (row.details, ask.prompt.is_some());
        let bonuses = [
            (has_prompt && ask.touches && !details.paths.is_empty(), 2.0 * rarity(1.0)),
            (has_prompt && !details.tags.is_empty(), 0.5 * rarity(1.0)),
            (!has_prompt && details.pinned, 1.0),
        ];
        let bonus: f32 = bonuses.iter().filter(|(applies, _)| *applies).map(|(_, bonus)| bonus).sum();
        let evidence = if details.evidence.iter().any(|cited| cited.level == Level::A) { 1.05 } else { 1.0 };
        let cover = weighted * prompt_words.sqrt().recip();
        let is_strong = words >= prompt_words || (cover >= 0.75 && words >= (prompt_words / 2.0).min(1.5));
        let places = if is_strong { 5 } else { usize::from(cover >= 0.3) + usize::from(cover >= 0.5) };
        (words > 0.0 || bonus > 0.0).then_some(Match {
            row,
            score: (bm25 + bonus) * (evidence * (1.0 + 0.03 * details.confidence) as f32),
            places: (bonus <= 0.0).then_some(places),
            always_has_a_place: is_strong || bonus > 0.0,
        })
    };
    rows.iter().filter_map(judge).collect()
}

/// `all` comes from `list`, which parses and judges every record, and uses no index.
fn scan<'a>(world: &World, all: &'a [Memory], ask: &Ask) -> (String, Vec<f32>) {
    let row = |memory: &'a Memory| {
        let details = memory.details.as_ref()?;
        let is_current = details.review_by > world.now() && details.expires_at.is_none_or(|time| time > world.now());
        let searched = [&memory.text, &details.canonical_key].into_iter().chain(&details.tags);
        let terms = searched.filter(|text| !text.starts_with("text:")).flat_map(|text| terms(text));
        (memory.status == Status::Promoted && details.privacy != Privacy::Private && is_current).then(|| Row {
            memory,
            details,
            terms: terms.map(|(term, _)| term).collect(),
        })
    };
    let mut rows: Vec<Row<'_>> = all.iter().filter_map(row).collect();
    // Equal scores go to the newer memory, but with no prompt to the older.
    rows.sort_by_key(|row| row.details.created_at);
    if ask.prompt.as_deref() == Some("") {
        rows.reverse();
    }
    let mut matches = matches(&rows, ask);
    matches.sort_by(|one, other| one.score.total_cmp(&other.score));

    let (mut entries, mut scores, mut texts) = (Vec::new(), Vec::new(), Vec::new());
    let (mut used, mut places, mut taken) = (FRAME_TOKENS, None, 0);
    for found in matches.iter().rev() {
        let Row { memory, details, .. } = found.row;
        let passes = memory.verdict.as_ref().unwrap().reason == Reason::Served;
        let has_a_place = found.always_has_a_place || taken < places.or(found.places).unwrap_or(0);
        if passes && has_a_place && used + details.tokens <= ask.budget && !texts.contains(&&memory.text) {
            let age = (details.created_at, all.iter().position(|other| other.id == memory.id));
            entries.push((age, format!("[{}] {}\n", memory.id, memory.text)));
            scores.push(found.score);
            texts.push(&memory.text);
            (used, places, taken) =
                (used + details.tokens, places.or(found.places), taken + usize::from(found.places.is_some()));
        }
    }
    if ask.prompt.is_none() {
        entries.sort();
    }
    (entries.into_iter().map(|(_, entry)| entry).collect(), scores)
}

fn recall(registry: &Registry, ask: &Ask) -> (String, Vec<f32>) {
    let request = ask.prompt.as_deref().map_or_else(Request::pinned, Request::new).budget(ask.budget);
    let recall = registry.recall(if ask.touches { request.touching("db/schema.sql") } else { request }).unwrap();
    let entries = recall.text().split_once('\n').map_or("", |(_, rest)| rest.trim_end_matches("[End of notes]"));
    (entries.to_owned(), recall.memories().iter().map(|served| served.score().total()).collect())
}

#[derive(Clone, Debug)]
enum Step {
    /// Texts, each with a number that picks its other fields.
    Approve(Vec<(String, u8)>),
    Capture(String),
    Withdraw(Withdrawal, Index),
    PassADay,
    ChangeTheCitedFile(bool),
    EditATextInTheFile(Index),
    RemoveALine(Index),
    Reformat,
    DeleteTheCache,
    DamageTheCache(Index, Index),
    RestoreAnOlderCache(Index),
}

fn phrase(words: std::ops::Range<usize>) -> impl Strategy<Value = String> {
    // Squaring makes some words common and some rare.
    let word = (0..100_usize).prop_map(|n| WORDS[n * n / 1000]);
    prop::collection::vec(word, words).prop_map(|words| words.join(" "))
}

fn approval(most: usize) -> impl Strategy<Value = Step> {
    prop::collection::vec((phrase(1..7), 0..24_u8), 1..most).prop_map(Step::Approve)
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        approval(6),
        phrase(1..4).prop_map(Step::Capture),
        (select(&[Withdrawal::Revoke, Withdrawal::Erase][..]), any::<Index>())
            .prop_map(|(how, which)| Step::Withdraw(how, which)),
        any::<bool>().prop_map(Step::ChangeTheCitedFile),
        any::<Index>().prop_map(Step::EditATextInTheFile),
        any::<Index>().prop_map(Step::RemoveALine),
        select(vec![Step::PassADay, Step::Reformat, Step::DeleteTheCache]),
        any::<(Index, Index)>().prop_map(|(file, byte)| Step::DamageTheCache(file, byte)),
        any::<Index>().prop_map(Step::RestoreAnOlderCache),
    ]
}

fn ask() -> impl Strategy<Value = Ask> {
    (prop::option::weighted(0.9, phrase(0..9)), prop::bool::weighted(0.2), prop_oneof![10..120_u32, Just(4000)])
        .prop_map(|(prompt, touches, budget)| Ask { prompt, touches, budget })
}

fn approve(world: &World, texts: &[(String, u8)]) {
    let (first, now) = (world.registry.list().unwrap().len() + world.registry.history().unwrap().len(), world.now());
    let candidate = |(n, (text, kind)): (usize, &(String, u8))| {
        let plain = Candidate::new(text).id(&format!("m{}", first + n));
        match kind {
            0 => plain.pinned(),
            1 => plain.path("db/**"),
            2 => plain.tag("ops"),
            3 | 4 => plain.key("shard"),
            5 => plain.privacy(Privacy::Private),
            6 => plain.expires_at(now.plus_days(1)),
            7 => plain.review_by(now.plus_days(1)),
            8 => plain.confidence(0.9),
            9 => plain.created_at(now.plus_days(-3)),
            10..=12 if fs::read(world.path("project/cited")).unwrap() == b"one" => {
                plain.evidence(Evidence::file("cited", "1"))
            }
            _ => plain,
        }
    };
    world.approve_all(texts.iter().enumerate().map(candidate));
    world.approve_in(&world.in_folder("elsewhere"), [Candidate::new(&format!("{} {first}", texts[0].0))]);
}

type CacheFiles = Vec<(std::path::PathBuf, Vec<u8>)>;

fn take(world: &World, step: &Step, caches: &[CacheFiles]) {
    let edit_a_line = |which: &Index, edit: fn(&str) -> String| {
        let file = world.file();
        let lines: Vec<&str> =
            file.split_inclusive('\n').filter(|line| line.contains("\"text\":\"") && line.ends_with(",\n")).collect();
        if !lines.is_empty() {
            let line = lines[which.index(lines.len())];
            world.set_file(file.replacen(line, &edit(line), 1));
        }
    };
    let restore = |files: &CacheFiles| files.iter().for_each(|(path, bytes)| _ = fs::write(path, bytes));
    match step {
        Step::Approve(texts) => approve(world, texts),
        Step::Capture(text) => _ = world.capture(Candidate::new(text)),
        Step::Withdraw(how, which) => {
            let ids: Vec<_> = world.registry.list().unwrap().into_iter().map(|memory| memory.id).collect();
            world.registry.withdraw_all(*how, ids.get(which.index(ids.len().max(1))), "", &person()).unwrap();
        }
        Step::PassADay => world.set_time(world.now().plus_days(1)),
        Step::ChangeTheCitedFile(holds) => world.write("cited", if *holds { "one" } else { "two" }),
        Step::EditATextInTheFile(which) => edit_a_line(which, |line| line.replace("\"text\":\"", "\"text\":\"fork ")),
        Step::RemoveALine(which) => edit_a_line(which, |_| String::new()),
        Step::Reformat => world.edit_file(|_| {}),
        Step::DeleteTheCache => _ = fs::remove_dir_all(world.path("home/memory.cache")),
        Step::DamageTheCache(file, byte) => {
            let mut files = caches.last().unwrap().clone();
            let bytes = &mut file.get_mut(&mut files).1;
            *byte.get_mut(bytes) ^= 1;
            restore(&files);
        }
        Step::RestoreAnOlderCache(which) => restore(which.get(caches)),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_handle_recalls_what_a_plain_scan_does(
        first in approval(70),
        steps in prop::collection::vec(step(), 1..12),
        asks in prop::collection::vec(ask(), 4),
    ) {
        let world = World::with(|config| config.query_tags = vec!["OPS".into()]);
        world.write("cited", "one");
        let (warm, mut caches) = (world.reopen(), Vec::new());
        for step in [first].iter().chain(&steps) {
            take(&world, step, &caches);
            let all = world.reopen().list().unwrap();
            for ask in &asks {
                let expected = scan(&world, &all, ask);
                for (name, handle) in [("new", &world.reopen()), ("warm", &warm), ("writing", &world.registry)] {
                    prop_assert_eq!(&recall(handle, ask), &expected, "a {} handle, for {:?} after {:?}", name, ask, step);
                }
            }
            let files = fs::read_dir(world.path("home/memory.cache")).unwrap().map(|file| file.unwrap().path());
            caches.push(files.map(|path| (path.clone(), fs::read(path).unwrap())).collect());
        }
    }
}
