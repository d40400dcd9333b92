use super::Table;

fn tension(table: &Table) -> i32 {
    table.campaign.state().story.tension.get()
}

#[test]
fn the_oracle_answers_and_its_answers_move_the_tension() {
    for (dice, answer, moved) in [
        ("11 3 12", "Yes", 2),
        ("10 3 12", "No", 2),
        ("11 1 12", "Yes, but", 3),
        ("11 6 12", "Yes, and", 1),
        ("10 6 12", "No, and", 3),
    ] {
        let mut table = Table::after("");
        table.says(&format!("ask Is it open? rolled {dice}"), answer);
        assert_eq!(tension(&table), moved, "{dice}");
    }
}

#[test]
fn a_twist_draws_on_the_lists_and_spends_the_tension() {
    let mut table = Table::after("thread The bell | npc Mother Sedge");
    table.says("tension 5 | ask Well? rolled 11 3 5 1", "The bell");
    assert_eq!(tension(&table), 3);
    table.says("scene The ferry rolled 3 3", "Mother Sedge");
    assert!(!table.play("close the bell | ask Well? rolled 11 3 1 1").contains("The bell"));
}

#[test]
fn a_quiet_scene_adds_tension() {
    assert_eq!(tension(&Table::after("scene The ferry rolled 3")), 3);
}

#[test]
fn a_clock_stays_between_empty_and_full() {
    let filled = |script| {
        Table::after(&format!("clock 4 The alarm | {script}")).campaign.state().story.clocks[0]
            .filled
    };
    assert_eq!(
        [filled("tick alarm"), filled("tick 9 alarm"), filled("tick 2 alarm | tick -3 alarm")],
        [1, 4, 0]
    );
}

#[test]
fn exploring_takes_a_turn_and_describes_a_room() {
    let mut table = Table::after("wander off | pc Hild fighter PLAIN");
    let text = table.play("explore");
    assert!(
        ["1 turn later", "Room", "Exits", "Dressing"].iter().all(|part| text.contains(part)),
        "{text}"
    );
}

#[test]
fn the_foes_take_their_turn() {
    let mut table = Table::after("pc Hild fighter PLAIN");
    table.refuses("foes", "encounter");
    table.play("spawn goblin | foes rolled 19 3");
    assert_eq!(table.get("party.Hild.hp"), 5);
}

#[test]
fn foes_act_once_a_round_and_never_take_the_partys_turn() {
    let mut table =
        Table::after("pc Hild fighter PLAIN | spawn goblin | round rolled 1 6 | foes rolled 19 1");
    table.says("foes rolled 6 1", "Up: Hild");
    assert_eq!([table.get("round"), table.get("party.Hild.hp")], [2, 7]);
    table.play("foes rolled 19 2 6 1");
    assert_eq!([table.get("round"), table.get("party.Hild.hp")], [3, 5]);
}

#[test]
fn a_clock_takes_its_segments_first_last_or_not_at_all() {
    let mut table = Table::after("");
    table.says("clock 3 Flood", "○○○ Flood");
    assert_eq!(table.play("clock The alarm 2"), "○○ The alarm");
    assert_eq!(table.play("clock Dusk"), "○○○○ Dusk");
}
