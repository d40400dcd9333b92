//! Armour class, whichever way it runs.

use super::blocks::Block;
use super::draft::Draft;
use super::labels::Label;
use super::{Assumption, Fault};
use crate::content::{DamageType, Defence};

/// The two ways of counting add up to this.
const BOTH_WAYS: i8 = 19;
/// No book prints a descending AC this high.
const LOWEST_ASCENDING: i8 = 11;

/// The way that a block's game counts armour, which tells of its other habits too.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Direction {
    Descending,
    Ascending,
}

pub(super) fn read(block: &Block, draft: &mut Draft) -> Result<Direction, Fault> {
    let Some(field) = block.field(Label::Ac).or(block.field(Label::AscendingAc)) else {
        let problem = "it has no armour class; add one, like `AC 6`".into();
        return Err(Fault { words: String::new(), problem });
    };
    if let Some(second) = block.field(Label::AscendingAc).filter(|_| field.label == Label::Ac) {
        draft.keep_field(second);
    }
    let value = field.plain();
    if pattern!(r"^(no hit roll|(can )?always (be )?hit|automatic|n/?a$|none$|not applicable)")
        .is_match(&value)
    {
        draft.monster.ac = None;
        return Ok(Direction::Descending);
    }
    if pattern!(r"^-?\d+( ?[(\[][^)\]]*[)\]])? -?\d+($| -?\d| ?[(\[])").is_match(&value) {
        return Err(field.fault(
            "it seems to be several columns; give one monster's, or put tabs between them",
        ));
    }
    let unreadable = || field.fault("write it like `AC 6` or `AC 6 [13]`");
    let parts = pattern!(r"^(\[)?(- ?\d+|\+?\d+)\]?(?: ?([\[(/]) ?(?:aac )?(-?\d+) ?[\])]?)?")
        .captures(&value)
        .ok_or_else(unreadable)?;
    let number = |index| {
        let digits = parts.get(index)?.as_str().replace(' ', "");
        digits.parse::<i8>().ok().filter(|number| (-20..=39).contains(number))
    };
    let first = number(2).ok_or_else(unreadable)?;
    let is_square = parts.get(3).is_some_and(|bracket| bracket.as_str() == "[");
    let is_twin = |second: &i8| {
        (BOTH_WAYS..=BOTH_WAYS + 1).contains(&(first + second))
            || (is_square
                && first.min(*second) < LOWEST_ASCENDING
                && first.max(*second) >= LOWEST_ASCENDING)
    };
    let twin = number(4).filter(is_twin);
    // Games that count levels and hit points, not Hit Dice, all count armour upwards.
    let counts_levels = [Label::Level, Label::Hp].iter().all(|&label| block.field(label).is_some())
        && [Label::Hd, Label::Thac0].iter().all(|&label| block.field(label).is_none());
    let is_ascending = first >= LOWEST_ASCENDING
        || field.label == Label::AscendingAc
        || counts_levels
        || parts.get(1).is_some();
    let (ac, direction) = match twin {
        Some(second) if is_ascending => (second, Direction::Descending),
        None if is_ascending => (BOTH_WAYS - first, Direction::Ascending),
        _ => (first, Direction::Descending),
    };
    draft.monster.ac = Some(ac);
    if direction == Direction::Ascending {
        draft.assume(Assumption::AscendingAc(first));
    } else if ac == LOWEST_ASCENDING - 1 {
        draft.assume(Assumption::DescendingAc(ac));
    }
    if twin.is_some_and(|second| first + second != BOTH_WAYS) {
        draft.keep_field(field);
    }
    let end = parts.get(if twin.is_some() { 0 } else { 2 }).map_or(0, |part| part.end());
    let mut rest = &value[end..];
    // Basic Fantasy marks what only silver or magic can hit.
    let harmed_by = if field.value.contains('‡') || rest.contains("(m)") {
        vec![DamageType::Magic]
    } else if field.value.contains('†') || rest.contains("(s)") {
        vec![DamageType::Silver, DamageType::Magic]
    } else {
        Vec::new()
    };
    if !harmed_by.is_empty() {
        draft.defend(Defence::OnlyHarmedBy(harmed_by));
        draft.assume(Assumption::ArmourMark(field.printed.clone()));
        rest = rest.trim().trim_start_matches("(m)").trim_start_matches("(s)");
    }
    if rest.contains(|c: char| c.is_ascii_digit()) && !rest.contains('+') {
        draft.assume(Assumption::First(field.printed.clone()));
    }
    draft.keep_rest(field, rest);
    Ok(direction)
}
