//! Stat blocks laid out as tables, rewritten with one field to a line.

use super::labels::{self, Label};
use super::markdown::Line;

/// Below any heading of the document's own.
const HEADING: &str = "#######";

struct Row {
    number: usize,
    cells: Vec<String>,
}

impl Row {
    fn label(&self) -> Option<Label> {
        labels::of_cell(self.cells.first()?)
    }

    fn line(&self, text: String) -> Line {
        Line { number: self.number, text }
    }

    /// The cells after the first.
    fn values(&self) -> Vec<&str> {
        self.cells.iter().skip(1).map(String::as_str).filter(|cell| !cell.is_empty()).collect()
    }
}

fn field(label: &str, value: &str) -> String {
    format!("{}: {value}", label.trim_end_matches(':'))
}

/// Bars, tabs or wide spaces part the cells.
fn cells(line: &str) -> Option<Vec<String>> {
    let cells: Vec<&str> = if line.contains('|') {
        let inner = line.strip_prefix('|').unwrap_or(line);
        inner.strip_suffix('|').unwrap_or(inner).split('|').collect()
    } else if line.contains('\t') {
        line.split('\t').collect()
    } else {
        let cells: Vec<_> = line.split("  ").filter(|cell| !cell.trim().is_empty()).collect();
        cells.first().and_then(|first| labels::of_cell(first)).filter(|_| cells.len() > 1)?;
        cells
    };
    Some(cells.iter().map(|cell| cell.trim().to_owned()).collect())
}

pub(super) fn unfold(lines: Vec<Line>) -> Vec<Line> {
    let mut unfolded: Vec<Line> = Vec::new();
    let mut table: Vec<Row> = Vec::new();
    for line in lines.into_iter().chain([Line { number: 0, text: String::new() }]) {
        match cells(&line.text) {
            Some(_) if line.text.chars().all(|c| "|-: ".contains(c)) => {}
            Some(cells) => table.push(Row { number: line.number, cells }),
            None => {
                if !table.is_empty() {
                    let rewritten = by_row(&table).or_else(|| by_column(&table, &mut unfolded));
                    unfolded.extend(
                        rewritten.unwrap_or_else(|| table.iter().filter_map(pairs).collect()),
                    );
                    table.clear();
                }
                unfolded.push(line);
            }
        }
    }
    for line in &mut unfolded {
        line.text = line.text.split_whitespace().collect::<Vec<_>>().join(" ");
    }
    unfolded
}

/// A row of one block: labels and values by turns, or whole fields.
fn pairs(row: &Row) -> Option<Line> {
    let mut cells = row.cells.iter().filter(|cell| !cell.is_empty()).peekable();
    let mut parts = Vec::new();
    while let Some(cell) = cells.next() {
        let is_label = labels::of_cell(cell).is_some() || cell.ends_with(':');
        match cells.next_if(|_| is_label) {
            Some(value) => parts.push(field(cell, value)),
            None => parts.push(cell.clone()),
        }
    }
    let text = parts.join("; ");
    let is_caption =
        pattern!(r"(?i)^(stat|statistic|attribute|field|property)s?; values?$").is_match(&text);
    (!is_caption).then(|| row.line(text))
}

/// The labels are the header, and each row is a monster.
fn by_row(table: &[Row]) -> Option<Vec<Line>> {
    let (header, rows) = table.split_first()?;
    let labels: Vec<_> = header.cells.iter().map(|cell| labels::of_cell(cell)).collect();
    let has_neighbours = labels.windows(2).any(|pair| pair.iter().all(Option::is_some));
    if !labels.contains(&Some(Label::Ac)) || !has_neighbours {
        return None;
    }
    let mut lines = Vec::new();
    for row in rows {
        let mut notes = Vec::new();
        for (index, ((heading, label), cell)) in
            header.cells.iter().zip(&labels).zip(&row.cells).enumerate()
        {
            match label {
                _ if cell.is_empty() => {}
                Some(_) => lines.push(row.line(field(heading, cell))),
                None if index == 0 => lines.push(row.line(format!("{HEADING} {cell}"))),
                None => notes.push(row.line(format!("- {}", field(heading, cell)))),
            }
        }
        lines.append(&mut notes);
    }
    Some(lines)
}

/// The labels are the first column, and each other column is a monster.
fn by_column(table: &[Row], above: &mut Vec<Line>) -> Option<Vec<Line>> {
    let values_of = |label| table.iter().find(|row| row.label() == Some(label)).map(Row::values);
    let armour = values_of(Label::Ac)?;
    let dice = values_of(Label::Hd)?;
    let width = armour.len().max(dice.len());
    let holds_labels = armour
        .iter()
        .chain(&dice)
        .any(|cell| labels::of_cell(cell).is_some() || labels::at(cell, 0).is_some());
    let is_figure = |cell: &&str| !cell.starts_with(['(', '[']);
    if !(2..=32).contains(&width) || holds_labels || !armour.iter().chain(&dice).all(is_figure) {
        return None;
    }
    let header = table.first().filter(|row| row.label().is_none());
    let mut names: Vec<String> = match header {
        Some(header) => header.cells.clone(),
        None => above.last().map_or(Vec::new(), |line| {
            line.text.split("  ").map(|name| name.trim().to_owned()).collect()
        }),
    };
    names.retain(|name| !name.is_empty());
    if names.len() < width {
        names = (1..=width).map(|number| number.to_string()).collect();
    } else if header.is_none() {
        above.pop();
    }
    let title = above.iter().rev().take(12).map(|line| &line.text).find(|text| {
        text.starts_with('#') || (!text.is_empty() && text.len() < 40 && !text.ends_with('.'))
    });
    let title = title.map_or("", |title| title.trim_start_matches(['#', ' ']));
    // A title such as `Newt, Giant (and Huge)` lists the columns itself.
    let lists_them = names.iter().any(|name| name != title && title.contains(name));
    let title = title.split([',', '(']).next().filter(|_| lists_them).unwrap_or(title).trim();
    let mut lines = Vec::new();
    for (column, name) in names[names.len() - width..].iter().enumerate() {
        let is_whole = title.is_empty()
            || format!(" {name}").to_lowercase().contains(&format!(" {title}").to_lowercase());
        let name = if is_whole { name.clone() } else { format!("{title}, {name}") };
        lines.push(table[0].line(format!("{HEADING} {name}")));
        let mut notes = Vec::new();
        for row in table.iter().skip(header.is_some().into()) {
            let label = row.cells.first().map_or("", String::as_str);
            match row.values()[..] {
                [] => {}
                // One value is printed across all the columns.
                [shared] => {
                    lines.push(row.line(field(label, shared.trim_matches(['–', '—', ' ']))))
                }
                ref values if values.len() == width => {
                    lines.push(row.line(field(label, values[column])))
                }
                ref values => notes.push(row.line(format!(
                    "- Unmatched columns ({}): {}",
                    label.trim_end_matches(':'),
                    values.join(" / ")
                ))),
            }
        }
        lines.append(&mut notes);
    }
    Some(lines)
}
