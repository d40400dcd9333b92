//! The chances for one die of a set, with its rerolls and its explosions.

use super::budget::{Budget, Claim, Held, Solved, Stop};
use super::mixer::Mixer;
use super::pmf::{NEGLIGIBLE, POINT, Pmf, afford_sorting};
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

/// Each way that one die can end with its chance, and a claim on the memory for working with them.
pub(super) type Singles<'a> = (Vec<(DieValue, f64)>, Claim<'a>);

/// The bytes to claim for each of [`Throw::singles`]. They cover the lists that are made from it.
const SINGLE: usize = 96;

pub(super) struct Throw<'a> {
    pub throwing: &'a Throwing,
    /// Each face of the unmodified die, with its chance.
    pub bare: Faces,
    /// The same after `r` or `ro`, if it has one.
    after_reroll: Option<Faces>,
    highest: i64,
    /// The most explosions of one die.
    pub cap: u64,
    _claim: Claim<'a>,
}

impl<'a> Throw<'a> {
    pub fn new(shape: Shape, throwing: &'a Throwing, cap: u64, budget: &'a Budget) -> Solved<Self> {
        let (lowest, highest) = shape.ends();
        let span =
            usize::try_from(highest.abs_diff(lowest)).unwrap_or(usize::MAX).saturating_add(1);
        budget.spend(span, 20)?;
        // Rerolling takes several more lists of the faces.
        let lists = if throwing.reroll.is_some() || throwing.unique.is_some() { 8 } else { 1 };
        let claim = budget.claim(span, lists * POINT)?;
        let weight = |face| if shape == Shape::SparseFudge && face == 0 { 4.0 } else { 1.0 };
        let mut faces: Faces =
            (0..span).map(|above| lowest + above as i64).map(|face| (face, weight(face))).collect();
        faces.retain(|&(face, _)| shape.shows(face));
        let bare = scaled(faces)?;
        let mut throw = Self { throwing, bare, after_reroll: None, highest, cap, _claim: claim };
        if let Some((mode, test)) = &throwing.reroll {
            throw.after_reroll = Some(throw.rerolled(*mode, |face| test.matches(face))?);
        }
        Ok(throw)
    }

    /// Each face that the die can show before it explodes, with its chance.
    pub fn first(&self) -> &Faces {
        self.after_reroll.as_ref().unwrap_or(&self.bare)
    }

    /// The first faces, once those that are `unwanted` have been replaced by a bare roll.
    pub fn rerolled(&self, mode: RerollMode, unwanted: impl Fn(i64) -> bool) -> Solved<Faces> {
        let (rejected, mut faces): (Faces, Faces) =
            self.first().iter().partition(|(face, _)| unwanted(*face));
        let rejected: f64 = rejected.iter().map(|(_, chance)| chance).sum();
        if rejected > 0.0 {
            let stays = |(face, _): &(i64, f64)| mode == RerollMode::Once || !unwanted(*face);
            let replacements = scaled(self.bare.iter().copied().filter(stays).collect())?;
            faces.extend(replacements.into_iter().map(|(face, chance)| (face, chance * rejected)));
        }
        Ok(Pmf::from_points(faces).into_points())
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
        self.throwing.explosion.is_none()
            || self.compounds()
            || !self.first().iter().any(|&(face, _)| self.explodes(face))
    }

    /// Whether it can go on so long that the tail of its distribution must be cut off.
    pub fn is_endless(&self) -> bool {
        if self.throwing.explosion.is_none() {
            return self.throwing.again_while_equal;
        }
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
    pub fn split<'b>(
        &self,
        faces: &Faces,
        score: impl Fn(i64) -> i64,
        budget: &'b Budget,
    ) -> Solved<[Held<'b>; 2]> {
        afford_sorting(faces.len(), budget)?;
        let scores = |explodes| {
            let faces = faces.iter().filter(|&&(face, _)| self.explodes(face) == explodes);
            budget.hold(Pmf::from_points(
                faces.map(|&(face, chance)| (score(face), chance)).collect(),
            ))
        };
        Ok([scores(true)?, scores(false)?])
    }

    /// The summed scores of the dice that one explosion leads to.
    pub fn chain(&self, score: impl Fn(DieValue) -> i64, budget: &Budget) -> Solved<Pmf> {
        let [exploding, stopping] =
            self.split(&self.bare, |face| score(self.added(face)), budget)?;
        repeated(&exploding, &stopping, self.cap, budget)
    }

    /// For a die that stays single: each final value and its chance, from these first faces and their explosions.
    pub fn singles<'b>(&self, first: &Faces, budget: &'b Budget) -> Solved<Singles<'b>> {
        let explosive = first.iter().filter(|&&(face, _)| self.explodes(face)).count();
        let chain =
            if explosive > 0 { self.chain(|die| die.value, budget)? } else { Pmf::default() };
        let ways = explosive.saturating_mul(chain.points().len()).saturating_add(first.len());
        afford_sorting(ways, budget)?;
        let claim = budget.claim(ways, SINGLE)?;
        let mut singles = Vec::with_capacity(ways);
        for &(face, chance) in first {
            for &(more, then) in if self.explodes(face) { chain.points() } else { &[(0, 1.0)] } {
                singles.push((
                    DieValue { value: face.checked_add(more).ok_or(Undefined::Overflow)?, face },
                    chance * then,
                ));
            }
        }
        Ok((singles, claim))
    }
}

/// The sum of repeated draws. It ends with a draw from `stops` rather than `goes_on`, or after `most` draws.
pub(super) fn repeated(goes_on: &Pmf, stops: &Pmf, most: u64, budget: &Budget) -> Solved<Pmf> {
    let mut live = budget.hold(Pmf::certain(0))?;
    let mut ended = Mixer::new(budget);
    let mut draws = 0;
    while draws < most && live.mass() >= NEGLIGIBLE {
        ended.add(live.plus(stops, budget)?, 1.0)?;
        live = budget.hold(live.plus(goes_on, budget)?)?;
        draws += 1;
    }
    let is_cut = draws < most && live.mass() > 0.0;
    if !is_cut {
        ended.add(live.release(), 1.0)?;
    }
    Ok(ended.finish()?.after_cut(is_cut))
}

/// Scales the chances to add up to 1. With no face left it gives up, as the roller would at its limit.
fn scaled(mut faces: Faces) -> Solved<Faces> {
    let whole: f64 = faces.iter().map(|(_, weight)| weight).sum();
    faces.iter_mut().for_each(|(_, weight)| *weight /= whole);
    if faces.is_empty() { Err(Stop::TooHard) } else { Ok(faces) }
}
