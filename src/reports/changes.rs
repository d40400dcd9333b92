//! How two states differ, in words: what an entry changed, and what sets two saves apart.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::sheet::{self, Row};
use super::status;
use crate::campaign::{Campaign, Entry, State};
use crate::content::Item;
use crate::narration;
use crate::narration::gear::label;
use crate::narration::markup::{Line, Role};
use crate::narration::party::rank;
use crate::narration::{detail, flags, joined, named};
use crate::rules::creature::Creature;
use crate::rules::{Flag, Game};

/// A state, with the game that gives its figures their meaning.
#[derive(Clone, Copy)]
pub(crate) struct Standing<'a> {
    pub state: &'a State,
    pub game: &'a dyn Game,
}

fn arrow(what: impl std::fmt::Display, from: impl ToString, to: impl ToString) -> Option<Line> {
    let [from, to] = [from.to_string(), to.to_string()]
        .map(|text| if text.is_empty() { "none".into() } else { text });
    (from != to).then(|| Line::of(Role::Plain, format!("{what} {from} → ")).with(Role::Total, to))
}

pub(crate) fn between(before: Standing, after: Standing) -> Vec<Line> {
    [rules(before, after), world(before, after), creatures(before, after)].concat()
}

/// What the latest entries, so many, came to if they are a `fix`.
pub(crate) fn of_fix(campaign: &Campaign, count: usize) -> Vec<Line> {
    let mended = campaign.journal().loaded().last().and_then(|entry| entry.fix);
    let before = mended
        .and_then(|_| campaign.state_at(campaign.entries().saturating_sub(count as u64)).ok());
    let Some((mended, before)) = mended.zip(before) else { return Vec::new() };
    let game = campaign.game();
    let changed =
        between(Standing { state: &before, game }, Standing { state: campaign.state(), game });
    let outcome = if changed.is_empty() { "nothing else differs" } else { "this differs" };
    let heading = Line::prose(&format!(
        "Entry {mended} is mended, and {outcome}. Another `fix` takes it back; `undo` takes only the last command."
    ));
    [heading]
        .into_iter()
        .chain(changed.into_iter().map(|change| narration::detail().then(change)))
        .collect()
}

fn rules(before: Standing, after: Standing) -> Vec<Line> {
    let change = |&flag: &Flag| {
        arrow(flags::of(flag).title, before.state.ruleset.get(flag), after.state.ruleset.get(flag))
    };
    after
        .game
        .flags()
        .iter()
        .filter(|flag| before.game.flags().contains(flag))
        .filter_map(change)
        .collect()
}

fn world(before: Standing, after: Standing) -> Vec<Line> {
    let facts = |Standing { state, game }: Standing| {
        let story = &state.story;
        [
            ("Time:", joined(status::clock(state, game).iter().take(2), ", ")),
            ("Area", state.world.here().map(|here| here.area().title()).unwrap_or_default()),
            ("Round", state.round().to_string()),
            ("Scene", story.scene.to_string()),
            ("Tension", story.tension.get().to_string()),
            (
                "Clocks:",
                joined(
                    story
                        .clocks
                        .iter()
                        .map(|clock| format!("{} {}/{}", clock.name, clock.filled, clock.segments)),
                    ", ",
                ),
            ),
        ]
    };
    // Tables that are the same need not be parsed.
    let tables_differ = before.state.tables != after.state.tables;
    let lists = |state: &State| {
        let tables = if tables_differ { &state.tables[..] } else { &[] };
        [
            ("Here", state.hoard.iter().chain(&state.ground).map(label).collect::<Vec<_>>()),
            ("Timers", state.timers.iter().map(|timer| timer.name.to_string()).collect()),
            (
                "Story",
                state
                    .story
                    .threads
                    .iter()
                    .chain(&state.story.characters)
                    .map(ToString::to_string)
                    .collect(),
            ),
            ("Tables", tables.iter().map(|table| table.name().to_owned()).collect()),
        ]
    };
    let facts = facts(before)
        .into_iter()
        .zip(facts(after))
        .filter_map(|((what, from), (_, to))| arrow(what, from, to));
    let lists = lists(before.state).into_iter().zip(lists(after.state)).filter_map(
        |((what, from), (_, to))| {
            let changed = gained_and_lost(&from, &to);
            (!changed.is_empty())
                .then(|| Line::of(Role::Plain, format!("{what}: ")).then(Line::join(changed, ", ")))
        },
    );
    facts.chain(lists).collect()
}

