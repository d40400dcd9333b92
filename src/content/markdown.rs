//! What a user's Markdown says of itself: its links, its tags, and the parts that are for the referee alone.

use std::ops::Range;

use serde_json::Value;

use crate::names::Name;

/// A `[[wiki link]]`.
pub(crate) struct Link<'a> {
    /// With its brackets.
    pub whole: Range<usize>,
    /// Without any folder, `.md`, heading or label.
    pub target: &'a str,
    /// From the `#`, or empty.
    pub heading: &'a str,
    pub label: Option<&'a str>,
}

pub(crate) fn links(markdown: &str) -> impl Iterator<Item = Link<'_>> {
    let mut from = 0;
    markdown.match_indices("]]").filter_map(move |(close, _)| {
        let since = std::mem::replace(&mut from, close + 2);
        let open = since + markdown.get(since..close)?.rfind("[[")?;
        let inside = Some(&markdown[open + 2..close]).filter(|inside| !inside.contains('\n'))?;
        // In a table the bar is escaped.
        let (address, label) = inside.split_once('|').map_or((inside, None), |(address, label)| {
            (address.trim_end_matches('\\'), Some(label))
        });
        let (path, heading) = address.split_at(address.find('#').unwrap_or(address.len()));
        let target = path.rsplit('/').next().unwrap_or(path).trim();
        Some(Link {
            whole: open..close + 2,
            target: target.strip_suffix(".md").unwrap_or(target),
            heading,
            label,
        })
    })
}

/// Each link is replaced by what `change` returns for it, if anything.
pub(crate) fn relinked(markdown: &str, change: impl Fn(&Link) -> Option<String>) -> String {
    let mut changed = String::new();
    let mut from = 0;
    for link in links(markdown) {
        if let Some(new) = change(&link) {
            changed.extend([&markdown[from..link.whole.start], &new]);
            from = link.whole.end;
        }
    }
    changed + &markdown[from..]
}

impl Link<'_> {
    /// The same link to another page.
    pub fn to(&self, target: &str, markdown: &str) -> String {
        let bar = if markdown[self.whole.clone()].contains("\\|") { "\\|" } else { "|" };
        let label = self.label.map(|label| format!("{bar}{label}")).unwrap_or_default();
        format!("[[{target}{}{label}]]", self.heading)
    }

    /// What a reader sees.
    pub fn words(&self) -> &str {
        self.label.unwrap_or(if self.target.is_empty() {
            self.heading.trim_start_matches('#')
        } else {
            self.target
        })
    }
}

/// The YAML between two rules at the top, and the rest.
pub(crate) fn front_matter(markdown: &str) -> (&str, &str) {
    let mut lines = markdown.split_inclusive('\n');
    let is_rule = |line: &str| line.trim_end() == "---";
    let Some(first) = lines.next().filter(|line| is_rule(line)) else { return ("", markdown) };
    let length: usize = lines.take_while(|line| !is_rule(line)).map(str::len).sum();
    let (yaml, rest) = markdown[first.len()..].split_at(length);
    rest.strip_prefix("---").map_or(("", markdown), |body| (yaml, body))
}

/// The values under any of these keys of the front matter.
fn properties(markdown: &str, keys: &[&str]) -> Vec<Name> {
    let (yaml, _) = front_matter(markdown);
    if !keys.iter().any(|key| yaml.contains(key)) {
        return Vec::new();
    }
    let all: Value = serde_saphyr::from_str(yaml).unwrap_or_default();
    let values = keys.iter().flat_map(|key| match &all[key] {
        Value::Array(list) => list.iter().filter_map(Value::as_str).collect(),
        value => value.as_str().map(|list| list.split(',').collect::<Vec<_>>()).unwrap_or_default(),
    });
    values.map(|value| value.trim().trim_start_matches('#').into()).collect()
}

pub(crate) fn aliases(markdown: &str) -> Vec<Name> {
    properties(markdown, &["aliases", "alias"])
}

