//! Several pasted lines, shown before anything is done with them.

use ratatui::layout::{Position, Rect};

use crate::campaign::Inbox;
use crate::campaign::event::PageFile;
use crate::command::parse::{is_command, verbs_of};
use crate::command::verbs;
use crate::content::Edition;
use crate::content::adventure::Adventure;
use crate::import;
use crate::import::stat_block::{self, Found};
use crate::names::{Name, fold};
use crate::narration::markup::{Line, Role};
use crate::narration::tables::remarks;
use crate::narration::{joined, monster};
use crate::reports;
use crate::tables::{self, ReadError, Reading, Table};
use crate::tui::component::{Component, Response, View};
use crate::tui::keymap::{Action, KeyContext};
use crate::tui::widgets::{Canvas, Focus, List, fitted, split_top, wrap_all};

const PREVIEW_ROWS: usize = 10;

pub(in crate::tui) struct Paste {
    preview: Vec<Line>,
    /// What could be done with it, the likeliest first.
    uses: Vec<(String, Use)>,
    list: List,
}

enum Use {
    Play(Vec<String>),
    Import(Inbox),
}

/// A table with no title is named for its one column, or else numbered. It never takes another's place by chance.
fn read_tables(text: &str, view: View) -> Result<Reading, ReadError> {
    let is_free =
        |name: &String| view.state.shelf().iter().all(|table| fold(table.name()) != fold(name));
    let numbered = (1..).map(|number| format!("Pasted {number}")).find(is_free).unwrap_or_default();
    let reading = tables::read_with_remarks(text, &numbered)?;
    match reading.tables.first().map(Table::columns) {
        Some([heading]) if !["", "result"].contains(&&*fold(heading)) && is_free(heading) => {
            tables::read_with_remarks(text, heading)
        }
        _ => Ok(reading),
    }
}

/// One without a title is numbered, so that it updates no other.
fn read_adventure(text: &str, view: View) -> Option<Adventure> {
    let is_free = |name: &String| view.state.world.sites.iter().all(|site| !site.name.is(name));
    let name = (1..).map(|number| format!("Pasted {number}")).find(is_free)?;
    let source = import::Source { name: name.clone(), text: text.to_owned() };
    import::adventure(&[source], &name, view.campaign.lore())
        .ok()
        .filter(|adventure| adventure.areas.len() > 1)
}

/// It is named for its heading, or else numbered. It never takes another's place.
fn page(text: &str, view: View) -> PageFile {
    let heading = text.trim_start().lines().next().filter(|line| line.starts_with('#'));
    let heading = heading.map(|line| {
        line.trim_start_matches('#').trim().replace(['[', ']', '|', '#', '/', '"'], "")
    });
    let mut names = heading.into_iter().chain((1..).map(|number| format!("Pasted {number}")));
    let name =
        names.find(|name| Name::fault(name).is_none() && view.state.book.named(name).is_none());
    PageFile { name: name.unwrap_or_default().into(), markdown: text.trim().into() }
}

/// The choice that keeps the blocks that can be read, and how each of them reads.
fn monsters(blocks: &[Found], edition: Edition) -> ((String, Use), Vec<Line>) {
    let command = |block: &Found| format!("monster {}", block.text);
    let mut commands = Vec::new();
    let mut refusals = Vec::new();
    let mut readings = Vec::new();
    for block in blocks {
        match stat_block::read_as(&block.text, edition) {
            Ok(reading) => {
                commands.push(command(block));
                readings.extend(monster::reading(&reading));
            }
            Err(error) => refusals.push(monster::refusal(block, &error)),
        }
    }
    let label = match (commands.len(), blocks.len()) {
        // Playing it brings it to the prompt with its fault marked, to be mended there.
        (0, _) => {
            commands.extend(blocks.first().map(command));
            "Mend it at the prompt, as a monster".to_owned()
        }
        (_, 1) => "Keep it as a monster".to_owned(),
        (read, all) if read == all => format!("Keep these {all} monsters"),
        (read, all) => format!("Keep {read} of these {all} monsters"),
    };
    ((label, Use::Play(commands)), [refusals, readings].concat())
}

