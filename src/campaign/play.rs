//! Deciding one command. It works on a copy of the state, so a refusal changes nothing.

use std::sync::Arc;

use super::dice_bag::{DiceBag, OpenStreams, Subject};
use super::{Action, Amount, Breach, Command, Event, Refusal, RollRequest, Setup, State};
use crate::dice::{self, Roll};
use crate::names::Name;
use crate::random::TypedFaces;
use crate::rules::creature::Creature;
use crate::rules::throw::clamped;
use crate::rules::{Flag, Game, Setting};

pub(super) type Decided<T = ()> = Result<T, Refusal>;

pub(super) struct Play<'a> {
    pub setup: &'a Setup,
    pub game: &'static dyn Game,
    /// Changed only through [`Play::emit`] and the dice.
    pub state: State,
    events: Vec<Event>,
    streams: &'a mut OpenStreams,
    typed: TypedFaces,
    forced: bool,
}

impl<'a> Play<'a> {
    pub fn new(
        setup: &'a Setup,
        state: State,
        streams: &'a mut OpenStreams,
        command: &Command,
    ) -> Self {
        let typed = TypedFaces::with_gaps(command.faces.clone());
        Self {
            setup,
            game: setup.system.game(),
            state,
            events: Vec::new(),
            streams,
            typed,
            forced: command.forced,
        }
    }

    pub fn decide(mut self, action: &Action) -> Decided<(State, Vec<Event>)> {
        match action {
            Action::Roll(request) => self.roll(request)?,
            Action::Note(text) => self.emit(Event::Noted(text.clone())),
            Action::Rule(flag, setting) => self.set_rule(*flag, *setting)?,
            Action::Define(definition) => self.emit(Event::Defined(definition.clone())),
            Action::Undefine(name) => self.emit(Event::Undefined(name.clone())),
            Action::Party(action) => self.party(action)?,
            // The campaign answers these from its journal.
            Action::Undo | Action::Redo => {}
        }
        let spare: Vec<_> = self.typed.spare().collect();
        if !spare.is_empty() {
            self.emit(Event::SpareFaces(spare));
        }
        Ok((self.state, self.events))
    }

    /// Records a fact, which later steps of the same command then see.
    pub fn emit(&mut self, event: impl Into<Event>) {
        let event = event.into();
        self.state.apply(&event);
        self.events.push(event);
    }

    pub fn dice(&mut self, subject: Subject) -> DiceBag<'_> {
        DiceBag {
            subject,
            typed: &mut self.typed,
            streams: self.streams,
            positions: &mut self.state.streams,
        }
    }

    /// Refuses what a rule forbids, unless the referee insists.
    pub fn forbid(&self, breach: Breach) -> Decided {
        if self.forced { Ok(()) } else { Err(Refusal::Forbidden(breach)) }
    }

    pub fn creature(&self, name: &Name) -> Decided<Arc<Creature>> {
        self.state.creature(name).cloned().ok_or_else(|| Refusal::Absent(name.clone()))
    }

    /// Never below 0.
    pub fn amount(
        &mut self,
        amount: &Amount,
        subject: Subject,
    ) -> Decided<(i32, Option<Box<Roll>>)> {
        match amount {
            Amount::Fixed(number) => Ok((*number, None)),
            Amount::Dice(expression) => {
                let roll = expression.roll(&mut self.dice(subject))?;
                let total = roll.total().ok_or(Refusal::NotANumber)?;
                Ok((clamped(total.max(0)), Some(Box::new(roll))))
            }
        }
    }

    fn roll(&mut self, request: &RollRequest) -> Decided {
        let source = &mut self.dice(Subject::Dice);
        let roll = match request {
            RollRequest::Expression(expression, kind) => expression.roll_as(*kind, source),
            RollRequest::Scores => dice::scores(source),
            RollRequest::Duality(modifier) => dice::duality(*modifier, source),
        }?;
        self.emit(Event::Rolled(roll));
        Ok(())
    }

    fn set_rule(&mut self, flag: Flag, to: Setting) -> Decided {
        if self.setup.rules_locked {
            return Err(Refusal::RulesLocked);
        }
        self.emit(Event::RuleSet { flag, from: self.state.ruleset.get(flag), to });
        Ok(())
    }
}
