//! Every hand (sorted list of dice) that a set can give, built a die at a time. Sorting lets equal hands merge.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::{BuildHasherDefault, DefaultHasher};

use super::budget::{Budget, Claim, Solved};
use super::pmf::{NEGLIGIBLE, POINT, Pmf};
use super::throw::{DieValue, Faces, Throw};

/// Steps to copy a hand and find its place, and more for each die in it.
const PLACING: usize = 120;
const PER_DIE: usize = 14;
/// The bytes of a table for each hand that it can hold: an entry, and the spare that keeps it from filling.
const SLOT: usize = size_of::<(Hand, f64)>() + 8;
/// The bytes that the allocator adds to a hand's dice.
const ALLOCATION: usize = 16;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Hand {
    /// Sorted.
    pub dice: Vec<DieValue>,
    /// The score of dice that are no longer held.
    pub banked: i64,
}

impl Hand {
    pub fn hold(&mut self, die: DieValue) -> Solved<()> {
        self.dice.insert(self.dice.partition_point(|held| *held < die), die);
        Ok(())
    }
}

/// Hands with their chances, and a claim on their memory.
pub(super) struct Hands<'a> {
    /// The hasher is fixed, so that chances are added in the same order every time.
    chances: HashMap<Hand, f64, BuildHasherDefault<DefaultHasher>>,
    claim: Claim<'a>,
    budget: &'a Budget<'a>,
}

impl<'a> Hands<'a> {
    fn new(budget: &'a Budget<'a>) -> Self {
        Self { chances: HashMap::default(), claim: budget.empty_claim(), budget }
    }

    pub fn len(&self) -> usize {
        self.chances.len()
    }

    pub fn most_dice(&self) -> usize {
        self.chances.keys().map(|hand| hand.dice.len()).max().unwrap_or(0)
    }

    fn add(&mut self, hand: Hand, chance: f64) -> Solved<()> {
        self.budget.check_cancelled()?;
        let slots = self.chances.capacity();
        if self.len() == slots {
            // A full table doubles, and both stand while the hands move across.
            self.budget.fit(2 * slots, SLOT)?;
            self.chances.reserve(1);
            self.claim.grow(self.chances.capacity().saturating_sub(slots) * SLOT)?;
        }
        match self.chances.entry(hand) {
            Entry::Occupied(known) => *known.into_mut() += chance,
            Entry::Vacant(new) => {
                self.claim.grow(new.key().dice.capacity() * size_of::<DieValue>() + ALLOCATION)?;
                new.insert(chance);
            }
        }
        Ok(())
    }

    /// The hands that pass `test`, and the rest.
    pub fn partition(mut self, test: impl Fn(&Hand) -> bool) -> Solved<(Self, Self)> {
        let mut passing = Self::new(self.budget);
        for (hand, chance) in self.chances.extract_if(|hand, _| test(hand)) {
            passing.add(hand, chance)?;
        }
        Ok((passing, self))
    }
}

/// A function that adds a die to a hand.
pub(super) type Take<'a> = &'a dyn Fn(&mut Hand, DieValue) -> Solved<()>;

pub(super) fn empty<'a>(budget: &'a Budget) -> Solved<Hands<'a>> {
    let mut hands = Hands::new(budget);
    hands.add(Hand::default(), 1.0)?;
    Ok(hands)
}

fn place(hands: &mut Hands, hand: &Hand, dice: &[DieValue], chance: f64, take: Take) -> Solved<()> {
    let mut hand = Hand { dice: [&hand.dice[..], dice].concat(), ..*hand };
    hand.dice.truncate(hand.dice.len() - dice.len());
    dice.iter().try_for_each(|&die| take(&mut hand, die))?;
    hands.add(hand, chance)
}

fn afford(hands: &Hands, ways: usize, budget: &Budget) -> Solved<()> {
    budget.spend(hands.len().saturating_mul(ways), PLACING + PER_DIE * hands.most_dice())
}

