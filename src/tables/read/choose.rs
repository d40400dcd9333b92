//! Which drafts of a text become its tables, and what is said of the rest.

use std::collections::HashSet;

use super::Reading;
use super::naming::{self, Labels};
use crate::names::fold;
use crate::tables::draft::{Draft, Standing};
use crate::tables::error::{ReadError, ReadFault};
use crate::tables::link::Link;
use crate::tables::range::written;
use crate::tables::remark::{Reason, Remark};
use crate::tables::table_dice::TableDice;
use crate::tables::template::links;
use crate::tables::{Table, loops};

/// Short rows are filled out with empty cells, so a few bytes could otherwise ask for gigabytes.
const MOST_CELLS: usize = 8_000_000;

/// Among more lists than these, a doubtful one is only more of the text.
const FEW_LISTS: usize = 3;

struct Candidate {
    line: usize,
    labels: Labels,
    standing: Standing,
    table: Result<Table, ReadError>,
    remarks: Vec<(usize, Remark)>,
}

impl Candidate {
    fn of(mut draft: Draft) -> Self {
        let line = draft.line;
        let labels = Labels::of(&draft);
        let standing = draft.standing;
        let mut remarks = std::mem::take(&mut draft.remarks);
        let named = [draft.dice.clone(), draft.hint.clone()];
        let has_open_end =
            draft.rows.iter().any(|row| row.range.is_some_and(|it| it.open.is_some()));
        let name = draft.name.take().unwrap_or_default();
        let table = draft.finish(name);
        if let Ok(table) = &table {
            let is_named = named[0].is_some() || named[1].as_ref() == Some(&table.dice);
            let remark = match is_named {
                true if has_open_end => None,
                true => rows_past_the_dice(table),
                false => Some(Remark::DiceFromSpan(table.dice())).filter(|_| {
                    TableDice::one_die(1, table.dice.highest()).as_ref() != Some(&table.dice)
                }),
            };
            remarks.extend(remark.map(|remark| (line, remark)));
        }
        Self { line, labels, standing, table, remarks }
    }

    fn is_sound(&self, standing: fn(Standing) -> bool) -> bool {
        self.table.is_ok() && standing(self.standing)
    }

    /// Why it is not among the tables.
    fn remark(&self) -> (usize, Remark) {
        let name = self.labels.nearest();
        match (self.standing, &self.table) {
            (Standing::Doubtful(reason) | Standing::Other(reason), _) => {
                (self.line, Remark::PassedOver { name, reason })
            }
            (_, Err(error)) => (error.line(), Remark::Faulty { name, fault: error.fault.clone() }),
            (_, Ok(_)) => (self.line, Remark::PassedOver { name, reason: Reason::Prose }),
        }
    }
}

fn rows_past_the_dice(table: &Table) -> Option<Remark> {
    let first = table.rows.iter().find(|row| row.min > table.dice.highest())?;
    let range = written(first.min, table.rows.last()?.max);
    Some(Remark::PastTheDice { dice: table.dice(), range })
}

