//! Journals that were played under other rules, or with another library, than today's.

use std::time::SystemTime;

use super::Table;
use crate::campaign::Campaign;
use crate::content::ron_options;
use crate::engine::{run, verify};
use crate::narration::markup::plain_text;

const FIGHT: &str =
    "note typo | pc Hild fighter PLAIN | spawn troll hp=30 | set Hild hp=5 | damage Hild 2";

/// The campaign of `FIGHT`, had its journal been written with these changes.
fn rewritten(changes: &[(&str, &str)]) -> Campaign {
    let table = Table::after(FIGHT);
    let mut text = ron_options().to_string(table.campaign.journal().loaded()).unwrap();
    for (from, to) in changes {
        assert!(text.contains(from), "no {from} in {text}");
        text = text.replace(from, to);
    }
    let mut campaign = Campaign::new(table.campaign.setup().clone());
    ron_options()
        .from_str::<Vec<_>>(&text)
        .unwrap()
        .into_iter()
        .for_each(|entry| campaign.replay(entry).unwrap());
    campaign
}

fn verdict(campaign: Campaign) -> String {
    verify::verify(campaign, |_| ())
        .map_or_else(|divergence| divergence.to_string(), |lines| plain_text(&lines))
}

fn today() -> String {
    format!("rules:{}", ron_options().to_string(&crate::campaign::Revision::CURRENT).unwrap())
}

/// As if `set Hild hp=5` had once left her 4.
const OTHER_RESULT: [(&str, &str); 2] = [("Hp(5)", "Hp(4)"), ("amount:2,hp:3", "amount:2,hp:2")];

#[test]
fn a_reworded_library_still_verifies_and_a_changed_figure_does_not() {
    assert!(
        verdict(rewritten(&[
            ("about:\"", "about:\"Re-worded. "),
            ("(lore,\"Regeneration\",\"", "(lore,\"Regeneration\",\"Also. ")
        ]))
        .starts_with("All 5 entries replay")
    );
    assert!(
        verdict(rewritten(&[("morale:10", "morale:9")]))
            .contains("entry 3 (`spawn troll hp=30`) differs")
    );
}

#[test]
fn only_an_earlier_revision_of_a_changed_verb_is_taken_as_stored() {
    let old = (&*today(), "rules:1");
    assert!(verdict(rewritten(&OTHER_RESULT)).contains("entry 4 (`set Hild hp=5`) differs"));
    assert!(
        verdict(rewritten(&[OTHER_RESULT[0], OTHER_RESULT[1], old]))
            .contains("4 replay die for die, and 1 played under earlier rules is taken as stored")
    );
    assert!(
        verdict(rewritten(&[("note typo", "note other"), old]))
            .contains("entry 1 (`note other`) differs")
    );
    let one_old = (&*format!("{},command:\"set", today()), "rules:1,command:\"set");
    assert!(
        verdict(rewritten(&[OTHER_RESULT[0], OTHER_RESULT[1], one_old]))
            .contains("entry 4 (`set Hild hp=5`) differs")
    );
    assert!(verdict(rewritten(&[(&today(), "rules:999")])).contains("a newer hireling"));
}

#[test]
fn no_earlier_revision_excuses_a_die_with_another_face() {
    let table = Table::after("roll 1d1000000");
    let face =
        crate::campaign::event::dice_in(&table.campaign.journal().loaded()[0].events)[0].face.value;
    let text = ron_options().to_string(table.campaign.journal().loaded()).unwrap();
    let text = text.replace(&face.to_string(), "7").replace(&today(), "rules:1");
    let mut forged = Campaign::new(table.campaign.setup().clone());
    forged.replay(ron_options().from_str::<Vec<_>>(&text).unwrap().remove(0)).unwrap();
    assert!(verdict(forged).contains("entry 1 (`roll 1d1000000`) differs"));
}

#[test]
fn fix_needs_force_to_decide_a_later_entry_anew() {
    let mut campaign = rewritten(&[OTHER_RESULT[0], OTHER_RESULT[1], (&today(), "rules:1")]);
    let error =
        run(&mut campaign, "fix 1 note mended", SystemTime::UNIX_EPOCH).unwrap_err().to_string();
    assert!(
        error.starts_with("entry 4 (`set Hild hp=5`) would be played again")
            && error.contains("`force`"),
        "{error}"
    );
    assert_eq!(campaign.entries(), 5);
    run(&mut campaign, "force fix 1 note mended", SystemTime::UNIX_EPOCH).unwrap();
    assert_eq!(campaign.state().party[0].hp, 3);
}

#[test]
fn a_name_used_again_is_someone_new() {
    let mut table = Table::after(
        "pc Hild fighter PLAIN | retainer Tam fighter PLAIN employer=Hild | retire Hild | pc Hild thief PLAIN | rename Hild Mira",
    );
    table.says("sheet Tam", "Employer  Hild");
    table.play("damage Mira 9 | rename Mira Wren | set Wren hp=1");
    table.says("dead", "Hild, Fighter 1, retired");
    assert!(table.campaign.state().fallen.is_empty());
}
