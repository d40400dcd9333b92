//! What the party has in town, and what its followers carry.

use crate::campaign::State;
use crate::campaign::state::Stash;
use crate::narration::markup::{Line, Role};
use crate::narration::{gear, joined, named, town};
use crate::rules::Game;
use crate::rules::creature::Creature;
use crate::rules::follower::Follower;
use crate::rules::sheet::Sheet;

/// Coins first, since they are most often wanted.
pub(crate) fn contents(stash: &Stash) -> Option<String> {
    let coins = (stash.coins.count() > 0).then(|| stash.coins.to_string());
    Some(joined(coins.into_iter().chain(stash.items.iter().map(gear::label)), ", "))
        .filter(|list| !list.is_empty())
}

/// The fund, each stash and each building.
pub(crate) fn holdings(state: &State) -> Vec<Line> {
    let owner = |who| named(state.name(who).map_or("Someone", |name| name));
    let fund = contents(&state.town.fund).map(|list| named("Fund").plain(format!(": {list}")));
    let stashes = state.town.stashes.iter().filter_map(|(&who, stash)| {
        Some(owner(who).plain(format!("'s stash: {}", contents(stash)?)))
    });
    let buildings =
        state.town.buildings.iter().map(|(who, name)| owner(*who).plain(format!(" owns {name}")));
    let upkeep = (state.town.upkeep > 0)
        .then(|| Line::of(Role::Muted, format!("Upkeep: {} each", town::wage(state.town.upkeep))));
    fund.into_iter().chain(stashes).chain(buildings).chain(upkeep).collect()
}

/// The same, and then what is owed and what is coming.
pub(crate) fn affairs(state: &State) -> Vec<Line> {
    [holdings(state), super::almanac::debts(state), super::almanac::coming(state)].concat()
}

/// For a follower's row.
pub(super) fn at_hand(
    creature: &Creature,
    sheet: &Sheet,
    follower: &Follower,
    state: &State,
    game: &dyn Game,
) -> Line {
    let load = game.encumbrance().map(|rules| rules.load(creature, &state.ruleset).carried);
    let load = load.zip(follower.easy_load()).map(|(load, easy)| format!("load {load}/{easy}"));
    let weapon = sheet.wielded().map(|weapon| gear::title(weapon).to_lowercase());
    let coins = (sheet.coins.count() > 0 && load.is_none()).then(|| sheet.coins.to_string());
    let parts =
        [town::kind(follower).to_lowercase()].into_iter().chain(load).chain(weapon).chain(coins);
    Line::join(parts.map(|part| Line::of(Role::Muted, part).unbreakable()), ", ")
}
