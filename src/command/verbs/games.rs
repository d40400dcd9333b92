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
        ("rule", Fifth) => Verb { example: "rule death_saves on", ..verb },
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

#[rustfmt::skip]
pub(super) fn worded_for_the_srd(verb: Verb) -> Verb {
    let verb = worded_for(verb, Fifth);
    match verb.name {
        "pc" => Verb {
            details: "Keys: `level hp ac init hd gp`, the six scores, `saves=dex,int`, `skills=`, `expertise=`, `resists=`, \
                `attacks=\"rapier x2 +7 1d8+4 piercing\"`, `slots=4,3,2`, `casts=int`, `dc=`, `spells=` and `gear=`.",
            example: "pc Vex level=5 hp=38 ac=15 dex=18 saves=dex,int attacks=\"rapier +7 1d8+4 piercing\"",
            ..verb
        },
        "damage" => Verb {
            usage: "WHO AMOUNT [TYPE]",
            details: "With a TYPE, resistance, immunity and vulnerability apply; add `source=magic` or `silver` where that matters.",
            example: "damage Hild 5 fire",
            ..verb
        },
        "spawn" => Verb {
            details: "From the SRD, with average hit points. For one of your own, give `hp ac bonus damage`. An `ally` fights for the party.",
            example: "spawn 2 orc",
            ..verb
        },
        "round" => Verb {
            usage: "[WHO N]",
            details: "Everyone rolls once for the fight, and monsters of a kind together. `init WHO N` is a total that was called, and `init lair` adds a lair's turn.",
            ..verb
        },
        "attack" => Verb {
            usage: "WHO [TARGET] [with ATTACK] [+BONUS] [DAMAGE] [adv] [dis]",
            details: "Alone, it is the multiattack or the first stored attack. An area catches those named, or else every enemy.",
            example: "attack goblin-1 Hild with scimitar",
            ..verb
        },
        "blast" => Verb {
            usage: "DICE [TYPE] at GROUP [save=ABILITY dc=N]",
            details: "A save halves it.",
            example: "blast 8d6 fire at foes save=dex dc=15",
            ..verb
        },
        "save" => Verb { details: "KIND is an ability, or `death` for the dying. The DC is 10 unless you give `dc=`.", ..verb },
        "check" => Verb { usage: "WHO ABILITY|SKILL [adv] [dis] [mod=N] [dc=N]", example: "check Hild stealth dc=14", ..verb },
        "condition" => Verb {
            details: "The SRD's conditions change rolls by themselves. UNIT may be `minutes`. WHEN is `rest`, `dawn`, `end` (of the fight), \
                `turn` (the end of its next) or `save ABILITY dc=N` (at the end of each).",
            example: "condition Hild poisoned 1 minute until save con dc=12",
            ..verb
        },
        "cast" => Verb {
            summary: "Cast a spell, from the lowest slot that will do",
            details: "`level=` is a higher slot, and `ritual` after the spell takes none. Without targets, a harmful spell is for the foes.",
            example: "cast Hild fire bolt at goblin-1",
            ..verb
        },
        "use" => Verb { summary: "Use a magic item, or a monster's legendary action", details: "As in `use dragon tail attack at Hild`.", ..verb },
        "monster" => Verb {
            details: "Paste the block, or type it with `¶` for a line break. It reports what was read, what was assumed and what was only kept as text.",
            example: "monster Bog imp AC 13 HP 7 (2d6) Speed 30 ft. STR 8 DEX 16 CON 10 INT 9 WIS 10 CHA 8 CR 1/4 Bite. Melee Attack: +5, Hit: 1d4+3 piercing damage",
            ..verb
        },
        "learn" => Verb { summary: "Add spells to a character's list, for completion and forecasts", example: "learn Hild bless", ..verb },
        "rest" => Verb { usage: "[short|long]", summary: "Rest for an hour, or for a night", details: "A long rest gives back hit points, slots and half the hit dice.", example: "rest long", ..verb },
        "look" => Verb { details: "`cr:3-5`, `type:undead`, `level:2` and `class:bard` list what fits.", example: "look cr:5 type:giant", ..verb },
        "xp" => Verb { details: "A level earned is gained at once, with its fixed hit points.", ..verb },
        "return" => worded_for(verb, Knave),
        _ => verb,
    }
}
