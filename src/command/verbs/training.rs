//! What is typed only in 5e: a sheet's training, called initiative, hit dice, and areas with a DC.

use super::{Meaning, Reads, VERB, Verb, play};
use crate::campaign::action::{Blast, FightAction, HealthAction};
use crate::command::args::{Args, Choice, Parsed, Word, words};
use crate::command::diagnostic::Diagnostic;
use crate::content::training::Trained;
use crate::content::{Ability, Blow, DamageType, Defence, Delivery, Outcome, Quantity, Share};
use crate::names::Keyword;
use crate::rules::check::SaveRequest;
use crate::rules::field::Field;
use crate::rules::proficiency::{slot_name, slot_tracks};

/// An attack with one of these in its name is made from afar.
const RANGED: [&str; 6] = ["bow", "sling", "dart", "bolt", "blast", "thrown"];

pub(super) const VERBS: &[Verb] = &[Verb {
    name: "hitdice",
    usage: "WHO [N]",
    summary: "Spend hit dice to heal, after a short rest",
    example: "hitdice Hild 1",
    fits: |game| game.sheets().has_training(),
    reads: Reads::Words(|args| {
        let who = args.creature("WHO")?;
        play(HealthAction::SpendHitDice(who, args.maybe_number(1..=99)?.unwrap_or(1)))
    }),
    ..VERB
}];

pub(super) type Reader = fn(&Word) -> Parsed<Vec<Field>>;

fn trained(field: Trained) -> Parsed<Vec<Field>> {
    Ok(vec![Field::Trained(field)])
}

pub(super) const KEYS: &[(&str, Reader)] = &[
    ("saves", |value| trained(Trained::Saves(keywords(value, "ability")?))),
    ("skills", |value| trained(Trained::Skills(keywords(value, "skill")?))),
    ("expertise", |value| trained(Trained::Expertise(keywords(value, "skill")?))),
    ("attacks", |value| {
        trained(Trained::Attacks(items(value).iter().map(attack).collect::<Parsed<_>>()?))
    }),
    ("casts", |value| trained(Trained::Casts(keywords::<Ability>(value, "ability")?.pop()))),
    ("dc", |value| {
        trained(Trained::Dc(items(value).first().map(|dc| dc.number(1..=40)).transpose()?))
    }),
    ("hd", |value| {
        let start = value.text.find(['d', 'D']).map_or(0, |at| at + 1);
        trained(Trained::HitDie(Some(value.part(start..value.text.len()).number(2..=20)?)))
    }),
    ("resists", |value| {
        let types = keywords(value, "damage type")?;
        trained(Trained::Defences(
            types
                .first()
                .map(|_| Defence::Takes(Share::Half, types.clone(), Vec::new()))
                .into_iter()
                .collect(),
        ))
    }),
    ("slots", |value| {
        let counts =
            items(value).iter().map(|count| count.number(0..=9)).collect::<Parsed<Vec<u8>>>()?;
        if counts.len() > 9 {
            return Err(Diagnostic::at(value.span.clone(), "there are nine levels of slots"));
        }
        let tracks: Vec<_> = slot_tracks(&counts).collect();
        let field = |level| {
            Field::Track(
                slot_name(level),
                tracks.iter().find(|(name, _)| *name == slot_name(level)).map(|it| it.1),
            )
        };
        Ok((1..=counts.len() as u8).map(field).collect())
    }),
];

/// Between commas, without the spaces round them. `none` is no item.
fn items<'a>(value: &Word<'a>) -> Vec<Word<'a>> {
    let mut start = 0;
    let mut items = Vec::new();
    for text in value.text.split(',') {
        let lead = text.len() - text.trim_start().len();
        items.push(value.part(start + lead..start + lead + text.trim().len()));
        start += text.len() + 1;
    }
    items.retain(|item| !["", "none", "auto"].contains(&item.text));
    items
}

fn keywords<K: Keyword>(value: &Word, what: &'static str) -> Parsed<Vec<K>> {
    let read = |item: &Word| {
        K::from_word(&item.text.replace(' ', "_")).map_or_else(|| item.keyword(what), Ok)
    };
    items(value).iter().map(read).collect()
}

