//! Long random sequences of what two teammates do, held against a simple model after every step.
//!
//! `step` picks what happens next, `team` does it to real registries, and `model` judges what came of it.
//! `SEEDS=0..500 cargo test --test library sequences` tries more seeds, and `SEEDS=7` just one.

mod model;
mod step;
mod team;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::Range;

use self::model::{Broken, Model};
use self::step::{Picker, Step};
use self::team::Team;

const USUAL_SEEDS: Range<u64> = 0..18;
const STEPS: usize = 120;

#[test]
fn no_sequence_of_steps_breaks_a_promise() {
    let mut failures = BTreeMap::<&str, Vec<(u64, Vec<Step>)>>::new();
    for seed in seeds() {
        let mut picker = Picker::new(seed);
        if let Err((broken, steps)) = run(|team, taken| (taken < STEPS).then(|| picker.next(team, taken))) {
            failures.entry(broken.rule).or_default().push((seed, steps));
        }
    }
    let mut report = String::new();
    for (rule, runs) in failures {
        let seeds: Vec<u64> = runs.iter().map(|(seed, _)| *seed).collect();
        let (seed, steps) = runs.into_iter().min_by_key(|(_, steps)| steps.len()).unwrap();
        let steps = shortened(steps, rule);
        let found = replay(&steps).err().map(|(broken, _)| broken.found).unwrap_or_default();
        writeln!(report, "\nSeeds {seeds:?} break the rule that {rule}. Seed {seed}, shortened:").unwrap();
        for step in steps {
            writeln!(report, "    {step}").unwrap();
        }
        writeln!(report, "    => {found}").unwrap();
    }
    assert!(report.is_empty(), "{report}");
}

fn seeds() -> Range<u64> {
    let Ok(wanted) = std::env::var("SEEDS") else { return USUAL_SEEDS };
    let number = |text: &str| text.parse::<u64>().expect("`SEEDS` is a number, or a range such as `0..500`");
    match wanted.split_once("..") {
        Some((first, end)) => number(first)..number(end),
        None => number(&wanted)..number(&wanted) + 1,
    }
}

/// Takes steps with a new team until there are no more, or until one breaks a rule.
fn run(mut next: impl FnMut(&Team, usize) -> Option<Step>) -> Result<(), (Broken, Vec<Step>)> {
    let (mut team, mut model, mut taken) = (Team::new(), Model::default(), Vec::new());
    while let Some(step) = next(&team, taken.len()) {
        let outcome = team.take(&step);
        let verdict = model.follow(&step, &outcome, &team.look(step.who));
        taken.push(step);
        if let Err(broken) = verdict {
            return Err((broken, taken));
        }
    }
    Ok(())
}

fn replay(steps: &[Step]) -> Result<(), (Broken, Vec<Step>)> {
    run(|_, taken| steps.get(taken).cloned())
}

/// Leaves out ever shorter stretches of steps, for as long as the rest still break `rule`.
fn shortened(mut steps: Vec<Step>, rule: &str) -> Vec<Step> {
    for length in [32, 16, 8, 4, 2, 1, 1] {
        let mut start = 0;
        while start + length < steps.len() {
            match replay(&[&steps[..start], &steps[start + length..]].concat()) {
                Err((broken, fewer)) if broken.rule == rule => steps = fewer,
                _ => start += length,
            }
        }
    }
    steps
}
