//! Pages that only read a campaign: sheets, look-ups, the chronicle, statistics and charts.

pub(crate) mod adventure;
pub(crate) mod almanac;
pub(crate) mod audit;
pub(crate) mod book;
pub(crate) mod changes;
pub(crate) mod chart;
pub(crate) mod chronicle;
pub(crate) mod export;
pub(crate) mod file_name;
pub(crate) mod filter;
pub(crate) mod forecast;
pub(crate) mod house;
pub(crate) mod inquiry;
pub(crate) mod lookup;
pub(crate) mod map;
mod markdown;
pub(crate) mod place;
pub(crate) mod recap;
pub(crate) mod report;
pub(crate) mod search;
pub(crate) mod sheet;
pub(crate) mod statistics;
pub(crate) mod status;
pub(crate) mod summary;
pub(crate) mod town;
pub(crate) mod vault;
