//! A roll laid out in full: a line for each part and each die, indented under what it belongs to.

use super::die::{die, facts};
use super::working::{Page, initial_dice};
use super::{caption, notice_text};
use crate::dice::arithmetic::{Binding, Function};
use crate::dice::node::{Counts, Node, Outcome, Purpose, Set};
use crate::dice::roll::RollKind;
use crate::dice::{Roll, RolledDie};
use crate::narration::markup::{Line, Role};

/// The indented tree of a roll, under a line that says what was rolled.
pub(crate) fn tree(roll: &Roll) -> Vec<Line> {
    let mut page = Page::default();
    page.append(caption(roll));
    if roll.kind == RollKind::Duality {
        page.put(Role::Plain, ": ").append(super::working(roll));
    }
    outcomes(&mut page, &roll.results, 1);
    if !roll.dropped().is_empty() {
        indent(&mut page, 1).put(Role::Muted, "dropped");
        outcomes(&mut page, roll.dropped(), 2);
    }
    page.into_lines()
}

fn indent(page: &mut Page, depth: usize) -> &mut Page {
    page.next_line(&"  ".repeat(depth))
}

fn outcomes(page: &mut Page, outcomes: &[Outcome], depth: usize) {
    for (number, outcome) in (1..).zip(outcomes) {
        let place = match (outcomes.len(), outcome.merged) {
            (1, _) => String::new(),
            (_, false) => format!("${number}: "),
            (_, true) => format!("${number}, merged: "),
        };
        branch(page, &place, &outcome.node, outcome.comment.words(), depth);
    }
}

/// `node` on a line that opens with its `place` in its parent, then all that is under it.
fn branch(page: &mut Page, place: &str, node: &Node, comment: Option<&str>, depth: usize) {
    indent(page, depth).put(Role::Muted, place);
    if let Some(title) = title(node) {
        page.put(Role::Plain, title).put(Role::Muted, " = ");
    }
    match node {
        Node::Set(set) if set.details().counts == Counts::Nothing => page.tally(set),
        Node::Set(set) => page.result(node).counted(set),
        _ => page.put(Role::Total, node.output()),
    };
    page.comment(comment);
    for (order, child) in node.children().into_iter().enumerate() {
        let comment = match node {
            Node::Chain { terms, .. } => terms[order].comment.words(),
            _ => None,
        };
        branch(page, &place_in(node, order), child, comment, depth + 1);
    }
    match node {
        Node::Set(set) => dice(page, set, depth + 1),
        Node::Texts(drawn) => {
            for draw in &drawn.draws {
                indent(page, depth + 1).put(Role::Muted, format_args!("{} ", draw.of));
                page.dice([&draw.die]).put(Role::Plain, format_args!(" {}", draw.text));
            }
        }
        _ => {}
    }
}

fn title(node: &Node) -> Option<String> {
    Some(match node {
        Node::Number(_) | Node::Sentence(_) => return None,
        Node::Set(set) if set.of.is_some() => format!("{}{}", initial_dice(set), set.die_name()),
        Node::Set(set) if !set.details().name.is_empty() => set.details().name.clone(),
        Node::Set(set) if set.details().first.is_empty() => "numbers".into(),
        Node::Set(_) => "group".into(),
        Node::Negate { .. } => "negation".into(),
        Node::Chain { .. } if node.binding() == Binding::Sum => "sum".into(),
        Node::Chain { .. } => "product".into(),
        Node::Power { .. } => "power".into(),
        Node::Call { function: Function::NotBelowZero, .. } => "never below 0".into(),
        Node::Call { function, .. } => function.name().into(),
        Node::Reference(recalled) => match recalled.index {
            Some(index) => format!("${}[{index}]", recalled.instruction),
            None => format!("${}", recalled.instruction),
        },
        Node::Repeat(_) => "repeat".into(),
        Node::Texts(_) => "list".into(),
        Node::Branch(_) => "branch".into(),
    })
}

/// What the child at `order` is to `parent`.
fn place_in(parent: &Node, order: usize) -> String {
    match parent {
        Node::Chain { terms, .. } if order > 0 => format!("{} ", terms[order].operator.symbol()),
        Node::Power { .. } if order > 0 => "^ ".into(),
        Node::Set(set) => match set.details().first[order].0 {
            Purpose::Member => String::new(),
            purpose => format!("{}: ", purpose.name()),
        },
        Node::Repeat(repeated) if order == 0 && repeated.count.is_some() => "count: ".into(),
        Node::Texts(_) => "count: ".into(),
        Node::Branch(_) if order == 0 => "subject: ".into(),
        Node::Branch(branched) => match branched.cases.get(order - 1) {
            Some(case) => format!("case {case}: "),
            None => "else: ".into(),
        },
        _ => String::new(),
    }
}

fn dice(page: &mut Page, set: &Set, depth: usize) {
    for rolled in set.dice.iter() {
        one_die(page, rolled, depth);
    }
    if set.details().counts != Counts::Nothing && set.dice.iter().any(|die| die.id().is_some()) {
        indent(page, depth).put(Role::Muted, "tally: ").tally(set);
    }
    for &notice in &set.details().notices {
        indent(page, depth).put(Role::Warning, notice_text(notice));
    }
}

fn one_die(page: &mut Page, rolled: &RolledDie, depth: usize) {
    indent(page, depth).append(die(rolled));
    let facts = facts(rolled);
    if !facts.is_empty() {
        page.put(Role::Muted, format_args!("  {}", facts.join(", ")));
    }
    for roll in rolled.rolls() {
        one_die(page, roll, depth + 1);
    }
}
