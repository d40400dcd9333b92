//! Verbs of life between adventures.

use super::fields::new_creature_name;
use super::{Meaning, Reads, VERB, Verb, answer, calendar, play};
use crate::campaign::action::{Hiring, TownAction};
use crate::campaign::event::Holder;
use crate::command::args::{Args, Choice, Parsed, Word};
use crate::command::diagnostic::Diagnostic;
use crate::content::follower::{DAYS_IN_A_MONTH, FollowerKind};
use crate::names::plurals;
use crate::narration::markup::Line;
use crate::reports::town;
use crate::rules::creature::CreatureId;
use crate::rules::time::DAY;

const MOST_DAYS: u64 = 10_000;

pub(super) const VERBS: &[Verb] = &[
    Verb {
        name: "stash",
        aliases: &["bank"],
        usage: "[WHO [N] ITEM…]",
        summary: "Leave things or coins in town; alone, list all that is kept there",
        example: "stash Hild 1 gp",
        fits: |game| game.encumbrance().is_some(),
        reads: Reads::Words(|args| store(args, Holder::Stash)),
        ..VERB
    },
    Verb {
        name: "fund",
        usage: "[WHO [N] ITEM…]",
        summary: "Put coins or things in the party's fund, which pays wages and upkeep first",
        example: "fund Hild 1 gp",
        fits: |game| game.encumbrance().is_some(),
        reads: Reads::Words(|args| store(args, |_| Holder::Fund)),
        ..VERB
    },
    Verb {
        name: "withdraw",
        usage: "WHO [from fund|OWNER] [N] ITEM…",
        summary: "Fetch things from a stash or the fund; they earn no second XP",
        details: "`from OWNER` opens another's stash, such as a dead friend's.",
        example: "withdraw Hild 1 gp",
        fits: |game| game.encumbrance().is_some(),
        reads: Reads::Words(withdraw),
        ..VERB
    },
    Verb {
        name: "upkeep",
        usage: "SUM[/day|/week|/month]",
        summary: "Say what living in town costs each character; `wages` and `downtime` pay it",
        example: "upkeep 5sp",
        fits: |game| game.morale().is_some(),
        reads: Reads::Words(|args| play(TownAction::Upkeep(monthly(&args.rest("SUM")?)?))),
        ..VERB
    },
    Verb {
        name: "downtime",
        usage: "[N] [days|weeks|months]",
        summary: "Rest in town: heal, see what falls due, and pay wages and upkeep",
        example: "downtime 3 days",
        fits: |game| game.morale().is_some(),
        reads: Reads::Words(downtime),
        ..VERB
    },
    Verb {
        name: "follower",
        usage: "NAME KIND [wage=SUM] [count=N] [employer=WHO] [hp=N] [buy]",
        summary: "Add a torchbearer, mercenary, specialist, beast, cart or ship, who takes no XP",
        details: "It costs nothing to add, unless you say `buy`. A wage is by the day, or like `2gp/month`. With a follower's \
                  name alone, the keys change their wage or their number. `retire` lets one go.",
        example: "follower Wat torchbearer wage=5sp",
        fits: |game| game.morale().is_some(),
        reads: Reads::Words(follower),
        ..VERB
    },
];

fn store(args: &mut Args, place: fn(CreatureId) -> Holder) -> Parsed<Meaning> {
    let who = args.unless_at(&[], |args| args.creature("WHO"))?;
    let items = who
        .map(|who| args.unless_at(&[], |args| args.some_of(&args.belongings(who))))
        .transpose()?;
    if let Some((who, items)) = who.zip(items.flatten()) {
        return play(TownAction::Store { who, items, to: place(who) });
    }
    let holdings = Some(town::holdings(args.state())).filter(|lines| !lines.is_empty());
    answer(
        "In town",
        holdings.unwrap_or_else(|| {
            vec![Line::prose("Nothing is kept yet. `stash WHO 100 gp` leaves it in town.")]
        }),
    )
}

