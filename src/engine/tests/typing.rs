//! Mistakes, completion and help.

use super::Table;
use crate::command::assist::assist;
use crate::command::parse::parse;
use crate::command::verbs;

fn party() -> Table {
    Table::after("pc Hild fighter PLAIN | pc Hilda thief PLAIN | pc \"Old Tom\" cleric PLAIN")
}

#[test]
fn an_error_points_at_its_cause_and_suggests_the_mend() {
    let table = party();
    for (line, fault, message) in [
        ("dmaage Hild 3", "dmaage", "did you mean `damage`?"),
        ("damage Hil 3", "Hil", "could be Hild, Hilda"),
        ("damage Old Tim 3", "Tim", ""),
        ("pc Ash figther", "figther", "did you mean `Fighter`?"),
        ("pc Ash fighter strr=3", "strr", "did you mean `str`?"),
        ("set Hild hp=lots", "lots", "whole number"),
        ("heal Hild", "", "AMOUNT is missing: heal WHO AMOUNT"),
        ("rule encumbrance heavy", "heavy", "choose from basic, detailed, none"),
        ("2d6 rolled 3 four", "four", "after `rolled`"),
        ("undo twice", "twice", "not expected"),
    ] {
        let error = parse(line, &table.campaign).err().expect(line);
        assert!(error.message.contains(message), "{line}: {}", error.message);
        assert!(fault.starts_with(&line[error.span.clone().expect(line)]), "{line}: {error:?}");
    }
}

#[test]
fn an_exact_name_beats_a_prefix_and_case_is_ignored() {
    let mut table = party();
    table.says("DAMAGE hild 1", "Hild takes");
    table.says("damage old tom 1", "Old Tom takes");
    table.says("damage \"old\" 1", "Old Tom takes");
}

#[test]
fn a_number_or_a_comma_ends_a_name() {
    let mut table = party();
    table.says("spawn troll hp=9 | damage troll 1", "takes 1");
    table.says(
        "give Hild 140 sp, 1 gem value=5, sword +1, flaming, staff, potion of healing",
        "140 sp, Gem (5 gp), Sword +1, Flaming, Staff, Potion",
    );
}

#[test]
fn completion_follows_the_grammar() {
    let table = party();
    let completed = |line| {
        assist(line, &table.campaign)
            .completions
            .into_iter()
            .map(|each| each.line)
            .collect::<Vec<_>>()
    };
    assert_eq!(completed("dam"), ["damage "]);
    assert_eq!(completed("force heal hi"), ["force heal Hild ", "force heal Hilda "]);
    assert_eq!(completed("heal Hild,old t"), ["heal Hild,Old Tom "]);
    assert_eq!(completed("pc Ash mag"), ["pc Ash Magic-User "]);
    assert_eq!(completed("set Hild le"), ["set Hild level="]);
    assert_eq!(completed("rule xp_award_timing i"), ["rule xp_award_timing immediate "]);
}

#[test]
fn no_two_verbs_of_a_system_share_a_name() {
    for verb in verbs::all() {
        for name in verb.aliases.iter().chain([&verb.name]) {
            let system = verb.systems().next().unwrap_or(crate::rules::System::Own);
            let rivals = verbs::of(system.fullest_game()).filter(|other| other.is_called(name));
            assert_eq!(rivals.count(), 1, "{name}");
        }
    }
}
