//! The Dice pane: the journal as it is told, newest last. Only what is in sight is ever worded.

use std::cell::RefCell;
use std::collections::HashMap;

use ratatui::layout::{Position, Rect};
use ratatui::style::Modifier;

use crate::campaign::{Entry, EntryNumber, Event};
use crate::command::parse::without_faces;
use crate::names::fold;
use crate::narration;
use crate::narration::markup::{Line, Role};
use crate::reports::chart;
use crate::reports::filter::searchable;
use crate::store::home::local_time;
use crate::tui::component::{Component, Response, View};
use crate::tui::keymap::{Action, KeyContext};
use crate::tui::overlays::Reader;
use crate::tui::widgets::{Canvas, Field, Focus, Move, split_bottom, split_top, wrap, wrap_all};

/// A line that wraps to more rows than this keeps its start and its end, where the total is.
const ROWS_BEFORE_FOLDING: usize = 4;

/// Only the newest entry is told at length. `Enter` opens any.
const LINES_ONCE_PAST: usize = 2;
const LEAST_ROWS: usize = 8;

const WELCOME: [&str; 7] = [
    " Type dice and press `Enter`:",
    "   `2d6+1`   `4d6kh3`   `adv d20+5`",
    "",
    " With real dice, add the faces:",
    "   `2d6 rolled 4 2`",
    "",
    " `help` lists every command and key. `undo` takes anything back, and `fix` mends an earlier entry.",
];

#[derive(Default)]
pub(super) struct DicePane {
    /// `None` follows the newest.
    selected: Option<EntryNumber>,
    lowest: Option<EntryNumber>,
    search: Field,
    typing: bool,
    /// The searchable text of each entry from the first, made when a search first needs it.
    index: Vec<String>,
    shown: Vec<(Rect, EntryNumber)>,
    /// While it is shown, the luck of each entry that has been in sight.
    luck: Option<RefCell<HashMap<EntryNumber, Option<Line>>>>,
}

impl DicePane {
    fn show_newest(&mut self) {
        self.selected = None;
        self.lowest = None;
        self.typing = false;
        self.search.set("");
    }

    /// The entries that the search lets through, within `numbers`.
    fn listed<'a>(
        &self,
        view: View<'a>,
        numbers: std::ops::RangeInclusive<EntryNumber>,
    ) -> impl DoubleEndedIterator<Item = &'a Entry> {
        let entries = view.campaign.journal().loaded();
        let (start, end) = numbers.into_inner();
        let entries = &entries[..entries.partition_point(|entry| entry.n <= end)];
        let sought = fold(self.search.text().trim());
        let holds = move |entry: &&Entry| {
            sought.is_empty()
                || self.index.get(entry.n as usize - 1).is_some_and(|text| text.contains(&sought))
        };
        entries[entries.partition_point(|entry| entry.n < start)..].iter().filter(holds)
    }

    fn current<'a>(&self, view: View<'a>) -> Option<&'a Entry> {
        self.listed(view, 0..=self.selected.or(self.lowest).unwrap_or(EntryNumber::MAX)).next_back()
    }

    /// The entry some steps from `from`, or the last that there is in that direction.
    fn moved(&self, view: View, from: EntryNumber, step: Move) -> Option<EntryNumber> {
        let page = self.shown.len().saturating_sub(1).max(1);
        let mut earlier = self.listed(view, 0..=from).rev();
        let mut later = self.listed(view, from..=EntryNumber::MAX);
        let reached = match step {
            Move::Up => earlier.take(2).last(),
            Move::Down => later.take(2).last(),
            Move::PageUp => earlier.take(page + 1).last(),
            Move::PageDown => later.take(page + 1).last(),
            Move::First => earlier.next_back(),
            Move::Last => later.next_back(),
        };
        reached.map(|entry| entry.n)
    }

    /// Asks for the rest of a long journal before the top of what is loaded comes into sight.
    fn after_moving(&self, view: View) -> Response {
        let first = view.campaign.journal().loaded().first().map_or(1, |entry| entry.n);
        let near_top = self.current(view).is_some_and(|entry| entry.n < first + 100);
        if first > 1 && near_top { Response::WholeJournal } else { Response::Handled }
    }

    fn luck_of(&self, entry: &Entry, view: View) -> Option<Line> {
        let (known, [Event::Rolled(roll), ..]) = (self.luck.as_ref()?, &*entry.events) else {
            return None;
        };
        known
            .borrow_mut()
            .entry(entry.n)
            .or_insert_with(|| chart::luck(roll, &view.state.definitions))
            .clone()
    }

    /// As many of the entries as fill the area, each with its rows.
    fn fill<'a>(
        &self,
        entries: impl Iterator<Item = &'a Entry>,
        view: View,
        area: Rect,
    ) -> Vec<(EntryNumber, Vec<Line>)> {
        let mut room = usize::from(area.height);
        let mut told =
            entries.map(|entry| (entry.n, rows(entry, self.luck_of(entry, view), view, area)));
        std::iter::from_fn(|| {
            let next = (room > 0).then(|| told.next())??;
            room = room.saturating_sub(next.1.len());
            Some(next)
        })
        .collect()
    }

    fn in_sight(&mut self, view: View, area: Rect) -> Vec<(EntryNumber, Vec<Line>)> {
        let height = usize::from(area.height);
        let overflows = |told: &[(EntryNumber, Vec<Line>)]| {
            told.iter().map(|(_, rows)| rows.len()).sum::<usize>() > height
        };
        if self.lowest.is_some() {
            self.lowest = self.lowest.max(self.selected);
        }
        let mut told = self.fill(
            self.listed(view, 0..=self.lowest.unwrap_or(EntryNumber::MAX)).rev(),
            view,
            area,
        );
        let top = told.last().map_or(0, |&(n, _)| n);
        let selection_is_above =
            self.selected.filter(|&n| n < top || (n == top && overflows(&told)));
        let has_room = self.lowest.is_some()
            && told.iter().map(|(_, rows)| rows.len()).sum::<usize>() < height;
        if let Some(top) = selection_is_above.or(has_room.then_some(top)) {
            told = self.fill(self.listed(view, top..=EntryNumber::MAX), view, area);
            self.lowest = told.iter().rev().nth(usize::from(overflows(&told))).map(|&(n, _)| n);
            return told;
        }
        told.reverse();
        let excess = told.iter().map(|(_, rows)| rows.len()).sum::<usize>().saturating_sub(height);
        told.first_mut().into_iter().for_each(|(_, rows)| _ = rows.drain(..excess));
        told
    }
}

