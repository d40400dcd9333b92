//! Taking on followers, beasts and vehicles.

use std::sync::Arc;

use crate::campaign::action::{Goods, Hiring};
use crate::campaign::event::PartyEvent;
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::StreamId;
use crate::content::{Ability, Equipment};
use crate::names::Keyword;
use crate::rules::creature::{Creature, Nature};
use crate::rules::field::Field;
use crate::rules::follower::Follower;
use crate::rules::sheet::Sheet;
use crate::rules::throw::Throw;

impl Resolver<'_> {
    pub(super) fn take_on(&mut self, hiring: &Hiring) -> Decided {
        let Hiring { name, kind, count, wage, hp, employer, is_bought } = hiring.clone();
        self.require_free_name(&name)?;
        let hp = match hp {
            Some(hp) => hp,
            None => self
                .rolling_quietly(StreamId::CharacterCreation, |dice| {
                    Throw::of_quantity(kind.hp, dice)
                })?
                .total()
                .max(1),
        };
        let follower = Follower {
            kind: kind.clone(),
            count,
            wage,
            unpaid_from: self.state.now.day(),
            employer,
        };
        let sheet = Sheet { follower: Some(follower), ..Sheet::default() };
        let who = self.state.last_creature.next();
        let mut creature = Creature::new(who, name, hp, Nature::Character(Arc::new(sheet)));
        let scores = self.game.sheets().score_range();
        for &ability in Ability::ALL {
            creature.correct(Field::Score(ability, scores.start().midpoint(*scores.end())));
        }
        if kind.gear.is_empty() {
            creature.overrides.ac = kind.ac.map(|ac| self.game.sheets().own_armour_class(ac));
        }
        self.emit(PartyEvent::Joined { who: Arc::new(creature), rolls: Box::default() });
        let gear: Vec<_> = kind
            .gear
            .iter()
            .filter_map(|name| self.library.named::<Equipment>(name))
            .map(|row| Goods::lot_of(&row))
            .collect();
        self.outfit(who, &gear)?;
        if is_bought {
            let price = kind.price().saturating_mul(count.into());
            self.pay_with_savings(self.paymaster(employer)?, price)?;
        }
        Ok(())
    }
}
