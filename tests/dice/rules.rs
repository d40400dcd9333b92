//! The fine points of the `pool` dialect. Its everyday rules are tried by the manual's examples.

use hireling::dice::{Definition, Definitions, Expression, Kind, Mark, Options, Output};
use hireling::random::{DrawError, TypedFaces};

use crate::{options, outputs, parsed, rolled_as};

#[track_caller]
fn all_give(cases: &[(&str, &[i64], &str)]) {
    for (input, faces, wanted) in cases {
        assert_eq!(outputs(input, faces), *wanted, "{input}");
    }
}

#[test]
fn faces_are_drawn_in_the_stated_order() {
    all_give(&[
        ("1d4^1d3", &[2, 3], "8"),
        ("(1d2)d(1d8)!(1d3)", &[2, 4, 1, 4, 4, 3], "11"),
        ("2d6r1!", &[1, 6, 1, 2], "9"),
        ("2d6r1u", &[3, 3, 1], "4"),
        ("2d6u!", &[6, 2, 2, 6, 5], "13"),
        ("2d6r1t", &[2, 1, 2, 1, 3, 4], "11"),
        ("1d6!(1d2-2)", &[2, 6], "6"),
        ("2d6!(1)", &[6, 6, 6, 1], "19"),
        ("1d6!p", &[6, 6, 1], "11"),
        ("repeat(1d8, 1d2)", &[2, 7, 8], "7, 8"),
        ("2L[only]", &[1, 1], "only, only"),
        ("2Lu[5..7:a,8..9:b]", &[4, 3], "b, a"),
        ("2d66kh1", &[1, 6, 2, 1], "21"),
        ("d666+1d(66)+1d(1d1*66)", &[1, 2, 3, 60, 1, 7], "190"),
    ]);
}

#[test]
fn modifiers_apply_in_one_order_however_written() {
    all_give(&[
        ("3d6kh1t[2:9]min2", &[1, 5, 6], "9"),
        ("2d6t[>1:7,>3:8]", &[1, 5], "8"),
        ("2d6min3t[die:1:0]", &[1, 2], "3"),
        ("4d6kl1f[>2]", &[1, 4, 3, 2], "3"),
        ("2d6f[any:6]", &[5, 1], "0"),
        ("2d6c[total:>6]", &[5, 2], "1"),
        ("1d6!!c[die:6]", &[6, 1], "1"),
        ("3d6>=3f<=4", &[3, 4, 2], "1"),
        ("5d6o2[>3]", &[2, 2, 5, 5, 5], "1"),
        ("(1d4)d6kh3", &[3, 5, 6, 1], "12"),
        ("(1d4)d6dl1", &[2, 5, 6], "6"),
        ("[1,2,3,4]c[1|2&3^4]", &[], "2"),
        ("[-3,-2]c[%2=1]", &[], "1"),
    ]);
}

#[test]
fn among_equals_the_first_rolled_is_chosen_first() {
    let kept = |input: &str, count| -> String {
        let roll = rolled_as(Kind::Plain, input, &vec![3; count]);
        roll.dice().map(|die| if die.is_kept() { 'k' } else { '-' }).collect()
    };
    assert_eq!([kept("3d6kh1", 3), kept("3d6kl2", 3)], ["k--", "kk-"]);
    assert_eq!([kept("3d6dh1", 3), kept("3d6dl2", 3)], ["-kk", "--k"]);
    assert_eq!([kept("7d6kh2", 7), kept("7d6dl5", 7)], ["kk-----", "-----kk"]);
    assert_eq!(outputs("[5,1,9,7,3,8,2]kh2; [5,1,9,7,3,8,2]dh5", &[]), "17; 3");
}

