//! The result tree. Every name here is part of the save format: add to them, never rename.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::arithmetic::{Binding, Function, Operator};
use super::dice_list::DiceList;
use super::shape::Shape;
use super::{Output, RolledDie};

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A user's comment, if there is one. Every node has room for one, so it is a single word wide.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct ResultComment(pub Option<Arc<String>>);

impl ResultComment {
    pub const NONE: Self = Self(None);

    pub fn words(&self) -> Option<&str> {
        self.0.as_ref().map(|words| words.as_str())
    }
}

/// The result of one instruction.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Outcome {
    pub node: Node,
    #[serde(default, skip_serializing_if = "is_default")]
    pub comment: ResultComment,
    /// A later `m` took its dice away, so it shows no total.
    #[serde(default, skip_serializing_if = "is_default")]
    pub merged: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Node {
    Number(i64),
    Set(Set),
    Negate {
        node: Box<Node>,
        total: i64,
    },
    /// A sum or a product, kept flat however long. The first term's operator tells which.
    Chain {
        terms: Vec<Part>,
        total: i64,
    },
    Power {
        base: Box<Node>,
        exponent: Box<Node>,
        total: i64,
    },
    Call {
        function: Function,
        arguments: Vec<Node>,
        total: i64,
    },
    Reference(Box<ReferenceResult>),
    Repeat(Box<Repeated>),
    Texts(Box<DrawnTexts>),
    Sentence(String),
    Branch(Box<Branched>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Part {
    #[serde(rename = "op", default, skip_serializing_if = "is_default")]
    pub operator: Operator,
    pub node: Node,
    #[serde(default, skip_serializing_if = "is_default")]
    pub comment: ResultComment,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ReferenceResult {
    pub instruction: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    pub index: Option<u64>,
    pub output: Output,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Repeated {
    /// The count, if it was rolled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub count: Option<Node>,
    pub results: Vec<Node>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct DrawnTexts {
    /// The count, if it was rolled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub count: Option<Node>,
    pub draws: Vec<Draw>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub joined: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Draw {
    pub of: Shape,
    pub die: RolledDie,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Branched {
    pub subject: Node,
    /// The cases that held, from 1. Where none did, `arms` has the else, or nothing.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cases: Vec<usize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub arms: Vec<Node>,
    /// Whether the arms make a list, even if there is one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub listed: bool,
}

impl Branched {
    /// The node that gives the branch its result. `None` if the result is a list.
    pub fn sole(&self) -> Option<&Node> {
        (!self.listed).then(|| self.arms.first().unwrap_or(&self.subject))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Set {
    /// The die that was rolled. `None` for a pool, whose values were not drawn here.
    #[serde(default, skip_serializing_if = "is_default")]
    pub of: Option<Shape>,
    pub dice: DiceList,
    pub total: i64,
    #[serde(rename = "with", default, skip_serializing_if = "is_default")]
    pub details: Option<Box<Details>>,
}

/// Fields that most sets lack. They are boxed to keep [`Set`] small.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Details {
    /// How a custom die or a pool of earlier dice is written: `d{weather}`, `@1`.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// Any count, sides, cap or members that had to be rolled before the dice.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub first: Vec<(Purpose, Node)>,
    #[serde(skip_serializing_if = "is_default")]
    pub counts: Counts,
    /// The sets that `o` found, or the groups that `g` made.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<Vec<i64>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notices: Vec<Notice>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Purpose {
    Count,
    Sides,
    Cap,
    Member,
}

impl Purpose {
    pub fn name(self) -> &'static str {
        match self {
            Self::Count => "count",
            Self::Sides => "sides",
            Self::Cap => "cap",
            Self::Member => "member",
        }
    }
}

/// What a set's total counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Counts {
    #[default]
    Sum,
    Successes,
    Sets,
    Groups,
    /// The faces have labels but no values, so there is no total.
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Notice {
    GreedyGroups,
}

impl Notice {
    pub fn name(self) -> &'static str {
        match self {
            Self::GreedyGroups => "greedy-groups",
        }
    }
}

impl Set {
    /// `d6`, `d{weather}` or `@1`; empty for a list of numbers or a group.
    pub fn die_name(&self) -> String {
        match self.of {
            Some(shape) if self.details().name.is_empty() => shape.to_string(),
            _ => self.details().name.clone(),
        }
    }

    pub fn details(&self) -> &Details {
        static NONE: Details = Details {
            name: String::new(),
            first: Vec::new(),
            counts: Counts::Sum,
            groups: Vec::new(),
            notices: Vec::new(),
        };
        self.details.as_deref().unwrap_or(&NONE)
    }

    pub(super) fn details_mut(&mut self) -> &mut Details {
        self.details.get_or_insert_default()
    }

    /// Each face that a custom die showed, in the order declared, and how many times.
    pub fn tally(&self) -> Vec<(&RolledDie, usize)> {
        let mut named: Vec<_> = self.dice.iter().filter(|die| die.id().is_some()).collect();
        named.sort_by_key(|die| die.face());
        let mut tally: Vec<(&RolledDie, usize)> = Vec::new();
        for alike in named.chunk_by(|left, right| left.face() == right.face()) {
            match tally.iter_mut().find(|(die, _)| die.id() == alike[0].id()) {
                Some((_, times)) => *times += alike.len(),
                None => tally.push((alike[0], alike.len())),
            }
        }
        tally
    }
}

impl Outcome {
    pub const BLANK: Self = Self { node: Node::BLANK, comment: ResultComment::NONE, merged: false };
}

impl Node {
    /// A placeholder for a node that is still to be rolled.
    pub const BLANK: Self = Self::Number(0);

    /// Overwrites [`Self::BLANK`]. A blank owns nothing, so forgetting it leaks nothing and saves a call to drop it.
    #[inline(always)]
    pub(super) fn fill(&mut self, node: Self) {
        debug_assert_eq!(*self, Self::BLANK);
        std::mem::forget(std::mem::replace(self, node));
    }

    /// Its result, if that is a number.
    #[inline]
    pub fn total(&self) -> Option<i64> {
        match self {
            Self::Number(total)
            | Self::Set(Set { total, details: None, .. })
            | Self::Negate { total, .. }
            | Self::Chain { total, .. }
            | Self::Power { total, .. }
            | Self::Call { total, .. } => Some(*total),
            _ => self.indirect_total(),
        }
    }

    fn indirect_total(&self) -> Option<i64> {
        match self {
            Self::Set(set) if set.details().counts != Counts::Nothing => Some(set.total),
            Self::Reference(reference) => reference.output.number(),
            Self::Branch(branched) => branched.sole()?.total(),
            _ => None,
        }
    }

    pub fn output(&self) -> Output {
        let flattened = |nodes: &[Self]| {
            Output::List(nodes.iter().flat_map(|node| node.output().into_items()).collect())
        };
        match self {
            Self::Number(total)
            | Self::Negate { total, .. }
            | Self::Chain { total, .. }
            | Self::Power { total, .. }
            | Self::Call { total, .. } => Output::Number(*total),
            Self::Set(set) if set.details().counts == Counts::Nothing => {
                Output::texts(set.dice.iter().filter_map(RolledDie::label))
            }
            Self::Set(set) => Output::Number(set.total),
            Self::Reference(reference) => reference.output.clone(),
            Self::Repeat(repeated) => flattened(&repeated.results),
            Self::Texts(drawn) if drawn.joined => Output::Text(drawn.texts().collect()),
            Self::Texts(drawn) => Output::texts(drawn.texts()),
            Self::Sentence(text) => Output::Text(text.clone()),
            Self::Branch(branched) => {
                branched.sole().map_or_else(|| flattened(&branched.arms), Self::output)
            }
        }
    }

    pub fn binding(&self) -> Binding {
        match self {
            Self::Chain { terms, .. } => {
                terms.first().map_or(Binding::Sum, |term| Binding::of_chain(term.operator))
            }
            Self::Negate { .. } => Binding::Negation,
            Self::Power { .. } => Binding::Power,
            _ => Binding::Operand,
        }
    }

    /// The nodes directly under it, in the order that they were rolled.
    pub fn children(&self) -> Vec<&Self> {
        match self {
            Self::Number(_) | Self::Reference(_) | Self::Sentence(_) => Vec::new(),
            Self::Set(set) => set.details().first.iter().map(|(_, node)| node).collect(),
            Self::Negate { node, .. } => vec![node],
            Self::Chain { terms, .. } => terms.iter().map(|term| &term.node).collect(),
            Self::Power { base, exponent, .. } => vec![base, exponent],
            Self::Call { arguments, .. } => arguments.iter().collect(),
            Self::Repeat(repeated) => repeated.count.iter().chain(&repeated.results).collect(),
            Self::Texts(drawn) => drawn.count.iter().collect(),
            Self::Branch(branched) => {
                [&branched.subject].into_iter().chain(&branched.arms).collect()
            }
        }
    }

    /// The same nodes as [`Self::children`].
    pub(super) fn children_mut(&mut self) -> Vec<&mut Self> {
        match self {
            Self::Number(_) | Self::Reference(_) | Self::Sentence(_) => Vec::new(),
            Self::Set(set) => {
                set.details.iter_mut().flat_map(|it| &mut it.first).map(|(_, node)| node).collect()
            }
            Self::Negate { node, .. } => vec![node],
            Self::Chain { terms, .. } => terms.iter_mut().map(|term| &mut term.node).collect(),
            Self::Power { base, exponent, .. } => vec![base, exponent],
            Self::Call { arguments, .. } => arguments.iter_mut().collect(),
            Self::Repeat(repeated) => {
                repeated.count.iter_mut().chain(&mut repeated.results).collect()
            }
            Self::Texts(drawn) => drawn.count.iter_mut().collect(),
            Self::Branch(branched) => {
                [&mut branched.subject].into_iter().chain(&mut branched.arms).collect()
            }
        }
    }

    /// Adds every node under it and then itself, which is the order of the draws.
    pub fn collect<'a>(&'a self, nodes: &mut Vec<&'a Self>) {
        self.children().into_iter().for_each(|child| child.collect(nodes));
        nodes.push(self);
    }
}

impl DrawnTexts {
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.draws.iter().map(|draw| draw.text.as_str())
    }
}
