//! What an area holds: its monsters, its treasure, its doors and its traps.

use std::collections::HashSet;
use std::sync::Arc;

use crate::campaign::Refusal;
use crate::campaign::action::{Amount, Goods, HitPoints, Spawn};
use crate::campaign::event::{FightEvent, Holder, How, WorldEvent};
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::{Cache, Location, StreamId};
use crate::content::adventure::{Exit, Group};
use crate::content::{Monster, ascending};
use crate::names::{Name, fold, stem};
use crate::rules::creature::{CreatureId, Departure};
use crate::rules::exploration::Task;
use crate::rules::field::Field;
use crate::rules::initiative::Side;
use crate::rules::throw::{Throw, die};

impl Resolver<'_> {
    pub(super) fn meet_residents(&mut self) -> Decided {
        let here = self.here()?;
        let groups = if here.record.met { Vec::new() } else { here.area().monsters.clone() };
        if groups.is_empty() && here.record.survivors.is_empty() {
            return Err(Refusal::NobodyHere);
        }
        let is_new = self.state.encounter.is_none();
        let present = self.foe_ids();
        self.bring_back(&here)?;
        groups.iter().try_for_each(|group| self.bring_group(group))?;
        self.emit(WorldEvent::Met {
            place: here.id,
            who: self.foe_ids().into_iter().filter(|id| !present.contains(id)).collect(),
        });
        if is_new && self.game.exploration().is_some() { self.first_sight(&[]) } else { Ok(()) }
    }

    pub(super) fn foe_ids(&self) -> Vec<CreatureId> {
        self.state.side(Side::Foes).map(|foe| foe.id).collect()
    }

    /// Each keeps its name, unless someone here has taken it meanwhile.
    fn bring_back(&mut self, here: &Location) -> Decided {
        let survivors = &here.record.survivors;
        if survivors.is_empty() {
            return Ok(());
        }
        let present: HashSet<_> =
            self.state.creatures().map(|creature| fold(&creature.name)).collect();
        let mut taken: HashSet<_> = survivors
            .iter()
            .map(|creature| fold(&creature.name))
            .chain(present.iter().cloned())
            .collect();
        let mut who = Vec::new();
        for creature in survivors {
            let kind = stem(creature.monster().map_or(&creature.name, |monster| &monster.name));
            let mut numbered = (1..).map(|number| format!("{kind}-{number}"));
            let other = present
                .contains(&fold(&creature.name))
                .then(|| numbered.find(|name| taken.insert(fold(name))))
                .flatten();
            who.push((creature.id, other.map_or(creature.name.clone(), Name::from)));
        }
        self.emit(WorldEvent::Returned { place: here.id, who });
        self.expire().map(drop)
    }

    fn bring_group(&mut self, group: &Group) -> Decided {
        let own = self.state.world.own_monster(&group.name).cloned();
        let mut monster = own
            .or_else(|| self.library.named::<Monster>(&group.name))
            .ok_or_else(|| Refusal::UnknownMonster(group.name.clone()))?;
        let mut fields = Vec::new();
        // 5e reads neither a descending AC nor a THAC0.
        if self.game.is_fifth() && monster.block.is_none() {
            fields.push(Field::Attack(i8::try_from(ascending(monster.thac0())).ok()));
            Arc::make_mut(&mut monster).ac =
                monster.ac.and_then(|ac| i8::try_from(ascending(ac.into())).ok());
        }
        let throw = Throw::of_quantity(group.count, &mut self.dice(StreamId::Encounters))?;
        let count = throw.total();
        if !throw.faces.is_empty() {
            self.emit(FightEvent::Appearing { monster: monster.name.clone(), throw });
        }
        let hit_points = match group.hit_points[..] {
            [] => HitPoints::Usual,
            _ => HitPoints::Each(
                group
                    .hit_points
                    .iter()
                    .copied()
                    .cycle()
                    .take(count.clamp(1, 1000) as usize)
                    .collect(),
            ),
        };
        self.bring_in(
            count,
            &Spawn { count: Amount::Fixed(count), hit_points, fields, ..Spawn::foes(monster) },
        )
    }

    /// As an encounter ends. Those who ran are gone.
    pub(in crate::campaign) fn leave_residents(&mut self) {
        let Some((encounter, place)) = self.state.encounter.as_ref().zip(self.state.world.at)
        else {
            return;
        };
        let stays = |departed| !matches!(departed, Some(Departure::Fled | Departure::Turned));
        let residents =
            encounter.creatures.iter().filter(|each| encounter.residents.contains(&each.id));
        let survivors: Vec<_> = residents
            .filter(|each| (!each.dead || each.is_rising()) && stays(each.fight.departed))
            .collect();
        let counted =
            survivors.iter().filter(|each| each.is_defeated()).map(|each| each.id).collect();
        if !survivors.is_empty() {
            self.emit(WorldEvent::Stayed {
                place,
                who: survivors.iter().map(|each| each.id).collect(),
                counted,
            });
        }
    }

    pub(super) fn treasure_here(&mut self) -> Decided {
        let here = self.here()?;
        let area = here.area();
        if here.record.looted || area.treasure.is_empty() {
            return Err(Refusal::NoTreasureHere);
        }
        self.emit(WorldEvent::Looted(here.id));
        for loot in &area.treasure {
            for item in self.settle(&Goods {
                item: loot.item.clone(),
                counted: true,
                dice: loot.dice,
                price: None,
            })? {
                self.note_move(item, Holder::Nobody, Holder::Hoard, How::Found);
            }
        }
        Ok(())
    }

    /// What a success at listening, searching or forcing comes to, in the area that the party is in.
    pub(in crate::campaign) fn succeed_here(&mut self, task: Task, door: Option<usize>) {
        let Ok(here) = self.here() else { return };
        let exits: Vec<_> = here.exits().into_iter().map(|(_, exit)| exit).collect();
        match task {
            Task::Forcing => {
                let Some((index, exit)) =
                    door.and_then(|index| Some((index, exits.get(index)?.clone())))
                else {
                    return;
                };
                self.emit(WorldEvent::Opened { exit, sides: self.both_sides(&here, index) });
            }
            Task::Listening => {
                let beyond = |exit: &Exit| {
                    Some(self.state.world.find(here.site, exit.to.as_ref()?)?.inhabitants())
                };
                let heard = exits
                    .iter()
                    .filter(|exit| !exit.secret)
                    .filter_map(|exit| Some((exit.clone(), beyond(exit)?)));
                self.emit(WorldEvent::Heard(heard.filter(|(_, who)| !who.is_empty()).collect()));
            }
            Task::SecretDoors | Task::RoomTraps => {
                if task == Task::SecretDoors {
                    self.find_secret_doors_here();
                } else {
                    self.find_trap_here();
                }
                self.uncover_treasure_here();
            }
            Task::Springing | Task::Kindling => {}
        }
    }

    pub(in crate::campaign) fn find_secret_doors_here(&mut self) {
        let Ok(here) = self.here() else { return };
        for (index, (_, exit)) in
            here.exits().into_iter().enumerate().filter(|(_, (_, exit))| exit.secret)
        {
            self.emit(WorldEvent::Found {
                exit: Exit { secret: false, ..exit },
                sides: self.both_sides(&here, index),
            });
        }
    }

    pub(in crate::campaign) fn find_trap_here(&mut self) {
        let Ok(here) = self.here() else { return };
        let Cache { trap, treasure } = here.record.cache.clone();
        if !trap.is_empty() {
            self.emit(WorldEvent::TrapFound(trap));
            self.emit(WorldEvent::Cached(here.id, Cache { trap: String::new(), treasure }));
        }
    }

    /// Any search turns up hidden treasure.
    fn uncover_treasure_here(&mut self) {
        let Ok(here) = self.here() else { return };
        let Cache { trap, treasure } = here.record.cache.clone();
        if !treasure.is_empty() {
            self.emit(WorldEvent::Cached(here.id, Cache { trap, treasure: Vec::new() }));
        }
        treasure
            .into_iter()
            .for_each(|item| self.note_move(item, Holder::Nobody, Holder::Hoard, How::Found));
    }

    /// As the party crosses a room whose trap it has not found. The die is not told, since that would give it away.
    pub(super) fn springs_a_trap(&mut self) -> Decided<bool> {
        let Some(here) =
            self.state.world.here().filter(|here| !here.record.cache.trap.is_empty()).cloned()
        else {
            return Ok(false);
        };
        let leader = self.state.living().next();
        let chance = self
            .game
            .exploration()
            .zip(leader)
            .map_or(0, |(rules, leader)| rules.task_chance(leader, Task::Springing));
        if self.rolling_quietly(StreamId::Exploration, |dice| die(6, dice))? > chance.into() {
            return Ok(false);
        }
        let Cache { trap, treasure } = here.record.cache.clone();
        self.emit(WorldEvent::TrapSprung(trap));
        self.emit(WorldEvent::Cached(here.id, Cache { trap: String::new(), treasure }));
        Ok(true)
    }
}
