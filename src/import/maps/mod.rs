//! Maps from other tools, one reader to a format.

mod donjon;
mod donjon_contents;
mod floor_plan;
#[cfg(test)]
mod tests;
mod text_mapper;
mod watabou;

use serde_json::Value;

use crate::content::adventure::Adventure;

/// A map can repeat one label in many places, so a small file could fill the memory.
const MOST_REPEATED_BYTES: usize = 16 << 20;

/// `None` if the text is in none of their formats.
pub(super) fn read(text: &str, name: &str) -> Option<Result<Adventure, String>> {
    let json = text.trim_start_matches('\u{feff}');
    match serde_json::from_str::<Value>(json) {
        Ok(value) if value.is_object() || value.is_array() => Some(read_json(json, &value, name)),
        Err(error) if starts_as_json(json) => {
            Some(Err(format!("its JSON is broken: {error}; export the map again")))
        }
        Ok(_) | Err(_) => text_mapper::read(json, name),
    }
}

/// Markdown may start with a bracket too, as a link or a template does.
fn starts_as_json(text: &str) -> bool {
    let mut letters = text.chars().filter(|letter| !letter.is_whitespace());
    match letters.next() {
        Some('{') => !matches!(letters.next(), Some('{' | '%')),
        Some('[') => letters.next() == Some('{'),
        _ => false,
    }
}

/// The readers parse the text again, so that an error can give its line.
fn read_json(text: &str, value: &Value, name: &str) -> Result<Adventure, String> {
    let misshapen = |tool: &str, error: serde_json::Error| {
        format!("it is not as {tool} writes a map: {error}; export the map again")
    };
    if value.get("rects").is_some() {
        watabou::read(serde_json::from_str(text).map_err(|e| misshapen("Watabou", e))?, name)
    } else if value.get("cells").is_some() {
        donjon::read(serde_json::from_str(text).map_err(|e| misshapen("donjon", e))?, name)
    } else {
        Err("it is JSON, but has neither the `rects` of Watabou's One Page Dungeon nor the \
             `cells` of a donjon dungeon; export one of those as JSON"
            .into())
    }
}

fn add_paragraph(text: &mut String, paragraph: &str) {
    let paragraph = paragraph.trim();
    if !text.is_empty() && !paragraph.is_empty() {
        text.push_str("\n\n");
    }
    text.push_str(paragraph);
}

/// The strings and numbers of a JSON value, on one line.
fn words(value: &Value) -> String {
    let parts: Vec<_> = match value {
        Value::Null => return String::new(),
        Value::String(text) => return text.split_whitespace().collect::<Vec<_>>().join(" "),
        Value::Bool(_) | Value::Number(_) => return value.to_string(),
        Value::Array(items) => items.iter().map(words).collect(),
        Value::Object(fields) => fields.values().map(words).collect(),
    };
    // donjon writes a rule between a monster and its treasure.
    let kept: Vec<_> = parts.into_iter().filter(|part| !part.is_empty() && part != "--").collect();
    kept.join(". ")
}

/// `**Hidden treasure:** …`, or nothing for an empty field.
fn labelled(field: &str, text: &str) -> String {
    let mut letters = field.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    let label: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
    let rest: String = letters.collect();
    if text.is_empty() { String::new() } else { format!("**{label}{rest}:** {text}") }
}

/// One remark for a list, which shows only its start if it is long.
fn remark_on(remarks: &mut Vec<String>, what: &str, list: impl IntoIterator<Item = String>) {
    const SHOWN: usize = 20;
    let mut list = list.into_iter();
    let shown: Vec<_> = list.by_ref().take(SHOWN).collect();
    match list.count() {
        _ if shown.is_empty() => {}
        0 => remarks.push(format!("{what}: {}.", shown.join(", "))),
        more => remarks.push(format!("{what}: {} and {more} more.", shown.join(", "))),
    }
}

/// Keeps the fields that a reader has no use for as text, and says so.
fn keep_unknown(adventure: &mut Adventure, fields: &serde_json::Map<String, Value>) {
    for (field, value) in fields {
        add_paragraph(&mut adventure.text, &labelled(field, &words(value)));
    }
    let what = "Fields not understood, and kept as text";
    remark_on(&mut adventure.remarks, what, fields.keys().cloned());
}
