//! A game as its file has it. `docs/games.md` explains each field to authors.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

use crate::content::{
    Blow, Defence, Duration, Equipment, Feature, Formula, HitDice, Kind, MagicItem, Monster,
    Outcome, Procedure, Quantity, Special, Status,
};
use crate::names::Name;
use crate::rules::Flag;
use crate::rules::morale::MoraleTrigger;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GameFile {
    pub name: Name,
    pub stats: Vec<StatRule>,
    /// Figures that are worked out and never stored.
    #[serde(default)]
    pub derived: BTreeMap<Name, Formula>,
    /// Those of a new character.
    pub hit_points: Formula,
    #[serde(default)]
    pub coins: Option<Formula>,
    /// Feet in a turn of ten minutes.
    #[serde(default)]
    pub movement: Option<Formula>,
    #[serde(default)]
    pub armour: Option<Formula>,
    pub check: CheckRule,
    /// Where a save is rolled differently from a check.
    #[serde(default)]
    pub save: Option<CheckRule>,
    /// The stat for each B/X save or ability that a trap or a task may call for.
    #[serde(default)]
    pub stand_ins: BTreeMap<Name, Name>,
    #[serde(default)]
    pub initiative: Initiative,
    #[serde(default)]
    pub attack: AttackRule,
    #[serde(default)]
    pub harm: HarmRule,
    #[serde(default)]
    pub rests: Vec<RestRule>,
    #[serde(default)]
    pub slots: Option<SlotRule>,
    #[serde(default)]
    pub levels: Option<LevelRule>,
    #[serde(default)]
    pub morale: Option<MoraleRule>,
    #[serde(default)]
    pub exploring: Option<ExploringRule>,
    #[serde(default)]
    pub casting: Option<CastingRule>,
    #[serde(default)]
    pub flags: Vec<Flag>,
    /// Every creature has these.
    #[serde(default)]
    pub features: Vec<Feature>,
    #[serde(default)]
    pub conditions: Vec<Arc<Status>>,
    #[serde(default)]
    pub equipment: Vec<Arc<Equipment>>,
    #[serde(default)]
    pub magic_items: Vec<Arc<MagicItem>>,
    #[serde(default)]
    pub creatures: Vec<CreatureRule>,
    /// Summaries for `look`.
    #[serde(default)]
    pub rules: Vec<Arc<Procedure>>,
    /// Markdown, as `import` reads it.
    #[serde(default)]
    pub tables: String,
}

impl GameFile {
    /// Those that it begins on joining, with `Improve`.
    pub fn begun_tracks(&self) -> Vec<&str> {
        Feature::tracks_begun(&self.features).into_iter().map(|(name, _)| &**name).collect()
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StatRule {
    pub name: Name,
    /// For a new character.
    pub roll: Formula,
    /// For a creature that is given none.
    #[serde(default)]
    pub usual: i32,
    /// What happens as it falls to 0.
    #[serde(default)]
    pub at_zero: Vec<Outcome>,
}

/// `$stat` is the stat that is tested.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CheckRule {
    pub roll: Formula,
    #[serde(default)]
    pub at_most: Option<Formula>,
    #[serde(default)]
    pub at_least: Option<Formula>,
    /// Names for the totals, from the lowest.
    #[serde(default)]
    pub grades: Vec<Grade>,
    #[serde(default)]
    pub naturals: Option<Naturals>,
    /// It is rolled with disadvantage while this is above 0.
    #[serde(default)]
    pub disadvantage: Option<Formula>,
}

/// The faces of the first die that always pass, and always fail.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Naturals {
    pub passes: i32,
    pub fails: i32,
}

/// What `$stat` stands for.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct AttackStats {
    pub melee: Name,
    pub missile: Name,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Grade {
    pub name: Name,
    /// The highest total that gives it. The last grade needs none.
    #[serde(default)]
    pub up_to: Option<i32>,
    #[serde(default)]
    pub does: Vec<Outcome>,
}

