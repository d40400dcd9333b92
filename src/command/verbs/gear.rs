//! Verbs about things and money.

use super::{Meaning, Reads, VERB, Verb, play};
use crate::campaign::action::GearAction;
use crate::campaign::event::{Alteration, Holder, How};
use crate::command::args::{Args, Parsed};
use crate::command::diagnostic::Diagnostic;

pub(super) const VERBS: &[Verb] = &[
    Verb {
        name: "give",
        usage: "WHO [N] ITEM…",
        summary: "Give things or coins, free of charge",
        details: "Put commas between several. N counts single things, and may be dice. Any weapon or armour takes a bonus: `mace +1`. \
                  Quotes make an item of your own, which takes the keys of `item`: `\"jade idol\" weight=50 value=300`.",
        example: "give Hild 60 gp, 6 torches, sword +1",
        fits: |game| game.encumbrance().is_some(),
        reads: Reads::Words(|args| {
            let who = args.creatures("WHO")?;
            let goods = args.list(Args::goods)?;
            if args.peek().is_some_and(|word| word.text.eq_ignore_ascii_case("to")) {
                return Err(
                    args.missing("to pass things between characters, write `hand FROM TO ITEM`")
                );
            }
            play(GearAction::Give { who, goods })
        }),
        ..VERB
    },
    Verb {
        name: "buy",
        usage: "WHO [N] ITEM…",
        summary: "Buy things by the lot, with change",
        details: "`price=` is the gold for one lot, where the list has none or the shop differs.",
        example: "buy Hild rope, 12 torches",
        fits: |game| game.encumbrance().is_some(),
        reads: Reads::Words(|args| {
            play(GearAction::Buy { who: args.creatures("WHO")?, goods: args.list(Args::goods)? })
        }),
        ..VERB
    },
    Verb {
        name: "kit",
        usage: "WHO",
        summary: "Buy and equip as much of the class's starting kit as the purse allows",
        example: "kit Hild",
        fits: |game| game.classes().is_some(),
        reads: Reads::Words(|args| play(GearAction::Kit(args.creatures("WHO")?))),
        ..VERB
    },
    Verb {
        name: "sell",
        usage: "WHO [N] ITEM… [price=GP]",
        summary: "Sell treasure at its value, or equipment at half price",
        example: "sell Hild dagger",
        fits: |game| game.encumbrance().is_some(),
        reads: Reads::Words(sell),
        ..VERB
    },
    Verb {
        name: "spend",
        usage: "WHO N [COIN]",
        summary: "Pay for something that is not carried away",
        example: "spend Hild 5 sp",
        fits: |game| game.encumbrance().is_some(),
        reads: Reads::Words(|args| {
            let who = args.creature("WHO")?;
            let sum = args.word("N")?;
            let coin = args
                .peek()
                .map(|_| args.keyword::<crate::content::Coin>("COIN", "coin"))
                .transpose()?;
            play(GearAction::Spend {
                who,
                copper: coin
                    .map_or(sum.price(), |coin| Ok(sum.price()? / 100 * coin.in_copper()))?,
            })
        }),
        ..VERB
    },
    Verb {
        name: "drop",
        usage: "WHO [N] ITEM…",
        summary: "Put things on the ground",
        details: "A plural means the whole stack, and `all` everything.",
        example: "drop Hild 20 gp",
        fits: |game| game.encumbrance().is_some(),
        reads: Reads::Words(|args| part_with(args, Holder::Ground, How::Dropped)),
        ..VERB
    },
    Verb {
        name: "lose",
        aliases: &["discard"],
        usage: "WHO [N] ITEM…",
        summary: "Strike off things that are used up, broken or stolen",
        example: "lose Hild 2 torches",
        fits: |game| game.encumbrance().is_some(),
        reads: Reads::Words(|args| part_with(args, Holder::Nobody, How::Used)),
        ..VERB
    },
    Verb {
        name: "hand",
        usage: "WHO TO [N] ITEM…",
        summary: "Hand things from one character to another",
        example: "hand Hild Osric 10 gp",
        fits: |game| game.encumbrance().is_some(),
        reads: Reads::Words(hand),
        ..VERB
    },
    Verb {
        name: "equip",
        aliases: &["wield", "wear"],
        usage: "WHO ITEM…",
        summary: "Wear or wield something carried",
        details: "It takes the place of any other armour, shield or weapon. A shield gives nothing beside a two-handed weapon.",
        example: "equip Hild dagger",
        fits: |game| game.encumbrance().is_some(),
        reads: Reads::Words(|args| {
            let who = args.creature("WHO")?;
            let items = args.list(|args| args.stack("ITEM", args.belongings(who)))?;
            play(GearAction::Equip { who, items })
        }),
    },
    Verb {
        name: "stow",
        aliases: &["unequip"],
        usage: "WHO ITEM",
        summary: "Take something off, or put it away",
        example: "stow Hild shield",
        fits: |game| game.encumbrance().is_some(),
        reads: Reads::Words(|args| alter(args, Some(Alteration::Equipped(false)))),
        ..VERB
    },
    Verb {
        name: "item",
        usage: "WHO ITEM KEY=VALUE…",
        summary: "Correct anything about an item",
        details: "Keys: `name count weight value charges spells note identified`, and in Knave `slots quality`. Weight is in coins, and value in gold.",
        example: "item Hild sword note=\"her father's\"",
        fits: |game| game.encumbrance().is_some(),
        reads: Reads::Words(|args| alter(args, None)),
        ..VERB
    },
    Verb {
        name: "identify",
        usage: "WHO ITEM",
        summary: "Let the players know what an item is",
        example: "identify Hild sword",
        fits: |game| game.encumbrance().is_some(),
        reads: Reads::Words(|args| alter(args, Some(Alteration::Identified(true)))),
        ..VERB
    },
];

fn part_with(args: &mut Args, to: Holder, how: How) -> Parsed<Meaning> {
    let who = args.creature("WHO")?;
    play(GearAction::Move {
        items: args.some_of(&args.belongings(who))?,
        from: Holder::Someone(who),
        to,
        how,
    })
}

fn hand(args: &mut Args) -> Parsed<Meaning> {
    let who = args.creature("WHO")?;
    let to = args.creature("TO")?;
    let items = args.some_of(&args.belongings(who))?;
    play(GearAction::Move {
        items,
        from: Holder::Someone(who),
        to: Holder::Someone(to),
        how: How::Handed,
    })
}

fn sell(args: &mut Args) -> Parsed<Meaning> {
    let who = args.creature("WHO")?;
    let mut goods = args.belongings(who);
    goods.retain(|item| item.coin.is_none());
    let items = args.some_of(&goods)?;
    play(GearAction::Sell {
        who,
        items,
        price: args.option("price")?.map(|value| value.price()).transpose()?,
    })
}

/// Without a change of its own, the verb reads them as keys.
fn alter(args: &mut Args, change: Option<Alteration>) -> Parsed<Meaning> {
    let who = args.creature("WHO")?;
    let start = args.peek();
    let item = args.stack("ITEM", args.belongings(who))?;
    if let (Some(coin), Some(word)) = (item.coin, start) {
        return Err(Diagnostic::at(
            word.span,
            format!("coins are corrected with `set`, as in `set WHO {coin}=20`"),
        ));
    }
    match change
        .map_or_else(|| args.alterations().map(|(changes, _)| changes), |change| Ok(vec![change]))?
    {
        changes if changes.is_empty() => Err(args.needs("KEY=VALUE")),
        changes => play(GearAction::Alter { who, item, changes }),
    }
}
