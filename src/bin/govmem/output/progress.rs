//! A progress bar on standard error, for work that turns out to take a while.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use console::Term;

const CELLS: u64 = 20;

/// It is wiped when it is dropped. A log gets a line now and then instead.
pub struct Bar {
    drawn_at: Instant,
    is_drawn: bool,
    is_terminal: bool,
}

impl Default for Bar {
    fn default() -> Self {
        Self { drawn_at: Instant::now(), is_drawn: false, is_terminal: io::stderr().is_terminal() }
    }
}

impl Bar {
    pub fn show(&mut self, label: &str, done: u64, total: Option<u64>, unit: &str) {
        if self.drawn_at.elapsed() < Duration::from_millis(if self.is_terminal { 200 } else { 10_000 }) {
            return;
        }
        let line = match total.filter(|total| *total > 0) {
            Some(total) => {
                let cells: String =
                    (0..CELLS).map(|cell| if cell * total < done * CELLS { '#' } else { '-' }).collect();
                format!("{label} [{cells}] {done} of {total}{unit}")
            }
            None => format!("{label} {done}{unit}"),
        };
        if self.is_terminal {
            // A line that wraps cannot be drawn over.
            let (terminal, width) = (Term::stderr(), usize::from(Term::stderr().size().1));
            let _ = terminal
                .clear_line()
                .and_then(|()| terminal.write_str(&console::truncate_str(&line, width.saturating_sub(1), "")));
        } else {
            let _ = writeln!(io::stderr(), "{line}");
        }
        (self.drawn_at, self.is_drawn) = (Instant::now(), self.is_terminal);
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        if self.is_drawn {
            let _ = Term::stderr().clear_line();
        }
    }
}
