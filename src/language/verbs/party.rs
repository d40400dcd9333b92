//! Verbs about who is in the party and how they fare.

use super::fields::{self, classes};
use super::{Meaning, Reads, VERB, Verb, play};
use crate::campaign::Action;
use crate::campaign::party::PartyAction;
use crate::language::args::{Args, Parsed};
use crate::rules::creature::Field;
use crate::rules::recipe::Recipe;

pub(super) const VERBS: &[Verb] = &[
    Verb {
        name: "pc",
        usage: "NAME [CLASS] [KEY=VALUE…]",
        summary: "Add a character; what you leave out is rolled",
        details: "Keys: level xp hp ac gp str int wis dex con cha, and scores= for all six in that order. `hp=5/8` is \
                  someone already hurt. Without a class, the scores choose one. Put quotes round a name with spaces.",
        example: "pc Osric cleric scores=9,10,14,8,12,11 hp=5",
        reads: Reads::Words(pc),
        ..VERB
    },
    Verb {
        name: "set",
        usage: "WHO KEY=VALUE…",
        summary: "Correct anything about a creature",
        details: "The keys are those of `pc`, and max_hp and class. `ac=auto` returns AC to what armour gives.",
        example: "set Hild hp=6 ac=4",
        reads: Reads::Words(set),
        ..VERB
    },
    Verb {
        name: "damage",
        aliases: &["dmg", "wound", "hurt"],
        usage: "WHO AMOUNT",
        summary: "Take hit points away",
        details: "AMOUNT is a number or dice. WHO may be several, with commas, or `all`; the dice are rolled once.",
        example: "damage Hild 1d6",
        reads: Reads::Words(|args| {
            play(PartyAction::Damage {
                who: args.creatures("WHO")?,
                amount: args.amount("AMOUNT", &[])?,
            })
        }),
        ..VERB
    },
    Verb {
        name: "heal",
        usage: "WHO AMOUNT",
        summary: "Give hit points back, up to the maximum",
        example: "heal Hild 1d6+1",
        reads: Reads::Words(|args| {
            play(PartyAction::Heal {
                who: args.creatures("WHO")?,
                amount: args.amount("AMOUNT", &[])?,
            })
        }),
        ..VERB
    },
];

impl From<PartyAction> for Action {
    fn from(action: PartyAction) -> Self {
        Self::Party(action)
    }
}

fn pc(args: &mut Args) -> Parsed<Meaning> {
    let name = fields::new_name(args, "NAME")?;
    let mut given = Vec::new();
    if args.campaign.game().has_classes() {
        let class = match args.peek().filter(|word| word.key_and_value().is_none()) {
            Some(_) => Some(args.choose("CLASS", "class", classes())?),
            None => args.maybe("CLASS", classes())?,
        };
        given.extend(class.map(|class| Field::Class(Some(class))));
    }
    given.extend(fields::read(args)?);
    play(PartyAction::Join(Recipe { name, given }))
}

fn set(args: &mut Args) -> Parsed<Meaning> {
    let who = args.creature("WHO")?;
    match fields::read(args)? {
        fields if fields.is_empty() => Err(args.needs("KEY=VALUE")),
        fields => play(PartyAction::Correct { who, fields }),
    }
}
