//! Verbs about hit points, conditions and timers.

use std::sync::Arc;

use super::calendar;
use super::{Meaning, Reads, VERB, Verb, play};
use crate::campaign::Amount;
use crate::campaign::action::HealthAction;
use crate::command::args::{Args, Choice, Parsed, Word};
use crate::command::diagnostic::Diagnostic;
use crate::content::{
    Ability, Bond, Condition, DamageType, Duration, Feature, Modifier, Outcome, Quantity, SaveKind,
    Status, Trigger, Unit,
};
use crate::names::{Keyword, Name, nearest};
use crate::rules::effect::Effect;
use crate::rules::time::{DAY, Time};

pub(super) const VERBS: &[Verb] = &[
    Verb {
        name: "damage",
        aliases: &["dmg", "wound", "hurt"],
        usage: "WHO AMOUNT [TYPE] [source=KIND]",
        summary: "Take hit points away",
        details: "AMOUNT is a number or dice, rolled once for everyone named. A death by `source=breath`, `spell`, \
                  `lightning`, `disintegrate` or `wand` destroys equipment; `fire` and `acid` stop a troll healing.",
        example: "damage Hild 1d6",
        reads: Reads::Words(|args| {
            let who = args.creatures("WHO")?;
            let (amount, named) = amount_and_type(args)?;
            let (mut damage_types, ruin) =
                args.option("source")?.map(|value| source(&value)).transpose()?.unwrap_or_default();
            damage_types.extend(named);
            play(HealthAction::Damage { who, amount, damage_types, ruin })
        }),
        ..VERB
    },
    Verb {
        name: "heal",
        usage: "WHO AMOUNT",
        summary: "Give hit points back, up to the maximum",
        example: "heal Hild 1d6+1",
        reads: Reads::Words(|args| {
            play(HealthAction::Heal {
                who: args.creatures("WHO")?,
                amount: args.amount("AMOUNT", &[])?,
            })
        }),
        ..VERB
    },
    Verb {
        name: "condition",
        aliases: &["effect"],
        usage: "WHO NAME [N UNIT] [until WHEN] [KEY=VALUE…]",
        summary: "Put a condition or an effect of your own on someone",
        details: "UNIT is `rounds`, `turns`, `hours` or `days`, and N may be dice. WHEN is `rest`, `dawn`, `end` (of the \
                  encounter) or `save KIND` (tried each round). The keys `hit damage ac saves` give modifiers; a positive one helps. Quotes hold a name with spaces. One that the library lists, such as \
                  `averted` or `leader`, brings its own rules.",
        example: "condition Hild drunk 1d4 turns hit=-2",
        reads: Reads::Words(condition),
        ..VERB
    },
    Verb {
        name: "clear",
        aliases: &["cure"],
        usage: "WHO NAME",
        summary: "End a condition or an effect",
        example: "clear Hild poisoned",
        reads: Reads::Words(|args| {
            let who = args.creatures("WHO")?;
            let is_a_track = |word: &Word| {
                let mut names = who.iter().flat_map(|&it| args.state().tracks_of(Some(it)).keys());
                names.any(|name| name.split(' ').any(|own| own.eq_ignore_ascii_case(word.text)))
            };
            let bears = |word: &Word| args.state().effects().any(|(_, it)| it.is_called(word.text));
            if let Some(word) = args.peek().filter(|word| is_a_track(word) && !bears(word)) {
                let advice = format!("that is a track; `track WHO {} 0` sets it", word.text);
                return Err(Diagnostic::at(word.span, advice));
            }
            let effects = args
                .state()
                .effects()
                .filter(|(bearer, _)| bearer.is_some_and(|bearer| who.contains(&bearer)));
            play(HealthAction::Relieve {
                effect: effect_name(args, effects.map(|(_, effect)| effect))?,
                who,
            })
        }),
        ..VERB
    },
    Verb {
        name: "timer",
        usage: "[every|on] WHEN TEXT",
        summary: "Have something announced after a while, on a date, or again and again",
        details: "WHEN is `N UNIT`, from rounds to years. After `on` it is a date, a weekday or `day N`, and after `every` \
                  any of those but the last: `timer every 7 days market`, `timer on 3 Harvest the fair`.",
        example: "timer 3 turns the water reaches the ceiling",
        reads: Reads::Text(timer),
        ..VERB
    },
    Verb {
        name: "cancel",
        usage: "TIMER",
        summary: "Stop a timer",
        example: "cancel the tide",
        reads: Reads::Words(|args| {
            play(HealthAction::Relieve {
                who: Vec::new(),
                effect: effect_name(args, &args.state().timers)?,
            })
        }),
        ..VERB
    },
];

