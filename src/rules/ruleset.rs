//! The flags that a table may set, as one immutable value.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::names::{Keyword, keywords, suggestion};

keywords! {
    /// A rule that a campaign may vary.
    #[non_exhaustive]
    pub enum Flag {
        /// A first-level hit die of 1 or 2 is rolled again.
        HpRerollAtFirstLevel = "hp_reroll_at_first_level",
        /// How load slows a character.
        Encumbrance = "encumbrance",
        /// Each weapon has its own damage die.
        VariableWeaponDamage = "variable_weapon_damage",
        /// Each combatant rolls initiative.
        IndividualInitiative = "individual_initiative",
        /// The roll needed to hit is not held within 2 to 20.
        Thac0Arithmetic = "thac0_arithmetic",
        /// A crossbow fires every other round.
        WeaponReload = "weapon_reload",
        /// Great monsters can hurt what only silver or magic hurts.
        Hd5CountsAsMagical = "hd5_counts_as_magical",
        /// Magic items may outlast their owner's destruction.
        MagicItemDeathSave = "magic_item_death_save",
        /// When experience is paid.
        XpAwardTiming = "xp_award_timing",
        /// Hunger and thirst do harm.
        DeprivationPenalties = "deprivation_penalties",
        /// Area effects catch characters in melee.
        AoeFriendlyFire = "aoe_friendly_fire",
        /// A passage's width limits who fights.
        FormationWidthLimit = "formation_width_limit",
        /// In Knave, a character at 0 hit points rolls for their life.
        DeathTable = "death_table",
        /// In Knave, criticals wear weapons and armour out.
        GearQuality = "gear_quality",
        /// A small party meets fewer monsters.
        ScaleEncounters = "scale_encounters",
        /// What is left of a doused torch, lantern or candle can be lit again.
        KeepDousedLights = "keep_doused_lights",
        /// The first hit die gives its most.
        MaxHpAtFirstLevel = "max_hp_at_first_level",
        /// How ability scores are rolled.
        AbilityScores = "ability_scores",
        /// What a natural 20 deals.
        CriticalHits = "critical_hits",
        /// What becomes of a character at 0 hit points.
        Dying = "dying",
        /// A shield can be given up to take back a blow.
        ShieldsSplinter = "shields_splinter",
        /// Gold spent on a night in town earns experience.
        Carousing = "carousing",
        /// In 5e, the library and the rules of the SRD.
        Srd = "srd",
        /// In 5e, a character at 0 hit points makes death saves.
        DeathSaves = "death_saves",
        /// In 5e, damage can break a caster's concentration.
        Concentration = "concentration",
    }
}

keywords! {
    /// A value of a [`Flag`].
    #[non_exhaustive]
    pub enum Setting {
        /// The rule applies.
        On = "on" | "true" | "yes",
        /// The rule does not apply.
        Off = "off" | "false" | "no",
        /// Load is ignored.
        Ignored = "none",
        /// Armour sets the pace, and only treasure is weighed.
        Basic = "basic",
        /// Everything is weighed.
        Detailed = "detailed",
        /// Experience is paid on reaching safety.
        OnReturn = "on_return",
        /// Experience is paid as it is won.
        Immediate = "immediate",
        /// Things fill slots.
        Slots = "slots",
        /// Three dice, in order.
        ThreeDice = "3d6",
        /// The best three of four dice, in order.
        FourDice = "4d6",
        /// Three dice, in any order.
        Arranged = "arranged",
        /// The best three of four dice, in any order.
        FourDiceArranged = "4d6_arranged",
        /// The most that the dice could give.
        Max = "max",
        /// The dice, twice.
        Double = "double",
        /// Dead at 0.
        Dead = "dead",
        /// Down at 0, and dead at -10.
        Negative = "negative",
        /// A save decides.
        Save = "save",
        /// A table decides.
        Table = "table",
    }
}

impl Flag {
    /// The values that it takes, the default first.
    pub fn settings(self) -> &'static [Setting] {
        match self {
            Self::Encumbrance => {
                &[Setting::Basic, Setting::Detailed, Setting::Ignored, Setting::Slots]
            }
            Self::AbilityScores => &[
                Setting::ThreeDice,
                Setting::FourDice,
                Setting::Arranged,
                Setting::FourDiceArranged,
            ],
            Self::CriticalHits => &[Setting::Off, Setting::Max, Setting::Double],
            Self::Dying => &[Setting::Dead, Setting::Negative, Setting::Save, Setting::Table],
            Self::XpAwardTiming => &[Setting::OnReturn, Setting::Immediate],
            Self::VariableWeaponDamage
            | Self::MagicItemDeathSave
            | Self::AoeFriendlyFire
            | Self::DeathTable
            | Self::GearQuality
            | Self::FormationWidthLimit => &[Setting::On, Setting::Off],
            Self::HpRerollAtFirstLevel
            | Self::IndividualInitiative
            | Self::Thac0Arithmetic
            | Self::WeaponReload
            | Self::Hd5CountsAsMagical
            | Self::DeprivationPenalties
            | Self::ScaleEncounters
            | Self::MaxHpAtFirstLevel
            | Self::ShieldsSplinter
            | Self::Carousing
            | Self::Srd
            | Self::DeathSaves
            | Self::Concentration
            | Self::KeepDousedLights => &[Setting::Off, Setting::On],
        }
    }

    /// Its value in a new campaign.
    pub fn default_setting(self) -> Setting {
        self.settings()[0]
    }

    /// The value that `text` names: `on` or `true`, `off` or `false`, or a mode.
    pub fn parse_setting(self, text: &str) -> Result<Setting, FlagError> {
        Setting::from_word(text)
            .filter(|setting| self.settings().contains(setting))
            .ok_or_else(|| FlagError::UnknownSetting(self, text.to_owned()))
    }

    /// The value that a toggle moves to.
    pub(crate) fn after(self, setting: Setting) -> Setting {
        let later = self.settings().iter().skip_while(|&&each| each != setting).nth(1);
        later.copied().unwrap_or(self.default_setting())
    }
}

