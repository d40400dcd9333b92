//! Deciding one command. It works on a copy of the state, so a refusal changes nothing.

mod almanac;
mod book;
mod calm;
mod dice_bag;
mod effects;
mod expedition;
mod fight;
mod gear;
mod groups;
mod health;
mod magic;
mod party;
mod slots;
mod solo;
mod town;
mod tracks;
mod world;

use std::sync::Arc;

use super::state::StreamId;
use super::{
    Action, Amount, Asks, Command, Event, Question, Refusal, RollRequest, Setup, State, Violation,
};
use crate::campaign::Names;
use crate::campaign::event::Update;
use crate::content::{Feature, Library, Listing};
use crate::dice::{self, Expression, Kind, Roll};
use crate::names::Name;
use crate::random::{DrawError, Source, Totals, TypedFaces, as_one_roll};
use crate::rules::creature::{Creature, CreatureId};
use crate::rules::exploration::Limits;
use crate::rules::sheet::Sheet;
use crate::rules::throw::Rolled;
use crate::rules::{Flag, Game, Setting};
use dice_bag::{DiceBag, Recorder};

pub(super) use dice_bag::OpenStreams;
pub(super) use fight::Memory;

pub(super) type Decided<T = ()> = Result<T, Refusal>;

pub(super) struct Resolved {
    pub state: State,
    pub events: Vec<Event>,
    pub borrowed: Vec<Listing>,
}

pub(super) struct Resolver<'a> {
    pub setup: &'a Setup,
    pub game: &'static dyn Game,
    /// The game's, which every creature has.
    common_features: &'static [Feature],
    /// Nobody is there to choose for the characters.
    pub plays_the_party: bool,
    pub memory: Option<&'a mut Memory>,
    /// Changed only through [`Resolver::emit`] and the dice.
    pub state: State,
    pub library: Library,
    events: Vec<Event>,
    streams: &'a mut OpenStreams,
    typed: TypedFaces,
    totals: Option<Totals>,
    forced: bool,
    /// Whether some stack or purse has passed what can be counted.
    has_overflowed: bool,
    /// How often timers have come round again.
    repeats: u32,
    asks: Asks,
    /// The player whose dice were last picked up.
    roller: Name,
    is_rolling_initiative: bool,
    progress: effects::Progress,
    landing: Option<fight::Landing>,
    calm: calm::Calm,
}

impl<'a> Resolver<'a> {
    pub fn new(
        setup: &'a Setup,
        state: State,
        streams: &'a mut OpenStreams,
        library: Library,
    ) -> Self {
        let game = state.game(setup.system);
        Self {
            setup,
            game,
            common_features: game.features(),
            plays_the_party: false,
            memory: None,
            state,
            library,
            events: Vec::with_capacity(8),
            streams,
            typed: TypedFaces::new([]),
            totals: None,
            forced: false,
            has_overflowed: false,
            repeats: 0,
            asks: Asks::None,
            roller: Name::default(),
            is_rolling_initiative: false,
            progress: Default::default(),
            landing: None,
            calm: Default::default(),
        }
    }

    pub fn decide(mut self, command: &Command) -> Decided<Resolved> {
        self.typed = command.faces.clone();
        self.totals = command.totals.clone();
        self.forced = command.forced;
        self.asks = command.asks;
        let acted = self.act(&command.action).and_then(|()| self.keep_weather());
        if let Err(refusal) = acted.and_then(|()| self.keep_accounts()) {
            let Some(&DrawError::Exhausted { die }) = refusal.draw_error() else {
                return Err(refusal);
            };
            let names = Names::within(&self.events, [&self.state; 2]);
            return Err(Refusal::NeedsFace(Box::new(Question {
                names,
                who: self.roller,
                die,
                is_for_initiative: self.is_rolling_initiative,
                index: self.totals.as_ref().map_or(self.typed.asked(), Totals::made),
                so_far: self.events,
            })));
        }
        if self.has_overflowed {
            return Err(Refusal::TooMuch);
        }
        if let Some(called) =
            self.totals.as_ref().map(Totals::used).filter(|called| !called.is_empty())
        {
            self.emit(Event::Called(called));
        }
        let spare: Vec<_> =
            self.typed.spare().chain(self.totals.iter().flat_map(Totals::spare)).collect();
        if !spare.is_empty() {
            self.emit(Event::SpareFaces(spare));
        }
        Ok(Resolved { state: self.state, events: self.events, borrowed: self.library.borrowed })
    }

