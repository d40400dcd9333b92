//! The telling of what the players see. It leaves out every working, since its numbers are the referee's.

use super::markup::{Line, Role};
use super::{events, named, story};
use crate::campaign::Event;
use crate::campaign::event::HealthEvent;
use crate::campaign::players::{Figure, PlayerEntry, PlayerEvent};
use crate::rules::initiative::Side;

pub(crate) fn entry(entry: &PlayerEntry) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut run = Vec::new();
    let mut seen = entry.events.iter().peekable();
    while let Some(next) = seen.next() {
        let line = match next {
            PlayerEvent::Event(event) => {
                run.push(event.clone());
                continue;
            }
            PlayerEvent::Arrived(side, who) => {
                Line::of(Role::Muted, if *side == Side::Party { "Allies: " } else { "Foes: " })
                    .then(Line::join(who.iter().map(|name| named(name)), ", "))
            }
            PlayerEvent::Hurt(name, amount) => {
                let is_their_death = |next: &&PlayerEvent| matches!(next.event(), Some(Event::Health(HealthEvent::Died { who, .. })) if entry.names.of(*who) == &**name);
                let death = seen.next_if(is_their_death).map_or("", |_| " and dies");
                named(name).plain(" takes ").with(Role::Bad, amount).with(Role::Bad, death)
            }
            PlayerEvent::Healed(name) => named(name).plain(" heals"),
        };
        lines.extend(events(&std::mem::take(&mut run), &entry.names));
        lines.push(line);
    }
    lines.extend(events(&run, &entry.names));
    story(lines)
}

pub(crate) fn figure(figure: &Figure) -> Line {
    let name = named(&figure.name).muted(if figure.side == Side::Party { " (ally)" } else { "" });
    let name = figure.look.iter().fold(name, |name, look| name.muted(format!("  {look}")));
    match figure.departed {
        _ if figure.dead => Line::of(Role::Muted, &figure.name).with(Role::Bad, "  † dead"),
        Some(how) => name.muted(format!("  {how}")),
        None => figure
            .conditions
            .iter()
            .fold(name, |line, condition| line.with(Role::Warning, format!("  {condition}"))),
    }
}
