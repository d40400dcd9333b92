//! Knave's one mechanic: a d20 and a bonus that must beat a number.

use crate::random::{DrawError, Source};
use crate::rules::check::{Cause, Check, Critical, Edge, Terms};

/// What a save must beat when nothing opposes it.
pub const USUAL_TARGET: i32 = 15;

/// How a saving throw came out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Save {
    /// Whether the total was greater than the target.
    pub success: bool,
    /// Set by a natural 20 or 1. It does not change `success`.
    pub critical: Option<Critical>,
    /// The d20 that counted, then any that advantage or disadvantage set aside.
    pub dice: Vec<i32>,
    /// The die that counted, with the bonus.
    pub total: i32,
}

/// Rolls d20 + `bonus`, which must be greater than `target`.
///
/// ```
/// use hireling::random::TypedFaces;
/// use hireling::rules::{Edge, knave};
///
/// let save = knave::saving_throw(2, knave::USUAL_TARGET, Edge::Advantage, &mut TypedFaces::new([3, 14]))?;
/// assert!(save.success);
/// assert_eq!((save.total, save.dice), (16, vec![14, 3]));
/// # Ok::<(), hireling::random::DrawError>(())
/// ```
pub fn saving_throw(
    bonus: i32,
    target: i32,
    edge: Edge,
    dice: &mut dyn Source,
) -> Result<Save, DrawError> {
    let Check { throw, unused, success, critical, .. } =
        beat(Terms::default().with(Cause::Referee, bonus), target, edge, dice)?;
    let total = throw.total().saturating_add(bonus);
    Ok(Save {
        success,
        critical,
        dice: [throw].iter().chain(&unused).map(|die| die.total()).collect(),
        total,
    })
}

/// A save against the defence of someone with `opposing_bonus`.
///
/// ```
/// use hireling::random::TypedFaces;
/// use hireling::rules::{Critical, Edge, knave};
///
/// let save = knave::opposed_save(0, 10, Edge::None, &mut TypedFaces::new([20]))?;
/// assert_eq!((save.success, save.critical), (false, Some(Critical::Success)));
/// # Ok::<(), hireling::random::DrawError>(())
/// ```
pub fn opposed_save(
    bonus: i32,
    opposing_bonus: i32,
    edge: Edge,
    dice: &mut dyn Source,
) -> Result<Save, DrawError> {
    saving_throw(bonus, defence(opposing_bonus), edge, dice)
}

/// The defence that goes with a bonus.
pub fn defence(bonus: i32) -> i32 {
    bonus.saturating_add(10)
}

pub(super) fn beat(
    terms: Terms,
    target: i32,
    edge: Edge,
    dice: &mut dyn Source,
) -> Result<Check, DrawError> {
    Ok(edge.d20(terms, target.saturating_add(1), dice)?.with_criticals(20, 1))
}
