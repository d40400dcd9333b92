//! Creatures in columns, each with a bar of hit points.

use crate::campaign::State;
use crate::narration::markup::{Line, Role};
use crate::reports::status;
use crate::rules::Game;
use crate::rules::creature::Creature;
use crate::tui::component::View;
use crate::tui::widgets::{List, fitted, wrap};

const LONGEST_NAME: usize = 16;

pub(super) struct Row<'a> {
    creature: &'a Creature,
    /// In full, and for when room is short.
    rank: [String; 2],
    figures: String,
    conditions: Line,
    /// Whether they are yet to act, have acted, or stand behind the front rank.
    mark: Line,
}

impl<'a> Row<'a> {
    pub fn new(
        creature: &'a Creature,
        state: &State,
        game: &dyn Game,
        rank: [String; 2],
        figures: String,
    ) -> Self {
        let round = state.round();
        let mark = match &state.encounter {
            None => Line::new(),
            Some(_) if !creature.is_able() => Line::of(Role::Plain, " "),
            Some(_) if round > 0 && creature.fight.acted == round => Line::of(Role::Muted, "✓"),
            Some(_) if !state.is_in_front(creature) => Line::of(Role::Muted, "·"),
            Some(encounter) => {
                Line::of(Role::Heading, if encounter.is_up(creature.id) { "»" } else { " " })
            }
        };

        Self {
            creature,
            rank,
            figures,
            conditions: status::conditions(creature, state, game),
            mark,
        }
    }
}

/// Of these, the first who is up and has not acted.
pub(super) fn next_to_act<'a>(
    mut creatures: impl Iterator<Item = &'a Creature>,
    view: View,
) -> Option<usize> {
    let encounter = view.state.encounter.as_ref()?;
    creatures.position(|creature| {
        creature.is_able() && encounter.is_up(creature.id) && creature.fight.acted < encounter.round
    })
}

/// One item for each row, with columns as wide as the pane allows.
pub(super) fn items(rows: &[Row], width: u16) -> Vec<Vec<Line>> {
    let width = usize::from(width).saturating_sub(List::MARGIN);
    let hit_points = |row: &Row| format!("{}/{}", row.creature.hp, row.creature.max_hp);
    let widest = |text: &dyn Fn(&Row) -> String| {
        rows.iter().map(|row| Line::of(Role::Plain, text(row)).width()).max().unwrap_or(0)
    };
    let hp_width = widest(&hit_points);
    let figures_width = widest(&|row| row.figures.clone());
    let mut name_width = widest(&|row| row.creature.name.to_string()).min(LONGEST_NAME);
    let always = hp_width + figures_width + 3 + widest(&|row| row.mark.to_string());
    let with_rank = |rank: usize| name_width + rank + always + 1;
    let short = usize::from(with_rank(widest(&|row| row.rank[0].clone())) + 6 > width);
    // A whole name matters more than a rank.
    let rank_width = Some(widest(&|row| row.rank[short].clone()))
        .filter(|&rank| with_rank(rank) + 4 <= width)
        .unwrap_or(0);
    let fixed = always + usize::from(rank_width > 0);
    let bar_width = width.saturating_sub(name_width + rank_width + fixed).clamp(4, 8);
    name_width = name_width.min(width.saturating_sub(rank_width + fixed + bar_width).max(4));
    let item = |row: &Row| {
        let name =
            Line::of(if row.creature.dead { Role::Muted } else { Role::Name }, &row.creature.name);
        let mut line = row.mark.clone().then(fitted(name, name_width)).plain(" ");
        if rank_width > 0 {
            line =
                line.then(fitted(Line::of(Role::Muted, &row.rank[short]), rank_width)).plain(" ");
        }
        if let Some(how) = row.creature.fight.departed.filter(|_| !row.creature.dead) {
            return vec![line.muted(how)];
        }
        if row.creature.dead {
            return vec![line.with(Role::Bad, "† dead ").then(row.conditions.clone())];
        }
        line = line.then(bar(row.creature, bar_width)).plain(format!(
            " {:>hp_width$} {}",
            hit_points(row),
            row.figures
        ));
        match row.conditions.width() {
            0 => vec![line],
            needed if line.width() + needed < width => {
                vec![line.plain(" ").then(row.conditions.clone())]
            }
            _ => [line]
                .into_iter()
                .chain(wrap(&Line::of(Role::Plain, "  ").then(row.conditions.clone()), width, 0))
                .collect(),
        }
    };
    rows.iter().map(item).collect()
}

/// Full only when unhurt, and empty only at 0. Its blocks fall short of the row above, so that bars do not merge.
fn bar(creature: &Creature, width: usize) -> Line {
    let hp = i64::from(creature.hp);
    let most = i64::from(creature.max_hp).max(1);
    let filled = match hp {
        ..=0 => 0,
        _ if hp >= most => width,
        _ => ((hp * width as i64 / most) as usize).clamp(1, width - 1),
    };
    let role = match hp * 4 {
        quarters if quarters <= most => Role::Bad,
        quarters if quarters <= most * 2 => Role::Warning,
        _ => Role::Good,
    };
    Line::of(role, "▇".repeat(filled)).muted("░".repeat(width - filled))
}
