//! Months, weekdays, moons and seasons.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::is_default;
use crate::names::Name;

/// Days are counted from 0, which is the first day of [`Calendar::year`] and the first weekday.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Calendar {
    pub year: i32,
    pub months: Vec<Month>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub weekdays: Vec<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub moons: Vec<Moon>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Month {
    pub name: Name,
    pub days: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub season: Option<Name>,
    /// It has a day more in each year that this divides.
    #[serde(default, skip_serializing_if = "is_default")]
    pub leap_every: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Moon {
    pub name: Name,
    /// From one full moon to the next, in thousandths of a day.
    pub cycle: u32,
    /// A day on which it is full.
    pub full_on: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Date {
    pub year: i64,
    /// A place in [`Calendar::months`].
    pub month: usize,
    /// From 1.
    pub day: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Full,
    Waning,
    New,
    Waxing,
}

/// No date is farther off, so that no sum of days overflows.
const FARTHEST_DAY: i64 = 1 << 40;

impl Month {
    pub fn days_in(&self, year: i64) -> u16 {
        self.days
            .saturating_add((self.leap_every > 0 && year % i64::from(self.leap_every) == 0).into())
    }

    /// From the start of year 0.
    fn days_before(&self, year: i64) -> i64 {
        let leaps =
            (year - 1).checked_div_euclid(self.leap_every.into()).map_or(0, |leaps| leaps + 1);
        year * i64::from(self.days) + leaps
    }
}

impl Moon {
    pub fn phase(&self, day: i64) -> Phase {
        let cycle = i64::from(self.cycle.max(1));
        let age = (day.clamp(-FARTHEST_DAY, FARTHEST_DAY) - i64::from(self.full_on)) * 1000;
        match age.rem_euclid(cycle) {
            ..1000 => Phase::Full,
            age if age < cycle / 2 => Phase::Waning,
            age if age < cycle / 2 + 1000 => Phase::New,
            _ => Phase::Waxing,
        }
    }
}

impl Calendar {
    /// Twelve months of thirty days, from the first of spring.
    pub fn plain() -> &'static Arc<Self> {
        static PLAIN: LazyLock<Arc<Calendar>> = LazyLock::new(|| {
            let names = "Thaw Sowing Blossom Haymaking Highsun Reaping Harvest Vintage Leaffall Frost Longnight Snow";
            let month = |(index, name): (usize, &str)| Month {
                name: name.into(),
                days: 30,
                season: Some(["spring", "summer", "autumn", "winter"][index / 3].into()),
                leap_every: 0,
            };
            Arc::new(Calendar {
                year: 1,
                months: names.split(' ').enumerate().map(month).collect(),
                weekdays: "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
                    .split(' ')
                    .map(Name::from)
                    .collect(),
                moons: vec![Moon { name: "Moon".into(), cycle: 30_000, full_on: 14 }],
            })
        });
        &PLAIN
    }

    fn first_day_of(&self, year: i64) -> i64 {
        self.months
            .iter()
            .map(|month| month.days_before(year) - month.days_before(self.year.into()))
            .sum()
    }

    /// A day past the end of its month counts as the last.
    pub fn day_of(&self, date: Date) -> i64 {
        let days = |month: &Month| i64::from(month.days_in(date.year));
        let in_month = self.months.get(date.month).map_or(1, days).min(date.day.into());
        self.first_day_of(date.year)
            + self.months.iter().take(date.month).map(days).sum::<i64>()
            + in_month
            - 1
    }

    pub fn date(&self, day: i64) -> Date {
        let day = day.clamp(-FARTHEST_DAY, FARTHEST_DAY);
        let shortest_year =
            self.months.iter().map(|month| i64::from(month.days)).sum::<i64>().max(1);
        let reach = day.abs() / shortest_year + 1;
        let mut low = i64::from(self.year) - reach;
        let mut high = i64::from(self.year) + reach;
        while low < high {
            let middle = high - (high - low) / 2;
            if self.first_day_of(middle) <= day { low = middle } else { high = middle - 1 }
        }
        let mut left = day - self.first_day_of(low);
        for (index, month) in self.months.iter().enumerate() {
            match u16::try_from(left).ok().filter(|&left| left < month.days_in(low)) {
                Some(left) => return Date { year: low, month: index, day: left + 1 },
                None => left -= i64::from(month.days_in(low)),
            }
        }
        Date { year: low, month: 0, day: 1 }
    }

    /// Of a calendar without weekdays, 7.
    pub fn days_in_a_week(&self) -> u64 {
        if self.weekdays.is_empty() { 7 } else { self.weekdays.len() as u64 }
    }

    pub fn weekday(&self, day: i64) -> Option<&Name> {
        let place = day.checked_rem_euclid(i64::try_from(self.weekdays.len()).ok()?)?;
        self.weekdays.get(usize::try_from(place).ok()?)
    }

    pub fn month(&self, date: Date) -> Option<&Month> {
        self.months.get(date.month)
    }

    /// A feast day between two months is passed over.
    pub fn months_after(&self, mut date: Date, count: u32) -> Date {
        let is_month =
            |month: &Month| month.days > 1 || self.months.iter().all(|other| other.days <= 1);
        for _ in 0..count {
            let next = self
                .months
                .iter()
                .enumerate()
                .skip(date.month + 1)
                .find(|(_, month)| is_month(month));
            date.year += i64::from(next.is_none());
            date.month = next.map_or_else(
                || self.months.iter().position(is_month).unwrap_or(0),
                |(index, _)| index,
            );
        }
        date
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn julian() -> Calendar {
        let month = |(index, days)| Month {
            name: "M".into(),
            days,
            season: None,
            leap_every: if index == 1 { 4 } else { 0 },
        };
        let months = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
            .into_iter()
            .enumerate()
            .map(month)
            .collect();
        Calendar { year: 2001, months, ..Calendar::clone(Calendar::plain()) }
    }

    #[test]
    fn dates_agree_with_the_real_calendar() {
        let start = jiff::civil::date(2001, 1, 1);
        for day in (-30_000..30_000).step_by(13) {
            let real = start + jiff::Span::new().days(day);
            let date = julian().date(day);
            assert_eq!(
                (date.year, date.month as i8 + 1, date.day as i8),
                (real.year().into(), real.month(), real.day())
            );
            assert_eq!(julian().day_of(date), day);
            assert_eq!(julian().weekday(day).unwrap().to_string(), format!("{:?}", real.weekday()));
        }
    }

    #[test]
    fn a_moon_is_full_on_one_day_of_each_cycle() {
        let moon = Moon { name: "Moon".into(), cycle: 29_500, full_on: 3 };
        let days = |phase| (0..70).filter(|&day| moon.phase(day) == phase).collect::<Vec<_>>();
        assert_eq!(days(Phase::Full), [3, 33, 62]);
        assert_eq!(days(Phase::New), [18, 48]);
    }
}
