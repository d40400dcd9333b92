//! What can happen to the calendar and the weather.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::campaign::State;
use crate::campaign::state::Weather;
use crate::content::calendar::Calendar;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum AlmanacEvent {
    /// `today` is the calendar's day.
    CalendarSet {
        calendar: Arc<Calendar>,
        today: i64,
    },
    Dated {
        calendar: Arc<Calendar>,
        today: i64,
    },
    Weather(Weather),
    DailyWeather(bool),
}

impl AlmanacEvent {
    pub(in crate::campaign) fn apply(&self, state: &mut State) {
        let almanac = &mut state.almanac;
        match self {
            Self::CalendarSet { calendar, today } | Self::Dated { calendar, today } => {
                almanac.chosen = Some(calendar.clone());
                almanac.first_day = today.saturating_sub_unsigned(state.now.day() - 1);
            }
            Self::Weather(weather) => almanac.weather = Some(weather.clone()),
            Self::DailyWeather(is_on) => almanac.has_daily_weather = *is_on,
        }
    }
}
