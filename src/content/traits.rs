//! The small vocabulary in which monsters, spells and items say what they do.

use serde::{Deserialize, Serialize};

use super::{Ability, Quantity};
use crate::names::keywords;

keywords! {
    pub(crate) enum Alignment {
        Lawful = "lawful" | "law",
        Neutral = "neutral",
        Chaotic = "chaotic" | "chaos",
    }
}

keywords! {
    /// What damage is made of.
    pub(crate) enum DamageType {
        Fire = "fire",
        Cold = "cold",
        Lightning = "lightning",
        Acid = "acid",
        Gas = "gas",
        Steam = "steam",
        Poison = "poison",
        Silver = "silver",
        Magic = "magic",
        Holy = "holy",
        /// A missile too heavy to count as a normal one.
        Boulder = "boulder",
        Bludgeoning = "bludgeoning",
        Piercing = "piercing",
        Slashing = "slashing",
        Necrotic = "necrotic",
        Radiant = "radiant",
        Psychic = "psychic",
        Thunder = "thunder",
        Force = "force",
    }
}

keywords! {
    /// A kind of creature that some rule singles out.
    pub(crate) enum Kind {
        /// Open to Charm Person and Hold Person.
        Person = "person",
        Undead = "undead",
        /// Constructed, summoned or animated by magic.
        Enchanted = "enchanted",
        /// Bigger than a human.
        Large = "large",
        /// Bigger than an ogre. Such a creature is `large` too.
        Huge = "huge",
        Dragon = "dragon",
        Lycanthrope = "lycanthrope",
        SpellUser = "spell_user",
        Regenerating = "regenerating",
        /// Orcs, goblins and kobolds.
        Goblinkind = "goblinkind",
        Elf = "elf",
        /// No bigger than a halfling.
        Small = "small",
        /// An ordinary beast, or a giant sort of one.
        Animal = "animal",
        Snake = "snake",
        /// Feathered, or like a bird in some part.
        Bird = "bird",
        Plant = "plant",
        Giant = "giant",
        /// It regenerates, but not from fire.
        Troll = "troll",
        /// A creature of cold.
        Frost = "frost",
        Elemental = "elemental",
    }
}

keywords! {
    pub(crate) enum Condition {
        Asleep = "asleep" | "sleeping",
        Paralysed = "paralysed" | "paralyzed" | "held",
        Petrified = "petrified",
        Unconscious = "unconscious",
        Charmed = "charmed",
        Blind = "blind" | "blinded",
        Afraid = "afraid" | "frightened",
        Confused = "confused",
        Stunned = "stunned",
        Entangled = "entangled",
        Poisoned = "poisoned",
        Diseased = "diseased",
        Cursed = "cursed",
        Feebleminded = "feebleminded",
        Silenced = "silenced",
        Invisible = "invisible",
        Retreating = "retreating",
        Exhausted = "exhausted",
    }
}

impl Condition {
    /// Whether it leaves a creature unable to act, or to avoid a blow.
    pub fn is_helpless(self) -> bool {
        matches!(self, Self::Asleep | Self::Paralysed | Self::Petrified | Self::Unconscious)
    }
}

keywords! {
    /// Something that an effect can prevent.
    pub(crate) enum Deed {
        Attack = "attack",
        Cast = "cast",
        /// Use a magic item.
        Use = "use",
        Move = "move",
        /// Use a class's skills, or turn the undead.
        Skill = "skill",
        /// Be healed by magic.
        Heal = "heal",
        /// Heal by resting.
        Recover = "recover",
    }
}

keywords! {
    pub(crate) enum Rolls {
        Attack = "attack" | "attacks",
        Save = "save" | "saves",
        Check = "check" | "checks",
    }
}

/// A lasting change to a creature's figures. A positive number helps whoever has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Modifier {
    Attack(i8),
    Damage(i8),
    Armour(i8),
    Saves(i8),
    Morale(i8),
    /// This descending AC, unless their own is better: in melee, then against missiles.
    ArmourOf(i8, i8),
    /// Attackers of another alignment have this much less to hit, and saves against them this much more.
    Warded(i8),
    /// +2 to saves against it, and 1 less from each of its dice, down to 1 a die. What is not magic or breath does no harm.
    Resists(DamageType),
    ProofAgainstNormalMissiles,
    /// Twice the attacks and twice the movement.
    Haste,
    /// Weapon hits deal this much more, and count as magic.
    Striking(Quantity),
    /// STR counts as this.
    Strength(i8),
    /// Hit points regained each round, while alive.
    Regenerates(u8),
    /// Light to this many feet.
    Light(u16),
    /// Light as bright as day, to this many feet.
    Daylight(u16),
    Infravision(u16),
    Cannot(Deed),
    /// Creatures of this kind cannot attack it in melee.
    Bars(Kind),
    /// Enemies left to themselves do not choose it as a target.
    Hidden,
    /// Left to itself, it also attacks the invisible.
    SeesInvisible,
    /// Left to itself, it runs away.
    Flees,
    /// Left to itself, it attacks its own side.
    Turncoat,
    /// This descending AC, for better or worse.
    ArmourIs(i8),
    /// This THAC0, unless its own is better.
    Thac0(i8),
    /// It attacks and saves as if so many levels higher.
    Levels(u8),
    /// Its attacks need no roll.
    AlwaysHits,
    DoubleDamage,
    /// Its hits deal this much more.
    ExtraDamage(Quantity),
    /// Its weapons deal this where all weapons deal a d6, and otherwise double.
    GiantDamage(Quantity),
    /// Each die of damage deals it this much more.
    Frail(u8),
    ProofAgainstNormalWeapons,
    /// Any weapon hurts it, whatever its defences say.
    Mortal,
    /// For so many hit points lost, it makes one attack fewer.
    Heads(u8),
    Score(Ability, i8),
    /// It moves this many feet a turn, unless it is faster already.
    Speed(u16),
    HalfSpeed,
    /// It carries so many coins more.
    Capacity(u16),
    /// Rest heals it on only one day in so many.
    SlowHealing(u8),
    /// Magic heals it half as much.
    HalfHealing,
    Initiative(i8),
    ActsFirst,
    ActsLast,
    MoraleIs(u8),
    /// Its chance in 6 of surprising others.
    Surprises(u8),
    /// Its chance in 6 of being surprised.
    SurprisedOn(u8),
    /// It takes up so many slots, which formulas count as `$burden`.
    Fills(u8),
    Advantage(Rolls),
    Disadvantage(Rolls),
    /// Its hits deal so much more for each of its levels.
    DamagePerLevel(u8),
    /// These dice are added to such rolls, or taken from them.
    BonusDice(Rolls, Quantity),
    PenaltyDice(Rolls, Quantity),
    /// It takes half of such damage.
    Halves(DamageType),
    /// Ascending.
    ArmourAtLeast(i8),
    /// This and DEX, while it wears no armour.
    BaseArmour(i8),
    FailsSaves(Ability),
    /// Each of its hits is critical.
    Criticals,
}

impl Modifier {
    /// For those that add to a roll or a figure, how much.
    pub fn amount(self) -> Option<i8> {
        match self {
            Self::Attack(by)
            | Self::Damage(by)
            | Self::Armour(by)
            | Self::Saves(by)
            | Self::Morale(by)
            | Self::Initiative(by)
            | Self::Warded(by) => Some(by),
            _ => None,
        }
    }
}
