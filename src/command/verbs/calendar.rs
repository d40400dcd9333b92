//! Verbs of the calendar and the weather, and timers that go by them.

use super::{Meaning, Reads, VERB, Verb, answer, play, solo};
use crate::campaign::Inbox;
use crate::campaign::action::AlmanacAction;
use crate::command::args::{Args, Choice, Parsed};
use crate::command::diagnostic::Diagnostic;
use crate::command::{FileKind, Query};
use crate::content::Unit;
use crate::content::calendar::Date;
use crate::names::{Fit, Keyword};
use crate::reports::almanac;
use crate::rules::effect::Repeat;
use crate::rules::time::{DAY, Time, rounds_in};

const LAST_YEAR: i32 = 1_000_000;

pub(super) const VERBS: &[Verb] = &[
    Verb {
        name: "date",
        aliases: &["today"],
        usage: "[DAY MONTH [YEAR]]",
        summary: "Show today's date, season and moons, or say which date today is",
        details: "Setting it passes no time. From then on the screen shows dates.",
        example: "date 3 Harvest 1021",
        reads: Reads::Words(|args| {
            let Some(mut date) = args.unless_at(&[], date)? else {
                return answer("Today", almanac::today(args.state()));
            };
            args.eat("year");
            date.year = args.maybe_number(-LAST_YEAR..=LAST_YEAR)?.map_or(date.year, i64::from);
            require_day(args, date)?;
            play(AlmanacAction::SetDate(date))
        }),
        ..VERB
    },
    Verb {
        name: "calendar",
        usage: "[FILE]",
        summary: "Show the calendar, or take in your own",
        details: "The file is RON, or the JSON of donjon's calendar maker.",
        example: "calendar",
        reads: Reads::Text(|args| {
            let path = solo::text(args, "FILE")?;
            match args.campaign.inbox() {
                _ if path.is_empty() => answer("Calendar", almanac::calendar(args.state())),
                Some(Inbox::Calendar(calendar)) => play(AlmanacAction::Adopt(calendar.clone())),
                _ => Ok(Meaning::Query(Query::NeedsFile(
                    FileKind::Calendar,
                    path.trim_matches(['"', '\'']).into(),
                ))),
            }
        }),
        ..VERB
    },
    Verb {
        name: "weather",
        usage: "[on|off|TEXT]",
        summary: "Roll today's weather, by the season; `on` has it rolled every day",
        details: "It lasts the day, and TEXT says what it is instead. A table of your own called `Winter weather`, or \
                  `Weather`, takes the place of ours.",
        example: "weather on",
        reads: Reads::Words(|args| {
            args.offer("on|off|TEXT", || vec!["on".into(), "off".into()]);
            match &*solo::text(args, "on|off|TEXT")? {
                "" if args.state().almanac.weather_at(args.state().now).is_some() => {
                    answer("Today", almanac::today(args.state()))
                }
                "" => play(AlmanacAction::Weather(None)),
                word @ ("on" | "off") => play(AlmanacAction::DailyWeather(word == "on")),
                text => play(AlmanacAction::Weather(Some(text.into()))),
            }
        }),
        ..VERB
    },
    Verb {
        name: "due",
        aliases: &["timers"],
        summary: "List all that is owed or coming: wages, timers, works and effects",
        example: "due",
        reads: Reads::Words(|args| answer("Due", almanac::due(args.state()))),
        ..VERB
    },
];

/// `3`, or `3rd`.
fn day_of_month(args: &mut Args) -> Option<u16> {
    let word = args.peek()?;
    let text = word.text.trim_end_matches(',');
    let digits = ["st", "nd", "rd", "th"]
        .iter()
        .find_map(|ending| text.strip_suffix(ending))
        .unwrap_or(text);
    digits.parse().ok().filter(|&day| day > 0).inspect(|_| args.take(&word))
}

/// `3 Harvest`, `3rd of Harvest`, `Harvest 3`, or a feast day's name. The year is this one.
fn date(args: &mut Args) -> Parsed<Date> {
    let almanac = &args.state().almanac;
    let months = &almanac.calendar().months;
    let before = day_of_month(args).inspect(|_| _ = args.eat("of"));
    let month = args.choose(
        "MONTH",
        "month",
        months.iter().enumerate().map(|(index, month)| Choice::new(&month.name, index)).collect(),
    )?;
    let day = before
        .or((months[month].days <= 1).then_some(1))
        .or_else(|| day_of_month(args))
        .ok_or_else(|| args.needs("DAY"))?;
    Ok(Date { month, day, ..almanac.date_at(args.state().now) })
}

fn require_day(args: &Args, date: Date) -> Parsed<()> {
    match args
        .state()
        .almanac
        .calendar()
        .month(date)
        .filter(|month| date.day > month.days_in(date.year))
    {
        Some(month) => Err(Diagnostic::new(format!(
            "{} has only {} days in year {}",
            month.name,
            month.days_in(date.year),
            date.year
        ))),
        None => Ok(()),
    }
}

/// `[N] UNIT`, where the next words are that.
pub(super) fn interval(args: &mut Args) -> Parsed<Option<Repeat>> {
    let mut words = args.upcoming();
    let number = words.next().filter(|word| word.integer().is_some());
    let Some(unit) = (if number.is_some() { words.next() } else { args.peek() }) else {
        return Ok(None);
    };
    let count = number.map_or(Ok(1), |number| number.number(1..=10_000_u32))?;
    let almanac = &args.state().almanac;
    let Date { month, day, .. } = almanac.date_at(args.state().now);
    let repeat = match (Unit::from_word(unit.text), unit.text.to_lowercase().trim_end_matches('s'))
    {
        (Some(unit), _) => Repeat::Rounds(u64::from(count) * rounds_in(unit)),
        (_, "week") => Repeat::Rounds(u64::from(count) * almanac.calendar().days_in_a_week() * DAY),
        (_, "month") => Repeat::Months { count, day },
        (_, "year") => Repeat::Years { count, month, day },
        _ => return Ok(None),
    };
    args.take(&unit);
    Ok(Some(repeat))
}

/// When a timer first rings, and how it would come round again.
pub(super) fn occasion(args: &mut Args) -> Parsed<(Time, Repeat)> {
    let state = args.state();
    let almanac = &state.almanac;
    let calendar = almanac.calendar();
    let today = almanac.day_at(state.now);
    let weekdays =
        calendar.weekdays.iter().map(|name| Choice::new(name, name).also([format!("{name}s")]));
    if let Ok(weekday) = args.try_choose("DATE", weekdays.collect(), Fit::Reordered)? {
        let day =
            (today + 1..).find(|&day| calendar.weekday(day) == Some(weekday)).unwrap_or(today + 1);
        return Ok((almanac.dawn_of(day), Repeat::Rounds(calendar.days_in_a_week() * DAY)));
    }
    let mut date = date(args)?;
    let yearly = Repeat::Years { count: 1, month: date.month, day: date.day };
    if let Some(year) = args.upcoming().next().filter(|word| word.text.eq_ignore_ascii_case("year"))
    {
        args.take(&year);
        date.year = args.word("YEAR")?.number(-LAST_YEAR..=LAST_YEAR)?.into();
    } else if calendar.day_of(date) <= today {
        date.year += 1;
    }
    require_day(args, date)?;
    if calendar.day_of(date) <= today {
        return Err(Diagnostic::new("that day has come already; `date` shows today's"));
    }
    Ok((almanac.dawn_of(calendar.day_of(date)), yearly))
}
