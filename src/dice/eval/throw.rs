//! Drawing a set's dice, with their rerolls and explosions. Each die is finished before the next.

use std::collections::BTreeSet;

use super::{Budget, Rolled};
use crate::dice::arithmetic::Undefined;
use crate::dice::error::OrRefuse;
use crate::dice::limits::Limit;
use crate::dice::shape::Shape;
use crate::dice::syntax::{Explosion, Persistence, Throwing};
use crate::dice::{Mark, RolledDie};
use crate::random::{Die, Source};

/// Room set aside at first, whatever count a raised limit lets through.
const MOST_RESERVED: u64 = 1 << 14;

pub(super) struct Thrower<'a, 'b, S> {
    pub source: &'a mut S,
    pub budget: &'a mut Budget<'b>,
    pub shape: Shape,
    pub die: Die,
}

impl<S: Source> Thrower<'_, '_, S> {
    #[inline(always)]
    fn throw(&mut self) -> Rolled<RolledDie> {
        match self.shape.digits() {
            1 => self.source.draw(self.die).map(RolledDie::of).or_refuse(),
            digits => self.throw_digits(digits),
        }
    }

    #[cold]
    fn throw_digits(&mut self, digits: u32) -> Rolled<RolledDie> {
        let digit = |_| self.source.draw(self.die).map(RolledDie::of).or_refuse();
        let digits: Vec<_> = (0..digits).map(digit).collect::<Rolled<_>>()?;
        let read =
            |number: i64, digit: &RolledDie| number.wrapping_mul(10).wrapping_add(digit.value());
        let number = digits.iter().fold(0, read);
        Ok(RolledDie::made_of(digits, number, number))
    }

    #[inline]
    pub fn plainly(&mut self, count: u64) -> Rolled<Vec<RolledDie>> {
        let mut dice = Vec::with_capacity(count.min(MOST_RESERVED) as usize);
        for _ in 0..count {
            dice.push(self.throw()?);
        }
        Ok(dice)
    }

    /// `count` dice under these modifiers, each exploding at most `cap` times.
    pub fn under(&mut self, throwing: &Throwing, count: u64, cap: u64) -> Rolled<Vec<RolledDie>> {
        let expected = count.min(MOST_RESERVED) as usize;
        let mut dice = Vec::with_capacity(expected + expected / 2 + 1);
        let mut shown = throwing.unique.map(|persistence| (persistence, BTreeSet::new()));
        let highest = self.shape.ends().1;
        loop {
            let batch = dice.len();
            for _ in 0..count {
                let first = dice.len();
                let mut die = self.throw()?;
                if batch > 0 {
                    die.mark(Mark::FromExplosion);
                }
                if let Some((persistence, test)) = &throwing.reroll {
                    die = self.reroll(die, *persistence, |face| test.matches(face), &mut dice)?;
                }
                if let Some((persistence, shown)) = &shown {
                    die =
                        self.reroll(die, *persistence, |face| shown.contains(&face), &mut dice)?;
                }
                let face = die.value();
                dice.push(die);
                if let Some(explosion) = &throwing.explosion
                    && explosion.trigger.fires(face, face == highest)
                {
                    self.explode(explosion, cap, &mut dice)?;
                }
                if let Some((_, shown)) = &mut shown {
                    shown.extend(
                        dice[first..].iter().filter(|it| it.is_kept()).map(RolledDie::value),
                    );
                }
            }
            if !throwing.again_while_equal || !mark_if_all_equal(&mut dice[batch..]) {
                return Ok(dice);
            }
            self.budget.spend(Limit::Explosions, count)?;
        }
    }

    /// Sets `die` aside among `dice` for as long as it is `unwanted`, and gives the one that stays.
    fn reroll(
        &mut self,
        mut die: RolledDie,
        persistence: Persistence,
        unwanted: impl Fn(i64) -> bool,
        dice: &mut Vec<RolledDie>,
    ) -> Rolled<RolledDie> {
        while unwanted(die.value()) {
            self.budget.spend(Limit::Rerolls, 1)?;
            die.mark(Mark::Rerolled);
            dice.push(std::mem::replace(&mut die, self.throw()?));
            die.mark(Mark::FromReroll);
            if persistence == Persistence::Once {
                break;
            }
        }
        Ok(die)
    }

    /// Rolls the chain that the last of `dice` has set off.
    fn explode(
        &mut self,
        explosion: &Explosion,
        cap: u64,
        dice: &mut Vec<RolledDie>,
    ) -> Rolled<()> {
        let (first, highest) = (dice.len() - 1, self.shape.ends().1);
        for last in (first..).take(cap.try_into().unwrap_or(usize::MAX)) {
            self.budget.spend(Limit::Explosions, 1)?;
            dice[last].mark(Mark::Exploded);
            let mut added = self.throw()?;
            let face = added.value();
            added.mark(Mark::FromExplosion);
            if explosion.penetrates {
                added.set_value(face.saturating_sub(1));
            }
            dice.push(added);
            if !explosion.trigger.fires(face, face == highest) {
                break;
            }
        }
        if explosion.compounds && dice.len() > first + 1 {
            let compounded = compound(dice.split_off(first))?;
            dice.push(compounded);
        }
        Ok(())
    }
}

fn compound(rolls: Vec<RolledDie>) -> Rolled<RolledDie> {
    let value = rolls.iter().try_fold(0_i64, |sum, roll| sum.checked_add(roll.value()));
    let value = value.ok_or(Undefined::Overflow).or_refuse()?;
    let face = rolls[0].face();
    let origin = [Mark::FromReroll, Mark::FromExplosion].into_iter().find(|&it| rolls[0].is(it));
    let mut die = RolledDie::made_of(rolls, face, value);
    origin.into_iter().chain([Mark::Exploded]).for_each(|mark| die.mark(mark));
    Ok(die)
}

/// Whether the dice that count all show one value, in which case they are marked as exploding.
fn mark_if_all_equal(batch: &mut [RolledDie]) -> bool {
    let mut values = batch.iter().filter(|die| die.is_kept()).map(RolledDie::value);
    let all_equal = values.next().is_some_and(|first| values.all(|value| value == first));
    if all_equal {
        batch.iter_mut().filter(|die| die.is_kept()).for_each(|die| die.mark(Mark::Exploded));
    }
    all_equal
}
