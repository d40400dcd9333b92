//! The telling of a roll against a number, with all its arithmetic.

use super::markup::{Line, Role};
use super::party::capitals;
use super::{detail, dice, faces, joined, named};
use crate::campaign::event::CheckKind;
use crate::content::Skill;
use crate::dice::Roll;
use crate::rules::check::{Cause, Check, Critical, Goal, Terms};
use crate::rules::exploration::Task;
use crate::rules::throw::Throw;

pub(super) fn tested(who: &str, kind: &CheckKind, check: &Check) -> Vec<Line> {
    let (passed, failed, what) = match kind {
        CheckKind::Save(kind) => (" saves", " fails to save", format!(" against {kind}")),
        CheckKind::SaveBy(ability) => {
            (" saves", " fails to save", format!(" with {}", capitals(*ability)))
        }
        CheckKind::Ability(ability) => {
            (" passes", " fails", format!(" a check of {}", capitals(*ability)))
        }
        CheckKind::SaveWith(stat) => {
            (" saves", " fails to save", format!(" with {}", stat.to_uppercase()))
        }
        CheckKind::Stat(stat) => {
            (" passes", " fails", format!(" a check of {}", stat.to_uppercase().replace('_', " ")))
        }
        CheckKind::OwnSkill(name) => (" succeeds", " fails", format!(": {name}")),
        CheckKind::Skill(skill) => (" succeeds", " fails", format!(": {}", skill_name(*skill))),
        CheckKind::Item(item) => ("'s item survives", "'s item is lost", format!(": {item}")),
        CheckKind::Task(Task::Listening) => (" hears any sound", " hears nothing", String::new()),
        CheckKind::Task(Task::SecretDoors) => {
            (" finds a secret door, if any", " finds no secret door", String::new())
        }
        CheckKind::Task(Task::RoomTraps) => {
            (" finds a trap, if any", " finds no trap", String::new())
        }
        CheckKind::Task(Task::Forcing) => {
            (" forces the door", " cannot force the door", String::new())
        }
        CheckKind::Task(Task::Springing) => (" springs the trap", " passes safely", String::new()),
        CheckKind::Task(Task::Kindling) => (" strikes a flame", " gets no flame", String::new()),
        CheckKind::Loyalty => (" stays loyal", " loses heart", String::new()),
    };
    let is_good = check.success != (*kind == CheckKind::Task(Task::Springing));
    let verdict = Line::of(
        if is_good { Role::Good } else { Role::Bad },
        if check.success { passed } else { failed },
    );
    match kind {
        // Several try these at once, so each takes one line.
        CheckKind::Task(_) => vec![
            named(who)
                .then(verdict)
                .plain("  ")
                .then(faces(&check.throw, Role::Die))
                .muted(limit(check)),
        ],
        _ => {
            let grade = joined(check.grade.iter().map(|grade| format!(": {grade}")), "");
            let is_rolled = !(check.rolls.is_empty() && check.throw.faces.is_empty());
            let working = is_rolled.then(|| detail().then(working(check)).working());
            [named(who).then(verdict).plain(what).with(Role::Total, grade)]
                .into_iter()
                .chain(working)
                .collect()
        }
    }
}

/// ` 2-in-6`, for a roll to stay under. The players' copy of a check has no such number.
pub(super) fn limit(check: &Check) -> String {
    let Goal::AtMost(chance) = check.goal else { return String::new() };
    format!("\u{a0}{}-in-{}", chance.saturating_add(check.terms.sum()), check.throw.sides)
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
    let mut line = match &check.rolls[..] {
        [] => dice(&check.throw),
        rolls => Line::join(rolls.iter().map(formula), " over "),
    };
    if let Some(unused) = &check.unused {
        line = line.muted(" over ").then(faces(unused, Role::Dropped));
    }
    let total = check.throw.total();
    let modifiers = check.terms.sum();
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
    line = match check.critical {
        Some(Critical::Success) => line.plain(" ").with(Role::CriticalSuccess, "critical!"),
        Some(Critical::Failure) => line.plain(" ").with(Role::CriticalFailure, "critical failure!"),
        None => line,
    };
    if check.success == check.meets_goal() {
        line
    } else {
        line.with(Role::Warning, format!(", but a natural {total}"))
    }
}

/// `[3, 4] + 1 = 8`, or `d20 [14]` for one bare die.
pub(super) fn formula(roll: &Roll) -> Line {
    match roll.faces().collect::<Vec<_>>()[..] {
        [(die, face)] if roll.total() == Some(face.value) => {
            let throw = Throw {
                sides: die.highest().try_into().unwrap_or(0),
                faces: [face].into_iter().collect(),
                ..Throw::fixed(0)
            };
            dice(&throw)
        }
        _ => super::roll_text::working(roll),
    }
}

/// ` +1 STR -1 tired`
pub(super) fn terms(terms: &Terms) -> Line {
    let term = |line: Line, &(cause, modifier): &(Cause, i32)| {
        let cause = match cause {
            Cause::Ability(ability) => &capitals(ability),
            Cause::Class => "class",
            Cause::Proficiency => "proficiency",
            Cause::Attack => "attack",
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
