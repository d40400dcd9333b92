//! Commands of life between adventures.

use std::sync::Arc;

use crate::campaign::event::Holder;
use crate::content::Item;
use crate::content::follower::FollowerKind;
use crate::names::Name;
use crate::rules::creature::CreatureId;
use crate::rules::work::Estimate;

#[derive(Clone, Debug)]
pub(crate) enum TownAction {
    /// Without an amount of gold, it is rolled.
    Carouse {
        who: Vec<CreatureId>,
        gold: Option<u32>,
    },
    Store {
        who: CreatureId,
        items: Vec<Item>,
        to: Holder,
    },
    Withdraw {
        who: CreatureId,
        items: Vec<Item>,
        from: Holder,
    },
    /// For each character, in copper for a month.
    Upkeep(u64),
    Downtime(u64),
    Hire(Hiring),
    Terms {
        who: CreatureId,
        count: u32,
        wage: u64,
    },
    Build(Building),
    Research(Research),
    Domain {
        who: CreatureId,
        name: Name,
        settlers: u32,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Hiring {
    pub name: Name,
    pub kind: Arc<FollowerKind>,
    pub count: u32,
    /// Of each, in copper for a month.
    pub wage: u64,
    pub hp: Option<i32>,
    pub employer: Option<CreatureId>,
    /// Whether the employer pays its price.
    pub is_bought: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Building {
    pub who: CreatureId,
    pub name: Name,
    pub gold: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Research {
    pub who: CreatureId,
    pub name: Name,
    pub subject: Subject,
    pub estimate: Estimate,
    /// In 100.
    pub failure: u8,
}

#[derive(Clone, Debug)]
pub(crate) enum Subject {
    Spell { level: u8 },
    Item(Box<Item>),
}
