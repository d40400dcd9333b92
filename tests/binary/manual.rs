//! Every example in the README and in `docs/`. A fence's label says how it is tried.

use std::fs;
use std::path::{Path, PathBuf};

use crate::home::Home;

/// Its `text` blocks are tables, which the tests of the table readers try.
const TABLES: &str = "tables.md";
/// What builds or tests the project cannot run inside its tests.
const TOOLS: [&str; 5] = ["cargo ", "UPDATE_GENERATED=1 cargo ", ".ci/", "docs/", "fuzz/"];

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir("docs").expect("the manual").flatten().map(|file| file.path());
    let pages = docs
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain(["README.md".into()]);
    pages
        .map(|path| (path.clone(), fs::read_to_string(path).expect("a page").replace("\r\n", "\n")))
        .collect()
}

/// All that it printed. A command that needs a terminal has still had its arguments read.
fn shell(home: &Home, line: &str) -> (bool, String) {
    let call = line.strip_prefix("hireling ").unwrap_or_else(|| panic!("`{line}` cannot be tried"));
    let here = |word: &str| match word.starts_with("saves/") {
        true => fs::canonicalize(word).expect("a demo").display().to_string(),
        false => word.trim_matches('\'').to_owned(),
    };
    let words: Vec<_> =
        call.split_whitespace().take_while(|word| !["#", ">"].contains(word)).map(here).collect();
    let output = home.call(&words.iter().map(String::as_str).collect::<Vec<_>>(), "");
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    (output.status.success() || printed.contains("needs a terminal"), printed)
}

/// Bare lines, each with any remark after two spaces; or lines after `>`, each followed by parts of its result.
fn play(home: &Home, system: &str, lines: &[&str]) {
    if !home.file(&format!("{system}.ron")).exists() {
        home.ok(&["new", system, "--system", system, "--seed", "2"], "");
    }
    for exchange in lines.chunk_by(|_, next| lines[0].starts_with("> ") && !next.starts_with("> "))
    {
        let command = exchange[0].trim_start_matches("> ").split("  ").next().unwrap_or_default();
        let output = home.call(&["run", system], command);
        let printed =
            String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into_owned();
        assert!(
            output.status.success() && exchange[1..].iter().all(|line| printed.contains(line)),
            "{command}: {printed}"
        );
    }
}

fn try_block(home: &Home, page: &Path, label: &str, lines: &[&str]) {
    let write = |file: &str| {
        fs::create_dir_all(home.path().join("packs"))
            .and_then(|()| fs::write(home.path().join(file), lines.join("\n")))
            .expect("it is written");
    };
    match label {
        "text" if page.ends_with(TABLES) => {}
        "text" => play(home, "bx", lines),
        "text knave" => play(home, "knave", lines),
        "text 5e" => play(home, "5e", lines),
        "text srd" => {
            home.ok(&["new", "srd", "--system", "5e", "--preset", "srd", "--seed", "2"], "");
            play(home, "srd", lines)
        }
        "text mausritter" => play(home, "mausritter", lines),
        "text own" => play(home, "own", lines),
        "ron game" => {
            write("ferry.ron");
            home.ok(&["new", "own", "--game", "ferry.ron", "--seed", "2"], "");
        }
        "console" => {
            for session in lines.chunk_by(|_, next| !next.starts_with("$ ")) {
                assert_eq!(
                    shell(home, &session[0][2..]).1.lines().collect::<Vec<_>>(),
                    session[1..]
                );
            }
        }
        "sh" => {
            for line in lines.iter().filter(|line| !TOOLS.iter().any(|tool| line.starts_with(tool)))
            {
                let (succeeded, printed) = shell(home, line);
                assert!(succeeded, "{line}: {printed}");
            }
        }
        "ron settings" => {
            write("settings.ron");
            home.ok(&["settings"], "");
            assert_eq!(
                home.ok(&["roll", "--check", "$attack; d{weather}"], ""),
                "1d20+5, 1d{weather}\n"
            );
        }
        "ron pack" => {
            write("packs/example.ron");
            let output = home.call(&["look", "Fighter"], "");
            assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        }
        "ron excerpt" => {
            home.ok(&["new", "Abbey", "--seed", "7"], "");
            home.ok(&["run", "Abbey"], "pc Hild fighter hp=8\ndamage Hild 1d6\nundo");
            let save = fs::read_to_string(home.file("Abbey.ron")).expect("the save");
            for line in lines {
                assert!(
                    save.contains(
                        line.split_once(",command:").map_or(*line, |(_, timeless)| timeless)
                    ),
                    "{line}"
                );
            }
        }
        "markdown" => {
            write("notes.md");
            assert!(!home.ok(&["adventure", "notes.md"], "").contains(" 0 areas"));
        }
        "ron calendar" => {
            write("calendar.ron");
            assert!(
                home.ok(&["run", "bx"], "calendar calendar.ron").contains("Ash 1 Ice, year 812")
            );
        }
        "diagram" => {}
        other => panic!("{} has a block of `{other}`, which nothing tries", page.display()),
    }
}

#[test]
fn every_example_runs() {
    let mut tried = 0;
    for (page, text) in pages() {
        let home = Home::new();
        for block in text.split("```").skip(1).step_by(2) {
            let lines: Vec<_> = block.lines().collect();
            try_block(&home, &page, lines[0], &lines[1..]);
            tried += 1;
        }
    }
    assert!(tried > 30);
}

#[test]
fn every_link_leads_to_a_page_and_a_heading() {
    let anchor = |heading: &str| -> String {
        heading
            .trim_start_matches(['#', ' '])
            .to_lowercase()
            .replace(' ', "-")
            .replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    for (page, text) in pages() {
        let outside_code: String = text.split('`').step_by(2).collect();
        for link in outside_code
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next())
            .filter(|link| !link.starts_with("http"))
        {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || {
                fs::read_to_string(&target).is_ok_and(|text| {
                    text.lines().any(|line| line.starts_with('#') && anchor(line) == heading)
                })
            };
            assert!(
                target.exists() && (heading.is_empty() || has_heading()),
                "{}: {link}",
                page.display()
            );
        }
    }
}

#[test]
fn the_page_the_completions_and_the_man_page_know_every_subcommand_and_flag() {
    let home = Home::new();
    let page = include_str!("../../docs/command-line.md");
    let script = home.ok(&["completions", "zsh"], "");
    let man = home.ok(&["man"], "").replace("\\-", "-");
    let help = home.ok(&["--help"], "");
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let names: Vec<_> = listed
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next())
        .filter(|name| *name != "help")
        .collect();
    assert!(names.len() > 15);
    for name in names {
        let row = page
            .lines()
            .find(|row| {
                [format!("| `{name} "), format!("`{name}` |")]
                    .iter()
                    .any(|start| row.contains(start))
            })
            .expect(name);
        assert!(
            script.contains(&format!("({name})")) && man.contains(&format!(".SS {name}\n")),
            "{name}"
        );
        let own = home.ok(&[name, "-h"], "");
        let flags = own
            .lines()
            .filter_map(|line| line.split_whitespace().take(2).find(|word| word.starts_with("--")));
        for flag in flags.filter(|flag| *flag != "--help") {
            assert!(
                row.contains(flag) && script.contains(flag) && man.contains(flag),
                "{name} {flag}"
            );
        }
    }
}
