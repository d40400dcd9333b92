//! Finding the lines at which the areas of a note begin.

use std::collections::HashMap;

use super::label::{self, Label, Mark};
use super::note::{Format, Kind, Line, Note};
use super::numbering::{self, Certainty, RunIn, Weight};
use super::pages;
use crate::import::stat_block;

/// The line that opens an area.
pub(super) struct Start {
    pub line: usize,
    pub label: Option<Label>,
    pub name: String,
    /// What the line says besides the key and the name.
    pub text: String,
}

impl From<RunIn> for Start {
    fn from(RunIn { line, label, name, text, .. }: RunIn) -> Self {
        Self { line, label: Some(label), name, text }
    }
}

impl Start {
    /// A remark in brackets is for the referee, so it goes from the name into the text.
    pub fn titled(line: usize, label: Option<Label>, title: &str) -> Self {
        let end = title.find(" (").filter(|_| title.ends_with(')')).unwrap_or(title.len());
        let name = title[..end].trim_end_matches(['.', ':']).to_owned();
        Self { line, label, name, text: title[end..].trim().to_owned() }
    }
}

struct Heading {
    line: usize,
    depth: usize,
    title: String,
    /// Its place among the headings.
    parent: Option<usize>,
}

fn headings(lines: &[Line]) -> Vec<Heading> {
    let mut found: Vec<Heading> = Vec::new();
    for (place, line) in lines.iter().enumerate() {
        let Some(depth) = line.depth() else { continue };
        let mut parent = found.len().checked_sub(1);
        while let Some(above) = parent.map(|it| &found[it]).filter(|it| it.depth >= depth) {
            parent = above.parent;
        }
        found.push(Heading { line: place, depth, title: line.title(), parent });
    }
    found
}

/// The areas that have keys of their own, and how sure that is.
pub(super) fn numbered(note: &Note) -> (Vec<Start>, Certainty) {
    let run_ins = numbering::run_ins(&note.lines);
    let headed = numbered_headings(&headings(&note.lines));
    let (key, certainty) = numbering::key(&note.lines, run_ins.clone());
    let is_chapter = |start: &Start| {
        start.label.as_ref().is_some_and(Label::is_letter)
            || label::introduces_areas(&start.name)
            || (label::is_about_the_adventure(&start.name) && start.line == headed[0].line)
    };
    let is_outweighed = certainty == Certainty::Likely
        && key.len() > 1
        && (headed.iter().filter(|it| is_chapter(it)).count() * 2 >= headed.len()
            || (headed.len() == 1 && key[0].weight == Weight::BoldKey));
    if headed.is_empty() || is_outweighed {
        return (key.into_iter().map(Start::from).collect(), certainty);
    }
    (with_strays(headed, run_ins), Certainty::Likely)
}

fn numbered_headings(headings: &[Heading]) -> Vec<Start> {
    let mut labels: Vec<_> = headings.iter().map(|it| label::of_title(&it.title)).collect();
    // A number with no mark after it is a count, as in `6 Goblins`, unless others go with it.
    let loose: Vec<_> = (0..labels.len())
        .filter_map(|place| Some((place, labels[place].as_ref()?.0.clone())))
        .collect();
    for (nth, (place, own)) in loose.iter().enumerate().filter(|(_, it)| it.1.mark == Mark::None) {
        let near = &loose[nth.saturating_sub(4)..loose.len().min(nth + 5)];
        let has_neighbour = near.iter().any(|(other, label)| {
            other != place
                && headings[*other].depth == headings[*place].depth
                && label.number.abs_diff(own.number) <= 2
        });
        if !has_neighbour && !own.is_hex() && own.series.is_empty() && !own.is_part() {
            labels[*place] = None;
        }
    }
    // Of numbers under numbers, the outer are chapters or else the inner are steps.
    let outer_of = |place: usize| {
        let (own, _) = labels[place].as_ref()?;
        let mut ancestors =
            std::iter::successors(headings[place].parent, |&it| headings[it].parent);
        let (outer, (label, _)) = ancestors.find_map(|it| Some((it, labels[it].as_ref()?)))?;
        let is_part = !label.is_letter()
            && own.key.starts_with(&label.key)
            && (own.is_part() || !own.series.is_empty());
        (!is_part).then_some(outer)
    };
    let outers: Vec<_> = (0..labels.len()).map(outer_of).collect();
    let inner = (0..labels.len())
        .filter(|&it| {
            outers[it].is_some() && labels[it].as_ref().is_some_and(|it| !it.0.is_letter())
        })
        .count();
    let outer =
        (0..labels.len()).filter(|&it| labels[it].is_some() && outers[it].is_none()).count();
    let mut is_area: Vec<_> = labels.iter().map(Option::is_some).collect();
    for (place, outer_place) in
        outers.iter().enumerate().filter_map(|(place, it)| Some((place, (*it)?)))
    {
        let is_chapter = inner > outer
            || labels[outer_place]
                .as_ref()
                .is_some_and(|(label, name)| label.is_letter() || label::introduces_areas(name));
        is_area[if is_chapter { outer_place } else { place }] = false;
    }
    let start = |place: usize| {
        let (label, name) = labels[place].clone().filter(|_| is_area[place])?;
        let is_chapter =
            inner > outer && outers[place].is_none() && label::is_about_the_adventure(name);
        (!is_chapter).then(|| Start::titled(headings[place].line, Some(label), name))
    };
    (0..labels.len()).filter_map(start).collect()
}

