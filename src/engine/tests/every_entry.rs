//! Each label of the library is a claim, so every spell, item and monster is played.

use std::time::SystemTime;

use super::Table;
use crate::campaign::Event;
use crate::campaign::event::{FightEvent, GearEvent, HealthEvent, PartyEvent, SpellChange};
use crate::content::{
    Listed, MagicItem, Monster, Outcome, Resolves, Spell, Status, Summoned, Trigger,
};
use crate::engine::run;
use crate::names::stem;

const PARTY: &str =
    "pc Hild fighter scores=10,10,10,10,10,10 level=3 hp=900 gp=0 gear=\"sword, plate mail\"
    pc Mab magic-user scores=10,10,10,10,10,10 level=11 hp=900 gp=0";

/// Between them, something of every kind that magic singles out.
const FOES: &str = "spawn 2 orc | spawn pit viper | spawn skeleton | spawn medium | spawn hill giant | spawn shrieker
    spawn white dragon hp=90";

/// Whether the last entry did more than announce itself, spend something, and set a bare timer.
pub(super) fn has_acted(table: &Table) -> bool {
    let entry = table.campaign.journal().loaded().last().unwrap();
    let since = entry.events.iter().skip_while(|event| !matches!(event, Event::Invoked(_)));
    since.skip(1).any(|event| match event {
        Event::Health(HealthEvent::EffectBegan { effect, .. }) => {
            effect.condition.is_some()
                || !(effect.modifiers.is_empty() && effect.features.is_empty())
        }
        Event::Health(HealthEvent::Unharmed(_))
        | Event::Fight(FightEvent::Marked(..) | FightEvent::Special { .. })
        | Event::Party(PartyEvent::Spell { change: SpellChange::Cast, .. })
        | Event::Gear(GearEvent::Altered { .. })
        | Event::Threw(_) => false,
        _ => true,
    })
}

/// Plays the line on one target after another, until it acts. Returns that, and what the first try said.
fn try_on_all(table: &mut Table, line: &str) -> (bool, String) {
    let mut first = None;
    for target in ["", "Hild", "orc-1", "pit-viper-1", "skeleton-1", "medium-1", "shrieker-1"] {
        let at = if target.is_empty() { String::new() } else { format!(" at {target}") };
        let told = table.play(&format!("force {line}{at}"));
        let acted = has_acted(table);
        table.play("undo");
        let first = first.get_or_insert(told);
        if acted {
            return (true, first.clone());
        }
    }
    (false, first.unwrap_or_default())
}

fn stage() -> Table {
    let ills = "condition Hild petrified | condition Hild poisoned | condition Hild diseased | condition Hild cursed
        condition Hild afraid | condition Hild \"on a quest\" | condition Hild \"under a geas\" | damage Hild 9";
    let mut table = Table::after(&format!("{PARTY} | {FOES} | {ills} | condition orc-2 invisible"));
    table.play("force cast Mab shield | wander off | delve | width open | cast orc-1 shield");
    table
}

#[test]
fn every_spell_does_as_its_label_says() {
    let mut table = stage();
    for spell in Spell::built_in() {
        let reversed = spell.reversed.iter().map(|form| (&form.name, &form.about, &form.magic));
        for (name, about, magic) in reversed.chain([(&spell.name, &spell.about, &spell.magic)]) {
            let coverage = magic.coverage(about);
            let (acted, told) = try_on_all(&mut table, &format!("cast Mab \"{name}\""));
            // These need a thirsty party and an enchanted orc, and have tests of their own.
            if !["Create Water", "Dispel Magic"].contains(&&**name) {
                assert_eq!(acted, coverage.resolves != Resolves::None, "{name}: {told}");
            }
            assert_eq!(
                told.contains("Left to the referee"),
                coverage.resolves != Resolves::All,
                "{name}: {told}"
            );
        }
    }
}