#[test]
fn earlier_dice_are_those_that_counted() {
    all_give(&[
        ("3d6>=5+@", &[6, 1, 2], "10"),
        ("3d6+@kh1+@kl1", &[6, 1, 2], "16"),
        ("(1d2)d6sd; \"@1\"", &[2, 3, 5], "8; 2, 5, 3"),
        ("{2d6, 4}kh1; \"@1\"", &[1, 2], "4; 1, 2, 4"),
        ("1d6i[6]{1d4}; \"%2\"; $1[1]", &[6, 3], "3; 6, 3; 3"),
        ("3; @1kh1; \"<@1>\"", &[], "3; 0; <>"),
        ("1d6; 1d8; m[2,1]; $1; \"%3\"", &[2, 7], "2; 7; 9; 2; 2, 7, 9, 2"),
        ("2Ln[ab,c]; $1; $2[1]", &[1, 2], "abc; abc; c"),
        ("2d6i[>2]{1d4i[1]{\"%1/%2\"}}", &[3, 4, 1], "1/1"),
        ("2d{blow}+@", &[1, 4], "4"),
    ]);
}

#[test]
fn only_a_switch_with_a_case_that_holds_gives_a_list() {
    let output = |input| rolled_as(Kind::Plain, input, &[]).outputs().remove(0);
    let one = Output::Number(1);
    assert_eq!(output("2S[2]{1}"), Output::List(vec![one.clone()]));
    assert_eq!(
        [output("2S^[2]{1}"), output("2S[3]{0}{1}"), output("1S[3]{0}")],
        [(); 3].map(|()| one.clone())
    );
    assert_eq!(output("repeat(2S[2]{repeat(1, 2)}, 2)"), Output::List(vec![one; 4]));
}

#[test]
fn a_critical_doubles_the_dice_that_count_and_nothing_else() {
    let critical = |input, faces| rolled_as(Kind::Critical, input, faces).total();
    assert_eq!(critical("1d6+1d4+3", &[6, 5, 4, 1]), Some(19));
    assert_eq!(critical("(1d2)d6", &[1, 6, 5]), Some(11));
    assert_eq!(critical("2d6kh1", &[1, 2, 6, 3]), Some(6));
    let refusal = |kind, input| parsed(input).roll_as(kind, &mut crate::stream(1)).unwrap_err();
    assert!(refusal(Kind::Critical, "4d6u").to_string().contains("only 6 different faces"));
    assert!(refusal(Kind::Advantage, "L[a]; $1").to_string().contains("need a number"));
}

#[test]
fn a_die_keeps_its_history() {
    let roll = rolled_as(Kind::Plain, "2d6ro1!!max9cslook[1:hot]", &[1, 6, 5, 2]);
    let [rerolled, compounded, plain] = roll.dice().collect::<Vec<_>>()[..] else { panic!() };
    assert!(rerolled.is(Mark::Rerolled) && !rerolled.is_kept());
    assert_eq!((compounded.value(), compounded.face(), compounded.look()), (9, 6, Some("hot")));
    assert_eq!(compounded.rolls().iter().map(|roll| roll.value()).collect::<Vec<_>>(), [6, 5]);
    let marks = [Mark::FromReroll, Mark::Exploded, Mark::CriticalSuccess];
    assert!(marks.iter().all(|&mark| compounded.is(mark) && !plain.is(mark)));
}

