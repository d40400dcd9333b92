//! Answering the tests of features and outcomes, and the modifiers that follow from them.

use crate::content::training::Proficiency;
use crate::content::{
    Ability, Bond, DamageType, Feature, Item, Modifier, SaveKind, Sort, Test, ordinary,
    variable_name,
};
use crate::names::{Keyword, Name, fold};
use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

use smallvec::SmallVec;

use super::State;
use crate::rules::creature::{Creature, CreatureId, Nature};
use crate::rules::effect::Effect;
use crate::rules::exploration::Environment;
use crate::rules::features::Giver;
use crate::rules::sheet::Sheet;
use crate::rules::time::{DAY, HOUR};
use crate::rules::{Game, System, defences, variables};

/// From dawn.
const DAYLIGHT: u64 = 12 * HOUR;

/// The attack, spell or save that is going on. The default is none.
#[derive(Clone, Debug, Default)]
pub(crate) struct Occasion {
    /// The blow, weapon, spell or item.
    pub with: Name,
    /// That of the character whose weapon it is.
    pub wielder: Option<Arc<Sheet>>,
    /// It is a stat block's.
    pub is_blow: bool,
    pub damage_types: Vec<DamageType>,
    pub is_spell: bool,
    pub is_alone: bool,
    pub is_critical: bool,
    /// The save is against magic.
    pub is_magical: bool,
    pub is_melee: bool,
    pub is_missile: bool,
    /// The attack's d20, and how far its total passed what was needed.
    pub roll: Option<(i32, i32)>,
    /// The blows of this routine that have hit this target.
    pub hits: Hits,
    /// Feet between the sides as the attack began.
    pub run_up: u32,
    pub dealt: i32,
    pub save: Option<SaveKind>,
    /// The stat or the ability of a save or a check.
    pub using: Name,
    /// What a casting came to, by the names that formulas use.
    pub values: Vec<(Name, i64)>,
    /// Initiative is being rolled, for the round after the state's.
    pub is_before_round: bool,
}

pub(crate) type Hits = SmallVec<[Name; 2]>;

impl Occasion {
    #[inline]
    pub fn none() -> &'static Self {
        static NONE: LazyLock<Occasion> = LazyLock::new(Occasion::default);
        &NONE
    }

    /// A blow is taken for the weapon of its name, and a bare `weapon` for a blade.
    pub fn weapon(&self) -> Option<&Item> {
        let name = if self.with.is("weapon") { "sword" } else { &self.with };
        let mut carried = self.wielder.iter().flat_map(|sheet| &sheet.items);
        carried
            .find(|item| item.name == self.with)
            .or_else(|| ordinary(name).filter(|_| self.is_blow))
    }
}

/// Whose feature or magic is asking.
#[derive(Clone, Copy)]
pub(crate) struct Asker<'a> {
    pub owner: &'a Creature,
    /// Whoever laid the condition.
    pub source: Option<CreatureId>,
    pub level: u8,
    pub occasion: &'a Occasion,
}

impl<'a> Asker<'a> {
    #[inline]
    pub fn new(owner: &'a Creature, occasion: &'a Occasion) -> Self {
        Self { owner, source: None, level: owner.hit_dice().count, occasion }
    }

    #[inline]
    pub fn through(self, giver: Giver) -> Self {
        let Giver::Effect(effect) = giver else { return self };
        Self { source: effect.source, level: effect.level, ..self }
    }
}

fn passing_effect(name: &Name, modifiers: &[Modifier]) -> Effect {
    Effect { modifiers: modifiers.to_vec(), stacks: true, ..Effect::named(name.clone()) }
}

fn shines(creature: &Creature) -> bool {
    creature.modifiers().any(|it| matches!(it, Modifier::Daylight(_)))
}

fn has_words(name: &str, wanted: &str) -> bool {
    let spaced = |text| format!(" {} ", fold(text).replace(|c: char| !c.is_alphanumeric(), " "));
    spaced(name).contains(&spaced(wanted))
}

impl State {
    /// Without another creature, the tests are of the owner.
    #[inline]
    pub fn passes(&self, tests: &[Test], asker: Asker, other: Option<&Creature>) -> bool {
        tests.iter().all(|test| self.answer(test, asker, other.unwrap_or(asker.owner)))
    }

