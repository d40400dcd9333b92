//! Verbs of the combat round.

use super::health::source;
use super::{Meaning, Reads, VERB, Verb, play};
use crate::campaign::Action;
use crate::campaign::action::{Attack, Blast, FROM_THE_REAR, FightAction, Intent, With};
use crate::command::args::{Args, Choice, Parsed};
use crate::command::diagnostic::Diagnostic;
use crate::content::Quantity;
use crate::content::{Blow, DamageType, SaveKind, Sort, Talent};
use crate::names::{Keyword, plurals};
use crate::rules::Edge;
use crate::rules::check::SaveRequest;
use crate::rules::combat::CombatOptions;
use crate::rules::creature::CreatureId;
use crate::rules::strike::Manoeuvre;

pub(super) const VERBS: &[Verb] = &[
    Verb {
        name: "round",
        aliases: &["init"],
        summary: "Begin a round, and roll initiative",
        details: "With real dice, give the party's first, in marching order, and then the foes'.",
        example: "round",
        reads: Reads::Words(|args| {
            let is_called = args.campaign.game().combat().options().has_one_list && !args.is_done();
            if is_called { super::training::initiative(args) } else { play(FightAction::Round) }
        }),
        ..VERB
    },
    Verb {
        name: "next",
        aliases: &["n"],
        summary: "Pass to who is next; after the last, begin a round",
        example: "next",
        reads: Reads::Words(|_| play(FightAction::Next)),
        ..VERB
    },
    Verb {
        name: "attack",
        aliases: &["a", "hit"],
        usage: "WHO [TARGET] [with WEAPON] [range=FEET] [mod=N]",
        summary: "Roll to hit, then damage; `attack goblins` is the whole group",
        details: "A monster makes its whole routine, unless `with` names one blow, such as `breath`. Without a target, \
                  blows are spread along the front rank. Add `backstab`, `behind`, `brace`, `charge`, `adv` or `dis`.",
        example: "attack Hild goblin-1",
        reads: Reads::Words(|args| play(FightAction::Attack(attack(args)?))),
        ..VERB
    },
    Verb {
        name: "shoot",
        aliases: &["throw", "fire"],
        usage: "WHO [TARGET] [with WEAPON] [range=FEET] [mod=N]",
        summary: "Attack with a missile, at the sides' distance, or at 10' in a melee",
        example: "shoot Hild goblin-1 with dagger",
        fits: |game| game.library().is_some(),
        reads: Reads::Words(|args| {
            let attack = attack(args)?;
            let apart = args.state().encounter.as_ref().map_or(0, |encounter| encounter.distance);
            play(FightAction::Attack(Attack {
                range: attack.range.or(Some(apart.max(FROM_THE_REAR))),
                ..attack
            }))
        }),
        ..VERB
    },
    Verb {
        name: "blast",
        usage: "DICE at GROUP span=FEET [save=KIND] [source=KIND]",
        summary: "Strike an area: damage is rolled once, then each save",
        details: "It counts as magic unless its `source=` is `breath` or only an element, such as `fire`.",
        example: "blast 3d6 at goblins span=40 save=spells",
        fits: |game| game.library().is_some(),
        reads: Reads::Words(blast),
        ..VERB
    },
    Verb {
        name: "declare",
        usage: "WHO SPELL|retreat|nothing",
        summary: "Declare a spell or a retreat, before initiative",
        details: "A hit or a failed save before the spell is cast loses it.",
        example: "declare Mab sleep",
        fits: |game| game.combat().options().has_declarations,
        reads: Reads::Words(declare),
        ..VERB
    },
    Verb {
        name: "retreat",
        usage: "WHO",
        summary: "Turn and run from melee in this round: no attack, no shield, and +2 to be hit",
        example: "retreat Hild",
        fits: |game| game.combat().options().has_declarations,
        reads: Reads::Words(|args| {
            play(FightAction::Declare {
                who: args.creature("WHO")?,
                intent: Intent::Retreat { next_round: false },
            })
        }),
        ..VERB
    },
    Verb {
        name: "repel",
        usage: "[WHO]",
        summary: "Turn undead; `turn undead` does the same",
        example: "repel Osric",
        fits: |game| game.classes().is_some(),
        reads: Reads::Words(repel),
        ..VERB
    },
    Verb {
        name: "dice",
        usage: "ask|auto",
        summary: "Have the screen ask for the players' real dice, or roll them all",
        details: "When asked, type the face, or press Enter to have it rolled. Monsters' dice stay automatic.",
        example: "dice ask",
        reads: Reads::Words(|args| {
            let modes = vec![
                Choice::new("ask", true).also(["real", "on"]),
                Choice::new("auto", false).also(["off"]),
            ];
            play(Action::RealDice(args.choose("ask|auto", "setting", modes)?))
        }),
        ..VERB
    },
];

