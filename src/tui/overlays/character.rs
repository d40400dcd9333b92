//! Making a character with a class, step by step. It ends as one `pc` command.

use std::sync::Arc;

use ratatui::layout::{Position, Rect};

use crate::campaign::Event;
use crate::content::{Ability, Alignment, Class, LANGUAGES, Race, Scores, Spell};
use crate::dice::Output;
use crate::names::Keyword;
use crate::narration::markup::{Line, Role};
use crate::narration::party::capitals;
use crate::narration::{flags, joined};
use crate::rules::{Flag, Setting};
use crate::tui::component::{Component, Response, View, quoted};
use crate::tui::keymap::{Action, KeyContext};
use crate::tui::widgets::{Canvas, Field, Focus, Form, FormRow, split_top};

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Name,
    Scores,
    Class,
    Race,
    Lower(Ability),
    Raise,
    Alignment,
    Language(u8),
    Spell,
    Kit,
    Role,
}

pub(in crate::tui) struct CharacterForm {
    form: Form<Row>,
    complaint: &'static str,
}

fn way(view: View) -> Setting {
    view.state.ruleset.get(Flag::AbilityScores)
}

impl CharacterForm {
    pub fn new(view: View) -> Self {
        let mut new = Self { form: Form::new(Vec::new()), complaint: "" };
        new.refresh(view);
        new
    }

    fn rolled(&self) -> Option<Scores> {
        let typed = self.form.value(&Row::Scores).split([' ', ',']).filter(|word| !word.is_empty());
        let numbers: Vec<i8> = typed
            .map(|word| word.parse().ok().filter(|score| (3..=18).contains(score)))
            .collect::<Option<_>>()?;
        let mut scores = Scores::default();
        Ability::ALL.iter().zip(&numbers).for_each(|(&ability, &score)| scores[ability] = score);
        (numbers.len() == Ability::ALL.len()).then_some(scores)
    }

    fn class(&self, view: View) -> Option<Arc<Class>> {
        view.campaign.library().named(self.form.value(&Row::Class))
    }

    fn adjusted(&self, view: View) -> Option<Scores> {
        let raised = Ability::from_word(self.form.value(&Row::Raise)).or(self
            .class(view)?
            .prime
            .first()
            .copied())?;
        let mut scores = view.game.classes()?.traded(self.rolled()?, raised, &|ability| {
            self.form.chosen(&Row::Lower(ability)) as i8
        });
        let race = view.campaign.library().named::<Race>(self.form.value(&Row::Race));
        for (&ability, &by) in race.iter().flat_map(|race| &race.adjusts) {
            scores[ability] = scores[ability].saturating_add(by).clamp(3, 18);
        }
        Some(scores)
    }

    /// Twice, since the rows that follow from the class need the class to have been settled.
    fn refresh(&mut self, view: View) {
        for _ in 0..2 {
            self.form.rebuild(self.rows(view));
        }
    }

    fn rows(&self, view: View) -> Vec<FormRow<Row>> {
        let mut rows = vec![
            FormRow::text(Row::Name, "Name", ""),
            FormRow::text(Row::Scores, "STR INT WIS DEX CON CHA", "Enter rolls them").about(
                &format!(
                    "Type six scores, or press `Enter` to roll. {}",
                    flags::meaning(Flag::AbilityScores, way(view))
                ),
            ),
        ];
        let Some((rolled, classes)) = self.rolled().zip(view.game.classes()) else { return rows };
        let allowed: Vec<_> = classes
            .classes_for(view.campaign.library().all(), rolled)
            .iter()
            .map(|class| class.name.clone())
            .collect();
        rows.push(
            FormRow::choice(Row::Class, "Class", &allowed)
                .about(&format!("These scores allow: {}.", joined(&allowed, ", "))),
        );
        let (Some(class), Some(scores)) = (self.class(view), self.adjusted(view)) else {
            return rows;
        };
        let mut races = view.campaign.library().all::<Race>();
        races.retain(|race| race.highest_level(&class.name) > 0);
        if !races.is_empty() {
            rows.push(FormRow::choice(
                Row::Race,
                "Race",
                ["none"].into_iter().chain(races.iter().map(|race| &*race.name)),
            ));
        }
        for (ability, most) in classes.tradable(&class, rolled) {
            let label = format!("Lower {}", capitals(ability));
            let about =
                "Every two points given up add one to a prime requisite. No score may go below 9.";
            rows.push(
                FormRow::choice(
                    Row::Lower(ability),
                    label,
                    (0..=most).map(|points| format!("by {}", points * 2)),
                )
                .about(about),
            );
        }
        if class.prime.len() > 1 && !classes.tradable(&class, rolled).is_empty() {
            rows.push(FormRow::choice(
                Row::Raise,
                "To raise",
                class.prime.iter().copied().map(capitals),
            ));
        }
        rows.push(FormRow::choice(Row::Alignment, "Alignment", Alignment::ALL));
        for number in 0..classes.extra_languages(scores) {
            let unknown = LANGUAGES
                .iter()
                .filter(|language| !class.languages.contains(language))
                .map(|language| &**language);
            rows.push(FormRow::choice(
                Row::Language(number),
                "Extra language",
                ["none"].into_iter().chain(unknown),
            ));
        }
        let listed = view.campaign.library().all::<Spell>();
        let mut spells: Vec<_> = listed.iter().filter_map(|spell| class.own_spell(spell)).collect();
        spells.retain(|spell| spell.level == 1 && !class.slots(1).is_empty());
        if let Some(chosen) = spells.get(self.form.chosen(&Row::Spell)) {
            rows.push(
                FormRow::choice(Row::Spell, "First spell", spells.iter().map(|spell| &spell.name))
                    .about(&chosen.about),
            );
        }
        let kit = format!("As far as 3d6×10 gp goes: {}.", joined(&class.kit, ", ").to_lowercase());
        rows.push(FormRow::choice(Row::Kit, "Buy a starting kit", ["yes", "no"]).about(&kit));
        rows.push(
            FormRow::choice(Row::Role, "Joins as", ["pc", "retainer"])
                .about("A retainer keeps half a share of XP, and checks loyalty."),
        );
        rows
    }

