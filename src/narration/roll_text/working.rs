//! A result tree as arithmetic: the expression again, with dice where it had notation.

use std::fmt::Display;

use super::die::die;
use crate::dice::arithmetic::{Binding, Function, Operator};
use crate::dice::node::{Branched, Counts, Node, Outcome, Purpose, Set};
use crate::dice::{Mark, RolledDie};
use crate::narration::markup::{Line, Role};

/// Lines being written. Only [`Page::next_line`] and a line break in a user's text end one.
#[derive(Default)]
pub(super) struct Page {
    finished: Vec<Line>,
    line: Line,
}

/// Whether there is more to show of it than its result.
pub(super) fn has_working(node: &Node) -> bool {
    match node {
        Node::Number(_) | Node::Sentence(_) | Node::Reference(_) => false,
        Node::Negate { node, .. } => !matches!(**node, Node::Number(_)),
        _ => true,
    }
}

impl Page {
    pub fn into_lines(mut self) -> Vec<Line> {
        self.finished.push(self.line);
        self.finished
    }

    pub fn into_line(self) -> Line {
        self.into_lines()
            .into_iter()
            .reduce(|all, next| all.plain(" ").then(next))
            .unwrap_or_default()
    }

    pub fn put(&mut self, role: Role, text: impl Display) -> &mut Self {
        self.line.push(role, text);
        self
    }

    fn sign(&mut self, text: impl Display) -> &mut Self {
        self.put(Role::Muted, text)
    }

    pub fn append(&mut self, line: Line) -> &mut Self {
        self.line = std::mem::take(&mut self.line).then(line);
        self
    }

    pub fn next_line(&mut self, opening: &str) -> &mut Self {
        self.finished.push(std::mem::take(&mut self.line));
        self.sign(opening)
    }

    pub fn each<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        between: impl Fn(&mut Self) -> &mut Self,
        write: impl Fn(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        for (place, item) in items.into_iter().enumerate() {
            if place > 0 {
                between(self);
            }
            write(self, item);
        }
        self
    }

    pub fn outcome(&mut self, outcome: &Outcome) -> &mut Self {
        match outcome.merged {
            true => self.working(&outcome.node).sign(" merged"),
            false => self.statement(&outcome.node),
        };
        self.comment(outcome.comment.words())
    }

    pub fn comment(&mut self, comment: Option<&str>) -> &mut Self {
        match comment {
            Some(words) => self.sign(format_args!("  # {words}")),
            None => self,
        }
    }

    /// The working, then the result.
    pub fn statement(&mut self, node: &Node) -> &mut Self {
        match node {
            Node::Branch(branched) if !branched.arms.is_empty() => {
                self.subject(branched).statements(&branched.arms)
            }
            Node::Repeat(repeated) => {
                self.rolled_count(repeated.count.as_ref()).statements(&repeated.results)
            }
            Node::Set(set) if set.details().counts == Counts::Nothing => {
                self.set(set);
                if set.dice.len() > 1 { self.sign(" = ").tally(set) } else { self }
            }
            Node::Set(set) => self.set(set).sign(" = ").result(node).counted(set),
            _ if has_working(node) => self.working(node).sign(" = ").result(node),
            _ => self.result(node),
        }
    }

    fn statements(&mut self, nodes: &[Node]) -> &mut Self {
        self.each(nodes, |page| page.sign("; "), |page, node| page.statement(node))
    }

    pub fn result(&mut self, node: &Node) -> &mut Self {
        let text = node.output().to_string();
        self.each(text.split('\n'), |page| page.next_line(""), |page, it| page.put(Role::Total, it))
    }

    pub fn rolled_count(&mut self, count: Option<&Node>) -> &mut Self {
        match count {
            Some(count) => self.bound(count, Binding::Operand).sign(" times: "),
            None => self,
        }
    }

    fn subject(&mut self, branched: &Branched) -> &mut Self {
        let subject = &branched.subject;
        self.working(subject);
        let lone_die =
            matches!(subject, Node::Set(set) if set.dice.len() == 1 && set.details.is_none());
        if let Some(total) = subject.total().filter(|_| has_working(subject) && !lone_die) {
            self.sign(" = ").put(Role::Plain, total);
        }
        self.sign(" → ")
    }

    pub fn operator(&mut self, operator: Operator) -> &mut Self {
        self.sign(format_args!(" {} ", operator.symbol()))
    }

    fn bound(&mut self, node: &Node, needed: Binding) -> &mut Self {
        let negative = matches!(node, Node::Reference(_)) && node.total() < Some(0);
        if node.binding() < needed || negative && needed == Binding::Operand {
            self.sign("(").working(node).sign(")")
        } else {
            self.working(node)
        }
    }

