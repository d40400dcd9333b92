//! Finding the runs of labelled figures in a text, which may be prose.

use std::ops::Range;

use super::Fault;
use super::labels::{self, Label, Mark};
use crate::names::fold;

/// The most fields that one run takes, so that a long list of them costs no more than its length.
const MOST_FIELDS: usize = 48;
/// The most bytes of prose that may stand between two parts of one block's figures.
const LONGEST_GAP: usize = 240;

#[derive(Clone)]
pub(super) struct Field {
    pub label: Label,
    /// The label as printed.
    pub name: String,
    pub value: String,
    /// The label and the value together.
    pub printed: String,
}

impl Field {
    fn new(text: &str, mark: Mark, end: usize) -> Self {
        let tidy = |part: &str| {
            let words = part.split_whitespace().collect::<Vec<_>>().join(" ");
            words.trim_end_matches([',', ';', '.', '|', '•', '·', ' ']).to_owned()
        };
        Self {
            label: mark.label,
            name: tidy(&text[mark.start..mark.word_end]),
            value: tidy(&text[mark.value_start..end]),
            printed: tidy(&text[mark.start..end]),
        }
    }

    /// The value in lower case, with the marks of a plain keyboard.
    pub fn plain(&self) -> String {
        let value = self.value.replace(['†', '‡'], "").replace('—', "-").replace(['⁄', '∕'], "/");
        let value = value.replace("1½", "1+2").replace(['✕', '⨯'], "x");
        fold(&value).split_whitespace().collect::<Vec<_>>().join(" ")
    }

    pub fn fault(&self, cause: &str) -> Fault {
        let problem = format!("`{}` cannot be read; {cause}", self.printed);
        Fault { words: self.printed.clone(), problem }
    }
}

/// Fields that follow each other.
pub(super) struct Run {
    pub span: Range<usize>,
    pub fields: Vec<Field>,
    /// Prose that stands between its fields.
    pub gaps: Vec<Range<usize>>,
}

impl Run {
    fn has(&self, label: Label) -> bool {
        self.fields.iter().any(|field| field.label == label)
    }

    fn has_armour(&self) -> bool {
        self.has(Label::Ac) || self.has(Label::AscendingAc)
    }

    pub fn is_complete(&self) -> bool {
        self.has_armour() && (self.has(Label::Hd) || self.has(Label::Level) || self.has(Label::Hp))
    }

    /// Whether it was meant as a stat block, though it may lack a figure.
    pub fn is_block(&self) -> bool {
        let is_anchored = self.has_armour() || self.has(Label::Hd);
        self.is_complete() || (is_anchored && self.fields.len() >= 3)
    }

    fn repeats(&self, label: Label) -> bool {
        !matches!(label, Label::Special | Label::Other) && self.has(label)
    }

    /// Whether a label, met in the midst of a value, begins the next field.
    fn takes(&self, mark: Mark) -> bool {
        let last = self.fields.last().map(|field| field.label);
        match mark.label {
            // Among saves and scores, `D` and `S` are death, dexterity, spells and strength.
            Label::Damage | Label::Scores if mark.word_end - mark.start == 1 => {
                !self.repeats(mark.label) && !matches!(last, Some(Label::Saves | Label::Scores))
            }
            label => !self.repeats(label) && self.fields.len() < MOST_FIELDS,
        }
    }

    /// Whether a later run is the rest of this one, after a line that has no known label.
    fn continues_in(&self, later: &Self, text: &str) -> bool {
        let gap = &text[self.span.end..later.span.start];
        let is_set_off = |run: &Self| {
            let before = text[..run.span.start].trim_end_matches([' ', '-']);
            run.fields.len() > 1 || before.is_empty() || before.ends_with('\n')
        };
        gap.len() <= LONGEST_GAP
            && !gap.contains("\n#")
            && (self.is_block() || is_set_off(self))
            && is_set_off(later)
            && self.fields.len() < MOST_FIELDS
            && !later.fields.iter().any(|field| self.repeats(field.label))
    }
}

