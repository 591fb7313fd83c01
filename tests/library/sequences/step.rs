//! What a teammate can do, and the random choice of what comes next.

use std::fmt;

use fastrand::Rng;
use governed_memory::{Role, Status, Withdrawal};

use super::team::Team;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Who {
    Ann,
    Ben,
}

/// Each teammate has a clone of the shop, and a side project of their own in the same registry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Project {
    Shop,
    Side,
}

pub const PROJECTS: [Project; 2] = [Project::Shop, Project::Side];

/// A memory. Its id begins with the word that its text is made from: `t3-a` and `t3-b` have one text.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name {
    pub project: Project,
    pub id: String,
}

impl Name {
    pub fn new(project: Project, id: &str) -> Self {
        Self { project, id: id.to_owned() }
    }

    pub fn word(&self) -> &str {
        self.id.split('-').next().unwrap()
    }

    pub fn text(&self) -> String {
        format!("The fact called {} is so", self.word())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} in {:?}", self.id, self.project)
    }
}

#[derive(Clone, Debug)]
pub enum Action {
    Capture(Role, Name),
    Promote(Name),
    Supersede {
        old: Name,
        new: Name,
    },
    Withdraw(Withdrawal, Name),
    Share,
    Sync,
    Export(Project),
    /// Copies the registry's file, and nothing beside it.
    BackUp,
    Restore,
    /// Without it, steps share a second of the clock.
    Wait,
}

/// What cannot be written during a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    Registry,
    AgentsFiles,
    SharedFiles,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub who: Who,
    pub action: Action,
    pub obstacle: Option<Obstacle>,
}

impl fmt::Display for Step {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:?}: {:?}", self.who, self.action)?;
        match self.obstacle {
            Some(obstacle) => write!(formatter, ", with {obstacle:?} unwritable"),
            None => Ok(()),
        }
    }
}

/// Faults take several steps on one memory, so it tends to stay with one teammate and one text.
///
/// Each seed also leaves some kinds of step out, so that one common fault does not hide the rare ones.
pub struct Picker {
    random: Rng,
    who: Who,
    word: String,
    restores: bool,
    has_obstacles: bool,
    has_side_projects: bool,
}

impl Picker {
    pub fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let [restores, has_obstacles, has_side_projects] = [(); 3].map(|()| random.bool());
        Self { random, who: Who::Ann, word: "t0".into(), restores, has_obstacles, has_side_projects }
    }

    pub fn next(&mut self, team: &Team, taken: usize) -> Step {
        if self.one_in(5) {
            self.who = self.any(&[Who::Ann, Who::Ben]);
        }
        if self.one_in(8) {
            // New texts keep coming, or soon all would be barred.
            self.word = format!("t{}", taken / 16 + self.random.usize(..2));
        }
        let action = match self.random.u8(..100) {
            0..14 => Action::Share,
            14..26 => Action::Sync,
            26..36 => Action::Export(self.project()),
            36..38 => Action::Wait,
            38..43 if self.restores => Action::BackUp,
            43..47 if self.restores => Action::Restore,
            _ => self.change(&team.memories(self.who)),
        };
        let obstacle = match action {
            _ if !self.has_obstacles || !self.one_in(3) => None,
            Action::BackUp | Action::Restore | Action::Wait => None,
            _ if self.one_in(4) => Some(Obstacle::Registry),
            Action::Capture(..) | Action::Promote(_) => None,
            Action::Share => Some(Obstacle::SharedFiles),
            _ => Some(Obstacle::AgentsFiles),
        };
        Step { who: self.who, action, obstacle }
    }

    /// Mostly a step that the memory's status allows, and now and then any.
    fn change(&mut self, memories: &[(Name, Status)]) -> Action {
        let with_the_text: Vec<_> = memories.iter().filter(|(name, _)| name.word() == self.word).collect();
        if with_the_text.is_empty() || self.one_in(8) {
            let id = format!("{}-{}", self.word.clone(), self.any(&["a", "a", "b", "c"]));
            return Action::Capture(self.role(), Name::new(self.project(), &id));
        }
        let (name, mut status) = self.any(&with_the_text).clone();
        if self.one_in(10) {
            status = self.any(&[Status::Quarantine, Status::Promoted, Status::Revoked]);
        }
        let chance = self.random.u8(..10);
        match status {
            _ if chance == 9 => Action::Withdraw(Withdrawal::Erase, name),
            Status::Quarantine => match chance {
                0..5 => Action::Promote(name),
                5..7 => Action::Supersede { old: self.any(memories).0, new: name },
                _ => Action::Withdraw(Withdrawal::Reject, name),
            },
            Status::Promoted => match chance {
                0..3 => Action::Share,
                3..5 => Action::Export(name.project),
                _ => Action::Withdraw(Withdrawal::Revoke, name),
            },
            _ if chance < 5 => Action::Capture(Role::User, name),
            _ => Action::Capture(self.role(), Name::new(self.project(), &name.id)),
        }
    }

    fn role(&mut self) -> Role {
        self.any(&[Role::User, Role::User, Role::Import, Role::Agent])
    }

    fn project(&mut self) -> Project {
        if self.has_side_projects && self.one_in(3) { Project::Side } else { Project::Shop }
    }

    fn one_in(&mut self, chances: u8) -> bool {
        self.random.u8(..chances) == 0
    }

    fn any<T: Clone>(&mut self, choices: &[T]) -> T {
        self.random.choice(choices).unwrap().clone()
    }
}