fn rows(entry: &Entry, luck: Option<Line>, view: View, area: Rect) -> Vec<Line> {
    let digits = view.campaign.entries().max(10).ilog10() as usize + 1;
    let width = usize::from(area.width).saturating_sub(digits + 2);
    let mut lines = narration::gist::gist(&view.state.as_edited(entry));
    if entry.n < view.campaign.entries() && lines.len() > LINES_ONCE_PAST {
        lines.truncate(LINES_ONCE_PAST);
        lines[LINES_ONCE_PAST - 1].push(Role::Muted, " …");
    }
    if let Some((last, luck)) = lines.last_mut().zip(luck) {
        *last = std::mem::take(last).plain("  ").then(luck.unbreakable());
    }
    if view.campaign.journal().is_undone(entry.n) {
        lines = vec![Line::of(Role::Muted, "undone: ").with(Role::Rerolled, &entry.command)];
    }
    let wrapped = |lines: &[Line]| -> Vec<_> {
        lines.iter().flat_map(|line| folded(wrap(line, width, 2), rows_allowed(line))).collect()
    };
    let mut rows = wrapped(&lines);
    // What happened matters more than how the dice brought it about.
    if rows.len() > area.height.into() {
        let kept = lines.into_iter().filter(|line| !(line.is_working && line.has_dice()));
        rows = folded(
            wrapped(&kept.map(Line::without_dice).collect::<Vec<_>>()),
            usize::from(area.height).saturating_sub(1),
        );
        rows.push(Line::of(Role::Key, format!("show {}", entry.n)).muted(" has it all"));
    }
    let gutter =
        |index| if index == 0 { format!(" {:>digits$} ", entry.n) } else { " ".repeat(digits + 2) };
    rows.into_iter()
        .enumerate()
        .map(|(index, row)| Line::of(Role::Muted, gutter(index)).then(row))
        .collect()
}

/// A run of dice can be skimmed, but prose is there to be read.
fn rows_allowed(line: &Line) -> usize {
    if line.has_dice() { ROWS_BEFORE_FOLDING } else { usize::MAX }
}

