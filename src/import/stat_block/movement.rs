//! Movement, which each game measures in its own way.

use super::Assumption;
use super::armour::Direction;
use super::blocks::Block;
use super::draft::Draft;
use super::labels::Label;
use crate::names::Name;

/// A turn's movement is this many rounds'.
const ROUNDS: u16 = 3;

/// `None` if the value holds no rate.
pub(super) fn read(
    value: &str,
    block: &Block,
    direction: Direction,
    draft: &mut Draft,
) -> Option<()> {
    if let Some(found) = pattern!(r"^(double near|near|close)\b(.*)$").captures(value) {
        let feet = match &found[1] {
            "close" => 5,
            "near" => 30,
            _ => 60,
        };
        draft.monster.moves = vec![(feet * ROUNDS, manner(&found[2]))];
        draft.assume(Assumption::MoveByRange);
        return Some(());
    }
    // The figure in brackets is the rate in a fight, or Basic Fantasy's turning distance.
    let bracketed = pattern!(r#"(\d+) ?(?:'|ft\.?)? ?\((\d+) ?(?:'|ft\.?)?\)"#);
    let is_by_turn = bracketed.captures(value).is_some_and(|found| {
        found[1].parse::<u32>().ok()
            == found[2].parse::<u16>().ok().map(|round| u32::from(round) * 3)
    });
    let text = bracketed.replace_all(value, "$1'");
    let mut rates: Vec<(u16, String)> = Vec::new();
    let mut from = 0;
    for found in pattern!(r#"(\d+) ?(?:''|'|"|ft\b\.?|feet\b)?"#).captures_iter(&text) {
        let whole = found.get(0)?;
        // Words after a separator tell of the next rate, as in `90' swimming, fly 60'`.
        let between = &text[from..whole.start()];
        let (after_last, before_next) = between
            .rsplit_once(['/', ',', ';'])
            .or(between.rsplit_once('('))
            .unwrap_or(("", between));
        if let Some((_, words)) = rates.last_mut() {
            words.push_str(after_last);
        }
        rates.push((found[1].parse().ok()?, format!("{before_next} ")));
        from = whole.end();
    }
    rates.last_mut()?.1.push_str(&text[from..]);
    let is_in_feet = pattern!(r"\d ?('($|[^'])|ft|feet)").is_match(&text);
    let is_small = rates[0].0 < 30
        || rates.iter().any(|(rate, _)| rate % 10 != 0)
        || text.contains('"')
        || block.field(Label::ChallengeAndXp).is_some();
    let is_basic_fantasy = block.field(Label::Damage).is_some();
    let (scale, assumption) = if !is_in_feet && is_small && rates[0].0 < 60 {
        (10, Some(Assumption::MoveInInches))
    } else if direction == Direction::Ascending
        && !is_by_turn
        && (is_basic_fantasy || rates[0].0 < 90 || !rates[0].1.trim().is_empty())
    {
        (ROUNDS, Some(Assumption::MoveByRound))
    } else {
        let is_plain = is_by_turn || (is_in_feet && direction == Direction::Descending);
        (1, (!is_plain).then_some(Assumption::MoveByTurn))
    };
    let scaled = |(rate, words): &(u16, String)| Some((rate.checked_mul(scale)?, manner(words)));
    draft.monster.moves = rates.iter().map(scaled).collect::<Option<_>>()?;
    if let Some(assumption) = assumption {
        draft.assume(assumption);
    }
    Some(())
}

/// In the library's words: `flying` for `Fly`.
fn manner(words: &str) -> Name {
    let words = words.split(|c: char| !c.is_alphabetic()).filter_map(|word| match word {
        "" | "when" | "or" | "walk" => None,
        "fly" | "fl" => Some("flying"),
        "swim" | "sw" => Some("swimming"),
        "climb" => Some("climbing"),
        "burrow" => Some("burrowing"),
        word => Some(word),
    });
    words.collect::<Vec<_>>().join(" ").into()
}
