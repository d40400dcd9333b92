//! The telling of an encounter.

use super::checks::{terms, working};
use super::markup::{Line, Role};
use super::{counted, detail, dice, faces, joined, named, throw};
use crate::campaign::Names;
use crate::campaign::event::{Arrival, Escape, FightEvent, Finding, Mark, Tactic};
use crate::names::Name;
use crate::rules::check::{Check, Goal};
use crate::rules::classes::Turning;
use crate::rules::creature::Ids;
use crate::rules::creature::{CreatureId, Departure};
use crate::rules::initiative::{Roller, Side, Standings};
use crate::rules::morale::{MoraleTrigger, Reaction};
use crate::rules::strike::MELEE_FEET;
use crate::rules::throw::Throw;

/// More names than this are counted instead.
const LISTED: usize = 6;

pub(super) fn event(event: &FightEvent, names: &Names, lines: &mut Vec<Line>) {
    let (line, more) = match event {
        FightEvent::Appearing { monster, throw: number } => (
            Line::of(Role::Warning, format!("{monster}! ")).then(throw(number)).muted(" appear"),
            None,
        ),
        FightEvent::Spawned { side, arrivals, .. } => {
            let start =
                Line::of(Role::Muted, if *side == Side::Party { "Allies: " } else { "Foes: " });
            return super::continue_or_begin(
                lines,
                start,
                Line::join(arrivals.iter().map(arrival), ", "),
            );
        }
        FightEvent::Surprise { throws, surprised } => {
            let verdict = match surprised {
                Some(Side::Party) => Line::of(Role::Bad, "The party is surprised"),
                Some(Side::Foes) => Line::of(Role::Good, "The foes are surprised"),
                None => Line::of(Role::Plain, "No surprise"),
            };
            (
                throws.iter().fold(verdict, |line, (side, die)| {
                    line.muted(format!("  {side}\u{a0}")).then(faces(die, Role::Die))
                }),
                None,
            )
        }
        FightEvent::Distance { feet: ..=MELEE_FEET, .. } => {
            (Line::of(Role::Muted, "The sides close to melee"), None)
        }
        FightEvent::Distance { feet, throw: rolled } => {
            let line = Line::of(Role::Plain, "Distance ").with(Role::Total, format!("{feet}'"));
            let limit = |rolled: &Throw| {
                if rolled.total().unsigned_abs() > *feet { ", cut to fit" } else { "" }
            };
            (
                rolled.iter().fold(line, |line, rolled| {
                    line.plain("  ").then(throw(rolled)).muted(limit(rolled))
                }),
                None,
            )
        }
        FightEvent::Reacted { throw: rolled, terms: modifiers, reaction } => {
            let role = if *reaction <= Reaction::Unfriendly { Role::Bad } else { Role::Total };
            let sum = Line::of(
                Role::Muted,
                format!(" = {}", rolled.total().saturating_add(modifiers.sum())),
            );
            (
                Line::of(Role::Plain, "Reaction: ")
                    .with(role, reaction)
                    .plain("  ")
                    .then(dice(rolled))
                    .then(terms(modifiers))
                    .then(sum),
                None,
            )
        }
        FightEvent::Width(Some(feet)) => {
            (Line::of(Role::Plain, format!("The way is {feet}' wide")), None)
        }
        FightEvent::Width(None) => (Line::of(Role::Plain, "There is room for everyone"), None),
        FightEvent::RoundBegan { round, standings, .. } => (
            Line::of(Role::Heading, format!("Round {round}")).then(initiative(standings, names)),
            None,
        ),
        FightEvent::Up(_, who) => {
            (Line::of(Role::Muted, "Up: ").then(several(who, names)).working(), None)
        }
        FightEvent::Declared { who, spell: Some(spell) } => {
            (names.line(*who).plain(format!(" declares {spell}")), None)
        }
        FightEvent::Declared { who, spell: None } => {
            (names.line(*who).plain(" declares nothing"), None)
        }
        FightEvent::Attacked { who, target, with, check } => {
            let verb = if check.as_ref().is_none_or(|check| check.success) {
                Line::of(Role::Good, " hits ")
            } else {
                Line::of(Role::Plain, " misses ")
            };
            (
                names
                    .line(*who)
                    .then(verb)
                    .then(names.line(*target))
                    .muted(if with.is_empty() || with.is("attack") {
                        String::new()
                    } else {
                        format!(", {}", with.to_lowercase())
                    })
                    .with(
                        Role::Total,
                        crate::narration::joined(
                            check.iter().flat_map(|it| &it.grade).map(|grade| format!(": {grade}")),
                            "",
                        ),
                    ),
                check.as_deref().map(|check| match check.goal {
                    Goal::AtLeast(_) => working(check),
                    Goal::AtMost(most) => defence(names.of(*target), check, most),
                }),
            )
        }
        FightEvent::Caught { by, who } => {
            let start = by.as_ref().map_or(Line::of(Role::Plain, "It"), |(who, what)| {
                names.line(*who).plain(format!("'s {what}"))
            });
            (start.plain(" catches ").then(several(who, names)), None)
        }
        FightEvent::Special { name, text, .. } => {
            let heading = if name.is_empty() { "» ".into() } else { format!("» {name}: ") };
            (Line::of(Role::Warning, heading).plain(text).working(), None)
        }
        FightEvent::MoraleDue(trigger) => {
            let cause = match trigger {
                MoraleTrigger::FirstDeath => "First death",
                MoraleTrigger::HalfDown => "Half are down",
                MoraleTrigger::HalfHitPoints => "Half its hit points are gone",
            };
            (Line::of(Role::Warning, format!("» {cause}: ")).plain("morale is due").working(), None)
        }
        FightEvent::MoraleNow => (
            Line::of(Role::Warning, "» ")
                .then(Line::prose("Check `morale` before they act"))
                .working(),
            None,
        ),
        FightEvent::Morale { group, check, holds, .. } => {
            let verdict = if *holds {
                Line::of(Role::Plain, "holds")
            } else {
                Line::of(Role::Warning, "breaks").muted(": they flee or surrender")
            };
            (
                named(group).plain(" morale ").then(verdict),
                Some(check.as_deref().map_or(Line::of(Role::Muted, "no roll is needed"), working)),
            )
        }
        FightEvent::Departed { who, how } => {
            let verb = match how {
                Departure::Fled => "Fled: ",
                Departure::Surrendered => "Surrendered: ",
                Departure::Turned => "Turned: ",
            };
            (Line::of(Role::Good, verb).then(several(who, names)), None)
        }
        FightEvent::Repelled { who, throw: rolled, needs, hit_dice } => {
            let verdict = if hit_dice.is_some() {
                Line::of(Role::Good, " turns the undead")
            } else {
                Line::of(Role::Bad, " fails to turn them")
            };
            lines.push(names.line(*who).then(verdict));
            lines.push(
                detail()
                    .then(if rolled.faces.is_empty() {
                        Line::new()
                    } else {
                        throw(rolled).muted("; ")
                    })
                    .muted(joined(needs.iter().map(turning), ", "))
                    .working(),
            );
            return lines.extend(
                hit_dice
                    .as_ref()
                    .map(|rolled| detail().then(throw(rolled)).muted(" Hit Dice").working()),
            );
        }
        FightEvent::Flight { check, outcome } => {
            let verdict = match outcome {
                Escape::Away => Line::of(Role::Good, "The party gets away"),
                Escape::Pursued => Line::of(Role::Warning, "The foes give chase"),
                Escape::Caught => Line::of(Role::Bad, "The party is caught"),
            };
            (verdict, check.as_deref().map(working))
        }
        FightEvent::Ran(rounds) => (
            Line::of(Role::Plain, format!("The chase goes on for {}", counted(*rounds, "round"))),
            None,
        ),
        FightEvent::Ended { rounds, defeated, xp } => {
            let after = if *rounds > 0 {
                format!(" after {}", counted(*rounds, "round"))
            } else {
                String::new()
            };
            let tally = joined(
                defeated.iter().map(|(monster, count)| format!("{count} × {monster}")),
                ", ",
            );
            let worth = (!defeated.is_empty()).then(|| {
                Line::of(Role::Plain, format!("Defeated: {tally}")).plain(if *xp > 0 {
                    format!(", worth {xp} XP")
                } else {
                    String::new()
                })
            });
            (Line::of(Role::Heading, "The encounter ends").plain(after), worth)
        }
        FightEvent::Triggered { who, name } => {
            (names.line(*who).plain(": ").with(Role::Warning, name), None)
        }
        FightEvent::Chose { who, tactic } => {
            (several(who, names).muted(format!(": {}", reason(*tactic))).working(), None)
        }
        FightEvent::Sensed(finding) => (found(finding, names), None),
        FightEvent::Reordered { steps, .. } => {
            let step = |(total, who): &(i32, Ids)| {
                Line::join(who.iter().map(|&who| names.line(who)), ", ")
                    .with(Role::Total, format!(" {total}"))
            };
            (Line::of(Role::Muted, "Order: ").then(Line::join(steps.iter().map(step), "  ")), None)
        }
        FightEvent::Lair(count) => {
            (Line::of(Role::Plain, format!("The lair acts on count {count}, losing ties")), None)
        }
        FightEvent::Marked(who, Mark::Knows(spells)) => {
            (names.line(*who).muted(format!(" knows {}", joined(spells, ", "))), None)
        }
        FightEvent::Marked(who, Mark::Armed(blow)) => {
            let armed = names.line(*who).muted(format!(" {}", blow.name)).unbreakable();
            return super::continue_or_begin(lines, Line::of(Role::Muted, "Armed: "), armed);
        }
        FightEvent::Marked(who, Mark::Noted(text)) => {
            (names.line(*who).muted(" notes: ").plain(text), None)
        }
        FightEvent::Marked(..) => return,
    };
    lines.push(line);
    let is_working = !matches!(event, FightEvent::Ended { .. });
    lines.extend(
        more.map(
            |more| if is_working { detail().then(more).working() } else { detail().then(more) },
        ),
    );
}

