//! The telling of time, travel and the books.

use super::checks::terms;
use super::fight::several;
use super::markup::{Line, Role};
use super::{counted, detail, faces, joined, named, throw, time};
use crate::campaign::Names;
use crate::campaign::event::{ExpeditionEvent, Hazard, Passage};
use crate::content::Purse;
use crate::rules::exploration::Environment;
use crate::rules::health::Rest;
use crate::rules::morale::OfferAnswer;
use crate::rules::sheet::Deprivation;
use crate::rules::time::{DAY, HOUR, MINUTE, ROUND, TURN};
use crate::rules::treasure::Contents;

pub(super) fn event(event: &ExpeditionEvent, names: &Names, lines: &mut Vec<Line>) {
    let line = match event {
        ExpeditionEvent::Went(place) => Line::of(
            Role::Heading,
            match place.environment {
                Environment::Town => "The party reaches safety".to_owned(),
                Environment::Dungeon(level) => format!("The party enters level {level}"),
                Environment::Wilderness(terrain) => format!("The party sets out: {terrain}"),
            },
        ),
        // A round's own heading says that it has passed.
        ExpeditionEvent::Passed(passage) if passage.from.until(passage.to) == ROUND => return,
        ExpeditionEvent::Passed(passage) => passing(passage),
        ExpeditionEvent::Rested(Rest::Turn) => Line::of(Role::Good, "The party is rested"),
        ExpeditionEvent::Rested(Rest::Night) => Line::of(Role::Good, "The party has slept"),
        ExpeditionEvent::Rested(Rest::Day | Rest::Haven) => {
            Line::of(Role::Good, "The party has rested a whole day")
        }
        ExpeditionEvent::Tired => {
            warning("The party is tired: ", "-1 to hit and damage until it takes a `rest`")
        }
        ExpeditionEvent::LightLow { who, light } => {
            warning(&format!("{}'s {light} is low: ", names.of(*who)), "one turn left")
        }
        ExpeditionEvent::Darkness => warning("It is dark: ", "`light` a torch or a lantern"),
        ExpeditionEvent::Wandering(wandering) if wandering.off => {
            Line::of(Role::Plain, "No monsters will wander")
        }
        ExpeditionEvent::Wandering(wandering) => {
            let modifier = if wandering.modifier == 0 {
                String::new()
            } else {
                format!(", at {:+} in 6", wandering.modifier)
            };
            let table =
                wandering.table.as_ref().map(|table| format!(", from {table}")).unwrap_or_default();
            Line::of(Role::Plain, format!("Monsters will wander{table}{modifier}"))
        }
        ExpeditionEvent::Chanced { hazard, check } => {
            let (yes, no) = match hazard {
                Hazard::Wanderers => ("Something comes", "Nothing comes"),
                Hazard::GettingLost => ("The party is lost", "The party keeps its way"),
                Hazard::Foraging => ("Foraging finds food", "Foraging finds nothing"),
                Hazard::Hunting => ("There is game, still to be caught", "The hunt finds nothing"),
                Hazard::Treasure => ("There is treasure", "No treasure"),
            };
            if check.success { Line::of(Role::Warning, yes) } else { Line::of(Role::Plain, no) }
                .plain("  ")
                .then(super::faces(&check.throw, Role::Die))
                .muted(super::checks::limit(check))
        }
        ExpeditionEvent::Travelled { terrain, tenths_of_miles: distance, forced } => {
            let tenths =
                if distance % 10 == 0 { String::new() } else { format!(".{}", distance % 10) };
            let march = if *forced { "A forced march: " } else { "A day's march: " };
            Line::of(Role::Plain, march)
                .with(Role::Total, format!("{}{tenths} miles", distance / 10))
                .muted(format!(", {terrain}"))
        }
        ExpeditionEvent::Drought(dry) => Line::of(
            Role::Plain,
            if *dry { "The waterskins are dry" } else { "The waterskins are full" },
        ),
        ExpeditionEvent::NoMeal(who) => {
            names.line(*who).with(Role::Warning, " has no meal, and heals nothing")
        }
        ExpeditionEvent::DayEnded { ate, deprived } => {
            lines.extend(
                (!ate.is_empty()).then(|| {
                    detail().muted(format!("{} eaten", counted(ate.len() as u64, "ration")))
                }),
            );
            return lines.extend(deprived.iter().map(|(who, days)| {
                names.line(*who).with(Role::Warning, format!(" has gone {}", going_without(*days)))
            }));
        }
        ExpeditionEvent::Fed(who) => {
            Line::of(Role::Plain, "Fed and watered: ").then(several(who, names))
        }
        ExpeditionEvent::Stocked { throw: rolled, contents } => {
            let contents = match contents {
                Contents::Empty => "nothing",
                Contents::Monster => "a monster",
                Contents::Special => "something special",
                Contents::Trap => "a trap",
            };
            Line::of(Role::Plain, "The room holds ")
                .with(Role::Total, contents)
                .plain("  ")
                .then(throw(rolled))
        }
        ExpeditionEvent::NoTreasure => Line::of(Role::Plain, "The treasure comes to nothing"),
        ExpeditionEvent::Reckoned { monsters, treasure } => {
            Line::of(Role::Plain, format!("Monsters {monsters} XP + treasure {treasure} XP"))
        }
        ExpeditionEvent::Split { haul, purses } => {
            lines.push(
                Line::of(Role::Plain, "The haul is split: ").with(Role::Total, Purse::worth(*haul)),
            );
            return lines.extend(purses.iter().map(|(who, purse)| {
                detail().then(names.line(*who)).plain(format!(" now has {purse}"))
            }));
        }
        ExpeditionEvent::Offered { to, throws, terms: modifiers, answer } => {
            let answer = match answer {
                OfferAnswer::IllWill => {
                    Line::of(Role::Bad, " takes offence").plain(": offers here are now at -1")
                }
                OfferAnswer::Refused => Line::of(Role::Bad, " refuses"),
                OfferAnswer::Accepted => Line::of(Role::Good, " accepts"),
                OfferAnswer::Eager => Line::of(Role::Good, " accepts eagerly"),
            };
            lines.push(named(to).then(answer));
            detail()
                .then(Line::join(throws.iter().map(throw), ", again "))
                .then(terms(modifiers))
                .working()
        }
        ExpeditionEvent::WagesPaid { who, days } => {
            names.line(*who).plain(format!(" is owed for {}", counted(*days, "day")))
        }
        ExpeditionEvent::Studied(_) | ExpeditionEvent::Accounts { .. } => return,
    };
    lines.push(line);
}

