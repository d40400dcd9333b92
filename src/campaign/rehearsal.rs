//! Play that does not count: on a copy of the state, with dice that are not the campaign's.

use std::sync::atomic::{AtomicBool, Ordering};

use super::resolver::{Memory, OpenStreams, Resolver};
use super::state::Positions;
use super::{Asks, Campaign, Command, Event, Refusal, Setup, State};
use crate::campaign::Action;
use crate::campaign::action::FightAction;
use crate::content::Library;
use crate::names::Name;
use crate::random::TypedFaces;
use crate::rules::{Game, Ruleset};

/// Two d20s take 421.
const MOST_PLAYINGS: usize = 2_000;

/// It borrows nothing, so that another thread can have it.
#[derive(Clone, Debug)]
pub(crate) struct Rehearsal {
    setup: Setup,
    pub state: State,
    library: Library,
}

/// Of the first attack, save or check that a command makes.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Chance {
    pub who: Name,
    /// Whom an attack is on.
    pub target: Option<Name>,
    pub of_success: f64,
}

impl Rehearsal {
    pub fn of(campaign: &Campaign) -> Self {
        Self::at(campaign, campaign.state.clone())
    }

    /// From some earlier state of the campaign.
    pub fn at(campaign: &Campaign, state: State) -> Self {
        let state = State { streams: Positions::default(), ..state };
        Self { setup: campaign.setup.clone(), state, library: campaign.library() }
    }

    pub fn game(&self) -> &'static dyn Game {
        self.state.game(self.setup.system)
    }

    pub fn under(mut self, ruleset: Ruleset) -> Self {
        self.state.ruleset = ruleset;
        self
    }

    /// The same `take` has the same dice.
    pub(super) fn play<T>(
        &self,
        take: u32,
        memory: Option<&mut Memory>,
        play: impl FnOnce(Resolver) -> T,
    ) -> T {
        let mut streams = OpenStreams::of_take(take);
        let mut resolver =
            Resolver::new(&self.setup, self.state.clone(), &mut streams, self.library.clone());
        resolver.memory = memory;
        play(resolver)
    }

    /// Why the command would be refused before any die is rolled.
    pub fn refusal(&self, command: &Command) -> Option<Refusal> {
        let command = Command {
            faces: TypedFaces::new([]),
            totals: None,
            asks: Asks::All,
            ..command.clone()
        };
        self.play(0, None, |resolver| resolver.decide(&command))
            .err()
            .filter(|refusal| !matches!(refusal, Refusal::NeedsFace(_)))
    }

    /// Plays the command with every face of every die, as far as its first verdict. `None` if it comes to none.
    pub fn chance(&self, command: &Command, cancelled: &AtomicBool) -> Option<Chance> {
        let mut chance = Chance::default();
        let mut waiting = vec![(Vec::new(), 1.0)];
        for _ in (0..MOST_PLAYINGS).take_while(|_| !cancelled.load(Ordering::Relaxed)) {
            let Some((faces, share)) = waiting.pop() else { return Some(chance) };
            let command = Command {
                faces: TypedFaces::with_gaps(faces.clone()),
                totals: None,
                asks: Asks::All,
                ..command.clone()
            };
            let (events, needed) = match self.play(0, None, |resolver| resolver.decide(&command)) {
                Ok(played) => (played.events, None),
                Err(Refusal::NeedsFace(question)) => (question.so_far, Some(question.die)),
                Err(_) => return None,
            };
            if let Some(verdict) = events.iter().find_map(Event::verdict) {
                let who = self.state.creature(verdict.who)?;
                // Monsters check their morale as a group.
                let group = who.monster().filter(|_| {
                    matches!(command.action, Action::Fight(FightAction::Morale { .. }))
                });
                chance.who = group.map_or(&who.name, |monster| &monster.name).clone();
                chance.target = verdict.target.and_then(|target| self.state.name(target)).cloned();
                chance.of_success += if verdict.success { share } else { 0.0 };
                continue;
            }
            let die = needed.filter(|die| die.sides().get() <= MOST_PLAYINGS as u64)?;
            let with =
                |face| ([&faces[..], &[Some(face)]].concat(), share / die.sides().get() as f64);
            waiting.extend((0..die.sides().get()).map(|side| with(die.value_of_side(side))));
        }
        None
    }
}
