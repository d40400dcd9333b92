//! Gear, load, experience, spells and checks.

use super::Table;

fn hild() -> Table {
    Table::after("pc Hild fighter PLAIN")
}

#[test]
fn movement_follows_the_load_and_the_flag_at_once() {
    let mut table = Table::after(
        "pc Hild fighter PLAIN gear=\"chainmail, sword, backpack, rope, arrows, 60 gp\"",
    );
    for (command, feet) in [
        ("note basic", 60),
        ("set Hild laden=yes", 30),
        ("rule encumbrance detailed", 90),
        ("give Hild 1 cp", 60),
        ("give Hild 20 jewellery value=100", 30),
        ("give Hild \"idol\" weight=800", 0),
        ("rule encumbrance basic", 30),
        ("give Hild 1340gp", 0),
        ("rule encumbrance none", 120),
    ] {
        table.play(command);
        assert_eq!(table.get("party.Hild.movement"), feet, "after {command}");
    }
}

#[test]
fn armour_class_adds_up_what_is_worn() {
    let mut table = Table::after(
        "pc Hild fighter PLAIN dex=13 | give Hild plate +1, shield, two-handed sword, ring of protection",
    );
    for (command, ac) in [
        ("equip Hild plate", 1),
        ("equip Hild shield, ring", -1),
        ("equip Hild two", 0),
        ("set Hild ac=4", 3),
        ("set Hild ac=auto", 0),
    ] {
        table.play(command);
        assert_eq!(table.get("party.Hild.ac"), ac, "after {command}");
    }
}

#[test]
fn a_class_bars_gear_unless_forced_and_a_curse_clings() {
    let mut table = Table::after("pc Osric cleric PLAIN | give Osric sword +1, mace -1");
    table.refuses("equip Osric sword", "the Cleric class cannot use Sword");
    table.play("force equip Osric sword | equip Osric mace");
    table.refuses("drop Osric mace", "cursed");
}

#[test]
fn buying_is_by_the_lot_and_gives_change() {
    let mut table =
        Table::after("pc Hild fighter PLAIN pp=2 | buy Hild 7 torches, dagger | sell Hild dagger");
    assert_eq!(table.get("party.Hild.items.Torch.count"), 12);
    assert_eq!(
        table.get("party.Hild.coins"),
        serde_json::json!({"pp": 1, "gp": 1, "ep": 0, "sp": 5, "cp": 0})
    );
    table.refuses("buy Hild sword", "that costs 10 gp, and Hild has 6 gp, 5 sp");
}

#[test]
fn things_move_in_the_numbers_named() {
    let mut table = Table::after(
        "pc Hild fighter PLAIN | pc Pip halfling PLAIN | give Hild torches, 30 crossbow bolts, 9 gp",
    );
    table.play("hand Hild Pip 2 torches, 4 gp | drop Hild torch | drop Hild bolts");
    assert_eq!(
        [
            table.get("party.Hild.items.Torch.count"),
            table.get("party.Pip.coins.gp"),
            table.get("ground.1.count")
        ],
        [3, 4, 30]
    );
    table.refuses("drop Pip 3 torches", "only 2");
    table.refuses("give Hild swrod", "did you mean `Sword`?");
}

#[test]
fn what_is_random_about_an_item_is_rolled_unless_given() {
    let mut table = hild();
    table.says("give Hild 2 gems rolled 4 20", "Gem (10 gp), Gem (1000 gp)");
    table.says("give Hild wand of cold rolled 3 4", "(7 charges)");
    table.says("give Hild wand of fear charges=2", "(2 charges)");
    table.says("give Hild armour +1 rolled 7", "Plate mail +1");
}

#[test]
fn a_kit_is_what_the_purse_allows() {
    let table =
        Table::after("pc Hild fighter PLAIN gp=100 gear=kit | pc Tam fighter PLAIN gp=30 gear=kit");
    assert_eq!(
        [table.get("party.Hild.ac"), table.get("party.Hild.coins.gp"), table.get("party.Tam.ac")],
        [4, 19, 7]
    );
}

#[test]
fn prime_requisites_adjust_each_share() {
    for (character, xp) in [
        ("fighter str=13", 103),
        ("fighter str=5", 79),
        ("elf int=16 str=13", 108),
        ("elf int=18 str=3", 99),
        ("halfling dex=13", 103),
    ] {
        let (class, scores) = character.split_once(' ').unwrap();
        assert_eq!(
            Table::after(&format!("pc A {class} PLAIN {scores} | xp 99")).get("party.A.xp"),
            xp,
            "{character}"
        );
    }
}

#[test]
fn the_dead_get_no_share_and_a_retainer_keeps_half() {
    let mut table = Table::after(
        "pc Ash fighter PLAIN cha=3 | pc Bree fighter PLAIN | retainer Tam fighter PLAIN str=13 of=Ash | damage Bree 8",
    );
    table.says("xp 1001", "Tam 500 ÷ 2 +5% = +262");
    assert_eq!([table.get("party.Ash.xp"), table.get("party.Bree.xp")], [500, 0]);
    table.says("loyalty all rolled 2 3", "Tam loses heart");
    table.refuses("retainer Wat thief of=Ash", "allows 1");
    table.says("dead", "Bree, Fighter 1 on day 1");
}

