//! Spell books, slots and memorising.

use super::{PartyEvent, SpellChange, SpellForm};
use crate::campaign::play::{Decided, Play};
use crate::campaign::{Breach, Refusal};
use crate::content::{Spell, SpellList};
use crate::names::Name;
use crate::rules::sheet::{Sheet, SpellCopy};

fn slots(sheet: &Sheet, level: u8) -> usize {
    let of_level = |slots: &[u8]| slots.get(usize::from(level).checked_sub(1)?).copied();
    sheet.class.as_ref().and_then(|class| of_level(class.slots(sheet.level))).unwrap_or(0).into()
}

fn of_level(copies: &[SpellCopy], level: u8) -> usize {
    copies.iter().filter(|copy| copy.level == level).count()
}

impl SpellForm {
    /// Only an arcane caster must choose the way round beforehand.
    pub(crate) fn copy(&self) -> SpellCopy {
        let reversed = self
            .spell
            .reversed
            .as_ref()
            .filter(|_| self.reversed && self.spell.list == SpellList::Arcane);
        SpellCopy {
            spell: self.spell.name.clone(),
            level: self.spell.level,
            reversed: reversed.map(|form| form.name.clone()),
        }
    }
}

impl Play<'_> {
    pub(in crate::campaign) fn note_spell(
        &mut self,
        who: &Name,
        copy: SpellCopy,
        change: SpellChange,
    ) {
        self.emit(PartyEvent::Spell { who: who.clone(), copy, change });
    }

    fn require_caster(&self, who: &Name, spell: &Spell) -> Decided {
        if self.sheet(who)?.class.as_ref().and_then(|class| class.magic) != Some(spell.list) {
            self.forbid(Breach::NotACaster { who: who.clone(), list: spell.list })?;
        }
        Ok(())
    }

    pub(super) fn learn(&mut self, who: &Name, spell: &Spell) -> Decided {
        self.require_caster(who, spell)?;
        let sheet = self.sheet(who)?;
        if spell.list == SpellList::Divine {
            return Err(Refusal::NeedsNoBook);
        }
        if sheet.spells.book.iter().any(|known| known.spell == spell.name) {
            return Err(Refusal::AlreadyKnown { who: who.clone(), spell: spell.name.clone() });
        }
        let most = slots(&sheet, spell.level);
        if of_level(&sheet.spells.book, spell.level) >= most {
            self.forbid(Breach::BookFull { who: who.clone(), level: spell.level, most })?;
        }
        self.note_spell(
            who,
            SpellCopy { spell: spell.name.clone(), level: spell.level, reversed: None },
            SpellChange::Learnt,
        );
        Ok(())
    }

    /// Memorises it, first writing it into the book if that has room.
    pub(super) fn take_up_spell(&mut self, who: &Name, form: &SpellForm) -> Decided {
        let (sheet, spell) = (self.sheet(who)?, &form.spell);
        self.require_caster(who, spell)?;
        if spell.list == SpellList::Arcane
            && sheet.spells.book.iter().all(|known| known.spell != spell.name)
        {
            match slots(&sheet, spell.level) {
                0 => {}
                most if of_level(&sheet.spells.book, spell.level) < most => {
                    self.learn(who, spell)?
                }
                _ => {
                    self.forbid(Breach::NotInBook { who: who.clone(), spell: spell.name.clone() })?
                }
            }
        }
        let most = slots(&sheet, spell.level);
        if of_level(&sheet.spells.memorised, spell.level) >= most {
            self.forbid(Breach::SlotsFull { who: who.clone(), level: spell.level, most })?;
        }
        self.note_spell(who, form.copy(), SpellChange::Memorised);
        Ok(())
    }

    pub(super) fn memorise(&mut self, casters: &[Name], forms: &[SpellForm]) -> Decided {
        if !self.study()? {
            return Ok(());
        }
        let mut anything = !forms.is_empty();
        for who in casters {
            let sheet = self.sheet(who)?;
            if sheet.spells.needs_sleep && !(forms.is_empty() && sheet.spells.spent.is_empty()) {
                self.forbid(Breach::NeedsSleep(who.clone()))?;
            }
            forms.iter().try_for_each(|form| self.take_up_spell(who, form))?;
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

    pub(super) fn forget(&mut self, who: &Name, spell: &Name, from_book: bool) -> Decided {
        let spells = &self.sheet(who)?.spells.clone();
        let (held, change) = if from_book {
            (&spells.book, SpellChange::Erased)
        } else {
            (&spells.memorised, SpellChange::Forgotten)
        };
        held.iter()
            .rfind(|copy| copy.name() == spell)
            .into_iter()
            .for_each(|copy| self.note_spell(who, copy.clone(), change));
        Ok(())
    }

    /// The newest go first.
    pub(super) fn forget_excess(&mut self, who: &Name) -> Decided {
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
