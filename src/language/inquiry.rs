//! Questions that may take a while to answer, so that a screen can ask them on another thread.

use std::sync::atomic::AtomicBool;

use super::chart::{self, Measure};
use super::forecast;
use super::markup::{Line, Role};
use crate::campaign::forecast::Fight;
use crate::dice::{Expression, Kind};
use crate::odds::{Odds, OddsError};

const PLAIN_WIDTH: usize = 80;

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

impl Inquiry {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Odds(_) => "Odds",
            Self::Forecast { .. } => "Forecast",
        }
    }

    pub fn answer(&self, cancelled: &AtomicBool) -> Result<Vec<Line>, String> {
        match self {
            Self::Odds(all) => {
                let named = all.iter().map(|dice| {
                    Ok((
                        dice.typed.clone(),
                        dice.odds(cancelled)
                            .map_err(|error| format!("`{}`: {error}", dice.typed))?,
                    ))
                });
                Ok(chart::page(
                    &named.collect::<Result<Vec<_>, String>>()?,
                    Measure::default(),
                    PLAIN_WIDTH,
                ))
            }
            Self::Forecast { fight, runs } => match fight.forecast(*runs, cancelled) {
                Some(played) => played
                    .map(|played| forecast::lines(fight, &played))
                    .map_err(|refusal| refusal.to_string()),
                None => Ok(vec![Line::of(Role::Muted, "Cancelled.")]),
            },
        }
    }
}
