//! The `statblock` fences of Obsidian's Fantasy Statblocks, written out as a printed block.

use serde_json::Value;

use super::super::{BREAK, Found, LONGEST_BLOCK};
use super::Placed;

const FIELDS: [(&str, &str); 7] = [
    ("damage_vulnerabilities", "Damage Vulnerabilities"),
    ("damage_resistances", "Damage Resistances"),
    ("damage_immunities", "Damage Immunities"),
    ("condition_immunities", "Condition Immunities"),
    ("senses", "Senses"),
    ("languages", "Languages"),
    ("cr", "Challenge"),
];
const SECTIONS: [(&str, &str); 7] = [
    ("traits", "Traits"),
    ("actions", "Actions"),
    ("bonus_actions", "Bonus Actions"),
    ("reactions", "Reactions"),
    ("legendary_actions", "Legendary Actions"),
    ("mythic_actions", "Mythic Actions"),
    ("lair_actions", "Lair Actions"),
];

fn opens(line: &str) -> bool {
    line.trim() == "```statblock"
}

/// The lines of the fence that the first line opens, without its marks.
fn inside<'a>(lines: &'a [&'a str]) -> &'a [&'a str] {
    let rest = lines.get(1..).unwrap_or_default();
    &rest[..rest.iter().position(|line| line.trim().starts_with("```")).unwrap_or(rest.len())]
}

fn parse(lines: &[&str]) -> Result<Value, String> {
    let text = lines.join("\n");
    if text.len() > LONGEST_BLOCK {
        return Err("it is too long".into());
    }
    let first_line =
        |error: serde_saphyr::Error| error.to_string().lines().take(1).collect::<String>();
    let value: Value = serde_saphyr::from_str(&text).map_err(first_line)?;
    if value["ac"].is_null() {
        Err("it has no `ac`; write its figures out".into())
    } else {
        Ok(value)
    }
}

/// A fence that cannot be read is passed on as it is, for [`problem`] to refuse.
pub(super) fn find(document: &[&str]) -> Vec<Placed> {
    let placed = |start: usize| {
        let own = inside(&document[start..]);
        let (name, text) = match parse(own) {
            Ok(value) => (text(&value["name"]), printed(&value).join(&format!(" {BREAK} "))),
            Err(_) => (String::new(), document[start..=start + own.len()].join(&BREAK.to_string())),
        };
        let found = Found { line_number: start + 1, name, text };
        Placed { lines: start..document.len().min(start + own.len() + 2), found }
    };
    (0..document.len()).filter(|&at| opens(document[at])).map(placed).collect()
}

pub(super) fn problem(lines: &[&str]) -> Option<String> {
    let error = parse(inside(lines.first().filter(|line| opens(line)).map(|_| lines)?)).err()?;
    Some(format!("this `statblock` cannot be read: {error}"))
}

/// A list is parted by commas, and `dexterity: 4` is a bonus.
fn text(value: &Value) -> String {
    let pair = |(name, value): (&String, &Value)| match value.as_i64() {
        Some(bonus) => format!("{name} {bonus:+}"),
        None => format!("{name}: {}", text(value)),
    };
    match value {
        Value::Null => String::new(),
        Value::String(words) => words.trim().replace('\n', &format!(" {BREAK} - ")),
        Value::Array(items) => items.iter().map(text).collect::<Vec<_>>().join(", "),
        Value::Object(pairs) => pairs.iter().map(pair).collect::<Vec<_>>().join(", "),
        Value::Bool(_) | Value::Number(_) => value.to_string(),
    }
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn printed(block: &Value) -> Vec<String> {
    let own = |key: &str| text(&block[key]);
    let field = |key: &str, label: &str| {
        Some(own(key)).filter(|it| !it.is_empty()).map(|value| format!("{label} {value}"))
    };
    let mut lines = vec![own("name")];
    let type_line = format!("{} {}, {}", own("size"), own("type"), own("alignment"));
    lines.extend(Some(type_line).filter(|it| super::extent::is_type_line(it)));
    lines.extend(field("ac", "Armor Class"));
    let dice = field("hit_dice", "").map(|dice| format!("({})", dice.trim()));
    lines.extend(field("hp", "Hit Points").map(|hp| format!("{hp} {}", dice.unwrap_or_default())));
    lines.extend(field("speed", "Speed"));
    lines.extend(field("stats", "STR DEX CON INT WIS CHA"));
    lines.extend(field("saves", "Saving Throws"));
    lines.extend(field("skillsaves", "Skills"));
    lines.extend(FIELDS.iter().filter_map(|(key, label)| field(key, label)));
    let spells: Vec<_> = items(&block["spells"]).iter().map(text).collect();
    if !spells.is_empty() {
        lines.push(format!("**Spellcasting.** {}", spells.join(&format!(" {BREAK} - "))));
    }
    for (key, heading) in SECTIONS.into_iter().filter(|(key, _)| !items(&block[key]).is_empty()) {
        lines.push(heading.to_owned());
        lines.extend(field("legendary_description", "").filter(|_| key == "legendary_actions"));
        lines.extend(items(&block[key]).iter().map(entry));
    }
    lines
}

/// Either `name` and `desc`, or a list of the two.
fn entry(entry: &Value) -> String {
    let part = |key: &str, place: usize| text(entry.get(key).unwrap_or(&entry[place]));
    match part("name", 0).trim_end_matches('.') {
        _ if entry.is_string() => text(entry),
        "" => part("desc", 1),
        name => format!("**{name}.** {}", part("desc", 1)),
    }
}
