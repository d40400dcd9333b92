//! Help for the verbs that read differently outside B/X.

use super::Verb;
use crate::rules::System::{self, Fifth, Knave};

pub(crate) struct Reading {
    pub verb: &'static str,
    pub system: System,
    pub details: &'static str,
    pub example: &'static str,
}

const fn own(
    verb: &'static str,
    system: System,
    details: &'static str,
    example: &'static str,
) -> Reading {
    Reading { verb, system, details, example }
}

#[rustfmt::skip]
pub(crate) const READINGS: &[Reading] = &[
    own("pc", Knave, "There are no classes. Keys: the bonuses `str dex con int wis cha`, and `level xp hp`. \
        `gear=\"sword, 2 rations\"` or `gear=none` replaces the rolled gear.", "pc Wren str=3 hp=7"),
    own("pc", Fifth, "There are no classes. Keys: `hp ac level init bonus`, and the scores `str dex con int wis cha`.",
        "pc Vex hp=24 ac=15 dex=16"),
    own("set", Knave, "Keys: those of `pc`, and `max_hp ac notes cp`.", "set Hild hp=1 str=2"),
    own("set", Fifth, "Keys: those of `pc`, `max_hp`, `notes`, and `temp` for temporary hit points.", "set Hild temp=5"),
    own("spawn", Fifth, "There is no bestiary, so give the figures: `hp ac init bonus damage`. An `ally` fights for the party.",
        "spawn 2 orc hp=15 ac=13 bonus=5 damage=1d12+3"),
    own("attack", Knave, "STR in melee and WIS at range, against armour. Add `adv` or `dis`, or `defend` to have the target \
        roll instead.", "attack goblin-1 Hild defend"),
    own("attack", Fifth, "Give the bonus and the damage, then `adv` or `dis`. Conditions change nothing by themselves.",
        "attack Hild goblin-1 +5 1d8+3"),
    own("save", Knave, "KIND is an ability, and the total must beat 15. `vs WHO [ABILITY]` opposes it. `death` and `paralysis` \
        mean CON, `breath` and `wands` DEX, and `spells` INT.", "save Hild str vs goblin-1"),
    own("save", Fifth, "KIND is an ability. The DC is 10 unless you give `dc=`.", "save Hild dex dc=14"),
    own("check", Knave, "It is the same as `save`.", "check Hild dex"),
    own("check", Fifth, "It is the same as `save`.", "check Hild dex dc=14"),
    own("xp", Knave, "Each 1,000 is a level, gained at once; then `raise` three bonuses.", "xp 250"),
];

pub(crate) fn reading(verb: &Verb, system: System) -> Option<&'static Reading> {
    READINGS.iter().find(|own| own.verb == verb.name && own.system == system)
}