/// `5 fire`. After dice the word is the roll's caption as well.
fn amount_and_type(args: &mut Args) -> Parsed<(Amount, Option<DamageType>)> {
    let named = args.upcoming().skip(1).find_map(|word| DamageType::from_word(word.text));
    let misspelt = |word: Word<'_>| {
        Some((nearest(word.text, DamageType::ALL.iter().map(|it| it.word()))?, word.span))
    };
    let after_a_number = args.peek().and_then(|it| it.integer()).and(args.upcoming().nth(1));
    if let Some((meant, span)) =
        after_a_number.filter(|it| named.is_none() && it.text.len() > 4).and_then(misspelt)
    {
        return Err(Diagnostic::at(span, format!("did you mean `{meant}`?")));
    }
    let word = named
        .map(DamageType::word)
        .filter(|_| args.peek().is_some_and(|it| it.integer().is_some()));
    let amount = args.amount("AMOUNT", word.as_slice())?;
    args.eat_any(word.as_slice());
    Ok((amount, named))
}

/// What the damage is made of, and the save of magic items if it destroys equipment. Commas join several.
pub(super) fn source(value: &Word) -> Parsed<(Vec<DamageType>, Option<SaveKind>)> {
    let mut damage_types = Vec::new();
    let mut ruin = None;
    for word in value.part(0..value.text.len()).split_at_commas() {
        let mut sources = vec![
            Choice::new("breath", (None, Some(SaveKind::Breath))),
            Choice::new("spell", (Some(DamageType::Magic), Some(SaveKind::Spells))).also([
                "spells",
                "disintegrate",
                "lightning_bolt",
            ]),
            Choice::new("wand", (Some(DamageType::Magic), Some(SaveKind::Wands)))
                .also(["wands", "device", "rod", "staff"]),
            Choice::new("destruction", (None, Some(SaveKind::Death))).also([
                "death",
                "destructive",
                "other",
            ]),
            Choice::new("weapon", (None, None)).also(["trap", "fall"]),
        ];
        sources.extend(DamageType::ALL.iter().map(|&damage_type| {
            Choice::new(
                damage_type,
                (
                    Some(damage_type),
                    (damage_type == DamageType::Lightning).then_some(SaveKind::Spells),
                ),
            )
        }));
        let (damage_type, destroys) = word.choose("source", sources)?;
        damage_types.extend(damage_type);
        ruin = ruin.or(destroys);
    }
    Ok((damage_types, ruin))
}

fn effect_name<'a>(args: &mut Args, effects: impl IntoIterator<Item = &'a Effect>) -> Parsed<Name> {
    let choices = effects.into_iter().map(|effect| Choice::new(&effect.name, effect.name.clone()));
    args.choose("NAME", "effect", Choice::distinct(choices))
}

fn timer(args: &mut Args) -> Parsed<Meaning> {
    let state = args.state();
    let mut timer = Effect::default();
    let mut lasts = None;
    let is_long = |word: Word| {
        ["week", "month", "year"].contains(&word.text.to_lowercase().trim_end_matches('s'))
    };
    args.eat_any(&["in", "after"]);
    match args.eat_any(&["every", "on"]) {
        Some("every") => {
            let by_length = calendar::interval(args)?
                .map(|repeat| (state.almanac.next(state.now, repeat), repeat));
            let (first, repeat) = by_length.map_or_else(|| calendar::occasion(args), Ok)?;
            timer.ends = Some(first);
            timer.repeats = Some(repeat);
        }
        Some(_) if args.eat("day") => {
            let tomorrow = u32::try_from(state.now.day() + 1).unwrap_or(u32::MAX);
            timer.ends =
                Some(Time(u64::from(args.word("WHEN")?.number(tomorrow..=u32::MAX)? - 1) * DAY));
        }
        Some(_) => timer.ends = Some(calendar::occasion(args)?.0),
        None if args.upcoming().nth(1).is_some_and(is_long) => {
            let length = calendar::interval(args)?
                .ok_or_else(|| args.missing("give a number of weeks, months or years"))?;
            timer.ends = Some(state.almanac.next(state.now, length));
        }
        None => lasts = Some(duration(args)?),
    }
    timer.name = args.writing("TEXT")?.text.into();
    play(HealthAction::Afflict { who: Vec::new(), effect: timer, lasts })
}

pub(super) fn duration(args: &mut Args) -> Parsed<Duration> {
    let number = args.word("N")?;
    let base = if number.integer().is_some() {
        Quantity::Fixed(number.number(1..=10_000)?)
    } else {
        number.parsed()?
    };
    if let Quantity::Fixed(minutes) = base
        && let Some(word) = args.peek().filter(|word| word.text.to_lowercase().starts_with("min"))
    {
        args.take(&word);
        // A short time in 5e is counted in its rounds of six seconds.
        let each = if args.campaign.game().is_fifth() && minutes < 10 { 10 } else { 6 };
        return Ok(Duration {
            base: Quantity::Fixed(minutes.saturating_mul(each)),
            unit: Unit::Rounds,
            per_level: 0,
        });
    }
    Ok(Duration { base, unit: args.keyword("UNIT", "unit")?, per_level: 0 })
}