#[test]
fn every_item_does_as_its_label_says() {
    let mut table = stage();
    table.play("clear Hild petrified | drop Hild sword | drop Hild plate");
    for item in MagicItem::built_in() {
        let resolves = item.coverage().resolves;
        table.play(&format!("give Hild 1 {}", item.name));
        let held = table.campaign.state().party[0].sheet().unwrap().items[0].clone();
        let powers = item.features.iter().filter(|feature| feature.on == Some(Trigger::Use));
        let mut ways: Vec<_> = powers.map(|power| power.name.to_string()).collect();
        if ways.is_empty() {
            ways.push(held.spells.first().map(|spell| format!("\"{spell}\"")).unwrap_or_default());
        }
        let tries: Vec<_> = ways
            .iter()
            .map(|way| try_on_all(&mut table, &format!("use Hild \"{}\" {way}", held.name)))
            .collect();
        let is_passive = item.bonus != 0
            || item.cursed_ac.is_some()
            || !item.worn.is_empty()
            || item.features.iter().any(|feature| feature.on != Some(Trigger::Use));
        let (acted, told) = (tries.iter().any(|(acted, _)| *acted), &tries[0].1);
        if item.spells == 0 {
            assert_eq!(acted || is_passive, resolves != Resolves::None, "{}: {told}", item.name);
            assert_eq!(
                told.contains("Left to the referee"),
                resolves != Resolves::All,
                "{}: {told}",
                item.name
            );
        }
        table.play(&format!("force drop Hild \"{}\"", held.name));
    }
}

#[test]
fn every_monster_makes_each_of_its_attacks_and_takes_its_turns() {
    for monster in Monster::built_in() {
        let name = format!("{}-1", stem(&monster.name));
        let mut table = Table::after(&format!("{PARTY} | spawn {} hp=900", monster.name));
        for blow in monster.attacks.iter().flatten() {
            let force = if blow.when.is_empty() { "" } else { "force " };
            let told = table.play(&format!("{force}attack {name} Hild with \"{}\"", blow.name));
            assert!(
                [" hits ", " misses ", " catches "].iter().any(|verb| told.contains(verb)),
                "{name}: {told}"
            );
            table.play("undo");
        }
        for power in monster
            .features
            .iter()
            .filter(|it| matches!(it.on, Some(Trigger::Use | Trigger::Sighting)))
        {
            table.says(&format!("force use {name} \"{}\"", power.name), "uses");
            table.play("undo");
        }
        let told = table.play("foes");
        assert!(told.contains(&format!("{name}: ")), "{name} gave no reason: {told}");
        for line in ["round", "foes", "attack Hild", "cast Mab fire ball", "round", "foes", "end"] {
            let line = if line.starts_with("cast") { format!("force {line}") } else { line.into() };
            // The party may be helpless by now, but nothing may run away with itself.
            let refusal = run(&mut table.campaign, &line, SystemTime::UNIX_EPOCH)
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
fn every_name_in_an_effect_leads_somewhere() {
    fn lacks<T: Listed>(name: &str) -> bool {
        T::built_in().iter().all(|entry| !entry.name().is(name))
    }
    let is_broken = |outcome: &Outcome| match outcome {
        Outcome::Apply(name) => lacks::<Status>(name),
        Outcome::Cast(name, _) => lacks::<Spell>(name),
        Outcome::Summon(_, Summoned::Listed(name))
        | Outcome::SummonByLevel(Summoned::Listed(name)) => lacks::<Monster>(name),
        Outcome::Give(name, _) => crate::content::ordinary(name).is_none(),
        _ => false,
    };
    let features = Monster::built_in().iter().flat_map(|it| &it.features);
    let features = features.chain(MagicItem::built_in().iter().flat_map(|it| &it.features));
    let magic = Spell::built_in()
        .iter()
        .map(|it| &it.magic)
        .chain(MagicItem::built_in().iter().map(|it| &it.magic));
    let conditions = Status::built_in().iter().flat_map(|it| it.outcomes());
    for outcomes in
        features.map(|it| &it.does[..]).chain(magic.map(|it| &it.does[..])).chain(conditions)
    {
        assert!(!Outcome::any(outcomes, &is_broken), "{outcomes:?}");
    }
}

#[test]
fn enough_of_the_library_is_resolved() {
    let spells = Spell::built_in().iter().filter(|it| it.coverage().resolves != Resolves::None);
    let items = MagicItem::built_in().iter().filter(|it| it.coverage().resolves != Resolves::None);
    let monsters = Monster::built_in().iter().filter(|it| it.coverage().resolves == Resolves::All);
    let counts = [spells.count(), items.count(), monsters.count()];
    assert!(counts.iter().zip([65, 120, 200]).all(|(&count, least)| count >= least), "{counts:?}");
}
