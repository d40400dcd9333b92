//! Building, research and domains. Each is a timer that yields something when it rings.

use crate::campaign::action::{Building, Research, Subject};
use crate::campaign::event::{HealthEvent, Holder, How, PartyEvent, SpellChange, TownEvent};
use crate::campaign::resolver::{Decided, Resolver};
use crate::campaign::state::StreamId;
use crate::campaign::{Refusal, Violation};
use crate::content::follower::Trait;
use crate::content::{Coin, Item, Purse, SpellList};
use crate::names::Name;
use crate::rules::Game;
use crate::rules::creature::CreatureId;
use crate::rules::effect::{Effect, Repeat};
use crate::rules::sheet::SpellCopy;
use crate::rules::throw::Throw;
use crate::rules::time::DAY;
use crate::rules::work::{Estimate, Product, Work};

fn timer(work: Work, name: Name) -> Effect {
    Effect { work: Some(Box::new(work)), ..Effect::named(name) }
}

impl Resolver<'_> {
    fn begin_work(&mut self, work: Work, Estimate { gold, days }: Estimate) -> Decided {
        let Work { who, name, .. } = work.clone();
        // A timer takes the place of any of its name.
        let mut names =
            [name.clone()].into_iter().chain((2..).map(|number| format!("{name} {number}").into()));
        let free = names
            .find(|name: &Name| self.state.timers.iter().all(|timer| timer.name != *name))
            .unwrap_or_default();
        self.emit(TownEvent::WorkBegan { who, name: name.clone(), gold, days });
        self.pay_with_savings(who, gold.saturating_mul(Coin::Gp.in_copper()))?;
        self.begin_effect(
            None,
            timer(work, free).until(Some(self.state.now.after(days.max(1).saturating_mul(DAY)))),
        )
    }

    pub(super) fn build(&mut self, Building { who, name, gold }: &Building) -> Decided {
        let rules = self.part(Game::works)?;
        let needed = rules.engineers_for(*gold);
        if self.state.heads_with(Trait::Engineer) < needed {
            self.forbid(Violation::TooFewEngineers(needed))?;
        }
        let work = Work { who: *who, name: name.clone(), product: Product::Building, failure: 0 };
        self.begin_work(work, Estimate { gold: *gold, days: rules.days_to_build(*gold) })
    }

    pub(super) fn research(&mut self, research: &Research) -> Decided {
        let Research { who, name, subject, estimate, failure } = research.clone();
        let researcher = self.creature(who)?;
        let sheet = self.sheet(who)?;
        let slots = sheet.class.as_ref().map(|class| class.slots(sheet.level)).unwrap_or_default();
        let is_caster = sheet.class.as_ref().is_some_and(|class| class.magic.is_some());
        let is_alchemist =
            researcher.follower().is_some_and(|follower| follower.kind.has(Trait::Alchemist));
        let least = self.part(Game::works)?.item_making_level();
        let product = match subject {
            Subject::Spell { level } => {
                if slots.get(usize::from(level) - 1).is_none_or(|&count| count == 0) {
                    self.forbid(Violation::BeyondTheCaster {
                        who: researcher.name.clone(),
                        level,
                    })?;
                }
                Product::Spell(SpellCopy { spell: name.clone(), level, reversed: None })
            }
            Subject::Item(item) => {
                let is_potion = item
                    .magic
                    .as_ref()
                    .is_some_and(|magic| magic.class == crate::content::ItemClass::Potion);
                if !(is_caster && sheet.level >= least || is_alchemist && is_potion) {
                    self.forbid(Violation::MakesNoItems { who: researcher.name.clone(), least })?;
                }
                Product::Item(item)
            }
        };
        let who = if researcher.follower().is_some() {
            self.paymaster(researcher.employer())?
        } else {
            who
        };
        self.begin_work(Work { who, name, product, failure }, estimate)
    }

    /// Giving a domain other settlers keeps its tax day.
    pub(super) fn settle_domain(&mut self, who: CreatureId, name: &Name, settlers: u32) -> Decided {
        self.sheet(who)?;
        let gold = self.part(Game::works)?.taxes(settlers);
        let label = format!("taxes of {name}");
        let earlier = self.state.timers.iter().find(|timer| timer.name.is(&label)).cloned();
        if let Some(earlier) = earlier.as_ref().filter(|_| settlers == 0) {
            self.emit(HealthEvent::EffectEnded { who: None, name: earlier.name.clone() });
        } else if settlers == 0 {
            return Err(Refusal::Absent(name.clone()));
        }
        self.emit(TownEvent::Domain { who, name: name.clone(), settlers, gold });
        if settlers == 0 {
            return Ok(());
        }
        let date = self.state.almanac.date_at(self.state.now);
        let yearly = Repeat::Years { count: 1, month: date.month, day: date.day };
        let first = Effect { repeats: Some(yearly), ..Effect::named(label) }
            .until(Some(self.state.almanac.next(self.state.now, yearly)));
        let work = Work {
            who,
            name: name.clone(),
            product: Product::Taxes(gold * Coin::Gp.in_copper()),
            failure: 0,
        };
        self.begin_effect(None, Effect { work: Some(Box::new(work)), ..earlier.unwrap_or(first) })
    }

    /// What it yields goes to the owner's stash, since they may be far away.
    pub(in crate::campaign) fn finish_work(&mut self, work: &Work) -> Decided {
        let Work { who, name, product, failure } = work.clone();
        if !matches!(product, Product::Taxes(_)) {
            let throw = (failure > 0)
                .then(|| Throw::roll(1, 100, &mut self.dice(StreamId::Checks)))
                .transpose()?;
            let success = throw.as_ref().is_none_or(|throw| throw.total() > failure.into());
            self.emit(TownEvent::WorkEnded { who, name: name.clone(), throw, success });
            if !success {
                return Ok(());
            }
        }
        let goods = match product {
            Product::Building => return self.done(TownEvent::Built(who, name)),
            Product::Spell(copy) => {
                let class =
                    self.state.creature(who).and_then(|caster| caster.sheet()?.class.clone());
                if class.is_some_and(|class| class.magic == Some(SpellList::Arcane)) {
                    self.emit(PartyEvent::Spell { who, copy, change: SpellChange::Learnt });
                }
                return Ok(());
            }
            Product::Item(item) => vec![*item],
            Product::Taxes(copper) => {
                self.has_overflowed |= Purse::worth(copper).in_copper() != copper;
                Purse::worth(copper).held().map(|(coin, count)| Item::coins(count, coin)).collect()
            }
        };
        goods
            .into_iter()
            .for_each(|item| self.note_move(item, Holder::Nobody, Holder::Stash(who), How::Stored));
        Ok(())
    }
}