    fn answer(&self, test: &Test, asker: Asker, it: &Creature) -> bool {
        let occasion = asker.occasion;
        let encounter = self.encounter.as_ref();
        let armour = || it.sheet()?.equipped(Sort::Armour);
        match test {
            Test::Not(test) => !self.answer(test, asker, it),
            Test::Any(tests) => tests.iter().any(|test| self.answer(test, asker, it)),
            Test::Own(test) => self.answer(test, asker, asker.owner),

            Test::Is(kind) => it.is_kind(*kind),
            Test::Called(word) => match &it.nature {
                Nature::Monster(monster) => {
                    has_words(&monster.name, word)
                        || it.block().is_some_and(|block| has_words(&block.kind, word))
                }
                Nature::Character(sheet) => {
                    let kind = sheet.follower.as_ref().map(|follower| &follower.kind.name);
                    let class = sheet.class.as_ref().map(|class| &class.name);
                    kind.or(class).is_some_and(|name| has_words(name, word))
                }
            },
            Test::Has(name) => it.effects.iter().any(|effect| effect.is_called(name)),
            Test::Unaffected(condition) => defences::is_unaffected(it, *condition),
            Test::Remembers(name) => it.times_lately(name, self.now) > 0,
            Test::Under(dice) => {
                (it.hit_dice().count, it.hit_dice().modifier) < (dice.count, dice.modifier)
            }
            Test::Casts(list) => it.spell_list() == Some(*list),
            Test::Aligned(alignment) => it.alignment() == Some(*alignment),
            Test::Foe => it.side() != asker.owner.side(),
            Test::Bloodied => it.hp <= it.max_hp / 2,
            Test::Count(name, least) => it.count_of(name) >= usize::from(*least),
            Test::Magical => occasion.is_magical,
            Test::Character => it.sheet().is_some(),
            Test::Level(least) => it.hit_dice().count >= *least,
            Test::Carries(name) => {
                it.sheet().is_some_and(|sheet| sheet.items.iter().any(|item| item.name.is(name)))
            }
            Test::Positive(formula) => {
                formula.value(&|name| self.variable(asker, it, name)).is_ok_and(|value| value > 0)
            }
            Test::Using(stat) => {
                let ability = Proficiency::from_word(&occasion.using).map(Proficiency::ability);
                occasion.using.is(stat) || ability.is_some_and(|it| stat.is(it.word()))
            }
            Test::Source => asker.source == Some(it.id),
            Test::Kin => {
                let like = asker
                    .source
                    .and_then(|source| self.creature(source))
                    .map_or(asker.owner, |it| it);
                like.monster().zip(it.monster()).is_some_and(|(one, other)| one.name == other.name)
            }
            Test::Alone => occasion.is_alone,
            Test::Spell => occasion.is_spell,
            Test::LightArmour => armour().is_some_and(Item::is_light_armour),
            Test::Holding => self
                .effects()
                .any(|(_, effect)| effect.bond == Some(Bond::Grip) && effect.source == Some(it.id)),
            Test::Dead => it.dead,
            Test::DeadWithin { days, over_level } => {
                let most = u64::from(*days) * u64::from(asker.level.saturating_sub(*over_level));
                let death = self.fallen.iter().rfind(|epitaph| epitaph.who == it.id);
                it.dead && death.is_none_or(|death| death.died.until(self.now) / DAY <= most)
            }
            Test::Unarmoured => match &it.nature {
                Nature::Monster(monster) => monster.ac.is_none_or(|ac| ac >= 9),
                Nature::Character(_) => armour().is_none(),
            },
            Test::MagicArmour => armour().is_some_and(|suit| suit.magic.is_some()),
            Test::StrAtMost(most) => it.score(Ability::Str) <= *most,
            Test::Surprised => encounter
                .is_some_and(|fight| fight.round <= 1 && fight.surprised == Some(it.side())),
            Test::GroupOf(least) => {
                let able = self.group_of(it).filter(|kin| kin.is_able());
                able.take((*least).into()).count() == usize::from(*least)
            }
            Test::Pack(least) => {
                let came = self.group_of(it).count();
                let left = self.group_of(it).filter(|kin| kin.is_present()).count();
                came >= usize::from(*least) && left * 2 >= came
            }
            Test::Led => self
                .present(it.side())
                .any(|each| each.effects.iter().any(|effect| effect.is_called("leader"))),

            Test::With(word) => has_words(&occasion.with, word),
            Test::DamageType(damage_type) => occasion.damage_types.contains(damage_type),
            Test::Melee => occasion.is_melee,
            Test::Missile => occasion.is_missile,
            Test::Edged => occasion.weapon().is_some_and(Item::is_edged),
            Test::Metal => occasion.weapon().is_some_and(Item::is_metal),
            Test::Natural(least) => occasion.roll.is_some_and(|(die, _)| die >= (*least).into()),
            Test::Margin(least) => occasion.roll.is_some_and(|(_, over)| over >= (*least).into()),
            Test::Hits(times, blow) => {
                occasion.hits.iter().filter(|hit| hit.is(blow)).count() == usize::from(*times)
            }
            Test::RunUp(feet) => occasion.run_up >= (*feet).into(),
            Test::Dealt(least) => occasion.dealt >= (*least).into(),
            Test::Against(kind) => occasion.save == Some(*kind),

            Test::InMelee => encounter.is_some_and(|fight| fight.is_melee()),
            Test::Round(round) => {
                let now = self.round().saturating_add(occasion.is_before_round.into());
                [now, now.max(1)].contains(&(*round).into())
            }
            Test::Underground => self.is_underground(),
            Test::InTown => self.is_in_town(),
            Test::In(terrain) => self.environment() == Environment::Wilderness(*terrain),
            Test::Daylight => self.is_sunlit() || self.has_magical_daylight() || shines(it),
        }
    }

