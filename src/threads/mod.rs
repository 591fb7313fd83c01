//! Spreads work over the cores.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

/// Maps `items` on as many threads as there are cores, keeping their order.
pub(crate) fn in_parallel<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> U + Sync) -> Vec<U> {
    let next = AtomicUsize::new(0);
    let worker = || -> Vec<(usize, U)> {
        let claimed = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        claimed.map_while(|index| Some((index, work(items.get(index)?)))).collect()
    };
    let cores = if items.len() > 1 { thread::available_parallelism().map_or(1, NonZeroUsize::get) } else { 1 };
    let mut done: Vec<(usize, U)> = thread::scope(|scope| {
        // This thread works too, so all is done even if no other can be started.
        let start = |_| thread::Builder::new().spawn_scoped(scope, worker).ok();
        let helpers: Vec<_> = (1..cores.min(items.len())).filter_map(start).collect();
        let joined = helpers.into_iter().map(thread::ScopedJoinHandle::join);
        let theirs = joined.flat_map(|done| done.unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        worker().into_iter().chain(theirs).collect()
    });
    done.sort_by_key(|(index, _)| *index);
    done.into_iter().map(|(_, result)| result).collect()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    fn every_item_is_mapped_in_its_place(#[values(0, 1, 2, 10_000)] count: usize) {
        let items: Vec<usize> = (0..count).collect();
        assert_eq!(in_parallel(&items, |item| *item), items);
    }
}
