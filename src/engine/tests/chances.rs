//! Odds at the prompt, and forecasts.

use std::sync::atomic::AtomicBool;

use super::Table;
use crate::campaign::Rehearsal;
use crate::campaign::forecast::{Fight, Forecast};
use crate::command::assist::assist;
use crate::reports::chart::percent;
use crate::rules::System;

static GOING: AtomicBool = AtomicBool::new(false);

impl Table {
    /// The longest.
    fn hint(&self, line: &str) -> String {
        let help = assist(line, &self.campaign);
        let with_odds = help
            .prospect
            .and_then(|prospect| prospect.hints(&help.hint, &GOING).into_iter().next());
        with_odds.unwrap_or(help.hint).to_string()
    }

    fn fight(&self) -> Fight {
        Fight::of(Rehearsal::of(&self.campaign)).unwrap()
    }

    pub(super) fn forecast(&self, runs: u32) -> Forecast {
        self.fight().forecast(runs, &GOING).unwrap().unwrap()
    }
}

/// Within four standard errors.
#[track_caller]
fn agrees(forecast: &Forecast, count: u64, chance: f64) {
    let share = forecast.share(count);
    let error = (chance * (1.0 - chance) / forecast.runs as f64).sqrt();
    assert!((share - chance).abs() <= 4.0 * error, "{share} is not {chance}");
}

/// With one hit point each, the first hit ends it. Each side strikes first in half of the rounds.
fn duel(hers: f64, its: f64) -> (f64, f64) {
    let decided = 1.0 - (1.0 - hers) * (1.0 - its);
    (hers * (1.0 - its / 2.0) / decided, 1.0 / decided)
}

#[test]
fn the_prompt_gives_the_reading_range_mean_and_shape_of_dice() {
    let table = Table::after("pc Hild fighter PLAIN");
    assert_eq!(table.hint("2d6+1×10"), "(2d6+1)*10   30–130, mean 80   ▂▃▅▆▇█▇▆▅▃▂");
    assert!(table.hint("adv").starts_with("1d20   1–20, mean 13.8"));
    assert!(table.hint("d6!").contains("1 and up, mean 4.2"));
    assert!(table.hint("damage Hild 2d4").contains("2–8, mean 5"));
    assert_eq!(table.hint("6/(1d2-1)"), "6/(1d2-1)");
}

#[test]
fn the_prompt_gives_the_chance_of_an_attack_or_a_save() {
    // THAC0 19 against AC 6 needs 13, and a first-level fighter saves against breath on 15.
    let table = Table::after("pc Hild fighter PLAIN | spawn goblin hp=3");
    for (line, expected) in [
        ("attack Hild", "Hild hits goblin-1 40%"),
        ("attack Hild g1 mod=2 rolled 1", "Hild hits goblin-1 50%"),
        ("attack Hild g1 adv", "Hild hits goblin-1 64%"),
        ("attack Hild g1 mod=-30", "Hild hits goblin-1 5%"),
        ("attack goblin-1", "goblin-1 hits Hild 55%"),
        ("save Hild breath dis", "Hild succeeds 9%"),
        ("check Hild str", "Hild succeeds 50%"),
        ("morale goblins", "Goblin succeeds 58.3%"),
    ] {
        assert!(table.hint(line).ends_with(expected), "{line}: {}", table.hint(line));
    }
    assert!(
        Table::in_game(System::Knave, "pc Wren str=3")
            .hint("save Wren str")
            .ends_with("Wren succeeds 40%")
    );
}

#[test]
fn only_what_is_certain_reads_as_certain() {
    assert_eq!(
        [0.0, 1e-9, 0.004, 0.125, 0.5, 0.999_99, 1.0].map(percent),
        ["0%", "<0.01%", "0.4%", "12.5%", "50%", ">99.9%", "100%"]
    );
}

#[test]
fn a_chart_has_a_row_for_each_total_or_band() {
    let mut table = Table::after("");
    insta::assert_snapshot!(
        "odds_charts",
        ["odds 2d4", "odds d4 vs adv d4 vs 1d2!", "odds 10d100"]
            .map(|line| table.play(line))
            .join("\n\n")
    );
    table.refuses("odds d4 vs d4 vs d4 vs d4 vs d4", "four rolls at most");
    table.says("odds 2d6>=8", "this tests each die");
    table.refuses("odds repeat(d4, 2)", "odds are of a number");
}

#[test]
fn odds_and_forecasts_change_nothing() {
    let mut table = Table::after("pc Hild fighter PLAIN | spawn goblin");
    let before = (table.campaign.state().clone(), table.campaign.entries());
    table.play("odds 3d6 | forecast 50");
    assert_eq!((table.campaign.state().clone(), table.campaign.entries()), before);
    table.play("damage goblin-1 99");
    table.refuses("forecast", "a foe who still fights");
    table.play("end");
    table.refuses("forecast", "there is no encounter");
}

#[test]
fn a_duel_comes_out_as_its_closed_form() {
    // She needs 13 against AC 6, and it needs 17 against AC 2.
    let bx = Table::after("pc Hild fighter PLAIN | set Hild hp=1 ac=2 | spawn goblin hp=1");
    // She must beat its armour of 13 with +4, and it must beat her 15 with +2.
    let knave = Table::in_game(
        System::Knave,
        "rule death_table off | rule gear_quality off | pc Wren str=4 hp=1 ac=15 gear=sword | spawn brute hd=2 ac=13 hp=1 ml=12 damage=1d6",
    );
    for (table, (win, rounds)) in [(bx, duel(0.4, 0.2)), (knave, duel(0.55, 0.35))] {
        let forecast = table.forecast(10_000);
        agrees(&forecast, forecast.wins, win);
        assert_eq!(
            [forecast.wipes, forecast.with_a_death, forecast.deaths[0]],
            [10_000 - forecast.wins; 3]
        );
        let (mean, margin) = forecast.mean_rounds();
        assert!((mean - rounds).abs() < 2.0 * margin, "{mean} is not {rounds}");
    }
}

