//! Every time that someone overrode the game, and who gained by it.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::campaign::event::{
    ExpeditionEvent, FightEvent, GearEvent, HealthEvent, Holder, How, PartyEvent, dice_in,
};
use crate::campaign::{Campaign, Entry, EntryNumber, Event, Journal};
use crate::names::{fold, keywords};
use crate::narration::markup::{Line, Role};
use crate::narration::{self, counted, detail, joined, named};
use crate::rules::creature::CreatureId;
use crate::rules::field::Field;

/// So many entries after an undo, the same deed is no longer a second try.
const RETRY_REACH: EntryNumber = 20;

keywords! {
    pub(crate) enum Override {
        Forced = "forced",
        Set = "set",
        Gift = "gift",
        Modifier = "modifier",
        Typed = "typed",
        Rule = "rule",
        Fix = "fix",
        Retry = "retry",
        Spared = "spared",
    }
}

/// The words of its line, after any `force` and `secret`.
fn words(entry: &Entry) -> Vec<String> {
    let words = entry.command.split_whitespace().map(fold);
    words.skip_while(|word| word == "force" || word == "secret").collect()
}

/// Whether it rolled dice or dealt a wound.
fn has_stakes(entry: &Entry) -> bool {
    let is_wound = |event: &Event| matches!(event, Event::Health(HealthEvent::Wounded(_)));
    entry.events.iter().any(is_wound) || !dice_in(&entry.events).is_empty()
}

/// The undone roll that the entry tries again: the same verb by the same creature, or else the same line.
fn first_try<'j>(entry: &Entry, journal: &'j Journal) -> Option<&'j Entry> {
    let deed = |entry: &Entry| {
        let words = words(entry);
        let actor =
            entry.events.iter().find_map(|event| event.mentions().participants.first().copied());
        let line = words.iter().take_while(|word| !["rolled", "total"].contains(&&***word));
        (actor, joined(line.take(if actor.is_some() { 1 } else { usize::MAX }), " "))
    };
    let earlier =
        || (entry.n.saturating_sub(RETRY_REACH)..entry.n).rev().filter_map(|n| journal.get(n));
    let is_undone_roll = |other: &Entry| journal.is_undone(other.n) && has_stakes(other);
    if entry.fix.is_some() || !earlier().any(is_undone_roll) || !has_stakes(entry) {
        return None;
    }
    let own = deed(entry);
    let same = earlier().find(|other| other.step_back().is_none() && deed(other) == own)?;
    // One that `fix` took back was played again by it.
    let was_fixed = earlier().any(|undo| {
        undo.fix.is_some()
            && matches!(undo.events.first(), Some(Event::Undone { entry, .. }) if *entry == same.n)
    });
    Some(same).filter(|same| is_undone_roll(same) && !was_fixed)
}

/// The entry that an undo takes back for good, if it was mended or someone died in it.
fn taken_back<'j>(entry: &Entry, journal: &'j Journal) -> Option<&'j Entry> {
    let Event::Undone { entry: undone, .. } = entry.events.first()? else { return None };
    let is_death = |event: &Event| matches!(event, Event::Health(HealthEvent::Died { .. }));
    let fatal =
        journal.get(*undone).filter(|it| journal.is_undone(it.n) && it.events.iter().any(is_death));
    if entry.fix.is_some() { mended(entry, journal) } else { fatal }
}

/// A `fix` is listed once, at the undo of the entry that it mends.
fn mended<'j>(entry: &Entry, journal: &'j Journal) -> Option<&'j Entry> {
    let target = entry.fix?.get();
    matches!(entry.events.first()?, Event::Undone { entry, .. } if *entry == target)
        .then(|| journal.get(target))?
}

fn is_gift(event: &Event, entry: &Entry) -> bool {
    let is_the_first = entry.events.first() == Some(event);
    let is_joining = matches!(
        entry.events.iter().find(|event| !matches!(event, Event::Threw(_))),
        Some(Event::Party(PartyEvent::Joined { .. }))
    );
    match event {
        Event::Gear(GearEvent::Moved { from: Holder::Nobody, how: How::Given, .. }) => !is_joining,
        Event::Gear(GearEvent::Moved { from: Holder::Nobody, .. }) => {
            words(entry).first().is_some_and(|verb| verb == "loot")
        }
        other => {
            is_the_first
                && matches!(
                    other,
                    Event::Party(PartyEvent::XpShared { .. } | PartyEvent::XpGained { .. })
                        | Event::Health(HealthEvent::Healed(_))
                )
        }
    }
}