fn ending(args: &mut Args, effect: &mut Effect) -> Parsed<()> {
    let ways = [
        ("rest", Trigger::Rest),
        ("dawn", Trigger::Dawn),
        ("end", Trigger::EncounterEnd),
        ("save", Trigger::Round),
        ("turn", Trigger::TurnEnd),
    ];
    let on = args.choose("WHEN", "ending", ways.map(|(word, on)| Choice::new(word, on)).into())?;
    let passed = vec![Outcome::Wane];
    let stats = args.campaign.game().sheets().own_stats();
    let does = match on {
        Trigger::EncounterEnd => {
            effect.bond = Some(Bond::Encounter);
            return Ok(());
        }
        Trigger::TurnEnd => {
            effect.bond = Some(Bond::Turn);
            return Ok(());
        }
        Trigger::Round if args.campaign.game().is_fifth() => {
            let ability = args.keyword::<Ability>("ABILITY", "ability")?;
            let dc = args.option("dc")?.ok_or_else(|| args.needs("`dc=N`"))?.number(1..=40)?;
            effect.features.push(Feature::repeated_save(ability, Some(dc)));
            return Ok(());
        }
        Trigger::Round if stats.is_empty() => {
            let against = args.keyword("KIND", "saving throw")?;
            vec![Outcome::Save {
                against,
                modifier: 0,
                adds_level: false,
                failed: Vec::new(),
                passed,
            }]
        }
        Trigger::Round => {
            let stat = args.choose(
                "STAT",
                "stat",
                stats.iter().map(|it| Choice::new(&it.name, it.name.clone())).collect(),
            )?;
            vec![Outcome::SaveWith { stat, dc: None, failed: Vec::new(), passed }]
        }
        _ => passed,
    };
    effect.features.push(Feature { on: Some(on), does, ..Feature::default() });
    Ok(())
}

fn condition(args: &mut Args) -> Parsed<Meaning> {
    let who = args.creatures("WHO")?;
    let listed = if args.campaign.game().library().is_some() {
        args.library.all::<Status>()
    } else {
        Vec::new()
    };
    args.offer("NAME", || {
        let own = listed.iter().filter(|status| Condition::from_word(&status.name).is_none());
        Condition::ALL
            .iter()
            .map(ToString::to_string)
            .chain(own.map(|status| status.name.to_string()))
            .collect()
    });
    let name = args.word("NAME")?;
    let is_listed = listed.iter().any(|status| status.name.is(name.text));
    let meant = nearest(name.text, listed.iter().map(|status| &*status.name));
    let is_own = name.quoted || is_listed || Condition::from_word(name.text).is_some();
    if let Some(meant) = meant.filter(|_| !is_own && args.campaign.game().is_srd()) {
        let advice = format!("did you mean `{meant}`? Quotes make a condition of your own");
        return Err(Diagnostic::at(name.span, advice));
    }
    let mut effect = Condition::from_word(name.text)
        .filter(|_| !is_listed)
        .map_or(Effect::named(super::fields::new_name(&name)?), Effect::of);
    args.eat("for");
    let lasts = args.unless_at(&["until"], duration)?;
    if args.eat("until") {
        ending(args, &mut effect)?;
    }
    let modifiers = [
        ("hit", Modifier::Attack as fn(i8) -> Modifier),
        ("damage", Modifier::Damage),
        ("ac", Modifier::Armour),
        ("saves", Modifier::Saves),
    ];
    while let Some((modifier, value)) =
        args.pair(modifiers.map(|(key, modifier)| Choice::new(key, modifier)).into())?
    {
        effect.modifiers.push(modifier(value.number(-99..=99)?));
    }
    let is_meant = |status: &Status| {
        status.name.is(&effect.name)
            || effect.condition.is_some() && Condition::from_word(&status.name) == effect.condition
    };
    let Some(status) = listed.into_iter().find(|status| is_meant(status)) else {
        return play(HealthAction::Afflict { who, effect, lasts });
    };
    let mut status = Arc::unwrap_or_clone(args.library.borrow(status));
    status.modifiers.extend(effect.modifiers);
    status.features.extend(effect.features);
    status.bond = effect.bond.or(status.bond);
    status.lasts = lasts.or(status.lasts);
    play(HealthAction::Apply { who, status })
}
