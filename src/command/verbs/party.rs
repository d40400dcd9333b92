//! Verbs about who is in the party and how they grow.

use super::fields::{self, class_aliases, new_creature_name};
use super::{Meaning, Reads, VERB, Verb, answer, play};
use crate::campaign::action::{Membership, Newcomer, Outfit, PartyAction, SpellForm};
use crate::command::args::{Args, Choice, LARGEST, Parsed};
use crate::command::{Query, ScreenRequest};
use crate::content::SpellList;
use crate::reports::sheet;
use crate::rules::advancement::DrainedTo;
use crate::rules::field::Field;
use crate::rules::recipe::Recipe;

pub(super) const VERBS: &[Verb] = &[
    Verb {
        name: "pc",
        usage: "NAME [CLASS] [KEY=VALUE…]",
        summary: "Add a character; what you leave out is rolled",
        details: "Keys: `level xp hp ac gp str int wis dex con cha`, `scores=` for all six in that order, and any of \
                  `set`. `hp=5/8` is someone hurt. `gear=kit` buys a starting kit, `gear=\"plate, sword, 6 torches\"` \
                  brings gear in, and `spells=\"sleep, web\"` spells. Without a class, the scores choose one. `create` asks for each in a form.",
        example: "pc Aldous cleric scores=9,10,14,8,12,11 hp=5 gear=kit",
        reads: Reads::Words(|args| play(PartyAction::Join(newcomer(args, Membership::Character)?))),
        ..VERB
    },
    Verb {
        name: "create",
        summary: "Make a character step by step, in a form",
        example: "create",
        fits: |game| {
            game.classes().is_some()
                || game.sheets().has_training()
                || !game.sheets().own_stats().is_empty()
        },
        reads: Reads::Words(|_| Ok(Meaning::Query(Query::Screen(ScreenRequest::CharacterForm)))),
        ..VERB
    },
    Verb {
        name: "retainer",
        usage: "NAME [CLASS] [KEY=VALUE…]",
        summary: "Add a hired companion, who keeps half a share of XP",
        details: "As `pc`, with `employer=`, whose CHA sets `loyalty=`, and `wage=` in gold a day.",
        example: "retainer Tam fighter employer=Hild",
        fits: |game| game.morale().is_some(),
        reads: Reads::Words(|args| play(PartyAction::Join(newcomer(args, Membership::Retainer)?))),
        ..VERB
    },
    Verb {
        name: "sheet",
        usage: "WHO",
        summary: "Show a character's sheet, or a monster's stat block",
        example: "sheet Hild",
        reads: Reads::Words(|args| {
            let who = args.creature("WHO")?;
            let creature = args.state().creature(who).into_iter();
            answer(
                args.name(who),
                creature
                    .flat_map(|creature| sheet::lines(creature, args.state(), args.campaign.game()))
                    .collect(),
            )
        }),
        ..VERB
    },
    Verb {
        name: "set",
        usage: "WHO KEY=VALUE…",
        summary: "Correct anything about a creature",
        details: "Keys: those of `pc`, and `max_hp class race alignment languages notes pp ep sp cp loyalty employer wage \
                  morale`. `ac thac0 saves move init`, and `aac` for an ascending AC, override the rules until set to `auto`. `laden=yes` calls their \
                  treasure significant. A sign makes a change, as in `hp=+3` or `gp=-5`.",
        example: "set Hild hp=6 alignment=lawful",
        reads: Reads::Words(set),
        ..VERB
    },
    Verb {
        name: "rename",
        usage: "WHO NAME",
        summary: "Give a creature, a listed character or a page another name; links follow it",
        example: "rename Hild Hildegard",
        reads: Reads::Words(rename),
        ..VERB
    },
    Verb {
        name: "order",
        usage: "WHO… [up|down]",
        summary: "Set the marching order, or move one character in it",
        details: "Those you name go to the front, and the rest follow as they were.",
        example: "order Osric Hild",
        reads: Reads::Words(order),
        ..VERB
    },
    Verb {
        name: "retire",
        aliases: &["bury", "dismiss"],
        usage: "WHO",
        summary: "Take someone out of the party, living or dead",
        example: "retire Pip",
        reads: Reads::Words(|args| play(PartyAction::Retire(args.creatures("WHO")?))),
        ..VERB
    },
    Verb {
        name: "recall",
        usage: "WHO",
        summary: "Bring back someone who left the party",
        example: "recall Pip",
        reads: Reads::Words(|args| {
            let retired = args
                .state()
                .retired
                .iter()
                .rev()
                .map(|member| Choice::new(&member.name, member.id));
            let who = args.choose("WHO", "one retired called", Choice::distinct(retired))?;
            args.named.push(who);
            play(PartyAction::Recall(who))
        }),
        ..VERB
    },
    Verb {
        name: "dead",
        aliases: &["fallen"],
        summary: "Read the roll of the dead and the retired",
        example: "dead",
        reads: Reads::Words(|args| {
            answer("The dead and the retired", sheet::departed(args.state()))
        }),
        ..VERB
    },
    Verb {
        name: "xp",
        usage: "[WHO] N",
        summary: "Share an award among the living, or give it to those named",
        details: "Prime requisites, retainers' halves and the limit of one level apply. A level earned is gained at once.",
        example: "xp 1200",
        fits: |game| game.advancement().is_some(),
        reads: Reads::Words(|args| {
            let who = if args.peek().is_some_and(|word| word.integer().is_some()) {
                Vec::new()
            } else {
                args.creatures("WHO")?
            };
            play(PartyAction::Award {
                who,
                xp: args.word("N")?.number(0..=LARGEST.unsigned_abs())?,
            })
        }),
        ..VERB
    },
    Verb {
        name: "drain",
        usage: "WHO [LEVELS] [midway]",
        summary: "Take levels away, as the undead do",
        details: "Experience falls to the new level's minimum, or with `midway`, as for a wight, halfway to the old one.",
        example: "drain Hild 1 midway",
        fits: |game| game.classes().is_some(),
        reads: Reads::Words(|args| {
            let who = args.creature("WHO")?;
            let levels = args.maybe_number(1..=99)?.unwrap_or(1);
            play(PartyAction::Drain {
                who,
                levels,
                to: if args.eat("midway") { DrainedTo::Midway } else { DrainedTo::Minimum },
            })
        }),
        ..VERB
    },
];

