//! An input that has been read, and the ways to roll it.

use std::fmt;
use std::str::FromStr;

use compact_str::CompactString;
use smallvec::SmallVec;

use super::arithmetic::Operator;
use super::error::{Fault, OrRefuse, refusal};
use super::eval::Roller;
use super::limits::{Cost, Limit};
use super::node::Outcome;
use super::parse::{self, Reading, strict};
use super::roll::{Occasion, Outcomes};
use super::shape::Shape;
use super::syntax::{Amount, Dice, End, Expr, Instruction, Judging, Modifiers, Selection};
use super::{Dialect, Limits, Options, ParseError, Roll, RollError, Rounding, canonical};
use crate::random::Source;

/// Dice ready to roll, any number of times. It shows as its canonical form, and two are equal if
/// they have the same tree, rounding and limits.
///
/// ```
/// use hireling::dice::{Expression, Kind};
/// use hireling::random::TypedFaces;
///
/// let attack: Expression = "D20 + 5".parse()?;
/// assert_eq!(attack.to_string(), "1d20+5");
/// assert_eq!(attack.roll_as(Kind::Advantage, &mut TypedFaces::new([4, 12]))?.total(), Some(17));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Expression {
    /// One or more.
    pub(crate) instructions: SmallVec<[Instruction; 1]>,
    pub(crate) rounding: Rounding,
    pub(crate) limits: Limits,
    pub(super) looks_back: bool,
    canonical: CompactString,
    /// Empty where it would be the canonical form.
    written: CompactString,
    reworded: bool,
}

/// A way to roll an expression. All but the first need its last instruction to give a number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Once, as written.
    #[default]
    Plain,
    /// Twice, keeping the higher total.
    Advantage,
    /// Twice, keeping the lower total.
    Disadvantage,
    /// With twice as many dice in each set, and all else as written.
    Critical,
}

impl Expression {
    /// Reads `text` under these options. All that is needed of them is copied.
    pub fn parse_with(text: &str, options: &Options) -> Result<Self, ParseError> {
        let Options { dialect, limits, definitions, .. } = options;
        parse::check_length(text, limits)?;
        let reading = match dialect {
            Dialect::Pool => parse::pool(text, limits, definitions)?,
            Dialect::Bx => strict::bx(text)?.reading(),
            Dialect::FifthEdition => strict::fifth_edition(text)?,
            Dialect::Knave => strict::knave(text, limits)?,
        };
        let cost = Cost::of_all(reading.instructions.iter().map(|it| &it.expr), 1);
        limits.afford(cost).map_err(|exceeded| ParseError::new(0..text.len(), exceeded))?;
        let rounding = if *dialect == Dialect::Pool { options.rounding } else { Rounding::Down };
        let mut expression = Self::of(reading, text);
        (expression.rounding, expression.limits) = (rounding, *limits);
        Ok(expression)
    }

    #[inline]
    pub(super) fn of(reading: Reading, text: &str) -> Self {
        let Reading { instructions, looks_back, reworded } = reading;
        let canonical = canonical::of(&instructions);
        let written =
            if canonical == text { CompactString::default() } else { tidy(text, &canonical) };
        let reworded =
            reworded && !written.is_empty() && written.replace(['×', 'x'], "*") != canonical;
        let (rounding, limits) = Default::default();
        Self { instructions, rounding, limits, looks_back, canonical, written, reworded }
    }

    /// Rolls it once, drawing every face from `source`.
    #[inline]
    pub fn roll(&self, source: &mut impl Source) -> Result<Roll, RollError> {
        let results = Roller::new(self, source, 1).attempt(&self.instructions)?;
        Ok(self.finish(Occasion::Plain, results, Vec::new()))
    }

