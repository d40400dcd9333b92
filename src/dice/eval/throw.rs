//! Drawing a set's dice, with their rerolls and explosions. Each die is finished before the next.

use std::collections::BTreeSet;

use super::{Budget, Rolled};
use crate::dice::arithmetic::Undefined;
use crate::dice::dice_list::DiceList;
use crate::dice::error::OrRefuse;
use crate::dice::limits::Limit;
use crate::dice::node::{Node, Set};
use crate::dice::shape::Shape;
use crate::dice::syntax::{Amount, Dice, Explosion, RerollMode, Sides, Throwing, Trigger};
use crate::dice::{Mark, RolledDie};
use crate::random::{Die, Face, Source};

pub(super) struct Thrower<'a, 'b, S> {
    pub source: &'a mut S,
    pub budget: &'a mut Budget<'b>,
    pub shape: Shape,
    pub die: Die,
}

impl<S: Source> Thrower<'_, '_, S> {
    /// Adds one die to `dice`, and gives its face.
    #[inline(always)]
    fn throw(&mut self, dice: &mut Vec<RolledDie>) -> Rolled<i64> {
        match self.shape.digits() {
            1 => draw(self.source, self.die, dice),
            digits => self.throw_digits(digits, dice),
        }
    }

    #[cold]
    fn throw_digits(&mut self, count: u32, dice: &mut Vec<RolledDie>) -> Rolled<i64> {
        let mut digits = Vec::new();
        let mut number = 0_i64;
        for _ in 0..count {
            number =
                number.wrapping_mul(10).wrapping_add(draw(self.source, self.die, &mut digits)?);
        }
        dice.push(RolledDie::made_of(digits, number, number));
        Ok(number)
    }

    /// The fast path for a simple `!`. Each face becomes a die of its own, so all the dice that are
    /// still owed can be drawn in one batch.
    #[inline(never)]
    fn exploding(
        &mut self,
        trigger: &Trigger,
        count: u64,
        dice: &mut Vec<RolledDie>,
    ) -> Rolled<i128> {
        let highest = self.die.highest();
        let mut sum = 0;
        let mut owed = count;
        let mut follows_explosion = false;
        while owed > 0 {
            dice.reserve(owed as usize);
            draw_many(self.source, self.die, std::mem::take(&mut owed), dice, |face| {
                let explodes = trigger.fires(face.value, face.value == highest);
                let mut die = RolledDie::of(face);
                die.mark_if(explodes, Mark::Exploded);
                die.mark_if(
                    std::mem::replace(&mut follows_explosion, explodes),
                    Mark::FromExplosion,
                );
                sum += i128::from(face.value);
                owed += u64::from(explodes);
                die
            })?;
            self.budget.spend(Limit::Explosions, owed)?;
        }
        Ok(sum)
    }

    /// Rolls `count` dice into `dice`, each exploding at most `cap` times, and returns their sum.
    #[inline(always)]
    pub fn roll_dice(
        &mut self,
        throwing: &Throwing,
        count: u64,
        cap: u64,
        dice: &mut Vec<RolledDie>,
    ) -> Rolled<i128> {
        *dice = Vec::with_capacity(count as usize + count as usize / 2 + 1);
        match throwing {
            Throwing {
                reroll: None,
                unique: None,
                explosion:
                    Some(Explosion { compounds: false, penetrates: false, trigger, cap: None }),
                again_while_equal: false,
            } if self.shape.digits() == 1 => self.exploding(trigger, count, dice),
            _ => self.one_by_one(throwing, count, cap, dice),
        }
    }

    #[inline(never)]
    fn one_by_one(
        &mut self,
        throwing: &Throwing,
        count: u64,
        cap: u64,
        dice: &mut Vec<RolledDie>,
    ) -> Rolled<i128> {
        let mut sum = 0;
        let mut shown = throwing.unique.map(|mode| (mode, BTreeSet::new()));
        let highest = self.shape.ends().1;
        loop {
            let batch = dice.len();
            for _ in 0..count {
                let first = dice.len();
                let mut face = self.throw(dice)?;
                if batch > 0 {
                    mark_last(dice, Mark::FromExplosion);
                }
                if let Some((mode, test)) = &throwing.reroll {
                    face = self.reroll(face, *mode, |face| test.matches(face), dice)?;
                }
                if let Some((mode, shown)) = &shown {
                    face = self.reroll(face, *mode, |face| shown.contains(&face), dice)?;
                }
                sum += i128::from(face);
                if let Some(explosion) = &throwing.explosion
                    && explosion.trigger.fires(face, face == highest)
                {
                    sum += self.explode(explosion, cap, dice)?;
                }
                if let Some((_, shown)) = &mut shown {
                    let kept = dice[first..].iter().filter(|die| die.is_kept());
                    shown.extend(kept.map(RolledDie::value));
                }
            }
            if !throwing.again_while_equal || !mark_if_all_equal(&mut dice[batch..]) {
                return Ok(sum);
            }
            self.budget.spend(Limit::Explosions, count)?;
        }
    }

