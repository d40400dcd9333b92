//! Dice as books and other rollers write them. The manual's tables hold more examples.

use hireling::dice::{Definition, Definitions, Expression, Options, Roll};
use hireling::random::TypedFaces;
use serde_json::Value;

use crate::{options, parsed, rolled_as};

#[track_caller]
fn refusal(input: &str) -> (&str, String) {
    let error = Expression::parse_with(input, &options()).expect_err(input);
    (&input[error.span()], error.to_string())
}

/// The notation that the refusal of `input` ends with.
#[track_caller]
pub fn suggestion(input: &str) -> String {
    let (_, message) = refusal(input);
    let ours = message.split_once(", write `").and_then(|(_, ours)| ours.strip_suffix('`'));
    ours.unwrap_or_else(|| panic!("{input}: {message}")).to_owned()
}

/// What `hireling roll` says on standard error as it rolls `input`.
#[track_caller]
pub fn remark(input: &str) -> String {
    let home = tempfile::tempdir().expect("a temporary folder");
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_hireling"));
    command.args(["roll", "--json", "--", input]).env("HIRELING_HOME", home.path());
    let output = command.output().expect("the binary runs");
    let said = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(serde_json::from_slice::<Value>(&output.stdout).is_ok(), "{input}: {said}");
    said
}

#[test]
fn a_plain_spelling_means_what_it_says() {
    for (input, ours) in [
        ("/roll 2d6 + 3 fire", "2d6+3"),
        ("!r1d20+5 dis", "2d20kl1+5"),
        ("[[/r 1d20+3]]{Attack}", "1d20+3"),
        ("[[2d6[fire]]]", "2d6"),
        ("[[1d4]]d6+[[1+[[1d4]]]]*2", "(1d4)d6+(1+1d4)*2"),
        ("`dice: 3d6|nodice`", "3d6"),
        ("[3d6]", "3d6"),
        ("Hit: 5 (1d6 + 2) slashing damage.", "1d6+2"),
        ("7(2d6)", "2d6"),
        ("W20+2w4", "1d20+2d4"),
        ("2d00+d000", "2d100+1d1000"),
        ("1d6÷2·3", "1d6/2*3"),
        ("1d20+1d4+3 adv", "2d20kh1+1d4+3"),
        ("d20+5 to hit with disadvantage", "2d20kl1+5"),
        ("d8+1 (adv) axe", "2d8kh1+1"),
        ("1d6x10'", "1d6*10"),
        ("1d4*1,500 days", "1d4*1500"),
        ("1d20+5 vs AC 15", "1d20+5"),
        ("1d6 minutes", "1d6"),
        ("1d6\u{a0}xp", "1d6"),
        ("2d6 disease", "2d6"),
        ("4d6 kh3 strength", "4d6kh3"),
        ("2d6 épées", "2d6"),
        ("$attack to hit; 1d8-1d4 bane", "1d20+5, 1d8-1d4"),
    ] {
        assert_eq!(parsed(input).to_string(), ours, "{input}");
    }
}

#[test]
fn a_comma_marks_thousands_unless_it_separates() {
    for (input, ours) in [
        ("1d100+1,000,000", "1d100+1000000"),
        ("d10,000", "1d10000"),
        ("1,000d6", "1000d6"),
        ("max((1d4*1,500),200)", "max(1d4*1500, 200)"),
        ("{1,100}kh1", "{1, 100}kh1"),
        ("repeat(1d6+1,100)", "repeat(1d6+1, 100)"),
        ("[1,100]", "[1,100]"),
        ("1d6,100", "1d6, 100"),
        ("1d6+1, 100", "1d6+1, 100"),
        ("1d6+1,100d6", "1d6+1, 100d6"),
        ("1,2,300", "1, 2, 300"),
        ("1,1000", "1, 1000"),
    ] {
        assert_eq!(parsed(input).to_string(), ours, "{input}");
    }
}

