//! Random sequences of what three people do with branches, merges and the roster, held against a simple model.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use governed_memory::Request;
use serde_json::Value;

use super::{Commit, check_out, commit, fingerprint, publish, publish_roster, sync, team_of_three};
use crate::world::{World, note, person};

const LEAD: usize = 0;
const ROSTER: &str = "_roster.jsonl";

#[derive(Clone, Debug, PartialEq)]
enum Standing {
    Member,
    /// With the memories that stay.
    Retired(BTreeSet<String>),
    Distrusted,
}

struct Memory {
    author: usize,
    /// The memory that it is a correction of, at any remove, or else its own id.
    family: String,
}

/// What one person's registry has been told.
#[derive(Default)]
struct Knowledge {
    /// The number of the newest roster, counting from the first of the three.
    roster: usize,
    approved: BTreeSet<String>,
    withdrawn: BTreeSet<String>,
}

struct PullRequest {
    base: Commit,
    files: Commit,
}

struct Run {
    random: Rng,
    worlds: [World; 3],
    knows: [Knowledge; 3],
    /// Each commit that the main branch has had.
    main: Vec<Commit>,
    open: Vec<PullRequest>,
    rosters: Vec<[Standing; 3]>,
    memories: BTreeMap<String, Memory>,
    /// Who signed each file that holds a notice.
    notices: BTreeMap<String, usize>,
    /// The families in which someone has withdrawn or corrected a memory.
    doubted: BTreeSet<String>,
    steps: Vec<String>,
}

#[test]
fn no_sequence_of_branches_merges_and_roster_changes_breaks_a_promise() {
    let mut kinds = BTreeSet::new();
    for seed in 0..10 {
        let mut run = Run::new(seed);
        for _ in 0..90 {
            kinds.insert(run.step());
        }
    }
    assert_eq!(kinds.len(), 12, "{kinds:?}");
}

/// Yields each memory's id, whether its file holds a notice, and that file.
fn memories_in(files: &Commit) -> impl Iterator<Item = (&str, bool, &String)> {
    let named = files.iter().filter_map(|(name, file)| Some((name.strip_suffix(".json")?, file)));
    named.filter(|(id, _)| id.starts_with('t')).map(|(id, file)| (id, is_a_notice(file), file))
}

fn is_a_notice(file: &str) -> bool {
    serde_json::from_str::<Value>(file).is_ok_and(|file| file.get("withdrawn").is_some())
}

impl Run {
    fn new(seed: u64) -> Self {
        let worlds = team_of_three();
        Self {
            random: Rng::with_seed(seed),
            main: vec![commit(&worlds[LEAD])],
            worlds,
            knows: Default::default(),
            open: Vec::new(),
            rosters: vec![[Standing::Member, Standing::Member, Standing::Member]],
            memories: BTreeMap::new(),
            notices: BTreeMap::new(),
            doubted: BTreeSet::new(),
            steps: vec![format!("seed {seed}")],
        }
    }

