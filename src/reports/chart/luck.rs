//! How lucky a roll was.

use super::percent;
use crate::dice::roll::RollKind;
use crate::dice::{Definitions, Expression, Kind, Options, Roll};
use crate::narration::markup::{Line, Role};
use crate::odds::Odds;

/// Where a roll stands among those that it might have been, if that is quick to work out.
pub(crate) fn luck(roll: &Roll, known: &Definitions) -> Option<Line> {
    let kind = match roll.kind {
        RollKind::Advantage => Kind::Advantage,
        RollKind::Disadvantage => Kind::Disadvantage,
        RollKind::Critical => Kind::Critical,
        RollKind::Plain | RollKind::Scores | RollKind::Duality => Kind::Plain,
    };
    let expression =
        Expression::parse_with(roll.canonical(), &Options::default().definitions(known.clone()))
            .ok()?;
    let odds = Odds::if_quick(&expression, kind)?;
    let total = roll.total()?;
    let as_high = odds.at_least(total);
    let as_low = odds.at_most(total);
    let role = |chance, rare| if chance <= 0.1 + 1e-9 { rare } else { Role::Muted };
    match (as_high < 0.5, as_low < 0.5) {
        (true, _) => {
            Some(Line::of(role(as_high, Role::Good), format!("▲ top {}", percent(as_high))))
        }
        (_, true) => {
            Some(Line::of(role(as_low, Role::Bad), format!("▼ bottom {}", percent(as_low))))
        }
        _ => (odds.outcomes().nth(1).is_some()).then(|| Line::of(Role::Muted, "middling")),
    }
}
