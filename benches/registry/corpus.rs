//! A seeded registry of promoted records, a fifth of them with file citations.

use std::fs;

use governed_memory::{Actor, Candidate, Config, Consent, Evidence, Place, Promotion, Protection, Registry, Signer};
use tempfile::TempDir;

const VOCABULARY: f64 = 20_000.0;
const CITED_FILES: usize = 50;
const SYLLABLES: [&str; 16] =
    ["ba", "cor", "de", "fin", "ga", "hul", "ji", "ken", "lo", "mar", "nu", "pos", "ra", "sim", "tu", "vel"];

/// Makes texts whose word frequencies follow Zipf's law, as those of real text do.
pub struct Words(pub u64);

impl Words {
    fn uniform(&mut self) -> f64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        f64::from((self.0 >> 32) as u32) / f64::from(u32::MAX)
    }

    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "a rank is small and positive")]
    fn word(&mut self) -> String {
        // The first twenty ranks are left out: in real text they are stop words, which are not indexed.
        let rank = (20.0 * (VOCABULARY / 20.0).powf(self.uniform())) as usize;
        std::iter::successors(Some(rank), |rest| Some(rest / 16).filter(|rest| *rest > 0))
            .map(|rest| SYLLABLES[rest % 16])
            .collect()
    }

    pub fn text(&mut self, words: usize) -> String {
        (0..words).map(|_| self.word()).collect::<Vec<_>>().join(" ")
    }
}

pub struct Corpus {
    pub scratch: TempDir,
    config: Config,
}

impl Corpus {
    pub fn of(records: usize) -> Self {
        let scratch = tempfile::tempdir().unwrap();
        let corpus = Self { config: Config::new(scratch.path().join("home/memory.json")), scratch };
        let mut words = Words(1);
        fs::create_dir(corpus.scratch.path().join("project")).unwrap();
        for file in 0..CITED_FILES {
            let lines: Vec<String> = (0..100).map(|_| words.text(6)).collect();
            fs::write(corpus.scratch.path().join(format!("project/{file}.txt")), lines.join("\n")).unwrap();
        }

        let (registry, signer) =
            (corpus.open(), Signer::generate(&corpus.config.signing_key_path(), Protection::Unattended).unwrap());
        registry.trust_first("bench", signer.public_key()).unwrap();
        let candidates = (0..records).map(|n| {
            let candidate = Candidate::new(&words.text(8 + n % 24));
            let (file, line) = (format!("{}.txt", n / 5 % CITED_FILES), (n % 97 + 1).to_string());
            if n % 5 == 0 { candidate.evidence(Evidence::file(&file, &line)) } else { candidate }
        });
        let captured = registry.capture_all(candidates, &Actor::user("bench")).unwrap().into_iter().map(Result::unwrap);
        let promotions =
            captured.map(|new| Promotion::new(&new.id, new.digest, Consent::Given).attest("benchmark data"));
        assert_eq!(registry.promote_all(promotions, &signer).unwrap().iter().flatten().count(), records);
        corpus
    }

    pub fn open(&self) -> Registry {
        Registry::open(self.config.clone(), Place::folder(self.scratch.path().join("project"))).unwrap()
    }
}