#[derive(Debug, Default, Deserialize)]
pub(super) enum Initiative {
    #[default]
    Sides,
    PartyFirst,
    /// A d20 and this, once for the fight.
    Each(Formula),
    /// Characters who save with this stat go before the foes, and the rest after.
    Save(Name),
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct AttackRule {
    /// Without one, attacks always hit.
    pub roll: Option<CheckRule>,
    pub stats: Option<AttackStats>,
    /// Monsters always hit, and only characters roll.
    pub only_characters_roll: bool,
    /// `$weapon` is the weapon's or the blow's dice, which are all that it is by default.
    pub damage: Option<Formula>,
    pub unarmed: Option<Quantity>,
    /// The weapon's dice with advantage, and with disadvantage.
    pub enhanced: Option<Quantity>,
    pub impaired: Option<Quantity>,
    /// Of the blows on one target in a round, only the worst counts.
    pub only_the_worst: bool,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct HarmRule {
    /// Damage past the hit points comes off this stat, which is then saved with.
    pub spills_to: Option<Name>,
    /// On failing that save. Without a stat to spill to, this is what a character suffers at 0, in place of death.
    pub critical: Vec<Outcome>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RestRule {
    pub name: Name,
    pub lasts: Duration,
    /// It counts as a night's sleep.
    #[serde(default)]
    pub long: bool,
    /// No monster wanders into it.
    #[serde(default)]
    pub safe: bool,
    /// To each character.
    #[serde(default)]
    pub does: Vec<Outcome>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SlotRule {
    pub most: Formula,
    /// Slots that are filled by something other than items.
    #[serde(default)]
    pub others: Option<Formula>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LevelRule {
    /// The experience at which each level begins.
    pub xp: Vec<u32>,
    /// For each level after those.
    #[serde(default)]
    pub then_each: Option<u32>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MoraleRule {
    pub stat: Name,
    pub when: Vec<MoraleTrigger>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ExploringRule {
    pub turns_between_checks: u32,
    /// In 6.
    pub chance_of_meeting: u8,
    pub torch_turns: u16,
    pub miles_a_day: u16,
    /// Those who may wander, evenly.
    #[serde(default)]
    pub wanderers: Vec<Name>,
}

/// How an item of class `spell` is cast.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CastingRule {
    /// Dice of several instructions, in which `$power` is what the caster chose.
    #[serde(default)]
    pub roll: Option<Formula>,
    /// A name for each of their results.
    #[serde(default)]
    pub names: Vec<Name>,
    /// The charges that it spends.
    #[serde(default)]
    pub spends: Option<Formula>,
    /// To the caster, afterwards.
    #[serde(default)]
    pub then: Vec<Outcome>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CreatureRule {
    pub name: Name,
    #[serde(default)]
    about: String,
    hp: u16,
    #[serde(default)]
    armour: i8,
    #[serde(default)]
    pub stats: BTreeMap<Name, i32>,
    /// It makes one of these in a round.
    #[serde(default)]
    attacks: Vec<Blow>,
    #[serde(default)]
    appearing: Option<Quantity>,
    #[serde(default)]
    xp: u32,
    #[serde(default)]
    kinds: Vec<Kind>,
    #[serde(default)]
    defences: Vec<Defence>,
    #[serde(default)]
    features: Vec<Feature>,
    #[serde(default)]
    specials: Vec<Special>,
}

impl CreatureRule {
    pub fn into_monster(self, rules: &[StatRule]) -> Monster {
        let stat = |rule: &StatRule| {
            (rule.name.clone(), self.stats.get(&rule.name).copied().unwrap_or(rule.usual))
        };
        Monster {
            stats: rules.iter().map(stat).collect(),
            name: self.name,
            about: self.about,
            ac: Some(self.armour),
            hd: HitDice { count: 1, ..HitDice::default() },
            hp: Some(self.hp),
            attacks: self.attacks.into_iter().map(|blow| vec![blow]).collect(),
            appearing: self.appearing.map(|number| (number, number)),
            xp: Some(self.xp),
            kinds: self.kinds,
            defences: self.defences,
            features: self.features,
            specials: self.specials,
            ..Monster::default()
        }
    }
}
