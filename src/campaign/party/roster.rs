//! Joining and leaving the party, and correcting a sheet.

use std::sync::Arc;

use super::{Newcomer, Outfit, PartyEvent};
use crate::campaign::dice_bag::Subject;
use crate::campaign::gear::Goods;
use crate::campaign::health::HealthEvent;
use crate::campaign::play::{Decided, Play};
use crate::campaign::{Breach, Refusal};
use crate::content::Ability;
use crate::names::Name;
use crate::rules::bx::abilities;
use crate::rules::bx::character::unmet_requirement;
use crate::rules::creature::Creature;
use crate::rules::field::Field;
use crate::rules::recipe::Made;
use crate::rules::sheet::{Retainer, SettingOut};

/// Of a retainer whose employer is not named.
const USUAL_LOYALTY: u8 = 7;

impl Play<'_> {
    pub(in crate::campaign) fn join(&mut self, newcomer: &Newcomer) -> Decided {
        let Newcomer { recipe, is_retainer, outfit, spells } = newcomer;
        let who = &recipe.name;
        self.require_free_name(who)?;
        let (game, ruleset) = (self.game, self.state.ruleset);
        let Made { mut creature, rolls } = game.roll_character(
            recipe,
            &ruleset,
            &mut self.dice_of(who, Subject::CharacterCreation),
        )?;
        if let Some(sheet) = creature.sheet_mut().filter(|_| *is_retainer) {
            let employer = recipe
                .find(|field| if let Field::Employer(name) = field { name.clone() } else { None });
            let loyalty = employer
                .map(|name| self.creature(&name))
                .transpose()?
                .map(|boss| abilities::of(&boss, Ability::Cha).loyalty);
            let (loyalty, unpaid_from) = (loyalty.unwrap_or(USUAL_LOYALTY), self.state.now.day());
            sheet.retainer = Some(Retainer { employer: None, loyalty, wage: 1, unpaid_from });
        }
        corrections(&mut creature, &recipe.given)?;
        self.check_fields(&creature, &recipe.given)?;
        creature.dead = creature.hp <= 0;
        let mut usual = Vec::new();
        if let (Some(sheet), Outfit::Usual) = (creature.sheet_mut(), outfit) {
            let (items, traits) =
                self.in_passing(Subject::CharacterCreation, |dice| game.outfit(sheet, dice))?;
            usual.extend(items.into_iter().map(|item| Goods {
                item,
                dice: None,
                counted: true,
                price: None,
            }));
            sheet.notes =
                if sheet.notes.is_empty() { traits } else { std::mem::take(&mut sheet.notes) };
        }
        creature
            .sheet_mut()
            .into_iter()
            .for_each(|sheet| sheet.setting_out = SettingOut::of(sheet));
        self.emit(PartyEvent::Joined { who: Arc::new(creature), rolls: Box::new(rolls) });
        match outfit {
            Outfit::Usual => self.outfit(who, &usual)?,
            Outfit::Kit => self.buy_kit(who)?,
            Outfit::Given(goods) => {
                self.outfit(who, goods)?;
                self.let_armour_follow_gear(who, goods)?
            }
        }
        spells.iter().try_for_each(|form| self.take_up_spell(who, form))
    }

    /// An AC copied from a sheet is no ruling, where the gear on that sheet gives the same.
    fn let_armour_follow_gear(&mut self, who: &Name, goods: &[Goods]) -> Decided {
        let given = self.creature(who)?;
        let mut freed = Creature::clone(&given);
        let was_fixed = freed.fixed.ac.take().is_some();
        if was_fixed
            && !goods.is_empty()
            && self.game.armour_class(&freed) == self.game.armour_class(&given)
        {
            self.correct(who, &[Field::Ac(None)])?;
        }
        Ok(())
    }

    pub(in crate::campaign) fn require_free_name(&self, name: &Name) -> Decided {
        match self.state.creatures().find(|creature| creature.name.is(name)) {
            Some(other) => Err(Refusal::NameTaken(other.name.clone())),
            None => Ok(()),
        }
    }

    pub(in crate::campaign) fn correct(&mut self, who: &Name, fields: &[Field]) -> Decided {
        let mut creature = Arc::unwrap_or_clone(self.creature(who)?);
        let changes = corrections(&mut creature, fields)?;
        self.check_fields(&creature, fields)?;
        self.emit(PartyEvent::Corrected { who: who.clone(), changes });
        match (creature.dead, creature.hp > 0) {
            _ if !fields.iter().any(|field| matches!(field, Field::Hp(_))) => {}
            (true, true) => self.emit(HealthEvent::Revived(who.clone())),
            (false, false) => self.kill(who, None)?,
            _ => {}
        }
        Ok(())
    }

    pub(super) fn rename(&mut self, who: &Name, to: &Name) -> Decided {
        if !who.is(to) {
            self.require_free_name(to)?;
        }
        self.emit(PartyEvent::Renamed { who: who.clone(), to: to.clone() });
        Ok(())
    }

    pub(super) fn order(&mut self, first: &[Name]) -> Decided {
        first.iter().try_for_each(|who| self.sheet(who).map(drop))?;
        let others =
            self.state.party.iter().map(|member| &member.name).filter(|name| !first.contains(name));
        self.emit(PartyEvent::Ordered(first.iter().chain(others).cloned().collect()));
        Ok(())
    }

    pub(in crate::campaign) fn retire(&mut self, who: &Name) -> Decided {
        self.sheet(who)?;
        self.emit(PartyEvent::Retired(who.clone()));
        Ok(())
    }

    pub(super) fn recall(&mut self, who: &Name) -> Decided {
        self.require_free_name(who)?;
        self.emit(PartyEvent::Recalled(who.clone()));
        Ok(())
    }

    /// Looks only at what was just given, so that an exception once forced is not questioned again.
    fn check_fields(&self, creature: &Creature, fields: &[Field]) -> Decided {
        let Some(sheet) = creature.sheet() else { return Ok(()) };
        let scores = self.game.score_range();
        for field in fields {
            match (field, &sheet.class) {
                (&Field::Score(_, score), _) if !scores.contains(&score) => {
                    self.forbid(Breach::ScoreRange {
                        least: *scores.start(),
                        most: *scores.end(),
                        score,
                    })?;
                }
                (&Field::Level(level), Some(class)) if level > class.max_level() => {
                    self.forbid(Breach::LevelCap {
                        class: class.name.clone(),
                        most: class.max_level(),
                    })?;
                }
                (Field::Class(_), Some(class)) => {
                    if let Some((ability, least)) = unmet_requirement(class, sheet.scores) {
                        let (class, score) = (class.name.clone(), sheet.scores[ability]);
                        self.forbid(Breach::Requirement { class, ability, least, score })?;
                    }
                }
                (Field::Employer(Some(employer)), _) => {
                    self.check_employer(employer, &creature.name)?
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub(in crate::campaign) fn check_employer(&self, employer: &Name, of: &Name) -> Decided {
        let most = abilities::of(&*self.creature(employer)?, Ability::Cha).retainers;
        let serves = |member: &Creature| {
            member.retainer().is_some_and(|retainer| retainer.employer.as_ref() == Some(employer))
        };
        if self.state.living().filter(|member| member.name != *of && serves(member)).count()
            >= most.into()
        {
            self.forbid(Breach::TooManyRetainers { employer: employer.clone(), most })?;
        }
        Ok(())
    }
}

/// Stores the fields, keeps hit points within their maximum, and returns each field as it was and is.
pub(in crate::campaign) fn corrections(
    creature: &mut Creature,
    fields: &[Field],
) -> Decided<Vec<(Field, Field)>> {
    let store = |creature: &mut Creature, field: Field| match creature.correct(field.clone()) {
        Some(before) => Ok((before, field)),
        None => Err(Refusal::NoSuchField(creature.name.clone())),
    };
    let mut changes =
        fields.iter().map(|field| store(creature, field.clone())).collect::<Decided<Vec<_>>>()?;
    if creature.hp > creature.max_hp {
        let maximum_given = fields.iter().any(|field| matches!(field, Field::MaxHp(_)));
        let field =
            if maximum_given { Field::Hp(creature.max_hp) } else { Field::MaxHp(creature.hp) };
        changes.push(store(creature, field)?);
    }
    Ok(changes)
}