fn withdraw(args: &mut Args) -> Parsed<Meaning> {
    let who = args.creature("WHO")?;
    let state = args.state();
    let place = |args: &mut Args| {
        let stashes = state.town.stashes.keys();
        let owners = stashes
            .filter_map(|&owner| Some(Choice::new(state.name(owner)?, Holder::Stash(owner))));
        let fund = Choice::new("fund", Holder::Fund).also(["the fund"]);
        args.choose("fund|OWNER", "stash of", owners.chain([fund]).collect())
    };
    // The place may come before the things or after them.
    let later = args.upcoming().skip(1).find(|word| word.text.eq_ignore_ascii_case("from"));
    let from = match (args.eat_any(&["from", "fund"]), later) {
        (Some("from"), _) => place(args)?,
        (Some(_), _) => Holder::Fund,
        (None, Some(word)) => {
            let from =
                args.within(&Word::verbatim(args.line(), word.span.end..args.end()), place)?;
            args.end_at(word.span.start);
            from
        }
        (None, None) => Holder::Stash(who),
    };
    let holdings = from.holdings(state);
    if holdings.is_empty() {
        return Err(args.missing("nothing is kept there; `stash` lists all that is"));
    }
    play(TownAction::Withdraw { who, items: args.some_of(&holdings)?, from })
}

/// A sum for a day, or for the time after it, in copper for a month.
fn monthly(word: &Word) -> Parsed<u64> {
    let text = word.text.to_lowercase().replace(" a ", "/").replace(" per ", "/").replace(' ', "");
    let (sum, period) = text.split_once('/').unwrap_or((&text, "day"));
    let at_fault = |message: String| Diagnostic::at(word.span.clone(), message);
    let copper =
        Word::verbatim(sum, 0..sum.len()).price().map_err(|fault| at_fault(fault.message))?;
    match period {
        "day" => Ok(copper * DAYS_IN_A_MONTH),
        "week" => Ok(copper * DAYS_IN_A_MONTH / 7),
        "month" => Ok(copper),
        _ => Err(at_fault(
            "give a sum such as `5sp`, which is for a day, or `3gp/week` or `10gp/month`".into(),
        )),
    }
}

fn downtime(args: &mut Args) -> Parsed<Meaning> {
    let state = args.state();
    let days = match calendar::interval(args)? {
        Some(length) => state.now.until(state.almanac.next(state.now, length)).div_ceil(DAY),
        None => args.maybe_number(1..=10_000_u32)?.unwrap_or(1).into(),
    };
    args.offer("days|weeks|months", || vec!["days".into(), "weeks".into(), "months".into()]);
    if days > MOST_DAYS {
        return Err(Diagnostic::new("at most 10,000 days may pass at once"));
    }
    play(TownAction::Downtime(days))
}

#[derive(Clone, Copy)]
enum Term {
    Wage,
    Count,
    Employer,
    HitPoints,
}

fn follower(args: &mut Args) -> Parsed<Meaning> {
    let state = args.state();
    let name = new_creature_name(&args.word("NAME")?)?;
    let known = state.followers().find(|(member, _)| member.name.is(&name));
    let choice = |kind: std::sync::Arc<FollowerKind>| {
        let names = kind.aliases.iter().chain([&kind.name]);
        let others: Vec<_> =
            names.flat_map(|name| plurals(name).into_iter().chain([name.to_string()])).collect();
        Choice::new(&kind.name, kind.clone()).also(others)
    };
    let kinds: Vec<_> = args.library.all().into_iter().map(choice).collect();
    let is_new_kind = args.peek().is_some_and(|word| word.key_and_value().is_none());
    let known = known.filter(|_| !is_new_kind);
    let kind = match known {
        Some((_, follower)) => follower.kind.clone(),
        None => {
            let kind = args.choose("KIND", "kind of follower", kinds)?;
            args.library.borrow(kind)
        }
    };
    let (count, wage) =
        known.map_or((1, kind.wage), |(_, follower)| (follower.count, follower.wage));
    let mut hiring = Hiring { name, kind, count, wage, hp: None, employer: None, is_bought: false };
    loop {
        let terms = [
            ("wage", Term::Wage),
            ("count", Term::Count),
            ("employer", Term::Employer),
            ("hp", Term::HitPoints),
        ];
        let terms = &terms[..if known.is_some() { 2 } else { terms.len() }];
        match args.pair(terms.iter().map(|&(key, term)| Choice::new(key, term)).collect())? {
            Some((Term::Wage, value)) => hiring.wage = monthly(&value)?,
            Some((Term::Count, value)) => hiring.count = value.number(1..=10_000)?,
            Some((Term::HitPoints, value)) => hiring.hp = Some(value.number(1..=10_000)?),
            Some((Term::Employer, value)) => {
                hiring.employer = Some(args.within(&value, |args| args.creature("WHO"))?)
            }
            None if known.is_none() && hiring.kind.price() > 0 && args.eat("buy") => {
                hiring.is_bought = true
            }
            None => break,
        }
    }
    play(match known {
        Some((member, _)) => {
            TownAction::Terms { who: member.id, count: hiring.count, wage: hiring.wage }
        }
        None => TownAction::Hire(hiring),
    })
}
