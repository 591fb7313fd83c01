//! The lists that a hook would otherwise go through every card for. They are kept with an audience's index.

use std::collections::BTreeMap;

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use super::Index;
use super::card::Standing;
use crate::disk::{Column, PartsIn, PartsOut, Rows};
use crate::record::text::Fingerprint;
use crate::record::{ErasedText, Scope};

#[derive(Debug)]
pub(crate) struct Survey {
    /// How many visible records have fallen due.
    pub due: usize,
    /// A number that changes with each withdrawal.
    pub withdrawals: u64,
    pub waiting: Vec<Waiting>,
    /// The positions of the visible records that are not due.
    current: Column<u32>,
    /// The texts and wordings of the audience's memories that are promoted, revoked or superseded, in their order.
    holders: Column<Holder>,
    /// The position and wording of each visible memory that has an origin, file by file.
    origins: Rows<Vec<(usize, Fingerprint)>>,
    erased: Rows<ErasedText>,
}

/// One owner's records in quarantine.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Waiting {
    pub owner: (Scope, Fingerprint),
    pub count: usize,
    pub first: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
struct Holder {
    text: Fingerprint,
    position: u32,
}

impl Survey {
    pub(super) fn of(index: &Index) -> Self {
        let (mut withdrawals, mut holders, mut erased) = (1_u64, Vec::new(), Vec::new());
        for (position, card) in (0_u32..).zip(index.catalog().cards()) {
            let (scope, owner, texts) = match &card.standing {
                Standing::Promoted(card) => (card.scope, card.owner, [Some(card.text), card.wording()]),
                Standing::Withdrawn { scope, owner, text, wording, .. } => {
                    withdrawals = withdrawals.wrapping_add(u64::from(position) + 1);
                    (*scope, *owner, [Some(*text), *wording])
                }
                Standing::Erased(text) => {
                    withdrawals = withdrawals.wrapping_add((u64::from(position) + 1) << 32);
                    erased.push((**text).clone());
                    continue;
                }
                Standing::Waiting { .. } | Standing::OutOfUse => continue,
            };
            if index.sight.is_ours(scope, owner) {
                holders.extend(texts.into_iter().flatten().map(|text| Holder { text, position }));
            }
        }
        holders.sort_unstable();

        let (mut due, mut current) = (0, Vec::new());
        let (mut origins, mut waiting) = (BTreeMap::<_, Vec<_>>::new(), foldhash::HashMap::default());
        for (position, card) in index.catalog().first_cards() {
            if let Standing::Waiting { scope, owner } = card.standing {
                let owner = (scope, owner);
                waiting.entry(owner).or_insert(Waiting { owner, count: 0, first: position }).count += 1;
            }
            let Some(card) = card.promoted().filter(|card| index.sight.sees(card)) else { continue };
            match index.sight.is_due(card) {
                true => due += 1,
                false => current.extend(u32::try_from(position)),
            }
            if let Some(origin) = &card.origin {
                origins.entry(origin.file).or_default().push((position, origin.wording));
            }
        }
        Self {
            due,
            withdrawals,
            waiting: waiting.into_values().collect(),
            current: current.into(),
            holders: holders.into(),
            origins: origins.into_values().collect::<Vec<_>>().into(),
            erased: erased.into(),
        }
    }

    pub(crate) fn current(&self) -> impl Iterator<Item = usize> {
        self.current.whole().iter().map(|position| *position as usize)
    }

    /// Yields the positions of the memories that have this text or wording.
    pub(crate) fn holders_of(&self, text: Fingerprint) -> impl Iterator<Item = usize> {
        let holders = self.holders.whole();
        let from_there = &holders[holders.partition_point(|holder| holder.text < text)..];
        from_there.iter().take_while(move |holder| holder.text == text).map(|holder| holder.position as usize)
    }

    pub(crate) fn origins(&self) -> &[Vec<(usize, Fingerprint)>] {
        self.origins.whole()
    }

    pub(super) fn erased(&self) -> &[ErasedText] {
        self.erased.whole()
    }

    pub(super) fn write<'a>(&'a self, parts: &mut PartsOut<'a>) {
        parts.value(&(self.due, self.withdrawals, &self.waiting));
        parts.column(self.current.whole());
        parts.column(self.holders.whole());
        self.origins.write(parts);
        self.erased.write(parts);
    }

    pub(super) fn read(parts: &mut PartsIn) -> Option<Self> {
        let (due, withdrawals, waiting) = parts.value()?;
        let (current, holders) = (parts.column()?, parts.column()?);
        let (origins, erased) = (Rows::read(parts)?, Rows::read(parts)?);
        Some(Self { due, withdrawals, waiting, current, holders, origins, erased })
    }
}
