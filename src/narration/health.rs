//! The telling of wounds, deaths and conditions.

use super::checks::terms;
use super::markup::{Line, Role};
use super::party::capitals;
use super::{detail, dice, named, roll_text, signed_term, throw, time};
use crate::campaign::Names;
use crate::campaign::event::{HealthEvent, HpChange};
use crate::campaign::state::Killer;
use crate::content::{Ability, Outcome};
use crate::names::Name;
use crate::rules::health::Fate;
use crate::rules::strike::Damage;

pub(super) fn event(event: &HealthEvent, names: &Names, lines: &mut Vec<Line>) {
    let line = match event {
        HealthEvent::Wounded(change) => return lines.extend(wound(change, names)),
        HealthEvent::Healed(change) => {
            return lines.extend(with_dice(
                names
                    .line(change.who)
                    .plain(" heals ")
                    .with(Role::Good, change.amount)
                    .then(left(change)),
                change,
            ));
        }
        HealthEvent::Died { who, .. } => names.line(*who).with(Role::Bad, " dies"),
        HealthEvent::Revived(who) => names.line(*who).with(Role::Good, " lives again"),
        HealthEvent::Unharmed(who) => names.line(*who).with(Role::Warning, " is unaffected"),
        HealthEvent::Absorbed { who, left } => {
            names.line(*who).muted(format!(" has {left} temporary hp left"))
        }
        HealthEvent::Fated(who, fate) => return lines.extend(brush(names.of(*who), fate)),
        HealthEvent::Potency(rolled) if rolled.faces.is_empty() => return,
        HealthEvent::Potency(rolled) => detail().then(throw(rolled)).working(),
        HealthEvent::EffectBegan { who, effect, at } => {
            let lasts = effect.ends.map(|end| time::length_on_the_clock(at.until(end)));
            let lasts = match lasts {
                Some(lasts) if effect.then == [Outcome::Kill] => format!(", and dies in {lasts}"),
                Some(lasts) if effect.is_rising() => format!(" in {lasts}"),
                Some(lasts) => format!(" for {lasts}"),
                None => String::new(),
            };
            let lasts =
                if effect.count > 0 { format!(" ×{}{lasts}", effect.count) } else { lasts };
            let lasts = lasts
                + &effect
                    .repeats
                    .map(|repeat| format!(", and then {}", super::almanac::repeat(repeat)))
                    .unwrap_or_default();
            match who {
                // The work has an event of its own.
                None if effect.work.is_some() => return,
                Some(who)
                    if effect.name.starts_with(char::is_lowercase)
                        && (effect.condition.is_some() || !effect.then.is_empty()) =>
                {
                    names.line(*who).plain(" is ").with(Role::Warning, &effect.name).plain(lasts)
                }
                Some(who) if effect.gives_light() && !effect.magical => {
                    names.line(*who).plain(format!(" lights a {}{lasts}", effect.name))
                }
                Some(who) => {
                    names.line(*who).plain(": ").with(Role::Total, &effect.name).plain(lasts)
                }
                None => Line::of(Role::Muted, "Timer").plain(lasts).plain(": ").plain(&effect.name),
            }
        }
        HealthEvent::EffectEnded { who: Some(who), name } => {
            names.line(*who).plain(": ").with(Role::Warning, name).plain(" ends")
        }
        HealthEvent::EffectEnded { who: None, name } => {
            Line::of(Role::Warning, "» Time: ").plain(name)
        }
    };
    lines.push(line);
}

fn brush(who: &str, fate: &Fate) -> Vec<Line> {
    let Fate::Brush { table, scar, hp } = fate else { return Vec::new() };
    let mut lines =
        vec![named(who).with(Role::Warning, " has a brush with death  ").then(throw(table))];
    if let Some((ability, loss)) = scar {
        let state = match ability {
            Ability::Str => "weakened",
            Ability::Dex => "unsteady",
            Ability::Con => "sickly",
            Ability::Int => "addled",
            Ability::Wis => "rattled",
            Ability::Cha => "disfigured",
        };
        lines.push(
            detail()
                .with(Role::Bad, state)
                .plain(format!(": {} -{} for good  ", capitals(*ability), loss.total()))
                .then(throw(loss)),
        );
    }
    lines.extend(hp.as_ref().map(|(hp, rolled)| {
        detail().with(Role::Good, format!("lives, with {hp} hp  ")).then(throw(rolled))
    }));
    lines
}

fn takes(change: &HpChange, names: &Names) -> Line {
    names.line(change.who).plain(" takes ").with(Role::Bad, change.amount)
}

fn left(change: &HpChange) -> Line {
    Line::of(Role::Muted, format!(", now {} hp", change.hp))
}

pub(super) fn wound(change: &HpChange, names: &Names) -> Vec<Line> {
    with_dice(takes(change, names).then(left(change)), change)
}

pub(super) fn fatal_wound(change: &HpChange, names: &Names) -> Vec<Line> {
    with_dice(takes(change, names).then(Line::of(Role::Bad, " and dies")), change)
}

fn with_dice(told: Line, change: &HpChange) -> Vec<Line> {
    let rolled = change.roll.as_ref().map(|roll| {
        Line::of(Role::Muted, format!("{} ", roll.canonical())).then(roll_text::working(roll))
    });
    let mut lines = match (rolled, &change.damage) {
        (Some(_), _) if change.roll.as_ref().is_some_and(|roll| roll.dice().next().is_none()) => {
            vec![told]
        }
        (Some(rolled), damage) => {
            let defence = match damage.as_deref() {
                Some(Damage { resisted: true, .. }) => ", resisted",
                Some(Damage { doubled: true, .. }) => ", doubled",
                _ => "",
            };
            vec![told, detail().then(rolled).muted(defence).working()]
        }
        (None, Some(damage)) => vec![told, detail().then(working(damage)).working()],
        (None, None) => vec![told],
    };
    lines.extend(change.roll.as_deref().and_then(roll_text::remark_under));
    lines
}

/// `d8 [6] +1 STR, doubled`
fn working(damage: &Damage) -> Line {
    let throws = damage.throws.iter().map(|rolled| {
        if rolled.faces.is_empty() || rolled.multiplier != 1 {
            throw(rolled)
        } else {
            dice(rolled).muted(signed_term(rolled.modifier))
        }
    });
    let sum =
        Some(Line::join(throws, " + ").then(terms(&damage.terms))).filter(|sum| sum.width() > 0);
    let notes = [
        (damage.doubled, "doubled"),
        (damage.halved, "halved by the save"),
        (damage.resisted, "resisted"),
    ];
    Line::join(
        sum.into_iter().chain(
            notes
                .into_iter()
                .filter(|&(holds, _)| holds)
                .map(|(_, note)| Line::of(Role::Muted, note)),
        ),
        ", ",
    )
}

pub(crate) fn killer(killer: &Killer<Name>) -> &str {
    match killer {
        Killer::Creature(name) => name,
        Killer::Trap => "a trap",
        Killer::Fall => "a fall",
        Killer::Disease => "disease",
        Killer::Poison => "poison",
        Killer::Deprivation => "hunger and thirst",
    }
}
