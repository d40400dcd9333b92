//! The calendar, the weather, and timers that come round again.

use super::{Decided, Resolver};
use crate::campaign::Refusal;
use crate::campaign::action::AlmanacAction;
use crate::campaign::event::{AlmanacEvent, Update};
use crate::campaign::state::Weather;
use crate::content::calendar::{Calendar, Date};
use crate::names::{Name, fold};
use crate::rules::effect::Effect;
use crate::tables::How;

/// In one command, so that a timer of every round cannot make a year take hours.
const MOST_REPEATS: u32 = 2000;

impl Resolver<'_> {
    pub(super) fn almanac(&mut self, action: &AlmanacAction) -> Decided {
        let almanac = self.state.almanac.clone();
        match action {
            AlmanacAction::Adopt(calendar) => {
                // A calendar that is taken in again after an edit keeps today's date.
                let date = almanac.date_at(self.state.now);
                let month = almanac.chosen.as_ref().and_then(|old| old.month(date));
                let month = month
                    .and_then(|old| calendar.months.iter().position(|new| new.name.is(&old.name)));
                let today = month.map_or(0, |month| calendar.day_of(Date { month, ..date }));
                self.done(AlmanacEvent::CalendarSet { calendar: calendar.clone(), today })
            }
            AlmanacAction::SetDate(date) => {
                let calendar = almanac.chosen.unwrap_or_else(|| Calendar::plain().clone());
                self.done(AlmanacEvent::Dated { today: calendar.day_of(*date), calendar })
            }
            AlmanacAction::Weather(Some(text)) => self.set_weather(text),
            AlmanacAction::Weather(None) => self.roll_weather(),
            AlmanacAction::DailyWeather(is_on) => self.done(AlmanacEvent::DailyWeather(*is_on)),
        }
    }

    fn set_weather(&mut self, text: &str) -> Decided {
        self.done(AlmanacEvent::Weather(Weather { day: self.state.now.day(), text: text.into() }))
    }

    /// The campaign's own table for the season comes first, then its own `Weather`, and then ours.
    fn weather_table(&self) -> Name {
        let season = self
            .state
            .almanac
            .season_at(self.state.now)
            .map(|season| fold(season))
            .unwrap_or_default();
        let own = [format!("{season} weather"), format!("weather {season}"), "weather".into()];
        let own = own
            .into_iter()
            .find(|name| self.state.tables.iter().any(|table| fold(table.name()) == *name));
        let built_in = match &*season {
            "winter" => "Midwinter",
            "summer" => "Midsummer",
            _ => "Weather",
        };
        own.map_or(built_in.into(), Name::from)
    }

    fn roll_weather(&mut self) -> Decided {
        let text = self.draw(&self.weather_table(), How::default())?;
        self.set_weather(&text)
    }

    /// Only the day on which a command ends is rolled for, and only under the sky.
    pub(super) fn keep_weather(&mut self) -> Decided {
        let almanac = &self.state.almanac;
        if almanac.has_daily_weather
            && almanac.weather_at(self.state.now).is_none()
            && !self.state.is_underground()
        {
            self.roll_weather()?;
        }
        Ok(())
    }

    /// For a timer that has just rung.
    pub(in crate::campaign) fn wind_again(&mut self, timer: &Effect) -> Decided {
        let Some((rang, repeat)) = timer.ends.zip(timer.repeats) else { return Ok(()) };
        self.repeats += 1;
        if self.repeats > MOST_REPEATS {
            return Err(Refusal::Limit("2,000 ringings of repeating timers"));
        }
        let next = self.state.almanac.next(rang, repeat);
        self.update(Update::Timer(Box::new(timer.clone().until(Some(next)))));
        Ok(())
    }
}
