//! What each rule flag is, in words.

use super::detail;
use super::markup::{Line, Role};
use crate::rules::{Flag, Setting};

pub(crate) struct FlagText {
    pub title: &'static str,
    /// Whether the books offer it, or we do.
    pub kind: &'static str,
    pub effect: &'static str,
}

const OPTIONAL: &str = "Optional rule";
const ADAPTATION: &str = "Adaptation";

pub(crate) fn of(flag: Flag) -> FlagText {
    let (title, kind, effect) = match flag {
        Flag::HpRerollAtFirstLevel => (
            "Reroll first hit die",
            OPTIONAL,
            "A new character's hit die is rolled until it shows 3 or more.",
        ),
        Flag::Encumbrance => (
            "Encumbrance",
            OPTIONAL,
            "basic: armour sets the pace, and treasure is weighed. detailed: all is weighed. none: everyone moves 120'.",
        ),
        Flag::VariableWeaponDamage => (
            "Variable weapon damage",
            OPTIONAL,
            "Each weapon deals its own die. Off, every weapon deals 1d6.",
        ),
        Flag::IndividualInitiative => (
            "Individual initiative",
            OPTIONAL,
            "Everyone rolls a d6, adjusted by DEX. Off, each side rolls one.",
        ),
        Flag::Thac0Arithmetic => (
            "THAC0 arithmetic",
            OPTIONAL,
            "A hit needs THAC0 minus AC, however high or low. Off, the matrix holds it within 2 to 20.",
        ),
        Flag::WeaponReload => {
            ("Weapon reload", OPTIONAL, "A crossbow that fired last round cannot fire in this one.")
        }
        Flag::Hd5CountsAsMagical => (
            "5 HD counts as magical",
            OPTIONAL,
            "Monsters of 5 HD or more, and those that need silver or magic to be hurt, can hurt others that need it.",
        ),
        Flag::MagicItemDeathSave => (
            "Magic items save",
            OPTIONAL,
            "When a death destroys someone's gear, each magic item rolls the owner's save. Off, all is lost.",
        ),
        Flag::XpAwardTiming => (
            "XP award",
            ADAPTATION,
            "on_return: one award on reaching safety, as in the books. immediate: after each fight and each find.",
        ),
        Flag::DeprivationPenalties => (
            "Hunger and thirst",
            ADAPTATION,
            "A day without food or water costs 1 to hit, the second halves movement, and each after deals 1d4.",
        ),
        Flag::DeathTable => (
            "Brush with death",
            ADAPTATION,
            "At 0 hit points a d8 says dead, or alive and scarred. Off, 0 is unconscious and less is dead.",
        ),
        Flag::GearQuality => (
            "Gear quality",
            OPTIONAL,
            "A natural 20 wears the defender's armour, and a natural 1 the weapon. At 0 it breaks.",
        ),
        Flag::KeepDousedLights => (
            "Keep doused lights",
            ADAPTATION,
            "What is left of a torch, a lantern or a candle that is put out can be lit again.",
        ),
        Flag::ScaleEncounters => (
            "Scale encounters",
            ADAPTATION,
            "A rolled number of monsters is cut in proportion for a party of fewer than six, rounding up.",
        ),
        Flag::AoeFriendlyFire => (
            "Friendly fire",
            ADAPTATION,
            "An area effect on foes in melee also catches the characters fighting them.",
        ),
        Flag::FormationWidthLimit => (
            "Formation width",
            ADAPTATION,
            "One fights for each 5' of width, and only the front ranks melee. Off, everyone can.",
        ),
    };
    FlagText { title, kind, effect }
}

/// `Optional rule, default off`
pub(crate) fn standing(flag: Flag) -> String {
    format!("{}, default {}", of(flag).kind, flag.default_setting())
}

pub(crate) fn describe(flag: Flag, setting: Setting) -> [Line; 2] {
    [
        Line::of(Role::Key, flag)
            .plain(" ")
            .with(Role::Total, setting)
            .muted(format!("  {}", standing(flag))),
        detail().plain(of(flag).effect),
    ]
}
