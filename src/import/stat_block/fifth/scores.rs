//! The six ability scores, in a table or a list, and the saves that may stand beside them.

use std::collections::VecDeque;

use super::super::draft::Draft;
use super::super::{Assumption, Fault};
use super::fields::Field;
use crate::content::Ability;
use crate::content::training::Block;
use crate::names::Keyword;

const COUNT: usize = 6;

/// Each score goes to the first name that still lacks one, which suits rows and columns alike.
pub(super) fn read(field: &Field, block: &mut Block, draft: &mut Draft) -> Result<(), Fault> {
    let fault =
        || field.fault("write six scores from 1 to 30, as `STR 10 (+0) DEX 14 (+2)` and so on");
    let printed = field.printed().replace('—', "-");
    let mut waiting = VecDeque::new();
    let mut scores: Vec<(Ability, i8)> = Vec::new();
    // Each with how many scores came before it.
    let mut bonuses: Vec<(i8, usize)> = Vec::new();
    for token in pattern!(r"[A-Za-z]+|\( ?[-+]? ?\d+|[-+] ?\d+|\d+").find_iter(&printed) {
        let token = token.as_str();
        let number = || token.replace(['(', ' '], "").parse::<i8>().map_err(|_| fault());
        if token.starts_with(char::is_alphabetic) {
            waiting.push_back(Ability::from_word(token).ok_or_else(fault)?);
        } else if token.starts_with(['(', '-', '+']) {
            bonuses.push((number()?, scores.len()));
        } else {
            scores.push((waiting.pop_front().ok_or_else(fault)?, number()?));
        }
    }
    let has =
        |ability: &Ability| scores.iter().any(|it| it.0 == *ability && (1..=30).contains(&it.1));
    if scores.len() != COUNT || !Ability::ALL.iter().all(has) {
        return Err(fault());
    }
    let is_in_pairs = bonuses.first().is_some_and(|&(_, before)| before == 1);
    for (place, &(ability, score)) in scores.iter().enumerate() {
        block.scores[ability] = score;
        let (modifier, save) = match bonuses.len() {
            0 => continue,
            COUNT => (place, None),
            12 if is_in_pairs => (place * 2, Some(place * 2 + 1)),
            12 => (place, Some(place + COUNT)),
            _ => return Err(field.fault("give every score its modifier, or none of them")),
        };
        let own = (score - 10).div_euclid(2);
        if bonuses[modifier].0 != own {
            draft.assume(Assumption::ScoreOverModifier(ability));
        }
        block.saves.extend(save.map(|at| (ability, bonuses[at].0)).filter(|it| it.1 != own));
    }
    Ok(())
}
