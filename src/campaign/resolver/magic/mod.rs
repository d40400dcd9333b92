//! Casting spells, and using potions, scrolls and wands.

mod effects;

use super::{Decided, Resolver};
use crate::campaign::action::{MagicAction, SpellForm};
use crate::campaign::event::{Alteration, FightEvent, Invocation, Mark, SpellChange};
use crate::campaign::{Refusal, Violation};
use crate::content::{Condition, Item, MagicItem, SpellList, Supply, Talent};
use crate::names::Name;
use crate::rules::Spellcasting;
use crate::rules::creature::CreatureId;
use effects::Casting;

/// The level at which a device casts.
const DEVICE_LEVEL: u8 = 6;

#[derive(Clone, Copy)]
enum Source<'a> {
    Spell(&'a SpellForm),
    Item(&'a Name, &'a MagicItem),
}

impl Resolver<'_> {
    pub(super) fn magic(&mut self, action: &MagicAction) -> Decided {
        match action {
            MagicAction::Cast { who, form, targets, level } => {
                self.cast(*who, form, targets, *level)
            }
            MagicAction::Use { who, item, form, targets } => {
                self.use_item(*who, item, form.as_ref(), targets)
            }
        }
    }

    fn cast(
        &mut self,
        who: CreatureId,
        form: &SpellForm,
        targets: &[CreatureId],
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
            Some(false) if self.game.spellcasting() == Some(Spellcasting::Books) => {
                self.read_book(who, form)?
            }
            Some(false) => self.forbid(Violation::NotMemorised {
                who: self.name(who),
                spell: form.parts().0.clone(),
            })?,
            None => {}
        }
        self.invoke(
            who,
            Source::Spell(form),
            level.unwrap_or(caster.hit_dice().count.max(1)),
            targets,
        )
    }

    /// A knave casts from a book, once a day, any spell up to their own level.
    fn read_book(&mut self, who: CreatureId, form: &SpellForm) -> Decided {
        let sheet = self.sheet(who)?;
        let today = self.state.now.day();
        let spell = form.spell.name.clone();
        let books = sheet
            .items
            .iter()
            .filter(|item| item.supply == Some(Supply::SpellBook) && item.spells.contains(&spell));
        let Some(book) = books.min_by_key(|book| book.read_on) else {
            return self.forbid(Violation::NoBook { who: self.name(who), spell });
        };
        if book.read_on == today {
            self.forbid(Violation::ReadToday(spell.clone()))?;
        }
        if form.spell.level > sheet.level {
            self.forbid(Violation::TooGreat { spell, level: form.spell.level })?;
        }
        self.alter(who, book, Alteration::Read(today))
    }

    fn use_item(
        &mut self,
        who: CreatureId,
        item: &Item,
        form: Option<&SpellForm>,
        targets: &[CreatureId],
    ) -> Decided {
        let user = self.creature(who)?;
        let sheet = self.sheet(who)?;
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
        if let Some(list) = needed.filter(|&list| {
            own_list != Some(list) && self.game.spellcasting() == Some(Spellcasting::Slots)
        }) {
            self.forbid(Violation::NotACaster { who: self.name(who), list })?;
        }
        if item.charges == Some(0) {
            self.forbid(Violation::NoCharges(item.name.clone()))?;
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
                Source::Spell(form),
                sheet.level.max(form.spell.level.saturating_mul(2).saturating_sub(1)),
                targets,
            ),
            None => self.invoke(who, Source::Item(&item.name, magic), DEVICE_LEVEL, targets),
        }
    }

    fn invoke(
        &mut self,
        who: CreatureId,
        source: Source,
        level: u8,
        targets: &[CreatureId],
    ) -> Decided {
        let is_item = matches!(source, Source::Item(..));
        let (name, about, magic) = match source {
            Source::Spell(form) => form.parts(),
            Source::Item(name, item) => (name, &*item.about, &item.magic),
        };
        let text = if magic.resolves_itself() { String::new() } else { about.to_owned() };
        self.emit(Invocation { who, name: name.clone(), is_item, text });
        if self.state.encounter.is_some() {
            self.emit(FightEvent::Marked(who, Mark::Acted));
        }
        self.reveal(who)?;
        self.work(&Casting { caster: self.creature(who)?, name, magic, level }, targets)
    }
}
