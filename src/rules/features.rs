//! The modifiers and features that a creature has, from its nature, its conditions and its gear.

use super::creature::{Creature, Nature};
use super::effect::Effect;
use crate::content::{
    Condition, Deed, Digest, Feature, Item, ItemClass, MagicItem, Modifier, Rolls, Trigger,
};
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

    /// The same features, for where an iterator would be felt.
    #[inline]
    pub fn each_feature<'a>(&'a self, mut visit: impl FnMut(Giver<'a>, &'a Feature)) {
        match self.monster().filter(|_| self.effects.is_empty()) {
            Some(monster) => monster.features.iter().for_each(|it| visit(Giver::Nature, it)),
            None => self.features().for_each(|(giver, feature)| visit(giver, feature)),
        }
    }

    #[inline]
    fn digest(&self) -> &Digest {
        let kept = match &self.nature {
            Nature::Monster(monster) => &monster.digest,
            Nature::Character(sheet) => &sheet.digest,
        };
        kept.0.get_or_init(|| self.gather_digest())
    }

    #[cold]
    fn gather_digest(&self) -> Digest {
        let mut digest = Digest::default();
        for (_, magic) in self.working_items() {
            digest.constant.extend(&magic.worn);
            magic.features.iter().for_each(|feature| digest.add(feature));
        }
        for feature in self.innate_features().into_iter().flatten() {
            digest.constant.extend(feature.modifiers.iter().filter(|_| feature.is_constant()));
            digest.add(feature);
        }
        digest
    }

    fn has_laid_feature(&self, is_wanted: &dyn Fn(&Feature) -> bool) -> bool {
        self.effects.iter().any(|effect| effect.features.iter().any(is_wanted))
    }

    #[inline]
    pub fn answers_to(&self, trigger: Trigger) -> bool {
        self.digest().answers_to(trigger)
            || !self.effects.is_empty() && self.has_laid_feature(&|it| it.on == Some(trigger))
    }

    #[inline]
    pub fn has_triggers(&self) -> bool {
        self.digest().has_triggers()
            || !self.effects.is_empty() && self.has_laid_feature(&|it| it.on.is_some())
    }

    /// Whether any of its features has such a modifier, on whatever occasion.
    #[inline]
    pub fn may_have(&self, is_wanted: impl Fn(&Modifier) -> bool + Copy) -> bool {
        self.digest().possible.iter().any(is_wanted)
            || !self.effects.is_empty()
                && self.has_laid_feature(&|it| it.modifiers.iter().any(is_wanted))
    }

    /// Whether any of its features has modifiers for an opponent.
    #[inline]
    pub fn imposes(&self) -> bool {
        self.digest().imposes
            || !self.effects.is_empty() && self.has_laid_feature(&|it| !it.opponent.is_empty())
    }

    /// Those of its effects, then those of its gear and its nature.
    #[inline]
    pub fn modifiers(&self) -> impl Iterator<Item = Modifier> {
        let mut effects = self.effects.iter();
        let mut laid = [].iter();
        let mut constant = self.digest().constant.iter();
        std::iter::from_fn(move || {
            while laid.as_slice().is_empty()
                && let Some(effect) = effects.next()
            {
                laid = effect.modifiers.iter();
            }
            laid.next().or_else(|| constant.next()).copied()
        })
    }

    /// Most creatures have no modifiers.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.effects.is_empty() && self.digest().constant.is_empty()
    }

    #[inline]
    pub fn has(&self, wanted: Modifier) -> bool {
        !self.is_plain() && self.has_among_all(wanted)
    }

    #[inline(never)]
    fn has_among_all(&self, wanted: Modifier) -> bool {
        self.modifiers().any(|modifier| modifier == wanted)
    }

    #[inline]
    pub fn find_modifier<T>(&self, read: impl FnMut(Modifier) -> Option<T>) -> Option<T> {
        self.modifiers().find_map(read)
    }

    /// Spells on one figure do not add up: the best counts, and the worst. Everything else adds to them.
    #[inline]
    pub fn bonus(&self, kind: fn(i8) -> Modifier) -> i32 {
        if self.is_plain() {
            return 0;
        }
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
        let mut sum: i32 =
            self.digest().constant.iter().copied().filter_map(of).map(i32::from).sum();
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
    #[inline]
    pub fn edge(&self, given: Edge, rolls: Rolls) -> Edge {
        given.with(self.has(Modifier::Advantage(rolls)), self.has(Modifier::Disadvantage(rolls)))
    }

    pub fn damage_bonus(&self) -> i32 {
        if self.is_plain() {
            return 0;
        }
        let by_level = |modifier| {
            if let Modifier::DamagePerLevel(each) = modifier { i32::from(each) } else { 0 }
        };
        self.bonus(Modifier::Damage)
            + self.modifiers().map(by_level).sum::<i32>() * i32::from(self.hit_dice().count)
    }

    pub fn healed_by_magic(&self, rolled: i32) -> i32 {
        rolled.max(0) / if self.has(Modifier::HalfHealing) { 2 } else { 1 }
    }

    /// The name of whatever keeps it from the deed.
    #[inline]
    pub fn prevented_from(&self, deed: Deed) -> Option<Name> {
        let cannot = Modifier::Cannot(deed);
        self.has(cannot).then(|| {
            let effect = self.effects.iter().find(|effect| effect.modifiers.contains(&cannot));
            effect.map_or_else(|| "its nature or gear".into(), |effect| effect.name.clone())
        })
    }

    #[inline]
    pub fn is_hidden_from(&self, other: &Self) -> bool {
        self.has(Modifier::Hidden)
            && !(self.is(Condition::Invisible) && other.has(Modifier::SeesInvisible))
    }

    /// Descending.
    #[inline]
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
