//! The telling of wounds, deaths and conditions.

use super::{detail, named};
use crate::campaign::health::{HealthEvent, HpChange};
use crate::language::markup::{Line, Role};
use crate::language::roll_text;

pub(super) fn event(event: &HealthEvent, lines: &mut Vec<Line>) {
    let line = match event {
        HealthEvent::Wounded(change) => {
            return lines.extend(hp_change(change, " takes ", Role::Bad));
        }
        HealthEvent::Healed(change) => {
            return lines.extend(hp_change(change, " heals ", Role::Good));
        }
        HealthEvent::Died { who, .. } => named(who).with(Role::Bad, " dies"),
        HealthEvent::Revived(who) => named(who).with(Role::Good, " lives again"),
    };
    lines.push(line);
}

fn hp_change(change: &HpChange, verb: &str, role: Role) -> Vec<Line> {
    let told = named(&change.who)
        .plain(verb)
        .with(role, change.by)
        .muted(format!(", now {} hp", change.hp));
    let dice = change.roll.as_ref().map(|roll| {
        detail().muted(format!("{} ", roll.canonical())).then(roll_text::working(roll))
    });
    [told].into_iter().chain(dice).collect()
}
