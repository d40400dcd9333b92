//! Finding tables that lead back to one another whatever is rolled.

use std::collections::HashMap;

use super::link::{Index, Link};
use super::{Table, template};

/// The indices of the tables in an endless loop, with the first repeated at the end.
///
/// A row that says to roll again is no such loop while another row lets the rolling end.
pub(super) fn endless(tables: &[Table]) -> Option<Vec<usize>> {
    let index = Index::new(tables);
    let links = |table: &Table, texts: &[String]| -> Vec<usize> {
        // A link to one column may miss the links of the others.
        let whole_rows = template::links(texts).map(Link::of).filter(|it| it.column().is_none());
        whole_rows.filter_map(|link| index.place(link, table)).collect()
    };

    // A table can end once every link of any one row can.
    let mut ending = Vec::new();
    let mut open_links = Vec::new();
    let mut waiting_rows = vec![Vec::new(); tables.len()];
    for (place, table) in tables.iter().enumerate() {
        for row in table.rows() {
            let links = links(table, row.texts());
            if links.is_empty() {
                ending.push(place);
                break;
            }
            links.iter().for_each(|&link| waiting_rows[link].push((place, open_links.len())));
            open_links.push(links.len());
        }
    }
    let mut can_end = vec![false; tables.len()];
    while let Some(place) = ending.pop() {
        can_end[place] = true;
        for (owner, row) in std::mem::take(&mut waiting_rows[place]) {
            open_links[row] -= 1;
            if open_links[row] == 0 {
                ending.push(owner);
            }
        }
    }

    let mut place = can_end.iter().position(|can| !can)?;
    let mut path = Vec::new();
    let mut seen_at = HashMap::new();
    while !seen_at.contains_key(&place) {
        seen_at.insert(place, path.len());
        path.push(place);
        let table = &tables[place];
        place = links(table, table.rows()[0].texts()).into_iter().find(|&link| !can_end[link])?;
    }
    path.push(place);
    Some(path.split_off(seen_at[&place]))
}
