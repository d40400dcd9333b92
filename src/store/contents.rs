//! A campaign's tables, pages and places. A save keeps them one to a line, apart from the rest of the state, so that
//! play can begin before they are parsed.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::format::{parse, push_item};
use crate::campaign::State;
use crate::campaign::state::{Lazy, Location, Page, PageId, PlaceId};
use crate::tables::Table;

pub(super) const OPENS: &str = "\n    contents: [\n";
const CLOSES: &str = "    ],";
/// So that on few cores the first frame is drawn first.
const HEAD_START: Duration = Duration::from_millis(100);

#[derive(Serialize, Deserialize)]
pub(super) enum Content<T = Table> {
    Table(T),
    Page(PageId, Arc<Page>),
    Place(PlaceId, Lazy<Location>),
}

impl Content {
    pub fn put_in(self, state: &mut State) {
        match self {
            Self::Table(table) => state.tables.to_mut().push(table),
            Self::Page(id, page) => _ = state.book.pages.to_mut().insert(id, page),
            Self::Place(id, place) => _ = state.world.places.insert(id, place),
        }
    }
}

/// Takes them out of the state, and returns their text.
pub(super) fn take_from(state: &mut State) -> io::Result<String> {
    let tables = std::mem::take(&mut state.tables);
    let pages = std::mem::take(&mut state.book.pages);
    let places = std::mem::take(&mut state.world.places);
    let all = (tables.iter().map(Content::Table))
        .chain(pages.iter().map(|(&id, page)| Content::Page(id, page.clone())))
        .chain(places.into_iter().map(|(id, place)| Content::Place(id, place)));
    let mut lines = String::new();
    for content in all {
        push_item(&mut lines, &content)?;
    }
    Ok(if lines.is_empty() { lines } else { [OPENS, &lines, CLOSES].concat() })
}

/// Contents that a state has been given, and that may not have been parsed yet.
#[derive(Clone)]
pub(super) struct Unparsed {
    state: State,
    is_damaged: Arc<AtomicBool>,
}

/// One line of the text, which is let go when all have been parsed.
struct Line {
    text: Arc<String>,
    range: std::ops::Range<usize>,
    is_damaged: Arc<AtomicBool>,
}

impl Line {
    fn put_in(&self, state: &mut State) {
        match parse::<Content>(&self.text[self.range.clone()]) {
            Ok(content) => content.put_in(state),
            Err(_) => self.is_damaged.store(true, Ordering::SeqCst),
        }
    }
}

/// A state with nothing but these.
fn parsed(lines: &[Line]) -> State {
    let mut state = State::default();
    lines.iter().for_each(|line| line.put_in(&mut state));
    state
}

impl Unparsed {
    /// They are in `text` from `start`. Anything odd is left to the whole parser.
    pub fn put_in(state: &mut State, text: String, start: usize) -> Option<Self> {
        let text = Arc::new(text);
        let is_damaged = Arc::<AtomicBool>::default();
        let mut at = start + OPENS.len();
        let [mut tables, mut pages] = [Vec::new(), Vec::new()];
        for written in
            text[start..].strip_prefix(OPENS)?.strip_suffix(CLOSES)?.split_terminator('\n')
        {
            let range = at..at + written.strip_suffix(',')?.len();
            at += written.len() + 1;
            let line = Line { text: text.clone(), range, is_damaged: is_damaged.clone() };
            match written.split_once('(')? {
                ("Table", _) => tables.push(line),
                ("Page", _) => pages.push(line),
                ("Place", rest) => {
                    let id = PlaceId::from(rest.split_once(',')?.0.parse::<u32>().ok()?);
                    let place = move || parsed(&[line]).world.place(id).cloned();
                    let lazy = Lazy::stored(|| Arc::unwrap_or_clone(place().unwrap_or_default()));
                    state.world.places.insert(id, lazy);
                }
                _ => return None,
            }
        }
        state.tables = Lazy::stored(move || std::mem::take(parsed(&tables).tables.to_mut()));
        state.book.pages = Lazy::stored(move || std::mem::take(parsed(&pages).book.pages.to_mut()));
        Some(Self { state: state.clone(), is_damaged })
    }

    /// If no thread can be had, each is parsed when it is wanted.
    pub fn parse_in_background(&self) {
        let unparsed = self.clone();
        _ = std::thread::Builder::new().spawn(move || {
            std::thread::sleep(HEAD_START);
            unparsed.parse_all();
        });
    }

    pub fn parse_all(&self) {
        let State { world, book, tables, .. } = &self.state;
        book.pages.load();
        world.places.values().for_each(Lazy::load);
        tables.load();
    }

    /// Whether a line has failed to parse so far. The state then lacks it, and must not be used.
    pub fn is_damaged(&self) -> bool {
        self.is_damaged.load(Ordering::SeqCst)
    }
}
