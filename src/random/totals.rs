//! Whole rolls as a player calls them, modifiers included. Faces that give each total are worked out.

use std::collections::VecDeque;

use super::{Die, DrawError, Face, Source};

/// A roll of more dice than this cannot be called.
const MOST_DICE: usize = 200;
/// Of a die with more sides than this, only so many are tried, with the one that would close the gap.
const MOST_SIDES_TRIED: u64 = 100;

/// The totals given with a command, in the order of its rolls.
#[doc(hidden)]
#[derive(Clone, Debug, Default)]
pub struct Totals {
    /// `None` is a `_`: that whole roll is left to a stream.
    called: Vec<Option<i64>>,
    /// How many rolls have been made.
    made: usize,
    /// The faces still to come of the roll being made, if one is.
    rolling: Option<VecDeque<i64>>,
}

impl Totals {
    pub(crate) fn new(called: Vec<Option<i64>>) -> Self {
        Self { called, made: 0, rolling: None }
    }

    pub(crate) fn made(&self) -> usize {
        self.made
    }

    pub(crate) fn is_used_up(&self) -> bool {
        self.made >= self.called.len()
    }

    pub(crate) fn used(&self) -> Vec<i64> {
        self.called.iter().take(self.made).flatten().copied().collect()
    }

    pub(crate) fn spare(&self) -> impl Iterator<Item = i64> {
        self.called.iter().skip(self.made).flatten().copied()
    }

    pub(crate) fn next_face(&mut self) -> Option<Face> {
        self.rolling.as_mut()?.pop_front().map(Face::typed)
    }
}

/// Makes a roll that a player would call as one number, which `total` reads from the result. A roll within it is part of it.
#[inline]
pub(crate) fn as_one_roll<T, E: From<DrawError>>(
    dice: &mut dyn Source,
    roll: impl Fn(&mut dyn Source) -> Result<T, E>,
    total: impl Fn(&T) -> Option<i64>,
) -> Result<T, E> {
    match dice.totals().filter(|totals| totals.rolling.is_none()) {
        None => roll(dice),
        Some(_) => as_called(dice, roll, total),
    }
}

#[cold]
fn as_called<T, E: From<DrawError>>(
    dice: &mut dyn Source,
    roll: impl Fn(&mut dyn Source) -> Result<T, E>,
    total: impl Fn(&T) -> Option<i64>,
) -> Result<T, E> {
    let Some(totals) = dice.totals() else { return roll(dice) };
    let attempt = |sides: &[u64]| {
        let mut trial = Trial { sides, drawn: Vec::new() };
        let total = roll(&mut trial).ok().and_then(|result| total(&result));
        Attempt { drawn: trial.drawn, total }
    };
    let lowest = attempt(&[]);
    if lowest.drawn.is_empty() {
        return roll(dice);
    }
    let index = totals.made;
    let faces = match totals.called.get(index).copied().flatten() {
        Some(_) if lowest.total.is_none() && lowest.drawn.len() == MOST_DICE => {
            let problem = format!("a `total` can be called for at most {MOST_DICE} dice");
            return Err(DrawError::Formula { problem }.into());
        }
        Some(called) => {
            faces_for(called, &attempt).ok_or(DrawError::NoSuchTotal { total: called, index })?
        }
        None => VecDeque::new(),
    };
    totals.rolling = Some(faces);
    let result = roll(dice)?;
    if let Some(totals) = dice.totals() {
        totals.rolling = None;
        totals.made += 1;
    }
    Ok(result)
}

/// Shows the given sides, counted from 0, and then the lowest.
struct Trial<'a> {
    sides: &'a [u64],
    drawn: Vec<(Die, u64)>,
}

impl Source for Trial<'_> {
    fn draw(&mut self, die: Die) -> Result<Face, DrawError> {
        if self.drawn.len() == MOST_DICE {
            return Err(DrawError::Exhausted { die });
        }
        let side =
            self.sides.get(self.drawn.len()).map_or(0, |&side| side.min(die.sides().get() - 1));
        self.drawn.push((die, side));
        Ok(Face::typed(die.value_of_side(side)))
    }
}

struct Attempt {
    drawn: Vec<(Die, u64)>,
    total: Option<i64>,
}

fn sides_to_try(die: Die) -> impl Iterator<Item = u64> {
    let sides = die.sides().get();
    (0..sides).step_by(sides.div_ceil(MOST_SIDES_TRIED) as usize).chain([sides - 1])
}

/// Starts from the best roll with every die alike, and turns one die at a time while that comes nearer.
fn faces_for(called: i64, attempt: &dyn Fn(&[u64]) -> Attempt) -> Option<VecDeque<i64>> {
    let gap = |tried: &Attempt| tried.total.map_or(u64::MAX, |total| total.abs_diff(called));
    let largest =
        attempt(&[]).drawn.into_iter().map(|(die, _)| die).max_by_key(|die| die.sides())?;
    let mut best = sides_to_try(largest).map(|side| attempt(&[side; MOST_DICE])).min_by_key(gap)?;
    for _ in 0..MOST_DICE {
        let before = gap(&best);
        let mut index = 0;
        while let Some(&(die, side)) = best.drawn.get(index).filter(|_| gap(&best) > 0) {
            let mut sides: Vec<_> = best.drawn.iter().map(|&(_, side)| side).collect();
            let closing = [side.saturating_add(gap(&best)), side.saturating_sub(gap(&best))];
            for side in closing.into_iter().chain(sides_to_try(die)) {
                sides[index] = side;
                best = std::cmp::min_by_key(best, attempt(&sides), gap);
            }
            index += 1;
        }
        if gap(&best) == before {
            break;
        }
    }
    (gap(&best) == 0)
        .then(|| best.drawn.iter().map(|&(die, side)| die.value_of_side(side)).collect())
}
