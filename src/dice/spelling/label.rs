//! Words after dice are a label, unless they may say how to roll.

use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::draft::{Draft, pattern};
use super::plain::has_dice;
use crate::dice::ParseError;

/// Words of our notation, which never start a label.
const MODIFIERS: &[&str] =
    &["kh", "kl", "dh", "dl", "adv", "dis", "ro", "uo", "cs", "cf", "sa", "sd", "df"];
const FUNCTIONS: &[&str] = &["abs", "min", "max", "floor", "ceil", "round", "repeat"];
/// A number after one of these changes nothing about the roll.
const BEFORE_A_NUMBER: &[&str] = &[
    "vs", "vs.", "versus", "against", "dc", "ac", "for", "level", "room", "attack", "round",
    "turn", "day", "within",
];

/// Words that say how to roll, and how we write that. Those after `^` are common in labels, so they count only at the start.
static WORDS_OF_DICE: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    let rows = [
        (
            r"drop(?:s|ped|ping)?|keep(?:ing)?|kept|discard\w*|highest|lowest|k[hl]|d[hl]|^(?:best|worst|top|bottom|take|ignore|remove|high|low|higher|lower|middle|median)",
            "keep or drop as in `4d6kh3`, `2d20kl1` or `4d6dl1`",
        ),
        (
            r"(?:dis)?adv(?:antage)?|dis|^(?:ad|da|ea|elven accuracy)",
            "write `d20 adv+5` or `d20 dis+5`; to roll all of it twice, use the command `adv` or `dis`, or `-a` or `-d`",
        ),
        (
            r"plus|minus|and \d+|subtract\w*|^(?:add\w*|and|less|sum)",
            "add and subtract as in `1d6+2-1d4`",
        ),
        (
            r"times|twice|thrice|repeat\w*|in order|down the line",
            "multiply as in `1d6*10`, or roll again as in `repeat(3d6, 6)`",
        ),
        (
            r"multipl\w+|doubled?|tripled?|squared|dozen|hundred|thousand|million|^(?:by|mal|fois)",
            "multiply as in `(1d6+1)*10`",
        ),
        (
            r"half|halved?|divided?|round(?:ed|ing)? (?:up|down)|rounded|^(?:floor|ceil|over)",
            "divide as in `2d6/2`, or `ceil(2d6/2)` to round up",
        ),
        (
            r"per (?:\w+ )?(?:levels?|hd|hit die|die)|/ ?(?:level|lvl|hd)",
            "give the number, as in `5d6`",
        ),
        (r"re-?roll\w*|^(?:rr|ir|ra|gwf)", "reroll as in `4d6r1`, or once as in `2d6ro<=2`"),
        (
            r"explod\w+|explode|penetrating|compounding|open[- ]ended|^(?:ex|ie|xo|exp|aces?|acing|open|wild die)",
            "explode as in `3d6!`, or `3d6!!` into the same die",
        ),
        (
            r"successes|^(?:success|count\w*|target|tn|diff|difficulty|above|below|under|even|odd|or (?:more|less|higher|lower|better))",
            "count successes as in `6d10>=7`",
        ),
        (
            r"minimum|maximum|maximi[sz]ed?|at (?:least|most)|(?:min|max)\.? ?\d+|^(?:max|mi|ma|avg|average)",
            "bound a total as in `max(1, 1d4-2)`, or each die as in `2d6min2`",
        ),
        (r"crit|^critical", "double the dice with the command `crit`, or with `-c`"),
        (
            r"^(?:sort\w*|unique|ascending|descending)",
            "sort as in `4d6sd`, or reroll twins as in `4d6u`",
        ),
        (r"rolled", "give real dice with `rolled` at the end of a command, or with `--faces`"),
        (r"^(?:secret|secretly|hidden|private|blind)$", "put `secret` before the dice"),
    ];
    rows.map(|(words, advice)| (pattern(&format!(r"\b(?:{words})\b")), advice)).into()
});

/// Dice, arithmetic or a modifier, which a label would leave unrolled.
static NOTATION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"\b\d*[dw]\d+|\bd%|[+*×<>=$;].*| -\s*\d+|/ *\d+|\bx *\d+|\b(?:[kd][hl]|ro?|[ket])\d+\b",
    )
});

