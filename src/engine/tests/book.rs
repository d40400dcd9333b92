//! Pages, prose and sessions.

use super::Table;
use crate::campaign::Inbox;
use crate::campaign::event::PageFile;
use crate::campaign::players::PlayerView;
use crate::reports::{chronicle, summary};

fn seen(table: &Table) -> String {
    summary::json_for_players(&PlayerView::of(&table.campaign, |_| ())).to_string()
}

fn take_in(table: &mut Table, line: &str, name: &str, markdown: &str) -> String {
    table.campaign.set_inbox(Some(Inbox::Pages(vec![PageFile {
        name: name.into(),
        markdown: markdown.into(),
    }])));
    let told = table.play(line);
    table.campaign.set_inbox(None);
    told
}

#[test]
fn a_page_grows_and_knows_what_refers_to_it() {
    let mut table = Table::after(
        "npc Sedge | npc sedge | page Sedge Lives at [[Marlow Ferry|the ferry]]. #cult | page sedge Lies.
page \"Marlow Ferry\" A town. | note Sedge left Marlow Ferry. | note Sedges grow here.",
    );
    assert_eq!(table.campaign.state().story.characters.len(), 1);
    assert_eq!(
        table.get("pages.Sedge.text"),
        "Lives at [[Marlow Ferry|the ferry]]. #cult\n\nLies."
    );
    let page = table.play("look Sedge");
    assert!(page.starts_with("person · hidden · #cult\n\nLives at the ferry."), "{page}");
    assert!(page.contains("6 Note: Sedge left") && !page.contains("grow"), "{page}");
    table.says("page marlow ferry", "Linked from  Sedge");
    table.refuses("page a#b text", "cannot hold");
}

#[test]
fn links_follow_a_renaming() {
    let mut table = Table::after(
        "npc Sedge | page Ferry Kept by [[sedge#Past|her]]. | rename Sedge Mother Reed",
    );
    assert_eq!(table.get("pages.Ferry.text"), "Kept by [[Mother Reed#Past|her]].");
    assert_eq!(table.campaign.state().story.characters, ["Mother Reed".into()]);
    table.refuses("rename Ferry mother reed", "a page called");
    table.play("pc Hild fighter PLAIN | page Hild Of [[Ferry]]. | page Inn [[Hild]] drinks here. | rename Hild Hilda | rename Ferry Ford");
    assert_eq!(table.get("pages.Inn.text"), "[[Hilda]] drinks here.");
    assert_eq!(table.get("pages.Hilda.text"), "Of [[Ford]].");
    table.says("look Ferry", "Kept by");
}

#[test]
fn the_players_have_a_page_as_it_was_revealed() {
    let mut table = Table::after("page Ferry A town. %%canary%% | page Cult canary");
    assert!(!seen(&table).contains("Ferry"));
    table.play("reveal Ferry | page Ferry A canary sings. | reveal Cult Robed men. | secret rename Cult Canary Cult");
    let seen = seen(&table);
    assert!(
        seen.contains("A town.")
            && seen.contains("Robed men.")
            && !seen.to_lowercase().contains("canary"),
        "{seen}"
    );
    table.says("page Ferry", "partly revealed");
    table.refuses("reveal Nowhere", "no page");
}

#[test]
fn an_old_note_is_edited_for_everyone_who_saw_it() {
    let mut table = Table::after(
        "note The rng is missing. | secret note canary | d6 | edit 1 The ring is missing. | edit 2 canary two",
    );
    for told in [seen(&table), chronicle::for_referee(&table.campaign, |_| ())] {
        assert!(told.contains("The ring is missing") && !told.contains("rng"), "{told}");
    }
    assert!(!seen(&table).contains("canary"));
    table.refuses("edit 3 x", "entry 3 is no note");
    table.play("undo | undo");
    assert!(seen(&table).contains("rng"));
}

#[test]
fn a_folder_updates_its_own_pages_and_spares_those_written_here() {
    let mut table = Table::after("");
    assert!(
        take_in(&mut table, "pages notes", "Ferry", "---\naliases: [Marlow]\n---\nOld")
            .contains("New: Ferry")
    );
    table.says("page Marlow", "Old");
    assert!(take_in(&mut table, "pages notes", "ferry", "New").contains("Updated"));
    table.play("page Ferry Burnt.");
    assert!(take_in(&mut table, "pages notes", "Ferry", "Newer").contains("kept unless"));
    assert_eq!(table.get("pages.Ferry.text"), "New\n\nBurnt.");
    take_in(&mut table, "force pages notes", "Ferry", "Newer");
    assert_eq!(table.get("pages.Ferry.text"), "Newer");
    table.play("edit Ferry nothing");
    assert_eq!(table.get("pages"), serde_json::json!([]));
}

