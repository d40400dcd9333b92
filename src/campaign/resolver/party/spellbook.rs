//! Spell books, slots and memorising.

use crate::campaign::action::{SpellForm, SpellStore};
use crate::campaign::event::{PartyEvent, SpellChange, Update};
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::{Refusal, Violation};
use crate::content::{Spell, SpellList};
use crate::names::Name;
use crate::rules::creature::CreatureId;
use crate::rules::sheet::{Sheet, SpellCopy};

fn slots(sheet: &Sheet, level: u8) -> usize {
    let of_level = |slots: &[u8]| slots.get(usize::from(level).checked_sub(1)?).copied();
    sheet.class.as_ref().and_then(|class| of_level(class.slots(sheet.level))).unwrap_or(0).into()
}

fn of_level(copies: &[SpellCopy], level: u8) -> usize {
    copies.iter().filter(|copy| copy.level == level).count()
}

impl Resolver<'_> {
    pub(in crate::campaign) fn note_spell(
        &mut self,
        who: CreatureId,
        copy: SpellCopy,
        change: SpellChange,
    ) {
        self.emit(PartyEvent::Spell { who, copy: copy.clone(), change });
        match change {
            SpellChange::Cast | SpellChange::Disrupted => {
                self.update(Update::NeedsSleep(who, true))
            }
            SpellChange::Memorised => {
                // It takes the slot of one that was spent: its own, or else any of its level.
                let mut spent =
                    self.sheet(who).map(|sheet| sheet.spells.spent.clone()).unwrap_or_default();
                let own = spent.iter().rposition(|each| *each == copy);
                if let Some(slot) = own.or(spent.iter().rposition(|each| each.level == copy.level))
                {
                    spent.remove(slot);
                    self.update(Update::SpentSpells(who, spent));
                }
            }
            SpellChange::Learnt | SpellChange::Erased | SpellChange::Forgotten => {}
        }
    }

    /// The spell at the level that their class has it.
    pub(in crate::campaign) fn as_theirs(
        &self,
        who: CreatureId,
        form: &SpellForm,
    ) -> Decided<SpellForm> {
        let creature = self.creature(who)?;
        let class = creature.sheet().and_then(|sheet| sheet.class.as_ref());
        let Some(class) = class.filter(|class| !class.spells.is_empty() || form.spell.exclusive)
        else {
            return Ok(form.clone());
        };
        match class.own_spell(&form.spell) {
            Some(spell) => Ok(SpellForm { spell, ..*form }),
            None => self
                .forbid(Violation::NotOnList {
                    class: class.name.clone(),
                    spell: form.spell.name.clone(),
                })
                .map(|()| form.clone()),
        }
    }

    fn require_caster(&self, who: CreatureId, spell: &Spell) -> Decided {
        if self.sheet(who)?.class.as_ref().and_then(|class| class.magic) != Some(spell.list) {
            self.forbid(Violation::NotACaster { who: self.name(who), list: spell.list })?;
        }
        Ok(())
    }

    pub(super) fn learn(&mut self, who: CreatureId, spell: &Spell) -> Decided {
        if self.game.knows_spells() {
            let copy = SpellCopy { spell: spell.name.clone(), level: spell.level, reversed: None };
            if self.sheet(who)?.spells.memorised.contains(&copy) {
                return Err(Refusal::AlreadyKnown {
                    who: self.name(who),
                    spell: spell.name.clone(),
                });
            }
            return self.done(PartyEvent::Spell { who, copy, change: SpellChange::Memorised });
        }
        self.require_caster(who, spell)?;
        let sheet = self.sheet(who)?;
        if spell.list == SpellList::Divine {
            return Err(Refusal::NeedsNoBook);
        }
        if sheet.spells.book.iter().any(|known| known.spell == spell.name) {
            return Err(Refusal::AlreadyKnown { who: self.name(who), spell: spell.name.clone() });
        }
        let most = slots(&sheet, spell.level);
        if of_level(&sheet.spells.book, spell.level) >= most {
            self.forbid(Violation::BookFull { who: self.name(who), level: spell.level, most })?;
        }
        self.note_spell(
            who,
            SpellCopy { spell: spell.name.clone(), level: spell.level, reversed: None },
            SpellChange::Learnt,
        );
        Ok(())
    }

    /// A sheet may list more than a book usually holds, or than can be memorised. The book takes them all.
    pub(super) fn copy_from_sheet(&mut self, who: CreatureId, form: &SpellForm) -> Decided {
        let sheet = self.sheet(who)?;
        let spell = &form.spell;
        if self.game.knows_spells() {
            return self.learn(who, spell);
        }
        let most = slots(&sheet, spell.level);
        if spell.list == SpellList::Divine || most == 0 || self.forced {
            return self.take_up_spell(who, form);
        }
        self.require_caster(who, spell)?;
        if sheet.spells.book.iter().all(|known| known.spell != spell.name) {
            self.note_spell(who, SpellCopy { reversed: None, ..form.copy() }, SpellChange::Learnt);
        }
        if of_level(&sheet.spells.memorised, spell.level) < most {
            self.note_spell(who, form.copy(), SpellChange::Memorised);
        }
        Ok(())
    }

    /// Memorises it, first writing it into the book if that has room.
    pub(super) fn take_up_spell(&mut self, who: CreatureId, form: &SpellForm) -> Decided {
        let sheet = self.sheet(who)?;
        let spell = &form.spell;
        self.require_caster(who, spell)?;
        if spell.list == SpellList::Arcane
            && sheet.spells.book.iter().all(|known| known.spell != spell.name)
        {
            match slots(&sheet, spell.level) {
                0 => {}
                most if of_level(&sheet.spells.book, spell.level) < most => {
                    self.learn(who, spell)?
                }
                _ => self.forbid(Violation::NotInBook {
                    who: self.name(who),
                    spell: spell.name.clone(),
                })?,
            }
        }
        let most = slots(&sheet, spell.level);
        if of_level(&sheet.spells.memorised, spell.level) >= most {
            self.forbid(Violation::SlotsFull { who: self.name(who), level: spell.level, most })?;
        }
        self.note_spell(who, form.copy(), SpellChange::Memorised);
        Ok(())
    }

    pub(super) fn memorise(&mut self, casters: &[CreatureId], forms: &[SpellForm]) -> Decided {
        if !self.study()? {
            return Ok(());
        }
        let mut anything = !forms.is_empty();
        for &who in casters {
            let sheet = self.sheet(who)?;
            if sheet.spells.needs_sleep && !(forms.is_empty() && sheet.spells.spent.is_empty()) {
                self.forbid(Violation::NeedsSleep(self.name(who)))?;
            }
            forms
                .iter()
                .try_for_each(|form| self.take_up_spell(who, &self.as_theirs(who, form)?))?;
            for copy in sheet.spells.spent.iter().filter(|_| forms.is_empty()) {
                if of_level(&self.sheet(who)?.spells.memorised, copy.level)
                    < slots(&sheet, copy.level)
                {
                    self.note_spell(who, copy.clone(), SpellChange::Memorised);
                    anything = true;
                }
            }
        }
        if anything { Ok(()) } else { Err(Refusal::NothingSpent) }
    }

    pub(super) fn forget(&mut self, who: CreatureId, spell: &Name, from: SpellStore) -> Decided {
        let change = match from {
            SpellStore::Memory => SpellChange::Forgotten,
            SpellStore::Book => SpellChange::Erased,
        };
        if let Some(copy) =
            from.of(&self.sheet(who)?.spells).iter().rfind(|copy| copy.name() == spell)
        {
            self.note_spell(who, copy.clone(), change);
        }
        Ok(())
    }

    /// The newest go first.
    pub(super) fn forget_excess(&mut self, who: CreatureId) -> Decided {
        while let Some(sheet) = self.creature(who)?.sheet().cloned() {
            let memorised = &sheet.spells.memorised;
            let Some(copy) = memorised
                .iter()
                .rfind(|copy| of_level(memorised, copy.level) > slots(&sheet, copy.level))
            else {
                break;
            };
            self.note_spell(who, copy.clone(), SpellChange::Forgotten);
        }
        Ok(())
    }
}
