//! Pairs the memories of an earlier import with the units that files have now. The surest pairs are made first.

use std::cell::OnceCell;
use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};

use self::Standing::{InAFile, Kept, WithoutItsFile};
use crate::markdown::{Holders, Terms};
use crate::record::Scope;
use crate::record::text::Fingerprint;

/// How close two texts must be, in percent: anywhere in one file, in two files, in one file once the sure pairs are
/// made, and between the same two neighbours.
const CLOSE_IN_A_FILE: usize = 50;
const CLOSE_ACROSS_FILES: usize = 65;
const CLOSE_AMONG_THE_REST: usize = 33;
const CLOSE_IN_PLACE: usize = 20;
/// Where more than this was rewritten, a place says nothing.
const MAX_GAP: usize = 32;
const KEYS: usize = 4;

/// A memory or a unit.
pub(super) struct Side<'a> {
    pub scope: Scope,
    pub file: &'a str,
    /// Only Markdown has an order that means something.
    pub line: Option<usize>,
    /// Without its headings.
    pub body: &'a str,
    /// Two sides are the same if they agree in any of these, which go from the strictest.
    pub keys: [Option<Fingerprint>; KEYS],
    pub terms: OnceCell<Terms>,
}

pub(super) struct Old<'a> {
    pub side: Side<'a>,
    /// Of those that have the same one, only one is paired.
    pub family: &'a str,
    pub standing: Standing,
}

/// How readily a memory is taken to have changed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Standing {
    InAFile,
    /// Its file may only be on another branch.
    WithoutItsFile,
    /// It may have left its file long ago.
    Kept,
    /// It can be recognised, but a change goes on from the successor that waits.
    Edited,
}

/// By the position of the unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pair {
    Same(usize),
    Changed(usize),
    /// Into a unit that is another memory's successor too.
    Merged(usize),
}

pub(super) struct Pairing<'a> {
    olds: &'a [Old<'a>],
    units: &'a [Side<'a>],
    /// For each memory.
    pub pairs: Vec<Option<Pair>>,
    pub paired_families: HashSet<&'a str>,
    is_taken: Vec<bool>,
}

/// How close, which memory, and which unit.
type Scored = Vec<(Reverse<usize>, usize, usize)>;

#[derive(Clone, Copy, PartialEq)]
enum Reach {
    OwnFile,
    AnyFile,
}

impl Pair {
    pub(super) fn unit(self) -> usize {
        let (Self::Same(unit) | Self::Changed(unit) | Self::Merged(unit)) = self;
        unit
    }
}

impl Side<'_> {
    fn terms(&self) -> &Terms {
        self.terms.get_or_init(|| Terms::of(self.body))
    }

    fn place(&self, reach: Reach) -> (Scope, &str) {
        (self.scope, if reach == Reach::OwnFile { self.file } else { "" })
    }
}

