//! Dice, ranges and lists as stat blocks print them.

use crate::content::Quantity;
use crate::dice::Formula;

/// The amount that a text begins with, and the rest of the text. The error says why its dice cannot be rolled.
pub(super) fn leading(text: &str) -> Result<Option<(Quantity, &str)>, String> {
    let amount = pattern!(
        r"^(?:(\d*)d(\d+)|(\d+) ?- ?(\d+)\b|(\d+))(?: ?([+-]) ?(\d+)(?:\b|hp))?(?: ?[x*] ?(\d+)\b)?"
    );
    let Some(found) = amount.captures(text) else { return Ok(None) };
    let too_large = || format!("`{}` is too large", &found[0]);
    let number = |index| {
        let digits = found.get(index).map(|part| part.as_str()).filter(|digits| !digits.is_empty());
        digits.map(|digits| digits.parse::<u16>().map_err(|_| too_large())).transpose()
    };
    let mut end = found[0].len();
    let sign = if found.get(6).is_some_and(|sign| sign.as_str() == "-") { -1 } else { 1 };
    let mut modifier = sign * i32::from(number(7)?.unwrap_or(0));
    // In `1-6 + 1-4` the second number begins a range of its own.
    if let Some(sign) = found.get(6).filter(|_| pattern!(r"^-\d").is_match(&text[end..])) {
        end = sign.start();
        modifier = 0;
    }
    let multiplier = number(8)?.unwrap_or(1).into();
    let (count, sides, added) = match (number(2)?, number(3)?.zip(number(4)?)) {
        (Some(sides), _) => (number(1)?.unwrap_or(1).into(), sides.into(), 0),
        (None, Some((low, high))) => dice_for(low.into(), high.into()).ok_or_else(|| {
            format!("no usual dice give {low} to {high}; write dice, like `1d6+1`")
        })?,
        (None, None) => {
            let total =
                (i64::from(number(5)?.unwrap_or(0)) + i64::from(modifier)) * i64::from(multiplier);
            return Ok(Some((
                Quantity::Fixed(total.try_into().map_err(|_| too_large())?),
                &text[end..],
            )));
        }
    };
    let dice = Formula::new(count, sides, modifier + added, multiplier)
        .map_err(|error| error.to_string())?;
    Ok(Some((Quantity::Dice(dice), &text[end..])))
}

/// The count, sides and addition that give a range: `2-8` is 2d4, and `2-7` is 1d6+1.
fn dice_for(low: u32, high: u32) -> Option<(u32, u32, i32)> {
    let spread = high.checked_sub(low)?;
    let of = |count: u32| {
        let sides = spread.checked_div(count)? + 1;
        let is_usual = spread.is_multiple_of(count)
            && (count == 1 || sides > 2)
            && Formula::new(count, sides, 0, 1).is_ok();
        is_usual.then_some((count, sides, i32::try_from(low).ok()? - i32::try_from(count).ok()?))
    };
    of(low).or_else(|| (1..=low.clamp(1, 20)).find_map(of))
}

/// The parts of a text between any of the separators, where they stand outside brackets.
pub(super) fn split<'a>(text: &'a str, separators: &[&str]) -> Vec<&'a str> {
    let mut parts = Vec::new();
    let mut depth = 0_usize;
    let mut from = 0;
    for (at, letter) in text.char_indices() {
        match letter {
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            _ if depth == 0 && at >= from => {
                if let Some(separator) =
                    separators.iter().find(|separator| text[at..].starts_with(**separator))
                {
                    parts.push(&text[from..at]);
                    from = at + separator.len();
                }
            }
            _ => {}
        }
    }
    parts.push(&text[from..]);
    parts.into_iter().map(str::trim).filter(|part| !part.is_empty()).collect()
}
