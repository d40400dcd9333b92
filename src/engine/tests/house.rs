//! House rules, tracks, and classes and races from a pack.

use super::Table;
use crate::campaign::Inbox;
use crate::content::{Pack, ron_options};
use crate::reports::house;

fn under(rule: &str, script: &str) -> Table {
    Table::after(&format!("rule {rule} | pc Hild fighter PLAIN gear=\"sword, shield\" | {script}"))
}

/// With the manual's pack of classes and races.
fn with_pack(script: &str) -> Table {
    let page = include_str!("../../../docs/house-rules.md");
    let text = page.split("```ron pack").nth(1).unwrap().split("```").next().unwrap();
    let mut table = Table::after("");
    table.campaign.use_packs(ron_options().from_str::<Pack>(text).unwrap().into_listings().into());
    table.play(script);
    table
}

#[test]
fn scores_and_first_hit_points_follow_their_flags() {
    let table =
        under("max_hp_at_first_level on", "pc Os cleric level=2 scores=9,9,9,9,13,9 gp=0 rolled 2");
    assert_eq!(table.get("party.Os.hp"), (6 + 1) + (2 + 1));
    let table = under(
        "ability_scores 4d6",
        "pc Os cleric int=9 wis=9 dex=9 con=9 cha=9 hp=1 gp=0 rolled 6 1 5 4",
    );
    assert_eq!(table.get("party.Os.abilities.str"), 15);
    let table = under(
        "ability_scores arranged",
        "pc Os cleric int=9 dex=9 con=9 cha=9 hp=1 gp=0 rolled 6 6 5 2 2 2",
    );
    assert_eq!([table.get("party.Os.abilities.str"), table.get("party.Os.abilities.wis")], [6, 17]);
}

#[test]
fn a_critical_doubles_the_dice_and_not_the_bonus() {
    let table = under(
        "critical_hits double",
        "set Hild str=16 | spawn ogre hp=30 | attack Hild ogre rolled 20 3 5",
    );
    assert_eq!(table.get("foes.0.hp"), 30 - (3 + 5 + 2));
    let table = under("critical_hits max", "spawn ogre hp=30 | attack Hild ogre rolled 19 3");
    assert_eq!(table.get("foes.0.hp"), 27);
}

#[test]
fn the_downed_wake_only_above_0() {
    let mut table = under("dying negative", "damage Hild 12 | heal Hild 4");
    assert_eq!(table.get("party.Hild.effects.0"), "unconscious");
    table.says("heal Hild 1", "unconscious ends");
    assert_eq!(under("dying save", "damage Hild 30 rolled 12").get("party.Hild.alive"), true);
    assert_eq!(under("dying save", "damage Hild 8 rolled 11").get("party.Hild.alive"), false);
}

#[test]
fn the_table_of_dying_may_be_the_users_own() {
    under("dying table", "damage Hild 8 rolled 3 3").says("sheet Hild", "Loses an arm");
    assert_eq!(under("dying table", "damage Hild 8 rolled 1 1").get("party.Hild.alive"), false);
    let mut table = under("dying table", "");
    let own = crate::tables::read_with_remarks(
        "1. Deadened arm\n2. **Slain** outright",
        "Death and dismemberment",
    );
    table.campaign.set_inbox(Some(Inbox::Tables(own.unwrap())));
    table.play("import own.md | damage Hild 8 rolled 1");
    assert_eq!(table.get("party.Hild.alive"), true);
    table.says("damage Hild 1 rolled 2", "Hild dies");
}

#[test]
fn a_shield_takes_back_one_blow_with_its_riders() {
    let mut table =
        under("shields_splinter on", "spawn ghoul | attack ghoul Hild with bite rolled 19 3 1");
    table.says("splinter Hild", "paralysed ends");
    assert_eq!(table.get("party.Hild.hp"), 8);
    table.refuses("splinter Hild", "last blow");
    let mut table =
        under("shields_splinter on", "spawn orc | attack orc Hild rolled 19 3 | damage Hild 1");
    table.refuses("splinter Hild", "last blow");
    under("dying dead", "").refuses("splinter Hild", "rule shields_splinter on");
}

