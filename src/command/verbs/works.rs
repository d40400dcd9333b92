//! Verbs of strongholds, domains and magical research.

use std::sync::Arc;

use super::{Meaning, Reads, VERB, Verb, play};
use crate::campaign::Refusal;
use crate::campaign::action::{Building, Research, Subject, TownAction};
use crate::command::args::{Args, Choice, LARGEST, Parsed, Word};
use crate::command::diagnostic::Diagnostic;
use crate::content::follower::Trait;
use crate::content::structure::Structure;
use crate::content::{Item, ItemClass, MagicItem, Spell, enchanted, ordinary};
use crate::names::{Keyword, Name, plurals};
use crate::narration::joined;
use crate::rules::work::{Estimate, Site, Works};

const MOST_GOLD: u32 = LARGEST.unsigned_abs();

pub(super) const VERBS: &[Verb] = &[
    Verb {
        name: "build",
        usage: "WHO [N] STRUCTURE… [town] [furnished] [cost=GP] [name=NAME]",
        summary: "Pay for a building, which is finished after a day for each 500 gp",
        details: "Parts have commas between. `tower 40x60` is one of that width and height. It needs an engineer for each \
                  100,000 gp. `town` is the price inside one, and `cost=` the referee's own.",
        example: "force build Hild wooden house town",
        fits: |game| game.works().is_some(),
        reads: Reads::Words(build),
        ..VERB
    },
    Verb {
        name: "domain",
        usage: "WHO NAME settlers=N",
        summary: "Give a character a domain, whose taxes go to their stash each year",
        details: "Given again, it changes the number of settlers; 0 ends it.",
        example: "domain Hild Fenmarch settlers=120",
        fits: |game| game.works().is_some(),
        reads: Reads::Words(|args| {
            let who = args.creature("WHO")?;
            let name = name(args)?;
            let settlers = args
                .option("settlers")?
                .ok_or_else(|| args.needs("settlers=N"))?
                .number(0..=10_000_000)?;
            play(TownAction::Domain { who, name, settlers })
        }),
        ..VERB
    },
    Verb {
        name: "research",
        usage: "WHO spell|item NAME [level=N] [uses=N] [cost=GP] [days=N] [fail=N]",
        summary: "Begin work on a new spell or a magic item, which may fail at the end",
        details: "The cost and the time go by the spell's `level=`, and an item's by its `uses=` too; or give `cost=` and `days=`. \
                  An alchemist makes a potion for half of each. The item goes to the stash.",
        example: "force research Hild spell Frost Lance level=1",
        fits: |game| game.works().is_some(),
        reads: Reads::Words(research),
        ..VERB
    },
];

fn rules(args: &Args) -> Parsed<&'static dyn Works> {
    args.campaign.game().works().ok_or_else(|| Diagnostic::new(Refusal::NotInThisGame))
}

/// The words before the first key.
fn name(args: &mut Args) -> Parsed<Name> {
    let words = args.phrase("NAME", |word| word.key_and_value().is_some())?;
    words.part(0..words.text.len()).name()
}

/// `40x60`, if that comes next.
fn tower(args: &mut Args) -> Parsed<Option<Structure>> {
    let Some(word) = args.peek().and_then(|word| word.split_at_commas().into_iter().next()) else {
        return Ok(None);
    };
    let Some((width, height)) = word.text.split_once(['x', '×']) else { return Ok(None) };
    let feet = |text: &str| {
        Word::verbatim(text, 0..text.len())
            .feet(10..=1000)
            .map_err(|fault| Diagnostic::at(word.span.clone(), fault.message))
    };
    let price = rules(args)?.tower_price(feet(width)?, feet(height)?);
    let price = price.ok_or_else(|| {
        Diagnostic::at(word.span.clone(), "a tower may be at most twice as high as it is wide")
    })?;
    args.take(&word);
    let gp = u32::try_from(price).unwrap_or(u32::MAX);
    Ok(Some(Structure {
        name: format!("Tower {}", word.text).into(),
        gp,
        aliases: Vec::new(),
        wooden: false,
        about: String::new(),
    }))
}

fn part(args: &mut Args) -> Parsed<(u32, Arc<Structure>)> {
    let count = args.maybe_number(1..=10_000)?.unwrap_or(1);
    let choice = |structure: Arc<Structure>| {
        let names = structure.aliases.iter().chain([&structure.name]);
        let others: Vec<_> =
            names.flat_map(|name| plurals(name).into_iter().chain([name.to_string()])).collect();
        Choice::new(&structure.name, structure.clone()).also(others)
    };
    let structure = args.choose(
        "STRUCTURE",
        "structure",
        args.library.all().into_iter().map(choice).collect(),
    )?;
    let sized = if structure.name.ends_with("tower") { tower(args)? } else { None };
    Ok((count, sized.map_or_else(|| args.library.borrow(structure), Arc::new)))
}

