//! The titled paragraphs below a block's figures: its traits and its actions.

use super::lines::Line;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Section {
    Traits,
    Actions,
    BonusActions,
    Reactions,
    Legendary,
    /// Lair actions, mythic actions and their like.
    Other,
    Description,
}

#[derive(Clone)]
pub(super) struct Entry {
    pub section: Section,
    /// The section's own name, for words that stand under no title.
    pub name: String,
    /// What the title has in brackets, such as `Recharge 5-6`.
    pub usage: String,
    /// A line break parts its paragraphs.
    pub text: String,
}

impl Entry {
    pub fn title(&self) -> String {
        if self.usage.is_empty() {
            self.name.clone()
        } else {
            format!("{} ({})", self.name, self.usage)
        }
    }

    pub fn one_line(&self) -> String {
        self.text.replace('\n', " ")
    }

    /// For matching: in lower case, and with a full stop only where a sentence ends.
    pub fn folded(&self) -> String {
        let text = self.one_line().replace('’', "'");
        let text = pattern!(r"(\d) ?ft\b\.?( [A-Z]|$)").replace_all(&text, "$1 feet.$2");
        pattern!(r"(\d) ?ft\b\.?").replace_all(&text, "$1 feet").to_lowercase()
    }
}

pub(super) fn section(text: &str) -> Option<Section> {
    if text.len() > 24 {
        return None;
    }
    // Small capitals come out of a PDF as `A ctions`.
    Some(match &*text.to_lowercase().replace([' ', ':'], "") {
        "traits" | "specialtraits" | "features" | "abilities" | "specialabilities" => {
            Section::Traits
        }
        "actions" => Section::Actions,
        "bonusactions" => Section::BonusActions,
        "reactions" => Section::Reactions,
        "legendaryactions" => Section::Legendary,
        "lairactions" | "mythicactions" | "villainactions" | "regionaleffects" => Section::Other,
        "description" => Section::Description,
        _ => return None,
    })
    .filter(|_| text.starts_with(char::is_uppercase))
}

fn begins_attack(text: &str) -> bool {
    pattern!(r"(?i)^(melee|ranged)[a-z ]{0,24} attack( roll)?:").is_match(text)
}

/// A title in plain text, and what follows it. It is a few capitalised words, or any few before an attack.
fn plain_title(text: &str) -> Option<(&str, &str)> {
    let found = pattern!(r"^((?:\+\d )?[A-Z][^.:!?()]{0,48}?)( ?\([^()]{1,70}\))?([.:!])(?: |$)")
        .captures(text)?;
    let (title, rest) = text.split_at(found[0].len());
    let words: Vec<_> = found[1].split(' ').collect();
    let is_capital = |word: &str| word.starts_with(|c: char| c.is_uppercase() || c == '+');
    let is_minor = |word: &str| {
        "a an and as at by for from in into of on or the to with".split(' ').any(|it| it == word)
    };
    let is_titled = words.iter().all(|word| is_capital(word) || is_minor(word))
        && words.last().is_some_and(|word| is_capital(word));
    // Most words before a colon are a part of some entry.
    let part = pattern!(
        r"\b(Hit|Miss|Attack|Roll|Throw|Failure|Success|Trigger|Response|Will|Cantrips?|Each|Day|Level)$"
    );
    let is_titled_with_colon = || rest.starts_with(char::is_uppercase) && !part.is_match(&found[1]);
    let is_title = words.len() <= 7
        && (begins_attack(rest)
            || found[1].eq_ignore_ascii_case("multiattack")
            || is_titled && (&found[3] != ":" || is_titled_with_colon()));
    is_title.then(|| (title.trim_end_matches([' ', '.', ':']), rest))
}

pub(super) fn has_title(line: &Line) -> bool {
    line.title.is_some()
        || line.heading.is_some()
        || plain_title(&line.text).is_some_and(|(_, rest)| !rest.is_empty())
}

