//! Takes samples, and prints them as Markdown.

use std::hint::black_box;
use std::time::Instant;

/// Milliseconds.
#[derive(Default)]
pub struct Samples(Vec<f64>);

impl Samples {
    pub fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let (outcome, milliseconds) = timed(work);
        self.add(milliseconds);
        outcome
    }

    pub fn add(&mut self, milliseconds: f64) {
        self.0.insert(self.0.partition_point(|sample| *sample < milliseconds), milliseconds);
    }

    pub fn join(&mut self, others: &Self) {
        others.0.iter().for_each(|sample| self.add(*sample));
    }

    pub fn sum(&self) -> f64 {
        self.0.iter().sum()
    }

    pub fn percentile(&self, percent: usize) -> f64 {
        self.0[self.0.len() * percent / 100]
    }

    pub fn median(&self) -> f64 {
        self.percentile(50)
    }
}

pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (black_box(work()), start.elapsed().as_secs_f64() * 1000.0)
}

pub fn start(records: usize, mean_bytes: usize) {
    println!("\n## {records} records, of {mean_bytes} bytes of text on average\n");
    println!("| Operation | Ours | Beside | Its | Ratio |\n|---|--:|---|--:|--:|");
}

pub fn medians(operation: &str, ours: &Samples, beside: &str, its: &Samples) {
    row(operation, ours.median(), beside, its.median(), "ms");
}

pub fn row(operation: &str, ours: f64, beside: &str, its: f64, unit: &str) {
    println!("| {operation} | {} {unit} | {beside} | {} {unit} | {} |", short(ours), short(its), short(ours / its));
}

pub fn alone(operation: &str, ours: f64, unit: &str) {
    println!("| {operation} | {} {unit} | | | |", short(ours));
}

fn short(number: f64) -> String {
    let decimals = [100.0, 10.0, 0.1].into_iter().filter(|limit| number < *limit).count();
    format!("{number:.decimals$}")
}
