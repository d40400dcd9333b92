//! Outcomes that show what is hidden, and open what is shut.

use crate::campaign::event::{FightEvent, Finding, Holder};
use crate::campaign::resolver::{Decided, Resolver};
use crate::content::adventure::Passage;
use crate::content::{Kind, Sought};
use crate::rules::creature::{CreatureId, Nature};
use crate::rules::exploration::Task;

impl Resolver<'_> {
    pub(super) fn sense(&mut self, sought: Sought, targets: &[CreatureId]) -> Decided {
        let told = self.events().len();
        match sought {
            Sought::Traps => self.find_trap_here(),
            Sought::SecretDoors => self.find_secret_doors_here(),
            Sought::Magic => self.sense_magic(),
            Sought::Alignment => {
                for &who in targets {
                    let alignments = match &self.creature(who)?.nature {
                        Nature::Character(sheet) => sheet.alignment.into_iter().collect(),
                        Nature::Monster(monster) => monster.alignment.clone(),
                    };
                    self.emit(FightEvent::Sensed(Finding::Alignment(who, alignments)));
                }
            }
        }
        if self.events().len() == told {
            self.emit(FightEvent::Sensed(Finding::Nothing));
        }
        Ok(())
    }

    fn sense_magic(&mut self) {
        let enchanted: Vec<_> = self
            .state
            .creatures()
            .filter(|each| {
                each.is_kind(Kind::Enchanted) || each.effects.iter().any(|it| it.magical)
            })
            .map(|each| each.id)
            .collect();
        let holders = self.state.party.iter().map(|member| Holder::Someone(member.id));
        let mut items = Vec::new();
        for holder in holders.chain([Holder::Ground, Holder::Hoard]) {
            let magic =
                holder.holdings(&self.state).into_iter().filter(|item| item.magic.is_some());
            items.extend(magic.map(|item| (holder.owner(), item.as_it_looks().name)));
        }
        if !(enchanted.is_empty() && items.is_empty()) {
            self.emit(FightEvent::Sensed(Finding::Magic(enchanted, items)));
        }
    }

    pub(super) fn open_by_magic(&mut self) {
        let exits = self.state.world.here().map(|here| here.exits()).unwrap_or_default();
        let shut = exits.into_iter().position(|(_, exit)| {
            !exit.secret
                && matches!(exit.passage, Passage::Stuck | Passage::Locked | Passage::Portcullis)
        });
        match shut {
            Some(_) => self.succeed_here(Task::Forcing, shut),
            None => self.emit(FightEvent::Sensed(Finding::Nothing)),
        }
    }
}
