//! Verbs about spells.

use super::{BX, Meaning, Reads, VERB, Verb, play};
use crate::campaign::party::{PartyAction, SpellForm};
use crate::content::SpellList;
use crate::language::args::{Args, Choice, Parsed};
use crate::names::Name;

pub(super) const VERBS: &[Verb] = &[
    Verb {
        name: "memorise",
        aliases: &["memorize", "mem", "prepare"],
        usage: "WHO [SPELL…]",
        summary: "Fill spell slots; without spells, with the same ones as before",
        details: "A spell goes into an arcane caster's book by itself if there is room. Name the reversed form to \
                  memorise that. After casting, it takes a night's sleep first.",
        example: "memorise Osric cure light wounds",
        systems: BX,
        reads: Reads::Words(|args| {
            let who = args.creatures("WHO")?;
            let is_bare = args.is_done();
            // Asked for even on a bare line, so that the prompt can offer them.
            let spells = spells(args, &who[0])
                .or_else(|error| if is_bare { Ok(Vec::new()) } else { Err(error) })?;
            play(PartyAction::Memorise { who, spells })
        }),
        ..VERB
    },
    Verb {
        name: "forget",
        usage: "WHO SPELL",
        summary: "Free a spell slot without casting",
        example: "forget Mab sleep",
        systems: BX,
        reads: Reads::Words(|args| forget(args, false)),
        ..VERB
    },
    Verb {
        name: "learn",
        usage: "WHO SPELL…",
        summary: "Write spells into a spell book",
        example: "learn Mab magic missile",
        systems: BX,
        reads: Reads::Words(|args| {
            let who = args.creature("WHO")?;
            play(PartyAction::Learn { spells: spells(args, &who)?, who })
        }),
        ..VERB
    },
    Verb {
        name: "erase",
        usage: "WHO SPELL",
        summary: "Take a spell out of a spell book",
        example: "erase Mab sleep",
        systems: BX,
        reads: Reads::Words(|args| forget(args, true)),
        ..VERB
    },
];

fn list_of(args: &Args, who: &Name) -> Option<SpellList> {
    args.state().creature(who)?.sheet()?.class.as_ref()?.magic
}

fn spells(args: &mut Args, who: &Name) -> Parsed<Vec<SpellForm>> {
    let list = list_of(args, who);
    args.list(|args| args.spell(list))
}

fn forget(args: &mut Args, from_book: bool) -> Parsed<Meaning> {
    let who = args.creature("WHO")?;
    let spells = args.state().creature(&who).and_then(|who| who.sheet()).map(|sheet| &sheet.spells);
    let held = spells
        .into_iter()
        .flat_map(|spells| if from_book { &spells.book } else { &spells.memorised });
    let choices = Choice::distinct(held.map(|copy| Choice::new(copy.name(), copy.name().clone())));
    play(PartyAction::Forget {
        spell: args.choose("SPELL", "such spell there as", choices)?,
        who,
        from_book,
    })
}