#[test]
fn one_award_brings_one_level_at_most() {
    let table = Table::after("pc Hild fighter PLAIN con=3 | xp 5000 rolled 2");
    assert_eq!(
        [table.get("party.Hild.xp"), table.get("party.Hild.level"), table.get("party.Hild.max_hp")],
        [3999, 2, 9]
    );
    let table = Table::after("pc Nori dwarf PLAIN con=18 level=11 | xp 9000000");
    assert_eq!([table.get("party.Nori.xp"), table.get("party.Nori.max_hp")], [9_530_000, 11]);
}

#[test]
fn drain_takes_a_die_a_level_and_the_newest_spells() {
    let mut table = Table::after("pc Mab mu PLAIN level=3 spells=\"sleep, shield, web\"");
    table.play("drain Mab 2 midway rolled 4 4");
    assert_eq!([table.get("party.Mab.xp"), table.get("party.Mab.hp")], [1250, 1]);
    assert_eq!(table.get("party.Mab.spells"), serde_json::json!(["Sleep"]));
    table.says("drain Mab", "Mab dies");
}

#[test]
fn slots_and_books_limit_what_is_memorised() {
    let mut table = Table::after("pc Mab mu PLAIN | pc Osric cleric PLAIN");
    table.says("memorise Mab darkness", "Mab learns Light\nMab memorises Darkness");
    table.refuses("memorise Mab light", "can memorise 1 of level 1");
    table.play("forget Mab dark");
    table.refuses("memorise Mab sleep", "not in Mab's book");
    table.refuses("memorise Mab bless", "does not cast divine");
    table.refuses("memorise Osric cure light", "can memorise 0");
}

#[test]
fn wisdom_helps_against_magic_but_never_breath() {
    let mut table = Table::after("pc Hild fighter PLAIN wis=18");
    for (save, success) in [
        ("spells rolled 13", true),
        ("spells rolled 12", false),
        ("breath magical rolled 14", false),
        ("poison target=21 rolled 20", false),
        ("death adv rolled 2 12", true),
    ] {
        assert_eq!(
            table.outcome(&format!("save Hild {save}")).unwrap().success,
            Some(success),
            "{save}"
        );
    }
}

#[test]
fn an_ability_check_rolls_under_and_heeds_1_and_20() {
    let mut table = hild();
    for (check, success) in [
        ("rolled 10", true),
        ("rolled 11", false),
        ("mod=-15 rolled 1", true),
        ("mod=15 rolled 20", false),
    ] {
        assert_eq!(
            table.outcome(&format!("check Hild dex {check}")).unwrap().success,
            Some(success),
            "{check}"
        );
    }
}

#[test]
fn thieves_roll_their_skills() {
    let mut table = Table::after("pc Hild fighter PLAIN | pc Wick thief PLAIN");
    table.says("skill all climb rolled 87", "Wick succeeds");
    table.says("skill Wick pockets rolled 41", "notices");
    table.refuses("skill Wick locks", "no tools");
    table.refuses("skill Hild hide", "nobody named has");
}

#[test]
fn the_roster_is_ordered_renamed_and_retired_from() {
    let mut table =
        Table::after("pc Ash fighter PLAIN | pc Bree fighter PLAIN | pc Cole fighter PLAIN");
    table.says("order Cole | order Bree up", "Cole, Bree, Ash");
    table.play("rename Cole \"Old Cole\" | retire Bree | recall Bree");
    assert_eq!([table.get("party.0.name"), table.get("party.2.name")], ["Old Cole", "Bree"]);
}

#[test]
fn a_stat_block_reports_how_it_was_read_and_plays_by_it() {
    let mut table = Table::after("pc Hild fighter scores=10,10,10,10,10,10 hp=30 gp=0 gear=sword");
    let block = "monster Slag AC 15, HD 4 (17hp), Att fist (2d8 + 1d6 heat). Only harmed by magic. Hums: Loudly.";
    for told in ["AC 4 [15]  HD 4 (17 hp)", "Assumed: AC 15 is ascending", "Hums: Loudly."] {
        table.says(block, told);
    }
    table.says("spawn Slag | attack Hild Slag rolled 19", "slag-1 is unaffected");
    assert_eq!(table.get("foes.0.hp"), 17);
    table.says("attack slag-1 Hild rolled 19 3 4 5", "Hild");
    assert_eq!(table.get("party.0.hp"), 30 - (3 + 4 + 5));
}

#[test]
fn the_library_answers_and_takes_a_stat_block() {
    let mut table = Table::after("");
    table.says(
        "look troll",
        "AC 4 [15]  HD 6+3*  THAC0 13 [+6]  ML 10\nAtt 2 × talon (1d6), 1 × bite (1d10)",
    );
    table.refuses("look gobiln", "nearest are Goblin");
    table.says("monster Bog imp AC 6, HD 2+1* | look bog", "THAC0 17");
    table.refuses("AC 6, HD 1", "put `monster`");
}
