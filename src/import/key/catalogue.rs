//! An edition's library, by the words that a key uses for its entries.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use super::bestiary::Bestiary;
use super::words;
use crate::content::{Edition, Equipment, Item, ItemClass, MagicItem, Sort, Spell, enchanted};
use crate::names::plurals;

pub(super) struct Catalogue {
    pub bestiary: Bestiary,
    equipment: HashMap<String, &'static Item>,
    magic: HashMap<String, &'static Arc<MagicItem>>,
    edition: Edition,
}

/// Squashed, with the sign of a bonus kept.
fn key_of(name: &str) -> String {
    words::squashed(&name.replace('+', "plus").replace(" -", "minus")).replace("armor", "armour")
}

impl Catalogue {
    pub fn of(edition: Edition) -> &'static Self {
        static OLD_SCHOOL: LazyLock<Catalogue> =
            LazyLock::new(|| Catalogue::new(Edition::OldSchool));
        static MODERN: LazyLock<Catalogue> = LazyLock::new(|| Catalogue::new(Edition::Modern));
        if edition == Edition::Modern { &MODERN } else { &OLD_SCHOOL }
    }

    fn new(edition: Edition) -> Self {
        let mut equipment = HashMap::new();
        for row in edition
            .entries::<Equipment>()
            .into_iter()
            .filter(|row| !matches!(row.item.sort, Sort::Mount | Sort::Gem | Sort::Jewellery))
        {
            for key in row.aliases.iter().chain([&row.item.name]).map(|name| key_of(name)) {
                equipment
                    .extend(plurals(&key).into_iter().chain([key]).map(|key| (key, &row.item)));
            }
        }
        for (theirs, ours) in [("longsword", "sword"), ("platearmour", "platemail")] {
            if let Some(&item) = equipment.get(ours) {
                equipment.entry(theirs.to_owned()).or_insert(item);
            }
        }
        let magic =
            edition.entries::<MagicItem>().into_iter().map(|it| (key_of(&it.name), it)).collect();
        Self { bestiary: Bestiary::of(edition), equipment, magic, edition }
    }

    pub fn equipment(&self, name: &str) -> Option<&'static Item> {
        self.equipment.get(&key_of(name)).copied()
    }

    pub fn magic(&self, name: &str) -> Option<Item> {
        self.magic.get(&key_of(name)).map(|magic| self.made(magic))
    }

    pub fn scroll_of(&self, name: &str) -> Option<Item> {
        let spell = self
            .edition
            .entries::<Spell>()
            .into_iter()
            .find(|it| key_of(&it.name) == key_of(name))?;
        let blank = self
            .edition
            .entries::<MagicItem>()
            .into_iter()
            .find(|it| it.class == ItemClass::Scroll && it.spells == 1)?;
        Some(Item { spells: vec![spell.name.clone()], ..self.made(blank) })
    }

    fn made(&self, magic: &Arc<MagicItem>) -> Item {
        enchanted(magic.clone(), magic.base.as_ref().and_then(|base| self.equipment(base)))
    }
}
