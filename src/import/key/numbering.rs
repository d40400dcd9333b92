//! Telling the numbered paragraphs of a key from the numbered lists among them.

use std::collections::HashMap;

use super::label::{self, Label, Mark};
use super::note::{Kind, Line};
use super::{pages, words};

/// How many interrupted sequences a number may take up again.
const MOST_OPEN: usize = 8;

/// A paragraph that begins like an area.
#[derive(Clone)]
pub(super) struct RunIn {
    pub line: usize,
    pub label: Label,
    pub name: String,
    /// The rest of its line.
    pub text: String,
    pub weight: Weight,
    is_indented: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Weight {
    Plain,
    BoldName,
    BoldKey,
}

/// The bold words that a text begins with, and the rest.
pub(super) fn bold_start(text: &str) -> Option<(String, &str)> {
    let mark = ["***", "**", "__"].into_iter().find(|mark| text.starts_with(mark))?;
    let (bold, rest) = text[mark.len()..].split_once(mark)?;
    Some((words::plain(bold), rest.trim_start_matches(['.', ':', ' ', '-', '–', '—'])))
}

impl RunIn {
    pub fn of(line: usize, written: &str) -> Option<Self> {
        let text = written.trim_start();
        let is_indented = written.len() - text.len() > 1;
        let unbulleted = text.strip_prefix("- ").or(text.strip_prefix("* "));
        let text = unbulleted.unwrap_or(text);
        // Exporters guard a leading number from Markdown as `3\.`.
        let unescaped =
            text.get(..6).filter(|it| it.contains('\\')).map(|_| text.replacen('\\', "", 1));
        let text = unescaped.as_deref().unwrap_or(text);
        let bold = bold_start(text);
        let (label, mut name, mut rest, mut weight) = match &bold {
            Some((bold, rest)) => {
                let (label, name) = label::split(bold)?;
                (label, name.to_owned(), *rest, Weight::BoldKey)
            }
            None => {
                let (label, rest) = label::split(text)?;
                (label, String::new(), rest, Weight::Plain)
            }
        };
        if name.is_empty() {
            if let Some((bold, after)) = bold_start(rest) {
                name = bold;
                rest = after;
                weight = weight.max(Weight::BoldName);
            } else if let Some((own, after)) = label::run_in_name(rest) {
                name = words::plain(own);
                rest = after;
            }
        }
        let name = name.trim_end_matches(['.', ':', ' ', '-', '–', '—']).to_owned();
        let is_sure = weight == Weight::BoldKey || matches!(label.mark, Mark::Punctuation(_));
        let is_sentence = name.is_empty()
            && !rest.is_empty()
            && !rest.starts_with(|c: char| c.is_uppercase() || "(*_[".contains(c));
        let could_be = match label.mark {
            Mark::None if !is_sure => !name.is_empty() || (label.is_hex() && !is_sentence),
            Mark::Word => is_sure || !is_sentence,
            _ => true,
        };
        let is_stat_line = rest.starts_with("AC") && label.mark == Mark::None;
        (could_be
            && !is_stat_line
            && (unbulleted.is_none() || label.mark != Mark::None || is_sure || label.is_hex()))
        .then(|| Self { line, label, name, text: rest.to_owned(), weight, is_indented })
    }

    /// In how many ways the two are set alike.
    fn likeness(&self, other: &Self) -> usize {
        let is_capitals = |it: &Self| !it.name.is_empty() && !it.name.contains(char::is_lowercase);
        let is_titled = |it: &Self| !it.name.is_empty() && !it.text.is_empty();
        let alike = [
            self.weight == other.weight,
            self.is_indented == other.is_indented,
            self.label.mark == other.label.mark,
            is_capitals(self) == is_capitals(other),
            is_titled(self) == is_titled(other),
        ];
        alike.into_iter().filter(|&is_alike| is_alike).count()
    }

