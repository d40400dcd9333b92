//! The mistakes in a game's library, and in any of its effects.

use super::{Checked, Checker};
use crate::content::{
    Condition, Equipment, Feature, Item, Listing, MagicItem, Modifier, Monster, Outcome, Quality,
    Sort, Status, Summoned, Test, Weapon,
};
use crate::names::Keyword;
use crate::tables::{self, Table};
use std::collections::HashSet;

impl Checker<'_> {
    pub(super) fn library(&self) -> Checked {
        let mut seen = HashSet::new();
        for listing in &self.rules.listings {
            let name = listing.name();
            let is_new = seen.insert((std::mem::discriminant(listing), name));
            self.require(is_new, name, || format!("`{name}` is listed twice"))?;
            self.require(listing.flaw().is_none(), name, || {
                format!("in `{name}`, {}", listing.flaw().unwrap_or_default())
            })?;
            match listing {
                Listing::Monster(monster) => {
                    self.features(&monster.features)?;
                    monster
                        .attacks
                        .iter()
                        .flatten()
                        .try_for_each(|blow| self.outcomes(&blow.riders))?
                }
                Listing::MagicItem(item) => {
                    self.modifiers(&item.worn)?;
                    self.tests(&item.magic.affects)?;
                    self.features(&item.features).and(self.outcomes(&item.magic.does))?
                }
                Listing::Equipment(row) => self.weapon(&row.item)?,
                Listing::Status(status) => self.status(status)?,
                _ => {}
            }
        }
        let wanderers = self.rules.file.exploring.iter().flat_map(|exploring| &exploring.wanderers);
        wanderers
            .into_iter()
            .try_for_each(|name| self.among("creature", name, &self.names_of::<Monster>()))
    }

    fn weapon(&self, item: &Item) -> Checked {
        let name = &item.name;
        self.require(item.sort != Sort::Weapon || item.weapon.is_some(), name, || {
            format!(
                "`{name}` needs its dice, as in `weapon: (damage: \"1d6\", qualities: [melee])`"
            )
        })?;
        let is_plain = |it: &Weapon| {
            it.shoots.is_some() || item.is(Quality::Melee) || item.is(Quality::Splash)
        };
        self.require(item.weapon.as_ref().is_none_or(is_plain), name, || {
            format!(
                "`{name}` needs the quality `melee`, or else `shoots: arrows`, `bolts` or `stones`"
            )
        })
    }

    fn status(&self, status: &Status) -> Checked {
        self.modifiers(&status.modifiers)?;
        self.features(&status.features).and(self.outcomes(&status.then))
    }

    fn modifiers(&self, modifiers: &[Modifier]) -> Checked {
        use Modifier::*;
        let file = &self.rules.file;
        let mut formulas = file
            .slots
            .iter()
            .flat_map(|it| it.others.iter().chain([&it.most]))
            .chain(file.derived.values());
        let has_burden = formulas.any(|formula| formula.names().any(|name| name == "burden"));
        for modifier in modifiers {
            let written = format!("{modifier:?}");
            let word = written.split('(').next().unwrap_or_default();
            let is_foreign = matches!(
                modifier,
                Score(..)
                    | Strength(_)
                    | Thac0(_)
                    | Levels(_)
                    | ArmourOf(..)
                    | ArmourIs(_)
                    | ArmourAtLeast(_)
                    | BaseArmour(_)
                    | FailsSaves(_)
                    | Criticals
            );
            self.require(!is_foreign, &format!("{word}("), || format!("`{word}` is a rule of the built-in games; `Change` alters a stat, and `Armour` armour"))?;
            self.require(has_burden || !matches!(modifier, Fills(_)), "Fills(", || {
                "`Fills` counts only where `slots` has `others: \"$burden\"`".into()
            })?;
        }
        Ok(())
    }

    /// A name that something in the file, or the rules themselves, must have given.
    fn mention(&self, name: &str) -> Checked {
        let built_in =
            Condition::ALL.iter().map(|it| it.word()).chain(["long", "in its lair", "leader"]);
        let words = self.given.iter().flat_map(|it| it.split(' '));
        self.among(
            "name",
            name,
            &self.given.iter().copied().chain(words).chain(built_in).collect::<Vec<_>>(),
        )
    }

    pub(super) fn in_effects(&self) -> Vec<&str> {
        let cast =
            self.rules.file.casting.iter().flat_map(|casting| &casting.names).map(|name| &**name);
        ["target", "dealt", "power"].into_iter().chain(cast).collect()
    }

    pub(super) fn features(&self, features: &[Feature]) -> Checked {
        features.iter().try_for_each(|feature| {
            self.modifiers(&feature.modifiers).and(self.modifiers(&feature.opponent))?;
            self.tests(&feature.when).and(self.outcomes(&feature.does))
        })
    }

    fn tests(&self, tests: &[Test]) -> Checked {
        tests.iter().try_for_each(|test| match test {
            Test::Not(test) | Test::Own(test) => self.tests(std::slice::from_ref(test)),
            Test::Any(tests) => self.tests(tests),
            Test::Positive(formula) => self.sum(formula, &self.in_effects()),
            Test::Has(name)
            | Test::Count(name, _)
            | Test::Carries(name)
            | Test::With(name)
            | Test::Remembers(name) => self.mention(name),
            Test::Using(stat) => self.stat(stat),
            _ => Ok(()),
        })
    }

    pub(super) fn outcomes(&self, outcomes: &[Outcome]) -> Checked {
        for outcome in outcomes {
            match outcome {
                Outcome::Lookup(formula, rows) => {
                    self.formula(formula, &self.in_effects())?;
                    self.require(rows.is_sorted_by(|a, b| a.0 < b.0), &formula.to_string(), || {
                        "the rows of `Lookup` must rise".into()
                    })?
                }
                Outcome::Roll(dice, rows) => {
                    let is_whole = rows.is_sorted_by(|a, b| a.0 < b.0)
                        && rows.last().is_some_and(|row| i32::from(row.0) >= dice.most());
                    self.require(
                        is_whole,
                        &format!("Roll(\"{dice}\", [({}", rows.first().map_or(0, |row| row.0)),
                        || {
                            format!(
                                "the rows of `Roll` must rise to {}; a row may be empty",
                                dice.most()
                            )
                        },
                    )?
                }
                Outcome::End(name) | Outcome::EndOne(name) | Outcome::Forget(name) => {
                    self.mention(name)?
                }
                Outcome::Lasting(status) => self.status(status)?,
                Outcome::Grant(modifiers) => self.modifiers(modifiers)?,
                Outcome::Deal(formula, _) | Outcome::Mend(formula) | Outcome::TempHp(formula) => {
                    self.formula(formula, &self.in_effects())?
                }
                Outcome::Change(track, formula) | Outcome::Improve(track, formula) => {
                    self.formula(formula, &self.in_effects())?;
                    let hit_points: &[&str] = if matches!(outcome, Outcome::Improve(..)) {
                        &["hp", "max_hp"]
                    } else {
                        &[]
                    };
                    self.among(
                        "stat, or track begun on joining,",
                        track,
                        &[&self.stats, &self.tracks, hit_points].concat(),
                    )?
                }
                Outcome::SaveWith { stat, .. } => self.stat(stat)?,
                Outcome::If(tests, _) | Outcome::IfElse(tests, ..) => self.tests(tests)?,
                Outcome::Apply(name) | Outcome::ApplyWith { name, .. } => {
                    self.among("condition", name, &self.names_of::<Status>())?
                }
                Outcome::Give(name, _) | Outcome::Consume(name) => self.among(
                    "item",
                    name,
                    &[self.names_of::<Equipment>(), self.names_of::<MagicItem>()].concat(),
                )?,
                Outcome::Summon(_, Summoned::Listed(name)) => {
                    self.among("creature", name, &self.names_of::<Monster>())?
                }
                Outcome::Draw(name) | Outcome::NoteFrom(name) => {
                    let shelf = self.rules.tables.iter().chain(tables::built_in());
                    self.among("table", name, &shelf.map(Table::name).collect::<Vec<_>>())?
                }
                _ => {}
            }
            outcome.branches().into_iter().try_for_each(|next| self.outcomes(next))?;
        }
        Ok(())
    }
}
