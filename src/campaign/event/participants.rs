//! The creatures that an event refers to.

use super::{
    Event, ExpeditionEvent as Expedition, FightEvent as Fight, Finding, GearEvent as Gear,
    HealthEvent as Health, Holder, PartyEvent as Party, WorldEvent as World,
};
use crate::rules::creature::CreatureId;
use crate::rules::field::Field;

#[derive(Default)]
pub(crate) struct Mentions {
    /// Those who act or are acted on. The one who acts comes first.
    pub participants: Vec<CreatureId>,
    /// Those who are only listed, as in a round's order.
    pub listed: Vec<CreatureId>,
}

fn participants(ids: impl IntoIterator<Item = CreatureId>) -> Mentions {
    Mentions { participants: ids.into_iter().collect(), listed: Vec::new() }
}

fn listed(ids: impl IntoIterator<Item = CreatureId>) -> Mentions {
    Mentions { participants: Vec::new(), listed: ids.into_iter().collect() }
}

impl Event {
    pub fn mentions(&self) -> Mentions {
        match self {
            Self::Party(event) => party(event),
            Self::Health(event) => health(event),
            Self::Fight(event) => fight(event),
            Self::Expedition(event) => expedition(event),
            Self::Gear(Gear::Paid { who, .. } | Gear::Altered { who, .. }) => participants([*who]),
            Self::Gear(Gear::Moved { from, to, .. }) => {
                participants([*from, *to].into_iter().filter_map(Holder::owner))
            }
            Self::World(event) => world(event),
            Self::Town(event) => participants(event.participant()),
            Self::Invoked(invocation) => participants([invocation.who]),
            Self::Undone { .. }
            | Self::Redone { .. }
            | Self::Rolled(_)
            | Self::Noted(_)
            | Self::RuleSet { .. }
            | Self::Defined(_)
            | Self::Undefined(_)
            | Self::SpareFaces(_)
            | Self::Called(_)
            | Self::Threw(_)
            | Self::Catalogued(_)
            | Self::StatBlockRead(_)
            | Self::Solo(_)
            | Self::Book(_)
            | Self::Almanac(_)
            | Self::RuleMattered(..)
            | Self::RealDice(_)
            | Self::GameUpdated(_)
            | Self::Updated(_) => Mentions::default(),
        }
    }
}

fn party(event: &Party) -> Mentions {
    match event {
        Party::Joined { who, .. } => participants([who.id]),
        Party::Levelled(change) | Party::Drained(change) => participants([change.who]),
        Party::Corrected { who, changes } => {
            let fields = changes.iter().flat_map(|(from, to)| [from, to]);
            let employers =
                fields.filter_map(|field| if let Field::Employer(id) = field { *id } else { None });
            Mentions { participants: vec![*who], ..listed(employers) }
        }
        Party::Renamed { who, .. }
        | Party::Retired(who)
        | Party::Recalled(who)
        | Party::XpGained { who, .. }
        | Party::MayRaise(who)
        | Party::Raised(who)
        | Party::Swapped(who)
        | Party::Spell { who, .. }
        | Party::Tested { who, .. } => participants([*who]),
        Party::Tracked { who, .. } => participants(*who),
        Party::Ordered(order) => listed(order.clone()),
        Party::XpShared { .. } | Party::TheftNoticed => Mentions::default(),
    }
}

fn health(event: &Health) -> Mentions {
    match event {
        Health::Wounded(change) | Health::Healed(change) => participants([change.who]),
        Health::Died { who, .. }
        | Health::Revived(who)
        | Health::Absorbed { who, .. }
        | Health::Fated(who, _)
        | Health::Unharmed(who) => participants([*who]),
        Health::EffectBegan { who, .. } | Health::EffectEnded { who, .. } => participants(*who),
        Health::Potency(_) => Mentions::default(),
    }
}

fn fight(event: &Fight) -> Mentions {
    match event {
        Fight::Spawned { arrivals, .. } => participants(arrivals.iter().map(|arrival| arrival.id)),
        Fight::Attacked { who, target, .. } => participants([*who, *target]),
        Fight::Caught { by, who } => participants(by.iter().map(|(by, _)| by).chain(who).copied()),
        Fight::Morale { who, .. } | Fight::Departed { who, .. } => participants(who.clone()),
        Fight::Declared { who, .. }
        | Fight::Special { who, .. }
        | Fight::Triggered { who, .. }
        | Fight::Marked(who, _)
        | Fight::Repelled { who, .. } => participants([*who]),
        Fight::Reordered { steps, .. } => listed(steps.iter().flat_map(|(_, step)| step.clone())),
        Fight::Lair(_) => Mentions::default(),
        Fight::RoundBegan { standings, .. } => {
            listed(standings.iter().filter_map(|(roller, _)| roller.creature()))
        }
        Fight::Up(_, who) | Fight::Chose { who, .. } => listed(who.clone()),
        Fight::Sensed(Finding::Alignment(who, _)) => participants([*who]),
        Fight::Sensed(Finding::Magic(who, items)) => {
            listed(who.iter().copied().chain(items.iter().filter_map(|(owner, _)| *owner)))
        }
        Fight::Appearing { .. }
        | Fight::Sensed(Finding::Nothing)
        | Fight::Surprise { .. }
        | Fight::Distance { .. }
        | Fight::Reacted { .. }
        | Fight::Width(_)
        | Fight::MoraleDue(_)
        | Fight::MoraleNow
        | Fight::Flight { .. }
        | Fight::Ran(_)
        | Fight::Ended { .. } => Mentions::default(),
    }
}

fn expedition(event: &Expedition) -> Mentions {
    match event {
        Expedition::LightLow { who, .. }
        | Expedition::NoMeal(who)
        | Expedition::WagesPaid { who, .. } => participants([*who]),
        Expedition::Fed(who) => participants(who.clone()),
        Expedition::DayEnded { deprived, .. } => participants(deprived.iter().map(|&(who, _)| who)),
        Expedition::Split { purses, .. } => participants(purses.iter().map(|&(who, _)| who)),
        Expedition::Went(_)
        | Expedition::Passed(_)
        | Expedition::Rested(_)
        | Expedition::Tired
        | Expedition::Studied(_)
        | Expedition::Darkness
        | Expedition::Wandering(_)
        | Expedition::Chanced { .. }
        | Expedition::Travelled { .. }
        | Expedition::Drought(_)
        | Expedition::Stocked { .. }
        | Expedition::NoTreasure
        | Expedition::Accounts { .. }
        | Expedition::Reckoned { .. }
        | Expedition::Offered { .. } => Mentions::default(),
    }
}

fn world(event: &World) -> Mentions {
    match event {
        World::Returned { who, .. } => participants(who.iter().map(|&(who, _)| who)),
        World::Stayed { who, .. } => listed(who.clone()),
        World::Imported(_)
        | World::Founded { .. }
        | World::Added { .. }
        | World::Amended { .. }
        | World::Noted { .. }
        | World::Entered(_)
        | World::Left { .. }
        | World::NewWay
        | World::Barred(_)
        | World::Navigated(_)
        | World::Strayed(_)
        | World::Found { .. }
        | World::Opened { .. }
        | World::Heard(_)
        | World::Met { .. }
        | World::Looted(_)
        | World::Cached(..)
        | World::TrapFound(_)
        | World::TrapSprung(_) => Mentions::default(),
    }
}
