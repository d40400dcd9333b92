//! What people type for a command that goes by another name. These only suggest, so they promise nothing.

use crate::rules::Game;

const MEANT: &[(&str, &str)] = &[
    ("amend correct edit mistake oops", "fix"),
    ("bash kick open", "door"),
    ("camp sleep", "rest night"),
    ("character join new add", "pc NAME"),
    ("descend down dungeon", "delve"),
    ("divide share", "split"),
    ("escape", "evade"),
    ("form", "create"),
    ("get grab pick pickup", "take"),
    ("gold money coins", "give WHO 10 gp"),
    ("journey march", "travel"),
    ("move walk", "go"),
    ("home out", "return"),
    ("hp revive", "set WHO hp=1"),
    ("hurt wound", "damage"),
    ("i inv inventory stats status", "sheet"),
    ("kill slay", "set WHO hp=0"),
    ("passive", "sheet"),
    ("reword rewrite", "edit"),
    ("oracle", "ask"),
    ("pay", "spend"),
    ("price shop", "prices"),
    ("purchase", "buy"),
    ("sneak hide climb", "skill"),
    ("torch lantern", "light"),
    ("wait", "turn"),
];

/// With spaces between.
pub(super) fn words_for(verb: &str) -> String {
    let meant = MEANT.iter().filter(|(_, line)| line.split(' ').next() == Some(verb));
    crate::narration::joined(meant.map(|(words, _)| words), " ")
}

/// The start of a line that does it in this game.
pub(in crate::command) fn meant_by(word: &str, game: &'static dyn Game) -> Option<&'static str> {
    let is_a_verb =
        |line: &str| super::of(game).any(|verb| line.split(' ').next() == Some(verb.name));
    MEANT
        .iter()
        .find(|(words, line)| words.split(' ').any(|other| other == word) && is_a_verb(line))
        .map(|&(_, line)| line)
}
