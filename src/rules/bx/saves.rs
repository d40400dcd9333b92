//! Saving throws, death and healing.

use super::{Bx, abilities, figures};
use crate::content::{Ability, Modifier, SaveKind};
use crate::random::Source;
use crate::rules::Ruleset;
use crate::rules::check::{AbilityChecks, Cause, Check, Checks, Edge, SaveRequest, SavesBy, Terms};
use crate::rules::creature::Creature;
use crate::rules::health::{Fate, Healing, Health, Rest};
use crate::rules::throw::Rolled;

/// The modifiers, and the number to reach.
fn save_terms(creature: &Creature, request: &SaveRequest) -> (Terms, i32) {
    let magical = request.kind != SaveKind::Breath
        && (request.magical || matches!(request.kind, SaveKind::Wands | SaveKind::Spells));
    let effects = creature.bonus_by(|modifier| match modifier {
        Modifier::Saves(bonus) => Some(bonus),
        Modifier::Warded(bonus) if request.warded => Some(bonus),
        Modifier::Resists(damage_type) if request.damage_types.contains(&damage_type) => Some(2),
        _ => None,
    });
    let terms = Terms::default()
        .with(
            Cause::Ability(Ability::Wis),
            if magical { abilities::of(creature, Ability::Wis).modifier } else { 0 },
        )
        .with(Cause::Effect, effects)
        .with(Cause::Referee, request.modifier);
    (terms, request.target.unwrap_or(figures::saves(creature).against(request.kind)))
}

impl Checks for Bx {
    fn saves_by(&self) -> SavesBy {
        SavesBy::Danger
    }

    fn ability_checks(&self) -> AbilityChecks {
        AbilityChecks::UnderScore
    }

    fn saving_throw(
        &self,
        creature: &Creature,
        request: &SaveRequest,
        dice: &mut dyn Source,
    ) -> Rolled<Check> {
        let (terms, least) = save_terms(creature, request);
        request.edge.d20(terms, least, dice)
    }
}

impl Health for Bx {
    fn fate(&self, _: &Creature, _: i32, _: &Ruleset, _: &mut dyn Source) -> Rolled<Fate> {
        Ok(Fate::Dead)
    }

    fn healing(&self, _: &Creature, rest: Rest) -> Healing {
        if rest >= Rest::Day {
            Healing::Roll { sides: 3, modifier: 0, needs_meal: false }
        } else {
            Healing::Nothing
        }
    }

    fn eats_daily(&self) -> bool {
        true
    }

    fn item_save(
        &self,
        owner: &Creature,
        kind: SaveKind,
        terms: Terms,
        dice: &mut dyn Source,
    ) -> Rolled<Option<Check>> {
        Edge::None.d20(terms, figures::saves(owner).against(kind), dice).map(Some)
    }
}
