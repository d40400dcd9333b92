//! Outcomes in the manner of 5e: damage with a save or a spell attack, and conditions that are saved against again.

use super::{Origin, without};
use crate::campaign::action::{Attack, With};
use crate::campaign::resolver::fight::Burst;
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::Occasion;
use crate::content::{
    Ability, Blow, Bond, DamageType, Delivery, Duration, Feature, Formula, Outcome, Quantity,
    SpellAttack, Status, Trigger,
};
use crate::dice;
use crate::names::{Keyword, Name};
use crate::rules::check::SaveRequest;
use crate::rules::creature::CreatureId;
use crate::rules::defences::{self, IncomingDamage};
use crate::rules::field::Field;

/// With its count of dice changed.
fn recounted(quantity: Quantity, count: impl Fn(u32) -> u32) -> Quantity {
    let Quantity::Dice(it) = quantity else { return quantity };
    dice::Formula::new(count(it.count()), it.sides(), it.modifier(), it.multiplier())
        .map_or(quantity, Quantity::Dice)
}

impl Origin<'_> {
    /// The slot levels above the spell's own, or a cantrip's steps.
    pub(super) fn extra(&self) -> u32 {
        let extra = self.occasion.values.iter().find(|(name, _)| name.is("extra"));
        extra.and_then(|&(_, extra)| extra.try_into().ok()).unwrap_or(0)
    }
}

