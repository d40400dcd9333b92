//! The only place where a meaning becomes a colour.

use ratatui::style::{Color, Modifier, Style};

use crate::language::markup::Role;

/// Colours are the terminal's own named ones on its own background, and none carries a meaning alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Theme {
    /// Keeps to the colours that read on dark and light backgrounds alike.
    #[default]
    Colour,
    Monochrome,
}

impl Theme {
    pub fn from_environment() -> Self {
        match std::env::var_os("NO_COLOR") {
            Some(value) if !value.is_empty() => Self::Monochrome,
            _ => Self::Colour,
        }
    }

    pub fn style(self, role: Role) -> Style {
        let plain = Modifier::empty();
        let (colour, attributes) = match role {
            Role::Plain | Role::Die => (None, plain),
            Role::Muted | Role::Dropped => (None, Modifier::DIM),
            Role::Rerolled => (None, Modifier::DIM | Modifier::CROSSED_OUT),
            Role::Name | Role::Total => (None, Modifier::BOLD),
            Role::Heading => (Some(Color::Cyan), Modifier::BOLD),
            Role::Key if self == Self::Monochrome => (None, Modifier::BOLD),
            Role::Key | Role::Typed => (Some(Color::Cyan), plain),
            Role::Good => (Some(Color::Green), plain),
            Role::Bad => (Some(Color::Red), Modifier::BOLD),
            Role::Warning | Role::Exploded => (Some(Color::Magenta), Modifier::BOLD),
            Role::CriticalSuccess => (Some(Color::Green), Modifier::BOLD | Modifier::UNDERLINED),
            Role::CriticalFailure => (Some(Color::Red), Modifier::BOLD | Modifier::UNDERLINED),
        };
        Style { fg: colour.filter(|_| self != Self::Monochrome), ..Style::new() }
            .add_modifier(attributes)
    }
}
