//! Hands out the matches best first. Of thousands only a few are needed, so they are never all sorted.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::rank::{Query, Tally};
use super::strength::Strength;

/// The best match decides which others are wanted, so it comes alone.
const FIRST_BATCH: usize = 1;
const BATCH_GROWTH: usize = 4;

/// A relevant record. The greatest is the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Hit {
    /// Its score and then its recency, as one number. No two records have the same.
    pub order: u64,
    pub position: usize,
    pub strength: Strength,
}

pub(super) struct Hits<'a> {
    query: &'a Query<'a>,
    tallies: Vec<Tally>,
    orders: Vec<u64>,
    /// The best last.
    batch: Vec<Hit>,
    batch_size: usize,
    /// What is not yet in a batch is below this. It is 0 once nothing is left.
    ceiling: u64,
}

impl<'a> Hits<'a> {
    pub(super) fn new(query: &'a Query<'a>) -> Self {
        let tallies = query.tallies();
        let orders = tallies.iter().map(|tally| query.order(tally)).collect();
        Self { query, tallies, orders, batch: Vec::new(), batch_size: FIRST_BATCH, ceiling: u64::MAX }
    }

    /// Returns the best hit that is wanted. What is not wanted at one call must not be at a later one.
    pub(super) fn next(&mut self, is_wanted: impl Fn(&Hit) -> bool) -> Option<Hit> {
        loop {
            match self.batch.pop() {
                Some(hit) if is_wanted(&hit) => return Some(hit),
                Some(_) => {}
                None if self.ceiling == 0 => return None,
                None => self.fill_batch(&is_wanted),
            }
        }
    }

    /// Goes on from below `hit` afresh, for a caller that now wants more than it did.
    pub(super) fn restart_after(&mut self, hit: Hit) {
        self.batch.clear();
        self.ceiling = hit.order;
    }

    /// Spares later batches the matches that cannot be strong, for a caller that wants no more of them.
    pub(super) fn drop_weak_matches(&mut self) {
        self.tallies = self.query.strong_among(&self.tallies);
        self.orders = self.tallies.iter().map(|tally| self.query.order(tally)).collect();
    }

    fn fill_batch(&mut self, is_wanted: impl Fn(&Hit) -> bool) {
        let (mut best, mut floor) = (BinaryHeap::with_capacity(self.batch_size.min(self.tallies.len()) + 1), 0);
        for (tally, order) in self.tallies.iter().zip(&self.orders) {
            if (floor..self.ceiling).contains(order)
                && let Some(hit) = self.query.hit(tally, *order).filter(&is_wanted)
            {
                best.push(Reverse(hit));
                if best.len() > self.batch_size {
                    best.pop();
                    floor = best.peek().map_or(0, |Reverse(worst)| worst.order);
                }
            }
        }
        self.batch = best.into_sorted_vec().into_iter().rev().map(|Reverse(hit)| hit).collect();
        (self.ceiling, self.batch_size) = (floor, self.batch_size.saturating_mul(BATCH_GROWTH));
    }
}