    /// Rolls it in the way that `kind` says. The limits hold for all of that together.
    pub fn roll_as(&self, kind: Kind, source: &mut impl Source) -> Result<Roll, RollError> {
        let (occasion, dice_per_die, attempts) = match kind {
            Kind::Plain => return self.roll(source),
            Kind::Advantage => (Occasion::Advantage, 1, 2),
            Kind::Disadvantage => (Occasion::Disadvantage, 1, 2),
            Kind::Critical => (Occasion::Critical, 2, 1),
        };
        let exprs = || self.instructions.iter().map(|instruction| &instruction.expr);
        if exprs().next_back().is_some_and(Expr::is_never_a_number) {
            return Err(refusal(Fault::KindNeedsNumber));
        }
        self.limits.afford(Cost::of_all(exprs(), dice_per_die).times(attempts)).or_refuse()?;
        let mut roller = Roller::new(self, source, dice_per_die);
        let mut attempt = || {
            let results = roller.attempt(&self.instructions)?;
            let total = results.last().and_then(|last| last.node.total());
            Ok((total.ok_or(Fault::KindNeedsNumber).or_refuse()?, results))
        };
        let (first_total, first) = attempt()?;
        if attempts == 1 {
            return Ok(self.finish(occasion, first, Vec::new()));
        }
        let (second_total, second) = attempt()?;
        let second_wins = match kind {
            Kind::Advantage => second_total > first_total,
            _ => second_total < first_total,
        };
        let (kept, dropped) = if second_wins { (second, first) } else { (first, second) };
        Ok(self.finish(occasion, kept, dropped.into_vec()))
    }

    #[inline]
    fn finish(&self, occasion: Occasion, results: Outcomes, dropped: Vec<Outcome>) -> Roll {
        let (canonical, written) = (self.canonical.clone(), self.written.clone());
        Roll { canonical, written, reworded: self.reworded, occasion, results, dropped }
    }
}

/// `text` without spaces or capitals, or nothing where the canonical form is the better caption.
fn tidy(text: &str, canonical: &str) -> CompactString {
    let mut written = CompactString::default();
    if text.contains(['"', '[', '{', ';', '#']) || text.contains("//") {
        return written;
    }
    for word in text.split(|c: char| c.is_whitespace() || c == '\u{feff}') {
        if word.get(..3).is_some_and(|it| ["adv", "dis"].iter().any(|w| it.eq_ignore_ascii_case(w)))
        {
            written.push(' ');
        }
        written.extend(word.chars().map(|c| c.to_ascii_lowercase()));
    }
    let unspaced = canonical.bytes().filter(|byte| *byte != b' ').map(|it| it.to_ascii_lowercase());
    if written.bytes().eq(unspaced) { CompactString::default() } else { written }
}

impl FromStr for Expression {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse_with(text, &Options::default())
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.canonical)
    }
}

impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        (&self.instructions, self.rounding, self.limits)
            == (&other.instructions, other.rounding, other.limits)
    }
}

impl Eq for Expression {}

fn roll_for(occasion: Occasion, expr: Expr, source: &mut impl Source) -> Result<Roll, RollError> {
    Ok(Roll { occasion, ..Expression::of(Reading::of(expr), "").roll(source)? })
}

/// Six ability scores, each the best three of 4d6. Its one output is the list of them.
///
/// ```
/// let mut faces = hireling::random::TypedFaces::new([2, 5, 3, 4].repeat(6));
/// let scores = hireling::dice::scores(&mut faces)?;
/// assert_eq!(scores.outputs()[0].to_string(), "12, 12, 12, 12, 12, 12");
/// # Ok::<(), hireling::dice::RollError>(())
/// ```
pub fn scores(source: &mut impl Source) -> Result<Roll, RollError> {
    let selection = Some(Selection { keeps: true, end: End::Highest, count: 3 });
    let judging = Judging { selection, sort: Some(End::Highest), ..Judging::default() };
    let modifiers = Some(Box::new(Modifiers { judging, ..Modifiers::default() }));
    let score = Expr::Dice(Dice { modifiers, ..Dice::plain(4, Shape::D(6)) });
    roll_for(Occasion::Scores, Expr::Repeat(Box::new(score), Amount::Fixed(6)), source)
}

/// A Hope d12, then a Fear d12, plus `modifier`. [`Roll::dice`] gives the two in that order.
///
/// ```
/// let roll = hireling::dice::duality(2, &mut hireling::random::TypedFaces::new([9, 4]))?;
/// assert_eq!(roll.total(), Some(15));
/// # Ok::<(), hireling::dice::RollError>(())
/// ```
pub fn duality(modifier: i64, source: &mut impl Source) -> Result<Roll, RollError> {
    Limits::default().check(Limit::Number, modifier.unsigned_abs()).or_refuse()?;
    let d12 = || Expr::Dice(Dice::plain(1, Shape::D(12)));
    roll_for(Occasion::Duality, d12().then(Operator::Add, d12()).plus(modifier), source)
}
