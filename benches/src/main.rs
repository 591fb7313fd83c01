//! Times each operation beside a peer or a floor. They take turns, so that a busy machine slows both.

mod bulk;
mod cold;
mod corpus;
#[cfg(feature = "postgres")]
mod database;
mod follow;
mod model;
mod peers;
mod process;
mod released;
mod scale;
mod site;
mod table;
mod warm;
mod whole;
mod writes;

use std::path::PathBuf;

use clap::Parser;

use crate::corpus::Corpus;
use crate::site::Site;

#[derive(Parser)]
#[command(name = "benches/run", bin_name = "benches/run")]
struct Args {
    /// A JSONL file with `text` keys, a text file, or a folder of Markdown [default: a seeded corpus]
    #[arg(long, value_name = "PATH")]
    corpus: Option<PathBuf>,
    /// The sizes of the registry
    #[arg(long, value_delimiter = ',', default_value = "1000,10000,100000")]
    records: Vec<usize>,
    /// Also measure recall with this model, a Hugging Face name or a folder, at up to 10,000 records
    #[arg(long)]
    model: Option<String>,
    /// Measure the PostgreSQL store instead of the file, on a throwaway server
    #[arg(long)]
    postgres: bool,
    /// Only compare the writes and recalls with the first release's
    #[arg(long, conflicts_with_all = ["model", "postgres"])]
    beside_release: bool,
    #[arg(long, hide = true, default_value_t = 0)]
    postgres_port: u16,
    #[arg(long, hide = true)]
    programs: PathBuf,
    #[arg(long, hide = true)]
    released_programs: PathBuf,
    #[arg(long, hide = true)]
    node: PathBuf,
    #[arg(long, hide = true)]
    mcp_server: PathBuf,
}

fn main() {
    if process::act_as_stopwatch() {
        return;
    }
    let args = Args::parse();
    let most = args.records.iter().copied().max().unwrap_or(0);
    let corpus =
        args.corpus.as_deref().map_or_else(|| Ok(Corpus::seeded(most)), Corpus::read).unwrap_or_else(|cause| {
            eprintln!("{cause}");
            std::process::exit(2)
        });
    let (govmem, mut smaller) = (args.programs.join("govmem"), None);
    for &records in &args.records {
        let Some(texts) = corpus.texts.get(..records) else {
            println!("\nThe corpus has {} texts, too few for {records} records.", corpus.texts.len());
            continue;
        };
        table::start(records, texts.iter().map(String::len).sum::<usize>() / records.max(1));
        // The release is built without the features that those need.
        if !args.postgres && args.model.is_none() {
            released::measure([&args.programs, &args.released_programs], texts, &corpus.prompts);
        }
        if args.beside_release {
            continue;
        }
        let triggers = corpus::triggers_for(texts);
        let site = Site::new(&govmem, texts, &triggers);
        #[cfg(feature = "postgres")]
        if args.postgres {
            database::measure(&site, args.postgres_port, records, &corpus.prompts);
            continue;
        }
        smaller = Some(bulk::measure(&site, records, smaller.as_ref()));
        follow::measure(&govmem, texts);
        let with_triggers = |(text, triggers): (&String, &Vec<String>)| format!("{text}\n{}", triggers.join("\n"));
        warm::measure(&site, &texts.iter().zip(&triggers).map(with_triggers).collect::<Vec<_>>(), &corpus.prompts);
        let least = &texts[..records.min(1000)];
        let [least, empty] = [least, &texts[..1]].map(|it| Site::new(&govmem, it, &triggers).filled());
        scale::measure(&site, &least, &empty, &corpus.prompts);
        whole::measure(&Site::new(&govmem, texts, &[]).filled(), &args.released_programs.join("govmem"));
        cold::measure(&site, &peers::McpServer::new(&args.node, &args.mcp_server, &site, texts), &corpus.prompts);
        cold::measure_learning(&site, &corpus.prompts);
        cold::measure_receipts(&site, &corpus.prompts);
        writes::measure(&site, &corpus.prompts);
        if let Some(model) = args.model.as_ref().filter(|_| records <= 10_000) {
            model::measure(&site, model, &corpus.prompts);
        }
        if records <= 10_000 {
            cold::measure_shared_folder(&site, &corpus.prompts);
        }
    }
}