fn folded(mut rows: Vec<Line>, most: usize) -> Vec<Line> {
    if rows.len() > most && most >= 3 {
        let head = (most - 1).div_ceil(2);
        let hidden = rows.len() - most + 1;
        rows.splice(
            head..head + hidden,
            [Line::of(Role::Muted, format!("  … {hidden} more rows"))],
        );
    }
    rows.truncate(most);
    rows
}

impl Component for DicePane {
    fn key_contexts(&self) -> &'static [KeyContext] {
        if self.typing { &[KeyContext::Search] } else { &[KeyContext::Dice] }
    }

    fn least_height(&self, _: View, _: u16, _: Focus) -> usize {
        LEAST_ROWS
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, view: View, focus: Focus) {
        let mut inside = canvas.frame(
            area,
            &Line::of(Role::Name, "Dice").muted(if self.luck.is_some() { " · luck" } else { "" }),
            focus,
        );
        if self.typing || !self.search.is_empty() {
            let (above, row) = split_bottom(inside, 1);
            self.search.draw_labelled(
                canvas,
                row,
                " Search: ",
                Focus::held_if(self.typing && focus.is_held()),
            );
            inside = above;
        }
        let told = self.in_sight(view, inside);
        if view.campaign.entries() == 0 {
            canvas.lines(inside, &wrap_all(&WELCOME.map(Line::prose), inside.width));
        } else if told.is_empty() {
            canvas.line(inside, &Line::of(Role::Muted, " No entry holds that."));
        }
        let current = self.current(view).map(|entry| entry.n).filter(|_| focus.is_held());
        self.shown.clear();
        for (n, rows) in told {
            let (place, below) = split_top(inside, rows.len());
            canvas.lines(place, &rows);
            if Some(n) == current {
                canvas.line(place, &Line::of(Role::Heading, "▸"));
                canvas.emphasise(split_top(place, 1).0, Modifier::BOLD);
            }
            self.shown.push((place, n));
            inside = below;
        }
        if let Some(lowest) =
            self.lowest.filter(|&lowest| lowest < view.campaign.entries() && self.search.is_empty())
        {
            canvas.footnote(area, &format!("{} newer", view.campaign.entries() - lowest));
        }
    }

    fn act(&mut self, action: Action, view: View) -> Response {
        match (action, self.current(view)) {
            (Action::Search, _) => {
                self.typing = true;
                return Response::WholeJournal;
            }
            (Action::Luck, _) => self.luck = self.luck.is_none().then(RefCell::default),
            (Action::Confirm, _) if self.typing => self.typing = false,
            (Action::Back, _) if self.typing || !self.search.is_empty() => self.show_newest(),
            (Action::Move(step), Some(entry)) => {
                self.selected = self.moved(view, entry.n, step);
                return self.after_moving(view);
            }
            (Action::Confirm, Some(entry)) => {
                let title = format!("Entry {} · {}", entry.n, local_time(entry.time));
                return Response::Open(Box::new(Reader::new(
                    title,
                    narration::entry_in_full(entry),
                )));
            }
            (Action::Again, Some(entry)) if entry.step_back().is_none() => {
                return Response::run(without_faces(&entry.command));
            }
            (Action::Edit, Some(entry)) => return Response::Draft(entry.command.clone()),
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn scroll(&mut self, step: Move, view: View) -> Response {
        self.lowest = self.moved(view, self.lowest.unwrap_or(view.campaign.entries()), step);
        self.selected = None;
        self.after_moving(view)
    }

    fn click(&mut self, position: Position, _: View) -> Response {
        self.selected = self
            .shown
            .iter()
            .find(|(area, _)| area.contains(position))
            .map(|&(_, n)| n)
            .or(self.selected);
        Response::Handled
    }

    fn subjects(&self, view: View) -> Vec<String> {
        self.current(view).map(|entry| entry.n.to_string()).into_iter().collect()
    }

    /// The result of a command must never be hidden by scrolling or a search.
    fn played(&mut self, _: View) {
        self.show_newest();
    }

    fn field(&mut self) -> Option<&mut Field> {
        self.typing.then_some(&mut self.search)
    }

    fn edited(&mut self, view: View) {
        self.selected = None;
        self.lowest = None;
        let journal = view.campaign.journal();
        let unindexed =
            journal.loaded().iter().skip(self.index.len()).filter(|_| journal.is_whole());
        self.index.extend(unindexed.map(searchable));
    }
}