fn gained_and_lost(from: &[String], to: &[String]) -> Vec<Line> {
    let mut surplus: BTreeMap<&String, i64> = BTreeMap::new();
    to.iter().for_each(|each| *surplus.entry(each).or_default() += 1);
    from.iter().for_each(|each| *surplus.entry(each).or_default() -= 1);
    let lost = surplus
        .iter()
        .filter(|(_, count)| **count < 0)
        .map(|(each, _)| Line::of(Role::Bad, "- ").plain(each).unbreakable());
    lost.chain(
        surplus
            .iter()
            .filter(|(_, count)| **count > 0)
            .map(|(each, _)| Line::of(Role::Good, "+ ").plain(each).unbreakable()),
    )
    .collect()
}

/// Two campaigns give out ids of their own, so creatures are matched by name.
fn namesake<'s>(state: &'s State, creature: &Creature) -> Option<&'s Arc<Creature>> {
    state.creatures().find(|other| other.name == creature.name)
}

fn creatures(before: Standing, after: Standing) -> Vec<Line> {
    let gone = before.state.creatures().filter(|old| namesake(after.state, old).is_none());
    let mut lines: Vec<_> =
        gone.map(|old| Line::of(Role::Bad, "- ").then(introduced(old))).collect();
    for new in after.state.creatures() {
        let Some(old) = namesake(before.state, new) else {
            lines.push(Line::of(Role::Good, "+ ").then(introduced(new)));
            continue;
        };
        let (old_figures, old_things) = described(old, before);
        let (figures, things) = described(new, after);
        let was = |label: &String| {
            old_figures.iter().find(|(own, _)| own == label).map_or("", |(_, value)| value)
        };
        let vanished =
            old_figures.iter().filter(|(label, _)| figures.iter().all(|(own, _)| own != label));
        let mut changed: Vec<_> =
            figures.iter().filter_map(|(label, value)| arrow(label, was(label), value)).collect();
        changed.extend(vanished.filter_map(|(label, value)| arrow(label, value, "")));
        changed.extend(gained_and_lost(&old_things, &things));
        if old.dead != new.dead {
            changed.insert(
                0,
                if new.dead {
                    Line::of(Role::Bad, "alive → dead")
                } else {
                    Line::of(Role::Good, "dead → alive")
                },
            );
        }
        if !changed.is_empty() {
            lines.push(named(&new.name).plain(": ").then(Line::join(changed, ", ")));
        }
    }
    let order = |of: &State, among: &State| {
        joined(
            of.party
                .iter()
                .filter(|member| namesake(among, member).is_some())
                .map(|member| &member.name),
            ", ",
        )
    };
    lines.extend(arrow(
        "Marching order:",
        order(before.state, after.state),
        order(after.state, before.state),
    ));
    lines
}

fn introduced(creature: &Creature) -> Line {
    let rank = creature.sheet().map(|sheet| format!(", {}", rank(sheet))).unwrap_or_default();
    named(&creature.name).plain(format!("{rank}, {}/{} hp", creature.hp, creature.max_hp))
}

