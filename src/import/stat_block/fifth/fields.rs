//! The labelled figures at the top of a block.

use super::super::Fault;
use super::entries;
use super::lines::Line;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Label {
    Ac,
    Hp,
    Speed,
    Challenge,
    Scores,
    Saves,
    Skills,
    Vulnerabilities,
    Resistances,
    Immunities,
    ConditionImmunities,
    Senses,
    Languages,
    /// The challenge rating gives it.
    Proficiency,
    Initiative,
    /// A field that no rule here uses.
    Other,
}

/// In the order of the groups of [`labels`].
const LABELS: [Label; 16] = {
    use Label::*;
    [
        Ac,
        Hp,
        Speed,
        Challenge,
        Scores,
        Saves,
        Skills,
        Vulnerabilities,
        Resistances,
        ConditionImmunities,
        Immunities,
        Senses,
        Languages,
        Proficiency,
        Initiative,
        Other,
    ]
};

fn labels() -> &'static regex_lite::Regex {
    pattern!(
        r"(?ix)\b(?:
          (armou?r\s+class|ac):?\s+\d
        | (hit\s+points|hp):?\s+\d
        | (speed):?\s+(?:\d|walk|fly|swim|climb|burrow)
        | (challenge(?:\s+rating)?|cr):?\s+[\d½¼⅛]
        | (str|strength):?\s+(?:\d|dex)
        | (saving\s+throws?|saves)\b
        | (skills)\b
        | ((?:damage\s+)?vulnerabilities|damage\s+vulnerability)\b
        | ((?:damage\s+)?resistances|damage\s+resistance)\b
        | (condition\s+immunit(?:ies|y))\b
        | ((?:damage\s+)?immunities|damage\s+immunity)\b
        | (senses)\b
        | (languages)\b
        | (proficiency(?:\s+bonus)?(?:\s+\(pb\))?):?\s+\+
        | (initiative):?\s+[-+]
        | (gear\b|hit\s+dice\b|(?:habitat|environment|source|alignment):)
        )"
    )
}

struct Mark {
    label: Label,
    start: usize,
    end: usize,
}

fn marks(text: &str) -> impl Iterator<Item = Mark> {
    labels().captures_iter(text).filter_map(|found| {
        let (label, word) = LABELS
            .into_iter()
            .zip(1..)
            .find_map(|(label, group)| Some((label, found.get(group)?)))?;
        // In lower case and with no figure after it, it is a word of some value: `the languages it knew`.
        let is_label = word.as_str().starts_with(char::is_uppercase)
            || found[0].len() > word.len()
            || text[word.end()..].starts_with(':');
        is_label.then_some(Mark { label, start: word.start(), end: word.end() })
    })
}

pub(super) fn label_at_start(text: &str) -> Option<Label> {
    let end = text.char_indices().nth(32).map_or(text.len(), |(at, _)| at);
    marks(&text[..end]).next().filter(|mark| mark.start == 0).map(|mark| mark.label)
}

pub(super) struct Field {
    pub label: Label,
    /// The label as printed.
    pub name: String,
    pub value: String,
}

impl Field {
    pub fn printed(&self) -> String {
        format!("{} {}", self.name, self.value)
    }

    pub fn fault(&self, problem: &str) -> Fault {
        let words = self.printed();
        let shown: String = words.chars().take(120).collect();
        Fault { problem: format!("`{shown}`: {problem}"), words }
    }
}

/// The fields of a block, and its other lines.
pub(super) fn part(lines: &[Line]) -> Result<(Vec<Field>, Vec<&Line>), Fault> {
    let mut figures = String::new();
    let mut body = Vec::new();
    let mut seen = Vec::new();
    let mut is_in_figures = true;
    let mut has_section = false;
    for line in lines {
        has_section |= entries::section(&line.text).is_some();
        let label = label_at_start(&line.text).filter(|_| line.title.is_none() && !has_section);
        let follows_the_last = seen.last() == Some(&Label::Challenge)
            && seen.contains(&Label::Scores)
            && line.text.starts_with(char::is_uppercase)
            && !line.text.starts_with("XP");
        is_in_figures = match label {
            Some(label) => is_in_figures || !seen.contains(&label),
            None => is_in_figures && !(has_section || follows_the_last || entries::has_title(line)),
        };
        if is_in_figures {
            seen.extend(
                marks(&line.text).map(|it| it.label).filter(|&it| it != Label::Proficiency),
            );
            figures.extend([&line.text, " "]);
        } else {
            body.push(line);
        }
    }
    Ok((cut(&figures)?, body))
}

fn cut(figures: &str) -> Result<Vec<Field>, Fault> {
    let column_heads = pattern!(r"\b(MOD|SAVE|SCORE|Mod|Modifier|Save|Score|Ability|Stat|Value)\b");
    let figures = column_heads.replace_all(figures, " ");
    let marks: Vec<_> = marks(&figures).collect();
    let ends = marks.iter().skip(1).map(|mark| mark.start).chain([figures.len()]);
    let mut fields: Vec<Field> = Vec::new();
    for (mark, end) in marks.iter().zip(ends) {
        let value = figures[mark.end..end].trim_matches([' ', ':', ',', ';']);
        let field = Field {
            label: mark.label,
            name: figures[mark.start..mark.end].trim_end_matches(':').to_owned(),
            value: value.split_whitespace().collect::<Vec<_>>().join(" "),
        };
        if field.label != Label::Other && fields.iter().any(|it| it.label == field.label) {
            return Err(field.fault("it is given twice; if two blocks are run together, part them"));
        }
        fields.push(field);
    }
    Ok(fields)
}
