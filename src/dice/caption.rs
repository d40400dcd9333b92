//! The text of an expression, canonical and as typed. It is made once and copied into each roll.

use std::sync::Arc;

use super::parse::ParsedInput;
use super::{Remark, canonical};

const SHORT: usize = 16;

#[derive(Clone, Debug, Eq)]
pub(super) enum Caption {
    /// A short canonical form with no other spelling to keep. Most are, and copying one allocates nothing.
    Short(Padded),
    Full(Arc<Full>),
}

/// Text followed by zeros, aligned so that it is copied in whole words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(align(8))]
pub(super) struct Padded([u8; SHORT]);

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Full {
    canonical: Box<str>,
    written: Box<str>,
    reworded: bool,
    remark: Option<Remark>,
}

/// A remark is advice, not a result, so a roll saved without one replays as the same roll.
impl PartialEq for Caption {
    fn eq(&self, other: &Self) -> bool {
        self.canonical() == other.canonical()
            && self.written() == other.written()
            && self.is_reworded() == other.is_reworded()
    }
}

impl Caption {
    #[inline]
    pub fn new(canonical: &str, written: &str, reworded: bool) -> Self {
        if canonical.len() > SHORT || canonical.ends_with('\0') || !written.is_empty() || reworded {
            let full = Full {
                canonical: canonical.into(),
                written: written.into(),
                reworded,
                remark: None,
            };
            return Self::Full(Arc::new(full));
        }
        let packed = canonical.bytes().rev().fold(0, |packed, byte| packed << 8 | u128::from(byte));
        Self::Short(Padded(packed.to_le_bytes()))
    }

    #[inline(always)]
    pub fn of(parsed: &ParsedInput, text: &str) -> Self {
        let canonical = canonical::of(&parsed.instructions);
        if canonical == text {
            return Self::new(text, "", false);
        }
        let written = tidy(text, &canonical);
        let reworded =
            parsed.reworded && !written.is_empty() && written.replace(['×', 'x'], "*") != canonical;
        Self::new(&canonical, &written, reworded)
    }

    pub fn with_remark(&self, remark: Remark) -> Self {
        Self::Full(Arc::new(Full {
            canonical: self.canonical().into(),
            written: self.written().into(),
            reworded: self.is_reworded(),
            remark: Some(remark),
        }))
    }

    pub fn remark(&self) -> Option<&Remark> {
        match self {
            Self::Short(_) => None,
            Self::Full(full) => full.remark.as_ref(),
        }
    }

    pub fn canonical(&self) -> &str {
        match self {
            Self::Short(Padded(bytes)) => {
                str::from_utf8(bytes).unwrap_or_default().trim_end_matches('\0')
            }
            Self::Full(full) => &full.canonical,
        }
    }

    /// The input, tidied. Empty where the canonical form serves as well.
    pub fn written(&self) -> &str {
        match self {
            Self::Short(_) => "",
            Self::Full(full) => &full.written,
        }
    }

    /// Whether the input could be misread, as with `×` or a macro, so that the canonical form should be shown too.
    pub fn is_reworded(&self) -> bool {
        matches!(self, Self::Full(full) if full.reworded)
    }
}

/// `text` without spaces or capitals, or nothing where the canonical form is the better caption.
fn tidy(text: &str, canonical: &str) -> String {
    let mut written = String::new();
    if text.contains(['"', '[', '{', ';', '#']) || text.contains("//") {
        return written;
    }
    for word in text.split(|c: char| c.is_whitespace() || c == '\u{feff}') {
        if word.get(..3).is_some_and(|it| ["adv", "dis"].iter().any(|w| it.eq_ignore_ascii_case(w)))
        {
            written.push(' ');
        }
        written.extend(word.chars().map(|c| c.to_ascii_lowercase()));
    }
    let unspaced = canonical.bytes().filter(|byte| *byte != b' ').map(|it| it.to_ascii_lowercase());
    if written.bytes().eq(unspaced) { String::new() } else { written }
}