#[derive(Clone, Copy)]
enum Extra {
    Gear,
    Spells,
}

pub(super) fn newcomer(args: &mut Args, membership: Membership) -> Parsed<Newcomer> {
    let mut recipe = Recipe { name: new_creature_name(&args.word("NAME")?)?, given: Vec::new() };
    if args.campaign.game().classes().is_some() {
        let class = match args.peek().filter(|word| word.key_and_value().is_none()) {
            Some(_) => Some(args.choose("CLASS", "class", args.listings(class_aliases))?),
            None => args.maybe("CLASS", args.listings(class_aliases))?,
        };
        recipe.given.extend(class.map(|class| Field::Class(Some(args.library.borrow(class)))));
    }
    let (fields, extras) = fields::read(args, &[("gear", Extra::Gear), ("spells", Extra::Spells)])?;
    recipe.given.extend(fields);
    let list = recipe.class().and_then(|class| class.magic);
    let mut newcomer = Newcomer { recipe, membership, outfit: Outfit::Usual, spells: Vec::new() };
    for (extra, value) in extras {
        match (extra, &*value.text.to_lowercase()) {
            (Extra::Gear, "none") => newcomer.outfit = Outfit::Given(Vec::new()),
            (Extra::Gear, "kit") => newcomer.outfit = Outfit::Kit,
            (Extra::Gear, _) => {
                newcomer.outfit =
                    Outfit::Given(args.within(&value, |args| args.list(Args::goods_brought))?)
            }
            (Extra::Spells, _) => {
                newcomer.spells =
                    args.within(&value, |args| args.list(|args| copies(args, list)))?.concat()
            }
        }
    }
    Ok(newcomer)
}

/// A spell, with how many times it is memorised before or after it: `2 sleep`, `sleep x2`, `sleep (2)`.
fn copies(args: &mut Args, list: Option<SpellList>) -> Parsed<Vec<SpellForm>> {
    let before = args.maybe_number(1..=9_u8)?;
    let form = args.spell(list)?;
    let next = args
        .peek()
        .filter(|word| !word.text.starts_with(','))
        .and_then(|word| word.split_at_commas().into_iter().next());
    let after = next.and_then(|word| {
        word.text
            .trim_matches(['x', 'X', '×', '(', ')'])
            .parse()
            .ok()
            .filter(|times| (1..=9).contains(times))
            .inspect(|_| args.take(&word))
    });
    Ok(vec![form; before.or(after).unwrap_or(1).into()])
}

fn set(args: &mut Args) -> Parsed<Meaning> {
    let who = args.creature("WHO")?;
    match fields::corrections(args, who)? {
        fields if fields.is_empty() => Err(args.needs("KEY=VALUE")),
        fields => play(PartyAction::Correct { who, fields }),
    }
}

fn order(args: &mut Args) -> Parsed<Meaning> {
    let mut first = args.creatures("WHO")?;
    let up = args.eat("up");
    if up || args.eat("down") {
        let mut order: Vec<_> = args.state().party.iter().map(|member| member.id).collect();
        if let Some(place) = order.iter().position(|id| first.contains(id)) {
            let other = if up { place.saturating_sub(1) } else { (place + 1).min(order.len() - 1) };
            order.swap(place, other);
        }
        return play(PartyAction::Order(order));
    }
    while !args.is_done() {
        let more: Vec<_> =
            args.creatures("WHO")?.into_iter().filter(|id| !first.contains(id)).collect();
        first.extend(more);
    }
    play(PartyAction::Order(first))
}

fn rename(args: &mut Args) -> Parsed<Meaning> {
    let is_page = |args: &Args| {
        args.phrases()
            .iter()
            .any(|phrase| args.state().pages().iter().any(|page| page.name.is(phrase.text)))
    };
    let state = args.state();
    args.offer("WHO", || state.pages().iter().map(|page| page.name.to_string()).collect());
    let page = match args.is_at_whole_name() || !is_page(args) {
        true => match args.creature("WHO") {
            Ok(who) => {
                return play(PartyAction::Rename {
                    who,
                    to: new_creature_name(&args.word("NAME")?)?,
                });
            }
            Err(fault) => args.page().map_err(|_| fault)?,
        },
        false => args.page()?,
    };
    let to = super::book::whole_name(args)?.page_name()?;
    play(crate::campaign::action::BookAction::Rename { from: page.name.clone(), to })
}
