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
const HOUSE: &str = "House rule";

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
            "basic: armour sets the pace, and treasure is weighed. detailed: all is weighed. none: everyone moves 120'. slots: as many as STR, and at least 10.",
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
        Flag::MaxHpAtFirstLevel => {
            ("Full first hit die", HOUSE, "A new character's first hit die gives its most.")
        }
        Flag::AbilityScores => (
            "Ability scores",
            HOUSE,
            "3d6: three dice, in order. 4d6: the best three of four. arranged: three dice, in any order. 4d6_arranged: the best three of four, in any order.",
        ),
        Flag::CriticalHits => (
            "Critical hits",
            HOUSE,
            "max: a natural 20 deals the most that its dice could. double: a natural 20 rolls its damage dice twice.",
        ),
        Flag::Dying => (
            "Dying",
            HOUSE,
            "dead: 0 hit points is death. negative: down at 0, dead at -10. save: at 0, save against death to be only down. table: at 0, roll on Death and dismemberment.",
        ),
        Flag::ShieldsSplinter => (
            "Shields splinter",
            HOUSE,
            "A shield can be given up to take back the last blow, even a deadly one.",
        ),
        Flag::Carousing => (
            "Carousing",
            HOUSE,
            "Gold spent on a night in town earns as much XP, with a save against poison to stay out of trouble.",
        ),
        Flag::Srd => (
            "SRD rules",
            OPTIONAL,
            "Monsters, spells and gear come from the SRD, conditions and damage types act, and there are rests and exploring. Off, it is a plain tracker.",
        ),
        Flag::DeathSaves => (
            "Death saves",
            OPTIONAL,
            "At 0 hit points a character saves against death, and massive damage kills. Off, they are only unconscious.",
        ),
        Flag::Concentration => (
            "Concentration",
            OPTIONAL,
            "A caster keeps up one such spell, and saves with CON when hurt. Off, each runs its course.",
        ),
        Flag::FormationWidthLimit => (
            "Formation width",
            ADAPTATION,
            "One fights for each 5' of width, and only the front ranks melee. Off, everyone can.",
        ),
    };
    FlagText { title, kind, effect }
}

/// The headings of the Rules pane, in order.
pub(crate) const GROUPS: [&str; 4] = ["Characters", "Fighting", "Harm and death", "Exploring"];

pub(crate) fn group(flag: Flag) -> &'static str {
    use Flag::*;
    GROUPS[match flag {
        HpRerollAtFirstLevel | MaxHpAtFirstLevel | AbilityScores | Encumbrance | XpAwardTiming
        | Carousing => 0,
        VariableWeaponDamage | IndividualInitiative | Thac0Arithmetic | WeaponReload
        | Hd5CountsAsMagical | AoeFriendlyFire | FormationWidthLimit | CriticalHits
        | GearQuality | Srd | Concentration => 1,
        Dying | DeathSaves | ShieldsSplinter | DeathTable | MagicItemDeathSave => 2,
        DeprivationPenalties | ScaleEncounters | KeepDousedLights => 3,
    }]
}

/// Whether it is worth telling players of, though it is as it began.
pub(crate) fn is_in_force(flag: Flag, setting: Setting) -> bool {
    setting != Setting::Off && of(flag).kind != HOUSE
}

/// The part of its description that is about this setting.
pub(crate) fn meaning(flag: Flag, setting: Setting) -> String {
    let effect = of(flag).effect;
    let (on, off) = effect.split_once(" Off, ").unwrap_or((effect, "this is not played."));
    let label = format!("{setting}: ");
    let own = effect.split_inclusive(". ").find_map(|sentence| sentence.strip_prefix(&label));
    let mut letters =
        own.unwrap_or(if setting == Setting::Off { off } else { on }).trim_end().chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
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
