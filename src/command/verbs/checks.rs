//! Verbs that roll against a number.

use super::{BX, Meaning, OLD_SCHOOL, Reads, VERB, Verb, play};
use crate::campaign::action::PartyAction;
use crate::command::args::{Args, Choice, Parsed};
use crate::content::SaveKind;
use crate::names::Keyword;
use crate::rules::bx::trials::SaveRequest;
use crate::rules::system::Style;
use crate::rules::{Edge, knave};

pub(super) const VERBS: &[Verb] = &[
    Verb {
        name: "save",
        usage: "WHO KIND [adv] [dis] [mod=N] [target=N]",
        summary: "Roll a saving throw, for one or for all",
        details: "KIND is `death`, `wands`, `paralysis`, `breath` or `spells`. WIS counts against wands and spells; add \
                  `magical` to count it against death or paralysis.",
        example: "save all breath",
        reads: Reads::Words(|args| save(args, false)),
        ..VERB
    },
    Verb {
        name: "check",
        usage: "WHO ABILITY [mod=N]",
        summary: "Test an ability with a d20",
        details: "Here as everywhere, a positive `mod=` helps.",
        example: "check Hild str mod=-4",
        reads: Reads::Words(|args| {
            if !args.campaign.game().has_classes() {
                return save(args, args.campaign.game().style() == Style::Modifiers);
            }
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
        systems: OLD_SCHOOL,
        reads: Reads::Words(|args| {
            play(PartyAction::Loyalty { who: args.creatures("WHO")?, modifier: args.modifier()? })
        }),
        ..VERB
    },
];

fn save(args: &mut Args, is_check: bool) -> Parsed<Meaning> {
    let who = args.creatures("WHO")?;
    _ = args.peek().is_some_and(|word| word.text.eq_ignore_ascii_case("vs")) && args.eat("vs");
    let mut request = match args.campaign.game().style() {
        Style::Classes => SaveRequest::of(args.keyword("KIND", "saving throw")?),
        // B/X adventures and our traps name these, and Knave has an ability for each.
        Style::Bonuses
            if args.peek().is_some_and(|word| SaveKind::from_word(word.text).is_some()) =>
        {
            SaveRequest::of(args.keyword("KIND", "saving throw")?)
        }
        Style::Bonuses | Style::Modifiers => SaveRequest {
            ability: Some(args.keyword("KIND", "ability")?),
            ..SaveRequest::of(SaveKind::Death)
        },
    };
    let (mut advantage, mut disadvantage) = (false, false);
    loop {
        if args.eat("adv") {
            advantage = true;
        } else if args.eat("dis") {
            disadvantage = true;
        } else if args.campaign.game().style() == Style::Bonuses && args.eat("vs") {
            request.target = Some(opposition(args)?);
        } else if args.campaign.game().has_classes() && args.eat("magical") {
            request.magical = true;
        } else {
            match args
                .pair(vec![Choice::new("mod", true), Choice::new("target", false).also(["dc"])])?
            {
                Some((true, value)) => request.modifier = value.modifier()?,
                Some((false, value)) => request.target = Some(value.modifier()?),
                None => {
                    return play(PartyAction::Save {
                        who,
                        request: SaveRequest {
                            edge: Edge::of(advantage, disadvantage),
                            is_check,
                            ..request
                        },
                    });
                }
            }
        }
    }
}

/// The defence of one of the opponent's abilities, or else their armour.
fn opposition(args: &mut Args) -> Parsed<i32> {
    let (who, game) = (args.creature("WHO")?, args.campaign.game());
    let ability = match args.eat_any(&["armour", "armor"]) {
        Some(_) => None,
        None => args.unless_at(&["adv", "dis"], |args| args.keyword("ABILITY", "ability"))?,
    };
    let defence = |opponent| {
        ability.map_or(game.armour_class(opponent), |ability| {
            knave::defence(knave::bonus(opponent, ability))
        })
    };
    Ok(args.state().creature(who).map_or(knave::USUAL_TARGET, |opponent| defence(opponent)))
}
