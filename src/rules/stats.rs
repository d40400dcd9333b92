//! A creature's figures: how they are rolled, worked out and listed.

use std::ops::RangeInclusive;

use super::recipe::{NewCharacter, Recipe};
use crate::content::{Ability, Coin, Item};
use crate::names::Keyword;
use crate::random::Source;
use crate::rules::Ruleset;
use crate::rules::creature::Creature;
use crate::rules::own::StatRule;
use crate::rules::sheet::Sheet;
use crate::rules::throw::Rolled;

pub(crate) trait Sheets {
    /// The values that an ability may have.
    fn score_range(&self) -> RangeInclusive<i8>;

    fn abilities(&self) -> &[Ability] {
        Ability::ALL
    }

    /// Those of a game that is data, which are kept as tracks.
    fn own_stats(&self) -> &[StatRule] {
        &[]
    }

    /// A figure of the game's own, by the name that formulas know it by.
    fn derived(&self, _creature: &Creature, _name: &str) -> Option<i32> {
        None
    }

    /// Whether sheets hold proficiencies and stored attacks, and creatures the figures that follow from those.
    fn has_training(&self) -> bool {
        false
    }

    fn armour_label(&self) -> &'static str {
        "AC"
    }

    /// The keys of `set` that it has besides those of every game.
    fn own_keys(&self) -> &[&str] {
        &[]
    }

    /// Rolls what the recipe leaves out. The caller then stores the given fields.
    fn roll_character(
        &self,
        recipe: &Recipe,
        ruleset: &Ruleset,
        dice: &mut dyn Source,
    ) -> Rolled<NewCharacter>;

    /// What a new character is given, and any notes on who they are.
    fn outfit(&self, _sheet: &Sheet, _dice: &mut dyn Source) -> Rolled<(Vec<Item>, String)> {
        Ok(Default::default())
    }

    /// Rolls whatever is left open about one item, such as a gem's value, for a party whose best has this level.
    fn roll_item(&self, item: Item, level: u8, dice: &mut dyn Source) -> Rolled<Item>;

    /// In the game's own terms.
    fn armour_class(&self, creature: &Creature) -> i32;

    /// Where higher is better.
    fn ascending_armour_class(&self, creature: &Creature) -> i32 {
        self.armour_class(creature)
    }

    /// The reverse of [`Self::stored_armour_class`].
    fn own_armour_class(&self, stored: i8) -> i8 {
        stored
    }

    /// What a stat block stores for an AC given in the game's own terms.
    fn stored_armour_class(&self, armour_class: i8) -> i8 {
        armour_class
    }

    /// The one that prices are quoted in.
    fn coin(&self) -> Coin {
        Coin::default()
    }

    /// In feet.
    fn movement(&self, creature: &Creature, ruleset: &Ruleset) -> u32;

    /// The rows of a character's sheet, from the level to the abilities.
    fn stats(&self, creature: &Creature, sheet: &Sheet, ruleset: &Ruleset) -> Vec<Stat>;

    /// How to read a monster of the library, in a game that its stat block was not written for.
    fn conversion(&self, _monster: &Creature) -> Option<String> {
        None
    }
}

/// One row of a sheet.
pub(crate) struct Stat {
    pub label: String,
    pub shown: String,
    pub remarks: Vec<String>,
    /// The key of `set` that corrects it, and its value as that would be typed.
    pub key: Option<(String, String)>,
}

impl Stat {
    pub fn fact(label: impl ToString, value: impl ToString) -> Self {
        Self { label: label.to_string(), shown: value.to_string(), remarks: Vec::new(), key: None }
    }

    pub fn new(label: impl ToString, key: &str, value: impl ToString) -> Self {
        Self { key: Some((key.into(), value.to_string())), ..Self::fact(label, value) }
    }

    pub fn shown_as(self, shown: impl ToString) -> Self {
        Self { shown: shown.to_string(), ..self }
    }

    pub fn remark(mut self, remark: impl ToString) -> Self {
        self.remarks.extend(Some(remark.to_string()).filter(|remark| !remark.is_empty()));
        self
    }

    /// Says so where the referee has set a figure that the rules would work out.
    pub fn overridden_by<T>(self, setting: Option<T>) -> Self {
        self.remark(setting.map_or("", |_| "(set)"))
    }

    pub fn level(sheet: &Sheet) -> Self {
        Self::new("Level", "level", sheet.level)
    }

    /// `next` is the experience at which the next level begins.
    pub fn xp(sheet: &Sheet, next: Option<u32>) -> Self {
        Self::new("XP", "xp", sheet.xp).remark(
            next.map(|next| format!("{} to go", next.saturating_sub(sheet.xp))).unwrap_or_default(),
        )
    }

    pub fn hit_points(creature: &Creature) -> Self {
        Self::new("Hp", "hp", format!("{}/{}", creature.hp, creature.max_hp))
            .remark(if creature.dead { "dead" } else { "" })
    }

    pub fn armour_class(sheets: &dyn Sheets, creature: &Creature) -> Self {
        Self::new("AC", "ac", sheets.armour_class(creature)).overridden_by(creature.overrides.ac)
    }

    pub fn movement(sheets: &dyn Sheets, creature: &Creature, ruleset: &Ruleset) -> Self {
        Self::new("Move", "move", sheets.movement(creature, ruleset))
            .overridden_by(creature.overrides.movement)
    }

    pub fn score(sheet: &Sheet, ability: Ability) -> Self {
        let score = sheet.scores[ability];
        Self::new(ability.word().to_uppercase(), ability.word(), score)
            .shown_as(format!("{score:>2}"))
    }
}

/// With its charges rolled, if it should have some.
pub(super) fn charged(mut item: Item, dice: &mut dyn Source) -> Rolled<Item> {
    let charges = item.magic.as_ref().and_then(|magic| magic.charges);
    if let Some(charges) = charges.filter(|_| item.charges.is_none()) {
        item.charges =
            Some(super::throw::Throw::of_quantity(charges, dice)?.total().max(0).unsigned_abs());
    }
    Ok(item)
}
