//! Input past each limit, with the memory and the processor time capped.

use std::fs;

use crate::home::{BINARY, Home};

/// Standard error of a call that must be refused, and not be killed.
#[track_caller]
fn refused_under_caps(home: &Home, arguments: &[&str], input: &str) -> String {
    let mut command = assert_cmd::Command::new("sh");
    command
        .args(["-c", r#"ulimit -v 1500000; ulimit -t 120; exec "$0" "$@""#, BINARY])
        .args(arguments);
    let output = command
        .env("HIRELING_HOME", home.path())
        .current_dir(home.path())
        .write_stdin(input)
        .output()
        .expect("a shell");
    assert_eq!(
        output.status.code(),
        Some(1),
        "{arguments:?} {input:.40}: {:.300}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8_lossy(&output.stderr).into_owned()
}

#[test]
fn a_command_past_a_limit_is_refused_by_name() {
    let home = Home::with_game("pc Hild fighter\nspawn goblin");
    let long = [
        format!("note {}", "x".repeat(5_000_000)),
        "1+".repeat(3000) + "1",
        "1;".repeat(101) + "1",
        "(".repeat(2000) + "1",
        format!("pc {}", "x".repeat(61)),
    ];
    let lines =
        long.iter().map(String::as_str).zip(["65,536", "4,096", "100", "32", "60"]).chain([
            ("1000000001", "1,000,000,000"),
            ("1d1000001", "1,000,000"),
            ("999999999d6", "10,000"),
            ("odds 999999999d6", "10,000"),
            ("9000d1000!>1", "10,000"),
            ("1000d1000r<1000", "10,000"),
            ("repeat(1d6, 1001)", "1,000"),
            ("spawn 1001 goblin", "1000"),
            ("spawn 100d100 goblin", "1,000"),
            ("turn 10001", "10000"),
            ("day 99999999999999999999", "not expected"),
            ("forecast 10000001", "10000000"),
            ("give Hild 1001 gems", "1,000"),
        ]);
    for (line, limit) in lines {
        let message = refused_under_caps(&home, &["run", "game"], line);
        assert!(message.contains(limit), "{line:.40}: {message:.300}");
    }
    assert_eq!(home.inspect("game")["entries"], 2);
}

#[test]
fn a_file_past_a_limit_is_refused_by_name() {
    let home = Home::with_game("");
    let huge = |name: &str, size| {
        fs::File::create(home.path().join(name))
            .and_then(|file| file.set_len(size))
            .expect("a sparse file")
    };
    huge("huge.ron", (1 << 30) + 1);
    huge("huge.md", (16 << 20) + 1);
    let nested: String =
        (0..40).map(|level| format!("# T{level}\n\n- [[T{}]]\n\n", level + 1)).collect();
    let branching: String =
        (0..20).map(|level| format!("# T{level}\n\n- [[T{0}]][[T{0}]]\n\n", level + 1)).collect();
    let files = [
        ("deep.md", nested + "# T40\n\n- end"),
        ("wide.md", branching + "# T20\n\n- x"),
        ("brackets.ron", "(".repeat(1_000_000)),
    ];
    files
        .iter()
        .for_each(|(name, text)| fs::write(home.path().join(name), text).expect("it is written"));
    for (arguments, limit) in [
        (&["inspect", "huge.ron"][..], "1 GiB"),
        (&["table", "huge.md"], "16 MiB"),
        (&["table", "/dev/zero"], "16 MiB"),
        (&["run", "game", "huge.md"], "16 MiB"),
        (&["table", "deep.md"], "32"),
        (&["table", "wide.md"], "10,000"),
        (&["inspect", "brackets.ron"], "line 1"),
    ] {
        let message = refused_under_caps(&home, arguments, "");
        assert!(message.contains(limit), "{arguments:?}: {message:.300}");
    }
}

#[test]
fn a_campaigns_own_material_past_a_limit_is_refused_by_name() {
    let home = Home::with_game("pc Hild fighter\nwander off\ntimer every 1 rounds a drip");
    let many =
        |count: usize, each: &dyn Fn(usize) -> String| (1..=count).map(each).collect::<String>();
    let game = fs::read_to_string("assets/games/mausritter.ron").expect("a game");
    let files = [
        ("areas.md", many(10_001, &|key| format!("## {key}. Vault\n\nDust.\n\n"))),
        (
            "hexes.txt",
            many(100_001, &|at| format!("{:03}.{:03} forest\n", at / 500 + 1, at % 500 + 1)),
        ),
        (
            "far.json",
            r#"{"title":"Far","rects":[{"x":0,"y":0,"w":900,"h":900}],"doors":[],"notes":[]}"#
                .into(),
        ),
        (
            "months.ron",
            format!(
                "(months: [{}])",
                many(101, &|month| format!("(name: \"M{month}\", days: 30),"))
            ),
        ),
        ("long.ron", game + &" ".repeat(1 << 20)),
    ];
    files.iter().for_each(|(name, text)| fs::write(home.path().join(name), text).expect("a file"));
    fs::create_dir(home.path().join("notes")).expect("a folder");
    for page in 0..=10_000 {
        fs::write(home.path().join(format!("notes/{page}.md")), "A note.").expect("a page");
    }
    let tracks = many(101, &|track| format!("track Hild t{track} 1\n"));
    for (script, limit) in [
        ("adventure areas.md", "10,000"),
        ("adventure hexes.txt", "100,000"),
        ("adventure far.json", "250,000"),
        ("calendar months.ron", "100"),
        ("pages notes", "10,000"),
        ("day 1", "2,000"),
        ("201d6 total 700", "200"),
        (&tracks, "100"),
    ] {
        let message = refused_under_caps(&home, &["run", "game"], script);
        assert!(message.contains(limit), "{script:.40}: {message:.300}");
    }
    assert!(refused_under_caps(&home, &["game", "long.ron"], "").contains("1 MiB"));
}
