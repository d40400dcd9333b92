//! Every limit at its edge, and inputs made to exhaust the stack or the memory.

use hireling::dice::{Definitions, Expression, Kind, Options, Roll};
use hireling::random::{Die, DrawError, Face, Source};

use crate::{parsed, stream};

/// Always the same face, wherever the die has it.
struct Loaded(i64);

impl Source for Loaded {
    fn draw(&mut self, die: Die) -> Result<Face, DrawError> {
        Ok(Face::drawn(self.0.clamp(die.lowest(), die.highest())))
    }
}

fn nest(levels: usize, before: &str, core: &str, after: &str) -> String {
    before.repeat(levels) + core + &after.repeat(levels)
}

fn instructions(first: &str, each: impl Fn(usize) -> String) -> String {
    (1..100).fold(first.to_owned(), |all, previous| format!("{all};{}", each(previous)))
}

#[test]
fn what_can_be_known_is_refused_before_rolling() {
    let pairs = [
        (format!("\"{}\"", "é".repeat(4094)), "1".repeat(4097), "too long"),
        (["1"; 100].join(";"), ["1"; 101].join(";"), "too many instructions"),
        ("1000000000".into(), "1000000001".into(), "number too large"),
        ("1d1000000".into(), "1d[0..1000000]".into(), "too many sides"),
        ("L[a[1000000]]".into(), "L[a[1000000],b]".into(), "too many sides"),
        ("5000d6; {5000d6}".into(), "5000d6; {5000d6}; L[a]".into(), "too many dice"),
        ("repeat(100d6, 100)".into(), "repeat(100d6, 101)".into(), "too many dice"),
        ("1i[1]{9000d6}{9000d6}".into(), "2000d6i[1]{9000d6}{9000d6}".into(), "too many dice"),
        ("repeat(repeat(1, 99), 10)".into(), "repeat(repeat(1, 100), 10)".into(), "repetitions"),
        ("repeat(1+1, 1000)".into(), format!("repeat({}, 1000)", ["1"; 100].join("+")), "work"),
    ];
    for (allowed, refused, limit) in pairs {
        parsed(&allowed).roll(&mut stream(1)).unwrap();
        let error = refused.parse::<Expression>().unwrap_err();
        assert!(error.to_string().contains(limit), "{refused}: {error}");
    }
}

#[test]
fn every_way_of_nesting_stops_at_32() {
    let ways = [
        ("(", "1", ")"),
        ("-", "1", ""),
        ("1^", "1", ""),
        ("{", "1", "}"),
        ("abs(", "1", ")"),
        ("repeat(", "1", ",1)"),
        ("1d(", "1d1", ")"),
        ("1d2!(", "1", ")"),
        ("1i[1]{", "1", "}"),
        ("", "1", "i[1]{1}"),
    ];
    for (before, core, after) in ways {
        parsed(&nest(32, before, core, after)).roll(&mut stream(1)).unwrap();
        for levels in [33, 400] {
            let error = nest(levels, before, core, after).parse::<Expression>().unwrap_err();
            assert!(error.to_string().contains("nesting"), "{before}{after}: {error}");
        }
    }
    let test = format!("1d6c[{}]", nest(1000, "(", "1", ")"));
    let chains_in_chains = nest(20, "(", "1", &(")".to_owned() + &"i[1]{1}".repeat(10)));
    let multiplied_sums = nest(17, "(1+", "1", "×1)");
    for input in [test, chains_in_chains, multiplied_sums] {
        assert!(input.parse::<Expression>().unwrap_err().to_string().contains("nesting"));
    }
}

#[test]
fn the_rest_is_counted_across_the_whole_roll() {
    let doubling_pool = instructions("9999d6", |it| format!("@{it}+@"));
    let doubling_text = instructions("\"ab\"", |it| format!("\"${it}${it}\""));
    let doubling_list = instructions("1", |it| format!("repeat(${it},2)"));
    for (input, face, limit) in [
        ("(5000+0)d6+(5001+0)d6", 1, "too many dice"),
        ("(10^18)d6", 1, "too many dice"),
        ("(10^18)L[a]", 1, "too many dice"),
        ("1d(10^18)", 1, "too many sides"),
        ("1d6!", 6, "too many explosions"),
        ("1d6!!(6000)+1d6!(4001)", 6, "too many explosions"),
        ("2d6t", 3, "too many explosions"),
        ("1d6r1", 1, "too many rerolls"),
        ("2500d6ro1uo+2502d6ro1uo", 1, "too many rerolls"),
        ("2d6u", 1, "too many rerolls"),
        ("repeat(1, 10^18)", 1, "too many repetitions"),
        ("10000Ln[sevenly]", 1, "too much text"),
        (&doubling_text, 1, "too much text"),
        (&doubling_pool, 1, "too much work"),
        (&doubling_list, 1, "too much work"),
    ] {
        let error = parsed(input).roll(&mut Loaded(face)).unwrap_err();
        assert!(error.to_string().starts_with(limit), "{input}: {error}");
    }
    assert_eq!(parsed("1d6!(10000)").roll(&mut Loaded(6)).unwrap().total(), Some(60_006));
}

#[test]
fn a_kind_that_would_pass_a_limit_draws_nothing() {
    for kind in [Kind::Advantage, Kind::Disadvantage, Kind::Critical] {
        let mut dice = stream(1);
        assert!(parsed("3000d6+2001d6").roll_as(kind, &mut dice).is_err());
        assert_eq!(dice.position(), 0);
        assert!(parsed("3000d6+2000d6").roll_as(kind, &mut dice).is_ok());
    }
}

#[test]
fn macros_that_multiply_are_cut_short() {
    let doubling = (1..30).map(|it| format!("\"m{it}\": \"$m{0}+$m{0}\",", it - 1));
    let stored = format!("(macros: {{\"m0\": \"1\", {}}})", doubling.collect::<String>());
    let options = Options::default().definitions(ron::from_str::<Definitions>(&stored).unwrap());
    let small = Expression::parse_with("$m5", &options).unwrap();
    assert_eq!(small.roll(&mut stream(1)).unwrap().total(), Some(32));
    assert!(Expression::parse_with("$m29", &options).unwrap_err().to_string().contains("too long"));
}

#[test]
fn the_deepest_and_longest_rolls_fit_a_small_stack_and_survive_storing() {
    let inputs = [
        // Each level holds a sum, a product, a power and a set.
        (nest(32, "0+(", "0+1*1d66!!66", ")d1^1*1"), 11),
        (nest(32, "0+{", "1d1", "}^1*1"), 1),
        (nest(32, "(", "1d1", ")d1"), 1),
        (nest(4, "(", "1d66!!66", ")d1"), 11),
        (["1"; 2048].join("+"), 2048),
        (format!("1{}", "×1".repeat(2047)), 1),
        (format!("1{}", "[a]".repeat(1365)), 1),
        (format!("[1]c[{}]", ["1"; 2040].join("|")), 1),
        ("(-2)^63; $1".into(), i64::MIN),
    ];
    let all = move || {
        for (input, total) in inputs {
            let expression = parsed(&input);
            let roll = expression.clone().roll(&mut Loaded(1)).unwrap();
            assert_eq!(roll.total(), Some(total), "{input}");
            // A third of RON's usual depth is left for whatever holds the roll.
            let ron = ron::Options::default().with_recursion_limit(85);
            assert!(ron.from_str::<Roll>(&ron.to_string(&roll).unwrap()).unwrap() == roll.clone());
        }
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(all).unwrap().join().unwrap();
}
