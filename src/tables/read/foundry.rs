//! JSON: Foundry's RollTables, one or many, or a plain array of texts.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::Value;

use super::title::Title;
use super::{Lines, html};
use crate::tables::draft::{Draft, DraftRow};
use crate::tables::error::{ReadError, ReadFault, excerpt};
use crate::tables::range::{Range, written};
use crate::tables::remark::Remark;
use crate::tables::table::Drawing;
use crate::tables::table_dice::TableDice;

/// Sharing out overlapping ranges takes a pass over the results for each row.
const MOST_OVERLAPPING: usize = 2_000;

#[derive(Deserialize)]
struct RollTable {
    name: Option<String>,
    formula: Option<String>,
    replacement: Option<bool>,
    results: Vec<TableResult>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct TableResult {
    range: Option<(Option<Whole>, Option<Whole>)>,
    weight: Option<Whole>,
    text: Option<String>,
    /// From Foundry 13, these two stand in place of `text`.
    name: Option<String>,
    description: Option<String>,
    /// The kind of document that it links to, in the field of each version.
    collection: Option<String>,
    document_collection: Option<String>,
    document_uuid: Option<String>,
}

/// A whole number, which scripts also write as `3.0` or `"3"`.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(try_from = "Value")]
struct Whole(i64);

impl TryFrom<Value> for Whole {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
        let number = number.filter(|number| number.fract() == 0.0 && number.abs() < 1e8);
        number.map(|it| Self(it as i64)).ok_or_else(|| format!("{value} is no whole number"))
    }
}

/// The JSON without a comment above it or a code fence round it.
fn body(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        match text.split_once('\n') {
            Some((line, rest)) if line.starts_with("//") || line.starts_with("```") => text = rest,
            _ => return text,
        }
    }
}

pub(super) fn is_json(text: &str) -> bool {
    let text = body(text);
    let opens_object = |text: &str| {
        text.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with(['"', '“', '}']))
    };
    let inside = text.strip_prefix('[').map(str::trim_start);
    opens_object(text) || inside.is_some_and(|it| opens_object(it) || it.starts_with('"'))
}

pub(super) fn drafts(text: &str) -> Result<Vec<Draft>, ReadError> {
    let skipped = text[..text.len() - body(text).len()].matches('\n').count();
    let text = &("\n".repeat(skipped) + body(text).trim_end().trim_end_matches("```"));
    let lines = Lines::of(text);
    let mut drafts = Vec::new();
    // A compendium has one table to a line.
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<Value>();
    loop {
        let rest = text.get(values.byte_offset()..).unwrap_or_default();
        let line = lines.at(text.len() - rest.trim_start().len());
        let Some(value) = values.next() else { return Ok(drafts) };
        match value.map_err(|error| malformed(&error, text))? {
            Value::Array(texts) if texts.iter().all(Value::is_string) => {
                let row =
                    |text: &str| DraftRow { line, range: None, texts: vec![html::words(text)] };
                let rows = texts.iter().filter_map(Value::as_str).map(row).collect();
                drafts.push(Draft { line, rows, ..Draft::default() });
            }
            Value::Array(tables) => drafts.extend(tables.iter().map(|it| draft(it, line))),
            // An adventure, or an export of several tables.
            other => match other["tables"].as_array() {
                Some(tables) => drafts.extend(tables.iter().map(|it| draft(it, line))),
                None => drafts.push(draft(&other, line)),
            },
        }
    }
}

fn malformed(error: &serde_json::Error, text: &str) -> ReadError {
    let line = error.line().max(1);
    let has_curly_quotes = text.lines().nth(line - 1).is_some_and(|it| it.contains(['“', '”']));
    let cause = if has_curly_quotes { ", and the line has curly quotes" } else { "" };
    ReadFault::Json(format!("this is not sound JSON: {error}{cause}")).at(line)
}

