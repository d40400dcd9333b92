//! The telling of what the players see. It leaves out every working, since its numbers are the referee's.

use super::markup::{Line, Role};
use super::{events, named, story};
use crate::campaign::Event;
use crate::campaign::health::HealthEvent;
use crate::campaign::players::{Figure, Sighting};
use crate::rules::initiative::Side;

pub(crate) fn sightings(sightings: Vec<Sighting>) -> Vec<Line> {
    let (mut lines, mut run) = (Vec::new(), Vec::new());
    let mut sightings = sightings.into_iter().peekable();
    while let Some(sighting) = sightings.next() {
        let line = match sighting {
            Sighting::Event(event) => {
                run.push(event);
                continue;
            }
            Sighting::Arrived(side, who) => {
                Line::of(Role::Muted, if side == Side::Party { "Allies: " } else { "Foes: " })
                    .then(Line::join(who.iter().map(named), ", "))
            }
            Sighting::Hurt(who, by) => {
                let death = sightings.next_if(|next| matches!(next, Sighting::Event(Event::Health(HealthEvent::Died { who: dead, .. })) if *dead == who));
                named(&who)
                    .plain(" takes ")
                    .with(Role::Bad, by)
                    .with(Role::Bad, if death.is_some() { " and dies" } else { "" })
            }
            Sighting::Mended(who) => named(&who).plain(" heals"),
        };
        lines.extend(events(&std::mem::take(&mut run)));
        lines.push(line);
    }
    lines.extend(events(&run));
    story(lines)
}

pub(crate) fn figure(figure: &Figure) -> Line {
    let name = named(&figure.name).muted(if figure.ally { " (ally)" } else { "" });
    match figure.departed {
        _ if figure.dead => Line::of(Role::Muted, &figure.name).with(Role::Bad, "  † dead"),
        Some(how) => name.muted(format!("  {how}")),
        None => figure
            .conditions
            .iter()
            .fold(name, |line, condition| line.with(Role::Warning, format!("  {condition}"))),
    }
}
