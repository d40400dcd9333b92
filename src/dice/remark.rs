//! Valid dice that mean something else in other rollers or in books. They roll as written, with a remark.
//!
//! The names of [`Remark`] and [`Doubt`] are part of the save format.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::arithmetic::Operator;
use super::condition::{Comparison, Condition, Scope, Test};
use super::shape::Shape;
use super::spelling::draft::{Draft, Found, Rewrite};
use super::spelling::foreign::dice_of_range;
use super::spelling::plain::{BEFORE_DICE, is_average};
use super::syntax::{
    Branch, BranchForm, Counting, Dice, Expr, Instruction, Members, Pool, Sides, Term,
};
use super::{canonical, spelling};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Remark {
    pub doubt: Doubt,
    /// Our notation for the other meaning.
    pub other: String,
}

/// What the writer may have meant. Each is shown by an input that raises it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Doubt {
    /// `1d20+1d4>=15`, `2d6>=7`
    TestOfTotal,
    /// `1d100<=50+10`
    SumAsTarget,
    /// `{2d6+2d8}kh1`
    DiceOfGroup,
    /// `1d20+1d4 adv`
    AdvantageOnD20,
    /// `4d6//2`
    Division,
    /// `6#4d6kh3`
    RepeatBeforeComment,
    /// `6x4d6kh3`
    RepeatByTimes,
    /// `5d6k>3`
    KeepByTest,
    /// `10d10cs>=7`
    CountOfCriticals,
    /// `3d6>4`
    InclusiveTest,
    /// `3d6x6`
    Explosion,
    /// `1d6o`
    OpenEnded,
    /// `4d6 r2`
    RerollUpTo,
    /// `10d6 d8`
    AnotherDie,
    /// `2d6 out`
    Label,
    /// `2-12`
    Range,
    /// `1/2d6`
    HalfDie,
    /// `1d4/1d4/1d8`
    SeveralAttacks,
    /// `1d6+1÷2`
    DivisionOfSum,
    /// `3 (2d6)`
    Multiplier,
}

/// Whether `text` is a sum of plain dice and numbers, which every roller reads alike.
pub(super) fn is_ordinary(text: &str) -> bool {
    let is_number = |digits: &str| digits.bytes().all(|byte| byte.is_ascii_digit());
    let is_plain = |term: &str| term.trim().splitn(2, 'd').all(is_number);
    text.contains('d') && text.split(['+', '-', '*']).all(is_plain)
}

/// The likeliest misreading of an input. `typed` holds it and its macros, and `read` the same in our notation.
pub(super) fn find(typed: &[&str], read: &[Draft], instructions: &[Instruction]) -> Option<Remark> {
    let typed: Vec<_> = typed.iter().map(|text| Draft::new(text)).collect();
    in_texts(&CLEAR_SIGNS, read)
        .or_else(|| instructions.iter().find_map(|instruction| in_tree(&instruction.expr)))
        .or_else(|| in_texts(&WEAK_SIGNS, read).filter(|_| !read.iter().any(is_surely_ours)))
        .or_else(|| in_texts(&RESPELT_SIGNS, &typed))
}

/// Whether it has a modifier with brackets, which shows that its writer knows our notation.
fn is_surely_ours(draft: &Draft) -> bool {
    ["c[", "f[", "t[", "i[", "look["].iter().any(|modifier| draft.outline().contains(modifier))
}

type Signs = LazyLock<Vec<(Doubt, Rewrite)>>;

fn in_texts(signs: &Signs, drafts: &[Draft]) -> Option<Remark> {
    drafts.iter().find_map(|draft| {
        let mut draft = draft.clone();
        let (doubt, _) = signs.iter().find(|(_, rewrite)| draft.apply(rewrite).is_some())?;
        Some(Remark { doubt: *doubt, other: draft.text().trim().to_owned() })
    })
}

static CLEAR_SIGNS: Signs = LazyLock::new(|| {
    vec![
        (Doubt::Division, Rewrite::computed("(//(_+))", divisor)),
        (Doubt::RepeatBeforeComment, Rewrite::computed(r"^ *((\d+) *#(_+))", repeated_comment)),
        (Doubt::KeepByTest, Rewrite::new(r"[\d%f!]( *k *([<>]=?|=) *(\d+))", "f[$2$3]")),
        (
            Doubt::CountOfCriticals,
            Rewrite::computed(r"(\b(\d+)d(\d+) *c[sf] *([<>=]*) *(\d+)) *(?:[-+#]|$)", |found| {
                let sign = if found.group(4).is_empty() { "=" } else { found.group(4) };
                (found.number(2)? > 1).then(|| found.fill("$2d$3") + sign + found.group(5))
            }),
        ),
        (Doubt::Label, Rewrite::computed(r"d\d+ +([a-z]{2,}) *$", word_of_modifiers)),
    ]
});

