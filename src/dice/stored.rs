//! A roll as it is saved. The names and the cutting of deep trees are part of the save format.
//!
//! Readers of RON and JSON recurse, and refuse what is nested deeply. So a tree is stored only
//! [`LEVELS`] deep: each node below that leaves a blank and goes, cut likewise, into `deeper`.

use std::borrow::Cow;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::caption::Caption;
use super::node::{Node, Outcome, is_default};
use super::one_or_many::OneOrMany;
use super::roll::RollKind;
use super::{Remark, Roll};

const LEVELS: usize = 5;
/// Three times what the default limits allow, and shallow enough for any stack.
const DEEPEST: usize = 400;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Roll")]
struct Stored<'a> {
    canonical: Cow<'a, str>,
    #[serde(default, skip_serializing_if = "str::is_empty")]
    written: Cow<'a, str>,
    #[serde(default, skip_serializing_if = "is_default")]
    reworded: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    kind: RollKind,
    results: Cow<'a, [Outcome]>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    dropped: Cow<'a, [Outcome]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    deeper: Vec<Node>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    remark: Option<Remark>,
}

impl Stored<'_> {
    fn roots(&mut self) -> impl Iterator<Item = &mut Node> {
        self.results.to_mut().iter_mut().chain(self.dropped.to_mut()).map(|it| &mut it.node)
    }
}

fn height(node: &Node) -> usize {
    1 + node.children().into_iter().map(height).max().unwrap_or(0)
}

/// Moves the deep descendants of `node` into `deeper`. `depth` is the node's own, from 1.
fn cut(node: &mut Node, depth: usize, deeper: &mut Vec<Node>) {
    for child in node.children_mut() {
        let place = depth.is_multiple_of(LEVELS).then(|| {
            deeper.push(Node::BLANK);
            deeper.len() - 1
        });
        cut(child, depth + 1, deeper);
        if let Some(place) = place {
            std::mem::swap(child, &mut deeper[place]);
        }
    }
}

/// Undoes [`cut`], or gives `None` where the pieces do not fit.
fn graft(node: &mut Node, depth: usize, deeper: &mut impl Iterator<Item = Node>) -> Option<()> {
    for child in node.children_mut() {
        if depth.is_multiple_of(LEVELS) {
            *child = deeper.next().filter(|_| depth < DEEPEST)?;
        }
        graft(child, depth + 1, deeper)?;
    }
    Some(())
}

impl Serialize for Roll {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut stored = Stored {
            canonical: self.canonical().into(),
            written: self.caption.written().into(),
            reworded: self.caption.is_reworded(),
            kind: self.kind,
            results: self.results[..].into(),
            dropped: self.dropped().into(),
            deeper: Vec::new(),
            remark: self.remark().cloned(),
        };
        let roots = self.results.iter().chain(self.dropped());
        let depth = roots.map(|outcome| height(&outcome.node)).max().unwrap_or(0);
        if depth > DEEPEST {
            return Err(serde::ser::Error::custom("this roll is nested too deeply to be stored"));
        }
        if depth > LEVELS {
            let mut deeper = Vec::new();
            stored.roots().for_each(|root| cut(root, 1, &mut deeper));
            stored.deeper = deeper;
        }
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Roll {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut stored = Stored::deserialize(deserializer)?;
        if !stored.deeper.is_empty() {
            let mut deeper = std::mem::take(&mut stored.deeper).into_iter();
            let grafted = stored.roots().try_for_each(|root| graft(root, 1, &mut deeper));
            if grafted.is_none() || deeper.next().is_some() {
                return Err(D::Error::custom("the parts in `deeper` do not fit this roll"));
            }
        }
        let Stored { canonical, written, reworded, kind, results, dropped, remark, .. } = stored;
        let caption = Caption::new(&canonical, &written, reworded);
        Ok(Self {
            caption: remark.map(|remark| caption.with_remark(remark)).unwrap_or(caption),
            kind,
            results: results.into_owned().into_iter().collect(),
            dropped: (!dropped.is_empty()).then(|| Box::new(OneOrMany::Many(dropped.into_owned()))),
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::dice::{Expression, Roll};
    use crate::random::TypedFaces;

    fn negations(count: usize, inside: &str) -> String {
        "Negate(node:".repeat(count) + inside + &",total:0)".repeat(count)
    }

    fn stored(deeper: &[String]) -> String {
        let top = negations(5, "Number(0)");
        let deeper = deeper.join(",");
        format!("(canonical:\"------0\",results:[(node:{top})],deeper:[{deeper}])")
    }

    #[test]
    fn a_deep_tree_is_cut_at_five_levels() {
        let roll =
            "------0".parse::<Expression>().unwrap().roll(&mut TypedFaces::default()).unwrap();
        let text = stored(&[negations(1, "Number(0)")]);
        assert_eq!(ron::to_string(&roll).unwrap(), text);
        assert_eq!(ron::from_str(&text), Ok(roll));
    }

    #[test]
    fn pieces_that_do_not_fit_are_refused() {
        let leaf = "Number(1)".to_owned();
        let link = negations(5, "Number(0)");
        let endless = [vec![link.clone(); 1000], vec![leaf.clone()]].concat();
        for deeper in [vec![leaf.clone(), leaf], vec![link], endless] {
            let error = ron::from_str::<Roll>(&stored(&deeper)).unwrap_err();
            assert!(error.to_string().contains("do not fit"), "{error}");
        }
    }
}
