//! The only place where a meaning becomes a colour.

use std::borrow::Cow;

use ratatui::style::{Color, Modifier, Style};

use crate::names::keywords;
use crate::narration::markup::Role;

keywords! {
    /// Colours are the terminal's own named ones on its own background, and none carries a meaning alone.
    #[derive(Default)]
    pub(crate) enum Theme {
        /// It keeps to colours that can be read on a light background too, since most people set nothing.
        #[default]
        Dark = "dark",
        Light = "light",
        Monochrome = "monochrome",
        /// No colour, and nothing but ASCII.
        Ascii = "ascii",
    }
}

impl Theme {
    /// `NO_COLOR` outranks the settings.
    pub fn in_this_environment(self) -> Self {
        let is_banned = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        if is_banned && self.has_colour() { Self::Monochrome } else { self }
    }

    fn has_colour(self) -> bool {
        matches!(self, Self::Dark | Self::Light)
    }

    pub fn style(self, role: Role) -> Style {
        let plain = Modifier::empty();
        // On white, cyan is faint, and so is dimmed black in many terminals.
        let (accent, faded) = match self {
            Self::Light => (Some(Color::Blue), (Some(Color::DarkGray), plain)),
            Self::Dark | Self::Monochrome | Self::Ascii => {
                (Some(Color::Cyan), (None, Modifier::DIM))
            }
        };
        let (colour, attributes) = match role {
            Role::Plain | Role::Die => (None, plain),
            Role::Muted | Role::Dropped => faded,
            Role::Rerolled => (faded.0, faded.1 | Modifier::CROSSED_OUT),
            Role::Name | Role::Total => (None, Modifier::BOLD),
            Role::Heading => (accent, Modifier::BOLD),
            Role::Key if !self.has_colour() => (None, Modifier::BOLD),
            Role::Key | Role::Typed => (accent, plain),
            Role::Good => (Some(Color::Green), plain),
            Role::Bad => (Some(Color::Red), Modifier::BOLD),
            Role::Warning | Role::Exploded => (Some(Color::Magenta), Modifier::BOLD),
            Role::Party => (accent, Modifier::BOLD | Modifier::REVERSED),
            Role::Vegetation => (Some(Color::Green), plain),
            Role::Highland => (Some(Color::Red), plain),
            Role::Water => (accent, plain),
            Role::CriticalSuccess => (Some(Color::Green), Modifier::BOLD | Modifier::UNDERLINED),
            Role::CriticalFailure => (Some(Color::Red), Modifier::BOLD | Modifier::UNDERLINED),
        };
        Style { fg: colour.filter(|_| self.has_colour()), ..Style::new() }.add_modifier(attributes)
    }

    /// Text as this theme shows it: one character for one, so that columns stay in line.
    pub fn glyphs(self, text: &str) -> Cow<'_, str> {
        if self == Self::Ascii && !text.is_ascii() {
            text.chars().map(ascii).collect()
        } else {
            text.into()
        }
    }
}

fn ascii(glyph: char) -> char {
    const LIKENESSES: [(&str, char); 26] = [
        ("┌┐└┘┏┓┗┛├┤┬┴┼✓", '+'),
        ("─▃▄", '-'),
        ("━▅▆", '='),
        ("│▏▎▍", '|'),
        ("┃█▉▊▋▌▇", '#'),
        ("░·▂", '.'),
        ("▁", '_'),
        ("▸»›→≥", '>'),
        ("‹←≤", '<'),
        ("↑▲", '^'),
        ("↓▼", 'v'),
        ("×✗†", 'x'),
        ("•●★", '*'),
        ("○", 'o'),
        ("□", 'D'),
        ("■", 'L'),
        ("◆", '!'),
        ("♣", 'T'),
        ("∩", 'n'),
        ("≈", 'w'),
        ("✎", 't'),
        ("↻", 'r'),
        ("±…", '~'),
        ("÷", '/'),
        ("–—−", '-'),
        ("\u{a0}", ' '),
    ];
    let likeness =
        LIKENESSES.iter().find(|(glyphs, _)| glyphs.contains(glyph)).map(|&(_, plain)| plain);
    likeness
        .or_else(|| deunicode::deunicode_char(glyph)?.chars().find(|plain| !plain.is_control()))
        .unwrap_or('?')
}
