//! Creatures in columns, each with a bar of hit points. Several of a kind may share a row.

use crate::campaign::State;
use crate::narration::markup::{Line, Role};
use crate::narration::monster;
use crate::narration::party::{rank, short_rank};
use crate::reports::status;
use crate::rules::Game;
use crate::rules::creature::{Creature, CreatureId};
use crate::tui::component::View;
use crate::tui::settings::ArmourClass;
use crate::tui::widgets::{List, fitted, wrap};

const LONGEST_NAME: usize = 16;
const INDENT: usize = 2;
/// With less room than this beside the columns, details are better on a row of their own.
const LEAST_DETAILS: usize = 20;
/// From this width a row has room for a rank and a movement rate in full.
const WIDE: usize = 90;

/// What rows are made from. The players' screen has no campaign, and so no [`View`].
#[derive(Clone, Copy)]
pub(in crate::tui) struct Roster<'a> {
    pub state: &'a State,
    pub game: &'static dyn Game,
    pub armour_class: ArmourClass,
}

pub(super) struct Row<'a> {
    /// At least one.
    pub members: Vec<&'a Creature>,
    /// Whether they are up, are next, have acted, or stand behind the front rank.
    pub mark: Line,
    /// Shown as far as there is room.
    pub details: Line,
    /// The one among several that the keys act on.
    pub selected: Option<CreatureId>,
}

impl<'a> From<View<'a>> for Roster<'a> {
    fn from(view: View<'a>) -> Self {
        Self { state: view.state, game: view.game, armour_class: view.settings.armour_class }
    }
}

