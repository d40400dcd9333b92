//! Making a character in a game without classes. It ends as one `pc` command.

use ratatui::layout::{Position, Rect};

use crate::rules::Game;
use crate::tui::component::{Component, Response, View, quoted};
use crate::tui::keymap::{Action, KeyContext};
use crate::tui::widgets::{Canvas, Field, Focus, Form, FormRow};

const NAME: &str = "";
/// The key, the label and an example of each thing that 5e has besides.
const FROM_A_SHEET: [(&str, &str, &str); 9] = [
    ("level", "Level", "1 to 20."),
    ("ac", "AC", "Left empty, it follows DEX and the armour worn."),
    ("scores", "Scores", "STR, DEX, CON, INT, WIS and CHA, as in `16,12,14,8,10,13`."),
    ("hd", "Hit die", "As in `d10`."),
    ("saves", "Saves", "As in `str, con`."),
    ("skills", "Skills", "As in `athletics, perception`."),
    ("attacks", "Attacks", "As in `longsword x2 +7 1d8+4 slashing, sling +4 1d4+1`."),
    ("slots", "Spell slots", "From level 1, as in `4,3,2`."),
    ("spells", "Spells", "As in `fire bolt, shield`."),
];

/// Each row but the name is a key of `pc`.
pub(in crate::tui) struct StatsForm {
    form: Form<&'static str>,
    keys: Vec<&'static str>,
}

impl StatsForm {
    pub fn new(game: &'static dyn Game) -> Self {
        let stats = game.sheets().own_stats();
        let mut rows =
            vec![FormRow::text(NAME, "Name", "").about("What you leave empty is rolled.")];
        rows.extend(
            stats
                .iter()
                .map(|stat| FormRow::text(&*stat.name, stat.name.to_uppercase(), &stat.roll)),
        );
        let copied = if game.sheets().has_training() { &FROM_A_SHEET[..] } else { &[] };
        rows.push(FormRow::text("hp", "Hit points", "rolled"));
        rows.extend(
            copied
                .iter()
                .map(|&(key, label, example)| FormRow::text(key, label, "").about(example)),
        );
        rows.push(
            FormRow::text("gear", "Gear", "as the game gives")
                .about("A list with commas, or `none`."),
        );
        let keys = stats
            .iter()
            .map(|stat| &*stat.name)
            .chain(copied.iter().map(|row| row.0))
            .chain(["hp", "gear"])
            .collect();
        Self { form: Form::new(rows), keys }
    }

    fn confirm(&mut self) -> Response {
        let name = self.form.value(&NAME);
        if name.is_empty() {
            self.form.select(&NAME);
            return Response::Handled;
        }
        let given = self.keys.iter().filter(|key| !self.form.value(key).is_empty());
        let typed = |key: &&'static str| {
            let value = self.form.value(key);
            let numbers =
                || value.split([' ', ',', '/']).filter(|it| !it.is_empty()).collect::<Vec<_>>();
            if ["scores", "slots"].contains(key) {
                numbers().join(",")
            } else {
                quoted(value).to_string()
            }
        };
        let pairs: String = given.map(|key| format!(" {key}={}", typed(key))).collect();
        Response::RunAndClose(format!("pc {}{pairs}", quoted(name)))
    }
}

impl Component for StatsForm {
    fn key_contexts(&self) -> &'static [KeyContext] {
        &[KeyContext::Form]
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, _: View, _: Focus) {
        let inside = super::open(canvas, area, "New character", self.form.height()).1;
        self.form.draw(canvas, inside);
    }

    fn act(&mut self, action: Action, _: View) -> Response {
        match action {
            Action::Confirm => return self.confirm(),
            Action::Move(step) => self.form.step(step),
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn click(&mut self, position: Position, _: View) -> Response {
        self.form.click(position);
        Response::Handled
    }

    fn field(&mut self) -> Option<&mut Field> {
        self.form.field()
    }
}
