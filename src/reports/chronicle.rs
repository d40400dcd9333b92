//! A campaign as a story in Markdown: day by day, and then the party's sheets.

use super::markdown::{escaped, inline};
use super::sheet;
use crate::campaign::expedition::ExpeditionEvent;
use crate::campaign::players::Players;
use crate::campaign::solo::SoloEvent;
use crate::campaign::{Campaign, Entry, EntryNumber, Event, State};
use crate::narration::markup::{Line, Role, printable};
use crate::narration::party::rank;
use crate::narration::{self, counted, joined};
use crate::rules::Game;
use crate::rules::creature::Creature;
use crate::rules::sheet::Sheet;
use crate::rules::time::Time;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Audience {
    Referee,
    Players,
    /// Whoever doubts it, and so gets every entry with its number, its line and its dice.
    Doubters,
}

/// What was undone is left out. `progress` hears the number of each entry told.
pub(crate) fn chronicle(
    campaign: &Campaign,
    audience: Audience,
    mut progress: impl FnMut(EntryNumber),
) -> String {
    let (setup, game) = (campaign.setup(), campaign.game());
    let mut players = (audience == Audience::Players).then(|| Players::new(setup));
    let (mut story, mut now) = (Story::default(), Time::default());
    let journal = campaign.journal();
    for entry in journal.loaded() {
        progress(entry.n);
        if audience == Audience::Doubters {
            let undone = if journal.is_undone(entry.n) { " (undone)" } else { "" };
            let told = joined(narration::entry(entry).iter().map(sentence), " ");
            story.item(&format!(
                "**{}**{undone} {} → {told}",
                entry.n,
                escaped(&printable(entry.command.clone()))
            ));
        }
        if audience == Audience::Doubters || !journal.stands(entry) {
            continue;
        }
        let lines = match &mut players {
            Some(players) => narration::players::sightings(players.witness(entry)),
            None => narration::story(narration::events(&entry.events)),
        };
        story.tell(entry, lines, now.day());
        now = time_after(entry).unwrap_or(now);
    }
    let state = players.map_or_else(|| campaign.state().clone(), |players| players.scene().state);
    let mut page = Story::default();
    page.block(format!("# {}", escaped(&setup.name)));
    let seed = if audience != Audience::Players {
        format!(" Its seed is {}, on {}.", setup.seed, setup.engine)
    } else {
        String::new()
    };
    page.block(format!(
        "A {} campaign of {}.{seed}",
        game.title(),
        counted(state.now.day(), "day")
    ));
    story.appendix(&state, game);
    page.text + if story.text.is_empty() { "" } else { "\n" } + &story.text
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
struct Story {
    text: String,
    /// 0 before the first heading.
    day: u64,
    in_list: bool,
}

impl Story {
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

    /// An entry is one item of a list, broken by any headings in it. A note is a quotation.
    fn tell(&mut self, entry: &Entry, mut lines: Vec<Line>, day: u64) {
        let is_heading =
            |line: &Line| line.spans().first().is_some_and(|span| span.role == Role::Heading);
        let is_note = matches!(*entry.events, [Event::Noted(_)]);
        let opens_section = entry.events.iter().any(|event| {
            matches!(
                event,
                Event::Expedition(ExpeditionEvent::Went(_)) | Event::Solo(SoloEvent::Scene { .. })
            )
        });
        let Some(first) = lines.first_mut() else { return };
        first.push(Role::Plain, if entry.secret { " (secret)" } else { "" });
        if std::mem::replace(&mut self.day, day) != day {
            self.block(format!("## Day {day}"));
        }
        for run in lines.chunk_by(|left, right| !is_heading(left) && !is_heading(right)) {
            match run {
                [note] if is_note => {
                    self.block(format!("> {}", inline(&note.without_first_span())))
                }
                [heading] if is_heading(heading) && !opens_section => {
                    self.item(&format!("**{}**", escaped(heading.spans()[0].text())))
                }
                [heading] if is_heading(heading) => {
                    self.block(format!("### {}", escaped(heading.spans()[0].text())))
                }
                _ => self.item(&joined(run.iter().map(sentence), " ")),
            }
        }
    }

    fn appendix(&mut self, state: &State, game: &dyn Game) {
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
    }

    fn sheet(&mut self, member: &Creature, own: &Sheet, state: &State, game: &dyn Game) {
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