/// Drops the hands that are too unlikely to follow further, and says whether any is left.
fn prune(live: &mut Hands) -> bool {
    let unlikely = NEGLIGIBLE / live.len() as f64;
    live.chances.retain(|_, chance| *chance > unlikely);
    !live.chances.is_empty()
}

pub(super) fn with_one_of<'a>(
    hands: &Hands,
    dice: &[(DieValue, f64)],
    take: Take,
    budget: &'a Budget,
) -> Solved<Hands<'a>> {
    afford(hands, dice.len(), budget)?;
    let mut next = Hands::new(budget);
    for (hand, chance) in &hands.chances {
        dice.iter()
            .try_for_each(|&(die, then)| place(&mut next, hand, &[die], chance * then, take))?;
    }
    Ok(next)
}

/// The hands of `count` dice and their explosions. For `u`, `take` must keep every die unchanged.
pub(super) fn dealt<'a>(
    throw: &Throw,
    count: u64,
    take: Take,
    budget: &'a Budget,
) -> Solved<Hands<'a>> {
    let ways = |first: &Faces| match throw.compounds() {
        true => throw.singles(first, budget),
        false => {
            let claim = budget.claim(first.len(), size_of::<(DieValue, f64)>())?;
            Ok((
                first.iter().map(|&(face, chance)| (DieValue::showing(face), chance)).collect(),
                claim,
            ))
        }
    };
    let (usual, _claim) = ways(throw.first())?;
    let mut hands = empty(budget)?;
    for _ in 0..count {
        afford(&hands, usual.len().max(throw.bare.len()), budget)?;
        let mut done = Hands::new(budget);
        let mut live = Hands::new(budget);
        for (hand, chance) in &hands.chances {
            let is_shown = |face| hand.dice.iter().any(|die| die.value == face);
            let own = throw
                .throwing
                .unique
                .map(|mode| ways(&throw.rerolled(mode, is_shown)?))
                .transpose()?;
            for &(die, then) in own.as_ref().map_or(&usual, |(own, _)| own) {
                let adds_dice = !throw.compounds() && throw.explodes(die.face);
                let into = if adds_dice { &mut live } else { &mut done };
                place(into, hand, &[die], chance * then, take)?;
            }
        }
        for explosion in 1..=throw.cap {
            if !prune(&mut live) {
                break;
            }
            afford(&live, throw.bare.len(), budget)?;
            let going = std::mem::replace(&mut live, Hands::new(budget));
            for (hand, chance) in &going.chances {
                for &(face, then) in &throw.bare {
                    let again = explosion < throw.cap && throw.explodes(face);
                    let into = if again { &mut live } else { &mut done };
                    place(into, hand, &[throw.added(face)], chance * then, take)?;
                }
            }
        }
        hands = done;
    }
    Ok(hands)
}

/// The hands of `t`: any number of batches from `equal`, and then one from `unequal`.
pub(super) fn batched<'a>(
    equal: &Hands,
    unequal: &Hands,
    take: Take,
    budget: &'a Budget,
) -> Solved<Hands<'a>> {
    let mut live = empty(budget)?;
    let mut done = Hands::new(budget);
    while prune(&mut live) {
        let dice =
            equal.chances.keys().chain(unequal.chances.keys()).map(|batch| batch.dice.len()).sum();
        afford(&live, dice, budget)?;
        let going = std::mem::replace(&mut live, Hands::new(budget));
        for (hand, chance) in &going.chances {
            for (batches, hands) in [(equal, &mut live), (unequal, &mut done)] {
                batches.chances.iter().try_for_each(|(batch, then)| {
                    place(hands, hand, &batch.dice, chance * then, take)
                })?;
            }
        }
    }
    Ok(done)
}

pub(super) fn totals(hands: Hands, total: impl Fn(&Hand) -> Solved<i64>) -> Solved<Pmf> {
    hands.budget.fit(hands.len(), POINT)?;
    let mut points = Vec::with_capacity(hands.len());
    for (hand, &chance) in &hands.chances {
        hands.budget.check_cancelled()?;
        points.push((total(hand)?, chance));
    }
    // This makes room for sorting.
    drop(hands);
    Ok(Pmf::from_points(points))
}
