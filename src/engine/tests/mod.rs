//! Table commands, played as they are typed.

mod audit;
mod basics;
mod book;
mod calendar;
mod chances;
mod every_entry;
mod expedition;
mod fifth;
mod fight;
mod foes;
mod house;
mod items;
mod knave;
mod looking_back;
mod magic;
mod mending;
mod own_games;
mod party;
mod places;
mod players;
mod random_play;
mod revisions;
mod secrets;
mod solo;
mod specials;
mod spellings;
mod spells;
mod srd;
mod srd_entries;
mod table_talk;
mod tables;
mod town;
mod typing;

use std::time::SystemTime;

use serde_json::Value;

use super::{Outcome, run, verify};
use crate::campaign::{Campaign, Setup};
use crate::random::Seed;
use crate::reports::summary;
use crate::rules::System;
use crate::rules::own::OwnGame;

/// Scores that give no modifier, and no dice to roll.
pub const PLAIN: &str = "scores=10,10,10,10,10,10 hp=8 gp=0";

pub struct Table {
    pub campaign: Campaign,
}

impl Table {
    pub fn of(system: System, seed: u128) -> Self {
        let mut setup = Setup::new("Test", Seed::new(seed));
        setup.system = system;
        if system == System::Own {
            setup = setup.playing(OwnGame::shipped("mausritter").unwrap());
        }
        Self { campaign: Campaign::new(setup) }
    }

    /// A B/X table at which `script` has been played.
    #[track_caller]
    pub fn after(script: &str) -> Self {
        Self::in_game(System::Bx, script)
    }

    #[track_caller]
    pub fn in_game(system: System, script: &str) -> Self {
        let mut table = Self::of(system, 1);
        table.play(script);
        table
    }

    /// A 5e table with all the rules of the SRD.
    #[track_caller]
    pub fn by_the_srd(script: &str) -> Self {
        Self::in_game(
            System::Fifth,
            &format!("rule srd on | rule death_saves on | rule concentration on | {script}"),
        )
    }

    /// Plays commands separated by ` | ` or new lines, with `PLAIN` written out. Returns the last one's result.
    #[track_caller]
    pub fn outcome(&mut self, script: &str) -> Option<Outcome> {
        let mut last = None;
        for line in script
            .replace("PLAIN", PLAIN)
            .replace(" | ", "\n")
            .lines()
            .filter(|line| !line.trim().is_empty())
        {
            match run(&mut self.campaign, line, SystemTime::UNIX_EPOCH) {
                Ok(outcome) => last = Some(outcome),
                Err(error) => panic!("`{line}`: {error}"),
            }
        }
        last
    }

    #[track_caller]
    pub fn play(&mut self, script: &str) -> String {
        self.outcome(script).map(|outcome| outcome.text).unwrap_or_default()
    }

    /// Passes over the commands that are refused.
    pub fn play_what_it_can(&mut self, script: &str) {
        for line in script.replace(" | ", "\n").lines() {
            _ = run(&mut self.campaign, line, SystemTime::UNIX_EPOCH);
        }
    }

    #[track_caller]
    pub fn says(&mut self, script: &str, expected: &str) {
        let text = self.play(script);
        assert!(text.contains(expected), "no `{expected}` in\n{text}");
    }

    /// The line must be refused in these words, and change nothing.
    #[track_caller]
    pub fn refuses(&mut self, line: &str, expected: &str) {
        let before = (self.campaign.state().clone(), self.campaign.entries());
        let error = run(&mut self.campaign, &line.replace("PLAIN", PLAIN), SystemTime::UNIX_EPOCH)
            .expect_err(line);
        assert!(error.to_string().contains(expected), "no `{expected}` in: {error}");
        assert_eq!((self.campaign.state().clone(), self.campaign.entries()), before);
    }

    /// A value of `inspect --json`, by a path such as `party.Hild.hp`.
    pub fn get(&self, path: &str) -> Value {
        let whole =
            summary::json(self.campaign.setup(), self.campaign.state(), self.campaign.entries());
        path.split('.').fold(whole, |value, step| match (&value, step.parse::<usize>()) {
            (Value::Array(list), Ok(index)) => list.get(index).cloned().unwrap_or_default(),
            (Value::Array(list), _) => {
                list.iter().find(|each| each["name"] == step).cloned().unwrap_or_default()
            }
            _ => value[step].clone(),
        })
    }
}

/// Whatever a test played must also replay from the seed, and survive being written and read.
impl Drop for Table {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            assert_eq!(verify::verify(self.campaign.clone(), |_| {}).err(), None);
            let stored = (self.campaign.state().clone(), self.campaign.journal().loaded().to_vec());
            let ron = crate::content::ron_options();
            assert_eq!(ron.from_str(&ron.to_string(&stored).unwrap()), Ok(stored));
        }
    }
}