/// Whether a line that follows this text would carry on its sentence, as in `can use its` and `Dread Gaze. It then`.
fn is_unfinished(text: &str) -> bool {
    let last = text.rsplit([' ', '\n']).next().unwrap_or_default();
    let leads_on = "a an and as by cast casts for from her his in is its of on or the their then to use uses using with";
    let is_in_list = || {
        let label = text.rsplit_once(": ").filter(|(_, list)| !list.contains('.'));
        label.is_some_and(|(label, _)| {
            ["ill", "ay", "ach", ")"].iter().any(|it| label.ends_with(it))
        })
    };
    last.ends_with(',')
        || leads_on.split(' ').any(|word| word == last)
        || last.starts_with(char::is_uppercase)
            && last.ends_with(char::is_alphabetic)
            && !is_in_list()
}

pub(super) fn of(lines: &[&Line]) -> Vec<Entry> {
    let entry = |section, title: &str, text: &str| {
        let (name, usage) = title.split_once('(').unwrap_or((title, ""));
        let usage = usage.replace(['(', ')'], "").trim().to_owned();
        Entry { section, name: name.trim().to_owned(), usage, text: text.to_owned() }
    };
    let mut entries = vec![entry(Section::Traits, "Notes", "")];
    let mut current = Section::Traits;
    for (paragraph, first) in paragraphs(lines) {
        let mut rest = &*paragraph;
        if let Some(own) = section(rest).filter(|_| first.title.is_none()) {
            current = own;
            entries.push(entry(current, rest.trim_end_matches(':'), ""));
            continue;
        }
        if let Some(title) = &first.title {
            entries.push(entry(current, title, ""));
        } else if first.heading.is_some() {
            entries.push(entry(current, rest.trim_end_matches('.'), ""));
            continue;
        }
        let mut joint = "\n";
        while !rest.is_empty() {
            let is_first_of_entry =
                entries.last().is_some_and(|it| it.text.is_empty()) && first.title.is_some();
            if let Some((title, after)) = plain_title(rest).filter(|_| !is_first_of_entry) {
                entries.push(entry(current, title, ""));
                rest = after;
            }
            let (sentence, after) = rest.split_at(rest.find(". ").map_or(rest.len(), |at| at + 2));
            if let Some(last) = entries.last_mut() {
                last.text
                    .extend([if last.text.is_empty() { "" } else { joint }, sentence.trim_end()]);
            }
            joint = " ";
            rest = after;
        }
    }
    entries.retain(|it| !it.text.is_empty() || it.name != "Notes" && section(&it.name).is_none());
    entries
}

/// Joins wrapped lines. Each paragraph comes with its first line.
fn paragraphs<'a>(lines: &[&'a Line]) -> Vec<(String, &'a Line)> {
    let mut found: Vec<(String, &Line)> = Vec::new();
    let mut follows_blank = false;
    let is_alone = |line: &Line| line.heading.is_some() || section(&line.text).is_some();
    for (place, &line) in lines.iter().enumerate() {
        let is_page_number = line.title.is_none() && line.text.chars().all(|c| c.is_ascii_digit());
        if is_page_number {
            follows_blank |= line.is_blank();
            continue;
        }
        let carries_on = |(text, first): &(String, &Line)| {
            // A title may be wrapped too.
            let next =
                lines.get(place + 1).filter(|next| !is_alone(next)).map_or("", |next| &next.text);
            let ahead = format!("{} {next}", line.text);
            let is_new = match plain_title(&ahead) {
                Some(_) => !is_unfinished(text) && !text.is_empty(),
                None => {
                    follows_blank
                        && !line.text.starts_with(char::is_lowercase)
                        && !is_unfinished(text)
                }
            };
            !(is_new || line.is_item || line.title.is_some() || is_alone(line) || is_alone(first))
        };
        match found.last_mut() {
            Some(last) if carries_on(last) => {
                last.0.extend([if last.0.is_empty() { "" } else { " " }, &line.text]);
            }
            _ => found.push((line.text.clone(), line)),
        }
        follows_blank = false;
    }
    found
}