    pub fn working(&mut self, node: &Node) -> &mut Self {
        match node {
            Node::Number(_) | Node::Reference(_) | Node::Sentence(_) => {
                self.put(Role::Plain, node.output())
            }
            Node::Set(set) => match set.details().counts {
                Counts::Sets | Counts::Groups => {
                    self.set(set).sign("→").put(Role::Plain, set.total)
                }
                Counts::Sum | Counts::Successes | Counts::Nothing => self.set(set),
            },
            Node::Negate { node, .. } => self.sign("-").bound(node, Binding::Negation),
            Node::Chain { terms, .. } => {
                for (place, term) in terms.iter().enumerate() {
                    if place > 0 {
                        self.operator(term.operator);
                    }
                    self.bound(&term.node, Binding::beside(term.operator));
                    if let Some(words) = term.comment.words() {
                        self.sign(format_args!(" {words}"));
                    }
                }
                self
            }
            Node::Power { base, exponent, .. } => {
                self.bound(base, Binding::Operand).sign("^").bound(exponent, Binding::Negation)
            }
            Node::Call { function: Function::NotBelowZero, arguments, .. } => {
                self.workings(arguments)
            }
            Node::Call { function, arguments, .. } => {
                self.sign(function.name()).sign("(").workings(arguments).sign(")")
            }
            Node::Repeat(repeated) => {
                self.rolled_count(repeated.count.as_ref()).workings(&repeated.results)
            }
            Node::Texts(drawn) => {
                self.rolled_count(drawn.count.as_ref()).dice(drawn.draws.iter().map(|it| &it.die))
            }
            Node::Branch(branched) if branched.arms.is_empty() => {
                self.bound(&branched.subject, Binding::Operand)
            }
            Node::Branch(branched) => {
                self.sign("(").subject(branched).workings(&branched.arms).sign(")")
            }
        }
    }

    fn workings<'a>(&mut self, nodes: impl IntoIterator<Item = &'a Node>) -> &mut Self {
        self.each(nodes, |page| page.sign(", "), |page, node| page.working(node))
    }

    pub fn dice<'a>(&mut self, dice: impl IntoIterator<Item = &'a RolledDie>) -> &mut Self {
        self.sign("[").each(dice, |page| page.sign(", "), |page, it| page.append(die(it))).sign("]")
    }

    /// The dice, after whatever was rolled first: `([2])d6 [1, 6]`, `{[1, 2], [5]} [(3), 5]`.
    fn set(&mut self, set: &Set) -> &mut Self {
        let details = set.details();
        let first = |purpose| {
            details.first.iter().filter(move |(it, _)| *it == purpose).map(|(_, node)| node)
        };
        let rolled = |purpose| first(purpose).next();
        if rolled(Purpose::Member).is_some() {
            self.sign("{").workings(first(Purpose::Member)).sign("} ");
        } else if !details.first.is_empty() {
            match rolled(Purpose::Count) {
                Some(count) => self.sign("(").working(count).sign(")"),
                None => self.sign(initial_dice(set)),
            };
            match rolled(Purpose::Sides) {
                Some(sides) => self.sign("d(").working(sides).sign(")"),
                None => self.sign(set.die_name()),
            };
            if let Some(cap) = rolled(Purpose::Cap) {
                self.sign("!(").working(cap).sign(")");
            }
            self.sign(" ");
        }
        self.dice(set.dice.iter())
    }

    /// What the total is a number of, where it is no sum.
    pub fn counted(&mut self, set: &Set) -> &mut Self {
        let details = set.details();
        let (one, many) = match details.counts {
            Counts::Sum | Counts::Nothing => return self,
            Counts::Successes => (" success", " successes"),
            Counts::Sets => (" set", " sets"),
            Counts::Groups => (" group", " groups"),
        };
        self.put(Role::Plain, if set.total == 1 { one } else { many });
        for (place, group) in details.groups.iter().enumerate() {
            self.sign(if place == 0 { ": " } else { ", " });
            match (details.counts, group.first()) {
                (Counts::Sets, Some(value)) => self.sign(format_args!("{}×{value}", group.len())),
                _ => self.each(group, |page| page.sign("+"), |page, value| page.sign(value)),
            };
        }
        self
    }

    pub fn tally(&mut self, set: &Set) -> &mut Self {
        self.each(
            set.tally(),
            |page| page.sign(", "),
            |page, (die, times)| {
                page.put(Role::Total, format_args!("{times} {}", die.label().unwrap_or_default()))
            },
        )
    }
}

/// How many dice the set began with.
pub(super) fn initial_dice(set: &Set) -> usize {
    set.dice.iter().filter(|die| !die.is(Mark::FromReroll) && !die.is(Mark::FromExplosion)).count()
}