fn warning(cause: &str, advice: &str) -> Line {
    Line::of(Role::Warning, format!("» {cause}")).then(Line::prose(advice))
}

fn passing(passage: &Passage) -> Line {
    let rounds = passage.from.until(passage.to);
    let length = if (MINUTE * 2..TURN).contains(&rounds) {
        counted(rounds / MINUTE, "minute")
    } else if (HOUR * 3..DAY).contains(&rounds) && rounds.is_multiple_of(HOUR) {
        counted(rounds / HOUR, "hour")
    } else if rounds.is_multiple_of(DAY) || rounds < TURN {
        time::length(rounds)
    } else {
        counted(rounds.div_ceil(TURN), "turn")
    };
    let told = if rounds < TURN && passage.to.0.is_multiple_of(TURN) {
        "The turn ends".to_owned()
    } else {
        format!("{length} later")
    };
    let line = Line::of(Role::Plain, told).muted(format!(": {}", time::moment(passage.to)));
    match &passage.quiet {
        Some(quiet) if quiet.faces.len() > 6 => {
            line.muted(format!(", {} quiet checks", quiet.faces.len()))
        }
        Some(quiet) => line.muted(", quiet\u{a0}").then(faces(quiet, Role::Die)),
        None => line,
    }
}

/// `2 days without food and 1 day without water`
fn going_without(deprivation: Deprivation) -> String {
    let lacks = [(deprivation.food, "food"), (deprivation.water, "water")]
        .into_iter()
        .filter(|&(days, _)| days > 0);
    joined(lacks.map(|(days, lack)| format!("{} without {lack}", counted(days, "day"))), " and ")
}
