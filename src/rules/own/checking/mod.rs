//! Finding the mistakes of a game file that parses, before any of them can come up in play.

mod effects;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use regex_lite::Regex;
use ron::error::SpannedError;

use super::Rules;
use super::file::{CheckRule, GameFile, Initiative};
use crate::content::{Ability, Formula, Listed, Monster, SaveKind, feature_flaws, variable_name};
use crate::names::{Keyword, Name, nearest, suggestion};
use crate::rules::{Flag, variables};
use crate::tables::{self, Table};

/// The flags whose rules need nothing of a game.
const FLAGS: [Flag; 5] = [
    Flag::XpAwardTiming,
    Flag::AoeFriendlyFire,
    Flag::FormationWidthLimit,
    Flag::ScaleEncounters,
    Flag::KeepDousedLights,
];
/// How many derived values may have to be worked out for one of them.
const MOST_STEPS: usize = 100;
/// Words that `set` or a formula already has a use for.
const TAKEN: &str = "ac move init notes morale loyalty wage gear spells scores stat weapon power dealt overload gp sp cp";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {problem}")]
pub(crate) struct GameFault {
    pub line: usize,
    pub problem: String,
}

impl GameFault {
    pub(super) fn of_syntax(error: &SpannedError) -> Self {
        use ron::Error::{NoSuchEnumVariant, NoSuchStructField};
        let problem = match &error.code {
            NoSuchStructField { expected, found, .. }
            | NoSuchEnumVariant { expected, found, .. }
                if nearest(found, *expected).is_some() =>
            {
                format!("there is no `{found}` here{}", suggestion(found, expected))
            }
            other => other.to_string(),
        };
        Self { line: error.span.end.line, problem }
    }

    /// At the first line that holds these words, as a name or in quotes for choice.
    fn at(text: &str, words: &str, problem: String) -> Self {
        let line = |words: &str| text.lines().position(|line| line.contains(words));
        let quoted = format!("\"{words}\"");
        Self {
            line: line(&format!("name: {quoted}")).or(line(&quoted)).or(line(words)).unwrap_or(0)
                + 1,
            problem,
        }
    }
}

pub(super) fn tables(text: &str, file: &GameFile) -> Result<Vec<Table>, GameFault> {
    if file.tables.trim().is_empty() {
        return Ok(Vec::new());
    }
    let fault = |error: String| GameFault::at(text, "tables:", format!("in the tables, {error}"));
    let reading = tables::read_with_remarks(&file.tables, &file.name)
        .map_err(|error| fault(error.to_string()))?;
    reading.passed_over.map_or(Ok(reading.tables), |why| Err(fault(why)))
}

struct Checker<'a> {
    rules: &'a Rules,
    stats: Vec<&'a str>,
    /// Those that the game's features begin.
    tracks: Vec<&'a str>,
    /// Every name that the file gives to anything, or that an effect remembers.
    given: Vec<&'a str>,
}

type Checked = Result<(), GameFault>;

pub(super) fn check(rules: &Rules) -> Checked {
    static GIVING: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?:name\s*:|Remember\s*\()\s*"([^"]*)""#).expect("a test uses it")
    });
    let checker = Checker {
        rules,
        given: GIVING
            .captures_iter(&rules.text)
            .filter_map(|it| Some(it.get(1)?.as_str()))
            .collect(),
        tracks: rules.file.begun_tracks(),
        stats: rules.file.stats.iter().map(|stat| &*stat.name).collect(),
    };
    checker.names()?;
    checker.figures()?;
    checker.procedures()?;
    checker.library()
}