#[test]
fn words_that_may_say_how_to_roll_are_never_a_label() {
    for (input, at_fault, advice) in [
        ("2d6 fire, half on a save", "half", "`2d6/2`"),
        ("1d6 per level", "per level", "`5d6`"),
        ("1d20+5 stealth advantage check", "advantage", "`d20 adv+5`"),
        ("2d6 rolled 4 2", "rolled", "--faces"),
        ("1d20 secret", "secret", "before the dice"),
        ("1d20+5 sword +1", "+1", "would not be rolled"),
        ("1d6 fire # axe\n+1", "+1", "would not be rolled"),
        ("1d8 fire and 2 cold", "and 2", "`1d6+2-1d4`"),
        ("1d6 or 1d8", "1d8", "would not be rolled"),
        ("2d6 bonus 3", "3", "would not be rolled"),
        ("/r 2d6kh3 fire", "kh3", "cannot keep 3 of 2"),
        ("2W0 twice", "0", "cannot be 0"),
    ] {
        let (span, message) = refusal(input);
        assert_eq!(span, at_fault, "{input}: {message}");
        assert!(message.contains(advice), "{input}: {message}");
    }
}

#[test]
fn another_rollers_notation_is_refused_with_ours() {
    for (input, ours) in [
        ("4d6 reroll 1s, keep the highest three", "4d6r1kh3"),
        ("1d6 plus 2", "1d6 + 2"),
        ("1d4-1 (min 1)", "max(1, 1d4-1)"),
        ("2d6+3 adv", "{2d6+3, 2d6+3}kh1"),
        ("4d6-L", "4d6dl1"),
        ("4d6pl1", "4d6dl1"),
        ("4d6rr1kh3", "4d6r1kh3"),
        ("4d6ra6", "4d6!6(1)"),
        ("3d6x>=5", "3d6!>=5"),
        ("10d6 e6 k8", "10d6!6 k8"),
        ("2d6 ! fire damage", "2d6 fire damage"),
        ("10d10 t8 ie10", "10d10>=8!10"),
        ("2d20 adv", "2d20kh1"),
        ("6 4d6 k3", "repeat(4d6 k3, 6)"),
        ("!rr 6 4d6kh3", "repeat(4d6kh3, 6)"),
        ("(1d4,1d6)kh1", "{1d4,1d6}kh1"),
        ("{4d6+3d8}kh4", "4d6; 3d8; m[1,2]kh4"),
        ("3(2d6)", "3*(2d6)"),
        ("1d4d6", "(1d4)d6"),
        ("d{0,1,2}", "d[0..2]"),
        ("5k3", "5d10!!kh3"),
        ("2-7 orcs", "1d6+1 orcs"),
        ("1d20+@{str}", "1d20+3"),
    ] {
        assert_eq!(suggestion(input), ours, "{input}");
    }
}

#[test]
fn dice_that_every_roller_reads_alike_get_no_remark() {
    for input in [
        "4d6kh3 # strength",
        "3d6x10",
        "4d6r<3c[5..6]",
        "1d10x10",
        "8d10>=6-@=1",
        "3d6>=5+2d8>=5",
        "{1d20+5}>=15",
        "1d20cs>=19",
        "4d6 // 2 handed",
        "1d20 # 1d4>3 or 2-12",
        "2d6 to hit",
        "9 (2d8)",
        "1d20+3 adv",
    ] {
        assert_eq!(remark(input), "", "{input}");
    }
}

#[test]
fn a_macro_takes_the_same_spellings_wherever_it_was_defined() {
    let mut known: Definitions = ron::from_str(r#"(macros: {"axe": "/r 1W8+2 cold"})"#).unwrap();
    known.insert(Definition::parse_macro("both", "$axe + 1d6 fire", &known).unwrap());
    assert!(Definition::parse_macro("bad", "4d6 drop lowest", &known).is_err());
    let expression = Expression::parse_with("$both*2", &Options::default().definitions(known));
    let roll = expression.unwrap().roll(&mut TypedFaces::new([5, 3])).unwrap();
    assert_eq!(roll.total(), Some(20));
}

#[test]
fn a_stored_remark_is_kept_and_changes_no_result() {
    let plain = rolled_as(Default::default(), "1d6", &[4]);
    let stored = ron::to_string(&plain).unwrap();
    let remarked =
        stored[..stored.len() - 1].to_owned() + r#",remark:Some((doubt:Division,other:"1d6/2")))"#;
    let read: Roll = ron::from_str(&remarked).unwrap();
    assert_eq!(ron::to_string(&read).unwrap(), remarked);
    assert_eq!(read, plain);
}