#[test]
fn a_forecast_takes_up_the_round_where_it_stands() {
    let table = Table::after(
        "pc Hild fighter PLAIN | set Hild hp=1 ac=2 | spawn goblin hp=1 | round rolled 6 1 | attack Hild rolled 2",
    );
    let forecast = table.forecast(10_000);
    agrees(&forecast, forecast.wins, 0.8 * duel(0.4, 0.2).0);
}

#[test]
fn a_forecast_follows_the_campaigns_flags() {
    // A dagger deals 1d4, or 1d6 where all weapons do. The statue never strikes back, and she always hits it.
    let mut table = Table::after(
        "pc Hild fighter PLAIN | give Hild dagger | spawn statue hd=1 hp=2 ml=12 damage=1 | condition statue-1 blind | set Hild thac0=-20",
    );
    let hits_needed = [("on", 1.0 + 1.0 / 4.0), ("off", 1.0 + 1.0 / 6.0)];
    for (setting, hits) in hits_needed {
        table.play(&format!("rule variable_weapon_damage {setting}"));
        let (mean, margin) = table.forecast(4_000).mean_rounds();
        assert!((mean - hits / 0.95).abs() < 2.0 * margin, "{setting}: {mean}");
    }
}

#[test]
fn a_forecast_is_the_same_on_any_number_of_threads_and_can_be_cancelled() {
    let table = Table::after(
        "pc Hild fighter | pc Mab elf scores=9,12,9,9,9,9 | spawn 3 goblin | spawn pit viper",
    );
    let on = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| table.forecast(500))
    };
    assert_eq!([on(2), on(7)], [on(1), on(1)]);
    assert!(table.fight().forecast(1_000_000, &AtomicBool::new(true)).is_none());
}

#[test]
fn a_forecast_says_what_it_leaves_out_and_what_it_cannot_decide() {
    let mut table = Table::after("pc Mab magic-user PLAIN gear=\"wand of cold\" | spawn cyclops");
    table.says("forecast 10", "Mab: Wand of Cold\n  Cyclops: Curse");
    table.play("end | spawn gargoyle | condition gargoyle-1 blind");
    table.says("forecast 10", "Undecided      100%");
}

#[test]
fn what_a_forecast_remembers_of_blows_changes_no_fight() {
    let bx = "pc Hild fighter level=3 gear=kit gp=150 | pc Osric cleric level=2 gear=kit gp=150 spells=\"cure light wounds\"
        pc Wick halfling gear=\"short bow, arrows, dagger\" | pc Mab mu spells=\"magic missile\" gear=dagger";
    let fifth = "pc Bran level=3 hp=28 ac=16 attacks=\"longsword x2 +5 1d8+3 slashing\" | pc Vex hp=9 ac=14 gear=rapier";
    let house = "rule critical_hits double | rule dying negative | rule individual_initiative on";
    let scenes = [
        (
            System::Bx,
            format!("{bx} | width open"),
            "6 goblin, 2 wolf, 1 ogre, 4 skeleton, 1 hydra (5), 1 wight",
        ),
        (
            System::Bx,
            format!("{bx} | {house} | delve | light torch | width 10"),
            "5 orc, 1 black bear, 4 berserker",
        ),
        (System::Bx, format!("{bx} | wander off | travel clear"), "6 goblin, 3 gnoll"),
        (System::Knave, "pc Wren | pc Tam | pc Odo".into(), "4 goblin, 1 ogre"),
        (
            System::Fifth,
            format!("rule srd on | rule death_saves on | {fifth}"),
            "3 goblin, 3 kobold, 2 wolf, 1 ogre",
        ),
    ];
    for (system, party, foes) in scenes {
        for foes in foes.split(", ") {
            let table = Table::in_game(system, &format!("{party} | spawn {foes}"));
            let by_the_rules = table.fight().forecast_by_the_rules_alone(150).unwrap().unwrap();
            assert_eq!(table.forecast(150), by_the_rules, "{foes} in {system}");
        }
    }
}

#[test]
fn nor_does_it_against_a_spread_of_each_library() {
    let bx = Table::after(
        "pc Hild fighter level=6 gear=kit gp=150 | pc Osric cleric level=5 gear=kit gp=150 | width open",
    );
    let srd = Table::by_the_srd(
        "pc Bran level=5 hp=60 ac=17 attacks=\"longsword x2 +7 1d8+4 slashing\" | pc Vex hp=20",
    );
    for set in [bx, srd] {
        for monster in set.campaign.library().all::<crate::content::Monster>().iter().step_by(25) {
            let mut table = Table { campaign: set.campaign.clone() };
            table.play(&format!("spawn 2 \"{}\"", monster.name));
            let Ok(fight) = Fight::of(Rehearsal::of(&table.campaign)) else { continue };
            let [with, without] =
                [fight.forecast(40, &GOING), fight.forecast_by_the_rules_alone(40)];
            assert_eq!(with.unwrap().ok(), without.unwrap().ok(), "{}", monster.name);
        }
    }
}