impl<'a> Pairing<'a> {
    pub(super) fn of(olds: &'a [Old<'a>], units: &'a [Side<'a>]) -> Self {
        let (pairs, is_taken) = (vec![None; olds.len()], vec![false; units.len()]);
        let mut pairing = Self { olds, units, pairs, paired_families: HashSet::default(), is_taken };
        // A line that changed in its file is changed, even if a copy of that file still has the old words.
        pairing.pair_the_same(Reach::OwnFile);
        pairing.join_the_closest(pairing.close(&[InAFile, Kept], Reach::OwnFile, CLOSE_IN_A_FILE));
        pairing.pair_the_same(Reach::AnyFile);
        pairing.pair_across_files();
        pairing.join_the_closest(pairing.close(&[InAFile], Reach::OwnFile, CLOSE_AMONG_THE_REST));
        pairing.pair_in_place();
        pairing.pair_the_merged();
        pairing
    }

    fn is_open(&self, old: usize) -> bool {
        !self.paired_families.contains(self.olds[old].family)
    }

    fn free_units(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.units.len()).filter(|unit| !self.is_taken[*unit])
    }

    fn join(&mut self, old: usize, pair: Pair) {
        let unit = pair.unit();
        if !self.is_taken[unit] && self.paired_families.insert(self.olds[old].family) {
            (self.pairs[old], self.is_taken[unit]) = (Some(pair), true);
        }
    }

    fn pair_the_same(&mut self, reach: Reach) {
        let (olds, units) = (self.olds, self.units);
        for strictness in 0..KEYS {
            let mut by_key = HashMap::<_, Vec<usize>>::default();
            for unit in self.free_units().rev() {
                by_key.entry((units[unit].place(reach), units[unit].keys[strictness])).or_default().push(unit);
            }
            for (old, Old { side, .. }) in olds.iter().enumerate() {
                let key = side.keys[strictness].filter(|_| self.is_open(old));
                if let Some(unit) = key.and_then(|key| by_key.get_mut(&(side.place(reach), Some(key)))?.pop()) {
                    self.join(old, Pair::Same(unit));
                }
            }
        }
    }

    /// A file that is gone has gone to another only if that has some of it word for word.
    fn pair_across_files(&mut self) {
        let mut scored = self.close(&[InAFile, WithoutItsFile], Reach::AnyFile, CLOSE_ACROSS_FILES);
        let files = |old: usize, unit: usize| (self.olds[old].side.file, self.units[unit].file);
        let paired = self.pairs.iter().enumerate().filter_map(|(old, pair)| Some(files(old, pair.as_ref()?.unit())));
        let verbatim = scored.iter().filter(|(_, old, unit)| self.olds[*old].side.body == self.units[*unit].body);
        let moves: HashSet<_> = paired.chain(verbatim.map(|(_, old, unit)| files(*old, *unit))).collect();
        scored.retain(|(_, old, unit)| self.olds[*old].standing == InAFile || moves.contains(&files(*old, *unit)));
        self.join_the_closest(scored);
    }

    fn close(&self, standings: &[Standing], reach: Reach, least: usize) -> Scored {
        let may_change = |old: &usize| self.is_open(*old) && standings.contains(&self.olds[*old].standing);
        let changeable: Vec<usize> = (0..self.olds.len()).filter(may_change).collect();
        let mut by_place = HashMap::<_, Vec<usize>>::default();
        by_place.extend(changeable.iter().map(|old| (self.olds[*old].side.place(reach), Vec::new())));
        for unit in self.free_units() {
            by_place.entry(self.units[unit].place(reach)).and_modify(|units| units.push(unit));
        }
        let index = |units: Vec<usize>| Holders::of(units.into_iter().map(|unit| (unit, self.units[unit].terms())));
        let holders: HashMap<_, _> = by_place.into_iter().map(|(place, units)| (place, index(units))).collect();
        let near = |old: usize| {
            let side = &self.olds[old].side;
            holders[&side.place(reach)].near(side.terms()).into_iter().map(move |unit| (old, unit))
        };
        self.scored(changeable.into_iter().flat_map(near), least)
    }

    /// What stands where a memory stood, between the same neighbours, needs little in common with it.
    fn pair_in_place(&mut self) {
        let side = |old: &usize| &self.olds[*old].side;
        let mut ordered: Vec<usize> = (0..self.olds.len()).filter(|old| side(old).line.is_some()).collect();
        ordered.sort_by_key(|old| (side(old).place(Reach::OwnFile), side(old).line));
        let mut ends = HashMap::<_, (usize, usize)>::default();
        for (position, unit) in self.units.iter().enumerate().filter(|(_, unit)| unit.line.is_some()) {
            ends.entry(unit.place(Reach::OwnFile)).or_insert((position, position)).1 = position + 1;
        }
        let mut suspects = Vec::new();
        for of_one_file in ordered.chunk_by(|a, b| side(a).place(Reach::OwnFile) == side(b).place(Reach::OwnFile)) {
            let Some(&(first, end)) = ends.get(&side(&of_one_file[0]).place(Reach::OwnFile)) else { continue };
            let anchor = |old: &usize| self.pairs[*old].map(Pair::unit).filter(|unit| (first..end).contains(unit));
            let mut start = first;
            for gap in of_one_file.split_inclusive(|old| anchor(old).is_some()) {
                let next = gap.last().and_then(anchor).unwrap_or(end);
                let units = Some(start..next).filter(|units| units.len().max(gap.len()) <= MAX_GAP).unwrap_or(0..0);
                let open = gap.iter().filter(|old| self.is_open(**old) && self.olds[**old].standing == InAFile);
                suspects.extend(open.flat_map(|old| units.clone().map(|unit| (*old, unit))));
                start = next + 1;
            }
        }
        let scored = self.scored(suspects.into_iter(), CLOSE_IN_PLACE);
        self.join_the_closest(scored);
    }

    fn pair_the_merged(&mut self) {
        let changed = |(old, pair): (usize, &Option<Pair>)| match pair {
            Some(Pair::Changed(unit)) => Some((*unit, self.olds[old].side.terms())),
            _ => None,
        };
        let before: HashMap<usize, &Terms> = self.pairs.iter().enumerate().filter_map(changed).collect();
        let successors = (0..self.units.len()).filter(|unit| before.contains_key(unit));
        let holders = Holders::of(successors.map(|unit| (unit, self.units[unit].terms())));
        for (old, Old { side, family, standing }) in self.olds.iter().enumerate() {
            if *standing != InAFile || !self.is_open(old) {
                continue;
            }
            let near = holders.near(side.terms()).into_iter();
            let in_its_file = near.filter(|unit| self.units[*unit].place(Reach::OwnFile) == side.place(Reach::OwnFile));
            let share = |unit: usize| Some((side.terms().absorbed_by(self.units[unit].terms(), before[&unit])?, unit));
            if let Some((_, unit)) = in_its_file.filter_map(share).max() {
                self.pairs[old] = Some(Pair::Merged(unit));
                self.paired_families.insert(family);
            }
        }
    }

    fn scored(&self, suspects: impl Iterator<Item = (usize, usize)>, least: usize) -> Scored {
        let score = |(old, unit): (usize, usize)| {
            (Reverse(self.olds[old].side.terms().closeness(self.units[unit].terms())), old, unit)
        };
        suspects.filter(|(_, unit)| !self.is_taken[*unit]).map(score).filter(|(score, ..)| score.0 >= least).collect()
    }

    fn join_the_closest(&mut self, mut scored: Scored) {
        scored.sort_unstable();
        for (_, old, unit) in scored {
            self.join(old, Pair::Changed(unit));
        }
    }
}
