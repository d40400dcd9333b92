//! Underground: light, doors, searching, traps and falls.

use super::{Activity, ExpeditionEvent, Place};
use crate::campaign::dice_bag::Subject;
use crate::campaign::health::Wound;
use crate::campaign::party::Trial;
use crate::campaign::play::{Decided, Play};
use crate::campaign::{Amount, Breach, Refusal};
use crate::content::{Boon, Supply};
use crate::names::Name;
use crate::rules::bx::exploration::{self, FLAME_FEET, Feat, LANTERN_TURNS, TORCH_TURNS};
use crate::rules::bx::trials::roll_under;
use crate::rules::effect::Effect;
use crate::rules::initiative::Side;
use crate::rules::sheet::Sheet;
use crate::rules::strike::Damage;
use crate::rules::throw::Throw;
use crate::rules::time::TURN;

fn can_light(sheet: &Sheet, supply: Supply) -> bool {
    sheet.supply(supply).is_some()
        && (supply == Supply::Torch || sheet.supply(Supply::Oil).is_some())
}

impl Play<'_> {
    pub(in crate::campaign) fn delve(&mut self, level: Option<u8>) -> Decided {
        if self.state.is_underground() && !self.state.is_beaten(Side::Foes) {
            self.forbid(Breach::FoesPresent)?;
        }
        let next = if let Place::Dungeon(level) = self.state.expedition.place {
            level.saturating_add(1)
        } else {
            1
        };
        self.emit(ExpeditionEvent::Went(Place::Dungeon(level.unwrap_or(next))));
        if self.state.light().is_none() {
            self.emit(ExpeditionEvent::Darkness);
        }
        Ok(())
    }

    /// Left to itself, it takes a lantern before a torch, from the hindmost who has one.
    pub(super) fn light(&mut self, who: Option<&Name>, supply: Option<Supply>) -> Decided {
        let supplies = [Supply::Lantern, Supply::Torch]
            .into_iter()
            .filter(|&each| supply.is_none_or(|wanted| wanted == each));
        let bearers = || {
            self.state
                .party
                .iter()
                .rev()
                .filter(|member| !member.dead && who.is_none_or(|who| *who == member.name))
        };
        let mut choices = supplies.flat_map(|supply| {
            bearers().filter_map(move |member| {
                Some((member.name.clone(), member.sheet()?.clone(), supply))
            })
        });
        let (who, sheet, supply) = choices
            .find(|(_, sheet, supply)| can_light(sheet, *supply))
            .ok_or(Refusal::NothingToLight)?;
        if self.state.light().is_none_or(|light| light.magical) {
            if self
                .state
                .living()
                .filter_map(|member| member.sheet())
                .all(|sheet| sheet.supply(Supply::Tinder).is_none())
            {
                self.forbid(Breach::NoFlame)?;
            }
            // Only in a fight does it matter how many tries it takes.
            if self.state.round() > 0 && !self.try_feat(&who, Feat::Kindling, 0)? {
                return Ok(());
            }
        }
        let (fuel, turns) = if supply == Supply::Torch {
            (Supply::Torch, TORCH_TURNS)
        } else {
            (Supply::Oil, LANTERN_TURNS)
        };
        let flame =
            Effect { boons: vec![Boon::Light(FLAME_FEET)], ..Effect::named(supply.to_string()) };
        self.afflict(&who, flame.until(Some(self.state.now.after(turns * TURN))))?;
        sheet.supply(fuel).into_iter().for_each(|fuel| self.use_up(&who, fuel));
        Ok(())
    }

    /// What was left in them is lost.
    pub(super) fn douse(&mut self) -> Decided {
        let mut any = false;
        for who in self.state.party.iter().map(|member| member.name.clone()).collect::<Vec<_>>() {
            any |= self.relieve(&who, |effect| effect.gives_light() && !effect.magical)?;
        }
        if any { Ok(()) } else { Err(Refusal::NothingLit) }
    }

    fn try_feat(&mut self, who: &Name, feat: Feat, modifier: i32) -> Decided<bool> {
        let chance = exploration::chance(&*self.creature(who)?, feat).into();
        let is_referees =
            matches!(feat, Feat::Listening | Feat::SecretDoors | Feat::RoomTraps | Feat::Springing);
        let dice = &mut if is_referees {
            self.dice(Subject::Exploration)
        } else {
            self.dice_of(who, Subject::Exploration)
        };
        let check = roll_under((1, 6), chance, modifier, dice)?;
        Ok(self.note_trial(who, Trial::Feat(feat), check))
    }

    /// A search takes a turn. At a door, the first to succeed is the last to try.
    pub(super) fn attempt(&mut self, named: &[Name], feat: Feat, modifier: i32) -> Decided {
        let mut is_open = false;
        self.each_living(named, |play, who| {
            is_open = is_open || (play.try_feat(who, feat, modifier)? && feat == Feat::Forcing);
            Ok(())
        })?;
        if matches!(feat, Feat::SecretDoors | Feat::RoomTraps) {
            self.pass(TURN, Activity::Exploring)?;
        }
        Ok(())
    }

    /// Each in turn may spring it, until one does.
    pub(super) fn trap(&mut self, named: &[Name], damage: Option<&Amount>) -> Decided {
        let mut is_sprung = false;
        self.each_living(named, |play, who| {
            if !is_sprung && play.try_feat(who, Feat::Springing, 0)? {
                is_sprung = true;
                if let Some((amount, roll)) =
                    damage.map(|damage| play.amount(damage, Subject::Exploration)).transpose()?
                {
                    play.wound(
                        who,
                        Wound { amount, roll, by: Some("a trap".into()), ..Wound::default() },
                    )?;
                }
            }
            Ok(())
        })
    }

    pub(super) fn fall(&mut self, named: &[Name], feet: u32) -> Decided {
        self.each_living(named, |play, who| {
            let throw = Throw::roll(feet / 10, 6, &mut play.dice(Subject::Exploration))?;
            play.wound(
                who,
                Wound {
                    amount: throw.total(),
                    working: Some(Damage::of(throw)),
                    by: Some("a fall".into()),
                    ..Wound::default()
                },
            )
        })
    }
}
