//! Where the party is, how worn it is, and what it is owed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::campaign::State;
use crate::content::{Modifier, Talent, Terrain, is_default};
use crate::names::Name;
use crate::rules::effect::Effect;
use crate::rules::exploration::{Environment, Exploration, Limits};
use crate::rules::{Flag, Game};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Expedition {
    pub place: Place,
    /// The dungeon levels and kinds of country that the party has been in. Areas and hexes are in the [`super::World`].
    #[serde(skip_serializing_if = "is_default")]
    pub visited: Vec<Place>,
    /// Of the passage, in feet.
    #[serde(skip_serializing_if = "is_default")]
    pub width: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub stamina: Stamina,
    #[serde(skip_serializing_if = "is_default")]
    pub wandering: Wandering,
    /// Whether the waterskins are empty.
    #[serde(skip_serializing_if = "is_default")]
    pub dry: bool,
    /// Whether a door has resisted this turn, warning whatever is behind it.
    #[serde(skip_serializing_if = "is_default")]
    pub noisy: bool,
    /// Whether the casters have slept and not yet spent their hour.
    #[serde(skip_serializing_if = "is_default")]
    pub study_due: bool,
    /// The day on which they last did.
    #[serde(skip_serializing_if = "is_default")]
    pub studied_on: u64,
    /// The monsters last overcome, whose treasure may still be rolled.
    #[serde(skip_serializing_if = "is_default")]
    pub vanquished: Vec<(Name, u32)>,
    /// Experience not yet paid.
    #[serde(skip_serializing_if = "is_default")]
    pub owed_for_monsters: u32,
    /// In copper: treasure gained, less treasure lost, for which no experience is paid yet.
    #[serde(skip_serializing_if = "is_default")]
    pub owed_for_treasure: i64,
    /// In copper: treasure on the ground that has earned its experience already.
    #[serde(skip_serializing_if = "is_default")]
    pub dropped: i64,
    /// The table's own lights, as each was last lit.
    #[serde(skip_serializing_if = "is_default")]
    pub flames: BTreeMap<Name, Flame>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Flame {
    pub rounds: u64,
    pub feet: u16,
}

/// Tells one place from another for good. The town that a campaign begins in is 0.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub(crate) struct PlaceId(u32);

impl From<u32> for PlaceId {
    fn from(number: u32) -> Self {
        Self(number)
    }
}

impl PlaceId {
    pub fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Place {
    pub id: PlaceId,
    pub environment: Environment,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Stamina {
    /// Dungeon turns since the last rest.
    #[serde(skip_serializing_if = "is_default")]
    pub unrested: u32,
    /// Dungeon turns since the last wandering check.
    #[serde(skip_serializing_if = "is_default")]
    pub unchecked: u32,
    /// Turns of rest in a row.
    #[serde(skip_serializing_if = "is_default")]
    pub rested: u32,
    /// Days of travel since the last day of rest.
    #[serde(skip_serializing_if = "is_default")]
    pub marched: u32,
    /// Whether a forced march has yet to be rested off.
    #[serde(skip_serializing_if = "is_default")]
    pub force_marched: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Wandering {
    #[serde(skip_serializing_if = "is_default")]
    pub off: bool,
    /// Added to the chance, for noise and the like.
    #[serde(skip_serializing_if = "is_default")]
    pub modifier: i32,
    /// The user's own, in place of the usual.
    #[serde(skip_serializing_if = "is_default")]
    pub table: Option<Name>,
}

impl State {
    pub fn environment(&self) -> Environment {
        self.expedition.place.environment
    }

    /// The place of that kind which the party knows already, or else a new one.
    pub fn place_of(&self, environment: Environment) -> Place {
        let mut known =
            [Place::default()].into_iter().chain(self.expedition.visited.iter().copied());
        let new = Place { id: self.world.last_place.next(), environment };
        known.find(|place| place.environment == environment).unwrap_or(new)
    }

    pub fn move_to(&mut self, place: Place) {
        self.expedition.place = place;
        if place.id > self.world.last_place {
            self.world.last_place = place.id;
            self.expedition.visited.push(place);
        }
    }

    /// The referee's choice, or else that of the site or the region.
    pub fn wandering_table(&self) -> Option<&Name> {
        self.expedition
            .wandering
            .table
            .as_ref()
            .or(self.world.site_here().and_then(|site| site.wandering.as_ref()))
    }

    /// A city or settled country on the map will do.
    pub fn is_in_town(&self) -> bool {
        matches!(
            self.environment(),
            Environment::Town | Environment::Wilderness(Terrain::City | Terrain::Settled)
        )
    }

    pub fn is_underground(&self) -> bool {
        matches!(self.environment(), Environment::Dungeon(_))
    }

    /// The one that will last longest.
    pub fn light(&self) -> Option<&Effect> {
        let lights = self
            .party
            .iter()
            .flat_map(|member| &member.effects)
            .filter(|effect| effect.gives_light());
        lights.max_by_key(|effect| effect.ends.map_or(u64::MAX, |end| end.0))
    }

    /// How far the party's light reaches, or failing that its infravision.
    pub fn sight(&self) -> Option<u32> {
        let lit = self.party.iter().flat_map(|member| member.modifiers());
        let lit = lit
            .filter_map(|modifier| {
                if let Modifier::Light(feet) | Modifier::Daylight(feet) = modifier {
                    Some(feet)
                } else {
                    None
                }
            })
            .max();
        let talents =
            self.living().filter_map(|member| member.sheet()).flat_map(|sheet| sheet.talents());
        let lent = self.living().flat_map(|member| member.modifiers()).filter_map(|modifier| {
            if let Modifier::Infravision(feet) = modifier { Some(feet) } else { None }
        });
        lit.or(talents
            .filter_map(
                |talent| if let Talent::Infravision(feet) = talent { Some(feet) } else { None },
            )
            .chain(lent)
            .max())
            .map(u32::from)
    }

    /// Dungeon turns that the party can still go before it tires.
    pub fn turns_until_tired(&self, limits: &Limits) -> u32 {
        let is_hungry = || {
            self.living()
                .filter_map(|member| member.sheet())
                .any(|sheet| sheet.deprivation.days() > 0)
        };
        let endurance = if self.ruleset.is_on(Flag::DeprivationPenalties) && is_hungry() {
            limits.turns_until_tired_if_hungry
        } else {
            limits.turns_until_tired
        };
        endurance.saturating_sub(self.expedition.stamina.unrested)
    }

    pub fn days_until_tired(&self, limits: &Limits) -> u32 {
        let stamina = self.expedition.stamina;
        if stamina.force_marched { 0 } else { limits.marching_days.saturating_sub(stamina.marched) }
    }

    pub fn is_tired(&self, game: &dyn Game) -> bool {
        let limits = game.exploration().map(Exploration::limits);
        limits.is_some_and(|limits| {
            self.turns_until_tired(limits) == 0
                || self.expedition.stamina.marched > limits.marching_days
        })
    }

    pub fn turns_until_check(&self, limits: &Limits) -> Option<u32> {
        let turns =
            limits.turns_between_checks.saturating_sub(self.expedition.stamina.unchecked).max(1);
        (self.is_underground() && !self.expedition.wandering.off).then_some(turns)
    }
}