    fn follows(&self, last: &Self, most_skipped: u32) -> bool {
        let start = self.label.range_start().filter(|_| last.label.series != self.label.series);
        let is_same_series = self.label.series == last.label.series
            || start.is_some()
            || last.label.range_start().is_some();
        let step = start.unwrap_or(self.label.number).checked_sub(last.label.number);
        is_same_series
            && match step {
                Some(0) => self.label.is_part() && self.label.key > last.label.key,
                Some(step) => step <= 1 + most_skipped,
                None => false,
            }
    }
}

pub(super) fn run_ins(lines: &[Line]) -> Vec<RunIn> {
    let mut above = "";
    let mut found = Vec::new();
    for (place, line) in lines.iter().enumerate().filter(|(_, line)| line.kind != Kind::Margin) {
        if line.kind == Kind::Text && !pages::awaits_number(above) {
            found.extend(RunIn::of(place, &line.text));
        }
        above = if line.kind == Kind::Text { &line.text } else { "" };
    }
    found
}

/// What stands over the first of a sequence.
#[derive(Clone, Copy, PartialEq)]
enum Opening {
    /// The title of a key or of a level.
    Key,
    /// The title of some other part of the book.
    OtherTitle,
    /// A line that ends in a colon.
    Colon,
    Nothing,
}

struct Sequence {
    members: Vec<usize>,
    opening: Opening,
    /// Whether an earlier sequence goes on after it.
    is_inner: bool,
}

fn opening(lines: &[Line], from: usize, to: usize) -> Opening {
    let between = &lines[from..to];
    let title = between.iter().rfind(|line| line.depth().is_some());
    let above = between.iter().rfind(|line| !line.is_blank());
    match title.map(Line::title) {
        Some(title) if label::introduces_areas(&title) => Opening::Key,
        Some(title)
            if label::is_about_the_adventure(&title)
                && above.is_some_and(|it| it.depth().is_some() || it.text.ends_with(':')) =>
        {
            Opening::OtherTitle
        }
        _ if above.is_some_and(|line| line.text.trim_end_matches('*').ends_with(':')) => {
            Opening::Colon
        }
        _ => Opening::Nothing,
    }
}

fn sequences(lines: &[Line], found: &[RunIn]) -> Vec<Sequence> {
    // Whether the same key comes again before the numbers start afresh.
    let mut recurs = vec![false; found.len()];
    let mut ahead = HashMap::new();
    for (place, run_in) in found.iter().enumerate().rev() {
        recurs[place] = ahead.insert(&run_in.label.key, ()).is_some();
        if run_in.label.number <= 1 {
            ahead = HashMap::new();
        }
    }
    let mut all: Vec<Sequence> = Vec::new();
    let mut open: Vec<usize> = Vec::new();
    for (place, run_in) in found.iter().enumerate() {
        let fit = |(depth, &index): (usize, &usize)| {
            let sequence: &Sequence = &all[index];
            let last = &found[*sequence.members.last()?];
            let is_next = run_in.follows(last, 0);
            let likeness = run_in.likeness(last);
            let most_skipped = if run_in.weight == Weight::BoldKey { 100 } else { 3 };
            let is_twin =
                run_in.label == last.label && run_in.label.number > 1 && !run_in.name.is_empty();
            let is_later = likeness == 5 && (is_twin || run_in.follows(last, most_skipped));
            let is_list = matches!(sequence.opening, Opening::Colon | Opening::OtherTitle);
            let is_fit = (is_next || is_later)
                && run_in.is_indented <= last.is_indented
                && (run_in.label.mark == Mark::None) == (last.label.mark == Mark::None);
            let is_new_level = sequence.opening == Opening::Key && likeness >= 4;
            is_fit.then_some((
                (is_next, is_new_level.then_some(depth), likeness, is_list == recurs[place], depth),
                depth,
            ))
        };
        match open.iter().enumerate().rev().take(MOST_OPEN).filter_map(fit).max() {
            Some((_, depth)) => {
                for inner in open.split_off(depth + 1) {
                    all[inner].is_inner = true;
                }
                all[open[depth]].members.push(place);
            }
            None => {
                let from = place.checked_sub(1).map_or(0, |last| found[last].line);
                let opening = opening(lines, from, run_in.line);
                if opening == Opening::Key && run_in.label.number <= 1 {
                    open.clear();
                }
                open.push(all.len());
                all.push(Sequence { members: vec![place], opening, is_inner: false });
            }
        }
    }
    all
}

/// How sure it is that some numbered paragraphs are a key.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Certainty {
    /// They look like any numbered list.
    Possible,
    /// They have names, or stand under the title of a key.
    Likely,
}

/// The paragraphs that are areas.
pub(super) fn key(lines: &[Line], mut found: Vec<RunIn>) -> (Vec<RunIn>, Certainty) {
    let hexes = found.iter().filter(|it| it.label.is_hex()).count();
    // A long site counts up to four digits, and a region starts with them.
    if hexes > 1 && hexes * 2 > found.len() && !found.iter().any(|it| it.label.key == "999") {
        found.retain(|it| it.label.is_hex());
        return (found, Certainty::Likely);
    }
    if found.iter().filter(|it| !it.label.is_letter()).count() > 1 {
        found.retain(|it| !it.label.is_letter());
    }
    let mut all = sequences(lines, &found);
    all.retain(|it| !it.is_inner && it.opening != Opening::OtherTitle);
    let named = |sequence: &Sequence| {
        let has_body = |it: &RunIn| {
            !it.text.is_empty()
                || lines.iter().skip(it.line + 1).find(|it| !it.is_blank()).is_some_and(|next| {
                    next.kind == Kind::Text && label::split(next.text.trim_start()).is_none()
                })
        };
        let is_named = |it: &&RunIn| {
            it.weight == Weight::BoldKey
                || it.label.mark == Mark::Word
                || (!it.name.is_empty() && has_body(it))
        };
        sequence.members.iter().map(|&place| &found[place]).filter(is_named).count()
    };
    let worth = |it: &&Sequence| {
        (it.members.len() + 3 * named(it)) * if it.opening == Opening::Key { 2 } else { 1 }
    };
    let Some(best) = all.iter().rev().max_by_key(worth) else {
        return (Vec::new(), Certainty::Possible);
    };
    let is_named = |sequence: &Sequence| named(sequence) * 2 >= sequence.members.len();
    let model = &found[best.members[0]];
    let is_key = |sequence: &&Sequence| {
        let first = &found[sequence.members[0]];
        let is_alike = first.likeness(model) >= 4
            && first.weight == model.weight
            && first.label.mark == model.label.mark;
        std::ptr::eq(*sequence, best)
            || (is_alike && sequence.opening == Opening::Key)
            || (is_alike
                && sequence.opening == Opening::Nothing
                && is_named(sequence)
                && is_named(best))
    };
    let key: Vec<_> = all
        .iter()
        .filter(is_key)
        .flat_map(|it| &it.members)
        .map(|&place| found[place].clone())
        .collect();
    let is_likely = best.opening == Opening::Key
        || (is_named(best) && best.opening != Opening::Colon)
        || model.weight == Weight::BoldKey;
    match &key[..] {
        [only] if !is_likely || only.label.mark == Mark::None => (Vec::new(), Certainty::Possible),
        _ => (key, if is_likely { Certainty::Likely } else { Certainty::Possible }),
    }
}
