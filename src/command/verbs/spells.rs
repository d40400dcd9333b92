//! Verbs about spells.

use std::sync::Arc;

use super::{Meaning, Reads, VERB, Verb, play};
use crate::campaign::action::{MagicAction, PartyAction, SpellForm, SpellStore};
use crate::command::args::{Args, Choice, Parsed, spell_choices};
use crate::content::{Feature, ItemClass, Spell, SpellList, Supply, Trigger};
use crate::names::fold;
use crate::rules::Spellcasting;
use crate::rules::creature::CreatureId;
use crate::rules::features::Giver;

pub(super) const VERBS: &[Verb] = &[
    Verb {
        name: "cast",
        aliases: &["c"],
        usage: "WHO SPELL [at TARGET…] [level=N]",
        summary: "Cast a memorised spell, and resolve it or start its timer",
        details: "Without targets, a helpful spell is for the caster or the party, and a harmful one for the foes. A \
                  monster may cast any spell that it has not used up or lost, at the level of its Hit Dice.",
        example: "cast Mab sleep at goblins",
        fits: |game| game.spellcasting().is_some() || game.casting().is_some(),
        reads: Reads::Words(|args| {
            if args.campaign.game().casting().is_some() {
                return use_item(args);
            }
            let who = args.creature("WHO")?;
            let form = known_spell(args, who)?;
            let is_ritual = args.campaign.game().knows_spells() && args.eat("ritual");
            let targets = targets(args)?;
            let levels = if args.campaign.game().knows_spells() { 0..=9 } else { 1..=99 };
            play(MagicAction::Cast {
                who,
                form,
                targets,
                level: args
                    .option("level")?
                    .map(|value| value.number(levels))
                    .transpose()?
                    .or(is_ritual.then_some(0)),
            })
        }),
    },
    Verb {
        name: "use",
        aliases: &["drink", "read"],
        usage: "WHO ITEM [SPELL|POWER] [at TARGET…]",
        summary: "Use a potion, a scroll, a wand or another magic item, or a monster's power",
        details: "An item of several powers asks which: `use Mab staff of power cold`. For a monster, name the power \
                  alone: `use werewolf call beasts`.",
        example: "use Hild potion of healing",
        fits: |game| game.library().is_some(),
        reads: Reads::Words(use_item),
    },
    Verb {
        name: "memorise",
        aliases: &["memorize", "mem", "prepare"],
        usage: "WHO [SPELL…]",
        summary: "Fill spell slots; without spells, with the same ones as before",
        details: "A spell goes into an arcane caster's book by itself if there is room. Name the reversed form to \
                  memorise that. After casting, it takes a night's sleep first.",
        example: "memorise Osric cure light wounds",
        fits: |game| game.spellcasting() == Some(Spellcasting::Slots),
        reads: Reads::Words(|args| {
            let who = args.creatures("WHO")?;
            let spells = args.unless_at(&[], |args| spells(args, who[0]))?.unwrap_or_default();
            play(PartyAction::Memorise { who, spells })
        }),
    },
    Verb {
        name: "forget",
        usage: "WHO SPELL",
        summary: "Free a spell slot without casting",
        example: "forget Mab sleep",
        fits: |game| matches!(game.spellcasting(), Some(Spellcasting::Slots | Spellcasting::Known)),
        reads: Reads::Words(|args| forget(args, SpellStore::Memory)),
        ..VERB
    },
    Verb {
        name: "learn",
        usage: "WHO SPELL…",
        summary: "Write spells into a spell book",
        example: "learn Mab magic missile",
        fits: |game| matches!(game.spellcasting(), Some(Spellcasting::Slots | Spellcasting::Known)),
        reads: Reads::Words(|args| {
            let who = args.creature("WHO")?;
            play(PartyAction::Learn { spells: spells(args, who)?, who })
        }),
        ..VERB
    },
    Verb {
        name: "erase",
        usage: "WHO SPELL",
        summary: "Take a spell out of a spell book",
        example: "erase Mab sleep",
        fits: |game| game.spellcasting() == Some(Spellcasting::Slots),
        reads: Reads::Words(|args| forget(args, SpellStore::Book)),
        ..VERB
    },
];

fn list_of(args: &Args, who: CreatureId) -> Option<SpellList> {
    args.state().creature(who)?.spell_list()
}

/// Those that they have memorised come first, so that a few letters are enough.
pub(super) fn known_spell(args: &mut Args, who: CreatureId) -> Parsed<SpellForm> {
    let memorised = args
        .state()
        .creature(who)
        .and_then(|who| who.sheet())
        .map_or(&[][..], |sheet| &sheet.spells.memorised);
    let list = list_of(args, who);
    let class = args.state().creature(who).and_then(|who| who.sheet()?.class.as_ref());
    let own_level =
        |spell: Arc<Spell>| class.and_then(|class| class.own_spell(&spell)).unwrap_or(spell);
    let mut ready = args.library.all::<Spell>();
    let is_ready = |spell: &Arc<Spell>| {
        let spell = own_level(spell.clone());
        Some(spell.list) == list && memorised.iter().any(|copy| copy.spell == spell.name)
    };
    ready.retain(is_ready);
    ready.sort_by_key(|spell| Some(spell.list) != list);
    let mut choices = spell_choices(&ready);
    choices.retain(|choice| {
        let form = &choice.value;
        memorised.contains(&SpellForm { spell: own_level(form.spell.clone()), ..*form }.copy())
    });
    let own = args.state().creature(who).map(|who| who.spells_left()).unwrap_or_default();
    let books: Vec<_> = args
        .belongings(who)
        .into_iter()
        .filter(|item| item.supply == Some(Supply::SpellBook))
        .flat_map(|book| book.spells)
        .chain(own)
        .collect();
    let mut written = args.library.all::<Spell>();
    written.retain(|spell| books.contains(&spell.name));
    written.sort_by_key(|spell| (list.is_some_and(|list| list != spell.list), spell.level));
    choices.extend(spell_choices(&written));
    if args.is_done() && !choices.is_empty() {
        return args.choose("SPELL", "spell", choices);
    }
    let spelt_out = args.names_exactly(&spell_choices(&args.library.all()));
    match if spelt_out { None } else { args.maybe("SPELL", choices)? } {
        Some(form) => Ok(SpellForm { spell: args.library.borrow(form.spell), ..form }),
        None => args.spell(list),
    }
}

