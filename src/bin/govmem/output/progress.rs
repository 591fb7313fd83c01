//! A progress bar on standard error, for work that turns out to take a while.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const QUIET_START: Duration = Duration::from_millis(200);

/// It is wiped when it is dropped, and only a terminal shows it.
pub struct Bar {
    made_at: Instant,
    bar: ProgressBar,
}

impl Default for Bar {
    fn default() -> Self {
        let style =
            ProgressStyle::with_template("[{bar:20}] {wide_msg}").unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::no_length().with_style(style.progress_chars("#-")).with_finish(ProgressFinish::AndClear);
        Self { made_at: Instant::now(), bar }
    }
}

impl Bar {
    pub fn show(&self, label: &str, done: u64, total: Option<u64>, unit: &str) {
        if self.made_at.elapsed() < QUIET_START {
            return;
        }
        self.bar.update(|state| {
            state.set_len(total.unwrap_or(u64::MAX));
            state.set_pos(done);
        });
        let of_total = total.map(|total| format!(" of {total}")).unwrap_or_default();
        self.bar.set_message(format!("{label} {done}{of_total}{unit}"));
    }
}
