//! Casting spells, and using potions, scrolls and wands.

mod working;

use serde::{Deserialize, Serialize};

use super::fight::{FightEvent, Mark};
use super::gear::Alteration;
use super::party::{SpellChange, SpellForm};
use super::play::{Decided, Play};
use super::{Breach, Refusal};
use crate::content::{Condition, Item, Magic, SpellList, Supply, Talent, is_default};
use crate::names::Name;
use crate::rules::bx::figures;
use working::Casting;

/// The level at which a device casts.
const DEVICE_LEVEL: u8 = 6;

#[derive(Clone, Debug)]
pub(crate) enum MagicAction {
    Cast {
        who: Name,
        form: SpellForm,
        targets: Vec<Name>,
        level: Option<u8>,
    },
    /// For a scroll, `form` is the spell to read.
    Use {
        who: Name,
        item: Item,
        form: Option<SpellForm>,
        targets: Vec<Name>,
    },
}

/// A spell cast or an item used.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Invocation {
    pub who: Name,
    pub name: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_item: bool,
    /// What it does, where the referee must see to that.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: String,
}

impl SpellForm {
    fn parts(&self) -> (&Name, &str, &Magic) {
        match self.spell.reversed.as_ref().filter(|_| self.reversed) {
            Some(form) => (&form.name, &form.about, &form.magic),
            None => (&self.spell.name, &self.spell.about, &self.spell.magic),
        }
    }
}

impl Play<'_> {
    pub(super) fn magic(&mut self, action: &MagicAction) -> Decided {
        match action {
            MagicAction::Cast { who, form, targets, level } => {
                self.cast(who, form, targets, *level)
            }
            MagicAction::Use { who, item, form, targets } => {
                self.use_item(who, item, form.as_ref(), targets)
            }
        }
    }

    fn cast(
        &mut self,
        who: &Name,
        form: &SpellForm,
        targets: &[Name],
        level: Option<u8>,
    ) -> Decided {
        let caster = self.creature(who)?;
        self.require_able(
            &caster,
            &[
                Condition::Silenced,
                Condition::Feebleminded,
                Condition::Entangled,
                Condition::Stunned,
            ],
        )?;
        match caster.sheet().map(|sheet| sheet.spells.memorised.contains(&form.copy())) {
            Some(true) => self.note_spell(who, form.copy(), SpellChange::Cast),
            Some(false) if !self.game.has_classes() => self.read_book(who, form)?,
            Some(false) => self
                .forbid(Breach::NotMemorised { who: who.clone(), spell: form.parts().0.clone() })?,
            None => {}
        }
        self.invoke(
            who,
            form.parts(),
            false,
            level.unwrap_or(figures::hit_dice(&caster).count.max(1)),
            targets,
        )
    }

    /// A knave casts from a book, once a day, any spell up to their own level.
    fn read_book(&mut self, who: &Name, form: &SpellForm) -> Decided {
        let (sheet, today, spell) =
            (self.sheet(who)?, self.state.now.day(), form.spell.name.clone());
        let books = sheet
            .items
            .iter()
            .filter(|item| item.supply == Some(Supply::SpellBook) && item.spells.contains(&spell));
        let Some(book) = books.min_by_key(|book| book.read_on) else {
            return self.forbid(Breach::NoBook { who: who.clone(), spell });
        };
        if book.read_on == today {
            self.forbid(Breach::ReadToday(spell.clone()))?;
        }
        if form.spell.level > sheet.level {
            self.forbid(Breach::TooGreat { spell, level: form.spell.level })?;
        }
        self.alter(who, book, Alteration::Read(today))
    }

    fn use_item(
        &mut self,
        who: &Name,
        item: &Item,
        form: Option<&SpellForm>,
        targets: &[Name],
    ) -> Decided {
        let (user, sheet) = (self.creature(who)?, self.sheet(who)?);
        self.require_able(&user, &[])?;
        let magic = item.magic.as_ref().ok_or_else(|| Refusal::NotMagic(item.name.clone()))?;
        let reads_scrolls = form.is_some() && sheet.talents().any(|talent| matches!(talent, Talent::ReadsArcaneScrolls(level) if sheet.level >= level));
        let own_list = sheet
            .class
            .as_ref()
            .and_then(|class| class.magic)
            .or(reads_scrolls.then_some(SpellList::Arcane));
        let needed =
            form.filter(|_| item.is_consumable()).map(|form| form.spell.list).or(magic.users);
        if let Some(list) = needed.filter(|&list| own_list != Some(list) && self.game.has_classes())
        {
            self.forbid(Breach::NotACaster { who: who.clone(), list })?;
        }
        if item.charges == Some(0) {
            self.forbid(Breach::NoCharges(item.name.clone()))?;
        }
        let mut unread = item.spells.clone();
        form.and_then(|form| unread.iter().position(|name| *name == form.spell.name))
            .into_iter()
            .for_each(|read| _ = unread.remove(read));
        match item.charges {
            _ if item.is_consumable() && unread.is_empty() => self.use_up(who, item),
            _ if form.is_some() => self.alter(who, item, Alteration::Spells(unread))?,
            Some(charges) => {
                self.alter(who, item, Alteration::Charges(charges.saturating_sub(1)))?
            }
            None => {}
        }
        match form {
            // At the least level that can cast it, unless the reader's own is higher.
            Some(form) => self.invoke(
                who,
                form.parts(),
                false,
                sheet.level.max(form.spell.level.saturating_mul(2).saturating_sub(1)),
                targets,
            ),
            None => self.invoke(
                who,
                (&item.name, &magic.about, &magic.magic),
                true,
                DEVICE_LEVEL,
                targets,
            ),
        }
    }

    fn invoke(
        &mut self,
        who: &Name,
        (name, about, magic): (&Name, &str, &Magic),
        is_item: bool,
        level: u8,
        targets: &[Name],
    ) -> Decided {
        let text = if magic.resolves_itself() { String::new() } else { about.to_owned() };
        self.emit(Invocation { who: who.clone(), name: name.clone(), is_item, text });
        if self.state.encounter.is_some() {
            self.emit(FightEvent::Marked(who.clone(), Mark::Acted));
        }
        self.reveal(who)?;
        self.work(&Casting { caster: self.creature(who)?, name, magic, level }, targets)
    }
}