fn attack_words(options: &CombatOptions, has_library: bool) -> Vec<&'static str> {
    let manoeuvres = options
        .manoeuvres
        .iter()
        .flat_map(|each| [each.word()].into_iter().chain(each.synonyms().iter().copied()));
    has_library.then_some("with").into_iter().chain(["adv", "dis"]).chain(manoeuvres).collect()
}

const OWN_FIGURES: &str =
    "a weapon brings its own figures; `mod=1` adds to its roll, and `+3d6` to its damage";

/// `+3d6`
fn extra_damage(args: &mut Args) -> Option<Quantity> {
    let word = args.peek()?;
    let dice =
        word.text.strip_prefix('+')?.parse().ok().filter(|it| matches!(it, Quantity::Dice(_)))?;
    args.take(&word);
    Some(dice)
}

/// `+5 1d8+3`, either or both, with or without their keys.
fn stated(args: &mut Args, with: &mut Option<With>) -> Parsed<bool> {
    let (mut bonus, mut damage) = if let Some(With::Stated { bonus, damage }) = with.clone() {
        (bonus, damage)
    } else {
        (None, None)
    };
    let Some(word) = args.peek() else { return Ok(false) };
    let has_weapon = !matches!(with, None | Some(With::Stated { .. }));
    match word.key_and_value().map(|(key, value)| (key.text.to_lowercase(), value)) {
        Some((key, value)) if ["bonus", "hit"].contains(&&*key) => bonus = Some(value.modifier()?),
        Some((key, value)) if ["damage", "dmg"].contains(&&*key) => {
            damage = Some(args.dice_in(&value)?)
        }
        Some(_) => return Ok(false),
        None if word.text.starts_with(['+', '-']) => bonus = Some(word.modifier()?),
        None => damage = Some(args.dice_in(&word)?),
    }
    if has_weapon {
        return Err(Diagnostic::at(word.span, OWN_FIGURES));
    }
    args.take(&word);
    *with = Some(With::Stated { bonus, damage });
    Ok(true)
}

fn attack(args: &mut Args) -> Parsed<Attack> {
    let mut attack = Attack { who: args.creatures("WHO")?.into(), ..Attack::default() };
    let state = args.state();
    let attacker = args.state().creature(attack.who[0]);
    let opposed =
        || attacker.into_iter().flat_map(|attacker| state.present(attacker.side().other()));
    args.offer_only("TARGET", || {
        let mut targets: Vec<_> = opposed().collect();
        targets.sort_by_key(|target| (!target.is_able(), !state.is_in_front(target)));
        targets.into_iter().map(|target| target.name.to_string()).collect()
    });
    let options = args.campaign.game().combat().options();
    let words = &attack_words(options, args.campaign.game().library().is_some());
    attack.targets = args.unless_at(words, |args| args.creatures("TARGET"))?.unwrap_or_default();
    let is_srd = args.campaign.game().is_srd();
    let mut advantage = false;
    let mut disadvantage = false;
    loop {
        match args.eat_any(words) {
            Some("with") if matches!(attack.with, Some(With::Stated { .. })) => {
                return Err(args.missing(OWN_FIGURES));
            }
            Some("with") => attack.with = Some(weapon(args, attack.who[0])?),
            Some("adv") => advantage = true,
            Some("dis") => disadvantage = true,
            Some(word) => attack.manoeuvres.extend(Manoeuvre::from_word(word)),
            None if is_srd && let Some(dice) = extra_damage(args) => {
                attack.extra_damage = Some(dice)
            }
            None if options.states_attacks && stated(args, &mut attack.with)? => {}
            None => match args.pair(vec![Choice::new("range", true), Choice::new("mod", false)])? {
                Some((true, value)) => attack.range = Some(value.feet(0..=100_000)?),
                Some((false, value)) => attack.modifier = value.modifier()?,
                None => {
                    return Ok(Attack { edge: Edge::of(advantage, disadvantage), ..attack });
                }
            },
        }
    }
}