    #[inline]
    pub fn is_sunlit(&self) -> bool {
        self.environment().is_outdoors() && self.now.0 % DAY < DAYLIGHT
    }

    pub fn has_magical_daylight(&self) -> bool {
        self.party.iter().any(|member| !member.is_plain() && shines(member))
    }

    /// The creature with the modifiers that hold only on this occasion: its own, and those that `other` imposes.
    pub fn situated<'a>(
        &self,
        creature: &'a Creature,
        other: Option<&Creature>,
        occasion: &Occasion,
    ) -> Cow<'a, Creature> {
        self.situated_for(creature, other, occasion, |_| true)
    }

    /// Features that have none of the modifiers that matter are not tested.
    #[inline]
    pub fn situated_for<'a>(
        &self,
        creature: &'a Creature,
        other: Option<&Creature>,
        occasion: &Occasion,
        matters: impl Fn(&Modifier) -> bool + Copy,
    ) -> Cow<'a, Creature> {
        let imposing = other.filter(|other| other.imposes());
        if imposing.is_none() && !creature.may_have(matters) {
            return Cow::Borrowed(creature);
        }
        let mut laid = Vec::new();
        let mut gather = |owner: &Creature,
                          facing: Option<&Creature>,
                          giver: Giver,
                          feature: &Feature,
                          of: &[Modifier]| {
            if feature.on.is_none()
                && of.iter().any(matters)
                && self.passes(&feature.when, Asker::new(owner, occasion).through(giver), facing)
            {
                laid.push(passing_effect(giver.name(feature), of));
            }
        };
        creature.each_feature(|giver, feature| {
            // Those of its nature that always hold are among its modifiers already.
            if !(matches!(giver, Giver::Nature) && feature.is_constant()) {
                gather(creature, other, giver, feature, &feature.modifiers);
            }
        });
        if let Some(other) = imposing {
            for (giver, feature) in other.features() {
                gather(other, Some(creature), giver, feature, &feature.opponent);
            }
        }
        if laid.is_empty() {
            return Cow::Borrowed(creature);
        }
        let mut situated = creature.clone();
        situated.effects.append(&mut laid);
        Cow::Owned(situated)
    }

    /// What `$name` stands for in an effect.
    pub fn variable(&self, asker: Asker, target: &Creature, name: &str) -> Option<String> {
        let cast =
            asker.occasion.values.iter().find(|(own, _)| own.is(name)).map(|&(_, value)| value);
        let of_the_occasion = match name {
            "dealt" => Some(asker.occasion.dealt.into()),
            "power" => Some(asker.level.into()),
            "extra" => cast.or(Some(0)),
            "spell_mod" => cast.or(Some(asker.owner.spell_modifier().into())),
            _ => cast,
        };
        of_the_occasion
            .map(|value| value.to_string())
            .or_else(|| variables::text(asker.owner, target, self.any_game(), name))
            .or_else(|| variables::of_track(&self.tracks, name).map(|value| value.to_string()))
    }

    /// What it stands for in typed dice: a track of the party's, one that only one creature has, or `wren_luck`.
    pub fn typed_variable(&self, name: &str) -> Option<String> {
        let mut holders = self.creatures().filter_map(|it| variables::of_track(&it.tracks, name));
        let someones = |it: &Arc<Creature>| {
            let figure = name.strip_prefix(&variable_name(&it.name))?.strip_prefix('_')?;
            variables::value(it, self.any_game(), figure)
        };
        let value = variables::of_track(&self.tracks, name)
            .or(holders.next().filter(|_| holders.next().is_none()))
            .or_else(|| self.creatures().find_map(someones));
        value.map(|value| value.to_string())
    }

    /// The built-in games all give formulas the same figures.
    fn any_game(&self) -> &'static dyn Game {
        self.game(System::default())
    }

    /// Feet between the sides, or 0 in a melee.
    #[inline]
    pub fn gap(&self) -> u32 {
        let apart = self.encounter.as_ref().filter(|encounter| !encounter.is_melee());
        apart.map_or(0, |encounter| encounter.distance)
    }
}