/// `rapier x2 +7 1d8+4 piercing 2d6 fire`
fn attack(text: &Word) -> Parsed<Blow> {
    let fault = |problem: String| {
        Diagnostic::at(
            text.span.clone(),
            format!("{problem}; write an attack as `rapier x2 +7 1d8+4 piercing`"),
        )
    };
    let mut blow = Blow::plain(Default::default(), None);
    let mut name = Vec::new();
    let mut parts: Vec<(Quantity, Vec<DamageType>)> = Vec::new();
    let mut is_ranged = false;
    for word in words(text.text, 0).map(|word| word.text.to_lowercase()) {
        let times = word
            .strip_prefix(['x', '×'])
            .and_then(|it| it.parse().ok())
            .filter(|times| (1..=9).contains(times));
        match parts.last_mut() {
            _ if let Some(times) = times => blow.times = times,
            _ if word == "ranged" => is_ranged = true,
            // The last signed number is the bonus, and any before it is an enchantment in the name.
            None if word.starts_with(['+', '-'])
                && let Ok(bonus) = word.parse() =>
            {
                name.extend(blow.bonus.replace(bonus).map(|earlier: i8| format!("{earlier:+}")))
            }
            _ if blow.bonus.is_some()
                && !word.starts_with(['+', '-'])
                && let Ok(dice) = word.parse() =>
            {
                parts.push((dice, Vec::new()))
            }
            None if blow.bonus.is_some()
                && let Some((own, extra)) = word.rsplit_once('+')
                && let (Ok(own), Ok(extra)) = (own.parse(), extra.parse()) =>
            {
                blow.extra_damage = Some(extra);
                parts.push((own, Vec::new()))
            }
            Some((_, types))
                if let Some(harm) = DamageType::from_word(word.trim_end_matches("al")) =>
            {
                types.push(harm)
            }
            None if blow.bonus.is_none() => name.push(word),
            _ => return Err(fault(format!("`{word}` is neither dice nor a type of damage"))),
        }
    }
    if name.is_empty() || parts.is_empty() {
        return Err(fault("it needs a name, a bonus and damage".into()));
    }
    blow.name = super::fields::new_name(&Word::verbatim(&name.join(" "), 0..name.join(" ").len()))
        .map_err(|it| fault(it.message))?;
    if is_ranged || RANGED.iter().any(|word| blow.name.contains(word)) {
        blow.by = Delivery::Missile(u16::MAX);
    }
    let (dice, types) = parts.remove(0);
    let riders = parts.into_iter().map(|(dice, types)| Outcome::harm(dice, types)).collect();
    Ok(Blow { damage: Some(dice), damage_types: types, riders, ..blow })
}

pub(super) fn initiative(args: &mut Args) -> Parsed<Meaning> {
    if !args.is_at_whole_name() && args.eat("lair") {
        return play(FightAction::Initiative(
            Vec::new(),
            args.maybe_number(-20..=99)?.unwrap_or(20),
        ));
    }
    let who = args.creatures("WHO")?;
    play(FightAction::Initiative(who, args.word("N")?.number(-20..=99)?))
}

pub(super) fn blast(args: &mut Args) -> Parsed<Meaning> {
    let named = args
        .upcoming()
        .take_while(|word| word.text != "at")
        .find_map(|word| DamageType::from_word(word.text));
    let word = named.map(DamageType::word);
    let amount = args.amount("DICE", &[word.unwrap_or("at"), "at"])?;
    args.eat_any(word.as_slice());
    if !args.eat("at") {
        return Err(args.needs("`at GROUP`"));
    }
    let at = args.groups("GROUP")?;
    let (mut ability, mut dc) = (None::<Ability>, None);
    while let Some((is_save, value)) =
        args.pair(vec![Choice::new("save", true), Choice::new("dc", false)])?
    {
        if is_save {
            ability = Some(value.keyword("ability")?)
        } else {
            dc = Some(value.number(1..=40)?)
        }
    }
    let save = match (ability, dc) {
        (None, None) => None,
        (Some(ability), target @ Some(_)) => {
            Some(SaveRequest { target, magical: true, ..SaveRequest::with(ability.word().into()) })
        }
        _ => return Err(args.needs("both `save=ABILITY` and `dc=N`")),
    };
    let damage_types = named.into_iter().chain([DamageType::Magic]).collect();
    play(FightAction::Blast(Blast { amount, at, span: u32::MAX, save, damage_types, ruin: None }))
}
