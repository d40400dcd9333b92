//! The rolls that take no expression.

use super::arithmetic::Operator;
use super::error::OrRefuse;
use super::limits::Limit;
use super::parse::ParsedInput;
use super::roll::RollKind;
use super::shape::Shape;
use super::syntax::{Amount, Dice, End, Expr, Modifiers, Scoring, Selection};
use super::{Expression, Limits, Roll, RollError};
use crate::random::Source;

/// Six ability scores, each the best three of 4d6. Its one output is the list of them.
///
/// ```
/// let mut faces = hireling::random::TypedFaces::new([2, 5, 3, 4].repeat(6));
/// let scores = hireling::dice::scores(&mut faces)?;
/// assert_eq!(scores.outputs()[0].to_string(), "12, 12, 12, 12, 12, 12");
/// # Ok::<(), hireling::dice::RollError>(())
/// ```
pub fn scores(source: &mut impl Source) -> Result<Roll, RollError> {
    Ok(Roll { kind: RollKind::Scores, ..scores_expression().roll(source)? })
}

pub(crate) fn scores_expression() -> Expression {
    let selection = Some(Selection { keeps: true, end: End::Highest, count: 3 });
    let scoring = Scoring { selection, sort: Some(End::Highest), ..Scoring::default() };
    let modifiers = Some(Box::new(Modifiers { scoring, ..Modifiers::default() }));
    let score = Expr::Dice(Dice { modifiers, ..Dice::plain(4, Shape::D(6)) });
    Expression::of(ParsedInput::of(Expr::Repeat(Box::new(score), Amount::Fixed(6))), "")
}

/// A Hope d12, then a Fear d12, plus `modifier`. [`Roll::dice`] gives the two in that order.
///
/// ```
/// let roll = hireling::dice::duality(2, &mut hireling::random::TypedFaces::new([9, 4]))?;
/// assert_eq!(roll.total(), Some(15));
/// # Ok::<(), hireling::dice::RollError>(())
/// ```
pub fn duality(modifier: i64, source: &mut impl Source) -> Result<Roll, RollError> {
    Ok(Roll { kind: RollKind::Duality, ..duality_expression(modifier)?.roll(source)? })
}

pub(crate) fn duality_expression(modifier: i64) -> Result<Expression, RollError> {
    Limits::default().check(Limit::Number, modifier.unsigned_abs()).or_refuse()?;
    let d12 = || Expr::Dice(Dice::plain(1, Shape::D(12)));
    Ok(Expression::of(ParsedInput::of(d12().then(Operator::Add, d12()).plus(modifier)), ""))
}
