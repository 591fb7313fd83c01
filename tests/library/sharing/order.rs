//! Two people make any history; two others sync its commits in different orders.

use std::collections::BTreeSet;

use governed_memory::{Consent, Renewal, Status};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Commit, check_out, commit, publish, share, sync, teammate_of, trust};
use crate::world::{World, note, person};

#[derive(Clone, Debug)]
enum Step {
    /// Few texts and keys, so that copies and conflicts are common.
    Add {
        text: u8,
        key: u8,
    },
    Renew(usize, i64),
    Revoke(usize),
    Erase(usize),
    Supersede(usize, usize),
    Tamper(usize),
    Pull,
}

fn step() -> impl Strategy<Value = Step> {
    let pick = || 0..8_usize;
    prop_oneof![
        4 => (0..5_u8, 0..4_u8).prop_map(|(text, key)| Step::Add { text, key }),
        2 => (pick(), 1..300_i64).prop_map(|(memory, days)| Step::Renew(memory, days)),
        2 => pick().prop_map(Step::Revoke),
        1 => pick().prop_map(Step::Erase),
        1 => (pick(), pick()).prop_map(|(new, old)| Step::Supersede(new, old)),
        1 => pick().prop_map(Step::Tamper),
        2 => Just(Step::Pull),
    ]
}

/// Returns the commit that the step leads to. A step that the rules refuse changes nothing.
fn take(world: &World, step: &Step, number: usize, latest: &Commit) -> Commit {
    let promoted = world.registry.list().unwrap().into_iter().filter(|memory| memory.status == Status::Promoted);
    let promoted: Vec<String> = promoted.map(|memory| memory.id.to_string()).collect();
    let pick = |index: &usize| promoted.get(index % promoted.len().max(1)).map_or("m0", String::as_str);
    match step {
        Step::Add { text, key } => {
            world.approve(note(&format!("m{number}"), &format!("Deploy by plan {text}")).key(&format!("key.{key}")));
        }
        _ if promoted.is_empty() => {}
        Step::Renew(memory, days) => {
            let renewal = Renewal::new(pick(memory), world.digest(pick(memory)), Consent::Given);
            world.registry.renew(renewal.review_by(world.now().plus_days(*days)), &world.signer).unwrap();
        }
        Step::Revoke(memory) => drop(world.registry.revoke(pick(memory), "wrong", &person()).unwrap()),
        Step::Erase(memory) => drop(world.registry.erase(pick(memory), "gone", &person()).unwrap()),
        Step::Supersede(new, old) => drop(world.promote(world.yes_to(pick(new)).supersede(pick(old)))),
        Step::Tamper(memory) => {
            let mut files = commit(world);
            let file = files.entry(format!("{}.json", pick(memory)));
            file.and_modify(|file| *file = file.replace("Deploy by plan", &format!("Forgery {number} of plan")));
            return files;
        }
        Step::Pull => {
            let own = commit(world);
            sync(world, latest);
            check_out(world, &own);
        }
    }
    share(world);
    commit(world)
}

/// All that is in use or waits, with its dates and the reason that it is or is not served.
fn state(world: &World) -> BTreeSet<String> {
    let live = world.registry.list().unwrap().into_iter().filter_map(|memory| match memory.status {
        Status::Quarantine => Some(format!("{} waits: {}", memory.id, memory.text)),
        Status::Promoted => {
            let (details, reason) = (memory.details?, memory.verdict?.reason);
            Some(format!("{} {reason} {} {}", memory.id, details.digest, details.review_by))
        }
        _ => None,
    });
    live.collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn syncs_in_any_order_reach_the_same_state(
        steps in prop::collection::vec((any::<bool>(), step()), 4..14),
        order in Just((0..14).collect::<Vec<usize>>()).prop_shuffle(),
    ) {
        let first = World::new();
        first.approve(note("seed", "Deploy by plan 0"));
        let mut commits = vec![publish(&first)];
        let second = teammate_of(&first);
        trust(&first, &second.signer);
        sync(&second, &commits[0]);
        for (number, (is_first, step)) in steps.iter().enumerate() {
            commits.push(take(if *is_first { &first } else { &second }, step, number, commits.last().unwrap()));
        }

        let [in_order, shuffled, reversed] = [(); 3].map(|()| teammate_of(&first));
        let forward: Vec<usize> = (0..14).collect();
        let backward: Vec<usize> = (0..14).rev().collect();
        for (world, order) in [(&in_order, &forward), (&shuffled, &order), (&reversed, &backward)] {
            trust(world, &second.signer);
            for files in order.iter().filter_map(|index| commits.get(*index)) {
                sync(world, files);
            }
        }
        prop_assert_eq!(state(&in_order), state(&shuffled));
        prop_assert_eq!(state(&in_order), state(&reversed));
    }
}
