//! Taking the markup off a line, without losing the stars of `HD 3**`.
//!
//! A Markdown parser would read those stars as emphasis, and most blocks are not Markdown at all.

/// One line of a document, as plain text. A heading keeps its `#`, and an item of a list begins with `- `.
#[derive(Clone)]
pub(super) struct Line {
    pub number: usize,
    pub text: String,
}

pub(super) fn lines(document: &str) -> Vec<Line> {
    let document = document.replace("\r\n", "\n").replace(['\r', '\u{2028}'], "\n");
    let mut lines: Vec<Line> = Vec::new();
    for (raw, number) in document.lines().zip(1..) {
        let is_underline = raw.trim().len() > 2 && raw.trim().chars().all(|c| c == '=');
        match lines.last_mut() {
            Some(last) if is_underline && !last.text.is_empty() => last.text.insert_str(0, "# "),
            _ => lines.push(Line { number, text: plain(raw) }),
        }
    }
    lines
}

pub(super) fn plain(raw: &str) -> String {
    let is_unseen = |c: char| {
        matches!(c, '\u{200b}'..='\u{200f}' | '\u{feff}' | '\u{ad}' | '☐' | '□' | '❏' | '`' | '\0')
    };
    let mut line =
        raw.replace(is_unseen, "").replace(|c: char| c.is_whitespace() && c != '\t', " ");
    line = line.replace('ﬁ', "fi").replace('ﬂ', "fl");
    if line.contains('\u{1b}') {
        // The colours of text that was copied from a terminal.
        line = pattern!(r"\x1b\[[\d;]*m").replace_all(&line, "").into_owned();
    }
    if line.contains("](") {
        let link = pattern!(r#"!?\[([^\[\]]*)\]\([^\s()]*[/.#](?:[^()]|\([^()]*\))*\)"#);
        line = link.replace_all(&line, "$1").into_owned();
    }
    if line.contains("[[") {
        line = pattern!(r"\[\[(?:[^\]|]*\|)?([^\]]*)\]\]").replace_all(&line, "$1").into_owned();
    }
    if line.contains(['<', '&']) {
        line = pattern!(r"<br ?/?>|&nbsp;").replace_all(&line, " ").into_owned();
        line = pattern!(r"</?(b|i|p|em|strong|sup)>").replace_all(&line, "").into_owned();
    }
    let line = line.trim_start_matches(['>', ' ']).trim_end().trim_end_matches('\\');
    if line.chars().all(|c| "-_*= ".contains(c)) {
        return String::new();
    }
    let item =
        ["- ", "* ", "•", "▶", "►", "▸", "●"].iter().find_map(|bullet| line.strip_prefix(bullet));
    // A wrapped line may begin `+ poison`.
    let item = item.or(line
        .strip_prefix("+ ")
        .filter(|item| item.starts_with(|c: char| c.is_uppercase() || c == '*')));
    match item {
        Some(item) => format!("- {}", without_emphasis(item).trim()),
        None => without_emphasis(line).trim_end().to_owned(),
    }
}

fn without_emphasis(line: &str) -> String {
    let mut plain = String::with_capacity(line.len());
    let mut open = 0_usize;
    let mut letters = line.chars().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            '\\' if letters.peek().is_some_and(char::is_ascii_punctuation) => {
                plain.extend(letters.next())
            }
            '_' if !(plain.ends_with(char::is_alphanumeric)
                && letters.peek().is_some_and(|c| c.is_alphanumeric())) => {}
            '*' => {
                let mut stars = 1;
                while letters.next_if_eq(&'*').is_some() {
                    stars += 1;
                }
                let follows_word =
                    plain.ends_with(|c: char| !c.is_whitespace() && !"(|[".contains(c));
                let opens =
                    letters.peek().is_some_and(|&c| c.is_alphanumeric() || "#[(%_".contains(c));
                if opens && !follows_word {
                    open += stars;
                } else {
                    let closed = if follows_word { stars.min(open) } else { 0 };
                    open -= closed;
                    if plain.trim_end().ends_with(char::is_numeric) {
                        plain.push_str(&"*".repeat(stars - closed));
                    }
                }
            }
            _ => plain.push(letter),
        }
    }
    plain
}
