//! Joining and leaving the party, and correcting a sheet.

use std::sync::Arc;

use crate::campaign::action::{Goods, Membership, Newcomer, Outfit};
use crate::campaign::event::{HealthEvent, PartyEvent};
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::{Occasion, StreamId};
use crate::campaign::{Refusal, Violation};
use crate::content::Trigger;
use crate::names::Name;
use crate::rules::Game;
use crate::rules::creature::{Creature, CreatureId, Nature};
use crate::rules::field::Field;
use crate::rules::recipe::NewCharacter;
use crate::rules::sheet::{Retainer, SettingOut};

/// Of a retainer whose employer is not named.
const USUAL_LOYALTY: u8 = 7;

impl Resolver<'_> {
    pub(in crate::campaign) fn join(&mut self, newcomer: &Newcomer) -> Decided {
        let Newcomer { recipe, membership, outfit, spells } = newcomer;
        let who = self.state.last_creature.next();
        self.require_free_name(&recipe.name)?;
        let game = self.game;
        let ruleset = self.state.ruleset;
        let dice = &mut self.dice_of_player(recipe.name.clone(), StreamId::CharacterCreation);
        let NewCharacter { sheet, hp, rolls, tracks } =
            game.sheets().roll_character(recipe, &ruleset, dice)?;
        let mut creature =
            Creature::new(who, recipe.name.clone(), hp, Nature::Character(Arc::new(sheet)));
        creature.tracks = tracks;
        if let Some(sheet) = creature.sheet_mut().filter(|_| *membership == Membership::Retainer) {
            let employer =
                recipe.find(|field| if let Field::Employer(id) = field { *id } else { None });
            let morale = self.part(Game::morale)?;
            let loyalty = employer
                .map(|id| self.creature(id))
                .transpose()?
                .map(|boss| morale.following(&boss).loyalty);
            let loyalty = loyalty.unwrap_or(USUAL_LOYALTY);
            let unpaid_from = self.state.now.day();
            sheet.retainer = Some(Retainer { employer: None, loyalty, wage: 1, unpaid_from });
        }
        corrections(&mut creature, &recipe.given)?;
        self.check_fields(&creature, &recipe.given)?;
        creature.dead = creature.hp <= 0 && !self.stands_at_zero();
        let mut usual = Vec::new();
        if let (Some(sheet), Outfit::Usual) = (creature.sheet_mut(), outfit) {
            let (items, traits) = self.rolling_quietly(StreamId::CharacterCreation, |dice| {
                game.sheets().outfit(sheet, dice)
            })?;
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
            Outfit::Usual => {
                self.trigger(Trigger::Joining, who, None, Occasion::none())?;
                self.outfit(who, &usual)?
            }
            Outfit::Kit => self.buy_kit(who)?,
            Outfit::Given(goods) => {
                self.outfit(who, goods)?;
                self.let_armour_follow_gear(who, goods)?
            }
        }
        if !matches!(outfit, Outfit::Usual) {
            self.begin_tracks(who)?;
        }
        // Hit points that were given come from a sheet, which has its levels' gains already.
        if recipe.max_hp().is_none() {
            for _ in 1..self.sheet(who)?.level {
                self.trigger(Trigger::Level, who, None, Occasion::none())?;
            }
        }
        spells.iter().try_for_each(|form| self.copy_from_sheet(who, &self.as_theirs(who, form)?))
    }

    fn stands_at_zero(&self) -> bool {
        self.game.health().harm().is_some_and(|rule| rule.spills_to.is_some())
    }

    /// An AC copied from a sheet is no ruling, where the gear on that sheet gives the same.
    fn let_armour_follow_gear(&mut self, who: CreatureId, goods: &[Goods]) -> Decided {
        let given = self.creature(who)?;
        let mut freed = Creature::clone(&given);
        let was_fixed = freed.overrides.ac.take().is_some();
        if was_fixed
            && !goods.is_empty()
            && self.game.sheets().armour_class(&freed) == self.game.sheets().armour_class(&given)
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

    pub(in crate::campaign) fn correct(&mut self, who: CreatureId, fields: &[Field]) -> Decided {
        let before = self.creature(who)?;
        let mut creature = Creature::clone(&before);
        let changes = corrections(&mut creature, fields)?;
        self.check_fields(&creature, fields)?;
        self.emit(PartyEvent::Corrected { who, changes });
        for field in fields {
            if let Field::Track(name, _) = field {
                self.judge_track(Some(who), name, before.tracks.get(name).copied())?;
            }
        }
        match (creature.dead, creature.hp > 0) {
            _ if !fields.iter().any(|field| matches!(field, Field::Hp(_))) => {}
            (true, true) => self.emit(HealthEvent::Revived(who)),
            (false, false) if !self.stands_at_zero() => self.kill(who, None)?,
            _ => {}
        }
        Ok(())
    }

    pub(super) fn rename(&mut self, who: CreatureId, to: &Name) -> Decided {
        if !self.name(who).is(to) {
            self.require_free_name(to)?;
        }
        let from = self.name(who);
        self.emit(PartyEvent::Renamed { who, to: to.clone() });
        self.rename_page_of_creature(&from, to);
        Ok(())
    }

    pub(super) fn order(&mut self, first: &[CreatureId]) -> Decided {
        first.iter().try_for_each(|&who| self.sheet(who).map(drop))?;
        let others =
            self.state.party.iter().map(|member| &member.id).filter(|id| !first.contains(id));
        self.emit(PartyEvent::Ordered(first.iter().chain(others).cloned().collect()));
        Ok(())
    }

    pub(in crate::campaign) fn retire(&mut self, who: CreatureId) -> Decided {
        self.sheet(who)?;
        self.emit(PartyEvent::Retired(who));
        Ok(())
    }

    pub(super) fn recall(&mut self, who: CreatureId) -> Decided {
        self.require_free_name(&self.name(who))?;
        self.emit(PartyEvent::Recalled(who));
        Ok(())
    }

    /// Looks only at what was just given, so that an exception once forced is not questioned again.
    fn check_fields(&self, creature: &Creature, fields: &[Field]) -> Decided {
        let Some(sheet) = creature.sheet() else { return Ok(()) };
        let scores = self.game.sheets().score_range();
        let is_changed = fields
            .iter()
            .any(|field| matches!(field, Field::Race(_) | Field::Class(_) | Field::Level(_)));
        if let Some(race) = sheet.race.as_ref().filter(|_| is_changed) {
            let most = sheet.highest_level();
            if let Some(class) = sheet.class.as_ref().filter(|_| sheet.level > most) {
                self.forbid(Violation::RaceLimit {
                    race: race.name.clone(),
                    class: class.name.clone(),
                    most,
                })?;
            }
            if let Some((&ability, &least)) =
                race.requires.iter().find(|&(&ability, &least)| sheet.scores[ability] < least)
            {
                self.forbid(Violation::Requirement {
                    class: race.name.clone(),
                    ability,
                    least,
                    score: sheet.scores[ability],
                })?;
            }
        }
        for field in fields {
            match (field, &sheet.class) {
                (&Field::Score(_, score), _) if !scores.contains(&score) => {
                    self.forbid(Violation::ScoreRange {
                        least: *scores.start(),
                        most: *scores.end(),
                        score,
                    })?;
                }
                (&Field::Level(level), Some(class)) if level > class.max_level() => {
                    self.forbid(Violation::LevelCap {
                        class: class.name.clone(),
                        most: class.max_level(),
                    })?;
                }
                (Field::Class(_), Some(class)) => {
                    if let Some((ability, least)) = class.unmet_requirement(sheet.scores) {
                        let class = class.name.clone();
                        let score = sheet.scores[ability];
                        self.forbid(Violation::Requirement { class, ability, least, score })?;
                    }
                }
                (Field::Employer(Some(employer)), _) => {
                    self.check_employer(*employer, creature.id)?
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub(in crate::campaign) fn check_employer(
        &self,
        employer: CreatureId,
        of: CreatureId,
    ) -> Decided {
        let most = self.part(Game::morale)?.following(&*self.creature(employer)?).most_retainers;
        let serves = |member: &Creature| {
            member.retainer().is_some_and(|retainer| retainer.employer == Some(employer))
        };
        if self.state.living().filter(|member| member.id != of && serves(member)).count()
            >= most.into()
        {
            self.forbid(Violation::TooManyRetainers { employer: self.name(employer), most })?;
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
