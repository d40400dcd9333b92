//! Searching the library as one types, slips and all.

use std::ops::RangeInclusive;

use super::{names, page};
use crate::content::Listing;
use crate::names::{fold, keywords};
use crate::narration::markup::plain_text;

keywords! {
    pub(crate) enum Shelf {
        Monster = "monster" | "monsters",
        Spell = "spell" | "spells",
        MagicItem = "magic-item" | "magic-items",
        Equipment = "equipment",
        Class = "class" | "classes",
        Rule = "rule" | "rules",
        Follower = "follower" | "followers",
        Structure = "structure" | "structures",
        Condition = "condition" | "conditions",
    }
}

impl Shelf {
    pub fn of(listing: &Listing) -> Self {
        match listing {
            Listing::Monster(_) => Self::Monster,
            Listing::Spell(_) => Self::Spell,
            Listing::MagicItem(_) => Self::MagicItem,
            Listing::Equipment(_) => Self::Equipment,
            Listing::Class(_) | Listing::Race(_) => Self::Class,
            Listing::Procedure(_) => Self::Rule,
            Listing::FollowerKind(_) => Self::Follower,
            Listing::Structure(_) => Self::Structure,
            Listing::Status(_) => Self::Condition,
        }
    }
}

pub(super) const FILTERS: [&str; 5] = ["hd", "level", "cr", "type", "class"];

struct Card {
    listing: Listing,
    /// Folded, as is the text.
    names: Vec<String>,
    text: String,
}

pub(crate) struct Index(Vec<Card>);

/// `3`, `2-4` or `5+`.
fn range(text: &str) -> Option<RangeInclusive<u8>> {
    let (least, most) = text
        .strip_suffix('+')
        .map(|least| (least, "255"))
        .or(text.split_once('-'))
        .unwrap_or((text, text));
    Some(least.parse().ok()?..=most.parse().ok()?)
}

impl Card {
    /// How far the card is from one typed word, if it is near at all.
    fn distance(&self, word: &str) -> Option<usize> {
        match (word.split_once([':', '=']), &self.listing) {
            (Some((_, "")), _) => return Some(0),
            (Some(("hd", wanted)), Listing::Monster(monster)) => {
                return range(wanted)?.contains(&monster.hd.count).then_some(0);
            }
            (Some(("level", wanted)), Listing::Spell(spell)) => {
                return range(wanted)?.contains(&spell.level).then_some(0);
            }
            (Some(("cr", wanted)), Listing::Monster(monster)) => {
                let (least, most) = wanted
                    .strip_suffix('+')
                    .map(|it| (it, "30"))
                    .or(wanted.split_once('-'))
                    .unwrap_or((wanted, wanted));
                return (least.parse().ok()?..=most.parse().ok()?)
                    .contains(&monster.block.as_ref()?.cr)
                    .then_some(0);
            }
            (Some(("type", wanted)), Listing::Monster(monster)) => {
                let kinds = monster.kinds.iter().map(ToString::to_string);
                let own = monster
                    .block
                    .as_ref()
                    .map_or_else(|| kinds.collect(), |block| vec![fold(&block.kind)]);
                return own.iter().any(|kind| kind.contains(wanted)).then_some(0);
            }
            (Some(("class", wanted)), Listing::Spell(spell)) => {
                return spell.classes.iter().any(|class| class.starts_with(wanted)).then_some(0);
            }
            (Some(_), _) => return None,
            (None, _) => {}
        }
        let length = word.chars().count();
        let slips = |name: &str| {
            let begun: String = name.chars().take(length).collect();
            strsim::osa_distance(word, &begun).min(strsim::osa_distance(word, name))
        };
        let name_words =
            self.names.iter().flat_map(|name| name.split([' ', '(', '-']).chain([&**name]));
        match name_words.map(slips).min().filter(|&slips| slips <= length / 4) {
            Some(0) => Some(0),
            _ if self.names.iter().any(|name| name.replace(' ', "").contains(word)) => Some(1),
            Some(slips) => Some(1 + slips),
            None => (length >= 3 && self.text.contains(word)).then_some(10),
        }
    }
}

impl Index {
    pub fn new(listings: Vec<Listing>) -> Self {
        let card = |listing| Card {
            names: names(&listing).map(|name| fold(name)).collect(),
            text: fold(&plain_text(&page(&listing))),
            listing,
        };
        Self(listings.into_iter().map(card).collect())
    }

    /// The nearest first. Every word must match: a name, roughly; the text; or a filter such as `hd:3-5` or `level:2`.
    pub fn search(&self, query: &str, shelf: Option<Shelf>) -> Vec<&Listing> {
        let query: String = fold(query.trim()).chars().take(100).collect();
        let on_shelf = self
            .0
            .iter()
            .filter(|card| shelf.is_none_or(|shelf| Shelf::of(&card.listing) == shelf));
        let scored = on_shelf.filter_map(|card| {
            let distance: usize =
                query.split_whitespace().map(|word| card.distance(word)).sum::<Option<_>>()?;
            Some((
                (distance, !card.names.contains(&query), !card.names[0].starts_with(&query)),
                &card.listing,
            ))
        });
        let mut found: Vec<_> = scored.collect();
        found.sort_by_key(|&(score, _)| score);
        found.into_iter().map(|(_, listing)| listing).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Library;

    #[test]
    fn names_come_before_text_and_slips_are_forgiven() {
        let index = Index::new(Library::default().everything());
        let first =
            |query| index.search(query, None).first().map(|listing| listing.name().to_string());
        for (query, name) in [
            ("gobiln", "Goblin"),
            ("fireball", "Fire Ball"),
            ("troll", "Troll"),
            ("giant scorpoin", "Scorpion, Giant"),
        ] {
            assert_eq!(first(query).as_deref(), Some(name));
        }
        assert_eq!(first("qqqq"), None);
    }

    #[test]
    fn filters_narrow_by_kind_hit_dice_and_level() {
        let index = Index::new(Library::default().everything());
        let names = |query, shelf| {
            index
                .search(query, shelf)
                .iter()
                .map(|listing| listing.name().to_string())
                .collect::<Vec<_>>()
        };
        assert_eq!(names("hydra hd:6-7", None), ["Hydra (6)", "Hydra (7)"]);
        assert_eq!(names("level:1", None).len(), 8 + 12);
        assert_eq!(names("", Some(Shelf::Class)).len(), 7);
    }
}