fn reason(tactic: Tactic) -> &'static str {
    match tactic {
        Tactic::Broken => "morale is broken",
        Tactic::Afraid => "too afraid to stay",
        Tactic::Spell => "a spell is ready, and has a target",
        Tactic::Heal => "a friend is badly hurt",
        Tactic::Turn => "the undead may be turned",
        Tactic::Breath => "breath is ready, and reaches",
        Tactic::Special => "a special attack is ready",
        Tactic::ShootAfar => "the enemy is in range",
        Tactic::ShootBehind => "behind the front rank, with a missile",
        Tactic::Advance => "nothing reaches yet, so forward",
        Tactic::Close => "nothing to shoot, so into melee",
        Tactic::Melee => "in melee",
        Tactic::Confused => "confused, and turning on friends",
        Tactic::Wait => "behind the front rank, waiting",
        Tactic::Unable => "no attack to make",
    }
}

fn found(finding: &Finding, names: &Names) -> Line {
    match finding {
        Finding::Magic(creatures, items) => {
            let item = |(owner, name): &(Option<CreatureId>, Name)| match owner {
                Some(owner) => names.line(*owner).plain(format!("'s {name}")),
                None => Line::of(Role::Plain, name),
            };
            let all = creatures.iter().map(|&who| names.line(who)).chain(items.iter().map(item));
            Line::of(Role::Good, "Magic: ").then(Line::join(all, ", "))
        }
        Finding::Alignment(who, alignments) if alignments.is_empty() => {
            names.line(*who).plain(" has no alignment set: the referee says")
        }
        Finding::Alignment(who, alignments) => {
            names.line(*who).plain(" is ").with(Role::Total, joined(alignments, " or "))
        }
        Finding::Nothing => Line::of(Role::Muted, "The campaign records nothing of the kind here"),
    }
}

