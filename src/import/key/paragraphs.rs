//! An area's text as paragraphs, for the readers of exits, monsters and treasure.

use super::note::{self, Kind, Line};
use super::stat_lines::{self, StatLine};
use super::words::{self, Word};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Text,
    Heading,
    Quote,
    /// Of a list or of a table.
    Item,
    Property,
}

/// What a paragraph's label, or the heading over it, says that it lists.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    Exits,
    Monsters,
    Treasure,
    Prices,
    /// One figure of a stat block.
    Figure,
    Anything,
}

pub(super) struct Paragraph {
    pub form: Form,
    pub topic: Topic,
    /// Without its bullet or its `>`.
    pub markdown: String,
    /// Those outside its stat lines.
    pub words: Vec<Word>,
    pub stat_lines: Vec<StatLine>,
    /// The lines that it was made from.
    pub lines: std::ops::Range<usize>,
}

fn topic(words: &[Word], form: Form) -> Option<Topic> {
    let is_label = |length: usize| {
        words.len() == length
            || words::is_at(words, length, ": -")
            || (words[0].is_bold
                && words.get(length).is_some_and(|next| next.is(".") || !next.is_bold))
    };
    let first = words.first()?;
    let topic = if first.is("exit exits connections connects doors links-to leads-to") {
        Topic::Exits
    } else if first
        .is("monster monsters creature creatures occupants inhabitants enemies foes encounter")
    {
        Topic::Monsters
    } else if first.is("treasure treasures loot hoard") {
        Topic::Treasure
    } else if first.is("prices price wares reward rewards services menu") {
        Topic::Prices
    } else if first.is("att atk attack attacks damage dmg actions") {
        Topic::Figure
    } else {
        let sells = words::has(words, "sale sells prices price cost");
        return (sells && (form != Form::Text || words.last()?.is(":"))).then_some(Topic::Prices);
    };
    (is_label(1) || form == Form::Heading).then_some(topic)
}

pub(super) fn of(lines: &[Line]) -> Vec<Paragraph> {
    let mut found: Vec<Paragraph> = Vec::new();
    let mut is_open = false;
    for (place, line) in lines.iter().enumerate() {
        let text = line.text.trim();
        let (form, text) = match line.kind {
            Kind::Heading(_) => (Form::Heading, text.trim_start_matches('#')),
            Kind::FrontMatter => {
                note::item(text).map_or((Form::Property, text), |it| (Form::Item, it))
            }
            Kind::Text if text.starts_with('>') => {
                (Form::Quote, text.trim_start_matches(['>', ' ']))
            }
            Kind::Text if text.starts_with('|') => (Form::Item, text.trim_matches('|')),
            Kind::Text => note::item(text).map_or((Form::Text, text), |it| (Form::Item, it)),
            Kind::Code | Kind::Mermaid | Kind::Margin | Kind::RandomTable | Kind::StatBlock => {
                (Form::Text, "")
            }
        };
        if !text.contains(char::is_alphanumeric) {
            is_open = false;
            continue;
        }
        let carries_on = |last: &Paragraph| {
            let is_boxes = text.contains('☐') || text.starts_with("HP ");
            let is_labelled = || {
                text.starts_with("[!")
                    || note::item(text).is_some()
                    || (!last.markdown.ends_with(|c: char| c.is_lowercase() || c == ',')
                        && text.starts_with("**"))
                    || pattern!(r"^[*_]*[A-Z\d][\w'’ ()-]{0,30}[*_]*:").is_match(text)
            };
            let is_same_block = match form {
                Form::Quote => last.form == Form::Quote,
                Form::Text => matches!(last.form, Form::Text | Form::Item),
                Form::Heading | Form::Item | Form::Property => false,
            };
            is_same_block && (is_boxes || (is_open && !is_labelled()))
        };
        match found.last_mut() {
            Some(last) if carries_on(last) => {
                last.markdown.extend(["\n", text]);
                last.lines.end = place + 1;
            }
            _ => found.push(Paragraph {
                form,
                topic: Topic::Anything,
                markdown: text.trim().to_owned(),
                words: Vec::new(),
                stat_lines: Vec::new(),
                lines: place..place + 1,
            }),
        }
        is_open = true;
    }
    let mut of_heading = None;
    let mut of_list = None;
    for paragraph in &mut found {
        let (prose, stat_lines) = stat_lines::take(&paragraph.markdown);
        paragraph.words = words::of(&prose);
        paragraph.stat_lines = stat_lines;
        let own = topic(&paragraph.words, paragraph.form);
        let is_header =
            lines.get(paragraph.lines.end).is_some_and(|next| note::is_rule(&next.text));
        let is_bare_label = paragraph.words.len() <= 2 || paragraph.markdown.ends_with(':');
        match paragraph.form {
            Form::Heading => {
                of_heading = own;
                of_list = None;
            }
            Form::Item if is_header || (own.is_some() && is_bare_label) => {
                of_list = own.or(of_list)
            }
            Form::Item => {}
            Form::Text | Form::Quote | Form::Property => of_list = own.filter(|_| is_bare_label),
        }
        paragraph.topic = own.or(of_list).or(of_heading).unwrap_or(Topic::Anything);
    }
    found
}
