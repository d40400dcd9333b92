//! Verbs that roll against a number.

use super::{BX, Meaning, Reads, VERB, Verb, play};
use crate::campaign::party::PartyAction;
use crate::language::args::{Args, Choice, Parsed};
use crate::rules::Edge;
use crate::rules::bx::trials::Peril;

pub(super) const VERBS: &[Verb] = &[
    Verb {
        name: "save",
        usage: "WHO KIND [adv] [dis] [mod=N] [target=N]",
        summary: "Roll a saving throw, for one or for all",
        details: "KIND is `death`, `wands`, `paralysis`, `breath` or `spells`. WIS counts against wands and spells; add \
                  `magical` to count it against death or paralysis.",
        example: "save all breath",
        systems: BX,
        reads: Reads::Words(save),
        ..VERB
    },
    Verb {
        name: "check",
        usage: "WHO ABILITY [mod=N]",
        summary: "Roll a d20 under an ability score",
        details: "Here as everywhere, a positive `mod=` helps.",
        example: "check Hild str mod=-4",
        systems: BX,
        reads: Reads::Words(|args| {
            let (who, ability) = (args.creatures("WHO")?, args.keyword("ABILITY", "ability")?);
            play(PartyAction::Check { who, ability, modifier: args.modifier()? })
        }),
        ..VERB
    },
    Verb {
        name: "skill",
        usage: "WHO SKILL [mod=N]",
        summary: "Roll a thief's skill",
        details: "SKILL is `climb`, `traps`, `hear`, `hide`, `sneak`, `locks`, `pockets` or `languages`.",
        example: "skill Wick sneak",
        systems: BX,
        reads: Reads::Words(|args| {
            let (who, skill) = (args.creatures("WHO")?, args.keyword("SKILL", "skill")?);
            play(PartyAction::Skill { who, skill, modifier: args.modifier()? })
        }),
        ..VERB
    },
    Verb {
        name: "loyalty",
        usage: "WHO [mod=N]",
        summary: "Check a retainer's loyalty",
        example: "loyalty all",
        reads: Reads::Words(|args| {
            play(PartyAction::Loyalty { who: args.creatures("WHO")?, modifier: args.modifier()? })
        }),
        ..VERB
    },
];

fn save(args: &mut Args) -> Parsed<Meaning> {
    let who = args.creatures("WHO")?;
    _ = args.peek().is_some_and(|word| word.text.eq_ignore_ascii_case("vs")) && args.eat("vs");
    let mut peril = Peril::of(args.keyword("KIND", "saving throw")?);
    let (mut advantage, mut disadvantage) = (false, false);
    loop {
        if args.eat("adv") {
            advantage = true;
        } else if args.eat("dis") {
            disadvantage = true;
        } else if args.eat("magical") {
            peril.magical = true;
        } else {
            match args.pair(vec![Choice::new("mod", true), Choice::new("target", false)])? {
                Some((true, value)) => peril.modifier = value.modifier()?,
                Some((false, value)) => peril.target = Some(value.modifier()?),
                None => {
                    return play(PartyAction::Save {
                        who,
                        peril: Peril { edge: Edge::of(advantage, disadvantage), ..peril },
                    });
                }
            }
        }
    }
}
