//! Parses the modifiers after a set. They come in any order, each at most once.

use std::ops::Range;

use super::Parser;
use super::cursor::Parsed;
use crate::dice::ParseError;
use crate::dice::condition::{Condition, Scope, Test};
use crate::dice::syntax::{
    Amount, Counting, End, Explosion, Look, Modifiers, RerollMode, Selection, Trigger,
};

const LONGEST_LOOK: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Target {
    Dice,
    Pool,
    Custom,
}

/// A kind of modifier. A set takes at most one of each.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Slot {
    Reroll,
    Unique,
    Explosion,
    Again,
    Floor,
    Ceiling,
    Transforms,
    Filter,
    Selection,
    Counting,
    Failure,
    CriticalSuccess,
    CriticalFailure,
    Looks,
    Sort,
}

impl Slot {
    fn rolls_dice(self) -> bool {
        matches!(self, Self::Reroll | Self::Unique | Self::Explosion | Self::Again)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Reroll => "reroll",
            Self::Unique => "`u`",
            Self::Explosion => "explosion",
            Self::Again => "`t`",
            Self::Floor => "`min`",
            Self::Ceiling => "`max`",
            Self::Transforms => "`t[…]`",
            Self::Filter => "filter",
            Self::Selection => "keep, drop, `adv` or `dis`",
            Self::Counting => "count of successes, sets (`o`) or groups (`g`)",
            Self::Failure => "count of failures",
            Self::CriticalSuccess => "`cs`",
            Self::CriticalFailure => "`cf`",
            Self::Looks => "`look`",
            Self::Sort => "sort",
        }
    }
}

/// The modifiers parsed so far. `failure` waits until the end, since `f1` may come before `>=7`.
struct Gathered<'a> {
    modifiers: Box<Modifiers>,
    target: Target,
    /// How many dice there are, where the set says so.
    count: Option<&'a mut Amount>,
    failure: Option<(Test, Range<usize>)>,
}