fn draft(value: &Value, line: usize) -> Draft {
    let table = match RollTable::deserialize(value) {
        Ok(table) => table,
        Err(error) => {
            let cause = format!("this JSON is no RollTable: {}", excerpt(&error.to_string()));
            let name = value["name"].as_str().map(excerpt);
            return Draft { name, ..Draft::faulty(ReadFault::Json(cause).at(line)) };
        }
    };
    let mut draft = Draft {
        line,
        name: table.name.and_then(|name| Title::of(&name).name),
        drawing: Drawing::deck_if(table.replacement == Some(false)),
        ..Draft::default()
    };
    let mut reached = 0;
    for result in &table.results {
        let (min, max) = match result.range {
            Some((Some(min), max)) => (min.0, max.unwrap_or(min).0),
            _ => (reached + 1, reached + result.weight.map_or(1, |weight| weight.0)),
        };
        reached = max;
        let text = result.words();
        if max < min && result.weight == Some(Whole(0)) {
            draft.remarks.push((line, Remark::Unrollable(excerpt(&text))));
        } else if max > i64::from(i32::MAX) / 4 || min < i64::from(i32::MIN) / 4 {
            draft.fault = Some(ReadFault::NotARange(format!("{min} to {max}")).at(line));
        } else {
            draft.rows.push(DraftRow {
                line,
                range: Some(Range::closed(min, max)),
                texts: vec![text],
            });
        }
    }
    share_overlaps(&mut draft);
    choose_dice(&mut draft, table.formula.as_deref().unwrap_or_default().trim());
    fill_gaps(&mut draft);
    draft
}

/// Foundry rolls again until it hits a row, so a die that is too large stands for one that fits.
fn choose_dice(draft: &mut Draft, formula: &str) {
    let ranges = || draft.rows.iter().filter_map(|row| row.range);
    let lowest = ranges().map(|range| range.min).min().unwrap_or(1);
    let highest = ranges().map(|range| range.max).max().unwrap_or(1);
    let written = TableDice::parse(formula);
    let dice = written.clone().or_else(|| TableDice::find(formula));
    draft.dice = match dice {
        Some(dice) if dice.dice().len() == 1 && dice.highest() > highest && lowest <= 1 => {
            TableDice::one_die(dice.lowest(), highest)
        }
        None if !formula.is_empty() => TableDice::spanning(lowest, highest),
        dice => dice,
    };
    if let Some(dice) = draft.dice.as_ref().filter(|&dice| Some(dice) != written.as_ref()) {
        let remark = Remark::DiceInsteadOf { dice: dice.to_string(), formula: excerpt(formula) };
        draft.remarks.push((draft.line, remark));
    }
}

/// A roll that hits no result is made again. The other rows keep their numbers.
fn fill_gaps(draft: &mut Draft) {
    let Some(dice @ TableDice::Sum { .. }) = &draft.dice else { return };
    let mut ranges: Vec<_> = draft.rows.iter().filter_map(|row| row.range).collect();
    ranges.sort_by_key(|range| range.min);
    // A d66 has gaps of its own.
    let is_digits = dice
        .as_digits()
        .is_some_and(|digits| ranges.first().is_some_and(|it| it.min >= digits.lowest()));
    let ends = std::iter::once(dice.lowest() - 1).chain(ranges.iter().map(|range| range.max));
    let starts = ranges.iter().map(|range| range.min).chain([dice.highest() + 1]);
    let gaps = ends.zip(starts).map(|(end, start)| Range::closed(end + 1, start - 1));
    let gaps: Vec<_> = gaps.filter(|gap| gap.min <= gap.max).collect();
    let missed: u64 = gaps.iter().map(|gap| gap.max.abs_diff(gap.min) + 1).sum();
    // With more gaps than results, the formula is more likely wrong.
    if gaps.is_empty() || is_digits || missed * 2 > dice.total_count() {
        return;
    }
    let again = format!("[[{}]]", draft.name.as_deref().unwrap_or("#^"));
    let shown: Vec<_> = gaps.iter().map(|gap| written(gap.min, gap.max)).collect();
    draft.remarks.push((draft.line, Remark::RollAgain(crate::names::listing(&shown))));
    let row = |gap| DraftRow { line: draft.line, range: Some(gap), texts: vec![again.clone()] };
    draft.rows.extend(gaps.into_iter().map(row));
}

