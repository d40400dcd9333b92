//! `docs/commands.md`, written from the tables of verbs and keys. `UPDATE_GENERATED=1 cargo test` writes it afresh.

use std::fs;

use super::keymap::{KeyContext, Keymap};
use crate::command::verbs::{self, TOPICS, Verb};
use crate::rules::System;

const PAGE: &str = "docs/commands.md";
const OPENING: &str = "\
# Commands and keys

The same list is in the program: F1 searches it, and `help VERB` explains one verb.
Words in capitals stand for what you type, and those in brackets may be left out.
A name may be shortened while it stays unique, and Tab completes it.
End any command with `rolled 4 6` to use real dice.
";

fn row(cells: &[&str]) -> String {
    let cells: Vec<_> = cells.iter().map(|cell| cell.replace('|', "\\|")).collect();
    format!("| {} |\n", cells.join(" | "))
}

fn verb_row(verb: &Verb) -> String {
    let mut about = format!("{}. {}", verb.summary, verb.details).trim_end().to_owned();
    if !verb.aliases.is_empty() {
        about += &format!(" Also `{}`.", verb.aliases.join("`, `"));
    }
    for system in verb.systems() {
        let is_reworded = |own: &&Verb| own.name == verb.name && own.details != verb.details;
        if let Some(own) = verbs::of(system.game()).find(is_reworded) {
            about +=
                &format!("<br>**{}:** {} `{}`", system.game().title(), own.details, own.example);
        }
    }
    let systems: Vec<_> = verb.systems().map(|system| system.to_string()).collect();
    let systems = match systems.len() {
        0 => "own".into(),
        count if count == System::BUILT_IN.len() => "all".into(),
        _ => systems.join(", "),
    };
    row(&[&format!("`{}`", verb.signature()), &about, &format!("`{}`", verb.example), &systems])
}

fn page() -> String {
    let mut page = OPENING.to_owned();
    for (topic, verbs) in TOPICS {
        page += &format!(
            "\n## {topic}\n\n| Command | What it does | Example | Systems |\n|---|---|---|---|\n"
        );
        page.extend(verbs.iter().map(verb_row));
    }
    for (context, heading) in KeyContext::DOCUMENTED {
        page += &format!(
            "\n## {heading}\n\n| Keys | What they do | Name in the [settings](settings.md) |\n|---|---|---|\n"
        );
        page.extend(
            Keymap::default()
                .bindings(std::slice::from_ref(context), System::default().game())
                .map(|binding| {
                    let keys: Vec<_> = binding.keys.iter().map(|key| format!("`{key}`")).collect();
                    row(&[
                        &keys.join(" "),
                        binding.help(System::default().game()),
                        &binding.action.name().map(|name| format!("`{name}`")).unwrap_or_default(),
                    ])
                }),
        );
    }
    page
}

#[test]
fn the_page_of_commands_is_current() {
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        fs::write(PAGE, page()).unwrap();
    }
    assert!(fs::read_to_string(PAGE).unwrap() == page(), "{PAGE} is out of date");
}