impl Parser<'_> {
    #[inline]
    pub(super) fn modifiers(
        &mut self,
        target: Target,
        count: Option<&mut Amount>,
    ) -> Parsed<Option<Box<Modifiers>>> {
        match self.next_slot() {
            None => Ok(None),
            Some(_) if target == Target::Custom => {
                Err(self.cursor.error("a custom die takes no modifier; remove it"))
            }
            first => self.gather(first, target, count).map(Some),
        }
    }

    fn gather(
        &mut self,
        mut next: Option<Slot>,
        target: Target,
        count: Option<&mut Amount>,
    ) -> Parsed<Box<Modifiers>> {
        let mut gathered = Gathered { modifiers: Box::default(), target, count, failure: None };
        let mut filled = 0_u16;
        while let Some(slot) = next {
            let start = self.cursor.at;
            self.modifier(slot, &mut gathered)?;
            if slot.rolls_dice() && target == Target::Pool {
                let message = "lists, groups and `@` roll no dice; put this on the dice themselves";
                return Err(self.cursor.error_from(start, message));
            }
            if filled & 1 << slot as u16 != 0 {
                let message = format!("a set takes only one {}; remove one", slot.name());
                return Err(self.cursor.error_from(start, message));
            }
            let scoring = &gathered.modifiers.scoring;
            if scoring.floor.zip(scoring.ceiling).is_some_and(|(floor, ceiling)| floor > ceiling) {
                return Err(self.cursor.error_from(start, "`min` is above `max`; swap them"));
            }
            filled |= 1 << slot as u16;
            next = self.next_slot();
        }
        if let Some((test, span)) = gathered.failure {
            let Some(Counting::Successes { failure, .. }) =
                &mut gathered.modifiers.scoring.counting
            else {
                let message =
                    "failures are taken from successes; count those too, as in `6d10>=7f1`";
                return Err(ParseError::new(span, message));
            };
            *failure = Some(test);
        }
        Ok(gathered.modifiers)
    }

    /// Which modifier comes next, if any. It consumes only spaces.
    #[inline]
    fn next_slot(&mut self) -> Option<Slot> {
        let first = self.cursor.peek();
        Some(match (first, self.cursor.adjacent(1)) {
            (b'a', b'd') if self.cursor.adjacent(2) == b'v' => Slot::Selection,
            (b'k' | b'd', _) => Slot::Selection,
            (b'!' | b'a', _) => Slot::Explosion,
            (b'r', _) => Slot::Reroll,
            (b'u', _) => Slot::Unique,
            (b'm', _) if self.cursor.sees(&["min"]) => Slot::Floor,
            (b'm', _) if self.cursor.sees(&["max"]) => Slot::Ceiling,
            (b'l', _) if self.cursor.sees(&["look"]) => Slot::Looks,
            (b't', _) if self.cursor.sees(&["t", "["]) => Slot::Transforms,
            (b't', _) => Slot::Again,
            (b'f', _) if self.cursor.sees(&["f", "["]) => Slot::Filter,
            (b'f', _) => Slot::Failure,
            (b'c', b's') => Slot::CriticalSuccess,
            (b'c', b'f') => Slot::CriticalFailure,
            (b'c' | b'o' | b'g' | b'<' | b'>' | b'=', _) => Slot::Counting,
            (b's', _) if !self.sees_switch() => Slot::Sort,
            _ => return None,
        })
    }

    fn modifier(&mut self, slot: Slot, gathered: &mut Gathered) -> Parsed<()> {
        let start = self.cursor.at;
        let Modifiers { throwing, scoring } = &mut *gathered.modifiers;
        match slot {
            Slot::Reroll => throwing.reroll = Some(self.reroll()?),
            Slot::Unique => throwing.unique = Some(self.unique()),
            Slot::Explosion => throwing.explosion = Some(self.explosion()?),
            Slot::Again => throwing.again_while_equal = self.cursor.eat(b't'),
            Slot::Floor => scoring.floor = Some(self.bound("min")?),
            Slot::Ceiling => scoring.ceiling = Some(self.bound("max")?),
            Slot::Transforms => scoring.transforms = self.transforms()?,
            Slot::Filter => {
                self.cursor.bump();
                scoring.filter = Some(self.bracketed_condition(&Scope::WRITTEN)?);
            }
            Slot::Selection => {
                let count = gathered.count.as_deref_mut();
                scoring.selection = Some(self.selection(gathered.target, count)?);
            }
            Slot::Counting => scoring.counting = Some(self.counting()?),
            Slot::Failure => {
                self.cursor.bump();
                let test = self.required_threshold("the faces that fail, as in `f1`")?;
                gathered.failure = Some((test, start..self.cursor.at));
            }
            Slot::CriticalSuccess => scoring.critical_success = Some(self.critical("cs")?),
            Slot::CriticalFailure => scoring.critical_failure = Some(self.critical("cf")?),
            Slot::Looks => scoring.looks = self.looks()?,
            Slot::Sort => scoring.sort = Some(self.sort()),
        }
        Ok(())
    }

    fn required_threshold(&mut self, wanted: &str) -> Parsed<Test> {
        self.threshold()?.ok_or_else(|| self.cursor.expected(wanted))
    }

    fn trigger(&mut self) -> Parsed<Trigger> {
        Ok(self.threshold()?.map_or(Trigger::Extreme, Trigger::On))
    }

    fn reroll(&mut self) -> Parsed<(RerollMode, Test)> {
        self.cursor.bump();
        let once = self.cursor.eat_adjacent(b'o');
        let test = self.required_threshold("the faces to reroll, as in `r1` or `r<3`")?;
        Ok((if once { RerollMode::Once } else { RerollMode::Repeatedly }, test))
    }

    fn unique(&mut self) -> RerollMode {
        self.cursor.bump();
        let after_u = self.cursor.at;
        if self.cursor.eat_adjacent(b'o') && !matches!(self.cursor.peek(), b'0'..=b'9' | b'[') {
            return RerollMode::Once;
        }
        self.cursor.at = after_u;
        RerollMode::Repeatedly
    }

    fn explosion(&mut self) -> Parsed<Explosion> {
        if self.cursor.eat(b'a') {
            let test = self.required_threshold("the faces that add a die, as in `a10`")?;
            let trigger = Trigger::On(test);
            let cap = Some(Amount::Fixed(1));
            return Ok(Explosion { compounds: true, penetrates: false, trigger, cap });
        }
        self.cursor.bump();
        let compounds = self.cursor.eat_adjacent(b'!');
        let penetrates = self.cursor.eat_adjacent(b'p');
        let trigger = self.trigger()?;
        let start = self.cursor.start();
        let mut cap = None;
        if self.cursor.peek() == b'(' {
            let expr = self.parenthesised()?;
            cap = Some(self.amount(expr, "cap on explosions", start)?);
        }
        Ok(Explosion { compounds, penetrates, trigger, cap })
    }

    fn bound(&mut self, word: &str) -> Parsed<i64> {
        self.cursor.eat_word(word);
        self.cursor.signed("a number, as in `min2` or `max5`")
    }

    fn transforms(&mut self) -> Parsed<Vec<(Condition, i64)>> {
        const WANTED: &str = "`:` and the new value, as in `t[>5:15]`";
        self.cursor.bump();
        self.cursor.eat(b'[');
        let mut transforms = Vec::new();
        while transforms.is_empty() || self.cursor.eat(b',') {
            let condition = self.condition(&[Scope::Face])?;
            self.cursor.expect(b':', WANTED)?;
            transforms.push((condition, self.cursor.signed("the new value, as in `t[>5:15]`")?));
        }
        self.cursor.expect(b']', "a comma, or `]`").map(|()| transforms)
    }

    fn selection(&mut self, target: Target, dice: Option<&mut Amount>) -> Parsed<Selection> {
        let start = self.cursor.at;
        for (word, end) in [("adv", End::Highest), ("dis", End::Lowest)] {
            if self.cursor.eat_word(word) {
                let Some(dice @ Amount::Fixed(1)) = dice.filter(|_| target == Target::Dice) else {
                    let message = format!(
                        "`{word}` needs a single die, as in `d20 {word}`; or use `kh`, `kl`"
                    );
                    return Err(self.cursor.error_from(start, message));
                };
                *dice = Amount::Fixed(2);
                return Ok(Selection { keeps: true, end, count: 1 });
            }
        }
        let keeps = self.cursor.peek() == b'k';
        self.cursor.bump();
        let end = match self.cursor.peek() {
            b'h' => Some(End::Highest),
            b'l' if !self.cursor.sees(&["look"]) => Some(End::Lowest),
            _ => None,
        };
        if end.is_some() {
            self.cursor.bump();
        }
        let count = match self.cursor.positive("number to keep or drop")? {
            None if !keeps && end.is_none() => {
                return Err(self.cursor.expected("how many to drop, as in `d1`, `dl1` or `dh1`"));
            }
            count => count.unwrap_or(1),
        };
        let too_many = |dice: &u64| count > dice - u64::from(!keeps);
        if let Some(dice) = dice.and_then(|dice| dice.fixed()).filter(too_many) {
            let message = match (keeps, dice) {
                (true, 1) => format!("cannot keep {count} of 1 die; roll more"),
                (true, _) => format!("cannot keep {count} of {dice} dice; keep 1 to {dice}"),
                (false, 1) => "cannot drop the only die; roll more".to_owned(),
                (false, _) => format!("cannot drop {count} of {dice} dice; leave at least one"),
            };
            return Err(self.cursor.error_from(start, message));
        }
        let end = end.unwrap_or(if keeps { End::Highest } else { End::Lowest });
        Ok(Selection { keeps, end, count })
    }

    fn counting(&mut self) -> Parsed<Counting> {
        if self.cursor.eat(b'g') {
            let reaching = self.cursor.positive("sum of a group")?;
            let missing = || self.cursor.expected("the sum to reach, as in `g10`");
            return Ok(Counting::Groups { reaching: reaching.ok_or_else(missing)? });
        }
        if self.cursor.eat(b'o') {
            let width = self.cursor.positive("width of a set")?.unwrap_or(2);
            let of = if self.cursor.peek() == b'[' { self.threshold()? } else { None };
            return Ok(Counting::Occurrences { width, of });
        }
        let success = match self.cursor.eat(b'c') {
            true => self.bracketed_condition(&Scope::WRITTEN)?,
            false => Condition::on_value(self.comparison_with_number()?),
        };
        Ok(Counting::Successes { success, failure: None })
    }

    fn critical(&mut self, word: &str) -> Parsed<Trigger> {
        self.cursor.eat_word(word);
        self.trigger()
    }

    fn looks(&mut self) -> Parsed<Vec<Look>> {
        self.cursor.eat_word("look");
        self.cursor.expect(b'[', "styles in brackets, as in `look[2:accent,muted]`")?;
        let mut looks: Vec<Look> = Vec::new();
        while looks.is_empty() || self.cursor.eat(b',') {
            if looks.last().is_some_and(|look| look.dice.is_none()) {
                let message =
                    "a style without a count takes all the rest; put it last, or count it";
                return Err(self.cursor.error(message));
            }
            let dice = self.cursor.positive("count of a look")?;
            if dice.is_some() {
                self.cursor.expect(b':', "`:` and a style, as in `look[2:accent]`")?;
            }
            if !self.cursor.peek().is_ascii_lowercase() || !self.cursor.adjacent(0).is_ascii() {
                return Err(self
                    .cursor
                    .expected("a style that starts with a letter, as `accent` does"));
            }
            let start = self.cursor.at;
            while matches!(self.cursor.adjacent(0), b'a'..=b'z' | b'0'..=b'9' | b'-') {
                self.cursor.bump();
            }
            let token = self.cursor.text[start..self.cursor.at].to_ascii_lowercase();
            if token.len() > LONGEST_LOOK {
                let message = format!("a style has at most {LONGEST_LOOK} characters; shorten it");
                return Err(self.cursor.error_from(start, message));
            }
            looks.push(Look { dice, token: token.into() });
        }
        self.cursor.expect(b']', "a comma, or `]`").map(|()| looks)
    }

    fn sort(&mut self) -> End {
        self.cursor.bump();
        if self.cursor.eat_adjacent(b'd') {
            return End::Highest;
        }
        self.cursor.eat_adjacent(b'a');
        End::Lowest
    }
}
