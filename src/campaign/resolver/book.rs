//! Pages, prose and sessions.

use std::collections::HashMap;

use super::{Decided, Resolver, roll_whole};
use crate::campaign::action::{BookAction, Phrase};
use crate::campaign::event::{
    BookEvent, Filing, PageFile, Roster, SoloEvent, TWIST_CLOSES, TWIST_OPENS, Writing, appended,
};
use crate::campaign::state::{PageId, StreamId};
use crate::campaign::{Event, Refusal};
use crate::content::markdown;
use crate::dice::Kind;
use crate::names::{Name, fold};
use crate::rules::oracle::Likelihood;
use crate::tables::How;

impl Resolver<'_> {
    pub(super) fn book(&mut self, action: &BookAction) -> Decided {
        match action {
            BookAction::Add { page, text } => self.write_page(page, text, Writing::Added),
            BookAction::Replace { page, text } => self.write_page(page, text, Writing::Replaced),
            BookAction::Remove(name) => {
                let (page, _) =
                    self.state.book.named(name).ok_or_else(|| Refusal::BlankPage(name.clone()))?;
                self.done(BookEvent::Removed { page, name: name.clone() })
            }
            BookAction::TakeIn(files) => self.take_in_pages(files),
            BookAction::Rename { from, to } => self.rename_page(from, to),
            BookAction::Reveal { page, handout } => self.reveal_page(page, handout.as_deref()),
            BookAction::Keep(name) => self.keep(name.as_ref()),
            BookAction::Session(title) => self.done(BookEvent::Session {
                number: self.state.book.session.saturating_add(1),
                title: title.clone(),
            }),
            BookAction::Write(phrases) => self.write_prose(phrases),
            BookAction::Reword { entry, text } => {
                self.done(BookEvent::Reworded { entry: *entry, text: text.as_str().into() })
            }
        }
    }

    /// That of the page of this name, or else the next to be given out.
    fn page_id(&self, name: &str) -> PageId {
        self.state.book.named(name).map_or(self.state.book.last_page.next(), |(id, _)| id)
    }

    fn write_page(&mut self, name: &Name, text: &str, how: Writing) -> Decided {
        self.done(BookEvent::Written {
            page: self.page_id(name),
            name: name.clone(),
            text: text.into(),
            how,
        })
    }

    fn take_in_pages(&mut self, files: &[PageFile]) -> Decided {
        let book = &self.state.book;
        // A page that was renamed here is still its file's.
        let former = book
            .pages
            .iter()
            .flat_map(|entry| entry.1.former_names.iter().map(move |name| (fold(name), entry)));
        let known: HashMap<_, _> =
            former.chain(book.pages.iter().map(|entry| (fold(&entry.1.name), entry))).collect();
        let mut last = book.last_page;
        let filed = files.iter().map(|file| {
            let filing = match known.get(&fold(&file.name)) {
                None => {
                    last = last.next();
                    Filing::New(last)
                }
                Some((_, page)) if page.markdown == file.markdown => Filing::Unchanged,
                Some((id, page)) if page.is_from_file || self.forced => Filing::Updated(**id),
                Some(_) => Filing::Kept,
            };
            (file.clone(), filing)
        });
        let filed = filed.collect();
        self.done(BookEvent::Imported(filed))
    }

    fn rename_page(&mut self, from: &Name, to: &Name) -> Decided {
        if !from.is(to) && self.state.pages().iter().any(|page| page.name.is(to)) {
            return Err(Refusal::PageNameTaken(to.clone()));
        }
        let page = self.state.book.named(from).map(|(id, _)| id);
        self.emit(BookEvent::Renamed { page, from: from.clone(), to: to.clone() });
        self.follow_renaming(from, to);
        Ok(())
    }

    /// A creature's page takes its new name too, unless another has that.
    pub(in crate::campaign) fn rename_page_of_creature(&mut self, from: &Name, to: &Name) {
        if let (Some((page, _)), None) = (self.state.book.named(from), self.state.book.named(to)) {
            self.emit(BookEvent::Renamed { page: Some(page), from: from.clone(), to: to.clone() });
        }
        if self.state.book.named(from).is_none() {
            self.follow_renaming(from, to);
        }
    }

    fn follow_renaming(&mut self, from: &Name, to: &Name) {
        for (&id, page) in self.state.book.pages.clone().iter() {
            let text = markdown::relinked(&page.markdown, |link| {
                from.is(link.target).then(|| link.to(to, &page.markdown))
            });
            if *text != *page.markdown {
                self.emit(BookEvent::Written {
                    page: id,
                    name: page.name.clone(),
                    text: text.into(),
                    how: Writing::Relinked,
                });
            }
        }
    }

    fn reveal_page(&mut self, name: &Name, handout: Option<&str>) -> Decided {
        if let Some(handout) = handout {
            self.write_page(name, handout, Writing::Added)?;
        }
        let (id, page) =
            self.state.book.named(name).ok_or_else(|| Refusal::BlankPage(name.clone()))?;
        let text = markdown::for_players(handout.unwrap_or(&page.markdown));
        let earlier = page.shown.as_deref().filter(|_| handout.is_some());
        let shown = appended(earlier.unwrap_or_default(), &text);
        self.done(BookEvent::Revealed { page: id, name: name.clone(), text: text.into(), shown })
    }

    fn keep(&mut self, name: Option<&Name>) -> Decided {
        let draw = self.state.story.last_draw.clone().ok_or(Refusal::NoDraw)?;
        let text = draw.text();
        let opening = text.split([',', ':', ';', '.', '\n']).next().unwrap_or_default().trim();
        let own = Name::from(if Name::fault(opening).is_none() { opening } else { draw.table() });
        let name = name.unwrap_or(&own);
        if self.state.book.named(name).is_some_and(|(_, page)| page.markdown.contains(&text)) {
            return Err(Refusal::AlreadyKept(name.clone()));
        }
        let table = fold(draw.table());
        let tag = match &*table {
            "npc" => "#person",
            "settlement" | "tavern" | "landmark" => "#place",
            _ => "",
        };
        if table == "npc" {
            self.emit(SoloEvent::Listed(Roster::Characters, name.clone()));
        }
        self.write_page(name, format!("{text} {tag}").trim_end(), Writing::Added)
    }

    fn write_prose(&mut self, phrases: &[Phrase]) -> Decided {
        let mut text = String::new();
        for phrase in phrases {
            text += &match phrase {
                Phrase::Words(words) => words.clone(),
                Phrase::Table(name) => self.draw(name, How::default())?,
                Phrase::Question(likelihood, question) => self.answered(*likelihood, question)?,
                Phrase::Dice(expression) => {
                    let roll = roll_whole(expression, Kind::Plain, &mut self.dice(StreamId::Dice))?;
                    let total = roll.total().ok_or(Refusal::NotANumber)?;
                    self.emit(Event::Rolled(Box::new(roll)));
                    total.to_string()
                }
            };
        }
        self.done(BookEvent::Prose { text })
    }

    /// The question, the oracle's answer, and any twist.
    fn answered(&mut self, likelihood: Likelihood, question: &str) -> Decided<String> {
        let told = self.events().len();
        self.ask(likelihood, question)?;
        let mut words = question.to_owned();
        for event in &self.events()[told..] {
            if let Event::Solo(SoloEvent::Asked { answer, .. }) = event {
                let verdict = if answer.yes { "Yes" } else { "No" };
                words += &answer
                    .colour
                    .map_or(format!(" {verdict}."), |colour| format!(" {verdict}, {colour}…"));
            } else if let Event::Solo(SoloEvent::Twisted { draw, subject }) = event {
                let twist = draw.text().replace("{}", subject.as_deref().unwrap_or("it"));
                words.extend([TWIST_OPENS, &twist, TWIST_CLOSES]);
            }
        }
        Ok(words)
    }
}