#[test]
fn tokens_are_read_as_the_canonical_form_shows() {
    for (input, canonical) in [
        ("4 D 6 K L 2", "4d6kl2"),
        ("\u{feff}1d8\u{a0}–\n3", "1d8-3"),
        ("5d6 o", "5d6o2"),
        ("3d6uoo", "3d6uoo2"),
        ("3d6 s ^ [6]{1}", "3d6S^[6]{1}"),
        ("3d6r[=2]![-1]cf[<3]", "3d6r2!=-1cf<3"),
        ("3d6>4!!p", "3d6!!pc[>4]"),
        ("3d6>4!(2)", "3d6!(2)>4"),
        ("3d6c[1|(2|3)&(4&5)]", "3d6c[1|(2|3)&(4&5)]"),
        ("3d6klook[2:A,b-1]", "3d6kh1look[2:a,b-1]"),
        ("(2^3)^(-2)*(1*2)-(-2)", "(2^3)^-2*(1*2)--2"),
        ("(1+2)[why]+3", "1+2+3"),
        ("2d6+1x10/4-1", "(2d6+1)*10/4-1"),
        ("1+2×3×1,000,000", "(1+2)*3*1000000"),
        ("2×10,100d6", "2*10, 100d6"),
        ("max(1+1×2, 1+1×3)", "max((1+1)*2, (1+1)*3)"),
        ("1d(66)+d066", "1d[1..66]+1d66"),
        ("2LNU[ a [1], \"b\" [2], \"c\"d, #1]", "2Lun[a,b[2],\"\\\"c\\\"d\",\"#1\"]"),
        ("1; $1 [ 0 ]; \"$01\\1 \\$1 \\@x \\[\"", "1, $1[0], \"$1\\1 \\$1 @x [\""),
        ("-$ATTACK^2", "-(1d20+5)^2"),
    ] {
        assert_eq!(parsed(input).to_string(), canonical);
        assert_eq!(parsed(input), parsed(canonical));
    }
}

#[test]
fn a_refusal_points_at_its_cause() {
    for (input, at_fault, words) in [
        ("", "", "expected dice or a number"),
        ("1d6;", "", "the input ends"),
        ("+1", "+", "remove it"),
        ("1d6 é", "é", "not `é`"),
        ("1d6*1.5", ".", "whole"),
        ("1d20+5>=15", ">", "i[>=15]"),
        ("2+0d6", "0", "count cannot be 0"),
        ("3d6o0", "0", "width"),
        ("3d6look[0:a]", "0", "count of a look"),
        ("3d6look[a,b]", "b", "put it last"),
        ("3d6 sa sd", "sd", "only one sort"),
        ("d[6..1]", "6..1", "`1..6`"),
        ("1+d6r[%2=0|%2=1]", "d6r[%2=0|%2=1]", "for ever"),
        ("d1000000![<500000|>=500000]", "d1000000![<500000|>=500000]", "for ever"),
        ("d66r[11..66]", "d66r[11..66]", "for ever"),
        ("4dFu", "4dFu", "only 3 different faces"),
        ("2d2r1t", "2d2r1t", "never end"),
        ("1d6×2+1 ×3", "×", "ambiguous"),
        ("2d{weather}+1", "2d{weather}", "no values"),
        ("2d{blow}kh1", "k", "no modifier"),
        ("d{wether}", "wether", "did you mean `d{weather}`"),
        ("1+$atack", "$atack", "did you mean `$attack`"),
        ("1d6; m[1]; $1[0]", "$1[0]", "took the dice"),
        ("1d6; m[1]; \"@1\"", "@1", "took the dice"),
        ("\"costs $5\"", "$5", "`\\$`"),
        ("L[1..3:a,3..4:b]", "3..4:b", "start this at 4"),
    ] {
        let error = Expression::parse_with(input, &options()).unwrap_err();
        assert_eq!(&input[error.span()], at_fault, "{input}: {error}");
        assert!(error.to_string().contains(words), "{input}: {error}");
    }
    for can_end in ["d6!>=1(2)", "d6ro<7", "7d6uo", "d1000000r<1000000", "d66r<66", "2d3r1t"] {
        parsed(can_end);
    }
}