fn weapon(args: &mut Args, who: CreatureId) -> Parsed<With> {
    if let Some(monster) = args.state().creature(who).and_then(|creature| creature.monster()) {
        let blows = monster.attacks.iter().flatten().map(|blow| {
            Choice::new(&blow.name, With::Blow(blow.name.clone())).also(plurals(&blow.name))
        });
        let is_several =
            |routine: &[Blow]| routine.iter().map(|blow| u32::from(blow.times)).sum::<u32>() > 1;
        let routines = monster
            .attacks
            .iter()
            .enumerate()
            .filter(|(_, it)| monster.block.is_some() && is_several(it));
        let routines = routines.zip(1..).map(|((place, _), number)| {
            let name =
                if number == 1 { "multiattack".into() } else { format!("multiattack {number}") };
            Choice::new(name, With::Routine(place))
        });
        return args.choose("WEAPON", "attack", Choice::distinct(blows.chain(routines)));
    }
    let mut arms = args.belongings(who);
    arms.retain(|item| item.weapon.is_some() || item.sort == Sort::Ammunition);
    let mut choices: Vec<_> =
        args.stack_choices(arms).into_iter().map(|choice| choice.map(With::Item)).collect();
    let stored = args
        .state()
        .creature(who)
        .and_then(|it| it.training())
        .into_iter()
        .flat_map(|it| &it.attacks);
    for blow in stored {
        choices.retain(|choice| !blow.name.is(&choice.name));
        choices.push(Choice::new(&blow.name, With::Blow(blow.name.clone())));
    }
    choices.push(Choice::new("hands", With::Hands).also(["unarmed", "fists", "fist"]));
    args.choose("WEAPON", "weapon carried called", choices)
}

fn blast(args: &mut Args) -> Parsed<Meaning> {
    if args.campaign.game().is_srd() {
        return super::training::blast(args);
    }
    let amount = args.amount("DICE", &["at"])?;
    if !args.eat("at") {
        return Err(args.needs("`at GROUP`"));
    }
    let mut blast = Blast {
        amount,
        at: args.groups("GROUP")?,
        span: 0,
        save: None,
        damage_types: vec![DamageType::Magic],
        ruin: None,
    };
    while let Some((key, value)) =
        args.pair(["span", "save", "source"].map(|key| Choice::new(key, key)).into())?
    {
        match key {
            "span" => blast.span = value.feet(1..=100_000)?,
            "save" => {
                blast.save = Some(SaveRequest::of(value.keyword::<SaveKind>("saving throw")?))
            }
            _ => (blast.damage_types, blast.ruin) = source(&value)?,
        }
    }
    if blast.span == 0 { Err(args.needs("`span=FEET`")) } else { play(FightAction::Blast(blast)) }
}

fn declare(args: &mut Args) -> Parsed<Meaning> {
    let who = args.creature("WHO")?;
    let intent = match args.eat_any(&["retreat", "nothing"]) {
        Some("retreat") => Intent::Retreat { next_round: true },
        Some(_) => Intent::Nothing,
        None => Intent::Spell(super::spells::known_spell(args, who)?.copy().name().clone()),
    };
    play(FightAction::Declare { who, intent })
}

pub(super) fn repel(args: &mut Args) -> Parsed<Meaning> {
    let cleric = args
        .state()
        .living()
        .find(|member| member.sheet().is_some_and(|sheet| sheet.has(Talent::TurnsUndead)));
    let who = args.unless_at(&[], |args| args.creature("WHO"))?.or(cleric.map(|cleric| cleric.id));
    play(FightAction::Repel(who.ok_or_else(|| args.needs("WHO"))?))
}
