//! The chances for one die of a set, with its rerolls and its explosions.

use super::budget::{Budget, Solved, Stop};
use super::pmf::{NEGLIGIBLE, Pmf, afford_sorting};
use crate::dice::arithmetic::Undefined;
use crate::dice::shape::Shape;
use crate::dice::syntax::{RerollMode, Throwing};

/// A rolled die before scoring. Its value differs from its face after `!!` or `!p`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct DieValue {
    pub value: i64,
    pub face: i64,
}

impl DieValue {
    pub fn showing(face: i64) -> Self {
        Self { value: face, face }
    }
}

pub(super) type Faces = Vec<(i64, f64)>;

pub(super) struct Throw<'a> {
    pub throwing: &'a Throwing,
    /// Each face of the unmodified die, with its chance.
    pub bare: Faces,
    /// The same after `r` or `ro`.
    pub first: Faces,
    highest: i64,
    /// The most explosions of one die.
    pub cap: u64,
}

impl<'a> Throw<'a> {
    pub fn new(shape: Shape, throwing: &'a Throwing, cap: u64, budget: &Budget) -> Solved<Self> {
        let (lowest, highest) = shape.ends();
        budget.spend(usize::try_from(highest.abs_diff(lowest)).unwrap_or(usize::MAX), 20)?;
        let weight = |face| if shape == Shape::SparseFudge && face == 0 { 4.0 } else { 1.0 };
        let bare = scaled(
            (lowest..=highest)
                .filter(|&face| shape.shows(face))
                .map(|face| (face, weight(face)))
                .collect(),
        )?;
        let mut throw = Self { throwing, first: bare.clone(), bare, highest, cap };
        if let Some((mode, test)) = &throwing.reroll {
            throw.first = throw.rerolled(*mode, |face| test.matches(face))?;
        }
        Ok(throw)
    }

    /// The first faces, once those that are `unwanted` have been replaced by a bare roll.
    pub fn rerolled(&self, mode: RerollMode, unwanted: impl Fn(i64) -> bool) -> Solved<Faces> {
        let (rejected, mut faces): (Faces, Faces) =
            self.first.iter().partition(|(face, _)| unwanted(*face));
        let rejected: f64 = rejected.iter().map(|(_, chance)| chance).sum();
        if rejected > 0.0 {
            let stays = |(face, _): &(i64, f64)| mode == RerollMode::Once || !unwanted(*face);
            let replacements = scaled(self.bare.iter().copied().filter(stays).collect())?;
            faces.extend(replacements.into_iter().map(|(face, chance)| (face, chance * rejected)));
        }
        Ok(Pmf::from_points(faces).points().to_vec())
    }

    pub fn explodes(&self, face: i64) -> bool {
        self.throwing.explosion.as_ref().is_some_and(|explosion| {
            self.cap > 0 && explosion.trigger.fires(face, face == self.highest)
        })
    }

    pub fn compounds(&self) -> bool {
        self.throwing.explosion.as_ref().is_some_and(|explosion| explosion.compounds)
    }

    /// Whether its explosions, if any, leave it one die.
    pub fn stays_single(&self) -> bool {
        self.compounds() || !self.first.iter().any(|&(face, _)| self.explodes(face))
    }

    /// Whether it can go on so long that the tail of its distribution must be cut off.
    pub fn is_endless(&self) -> bool {
        let goes_on: f64 = self
            .bare
            .iter()
            .filter(|&&(face, _)| self.explodes(face))
            .map(|(_, chance)| chance)
            .sum();
        self.throwing.again_while_equal
            || (goes_on > 0.0 && goes_on.powf(self.cap as f64) < NEGLIGIBLE)
    }

    /// A die that an explosion adds.
    pub fn added(&self, face: i64) -> DieValue {
        let penetrates =
            self.throwing.explosion.as_ref().is_some_and(|explosion| explosion.penetrates);
        DieValue { value: face.saturating_sub(penetrates.into()), face }
    }

    /// The scores of the `faces` that explode, and then of those that do not.
    pub fn split(&self, faces: &Faces, score: impl Fn(i64) -> i64) -> [Pmf; 2] {
        [true, false].map(|explodes| {
            let faces = faces.iter().filter(|&&(face, _)| self.explodes(face) == explodes);
            Pmf::from_points(faces.map(|&(face, chance)| (score(face), chance)).collect())
        })
    }

    /// The summed scores of the dice that one explosion leads to.
    pub fn chain(&self, score: impl Fn(DieValue) -> i64, budget: &Budget) -> Solved<Pmf> {
        afford_sorting(self.bare.len(), budget)?;
        let [exploding, stopping] = self.split(&self.bare, |face| score(self.added(face)));
        repeated(&exploding, &stopping, self.cap, budget)
    }

    /// For a die that stays single: each final value and its chance, from these first faces and their explosions.
    pub fn singles(&self, first: &Faces, budget: &Budget) -> Solved<Vec<(DieValue, f64)>> {
        let explosive = first.iter().filter(|&&(face, _)| self.explodes(face)).count();
        let chain =
            if explosive > 0 { self.chain(|die| die.value, budget)? } else { Pmf::default() };
        afford_sorting(first.len() + explosive.saturating_mul(chain.points().len()), budget)?;
        let mut singles = Vec::with_capacity(first.len());
        for &(face, chance) in first {
            for &(more, then) in if self.explodes(face) { chain.points() } else { &[(0, 1.0)] } {
                singles.push((
                    DieValue { value: face.checked_add(more).ok_or(Undefined::Overflow)?, face },
                    chance * then,
                ));
            }
        }
        Ok(singles)
    }
}

/// The sum of repeated draws. It ends with a draw from `stops` rather than `goes_on`, or after `most` draws.
pub(super) fn repeated(goes_on: &Pmf, stops: &Pmf, most: u64, budget: &Budget) -> Solved<Pmf> {
    let mut live = Pmf::certain(0);
    let mut ended = Vec::new();
    while (ended.len() as u64) < most && live.mass() >= NEGLIGIBLE {
        ended.push(live.plus(stops, budget)?);
        budget.spend(ended.last().map_or(0, |last| last.points().len()), 24)?;
        live = live.plus(goes_on, budget)?;
    }
    let is_cut = (ended.len() as u64) < most && live.mass() > 0.0;
    ended.extend((!is_cut).then_some(live));
    Ok(Pmf::mixture(&ended.iter().map(|pmf| pmf.weighted(1.0)).collect::<Vec<_>>(), budget)?
        .after_cut(is_cut))
}

/// Scales the chances to add up to 1. With no face left it gives up, as the roller would at its limit.
fn scaled(mut faces: Faces) -> Solved<Faces> {
    let whole: f64 = faces.iter().map(|(_, weight)| weight).sum();
    faces.iter_mut().for_each(|(_, weight)| *weight /= whole);
    if faces.is_empty() { Err(Stop::TooHard) } else { Ok(faces) }
}
