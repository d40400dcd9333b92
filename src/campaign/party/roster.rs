//! Joining the party, and correcting a sheet.

use std::sync::Arc;

use super::PartyEvent;
use crate::campaign::dice_bag::Subject;
use crate::campaign::play::{Decided, Play};
use crate::campaign::{Breach, Refusal};
use crate::names::Name;
use crate::rules::bx::character::unmet_requirement;
use crate::rules::creature::{Creature, Field};
use crate::rules::recipe::{Made, Recipe};

impl Play<'_> {
    pub(super) fn join(&mut self, recipe: &Recipe) -> Decided {
        if self.state.creatures().any(|creature| creature.name.is(&recipe.name)) {
            return Err(Refusal::NameTaken(recipe.name.clone()));
        }
        let (game, ruleset) = (self.game, self.state.ruleset);
        let Made { mut creature, rolls } =
            game.roll_character(recipe, &ruleset, &mut self.dice(Subject::CharacterCreation))?;
        corrections(&mut creature, &recipe.given);
        self.check_fields(&creature, &recipe.given)?;
        creature.dead = creature.hp <= 0;
        self.emit(PartyEvent::Joined { who: Arc::new(creature), rolls: Box::new(rolls) });
        Ok(())
    }

    pub(super) fn correct(&mut self, who: &Name, fields: &[Field]) -> Decided {
        let mut creature = Arc::unwrap_or_clone(self.creature(who)?);
        let changes = corrections(&mut creature, fields);
        self.check_fields(&creature, fields)?;
        self.emit(PartyEvent::Corrected { who: who.clone(), changes });
        if fields.iter().any(|field| matches!(field, Field::Hp(_))) {
            match (creature.dead, creature.hp > 0) {
                (true, true) => self.emit(PartyEvent::Revived(who.clone())),
                (false, false) => self.emit(PartyEvent::Died(who.clone())),
                _ => {}
            }
        }
        Ok(())
    }

    /// Looks only at what was just given, so that an exception once forced is not questioned again.
    fn check_fields(&self, creature: &Creature, fields: &[Field]) -> Decided {
        let sheet = &creature.sheet;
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
                _ => {}
            }
        }
        Ok(())
    }
}

/// Stores the fields, keeps hit points within their maximum, and returns each field as it was and is.
fn corrections(creature: &mut Creature, fields: &[Field]) -> Vec<(Field, Field)> {
    let store = |creature: &mut Creature, field: Field| (creature.correct(field.clone()), field);
    let mut changes: Vec<_> = fields.iter().map(|field| store(creature, field.clone())).collect();
    if creature.hp > creature.max_hp {
        let maximum_given = fields.iter().any(|field| matches!(field, Field::MaxHp(_)));
        let field =
            if maximum_given { Field::Hp(creature.max_hp) } else { Field::MaxHp(creature.hp) };
        changes.push(store(creature, field));
    }
    changes
}
