//! The embedded catalogues: every dice field parses with them, and every name in them leads somewhere.

use super::*;

fn count<T: Listed>() -> usize {
    T::built_in().len()
}

#[test]
fn the_catalogues_are_whole_and_sound() {
    assert_eq!(
        [count::<Class>(), count::<Monster>(), count::<Spell>(), count::<MagicItem>()],
        [7, 233, 106, 164]
    );
    for listing in Library::default().everything() {
        assert_eq!(listing.flaw(), None, "{}", listing.name());
    }
}

#[test]
fn every_reference_to_equipment_leads_to_some() {
    let mut names: Vec<_> =
        MagicItem::built_in().iter().filter_map(|item| item.base.clone()).collect();
    for class in Class::built_in() {
        names.extend(class.kit.clone());
        if let WeaponsAllowed::Only(weapons) | WeaponsAllowed::Except(weapons) = &class.weapons {
            names.extend(weapons.clone());
        }
    }
    for name in names {
        assert!(Library::default().named::<Equipment>(&name).is_some(), "{name}");
    }
    for supply in Equipment::built_in().iter().filter_map(|row| row.item.weapon.as_ref()?.shoots) {
        assert!(
            Equipment::built_in().iter().any(|row| row.item.supply == Some(supply)),
            "{supply}"
        );
    }
}

#[test]
fn every_special_that_a_blow_names_is_there() {
    for monster in Monster::built_in() {
        for rider in monster.attacks.iter().flatten().flat_map(|blow| &blow.riders) {
            assert!(
                !matches!(rider, Outcome::See(name) if monster.special(name).is_none()),
                "{}: {rider:?}",
                monster.name
            );
        }
    }
}

#[test]
fn every_class_has_a_row_for_each_of_its_levels() {
    for class in Class::built_in() {
        let rows =
            class.skills.values().map(Vec::len).chain(class.magic.map(|_| class.slots.len()));
        assert!(rows.into_iter().all(|rows| rows == class.xp.len()), "{}", class.name);
    }
}

#[test]
fn procedures_fit_one_screen() {
    for procedure in Procedure::built_in() {
        let rows: usize =
            procedure.lines.iter().map(|line| line.chars().count().div_ceil(76).max(1)).sum();
        assert!(rows <= 20, "{}", procedure.name);
    }
}

#[test]
fn every_row_of_the_encounter_tables_leads_to_a_monster() {
    let dungeon = ENCOUNTERS.dungeon.iter().flat_map(|(_, rows)| rows).map(|(meeting, _)| meeting);
    for meeting in dungeon.chain(ENCOUNTERS.sub_tables.values().flatten()) {
        let Meeting::Of(names) = meeting else { continue };
        assert!(
            !names.is_empty()
                && names
                    .iter()
                    .all(|name| Monster::built_in().iter().any(|monster| monster.name == *name)),
            "{names:?}"
        );
    }
    for terrain in <Terrain as crate::names::Keyword>::ALL {
        assert!(
            ENCOUNTERS.terrains[terrain]
                .iter()
                .all(|name| ENCOUNTERS.sub_tables.contains_key(name)),
            "{terrain}"
        );
    }
}

#[test]
fn the_treasure_tables_lead_to_every_magic_item_and_to_nothing_else() {
    assert_eq!(TREASURES.types.keys().collect::<String>(), "ABCDEFGHIJKLMNOPQRSTUV");
    let rows =
        TREASURES.items.values().flat_map(|columns| columns.basic.iter().chain(&columns.expert));
    let named: std::collections::BTreeSet<_> =
        rows.flat_map(|(_, items)| items).map(|(name, _)| name).collect();
    assert_eq!(named, MagicItem::built_in().iter().map(|item| &item.name).collect());
    assert!(
        Monster::built_in()
            .iter()
            .flat_map(|monster| &monster.treasure)
            .all(|letter| TREASURES.types.contains_key(letter))
    );
}
