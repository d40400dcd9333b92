//! Stat blocks that stand within a paragraph.

use crate::import::stat_block;

/// The most that one paragraph gives. Each costs a pass over the rest of it.
const MOST_IN_PARAGRAPH: usize = 24;

pub(super) struct StatLine {
    /// The words before the figures, which hold the name.
    pub lead: String,
    pub figures: String,
    /// What follows them, where that is the monster's own.
    pub notes: String,
}

/// A cheap test that spares most prose the search for figures.
pub(super) fn may_hold_one(text: &str) -> bool {
    ["AC", "Ac ", "ac ", "ac:", "rmo", "RMO", "efen"].iter().any(|mark| text.contains(mark))
}

/// A paragraph without its figures, and the stat lines that have a name before them.
pub(super) fn take(markdown: &str) -> (String, Vec<StatLine>) {
    let mut prose = String::new();
    let mut found: Vec<StatLine> = Vec::new();
    let mut rest = markdown;
    while found.len() < MOST_IN_PARAGRAPH
        && may_hold_one(rest)
        && let Some((lead, after)) =
            stat_block::start(rest).and_then(|at| rest.split_at_checked(at))
    {
        if !lead.contains(char::is_alphabetic) {
            return (prose, found);
        }
        let bracket = lead.rfind('(').filter(|&at| !lead[at..].contains(')'));
        let (figures, after) = after.split_at(if bracket.is_some() {
            bracket_end(after)
        } else {
            sentence_end(after)
        });
        let lead = &lead[..bracket.unwrap_or(lead.len())];
        rest = after.strip_prefix(')').unwrap_or(after);
        let is_entry = bracket.is_none() && stat_block::start(rest).is_none();
        let notes = if is_entry { rest } else { "" };
        found.push(StatLine { lead: lead.into(), figures: figures.into(), notes: notes.into() });
        prose.push_str(lead);
    }
    (prose + rest, found)
}

fn bracket_end(text: &str) -> usize {
    let mut depth = 0;
    let closes = |letter: char| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth < 0
    };
    text.find(closes).unwrap_or(text.len())
}

fn sentence_end(text: &str) -> usize {
    let is_end = |&at: &usize| {
        let after = &text[at + 2..];
        let is_field =
            pattern!(r"^(HP|HD|AC|ML|XP|MV|AL|SV|THAC0|Mv|Sv|Att|Dam|Move|Morale|Save)\b")
                .is_match(after);
        after.starts_with(|c: char| c.is_uppercase() || c == '*') && !is_field
    };
    text.match_indices(". ").map(|(at, _)| at).find(is_end).unwrap_or(text.len())
}

/// As in `hp 4, 6, 2`, `(17hp)`, or Basic Fantasy's `HP 4 ☐☐☐☐ 3 ☐☐☐`.
pub(super) fn hit_points(text: &str) -> Vec<i32> {
    let listed = pattern!(
        r"(?i)\b(?:hp|hit points)[*: ]*(\d+\b(?:(?:[\s☐□❏]*[☐□❏]\s*|\s*[,/]\s*(?:and )?| and )\d+\b)*)( ?hd)?|(?:^|[(,;]\s*|with |has )((?:\d+, ?)*\d+) ?(?:hp|hit points)\b"
    );
    let Some(found) = listed.captures(text) else { return Vec::new() };
    let list = found.get(1).or(found.get(3)).map_or("", |list| list.as_str());
    let numbers = list.split(|c: char| !c.is_ascii_digit()).filter_map(|it| it.parse().ok());
    let mut points: Vec<i32> = numbers.filter(|points| (1..10_000).contains(points)).collect();
    points.truncate(points.len().saturating_sub(usize::from(found.get(2).is_some())));
    points
}
