//! Today's date, and all that is due.

use crate::campaign::State;
use crate::content::Purse;
use crate::content::calendar::Phase;
use crate::narration::markup::{Line, Role};
use crate::narration::{almanac, counted, detail, joined, named, time};
use crate::rules::time::Time;

/// A moon that takes longer to be full is not listed.
const DAYS_AHEAD: i64 = 400;

pub(crate) fn today(state: &State) -> Vec<Line> {
    let calendar = state.almanac.calendar();
    let day = state.almanac.day_at(state.now);
    let season = state.almanac.season_at(state.now).map(ToString::to_string);
    let moons = calendar
        .moons
        .iter()
        .map(|moon| format!("{} {}", moon.name, almanac::phase(moon.phase(day))));
    let facts =
        season.into_iter().chain(moons).chain([format!("day {} of the campaign", state.now.day())]);
    let weather = state.almanac.weather_at(state.now).map(|weather| Line::of(Role::Key, weather));
    [
        Line::of(Role::Total, almanac::in_full(calendar, day)),
        Line::of(Role::Plain, joined(facts, " · ")),
    ]
    .into_iter()
    .chain(weather)
    .collect()
}

pub(crate) fn calendar(state: &State) -> Vec<Line> {
    let calendar = state.almanac.calendar();
    let year = state.almanac.date_at(state.now).year;
    let mut lines = today(state);
    lines.push(Line::new());
    for months in calendar.months.chunk_by(|one, other| one.season == other.season) {
        let season = months[0].season.as_deref().unwrap_or("months");
        let months = months
            .iter()
            .map(|month| named(&month.name).muted(format!("\u{a0}{}", month.days_in(year))));
        lines.push(Line::of(Role::Heading, format!("{season}: ")).then(Line::join(months, ", ")));
    }
    lines.extend(
        (!calendar.weekdays.is_empty())
            .then(|| Line::of(Role::Heading, "week: ").plain(joined(&calendar.weekdays, ", "))),
    );
    lines
}

/// Wages and upkeep that are owed now.
pub(super) fn debts(state: &State) -> Vec<Line> {
    let wages = state.party.iter().filter(|member| !member.dead).filter_map(|member| {
        let (days, copper) = member.wages_due(state.now.day())?;
        Some(
            named(&member.name)
                .plain(format!(" is owed {}", Purse::worth(copper)))
                .muted(format!(" for {}", counted(days, "day"))),
        )
    });
    let upkeep = Some(state.town.upkeep_due()).filter(|&copper| copper > 0);
    wages
        .chain(upkeep.map(|copper| {
            Line::of(Role::Plain, format!("Upkeep of {} each is owed", Purse::worth(copper)))
        }))
        .collect()
}

fn in_order(state: &State, mut matters: Vec<(Time, Line)>) -> Vec<Line> {
    matters.sort_by_key(|(when, _)| *when);
    let line = |(when, what): (Time, Line)| {
        Line::of(Role::Key, time::dated(when, &state.almanac))
            .plain("  ")
            .then(what)
            .muted(format!("  in {}", time::length(state.now.until(when))))
    };
    matters.into_iter().map(line).collect()
}

fn timers(state: &State) -> Vec<(Time, Line)> {
    let timers = state.timers.iter().filter_map(|timer| {
        let again = timer
            .repeats
            .map(|repeat| format!(", {}", almanac::repeat(repeat)))
            .unwrap_or_default();
        Some((timer.ends?, Line::of(Role::Plain, &timer.name).muted(again)))
    });
    timers.collect()
}

/// Timers and works, the soonest first.
pub(super) fn coming(state: &State) -> Vec<Line> {
    in_order(state, timers(state))
}

pub(crate) fn due(state: &State) -> Vec<Line> {
    let effects = state.creatures().flat_map(|creature| {
        creature.effects.iter().filter_map(|effect| {
            Some((effect.ends?, named(&creature.name).plain(format!(": {} ends", effect.name))))
        })
    });
    let today = state.almanac.day_at(state.now);
    let moons = state.almanac.calendar().moons.iter().filter_map(|moon| {
        let day = (1..DAYS_AHEAD)
            .map(|ahead| today.saturating_add(ahead))
            .find(|&day| moon.phase(day) == Phase::Full)?;
        Some((state.almanac.dawn_of(day), Line::of(Role::Muted, format!("{} full", moon.name))))
    });
    let debts = debts(state);
    let advice = (!debts.is_empty()).then(|| detail().then(Line::prose("`wages` pays these.")));
    let coming = in_order(state, timers(state).into_iter().chain(effects).chain(moons).collect());
    self::today(state)
        .into_iter()
        .chain([Line::new()])
        .chain(debts)
        .chain(advice)
        .chain(coming)
        .collect()
}