#[test]
fn a_rolled_character_is_kept_and_a_person_fights() {
    let mut table = Table::after("npc | keep");
    let name = table.campaign.state().story.characters[0].to_string();
    assert_eq!(table.get("pages.0.name"), name);
    table.refuses("keep", "already");
    table.play("page Sedge AC 4, HD 3 (11hp), Att 1 × staff (1d6), ML 9 | page Reed Stats: bandit | spawn Sedge | spawn Reed ally");
    assert_eq!(
        [table.get("foes.Sedge.hp"), table.get("foes.Sedge.ac"), table.get("allies.Reed.ac")],
        [11, 4, 6]
    );
}

#[test]
fn prose_has_its_rolls_written_in() {
    let mut table = Table::after("session Crows | scene The gate");
    let told = table.play("write I count {2d1+3} crows. {sure Do they see me?} I run.");
    assert!(told.starts_with("I count 5 crows. Do they see me? Yes"), "{told}");
    table.refuses("write {2d6", "never closed");
    table.refuses("write {zzz}", "braces hold dice");
    table.play("d20 | note Safe.");
    let story = chronicle::as_prose(
        "T",
        table.campaign.journal().standing().map(|entry| entry.events.to_vec()),
    );
    assert!(story.starts_with("# T\n\n## Session 1: Crows\n\n### Scene 1: The gate\n"), "{story}");
    assert!(story.ends_with("I run.\n\nSafe.\n") && !story.contains("d20"), "{story}");
}

#[test]
fn a_recap_tells_the_last_session_and_what_is_open() {
    let mut table = Table::after(
        "pc Hild fighter PLAIN | session One | note First. | session Two | thread Who rang? | thread Done | close Done
d20 | note Second. | timer 3 days the fair | damage Hild 2 | session Three",
    );
    assert_eq!(
        table.play("recap"),
        "Where we are\n  Day 1, 06:00 · town\n  Hild 6/8\n\nSession 2: Two\n  Thread: Who rang?\n  Thread: Done\n  Closed: Done\n  Note: Second.
\nStill open\n  ? Who rang?\n  Day 4, 06:00  the fair  in 3 days\n\nBefore that, Session 1: One\n  Note: First."
    );
    assert!(!table.play("recap 1").contains("Second"));
}

#[test]
fn a_part_of_a_name_finds_its_page_and_begins_no_other() {
    let mut table = Table::after("page \"The Old Mill\" It grinds bones.");
    table.says("page the old", "It grinds bones.");
    table.play("reveal old mill");
    assert!(seen(&table).contains("It grinds bones."));
    assert_eq!(table.campaign.state().pages().len(), 1);
}

#[test]
fn a_new_page_takes_the_whole_name_that_a_link_gave_it() {
    let table =
        Table::after("page Sedge Lives at [[Marlow Ferry]]. | page Marlow Ferry A small town.");
    assert_eq!(
        table.campaign.state().book.named("Marlow Ferry").unwrap().1.markdown.trim(),
        "A small town."
    );
}

#[test]
fn an_edit_follows_its_note_through_a_fix() {
    let mut table =
        Table::after("thread Find Tim | w It rained. | edit 2 It poured. | fix 1 thread Find Tam");
    assert_eq!(table.campaign.state().book.reworded.get(&8).map(|it| &**it), Some("It poured."));
    table.refuses("edit 2 It hailed.", "made that entry 8");
    table.refuses("edit 9 It hailed.", "an edit of entry 8");
    table.refuses("edit 8 It hailed {1d6} times.", "an edit rolls nothing");
    table.play("fix 8 nothing");
    assert!(table.campaign.state().book.reworded.is_empty());
}

#[test]
fn the_first_words_of_a_long_name_find_its_page() {
    let mut table = Table::after("npc Old Garrick the ferryman");
    table.says("page Old Garrick Owes me a crossing.", "Page Old Garrick the ferryman: Owes me");
}

#[test]
fn a_secret_twist_stays_out_of_prose_edited_after_its_thread_is_closed() {
    let mut table =
        Table::after("secret thread canary | write It is open. (Twist: canary returns.)");

    table.play("close canary | edit 2 It is ajar. (Twist: canary returns.)");
    let told = seen(&table);
    assert!(told.contains("It is ajar.") && !told.contains("canary"), "{told}");
}
