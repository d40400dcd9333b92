//! What the players see of things. They know an unidentified one by its looks, and one given in secret not at all.

use super::Witness;
use crate::campaign::event::{Alteration, GearEvent, Holder, How};
use crate::campaign::{Entry, Event};
use crate::content::Item;
use crate::names::Name;
use crate::rules::creature::CreatureId;

impl Witness {
    /// The holder's stack, as the players know it, that is truly this item.
    fn known_stack(&self, holder: Holder, item: &Item) -> Option<Item> {
        let stacks = holder.holdings(&self.known);
        let disguises = self.disguises.iter().rev().filter(|(real, _)| real.is_like(item));
        let mut forms = disguises.map(|(_, seeming)| seeming.clone()).chain([item.as_it_looks()]);
        forms
            .find_map(|form| {
                stacks
                    .iter()
                    .filter(|stack| stack.is_like(&form))
                    .min_by_key(|stack| stack.equipped != item.equipped)
            })
            .cloned()
    }

    /// What they would call the thing of that true name, if `who` carries one.
    pub(super) fn look_of(&self, who: CreatureId, name: &Name) -> Option<Name> {
        let carried = &self.truth.creature(who)?.sheet()?.items;
        let item = carried
            .iter()
            .filter(|item| item.name == *name)
            .max_by_key(|item| item.unidentified)?;
        Some(
            self.known_stack(Holder::Someone(who), item)
                .map_or("something".into(), |stack| stack.name),
        )
    }

    pub(super) fn uses_an_unknown_item(&self, entry: &Entry) -> bool {
        let is_unknown = |who: CreatureId, item: &Item| {
            self.known_stack(Holder::Someone(who), item)
                .is_none_or(|stack| stack.unidentified || !stack.is_like(item))
        };
        // What is spent comes before the use, and what the use destroys comes after.
        let Some(used) = entry.events.iter().position(|event| matches!(event, Event::Invoked(_)))
        else {
            return false;
        };
        entry.events[..=used].iter().any(|event| {
            if let Event::Gear(
                GearEvent::Moved { item, from: Holder::Someone(who), .. }
                | GearEvent::Altered { who, item, .. },
            ) = event
            {
                return is_unknown(*who, item);
            }
            let Event::Invoked(used) = event else { return false };
            let carried = Holder::Someone(used.who).holdings(&self.truth);
            used.is_item
                && carried.iter().any(|item| item.name == used.name && is_unknown(used.who, item))
        })
    }

    pub(super) fn secret_gear(&mut self, event: &GearEvent) {
        let GearEvent::Altered { who, item, change } = event else { return };
        let Some(stack) = self.known_stack(Holder::Someone(*who), item) else { return };
        let mut altered = (**item).clone();
        change.apply(&mut altered);
        if *change == Alteration::Identified(false) {
            self.replace_stack(*who, &stack, altered.as_it_looks());
        } else if !altered.is_like(item) {
            self.disguises.push((altered, stack));
        }
    }

    fn replace_stack(&mut self, who: CreatureId, stack: &Item, with: Item) {
        self.known.change_sheet(who, |sheet| {
            let Some(own) = sheet.items.iter_mut().find(|own| *own == stack) else { return };
            // Things that look alike share a stack, and only some of them may be meant.
            if own.count > with.count {
                own.count -= with.count;
                sheet.items.push(with);
            } else {
                *own = Item { count: own.count, equipped: own.equipped, ..with };
            }
        });
    }

    pub(super) fn gear(&mut self, event: &GearEvent) {
        match event {
            GearEvent::Moved { item, from, to, how } => {
                let seen = self.seen_moving(item, *from, *to, *how);
                if *how == How::Sold {
                    self.entry.hides_takings = seen.is_none();
                }
                let Some(seen) = seen else { return };
                self.show(GearEvent::Moved {
                    item: Box::new(seen),
                    from: *from,
                    to: *to,
                    how: *how,
                });
            }
            &GearEvent::Paid { who, price, coin, .. } => {
                let purse = self
                    .known
                    .creature(who)
                    .and_then(|payer| payer.sheet()?.coins.after_paying(price));
                self.show(GearEvent::Paid { who, price, coin, purse: purse.unwrap_or_default() });
            }
            GearEvent::Altered { who, item, change } => self.altered(*who, item, change),
        }
    }

    fn seen_moving(&self, item: &Item, from: Holder, to: Holder, how: How) -> Option<Item> {
        match (from, to, how) {
            (_, Holder::Hoard, _) | (Holder::Hoard, Holder::Nobody, _) => None,
            (Holder::Nobody, Holder::Stash(_), _) if self.entry.hides_yield => None,
            (_, _, How::Earned) if self.entry.hides_takings => None,
            (_, _, How::Recovered) => {
                let mut forms = self
                    .disguises
                    .iter()
                    .filter(|(real, _)| real.is_like(item))
                    .map(|(_, seeming)| seeming.counted(1))
                    .chain([item.as_it_looks()]);
                let thrown = &self.known.encounter.as_ref()?.thrown;
                forms.find(|form| thrown.iter().any(|(_, seen)| seen.is_like(form)))
            }
            (Holder::Nobody | Holder::Hoard, ..) => Some(item.as_it_looks()),
            (Holder::Ground | Holder::Someone(_) | Holder::Stash(_) | Holder::Fund, ..) => {
                self.known_stack(from, item).map(|stack| stack.counted(stack.count.min(item.count)))
            }
        }
    }

    fn altered(&mut self, who: CreatureId, item: &Item, change: &Alteration) {
        let stack = self.known_stack(Holder::Someone(who), item);
        let mut altered = item.clone();
        change.apply(&mut altered);
        let shown = |item: &Item| GearEvent::Altered {
            who,
            item: Box::new(item.clone()),
            change: change.clone(),
        };
        match (stack, change) {
            (None, Alteration::Identified(true)) => {
                self.known.change_sheet(who, |sheet| sheet.items.push(altered));
                self.show(shown(item));
            }
            (Some(stack), Alteration::Identified(known)) => {
                self.replace_stack(who, &stack, altered.as_it_looks());
                if *known {
                    self.show(shown(item));
                }
            }
            (None, _) => {}
            (Some(stack), Alteration::Equipped(_)) => self.show(shown(&stack)),
            (Some(stack), _) if stack.unidentified || !stack.is_like(item) => {
                self.disguises.push((altered, stack))
            }
            (Some(stack), _) => self.show(shown(&stack)),
        }
    }
}
