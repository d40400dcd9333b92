//! Verbs that ask how likely something is. They roll none of the campaign's dice.

use super::{Meaning, Reads, VERB, Verb};
use crate::campaign::Rehearsal;
use crate::campaign::forecast::{Fight, MOST_RUNS, USUAL_RUNS};
use crate::command::Query;
use crate::command::args::{Args, Parsed};
use crate::command::diagnostic::Diagnostic;
use crate::dice::Kind;
use crate::reports::chart::{Dice, MOST_CHARTED};
use crate::reports::inquiry::Inquiry;

pub(super) const VERBS: &[Verb] = &[
    Verb {
        name: "odds",
        usage: "EXPR [vs EXPR…]",
        summary: "Chart the chance of each total, for up to four rolls",
        details: "Put `adv`, `dis` or `crit` before an expression to roll it that way. For the chance of an attack or a save, type it and look to the right.",
        example: "odds 3d6 vs 4d6kh3",
        reads: Reads::Text(odds),
        ..VERB
    },
    Verb {
        name: "forecast",
        usage: "[RUNS]",
        summary: "Play this fight 10,000 times, to see who is likely to die",
        details: "It changes nothing, and Esc stops it. In a fight, the Rules pane shows how a toggle would move it.",
        example: "forecast 100",
        fits: |game| game.library().is_some(),
        reads: Reads::Text(forecast),
        ..VERB
    },
];

fn inquire(inquiry: Inquiry) -> Parsed<Meaning> {
    Ok(Meaning::Query(Query::Inquiry(inquiry)))
}

fn odds(args: &mut Args) -> Parsed<Meaning> {
    if args.is_at_whole_name()
        || args
            .peek()
            .is_some_and(|word| ["attack", "save", "check"].contains(&&*word.text.to_lowercase()))
    {
        return Err(args.missing("type the attack or the save itself, and the prompt shows its chance before you press Enter"));
    }
    let mut all = vec![dice(args)?];
    while let Some(word) = args.peek() {
        if all.len() == MOST_CHARTED {
            return Err(Diagnostic::at(word.span, "a chart holds four rolls at most"));
        }
        args.take(&word);
        all.push(dice(args)?);
    }
    inquire(Inquiry::Odds(all))
}

/// Up to any `vs`.
pub(in crate::command) fn dice(args: &mut Args) -> Parsed<Dice> {
    let way = args.eat_any(&["adv", "dis", "crit"]);
    let kind = match way {
        Some("adv") => Kind::Advantage,
        Some("dis") => Kind::Disadvantage,
        Some(_) => Kind::Critical,
        None => Kind::Plain,
    };
    let text = args.phrase("EXPR", |word| !word.quoted && word.text.eq_ignore_ascii_case("vs"))?;
    let typed = way.into_iter().chain([text.text]).collect::<Vec<_>>().join(" ");
    Ok(Dice { typed, expression: args.noted_dice(&text, kind)?, kind })
}

fn forecast(args: &mut Args) -> Parsed<Meaning> {
    let runs = args.maybe_number(1..=MOST_RUNS)?.unwrap_or(USUAL_RUNS);
    args.finish()?;
    let fight = Fight::of(Rehearsal::of(args.campaign)).map_err(Diagnostic::new)?;
    inquire(Inquiry::Forecast { fight: Box::new(fight), runs })
}
