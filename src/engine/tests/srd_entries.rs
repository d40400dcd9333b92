//! Every monster, spell and item of 5e's library is played.

use std::sync::Arc;
use std::time::SystemTime;

use super::Table;
use super::every_entry::has_acted;
use crate::content::{
    Equipment, Listed, MagicItem, Monster, Outcome, Resolves, Spell, Status, Trigger,
};
use crate::engine::run;
use crate::names::stem;

const PARTY: &str = "pc Hild scores=10,10,10,10,10,10 level=17 hp=9000 | pc Mab scores=10,10,10,16,16,16 level=17 hp=9000";

fn all<T: Listed>() -> Vec<Arc<T>> {
    Table::by_the_srd("").campaign.library().all()
}

#[test]
fn the_library_is_whole() {
    assert_eq!(
        [all::<Monster>().len(), all::<Spell>().len(), all::<Status>().len()],
        [322, 319, 15]
    );
    let flaws = Table::by_the_srd("").campaign.library().everything();
    assert_eq!(flaws.iter().find_map(|it| Some((it.name(), it.flaw()?))), None);
}

#[test]
fn every_monster_makes_each_of_its_attacks_and_takes_its_turns() {
    let (spells, set) = (all::<Spell>(), Table::by_the_srd(PARTY));
    for monster in all::<Monster>() {
        let name = format!("{}-1", stem(&monster.name));
        let mut table = Table { campaign: set.campaign.clone() };
        table.play(&format!("spawn \"{}\"", monster.name));
        for blow in monster.attacks.iter().flatten() {
            let told = table.play(&format!("force attack {name} Hild with \"{}\"", blow.name));
            assert!(
                [" hits ", " misses ", " catches "].iter().any(|verb| told.contains(verb)),
                "{name}: {told}"
            );
            table.play("undo");
        }
        for power in monster.features.iter().filter(|it| it.on == Some(Trigger::Use)) {
            table.says(&format!("force use {name} \"{}\" at Hild", power.name), "uses");
            table.play("undo");
        }
        let unknown = monster.spells.iter().find(|name| spells.iter().all(|it| it.name != **name));
        assert_eq!(unknown, None, "{name}");
        for line in ["round", "foes", "attack Hild", "foes", "end"] {
            let refusal = run(&mut table.campaign, line, SystemTime::UNIX_EPOCH)
                .err()
                .map(|it| it.to_string());
            assert!(
                refusal.as_ref().is_none_or(|it| !it.contains("check its pack")),
                "{name}: {refusal:?}"
            );
        }
    }
}

#[test]
fn every_spell_does_as_its_label_says() {
    let ills = "condition Hild poisoned | condition Hild exhaustion | condition Hild cursed | damage Hild 99";
    let foes =
        "spawn commoner | spawn wolf | spawn imp | spawn zombie | spawn guard | damage guard 99";
    let mut table =
        Table::by_the_srd(&format!("{PARTY} | {ills} | {foes} | pc Odo hp=9 | damage Odo 9"));
    let mut wrong = Vec::new();
    for spell in all::<Spell>() {
        let resolves = spell.magic.coverage(&spell.about).resolves;
        let mut targets =
            ["commoner-1", "Hild", "wolf-1", "imp-1", "zombie-1", "guard-1", "Odo"].into_iter();
        let acts = targets.any(|target| {
            let told = table.play(&format!("force cast Mab \"{}\" at {target}", spell.name));
            assert!(told.contains("Left to the referee") || resolves == Resolves::All, "{told}");
            let acted = has_acted(&table);
            table.play("undo");
            acted
        });
        wrong.extend((!acts && resolves != Resolves::None).then(|| spell.name.clone()));
    }
    // One needs a thirsty party, and all that the other does is to mark someone as stable.
    assert_eq!(wrong, ["Create Food and Water", "Spare the Dying"].map(Into::into));
}

#[test]
fn every_item_can_be_given_and_used() {
    let (spells, gear) = (all::<Spell>(), all::<Equipment>());
    let set = Table::by_the_srd(&format!("{PARTY} | spawn ogre"));
    for item in all::<MagicItem>().iter().filter(|it| it.spells == 0) {
        assert!(
            item.base.iter().all(|base| gear.iter().any(|row| row.item.name == *base)),
            "{}",
            item.name
        );
        let is_lost = |it: &Outcome| matches!(it, Outcome::Cast(name, _) if spells.iter().all(|it| it.name != *name));
        assert!(item.features.iter().all(|it| !Outcome::any(&it.does, &is_lost)), "{}", item.name);
        let mut table = Table { campaign: set.campaign.clone() };
        table.play(&format!("give Hild 1 \"{}\"", item.name));
        let held = table.campaign.state().party[0].sheet().unwrap().items[0].name.clone();
        let power = item.features.iter().find(|it| it.on == Some(Trigger::Use));
        let way = power.map(|it| format!("\"{}\"", it.name)).unwrap_or_default();
        let told = table.play(&format!("force use Hild \"{held}\" {way}"));
        assert!(
            told.contains("Left to the referee") || item.coverage().resolves == Resolves::All,
            "{told}"
        );
    }
}
