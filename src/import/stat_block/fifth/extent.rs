//! Where each block of a document begins and ends, and what it is called.

use super::super::{BREAK, Found};
use super::fields::{self, Label};
use super::lines::Line;
use super::{Placed, entries};

/// How far below its AC a block's other figures are looked for. Scores may take three lines each.
const MOST_FIGURE_LINES: usize = 100;
/// How far above its figures a heading may stand and still name it.
const MOST_DESCRIPTION_LINES: usize = 40;

pub(super) struct Printed<'a> {
    pub name: String,
    pub about: String,
    /// Such as `Small humanoid, neutral evil`. It may be empty.
    pub type_line: String,
    /// From its AC on.
    pub lines: &'a [Line],
    /// In the document.
    first_index: usize,
}

impl Printed<'_> {
    pub fn placed(&self) -> Placed {
        let head = [&self.about, &self.type_line].into_iter().filter(|it| !it.is_empty()).cloned();
        let mut parts: Vec<_> = [self.name.clone()].into_iter().chain(head).collect();
        parts.extend(self.lines.iter().map(Line::written));
        parts.dedup_by(|one, other| one.is_empty() && other.is_empty());
        let text = parts.join(&format!(" {BREAK} ")).trim().to_owned();
        let first = self.lines.first().map_or(self.first_index, |line| line.index);
        let last = self.lines.last().map_or(first, |line| line.index);
        let found = Found { line_number: first + 1, name: self.name.clone(), text };
        Placed { lines: self.first_index..last + 1, found }
    }
}

pub(super) fn is_type_line(text: &str) -> bool {
    pattern!(
        r"(?i)^(tiny|small|medium|large|huge|gargantuan)( (or|to) \w+)? (swarm of |\w+( \w+)?( ?\(|,)|(aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosity|ooze|plant|undead)$)"
    )
    .is_match(text)
}

fn is_armour(text: &str) -> bool {
    text.starts_with(['A', 'a']) && fields::label_at_start(text) == Some(Label::Ac)
}

pub(super) fn is_figure(text: &str) -> bool {
    text.is_empty() || is_armour(text) || is_type_line(text)
}

/// Whether the lines from an AC on have figures that only 5e prints.
fn is_fifth(above: &[Line], lines: &[Line]) -> bool {
    let joined = |lines: &[Line]| lines.iter().map(|it| &*it.text).collect::<Vec<_>>().join(" ");
    let text = joined(&lines[..lines.len().min(MOST_FIGURE_LINES)]);
    let has_rating = pattern!(r"(?i)\b(challenge( rating)?|cr):? [\d½¼⅛]").is_match(&text);
    let has_scores = pattern!(r"(?i)\bstr(ength)?\b.{0,40}\bdex(terity)?\b").is_match(&text);
    let has_dice = pattern!(r"(?i)\b(hit points|hp):? \d+ ?\(\d+d\d").is_match(&text);
    let has_speed = pattern!(r"(?i)\bspeed:? \d+ ?f(ee)?t").is_match(&text);
    let old_school = pattern!(r"\b(HD|LV|THAC0|Hit Dice|Level:)");
    let is_old_school = old_school.is_match(&text)
        || old_school.is_match(&joined(&above[above.len().saturating_sub(3)..]));
    let marks = [has_rating, has_scores, has_dice, has_speed].into_iter().filter(|&it| it).count();
    !text.contains("flat-footed") && marks >= if is_old_school { 4 } else { 2 }
}

pub(super) fn blocks<'a>(lines: &'a [Line], is_end: &dyn Fn(&str) -> bool) -> Vec<Printed<'a>> {
    let armours: Vec<_> = (0..lines.len()).filter(|&at| is_armour(&lines[at].text)).collect();
    let mut starts = Vec::new();
    let mut free = 0;
    for (nth, &at) in armours.iter().enumerate() {
        let next = armours.get(nth + 1).copied().unwrap_or(lines.len());
        if is_fifth(&lines[..at], &lines[at..next]) {
            starts.push((head(lines, free, at), at));
            free = at + 1;
        }
    }
    let limits: Vec<_> = starts.iter().skip(1).map(|it| it.0.first).chain([lines.len()]).collect();
    let printed = |((head, at), limit): ((Head, usize), usize)| {
        let own = &lines[at..limit];
        let length = length(own, &lines[head.first], is_end);
        let Head { first, name, about, type_line } = head;
        Printed { name, about, type_line, lines: &own[..length], first_index: lines[first].index }
    };
    starts.into_iter().zip(limits).map(printed).collect()
}

