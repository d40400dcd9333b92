//! Verbs that roll against a number.

use super::{Meaning, Reads, VERB, Verb, play};
use crate::campaign::action::{HealthAction, PartyAction};
use crate::command::args::{Args, Choice, Parsed};
use crate::content::training::Proficiency;
use crate::content::{Ability, SaveKind, Skill};
use crate::names::Keyword;
use crate::rules::check::{AbilityChecks, Opposition, SaveRequest, SavesBy};
use crate::rules::{Edge, Flag};

pub(super) const VERBS: &[Verb] = &[
    Verb {
        name: "save",
        usage: "WHO KIND [adv] [dis] [mod=N] [target=N]",
        summary: "Roll a saving throw, for one or for all",
        details: "KIND is `death`, `wands`, `paralysis`, `breath` or `spells`. WIS counts against wands and spells; add \
                  `magical` to count it against death or paralysis.",
        example: "save all breath",
        reads: Reads::Words(|args| save(args, Purpose::Escape)),
        ..VERB
    },
    Verb {
        name: "check",
        usage: "WHO ABILITY [mod=N]",
        summary: "Test an ability with a d20",
        details: "Here as everywhere, a positive `mod=` helps.",
        example: "check Hild str mod=-4",
        reads: Reads::Words(|args| {
            match args.campaign.game().checks().ability_checks() {
                AbilityChecks::AsSave => return save(args, Purpose::Escape),
                AbilityChecks::LikeSave => return save(args, Purpose::Attempt),
                AbilityChecks::UnderScore => {}
            }
            let who = args.creatures("WHO")?;
            let ability = args.keyword("ABILITY", "ability")?;
            play(PartyAction::Check { who, ability, modifier: args.modifier()? })
        }),
        ..VERB
    },
    Verb {
        name: "skill",
        usage: "WHO SKILL [mod=N]",
        summary: "Roll a thief's skill, or one of a class or a race of your own",
        details: "SKILL is `climb`, `traps`, `hear`, `hide`, `sneak`, `locks`, `pockets` or `languages`.",
        example: "skill Wick sneak",
        fits: |game| game.classes().is_some(),
        reads: Reads::Words(|args| {
            let who = args.creatures("WHO")?;
            let sheets = who.iter().filter_map(|&who| args.state().creature(who)?.sheet());
            let own = sheets
                .flat_map(|sheet| sheet.own_skills())
                .map(|(skill, _)| Choice::new(&skill.name, skill.name.clone()));
            let own = Choice::distinct(own);
            let is_built_in = !args.names_exactly(&own)
                && args.peek().is_some_and(|word| Skill::from_word(word.text).is_some());
            if !(own.is_empty() || is_built_in)
                && let Some(name) = args.maybe("SKILL", own)?
            {
                return play(PartyAction::OwnSkill { who, name, modifier: args.modifier()? });
            }
            let skill = args.keyword("SKILL", "skill")?;
            play(PartyAction::Skill { who, skill, modifier: args.modifier()? })
        }),
        ..VERB
    },
    Verb {
        name: "loyalty",
        usage: "WHO [mod=N]",
        summary: "Check a retainer's loyalty",
        example: "loyalty all",
        fits: |game| game.morale().is_some(),
        reads: Reads::Words(|args| {
            play(PartyAction::Loyalty { who: args.creatures("WHO")?, modifier: args.modifier()? })
        }),
        ..VERB
    },
];

#[derive(PartialEq)]
enum Purpose {
    Escape,
    Attempt,
}

fn save(args: &mut Args, purpose: Purpose) -> Parsed<Meaning> {
    let checks = args.campaign.game().checks();
    let who = args.creatures("WHO")?;
    _ = args.peek().is_some_and(|word| word.text.eq_ignore_ascii_case("vs")) && args.eat("vs");
    let has_death_saves =
        args.campaign.game().is_fifth() && args.state().ruleset.is_on(Flag::DeathSaves);
    if has_death_saves && purpose == Purpose::Escape && args.eat("death") {
        let edge = args.eat_any(&["adv", "dis"]);
        return play(HealthAction::DeathSave(
            who,
            Edge::of(edge == Some("adv"), edge == Some("dis")),
        ));
    }
    let mut request = match checks.saves_by() {
        _ if purpose == Purpose::Attempt && args.campaign.game().sheets().has_training() => {
            let abilities =
                Ability::ALL.iter().map(|it| Choice::new(it, it.word()).also(it.synonyms()));
            let skills = Proficiency::ALL
                .iter()
                .map(|it| Choice::new(it.word().replace('_', " "), it.word()).also([it.word()]));
            SaveRequest::with(
                args.choose(
                    "ABILITY|SKILL",
                    "ability or skill",
                    abilities.chain(skills).collect(),
                )?
                .into(),
            )
        }
        SavesBy::Stat => {
            let stats = args.campaign.game().sheets().own_stats().iter();
            let mut choices: Vec<_> = stats
                .map(|stat| Choice::new(&stat.name, SaveRequest::with(stat.name.clone())))
                .collect();
            // Adventures and our traps name dangers.
            let danger = args
                .peek()
                .and_then(|word| SaveKind::from_word(word.text))
                .filter(|_| !args.names_exactly(&choices));
            choices.extend(
                danger.map(|kind| Choice::new(kind, SaveRequest::of(kind)).also(kind.synonyms())),
            );
            args.choose("STAT", "stat", choices)?
        }
        SavesBy::Danger => SaveRequest::of(args.keyword("KIND", "saving throw")?),
        // Adventures and our traps name dangers.
        SavesBy::AbilityOrDanger
            if args.peek().is_some_and(|word| SaveKind::from_word(word.text).is_some()) =>
        {
            SaveRequest::of(args.keyword("KIND", "saving throw")?)
        }
        SavesBy::AbilityOrDanger | SavesBy::Ability => SaveRequest {
            ability: Some(args.keyword("KIND", "ability")?),
            ..SaveRequest::of(SaveKind::Death)
        },
    };
    let mut advantage = false;
    let mut disadvantage = false;
    loop {
        if args.eat("adv") {
            advantage = true;
        } else if args.eat("dis") {
            disadvantage = true;
        } else if let Some(defence) = checks.opposition().filter(|_| args.eat("vs")) {
            request.target = opposition(args, defence)?;
        } else if (checks.saves_by() == SavesBy::Danger
            || args.campaign.game().sheets().has_training())
            && args.eat("magical")
        {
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
                            is_check: purpose == Purpose::Attempt,
                            ..request
                        },
                    });
                }
            }
        }
    }
}

/// The defence of one of the opponent's abilities, or else their armour.
fn opposition(args: &mut Args, defence: Opposition) -> Parsed<Option<i32>> {
    let who = args.creature("WHO")?;
    let ability = match args.eat_any(&["armour", "armor"]) {
        Some(_) => None,
        None => args.unless_at(&["adv", "dis"], |args| args.keyword("ABILITY", "ability"))?,
    };
    Ok(args.state().creature(who).map(|opponent| defence(opponent, ability)))
}
