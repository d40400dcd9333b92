//! Users' text and other tools' files, read into content. Each format has one reader.

pub(crate) mod stat_block;
