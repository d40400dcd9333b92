//! Questions that may take a while to answer, so that a screen can ask them on another thread.

use std::sync::atomic::AtomicBool;

use super::chart::{self, Dice, Measure, with_odds};
use super::forecast;
use crate::campaign::forecast::Fight;
use crate::narration::markup::{Line, Role};
use crate::narration::roll_text;

#[derive(Clone, Debug)]
pub(crate) enum Inquiry {
    Odds(Vec<Dice>),
    Forecast { fight: Box<Fight>, runs: u32 },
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
                let chart = chart::page(&with_odds(all, cancelled)?, Measure::default());
                let remarks = all.iter().filter_map(|dice| dice.expression.remark());
                Ok(remarks.map(roll_text::remark).chain(chart).collect())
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
