//! Imported tables in a campaign: their names, decks and wandering results.

use super::Table;
use crate::campaign::Inbox;
use crate::campaign::players::PlayerView;
use crate::tables::read_with_remarks;

fn import(table: &mut Table, line: &str, text: &str) -> String {
    let mut reading = read_with_remarks(text, "File").unwrap();
    reading.set_file(line.rsplit(' ').next().unwrap());
    table.campaign.set_inbox(Some(Inbox::Tables(reading)));
    let said = table.play(line);
    table.campaign.set_inbox(None);
    said
}

fn with_omens(line: &str) -> Table {
    let mut table = Table::after("note start");
    import(&mut table, line, "# Omens\n- Crow\n- Smoke\n- Bell");
    table
}

fn seen_by_players(table: &Table) -> String {
    format!("{:?}", PlayerView::of(&table.campaign, |_| {}))
}

#[test]
fn a_file_updates_its_own_tables_and_replaces_anothers_only_by_force() {
    let mut table = with_omens("import fen.md");
    assert!(
        import(&mut table, "import moor.md", "# Omens\n- Hail")
            .contains("this one is `Omens (moor)`")
    );
    table.says("table Omens rolled 1", "Crow");
    assert!(
        import(&mut table, "import moor.md", "# Omens\n- Sleet")
            .contains("Updated from the same file: Omens (moor)")
    );
    table.says("table Omens (moor) rolled 1", "Sleet");
    assert!(
        import(&mut table, "force import hill.md", "# Omens\n- Wind").contains("Replaced: Omens")
    );
    table.says("fix 1 note mended | table Omens rolled 1", "Wind");
    assert_eq!(table.campaign.state().tables.len(), 2);
}

#[test]
fn a_drawn_row_stays_out_until_a_shuffle_or_an_undo() {
    let mut table = with_omens("import fen.md");
    for omen in ["Crow", "Smoke", "Bell"] {
        table.says("draw Omens rolled 1", omen);
    }
    table.refuses("draw Omens", "`shuffle Omens` puts them back");
    table.says("table Omens rolled 2", "Smoke");
    table.says("undo | undo | draw Omens rolled 1", "Bell");
    table.says("shuffle Omens | draw Omens rolled 2", "Smoke");
    table.refuses("draw Omens mod=1", "a modifier means nothing");
    import(&mut table, "import fen.md", "# Omens\n- Owl\n- Moth");
    table.says("draw Omens rolled 2", "Moth");
}

#[test]
fn the_players_learn_nothing_of_a_secret_deck_or_a_secret_draw() {
    let mut table = with_omens("secret import fen.md");
    table.play("draw Omens rolled 1 | shuffle Omens");
    assert!(
        !["Omens", "omens", "Crow", "fen"].iter().any(|it| seen_by_players(&table).contains(it))
    );

    let mut table = with_omens("import fen.md");
    table.play("secret draw Omens rolled 1 | draw Omens rolled 1");
    let seen = seen_by_players(&table);
    assert!(seen.contains("Smoke") && !seen.contains("Crow") && !seen.contains("1d2"), "{seen}");
}

#[test]
fn a_wandering_result_brings_every_group() {
    for (result, expected) in [
        ("2 bandits and 1 ogre", "bandit-1 bandit-2 ogre-1"),
        ("An ogre with 20 gp, leading two wolves", "ogre-1 normal-wolf-1 normal-wolf-2"),
        ("[[1d1+1]] cold and hungry orcs and a troll", "orc-1 orc-2 troll-1"),
        ("Beetle, Fire (1d1+1), Orc x 1", "fire-beetle-1 fire-beetle-2 orc-1"),
        ("2 goblin skeletons by a dead ogre", "skeleton-1 skeleton-2"),
        ("1 giant rat on the tracks of a troll", "giant-rat-1"),
        ("5 pilgrims, Orc x 1", "orc-1"),
        ("1 orc; the orc is drunk", "orc-1"),
    ] {
        let mut table = Table::after("pc Hild fighter PLAIN");
        import(&mut table, "import road.md", &format!("(name: \"Road\", rows: [{result:?}])"));
        table.play("wander table Road | encounter");
        let foes = table.get("foes");
        let names: Vec<_> =
            foes.as_array().unwrap().iter().filter_map(|foe| foe["name"].as_str()).collect();
        assert_eq!(names.join(" "), expected, "{result}");
    }
}
