//! Anyone with hit points.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::effect::Effect;
use super::initiative::Side;
use super::sheet::Sheet;
use super::time::Time;
use super::track::{Track, Tracks};
use crate::content::{
    Ability, Alignment, Condition, Defence, HitDice, KeptDigest, Kind, Modifier, Monster, Saves,
    SpellList, Talent, is_default,
};
use crate::names::{Name, keywords};

/// Tells one creature from another for good, whatever they are called. The first is 1.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub(crate) struct CreatureId(u32);

/// A usual side fits without an allocation.
pub(crate) type Ids = SmallVec<[CreatureId; 8]>;

impl From<CreatureId> for Ids {
    #[inline]
    fn from(id: CreatureId) -> Self {
        Self::from_slice(&[id])
    }
}

#[inline]
pub(crate) fn ids<'a>(creatures: impl Iterator<Item = &'a Arc<Creature>>) -> Ids {
    let mut ids = Ids::new();
    creatures.for_each(|creature| ids.push(creature.id));
    ids
}

impl CreatureId {
    pub fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }

    /// Huge if it is not later.
    #[inline]
    pub fn since(self, earlier: Self) -> usize {
        self.0.wrapping_sub(earlier.0) as usize
    }
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Creature {
    pub id: CreatureId,
    pub name: Name,
    pub hp: i32,
    pub max_hp: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub dead: bool,
    /// Lost before any real hit point is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub temp_hp: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub overrides: Overrides,
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<Effect>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fight: Fight,
    /// Uses of what is limited, and other things remembered, each until some time.
    #[serde(default, skip_serializing_if = "is_default")]
    pub recent: Vec<(Name, Time)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tracks: Tracks,
    pub nature: Nature,
}

/// Each change copies a creature. Its lists are nearly always empty, and `Vec::clone` takes long to see that.
impl Clone for Creature {
    fn clone(&self) -> Self {
        #[inline]
        fn copy<T: Clone>(list: &[T]) -> Vec<T> {
            if list.is_empty() { Vec::new() } else { list.to_vec() }
        }
        let fight = Fight {
            declared: self.fight.declared.clone(),
            spent: copy(&self.fight.spent),
            before_blow: self.fight.before_blow.clone(),
            ..self.fight
        };
        Self {
            name: self.name.clone(),
            effects: copy(&self.effects),
            fight,
            recent: copy(&self.recent),
            tracks: self.tracks.clone(),
            nature: self.nature.clone(),
            ..*self
        }
    }
}

/// What is known of a creature only while an encounter lasts. Rounds count from 1, so 0 is never.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Fight {
    /// A monster on the party's side.
    #[serde(skip_serializing_if = "is_default")]
    pub ally: bool,
    /// The last round in which it acted.
    #[serde(skip_serializing_if = "is_default")]
    pub acted: u32,
    /// The round in which it dropped out of the front rank.
    #[serde(skip_serializing_if = "is_default")]
    pub fell: u32,
    /// The last round in which it loosed a weapon that must be reloaded.
    #[serde(skip_serializing_if = "is_default")]
    pub fired: Option<u32>,
    /// The spell that it is about to cast.
    #[serde(skip_serializing_if = "is_default")]
    pub declared: Option<Name>,
    #[serde(skip_serializing_if = "is_default")]
    pub breaths: u8,
    /// Where one roll lasts the whole fight.
    #[serde(skip_serializing_if = "is_default")]
    pub initiative: Option<i32>,
    /// When it was first wounded, if it regenerates.
    #[serde(skip_serializing_if = "is_default")]
    pub hurt_at: Option<Time>,
    /// Damage that it cannot regenerate.
    #[serde(skip_serializing_if = "is_default")]
    pub lasting_damage: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub morale_due: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub morale_passes: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub broken: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub departed: Option<Departure>,
    /// The spells that a monster has cast or lost.
    #[serde(skip_serializing_if = "is_default")]
    pub spent: Vec<Name>,
    /// The last round in which a monster with spells was hit or failed a save.
    #[serde(skip_serializing_if = "is_default")]
    pub disturbed: u32,
    /// Damage from blows that count it, as a lycanthrope's do.
    #[serde(skip_serializing_if = "is_default")]
    pub mauled: i32,
    /// The last round in which it was hit, and the worst blow of that round, where only that one counts.
    #[serde(skip_serializing_if = "is_default")]
    pub worst: (u32, i32),
    /// Kept while a shield could still take the last blow back.
    #[serde(skip_serializing_if = "is_default")]
    pub before_blow: Option<Box<BeforeBlow>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct BeforeBlow {
    pub hp: i32,
    pub max_hp: i32,
    pub level: u8,
    pub xp: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<Effect>,
}

