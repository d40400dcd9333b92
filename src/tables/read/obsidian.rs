//! What Obsidian adds to Markdown: block ids, wiki links, comments, callouts and the Dice Roller's code.

use std::ops::Range;

use crate::tables::link::Link;

/// The most rolls that `dice: 3[[Note#^id]]` is written out as.
const MOST_REPEATS: usize = 20;
/// What may follow a bar in a roller to say how its result is shown.
const DISPLAY_OPTIONS: [&str; 12] = [
    "nodice", "render", "norender", "form", "noform", "avg", "none", "paren", "noparen", "round",
    "floor", "ceil",
];

pub(super) struct BlockId {
    line: usize,
    /// With its caret.
    id: String,
}

pub(super) fn is_block_id(word: &str) -> bool {
    word.strip_prefix('^').is_some_and(|id| {
        !id.is_empty() && id.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_')
    })
}

/// The last id on these lines.
pub(super) fn id_within(ids: &[BlockId], lines: Range<usize>) -> Option<String> {
    let before = &ids[..ids.partition_point(|it| it.line < lines.end)];
    before.last().filter(|it| it.line >= lines.start).map(|it| it.id.clone())
}

/// The text as a Markdown parser can read it, line for line, and the block ids taken out of it.
pub(super) fn plain_markdown(text: &str, first_line: usize) -> (String, Vec<BlockId>) {
    let mut plain = String::with_capacity(text.len());
    let mut ids = Vec::new();
    for (written, line) in without_comments(text).replace("![[", "[[").lines().zip(first_line..) {
        let mut text = written.to_owned();
        let end = written.trim_end_matches(['|', ' ', '\t']);
        if let Some(at) = end.rfind('^')
            && is_block_id(&end[at..])
            && (at == 0 || end[..at].ends_with([' ', '\t', '|', '>']))
        {
            ids.push(BlockId { line, id: end[at..].to_owned() });
            let is_alone = end[..at].chars().all(|c| "|> \t".contains(c));
            text = if is_alone { String::new() } else { end[..at].to_owned() };
        }
        if let Some((quote, callout)) = text.split_once("[!")
            && quote.trim() == ">"
            && let Some((_, title)) = callout.split_once(']')
        {
            text = format!("> {}", title.trim_start_matches(['+', '-', ' ']));
        }
        plain.push_str(&with_bars_escaped(&text));
        plain.push('\n');
    }
    (plain, ids)
}

/// Only the line ends of a `%% comment %%` stay. A lone `%%` is text.
fn without_comments(mut text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    while let Some((before, rest)) = text.split_once("%%")
        && let Some((comment, after)) = rest.split_once("%%")
        && !before.ends_with(char::is_alphanumeric)
    {
        kept.push_str(before);
        kept.extend(comment.matches('\n'));
        text = after;
    }
    kept + text
}

/// In a pipe table, a bar inside a link or a roller would end the cell.
fn with_bars_escaped(line: &str) -> String {
    if !line.trim_start_matches(['>', ' ']).starts_with('|') {
        return line.to_owned();
    }
    let mut escaped = String::with_capacity(line.len());
    let mut rest = line;
    while let Some(start) = rest.find(['[', '`']) {
        let closer = match &rest[start..] {
            it if it.starts_with("[[") => "]]",
            it if it.starts_with("`dice") => "`",
            _ => "",
        };
        let Some(length) = rest[start + 1..].find(closer) else { break };
        let (span, after) = rest[start..].split_at(1 + length + closer.len());
        escaped.push_str(&rest[..start]);
        escaped.push_str(&span.replace("\\|", "|").replace('|', "\\|"));
        rest = after;
    }
    escaped + rest
}

/// Our own `[[…]]` for a roller: `dice: 2d4`, `dice: [[Note#^id]]|Column` or `dice: [](Note.md#^id)`.
pub(super) fn roller(code: &str) -> Option<String> {
    let starts = ["dice:", "dice+:", "dice-:", "dice-mod:"];
    let formula = starts.iter().find_map(|start| code.trim().strip_prefix(start))?.trim();
    let wiki = formula.split_once("[[").and_then(|(count, rest)| {
        let (target, options) = rest.split_once("]]")?;
        Some((count, target.split('|').next()?.to_owned(), options))
    });
    let linked = wiki.or_else(|| {
        let (count, rest) = formula.split_once('[')?;
        let (target, options) = rest.split_once("](")?.1.rsplit_once(')')?;
        let target = percent_encoding::percent_decode_str(target).decode_utf8_lossy();
        Some((count, target.trim_matches(['<', '>']).to_owned(), options))
    });
    let Some((count, mut target, options)) = linked else {
        let dice = formula.split('|').next()?.trim();
        return crate::tables::template::is_dice(dice).then(|| format!("[[{dice}]]"));
    };
    if !target.contains(['^', '#']) {
        target.push_str("#^");
    }
    let is_column =
        |it: &&str| !it.is_empty() && !it.starts_with("text(") && !DISPLAY_OPTIONS.contains(it);
    let column = options.split('|').map(str::trim).find(is_column).filter(|_| target.contains('^'));
    let link = match column {
        Some(column) => format!("[[{target}#{column}]]"),
        None => format!("[[{target}]]"),
    };
    Some(match count.trim() {
        "" => link,
        count => match count.trim_end_matches('d').parse() {
            Ok(times @ 1..=MOST_REPEATS) => vec![link; times].join(", "),
            _ => format!("[[{count}]] × {link}"),
        },
    })
}

/// A title with each `[[link]]` as the text that it shows.
pub(super) fn without_links(mut text: &str) -> String {
    let mut shown = String::new();
    while let Some((before, rest)) = text.split_once("[[")
        && let Some((link, after)) = rest.split_once("]]")
    {
        shown.extend([before, Link::of(link).text().unwrap_or_default()]);
        text = after;
    }
    shown + text
}
