//! How much of a library entry the rules resolve, worked out from its data.

use super::{
    Condition, Feature, Listing, Magic, MagicItem, Moment, Monster, Outcome, Special, Spell,
};
use crate::names::keywords;

keywords! {
    pub(crate) enum Resolves {
        All = "all",
        Part = "part",
        None = "none",
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Coverage {
    pub resolves: Resolves,
    /// What the referee still does.
    pub left: String,
}

impl Coverage {
    /// For the entry that uses it.
    pub fn remark(&self) -> String {
        if self.left.is_empty() {
            String::new()
        } else {
            format!("Left to the referee: {}", self.left)
        }
    }

    fn of(acts: bool, left: &str, about: &str) -> Self {
        match (acts, left) {
            (false, _) => Self { resolves: Resolves::None, left: about.to_owned() },
            (true, "") => Self { resolves: Resolves::All, left: String::new() },
            (true, _) => Self { resolves: Resolves::Part, left: left.to_owned() },
        }
    }
}

/// A timer, a remark and a list that leads to nothing else are not rules.
fn acts(outcomes: &[Outcome]) -> bool {
    Outcome::any(outcomes, &|outcome| match outcome {
        Outcome::Lasting(status) => status.acts(),
        Outcome::Tell(_)
        | Outcome::See(_)
        | Outcome::If(..)
        | Outcome::IfElse(..)
        | Outcome::To(..)
        | Outcome::Magic(_) => false,
        _ => true,
    })
}

/// These conditions are only marked on a creature. What they mean is in the text.
fn only_marks(outcome: &Outcome) -> bool {
    use Condition::{Charmed, Cursed, Diseased, Exhausted, Poisoned};
    let (Outcome::Inflict(condition) | Outcome::Afflict { condition, .. }) = outcome else {
        return false;
    };
    [Charmed, Cursed, Diseased, Exhausted, Poisoned].contains(condition)
}

impl Magic {
    fn acts(&self) -> bool {
        acts(&self.does) || self.save.is_some() && !self.does.is_empty()
    }

    fn left_or<'a>(&'a self, about: &'a str) -> &'a str {
        let summons = |it: &Outcome| matches!(it, Outcome::Summon(..) | Outcome::SummonByLevel(_));
        match self.left.as_str() {
            "" if Outcome::any(&self.does, &only_marks) => about,
            "" if Outcome::any(&self.does, &summons) => {
                "What it brings, once the encounter is over."
            }
            left => left,
        }
    }

    pub fn coverage(&self, about: &str) -> Coverage {
        Coverage::of(self.acts(), self.left_or(about), about)
    }
}

impl Spell {
    /// Of both its forms.
    pub fn coverage(&self) -> Coverage {
        let own = self.magic.coverage(&self.about);
        let Some(form) = &self.reversed else { return own };
        let other = form.magic.coverage(&form.about);
        let reversed = if other.left.is_empty() {
            String::new()
        } else {
            format!("{}: {}", form.name, other.left)
        };
        Coverage {
            resolves: if own.resolves == other.resolves { own.resolves } else { Resolves::Part },
            left: format!("{} {reversed}", own.left).trim().to_owned(),
        }
    }
}

impl MagicItem {
    pub fn coverage(&self) -> Coverage {
        let is_rule = |feature: &Feature| feature.on.is_none() || acts(&feature.does);
        let acts = self.bonus != 0
            || self.spells > 0
            || self.cursed_ac.is_some()
            || !(self.versus.is_empty() && self.worn.is_empty() && self.damage_types.is_empty())
            || self.features.iter().any(is_rule)
            || self.magic.acts();
        Coverage::of(acts, self.magic.left_or(&self.about), &self.about)
    }
}

impl Monster {
    /// Whether a feature takes the place of that special.
    pub fn resolves(&self, special: &Special) -> bool {
        self.features.iter().any(|feature| feature.name == special.1)
    }

    /// The specials that the referee must rule on in a fight.
    pub fn rulings(&self) -> impl Iterator<Item = &Special> {
        self.specials.iter().filter(|special| {
            let sees =
                |outcome: &Outcome| matches!(outcome, Outcome::See(name) if *name == special.1);
            let riders = self.attacks.iter().flatten().map(|blow| &blow.riders);
            let features = self.features.iter().map(|feature| &feature.does);
            let is_of_a_fight = !matches!(special.0, Moment::Lore | Moment::Scene | Moment::Spoils);
            is_of_a_fight && !self.resolves(special)
                || riders.chain(features).any(|outcomes| Outcome::any(outcomes, &sees))
        })
    }

    /// As to what it does in a fight. Its figures always play, so it is never `none`.
    pub fn coverage(&self) -> Coverage {
        let left: Vec<_> =
            self.rulings().map(|special| format!("{}: {}", special.1, special.2)).collect();
        Coverage::of(true, &left.join(" "), "")
    }
}

impl Listing {
    pub fn coverage(&self) -> Coverage {
        match self {
            Self::Monster(monster) => monster.coverage(),
            Self::Spell(spell) => spell.coverage(),
            Self::MagicItem(item) => item.coverage(),
            Self::Status(status) => Coverage::of(status.acts(), "", &status.about),
            // These are figures, or tell of rules that commands play. Their notes are the referee's.
            Self::Equipment(row) => Coverage::of(true, &row.about, ""),
            Self::FollowerKind(kind) => Coverage::of(true, &kind.about, ""),
            Self::Structure(structure) => Coverage::of(true, &structure.about, ""),
            Self::Class(class) => Coverage::of(true, &class.about, ""),
            Self::Race(race) => Coverage::of(true, &race.about, ""),
            Self::Procedure(_) => Coverage::of(false, "", "It is a summary to read."),
        }
    }
}
