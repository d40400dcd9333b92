//! Results that are words, or copies of earlier results.

use super::memory::{KeptDie, Memory};
use super::{Rolled, Roller};
use crate::dice::error::{Fault, OrRefuse, refusal};
use crate::dice::limits::Limit;
use crate::dice::node::{Draw, DrawnTexts, Node, ReferenceResult};
use crate::dice::shape::Shape;
use crate::dice::syntax::{Item, Piece, Reference, TextList};
use crate::dice::{Output, RolledDie};
use crate::random::Source;

impl<S: Source> Roller<'_, S> {
    #[inline(never)]
    pub(super) fn reference(&mut self, reference: Reference) -> Rolled<Node> {
        let output = self.memory.get_or_insert_default().recall(reference)?;
        let items = match &output {
            Output::List(items) => items,
            single => std::slice::from_ref(single),
        };
        self.budget.spend(Limit::Steps, items.len().saturating_sub(1) as u64)?;
        for item in items {
            if let Output::Text(text) = item {
                self.budget.spend_on_text(text)?;
            }
        }
        let Reference { instruction, index } = reference;
        Ok(Node::Reference(Box::new(ReferenceResult { instruction, index, output })))
    }

    #[inline(never)]
    pub(super) fn sentence(&mut self, pieces: &[Piece]) -> Rolled<Node> {
        self.budget.spend(Limit::Steps, pieces.len() as u64)?;
        let mut sentence = String::new();
        for piece in pieces {
            let words = words_for(piece, self.memory.get_or_insert_default())?;
            self.budget.spend_on_text(&words)?;
            sentence += &words;
        }
        Ok(Node::Sentence(sentence))
    }

    #[inline(never)]
    pub(super) fn texts(&mut self, list: &TextList) -> Rolled<Node> {
        let (wanted, count) = self.count(&list.count)?;
        if list.unique && wanted > list.items.len() as u64 {
            return Err(refusal(Fault::TooFewItems { wanted, items: list.items.len() }));
        }
        self.budget.spend(Limit::Dice, wanted)?;
        let mut left: Vec<_> = list.items.iter().collect();
        let mut weight: u64 = left.iter().map(|item| item.weight).sum();
        let mut draws = Vec::new();
        for _ in 0..wanted {
            let of = match list.ranged_from.filter(|_| !list.unique) {
                Some(first) => Shape::Range(first, first.saturating_add_unsigned(weight - 1)),
                None => Shape::with_sides(weight.try_into().unwrap_or(i64::MAX)),
            };
            let face = self.source.draw(self.die(of)?).or_refuse()?;
            let mut to_pass = face.value.abs_diff(of.ends().0);
            let holds_it = |item: &&Item| {
                to_pass.checked_sub(item.weight).map(|rest| to_pass = rest).is_none()
            };
            let place = left.iter().position(holds_it).unwrap_or(0);
            let item = left[place];
            if list.unique {
                weight -= left.remove(place).weight;
            }
            self.budget.spend_on_text(&item.text)?;
            draws.push(Draw { of, die: RolledDie::of(face), text: item.text.clone() });
        }
        Ok(Node::Texts(Box::new(DrawnTexts { count, draws, joined: list.joined })))
    }
}

fn words_for(piece: &Piece, memory: &Memory) -> Rolled<String> {
    let listed = |dice: &[KeptDie]| {
        dice.iter().map(|die| die.value.to_string()).collect::<Vec<_>>().join(", ")
    };
    let previous = memory.finished.len();
    Ok(match (piece, memory.subjects.last()) {
        (Piece::Words(words), _) => words.clone(),
        (Piece::Subject, Some((value, _))) => value.to_string(),
        (Piece::Subject, None) => memory.finished[previous - 1].output.to_string(),
        (Piece::SubjectDice, Some((_, dice))) => listed(&memory.dice[dice.clone()]),
        (Piece::SubjectDice, None) => listed(memory.dice_of(previous)),
        (Piece::EarlierResults, _) => {
            memory.finished.iter().map(|it| it.output.to_string()).collect::<Vec<_>>().join(", ")
        }
        (Piece::Result(reference), _) => memory.recall(*reference)?.to_string(),
        (Piece::Dice(instruction), _) => listed(memory.dice_of(*instruction)),
    })
}