    fn act(&mut self, action: &Action) -> Decided {
        match action {
            Action::Roll(request) => self.roll(request),
            Action::Note(text) => self.done(Event::Noted(text.clone())),
            Action::Rule(flag, setting) => self.set_rule(*flag, *setting),
            Action::Define(definition) => self.done(Event::Defined(definition.clone())),
            Action::Undefine(name) => self.done(Event::Undefined(name.clone())),
            Action::Catalogue(monster, remarks) => {
                self.emit(Event::Catalogued(Listing::Monster(monster.clone())));
                self.done(Event::StatBlockRead(remarks.clone()))
            }
            Action::RealDice(asks) => self.done(Event::RealDice(*asks)),
            Action::Adopt(game) => self.done(Event::GameUpdated(*game)),
            Action::Party(action) => self.party(action),
            Action::Health(action) => self.health(action),
            Action::Gear(action) => self.gear(action),
            Action::Fight(action) => self.fight(action),
            Action::Solo(action) => self.solo(action),
            Action::World(action) => self.world(action),
            Action::Book(action) => self.book(action),
            Action::Almanac(action) => self.almanac(action),
            Action::Town(action) => self.town(action),
            Action::Magic(action) => self.magic(action),
            Action::Expedition(action) => self.expedition(action),
            // The campaign answers these from its journal.
            Action::Undo | Action::Redo => Ok(()),
        }
    }

    /// What this command has done so far.
    #[inline]
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// For play that nobody will read, between the steps that would each be a command.
    pub fn forget_events(&mut self) {
        self.events.clear();
        self.progress = Default::default();
    }

    /// Takes the last event back from the record, though not from the state, for a fuller one to replace.
    pub fn retract_if(&mut self, is_wanted: impl FnOnce(&Event) -> bool) -> Option<Event> {
        self.events.pop_if(|event| is_wanted(event))
    }

    /// Records a fact that is the end of the matter.
    pub fn done(&mut self, event: impl Into<Event>) -> Decided {
        self.emit(event);
        Ok(())
    }

    /// A part that the game may lack. Its verbs are then absent, so this refuses only a journal that was edited by hand.
    pub fn part<T: ?Sized>(
        &self,
        part: fn(&'static dyn Game) -> Option<&'static T>,
    ) -> Decided<&'static T> {
        part(self.game).ok_or(Refusal::NotInThisGame)
    }