impl Resolver<'_> {
    pub(super) fn harm(
        &mut self,
        origin: &Origin,
        harm: &Outcome,
        targets: &[CreatureId],
    ) -> Decided {
        let Outcome::Harm {
            dice,
            harms,
            also,
            more,
            save,
            dc,
            half,
            attack,
            times,
            more_times,
            then,
        } = harm
        else {
            return Ok(());
        };
        let origin = &Origin { dc: dc.or(origin.dc), ..origin.clone() };
        let is_doubled = origin.occasion.is_critical && save.is_none() && attack.is_none();
        let dice = recounted(*dice, |count| {
            (count + u32::from(*more) * origin.extra()) << u32::from(is_doubled)
        });
        let types = origin.damage_types(harms);
        let times = u32::from(*times).max(1) + u32::from(*more_times) * origin.extra();
        for turn in 0..times as usize {
            let mut living = self.those(targets, |target| !target.dead);
            // Darts and rays are shared out among the targets.
            if times > 1 && !living.is_empty() {
                living = vec![living[turn % living.len()]];
            }
            if let Some(attack) = attack {
                living.into_iter().try_for_each(|who| {
                    self.spell_attack(origin, who, (dice, &types), *attack, then)
                })?;
                continue;
            }
            if living.is_empty() {
                break;
            }
            let throw = self.force(origin, dice, 1)?;
            let also = also
                .map(|(dice, harm)| {
                    self.force(origin, dice, 1).map(|throw| (throw.total().max(0), harm))
                })
                .transpose()?;
            let burst = Burst {
                amount: throw.total().max(0),
                incoming: IncomingDamage::of(types.clone()),
                save: save.map(|ability| self.against(origin, ability.word().into())),
                by: origin.killer(),
                ruin: None,
                also,
                save_spares: !half,
            };
            // The immune make no save against the damage, but still must against the rest.
            let immune = self
                .those(&living, |it| also.is_none() && defences::is_immune(it, &burst.incoming));
            let mut saved = self.burst(&living, &burst)?;
            if let Some(ability) = save.filter(|_| !then.is_empty()) {
                saved.extend(without(
                    &immune,
                    &self.failing_with(origin, &immune, &ability.word().into(), origin.dc)?,
                ));
            }
            self.perform(origin, then, &without(&living, &saved))?;
        }
        Ok(())
    }

    /// A save with this stat. In 5e, an origin that names no DC has its owner's.
    pub(super) fn against(&self, origin: &Origin, stat: Name) -> SaveRequest {
        let target =
            origin.dc.or_else(|| self.game.knows_spells().then(|| origin.owner.spell_dc()));
        SaveRequest { target, magical: origin.is_magic(), ..SaveRequest::with(stat) }
    }

    fn spell_attack(
        &mut self,
        origin: &Origin,
        who: CreatureId,
        (dice, types): (Quantity, &[DamageType]),
        attack: SpellAttack,
        then: &[Outcome],
    ) -> Decided {
        let caster = self.creature(origin.source().unwrap_or(origin.owner.id))?;
        let blow = Blow {
            bonus: caster.spell_attack().try_into().ok(),
            damage_types: types.to_vec(),
            by: if attack == SpellAttack::Ranged {
                Delivery::Missile(u16::MAX)
            } else {
                Delivery::Melee
            },
            ..Blow::plain(
                origin.name.clone(),
                Some(dice).filter(|&dice| dice != Quantity::Fixed(0)),
            )
        };
        let struck = self.strike_with(&caster, &*self.creature(who)?, blow)?;
        let occasion = Occasion { values: origin.occasion.values.clone(), ..struck };
        if occasion.hits.is_empty() {
            Ok(())
        } else {
            self.perform(&Origin { occasion: &occasion, ..origin.clone() }, then, &[who])
        }
    }

    pub(super) fn strike_with_own(
        &mut self,
        origin: &Origin,
        blow: &Name,
        targets: Vec<CreatureId>,
    ) -> Decided {
        self.attack(&Attack {
            who: origin.owner.id.into(),
            targets,
            with: Some(With::Blow(blow.clone())),
            ..Attack::default()
        })
    }

    pub(super) fn impose(
        &mut self,
        origin: &Origin,
        name: &Name,
        (lasts, repeat, bond): (Option<Duration>, Option<Ability>, Option<Bond>),
        targets: &[CreatureId],
    ) -> Decided {
        let listed = self.listed::<Status>(origin, name)?;
        let mut status = Status {
            lasts: lasts.or(listed.lasts),
            bond: bond.or(listed.bond),
            ..Status::clone(&listed)
        };
        status.features.extend(repeat.map(|ability| Feature::repeated_save(ability, None)));
        self.lay(origin, &status, targets)
    }

    pub(super) fn lend_hit_points(
        &mut self,
        origin: &Origin,
        who: CreatureId,
        formula: &Formula,
    ) -> Decided {
        let amount = self.shown_total(origin, formula, who)?;
        if amount > self.creature(who)?.temp_hp {
            self.correct(who, &[Field::TempHp(amount)])
        } else {
            Ok(())
        }
    }

    pub(super) fn drowse(
        &mut self,
        origin: &Origin,
        formula: &Formula,
        next: &[Outcome],
        targets: &[CreatureId],
    ) -> Decided {
        let mut pool = self.shown_total(origin, formula, origin.owner.id)?;
        let awake =
            targets.iter().filter_map(|&who| self.state.creature(who)).filter(|it| it.is_able());
        let mut awake: Vec<_> = awake.map(|it| (it.hp, it.id)).collect();
        awake.sort();
        let is_covered = |&(hp, _): &(i32, CreatureId)| {
            pool -= hp;
            pool >= 0
        };
        let covered: Vec<_> =
            awake.into_iter().take_while(is_covered).map(|(_, who)| who).collect();
        self.perform(origin, next, &covered)
    }

    pub(super) fn ease(&mut self, who: CreatureId, name: &Name) -> Decided {
        let last = self
            .creature(who)?
            .effects
            .iter()
            .rfind(|effect| effect.is_called(name))
            .map(|effect| effect.name.clone());
        self.relieve(who, |effect| Some(&effect.name) == last.as_ref()).map(drop)
    }
}

impl Feature {
    /// It ends its condition on a save at the end of the bearer's turn.
    pub fn repeated_save(ability: Ability, dc: Option<i32>) -> Self {
        let save = Outcome::SaveWith {
            stat: ability.word().into(),
            dc,
            failed: Vec::new(),
            passed: vec![Outcome::Wane],
        };
        Self { on: Some(Trigger::TurnEnd), does: vec![save], ..Self::default() }
    }
}
