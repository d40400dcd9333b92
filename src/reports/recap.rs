//! Where the party is, what happened last time, and what is still open.

use super::{almanac, status};
use crate::campaign::event::{
    BookEvent, ExpeditionEvent, FightEvent, HealthEvent, PartyEvent, SoloEvent, TownEvent,
    WorldEvent,
};
use crate::campaign::{Campaign, Entry, Event, State};
use crate::narration::markup::{Line, Role};
use crate::narration::{self, book, detail, named, solo};
use crate::rules::initiative::Side;

pub(super) const BEFORE_ANY_SESSION: &str = "The beginning";
/// Of one session. Earlier ones give way, since the end is where play resumes.
const MOST_LINES: usize = 60;
const MOST_LINES_OF_THE_ONE_BEFORE: usize = 12;

/// The entries from one `session` up to the next.
pub(super) struct Sitting<'a> {
    /// 0 for what came before the first.
    pub number: u32,
    pub title: String,
    pub entries: Vec<&'a Entry>,
}

pub(super) fn sittings(campaign: &Campaign) -> Vec<Sitting<'_>> {
    let mut sittings = Vec::new();
    let mut sitting = Sitting { number: 0, title: BEFORE_ANY_SESSION.into(), entries: Vec::new() };
    for entry in campaign.journal().standing() {
        if let Some(Event::Book(BookEvent::Session { number, title })) = entry.events.first() {
            let next = Sitting {
                number: *number,
                title: book::session(*number, title),
                entries: Vec::new(),
            };
            sittings.push(std::mem::replace(&mut sitting, next));
        } else {
            sitting.entries.push(entry);
        }
    }
    sittings.push(sitting);
    sittings
}

/// Whether a player would bring it up next week.
fn is_memorable(event: &Event, state: &State) -> bool {
    let is_character =
        |who| state.party.iter().chain(&state.retired).any(|member| member.id == who);
    event.writing().is_some()
        || matches!(event, Event::Health(HealthEvent::Died { who, .. }) if is_character(*who))
        || matches!(
            event,
            Event::Party(
                PartyEvent::Levelled(_)
                    | PartyEvent::Drained(_)
                    | PartyEvent::Retired(_)
                    | PartyEvent::XpShared { .. }
            ) | Event::Solo(
                SoloEvent::Scene { .. }
                    | SoloEvent::Asked { .. }
                    | SoloEvent::Twisted { .. }
                    | SoloEvent::Closed(_)
                    | SoloEvent::Listed(..)
            ) | Event::Health(HealthEvent::EffectEnded { who: None, .. })
                | Event::Town(TownEvent::WorkEnded { .. })
        )
}

/// Short steps of one kind share a line.
fn step(event: &Event, entry: &Entry) -> Option<(&'static str, String)> {
    let told = || {
        narration::events(std::slice::from_ref(event), &entry.names)
            .pop()
            .map(|line| line.unindented().to_string())
    };
    let moves =
        || entry.events.iter().any(|event| matches!(event, Event::World(WorldEvent::Entered(_))));
    if let Event::World(WorldEvent::Entered(entrance)) = event {
        let site = entrance.site.as_ref().map(|site| format!("{site}: ")).unwrap_or_default();
        (!entrance.title.is_empty()).then(|| ("Went to ", site + &entrance.title))
    } else if let Event::Party(PartyEvent::Joined { who, .. }) = event {
        Some(("Joined: ", who.name.to_string()))
    } else if let Event::Book(BookEvent::Revealed { name, .. }) = event {
        Some(("Revealed: ", name.to_string()))
    } else if let Event::Fight(FightEvent::Ended { xp: 1.., .. }) = event {
        Some(("", told()?))
    } else if let Event::Expedition(ExpeditionEvent::Went(_)) = event {
        told().filter(|_| !moves()).map(|told| ("", told))
    } else {
        None
    }
}

