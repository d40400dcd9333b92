//! Which date it is, and what the weather is doing.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::content::calendar::{Calendar, Date};
use crate::content::is_default;
use crate::names::Name;
use crate::rules::effect::Repeat;
use crate::rules::time::{DAY, Time};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Almanac {
    /// Until one is chosen or a date is set, the plain one serves, and the screen only counts days.
    #[serde(skip_serializing_if = "is_default")]
    pub chosen: Option<Arc<Calendar>>,
    /// The calendar's day on which the campaign began.
    pub first_day: i64,
    /// The campaign's day for which it was last settled.
    #[serde(skip_serializing_if = "is_default")]
    pub weather: Option<Weather>,
    #[serde(rename = "daily_weather", skip_serializing_if = "is_default")]
    pub has_daily_weather: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Weather {
    pub day: u64,
    pub text: Arc<str>,
}

impl Almanac {
    pub fn calendar(&self) -> &Calendar {
        self.chosen.as_ref().unwrap_or(Calendar::plain())
    }

    /// The calendar's day.
    pub fn day_at(&self, time: Time) -> i64 {
        self.first_day.saturating_add_unsigned(time.day() - 1)
    }

    pub fn date_at(&self, time: Time) -> Date {
        self.calendar().date(self.day_at(time))
    }

    /// A day before the campaign began counts as its first.
    pub fn dawn_of(&self, day: i64) -> Time {
        Time(u64::try_from(day.saturating_sub(self.first_day)).unwrap_or(0).saturating_mul(DAY))
    }

    pub fn season_at(&self, time: Time) -> Option<&Name> {
        self.calendar().month(self.date_at(time))?.season.as_ref()
    }

    pub fn weather_at(&self, time: Time) -> Option<&str> {
        self.weather
            .as_ref()
            .filter(|weather| weather.day == time.day())
            .map(|weather| &*weather.text)
    }

    /// When something comes round again. It is always later.
    pub fn next(&self, time: Time, repeat: Repeat) -> Time {
        let calendar = self.calendar();
        let date = self.date_at(time);
        let then = match repeat {
            Repeat::Rounds(rounds) => return time.after(rounds.max(1)),
            Repeat::Months { count, day } => Date { day, ..calendar.months_after(date, count) },
            Repeat::Years { count, month, day } => {
                Date { year: date.year + i64::from(count), month, day }
            }
        };
        self.dawn_of(calendar.day_of(then)).after(time.0 % DAY).max(time.after(DAY))
    }
}
