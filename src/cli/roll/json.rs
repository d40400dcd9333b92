//! A roll for scripts. Unlike the stored form, it spells out every fact of every set and die.

use serde::Serialize;
use serde_json::{Value, json};

use crate::dice::arithmetic::{Binding, Function};
use crate::dice::node::{Counts, Node, Outcome, Set};
use crate::dice::roll::{Duality, RollKind};
use crate::dice::{Mark, Output, Roll, RolledDie};

#[derive(Serialize)]
pub(super) struct Report<'a> {
    canonical: &'a str,
    outputs: Vec<Output>,
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    duality: Option<&'static str>,
    results: Vec<Value>,
    /// The attempt that advantage or disadvantage passed over.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    dropped: Vec<Value>,
}

pub(super) fn report(roll: &Roll) -> Report<'_> {
    Report {
        canonical: roll.canonical(),
        outputs: roll.outputs(),
        kind: match roll.kind {
            RollKind::Plain => "plain",
            RollKind::Advantage => "advantage",
            RollKind::Disadvantage => "disadvantage",
            RollKind::Critical => "critical",
            RollKind::Scores => "scores",
            RollKind::Duality => "duality",
        },
        duality: roll.duality().map(|duality| match duality {
            Duality::Hope => "hope",
            Duality::Fear => "fear",
            Duality::CriticalSuccess => "critical-success",
        }),
        results: roll.results.iter().map(outcome).collect(),
        dropped: roll.dropped().iter().map(outcome).collect(),
    }
}

/// An object of `fields` and of `subtrees`, which are moved in: `json!` would copy them.
fn object<const N: usize>(mut fields: Value, subtrees: [(&str, Value); N]) -> Value {
    for (name, subtree) in subtrees {
        fields[name] = subtree;
    }
    fields
}

fn outcome(outcome: &Outcome) -> Value {
    let total = outcome.node.total().filter(|_| !outcome.merged);
    let fields =
        json!({"total": total, "merged": outcome.merged, "comment": outcome.comment.words()});
    object(fields, [("tree", node(&outcome.node))])
}

fn nodes(all: &[Node]) -> Value {
    all.iter().map(node).collect()
}

fn node(it: &Node) -> Value {
    let typed = |name: &str| json!({"type": name, "total": it.total()});
    match it {
        Node::Number(_) => typed("number"),
        Node::Set(it) => set(it, typed("set")),
        Node::Negate { node: operand, .. } => {
            object(typed("negation"), [("operand", node(operand))])
        }
        Node::Chain { terms, .. } => {
            let terms = terms.iter().map(|term| {
                let fields =
                    json!({"operator": term.operator.symbol(), "comment": term.comment.words()});
                object(fields, [("operand", node(&term.node))])
            });
            let name = if it.binding() == Binding::Sum { "sum" } else { "product" };
            object(typed(name), [("terms", terms.collect())])
        }
        Node::Power { base, exponent, .. } => {
            object(typed("power"), [("base", node(base)), ("exponent", node(exponent))])
        }
        Node::Call { function, arguments, .. } => {
            let name = if *function == Function::NotBelowZero {
                "not-below-zero"
            } else {
                function.name()
            };
            object(typed("function"), [("name", name.into()), ("arguments", nodes(arguments))])
        }
        Node::Reference(recalled) => json!({
            "type": "reference",
            "total": it.total(),
            "instruction": recalled.instruction,
            "index": recalled.index,
            "output": recalled.output,
        }),
        Node::Repeat(repeated) => object(
            typed("repeat"),
            [
                ("count", repeated.count.as_ref().map(node).into()),
                ("results", nodes(&repeated.results)),
            ],
        ),
        Node::Texts(drawn) => {
            let draws = drawn.draws.iter().map(|draw| {
                let face = draw.die.face();
                let typed = draw.die.is(Mark::Typed);
                json!({"die": draw.of.to_string(), "face": face, "typed": typed, "text": draw.text})
            });
            let count = drawn.count.as_ref().map(node).into();
            let joined = drawn.joined.into();
            object(
                typed("list"),
                [("count", count), ("joined", joined), ("draws", draws.collect())],
            )
        }
        Node::Sentence(text) => object(typed("text"), [("text", text.as_str().into())]),
        Node::Branch(branched) => object(
            typed("branch"),
            [
                ("subject", node(&branched.subject)),
                ("cases", branched.cases.clone().into()),
                ("results", nodes(&branched.arms)),
            ],
        ),
    }
}

fn set(set: &Set, fields: Value) -> Value {
    let details = set.details();
    let counts = match details.counts {
        Counts::Sum => Some("sum"),
        Counts::Successes => Some("successes"),
        Counts::Sets => Some("sets"),
        Counts::Groups => Some("groups"),
        Counts::Nothing => None,
    };
    let first = (details.first.iter())
        .map(|(purpose, part)| object(json!({"as": purpose.name()}), [("tree", node(part))]));
    let tally = (set.tally().into_iter())
        .map(|(die, count)| json!({"id": die.id(), "label": die.label(), "count": count}));
    object(
        fields,
        [
            ("of", Some(set.die_name()).filter(|name| !name.is_empty()).into()),
            ("counts", counts.into()),
            ("rolled_first", first.collect()),
            ("dice", set.dice.iter().map(|it| die(it, counts.is_some())).collect()),
            ("groups", details.groups.clone().into()),
            ("tally", tally.collect()),
            ("notices", details.notices.iter().map(|notice| notice.name()).collect()),
        ],
    )
}

fn die(die: &RolledDie, has_value: bool) -> Value {
    let first_borne = |marks: [(Mark, &'static str); 2]| {
        marks.into_iter().find(|(mark, _)| die.is(*mark)).map(|(_, name)| name)
    };
    let origin = first_borne([(Mark::FromReroll, "reroll"), (Mark::FromExplosion, "explosion")]);
    let critical =
        first_borne([(Mark::CriticalSuccess, "success"), (Mark::CriticalFailure, "failure")]);
    let rolls: Vec<_> = match die.rolls() {
        [] => vec![die.face()],
        rolls => rolls.iter().map(RolledDie::value).collect(),
    };
    json!({
        "value": has_value.then(|| die.value()),
        "face": die.face(),
        "rolls": rolls,
        "origin": origin.unwrap_or("initial"),
        "kept": die.is_kept(),
        "rerolled": die.is(Mark::Rerolled),
        "exploded": die.is(Mark::Exploded),
        "success": die.is(Mark::Success),
        "failure": die.is(Mark::Failure),
        "critical": critical,
        "look": die.look(),
        "typed": die.is(Mark::Typed) || die.rolls().iter().any(|roll| roll.is(Mark::Typed)),
        "id": die.id(),
        "label": die.label(),
    })
}