impl<'a> Roster<'a> {
    pub(super) fn row(self, members: Vec<&'a Creature>) -> Row<'a> {
        let first = members[0];
        let round = self.state.round();
        let mark = match &self.state.encounter {
            None => Line::new(),
            // In one list the dying have a turn too.
            Some(encounter) if !first.is_able() => {
                let is_up = first.is_present()
                    && encounter.steps.get(encounter.up).is_some_and(|step| step[..] == [first.id]);
                Line::of(
                    Role::Heading,
                    if is_up && self.game.combat().options().has_one_list { "»" } else { " " },
                )
            }
            Some(_) if round > 0 && members.iter().all(|each| each.fight.acted == round) => {
                Line::of(Role::Muted, "✓")
            }
            Some(_) if !self.state.is_in_front(first) => Line::of(Role::Muted, "·"),
            Some(encounter) => Line::of(
                Role::Heading,
                if members.iter().any(|each| encounter.is_up(each.id)) { "»" } else { " " },
            ),
        };
        let details = match first.monster() {
            _ if !first.is_able() => Line::new(),
            Some(kind) => {
                let parts = [
                    Line::of(Role::Plain, monster::blows(kind)),
                    Line::of(Role::Warning, monster::defences(kind)),
                ];
                Line::join(parts.into_iter().filter(|part| part.width() > 0), " · ")
            }
            None => status::at_hand(first, self.state, self.game),
        };
        Row { members, mark, details, selected: None }
    }

    /// Everyone in marching order, in no more than `height` rows if their details can give way to that.
    pub fn party(self, width: u16, height: usize) -> Vec<Vec<Line>> {
        let rows: Vec<_> = self.state.party.iter().map(|member| self.row(vec![member])).collect();
        self.items(&rows, width, height)
    }

    /// One item for each row. Spare height goes round among those whose details are cut short.
    pub(super) fn items(self, rows: &[Row], width: u16, height: usize) -> Vec<Vec<Line>> {
        let width = usize::from(width).saturating_sub(List::MARGIN);
        let columns = Columns::of(self, rows, width);
        let heads: Vec<_> =
            rows.iter().map(|row| wrap(&self.head(row, &columns), width, INDENT)).collect();
        let mut items: Vec<_> = heads
            .iter()
            .zip(rows)
            .map(|(head, row)| with_details(head, &row.details, width, 0))
            .collect();
        let mut spare = height.saturating_sub(items.iter().map(Vec::len).sum());
        for extra in 1..=3 {
            let before = spare;
            for ((item, head), row) in items.iter_mut().zip(&heads).zip(rows) {
                let longer = with_details(head, &row.details, width, extra);
                if let Some(left) = (spare + item.len())
                    .checked_sub(longer.len())
                    .filter(|_| longer.len() > item.len())
                {
                    spare = left;
                    *item = longer;
                }
            }
            if spare == before {
                break;
            }
        }
        items
    }

    fn figures(self, creature: &Creature, width: usize) -> String {
        let ac = format!(
            "{}{:>2}",
            self.game.sheets().armour_label(),
            self.armour_class.of(creature, self.game)
        );
        match creature.monster().map(|monster| monster.morale) {
            Some(Some(morale)) => format!("{ac} ML{morale}"),
            None if self.state.encounter.is_none() && width >= WIDE * 2 / 3 => {
                format!("{ac} {:>3}'", self.game.sheets().movement(creature, &self.state.ruleset))
            }
            _ => ac,
        }
    }

    /// All of a row that is never left out.
    fn head(self, row: &Row, columns: &Columns) -> Line {
        let first = row.members[0];
        let role = if first.is_able() { Role::Name } else { Role::Muted };
        let mut line =
            row.mark.clone().then(fitted(Line::of(role, label(row)), columns.name)).plain(" ");
        let conditions = status::conditions(first, self.state, self.game);
        let gone = if first.dead {
            Some(Line::of(Role::Bad, "† dead"))
        } else {
            first.fight.departed.map(|how| Line::of(Role::Muted, how))
        };
        if let Some(gone) = gone {
            let count = if row.members.len() > 1 {
                format!(" ×{}", row.members.len())
            } else {
                String::new()
            };
            return line.then(gone).muted(count).plain(" ").then(conditions).trimmed();
        }
        let figures = self.figures(first, columns.width);
        if row.members.len() > 1 {
            line = line
                .then(Line::join(row.members.iter().map(|each| numbered(each, row.selected)), " "))
                .plain(" ")
                .then(Line::of(Role::Plain, figures).unbreakable());
        } else {
            if columns.rank > 0 {
                line = line
                    .then(fitted(
                        Line::of(Role::Muted, rank_of(first, columns.width)),
                        columns.rank,
                    ))
                    .plain(" ");
            }
            line = line.then(bar(first, columns.bar)).plain(format!(
                " {:>width$} {figures}",
                hit_points(first),
                width = columns.hit_points
            ));
        }
        line.plain(if first.fight.ally { " ally " } else { " " }).then(conditions).trimmed()
    }
}

/// Widths, in a row of `width`.
struct Columns {
    width: usize,
    name: usize,
    rank: usize,
    bar: usize,
    hit_points: usize,
}

impl Columns {
    fn of(roster: Roster, rows: &[Row], width: usize) -> Self {
        let widest = |text: &dyn Fn(&Row) -> String| {
            rows.iter().map(|row| Line::of(Role::Plain, text(row)).width()).max().unwrap_or(0)
        };
        let hit_points = widest(&|row| hit_points(row.members[0]));
        let bar = (width / 12).clamp(4, 8);
        let always = widest(&|row| row.mark.to_string())
            + bar
            + hit_points
            + widest(&|row| roster.figures(row.members[0], width))
            + 3;
        let name = widest(&label).min(LONGEST_NAME).min(width.saturating_sub(always).max(4));
        // A rank changes too seldom to take room from a name or a weapon.
        let rank = Some(widest(&|row| rank_of(row.members[0], width)))
            .filter(|rank| always + name + rank + LEAST_DETAILS <= width);
        Self { width, name, rank: rank.unwrap_or(0), bar, hit_points }
    }
}

fn label(row: &Row) -> String {
    row.members[0]
        .monster()
        .filter(|_| row.members.len() > 1)
        .map_or(row.members[0].name.to_string(), |_| family(row.members[0]).to_owned())
}

/// `goblin`, of `goblin-3`.
pub(super) fn family(creature: &Creature) -> &str {
    creature
        .name
        .rsplit_once('-')
        .filter(|(_, number)| number.parse::<u32>().is_ok())
        .map_or(&creature.name, |(family, _)| family)
}

/// `3:5` for `goblin-3` with 5 hit points.
fn numbered(creature: &Creature, selected: Option<CreatureId>) -> Line {
    let number = creature.name.rsplit('-').next().unwrap_or_default();
    let line = Line::of(Role::Muted, format!("{number}:")).with(health(creature), creature.hp);
    if selected == Some(creature.id) {
        Line::of(Role::Heading, "[").then(line).with(Role::Heading, "]")
    } else {
        line
    }
}

fn rank_of(creature: &Creature, width: usize) -> String {
    creature
        .sheet()
        .map(|sheet| if width >= WIDE { rank(sheet) } else { short_rank(sheet) })
        .unwrap_or_default()
}

fn hit_points(creature: &Creature) -> String {
    format!("{}/{}", creature.hp, creature.max_hp)
}

/// The details follow the head, and may run on for `extra` rows more.
fn with_details(head: &[Line], details: &Line, width: usize, extra: usize) -> Vec<Line> {
    let mut rows = head.to_vec();
    let Some(last) = rows.last_mut().filter(|_| details.width() > 0) else { return rows };
    let start = last.width() + 2;
    let beside = width.saturating_sub(start);
    let stays_beside = extra == 0 || beside >= details.width().min(LEAST_DETAILS * 2);
    let indent = if stays_beside { start } else { INDENT };
    let room = width.saturating_sub(indent);
    if room < INDENT * 3 {
        return rows;
    }
    let mut wrapped = wrap(details, room, 0);
    let cut = wrapped.split_off(wrapped.len().min(extra + usize::from(stays_beside)) - 1);
    wrapped.push(fitted(Line::join(cut, " "), room).trimmed());
    let mut wrapped = wrapped.into_iter();
    if stays_beside {
        *last = std::mem::take(last).plain("  ").then(wrapped.next().unwrap_or_default());
    }
    rows.extend(wrapped.map(|row| Line::of(Role::Plain, " ".repeat(indent)).then(row)));
    rows
}

/// Of these, the first who is up and has not acted.
pub(super) fn next_to_act<'a>(
    mut creatures: impl Iterator<Item = &'a Creature>,
    state: &State,
) -> Option<CreatureId> {
    let encounter = state.encounter.as_ref()?;
    creatures
        .find(|creature| {
            creature.is_able()
                && encounter.is_up(creature.id)
                && creature.fight.acted < encounter.round
        })
        .map(|creature| creature.id)
}

fn health(creature: &Creature) -> Role {
    let most = i64::from(creature.max_hp).max(1);
    match i64::from(creature.hp) * 4 {
        quarters if quarters <= most => Role::Bad,
        quarters if quarters <= most * 2 => Role::Warning,
        _ => Role::Good,
    }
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
    Line::of(health(creature), "▇".repeat(filled)).muted("░".repeat(width - filled))
}
