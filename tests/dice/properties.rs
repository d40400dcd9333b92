//! What holds for every input, tried on many from a fixed seed.

use hireling::dice::{Dialect, Expression, Kind, Roll};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::{options, parsed, stream};

fn check<S: Strategy>(
    cases: u32,
    strategy: S,
    test: impl Fn(S::Value) -> Result<(), TestCaseError>,
) {
    let rng_seed = RngSeed::Fixed(3);
    let config = Config { cases, rng_seed, failure_persistence: None, ..Config::default() };
    if let Err(error) = TestRunner::new(config).run(&strategy, test) {
        panic!("{error}");
    }
}

fn word(words: &'static str) -> impl Strategy<Value = String> + Clone {
    select(words.split(' ').map(str::to_owned).collect::<Vec<_>>())
}

/// Some of the modifiers, in any order.
fn modifiers(slots: &'static [&'static str]) -> impl Strategy<Value = String> {
    let each = slots.iter().map(|slot| proptest::option::weighted(0.2, word(slot)));
    (each.collect::<Vec<_>>().prop_shuffle())
        .prop_map(|chosen| chosen.into_iter().flatten().collect::<Vec<_>>().join(" "))
}

const ROLLING: &[&str] =
    &["r1 ro<3 r[2|4] r=-1", "u uo", "! !! !p !!p !>4 !(2) !5(1d2) a6 ![!=1](1)", "t"];
const JUDGING: &[&str] = &[
    "min2 min-1",
    "max5",
    "t[>4:9,die:1:-1]",
    "f[!=2] f[any:6] f[(1|2)&(%2=0^3..4)]",
    "k kl2 dh d1",
    "c[>=4] c[6]f1 c[all:>1] c[!=3] c[-1] o2 o1[>2] g7",
    "cs cs>4",
    "cf cf[1|2]",
    "look[1:a,b]",
    "sa sd",
];

fn numeric() -> impl Strategy<Value = String> {
    let dice =
        (word("3d6 3D8 3dF 3dF.1 3d[-2..5] 3d66 3d%"), modifiers(ROLLING), modifiers(JUDGING));
    let pool = (word("[4,-1,4] @1 b[1,2] B[2] 2d6+@"), modifiers(JUDGING));
    let operand = prop_oneof![
        word("0 2 007 $1 $2[0] $attack d20adv 2d{blow}"),
        dice.prop_map(|(dice, rolling, judging)| format!("{dice} {rolling} {judging}")),
        pool.prop_map(|(pool, judging)| format!("{pool} {judging}")),
    ];
    operand.prop_recursive(4, 16, 2, |inner| {
        let forms = "A+B A−B A*B A/B A%B (A)^(B) -A (A)-(B) (A×B) (A)[note]*(B) min(A,B) abs(A) \
                     round(A/B) {A,B}kl (A)d4 2d(B) (A)i[>3]{B} (A)i[any:1]{1}{B} (A)s^[1..5]{B}[>2]{0}";
        (word(forms), inner.clone(), inner).prop_map(|(form, a, b)| {
            let fill = |c| match c {
                'A' => a.clone(),
                'B' => b.clone(),
                _ => c.to_string(),
            };
            form.chars().map(fill).collect()
        })
    })
}