#[test]
fn what_only_the_dice_can_show_is_refused_while_rolling() {
    for (input, faces, words) in [
        ("(-1)d6", &[][..], "count came to -1"),
        ("1d(1d2-1)", &[1], "sides came to 0"),
        ("repeat(1, 1-1)", &[], "count came to 0"),
        ("1d(1d2)!", &[1], "for ever"),
        ("(1d4)d6kh3", &[2], "count came to 2, and keeping or dropping that many needs 3"),
        ("(1d4)d6!kl2", &[1], "needs 2"),
        ("(1d4)d6dl2", &[2], "needs 3"),
        ("(1d2)d6t", &[1], "never end"),
        ("(1d3)Lu[a,b]", &[3], "3 different texts from 2"),
        ("2d6; $1[2]", &[1, 1], "no [2]"),
        ("1S[1]{2}+1", &[], "number is needed"),
        ("{2^62, 2^62}", &[], "64 bits"),
        ("abs((-2)^63)", &[], "64 bits"),
    ] {
        let error = parsed(input).roll(&mut TypedFaces::new(faces.to_vec())).unwrap_err();
        assert!(error.to_string().contains(words), "{input}: {error}");
        assert_eq!(error.draw_error(), None);
    }
    let error = parsed("2d6").roll(&mut TypedFaces::new([3, 7])).unwrap_err();
    assert!(matches!(error.draw_error(), Some(DrawError::NoSuchFace { face: 7, index: 1, .. })));
}

#[test]
fn a_macro_never_reaches_itself() {
    let mut known = Definitions::default();
    known.insert(Definition::parse_macro("a", "1d6 # base", &known).unwrap());
    known.insert(Definition::parse_macro("$B", "$a+1", &known).unwrap());
    let error = Definition::parse_macro("a", "2*$b", &known).unwrap_err();
    assert_eq!(error.span(), 2..4);
    assert!(error.to_string().starts_with("in `$b`: `$a` would use itself"), "{error}");

    let by_hand: Definitions = ron::from_str(r#"(macros: {"x": "$Y", "y": "$x"})"#).unwrap();
    let error = Expression::parse_with("$x", &Options::default().definitions(by_hand)).unwrap_err();
    assert!(error.to_string().contains("would use itself"), "{error}");
}

#[test]
fn definitions_are_checked_and_stored_as_written() {
    let none = Definitions::default();
    for (name, text) in
        [("2x", "1"), ("a-b", "1"), ("", "1"), ("a", "1; 2"), ("a", "$1"), ("a", "")]
    {
        assert!(Definition::parse_macro(name, text, &none).is_err(), "{name} {text}");
    }
    for (faces, at_fault) in [("a=1, b", "b"), ("a,, b", ""), ("a=x", "a=x"), ("é, \"b", "\"b")] {
        assert_eq!(&faces[Definition::parse_die("d", faces).unwrap_err().span()], at_fault);
    }
    let mut known = none;
    known.insert(Definition::parse_die("Omen", r#"ill "Ill, indeed"=−1, well=2"#).unwrap());
    known.insert(Definition::parse_die("avg", "2, 3, 3, 4, 4, 5").unwrap());
    assert_eq!(ron::from_str::<Definitions>(&ron::to_string(&known).unwrap()).unwrap(), known);
    let expression =
        Expression::parse_with("d{omen}+d{avg}", &Options::default().definitions(known));
    let roll = expression.unwrap().roll(&mut TypedFaces::new([1, 6])).unwrap();
    let omen = roll.dice().next().unwrap();
    assert_eq!(
        (roll.total(), omen.id(), omen.label()),
        (Some(4), Some("ill"), Some("Ill, indeed"))
    );
    assert!(ron::from_str::<Definitions>(r#"(macros: {"a": "1"}, dice: {"A": "x"})"#).is_err());
}

#[test]
fn the_stored_form_is_frozen() {
    let roll = parsed("4d6kh3+1").roll(&mut TypedFaces::new([6, 1, 3, 4])).unwrap();
    let stored = "(canonical:\"4d6kh3+1\",results:[(node:Chain(terms:[(node:Set((of:Some(D(6)),\
        dice:[(value:6,is:[Typed]),(value:1,is:[Typed,Dropped]),(value:3,is:[Typed]),\
        (value:4,is:[Typed])],total:13))),(node:Number(1))],total:14))])";
    assert_eq!(ron::to_string(&roll).unwrap(), stored);
    for input in ["4d6kh3", "1d20+5"] {
        let stored = ron::to_string(&parsed(input).roll(&mut crate::stream(1)).unwrap()).unwrap();
        assert!(stored.len() < 170, "{stored}");
    }
}
