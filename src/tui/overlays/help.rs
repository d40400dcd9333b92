//! Searchable help, from the tables of verbs and keys.

use ratatui::layout::{Position, Rect};

use crate::command::verbs::{self, Verb, help};
use crate::names::fold;
use crate::narration::markup::{Line, Role};
use crate::narration::{joined, roll_text};
use crate::tui::component::{Component, Response, View};
use crate::tui::keymap::{self, Action, KeyContext};
use crate::tui::widgets::{Canvas, Field, Focus, List, fitted, split_bottom, split_top, wrap_all};

const FIRST_COLUMN: usize = 14;
const DETAIL_ROWS: usize = 7;

#[derive(Default)]
pub(in crate::tui) struct Help {
    search: Field,
    list: List,
}

struct Topic {
    heading: &'static str,
    row: Line,
    verb: Option<&'static Verb>,
    /// What the settings call a key's action.
    name: Option<String>,
}

fn topics(view: View) -> Vec<Topic> {
    let game = view.game;
    let row =
        |first: String, rest: &str| fitted(Line::of(Role::Key, first), FIRST_COLUMN).plain(rest);
    let mut topics: Vec<_> = verbs::by_topic(game)
        .map(|(heading, verb)| Topic {
            heading,
            row: row(verb.name.into(), verb.summary),
            verb: Some(verb),
            name: None,
        })
        .collect();
    for &(context, heading) in KeyContext::DOCUMENTED {
        let topic = |key: &keymap::Binding| Topic {
            heading,
            row: row(joined(&key.keys, " "), key.help(game)),
            name: key.action.name(),
            verb: key.verb(game),
        };
        topics.extend(view.settings.keymap.bindings(&[context], game).map(topic));
    }
    topics.extend(help::ELSEWHERE.iter().map(|&(heading, name, about)| Topic {
        heading,
        row: row(name.into(), about),
        verb: None,
        name: None,
    }));
    topics.extend(roll_text::legend().into_iter().map(|row| Topic {
        heading: "Marks on dice",
        row,
        verb: None,
        name: None,
    }));
    topics
}

impl Help {
    /// A verb that is called exactly what was typed comes first.
    fn found(&self, view: View) -> Vec<Topic> {
        let sought = fold(self.search.text().trim());
        let mut found = topics(view);
        found.retain(|topic| {
            let more = topic.verb.map(help::searchable).unwrap_or_default();
            let text = fold(&format!("{} {} {more}", topic.heading, topic.row));
            sought.split_whitespace().all(|word| text.contains(word))
        });
        found.sort_by_key(|topic| {
            !topic.verb.is_some_and(|verb| {
                sought.split(' ').next().is_some_and(|first| verb.is_called(first))
            })
        });
        found
    }
}

impl Component for Help {
    fn key_contexts(&self) -> &'static [KeyContext] {
        &[KeyContext::Menu]
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, view: View, _: Focus) {
        let (frame, inside) = super::open(canvas, area, "Help", usize::MAX);
        let (search, inside) = split_top(inside, 1);
        let (rows, details) = split_bottom(inside, DETAIL_ROWS.min(usize::from(inside.height) / 2));
        self.search.draw_labelled(canvas, search, "Search: ", Focus::Held);
        let found = self.found(view);
        let item = |(index, topic): (usize, &Topic)| {
            let heading =
                index.checked_sub(1).is_none_or(|before| found[before].heading != topic.heading);
            let heading =
                if heading { Line::of(Role::Heading, topic.heading) } else { Line::new() };
            let room = usize::from(rows.width).saturating_sub(List::MARGIN + heading.width());
            vec![fitted(topic.row.clone(), room).then(heading)]
        };
        let hidden = self.list.draw(
            canvas,
            rows,
            &found.iter().enumerate().map(item).collect::<Vec<_>>(),
            Focus::Held,
        );
        canvas.more(frame, hidden);
        let mut lines = vec![Line::of(Role::Muted, "─".repeat(details.width.into()))];
        match found.get(self.list.selected) {
            Some(Topic { verb: Some(verb), .. }) => lines.extend(help::explain(verb)),
            Some(topic) => lines.extend([Line::of(Role::Muted, topic.heading), topic.row.clone()]),
            None => lines.push(Line::of(Role::Muted, "Nothing in the help holds that.")),
        }
        let name = found.get(self.list.selected).and_then(|topic| topic.name.as_ref());
        lines.extend(
            name.map(|name| Line::of(Role::Muted, "In the settings: ").with(Role::Key, name)),
        );
        canvas.lines(details, &wrap_all(&lines, details.width));
    }

    fn act(&mut self, action: Action, view: View) -> Response {
        let found = self.found(view);
        match (action, found.get(self.list.selected).and_then(|topic| topic.verb)) {
            (Action::Move(step), _) => self.list.step(step, found.len()),
            (Action::Confirm, Some(verb)) => return Response::Draft(format!("{} ", verb.name)),
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn click(&mut self, position: Position, _: View) -> Response {
        self.list.click(position);
        Response::Handled
    }

    fn field(&mut self) -> Option<&mut Field> {
        Some(&mut self.search)
    }

    fn edited(&mut self, _: View) {
        self.list.selected = 0;
    }
}
