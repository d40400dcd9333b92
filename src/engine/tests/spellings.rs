//! Dice from books and other rollers, typed at the table.

use super::Table;

#[test]
fn a_spelling_works_wherever_dice_are_typed() {
    let mut table = Table::after("spawn 1 ogre hp=3000");
    table.says("/r 1d20+2 rolled 9", "= 11");
    table.says("9 (2d8) rolled 3 4", "= 7");
    table.says("damage ogre-1 1d4*1,000 rolled 2", "now 1000 hp");
    table.says("damage ogre-1 1d8 + 2 cold rolled 5", "= 7  # cold");
    table.says("macro axe [[1W8+1]] slashing\n$axe rolled 4", "# slashing");
    table.refuses("damage ogre-1 1d6 plus 2", "write `1d6 + 2`");
    table.refuses("damge 2d6 drop lowest", "did you mean `damage`");
}

#[test]
fn a_remark_shows_with_the_result() {
    let mut table = Table::after("spawn 1 ogre hp=3000\nmacro half 4d6//2");
    for line in ["4d6//2", "damage ogre-1 4d6//2", "$half+1", "odds 4d6//2"] {
        table.says(line, "to divide, write 4d6/2");
    }
}

#[test]
fn the_roller_and_the_odds_both_refuse_too_few_dice_to_keep() {
    let mut table = Table::after("note start");
    table.refuses("(1d4)d6kh3 rolled 2 4 4", "needs 3 dice");
    table.says("(1d4)d6kh3 rolled 3 4 4 1", "= 9");
    table.refuses("odds (1d4)d6kh3", "needs 3 dice");
}
