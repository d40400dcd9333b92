//! Parses sets: dice to roll, and pools of values that take modifiers as dice do.

use super::Parser;
use super::cursor::Parsed;
use super::modifiers::Target;
use super::thousands::Comma;
use crate::dice::limits::Limit;
use crate::dice::shape::Shape;
use crate::dice::syntax::{Amount, Dice, Expr, Members, Pool, Sides};

impl Parser<'_> {
    /// Parses a set of dice. The cursor must be at its `d`.
    pub(super) fn dice(&mut self, count: Amount, place: &mut Expr, start: usize) -> Parsed<()> {
        self.cursor.bump();
        *place = Expr::Dice(Dice { count, sides: Sides::Fixed(Shape::Fudge), modifiers: None });
        let Expr::Dice(Dice { count, sides, modifiers }) = place else { return Ok(()) };
        self.sides(sides)?;
        self.cursor.check(Limit::Dice, count.least(), start)?;
        let target = if matches!(sides, Sides::Custom(_)) { Target::Custom } else { Target::Dice };
        self.follows_a_set |= !matches!(&sides, Sides::Custom(die) if !die.has_values());
        *modifiers = self.modifiers(target, Some(count))?;
        if let Some(modifiers) = modifiers.as_ref().filter(|it| !it.throwing.is_plain()) {
            let shape = match sides {
                Sides::Fixed(shape) => *shape,
                // Rolled sides are checked at roll time. Until then, the widest die lets the count alone be checked.
                _ => Shape::Range(i64::MIN, i64::MAX),
            };
            let ends = shape.check_finite(&modifiers.throwing, count.fixed());
            ends.map_err(|endless| self.cursor.error_from(start, endless))?;
        }
        Ok(())
    }

    #[inline]
    fn sides(&mut self, place: &mut Sides) -> Parsed<()> {
        if self.cursor.eat_adjacent(b'f') {
            return self.fudge().map(|shape| *place = Sides::Fixed(shape));
        }
        let start = self.cursor.start();
        let mut number = self.cursor.positive("number of sides")?;
        if self.cursor.adjacent(0) == b',' && self.cursor.adjacent(1) == b'0' {
            number = self.thousands(start, Comma::Separator)?.map(i64::unsigned_abs).or(number);
        }
        match number {
            Some(66) => *place = Sides::Fixed(Shape::D66),
            Some(666) => *place = Sides::Fixed(Shape::D666),
            Some(sides) => *place = Sides::Fixed(Shape::D(sides.cast_signed())),
            None => *place = self.unnumbered_sides(start)?,
        }
        let Sides::Fixed(shape) = place else { return Ok(()) };
        let sides = shape.die().map_or(u64::MAX, |die| die.sides().get());
        self.cursor.check(Limit::Sides, sides, start)
    }

    #[inline(never)]
    fn unnumbered_sides(&mut self, start: usize) -> Parsed<Sides> {
        if self.cursor.eat(b'%') {
            return Ok(Sides::Fixed(Shape::D(100)));
        }
        match self.cursor.peek() {
            b'[' => self.range_of_faces().map(Sides::Fixed),
            b'{' => self.custom_die().map(Sides::Custom),
            b'(' => {
                let sides = self.parenthesised()?;
                Ok(match self.amount(sides, "number of sides", start)? {
                    Amount::Fixed(sides) => Sides::Fixed(Shape::with_sides(sides.cast_signed())),
                    Amount::Rolled(sides) => Sides::Rolled(sides),
                })
            }
            _ => Err(self.cursor.expected("sides, as in `d6`, `d%`, `dF` or `d[0..9]`")),
        }
    }

    fn fudge(&mut self) -> Parsed<Shape> {
        let start = self.cursor.start();
        if !self.cursor.eat(b'.') {
            return Ok(Shape::Fudge);
        }
        match self.cursor.number()? {
            Some(1) => Ok(Shape::SparseFudge),
            Some(2) => Ok(Shape::Fudge),
            _ => Err(self.cursor.error_from(start, "a Fudge die is `dF`, `dF.1` or `dF.2`")),
        }
    }

    fn range_of_faces(&mut self) -> Parsed<Shape> {
        const WANTED: &str = "a range of faces, as in `d[0..9]`";
        self.cursor.bump();
        let start = self.cursor.start();
        let lowest = self.cursor.signed(WANTED)?;
        let highest = self.cursor.range_end(lowest, start)?;
        let highest = highest.ok_or_else(|| self.cursor.expected(WANTED))?;
        self.cursor.expect(b']', "`]` after the range")?;
        Ok(Shape::Range(lowest, highest))
    }

    pub(super) fn pool(&mut self) -> Parsed<Expr> {
        let members = self.members()?;
        let mut count = match &members {
            Members::Numbers(numbers) => Some(Amount::Fixed(numbers.len() as u64)),
            Members::Totals(totals) => Some(Amount::Fixed(totals.len() as u64)),
            _ => None,
        };
        self.follows_a_set = true;
        let modifiers = self.modifiers(Target::Pool, count.as_mut())?;
        let scoring = modifiers.map(|modifiers| modifiers.scoring).unwrap_or_default();
        Ok(Expr::Pool(Box::new(Pool { members, scoring })))
    }

    fn members(&mut self) -> Parsed<Members> {
        let opener = self.cursor.peek();
        let start = self.cursor.at;
        self.cursor.bump();
        match opener {
            b'[' => self.numbers().map(Members::Numbers),
            b'{' => {
                let totals = self.arguments()?;
                self.cursor.expect(b'}', "a comma, or `}` to close the group")?;
                Ok(Members::Totals(totals))
            }
            b'@' => match self.cursor.adjacent_number()? {
                Some(number) => Ok(Members::Bound(vec![self.instruction_with_dice(number, start)?])),
                None if self.follows_a_set => {
                    self.needs_memory = true;
                    Ok(Members::PreviousSet)
                }
                None => Err(self.cursor.error_from(
                    start,
                    "`@` needs dice before it in this instruction; for an earlier one's, write `@1`",
                )),
            },
            b'b' => self.instructions().map(Members::Bound),
            _ => {
                let instructions = self.instructions()?;
                self.merged.extend(&instructions);
                Ok(Members::Merged(instructions))
            }
        }
    }

    fn numbers(&mut self) -> Parsed<Vec<i64>> {
        let mut numbers = Vec::new();
        while numbers.is_empty() || self.cursor.eat(b',') {
            numbers.push(self.cursor.signed("a number, as in `[10,25,43]`")?);
        }
        self.cursor.expect(b']', "a comma, or `]` to close the list").map(|()| numbers)
    }

    fn instructions(&mut self) -> Parsed<Vec<usize>> {
        self.cursor.expect(b'[', "`[`")?;
        let mut instructions = Vec::new();
        while instructions.is_empty() || self.cursor.eat(b',') {
            let start = self.cursor.start();
            let number = self.cursor.signed("an instruction's number, as in `b[1,2]`")?;
            let instruction = self.instruction_with_dice(number, start)?;
            if instructions.contains(&instruction) {
                return Err(self
                    .cursor
                    .error_from(start, "this instruction is named twice; remove one"));
            }
            instructions.push(instruction);
        }
        self.cursor.expect(b']', "a comma, or `]` to close the list").map(|()| instructions)
    }
}