    /// Replaces the last of `dice` while its `face` is `unwanted`, and gives the face that stays.
    #[inline(never)]
    fn reroll(
        &mut self,
        mut face: i64,
        mode: RerollMode,
        unwanted: impl Fn(i64) -> bool,
        dice: &mut Vec<RolledDie>,
    ) -> Rolled<i64> {
        while unwanted(face) {
            self.budget.spend(Limit::Rerolls, 1)?;
            mark_last(dice, Mark::Rerolled);
            face = self.throw(dice)?;
            mark_last(dice, Mark::FromReroll);
            if mode == RerollMode::Once {
                break;
            }
        }
        Ok(face)
    }

    /// Rolls the explosions of the last of `dice`, and returns the sum that they add.
    #[inline(always)]
    fn explode(
        &mut self,
        explosion: &Explosion,
        cap: u64,
        dice: &mut Vec<RolledDie>,
    ) -> Rolled<i128> {
        let mut sum = 0;
        let first = dice.len() - 1;
        let highest = self.shape.ends().1;
        for _ in 0..cap {
            self.budget.spend(Limit::Explosions, 1)?;
            mark_last(dice, Mark::Exploded);
            let face = self.throw(dice)?;
            mark_last(dice, Mark::FromExplosion);
            if let Some(added) = dice.last_mut().filter(|_| explosion.penetrates) {
                added.set_value(face.saturating_sub(1));
            }
            sum += i128::from(face) - i128::from(explosion.penetrates);
            if !explosion.trigger.fires(face, face == highest) {
                break;
            }
        }
        if explosion.compounds && dice.len() > first + 1 {
            let compounded = compound(dice.split_off(first))?;
            dice.push(compounded);
        }
        Ok(sum)
    }
}

/// Adds `count` dice, each made of its face by `make`. `room` must be able to hold them.
#[inline(always)]
fn draw_many(
    source: &mut impl Source,
    die: Die,
    count: u64,
    room: &mut Vec<RolledDie>,
    mut make: impl FnMut(Face) -> RolledDie,
) -> Rolled<()> {
    // A local, so that its length stays in a register.
    let mut dice = std::mem::take(room);
    let drawn = source.draw_each(die, count, |face| {
        // This is always true. Testing it lets the compiler leave the code to grow the vector out of the loop.
        if dice.len() < dice.capacity() {
            add(face, &mut make, &mut dice);
        }
    });
    *room = dice;
    drawn.or_refuse()
}

/// Dice numbered from 1 that neither reroll nor explode, and whose sum cannot overflow.
#[derive(Clone, Copy)]
pub(crate) struct PlainDice {
    pub(super) count: u32,
    sides: u32,
}

impl PlainDice {
    #[inline(always)]
    pub fn of(dice: &Dice) -> Option<Self> {
        let Dice { count: Amount::Fixed(count), sides: Sides::Fixed(Shape::D(sides)), .. } = *dice
        else {
            return None;
        };
        if dice.modifiers.as_ref().is_some_and(|it| !it.throwing.is_plain()) {
            return None;
        }
        Some(Self { count: u16::try_from(count).ok()?.into(), sides: sides.try_into().ok()? })
    }

    #[inline(always)]
    pub fn roll(self, source: &mut impl Source) -> Rolled<Node> {
        let mut total = 0;
        let dice = self.draw(source, &mut total)?.into_vec();
        let of = Some(Shape::D(self.sides.into()));
        Ok(Node::Set(Set { of, dice: DiceList::as_drawn(dice), total, details: None }))
    }

    /// Not inlined, so that its loop has the registers to itself. It returns a boxed slice, which fits
    /// in two registers, where a `Vec` would be copied through memory.
    #[inline(never)]
    fn draw(self, source: &mut impl Source, total: &mut i64) -> Rolled<Box<[RolledDie]>> {
        let mut dice = Vec::with_capacity(self.count as usize);
        if let Some(die) = Die::sided(self.sides) {
            draw_many(source, die, self.count.into(), &mut dice, |face| {
                *total = total.wrapping_add(face.value);
                RolledDie::of(face)
            })?;
        }
        Ok(dice.into_boxed_slice())
    }
}

#[inline(always)]
fn draw(source: &mut impl Source, die: Die, dice: &mut Vec<RolledDie>) -> Rolled<i64> {
    let face = source.draw(die).or_refuse()?;
    add(face, RolledDie::of, dice);
    Ok(face.value)
}

/// Faster than `push`: `extend` makes room first, so the die is built in place and not copied.
#[inline(always)]
fn add(face: Face, make: impl FnMut(Face) -> RolledDie, dice: &mut Vec<RolledDie>) {
    dice.extend([face].into_iter().map(make));
}

#[inline]
fn mark_last(dice: &mut [RolledDie], mark: Mark) {
    if let Some(last) = dice.last_mut() {
        last.mark(mark);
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