/// Nothing, for an entry that was undone.
pub(crate) fn overrides(entry: &Entry, journal: &Journal) -> Vec<Override> {
    if !journal.stands(entry) {
        let kind = if entry.fix.is_some() { Override::Fix } else { Override::Spared };
        return taken_back(entry, journal).map(|_| kind).into_iter().collect();
    }
    let words = words(entry);
    let is_text = entry
        .events
        .iter()
        .any(|event| event.writing().is_some() || matches!(event, Event::Book(_)));
    let has_modifier = !is_text
        && words.iter().any(|word| {
            ["mod=", "price=", "hit=", "damage=", "ac=", "saves="].iter().any(|key| {
                word.starts_with(key)
                    && (["mod=", "price="].contains(key) || words[0] == "condition")
            })
        });
    let first = entry.events.first();
    let holds = [
        (Override::Forced, entry.forced),
        (
            Override::Set,
            matches!(
                first,
                Some(Event::Party(PartyEvent::Corrected { .. } | PartyEvent::Tracked { .. }))
            ) || words.first().is_some_and(|verb| verb == "item")
                || entry.reworded().is_some(),
        ),
        (Override::Gift, entry.events.iter().any(|event| is_gift(event, entry))),
        (Override::Modifier, has_modifier),
        (Override::Typed, dice_in(&entry.events).iter().any(|thrown| thrown.face.typed)),
        (
            Override::Rule,
            matches!(first, Some(Event::RuleSet { from, to, .. }) if from != to)
                || matches!(first, Some(Event::Expedition(ExpeditionEvent::Wandering(it))) if it.off),
        ),
        (Override::Retry, first_try(entry, journal).is_some()),
    ];
    holds.into_iter().filter(|&(_, holds)| holds).map(|(kind, _)| kind).collect()
}

/// Whether the figure moved in the creature's favour. Whether a higher AC is better depends on the game.
fn is_raise((from, to): &(Field, Field)) -> bool {
    match (from, to) {
        (Field::Hp(from), Field::Hp(to)) | (Field::MaxHp(from), Field::MaxHp(to)) => to > from,
        (Field::Xp(from), Field::Xp(to)) | (Field::Coins(_, from), Field::Coins(_, to)) => {
            to > from
        }
        (Field::Level(from), Field::Level(to)) => to > from,
        (Field::Score(_, from), Field::Score(_, to)) => to > from,
        _ => from != to,
    }
}

/// Who succeeded, was missed, or got something.
fn favoured(event: &Event) -> Option<CreatureId> {
    match (event.verdict(), event) {
        (Some(verdict), _) if verdict.success => Some(verdict.who),
        (Some(verdict), _) => verdict.target,
        (None, Event::Party(PartyEvent::Corrected { who, changes })) => {
            changes.iter().any(is_raise).then_some(*who)
        }
        (
            None,
            Event::Gear(
                GearEvent::Moved { to: Holder::Someone(who), .. } | GearEvent::Altered { who, .. },
            ),
        ) => Some(*who),
        (
            None,
            Event::Party(PartyEvent::XpGained { who, .. })
            | Event::Health(HealthEvent::Revived(who)),
        ) => Some(*who),
        (None, Event::Health(HealthEvent::Healed(change))) => Some(change.who),
        (None, Event::Health(HealthEvent::EffectBegan { who, effect, .. })) => {
            who.filter(|_| effect.modifiers.iter().any(|modifier| modifier.amount() > Some(0)))
        }
        (None, Event::Party(PartyEvent::Tracked { who, from, to, .. })) => {
            who.filter(|_| to.map(|it| it.value) > from.map(|it| it.value))
        }
        (None, Event::Invoked(used)) => Some(used.who),
        (None, Event::Fight(FightEvent::Repelled { who, .. })) => Some(*who),
        (None, _) => None,
    }
}

fn gainers(entry: &Entry) -> Vec<&str> {
    let mut ids: Vec<_> = entry.events.iter().filter_map(favoured).collect();
    ids.sort_unstable();
    ids.dedup();
    ids.into_iter().map(|who| entry.names.of(who)).collect()
}

fn harm_to(entry: &Entry, name: &str) -> i64 {
    let wounds = entry.events.iter().filter_map(|event| {
        if let Event::Health(HealthEvent::Wounded(change)) = event { Some(change) } else { None }
    });
    wounds
        .filter(|wound| entry.names.of(wound.who) == name)
        .map(|wound| i64::from(wound.amount))
        .sum()
}

struct Finding<'j> {
    number: EntryNumber,
    kinds: Vec<Override>,
    /// For a `fix` that struck an entry out, there is none.
    entry: Option<&'j Entry>,
    /// What it took the place of.
    was: Option<&'j Entry>,
}

impl<'j> Finding<'j> {
    fn of(entry: &'j Entry, journal: &'j Journal) -> Option<Self> {
        let kinds = Some(overrides(entry, journal)).filter(|kinds| !kinds.is_empty())?;
        if kinds == [Override::Spared] {
            return Some(Self {
                number: entry.n,
                kinds,
                entry: None,
                was: taken_back(entry, journal),
            });
        }
        let Some(was) = mended(entry, journal) else {
            return Some(Self {
                number: entry.n,
                kinds,
                entry: Some(entry),
                was: first_try(entry, journal),
            });
        };
        // The later commands were undone first, and are played again last. One more than those is the mended line.
        let is_part = |n: &EntryNumber| journal.get(*n).is_some_and(|other| other.fix == entry.fix);
        let later = (0..entry.n).rev().take_while(is_part).count();
        let played = (entry.n + 1..).take_while(is_part).count();
        Some(Self {
            number: entry.n,
            kinds,
            entry: journal.get(entry.n + 1).filter(|_| played > later),
            was: Some(was),
        })
    }