/// The next term of a sum, or the next instruction. The `+1` of `sword +1` is not one.
static NEXT_TERM: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?:[+;]| -) *\(?\d*d[\d%]| [-+] \d+ +[a-z]{2}"));

/// A lone letter, or the `!` with which some rollers start a comment, may belong to the words after it.
static LOOSE_MODIFIER: LazyLock<Regex> = LazyLock::new(|| pattern(" (?:![a-z]*|[a-z]) *$"));

/// Words that cannot be taken as a label.
pub(super) struct Unclear {
    /// What came before them.
    pub dice: Draft,
    pub error: ParseError,
}

/// Makes a comment of each label.
pub(super) fn as_comments(mut draft: Draft) -> Result<Draft, Box<Unclear>> {
    let mut from = 0;
    while let Some(start) = next_label(draft.outline(), from) {
        let (before, rest) = draft.outline().split_at(start);
        if !has_dice(before) || LOOSE_MODIFIER.is_match(&before[from..]) {
            break;
        }
        let next_term = NEXT_TERM.find(rest).map(|term| term.start());
        let words = &rest[..next_term.unwrap_or(rest.len())];
        if let Some((span, message)) = fault(words) {
            let span = draft.origin(start + span.start..start + span.end);
            draft.edit(vec![(start..draft.text().len(), String::new())]);
            return Err(Box::new(Unclear { dice: draft, error: ParseError::new(span, message) }));
        }
        let end = start + words.len();
        let label = draft.text()[start..end].split_whitespace().collect::<Vec<_>>().join(" ");
        let comment = if next_term.is_some() { format!("[{label}]") } else { format!("# {label}") };
        from = start + comment.len();
        draft.edit(vec![(start..end, comment)]);
    }
    Ok(draft)
}

/// Where the first word that is no notation follows an operand.
fn next_label(outline: &str, from: usize) -> Option<usize> {
    let starts = outline[from..].match_indices(' ').map(|(space, _)| from + space + 1);
    starts.filter(|&start| starts_with_prose(&outline[start..])).find(|&start| {
        let before = outline[..start].trim_end();
        before.ends_with(|last: char| last.is_alphanumeric() || ")]}%!".contains(last))
    })
}

fn starts_with_prose(text: &str) -> bool {
    let inside = text.strip_prefix('(').unwrap_or(text);
    let after = inside.trim_start_matches(char::is_alphabetic);
    let word = &inside[..inside.len() - after.len()];
    let takes_a_number = ["min", "max"].contains(&word) && inside == text;
    let is_notation = match after.trim_start().chars().next() {
        Some('(') if FUNCTIONS.contains(&word) => true,
        Some('0'..='9' | '-') if takes_a_number => true,
        _ if ["dc", "ac"].contains(&word) => false,
        _ => {
            MODIFIERS.contains(&word)
                || after.starts_with(|next: char| next.is_ascii_digit() || "[({<>=".contains(next))
        }
    };
    // One letter is a word only in scripts such as Chinese.
    let is_word = word.chars().nth(1).is_some() || word.starts_with(|it| it >= '\u{2e80}');
    is_word && !is_notation
}

/// Why these words are no label, and which of them are the cause.
fn fault(words: &str) -> Option<(Range<usize>, String)> {
    const AS_A_LABEL: &str = "or put `#` before a label";
    let skipped = words.len() - words.trim_start_matches('(').len();
    let inside = words[skipped..].trim_end_matches([' ', ')', '.']);
    let said =
        WORDS_OF_DICE.iter().filter_map(|(words, advice)| Some((words.find(inside)?, advice)));
    if let Some((word, advice)) = said.min_by_key(|(word, _)| word.start()) {
        let message = format!("`{}` is not read as dice; {advice}, {AS_A_LABEL}", word.as_str());
        return Some((skipped + word.start()..skipped + word.end(), message));
    }
    let span = NOTATION.find(words).map(|found| found.range()).or_else(|| loose_number(words))?;
    let advice = "name each part in brackets, as in `1d8[slashing]+2d6[fire]+1`";
    Some((span, format!("this would not be rolled, as it follows words; {advice}, {AS_A_LABEL}")))
}

/// A number that the word before it may apply to the dice, as in `2d6 bonus 3`.
fn loose_number(words: &str) -> Option<Range<usize>> {
    static NUMBERED: LazyLock<Regex> = LazyLock::new(|| pattern(r"([^ (]+) +(\d+)\b( +[a-z])?"));
    NUMBERED.captures_iter(words).find_map(|found| {
        let word = found.get(1)?;
        let counts_a_noun = word.start() > 0 && found.get(3).is_some();
        let is_harmless = counts_a_noun || BEFORE_A_NUMBER.contains(&word.as_str());
        found.get(2).filter(|_| !is_harmless).map(|number| number.range())
    })
}
