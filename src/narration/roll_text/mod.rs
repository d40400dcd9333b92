//! The words for a roll. They are made from the result alone, whatever was done to it in a file.

mod die;
mod remark;
mod tree;
mod working;

use super::markup::{Line, Role};
use crate::dice::Roll;
use crate::dice::node::{Node, Notice, Outcome};
use crate::dice::roll::{Duality, RollKind, nodes};
pub(crate) use die::legend;
pub(crate) use remark::remark;
pub(crate) use tree::tree;
use working::Page;

/// The whole roll: one line for most, and one more for each instruction, repetition or notice.
pub(crate) fn lines(roll: &Roll) -> Vec<Line> {
    let mut page = Page::default();
    match (roll.kind, &roll.results[..]) {
        (RollKind::Scores, [Outcome { node: Node::Repeat(scores), .. }]) => {
            page.each(&scores.results, |page| page.next_line(""), Page::statement);
        }
        (RollKind::Duality, _) => _ = page.put(Role::Plain, "Duality: ").append(working(roll)),
        (_, [only]) => {
            page.append(caption(roll)).put(Role::Plain, ": ");
            sole_outcome(&mut page, only);
            for dropped in roll.dropped() {
                let mut passed_over = Page::default();
                passed_over.statement(&dropped.node);
                page.put(Role::Muted, ", dropped ").append(dimmed(&passed_over.into_line()));
            }
        }
        (_, several) => {
            page.append(caption(roll)).put(Role::Plain, ":");
            for (number, outcome) in (1..).zip(several) {
                page.next_line(&format!("  ${number}  ")).outcome(outcome);
            }
            if !roll.dropped().is_empty() {
                page.next_line("  dropped ").append(dimmed(&in_a_row(roll.dropped())));
            }
        }
    }
    for notice in notices(roll) {
        page.next_line("  ").put(Role::Warning, notice_text(notice));
    }
    page.into_lines()
}

/// The line that goes under a roll whose dice other rollers read differently.
pub(crate) fn remark_under(roll: &Roll) -> Option<Line> {
    roll.remark().map(|said| Line::of(Role::Plain, "  ").then(remark(said)).working())
}

/// Only the dice and their total, as in `[4, 2] + 3 = 9`, for use inside a sentence.
pub(crate) fn working(roll: &Roll) -> Line {
    duality(roll).unwrap_or_else(|| in_a_row(&roll.results))
}

fn in_a_row(outcomes: &[Outcome]) -> Line {
    let mut page = Page::default();
    page.each(outcomes, |page| page.put(Role::Muted, "; "), Page::outcome);
    page.into_line()
}

/// A lone `repeat` gets a line for each result that has a working to show.
fn sole_outcome(page: &mut Page, outcome: &Outcome) {
    match &outcome.node {
        Node::Repeat(repeated) if repeated.results.iter().any(working::has_working) => {
            page.rolled_count(repeated.count.as_ref()).result(&outcome.node);
            page.comment(outcome.comment.words());
            for result in &repeated.results {
                page.next_line("  ").statement(result);
            }
        }
        _ => _ = page.outcome(outcome),
    }
}

fn caption(roll: &Roll) -> Line {
    let mut caption = Line::of(Role::Plain, roll.written());
    if let Some(reading) = roll.reading() {
        caption.push(Role::Muted, format_args!(" → {reading}"));
    }
    match roll.kind {
        RollKind::Advantage => caption.plain(" (Advantage)"),
        RollKind::Disadvantage => caption.plain(" (Disadvantage)"),
        RollKind::Critical => caption.plain(" (Critical!)"),
        RollKind::Plain | RollKind::Scores | RollKind::Duality => caption,
    }
}

fn duality(roll: &Roll) -> Option<Line> {
    let (role, verdict) = match roll.duality()? {
        Duality::Hope => (Role::Good, " with Hope"),
        Duality::Fear => (Role::Bad, " with Fear"),
        Duality::CriticalSuccess => (Role::CriticalSuccess, ", critical success"),
    };
    let node @ Node::Chain { terms, .. } = &roll.results.first()?.node else { return None };
    let mut page = Page::default();
    for (place, term) in terms.iter().enumerate() {
        if place > 0 {
            page.operator(term.operator);
        }
        page.put(Role::Plain, ["Hope ", "Fear "].get(place).unwrap_or(&"")).working(&term.node);
    }
    page.put(Role::Muted, " = ").result(node).put(role, verdict);
    Some(page.into_line())
}

fn dimmed(line: &Line) -> Line {
    line.spans().iter().fold(Line::new(), |dim, span| {
        dim.with(if span.role == Role::Typed { Role::Typed } else { Role::Muted }, span.text())
    })
}

fn notices(roll: &Roll) -> Vec<Notice> {
    let mut notices = Vec::new();
    for node in nodes(roll.results.iter()) {
        if let Node::Set(set) = node {
            notices.extend(&set.details().notices);
            notices.dedup();
        }
    }
    notices
}

fn notice_text(notice: Notice) -> String {
    let meaning = match notice {
        Notice::GreedyGroups => {
            "past 12 dice, groups are made highest first, and more may be possible"
        }
    };
    format!("{}: {meaning}", notice.name())
}

#[cfg(test)]
mod tests;
