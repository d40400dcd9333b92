//! The flags that say how dice on the command line are read and rolled.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::{Failure, Output, SETTINGS};
use crate::command::diagnostic::Diagnostic;
use crate::dice::{Dialect, Expression, Kind, Options, Rounding};
use crate::narration::roll_text;

#[derive(clap::Args)]
pub(super) struct Notation {
    /// Roll twice and keep the higher total
    #[arg(short, long, group = "way")]
    advantage: bool,
    /// Roll twice and keep the lower total
    #[arg(short, long, group = "way")]
    disadvantage: bool,
    /// Double the dice but not the modifiers
    #[arg(short, long, group = "way")]
    critical: bool,
    /// The notation that EXPR is in
    #[arg(long, default_value = "pool", ignore_case = true)]
    #[arg(value_parser = one_of(Dialect::ALL, Dialect::name))]
    pub dialect: Dialect,
    /// How divisions round outside floor(), ceil() and round()
    #[arg(long, value_name = "MODE", default_value = "down", ignore_case = true)]
    #[arg(value_parser = one_of(Rounding::ALL, Rounding::name))]
    rounding: Rounding,
}

pub(super) fn one_of<T: Copy + Default + Send + Sync + 'static, const N: usize>(
    all: [T; N],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.map(name)).map(move |chosen| {
        all.into_iter().find(|&it| name(it).eq_ignore_ascii_case(&chosen)).unwrap_or_default()
    })
}

impl Notation {
    pub fn kind(&self) -> Kind {
        match self {
            Self { advantage: true, .. } => Kind::Advantage,
            Self { disadvantage: true, .. } => Kind::Disadvantage,
            Self { critical: true, .. } => Kind::Critical,
            _ => Kind::Plain,
        }
    }

    /// Any remark on the dice goes to standard error.
    pub fn read(&self, text: &str) -> Result<Expression, Failure> {
        let options = Options::default()
            .dialect(self.dialect)
            .rounding(self.rounding)
            .definitions(SETTINGS.definitions.clone());
        let expression = Expression::parse_typed(text, &options)
            .map_err(|error| Failure::Refused(Diagnostic::at(error.span(), error).lines(text)))?;
        if let Some(remark) = expression.remark() {
            // A closed standard error is no reason to withhold the roll.
            _ = Output::errors().lines(&[roll_text::remark(remark)]);
        }
        Ok(expression)
    }
}
