//! Wounds, healing and death.

use super::{HealthEvent, HpChange};
use crate::campaign::dice_bag::Subject;
use crate::campaign::play::{Decided, Play};
use crate::campaign::{Amount, Breach};
use crate::names::Name;

impl Play<'_> {
    /// The dice are rolled once for everyone named.
    pub(super) fn damage(&mut self, targets: &[Name], amount: &Amount) -> Decided {
        let (by, mut roll) = self.amount(amount, Subject::Combat)?;
        for who in targets {
            let creature = self.creature(who)?;
            if creature.dead {
                self.forbid(Breach::Dead(who.clone()))?;
            }
            let hp = creature.hp.saturating_sub(by).max(0);
            self.emit(HealthEvent::Wounded(HpChange {
                who: who.clone(),
                by,
                hp,
                roll: roll.take(),
            }));
            if hp == 0 && !creature.dead {
                self.kill(who, None)?;
            }
        }
        Ok(())
    }

    pub(super) fn heal(&mut self, targets: &[Name], amount: &Amount) -> Decided {
        let (most, mut roll) = self.amount(amount, Subject::Combat)?;
        for who in targets {
            let creature = self.creature(who)?;
            if creature.dead {
                self.forbid(Breach::Dead(who.clone()))?;
            }
            let hp = creature.hp.saturating_add(most).min(creature.max_hp);
            let by = hp.saturating_sub(creature.hp);
            self.emit(HealthEvent::Healed(HpChange {
                who: who.clone(),
                by,
                hp,
                roll: roll.take(),
            }));
            if creature.dead && hp > 0 {
                self.emit(HealthEvent::Revived(who.clone()));
            }
        }
        Ok(())
    }
}

impl Play<'_> {
    pub(in crate::campaign) fn kill(&mut self, who: &Name, by: Option<&Name>) -> Decided {
        self.emit(HealthEvent::Died { who: who.clone(), by: by.cloned() });
        Ok(())
    }
}