/// Foundry gives every result whose range holds the roll.
fn share_overlaps(draft: &mut Draft) {
    let mut ranges: Vec<_> = draft.rows.iter().filter_map(|row| row.range).collect();
    ranges.sort_by_key(|range| range.min);
    let overlaps = ranges.windows(2).any(|pair| pair[1].min <= pair[0].max);
    let length: usize = draft.rows.iter().map(|row| row.texts[0].len()).sum();
    let is_small =
        ranges.len() <= MOST_OVERLAPPING && length * ranges.len() <= 16 * super::MOST_BYTES;
    if !overlaps || !is_small || ranges.iter().any(|range| range.max < range.min) {
        return;
    }
    let starts: BTreeSet<_> = ranges.iter().flat_map(|range| [range.min, range.max + 1]).collect();
    let row = |(&min, &next): (&i64, &i64)| {
        let holds = |row: &&DraftRow| row.range.is_some_and(|it| (it.min..=it.max).contains(&min));
        let texts: Vec<_> = draft.rows.iter().filter(holds).map(|row| &*row.texts[0]).collect();
        let range = Some(Range::closed(min, next - 1));
        (!texts.is_empty()).then(|| DraftRow {
            line: draft.line,
            range,
            texts: vec![texts.join("; ")],
        })
    };
    draft.rows = starts.iter().zip(starts.iter().skip(1)).filter_map(row).collect();
}

impl TableResult {
    fn words(&self) -> String {
        let mut parts: Vec<_> = [&self.name, &self.text, &self.description]
            .into_iter()
            .flatten()
            .map(|text| without_references(&with_plain_rolls(&html::words(text))))
            .filter(|text| !text.is_empty())
            .collect();
        parts.dedup();
        let mut kinds = [&self.collection, &self.document_collection, &self.document_uuid]
            .into_iter()
            .flatten();
        match parts.first() {
            Some(name) if kinds.any(|kind| names_table(kind)) => table_link(name),
            _ => parts.join(": "),
        }
    }
}

/// Whether a collection or a reference is of tables, as `RollTable.a1b2` and `world.treasure-tables` are.
fn names_table(kind: &str) -> bool {
    kind.split('.').any(|part| part == "RollTable") || kind.ends_with("tables")
}

fn table_link(name: &str) -> String {
    format!("[[{}]]", Title::of(name).name.as_deref().unwrap_or(name))
}

/// The words in `{…}` at the start of `text`, and what follows them.
fn label(text: &str) -> Option<(&str, &str)> {
    text.strip_prefix('{')?.split_once('}')
}

/// `[[/r 2d6 # rats]]{some rats}` becomes `[[2d6]] (some rats)`.
fn with_plain_rolls(mut text: &str) -> String {
    let mut plain = String::new();
    while let Some((before, rest)) = text.split_once("[[/")
        && let Some((command, after)) = rest.split_once("]]")
    {
        let (verb, formula) = command.split_once(' ').unwrap_or((command, ""));
        let formula = formula.split('#').next().unwrap_or(formula).trim();
        let is_roll =
            ["r", "roll", "gmr", "gmroll", "br", "broll", "blindroll", "pr", "sr"].contains(&verb);
        plain.push_str(before);
        plain.push_str(&if is_roll { format!("[[{formula}]]") } else { command.to_owned() });
        let (words, after) = label(after).unwrap_or(("", after));
        if !words.is_empty() && words != formula {
            plain.extend([" (", words, ")"]);
        }
        text = after;
    }
    plain + text
}

/// `@UUID[Item.a1b2]{Rope}` becomes `Rope`, and a reference to a table becomes a link.
fn without_references(mut text: &str) -> String {
    let mut plain = String::new();
    while let Some((before, rest)) = text.split_once('@') {
        plain.push_str(before);
        let (kind, bracketed) =
            rest.split_at(rest.bytes().take_while(u8::is_ascii_alphabetic).count());
        let Some((target, after)) = bracketed.strip_prefix('[').and_then(|it| it.split_once(']'))
        else {
            plain.push('@');
            text = rest;
            continue;
        };
        let (name, after) = label(after).unwrap_or((target, after));
        let is_table = names_table(kind) || names_table(target);
        plain.push_str(&if is_table { table_link(name) } else { name.to_owned() });
        text = after;
    }
    plain + text
}
