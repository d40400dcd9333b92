//! The modifiers and features that a creature has, from its nature, its conditions and its gear.

use super::creature::{Creature, Nature};
use super::effect::Effect;
use crate::content::{Condition, Deed, Feature, Item, ItemClass, MagicItem, Modifier, Rolls};
use crate::names::Name;
use crate::rules::Edge;

/// With more on than this, only the cursed ones work.
pub(crate) const MOST_RINGS: usize = 2;

/// What gives a creature a feature.
#[derive(Clone, Copy)]
pub(crate) enum Giver<'a> {
    Nature,
    Effect(&'a Effect),
    Item(&'a Item),
}

impl<'a> Giver<'a> {
    /// What to call one of its features.
    pub fn name(self, feature: &'a Feature) -> &'a Name {
        match self {
            Self::Effect(effect) if feature.name.is_empty() => &effect.name,
            Self::Item(item) if feature.name.is_empty() => &item.name,
            _ => &feature.name,
        }
    }
}

impl Creature {
    fn magic_items(&self) -> impl Iterator<Item = (&Item, &MagicItem)> {
        let items = self.sheet().map_or(&[][..], |sheet| &sheet.items);
        items.iter().filter_map(|item| Some((item, item.magic.as_deref()?)))
    }

    pub fn rings_worn(&self) -> usize {
        let rings = self.magic_items().filter(|(_, magic)| magic.class == ItemClass::Ring);
        rings.filter(|(item, _)| item.equipped).count()
    }

    fn working_items(&self) -> impl Iterator<Item = (&Item, &MagicItem)> {
        self.magic_items().filter(|(item, magic)| {
            (item.equipped || magic.carried)
                && (magic.class != ItemClass::Ring
                    || magic.cursed
                    || !magic.rarity.is_empty()
                    || self.rings_worn() <= MOST_RINGS)
        })
    }

    /// Those learnt, and those born with.
    fn innate_features(&self) -> [&[Feature]; 2] {
        match &self.nature {
            Nature::Monster(monster) => [&[], &monster.features],
            Nature::Character(sheet) => [
                sheet.class.as_ref().map_or(&[], |class| &class.features),
                sheet.race.as_ref().map_or(&[], |race| &race.features),
            ],
        }
    }

    pub fn features(&self) -> impl Iterator<Item = (Giver<'_>, &Feature)> {
        let innate =
            self.innate_features().into_iter().flatten().map(|feature| (Giver::Nature, feature));
        let laid = self.effects.iter().flat_map(|effect| {
            effect.features.iter().map(move |feature| (Giver::Effect(effect), feature))
        });
        let worn = self.working_items().flat_map(|(item, magic)| {
            magic.features.iter().map(move |feature| (Giver::Item(item), feature))
        });
        innate.chain(laid).chain(worn)
    }

    pub fn has_feature(&self, is_wanted: impl Fn(&Feature) -> bool) -> bool {
        let is_among = |features: &[Feature]| features.iter().any(&is_wanted);
        self.innate_features().into_iter().any(is_among)
            || self.effects.iter().any(|effect| is_among(&effect.features))
            || self.magic_items().any(|(_, magic)| is_among(&magic.features))
    }

    /// Those of its effects, then those of its gear and its nature.
    pub fn modifiers(&self) -> std::vec::IntoIter<Modifier> {
        let mut all = Vec::new();
        if self.is_plain() {
            return all.into_iter();
        }
        for effect in &self.effects {
            all.extend_from_slice(&effect.modifiers);
        }
        self.add_standing_modifiers(&mut all);
        all.into_iter()
    }

    fn add_standing_modifiers(&self, all: &mut Vec<Modifier>) {
        self.working_items().for_each(|(_, magic)| all.extend_from_slice(&magic.worn));
        let innate = self.innate_features().into_iter().flatten();
        all.extend(innate.filter(|it| it.is_constant()).flat_map(|it| &it.modifiers));
    }

    /// A fight asks for modifiers a thousand times, and most creatures have none.
    #[inline]
    fn is_plain(&self) -> bool {
        let varies = |features: &[Feature]| !features.iter().any(Feature::is_constant);
        self.effects.is_empty()
            && match &self.nature {
                Nature::Monster(monster) => varies(&monster.features),
                Nature::Character(sheet) => {
                    sheet.items.iter().all(|item| item.magic.is_none())
                        && sheet.class.as_ref().is_none_or(|class| varies(&class.features))
                        && sheet.race.is_none()
                }
            }
    }

    pub fn has(&self, wanted: Modifier) -> bool {
        !self.is_plain() && self.modifiers().any(|modifier| modifier == wanted)
    }

    pub fn find_modifier<T>(&self, read: impl FnMut(Modifier) -> Option<T>) -> Option<T> {
        if self.is_plain() { None } else { self.modifiers().find_map(read) }
    }

    /// Spells on one figure do not add up: the best counts, and the worst. Everything else adds to them.
    pub fn bonus(&self, kind: fn(i8) -> Modifier) -> i32 {
        self.bonus_by(|modifier| modifier.amount().filter(|&amount| kind(amount) == modifier))
    }

    /// In 5e, different spells do add up.
    pub fn bonus_in_sum(&self, kind: fn(i8) -> Modifier) -> i32 {
        self.modifiers()
            .filter_map(|it| it.amount().filter(|&amount| kind(amount) == it))
            .map(i32::from)
            .sum()
    }

    pub fn bonus_by(&self, of: impl Fn(Modifier) -> Option<i8> + Copy) -> i32 {
        if self.is_plain() {
            return 0;
        }
        let mut standing = Vec::new();
        self.add_standing_modifiers(&mut standing);
        let mut sum: i32 = standing.into_iter().filter_map(of).map(i32::from).sum();
        let mut worst = 0;
        let mut best = 0;
        for effect in &self.effects {
            for amount in effect.modifiers.iter().copied().filter_map(of).map(i32::from) {
                if effect.stacks {
                    sum = sum.saturating_add(amount);
                } else {
                    worst = amount.min(worst);
                    best = amount.max(best);
                }
            }
        }
        sum.saturating_add(worst + best)
    }

    /// What the referee gave, with what its own modifiers say of such rolls.
    pub fn edge(&self, given: Edge, rolls: Rolls) -> Edge {
        given.with(self.has(Modifier::Advantage(rolls)), self.has(Modifier::Disadvantage(rolls)))
    }

    pub fn damage_bonus(&self) -> i32 {
        let by_level = |modifier| {
            if let Modifier::DamagePerLevel(each) = modifier { i32::from(each) } else { 0 }
        };
        self.bonus(Modifier::Damage)
            + self.modifiers().map(by_level).sum::<i32>() * i32::from(self.hit_dice().count)
    }

    /// The name of whatever keeps it from the deed.
    pub fn prevented_from(&self, deed: Deed) -> Option<Name> {
        let cannot = Modifier::Cannot(deed);
        let effect = self.effects.iter().find(|effect| effect.modifiers.contains(&cannot));
        effect
            .map(|effect| effect.name.clone())
            .or_else(|| self.has(cannot).then(|| "its nature or gear".into()))
    }

    pub fn is_hidden_from(&self, other: &Self) -> bool {
        self.has(Modifier::Hidden)
            && !(self.is(Condition::Invisible) && other.has(Modifier::SeesInvisible))
    }

    /// Descending.
    pub fn imposed_armour_class(&self) -> Option<i32> {
        self.find_modifier(|modifier| {
            if let Modifier::ArmourIs(ac) = modifier { Some(ac.into()) } else { None }
        })
    }

    /// Its movement, given what that would be without magic or illness.
    pub fn pace_from(&self, own: u32) -> u32 {
        let lent = |modifier| if let Modifier::Speed(feet) = modifier { feet.into() } else { 0 };
        let pace = self.modifiers().map(lent).fold(own, u32::max);
        let pace = if self.has(Modifier::Haste) { pace * 2 } else { pace };
        let pace = if self.has(Modifier::HalfSpeed) { pace / 2 } else { pace };
        if self.has(Modifier::Cannot(Deed::Move)) { 0 } else { pace }
    }
}