    pub fn limits(&self) -> Decided<&'static Limits> {
        Ok(self.part(Game::exploration)?.limits())
    }

    /// Whether the flag is on, and is one of this game's.
    pub fn has_rule(&self, flag: Flag) -> bool {
        self.state.ruleset.is_on(flag) && self.game.flags().contains(&flag)
    }

    /// Says, once, that a flag changed the outcome.
    pub fn credit(&mut self, flag: Flag) {
        let event = Event::RuleMattered(flag, self.state.ruleset.get(flag));
        if !self.events.contains(&event) {
            self.emit(event);
        }
    }

    /// Records a fact, which later steps of the same command then see.
    #[inline]
    pub fn emit(&mut self, event: impl Into<Event>) {
        let event = event.into();
        self.calm.allow_for(&event);
        self.state.apply(&event);
        self.events.push(event);
    }

    /// The working of a roll, for the record. A forecast keeps none that it is not learning from.
    #[inline]
    pub fn working<T>(&self, working: Option<T>) -> Option<Box<T>> {
        if self.plays_the_party && self.streams.drawn.is_none() {
            None
        } else {
            working.map(Box::new)
        }
    }

    /// Records a figure, if it has changed.
    pub fn update(&mut self, update: Update) {
        if update.apply(&mut self.state) {
            let event = update.into();
            self.calm.allow_for(&event);
            self.events.push(event);
        }
    }

    /// The same for each character, living or dead.
    pub fn update_each(&mut self, update: impl Fn(CreatureId, &Sheet) -> Update) {
        let updates: Vec<_> = self
            .state
            .party
            .iter()
            .filter_map(|member| Some(update(member.id, member.sheet()?)))
            .collect();
        updates.into_iter().for_each(|update| self.update(update));
    }

    #[inline]
    pub fn dice(&mut self, stream: StreamId) -> DiceBag<'_> {
        DiceBag {
            stream,
            asks: self.asks == Asks::All,
            typed: &mut self.typed,
            totals: self.totals.as_mut(),
            streams: self.streams,
            positions: &mut self.state.streams,
        }
    }

    /// The dice that `who` would pick up.
    #[inline]
    pub fn dice_of(&mut self, who: CreatureId, stream: StreamId) -> DiceBag<'_> {
        let asked = (self.asks == Asks::Players).then(|| self.state.creature(who)).flatten();
        match asked.filter(|creature| creature.sheet().is_some()) {
            Some(character) => self.dice_of_player(character.name.clone(), stream),
            None => self.dice(stream),
        }
    }

    /// The same for a character who may not have joined yet.
    pub fn dice_of_player(&mut self, name: Name, stream: StreamId) -> DiceBag<'_> {
        self.roller = name;
        DiceBag { asks: self.asks != Asks::None, ..self.dice(stream) }
    }

    /// For a procedure of many dice whose result says all that matters. The faces are kept in one event.
    pub fn rolling_quietly<T>(
        &mut self,
        stream: StreamId,
        roll: impl FnOnce(&mut dyn Source) -> Rolled<T>,
    ) -> Decided<T> {
        let mut recorder = Recorder { bag: self.dice(stream), throws: Vec::new() };
        let result = roll(&mut recorder)?;
        let throws = recorder.throws;
        if !throws.is_empty() {
            self.emit(Event::Threw(throws));
        }
        Ok(result)
    }

    /// Refuses what a rule forbids, unless the referee insists.
    pub fn forbid(&self, violation: Violation) -> Decided {
        if self.forced { Ok(()) } else { Err(Refusal::Forbidden(violation)) }
    }

    #[inline]
    pub fn creature(&self, who: CreatureId) -> Decided<Arc<Creature>> {
        let Some(creature) = self.state.creature(who) else { return Err(Refusal::Gone) };
        Ok(creature.clone())
    }

    /// For a refusal to quote.
    pub fn name(&self, who: CreatureId) -> Name {
        self.state.name(who).cloned().unwrap_or_default()
    }

    pub fn sheet(&self, who: CreatureId) -> Decided<Arc<Sheet>> {
        self.creature(who)?.sheet().cloned().ok_or_else(|| Refusal::NotACharacter(self.name(who)))
    }

    /// Does something to each, which the rules forbid for the dead.
    pub fn each_living(
        &mut self,
        named: &[CreatureId],
        mut act: impl FnMut(&mut Self, CreatureId) -> Decided,
    ) -> Decided {
        for &who in named {
            if self.creature(who)?.dead {
                self.forbid(Violation::Dead(self.name(who)))?;
            }
            act(self, who)?;
        }
        Ok(())
    }

    /// Never below 0.
    pub fn amount(
        &mut self,
        amount: &Amount,
        stream: StreamId,
    ) -> Decided<(i32, Option<Box<Roll>>)> {
        match amount {
            Amount::Fixed(number) => Ok((*number, None)),
            Amount::Dice(expression) => {
                let roll = roll_whole(expression, Kind::Plain, &mut self.dice(stream))?;
                Ok((amount_of(&roll)?, Some(Box::new(roll))))
            }
        }
    }

    fn roll(&mut self, request: &RollRequest) -> Decided {
        let source = &mut self.dice(StreamId::Dice);
        let roll = match request {
            RollRequest::Expression(expression, kind) => roll_whole(expression, *kind, source),
            RollRequest::Scores if source.totals.is_some() => return Err(Refusal::NotOneRoll),
            RollRequest::Scores => dice::scores(source).map_err(Refusal::from),
            RollRequest::Duality(modifier) => as_one_roll(
                source,
                |mut dice| Ok(dice::duality(*modifier, &mut dice)?),
                Roll::total,
            ),
        }?;
        self.emit(Event::Rolled(Box::new(roll)));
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

fn roll_whole(expression: &Expression, kind: Kind, dice: &mut dyn Source) -> Decided<Roll> {
    as_one_roll(dice, |mut dice| Ok(expression.roll_as(kind, &mut dice)?), Roll::total)
}

/// Never below 0.
fn amount_of(roll: &Roll) -> Decided<i32> {
    i32::try_from(roll.total().ok_or(Refusal::NotANumber)?.max(0)).map_err(|_| Refusal::TooMuch)
}
