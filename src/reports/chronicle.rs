//! A campaign as a story in Markdown: day by day, and then the party's sheets.

use crate::campaign::event::FightEvent;
use std::sync::Arc;

use super::markdown::{escaped, inline};
use super::sheet;
use crate::campaign::event::{BookEvent, ExpeditionEvent, SoloEvent, WorldEvent};
use crate::campaign::players::{PlayerEntry, PlayerEvent, PlayerView};
use crate::campaign::{Campaign, Entry, EntryNumber, Event, Names, State};
use crate::narration::markup::{Line, Role, printable};
use crate::narration::party::rank;
use crate::narration::{self, counted, joined};
use crate::rules::Game;
use crate::rules::creature::Creature;
use crate::rules::sheet::Sheet;
use crate::rules::time::Time;

/// What was undone is left out. `progress` hears the number of each entry told.
pub(crate) fn for_referee(campaign: &Campaign, mut progress: impl FnMut(EntryNumber)) -> String {
    let mut story = Story::beginning(campaign);
    story.tell_all(
        campaign.journal().standing().inspect(|entry| progress(entry.n)),
        campaign.state(),
        &mut Time::default(),
    );
    story.ending(campaign.state(), campaign.game())
}

/// Whether a reader who wants the story, and not the game, would miss it.
fn is_story(event: &Event) -> bool {
    event.writing().is_some()
        || matches!(
            event,
            Event::Book(BookEvent::Session { .. })
                | Event::Solo(
                    SoloEvent::Scene { .. } | SoloEvent::Asked { .. } | SoloEvent::Twisted { .. }
                )
        )
}

/// Only what was written, with scenes and the oracle's answers.
pub(crate) fn as_prose(title: &str, entries: impl Iterator<Item = Vec<Event>>) -> String {
    let mut story = Story::default();
    story.block(format!("# {}", escaped(title)));
    for mut events in entries {
        let has_writing = events.iter().any(|event| event.writing().is_some());
        events
            .retain(|event| if has_writing { event.writing().is_some() } else { is_story(event) });
        for event in events {
            let lines = narration::story(narration::events(
                std::slice::from_ref(&event),
                &Names::default(),
            ));
            let words = || joined(lines.iter().map(sentence), " ");
            match (event.writing(), &event) {
                (Some(text), _) => narration::prose::lines(text)
                    .iter()
                    .for_each(|paragraph| story.block(inline(paragraph))),
                (_, Event::Book(_)) => {
                    story.block(format!("## {}", joined(lines.iter().map(inline), " ")))
                }
                (_, Event::Solo(SoloEvent::Scene { .. })) => {
                    story.block(format!("### {}", joined(lines.iter().map(inline), " ")))
                }
                _ => story.block(format!("*{}*", words())),
            }
        }
    }
    story.text
}

/// Every entry with its number, its line and its dice, for whoever doubts the story.
pub(crate) fn in_full(campaign: &Campaign, mut progress: impl FnMut(EntryNumber)) -> String {
    let mut story = Story::beginning(campaign);
    for entry in campaign.journal().loaded() {
        progress(entry.n);
        let undone = if campaign.journal().is_undone(entry.n) { " (undone)" } else { "" };
        let told = joined(narration::entry(entry).iter().map(sentence), " ");
        story.item(&format!(
            "**{}**{undone} {} → {told}",
            entry.n,
            escaped(&printable(entry.command.clone()))
        ));
    }
    story.ending(campaign.state(), campaign.game())
}

pub(crate) fn for_players(view: &PlayerView) -> String {
    let game = view.game();
    let mut story = Story::titled(&view.title, game, &view.state, "");
    story.tell_to_players(view.journal.iter());
    story.ending(&view.state, game)
}

fn time_after(entry: &Entry) -> Option<Time> {
    entry.events.iter().rev().find_map(|event| {
        if let Event::Expedition(ExpeditionEvent::Passed(passage)) = event {
            Some(passage.to)
        } else {
            None
        }
    })
}

#[derive(Default)]
pub(super) struct Story {
    /// Prose is given as it was written, with its links.
    pub keeps_markup: bool,
    pub text: String,
    /// 0 before the first heading.
    day: u64,
    in_list: bool,
}

impl Story {
    fn beginning(campaign: &Campaign) -> Self {
        let setup = campaign.setup();
        Self::titled(
            &setup.name,
            campaign.game(),
            campaign.state(),
            &format!(" Its seed is {}, on {}.", setup.seed, setup.engine),
        )
    }

    fn titled(title: &str, game: &dyn Game, state: &State, remark: &str) -> Self {
        let mut story = Self::default();
        story.block(format!("# {}", escaped(title)));
        story.block(format!(
            "A {} campaign of {}.{remark}",
            game.title(),
            counted(state.now.day(), "day")
        ));
        story
    }

    fn block(&mut self, block: String) {
        if !self.text.is_empty() {
            self.text.push('\n');
        }
        self.text += &block;
        self.text.push('\n');
        self.in_list = false;
    }

    fn item(&mut self, item: &str) {
        if self.in_list {
            self.text += &format!("- {item}\n");
        } else {
            self.block(format!("- {item}"));
        }
        self.in_list = true;
    }