impl Paste {
    /// `typed` is what stood at the prompt, which the paste may be meant to continue.
    pub fn new(typed: &str, text: &str, view: View) -> Self {
        let commands: Vec<_> =
            text.lines().filter(|line| is_command(line)).map(str::to_owned).collect();
        let begins_with_verb = |line: &String| {
            verbs::of(view.game)
                .any(|verb| line.split(' ').next().is_some_and(|word| verb.is_called(word)))
        };
        let is_script = commands.first().is_some_and(begins_with_verb);
        // A script may hold `monster` commands, and a monster's name may begin with a verb.
        let is_all_verbs = commands.iter().all(begins_with_verb);
        let one_line = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let play = |line| Use::Play(vec![line]);
        let mut uses = vec![
            (format!("Play these {} lines as commands", commands.len()), Use::Play(commands)),
            (
                "Keep the text as a page, hidden from the players".to_owned(),
                Use::Import(Inbox::Pages(vec![page(text, view)])),
            ),
            ("Keep the text as a note".to_owned(), play(format!("note {}", text.trim()))),
        ];
        // Prose is no script, and playing it would only be refused.
        let is_prose =
            !is_script && text.split_whitespace().any(|word| word.ends_with(['.', '?', '!']));
        if is_prose {
            uses.rotate_left(1);
        }
        let has_rows = text.lines().any(|line| {
            line.trim_start()
                .starts_with(|first: char| first.is_numeric() || "-*•|".contains(first))
                || line.contains('\t')
        });
        let mut preview: Vec<_> =
            text.lines().take(PREVIEW_ROWS).map(|line| Line::of(Role::Muted, line)).collect();
        match read_tables(text, view) {
            Ok(mut reading) => {
                let shelf = view.state.shelf();
                reading.check_links(&shelf);
                let names = joined(
                    reading
                        .tables
                        .iter()
                        .map(|table| format!("{} ({})", table.name(), table.dice())),
                    ", ",
                );
                let is_taken =
                    |new: &Table| shelf.iter().any(|old| fold(old.name()) == fold(new.name()));
                let offer = match reading.tables.iter().any(is_taken) {
                    true => "Import it, replacing a table of that name",
                    false => "Import it as a table",
                };
                if !is_script {
                    preview.splice(..0, remarks(&reading.remarks, "its entry will have all"));
                }
                uses.insert(
                    (is_script || is_prose && !has_rows).into(),
                    (format!("{offer}: {names}"), Use::Import(Inbox::Tables(reading))),
                );
            }
            Err(_) if is_script => {}
            Err(error) => preview.insert(0, Line::of(Role::Bad, format!("As a table, {error}"))),
        }
        let blocks = if is_script && is_all_verbs { Vec::new() } else { stat_block::find(text) };
        if !blocks.is_empty() {
            let (choice, readings) = monsters(&blocks, view.game.stat_blocks().unwrap_or_default());
            uses.insert(0, choice);
            preview = readings;
        }
        if let Some(adventure) = read_adventure(text, view) {
            // A numbered list could be a table as well, but a table has no exits.
            let is_plain = adventure.areas.iter().any(|area| {
                !area.exits.is_empty() || !area.read_aloud.is_empty() || area.terrain.is_some()
            });
            let comes_first = (is_plain || !blocks.is_empty()) && !(is_script && is_all_verbs);
            if comes_first {
                preview = reports::adventure::lines(&adventure);
            }
            let offer = format!(
                "Take it in as an adventure: {}, {} areas",
                adventure.name,
                adventure.areas.len()
            );
            uses.insert(
                if comes_first { 0 } else { 1 },
                (offer, Use::Import(Inbox::Adventure(adventure.into()))),
            );
        }
        if !typed.trim().is_empty() {
            let keeps_paragraphs = verbs_of(typed)
                .iter()
                .any(|verb| ["note", "page", "write", "reveal", "edit"].contains(verb));
            let text = if keeps_paragraphs { text.trim() } else { &one_line };
            uses.insert(
                0,
                (
                    format!("Join it onto `{}`", typed.trim()),
                    play(format!("{} {text}", typed.trim())),
                ),
            );
        }
        Self { preview, uses, list: List::default() }
    }
}

impl Component for Paste {
    fn key_contexts(&self) -> &'static [KeyContext] {
        &[KeyContext::Menu]
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, _: View, _: Focus) {
        let rows = wrap_all(&self.preview, super::text_width(area));
        let (_, inside) = super::open(canvas, area, "Pasted", self.uses.len() + 1 + rows.len());
        let (choices, preview) = split_top(inside, self.uses.len() + 1);
        let items: Vec<_> = self
            .uses
            .iter()
            .map(|(label, _)| vec![fitted(Line::prose(label), inside.width.into())])
            .collect();
        self.list.draw(canvas, choices, &items, Focus::Held);
        canvas.lines(preview, &rows);
    }

    fn act(&mut self, action: Action, _: View) -> Response {
        match action {
            Action::Move(step) => self.list.step(step, self.uses.len()),
            Action::Confirm => match &self.uses[self.list.selected].1 {
                Use::Play(lines) => return Response::Run(lines.clone()),
                Use::Import(inbox) => return Response::Import(inbox.clone()),
            },
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn click(&mut self, position: Position, view: View) -> Response {
        if self.list.click(position) { self.act(Action::Confirm, view) } else { Response::Handled }
    }
}
