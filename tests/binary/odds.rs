//! `hireling odds` and `hireling forecast`.

use serde_json::{Value, json};

use crate::home::Home;

#[test]
fn odds_are_one_object_for_each_expression() {
    let printed = Home::new().ok(&["odds", "--json", "-d", "--", "d2", "-1d2"], "");
    let objects: Vec<Value> =
        printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        [&objects[0]["pmf"], &objects[1]["pmf"]],
        [&json!({"1": 0.75, "2": 0.25}), &json!({"-2": 0.75, "-1": 0.25})]
    );
    assert_eq!(
        [&objects[0]["exact"], &objects[0]["mean"], &objects[0]["margin"]],
        [&json!(true), &json!(1.25), &json!(0.0)]
    );
}

#[test]
fn a_forecast_accounts_for_every_run_and_writes_nothing() {
    let home = Home::with_game("pc Hild fighter gear=kit\nspawn 2 goblin");
    let before = std::fs::read(home.file("game.ron")).unwrap();
    let forecast: Value =
        serde_json::from_str(&home.ok(&["forecast", "game", "--runs", "200", "--json"], ""))
            .unwrap();
    let share = |key: &str| forecast[key].as_f64().unwrap();
    assert!(
        share("runs") == 200.0
            && share("win") > 0.0
            && (share("win") + share("wipe") - 1.0).abs() < 1e-12
    );
    assert_eq!([&forecast["any_death"], &forecast["party"][0]["death"]], [&forecast["wipe"]; 2]);
    assert_eq!(std::fs::read(home.file("game.ron")).unwrap(), before);
    assert!(
        Home::with_game("").refused(&["forecast", "game"], "").contains("there is no encounter")
    );
}
