//! The chances and distances of dungeon and wilderness.

use super::abilities;
use crate::content::{Ability, Skill, Talent, Terrain};
use crate::names::keywords;
use crate::rules::creature::Creature;

pub(crate) const TORCH_TURNS: u64 = 6;
pub(crate) const LANTERN_TURNS: u64 = 24;
pub(crate) const FLAME_FEET: u16 = 30;
pub(crate) const SLEEP_TURNS: u64 = 48;
pub(crate) const MEMORISING_TURNS: u64 = 6;
pub(crate) const TURNS_BETWEEN_CHECKS: u32 = 2;
/// Days of travel before a rest is needed.
pub(crate) const MARCHING_DAYS: u32 = 6;

keywords! {
    /// Something tried on a d6.
    pub(crate) enum Task {
        Listening = "listening",
        SecretDoors = "doors",
        RoomTraps = "traps",
        Forcing = "forcing",
        Springing = "springing",
        Kindling = "kindling",
    }
}

/// In 6.
pub(crate) fn chance(creature: &Creature, task: Task) -> u8 {
    let talents = creature.sheet().into_iter().flat_map(|sheet| sheet.talents());
    let talent = talents.filter_map(|talent| match (talent, task) {
        (Talent::Listens(chance), Task::Listening)
        | (Talent::FindsSecretDoors(chance), Task::SecretDoors)
        | (Talent::FindsRoomTraps(chance), Task::RoomTraps) => Some(chance),
        _ => None,
    });
    let skill = creature
        .sheet()
        .and_then(|sheet| sheet.class.as_ref()?.skill(Skill::Hear, sheet.level))
        .filter(|_| task == Task::Listening);
    match task {
        Task::Forcing => abilities::of(creature, Ability::Str).doors,
        Task::Springing | Task::Kindling => 2,
        _ => talent.chain(skill).max().unwrap_or(1),
    }
}

/// Tenths of a mile in a day, for a party whose slowest moves so many feet a turn.
pub(crate) fn days_march(pace: u32, terrain: Terrain, on_road: bool, forced: bool) -> u32 {
    let sixths = match terrain {
        _ if on_road => 9,
        Terrain::Barren | Terrain::Desert | Terrain::Forest | Terrain::Hills => 4,
        Terrain::Jungle | Terrain::Mountains | Terrain::Swamp => 3,
        _ => 6,
    };
    pace * 2 * sixths * if forced { 3 } else { 2 } / 12
}

/// In 6, each morning.
pub(crate) fn chance_of_getting_lost(terrain: Terrain) -> i32 {
    match terrain {
        Terrain::City | Terrain::Settled | Terrain::River => 0,
        Terrain::Clear => 1,
        Terrain::Barren
        | Terrain::Hills
        | Terrain::Mountains
        | Terrain::Forest
        | Terrain::Ocean => 2,
        Terrain::Desert | Terrain::Jungle | Terrain::Swamp => 3,
    }
}

/// In 6, each day.
pub(crate) fn chance_of_meeting(terrain: Terrain) -> i32 {
    match terrain {
        Terrain::City | Terrain::Clear | Terrain::Settled => 1,
        Terrain::Barren
        | Terrain::Desert
        | Terrain::Forest
        | Terrain::Hills
        | Terrain::River
        | Terrain::Ocean => 2,
        Terrain::Jungle | Terrain::Mountains | Terrain::Swamp => 3,
    }
}

/// Shares `count` like things among bearers so as to even their loads. The first in line take any odd ones.
pub(crate) fn share_by_load(loads: &[u64], count: u64, weight: u64) -> Vec<u64> {
    let weight = weight.max(1);
    let up_to = |level: u64| loads.iter().map(move |load| level.saturating_sub(*load) / weight);
    let (mut low, mut high) =
        (0, loads.iter().max().unwrap_or(&0).saturating_add(count.saturating_mul(weight)));
    while low < high {
        let middle = high - (high - low) / 2;
        if up_to(middle).fold(0, u64::saturating_add) <= count {
            low = middle
        } else {
            high = middle - 1
        }
    }
    let mut shares: Vec<_> = up_to(low).collect();
    let mut odd = count - shares.iter().sum::<u64>();
    for (share, next) in shares.iter_mut().zip(up_to(low.saturating_add(1))) {
        let more = (next - *share).min(odd);
        (*share, odd) = (*share + more, odd - more);
    }
    shares
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_days_march_keeps_its_fractions() {
        assert_eq!(days_march(120, Terrain::Clear, false, false), 240);
        assert_eq!(days_march(90, Terrain::Hills, false, false), 120);
        assert_eq!(days_march(90, Terrain::Swamp, false, true), 135);
        assert_eq!(days_march(60, Terrain::Forest, true, false), 180);
    }

    #[test]
    fn the_lightest_laden_take_the_most() {
        assert_eq!(share_by_load(&[0, 0, 0, 0], 202, 1), [51, 51, 50, 50]);
        assert_eq!(share_by_load(&[500, 100, 0], 301, 1), [0, 101, 200]);
        assert_eq!(share_by_load(&[30, 5], 3, 10), [0, 3]);
    }
}
