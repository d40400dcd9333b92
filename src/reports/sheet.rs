//! A character sheet, in rows that know how they are corrected.

use super::{lookup, status};
use crate::campaign::State;
use crate::content::{Item, Skill, SpellList};
use crate::names::Keyword;
use crate::narration::checks::skill_name;
use crate::narration::gear::{label, title};
use crate::narration::health::killer;
use crate::narration::markup::{Line, Role};
use crate::narration::party::rank;
use crate::narration::{counted, joined, named, time, town};
use crate::rules::Game;
use crate::rules::creature::{Creature, Nature};
use crate::rules::features::Giver;
use crate::rules::sheet::Sheet;
use crate::rules::stats::Stat;

pub(crate) const LABEL_WIDTH: usize = 10;

pub(crate) const EFFECT: &str = "Effect";

pub(crate) struct Row {
    pub label: String,
    pub value: Line,
    pub edit: Option<Edit>,
}

/// What a row stands for in a command.
#[derive(Clone)]
pub(crate) enum Edit {
    Name,
    /// A key of `set`, and the value as it would be typed.
    Key(String, String),
    Item {
        title: String,
        equipped: bool,
    },
}

impl From<Stat> for Row {
    fn from(stat: Stat) -> Self {
        let value = stat.remarks.iter().fold(Line::of(Role::Plain, stat.shown), |line, remark| {
            line.muted(format!("  {remark}"))
        });
        Self { label: stat.label, value, edit: stat.key.map(|(key, typed)| Edit::Key(key, typed)) }
    }
}

impl Row {
    pub fn line(&self) -> Line {
        let label = if self.label.is_empty() {
            String::new()
        } else {
            format!("{:<LABEL_WIDTH$}", format!("{} ", self.label))
        };
        Line::of(Role::Muted, label).then(self.value.clone())
    }
}

pub(crate) fn figures(
    creature: &Creature,
    sheet: &Sheet,
    state: &State,
    game: &dyn Game,
) -> Vec<Row> {
    let mut rows = game.sheets().stats(creature, sheet, &state.ruleset);
    if let Some(follower) = &sheet.follower {
        rows.retain(|row| {
            ["Hp", "AC", "Move"].contains(&&*row.label)
                || creature.is_combatant() && ["THAC0", "Saves"].contains(&&*row.label)
        });
        rows.insert(0, Stat::fact("Follower", town::kind(follower)));
        rows.extend(follower.kind.morale.map(|morale| Stat::fact("Morale", morale)));
        rows.extend((follower.wage > 0).then(|| Stat::fact("Wage", town::wage(follower.wage))));
    }
    if let Some(retainer) = &sheet.retainer {
        let employer = retainer.employer.and_then(|id| state.name(id));
        rows.push(Stat::new("Employer", "employer", employer.map_or("none", |name| name)));
        rows.extend(
            (retainer.loyalty > 0).then(|| Stat::new("Loyalty", "loyalty", retainer.loyalty)),
        );
        rows.push(Stat::new("Wage", "wage", retainer.wage).remark("gp a day"));
    }
    rows.push(Stat::new("Notes", "notes", &sheet.notes));
    let name = Row { label: "Name".into(), value: named(&creature.name), edit: Some(Edit::Name) };
    [name].into_iter().chain(rows.into_iter().map(Row::from)).collect()
}

/// What is carried, known and in effect.
pub(crate) fn holdings(
    creature: &Creature,
    sheet: &Sheet,
    state: &State,
    game: &dyn Game,
) -> Vec<Row> {
    let mut stats = game
        .encumbrance()
        .map(|rules| rules.load_stats(creature, sheet, &state.ruleset))
        .unwrap_or_default();
    let held = sheet
        .coins
        .held()
        .chain((sheet.coins.count() == 0).then_some((crate::content::Coin::Gp, 0)));
    stats.extend(held.map(|(coin, count)| Stat::new(coin, coin.word(), count)));
    let rows = stats.into_iter().map(Row::from).chain(sheet.items.iter().map(item));
    let stubs = sheet.stubs.iter().map(|stub| {
        Stat::fact("Doused", format!("{}, {} left", stub.name, time::length(stub.rounds)))
    });
    let stash = state
        .town
        .stashes
        .get(&creature.id)
        .and_then(super::town::contents)
        .map(|list| Stat::fact("Stash", list));
    let tracks = status::own_tracks(creature, game).map(|(name, track)| {
        Stat::fact(name, track).remark(joined(track.refill.map(|when| format!("per {when}")), ""))
    });
    let rows = rows.chain(stubs.chain(stash).chain(tracks).map(Row::from));
    rows.chain(powers(creature, sheet, state).into_iter().map(Row::from)).collect()
}

