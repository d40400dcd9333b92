//! What can happen to things.

use serde::{Deserialize, Serialize};

use crate::campaign::State;
use crate::campaign::state::Stash;
use crate::content::{Coin, Item, Purse, is_default};
use crate::names::{Name, keywords};
use crate::rules::creature::CreatureId;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum GearEvent {
    Moved {
        item: Box<Item>,
        #[serde(default, skip_serializing_if = "is_default")]
        from: Holder,
        #[serde(default, skip_serializing_if = "is_default")]
        to: Holder,
        how: How,
    },
    /// The price is in copper; the purse is what is left, change included.
    Paid {
        who: CreatureId,
        price: u64,
        /// That the price was quoted in.
        #[serde(default, skip_serializing_if = "is_default")]
        coin: Coin,
        purse: Purse,
    },
    Altered {
        who: CreatureId,
        item: Box<Item>,
        change: Alteration,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Holder {
    #[default]
    Nobody,
    Ground,
    /// On the ground, and not yet known to the players.
    Hoard,
    Someone(CreatureId),
    /// What they have left in town.
    Stash(CreatureId),
    Fund,
}

keywords! {
    pub(crate) enum How {
        Given = "given",
        Bought = "bought",
        Sold = "sold",
        Earned = "earned",
        Dropped = "dropped",
        Handed = "handed",
        Taken = "taken",
        Used = "used",
        Thrown = "thrown",
        Recovered = "recovered",
        Destroyed = "destroyed",
        Found = "found",
        Stored = "stored",
        Withdrawn = "withdrawn",
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Alteration {
    Equipped(bool),
    Identified(bool),
    Name(Name),
    Count(u32),
    Weight(u32),
    /// In copper.
    Value(u64),
    Charges(u32),
    Spells(Vec<Name>),
    Note(String),
    Slots(u8),
    Quality(u8),
    /// A spell book, on this day.
    Read(u64),
    /// Its enchantment has worn down to this bonus.
    Bonus(i8),
}

impl Alteration {
    pub(crate) fn apply(&self, item: &mut Item) {
        match self.clone() {
            Self::Equipped(equipped) => item.equipped = equipped,
            Self::Identified(known) => item.unidentified = !known,
            Self::Name(name) => item.name = name,
            Self::Count(count) => item.count = count,
            Self::Weight(weight) => item.weight = weight,
            Self::Value(value) => item.value = value,
            Self::Charges(charges) => item.charges = Some(charges),
            Self::Spells(spells) => item.spells = spells,
            Self::Note(note) => item.note = note,
            Self::Slots(slots) => item.slots = Some(slots),
            Self::Quality(quality) => item.quality = Some(quality),
            Self::Read(day) => item.read_on = day,
            Self::Bonus(bonus) => item.wear_down_to(bonus),
        }
    }
}

/// Of stacks that are alike, the one that is equipped or not as `item` is.
fn position(items: &[Item], item: &Item) -> Option<usize> {
    (0..items.len())
        .filter(|&index| items[index].is_like(item))
        .min_by_key(|&index| items[index].equipped != item.equipped)
}

/// Things that change as they are used never share a stack.
fn put(items: &mut Vec<Item>, item: &Item) {
    match position(items, item)
        .filter(|_| item.charges.is_none() && item.spells.is_empty() && item.quality.is_none())
    {
        Some(index) => items[index].count = items[index].count.saturating_add(item.count),
        None => items.push(Item { equipped: false, ..item.clone() }),
    }
}

fn take(items: &mut Vec<Item>, item: &Item) {
    if let Some(index) = position(items, item) {
        items[index].count = items[index].count.saturating_sub(item.count);
    }
    items.retain(|stack| stack.count > 0);
}

impl GearEvent {
    pub(in crate::campaign) fn apply(&self, state: &mut State) {
        match self {
            Self::Moved { item, from, to, how } => {
                if let (How::Thrown, Holder::Someone(who)) = (how, from) {
                    state.change_encounter(|encounter| {
                        encounter.thrown.push((*who, (**item).clone()))
                    });
                }
                from.change(state, item, take, u32::saturating_sub);
                to.change(state, item, put, u32::saturating_add);
            }
            Self::Paid { who, purse, .. } => state.change_sheet(*who, |sheet| sheet.coins = *purse),
            Self::Altered { who, item, change } => state.change_sheet(*who, |sheet| {
                position(&sheet.items, item)
                    .into_iter()
                    .for_each(|index| change.apply(&mut sheet.items[index]));
                sheet.items.retain(|stack| stack.count > 0);
            }),
        }
    }
}

impl Holder {
    pub fn owner(self) -> Option<CreatureId> {
        if let Self::Someone(who) | Self::Stash(who) = self { Some(who) } else { None }
    }

    pub fn stash(self, state: &State) -> Option<&Stash> {
        match self {
            Self::Stash(who) => state.town.stashes.get(&who),
            Self::Fund => Some(&state.town.fund),
            Self::Nobody | Self::Ground | Self::Hoard | Self::Someone(_) => None,
        }
    }

    pub(super) fn stash_mut(self, state: &mut State) -> &mut Stash {
        if let Self::Stash(who) = self {
            state.town.stashes.entry(who).or_default()
        } else {
            &mut state.town.fund
        }
    }

    fn change(
        &self,
        state: &mut State,
        item: &Item,
        in_list: fn(&mut Vec<Item>, &Item),
        in_purse: fn(u32, u32) -> u32,
    ) {
        let change = |coins: &mut Purse, items: &mut Vec<Item>| match item.coin {
            Some(coin) => *coins = coins.with(coin, in_purse(coins.get(coin), item.count)),
            None => in_list(items, item),
        };
        match self {
            Self::Nobody => {}
            Self::Ground => in_list(&mut state.ground, item),
            Self::Hoard => in_list(&mut state.hoard, item),
            Self::Someone(who) => {
                state.change_sheet(*who, |sheet| change(&mut sheet.coins, &mut sheet.items))
            }
            Self::Stash(_) | Self::Fund => {
                let stash = self.stash_mut(state);
                change(&mut stash.coins, &mut stash.items);
            }
        }
    }

    pub(crate) fn holdings(&self, state: &State) -> Vec<Item> {
        match self {
            Self::Nobody => Vec::new(),
            Self::Ground => state.ground.clone(),
            Self::Hoard => state.hoard.clone(),
            Self::Stash(_) | Self::Fund => {
                self.stash(state).map(Stash::contents).unwrap_or_default()
            }
            Self::Someone(who) => state
                .creature(*who)
                .and_then(|who| who.sheet())
                .map_or(Vec::new(), |sheet| sheet.belongings().collect()),
        }
    }
}
