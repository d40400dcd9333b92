//! A finished roll. The variants of [`RollKind`] are part of the save format.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::caption::Caption;
use super::node::{Node, Outcome};
use super::one_or_many::OneOrMany;
use super::{Remark, RolledDie};
use crate::random::{Die, Face};

/// The result of a roll, die by die. It stands alone: it keeps its meaning without the
/// expression or the definitions that made it.
///
/// ```
/// use hireling::dice::{Expression, Output};
/// use hireling::random::TypedFaces;
///
/// let expression: Expression = r#"4d6k3; "Strength $1""#.parse()?;
/// let roll = expression.roll(&mut TypedFaces::new([1, 6, 3, 6]))?;
/// assert_eq!(roll.outputs(), [Output::Number(15), Output::Text("Strength 15".into())]);
/// let kept: Vec<_> = roll.dice().filter(|die| die.is_kept()).map(|die| die.value()).collect();
/// assert_eq!(kept, [6, 3, 6]);
/// assert_eq!(ron::from_str::<hireling::dice::Roll>(&ron::to_string(&roll)?)?, roll);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Roll {
    pub(super) caption: Caption,
    pub(crate) kind: RollKind,
    pub(crate) results: Outcomes,
    /// The attempt that advantage or disadvantage discarded.
    pub(super) dropped: Option<Box<Outcomes>>,
}

pub(crate) type Outcomes = OneOrMany<Outcome>;

/// A [`Kind`](super::Kind), or one of the rolls that take no expression.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum RollKind {
    #[default]
    Plain,
    Advantage,
    Disadvantage,
    Critical,
    Scores,
    Duality,
}

/// Which die was higher in a duality roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Duality {
    Hope,
    Fear,
    CriticalSuccess,
}

impl Roll {
    /// The canonical form of what was rolled.
    pub fn canonical(&self) -> &str {
        self.caption.canonical()
    }

    /// The last instruction's result, if that is a number.
    #[inline]
    pub fn total(&self) -> Option<i64> {
        self.results.last()?.node.total()
    }

    /// Each instruction's result.
    pub fn outputs(&self) -> Vec<Output> {
        self.results.iter().map(|outcome| outcome.node.output()).collect()
    }

    /// The dice of every set, kept or not, but none of an attempt that advantage discarded.
    /// A die that `@` uses again is listed again.
    pub fn dice(&self) -> impl Iterator<Item = &RolledDie> {
        nodes(self.results.iter()).into_iter().flat_map(|node| match node {
            Node::Set(set) => set.dice.as_slice(),
            _ => &[],
        })
    }

    pub(crate) fn dropped(&self) -> &[Outcome] {
        self.dropped.as_ref().map_or(&[], |outcomes| outcomes)
    }

    /// What was rolled, as nearly as possible in the user's own spelling.
    pub(crate) fn written(&self) -> &str {
        Some(self.caption.written()).filter(|it| !it.is_empty()).unwrap_or(self.canonical())
    }

    /// The canonical form, if what was written does not make its meaning plain.
    pub(crate) fn reading(&self) -> Option<&str> {
        self.caption.is_reworded().then(|| self.canonical())
    }

    pub(crate) fn remark(&self) -> Option<&Remark> {
        self.caption.remark()
    }

    /// Every face that the source gave, each once.
    pub(crate) fn faces(&self) -> impl Iterator<Item = (Die, Face)> + '_ {
        let drawn = nodes(self.results.iter().chain(self.dropped())).into_iter();
        drawn
            .flat_map(|node| match node {
                Node::Set(set) => set.dice.iter().filter_map(|die| Some((set.of?, die))).collect(),
                Node::Texts(drawn) => drawn.draws.iter().map(|draw| (draw.of, &draw.die)).collect(),
                _ => Vec::new(),
            })
            .flat_map(|(shape, rolled)| {
                let mut faces = Vec::new();
                rolled.collect_faces(&mut faces);
                faces.into_iter().filter_map(move |face| Some((shape.die()?, face)))
            })
    }

    /// `None` unless this is a duality roll.
    pub(crate) fn duality(&self) -> Option<Duality> {
        let mut dice = (self.kind == RollKind::Duality).then(|| self.dice())?;
        Some(match dice.next()?.value().cmp(&dice.next()?.value()) {
            std::cmp::Ordering::Greater => Duality::Hope,
            std::cmp::Ordering::Less => Duality::Fear,
            std::cmp::Ordering::Equal => Duality::CriticalSuccess,
        })
    }
}

pub(crate) fn nodes<'a>(outcomes: impl IntoIterator<Item = &'a Outcome>) -> Vec<&'a Node> {
    let mut nodes = Vec::new();
    outcomes.into_iter().for_each(|outcome| outcome.node.collect(&mut nodes));
    nodes
}

/// One instruction's result. It serialises as a bare number, string or array.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Output {
    /// A total.
    Number(i64),
    /// A sentence, or a joined list.
    Text(String),
    /// Numbers and texts, never further lists.
    List(Vec<Output>),
}

impl Output {
    /// The number, if it is one.
    pub fn number(&self) -> Option<i64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Text(_) | Self::List(_) => None,
        }
    }

    pub(super) fn texts<'a>(texts: impl Iterator<Item = &'a str>) -> Self {
        Self::List(texts.map(|text| Self::Text(text.to_owned())).collect())
    }

    pub(super) fn into_items(self) -> Vec<Self> {
        match self {
            Self::List(items) => items,
            single => vec![single],
        }
    }
}

/// As a placeholder writes it: a list's items are joined with commas.
impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) => f.write_str(text),
            Self::List(items) => items.iter().enumerate().try_for_each(|(index, item)| {
                write!(f, "{}{item}", if index > 0 { ", " } else { "" })
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::dice::{Definition, Definitions, Expression, Kind, Options};
    use crate::random::{Die, DrawError, Engine, Face, Seed, Source, Stream};

    struct Recorded(Stream, Vec<(Die, Face)>);

    impl Source for Recorded {
        fn draw(&mut self, die: Die) -> Result<Face, DrawError> {
            let face = Face { typed: self.1.len().is_multiple_of(3), ..self.0.draw(die)? };
            self.1.push((die, face));
            Ok(face)
        }
    }

    #[test]
    fn every_face_drawn_is_given_back_once_and_in_order() {
        let mut known = Definitions::default();
        known.insert(Definition::parse_die("hit", "miss=0, hit=5").unwrap());
        let input = "(1d3)Lu[a,b[2],c]; 2L[-1..0:a,1..4:b]; 4d3r1uo!!p+@; 2d66!!>50; 3dF!pmin0; \
                     {(1d2)d(1d4)!(1d2), 3d{hit}}kh1; 2d2t; 1d2i[1]{@5kh1}{4d2!}";
        let expression =
            Expression::parse_with(input, &Options::default().definitions(known)).unwrap();
        for seed in 0..50 {
            let stream = Stream::new(Seed::new(seed), Engine::Xoshiro, "dice");
            let mut source = Recorded(stream.clone(), Vec::new());
            assert_eq!(expression.roll(&mut source).unwrap().faces().collect::<Vec<_>>(), source.1);
            let mut source = Recorded(stream, Vec::new());
            let twice = expression.roll_as(Kind::Advantage, &mut source).unwrap();
            assert_eq!(twice.faces().count(), source.1.len());
        }
    }
}