    /// `now` is the time before the first, and is left as that after the last.
    pub fn tell_all<'e>(
        &mut self,
        entries: impl Iterator<Item = &'e Entry>,
        state: &State,
        now: &mut Time,
    ) {
        for entry in entries.map(|entry| state.as_edited(entry)) {
            // An edit is told in the place of its note.
            if matches!(entry.events.first(), Some(Event::Book(BookEvent::Reworded { .. }))) {
                continue;
            }
            let mut lines = narration::story(narration::events(&entry.events, &entry.names));
            if let Some(first) = lines.first_mut().filter(|_| entry.secret) {
                first.push(Role::Plain, " (secret)");
            }
            self.tell(&entry.events.iter().collect::<Vec<_>>(), &lines, now.day());
            *now = time_after(&entry).unwrap_or(*now);
        }
    }

    pub fn tell_to_players<'e>(&mut self, entries: impl Iterator<Item = &'e Arc<PlayerEntry>>) {
        for entry in entries {
            let events: Vec<_> = entry.events.iter().filter_map(PlayerEvent::event).collect();
            self.tell(&events, &narration::players::entry(entry), entry.day);
        }
    }

    /// An entry is one item of a list, broken by any headings in it. A note is a quotation.
    fn tell(&mut self, events: &[&Event], lines: &[Line], day: u64) {
        let is_heading =
            |line: &Line| line.spans().first().is_some_and(|span| span.role == Role::Heading);
        let is_note = matches!(events, [Event::Noted(_)]);
        let opens_section = events.iter().any(|event| {
            matches!(
                event,
                Event::Expedition(ExpeditionEvent::Went(_))
                    | Event::World(WorldEvent::Entered(_))
                    | Event::Solo(SoloEvent::Scene { .. })
            )
        });
        if lines.is_empty() {
            return;
        }
        if let [Event::Book(BookEvent::Session { .. })] = events {
            self.day = 0;
            return self.block(format!("# {}", joined(lines.iter().map(inline), " ")));
        }
        if std::mem::replace(&mut self.day, day) != day {
            self.block(format!("## Day {day}"));
        }
        if is_note {
            let paragraphs = [inline(&lines[0].without_first_span())]
                .into_iter()
                .chain(lines[1..].iter().map(inline));
            return self.block(format!("> {}", joined(paragraphs, "\n>\n> ")));
        }
        if let Some(prose) = events.iter().find_map(|event| event.writing()) {
            if self.keeps_markup {
                return self.block(prose.trim().to_owned());
            }
            return lines.iter().for_each(|paragraph| self.block(inline(paragraph)));
        }
        let is_over = events.iter().any(|it| matches!(it, Event::Fight(FightEvent::Ended { .. })));
        let first_heading = lines.iter().find(|line| is_heading(line)).filter(|_| is_over);
        for run in lines.chunk_by(|left, right| !is_heading(left) && !is_heading(right)) {
            match run {
                [heading]
                    if is_heading(heading)
                        && (!opens_section || first_heading == Some(heading)) =>
                {
                    self.item(&format!("**{}**", escaped(heading.spans()[0].text())))
                }
                [heading] if is_heading(heading) => {
                    self.block(format!("### {}", escaped(heading.spans()[0].text())))
                }
                _ => self.item(&joined(run.iter().map(sentence), " ")),
            }
        }
    }

    /// Adds the sheets, and returns the whole text.
    fn ending(mut self, state: &State, game: &dyn Game) -> String {
        for (index, member) in state.party.iter().enumerate() {
            if index == 0 {
                self.block("## The party".into());
            }
            member.sheet().into_iter().for_each(|own| self.sheet(member, own, state, game));
        }
        if !state.fallen.is_empty() || !state.retired.is_empty() {
            self.block("## The dead and the departed".into());
            sheet::departed(state).iter().for_each(|line| self.item(&inline(line)));
        }
        self.text
    }

    pub fn sheet(&mut self, member: &Creature, own: &Sheet, state: &State, game: &dyn Game) {
        self.block(format!("### {}", escaped(&format!("{}, {}", member.name, rank(own)))));
        let rows = sheet::figures(member, own, state, game)
            .into_iter()
            .skip(1)
            .chain(sheet::holdings(member, own, state, game));
        let (figures, items): (Vec<_>, Vec<_>) =
            rows.filter(|row| row.value.width() > 0).partition(|row| !row.label.is_empty());
        let figures = figures
            .iter()
            .map(|row| format!("\n| {} | {} |", escaped(&row.label), with_remarks(&row.value)));
        self.block(format!("| | |\n|---|---|{}", figures.collect::<String>()));
        for row in items {
            let equipped = matches!(row.edit, Some(sheet::Edit::Item { equipped: true, .. }));
            self.item(
                &(with_remarks(&row.value).trim_start_matches("• ").to_owned()
                    + if equipped { ", equipped" } else { "" }),
            );
        }
    }
}

/// On the screen two spaces set a remark apart, which Markdown would close up.
fn with_remarks(line: &Line) -> String {
    escaped(&joined(
        line.to_string().split("  ").map(str::trim).filter(|part| !part.is_empty()),
        " · ",
    ))
}

fn sentence(line: &Line) -> String {
    let text = inline(line);
    let text = text.trim_start_matches("» ");
    if text.trim_end_matches('*').ends_with(['.', '!', '?', '…', ':']) {
        text.to_owned()
    } else {
        format!("{text}.")
    }
}
