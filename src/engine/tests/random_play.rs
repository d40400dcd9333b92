//! Whatever is played, in whatever order and under whatever rules.

use std::time::SystemTime;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::Table;
use crate::campaign::State;
use crate::campaign::event::dice_in;
use crate::command::assist::assist;
use crate::command::verbs;
use crate::engine::run;
use crate::names::Keyword;
use crate::reports::sheet;
use crate::rules::System;

pub(super) const PARTY: &str = "pc Hild fighter level=3 gear=\"sword, dagger, short bow, arrows, torches, tinder box, oil, 2 potion of healing\"
pc Osric cleric level=4 gear=\"mace, rations, waterskin\" spells=\"cure light wounds, bless\"
pc Mab mu level=5 spells=\"sleep, web, fire ball\" gear=\"wand of cold\"
pc Pip halfling
pc Wick thief gear=kit";

const FILLERS: [&str; 10] =
    ["1", "3", "20", "1d6", "goblin", "troll", "foes", "all", "rolled 1", "rolled 6 6"];

/// A verb's example, or a verb followed by whatever the prompt offers.
pub(super) fn line(table: &Table, verb: Index, words: &[Index]) -> String {
    let verbs: Vec<_> = verbs::of(table.campaign.game()).collect();
    let verb = verb.get(&verbs);
    let mut line =
        if words.is_empty() { verb.example.to_owned() } else { format!("{} ", verb.name) };
    for word in words {
        let offered = assist(&line, &table.campaign).completions;
        line = match word.index(4) {
            1.. if !offered.is_empty() => {
                offered[word.index(offered.len() * 97) % offered.len()].line.clone()
            }
            _ => format!("{line}{} ", FILLERS[word.index(997) % FILLERS.len()]),
        };
    }
    line
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 30, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    /// Dropping the table then checks that it replays from the seed.
    #[test]
    fn nothing_panics_refusals_change_nothing_and_undo_restores(
        seed in any::<u64>(),
        system in any::<Index>(),
        settings in prop::collection::vec(any::<Index>(), 32),
        commands in prop::collection::vec((any::<Index>(), prop::collection::vec(any::<Index>(), 0..4), prop::bool::weighted(0.2)), 120),
    ) {
        let system = *system.get(&[System::Bx, System::Bx, System::Knave, System::Fifth, System::Fifth, System::Own]);
        let mut table = Table::of(system, seed.into());
        for (flag, setting) in system.flags().iter().zip(&settings) {
            table.play(&format!("rule {flag} {}", setting.get(flag.settings()).word()));
        }
        table.play(if system == System::Bx { PARTY } else { "pc Hild | pc Osric | pc Mab" });
        for (verb, words, forced) in commands {
            let line = if forced { "force " } else { "" }.to_owned() + &line(&table, verb, &words);
let before = table.campaign.state().clone();
let entries = table.campaign.entries();
            match run(&mut table.campaign, &line, SystemTime::UNIX_EPOCH).map(|outcome| outcome.entry) {
                Ok(Some(n)) if table.campaign.journal().get(n).is_some_and(|entry| entry.step_back().is_none() && entry.fix.is_none()) => {
                    let after = table.campaign.state().clone();
let drawn = |state: &State| state.streams.iter().map(|(_, position)| position).sum::<u64>();
let dice = dice_in(&table.campaign.journal().get(n).unwrap().events).iter().filter(|thrown| !thrown.face.typed).count();
prop_assert_eq!(dice as u64, drawn(&after) - drawn(&before), "the dice of {}", line);
                    table.play("undo");
                    prop_assert_eq!(table.campaign.state(), &before, "undoing {}", line);
                    table.play("redo");
                    prop_assert_eq!(table.campaign.state(), &after, "redoing {}", line);
                }
                Ok(Some(_)) => {}
                _ => prop_assert_eq!((table.campaign.state(), table.campaign.entries()), (&before, entries), "{}", line),
            }
            for creature in table.campaign.state().creatures() {
                prop_assert!((-9..=creature.max_hp).contains(&creature.hp), "{} after {}", creature.name, line);
                prop_assert!(!sheet::lines(creature, table.campaign.state(), table.campaign.game()).is_empty());
            }
        }
    }
}

/// Each example is tried at a table where all that it names is there.
#[test]
fn every_example_in_the_help_plays() {
    let scene = "give Hild 300 gp, shield, 1 gem | retainer Wyn fighter | condition Hild poisoned | timer 9 turns the tide | macro axe 1d8
        | delve | light | treasure unguarded | spawn 2 goblin | spawn skeleton | width open | note undone | undo";
    let set = Table::after(&format!("wander off | {PARTY} | {}", scene.replace('\n', "")));
    for verb in verbs::of(System::Bx.game()) {
        let mut table = Table { campaign: set.campaign.clone() };
        let before = match verb.name {
            "recall" => "retire Pip",
            "rest" | "travel" | "stock" | "delve" | "explore" => "end",
            "restock" => "lose Hild torches",
            "split" => "loot 90 gp",
            "memorise" => "forget Osric cure",
            "learn" => "erase Mab sleep",
            "tick" | "close" => "clock 4 alarm",
            "reroll" => "table npc",
            "enter" | "go" | "room" | "meet" | "area" | "way" | "mark" => {
                "end | site Mill | way 2 north | area monsters=orc"
            }
            "site" => "end",
            "splinter" => {
                "rule shields_splinter on | equip Hild shield | attack goblin-1 Hild rolled 20 1"
            }
            "carouse" => "rule carousing on | return",
            "stash" | "fund" | "downtime" => "return",
            "withdraw" => "return | stash Hild 5 gp",
            "keep" => "npc",
            _ => "",
        };
        table.play(before);
        assert!(table.outcome(verb.example).is_some(), "{}", verb.name);
    }
}

#[test]
fn every_example_for_another_game_plays_in_it() {
    for system in [System::Knave, System::Fifth] {
        for own in verbs::of(system.game())
            .filter(|own| verbs::all().all(|verb| verb.example != own.example))
        {
            let mut table = Table::in_game(
                system,
                "pc Hild | site Mill | area treasure=\"5 gp\" | spawn goblin hp=7",
            );
            assert!(
                own.example.starts_with(own.name) && table.outcome(own.example).is_some(),
                "{}",
                own.example
            );
        }
    }
}

#[test]
fn every_example_for_the_srd_plays_by_it() {
    let set = Table::by_the_srd("pc Hild hp=9/20 | site Mill | area treasure=\"5 gp\"");
    let plain: Vec<_> = verbs::of(System::Bx.game()).map(|verb| verb.example).collect();
    for own in verbs::of(set.campaign.game())
        .filter(|own| !plain.contains(&own.example) || own.name == "hitdice")
    {
        let mut table = Table { campaign: set.campaign.clone() };
        table.play(if own.name == "rest" { "" } else { "spawn goblin" });
        assert!(table.outcome(own.example).is_some(), "{}", own.example);
    }
}
