//! Pages that only read a campaign: sheets, look-ups, the chronicle, statistics and charts.

pub(crate) mod adventure;
pub(crate) mod changes;
pub(crate) mod chart;
pub(crate) mod chronicle;
pub(crate) mod filter;
pub(crate) mod forecast;
pub(crate) mod inquiry;
pub(crate) mod lookup;
pub(crate) mod map;
mod markdown;
pub(crate) mod place;
pub(crate) mod prose;
pub(crate) mod sheet;
pub(crate) mod statistics;
pub(crate) mod status;
pub(crate) mod summary;
