//! Questions that may take a while to answer, so that a screen can ask them on another thread.

use std::sync::atomic::AtomicBool;

use super::chart::{self, Measure};
use super::forecast;
use super::markup::{Line, Role};
use crate::campaign::forecast::Fight;
use crate::dice::{Expression, Kind};
use crate::odds::{Odds, OddsError};

#[derive(Clone, Debug)]
pub(crate) enum Inquiry {
    Odds(Vec<Dice>),
    Forecast { fight: Box<Fight>, runs: u32 },
}

/// An expression, and the way it is to be rolled.
#[derive(Clone, Debug)]
pub(crate) struct Dice {
    pub typed: String,
    pub expression: Expression,
    pub kind: Kind,
}

impl Dice {
    pub fn odds(&self, cancelled: &AtomicBool) -> Result<Odds, OddsError> {
        Odds::unless_cancelled(&self.expression, self.kind, cancelled)
    }
}

pub(crate) fn with_odds<'a>(
    all: &'a [Dice],
    cancelled: &AtomicBool,
) -> Result<Vec<(&'a Dice, Odds)>, String> {
    all.iter()
        .map(|dice| {
            dice.odds(cancelled)
                .map(|odds| (dice, odds))
                .map_err(|error| format!("`{}`: {error}", dice.typed))
        })
        .collect()
}

impl Inquiry {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Odds(_) => "Odds",
            Self::Forecast { .. } => "Forecast",
        }
    }

    pub fn answer(&self, cancelled: &AtomicBool) -> Result<Vec<Line>, String> {
        match self {
            Self::Odds(all) => Ok(chart::page(&with_odds(all, cancelled)?, Measure::default())),
            Self::Forecast { fight, runs } => match fight.forecast(*runs, cancelled) {
                Some(played) => played
                    .map(|played| forecast::lines(fight, &played))
                    .map_err(|refusal| refusal.to_string()),
                None => Ok(vec![Line::of(Role::Muted, "Cancelled.")]),
            },
        }
    }
}
