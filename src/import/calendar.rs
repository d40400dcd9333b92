//! A calendar from our own RON, or from the JSON of donjon's calendar maker.

use std::collections::HashMap;

use serde::Deserialize;

use crate::content::calendar::{Calendar, Month, Moon};
use crate::content::ron_options;
use crate::names::Name;

/// Of months, of weekdays and of moons.
const MOST: usize = 100;
const LONGEST_CYCLE: f64 = 10_000.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    #[serde(default)]
    year: Option<i32>,
    months: Vec<Month>,
    #[serde(default)]
    weekdays: Vec<Name>,
    #[serde(default)]
    moons: Vec<WrittenMoon>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenMoon {
    name: Name,
    days: f64,
    /// A day of the first year, from 1.
    #[serde(default)]
    full_on: Option<i32>,
}

#[derive(Deserialize)]
struct Donjon {
    months: Vec<Name>,
    month_len: HashMap<Name, u16>,
    #[serde(default)]
    weekdays: Vec<Name>,
    #[serde(default)]
    moons: Vec<Name>,
    #[serde(default)]
    lunar_cyc: HashMap<Name, f64>,
    /// How many days into the year each is new.
    #[serde(default)]
    lunar_shf: HashMap<Name, f64>,
    year: Option<i32>,
    /// The weekday on which the year begins.
    #[serde(default)]
    first_day: usize,
}

impl From<Donjon> for Written {
    fn from(mut file: Donjon) -> Self {
        let first = file.first_day.checked_rem(file.weekdays.len()).unwrap_or(0);
        file.weekdays.rotate_left(first);
        let month = |name: Name| Month {
            days: file.month_len.get(&name).copied().unwrap_or(0),
            name,
            season: None,
            leap_every: 0,
        };
        let moon = |name: Name| {
            let days = file.lunar_cyc.get(&name).copied().unwrap_or(0.0);
            let full_on = file.lunar_shf.get(&name).unwrap_or(&0.0) + days / 2.0 + 1.0;
            WrittenMoon { name, days, full_on: Some(full_on as i32) }
        };
        Self {
            year: file.year,
            months: file.months.into_iter().map(month).collect(),
            weekdays: file.weekdays,
            moons: file.moons.into_iter().map(moon).collect(),
        }
    }
}

pub(crate) fn read(text: &str) -> Result<Calendar, String> {
    let written: Written = if text.trim_start().starts_with('{') {
        serde_json::from_str::<Donjon>(text)
            .map_err(|error| format!("it is not a calendar as donjon saves one: {error}"))?
            .into()
    } else {
        ron_options().from_str(text).map_err(|error| {
            format!(
                "line {}: {}; a calendar is like `(months: [(name: \"Thaw\", days: 30)])`",
                error.span.end.line, error.code
            )
        })?
    };
    let Written { year, months, weekdays, moons } = written;
    if months.iter().all(|month| month.days == 0)
        || months.len().max(weekdays.len()).max(moons.len()) > MOST
    {
        return Err("a calendar needs a month with some days, and may have at most 100 months, weekdays or moons".into());
    }
    if let Some(empty) = months.iter().find(|month| month.days == 0 && month.leap_every == 0) {
        return Err(format!("the month {} has no days", empty.name));
    }
    if let Some(moon) = moons.iter().find(|moon| !(2.0..=LONGEST_CYCLE).contains(&moon.days)) {
        return Err(format!("the moon {} needs a cycle of 2 to 10,000 days", moon.name));
    }
    let dated: Vec<_> = months.iter().map(|month| &month.name).collect();
    if let Some((_, name)) = dated
        .iter()
        .enumerate()
        .find(|&(index, name)| dated[..index].iter().any(|other| other.is(name)))
    {
        return Err(format!("two months are called {name}, so a date could not tell them apart"));
    }
    let seasons = months.iter().filter_map(|month| month.season.as_ref());
    let mut names = dated
        .into_iter()
        .chain(&weekdays)
        .chain(moons.iter().map(|moon| &moon.name))
        .chain(seasons);
    if let Some(fault) = names.find_map(|name| Name::fault(name)) {
        return Err(fault.into());
    }
    let moon = |moon: WrittenMoon| Moon {
        name: moon.name,
        cycle: (moon.days * 1000.0).round() as u32,
        full_on: moon.full_on.unwrap_or(1).saturating_sub(1),
    };
    Ok(Calendar {
        year: year.unwrap_or(1),
        moons: moons.into_iter().map(moon).collect(),
        months,
        weekdays,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::calendar::{Date, Phase};

    #[test]
    fn donjon_s_json_is_read() {
        let calendar = read(
            r#"{"year_len":50,"events":1,"n_months":2,"months":["Ice","Mud"],"month_len":{"Ice":20,"Mud":30},"week_len":3,
            "weekdays":["Sun","Rain","Wind"],"n_moons":1,"moons":["Eye"],"lunar_cyc":{"Eye":10},"lunar_shf":{"Eye":2},
            "year":812,"first_day":1,"notes":{}}"#,
        )
        .unwrap();
        assert_eq!(calendar.date(70), Date { year: 813, month: 1, day: 1 });
        assert_eq!(calendar.weekday(0), Some(&"Rain".into()));
        assert_eq!([2, 7].map(|day| calendar.moons[0].phase(day)), [Phase::New, Phase::Full]);
    }

    #[test]
    fn a_fault_is_named() {
        for (text, fault) in [
            ("(\nmonths: [(name: \"A\", dys: 3)])", "line 2: "),
            ("(months: [])", "needs a month"),
            (r#"(months: [(name: "A", days: 3), (name: "a", days: 3)])"#, "two months"),
            (r#"(months: [(name: "A", days: 3), (name: "B", days: 0)])"#, "B has no days"),
            (r#"(months: [(name: "A", days: 3)], moons: [(name: "M", days: 0)])"#, "moon M"),
            (r#"{"name": "x"}"#, "donjon"),
        ] {
            assert!(read(text).unwrap_err().contains(fault), "{text}");
        }
    }
}
