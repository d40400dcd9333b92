//! Casting spells, and using potions, scrolls, wands and monsters' powers.

use super::effects::Origin;
use super::{Decided, Resolver};
use crate::campaign::action::{MagicAction, SpellForm};
use crate::campaign::event::{Alteration, FightEvent, Invocation, Mark, SpellChange};
use crate::campaign::state::{Asker, Occasion, StreamId};
use crate::campaign::{Event, Refusal, Violation};
use crate::content::{
    Condition, Deed, Feature, Item, ItemClass, MagicItem, Outcome, Reach, Resolves, SpellList,
    Supply, Talent, Trigger,
};
use crate::names::Name;
use crate::rules::Spellcasting;
use crate::rules::creature::{Creature, CreatureId};
use crate::rules::features::MOST_RINGS;
use crate::rules::throw::die;

/// The level at which a device casts.
const DEVICE_LEVEL: u8 = 6;
/// The chance in 100 that a scroll goes wrong for a reader who is no caster.
const MISREADING: u32 = 10;

pub(super) const SPELL_HINDRANCES: [Condition; 4] =
    [Condition::Silenced, Condition::Feebleminded, Condition::Entangled, Condition::Stunned];

impl Resolver<'_> {
    pub(super) fn magic(&mut self, action: &MagicAction) -> Decided {
        match action {
            MagicAction::Cast { who, form, targets, level } => {
                self.cast(*who, &self.as_theirs(*who, form)?, targets, *level)
            }
            MagicAction::Exert { who, power, targets } => self.exert(*who, power, targets),
            MagicAction::Use { who, item, form: Some(form), targets, .. } => {
                self.read_scroll(*who, item, form, targets)
            }
            MagicAction::Use { who, item, strength: Some(strength), targets, .. } => {
                self.cast_item(*who, item, *strength, targets)
            }
            MagicAction::Use { who, item, power, targets, .. } => {
                self.use_item(*who, item, power.as_deref(), targets)
            }
        }
    }

    pub(super) fn cast(
        &mut self,
        who: CreatureId,
        form: &SpellForm,
        targets: &[CreatureId],
        level: Option<u8>,
    ) -> Decided {
        let caster = self.creature(who)?;
        self.require_able(&caster, &SPELL_HINDRANCES)?;
        self.require_free(&caster, Deed::Cast)?;
        if self.game.spellcasting() == Some(Spellcasting::Known) {
            return self.cast_known(who, form, targets, level);
        }
        match caster.sheet().map(|sheet| sheet.spells.memorised.contains(&form.copy())) {
            Some(true) => self.note_spell(who, form.copy(), SpellChange::Cast),
            Some(false) if self.game.spellcasting() == Some(Spellcasting::Books) => {
                self.read_book(who, form)?
            }
            Some(false) => self.forbid(Violation::NotMemorised {
                who: self.name(who),
                spell: form.parts().0.clone(),
            })?,
            None => self.spend_own_spell(&caster, form)?,
        }
        self.speak(who, form, level.unwrap_or(caster.hit_dice().count.max(1)), targets, 0)
    }

    /// The referee may have a monster cast any spell, but not one that it has used up or lost.
    pub(super) fn spend_own_spell(&mut self, caster: &Creature, form: &SpellForm) -> Decided {
        let is_it = |name: &&Name| name.is(&form.spell.name) || name.is(form.parts().0);
        match caster.spells_left().iter().find(is_it) {
            Some(spell) => self.done(FightEvent::Marked(caster.id, Mark::Spent(spell.clone()))),
            None => caster.fight.spent.iter().find(is_it).map_or(Ok(()), |spell| {
                self.forbid(Violation::SpellSpent {
                    who: caster.name.clone(),
                    spell: spell.clone(),
                })
            }),
        }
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

    /// `extra` is how far a 5e spell is cast above its own level.
    pub(super) fn speak(
        &mut self,
        who: CreatureId,
        form: &SpellForm,
        level: u8,
        targets: &[CreatureId],
        extra: u8,
    ) -> Decided {
        let (name, about, _) = form.parts();
        let magic = form.magic();
        let text = magic.coverage(about).remark();
        self.announce(Invocation { who, name: name.clone(), is_item: false, text })?;
        let concentrates = self.concentrate(who, &form.spell, level)?;
        let values = (extra > 0).then(|| ("extra".into(), extra.into())).into_iter().collect();
        let occasion =
            Occasion { with: name.clone(), values, is_spell: true, ..Occasion::default() };
        if self.trigger(Trigger::Casting, who, None, &occasion)?.is_some() {
            return Ok(());
        }
        let origin = Origin::new(name.clone(), self.creature(who)?, &occasion);
        let dc = self.game.knows_spells().then(|| origin.owner.spell_dc());
        self.work(&Origin { level, magic: Some(&magic), dc, concentrates, ..origin }, targets)
    }

    fn announce(&mut self, invocation: Invocation) -> Decided {
        let who = invocation.who;
        self.emit(invocation);
        if self.state.encounter.is_some() {
            self.emit(FightEvent::Marked(who, Mark::Acted));
        }
        self.reveal(who)
    }

    pub(super) fn exert(
        &mut self,
        who: CreatureId,
        power: &Feature,
        targets: &[CreatureId],
    ) -> Decided {
        let user = self.creature(who)?;
        self.require_able(&user, &[])?;
        let occasion = Occasion::default();
        if !self.state.passes(&power.when, Asker::new(&user, &occasion), None) {
            self.forbid(Violation::Unready { who: user.name.clone(), what: power.name.clone() })?;
        }
        let targets = if targets.is_empty() { &[who] } else { targets };
        self.count_use(&power.name, power.limit, who, targets)?;
        self.spend_legendary_actions(who, power.cost)?;
        self.announce(Invocation {
            who,
            name: power.name.clone(),
            is_item: true,
            text: String::new(),
        })?;
        let effect = user.effects.iter().find(|effect| effect.features.contains(power));
        let origin = Origin { effect, ..Origin::new(power.name.clone(), user.clone(), &occasion) };
        self.perform(&origin, &power.does, targets)
    }

    /// Returns whether they use it without being a caster of its kind.
    fn require_user(
        &self,
        who: CreatureId,
        item: &Item,
        scroll: Option<SpellList>,
    ) -> Decided<bool> {
        let user = self.creature(who)?;
        let sheet = self.sheet(who)?;
        self.require_able(&user, &[])?;
        self.require_free(&user, Deed::Use)?;
        let magic = item.magic.as_ref().ok_or_else(|| Refusal::NotMagic(item.name.clone()))?;
        if item.charges == Some(0) {
            self.forbid(Violation::NoCharges(item.name.clone()))?;
        }
        if magic.class == ItemClass::Ring
            && self.game.uses_built_in_library()
            && user.rings_worn() + usize::from(!item.equipped) > MOST_RINGS
        {
            self.forbid(Violation::TooManyRings(user.name.clone()))?;
        }
        let has_lists = self.game.spellcasting() == Some(Spellcasting::Slots);
        let foreign =
            scroll.or(magic.users).filter(|&list| has_lists && user.spell_list() != Some(list));
        let Some(list) = foreign else { return Ok(false) };
        let reads =
            |talent| matches!(talent, Talent::ReadsArcaneScrolls(level) if sheet.level >= level);
        if scroll == Some(SpellList::Arcane) && sheet.talents().any(reads) {
            return Ok(true);
        }
        self.forbid(Violation::NotACaster { who: user.name.clone(), list }).map(|()| false)
    }

    fn read_scroll(
        &mut self,
        who: CreatureId,
        item: &Item,
        form: &SpellForm,
        targets: &[CreatureId],
    ) -> Decided {
        let may_err =
            self.require_user(who, item, item.is_consumable().then_some(form.spell.list))?;
        self.require_able(&*self.creature(who)?, &[Condition::Silenced, Condition::Blind])?;
        let mut unread = item.spells.clone();
        if let Some(read) = unread.iter().position(|name| *name == form.spell.name) {
            unread.remove(read);
        }
        if item.is_consumable() && unread.is_empty() {
            self.use_up(who, item);
        } else {
            self.alter(who, item, Alteration::Spells(unread))?;
        }
        if may_err && self.rolling_quietly(StreamId::Checks, |dice| die(100, dice))? <= MISREADING {
            let text =
                "The scroll is misread: the spell goes wrong, in a way of the referee's choosing."
                    .into();
            return self.announce(Invocation {
                who,
                name: form.parts().0.clone(),
                is_item: false,
                text,
            });
        }
        // At the least level that can cast it, unless the reader's own is higher.
        let least = form.spell.level.saturating_mul(2).saturating_sub(1);
        self.speak(who, form, self.sheet(who)?.level.max(least), targets, 0)
    }

    fn use_item(
        &mut self,
        who: CreatureId,
        item: &Item,
        power: Option<&Feature>,
        targets: &[CreatureId],
    ) -> Decided {
        self.require_user(who, item, None)?;
        let Some(listed) = item.magic.as_deref() else { return Ok(()) };
        let magic = &listed.magic;
        // What must touch spends a charge only if it does.
        let works_by_touch =
            |outcome: &Outcome| matches!(outcome, Outcome::Magic(it) if it.reach == Reach::Touch);
        let pays_later = !item.is_consumable()
            && power
                .map_or(magic.reach == Reach::Touch, |power| power.does.iter().any(works_by_touch));
        if !pays_later {
            self.spend_charge(who, item)?;
        }
        let text = text_of(listed, power.is_some());
        self.announce(Invocation { who, name: item.name.clone(), is_item: true, text })?;
        let is_potion = listed.class == ItemClass::Potion;
        if is_potion
            && magic.lasts.is_some()
            && self.game.uses_built_in_library()
            && self.mixes_potions(who, &item.name)?
        {
            return Ok(());
        }
        let told = self.events().len();
        let occasion = Occasion { with: item.name.clone(), ..Occasion::default() };
        if !is_potion && self.trigger(Trigger::Casting, who, None, &occasion)?.is_some() {
            return Ok(());
        }
        let origin = Origin {
            level: DEVICE_LEVEL,
            magic: Some(magic),
            is_potion,
            ..Origin::new(item.name.clone(), self.creature(who)?, &occasion)
        };
        match power {
            Some(power) => {
                let targets = if targets.is_empty() { &[who] } else { targets };
                self.count_use(
                    &format!("{}'s {}", item.name, power.name),
                    power.limit,
                    who,
                    targets,
                )?;
                self.perform(&origin, &power.does, targets)?
            }
            None => self.work(&origin, targets)?,
        }
        let missed = self.events()[told..]
            .iter()
            .filter_map(Event::verdict)
            .any(|it| it.target.is_some() && !it.success);
        if pays_later && !missed { self.spend_charge(who, item) } else { Ok(()) }
    }

    /// A spell that is an item, as a game that is data has it cast.
    fn cast_item(
        &mut self,
        who: CreatureId,
        item: &Item,
        power: u8,
        targets: &[CreatureId],
    ) -> Decided {
        self.require_user(who, item, None)?;
        self.require_free(&*self.creature(who)?, Deed::Cast)?;
        let Some((rule, listed)) = self.game.casting().zip(item.magic.as_deref()) else {
            return Ok(());
        };
        if let Some(left) = item.charges.filter(|&left| left < power.into()) {
            self.forbid(Violation::TooLittle {
                track: format!("power in {}", item.name).into(),
                left: left as i32,
            })?;
        }
        let text = listed.coverage().remark();
        self.announce(Invocation { who, name: item.name.clone(), is_item: false, text })?;
        let mut occasion =
            Occasion { with: item.name.clone(), is_spell: true, ..Occasion::default() };
        let caster = self.creature(who)?;
        let origin = |occasion| Origin {
            level: power,
            ..Origin::new(item.name.clone(), caster.clone(), occasion)
        };
        let before = occasion.clone();
        if let Some(formula) = &rule.roll {
            let roll = self.roll_formula(&origin(&before), formula, who)?;
            let results = roll.outputs().into_iter().map(|output| output.number().unwrap_or(0));
            occasion.values = rule.names.iter().cloned().zip(results).collect();
            self.emit(Event::Rolled(Box::new(roll)));
        }
        let origin = origin(&occasion);
        if let Some((formula, left)) = rule.spends.as_ref().zip(item.charges) {
            let spent = self.work_out(&origin, formula, who)?.0.max(0).unsigned_abs();
            if spent > 0 {
                self.alter(who, item, Alteration::Charges(left.saturating_sub(spent)))?;
            }
        }
        if self.trigger(Trigger::Casting, who, None, &occasion)?.is_none() {
            self.work(&Origin { magic: Some(&listed.magic), ..origin.clone() }, targets)?;
        }
        self.perform(&origin, &rule.then, &[who])
    }

    fn spend_charge(&mut self, who: CreatureId, item: &Item) -> Decided {
        match item.charges {
            _ if item.is_consumable() && item.spells.is_empty() => self.use_up(who, item),
            Some(charges) => {
                self.alter(who, item, Alteration::Charges(charges.saturating_sub(1)))?
            }
            None => {}
        }
        Ok(())
    }

    /// Two lasting potions cancel each other and sicken the drinker. Says whether they did.
    fn mixes_potions(&mut self, who: CreatureId, potion: &Name) -> Decided<bool> {
        if !self.relieve(who, |effect| effect.potion)? {
            return Ok(false);
        }
        let occasion = Occasion::default();
        let origin = Origin::new(potion.clone(), self.creature(who)?, &occasion);
        self.perform(&origin, &[Outcome::Apply("sick from potions".into())], &[who]).map(|()| true)
    }
}

/// An item that works by being worn does nothing on being used, and then its description says why.
fn text_of(item: &MagicItem, has_powers: bool) -> String {
    let coverage = item.coverage();
    let is_worn = item.magic.does.is_empty() && !has_powers && coverage.resolves == Resolves::All;
    if is_worn { item.about.clone() } else { coverage.remark() }
}
