//! Commands of the calendar and the weather.

use std::sync::Arc;

use crate::content::calendar::{Calendar, Date};

#[derive(Clone, Debug)]
pub(crate) enum AlmanacAction {
    Adopt(Arc<Calendar>),
    SetDate(Date),
    /// Without words, it is rolled.
    Weather(Option<String>),
    DailyWeather(bool),
}