    /// By a second try, only those gain who did not the first time, or who are now less hurt.
    fn gained(&self) -> Vec<&'j str> {
        let mut gained = self.entry.map(gainers).unwrap_or_default();
        if let Some(was) = self.was {
            let before = gainers(was);
            gained.retain(|name| !before.contains(name));
            let names = was.names.iter().map(|(_, name)| &**name);
            let spared: Vec<_> = names
                .filter(|name| {
                    harm_to(was, name) > self.entry.map_or(0, |now| harm_to(now, name))
                        && !gained.contains(name)
                })
                .collect();
            gained.extend(spared);
        }
        gained
    }
}

/// Without those that are only of the `skipped` kinds.
fn findings<'c>(campaign: &'c Campaign, skipped: &[Override]) -> Vec<Finding<'c>> {
    campaign
        .journal()
        .loaded()
        .iter()
        .filter_map(|entry| Finding::of(entry, campaign.journal()))
        .filter(|finding| finding.kinds.iter().any(|kind| !skipped.contains(kind)))
        .collect()
}

fn outcome(entry: &Entry) -> Line {
    Line::join(narration::gist::gist(entry).into_iter().take(2).map(Line::unindented), "; ")
}

/// `edits` are those made to the file by hand.
pub(crate) fn lines(campaign: &Campaign, edits: &[String], skipped: &[Override]) -> Vec<Line> {
    let edited = edits.iter().map(|it| Line::of(Role::Bad, format!("Edited by hand at {it}")));
    let advice = Line::prose("This takes the journal on trust; `hireling verify` checks its dice.");
    edited.chain(entries(campaign, skipped)).chain([Line::new(), advice]).collect()
}

fn entries(campaign: &Campaign, skipped: &[Override]) -> Vec<Line> {
    let findings = findings(campaign, skipped);
    if findings.is_empty() {
        return vec![Line::of(
            Role::Good,
            format!("None of its {} entries overrode the game.", campaign.entries()),
        )];
    }
    let mut by_kind = BTreeMap::new();
    let mut by_name = BTreeMap::new();
    let mut body = Vec::new();
    for finding in &findings {
        let gained = finding.gained();
        finding.kinds.iter().for_each(|kind| *by_kind.entry(kind).or_insert(0_u64) += 1);
        gained.iter().for_each(|&name| *by_name.entry(name).or_insert(0_u64) += 1);
        let head = Line::of(Role::Key, format!("{} ", finding.number))
            .with(Role::Warning, joined(&finding.kinds, ", "));
        let command = finding.entry.map_or(
            if finding.kinds == [Override::Spared] { "(undone)" } else { "(struck out)" },
            |entry| &entry.command,
        );
        let gain = if gained.is_empty() {
            Line::new()
        } else {
            Line::of(Role::Muted, "  gained: ").then(named(&gained.join(", ")))
        };
        body.extend([Line::new(), head.plain(format!("  {command}")).then(gain)]);
        body.extend(finding.entry.map(|entry| detail().then(outcome(entry))));
        body.extend(finding.was.map(|was| {
            detail().muted(format!("was {}, {}: ", was.n, was.command)).then(outcome(was))
        }));
    }
    let kinds = joined(by_kind.iter().map(|(kind, count)| format!("{count} {kind}")), ", ");
    let mut names: Vec<_> = by_name.into_iter().collect();
    names.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let names = joined(
        names.iter().map(|(name, count)| format!("{name} {}", counted(*count, "time"))),
        ", ",
    );
    let summary = Line::of(
        Role::Total,
        format!("{} of {} entries overrode the game", findings.len(), campaign.entries()),
    )
    .plain(format!(": {kinds}."));
    [summary]
        .into_iter()
        .chain((!names.is_empty()).then(|| Line::of(Role::Plain, format!("Gained: {names}."))))
        .chain(body)
        .collect()
}

/// Scripts rely on these keys: add, but never rename or remove.
pub(crate) fn json(campaign: &Campaign, edits: &[String], skipped: &[Override]) -> Value {
    let finding = |finding: &Finding| {
        json!({
            "entry": finding.number,
            "kinds": finding.kinds,
            "command": finding.entry.map(|entry| &entry.command),
            "was": finding.was.map(|was| was.n),
            "gained": finding.gained(),
        })
    };
    let findings: Vec<_> = findings(campaign, skipped).iter().map(finding).collect();
    json!({"findings": findings, "edits": edits})
}
