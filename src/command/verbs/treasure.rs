//! Verbs of treasure and of town.

use super::exploration::those_or_all;
use super::{Meaning, Reads, VERB, Verb, encounter, party, play};
use crate::campaign::action::{ExpeditionAction, Membership, TreasureSource, WorldAction};
use crate::command::args::{Args, Parsed};
use crate::command::diagnostic::Diagnostic;
use crate::rules::field::Field;

pub(super) const VERBS: &[Verb] = &[
    Verb {
        name: "treasure",
        usage: "[here|TYPE…|[N] MONSTER|unguarded|magic] [lair]",
        summary: "Roll a hoard in secret; it lies here until taken",
        details: "`here` is this area's own, once. Alone, it is what the foes here or last overcome carry, and with `lair` their hoard too. `magic` may \
                  be followed by a kind, such as `potion` or `sword`.",
        example: "treasure C",
        reads: Reads::Words(treasure),
        ..VERB
    },
    Verb {
        name: "stock",
        summary: "Stock a room in secret: a monster, a trap, a special or nothing, and any treasure",
        example: "stock",
        fits: |game| game.treasure().is_some(),
        reads: Reads::Words(|args| {
            args.secret = true;
            play(ExpeditionAction::Stock)
        }),
        ..VERB
    },
    Verb {
        name: "take",
        usage: "[WHO] [[N] ITEM…]",
        summary: "Pick things up; alone, share out all that can be carried, by load",
        example: "take",
        reads: Reads::Words(take),
        ..VERB
    },
    Verb {
        name: "leave",
        summary: "Give up whatever lies here",
        example: "leave",
        reads: Reads::Words(|_| play(ExpeditionAction::Leave)),
        ..VERB
    },
    Verb {
        name: "loot",
        usage: "[N] ITEM…|WHO",
        summary: "Share out treasure that you name, or a dead character's things",
        details: "It takes whatever `give` does. Add `identified=no` to keep the players guessing.",
        example: "loot 300 gp, 2 gems, potion of healing",
        fits: |game| game.treasure().is_some(),
        reads: Reads::Words(loot),
        ..VERB
    },
    Verb {
        name: "return",
        aliases: &["town"],
        summary: "Reach safety, and have the reckoning of XP",
        example: "return",
        fits: |game| game.exploration().is_some(),
        reads: Reads::Words(|_| play(ExpeditionAction::Return)),
        ..VERB
    },
    Verb {
        name: "cash",
        summary: "Sell everyone's gems, jewellery and other valuables",
        example: "cash",
        fits: |game| game.treasure().is_some(),
        reads: Reads::Words(|_| play(ExpeditionAction::Cash)),
        ..VERB
    },
    Verb {
        name: "split",
        summary: "Sell the valuables and split the haul; a retainer takes half a share",
        details: "Each keeps what they set out with. All that the dead had is part of the haul.",
        example: "split",
        fits: |game| game.treasure().is_some(),
        reads: Reads::Words(|_| play(ExpeditionAction::Split)),
        ..VERB
    },
    Verb {
        name: "restock",
        usage: "[WHO]",
        summary: "Buy back the light, food and ammunition that they set out with",
        example: "restock",
        fits: |game| game.exploration().is_some(),
        reads: Reads::Words(|args| play(ExpeditionAction::Restock(those_or_all(args, &[])?))),
        ..VERB
    },
    Verb {
        name: "hire",
        usage: "WHO NAME [CLASS] [KEY=VALUE…]",
        summary: "Offer work to a would-be retainer, who joins if they accept",
        details: "The keys are those of `retainer`. `mod=` before the name is for a generous or a mean offer.",
        example: "hire Hild mod=1 Wat fighter gear=kit",
        fits: |game| game.classes().is_some(),
        reads: Reads::Words(|args| {
            let employer = args.creature("WHO")?;
            let modifier = args.modifier()?;
            let mut newcomer = party::newcomer(args, Membership::Retainer)?;
            newcomer.recipe.given.push(Field::Employer(Some(employer)));
            play(ExpeditionAction::Hire { employer, newcomer, modifier })
        }),
        ..VERB
    },
    Verb {
        name: "wages",
        summary: "Pay every retainer and follower up to today, and any upkeep",
        example: "wages",
        fits: |game| game.morale().is_some(),
        reads: Reads::Words(|_| play(ExpeditionAction::Wages)),
        ..VERB
    },
];

fn treasure(args: &mut Args) -> Parsed<Meaning> {
    args.secret = true;
    if args.eat("here") {
        return play(WorldAction::Treasure);
    }
    if args.campaign.game().treasure().is_none() {
        return Err(
            args.missing("this game has no treasure tables; `treasure here` is an area's own")
        );
    }
    let letter = |args: &mut Args| {
        let word = args.peek()?;
        let letter = word
            .text
            .trim_end_matches(',')
            .to_uppercase()
            .parse()
            .ok()
            .filter(|letter| ('A'..='V').contains(letter))?;
        args.take(&word);
        Some(letter)
    };
    let letters: Vec<char> = std::iter::from_fn(|| letter(args)).take(100).collect();
    let source = match args.eat_any(&["unguarded", "magic"]) {
        _ if !letters.is_empty() => TreasureSource::Types(letters),
        Some("magic") => TreasureSource::Magic(args.maybe_keyword("KIND")?),
        Some(_) => TreasureSource::Unguarded,
        None => {
            let count = args.maybe_number(1..=1000)?;
            let monster = args
                .unless_at(&["lair"], encounter::monster)?
                .map(|monster| (monster, count.unwrap_or(1)));
            TreasureSource::Of { monster, in_lair: args.eat("lair") }
        }
    };
    play(ExpeditionAction::Treasure(source))
}

fn loot(args: &mut Args) -> Parsed<Meaning> {
    let Some(word) = args.peek().filter(|_| args.is_at_whole_name()) else {
        return play(ExpeditionAction::Loot(args.list(Args::goods)?));
    };
    let who = args.creature("WHO")?;
    match args.state().creature(who).filter(|body| body.sheet().is_some()) {
        Some(body) if body.dead => play(ExpeditionAction::Strip(who)),
        Some(_) => Err(Diagnostic::at(
            word.span,
            format!("{} is alive; `hand` passes things between characters", args.name(who)),
        )),
        None => Err(Diagnostic::at(word.span, "`treasure` rolls what monsters carry")),
    }
}

fn take(args: &mut Args) -> Parsed<Meaning> {
    let state = args.state();
    let first = args.peek();
    let lying = [state.hoard.clone(), state.ground.clone()].concat();
    let is_someone = first.is_none_or(|word| {
        state
            .party
            .iter()
            .any(|member| member.name.to_lowercase().starts_with(&word.text.to_lowercase()))
    });
    let who =
        if is_someone { args.unless_at(&["all"], |args| args.creature("WHO"))? } else { None };
    let items = args.unless_at(&[], |args| args.some_of(&lying))?.unwrap_or_default();
    play(ExpeditionAction::Take { who, items })
}