pub(super) fn runs(text: &str) -> Vec<Run> {
    let mut found: Vec<Run> = Vec::new();
    let mut from = 0;
    for (start, _) in text.char_indices() {
        if start >= from
            && let Some(mark) = labels::at(text, start).filter(|mark| mark.may_begin)
        {
            let run = run_from(text, mark);
            from = run.span.end;
            found.push(run);
        }
    }
    // Two halves belong to each other sooner than either belongs to a whole block.
    let found = join(found, text, |earlier, _| !earlier.is_complete());
    join(found, text, |_, later| !later.is_complete())
}

fn join(runs: Vec<Run>, text: &str, is_wanted: fn(&Run, &Run) -> bool) -> Vec<Run> {
    let mut joined: Vec<Run> = Vec::new();
    for run in runs {
        match joined.last_mut() {
            Some(last)
                if is_wanted(last, &run)
                    && (!run.is_complete() || last.fields.len() > 1)
                    && last.continues_in(&run, text) =>
            {
                last.gaps.push(last.span.end..run.span.start);
                last.gaps.extend(run.gaps);
                last.fields.extend(run.fields);
                last.span.end = run.span.end;
            }
            _ => joined.push(run),
        }
    }
    joined
}

fn run_from(text: &str, first: Mark) -> Run {
    let mut run = Run { span: first.start..first.start, fields: Vec::new(), gaps: Vec::new() };
    let mut next = Some(first);
    while let Some(mark) = next {
        // The field is listed before its end is known, so that its own label counts as seen.
        run.fields.push(Field::new(text, mark, mark.value_start));
        let (end, following) = value_end(text, mark, &run);
        run.fields.pop();
        run.fields.push(Field::new(text, mark, end));
        run.span.end = end;
        next = following;
    }
    run
}

/// Where a value ends, and the label that carries on the run.
fn value_end(text: &str, mark: Mark, run: &Run) -> (usize, Option<Mark>) {
    let mut depth = 0_usize;
    let mut last_separator = None;
    let stop = |at| (at, label_after(text, at, run));
    for (offset, letter) in text[mark.value_start..].char_indices() {
        let at = mark.value_start + offset;
        let so_far = &text[mark.value_start..at];
        match letter {
            '(' | '[' => {
                let inner = labels::at(text, at + 1).map(|inner| inner.label);
                if inner == Some(Label::Ac) && !run.has_armour() && !run.has(Label::Hd) {
                    return (at, None);
                }
                depth += 1;
            }
            ')' | ']' if depth == 0 => return (at, None),
            ')' | ']' => depth -= 1,
            '\n' if mark.label == Label::Hp
                && pattern!(r"^\n\d[\d, ]*(\n|$)").is_match(ahead(text, at)) => {}
            '\n' if !is_wrapped(text, so_far, at, depth) => return stop(at),
            '.' if depth == 0 && ends_sentence(so_far, &text[at + 1..]) => return stop(at),
            ',' | ';' if depth == 0 => last_separator = Some(at),
            _ if depth == 0 => match labels::at(text, at) {
                Some(next) if is_part_of_value(mark, next, so_far, text) => {}
                Some(next) if run.takes(next) => return (at, Some(next)),
                Some(next)
                    if run.is_complete()
                        && matches!(next.label, Label::Ac | Label::Hd)
                        && mark.label != Label::Special =>
                {
                    // Another block begins on this line, if it has the other figure too.

                    if let Some(end) = last_separator
                        && pattern!(r"(?i)^(ac\b.*\bhd|hd\b.*\bac)\b").is_match(ahead(text, at))
                    {
                        return (end, None);
                    }
                }
                // Where lines were joined, the description follows the last figure with no stop.
                None if matches!(mark.label, Label::Xp | Label::ChallengeAndXp | Label::Level)
                    && letter.is_uppercase()
                    && so_far
                        .strip_suffix(' ')
                        .is_some_and(|value| value.ends_with(char::is_numeric))
                    && pattern!(r"^[A-Z][a-z]*,? [A-Za-z]").is_match(ahead(text, at)) =>
                {
                    return (at, None);
                }
                _ => {}
            },
            _ => {}
        }
    }
    (text.len(), None)
}

