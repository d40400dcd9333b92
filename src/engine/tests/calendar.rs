//! Dates, weather and timers that go by them.

use super::Table;
use crate::campaign::Inbox;
use crate::import::calendar;

#[test]
fn the_date_moves_with_the_days() {
    let mut table = Table::after("day 2");
    table.says("date", "Wednesday 3 Thaw, year 1\nspring · Moon waxing");
    table.play("date 29th of snow 1020 | day 2");
    assert!(table.get("date").as_str().unwrap().ends_with(" 1 Thaw, year 1021"));
    table.refuses("date 31 Harvest", "only 30 days");
}

#[test]
fn a_calendar_of_one_s_own_has_feast_days() {
    let mut table = Table::after("day 4");
    let file = r#"(year: 7, weekdays: ["Ash", "Oak"], months: [(name: "Ice", days: 10, season: "winter"), (name: "Feast", days: 1), (name: "Mud", days: 8)])"#;
    table.campaign.set_inbox(Some(Inbox::Calendar(calendar::read(file).unwrap().into())));
    table.says("calendar mine.ron", "Ash 1 Ice, year 7");
    table.campaign.set_inbox(None);
    table.says("weather", "Midwinter");
    table.play("timer on Feast masks | day 8 | timer every month rent");
    table.says("due", "Feast, 06:00  masks  in 2 days\n8 Mud, 06:00  rent, every month");
    table.says("day 10 | due", "9 Ice, 06:00  rent");
}

#[test]
fn timers_come_round_again() {
    let mut table = Table::after(
        "timer every 7 days market | timer every Wednesday court | timer on day 9 ship | timer 2 weeks thaw",
    );
    assert_eq!(table.play("day 21").matches("Time: market").count(), 3);
    table.says("due", "Day 24, 06:00  court, every 7 days  in 2 days\nDay 29, 06:00  market");
    assert_eq!(table.campaign.state().timers.len(), 2);
    table.play("cancel market | timer every 1 round drip");
    table.refuses("day 1", "2,000 ringings");
    table.refuses("timer on day 3 x", "from 23");
}

#[test]
fn the_weather_lasts_the_day() {
    let mut table = Table::after("weather rolled 3 3 1");
    assert!(table.outcome("weather").is_some_and(|outcome| outcome.entry.is_none() && outcome.text.contains("Dull and dry")));
    assert!(!table.play("day | date").contains("Dull"));
    table.says("weather on", "Weather");
    assert!(
        !table.play("turn").contains("Weather")
            && table.play("day 3").matches("Weather").count() == 1
    );
    table.says("weather Red snow | date", "Red snow");
}