struct Head {
    first: usize,
    name: String,
    about: String,
    type_line: String,
}

/// What stands above the AC at `at`, from `free` on.
fn head(lines: &[Line], free: usize, at: usize) -> Head {
    let filled = |end: usize| (free..end).rev().filter(|&it| !lines[it].is_blank());
    let words = |from: usize, to: usize| {
        let written =
            lines[from..to].iter().filter(|it| !it.is_blank()).map(|it| match &it.title {
                Some(title) => format!("{title}. {}", it.text),
                None => it.text.clone(),
            });
        written.collect::<Vec<_>>().join(" ")
    };
    let typed = filled(at)
        .take(3)
        .take_while(|&it| lines[it].heading.is_none() || is_type_line(&lines[it].text))
        .find(|&it| is_type_line(&lines[it].text))
        .unwrap_or(at);
    let is_name = |line: &Line| {
        line.heading.is_some()
            || line.title.is_some() && line.text.is_empty()
            || line.title.is_none()
                && line.text.split(' ').count() <= 8
                && !line.text.ends_with(['.', ',', ';', '!', '?'])
    };
    let heading = || {
        let nearest =
            filled(typed).take(MOST_DESCRIPTION_LINES).find(|&it| lines[it].heading.is_some());
        nearest.filter(|&it| entries::section(&lines[it].text).is_none())
    };
    let is_label = |at: usize| {
        pattern!(r"(?i)^(stats?|statistics|stat ?block|game statistics):?$")
            .is_match(&lines[at].text)
    };
    let named = filled(typed).find(|&it| !is_label(it)).filter(|&it| is_name(&lines[it]));
    let named = named.or_else(heading);
    let name = named.map_or("", |it| lines[it].title.as_deref().unwrap_or(&lines[it].text));
    let name = pattern!(r"(?i)^(name|title): ").replace(name, "").replace(['"', '“', '”'], "'");
    Head {
        first: named.unwrap_or(typed),
        name: name.trim_end_matches(':').to_owned(),
        about: named.map(|it| words(it + 1, typed)).unwrap_or_default(),
        type_line: words(typed, at),
    }
}

/// Where a block of another sort begins, which must not pass for this one's text.
fn other_block(lines: &[Line]) -> Option<usize> {
    let figures = pattern!(
        r"^(Armou?r Class:? -?\d|AC:? -?\d+( ?\[\d+\])?$)|\b(AC|Armou?r Class):? -?\d.{0,40}\b(HD|Hit Dice|Hit Points|HP):? \d|\bHD:? \d.{0,40}\bAC:? -?\d"
    );
    let has_figures = |line: &Line| {
        (line.text.contains("AC") || line.text.contains("Class")) && figures.is_match(&line.text)
    };
    let at = (1..lines.len()).find(|&at| has_figures(&lines[at]))?;
    let has_own_name =
        lines[at].title.is_some() || fields::label_at_start(&lines[at].text).is_none();
    Some(if has_own_name { at } else { head(lines, 1, at).first })
}

/// How many of the lines, from its AC on, are the block's own.
fn length(lines: &[Line], first: &Line, is_end: &dyn Fn(&str) -> bool) -> usize {
    let is_boxed = lines[0].is_quoted || first.depth > 0;
    let ends = |at: usize| {
        let line = &lines[at];
        let above = &lines[at - 1];
        let is_other_heading = line.heading.is_some_and(|level| {
            entries::section(&line.text).is_none()
                && fields::label_at_start(&line.text).is_none()
                && first.heading.is_none_or(|own| level <= own)
        });
        let leaves_quote = lines[0].is_quoted && !line.is_quoted && above.is_blank();
        let is_about_the_room = || {
            let start = line.title.as_deref().unwrap_or(&line.text);
            pattern!(r"^(Treasure|Exits?|Development)s?($|[.:])").is_match(start)
                && above.is_blank()
        };
        is_other_heading
            || line.depth < first.depth
            || !line.is_blank() && leaves_quote
            || !is_boxed && (is_about_the_room() || is_end(&line.written()))
    };
    let end = (1..lines.len()).find(|&at| ends(at)).unwrap_or(lines.len());
    let end = other_block(&lines[..end]).unwrap_or(end);
    lines[..end].iter().rposition(|line| !line.is_blank()).map_or(1, |last| last + 1)
}