    fn step(&mut self) -> &'static str {
        let (who, head) = (self.random.usize(..3), self.main.last().unwrap().clone());
        let (is_a_member, target) =
            (*self.standing(who, who) == Standing::Member, self.random.choice(self.served(who)));
        let request = (!self.open.is_empty()).then(|| self.random.usize(..self.open.len()));
        let kind = match (self.random.u8(..100), target.clone(), request) {
            (0..14, ..) if is_a_member => self.approve(who, None),
            (14..24, Some(old), _) if is_a_member => self.approve(who, Some(old)),
            (24..29, Some(id), _) if is_a_member => {
                self.worlds[who].registry.revoke(&id, "wrong", &person()).unwrap();
                self.withdraw(who, id);
                "revoke"
            }
            (29..49, ..) if is_a_member => self.propose(who, head),
            (49..64, _, Some(request)) => self.merge(request, head),
            (64..68, _, Some(request)) => {
                self.open.remove(request);
                "close"
            }
            (68..73, _, Some(request)) => self.sync(who, &self.open[request].files.clone(), "sync on a branch"),
            (73..77, ..) => {
                let old = self.random.choice(&self.main).unwrap().clone();
                self.sync(who, &old, "sync on an old commit")
            }
            (77..83, ..) => {
                check_out(&self.worlds[who], &head);
                "pull"
            }
            (83..86, ..) if who != LEAD => self.see_off(who, &head),
            _ => self.sync(who, &head, "sync"),
        };
        self.steps.push(format!("{who}: {kind}, with {target:?} and {request:?}"));
        (0..3).for_each(|who| self.check(who));
        kind
    }

    fn approve(&mut self, who: usize, old: Option<String>) -> &'static str {
        let (world, id) = (&self.worlds[who], format!("t{}", self.memories.len()));
        world.capture(note(&id, &format!("The fact called {id} is so")).pinned());
        let yes = world.yes_to(&id).attest("checked");
        world.promote(old.iter().fold(yes, |yes, old| yes.supersede(old))).unwrap();
        let family = old.as_ref().map_or(&id, |old| &self.memories[old].family).clone();
        self.memories.insert(id.clone(), Memory { author: who, family });
        self.knows[who].approved.insert(id);
        old.map_or("approve", |old| {
            self.withdraw(who, old);
            "correct"
        })
    }

    fn withdraw(&mut self, who: usize, id: String) {
        self.doubted.insert(self.memories[&id].family.clone());
        self.knows[who].withdrawn.insert(id);
    }

    fn propose(&mut self, who: usize, base: Commit) -> &'static str {
        check_out(&self.worlds[who], &base);
        let files = publish(&self.worlds[who]);
        for (id, is_withdrawn, file) in memories_in(&files) {
            let before = base.get(&format!("{id}.json"));
            let is_their_own = self.memories[id].author == who;
            self.require(is_withdrawn || before.is_some() || is_their_own, "no teammate's memory is carried", id);
            self.require(is_withdrawn || !before.is_some_and(|file| is_a_notice(file)), "a notice stays", id);
            if is_withdrawn && before != Some(file) {
                self.notices.entry(file.clone()).or_insert(who);
            }
        }
        self.open.push(PullRequest { base, files });
        "open a pull request"
    }

    /// Where both sides changed a file, a notice is taken, as the docs say.
    fn merge(&mut self, request: usize, mut head: Commit) -> &'static str {
        let PullRequest { base, files } = self.open.remove(request);
        for (name, file) in files.into_iter().filter(|(name, file)| base.get(name) != Some(file)) {
            if !head.get(&name).is_some_and(|ours| is_a_notice(ours)) {
                head.insert(name, file);
            }
        }
        self.main.push(head);
        "merge"
    }

    fn see_off(&mut self, who: usize, head: &Commit) -> &'static str {
        self.sync(LEAD, head, "");
        let (lead, leaver, mut roster) = (&self.worlds[LEAD], &self.worlds[who], self.rosters.last().unwrap().clone());
        let kind = match roster[who] {
            Standing::Distrusted => return "sync",
            Standing::Member if self.random.bool() => {
                lead.registry.retire(&fingerprint(leaver)).unwrap();
                roster[who] = Standing::Retired(self.knows[LEAD].approved.clone());
                "retire"
            }
            _ => {
                lead.registry.distrust(&fingerprint(leaver)).unwrap();
                roster[who] = Standing::Distrusted;
                "distrust"
            }
        };
        self.main.push(publish_roster(lead));
        self.knows[LEAD].roster = self.rosters.len();
        self.rosters.push(roster);
        kind
    }

    fn sync(&mut self, who: usize, files: &Commit, kind: &'static str) -> &'static str {
        let (synced, roster) = (sync(&self.worlds[who], files), files[ROSTER].lines().count() - 2);
        let is_reported = synced.refused.iter().any(|refused| refused.reason.contains("older than"));
        self.require(is_reported == (roster < self.knows[who].roster), "an older roster is reported", kind);
        self.knows[who].roster = self.knows[who].roster.max(roster);
        let served = self.served(who);
        for (id, is_withdrawn, file) in memories_in(files) {
            if is_withdrawn && self.is_by_a_member(who, file) {
                self.knows[who].withdrawn.insert(id.to_owned());
            } else if !is_withdrawn && self.counts(who, id) {
                self.knows[who].approved.insert(id.to_owned());
                let is_due = !self.doubted.contains(&self.memories[id].family);
                self.require(!is_due || served.iter().any(|other| other == id), "an approval arrives", id);
            }
        }
        kind
    }

    fn check(&self, who: usize) {
        let (served, knows, mut families) = (self.served(who), &self.knows[who], BTreeSet::new());
        for id in &served {
            self.require(knows.approved.contains(id), "only what was approved or synced is served", id);
            self.require(self.counts(who, id), "nothing is served of a key that has left, but what it kept", id);
            self.require(!knows.withdrawn.contains(id), "what was withdrawn stays so", id);
            self.require(families.insert(&self.memories[id].family), "one wording of a memory is served", id);
        }
        for (id, _, file) in memories_in(&commit(&self.worlds[who])).filter(|(_, is_withdrawn, _)| *is_withdrawn) {
            let is_served = served.iter().any(|other| other == id);
            self.require(!(is_served && self.is_by_a_member(who, file)), "a pulled notice holds at once", id);
        }
    }

    fn served(&self, who: usize) -> Vec<String> {
        self.worlds[who].served(Request::pinned().budget(100_000))
    }

    fn standing(&self, to: usize, of: usize) -> &Standing {
        &self.rosters[self.knows[to].roster][of]
    }

    fn is_by_a_member(&self, to: usize, notice: &str) -> bool {
        *self.standing(to, self.notices[notice]) == Standing::Member
    }

    fn counts(&self, to: usize, id: &str) -> bool {
        match self.standing(to, self.memories[id].author) {
            Standing::Member => true,
            Standing::Retired(kept) => kept.contains(id),
            Standing::Distrusted => false,
        }
    }

    #[track_caller]
    fn require(&self, holds: bool, rule: &str, about: &str) {
        assert!(holds, "`{about}` breaks the rule that {rule}, after:\n{}", self.steps.join("\n"));
    }
}