fn wordy() -> impl Strategy<Value = String> {
    let pieces = word(r#"a é , [ \[ ] 1 \2 % $ @ \% \$ \@ %1 %2 %3 $1 $1[0] @2 \" \\ \n # .. {"#);
    let sentence =
        proptest::collection::vec(pieces, 0..6).prop_map(|it| format!("\"{}\"", it.concat()));
    let item = word(r#"a b[3] "c,d" "\"" "\n." x"y 1..2 $1 a:b é//"#);
    let list = (word("L 2L 2Lu 2Ln (1d2)Lnu"), proptest::collection::vec(item, 2..4))
        .prop_map(|(head, items)| format!("{head}[{}]", items.join(" , ")));
    let text = prop_oneof![sentence, list, word("2L[-1..0:a,1..3:b] 3d{weather}")];
    (word("T repeat(T,2) 1d4s[<4]{T}[>1]{m[1]}"), text)
        .prop_map(|(form, it)| form.replace('T', &it))
}

fn input() -> impl Strategy<Value = String> {
    (numeric(), wordy())
        .prop_map(|(numeric, wordy)| format!("2d6; 1d8 # first\n; {numeric}; {wordy}"))
}

#[test]
fn the_canonical_form_reads_back_and_rolls_alike_and_a_roll_survives_storing() {
    check(1500, (input(), any::<u64>()), |(input, seed)| {
        // A few modifiers clash, such as four unique Fudge dice; too many would fail the run.
        let expression = Expression::parse_with(&input, &options());
        let expression = expression.map_err(|error| TestCaseError::reject(error.to_string()))?;
        let again = parsed(&expression.to_string());
        prop_assert_eq!(&again, &expression);
        prop_assert_eq!(again.to_string(), expression.to_string());

        let mut first = stream(seed);
        let mut second = stream(seed);
        let roll = expression.roll(&mut first);
        let twin = again.roll(&mut second);
        let facts = |roll: &Roll| (roll.outputs(), roll.dice().cloned().collect::<Vec<_>>());
        prop_assert_eq!(roll.as_ref().map(facts), twin.as_ref().map(facts));
        prop_assert_eq!(first.position(), second.position());
        if let Ok(roll) = roll {
            prop_assert_eq!(&ron::from_str::<Roll>(&ron::to_string(&roll)?)?, &roll);
            prop_assert_eq!(&serde_json::from_str::<Roll>(&serde_json::to_string(&roll)?)?, &roll);
        }
        Ok(())
    });
}

#[test]
fn any_text_is_read_or_refused_at_a_place_in_it() {
    let token = word(
        "d d6 2d6 0 1 66 1000000000 ( ) [ ] { } + - * / % ^ × − , ; : .. . ! = < > & | \" \\ $ $1 @ # \
         // \n \u{a0} é 竜 k h l r o u t f c s g a p i b m L F x min look adv all repeat abs $attack \
         [[ ]] ÷ W /r ,000 \u{2003}fire \u{2003}drop \u{2003}dis e",
    );
    let soup = proptest::collection::vec(token.clone(), 0..10).prop_map(|tokens| tokens.concat());
    let damaged = (input(), any::<prop::sample::Index>(), 0..3_usize, token).prop_map(
        |(input, place, lost, token)| {
            let mut characters: Vec<_> = input.chars().collect();
            let at = place.index(characters.len());
            characters.splice(at..characters.len().min(at + lost), token.chars());
            characters.into_iter().collect()
        },
    );
    let kinds = select(vec![Kind::Plain, Kind::Advantage, Kind::Critical]);
    let text = prop_oneof![4 => soup, 2 => damaged, 1 => any::<String>()];
    let dialects = [Dialect::Pool, Dialect::Bx, Dialect::Fifth, Dialect::Knave];
    let dialects = dialects.map(|dialect| options().dialect(dialect));
    check(5000, (text, kinds), |(text, kind)| {
        for options in &dialects {
            match Expression::parse_with(&text, options) {
                Err(error) => prop_assert!(text.get(error.span()).is_some()),
                Ok(expression) => {
                    let canonical = expression.to_string();
                    prop_assert_eq!(parsed(&canonical).to_string(), canonical.as_str());
                    if let Ok(roll) = expression.roll_as(kind, &mut stream(1)) {
                        prop_assert_eq!(roll.canonical(), canonical);
                    }
                }
            }
        }
        Ok(())
    });
}

#[test]
fn dice_drawn_in_runs_are_those_drawn_one_by_one() {
    check(
        300,
        (1..30_u32, 2..12_u32, word("! !>1 ![1]"), any::<u64>()),
        |(count, sides, explode, seed)| {
            let dice = |modifiers: &str| {
                let roll = parsed(&format!("{count}d{sides}{modifiers}")).roll(&mut stream(seed));
                roll.map(|roll| (roll.total(), roll.dice().cloned().collect::<Vec<_>>()))
            };
            // No face is 99, so that reroll changes only the way that the dice are drawn.
            prop_assert_eq!(dice("")?, dice("r99")?);
            prop_assert_eq!(dice(&explode)?, dice(&format!("r99{explode}"))?);
            Ok(())
        },
    );
}
