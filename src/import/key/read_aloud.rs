//! The text that the players may hear as they enter. What is in doubt is left to the referee.

use super::paragraphs::{Form, Paragraph};
use super::words;

pub(super) const WITHHELD: &str = "a quote, a callout or italics seem to be for the referee, so the players do not \
    see them; begin with `> [!read-aloud]` to show them";

/// The text, and whether any was held back as the referee's.
pub(super) fn of(paragraphs: &[Paragraph]) -> (String, bool) {
    let mut heard: Vec<String> = Vec::new();
    let mut is_withheld = false;
    let mut is_leading = true;
    let mut quote = Quote::Plain;
    let mut above: Option<&Paragraph> = None;
    for paragraph in paragraphs {
        let markdown = pattern!(r"(?s)%%.*?(%%|$)|<!--.*?(-->|$)|\|\|.*?\|\||\s\^[\w-]+$");
        let markdown = match paragraph.markdown.contains(['%', '<', '|', '^']) {
            true => markdown.replace_all(&paragraph.markdown, ""),
            false => (&paragraph.markdown).into(),
        };
        let cued = cue_length(&markdown).map(|length| &markdown[length..]);
        let follows_cue =
            above.is_some_and(|it| cue_length(&it.markdown) == Some(it.markdown.len()));
        let follows_quote = above.is_some_and(|it| it.form == Form::Quote);
        let text = match paragraph.form {
            Form::Quote => {
                let callout = callout(&markdown);
                if let Some((kind, _)) = callout {
                    quote = kind;
                } else if !follows_quote {
                    quote = Quote::Plain;
                }
                if !follows_quote && above.is_some_and(is_condition) {
                    quote = Quote::Referee;
                }
                Some((callout.map_or(cued.unwrap_or(&markdown), |it| it.1), quote))
            }
            Form::Heading => {
                let is_cue = cued.is_some() || words::has(&paragraph.words, "description");
                if !is_cue {
                    break;
                }
                None
            }
            _ if cued.is_some() => cued.map(|text| (text, Quote::Marked)),
            Form::Text if follows_cue => Some((&*markdown, Quote::Plain)),
            Form::Text if is_leading => italics(&markdown).map(|text| (text, Quote::Plain)),
            Form::Text | Form::Item | Form::Property => None,
        };
        match text.map(|(text, kind)| (words::plain(text), kind)) {
            Some((text, _)) if text.is_empty() => {}
            Some((text, kind)) if kind == Quote::Referee || is_for_referee(&text, kind) => {
                is_withheld |= heard.is_empty() && paragraph.stat_lines.is_empty();
                quote = Quote::Referee;
            }
            Some((text, _)) => {
                is_leading &= paragraph.form == Form::Quote || markdown.ends_with(['*', '_']);
                heard.push(super::note::item(&text).unwrap_or(&text).to_owned());
            }
            // What comes after the referee's text is heard only when something happens.
            None if !heard.is_empty() => break,
            None => is_leading &= paragraph.form != Form::Text || markdown.starts_with(['(', '!']),
        }
        above = Some(paragraph);
    }
    let is_withheld = is_withheld && heard.is_empty();
    (heard.join("\n\n"), is_withheld)
}

#[derive(Clone, Copy, PartialEq)]
enum Quote {
    /// It says that it is to be read aloud.
    Marked,
    Plain,
    Referee,
}

/// The length of an opening such as `**Read aloud:**`.
fn cue_length(markdown: &str) -> Option<usize> {
    let cue = pattern!(
        r"(?i)^[*_ ]*(read[- ]?aloud( text)?|boxed text|players see)[*_]*(:|\.|$)(\*\*|__)? *"
    );
    cue.find(markdown).map(|found| found.end())
}

/// What kind of callout a quote is, and its text.
fn callout(markdown: &str) -> Option<(Quote, &str)> {
    let (kind, rest) = markdown.strip_prefix("[!")?.split_once(']')?;
    let rest = rest.trim_start_matches(['+', '-', ' ']);
    let (title, body) = rest.split_once('\n').unwrap_or((rest, ""));
    let kind = words::squashed(kind.split('|').next().unwrap_or(kind));
    let is_cue = cue_length(title) == Some(title.len());
    let quote = if is_cue
        || words::among(&kind, "readaloud read aloud boxed boxedtext player players")
    {
        Quote::Marked
    } else if words::among(&kind, "quote cite description narration narrate flavor flavour scene")
        && !is_for_referee(title, Quote::Plain)
    {
        Quote::Plain
    } else {
        Quote::Referee
    };
    let is_sentence = title.ends_with(['.', '!', '?', ',']) || title.split(' ').count() > 5;
    Some((quote, if is_sentence && !is_cue { rest } else { body }))
}

/// The italics that a paragraph begins with, if they are more than a label.
fn italics(markdown: &str) -> Option<&str> {
    let mark = markdown.chars().next().filter(|mark| matches!(mark, '*' | '_'))?;
    let inner = &markdown[1..];
    let is_lone = |&(at, _): &(usize, &str)| {
        !inner[..at].ends_with(mark) && !inner[at + 1..].starts_with(mark)
    };
    let (end, _) =
        inner.match_indices(mark).find(is_lone).filter(|_| !inner.starts_with([mark, ' ']))?;
    let text = &inner[..end];
    let rest = inner[end + 1..].trim();
    let is_sentence = text.ends_with(['.', '!', '?', '"', '”', '…']) || rest.starts_with('.');
    (rest.is_empty() || (is_sentence && text.split(' ').count() > 2)).then_some(text)
}

/// Whether a paragraph leads up to words that are heard only if something is done.
fn is_condition(paragraph: &Paragraph) -> bool {
    let Some(last) = words::sentences(&paragraph.words).pop() else { return false };
    let is_entering = words::has(last, "enter enters entering arrive arrives approach");
    let is_cue =
        words::has(last, "aloud paraphrase following") && !words::has(last, "if when once after");
    !is_entering
        && !is_cue
        && cue_length(&paragraph.markdown).is_none()
        && paragraph.form != Form::Property
        && (last.last().is_some_and(|word| word.is(": ,"))
            || words::has(last, "if says reads inscription note letter"))
}

fn is_for_referee(text: &str, kind: Quote) -> bool {
    let words = words::of(text);
    let is_labelled = words.iter().take(4).any(|word| word.is(":"))
        && words::has(
            &words[..words.len().min(2)],
            "note notes tip secret trap treasure tactics development warning hidden designer design",
        );
    let is_rule = |place: usize| {
        let word = &words[place];
        (word.quantity().is_some() && word.number().is_none() && word.folded.contains('d'))
            || word.is("pcs pc npc ac hd hp dc xp thac0")
            || word.folded.contains("-in-6")
            || (word.is("save saves saving")
                && words::is_at(&words, place + 1, "vs versus throw against"))
            || (word.is("secret") && words::is_at(&words, place + 1, "door doors compartment"))
            || (word.is("characters players") && words::follows(&words, place, "the"))
    };
    is_labelled
        || words::has(&words, "gm dm referee gm's dm's referee's")
        || (kind != Quote::Marked && ((0..words.len()).any(is_rule) || text.starts_with('(')))
}
