//! Exits drawn as a Mermaid flowchart.

use std::collections::HashMap;

use super::keys::Keys;
use super::remarks::Remarks;
use super::sections::{Graph, Section};
use super::{exits, words};
use crate::content::adventure::Exit;

/// Each exit, with the place of the area that it leaves.
pub(super) fn exits(
    graph: &Graph,
    areas: &[Section],
    keys: &Keys,
    remarks: &mut Remarks,
) -> Vec<(usize, Exit)> {
    let is_of_next = areas
        .get(graph.place)
        .is_some_and(|next| graph.level.is_none() || next.level == graph.level);
    let near = if is_of_next { graph.place } else { graph.place.saturating_sub(1) };
    let node = pattern!(r#"(\w+)\s*[\[({]+"?([^\]})"]*)"?[\])}]+"#);
    let arrow = pattern!(
        r"<?(?:(?:--|==|-\.)\s+([^-=.|>][^|>]*?)\s+)?(?:-{2,}|={2,}|-?\.+-)>?(?:\s*\|([^|]*)\|)?"
    );
    let titles: HashMap<_, _> = graph
        .lines
        .iter()
        .flat_map(|line| node.captures_iter(line))
        .map(|it| (it[1].to_owned(), it[2].to_owned()))
        .collect();
    let area = |id: &str| {
        let by_title = titles.get(id).and_then(|title| keys.by_title(title, near));
        let number = id.trim_start_matches(char::is_alphabetic);
        by_title
            .or_else(|| keys.by_key(id, near))
            .or_else(|| keys.by_name(id, near))
            .or_else(|| keys.by_key(number, near))
    };
    let ids = |text: &str| {
        text.split('&')
            .take(16)
            .map(|id| id.split(":::").next().unwrap_or(id).trim().to_owned())
            .collect::<Vec<_>>()
    };
    let mut found = Vec::new();
    for statement in graph
        .lines
        .iter()
        .filter(|it| !it.trim_start().starts_with("%%"))
        .flat_map(|it| it.split(';'))
    {
        let statement = node.replace_all(statement, "$1");
        let ends: Vec<_> = arrow.split(&statement).map(ids).collect();
        for (link, ends) in arrow.captures_iter(&statement).zip(ends.windows(2)) {
            let mut exit = exits::described(&words::of(
                link.get(1).or(link.get(2)).map_or("", |it| it.as_str()),
            ));
            if link[0].contains(".-") && !exit.secret {
                remarks.add("A dotted line of the graph is taken as a secret way");
                exit.secret = true;
            }
            for (from, to) in
                ends[0].iter().flat_map(|from| ends[1].iter().map(move |to| (from, to)))
            {
                for id in [from, to].into_iter().filter(|id| area(id).is_none()) {
                    remarks.add(format!(
                        "The graph has `{}`, which is not in the key",
                        titles.get(id).unwrap_or(id)
                    ));
                }
                match (area(from), area(to)) {
                    (Some(from), to) if Some(from) != to => found.push((
                        from,
                        Exit { to: to.map(|it| keys.keys[it].clone()), ..exit.clone() },
                    )),
                    (None, Some(to)) => {
                        found.push((to, Exit { to: None, ..exit.reversed(&keys.keys[to]) }))
                    }
                    _ => {}
                }
            }
        }
    }
    found
}
