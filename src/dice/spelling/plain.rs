//! Spellings that have one plain meaning, such as `/r 1d20`, `2W6` and `9 (2d8)`.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::draft::{Draft, Found, Rewrite, pattern};

/// A number before dice in parentheses: all that goes before them, the number, the gap and the dice.
pub(in crate::dice) const BEFORE_DICE: &str =
    r"(?:^|[+;:]|\bplus|\band) *((\d+)( *))\(([^()]*d\d[^()]*)\)";

/// In the order that they apply.
static REWRITES: LazyLock<Vec<Rewrite>> = LazyLock::new(|| {
    vec![
        // Chat commands and the wrappers of inline rolls.
        Rewrite::of_pair("^ *(`)[^`]*(`) *$", &["", ""]),
        Rewrite::new(
            r"(?:^|«) *([/!.](?:roll|r|damage)|roll|output|dice(?:[+-]|-mod)?:|hit:|damage:)(?:[ \d]|d\d)",
            "",
        ),
        Rewrite::new(r"((?: *\| *(?:nodice|noform|form|norender|render))+) *$", ""),
        Rewrite::new(r"» *(\{([^{}]*)\}) *$", " # $2"),
        Rewrite::of_pair("^ *(«)[^«»]*(») *(?:#_*)?$", &["", ""]),
        Rewrite::of_pair("(«)|(»)", &["(", ")"]),
        Rewrite::of_pair(r"^ *(\[) *\d*d[\d%][^\[\],]*(\]) *$", &["", ""]),
        // Signs from print. The spaces keep two divisions from making a comment.
        Rewrite::new("([÷⁄∕])", " / "),
        Rewrite::new("([✕✖⨯])", "×"),
        Rewrite::new("([·⋅∗＊])", "*"),
        Rewrite::new("([−–‐‑‒－])", "-"),
        Rewrite::new(r"(—) *\d", "-"),
        Rewrite::new("(＋)", "+"),
        Rewrite::new(r"[\d)](\.) *$", ""),
        Rewrite::computed(r"(?:^|[^a-z$_])d(\d+)", |found| {
            matches!(found.group(1), "00" | "000").then(|| found.fill("1$1"))
        }),
        // Units that books print against the number.
        Rewrite::new(r"[\d)]([cegps]p|hp|xp|ft|lbs?|dmg)\b", " $1"),
        Rewrite::new(r"[\d)](['’′])(?: |$)", " feet"),
        Rewrite::new(r"\d(%)(?: *$| +[a-z]{3})", " percent"),
    ]
});

/// A set of dice, or a macro.
static ANY_DICE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:^|[^a-z])d *[\d%f(\[{]|\$"));

/// The letter for a die in German, Swedish and Russian.
static OTHER_LETTERS: LazyLock<Rewrite> =
    LazyLock::new(|| Rewrite::new(r"(?:^|[-+*/(,;{×x]) *\d*([wtкКдД])[\d%]", "d"));

static PRINTED_AVERAGE: LazyLock<Rewrite> = LazyLock::new(|| {
    // With no gap, any number but the average may be a multiplier.
    Rewrite::computed(BEFORE_DICE, |found| {
        (!found.group(3).is_empty() || is_average(found)).then(String::new)
    })
});

pub(super) fn respelt(text: &str) -> Draft {
    let mut draft = Draft::new(text);
    for rewrite in REWRITES.iter() {
        draft.apply(rewrite);
    }
    // Beside dice with a `d`, these letters are other rollers' modifiers.
    if !has_dice(draft.outline()) {
        draft.apply(&OTHER_LETTERS);
    }
    draft.apply(&PRINTED_AVERAGE);
    move_advantage(&mut draft);
    draft
}

pub(super) fn has_dice(outline: &str) -> bool {
    ANY_DICE.is_match(outline)
}

/// Whether the number that [`BEFORE_DICE`] found is the average of its dice, rounded either way.
pub(in crate::dice) fn is_average(found: &Found) -> bool {
    let sum: String = found.group(4).to_lowercase().split_whitespace().collect();
    let sum = sum.replace(['-', '−', '–'], "+-");
    let mean = |term: &str| match term.split_once('d') {
        None => term.parse::<f64>().ok(),
        Some((count, sides)) => {
            let count = if count.is_empty() { 1.0 } else { count.parse().ok()? };
            Some(count * (sides.parse::<f64>().ok()? + 1.0) / 2.0)
        }
    };
    let average: Option<f64> = sum.split('+').map(mean).sum();
    // A stat block prints no average below 1.
    let printed = average.map(|average| average.max(1.0));
    printed
        .zip(found.number(2))
        .is_some_and(|(mean, number)| (mean - f64::from(number)).abs() < 1.0)
}

/// Moves the `adv` of `1d20+3 adv` to the die that it is meant for.
fn move_advantage(draft: &mut Draft) {
    static WORD: LazyLock<Regex> = LazyLock::new(|| {
        let word = "(?:disadvantage|disadv|dis|advantage|adv)";
        pattern(&format!(
            r"^[^;,{{@]*?(?:[\d)\]](,? *(?:with |at )?{word}| *\({word}\))(?: |\.?$)|( with {word})\.? *$)"
        ))
    });
    static SINGLE_DIE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:^|[-+*(]) *1? *d *(\d+|%)"));

    let outline = draft.outline();
    let Some(word) = WORD.captures(outline).and_then(|it| it.get(1).or(it.get(2))) else { return };
    let before = &outline[..word.start()];
    let mut sides: Vec<_> = SINGLE_DIE.captures_iter(before).filter_map(|it| it.get(1)).collect();
    if ANY_DICE.find_iter(before).count() > 1 {
        sides.retain(|sides| sides.as_str() == "20");
    }
    let [sides] = sides[..] else { return };
    let modifier = if word.as_str().contains("dis") { " dis " } else { " adv " };
    let edits = vec![(sides.end()..sides.end(), modifier.into()), (word.range(), String::new())];
    draft.edit(edits);
}
