//! How the help for a verb differs outside B/X.

use super::Verb;
use crate::rules::System::{self, Fifth, Knave, Own};

#[rustfmt::skip]
pub(super) fn worded_for(verb: Verb, system: System) -> Verb {
    match (verb.name, system) {
        ("pc", Knave) => Verb {
            usage: "NAME [KEY=VALUE…]",
            details: "Keys: the bonuses `str dex con int wis cha`, and `level xp hp`. \
                `gear=\"sword, 2 rations\"` or `gear=none` replaces the rolled gear.",
            example: "pc Wren str=3 hp=7",
            ..verb
        },
        ("pc", Fifth) => Verb {
            usage: "NAME [KEY=VALUE…]",
            details: "Keys: `hp ac level init bonus`, and the scores `str dex con int wis cha`.",
            example: "pc Vex hp=24 ac=15 dex=16",
            ..verb
        },
        ("set", Knave) => Verb { details: "Keys: those of `pc`, and `max_hp ac notes cp`.", example: "set Hild hp=1 str=2", ..verb },
        ("set", Fifth) => Verb {
            details: "Keys: those of `pc`, `max_hp`, `notes`, and `temp` for temporary hit points.",
            example: "set Hild temp=5",
            ..verb
        },
        ("damage", Fifth) => Verb {
            usage: "WHO AMOUNT",
            details: "AMOUNT is a number or dice, rolled once for everyone named. Temporary hit points go first.",
            ..verb
        },
        ("spawn", Fifth) => Verb {
            details: "There is no bestiary, so give the figures: `hp ac init bonus damage`. An `ally` fights for the party.",
            example: "spawn 2 orc hp=15 ac=13 bonus=5 damage=1d12+3",
            ..verb
        },
        ("attack", Knave) => Verb {
            details: "STR in melee and WIS at range, against armour. Add `adv` or `dis`, or `defend` to have the target \
                roll instead.",
            example: "attack goblin-1 Hild defend",
            ..verb
        },
        ("attack", Fifth) => Verb {
            usage: "WHO [TARGET] [+BONUS] [DAMAGE] [adv] [dis]",
            details: "Without a bonus or damage, it uses the creature's own. Conditions change nothing by themselves.",
            example: "attack Hild goblin-1 +5 1d8+3",
            ..verb
        },
        ("save", Knave) => Verb {
            details: "KIND is an ability, and the total must beat 15. `vs WHO [ABILITY]` opposes it. `death` and \
                `paralysis` mean CON, `breath` and `wands` DEX, and `spells` INT.",
            example: "save Hild str vs goblin-1",
            ..verb
        },
        ("save", Fifth) => Verb {
            usage: "WHO KIND [adv] [dis] [mod=N] [dc=N]",
            details: "KIND is an ability. The DC is 10 unless you give `dc=`.",
            example: "save Hild dex dc=14",
            ..verb
        },
        ("check", Knave) => Verb { details: "It is rolled as a `save` is.", example: "check Hild dex", ..verb },
        ("check", Fifth) => Verb {
            usage: "WHO ABILITY [adv] [dis] [mod=N] [dc=N]",
            details: "The DC is 10 unless you give `dc=`.",
            example: "check Hild dex dc=14",
            ..verb
        },
        ("buy", Knave) => Verb { details: "Prices are in copper. Write your own with the coin, as in `price=30cp`.", ..verb },
        ("return", Knave) => Verb { summary: "Reach safety", details: "Experience is yours to give, with `xp`.", ..verb },
        ("xp", Knave) => Verb { details: "Each 1,000 is a level, gained at once; then `raise` three bonuses.", example: "xp 250", ..verb },
        ("turn", Fifth) => Verb { summary: "Pass time, ten minutes to each", details: "It stops early where an effect or a timer ends.", ..verb },
        ("day", Knave | Fifth) => Verb { summary: "Pass whole days", ..verb },
        ("treasure", Fifth) => Verb { usage: "here", summary: "Put this area's treasure on the ground, once", details: "", example: "treasure here", ..verb },
        ("foes", Fifth) => Verb { details: "It ends the party's turn, and the foes who are then up attack.", ..verb },
        ("rule", Knave) => Verb { example: "rule death_table off", ..verb },
        ("pc", Own) => Verb {
            usage: "NAME [KEY=VALUE…]",
            details: "Keys: the game's stats, and `hp level xp gp`. `gear=\"rope, 2 torches\"` or `gear=none` replaces what the game gives.",
            example: "pc Pip hp=4",
            ..verb
        },
        ("set", Own) => Verb { details: "Keys: those of `pc`, and `max_hp ac notes`. A stat takes `8`, `8/10` or `-2`.", example: "set Hild hp=1", ..verb },
        ("save" | "check", Own) => Verb {
            usage: "WHO STAT [adv] [dis] [mod=N] [target=N]",
            summary: "Roll one of the game's stats, for one or for all",
            details: "A positive `mod=` helps.",
            example: if verb.name == "save" { "save Hild str adv" } else { "check Hild str" },
            ..verb
        },
        ("attack", Own) => Verb { details: "Add `adv` or `dis` for an attack that is helped or hindered.", ..verb },
        ("rest", Own) => Verb { usage: "[KIND]", summary: "Take one of the game's rests", details: "Alone, it is the first of them.", example: "rest", ..verb },
        ("cast", Own) => Verb {
            usage: "WHO SPELL [at TARGET…] [power=N]",
            summary: "Cast a spell that someone carries",
            details: "The power is 1 unless you give more.",
            ..verb
        },
        ("xp", Own) => Verb { details: "A level earned is gained at once.", ..verb },
        ("force", Knave | Fifth | Own) => Verb { example: "force heal Hild 1", ..verb },
        _ => verb,
    }
}