pub(super) fn tables(drafts: Vec<Draft>, fallback_name: &str) -> Result<Reading, ReadError> {
    let mut candidates = Vec::new();
    let mut cells = 0_usize;
    for draft in drafts {
        cells = cells.saturating_add(draft.width().saturating_mul(draft.rows.len()));
        if cells > MOST_CELLS {
            return Err(ReadFault::Limit { what: "cells", most: MOST_CELLS }.at(draft.line));
        }
        let candidate = Candidate::of(draft);
        match candidate.table {
            Err(error) if matches!(error.fault, ReadFault::Limit { .. }) => return Err(error),
            _ => candidates.push(candidate),
        }
    }
    promote_linked(&mut candidates);
    let is_wanted = wanted(&candidates)?;
    let (mut kept, passed): (Vec<_>, Vec<_>) =
        candidates.into_iter().partition(|it| it.is_sound(is_wanted));
    // A roll on the file takes its first table, which should be one that was written to be rolled on.
    let first_table = kept.iter().position(|it| it.standing == Standing::Table);
    kept.rotate_left(first_table.unwrap_or(0));
    let has_dice = first_table.is_some();

    let mut remarks: Vec<_> = passed.iter().map(Candidate::remark).collect();
    let passed_over = remarks.first().map(|(line, remark)| format!("line {line}: {remark}"));
    let labels: Vec<_> = kept.iter().map(|it| &it.labels).collect();
    let names = naming::names(&labels, fallback_name);
    let lines: Vec<_> = kept.iter().map(|it| it.line).collect();
    let mut tables = Vec::new();
    for (candidate, name) in kept.into_iter().zip(names) {
        let mut table = candidate.table?;
        remarks.extend(candidate.remarks);
        match candidate.standing {
            Standing::Table => {}
            Standing::Likely if !has_dice && passed.is_empty() => {}
            _ => remarks.push((candidate.line, Remark::NoDice(name.given.clone()))),
        }
        table.name = name.given;
        table.aliases.extend(name.aliases);
        tables.push(table);
    }
    if let Some(cycle) = loops::endless(&tables) {
        let names = cycle.iter().map(|&place| tables[place].name.clone()).collect();
        return Err(ReadFault::Loop(names).at(lines[cycle[0]]));
    }
    remarks.sort_by_key(|(line, _)| *line);
    let remarks = remarks.iter().map(|(line, remark)| format!("line {line}: {remark}")).collect();
    Ok(Reading { tables, remarks, passed_over })
}

/// A list that calls on another of the page, or that one calls on, is a table whatever it looks like.
fn promote_linked(candidates: &mut [Candidate]) {
    if candidates.iter().all(|it| it.standing == Standing::Table) {
        return;
    }
    let calls = |candidate: &Candidate| -> Vec<String> {
        let is_read = !matches!(candidate.standing, Standing::Other(_));
        let rows = candidate.table.iter().filter(|_| is_read).flat_map(|table| &table.rows);
        rows.flat_map(|row| links(&row.texts)).map(|link| Link::of(link).key()).collect()
    };
    let called: HashSet<_> = candidates.iter().flat_map(calls).collect();
    let names: HashSet<_> = candidates.iter().flat_map(|it| it.labels.own().map(fold)).collect();
    for candidate in candidates {
        let is_linked = candidate.labels.own().any(|name| called.contains(&fold(name)))
            || calls(candidate).iter().any(|key| names.contains(key));
        if is_linked && candidate.standing != Standing::Other(Reason::Notes) {
            candidate.standing = Standing::Table;
        }
    }
}

/// The standings to keep: the doubtful only where there is nothing better. A faulty table is never traded for a mere list.
fn wanted(candidates: &[Candidate]) -> Result<fn(Standing) -> bool, ReadError> {
    let is_table: fn(Standing) -> bool = |it| it == Standing::Table;
    let is_likely: fn(Standing) -> bool = |it| matches!(it, Standing::Table | Standing::Likely);
    let is_list: fn(Standing) -> bool = |it| it == Standing::Doubtful(Reason::Prose);
    let is_doubtful: fn(Standing) -> bool = |it| matches!(it, Standing::Doubtful(_));
    let last_resort = match candidates.len() {
        1 => is_doubtful,
        2..=FEW_LISTS => is_list,
        _ => is_likely,
    };
    for (sought, kept) in
        [(is_table, is_likely), (is_likely, is_likely), (last_resort, last_resort)]
    {
        if candidates.iter().any(|it| it.is_sound(sought)) {
            return Ok(kept);
        }
        let mut faulty = candidates.iter().filter(|it| sought(it.standing));
        if let Some(error) = faulty.find_map(|it| it.table.as_ref().err()) {
            return Err(error.clone());
        }
    }
    let Some(first) = candidates.first() else { return Err(ReadFault::NoTable.at(1)) };
    let more = match candidates.len() - 1 {
        0 => String::new(),
        more => format!(", and {more} more"),
    };
    Err(ReadFault::NoRandomTable(format!("{}{more}", first.remark().1)).at(first.line))
}