/// Effects, spells and skills.
fn powers(creature: &Creature, sheet: &Sheet, state: &State) -> Vec<Stat> {
    let mut rows = Vec::new();
    rows.extend(creature.effects.iter().map(|effect| {
        Stat::fact(EFFECT, &effect.name)
            .remark(effect.ends.map(|end| time::length(state.now.until(end))).unwrap_or_default())
    }));
    rows.extend(sheet.own_skills().map(|(skill, chance)| {
        Stat::fact(
            &skill.name,
            if skill.die == 100 {
                format!("{chance}%")
            } else {
                format!("{chance} in {}", skill.die)
            },
        )
    }));
    let innate = creature
        .features()
        .filter(|(giver, it)| matches!(giver, Giver::Nature) && !it.name.is_empty());
    let mut named: Vec<_> = innate.map(|(_, feature)| feature).collect();
    named.dedup_by_key(|feature| feature.name.clone());
    rows.extend(named.into_iter().map(|feature| {
        let left = feature.limit.filter(|limit| !limit.each).map(|limit| {
            let left = usize::from(limit.times)
                .saturating_sub(creature.times_lately(&feature.name, state.now));
            format!("{left} of {} left", limit.times)
        });
        Stat::fact("Ability", &feature.name).remark(left.unwrap_or_default())
    }));
    let Some(class) = &sheet.class else { return rows };
    let most_level = sheet.spells.memorised.iter().map(|copy| copy.level).max().unwrap_or(0);
    for level in 1..=most_level.max(class.slots(sheet.level).len() as u8) {
        let ready: Vec<_> = sheet
            .spells
            .memorised
            .iter()
            .filter(|copy| copy.level == level)
            .map(|copy| copy.name())
            .collect();
        let slots = class.slots(sheet.level).get(usize::from(level) - 1).unwrap_or(&0);
        rows.push(
            Stat::fact(format!("Spells {level}"), joined(&ready, ", "))
                .remark(format!("{} of {slots}", ready.len())),
        );
    }
    if class.magic == Some(SpellList::Arcane) {
        rows.push(Stat::fact(
            "Book",
            joined(sheet.spells.book.iter().map(|copy| &copy.spell), ", "),
        ));
    }
    for (skill, chance) in
        Skill::ALL.iter().filter_map(|&skill| Some((skill, class.skill(skill, sheet.level)?)))
    {
        let chance =
            if skill == Skill::Hear { format!("{chance} in 6") } else { format!("{chance}%") };
        rows.push(Stat::fact(skill, chance).remark(skill_name(skill)));
    }
    rows
}

fn item(item: &Item) -> Row {
    let mark =
        if item.equipped { Line::of(Role::Good, "• ") } else { Line::of(Role::Plain, "  ") };
    let edit = Some(Edit::Item { title: title(item), equipped: item.equipped });
    let stat = Stat::fact("", label(item))
        .remark(
            item.slots
                .filter(|&slots| slots > 1)
                .map(|slots| counted(slots, "slot"))
                .unwrap_or_default(),
        )
        .remark(item.quality.map(|quality| format!("quality {quality}")).unwrap_or_default())
        .remark(&item.note);
    Row { label: String::new(), value: mark.then(Row::from(stat).value), edit }
}

pub(crate) fn lines(creature: &Creature, state: &State, game: &dyn Game) -> Vec<Line> {
    match &creature.nature {
        Nature::Monster(monster) => {
            let own = Line::of(
                Role::Plain,
                format!(
                    "{}/{} hp, {} {}. {}",
                    creature.hp,
                    creature.max_hp,
                    game.sheets().armour_label(),
                    game.sheets().armour_class(creature),
                    lookup::blows(monster)
                ),
            );
            match game.sheets().conversion(creature) {
                _ if game.is_fifth() && monster.block.is_none() => vec![own],
                Some(how) => {
                    [vec![own.plain(format!(". {how}"))], lookup::stat_block(monster)].concat()
                }
                None => lookup::stat_block(monster),
            }
        }
        Nature::Character(sheet) => figures(creature, sheet, state, game)
            .iter()
            .chain(&holdings(creature, sheet, state, game))
            .map(Row::line)
            .collect(),
    }
}

pub(crate) fn departed(state: &State) -> Vec<Line> {
    let mut lines = Vec::new();
    for epitaph in &state.fallen {
        let rank = format!(", {} {}", epitaph.class.as_deref().unwrap_or("level"), epitaph.level);
        let cause =
            epitaph.by.as_ref().map(|by| format!(", slain by {}", killer(by))).unwrap_or_default();
        lines.push(
            Line::of(Role::Bad, "† ")
                .then(named(&epitaph.name))
                .plain(rank)
                .plain(cause)
                .muted(format!(" on day {}", epitaph.died.day())),
        );
    }
    for (member, sheet) in state
        .retired
        .iter()
        .filter(|member| !member.dead)
        .filter_map(|member| Some((member, member.sheet()?)))
    {
        lines.push(
            Line::of(Role::Plain, "  ")
                .then(named(&member.name))
                .plain(format!(", {}, retired", rank(sheet))),
        );
    }
    if lines.is_empty() {
        vec![Line::of(Role::Muted, "Nobody has died or retired.")]
    } else {
        lines
    }
}
