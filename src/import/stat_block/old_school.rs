//! The reader of old-school stat blocks.

use super::blocks::Block;
use super::draft::Draft;
use super::labels::Label;
use super::remarks::Figure;
use super::{Assumption, Fault, Reading, armour, attacks, figures, hit_dice, movement, specials};

pub(super) fn read(block: &Block) -> Result<Reading, Fault> {
    let is_open =
        |value: &str| value.matches(['(', '[']).count() != value.matches([')', ']']).count();
    if let Some(field) = block.fields.iter().find(|field| is_open(&field.value)) {
        return Err(field.fault("a bracket is not closed"));
    }
    let mut draft = Draft::new(&block.name);
    let direction = armour::read(block, &mut draft)?;
    hit_dice::read(block, &mut draft)?;
    for field in &block.fields {
        let value = field.plain();
        let monster = &mut draft.monster;
        let rest = match field.label {
            Label::Thac0 => figures::thac0(&value, monster),
            Label::AttackBonus => figures::attack_bonus(&value, monster),
            Label::Saves => figures::saves(&value, monster),
            Label::Morale => figures::morale(&value, monster),
            Label::Alignment => figures::alignment(&value, monster),
            Label::Xp => figures::xp(&value, monster),
            Label::ChallengeAndXp => {
                value.split_once('/').and_then(|(_, xp)| figures::xp(xp.trim(), monster))
            }
            Label::Appearing => figures::appearing(&value, monster),
            Label::Treasure => figures::treasure(&value, monster),
            Label::Moves => movement::read(&value, block, direction, &mut draft).map(|()| ""),
            Label::Scores | Label::Other => None,
            Label::Ac | Label::AscendingAc | Label::Hd | Label::Level | Label::Hp => continue,
            Label::Attacks | Label::Damage | Label::Special => continue,
        };
        match rest {
            Some(rest) => draft.keep_rest(field, rest),
            None => draft.keep_field(field),
        }
    }
    attacks::read(block, &mut draft)?;
    specials::read(block, &mut draft);
    note_what_is_missing(&mut draft);
    Ok(draft.finish())
}

fn note_what_is_missing(draft: &mut Draft) {
    let monster = &draft.monster;
    let figures = [
        monster.thac0.is_none().then_some(Figure::Thac0),
        monster.saves.is_none().then_some(Figure::Saves),
        monster.xp.is_none().then_some(Figure::Xp),
    ];
    let missing: Vec<_> = figures.into_iter().flatten().collect();
    if !missing.is_empty() {
        draft.assume(Assumption::FromHitDice(missing));
    }
    if draft.monster.morale.is_none() {
        draft.assume(Assumption::NoMorale);
    }
}