/// The label that carries on a run after a full stop or a line break.
fn label_after(text: &str, at: usize, run: &Run) -> Option<Mark> {
    let rest = text[at..].trim_start_matches(|c: char| c.is_whitespace() || ".-".contains(c));
    let start = text.len() - rest.len();
    let next = labels::at(text, start).filter(|&next| run.takes(next))?;
    let is_near = text[at..start].matches('\n').count() <= 1;
    // A sentence such as `Attacks at dusk` is prose.
    let is_field = is_near && rest.starts_with(char::is_uppercase) && next.label != Label::Attacks;
    (next.may_begin || next.label == Label::Special || is_field).then_some(next)
}

/// The next few words.
fn ahead(text: &str, at: usize) -> &str {
    &text[at..text.floor_char_boundary(at + 80)]
}

/// Such as the `hp` of `HD 1d4 hp`, or the `attack` of `Special: surprise attack`.
fn is_part_of_value(own: Mark, next: Mark, so_far: &str, text: &str) -> bool {
    let before = so_far.trim_end_matches(' ');
    let is_set_off = before.ends_with([',', ';', '\n']);
    let has_colon = text[next.word_end..next.value_start].contains(':');
    let is_lower_case = text[next.start..].starts_with(char::is_lowercase);
    let is_in_words = match own.label {
        Label::Special | Label::Other => {
            !before.ends_with([';', '\n']) && (is_lower_case || !is_set_off)
        }
        _ => {
            is_lower_case
                && !is_set_off
                && !next.may_begin
                && text[own.start..].starts_with(char::is_uppercase)
        }
    };
    !has_colon && (before.is_empty() || is_in_words)
}

fn ends_sentence(before: &str, after: &str) -> bool {
    let word = before.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    let is_abbreviation = ["ft", "vs", "pts", "no", "ea", "hp", "max"]
        .iter()
        .any(|own| word.eq_ignore_ascii_case(own));
    let goes_on = word.eq_ignore_ascii_case("vs")
        || !after.trim_start_matches(' ').starts_with(char::is_uppercase);
    (after.is_empty() || after.starts_with(char::is_whitespace)) && !(is_abbreviation && goes_on)
}

/// Whether a value goes on after the line break at this byte.
fn is_wrapped(text: &str, so_far: &str, at: usize, depth: usize) -> bool {
    let rest = &text[at + 1..];
    let line = rest.lines().next().unwrap_or_default();
    let next = labels::at(text, at + 1);
    if so_far.is_empty() {
        return next.is_none() && !line.starts_with("# ");
    }
    if line.is_empty() || line.starts_with("- ") || line.starts_with("# ") || line.starts_with("##")
    {
        return false;
    }
    if let Some(next) = next {
        return depth > 0 && !text[next.word_end..next.value_start].contains(':');
    }
    let word = so_far.rsplit([' ', '\n']).next().unwrap_or_default();
    let is_open = so_far.ends_with([',', '/', '+', '×', '-', '&'])
        || ["or", "and", "by", "x", "to"].contains(&word);
    // What follows a heading, such as `2 Orcs:`, is another block or a note.
    let is_headed = pattern!(r"^[^,;(]*[A-Z][^,;(]*:").is_match(line);
    let leads_to_field = ahead(line, 0).match_indices([',', ';']).any(|(offset, _)| {
        let rest = line[offset + 1..].trim_start();
        labels::at(text, at + 1 + line.len() - rest.len()).is_some_and(|mark| mark.may_begin)
    });
    let is_whole_block =
        pattern!(r"^[A-Z\d][\w ,'’-]*[A-Za-z]{2}[ :(.]+(AC\b.*\bH[DP]|HD\b.*\bAC)\b")
            .is_match(line);
    depth > 0
        || pattern!(r"(?i)^(fly|swim|climb|burrow|web|wild|lair|unarmou?red)(ing|ming)?:? \d")
            .is_match(line)
        || (!is_headed
            && !is_whole_block
            && (is_open
                || leads_to_field
                || pattern!(r"^([a-z(\[/+×]|\d+d\d|\d+['’]|[DWPBS]\d)").is_match(line)))
}