fn happenings(sitting: &Sitting, state: &State) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    let mut last_label = "";
    for entry in sitting.entries.iter().map(|entry| state.as_edited(entry)) {
        let is_prose = entry.events.iter().any(|event| event.writing().is_some());
        for event in entry.events.iter().filter(|event| !is_prose || event.writing().is_some()) {
            if let Some((label, words)) = step(event, &entry) {
                let same = lines.pop_if(|_| !label.is_empty() && label == last_label);
                lines
                    .push(same.map_or(detail().muted(label), |line| line.plain(", ")).plain(words));
                last_label = label;
            } else if is_memorable(event, state) {
                let told =
                    narration::story(narration::events(std::slice::from_ref(event), &entry.names));
                lines.extend(told.into_iter().map(|line| {
                    detail()
                        .then(line)
                        .with(Role::Warning, if entry.secret { "  (secret)" } else { "" })
                }));
                last_label = "";
            }
        }
    }
    lines
}

fn section(lines: &mut Vec<Line>, title: &str, mut body: Vec<Line>, most: usize) {
    let cut = body.len().saturating_sub(most);
    body.splice(
        ..cut,
        (cut > 0).then(|| detail().muted(format!("… {cut} earlier; the Journal tab has them"))),
    );
    if !body.is_empty() {
        lines.extend((!lines.is_empty()).then(Line::new));
        lines.push(Line::of(Role::Heading, title));
        lines.extend(body);
    }
}

fn whereabouts(campaign: &Campaign) -> Vec<Line> {
    let state = campaign.state();
    let place = state.world.site_here().zip(state.world.here()).map(|(site, here)| {
        Line::of(Role::Plain, format!("{}, {}", site.name, here.area().title()))
    });
    let health = |member: &std::sync::Arc<crate::rules::creature::Creature>| {
        let conditions = status::conditions(member, state, campaign.game());
        let gap = if conditions.width() > 0 { " " } else { "" };
        named(&member.name).plain(format!(" {}/{}{gap}", member.hp, member.max_hp)).then(conditions)
    };
    let foes = Line::join(state.present(Side::Foes).map(health), ", ");
    let lines = [
        Line::join(status::clock(state, campaign.game()).into_iter().chain(place), " · "),
        Line::join(state.living().map(health), ", "),
        if foes.width() > 0 { Line::of(Role::Bad, "Facing ").then(foes) } else { foes },
    ];
    lines.into_iter().filter(|line| line.width() > 0).map(|line| detail().then(line)).collect()
}

fn open_matters(state: &State) -> Vec<Line> {
    let threads = state.story.threads.iter().map(|thread| Line::of(Role::Key, "? ").plain(thread));
    let clocks = state.story.clocks.iter().map(solo::clock);
    threads
        .chain(clocks)
        .chain(almanac::debts(state))
        .chain(almanac::coming(state))
        .map(|line| detail().then(line))
        .collect()
}

/// Without a number, it is the last session in which something happened, with the end of the one before.
pub(crate) fn lines(campaign: &Campaign, session: Option<u32>) -> Vec<Line> {
    let state = campaign.state();
    let sittings = sittings(campaign);
    let meant = sittings
        .iter()
        .rev()
        .filter(|sitting| session.is_none_or(|number| number == sitting.number));
    let mut told = meant
        .map(|sitting| (sitting, happenings(sitting, state)))
        .filter(|(_, lines)| !lines.is_empty());
    let mut lines = Vec::new();
    section(&mut lines, "Where we are", whereabouts(campaign), usize::MAX);
    let most = if session.is_some() { usize::MAX } else { MOST_LINES };
    told.next().into_iter().for_each(|(last, body)| section(&mut lines, &last.title, body, most));
    section(&mut lines, "Still open", open_matters(state), usize::MAX);
    if let Some((before, body)) = told.next().filter(|(before, _)| before.number > 0) {
        section(
            &mut lines,
            &format!("Before that, {}", before.title),
            body,
            MOST_LINES_OF_THE_ONE_BEFORE,
        );
    }
    lines
}
