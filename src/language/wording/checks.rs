//! The telling of a roll against a number, with all its arithmetic.

use super::party::capitals;
use super::{detail, dice, faces, named};
use crate::campaign::party::Trial;
use crate::content::Skill;
use crate::language::markup::{Line, Role};
use crate::names::Name;
use crate::rules::check::{Cause, Check, Goal, Terms};

pub(super) fn trial(who: &Name, trial: &Trial, check: &Check) -> [Line; 2] {
    let (passed, failed, what) = match trial {
        Trial::Save(kind) => (" saves", " fails to save", format!(" against {kind}")),
        Trial::Ability(ability) => {
            (" passes", " fails", format!(" a check of {}", capitals(*ability)))
        }
        Trial::Skill(skill) => (" succeeds", " fails", format!(": {}", skill_name(*skill))),
        Trial::Loyalty => (" stays loyal", " loses heart", String::new()),
    };
    let verdict =
        if check.success { Line::of(Role::Good, passed) } else { Line::of(Role::Bad, failed) };
    [named(who).then(verdict).plain(what), detail().then(working(check))]
}

pub(crate) fn skill_name(skill: Skill) -> &'static str {
    match skill {
        Skill::Climb => "climb sheer surfaces",
        Skill::Traps => "find or remove traps",
        Skill::Hear => "hear noise",
        Skill::Hide => "hide in shadows",
        Skill::Sneak => "move silently",
        Skill::Locks => "open locks",
        Skill::Pockets => "pick pockets",
        Skill::Languages => "read languages",
    }
}

/// `d20 [14] +1 STR = 15, needs 13`
pub(super) fn working(check: &Check) -> Line {
    let mut line = dice(&check.throw);
    if let Some(unused) = &check.unused {
        line = line.muted(" over ").then(faces(unused, Role::Dropped));
    }
    let (total, modifiers) = (check.throw.total(), check.terms.sum());
    line = match check.goal {
        Goal::AtLeast(least) if check.terms.0.is_empty() => line.muted(format!(", needs {least}")),
        Goal::AtLeast(least) => line
            .then(terms(&check.terms))
            .muted(" = ")
            .plain(total.saturating_add(modifiers))
            .muted(format!(", needs {least}")),
        Goal::AtMost(most) => {
            let summed =
                if check.throw.faces.len() > 1 { line.muted(" = ").plain(total) } else { line };
            let line = summed.muted(format!(", needs {} or less", most.saturating_add(modifiers)));
            if check.terms.0.is_empty() {
                line
            } else {
                line.muted(format!(" ({most}")).then(terms(&check.terms)).muted(")")
            }
        }
    };
    if check.success == check.meets_goal() {
        line
    } else {
        line.with(Role::Warning, format!(", but a natural {total}"))
    }
}

/// ` +1 STR -1 tired`
pub(super) fn terms(terms: &Terms) -> Line {
    let term = |line: Line, &(cause, modifier): &(Cause, i32)| {
        let cause = match cause {
            Cause::Ability(ability) => &capitals(ability),
            Cause::Class => "class",
            Cause::Magic => "magic",
            Cause::Effect => "effect",
            Cause::Range => "range",
            Cause::Fatigue => "tired",
            Cause::Hunger => "hungry",
            Cause::Backstab => "back-stab",
            Cause::Retreat => "retreat",
            Cause::Referee => "mod",
        };
        line.muted(format!(" {modifier:+}\u{a0}{cause}"))
    };
    terms.0.iter().fold(Line::new(), term)
}
