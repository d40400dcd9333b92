//! Finds the dice and the `[[links]]` in a row's text.

use crate::dice::{Expression, Options};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Piece<'a> {
    Text(&'a str),
    /// What stands in `[[…]]`: a table's name, or dice.
    Link(&'a str),
    /// Dice among the words.
    Dice(&'a str),
}

pub(super) fn pieces(mut text: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    while let Some((before, link, after)) = first_link(text) {
        find_dice(before, &mut pieces);
        pieces.push(Piece::Link(link));
        text = after;
    }
    find_dice(text, &mut pieces);
    pieces
}

fn first_link(text: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = text.split_once("[[")?;
    // Dice may hold brackets of their own, as in `[[1L[red,blue]]]`.
    let mut depth = 0_usize;
    let (end, _) = rest.match_indices(['[', ']']).find(|&(at, bracket)| {
        let closes = depth == 0 && rest[at..].starts_with("]]");
        depth = if bracket == "[" { depth + 1 } else { depth.saturating_sub(1) };
        closes
    })?;
    Some((before, rest[..end].trim(), &rest[end + 2..]))
}

/// What stands in each `[[…]]` of a row.
pub(super) fn links(texts: &[String]) -> impl Iterator<Item = &str> {
    texts.iter().flat_map(|text| {
        std::iter::successors(first_link(text), |(_, _, rest)| first_link(rest)).map(|it| it.1)
    })
}

/// Whether a link is dice, or begins like dice and so is meant as them.
pub(super) fn is_dice(link: &str) -> bool {
    let is_note = link.contains(['#', '^']);
    !is_note && matches!(pieces(link)[..], [Piece::Text(""), Piece::Dice(_), ..])
        || Expression::parse_exactly(link, &Options::default()).is_ok()
}

fn find_dice<'a>(text: &'a str, pieces: &mut Vec<Piece<'a>>) {
    let mut taken = 0;
    let mut in_word = false;
    for (at, letter) in text.char_indices() {
        if at >= taken
            && !in_word
            && let Some(after) = after_formula(&text[at..])
        {
            let end = text.len() - after.len();
            pieces.extend([Piece::Text(&text[taken..at]), Piece::Dice(&text[at..end])]);
            taken = end;
        }
        in_word = letter.is_alphanumeric() || letter == '_';
    }
    pieces.push(Piece::Text(&text[taken..]));
}

/// What follows the `2d6+1 × 10` that `text` begins with.
fn after_formula(text: &str) -> Option<&str> {
    let mut rest = after_dice(text)?;
    let mut whole = ends_word(rest).then_some(rest);
    loop {
        // A dash between spaces is punctuation.
        let signed = rest.trim_start_matches(' ').strip_prefix(['+', '−', 'x', '×', '*']);
        let term =
            signed.map(|term| term.trim_start_matches(' ')).or(rest.strip_prefix(['-', '–']));
        match term.and_then(|term| after_dice(term).or_else(|| after_number(term))) {
            Some(after) => rest = after,
            None => return whole,
        }
        whole = ends_word(rest).then_some(rest).or(whole);
    }
}

/// Whether the dice end before `rest`. A unit may follow them with no space, as in `2d6gp`.
fn ends_word(rest: &str) -> bool {
    let units = ["cp", "sp", "ep", "gp", "pp", "hp", "ft"];
    !units
        .iter()
        .find_map(|unit| rest.strip_prefix(unit))
        .unwrap_or(rest)
        .starts_with(char::is_alphanumeric)
}

fn after_dice(text: &str) -> Option<&str> {
    let counted = after_digits(text);
    let sides = counted.unwrap_or(text).strip_prefix(['d', 'D'])?;
    let rest = sides.strip_prefix('%').or_else(|| after_digits(sides))?;
    // `D7` is more likely a room on a map.
    let is_common =
        ["4", "6", "8", "10", "12", "20", "100", "%"].contains(&&sides[..sides.len() - rest.len()]);
    (is_common || !text.starts_with('D')).then_some(rest)
}

fn after_digits(text: &str) -> Option<&str> {
    text.starts_with(|c| matches!(c, '1'..='9'))
        .then(|| text.trim_start_matches(|c: char| c.is_ascii_digit()))
}

fn after_number(text: &str) -> Option<&str> {
    let mut rest = after_digits(text)?;
    while let Some(group) = rest.strip_prefix(',')
        && group.bytes().take_while(u8::is_ascii_digit).count() == 3
    {
        rest = &group[3..];
    }
    Some(rest)
}

/// Rewrites dice that were found in a text, so that the dice parser accepts them.
pub(super) fn notation(dice: &str) -> String {
    dice.replace([' ', ','], "").replace(['–', '−'], "-").replace('x', "×").replace('D', "d")
}
