//! Random tables, and playing without a referee.

use std::sync::Arc;

use super::{Decided, Resolver};
use crate::campaign::action::{Meet, SoloAction};
use crate::campaign::event::SoloEvent;
use crate::campaign::state::{Story, StreamId};
use crate::campaign::{Amount, Refusal};
use crate::content::Monster;
use crate::names::{Name, fold, plurals, stem};
use crate::rules::oracle::{self, Likelihood, Tension};
use crate::rules::throw::{Throw, die, pick};
use crate::tables::{Draw, How};

fn head_count(word: &str) -> Option<i32> {
    const WORDS: [&str; 10] = [
        "one lone single solitary",
        "two pair couple",
        "three",
        "four",
        "five",
        "six",
        "seven",
        "eight",
        "nine",
        "ten",
    ];
    let spelt = || WORDS.iter().zip(1..).find(|(words, _)| words.split(' ').any(|own| own == word));
    word.parse().ok().or_else(|| Some(spelt()?.1))
}

impl Resolver<'_> {
    pub(super) fn solo(&mut self, action: &SoloAction) -> Decided {
        match action {
            SoloAction::Import(tables) => self.done(SoloEvent::Imported(tables.clone())),
            SoloAction::Draw { table, how } => self.draw(table, how.clone()).map(drop),
            SoloAction::Redraw(part) => self.redraw(*part),
            SoloAction::Ask { likelihood, question } => self.ask(*likelihood, question),
            SoloAction::Scene(title) => self.scene(title),
            SoloAction::Tension(tension) => self.done(SoloEvent::Tension(*tension)),
            SoloAction::Note(roster, name) => self.done(SoloEvent::Listed(*roster, name.clone())),
            SoloAction::Close(name) => self.done(SoloEvent::Closed(name.clone())),
            SoloAction::Clock(clock) => self.done(SoloEvent::Clock(clock.clone())),

            SoloAction::FoesAct => self.foes_act(),
        }
    }

    pub(super) fn roll_table(&mut self, name: &str, how: How) -> Decided<Draw> {
        let state = self.state.clone();
        let shelf = state.shelf();
        let table = shelf
            .iter()
            .find(|table| fold(table.name()) == fold(name))
            .ok_or_else(|| Refusal::Absent(name.into()))?;
        Ok(table.roll(how, &shelf, &mut self.dice(StreamId::Tables))?)
    }

    pub(super) fn draw(&mut self, name: &str, how: How) -> Decided<String> {
        let draw = self.roll_table(name, how)?;
        let text = draw.text();
        self.emit(SoloEvent::Drew(Arc::new(draw)));
        Ok(text)
    }

    fn redraw(&mut self, part: usize) -> Decided {
        let state = self.state.clone();
        let draw = state.story.last_draw.as_ref().ok_or(Refusal::NoDraw)?.reroll(
            part,
            &state.shelf(),
            &mut self.dice(StreamId::Tables),
        )?;
        self.done(SoloEvent::Drew(Arc::new(draw)))
    }

    /// Rolls the user's table, and brings in any monster of the library that the result names.
    pub(super) fn wanderers_from(&mut self, table: &Name, meet: &Meet) -> Decided {
        let text = self.draw(table, How::default())?;
        let words = format!(" {} ", fold(&text).replace(|c: char| !c.is_alphanumeric(), " "));
        let mention = |monster: &Arc<Monster>| {
            let name = stem(&monster.name).replace('-', " ");
            let name = fold(name.trim_start_matches("normal "));
            plurals(&name)
                .into_iter()
                .chain([name])
                .find_map(|form| Some((form.len(), words.find(&format!(" {form} "))?)))
        };
        let named = self
            .library
            .all::<Monster>()
            .into_iter()
            .filter_map(|monster| Some((mention(&monster)?, monster)));
        let Some(((_, start), monster)) =
            named.max_by_key(|((length, start), _)| (*length, usize::MAX - start))
        else {
            return Ok(());
        };
        let count = words[..start]
            .split(' ')
            .filter_map(head_count)
            .next_back()
            .map(|count: i32| Amount::Fixed(count.min(1000)));
        let monster = self.library.borrow(monster);
        self.appear(&monster, None, &Meet { count: meet.count.clone().or(count), ..meet.clone() })
    }

    fn move_tension(&mut self, to: Tension) {
        if to != self.state.story.tension {
            self.emit(SoloEvent::Tension(to));
        }
    }

    fn ask(&mut self, likelihood: Likelihood, question: &str) -> Decided {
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
