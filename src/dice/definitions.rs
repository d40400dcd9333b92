//! The user's macros and custom dice.

use std::collections::BTreeMap;
use std::fmt;

use imbl::OrdMap;
use serde::{Deserialize, Serialize};

use super::custom::CustomDie;
use super::{Limits, ParseError, reading};

const LONGEST_NAME: usize = 64;

/// One macro or one custom die.
///
/// ```
/// use hireling::dice::{Definition, Definitions, Expression, Options};
///
/// let mut known = Definitions::default();
/// known.insert(Definition::parse_macro("attack", "1d20+5", &known)?);
/// known.insert(Definition::parse_die("weather", "sun, rain, storm")?);
///
/// let options = Options::default().definitions(known);
/// let expression = Expression::parse_with("$attack*2; d{weather}", &options)?;
/// assert_eq!(expression.to_string(), "(1d20+5)*2, 1d{weather}");
/// # Ok::<(), hireling::dice::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Definition {
    kind: DefinitionKind,
    name: String,
    text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum DefinitionKind {
    Macro,
    Die,
}

impl Definition {
    /// The macro `$name`, which may use what is already `known` but never itself.
    ///
    /// An error's span is in `text`, and is empty if the name is at fault.
    pub fn parse_macro(name: &str, text: &str, known: &Definitions) -> Result<Self, ParseError> {
        let name = checked_name(name)?;
        reading::check_macro(&name, text, known)?;
        Ok(Self { kind: DefinitionKind::Macro, name, text: text.trim().to_owned() })
    }

    /// The die `d{name}`, from faces such as `sun, rain, storm` or `miss=0, hit=1, crit=2`.
    /// A label that differs from the face's id follows it in quotes: `hit "A solid blow"=1`.
    ///
    /// An error's span is in `faces`, and is empty if the name is at fault.
    pub fn parse_die(name: &str, faces: &str) -> Result<Self, ParseError> {
        let name = checked_name(name)?;
        CustomDie::parse(&name, faces, &Limits::default())?;
        Ok(Self { kind: DefinitionKind::Die, name, text: faces.trim().to_owned() })
    }

    /// Its name, in lower case and without `$`.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn is_macro(&self) -> bool {
        self.kind == DefinitionKind::Macro
    }

    pub(super) fn with_text(&self, text: &str) -> Self {
        Self { kind: self.kind, name: self.name.clone(), text: text.to_owned() }
    }
}

/// `$attack = 1d20+5`, or `d{weather} = sun, rain, storm`.
impl fmt::Display for Definition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", self.kind.written(&self.name), self.text)
    }
}

impl DefinitionKind {
    pub fn written(self, name: &str) -> String {
        match self {
            Self::Macro => format!("${name}"),
            Self::Die => format!("d{{{name}}}"),
        }
    }
}

/// The name that `text` starts with: a letter, then letters, digits and `_`.
pub(super) fn leading_name(text: &str) -> &str {
    let end = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
    if text.starts_with(char::is_alphabetic) { &text[..end] } else { "" }
}

fn key(name: &str) -> String {
    let name = name.trim();
    let braced = name.strip_prefix("d{").and_then(|rest| rest.strip_suffix('}'));
    braced.or(name.strip_prefix('$')).unwrap_or(name).to_lowercase()
}

fn checked_name(name: &str) -> Result<String, ParseError> {
    let key = key(name);
    if key.is_empty() || leading_name(&key) != key || key.chars().count() > LONGEST_NAME {
        let shown: String = name.chars().take(LONGEST_NAME).collect();
        let rule = "start with a letter, then use letters, digits and `_`";
        let message = format!("`{shown}` cannot be a name: {rule}, {LONGEST_NAME} at most");
        return Err(ParseError::new(0..0, message));
    }
    Ok(key)
}

/// Macros and custom dice by name. The two share one set of names, in which case is ignored.
///
/// They are stored as people write them, and a text is checked whenever it is used:
///
/// ```
/// let written = r#"(macros: {"attack": "1d20+5"}, dice: {"weather": "sun, rain, storm"})"#;
/// let known: hireling::dice::Definitions = ron::from_str(written)?;
/// assert_eq!(known.get("Attack").map(ToString::to_string), Some("$attack = 1d20+5".into()));
/// # Ok::<(), ron::de::SpannedError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Written", try_from = "Written")]
pub struct Definitions(
    // Copies share their entries, since every command makes one.
    OrdMap<String, Definition>,
);

impl Definitions {
    /// Adds one, and returns what had its name before.
    pub fn insert(&mut self, definition: Definition) -> Option<Definition> {
        self.0.insert(key(&definition.name), definition)
    }

    /// Takes one away.
    pub fn remove(&mut self, name: &str) -> Option<Definition> {
        self.0.remove(&key(name))
    }

    /// The one with this name.
    pub fn get(&self, name: &str) -> Option<&Definition> {
        self.0.get(&key(name))
    }

    /// All of them, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = &Definition> {
        self.0.values()
    }

    /// Whether nothing is defined.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The stored name and text of a macro or die. The error suggests the nearest name.
    pub(super) fn look_up(&self, kind: DefinitionKind, name: &str) -> Result<(&str, &str), String> {
        let name = key(name);
        if let Some(found) = self.0.get(&name).filter(|found| found.kind == kind) {
            return Ok((&found.name, &found.text));
        }
        let nearest = (self.iter())
            .map(|known| (strsim::damerau_levenshtein(&name, &known.name), known))
            .filter(|(distance, _)| *distance <= name.len().div_ceil(3))
            .min_by_key(|(distance, _)| *distance);
        let mend = match (nearest, kind) {
            (Some((_, near)), _) => format!("did you mean `{}`?", near.kind.written(&near.name)),
            (None, DefinitionKind::Macro) => {
                format!("define it first, as in `macro {name} 1d20+5`")
            }
            (None, DefinitionKind::Die) => {
                format!("define it first, as in `die {name} sun, rain, storm`")
            }
        };
        Err(format!("`{}` is not defined; {mend}", kind.written(&name)))
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Definitions", default, deny_unknown_fields)]
struct Written {
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    macros: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    dice: BTreeMap<String, String>,
}

impl From<Definitions> for Written {
    fn from(definitions: Definitions) -> Self {
        let mut written = Self::default();
        for (_, Definition { kind, name, text }) in definitions.0 {
            match kind {
                DefinitionKind::Macro => written.macros.insert(name, text),
                DefinitionKind::Die => written.dice.insert(name, text),
            };
        }
        written
    }
}

impl TryFrom<Written> for Definitions {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        let mut definitions = Self::default();
        for (kind, entries) in
            [(DefinitionKind::Macro, written.macros), (DefinitionKind::Die, written.dice)]
        {
            for (name, text) in entries {
                let name = checked_name(&name).map_err(|error| error.to_string())?;
                if let Some(twin) = definitions.insert(Definition { kind, name, text }) {
                    return Err(format!("`{}` is defined twice; rename one", twin.name));
                }
            }
        }
        Ok(definitions)
    }
}
