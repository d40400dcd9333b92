//! Answers that read the whole journal, and so are worked out only once their line is played.

use std::sync::Arc;

use super::{book, recap};
use crate::campaign::Campaign;
use crate::campaign::state::Page;
use crate::narration::markup::Line;

#[derive(Clone, Debug)]
pub(crate) enum Report {
    Page(Arc<Page>),
    /// Of that session, or else of the last.
    Recap(Option<u32>),
}

impl Report {
    pub fn title(&self) -> String {
        match self {
            Self::Page(page) => page.name.to_string(),
            Self::Recap(_) => "Recap".into(),
        }
    }

    pub fn lines(&self, campaign: &Campaign) -> Vec<Line> {
        match self {
            Self::Page(page) => book::page(campaign, page),
            Self::Recap(session) => recap::lines(campaign, *session),
        }
    }
}
