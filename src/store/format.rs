//! The text of a save: one RON document, with the journal last and one entry to a line.

use std::io::{self, Write};

use jiff::Timestamp;
use ron::error::SpannedError;
use ron::ser::PrettyConfig;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::contents::{self, Content};
use crate::campaign::{Campaign, Checkpoint, Entry, Journal, Setup, State};
use crate::content::{is_default, ron_options};
use crate::random::{Engine, Seed};
use crate::rules::own::OwnGame;
use crate::rules::{Ruleset, System};

pub(super) const FORMAT: u32 = 2;
pub(super) const JOURNAL_OPENS: &str = "\n    journal: [\n";
pub(super) const JOURNAL_CLOSES: &str = "    ],\n)\n";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Document {
    /// That of the file it was read from.
    pub format: u32,
    pub name: String,
    pub system: System,
    pub seed: Seed,
    pub engine: Engine,
    /// With the seed, this tells one campaign's log from another's.
    pub created: Timestamp,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rules_locked: bool,
    pub starting_ruleset: Ruleset,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub starting_game: Option<OwnGame>,
    pub state: State,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub checkpoint: Option<Checkpoint>,
    pub entries: u64,
    /// Of the contents and the journal. While it is right, the file is as we wrote it, and can be read in parts.
    #[serde(default)]
    pub body_bytes: u64,
    #[serde(default, skip_serializing)]
    pub contents: Vec<Content>,
    #[serde(skip_serializing)]
    pub journal: Vec<Entry>,
}

impl Document {
    pub fn into_campaign(mut self) -> Campaign {
        self.contents.drain(..).for_each(|content| content.put_in(&mut self.state));
        Campaign::resume(self.setup(), self.state, Journal::new(self.journal), self.checkpoint)
    }

    fn setup(&self) -> Setup {
        let Self { system, seed, engine, rules_locked, starting_ruleset: ruleset, .. } = *self;
        Setup {
            name: self.name.clone(),
            system,
            seed,
            engine,
            ruleset,
            rules_locked,
            own_game: self.starting_game,
        }
    }
}

/// `earlier` holds the journal's lines from before the loaded ones, and is copied as it is.
pub(super) fn write(
    out: &mut dyn Write,
    created: Timestamp,
    campaign: &Campaign,
    earlier: &[u8],
) -> io::Result<()> {
    let lines = journal_lines(campaign.journal().loaded())?;
    let journal_bytes = (earlier.len() + lines.len()) as u64;
    out.write_all(head(created, campaign, journal_bytes)?.as_bytes())?;
    out.write_all(earlier)?;
    out.write_all(lines.as_bytes())?;
    out.write_all(JOURNAL_CLOSES.as_bytes())
}

pub(super) fn journal_lines<'a>(
    entries: impl IntoIterator<Item = &'a Entry>,
) -> io::Result<String> {
    let mut lines = String::new();
    for entry in entries {
        push_item(&mut lines, entry)?;
    }
    Ok(lines)
}

/// The text before the journal's first entry.
pub(super) fn head(
    created: Timestamp,
    campaign: &Campaign,
    journal_bytes: u64,
) -> io::Result<String> {
    let Setup { name, system, seed, engine, ruleset, rules_locked, own_game } =
        campaign.setup().clone();
    let mut state = campaign.state().clone();
    let contents = contents::take_from(&mut state)?;
    let head = Document {
        format: FORMAT,
        name,
        system,
        seed,
        engine,
        created,
        rules_locked,
        starting_ruleset: ruleset,
        starting_game: own_game,
        state,
        checkpoint: campaign.checkpoint_to_keep(),
        entries: campaign.entries(),
        body_bytes: contents.len() as u64 + journal_bytes,
        contents: Vec::new(),
        journal: Vec::new(),
    };
    let layout = PrettyConfig::new().depth_limit(5).new_line("\n");
    let head = ron_options().to_string_pretty(&head, layout).map_err(io::Error::other)?;
    Ok([head.trim_end_matches(')').trim_end(), &contents, JOURNAL_OPENS].concat())
}

pub(super) fn push_line(lines: &mut String, value: &impl Serialize) -> io::Result<()> {
    ron_options().to_writer(&mut *lines, value).map_err(io::Error::other)?;
    lines.push('\n');
    Ok(())
}

/// As one line of a list.
pub(super) fn push_item(lines: &mut String, value: &impl Serialize) -> io::Result<()> {
    push_line(lines, value)?;
    lines.insert(lines.len() - 1, ',');
    Ok(())
}

pub(super) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, SpannedError> {
    ron_options().from_str(text)
}

/// The number after the first `format:` outside comments. It is looked for before parsing, since a later format may
/// hold anything.
pub(super) fn declared_version(text: &str) -> Option<u64> {
    let mut rest = text;
    loop {
        rest = rest.trim_start();
        rest = match rest.get(..2)? {
            "//" => rest.split_once('\n')?.1,
            "/*" => rest.split_once("*/")?.1,
            "#!" => rest.split_once(']')?.1,
            _ if rest.starts_with(['(', ':']) => &rest[1..],
            _ if rest.starts_with("format") => &rest["format".len()..],
            _ => return rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok(),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_version_is_found_past_comments() {
        assert_eq!(
            declared_version("// format: 9\n/* a */ (\r\n\tformat : 12, <anything>"),
            Some(12)
        );
        assert_eq!(declared_version("(name: \"x\")"), None);
        assert_eq!(declared_version("é"), None);
    }
}
