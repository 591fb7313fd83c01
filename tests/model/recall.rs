//! What a model adds to recall, and what it must leave as it is.

use std::fs;

use governed_memory::model::ModelSource;
use governed_memory::{Config, Place, Reason, Registry};
use rstest::rstest;

use crate::support::Sandbox;
use crate::{ENGLISH_ONLY, MULTILINGUAL, PARAPHRASE, folder_of};

const MEMORIES: [(&str, &str); 4] = [
    ("tests", "Run the unit tests with make check before every commit"),
    ("schema", "Database migrations are append only and must never be edited"),
    ("logs", "日志文件保存三十天后自动删除"),
    ("colour", "The brand colour of all buttons is dark green"),
];

fn furnished() -> Sandbox {
    let sandbox = Sandbox::initialised();
    for (id, text) in MEMORIES {
        sandbox.approve(id, text);
    }
    sandbox
}

fn open(sandbox: &Sandbox, model: Option<&str>) -> Registry {
    let mut config = Config::new(sandbox.registry());
    config.embedding_model = model.map(|model| ModelSource::Folder(folder_of(model)));
    Registry::open(config, Place::folder(sandbox.path("project"))).unwrap()
}

fn best(registry: &Registry, prompt: &str) -> Option<String> {
    registry.recall(prompt).unwrap().memories().first().map(|served| served.id().to_string())
}

#[rstest]
fn a_prompt_finds_a_memory_in_the_other_language(#[values(MULTILINGUAL, PARAPHRASE)] model: &str) {
    let sandbox = furnished();
    let (with, without) = (open(&sandbox, Some(model)), open(&sandbox, None));
    for (prompt, id) in [
        ("按钮用什么颜色？", "colour"),
        ("Как запускать модульные тесты перед коммитом?", "tests"),
        ("how many days are old files kept", "logs"),
    ] {
        assert_eq!(best(&with, prompt).as_deref(), Some(id));
        assert_ne!(best(&without, prompt).as_deref(), Some(id));
    }
    assert_eq!([best(&with, "who painted the Mona Lisa"), best(&with, " ")], [None, None]);
    let verdict = with.why("colour", Some("who painted the Mona Lisa".into())).unwrap();
    assert!(verdict.reason == Reason::Irrelevant && verdict.detail.contains("meaning"));
}

/// The expected values are from the Python library Sentence Transformers, put on the same scale.
#[rstest]
#[case(MULTILINGUAL, 0.311)]
#[case(PARAPHRASE, 0.331)]
#[case(ENGLISH_ONLY, 0.506)]
fn likeness_agrees_with_the_reference_implementation(#[case] model: &str, #[case] expected: f32) {
    let recall = open(&furnished(), Some(model)).recall("migrations").unwrap();
    let score = recall.memories()[0].score();
    let rarest_word = (3.5_f32 / 1.5).ln_1p().powf(0.7);
    assert!((score.meaning / (2.3 * rarest_word) - expected).abs() < 0.005, "{score:?}");
}

#[test]
fn an_english_model_leaves_chinese_prompts_to_words() {
    let sandbox = furnished();
    let (with, without) = (open(&sandbox, Some(ENGLISH_ONLY)), open(&sandbox, None));
    for prompt in ["日志保存多久", "今晚吃面条"] {
        assert_eq!(with.recall(prompt).unwrap(), without.recall(prompt).unwrap());
    }
    assert!(!with.model_status().unwrap().reads_chinese);
}

#[test]
fn what_is_not_visible_has_no_effect_and_revocation_holds() {
    let sandbox = furnished();
    let (warm, prompt) = (open(&sandbox, Some(ENGLISH_ONLY)), "may I modify an old db schema change");
    let before = warm.recall(prompt).unwrap();
    assert_eq!(best(&warm, prompt).as_deref(), Some("schema"));
    sandbox.run("add 'Old SQL schema scripts may be changed'").ok();
    sandbox.run("add 'Change any old SQL schema script' --privacy private --approve --attest checked --yes").ok();
    warm.pull_model("", |_| {}).unwrap();
    assert_eq!(warm.recall(prompt).unwrap(), before);
    sandbox.run("revoke schema --reason wrong").ok();
    assert_eq!(best(&warm, prompt), None);
}

#[test]
fn no_state_of_the_cache_changes_a_result() {
    let sandbox = furnished();
    let long = format!("{} schema changes", "Tell me about it. ".repeat(5000));
    let recall = |model| ["schema changes", &long].map(|prompt| open(&sandbox, Some(model)).recall(prompt).unwrap());
    let (file, first) = (sandbox.registry().with_extension("cache").join("vectors"), recall(ENGLISH_ONLY));
    assert!(first[0].memories()[0].score().meaning > 0.0);
    let (kept, mut damaged) = (fs::read(&file).unwrap(), fs::read(&file).unwrap());
    assert_eq!(recall(ENGLISH_ONLY), first);
    damaged[500] ^= 64;
    fs::write(&file, damaged).unwrap();
    assert_eq!(recall(ENGLISH_ONLY), first);
    assert_ne!(recall(MULTILINGUAL), first);
    assert_eq!(recall(ENGLISH_ONLY), first);

    sandbox.approve("new", "Alter tables only at night");
    let with_the_new = recall(ENGLISH_ONLY);
    fs::write(&file, kept).unwrap();
    assert_eq!(recall(ENGLISH_ONLY), with_the_new);
    fs::remove_file(&file).unwrap();
    assert_eq!(recall(ENGLISH_ONLY), with_the_new);
}

#[test]
fn erasure_removes_one_vector_and_keeps_the_others() {
    let sandbox = furnished();
    open(&sandbox, Some(ENGLISH_ONLY)).pull_model("", |_| {}).unwrap();
    let size = || sandbox.registry().with_extension("cache").join("vectors").metadata().unwrap().len();
    let before = size();
    sandbox.run("erase colour --reason private --yes").ok();
    assert!((384..2 * 384).contains(&(before - size())));
    let status = open(&sandbox, Some(ENGLISH_ONLY)).model_status().unwrap();
    assert_eq!((status.texts, status.without_vector), (3, 0));
}

#[test]
fn a_damaged_outline_hides_no_text_from_the_model() {
    let sandbox = Sandbox::initialised();
    sandbox.write("project/notes.md", (0..400).map(|n| format!("- Gate {n} is shut\n")).collect::<Vec<_>>().concat());
    sandbox.run("import notes.md").ok();
    sandbox.run("promote --all --attest read --yes").ok();
    // The outline of a file that has only just changed is not believed.
    std::thread::sleep(std::time::Duration::from_millis(150));
    sandbox.served("gate");
    let cache = sandbox.registry().with_extension("cache");
    let mut outline = fs::read(cache.join("outline")).unwrap();
    outline[5000] ^= 1;
    fs::write(cache.join("outline"), outline).unwrap();
    fs::remove_file(cache.join("words")).unwrap();
    assert_eq!(open(&sandbox, Some(ENGLISH_ONLY)).model_status().unwrap().texts, 400);
}