impl Checker<'_> {
    fn require(&self, holds: bool, words: &str, problem: impl FnOnce() -> String) -> Checked {
        if holds { Ok(()) } else { Err(GameFault::at(&self.rules.text, words, problem())) }
    }

    fn among(&self, what: &str, name: &str, known: &[&str]) -> Checked {
        self.require(known.iter().any(|each| each.eq_ignore_ascii_case(name)), name, || {
            format!("there is no {what} `{name}`{}", suggestion(name, known))
        })
    }

    fn stat(&self, name: &str) -> Checked {
        self.require(self.stats.contains(&name), name, || {
            format!("there is no stat `{name}`{}", suggestion(name, &self.stats))
        })
    }

    fn listed<T: Listed>(&self) -> impl Iterator<Item = &Arc<T>> {
        self.rules.listings.iter().filter_map(T::within)
    }

    fn names_of<T: Listed>(&self) -> Vec<&str> {
        self.listed::<T>().map(|entry| &**entry.name()).collect()
    }

    fn names(&self) -> Checked {
        let file = &self.rules.file;
        self.require(Name::fault(&file.name).is_none(), "name", || {
            "the game needs a plain, short name".into()
        })?;
        self.require((1..=24).contains(&self.stats.len()), "stats", || {
            "a game has 1 to 24 stats".into()
        })?;
        let all: Vec<_> =
            self.stats.iter().copied().chain(file.derived.keys().map(|name| &**name)).collect();
        for (place, &name) in all.iter().enumerate() {
            let is_word = name.starts_with(char::is_alphabetic)
                && variable_name(name) == name
                && Name::fault(name).is_none();
            self.require(is_word, name, || {
                format!("`{name}` cannot be a name: use small letters, digits and `_`")
            })?;
            let is_taken = all[..place].contains(&name)
                || variables::COMMON.into_iter().chain(TAKEN.split(' ')).any(|word| word == name)
                || name.starts_with("target_")
                || name.starts_with("max_");
            self.require(!is_taken, name, || {
                format!("the name `{name}` is taken; choose another")
            })?;
        }
        for flag in &file.flags {
            self.require(FLAGS.contains(flag), "flags", || {
                format!("`{flag}` is a rule of the built-in games only")
            })?;
        }
        Ok(())
    }

    /// `extra` are the names that only this formula has.
    fn formula(&self, formula: &Formula, extra: &[&str]) -> Checked {
        let maxima: Vec<_> =
            self.stats.iter().chain(&self.tracks).map(|stat| format!("max_{stat}")).collect();
        let derived = self.rules.file.derived.keys().map(|name| &**name);
        let mut known: Vec<_> = self
            .stats
            .iter()
            .chain(&self.tracks)
            .copied()
            .chain(derived)
            .chain(variables::COMMON)
            .collect();
        known.extend(maxima.iter().map(String::as_str).chain(extra.iter().copied()));
        known.sort_unstable();
        known.dedup();
        for name in formula.names().map(str::to_lowercase) {
            let bare =
                name.strip_prefix("target_").filter(|_| extra.contains(&"target")).unwrap_or(&name);
            self.require(known.contains(&bare) && bare != "target", &formula.to_string(), || {
                format!("in `{formula}`, there is no `${name}`{}", suggestion(bare, &known))
            })?;
        }
        Ok(())
    }

    fn sum(&self, formula: &Formula, extra: &[&str]) -> Checked {
        self.require(!formula.has_dice(), &formula.to_string(), || {
            format!("`{formula}` is worked out, and may not roll dice")
        })?;
        self.formula(formula, extra)
    }

    /// How many derived values go into this one. `within` are those that it is wanted for.
    fn steps<'n>(
        &'n self,
        name: &'n Name,
        within: &mut Vec<&'n Name>,
        known: &mut BTreeMap<&'n Name, usize>,
    ) -> Result<usize, GameFault> {
        if let Some(&steps) = known.get(name) {
            return Ok(steps);
        }
        self.require(!within.contains(&name), name, || {
            format!("`{name}` refers to itself, directly or through another")
        })?;
        let too_deep = || format!("`{name}` takes more than {MOST_STEPS} steps to work out");
        self.require(within.len() <= MOST_STEPS, name, too_deep)?;
        let derived = &self.rules.file.derived;
        within.push(name);
        let mut steps = 1;
        for used in derived[name].names().filter_map(|used| derived.keys().find(|key| key.is(used)))
        {
            steps += self.steps(used, within, known)?;
            self.require(steps <= MOST_STEPS, name, too_deep)?;
        }
        within.pop();
        known.insert(name, steps);
        Ok(steps)
    }

    fn figures(&self) -> Checked {
        let file = &self.rules.file;
        let mut known = BTreeMap::new();
        for (name, formula) in &file.derived {
            self.sum(formula, &[])?;
            self.steps(name, &mut Vec::new(), &mut known)?;
        }
        let slots = file.slots.iter().flat_map(|slots| slots.others.iter().chain([&slots.most]));
        slots
            .chain(&file.movement)
            .chain(&file.armour)
            .try_for_each(|formula| self.sum(formula, &[]))?;
        let rolled =
            file.stats.iter().map(|stat| &stat.roll).chain([&file.hit_points]).chain(&file.coins);
        rolled.into_iter().try_for_each(|formula| self.formula(formula, &[]))?;
        if let Some(levels) = &file.levels {
            let rises = levels.xp.first() == Some(&0)
                && levels.xp.is_sorted_by(|a, b| a < b)
                && levels.then_each != Some(0);
            self.require(rises, "levels", || "`xp` must rise from 0".into())?;
        }
        let chance = file.exploring.as_ref().map_or(0, |exploring| exploring.chance_of_meeting);
        self.require(chance <= 6, "chance_of_meeting", || "`chance_of_meeting` is in 6".into())?;
        let checks = file.exploring.as_ref().map_or(1, |exploring| exploring.turns_between_checks);
        self.require(checks > 0, "turns_between_checks", || {
            "`turns_between_checks` must be 1 or more".into()
        })
    }

    fn check_rule(&self, rule: &CheckRule, extra: &[&str]) -> Checked {
        self.formula(&rule.roll, extra)?;
        self.require(
            rule.at_most.is_some() != rule.at_least.is_some(),
            &rule.roll.to_string(),
            || "a roll needs either `at_most` or `at_least`".into(),
        )?;
        rule.at_most
            .iter()
            .chain(&rule.at_least)
            .chain(&rule.disadvantage)
            .try_for_each(|it| self.sum(it, extra))?;
        let is_backwards =
            rule.naturals.is_some_and(|it| (it.passes > it.fails) == rule.at_most.is_some());
        self.require(!is_backwards, "naturals", || {
            "in `naturals`, the face that passes is worse than the one that fails".into()
        })?;
        let ends = rule.grades.iter().map(|grade| grade.up_to.unwrap_or(i32::MAX));
        self.require(ends.is_sorted_by(|a, b| a < b), "grades", || {
            "`grades` go from the lowest `up_to` to the highest".into()
        })?;
        rule.grades.iter().try_for_each(|grade| self.outcomes(&grade.does))
    }

    fn procedures(&self) -> Checked {
        let file = &self.rules.file;
        file.save
            .iter()
            .chain([&file.check])
            .try_for_each(|rule| self.check_rule(rule, &["stat", "overload"]))?;
        let attack = &file.attack;
        let in_attack: &[&str] = if attack.stats.is_some() {
            &["target", "overload", "weapon", "stat"]
        } else {
            &["target", "overload", "weapon"]
        };
        attack.roll.iter().try_for_each(|rule| self.check_rule(rule, in_attack))?;
        attack.damage.iter().try_for_each(|formula| self.formula(formula, in_attack))?;
        let foreign: Vec<_> = SaveKind::ALL
            .iter()
            .map(|it| it.word())
            .chain(Ability::ALL.iter().map(|it| it.word()))
            .collect();
        file.stand_ins
            .keys()
            .try_for_each(|word| self.among("B/X save or ability", word, &foreign))?;
        let mut stats: Vec<_> = file.stand_ins.values().chain(&file.harm.spills_to).collect();
        stats.extend(attack.stats.iter().flat_map(|it| [&it.melee, &it.missile]));
        stats.extend(file.morale.iter().map(|morale| &morale.stat));
        stats.extend(file.creatures.iter().flat_map(|creature| creature.stats.keys()));
        stats.extend(
            self.listed::<Monster>()
                .flat_map(|it| it.attacks.iter().flatten())
                .flat_map(|blow| &blow.spills_to),
        );
        match &file.initiative {
            Initiative::Each(formula) => self.sum(formula, &[])?,
            Initiative::Save(stat) => stats.push(stat),
            Initiative::Sides | Initiative::PartyFirst => {}
        }
        stats.into_iter().try_for_each(|stat| self.stat(stat))?;
        if let Some(casting) = &file.casting {
            casting.roll.iter().try_for_each(|formula| self.formula(formula, &["power"]))?;
            casting.spends.iter().try_for_each(|formula| self.sum(formula, &self.in_effects()))?;
        }
        for feature in &file.features {
            let flaw = feature_flaws(std::slice::from_ref(feature))
                .into_iter()
                .find(|&(is_flawed, _)| is_flawed);
            let place = if feature.name.is_empty() { "features" } else { &feature.name };
            self.require(flaw.is_none(), place, || flaw.unwrap_or_default().1.into())?;
        }
        self.require(file.features.iter().all(|it| it.on.is_some()), "features", || {
            "a feature of the whole game needs `on`".into()
        })?;
        let lists = file.stats.iter().map(|stat| &stat.at_zero).chain([&file.harm.critical]);
        let lists = lists
            .chain(file.rests.iter().map(|rest| &rest.does))
            .chain(file.casting.iter().map(|it| &it.then));
        lists.into_iter().try_for_each(|outcomes| self.outcomes(outcomes))?;
        self.features(&file.features)
    }
}
