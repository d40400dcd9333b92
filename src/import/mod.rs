//! Users' text and other tools' files, read into content. Each format has one reader.

/// A regular expression, compiled at its first use.
macro_rules! pattern {
    ($source:expr) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($source).expect("a valid pattern"));
        &*PATTERN
    }};
}

pub(crate) mod stat_block;
