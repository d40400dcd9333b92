//! Dates and the weather, in words.

use super::markup::{Line, Role};
use super::{counted, time};
use crate::campaign::event::AlmanacEvent;
use crate::content::calendar::{Calendar, Date, Phase};
use crate::rules::effect::Repeat;

pub(super) fn event(event: &AlmanacEvent, lines: &mut Vec<Line>) {
    lines.push(match event {
        AlmanacEvent::CalendarSet { calendar, today } => Line::of(
            Role::Muted,
            format!("A calendar of {}. Today is ", counted(calendar.months.len() as u64, "month")),
        )
        .with(Role::Total, in_full(calendar, *today))
        .then(Line::prose("; `date` sets another").working()),
        AlmanacEvent::Dated { calendar, today } => {
            Line::of(Role::Muted, "Today is ").with(Role::Total, in_full(calendar, *today))
        }
        AlmanacEvent::DailyWeather(true) => {
            Line::of(Role::Plain, "The weather will be rolled each day")
        }
        AlmanacEvent::DailyWeather(false) => {
            Line::of(Role::Plain, "The weather is no longer rolled by itself")
        }
        // Its table has told it already.
        AlmanacEvent::Weather(_) => return,
    });
}

/// `3 Harvest`, or a feast day by its name alone.
pub(crate) fn short(calendar: &Calendar, date: Date) -> String {
    match calendar.month(date) {
        Some(month) if month.days_in(date.year) == 1 => month.name.to_string(),
        month => format!("{} {}", date.day, month.map_or("", |month| &month.name)),
    }
}

/// `Monday 3 Harvest, year 12`
pub(crate) fn in_full(calendar: &Calendar, day: i64) -> String {
    let date = calendar.date(day);
    let weekday = calendar.weekday(day).map(|weekday| format!("{weekday} ")).unwrap_or_default();
    format!("{weekday}{}, year {}", short(calendar, date), date.year)
}

pub(crate) fn phase(phase: Phase) -> &'static str {
    match phase {
        Phase::Full => "full",
        Phase::Waning => "waning",
        Phase::New => "new",
        Phase::Waxing => "waxing",
    }
}

/// `every 7 days`
pub(crate) fn repeat(repeat: Repeat) -> String {
    let length = match repeat {
        Repeat::Rounds(rounds) => time::length(rounds),
        Repeat::Months { count, .. } => counted(count, "month"),
        Repeat::Years { count, .. } => counted(count, "year"),
    };
    format!("every {}", length.strip_prefix("1 ").unwrap_or(&length))
}