/// Those of the front matter, then each `#tag` of the text.
pub(crate) fn tags(markdown: &str) -> Vec<Name> {
    let mut tags = properties(markdown, &["tags", "tag", "type"]);
    for word in
        front_matter(markdown).1.split_whitespace().filter_map(|word| word.strip_prefix('#'))
    {
        let tag = word
            .split(|letter: char| !letter.is_alphanumeric() && !"-_/".contains(letter))
            .next()
            .unwrap_or(word);
        if tag.contains(char::is_alphabetic) && tags.iter().all(|known| !known.is(tag)) {
            tags.push(tag.into());
        }
    }
    tags
}

/// One that is never closed runs to the end.
fn without_comments(markdown: &str, open: &str, close: &str) -> String {
    let mut kept = String::new();
    let mut rest = markdown;
    while let Some((before, comment)) = rest.split_once(open) {
        kept += before;
        rest = comment.split_once(close).map_or("", |(_, after)| after);
    }
    kept + rest
}

/// Without front matter, comments, tags, and any callout or section that is marked for the referee.
pub(crate) fn for_players(markdown: &str) -> String {
    let is_private = |title: &str| {
        let first =
            title.split(|letter: char| !letter.is_alphabetic()).find(|word| !word.is_empty());
        first.is_some_and(|word| {
            ["secret", "secrets", "gm", "dm", "referee"]
                .iter()
                .any(|own| word.eq_ignore_ascii_case(own))
        })
    };
    let text =
        without_comments(&without_comments(front_matter(markdown).1, "%%", "%%"), "<!--", "-->");
    let mut kept = Vec::new();
    let mut hidden_depth = None;
    let mut is_in_callout = false;
    for line in text.lines() {
        let depth = line
            .split_once(' ')
            .map(|(marks, _)| marks)
            .filter(|marks| !marks.is_empty() && marks.bytes().all(|mark| mark == b'#'))
            .map(str::len);
        if let Some(depth) =
            depth.filter(|&depth| hidden_depth.is_none_or(|hidden| depth <= hidden))
        {
            hidden_depth = is_private(line).then_some(depth);
        }
        // Markdown lets a quotation run on without its mark, until a blank line.
        is_in_callout = is_in_callout && !line.trim().is_empty()
            || line.trim_start_matches(['>', ' ']).strip_prefix("[!").is_some_and(is_private);
        if hidden_depth.is_none() && !is_in_callout {
            let is_tag = |word: &&str| {
                word.strip_prefix('#').is_some_and(|tag| tag.starts_with(char::is_alphabetic))
            };
            kept.push(line.split(' ').filter(|word| !is_tag(word)).collect::<Vec<_>>().join(" "));
        }
    }
    kept.join("\n").trim().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_is_read_in_each_of_its_forms() {
        let text = "[[Ferry]], [[Towns/Ferry.md#Inn|the inn]], | [[Ferry\\|it]] |, ]]] [[not\nclosed]] [[#Here]]";
        let read: Vec<_> =
            links(text).map(|link| format!("{}:{}", link.target, link.words())).collect();
        assert_eq!(read, ["Ferry:Ferry", "Ferry:the inn", "Ferry:it", ":Here"]);
        assert_eq!(
            relinked(text, |link| (link.target == "Ferry").then(|| link.to("Ford", text))),
            "[[Ford]], [[Ford#Inn|the inn]], | [[Ford\\|it]] |, ]]] [[not\nclosed]] [[#Here]]"
        );
    }

    #[test]
    fn tags_and_aliases_come_from_the_front_matter_and_the_text() {
        let text = "---\ntags:\n  - npc\naliases: [Old Sedge, \"Mother\"]\n---\n# Sedge\nOf the #cult, room #3. #NPC";
        assert_eq!(tags(text), [Name::from("npc"), "cult".into()]);
        assert_eq!(aliases(text), [Name::from("Old Sedge"), "Mother".into()]);
        assert_eq!(tags("---\ntags: [unclosed\n---\n#cult"), [Name::from("cult")]);
    }

    #[test]
    fn the_players_get_nothing_that_is_marked_for_the_referee() {
        let text = "---\nx: 1\n---\nA town. %%x%%#x\n> [!secret]- x\n> x\nx\n\n## GM notes\nx\n### x\nx\n## Inns\nTwo.<!-- x";
        assert_eq!(for_players(text), "A town.\n\n## Inns\nTwo.");
        assert_eq!(for_players("--- \nx: 1\n---\t\nA town."), "A town.");
    }
}
