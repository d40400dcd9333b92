//! Whether monsters fight, talk or run, and who will serve a character.

use crate::names::{Name, keywords};
use crate::rules::creature::Creature;

keywords! {
    pub(crate) enum Reaction {
        Attacks = "attacks",
        Hostile = "hostile",
        Unfriendly = "unfriendly",
        Uncertain = "uncertain",
        Unsure = "unsure",
        Indifferent = "indifferent",
        Talkative = "talkative",
        Friendly = "friendly",
        Helpful = "helpful",
    }
}

keywords! {
    /// What calls for a morale check.
    pub(crate) enum MoraleTrigger {
        FirstDeath = "first_death",
        HalfDown = "half_down",
        HalfHitPoints = "half_hit_points",
    }
}

keywords! {
    /// To an offer of work.
    pub(crate) enum OfferAnswer {
        IllWill = "ill_will",
        Refused = "refused",
        Accepted = "accepted",
        Eager = "eager",
    }
}

/// Which of the five rows a 2d6 total falls in.
pub(crate) fn reaction_row(total: i32) -> usize {
    [2, 5, 8, 11].into_iter().filter(|&end| total > end).count()
}

pub(crate) struct Following {
    pub most_retainers: u8,
    pub loyalty: u8,
}

pub(crate) trait Morale {
    fn triggers(&self) -> &[MoraleTrigger];

    /// Where morale and loyalty are saves, the stat that they are made with.
    fn stat(&self) -> Option<&Name> {
        None
    }

    /// From the worst to the best.
    fn reactions(&self) -> [Reaction; 5];

    fn reaction_modifier(&self, _speaker: &Creature) -> i32 {
        0
    }

    fn following(&self, employer: &Creature) -> Following;
}