impl FromStr for Flag {
    type Err = FlagError;

    fn from_str(text: &str) -> Result<Self, FlagError> {
        Self::from_word(text).ok_or_else(|| FlagError::UnknownFlag(text.to_owned()))
    }
}

/// A flag or a value that does not exist.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FlagError {
    /// No flag has this name.
    #[error("there is no rule `{0}`{mend}", mend = suggestion(.0, &words(Flag::ALL)))]
    UnknownFlag(String),
    /// The flag does not take this value.
    #[error("`{0}` cannot be `{1}`{mend}", mend = suggestion(.1, &words(.0.settings())))]
    UnknownSetting(Flag, String),
}

fn words(keywords: &[impl Keyword]) -> Vec<&'static str> {
    keywords.iter().map(|keyword| keyword.word()).collect()
}

/// A value for every [`Flag`].
///
/// ```
/// use hireling::rules::{Flag, Ruleset, Setting};
///
/// let house = Ruleset::default().with(Flag::Encumbrance, Setting::Detailed)?;
/// assert_eq!(house.get(Flag::Encumbrance), Setting::Detailed);
/// assert!(house.is_on(Flag::VariableWeaponDamage));
/// # Ok::<(), hireling::rules::FlagError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "BTreeMap<Flag, Setting>", try_from = "BTreeMap<StoredFlag, Setting>")]
pub struct Ruleset([Setting; Flag::ALL.len()]);

impl Ruleset {
    /// The value of `flag`.
    pub fn get(&self, flag: Flag) -> Setting {
        self.0[flag as usize]
    }

    /// Whether `flag` is [`Setting::On`].
    pub fn is_on(&self, flag: Flag) -> bool {
        self.get(flag) == Setting::On
    }

    /// The same rules but for one.
    pub fn with(mut self, flag: Flag, setting: Setting) -> Result<Self, FlagError> {
        if !flag.settings().contains(&setting) {
            return Err(FlagError::UnknownSetting(flag, setting.to_string()));
        }
        self.0[flag as usize] = setting;
        Ok(self)
    }
}

impl Default for Ruleset {
    fn default() -> Self {
        Self(std::array::from_fn(|index| Flag::ALL[index].default_setting()))
    }
}

impl fmt::Debug for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        BTreeMap::from(*self).fmt(f)
    }
}

impl From<Ruleset> for BTreeMap<Flag, Setting> {
    fn from(ruleset: Ruleset) -> Self {
        Flag::ALL.iter().map(|&flag| (flag, ruleset.get(flag))).collect()
    }
}

impl TryFrom<BTreeMap<StoredFlag, Setting>> for Ruleset {
    type Error = FlagError;

    fn try_from(stored: BTreeMap<StoredFlag, Setting>) -> Result<Self, FlagError> {
        stored.into_iter().try_fold(Self::default(), |ruleset, (StoredFlag(flag), setting)| {
            ruleset.with(flag, setting)
        })
    }
}

/// Read by name, so that a misspelt flag in a file gets the same suggestion as one at the prompt.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct StoredFlag(Flag);

impl<'de> Deserialize<'de> for StoredFlag {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct ByName;

        impl serde::de::Visitor<'_> for ByName {
            type Value = StoredFlag;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("the name of a rule")
            }

            fn visit_str<E: serde::de::Error>(self, name: &str) -> Result<StoredFlag, E> {
                name.parse().map(StoredFlag).map_err(E::custom)
            }
        }

        deserializer.deserialize_identifier(ByName)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unknown_flag_suggests_the_nearest() {
        let message = "weapon_relaod".parse::<Flag>().unwrap_err().to_string();
        assert_eq!(message, "there is no rule `weapon_relaod`; did you mean `weapon_reload`?");
        let stored = ron::from_str::<Ruleset>("{weapon_relaod: on}").unwrap_err().to_string();
        assert!(stored.ends_with(&message), "{stored}");
    }

    #[test]
    fn a_flag_takes_only_its_own_settings() {
        assert_eq!(Flag::WeaponReload.parse_setting("TRUE"), Ok(Setting::On));
        assert!(Flag::Encumbrance.parse_setting("on").is_err());
        assert!(Ruleset::default().with(Flag::WeaponReload, Setting::Basic).is_err());
    }

    #[test]
    fn a_toggle_goes_round() {
        assert_eq!(Flag::Encumbrance.after(Setting::Basic), Setting::Detailed);
        assert_eq!(Flag::Encumbrance.after(Setting::Slots), Setting::Basic);
        assert_eq!(Flag::WeaponReload.after(Setting::On), Setting::Off);
    }
}