fn build(args: &mut Args) -> Parsed<Meaning> {
    let rules = rules(args)?;
    let who = args.creature("WHO")?;
    let parts = args.list(part)?;
    let ways: Vec<_> = std::iter::from_fn(|| args.eat_any(&["town", "furnished"])).collect();
    let site = if ways.contains(&"town") { Site::Town } else { Site::Wilds };
    let price = |(count, part): &(u32, Arc<Structure>)| {
        rules.price_on(site, u64::from(*count) * u64::from(part.gp), part.wooden)
    };
    let bare = parts.iter().map(price).fold(0, u64::saturating_add);
    let label = |(count, part): &(u32, Arc<Structure>)| {
        if *count == 1 { part.name.to_string() } else { format!("{} ×{count}", part.name) }
    };
    let mut building = Building {
        who,
        name: joined(parts.iter().map(label), ", ").into(),
        gold: if ways.contains(&"furnished") { rules.furnished(bare) } else { bare },
    };
    while let Some((key, value)) =
        args.pair(["cost", "name"].map(|key| Choice::new(key, key)).into())?
    {
        match key {
            "cost" => building.gold = value.number(0..=MOST_GOLD)?.into(),
            _ => building.name = value.name()?,
        }
    }
    play(TownAction::Build(building))
}

/// The library's, or else one that the referee rules on.
fn item(args: &mut Args, name: &Name, uses: Option<u32>) -> Item {
    let class = name.split(' ').find_map(ItemClass::from_word);
    let own = || {
        Arc::new(MagicItem {
            name: name.clone(),
            class: class.unwrap_or(MagicItem::default().class),
            about: "As it was researched.".into(),
            ..MagicItem::default()
        })
    };
    let magic = args.library.named::<MagicItem>(name).unwrap_or_else(own);
    let base = magic.base.as_ref().and_then(|base| ordinary(base));
    Item { charges: uses.filter(|&uses| uses > 1), ..enchanted(magic, base) }
}

fn research(args: &mut Args) -> Parsed<Meaning> {
    let rules = rules(args)?;
    let who = args.creature("WHO")?;
    let is_spell =
        args.eat_any(&["spell", "item"]).ok_or_else(|| args.needs("`spell` or `item`"))? == "spell";
    let mut name = name(args)?;
    let listed = is_spell.then(|| args.library.named::<Spell>(&name)).flatten();
    let mut level = listed.as_ref().map(|spell| spell.level);
    name = listed.map_or(name, |spell| spell.name.clone());
    let mut uses = None;
    let mut gold = None;
    let mut days = None;
    let mut failure = rules.chance_of_failure();
    while let Some((key, value)) = args
        .pair(["level", "uses", "cost", "days", "fail"].map(|key| Choice::new(key, key)).into())?
    {
        match key {
            "level" => level = Some(value.number(1..=9)?),
            "uses" => uses = Some(value.number(1..=1000)?),
            "cost" => gold = Some(u64::from(value.number(0..=MOST_GOLD)?)),
            "days" => days = Some(u64::from(value.number(1..=100_000_u32)?)),
            _ => failure = value.number(rules.chance_of_failure()..=100)?,
        }
    }
    let follower = args.state().creature(who).and_then(|researcher| researcher.follower());
    let share =
        if follower.is_some_and(|follower| follower.kind.has(Trait::Alchemist)) { 2 } else { 1 };
    let usual = level.map(|level| {
        if is_spell { rules.new_spell(level) } else { rules.new_item(level, uses.unwrap_or(1)) }
    });
    let needs_level = || {
        args.missing(
            "give the spell's `level=`; or for an item that copies none, `cost=` and `days=`",
        )
    };
    let estimate = Estimate {
        gold: gold.or(usual.map(|usual| usual.gold / share)).ok_or_else(needs_level)?,
        days: days.or(usual.map(|usual| usual.days.div_ceil(share))).ok_or_else(needs_level)?,
    };
    let subject = if is_spell {
        Subject::Spell { level: level.ok_or_else(needs_level)? }
    } else {
        Subject::Item(Box::new(item(args, &name, uses)))
    };
    play(TownAction::Research(Research { who, name, subject, estimate, failure }))
}