static WEAK_SIGNS: Signs = LazyLock::new(|| {
    vec![
        (
            Doubt::RepeatByTimes,
            Rewrite::new(r"^ *(([2-9]) *[x×] *(\(?\d*d\d[^#;,]*))", "repeat($3, $2)"),
        ),
        (
            Doubt::RepeatByTimes,
            Rewrite::new(
                r"^ *((\d+d\d+ *[kd][hl]?\d*|3d6\b) *[x×] *([67])) *(?:#|$)",
                "repeat($2, $3)",
            ),
        ),
        (Doubt::Explosion, Rewrite::computed(r"(\b(\d*)d(\d+)x(\d+))(?:[^,\d]|$)", explosion)),
        (Doubt::OpenEnded, Rewrite::new(r"\b1?d\d+(o) *(?:[-+#]|$)", "!")),
        (Doubt::InclusiveTest, Rewrite::new(r"(([<>]) *)-?\d", "$2=")),
        (Doubt::RerollUpTo, Rewrite::new(r"\d( +r([2-9]))\b", "ro<=$2")),
        (Doubt::AnotherDie, Rewrite::new(r"d\d+( *d)(?:4|6|8|10|12|20)\b", "+d")),
        (Doubt::Range, Rewrite::computed(r"^ *((\d+) *[-−–] *(\d+)) *(?:#|$)", dice_of_range)),
        (Doubt::HalfDie, Rewrite::new(r"(?:^|[-+]) *(1/2 *(d\d+))", "ceil($2/2)")),
        (
            Doubt::SeveralAttacks,
            Rewrite::computed(
                r"^ *(\d*d\d+(?:[-+]\d+)?(?: */ *\d*d\d+(?:[-+]\d+)?)+) *(?:#|$)",
                |found| Some(found.group(1).replace('/', "; ")),
            ),
        ),
    ]
});

/// Signs that respelling takes away.
static RESPELT_SIGNS: Signs = LazyLock::new(|| {
    vec![
        (Doubt::DivisionOfSum, Rewrite::new(r"(\b(\d*d\d+ *[-+−–] *\d+) *÷)", "($2)/")),
        (
            Doubt::Multiplier,
            Rewrite::computed(BEFORE_DICE, |found| (!is_average(found)).then(|| found.fill("$2*"))),
        ),
    ]
});

/// A comment after `//` that starts with a number on its own, dice or a parenthesis.
fn divisor(found: &Found) -> Option<String> {
    let comment = found.group(2).trim();
    let after = comment.trim_start_matches(|c: char| c.is_ascii_digit() || c == '(');
    let is_against_the_sign = !found.group(2).starts_with(' ');
    let is_number = after.len() < comment.len()
        && (is_against_the_sign || !after.trim_start().starts_with(char::is_alphabetic));
    (is_number || starts_with_dice(comment)).then(|| format!("/{comment}"))
}

fn repeated_comment(found: &Found) -> Option<String> {
    let comment = found.group(3).trim();
    let dice = comment.trim_start_matches(['(', '{']);
    let ours = spelling::respelt(comment);
    let without_label = ours.text().split('#').next().unwrap_or_default().trim();
    starts_with_dice(dice).then(|| format!("repeat({without_label}, {})", found.group(2)))
}

fn starts_with_dice(text: &str) -> bool {
    let sides = text.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(['d', 'D']);
    sides.is_some_and(|sides| sides.starts_with(|c: char| c.is_ascii_digit() || "%fF".contains(c)))
}

/// A word such as `out`, each of whose letters happens to be a modifier.
fn word_of_modifiers(found: &Found) -> Option<String> {
    let word = found.group(1).to_lowercase();
    let is_meant = ["adv", "dis", "sa", "uo"].iter().any(|modifier| word.starts_with(modifier));
    let has_vowel = word.contains(['a', 'o', 'u']);
    (has_vowel && (!is_meant || word == "sat")).then(|| found.fill("# $1"))
}

/// An `x` before the top face. Treasure is often `1d10x10`, so there only a large pool is in doubt.
fn explosion(found: &Found) -> Option<String> {
    let sides = found.number(3)?;
    let is_treasure = sides.is_multiple_of(10) && found.number(2).unwrap_or(1) < 5;
    (found.number(4)? == sides && !is_treasure).then(|| found.fill("$2d$3!"))
}

fn in_tree(root: &Expr) -> Option<Remark> {
    let mut remark = None;
    root.each(&mut |expr| {
        if remark.is_none() {
            remark = match expr {
                Expr::Chain(terms) => (test_after_a_sum(terms))
                    .or_else(|| sum_after_a_test(terms))
                    .or_else(|| advantage_on_a_bonus(terms)),
                Expr::Dice(dice) => test_past_the_faces(dice),
                Expr::Pool(pool) => group_of_one(pool),
                _ => None,
            };
        }
    });
    remark
}

fn written(expr: Expr) -> String {
    canonical::of(&[Instruction { expr, comment: Default::default() }])
}

/// The dice without their count of successes, and its comparison.
fn split_test(dice: &Dice) -> Option<(Dice, Comparison, i64)> {
    let mut bare = dice.clone();
    match bare.modifiers.as_mut()?.scoring.counting.take()? {
        Counting::Successes {
            success: Condition { scope: Scope::Value, test: Test::Compare(comparison, to) },
            failure: None,
        } => Some((bare, comparison, to)),
        _ => None,
    }
}