/// Adds the areas that were typed in bold among headings, where their numbers fill a gap.
fn with_strays(headed: Vec<Start>, run_ins: Vec<RunIn>) -> Vec<Start> {
    let number = |start: &Start| start.label.as_ref().map_or(0, |label| label.number);
    let is_marked = |it: &RunIn| it.weight == Weight::BoldKey && it.label.mark != Mark::None;
    let mut strays = run_ins.into_iter().filter(is_marked).peekable();
    let mut all: Vec<Start> = Vec::new();
    for next in headed {
        while let Some(stray) = strays.next_if(|it| it.line < next.line) {
            let wanted = all.last().map_or(0, number) + 1;
            if stray.label.number == wanted && wanted < number(&next) {
                all.push(stray.into());
            }
        }
        all.push(next);
    }
    // After the last heading, only those that carry straight on.
    for stray in strays {
        if Some(stray.label.number) != all.last().map(|last| number(last) + 1) {
            break;
        }
        all.push(stray.into());
    }
    all
}

/// The areas of a note that has no numbers.
pub(super) fn unnumbered(note: &mut Note) -> Vec<Start> {
    let mut starts = named_headings(&note.lines);
    if starts.len() < 2 && note.format == Format::Plain {
        pages::mark_names(note.lines.get_mut(1..).unwrap_or_default());
        starts = named_headings(&note.lines);
    }
    if starts.len() < 2 {
        starts = bold_names(&note.lines);
    }
    if starts.len() < 2 { Vec::new() } else { starts }
}

fn named_headings(lines: &[Line]) -> Vec<Start> {
    let headings = headings(lines);
    let body = |place: usize| {
        let end = headings.get(place + 1).map_or(lines.len(), |next| next.line);
        lines[headings[place].line + 1..end].iter().filter(|line| !line.is_blank())
    };
    let is_only_title = headings.iter().filter(|it| it.depth == 1).count() == 1;
    let mut is_aside = vec![false; headings.len()];
    let mut is_place = vec![false; headings.len()];
    for (place, heading) in headings.iter().enumerate() {
        let is_title = place == 0 && heading.depth == 1 && is_only_title;
        let is_over_areas = label::introduces_areas(&heading.title);
        is_aside[place] = !is_title
            && !is_over_areas
            && (label::is_about_the_adventure(&heading.title)
                || heading.parent.is_some_and(|it| is_aside[it]));
        let is_monster = body(place).take(2).any(|line| {
            stat_block::start(&line.text)
                .is_some_and(|at| !line.text[..at].contains(char::is_alphabetic))
        });
        let is_table = body(place).next().is_some_and(|line| line.kind == Kind::RandomTable);
        is_place[place] = !(is_aside[place] || is_title || is_over_areas || is_monster || is_table);
    }
    let is_listed = |place: usize| {
        is_place[place]
            && headings[place].parent.is_some_and(|it| label::introduces_areas(&headings[it].title))
    };
    let has_list = (0..headings.len()).any(is_listed);
    let mut at_depth: HashMap<usize, usize> = HashMap::new();
    for place in (0..headings.len()).filter(|&it| is_place[it]) {
        *at_depth.entry(headings[place].depth).or_default() += 1;
    }
    let depth = at_depth
        .iter()
        .max_by_key(|&(&depth, &count)| (count, std::cmp::Reverse(depth)))
        .map(|it| *it.0);
    let mut is_inside = vec![false; headings.len()];
    let mut starts = Vec::new();
    for (place, heading) in headings.iter().enumerate() {
        let has_places = headings
            .get(place + 1)
            .is_some_and(|next| next.parent == Some(place) && is_place[place + 1]);
        let is_boxed =
            !has_places && body(place).next().is_some_and(|line| line.text.starts_with('>'));
        let is_chosen =
            is_boxed || if has_list { is_listed(place) } else { Some(heading.depth) == depth };
        is_inside[place] = heading.parent.is_some_and(|it| is_inside[it]);
        if is_place[place] && is_chosen && !is_inside[place] {
            is_inside[place] = true;
            starts.push(Start::titled(heading.line, None, &heading.title));
        }
    }
    starts
}

/// Paragraphs that open with the name of a place in bold.
fn bold_names(lines: &[Line]) -> Vec<Start> {
    let mut starts = Vec::new();
    let mut is_aside = false;
    for (place, line) in lines.iter().enumerate() {
        if line.depth().is_some() {
            is_aside = label::is_about_the_adventure(&line.title());
        } else if let Some((name, text)) = numbering::bold_start(&line.text)
            && line.kind == Kind::Text
            && !is_aside
            && !label::is_about_the_adventure(&name)
            && !pattern!(r"(?i)^(north|south|east|west|secret|read|ac\b|hd\b|armou?r|hit )")
                .is_match(&name)
            && stat_block::start(&line.text).is_none()
        {
            starts.push(Start { text: text.to_owned(), ..Start::titled(place, None, &name) });
        }
    }
    if starts.len() < 3 { Vec::new() } else { starts }
}