    fn line(&self, view: View) -> Option<String> {
        let value = |row| self.form.value(&row);
        let scores = self.adjusted(view)?;
        let mut line = format!(
            "{} {} {}",
            value(Row::Role),
            quoted(value(Row::Name)),
            quoted(value(Row::Class))
        );
        line += &format!(
            " scores={} alignment={}",
            joined(Ability::ALL.iter().map(|&ability| scores[ability]), ","),
            value(Row::Alignment)
        );
        let languages = joined(
            (0..3)
                .map(|number| value(Row::Language(number)))
                .filter(|name| !["", "none"].contains(name)),
            ",",
        );
        let kit = if value(Row::Kit) == "yes" { "kit" } else { "" };
        for (key, value) in [
            ("race", value(Row::Race).trim_start_matches("none")),
            ("languages", &*languages),
            ("spells", value(Row::Spell)),
            ("gear", kit),
        ] {
            line +=
                &if value.is_empty() { String::new() } else { format!(" {key}={}", quoted(value)) };
        }
        Some(line)
    }

    fn confirm(&mut self, view: View) -> Response {
        let (row, complaint) = match self.line(view) {
            _ if self.form.value(&Row::Name).is_empty() => (Row::Name, "Give a name first."),
            Some(line) => return Response::run(line),
            None if self.form.value(&Row::Scores).is_empty() => {
                return {
                    let has_four =
                        matches!(way(view), Setting::FourDice | Setting::FourDiceArranged);
                    Response::RunAndStay(format!(
                        "repeat({}, 6) # scores",
                        if has_four { "4d6kh3" } else { "3d6" }
                    ))
                };
            }
            None => (Row::Scores, "Give six scores, each from 3 to 18."),
        };
        self.form.select(&row);
        self.complaint = complaint;
        Response::Handled
    }
}

impl Component for CharacterForm {
    fn key_contexts(&self) -> &'static [KeyContext] {
        &[KeyContext::Form]
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, view: View, _: Focus) {
        let (summary, rows) =
            split_top(super::open(canvas, area, "New character", self.form.height() + 2).1, 2);
        let score = |scores: Scores| {
            Ability::ALL.iter().map(move |&ability| {
                Line::of(Role::Muted, capitals(ability))
                    .with(Role::Total, format!(" {}", scores[ability]))
            })
        };
        let scores = Line::join(self.adjusted(view).into_iter().flat_map(score), "  ");
        canvas.line(
            summary,
            &Line::of(Role::Plain, "  ").then(if self.complaint.is_empty() {
                scores
            } else {
                Line::of(Role::Bad, self.complaint)
            }),
        );
        self.form.draw(canvas, rows);
    }

    fn act(&mut self, action: Action, view: View) -> Response {
        match action {
            Action::Confirm => return self.confirm(view),
            Action::Move(step) => self.form.step(step),
            Action::Cycle(direction) => _ = self.form.cycle(direction),
            _ => return Response::Ignored,
        }
        self.edited(view);
        Response::Handled
    }

    fn click(&mut self, position: Position, view: View) -> Response {
        self.form.click(position);
        self.edited(view);
        Response::Handled
    }

    fn field(&mut self) -> Option<&mut Field> {
        self.form.field()
    }

    fn edited(&mut self, view: View) {
        self.complaint = "";
        self.refresh(view);
    }

    fn played(&mut self, view: View) {
        let Some(Event::Rolled(roll)) =
            view.campaign.journal().loaded().last().and_then(|entry| entry.events.first())
        else {
            return;
        };
        self.form.select(&Row::Scores);
        if let (Some(field), Some(Output::List(scores))) =
            (self.form.field(), roll.outputs().into_iter().next())
        {
            field.set(joined(scores, " "));
        }
        self.edited(view);
        self.form.select(&Row::Class);
    }
}