keywords! {
    /// How a creature left a fight alive.
    pub(crate) enum Departure {
        Fled = "fled",
        Surrendered = "surrendered",
        Turned = "turned",
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Nature {
    Character(Arc<Sheet>),
    Monster(Arc<Monster>),
}

/// Figures that the referee has set, in place of what the rules would work out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Overrides {
    #[serde(skip_serializing_if = "is_default")]
    pub ac: Option<i8>,
    #[serde(skip_serializing_if = "is_default")]
    pub thac0: Option<i8>,
    #[serde(skip_serializing_if = "is_default")]
    pub saves: Option<Saves>,
    #[serde(skip_serializing_if = "is_default")]
    pub attack: Option<i8>,
    #[serde(skip_serializing_if = "is_default")]
    pub movement: Option<u16>,
    #[serde(skip_serializing_if = "is_default")]
    pub initiative: Option<i8>,
}

impl Creature {
    pub fn new(id: CreatureId, name: Name, hp: i32, nature: Nature) -> Self {
        let tracks = match &nature {
            Nature::Monster(it) if let Some(block) = &it.block => {
                super::proficiency::tracks_of(block)
            }
            Nature::Monster(it) => {
                it.stats.iter().map(|(name, &value)| (name.clone(), Track::full(value))).collect()
            }
            Nature::Character(_) => Tracks::new(),
        };
        Self {
            id,
            name,
            hp,
            max_hp: hp,
            dead: false,
            temp_hp: 0,
            overrides: Overrides::default(),
            effects: Vec::new(),
            fight: Fight::default(),
            recent: Vec::new(),
            tracks,
            nature,
        }
    }

    #[inline]
    pub fn sheet(&self) -> Option<&Arc<Sheet>> {
        if let Nature::Character(sheet) = &self.nature { Some(sheet) } else { None }
    }

    pub fn sheet_mut(&mut self) -> Option<&mut Sheet> {
        let Nature::Character(sheet) = &mut self.nature else { return None };
        let sheet = Arc::make_mut(sheet);
        sheet.digest = KeptDigest::default();
        Some(sheet)
    }

    #[inline]
    pub fn monster(&self) -> Option<&Arc<Monster>> {
        if let Nature::Monster(monster) = &self.nature { Some(monster) } else { None }
    }

    pub fn monster_mut(&mut self) -> Option<&mut Monster> {
        let Nature::Monster(monster) = &mut self.nature else { return None };
        let monster = Arc::make_mut(monster);
        monster.digest = KeptDigest::default();
        Some(monster)
    }

    /// With any magic that changes it. A monster without scores counts as average.
    #[inline]
    pub fn score(&self, ability: Ability) -> i8 {
        let own = match &self.nature {
            Nature::Character(sheet) => sheet.scores[ability],
            Nature::Monster(monster) => monster.block.as_ref().map_or(10, |it| it.scores[ability]),
        };
        if self.is_plain() {
            return own;
        }
        let given = self.find_modifier(|modifier| match (modifier, ability) {
            (Modifier::Strength(score), Ability::Str) => Some(score),
            _ => None,
        });
        // A giant's strength never weakens anyone, though a cursed thing may.
        self.modifiers().fold(
            given.map_or(own, |score| if score > 18 { score.max(own) } else { score }),
            |score, modifier| match modifier {
                Modifier::Score(changed, by) if changed == ability => {
                    score.saturating_add(by).max(0)
                }
                _ => score,
            },
        )
    }

    /// A character counts a Hit Die for each level.
    #[inline]
    pub fn hit_dice(&self) -> HitDice {
        match &self.nature {
            Nature::Monster(monster) => monster.hd,
            Nature::Character(sheet) => HitDice { count: sheet.level, ..HitDice::default() },
        }
    }

    /// Wards work against creatures of another alignment, which any may be whose own is not known.
    pub fn wards_apply(&self, against: &Self) -> bool {
        self.alignment().is_none() || self.alignment() != against.alignment()
    }

    #[inline]
    pub fn is(&self, condition: Condition) -> bool {
        self.effects.iter().any(|effect| effect.condition == Some(condition))
    }

    #[inline]
    pub fn side(&self) -> Side {
        if self.monster().is_none() || self.fight.ally { Side::Party } else { Side::Foes }
    }

    #[inline]
    pub fn is_helpless(&self) -> bool {
        self.effects.iter().any(|effect| effect.condition.is_some_and(Condition::is_helpless))
    }

    /// Alive, and still in the fight.
    #[inline]
    pub fn is_present(&self) -> bool {
        !self.dead && self.fight.departed.is_none()
    }

    #[inline]
    pub fn is_able(&self) -> bool {
        self.is_present() && !self.is_helpless()
    }

    /// Killed, routed, captured or otherwise overcome.
    #[inline]
    pub fn is_defeated(&self) -> bool {
        !self.is_able()
            || self.fight.broken
            || self.is(Condition::Charmed)
            || self.has(Modifier::Flees)
    }

    #[inline]
    pub fn has_acted(&self, round: u32) -> bool {
        self.fight.acted == round && self.fight.declared.is_none()
    }

    /// Whether the two have the very same sheet or stat block.
    #[inline]
    pub fn shares_nature(&self, other: &Self) -> bool {
        match (&self.nature, &other.nature) {
            (Nature::Character(one), Nature::Character(two)) => Arc::ptr_eq(one, two),
            (Nature::Monster(one), Nature::Monster(two)) => Arc::ptr_eq(one, two),
            _ => false,
        }
    }

    /// All else that a blow asks about, but for wounds.
    pub fn bears_the_same(&self, other: &Self) -> bool {
        let is_bare = |it: &Self| it.effects.is_empty() && it.tracks.is_empty();
        self.overrides == other.overrides
            && (is_bare(self) && is_bare(other)
                || self.effects == other.effects && self.tracks == other.tracks)
    }

    /// Dead, but about to get up again.
    pub fn is_rising(&self) -> bool {
        self.effects.iter().any(Effect::is_rising)
    }

    /// Bears an effect, such as a slow poison, that kills when it ends.
    pub fn is_doomed(&self) -> bool {
        self.effects.iter().any(Effect::is_fatal)
    }

    #[inline]
    pub fn checks_morale(&self) -> bool {
        let can_fear =
            self.monster().is_some_and(|monster| monster.morale != Some(Monster::FEARLESS));
        can_fear && self.is_able() && !self.fight.broken && self.fight.morale_passes < 2
    }

    #[inline]
    pub fn regeneration(&self) -> Option<&Defence> {
        self.defences().iter().find(|defence| matches!(defence, Defence::Regenerates { .. }))
    }

    /// How often it has done this lately.
    pub fn times_lately(&self, name: &str, now: Time) -> usize {
        self.recent.iter().filter(|(each, until)| *until > now && each.is(name)).count()
    }

    /// A monster's spells that are still to be cast.
    #[inline]
    pub fn spells_left(&self) -> Vec<Name> {
        let Some(monster) = self.monster().filter(|it| !it.spells.is_empty()) else {
            return Vec::new();
        };
        let mut left = monster.spells.clone();
        for spent in &self.fight.spent {
            left.iter()
                .position(|spell| spell.is(spent))
                .into_iter()
                .for_each(|at| _ = left.remove(at));
        }
        left
    }

    pub fn spell_list(&self) -> Option<SpellList> {
        match &self.nature {
            // 5e has one list.
            Nature::Character(sheet) if sheet.class.is_none() => {
                sheet.spells.memorised.first().map(|_| SpellList::Arcane)
            }
            Nature::Character(sheet) => sheet.class.as_ref()?.magic,
            Nature::Monster(monster) => {
                monster.casts.or(self.is_kind(Kind::SpellUser).then_some(SpellList::Arcane))
            }
        }
    }

    #[inline]
    pub fn defences(&self) -> &[Defence] {
        match &self.nature {
            Nature::Monster(monster) => &monster.defences,
            Nature::Character(sheet) => &sheet.training.defences,
        }
    }

    pub fn is_kind(&self, kind: Kind) -> bool {
        match (&self.nature, kind) {
            (Nature::Monster(monster), Kind::SpellUser) if !monster.spells.is_empty() => true,
            (Nature::Monster(monster), _) => monster.kinds.contains(&kind),
            (Nature::Character(sheet), _)
                if sheet.class.iter().any(|class| class.kinds.contains(&kind))
                    || sheet.race.iter().any(|race| race.kinds.contains(&kind)) =>
            {
                true
            }
            (Nature::Character(_), Kind::Person) => true,
            (Nature::Character(sheet), Kind::Elf) => sheet.has(Talent::ImmuneToGhouls),
            (Nature::Character(sheet), Kind::SpellUser) => {
                sheet.class.as_ref().is_some_and(|class| class.magic.is_some())
            }
            (Nature::Character(sheet), Kind::Small) => {
                sheet.talents().any(|talent| matches!(talent, Talent::ArmourAgainstLarge(_)))
            }
            (Nature::Character(_), _) => false,
        }
    }

    /// Only where it is certain.
    pub fn alignment(&self) -> Option<Alignment> {
        match &self.nature {
            Nature::Character(sheet) => sheet.alignment,
            Nature::Monster(monster) => {
                monster.alignment.first().copied().filter(|_| monster.alignment.len() == 1)
            }
        }
    }
}