/// The labelled figures of its sheet, and whatever it has or is.
fn described(
    creature: &Creature,
    Standing { state, game }: Standing,
) -> (Vec<(String, String)>, Vec<String>) {
    let mut things: Vec<_> =
        creature.effects.iter().map(|effect| effect.name.to_string()).collect();
    things.extend(creature.fight.departed.map(|how| how.to_string()));
    let Some(own) = creature.sheet() else {
        return (
            vec![
                ("Hp".into(), format!("{}/{}", creature.hp, creature.max_hp)),
                ("AC".into(), game.sheets().armour_class(creature).to_string()),
            ],
            things,
        );
    };
    things.extend(
        own.items
            .iter()
            .map(|item: &Item| label(item) + if item.equipped { " (equipped)" } else { "" }),
    );
    let rows = sheet::figures(creature, own, state, game)
        .into_iter()
        .chain(sheet::holdings(creature, own, state, game));
    let figure = |row: Row| {
        let value = row
            .value
            .spans()
            .first()
            .filter(|span| span.role != Role::Muted)
            .map_or("", |span| span.text().trim());
        (row.label, value.to_owned())
    };
    (rows.filter(|row| !["", sheet::EFFECT].contains(&&*row.label)).map(figure).collect(), things)
}

/// Where two campaigns part, and how the second now differs from the first. Each comes with what to call it.
pub(crate) fn diff(campaigns: [(&str, &Campaign); 2]) -> Vec<Line> {
    let [(first_name, first), (second_name, second)] = campaigns;
    let a = first.setup();
    let b = second.setup();
    let lock = |locked| if locked { "locked" } else { "open" };
    let start = [
        arrow("System", first.game().title(), second.game().title()),
        arrow("Seed", a.seed, b.seed),
        arrow("Engine", a.engine, b.engine),
        arrow("Rules", lock(a.rules_locked), lock(b.rules_locked)),
    ];
    let beginnings = [a.first_state(), b.first_state()];
    let standing = |campaign: &Campaign, state| Standing { state, game: campaign.game() };
    let mut start: Vec<_> = start.into_iter().flatten().collect();
    start.extend(rules(standing(first, &beginnings[0]), standing(second, &beginnings[1])));
    let before = standing(first, first.state());
    let after = standing(second, second.state());
    let sections = [
        ("They begin differently", start),
        ("Rules now", rules(before, after)),
        ("Party and foes now", creatures(before, after)),
        ("Time and place now", world(before, after)),
    ];
    let mut lines = parting(campaigns);
    if sections.iter().all(|(_, changes)| changes.is_empty()) {
        lines.push(Line::of(Role::Good, "Their rules and parties are the same."));
    } else {
        lines.push(Line::of(Role::Muted, format!("Below, {first_name} → {second_name}; + is only in {second_name}, and - only in {first_name}.")));
    }
    for (heading, changes) in sections.into_iter().filter(|(_, changes)| !changes.is_empty()) {
        lines.push(Line::of(Role::Heading, heading));
        lines.extend(changes.into_iter().map(|change| detail().then(change)));
    }
    lines
}

/// The hour at which an entry was played makes no difference.
fn parting(campaigns: [(&str, &Campaign); 2]) -> Vec<Line> {
    let [first, second] = campaigns.map(|(_, campaign)| campaign.journal().loaded());
    let agree = |(a, b): &(&Entry, &Entry)| {
        (&a.command, &a.events, a.forced, a.secret, a.fix)
            == (&b.command, &b.events, b.forced, b.secret, b.fix)
    };
    let shared = first.iter().zip(second).take_while(agree).count();
    if shared == first.len() && shared == second.len() {
        return vec![Line::of(
            Role::Good,
            format!("Their journals agree in all {shared} entries."),
        )];
    }
    let mut lines = vec![Line::of(Role::Heading, format!("They part at entry {}", shared + 1))];
    for (name, campaign) in campaigns {
        let start = detail().with(Role::Name, name);
        let Some(entry) = campaign.journal().loaded().get(shared) else {
            lines.push(start.plain(format!(" ends at entry {shared}")));
            continue;
        };
        lines.push(
            start
                .plain(": ")
                .with(Role::Key, &entry.command)
                .with(
                    Role::Warning,
                    if campaign.journal().is_undone(entry.n) { " (later undone)" } else { "" },
                )
                .muted(format!(", and it ends at entry {}", campaign.entries())),
        );
        lines.extend(
            crate::narration::entry(entry)
                .into_iter()
                .map(|line| detail().then(detail()).then(line)),
        );
    }
    lines
}
