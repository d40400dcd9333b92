//! The words for a remark on dice that other rollers read differently.

use crate::dice::{Doubt, Remark};
use crate::narration::markup::{Line, Role};

pub(crate) fn remark(remark: &Remark) -> Line {
    let (here, purpose) = match remark.doubt {
        Doubt::TestOfTotal => {
            ("a comparison tests each die of the set before it", "to test the total")
        }
        Doubt::SumAsTarget => (
            "a comparison takes one number, and the rest is added to its 1 or 0",
            "to move the target",
        ),
        Doubt::DiceOfGroup => ("braces make one total of the dice inside", "to judge each die"),
        Doubt::AdvantageOnD20 => ("only the last die is rolled twice", "for the d20"),
        Doubt::Division => ("// starts a comment", "to divide"),
        Doubt::RepeatBeforeComment => ("# starts a comment", "to roll several times"),
        Doubt::RepeatByTimes => ("x multiplies one roll", "to roll several times"),
        Doubt::KeepByTest => {
            ("k keeps the highest die, which is then tested", "to keep the dice that match")
        }
        Doubt::CountOfCriticals => {
            ("cs and cf only mark dice, which are still added up", "to count them")
        }
        Doubt::InclusiveTest => ("> and < leave out the number itself", "to include it"),
        Doubt::Explosion => ("x multiplies", "to explode"),
        Doubt::OpenEnded => ("o counts sets of equal dice", "to explode"),
        Doubt::RerollUpTo => {
            ("r rerolls that face alone, as often as it shows", "to reroll it and lower faces once")
        }
        Doubt::AnotherDie => ("a d after dice drops that many", "to add a die"),
        Doubt::Label => ("these letters are modifiers", "for a label"),
        Doubt::Range => ("this subtracts", "to roll in that range"),
        Doubt::HalfDie => ("this divides 1 by two dice", "for half a die"),
        Doubt::SeveralAttacks => ("/ divides", "to roll each"),
        Doubt::DivisionOfSum => ("÷ divides only the number before it", "to divide the sum"),
        Doubt::Multiplier => (
            "the number before the parentheses is ignored, though it is not their average",
            "to multiply",
        ),
    };
    Line::of(Role::Warning, format!("Here {here}; {purpose}, write "))
        .with(Role::Key, &remark.other)
}