#[test]
fn slots_set_the_pace() {
    let mut table = under("encumbrance slots", "give Hild plate");
    table.says("sheet Hild", "5 of 10");
    let paces = ["give Hild 1 gp", "force give Hild 500 gp"].map(|more| {
        table.play(more);
        table.get("party.Hild.movement")
    });
    assert_eq!(paces, [90, 30]);
}

#[test]
fn carousing_turns_gold_into_experience() {
    let mut table = under("carousing on", "give Hild 250 gp");
    table.says("carouse Hild rolled 6 1 9", "shed");
    assert_eq!([table.get("party.Hild.xp"), table.get("party.Hild.coins.gp")], [250, 0]);
}

#[test]
fn the_page_tells_only_the_chosen_setting() {
    let page = house::markdown(&under("dying negative", "").campaign);
    assert!(
        page.contains("- **Dying: negative.** Down at 0, dead at -10.\n")
            && !page.contains("Critical"),
        "{page}"
    );
}

#[test]
fn tracks_refill_when_they_say_and_count_in_dice() {
    let mut table = Table::after(
        "pc Hild fighter PLAIN | track Hild luck 1/3 per rest | track party rage 0/2 per fight",
    );
    table.says("1d6+$luck*$max_rage rolled 4", "= 6");
    table.refuses("track Hild luck -2", "only 1 luck");
    table.play("spawn orc | end | rest turn");
    assert_eq!([table.get("tracks.rage.value"), table.get("party.Hild.tracks.luck.value")], [2, 1]);
    table.says("rest night", "luck 1/3 → 3/3");
    table.says("track party oil d6 | track party oil roll rolled 3", "stays d6");
    table.says("track party oil roll rolled 2 | track party oil roll rolled 1", "spent");
}

#[test]
fn a_secret_track_stays_secret_when_it_changes() {
    let table = Table::after(
        "pc Hild fighter PLAIN | secret track Hild curse 7 | track Hild curse -1 | track Hild luck 2",
    );
    let view = crate::campaign::players::PlayerView::of(&table.campaign, |_| {});
    let seen = crate::reports::summary::json_for_players(&view).to_string();
    assert!(seen.contains("luck") && !seen.contains("curse"), "{seen}");
}

#[test]
fn a_condition_ends_as_it_was_told_to() {
    let mut table = Table::after(
        "pc Hild fighter PLAIN | condition Hild sore until rest | condition Hild shaken until save spells",
    );
    table.says("rest turn", "sore ends");
    table.says("spawn orc | round rolled 6 1 16", "shaken ends");
}

#[test]
fn a_ranger_tracks_slays_giants_and_has_two_herbs_a_day() {
    let mut table =
        with_pack("pc Ash ranger level=3 scores=10,10,10,10,10,10 gp=0 gear=sword rolled 1 2 3 4");
    assert_eq!(table.get("party.Ash.hp"), 10);
    table.says("skill Ash tracking rolled 40", "succeeds");
    table.says("spawn orc hp=9 | attack Ash orc rolled 19 1", "now 5 hp");
    table.play("use Ash herb lore | use Ash herb lore");
    table.refuses("use Ash herb lore", "Herb lore");
    table.says("end | day | use Ash herb lore", "Herb lore");
}

#[test]
fn a_class_has_its_own_list_at_its_own_levels() {
    let mut table =
        with_pack("pc Ione illusionist PLAIN spells=\"phantasmal force\" | pc Mab mu PLAIN");
    table.says("cast Ione phan", "casts Phantasmal Force");
    table.refuses("learn Ione sleep", "not among the spells");
    table.refuses("learn Mab dazzle", "not among the spells");
}

#[test]
fn a_race_adjusts_rolled_scores_and_limits_levels() {
    let mut table = with_pack(
        "pc Grub cleric race=half-orc level=4 int=9 wis=9 dex=9 con=9 cha=9 hp=9 gp=0 rolled 3 3 3",
    );
    assert_eq!(table.get("party.Grub.abilities.str"), 10);
    table.play("xp 20000");
    assert_eq!(table.get("party.Grub.level"), 4);
    table.refuses("pc Nub mu race=half-orc", "closed to the race");
}