fn targets(args: &mut Args) -> Parsed<Vec<CreatureId>> {
    args.eat_any(&["at", "on"]);
    Ok(args.unless_at(&[], |args| args.groups("TARGET"))?.unwrap_or_default())
}

fn power_choices<'a>(features: impl IntoIterator<Item = &'a Feature>) -> Vec<Choice<Feature>> {
    // What a monster does on being sighted is skipped by `spawn`, so the referee can call for it.
    let powers =
        features.into_iter().filter(|it| matches!(it.on, Some(Trigger::Use | Trigger::Sighting)));
    Choice::distinct(powers.map(|power| Choice::new(&power.name, power.clone())))
}

fn use_item(args: &mut Args) -> Parsed<Meaning> {
    let who = args.creature("WHO")?;
    let user = args.state().creature(who);
    let own = user.into_iter().flat_map(|user| user.features());
    let own = own.filter(|(giver, _)| !matches!(giver, Giver::Item(_))).map(|(_, it)| it);
    let own = power_choices(own.chain(args.campaign.game().features()));
    let has_items = args.belongings(who).iter().any(|item| item.magic.is_some());
    let power = match user.and_then(|user| user.monster()) {
        Some(_) if own.is_empty() => {
            return Err(args.missing(format!("{} has no power to use", args.name(who))));
        }
        Some(_) => Some(args.choose("POWER", "power", own)?),
        None if !(has_items || own.is_empty()) => Some(args.choose("POWER", "power", own)?),
        None if args.names_exactly(&own) || args.is_done() => args.maybe("POWER", own)?,
        None => None,
    };
    if let Some(power) = power {
        return play(MagicAction::Exert { who, power, targets: targets(args)? });
    }
    let mut items = args.belongings(who);
    items.retain(|item| item.magic.is_some());
    if items.is_empty() {
        return Err(args
            .missing(format!("{} carries no magic item; `hand` passes one over, and `throw` is for oil or holy water", args.name(who))));
    }
    let start = args.peek().map_or(0, |word| word.span.start);
    let item = args.stack("ITEM", items)?;
    let called =
        fold(&args.line()[start..args.peek().map_or(args.line().len(), |word| word.span.start)]);
    let list = list_of(args, who);
    let mut written = args.library.all::<Spell>();
    written.retain(|spell| item.spells.contains(&spell.name));
    written.sort_by_key(|spell| Some(spell.list) != list);
    // `scroll of web` has said which.
    let only_named =
        |spell: &Spell| called.starts_with(&format!("scroll of {}", fold(&spell.name)));
    let named = written
        .iter()
        .find(|spell| only_named(spell))
        .map(|spell| SpellForm { spell: spell.clone(), reversed: false });
    let form = match (&written[..], item.spells.len()) {
        ([], _) => None,
        (_, 2..) if named.is_some() => named,
        ([first, ..], 1) => args
            .maybe("SPELL", spell_choices(&written))?
            .or(Some(SpellForm { spell: first.clone(), reversed: false })),
        _ => Some(args.choose("SPELL", "spell written there called", spell_choices(&written))?),
    };
    let form = form.map(|form| SpellForm { spell: args.library.borrow(form.spell), ..form });
    let powers = power_choices(item.magic.iter().flat_map(|magic| &magic.features));
    let power = if powers.is_empty() {
        None
    } else {
        Some(Box::new(args.choose("POWER", "power", powers)?))
    };
    let is_spell = item.magic.as_ref().is_some_and(|magic| magic.class == ItemClass::Spell);
    if !is_spell || power.is_some() || args.campaign.game().casting().is_none() {
        return play(MagicAction::Use {
            who,
            item,
            form,
            power,
            strength: None,
            targets: targets(args)?,
        });
    }
    let given =
        |args: &mut Args| args.option("power")?.map(|value| value.number(1..=20)).transpose();
    let before = given(args)?;
    let targets = targets(args)?;
    let strength = before.or(given(args)?).or(Some(1));
    play(MagicAction::Use { who, item, form, power, strength, targets })
}

fn spells(args: &mut Args, who: CreatureId) -> Parsed<Vec<SpellForm>> {
    let list = list_of(args, who);
    args.list(|args| args.spell(list))
}

fn forget(args: &mut Args, from: SpellStore) -> Parsed<Meaning> {
    let who = args.creature("WHO")?;
    let spells = args.state().creature(who).and_then(|who| who.sheet()).map(|sheet| &sheet.spells);
    let held = spells.into_iter().flat_map(|spells| from.of(spells));
    let choices = Choice::distinct(held.map(|copy| Choice::new(copy.name(), copy.name().clone())));
    play(PartyAction::Forget {
        spell: args.choose("SPELL", "such spell there as", choices)?,
        who,
        from,
    })
}
