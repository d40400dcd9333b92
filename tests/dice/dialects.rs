//! The strict dialects.

use hireling::dice::{Dialect, Expression, Formula, FormulaError, Limits, Options, Rounding};
use hireling::random::TypedFaces;

fn total(options: &Options, input: &str, faces: &[i64]) -> Option<i64> {
    let expression = Expression::parse_with(input, options).ok()?;
    expression.roll(&mut TypedFaces::new(faces.to_vec())).ok()?.total()
}

#[test]
fn each_dialect_totals_its_own_way() {
    let [bx, fifth, knave] = [Dialect::Bx, Dialect::Fifth, Dialect::Knave]
        .map(|dialect| Options::default().dialect(dialect).rounding(Rounding::Up));
    assert_eq!(total(&bx, "D4-3X10", &[1]), Some(-20));
    assert_eq!(total(&bx, "1d6+0", &[2]), Some(2));
    assert_eq!(total(&fifth, " 2 d 4 - 3 ", &[1, 1]), Some(0));
    assert_eq!(total(&fifth, " D20+5", &[12]), Some(17));
    assert_eq!(total(&fifth, "d4-3", &[1]), Some(0));
    assert_eq!(total(&fifth, "1d8/2", &[7]), Some(3));
    assert_eq!(total(&fifth, "1d66*0", &[9]), Some(0));
    assert_eq!(total(&knave, "1d666", &[9]), Some(9));
}

#[test]
fn a_refusal_names_the_rule() {
    for (dialect, input, at_fault, rule) in [
        (Dialect::Bx, "2d5", "5", "2, 3, 4, 6, 8, 10, 12, 20 or 100 sides"),
        (Dialect::Bx, "0d6", "0", "dice is 1 to 999"),
        (Dialect::Bx, "1d6-1000000", "1000000", "at most 999,999"),
        (Dialect::Bx, "1d6×99999999999", "99999999999", "multiplier is 1 to 999,999"),
        (Dialect::Bx, "1d06", "06", "leading zero"),
        (Dialect::Bx, "1d6 ×2", " ", "remove the spaces"),
        (Dialect::Bx, "1d٦", "٦", "NdS"),
        (Dialect::Fifth, "1d0", "0", "sides is 1 to 1,000"),
        (Dialect::Fifth, "1d6 / 0", "0", "division by zero"),
        (Dialect::Fifth, "1d6+1+1", "+", "one of + - * /"),
        (Dialect::Knave, "12d6", "12", "dice is 1 to 10"),
        (Dialect::Knave, "2d6kh1", "k", "nothing more"),
    ] {
        let error =
            Expression::parse_with(input, &Options::default().dialect(dialect)).unwrap_err();
        assert_eq!(&input[error.span()], at_fault, "{input}");
        assert!(error.to_string().contains(rule), "{input}: {error}");
    }
}

#[test]
fn a_caller_moves_the_limits_of_a_dialect() {
    let mut limits = Limits::default();
    limits.knave_dice = 12;
    limits.sides = 8;
    let knave = Options::default().dialect(Dialect::Knave).limits(limits);
    assert_eq!(total(&knave, "12d8", &[2; 12]), Some(24));
    assert!(Expression::parse_with("1d10", &knave).unwrap_err().to_string().contains("sides"));
}

#[test]
fn a_formula_shows_its_parts_and_is_stored_as_text() {
    let formula: Formula = "d%-2*5".parse().unwrap();
    let parts = (formula.count(), formula.sides(), formula.modifier(), formula.multiplier());
    assert_eq!((parts, formula.min(), formula.max()), ((1, 100, -2, 5), -5, 490));
    assert_eq!(ron::to_string(&formula).unwrap(), "\"1d100-2×5\"");
    assert_eq!(ron::from_str("\"1d100-2×5\""), Ok(formula));
    assert_eq!(Formula::new(999, 100, 999_999, 999_999).map(Formula::max), Ok(1_099_897_900_101));
    assert_eq!(Formula::new(1, 6, i32::MIN, 1), Err(FormulaError::Modifier));
}
