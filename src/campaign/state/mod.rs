//! How things stand, and how an event changes that.

mod almanac;
mod book;
mod encounter;
mod expedition;
mod lazy;
mod positions;
mod situation;
mod story;
mod town;
mod train;
pub(crate) mod world;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::content::{Item, Listing, is_default};
use crate::dice::Definitions;
use crate::names::Name;
use crate::rules::creature::{Creature, CreatureId};
use crate::rules::effect::Effect;
use crate::rules::own::OwnGame;
use crate::rules::sheet::Sheet;
use crate::rules::time::Time;
use crate::rules::track::{Track, Tracks};
use crate::rules::{Game, Ruleset, System};
use crate::tables;
use crate::tables::Table;

pub(crate) use almanac::{Almanac, Weather};
pub(crate) use book::{Book, Page, PageId, PageKind};
pub(crate) use encounter::Encounter;
pub(crate) use expedition::{Expedition, Flame, Place, PlaceId, Stamina, Wandering};
pub(crate) use lazy::Lazy;
pub(crate) use positions::{Positions, StreamId};
pub(crate) use situation::{Asker, Hits, Occasion};
pub(crate) use story::{Clock, Story};
pub(crate) use town::{Stash, Town};
pub(crate) use train::{Drive, Obstacle};
pub(crate) use world::{Amendment, Cache, Location, Record, Site, Way, World};

/// Large parts are shared, so the copy that each command works on is cheap.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct State {
    pub ruleset: Ruleset,
    pub streams: Positions,
    pub now: Time,
    pub expedition: Expedition,
    /// The last that was given out.
    pub last_creature: CreatureId,
    /// In marching order.
    pub party: Vec<Arc<Creature>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub encounter: Option<Encounter>,
    /// Effects that are on nobody.
    #[serde(default, skip_serializing_if = "is_default")]
    pub timers: Vec<Effect>,
    /// Whether the screen asks for the players' own dice.
    #[serde(default, skip_serializing_if = "is_default")]
    pub real_dice: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub retired: Vec<Arc<Creature>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fallen: Vec<Epitaph>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ground: Vec<Item>,
    /// Treasure that lies here and that the players have not yet seen.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hoard: Vec<Item>,
    /// The campaign's own monsters.
    #[serde(default, skip_serializing_if = "is_default")]
    pub library: Arc<Vec<Listing>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub story: Story,
    #[serde(default, skip_serializing_if = "is_default")]
    pub world: World,
    #[serde(default, skip_serializing_if = "is_default")]
    pub book: Book,
    #[serde(default, skip_serializing_if = "is_default")]
    pub almanac: Almanac,
    #[serde(default, skip_serializing_if = "is_default")]
    pub town: Town,
    /// Those that were imported.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tables: Lazy<Vec<Table>>,
    /// Macros and custom dice.
    #[serde(default, skip_serializing_if = "is_default")]
    pub definitions: Arc<Definitions>,
    /// The party's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tracks: Tracks,
    /// The copy now in use of a game that is data.
    #[serde(default, skip_serializing_if = "is_default")]
    pub own_game: Option<OwnGame>,
}

/// A line in the roll of the dead.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Epitaph {
    pub who: CreatureId,
    pub name: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub class: Option<Name>,
    pub level: u8,
    pub died: Time,
    #[serde(default, skip_serializing_if = "is_default")]
    pub by: Option<Killer<Name>>,
}

impl State {
    pub fn new(ruleset: Ruleset) -> Self {
        Self { ruleset, ..Self::default() }
    }

