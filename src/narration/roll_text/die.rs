//! One die in a line. Every mark shows in the text itself, so none depends on colour.

use crate::dice::{Mark, RolledDie};
use crate::narration::markup::{Line, Role};

const TYPED: char = '✎';

/// Each mark's glyph, role and meaning. A die takes the role of the first that it bears.
const GLYPHS: [(Mark, char, Role, &str); 6] = [
    (Mark::Rerolled, '↻', Role::Rerolled, "rerolled"),
    (Mark::CriticalSuccess, '★', Role::CriticalSuccess, "critical success"),
    (Mark::CriticalFailure, '†', Role::CriticalFailure, "critical failure"),
    (Mark::Success, '✓', Role::Good, "success"),
    (Mark::Failure, '✗', Role::Bad, "failure"),
    (Mark::Exploded, '!', Role::Exploded, "exploded"),
];

/// The role for a token of `look[…]`. An unknown token changes nothing.
fn role_of_look(token: &str) -> Option<Role> {
    Some(match token {
        "accent" => Role::Name,
        "bold" => Role::Total,
        "muted" => Role::Muted,
        "good" | "success" => Role::Good,
        "bad" | "danger" => Role::Bad,
        "warning" => Role::Warning,
        _ => return None,
    })
}

pub(super) fn die(die: &RolledDie) -> Line {
    let dropped = die.is(Mark::Dropped);
    let marks = || GLYPHS.iter().filter(|(mark, ..)| die.is(*mark));
    let role = match die.look().and_then(role_of_look) {
        _ if dropped => Role::Dropped,
        Some(look) => look,
        None => marks().next().map_or(Role::Die, |&(_, _, role, _)| role),
    };
    let compounded = die.rolls().iter().any(|roll| roll.is(Mark::Exploded));
    let typed =
        die.is(Mark::Typed) || !compounded && die.rolls().iter().any(|it| it.is(Mark::Typed));

    let mut line = Line::of(role, if dropped { "(" } else { "" });
    let fell = match die.label() {
        Some(label) => {
            line.push(role, label);
            die.value()
        }
        None if compounded => {
            let sum = die.rolls().iter().fold(0_i64, |sum, roll| sum.saturating_add(roll.value()));
            line.push(role, sum);
            for (place, roll) in die.rolls().iter().enumerate() {
                line = line.muted(if place == 0 { "‹" } else { "+" }).then(self::die(roll));
            }
            line.push(Role::Muted, "›");
            sum
        }
        None => {
            line.push(role, die.face());
            die.face()
        }
    };
    if typed {
        line.push(Role::Typed, TYPED);
    }
    if die.value() != fell {
        line.push(role, format_args!("→{}", die.value()));
    }
    for (_, glyph, ..) in
        marks().rev().filter(|(mark, ..)| !(compounded && *mark == Mark::Exploded))
    {
        line.push(role, glyph);
    }
    line.with(role, if dropped { ")" } else { "" })
}

/// All that is so of a die, in words.
pub(super) fn facts(die: &RolledDie) -> Vec<String> {
    let unglyphed = [
        (Mark::Typed, "typed"),
        (Mark::FromReroll, "from a reroll"),
        (Mark::FromExplosion, "from an explosion"),
        (Mark::Dropped, "dropped"),
    ];
    let marks = unglyphed.into_iter().chain(GLYPHS.map(|(mark, _, _, meaning)| (mark, meaning)));
    let borne = marks.filter(|(mark, _)| die.is(*mark)).map(|(_, meaning)| meaning.to_owned());
    borne.chain(die.look().map(|look| format!("look {look}"))).collect()
}

/// What each mark on a die means, a line each.
pub(crate) fn legend() -> Vec<Line> {
    let marked = GLYPHS.map(|(mark, glyph, role, meaning)| {
        let low = matches!(mark, Mark::Rerolled | Mark::Failure | Mark::CriticalFailure);
        (Line::of(role, format_args!("{}{glyph}", if low { 1 } else { 6 })), meaning)
    });
    let others = [
        (Line::of(Role::Exploded, "8").muted("‹6!+2›"), "explosions added into one die"),
        (Line::of(Role::Die, "1→3"), "fell as 1, counts as 3"),
        (Line::of(Role::Die, 4).with(Role::Typed, TYPED), "typed from a real die"),
    ];
    let entries =
        [(Line::of(Role::Dropped, "(2)"), "dropped")].into_iter().chain(marked).chain(others);
    entries
        .map(|(example, meaning)| {
            let gap = " ".repeat(9_usize.saturating_sub(example.width()));
            example.plain(gap).plain(meaning)
        })
        .collect()
}
