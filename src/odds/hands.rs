//! Every hand (sorted list of dice) that a set can give, built a die at a time. Sorting lets equal hands merge.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, DefaultHasher};

use super::budget::{Budget, Solved};
use super::pmf::{NEGLIGIBLE, Pmf};
use super::throw::{DieValue, Faces, Throw};

/// Steps to copy a hand and find its place, and more for each die in it.
const PLACING: usize = 120;
const PER_DIE: usize = 14;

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

/// The hasher is fixed, so that chances are added in the same order every time.
pub(super) type Hands = HashMap<Hand, f64, BuildHasherDefault<DefaultHasher>>;

/// A function that adds a die to a hand.
pub(super) type Take<'a> = &'a dyn Fn(&mut Hand, DieValue) -> Solved<()>;

pub(super) fn empty() -> Hands {
    Hands::from_iter([(Hand::default(), 1.0)])
}

fn place(hands: &mut Hands, hand: &Hand, dice: &[DieValue], chance: f64, take: Take) -> Solved<()> {
    let mut hand = Hand { dice: [&hand.dice[..], dice].concat(), ..*hand };
    hand.dice.truncate(hand.dice.len() - dice.len());
    dice.iter().try_for_each(|&die| take(&mut hand, die))?;
    *hands.entry(hand).or_default() += chance;
    Ok(())
}

fn afford(hands: &Hands, ways: usize, budget: &Budget) -> Solved<()> {
    let most_dice = hands.keys().map(|hand| hand.dice.len()).max().unwrap_or(0);
    budget.spend(hands.len().saturating_mul(ways), PLACING + PER_DIE * most_dice)
}

/// Drops the hands that are too unlikely to follow further, and says whether any is left.
fn prune(live: &mut Hands) -> bool {
    let unlikely = NEGLIGIBLE / live.len() as f64;
    live.retain(|_, chance| *chance > unlikely);
    !live.is_empty()
}

pub(super) fn with_one_of(
    hands: &Hands,
    dice: &[(DieValue, f64)],
    take: Take,
    budget: &Budget,
) -> Solved<Hands> {
    afford(hands, dice.len(), budget)?;
    let mut next = Hands::default();
    for (hand, chance) in hands {
        dice.iter()
            .try_for_each(|&(die, then)| place(&mut next, hand, &[die], chance * then, take))?;
    }
    Ok(next)
}

/// The hands of `count` dice and their explosions. For `u`, `take` must keep every die unchanged.
pub(super) fn dealt(throw: &Throw, count: u64, take: Take, budget: &Budget) -> Solved<Hands> {
    let ways = |first: &Faces| match throw.compounds() {
        true => throw.singles(first, budget),
        false => {
            Ok(first.iter().map(|&(face, chance)| (DieValue::showing(face), chance)).collect())
        }
    };
    let usual = ways(&throw.first)?;
    let mut hands = empty();
    for _ in 0..count {
        afford(&hands, usual.len().max(throw.bare.len()), budget)?;
        let mut done = Hands::default();
        let mut live = Hands::default();
        for (hand, chance) in &hands {
            let is_shown = |face| hand.dice.iter().any(|die| die.value == face);
            let own = throw
                .throwing
                .unique
                .map(|mode| ways(&throw.rerolled(mode, is_shown)?))
                .transpose()?;
            for &(die, then) in own.as_ref().unwrap_or(&usual) {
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
            for (hand, chance) in std::mem::take(&mut live) {
                for &(face, then) in &throw.bare {
                    let again = explosion < throw.cap && throw.explodes(face);
                    let into = if again { &mut live } else { &mut done };
                    place(into, &hand, &[throw.added(face)], chance * then, take)?;
                }
            }
        }
        hands = done;
    }
    Ok(hands)
}

/// The hands of `t`: any number of batches from `equal`, and then one from `unequal`.
pub(super) fn batched(
    equal: &Hands,
    unequal: &Hands,
    take: Take,
    budget: &Budget,
) -> Solved<Hands> {
    let mut live = empty();
    let mut done = Hands::default();
    while prune(&mut live) {
        let dice = equal.keys().chain(unequal.keys()).map(|batch| batch.dice.len()).sum();
        afford(&live, dice, budget)?;
        for (hand, chance) in std::mem::take(&mut live) {
            for (batches, hands) in [(equal, &mut live), (unequal, &mut done)] {
                batches.iter().try_for_each(|(batch, then)| {
                    place(hands, &hand, &batch.dice, chance * then, take)
                })?;
            }
        }
    }
    Ok(done)
}

pub(super) fn totals(hands: Hands, total: impl Fn(&Hand) -> Solved<i64>) -> Solved<Pmf> {
    Ok(Pmf::from_points(
        hands.iter().map(|(hand, &chance)| Ok((total(hand)?, chance))).collect::<Solved<_>>()?,
    ))
}