    pub fn game(&self, system: System) -> &'static dyn Game {
        self.own_game.map_or_else(|| system.game_under(&self.ruleset), OwnGame::game)
    }

    /// Nobody's are the party's.
    pub fn tracks_of(&self, who: Option<CreatureId>) -> &Tracks {
        static NONE: Tracks = Tracks::new();
        who.map_or(&self.tracks, |who| self.creature(who).map_or(&NONE, |it| &it.tracks))
    }

    pub fn track(&self, who: Option<CreatureId>, name: &Name) -> Option<Track> {
        self.tracks_of(who).get(name).copied()
    }

    #[inline]
    pub fn creatures(&self) -> impl Iterator<Item = &Arc<Creature>> {
        self.creatures_that(|_| true)
    }

    /// A fight goes through its creatures so often that `chain` and `filter` are felt.
    #[inline]
    pub fn creatures_that(
        &self,
        is_wanted: impl Fn(&Creature) -> bool,
    ) -> impl Iterator<Item = &Arc<Creature>> {
        let (mut party, mut others) = (self.party.iter(), self.others().iter());
        std::iter::from_fn(move || {
            party.find(|it| is_wanted(it)).or_else(|| others.find(|it| is_wanted(it)))
        })
    }

    /// Those of the encounter.
    #[inline]
    fn others(&self) -> &[Arc<Creature>] {
        self.encounter.as_ref().map_or(&[], |encounter| &encounter.creatures)
    }

    #[inline]
    pub fn creature(&self, id: CreatureId) -> Option<&Arc<Creature>> {
        let [party, others] = [&self.party, self.others()];
        let counted = |all| counted_place(all, id).and_then(|place| <[_]>::get(all, place));
        counted(others).or_else(|| counted(party)).or_else(|| self.search_for(id))
    }

    fn search_for(&self, id: CreatureId) -> Option<&Arc<Creature>> {
        let member = self.party.iter().find(|member| member.id == id);
        member.or_else(|| self.others().get(place_among(self.others(), id)?))
    }

    /// Of anyone here or retired.
    pub fn name(&self, id: CreatureId) -> Option<&Name> {
        let retired = || self.retired.iter().find(|creature| creature.id == id);
        self.creature(id).or_else(retired).map(|creature| &creature.name)
    }

    /// Of the party, without its followers.
    #[inline]
    pub fn living(&self) -> impl Iterator<Item = &Arc<Creature>> {
        self.party.iter().filter(|member| !member.dead && member.follower().is_none())
    }

    pub fn living_ids(&self) -> Vec<CreatureId> {
        self.living().map(|member| member.id).collect()
    }

    /// Every effect with whoever has it, then the timers.
    pub fn effects(&self) -> impl Iterator<Item = (Option<CreatureId>, &Effect)> {
        let borne = self
            .creatures_that(|creature| !creature.effects.is_empty())
            .flat_map(|creature| creature.effects.iter().map(|effect| (Some(creature.id), effect)));
        borne.chain(self.timers.iter().map(|timer| (None, timer)))
    }

    /// The campaign's own tables, then its game's, then the built-in ones.
    pub fn shelf(&self) -> Vec<&Table> {
        let games = self.own_game.iter().flat_map(|own| own.game().tables());
        self.tables.iter().chain(games).chain(tables::built_in()).collect()
    }

    pub(super) fn change_sheet(&mut self, id: CreatureId, change: impl FnOnce(&mut Sheet)) {
        self.change(id, |creature| _ = creature.sheet_mut().map(change));
    }

    #[inline]
    pub(super) fn change_encounter(&mut self, change: impl FnOnce(&mut Encounter)) {
        _ = self.encounter.as_mut().map(change);
    }

    /// A journal edited by hand may name someone who is not there; then nothing changes.
    #[inline]
    pub(super) fn change(&mut self, id: CreatureId, change: impl FnOnce(&mut Creature)) {
        if let Some(creature) = self.creature_mut(id) {
            change(Arc::make_mut(creature));
        }
    }

    #[inline]
    pub(super) fn creature_mut(&mut self, id: CreatureId) -> Option<&mut Arc<Creature>> {
        let others = self.encounter.as_mut().map_or(&mut [][..], |it| &mut it.creatures);
        if let Some(place) = counted_place(others, id) {
            return others.get_mut(place);
        }
        let member = self.party.iter_mut().find(|member| member.id == id);
        member.or_else(|| others.get_mut(place_among(others, id)?))
    }
}

/// Creatures are nearly always in the order of their ids, and most often with none between.
#[inline]
fn counted_place(all: &[Arc<Creature>], id: CreatureId) -> Option<usize> {
    let place = id.since(all.first()?.id);
    (all.get(place)?.id == id).then_some(place)
}

fn place_among(all: &[Arc<Creature>], id: CreatureId) -> Option<usize> {
    let sorted = || all.binary_search_by_key(&id, |it| it.id).ok();
    counted_place(all, id).or_else(sorted).or_else(|| all.iter().position(|it| it.id == id))
}

/// What caused a death. The roll of the dead holds a name, since the killer may be long gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Killer<Who = CreatureId> {
    Creature(Who),
    Trap,
    Fall,
    Poison,
    Deprivation,
    Disease,
}

impl<Who> Killer<Who> {
    pub fn map<Other>(self, change: impl FnOnce(Who) -> Other) -> Killer<Other> {
        match self {
            Self::Creature(who) => Killer::Creature(change(who)),
            Self::Trap => Killer::Trap,
            Self::Fall => Killer::Fall,
            Self::Disease => Killer::Disease,
            Self::Poison => Killer::Poison,
            Self::Deprivation => Killer::Deprivation,
        }
    }
}