/// The target rolls in the attacker's stead, and wants a high die.
fn defence(target: &str, check: &Check, hit_up_to: i32) -> Line {
    let needs = hit_up_to.saturating_add(check.terms.sum()).saturating_add(1);
    named(target).muted(" defends: ").then(dice(&check.throw)).muted(format!(", needs {needs}"))
}

fn arrival(arrival: &Arrival) -> Line {
    let rolled = arrival
        .throw
        .as_ref()
        .map(|rolled| Line::of(Role::Plain, " ").then(faces(rolled, Role::Die)))
        .unwrap_or_default();
    named(&arrival.name).plain(format!(" {} hp", arrival.hp)).then(rolled).unbreakable()
}

pub(super) fn several(who: &[CreatureId], names: &Names) -> Line {
    let line = Line::join(who.iter().take(LISTED).map(|&who| names.line(who)), ", ");
    if who.len() > LISTED { line.plain(format!(" and {} more", who.len() - LISTED)) } else { line }
}

fn initiative(standings: &Standings, names: &Names) -> Line {
    standings.iter().fold(Line::new(), |line, (roller, throws)| {
        let roller = match roller {
            Roller::Side(side) => Line::of(Role::Plain, side),
            Roller::One(who) => Line::of(Role::Plain, names.of(*who)),
        };
        let rolls = throws.iter().map(|rolled| {
            faces(rolled, Role::Die).muted(if rolled.modifier == 0 {
                String::new()
            } else {
                format!("{:+}", rolled.modifier)
            })
        });
        let rolls = if standings.len() == 1 && throws.is_empty() {
            Line::of(Role::Muted, "alone")
        } else {
            Line::join(rolls, "→")
        };
        line.plain("  ").then(if rolls.width() == 0 {
            roller
        } else {
            roller.plain("\u{a0}").then(rolls)
        })
    })
}

fn turning((undead, needs): &(Name, Turning)) -> String {
    match needs {
        Turning::Impossible => format!("{undead} cannot be turned"),
        Turning::On(least) => format!("{undead} needs {least}"),
        Turning::Certain => format!("{undead} is sure to turn"),
        Turning::Destroys => format!("{undead} is destroyed"),
    }
}
