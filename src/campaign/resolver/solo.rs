//! Random tables, and playing without a referee.

use std::collections::HashMap;
use std::sync::Arc;

use super::groups::{Group, groups};
use super::{Decided, Resolver};
use crate::campaign::action::{Meet, SoloAction};
use crate::campaign::event::{Replacement, SoloEvent};
use crate::campaign::state::{Story, StreamId};
use crate::campaign::{Amount, Refusal};
use crate::content::Monster;
use crate::names::{Name, fold};
use crate::rules::oracle::{self, Likelihood, Tension};
use crate::rules::throw::{Throw, die, pick};
use crate::tables::{self, Draw, How, Reading, Table};

fn by_name(tables: &[Table]) -> HashMap<String, &Table> {
    tables.iter().map(|table| (fold(table.name()), table)).collect()
}

impl Resolver<'_> {
    pub(super) fn solo(&mut self, action: &SoloAction) -> Decided {
        match action {
            SoloAction::Import(reading) => self.import(reading.clone()),
            SoloAction::Shuffle(table) => self.done(SoloEvent::Shuffled(table.clone())),
            SoloAction::Draw { table, how } => self.draw(table, how.clone()).map(drop),
            SoloAction::Redraw(part) => self.redraw(*part),
            SoloAction::Ask { likelihood, question } => self.ask(*likelihood, question),
            SoloAction::Scene(title) => self.scene(title),
            SoloAction::Tension(tension) => self.done(SoloEvent::Tension(*tension)),
            SoloAction::Note(roster, name) => {
                let story = &self.state.story;
                let listed =
                    story.characters.iter().chain(&story.threads).find(|listed| listed.is(name));
                self.done(SoloEvent::Listed(*roster, listed.unwrap_or(name).clone()))
            }
            SoloAction::Close(name) => self.done(SoloEvent::Closed(name.clone())),
            SoloAction::Clock(clock) => self.done(SoloEvent::Clock(clock.clone())),

            SoloAction::FoesAct => self.foes_act(),
        }
    }

    /// Another file's table keeps its name, unless the import is forced.
    fn import(&mut self, mut reading: Reading) -> Decided {
        let state = self.state.clone();
        reading.keep_apart_from(if self.forced { &[] } else { &state.tables });
        let own = by_name(&state.tables);
        let built_in = by_name(tables::built_in());
        let mut replaced = Vec::new();
        let mut changed_decks = Vec::new();
        for new in &reading.tables {
            let name = fold(new.name());
            let (old, replacement) = match (own.get(&name), built_in.get(&name)) {
                (Some(old), _) if old.shares_file_with(new) => (old, Replacement::SameFile),
                (Some(old), _) => (old, Replacement::Another),
                (None, Some(old)) => (old, Replacement::BuiltIn),
                (None, None) => continue,
            };
            replaced.push((old.name().into(), replacement));
            // Cards are known by their places, so a deck with other rows starts afresh.
            if old.rows() != new.rows() && state.story.decks.drawn(old.name()).is_some() {
                changed_decks.push(SoloEvent::Shuffled(new.name().into()));
            }
        }
        self.emit(SoloEvent::Imported(reading.tables));
        if !replaced.is_empty() {
            self.emit(SoloEvent::Replaced(replaced));
        }
        changed_decks.into_iter().for_each(|shuffled| self.emit(shuffled));
        if !reading.remarks.is_empty() {
            self.emit(SoloEvent::Remarked(reading.remarks));
        }
        Ok(())
    }

    pub(super) fn roll_table(&mut self, name: &str, how: How) -> Decided<Draw> {
        let state = self.state.clone();
        let shelf = state.shelf();
        let table = shelf
            .iter()
            .find(|table| fold(table.name()) == fold(name))
            .ok_or_else(|| Refusal::Absent(name.into()))?;
        Ok(table.roll_from(&state.story.decks, how, &shelf, &mut self.dice(StreamId::Tables))?)
    }

    pub(in crate::campaign) fn draw(&mut self, name: &str, how: How) -> Decided<String> {
        let draw = self.roll_table(name, how)?;
        let text = draw.text();
        self.emit(SoloEvent::Drew(Arc::new(draw)));
        Ok(text)
    }

    fn redraw(&mut self, part: usize) -> Decided {
        let state = self.state.clone();
        let draw = state.story.last_draw.as_ref().ok_or(Refusal::NoDraw)?.reroll_from(
            &state.story.decks,
            part,
            &state.shelf(),
            &mut self.dice(StreamId::Tables),
        )?;
        self.done(SoloEvent::Drew(Arc::new(draw)))
    }

    /// Rolls the user's table, and brings in each group of the library's monsters that the result names.
    pub(super) fn wanderers_from(&mut self, table: &Name, meet: &Meet) -> Decided {
        let text = self.draw(table, How::default())?;
        // A number that the referee gave is for the first group.
        let mut given = meet.count.clone();
        let mut known = self.library.all::<Monster>();
        let own = self.state.world.site_here().map_or(&[][..], |site| &site.monsters);
        known.retain(|listed| own.iter().all(|it| !it.name.is(&listed.name)));
        known.extend_from_slice(own);
        for Group { monster, count } in groups(&text, known) {
            let count = given.take().or(count.map(|count| Amount::Fixed(count.min(1000))));
            let monster = self.library.borrow(monster);
            self.appear(&monster, None, &Meet { count, ..meet.clone() })?;
        }
        Ok(())
    }

    fn move_tension(&mut self, to: Tension) {
        if to != self.state.story.tension {
            self.emit(SoloEvent::Tension(to));
        }
    }

    pub(super) fn ask(&mut self, likelihood: Likelihood, question: &str) -> Decided {
        let tension = self.state.story.tension;
        let answer = oracle::ask(likelihood, tension, &mut self.dice(StreamId::Oracle))?;
        let twists = answer.twist;
        let moved = answer.moves(tension);
        self.emit(SoloEvent::Asked {
            question: question.to_owned(),
            likelihood,
            answer: Box::new(answer),
        });
        if twists {
            self.twist()?;
        }
        self.move_tension(moved);
        Ok(())
    }

    /// A third of twists are about a thread and a third about a character, where there are any.
    fn twist(&mut self) -> Decided {
        let Story { threads, characters, .. } = self.state.story.clone();
        let (table, subject) = self.rolling_quietly(StreamId::Oracle, |dice| {
            Ok(match die(6, dice)? {
                1..=2 if !threads.is_empty() => ("Thread twist", pick(&threads, dice)?),
                3..=4 if !characters.is_empty() => ("Character twist", pick(&characters, dice)?),
                _ => ("Twist", None),
            })
        })?;
        let draw = Arc::new(self.roll_table(table, How::default())?);
        self.done(SoloEvent::Twisted { draw, subject: subject.cloned() })
    }

    /// A scene that opens as expected adds to the tension, and one that a twist breaks into spends it.
    fn scene(&mut self, title: &str) -> Decided {
        let tension = self.state.story.tension;
        let throw = Throw::roll(1, 12, &mut self.dice(StreamId::Oracle))?;
        let twists = tension.brings_twist(&throw);
        self.emit(SoloEvent::Scene {
            number: self.state.story.scene.saturating_add(1),
            title: title.to_owned(),
            throw,
        });
        if title.is_empty() {
            self.draw("Scene opening", How::default())?;
        }
        if twists {
            self.twist()?;
        }
        self.move_tension(if twists {
            tension.released()
        } else {
            Tension::new(tension.get() + 1)
        });
        Ok(())
    }
}