fn test_of_total(subject: Expr, comparison: Comparison, to: i64) -> Remark {
    let cases = vec![(Condition::on_value(Test::Compare(comparison, to)), Expr::Number(1))];
    let branch = Branch { subject, form: BranchForm::If, cases, otherwise: Some(Expr::Number(0)) };
    Remark { doubt: Doubt::TestOfTotal, other: written(Expr::Branch(Box::new(branch))) }
}

fn counts(expr: &Expr) -> bool {
    match expr {
        Expr::Dice(dice) => dice.modifiers.as_ref().is_some_and(|it| it.scoring.counting.is_some()),
        Expr::Pool(pool) => pool.scoring.counting.is_some(),
        _ => false,
    }
}

fn test_after_a_sum(terms: &[Term]) -> Option<Remark> {
    let (Term { expr: Expr::Dice(last), .. }, earlier) = terms.split_last()? else { return None };
    let (bare, comparison, to) = split_test(last)?;
    let mut counted_before = false;
    earlier.iter().for_each(|term| term.expr.each(&mut |expr| counted_before |= counts(expr)));
    let mut sum = terms.to_vec();
    sum.last_mut()?.expr = Expr::Dice(bare);
    (!counted_before).then(|| test_of_total(Expr::Chain(sum), comparison, to))
}

fn sum_after_a_test(terms: &[Term]) -> Option<Remark> {
    let [Term { expr: Expr::Dice(dice), .. }, Term { operator, expr: Expr::Number(bonus), .. }] =
        terms
    else {
        return None;
    };
    let (mut bare, comparison, to) = split_test(dice).filter(|_| dice.count.fixed() == Some(1))?;
    let target = match operator {
        Operator::Add => to.checked_add(*bonus),
        Operator::Subtract => to.checked_sub(*bonus),
        _ => None,
    };
    let success = Condition::on_value(Test::Compare(comparison, target?));
    bare.modifiers.as_mut()?.scoring.counting =
        Some(Counting::Successes { success, failure: None });
    Some(Remark { doubt: Doubt::SumAsTarget, other: written(Expr::Dice(bare)) })
}

/// A d20 as it falls, and the better or worse of two smaller dice at the end of the sum.
fn advantage_on_a_bonus(terms: &[Term]) -> Option<Remark> {
    let mut moved = terms.to_vec();
    let [Term { expr: Expr::Dice(d20), .. }, .., Term { expr: Expr::Dice(bonus), .. }] =
        &mut moved[..]
    else {
        return None;
    };
    let selection = bonus.modifiers.as_ref()?.scoring.selection?;
    let is_advantage = bonus.count.fixed() == Some(2) && selection.keeps && selection.count == 1;
    if !is_advantage || *d20 != Dice::plain(1, Shape::D(20)) {
        return None;
    }
    std::mem::swap(&mut d20.count, &mut bonus.count);
    d20.modifiers.get_or_insert_default().scoring.selection =
        bonus.modifiers.as_mut()?.scoring.selection.take();
    Some(Remark { doubt: Doubt::AdvantageOnD20, other: written(Expr::Chain(moved)) })
}

/// A test that gives the same answer for every face, so that only a total could vary.
fn test_past_the_faces(dice: &Dice) -> Option<Remark> {
    let (bare, comparison, to) = split_test(dice)?;
    let modifiers = bare.modifiers.as_ref()?;
    let compounds = modifiers.throwing.explosion.as_ref().is_some_and(|it| it.compounds);
    let Sides::Fixed(shape) = dice.sides else { return None };
    let highest = shape.ends().1;
    let is_past = match comparison {
        Comparison::Greater | Comparison::AtMost => to >= highest,
        _ => to > highest,
    };
    let is_futile = is_past && !compounds && modifiers.scoring.keeps_values();
    (is_futile && dice.count.fixed() != Some(1))
        .then(|| test_of_total(Expr::Dice(bare), comparison, to))
}

/// Modifiers on a group of one total, which other rollers apply to the dice inside it.
fn group_of_one(pool: &Pool) -> Option<Remark> {
    let Members::Totals(members) = &pool.members else { return None };
    let [member] = &members[..] else { return None };
    let mut sets = Vec::new();
    member.each(&mut |expr| {
        if let Expr::Dice(dice) = expr {
            sets.push(dice.clone());
        }
    });
    let judges = pool.scoring.selection.is_some() || pool.scoring.counting.is_some();
    if !judges || sets.iter().map(|dice| dice.count.least()).sum::<u64>() < 2 {
        return None;
    }
    let members = Members::Merged((1..=sets.len()).collect());
    let merged = Expr::Pool(Box::new(Pool { members, scoring: pool.scoring.clone() }));
    let parts: Vec<_> = sets.into_iter().map(Expr::Dice).chain([merged]).map(written).collect();
    Some(Remark { doubt: Doubt::DiceOfGroup, other: parts.join("; ") })
}
