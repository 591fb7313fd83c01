//! Three other ways to search the same texts. None of them governs anything.

use std::path::{Path, PathBuf};

use rusqlite::Connection;
use serde_json::json;
use tantivy::collector::TopDocs;
use tantivy::query::BooleanQuery;
use tantivy::schema::{Field, IndexRecordOption, Schema, TextFieldIndexing, TextOptions};
use tantivy::tokenizer::{Language, LowerCaser, SimpleTokenizer, Stemmer, StopWordFilter, TextAnalyzer};
use tantivy::{Index, Searcher, Term, doc};

use crate::process::Server;
use crate::site::Site;

/// Both engines keep them unless they are told otherwise.
#[derive(Clone, Copy, PartialEq)]
pub enum StopWords {
    Kept,
    Dropped,
}

fn words(stop_words: StopWords) -> tantivy::tokenizer::TextAnalyzerBuilder {
    let analyzer = TextAnalyzer::builder(SimpleTokenizer::default()).filter_dynamic(LowerCaser);
    match stop_words {
        StopWords::Kept => analyzer,
        StopWords::Dropped => analyzer.filter_dynamic(StopWordFilter::new(Language::English).unwrap()),
    }
}

fn distinct_terms(analyzer: &mut TextAnalyzer, text: &str) -> Vec<String> {
    let mut terms = Vec::new();
    analyzer.token_stream(text).process(&mut |token| terms.push(token.text.clone()));
    terms.sort_unstable();
    terms.dedup();
    terms
}

/// At its fastest: in memory, one segment, no positions, no query parser, and no text fetched.
pub struct Tantivy {
    searcher: Searcher,
    field: Field,
    analyzer: TextAnalyzer,
}

impl Tantivy {
    pub fn new(texts: &[String], stop_words: StopWords) -> Self {
        let indexing =
            TextFieldIndexing::default().set_tokenizer("ours").set_index_option(IndexRecordOption::WithFreqs);
        let mut schema = Schema::builder();
        let field = schema.add_text_field("text", TextOptions::default().set_indexing_options(indexing));
        let (index, analyzer) =
            (Index::create_in_ram(schema.build()), words(stop_words).filter_dynamic(Stemmer::default()).build());
        index.tokenizers().register("ours", analyzer.clone());
        let mut writer = index.writer_with_num_threads(1, 1 << 30).unwrap();
        for text in texts {
            writer.add_document(doc!(field => text.as_str())).unwrap();
        }
        writer.commit().unwrap();
        Self { searcher: index.reader().unwrap().searcher(), field, analyzer }
    }

    pub fn top_ten(&mut self, prompt: &str) -> usize {
        let terms = distinct_terms(&mut self.analyzer, prompt);
        let query = BooleanQuery::new_multiterms_query(
            terms.iter().map(|term| Term::from_field_text(self.field, term)).collect(),
        );
        self.searcher.search(&query, &TopDocs::with_limit(10).order_by_score()).unwrap().len()
    }
}

/// In memory, with a prepared statement, and no text fetched.
pub struct Fts5 {
    connection: Connection,
    analyzer: TextAnalyzer,
}

impl Fts5 {
    pub fn new(texts: &[String], stop_words: StopWords) -> Self {
        let connection = Connection::open_in_memory().unwrap();
        connection.execute_batch("CREATE VIRTUAL TABLE notes USING fts5(text, tokenize = 'porter'); BEGIN").unwrap();
        for text in texts {
            connection.execute("INSERT INTO notes VALUES (?)", [text]).unwrap();
        }
        connection.execute_batch("COMMIT; INSERT INTO notes(notes) VALUES ('optimize')").unwrap();
        Self { connection, analyzer: words(stop_words).build() }
    }

    pub fn top_ten(&mut self, prompt: &str) -> usize {
        let query = format!("\"{}\"", distinct_terms(&mut self.analyzer, prompt).join("\" OR \""));
        let sql = "SELECT rowid FROM notes WHERE notes MATCH ? ORDER BY bm25(notes) LIMIT 10";
        self.connection
            .prepare_cached(sql)
            .unwrap()
            .query_map([query], |row| row.get::<_, i64>(0))
            .unwrap()
            .flatten()
            .count()
    }
}

/// The reference memory server of the Model Context Protocol, with an entity for each text.
pub struct McpServer<'a> {
    node: &'a Path,
    script: &'a Path,
    site: &'a Site,
    file: PathBuf,
}

impl<'a> McpServer<'a> {
    pub fn new(node: &'a Path, script: &'a Path, site: &'a Site, texts: &[String]) -> Self {
        let entity = |(n, text)| {
            json!({ "type": "entity", "name": format!("m{n}"), "entityType": "note", "observations": [text] })
                .to_string()
        };
        let file = site.path("graph.jsonl");
        std::fs::write(&file, texts.iter().enumerate().map(entity).collect::<Vec<_>>().join("\n")).unwrap();
        Self { node, script, site, file }
    }

    /// Returns the server, so that stopping it is not timed.
    pub fn start_and_search(&self, prompt: &str) -> Server {
        let mut command = self.site.command(self.node);
        command.arg(self.script).env("MEMORY_FILE_PATH", &self.file);
        let (mut server, client) = (Server::start(command), json!({ "name": "bench", "version": "1" }));
        server
            .call("initialize", &json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client }));
        server.send(&json!({ "jsonrpc": "2.0", "method": "notifications/initialized" }));
        let answer = server.call("tools/call", &json!({ "name": "search_nodes", "arguments": { "query": prompt } }));
        assert!(answer.contains("entities"), "{answer}");
        server
    }
}
