//! How things stand, in the few words that a header or a row has room for.

use crate::campaign::State;
use crate::campaign::state::Encounter;
use crate::content::Supply;
use crate::names::Name;
use crate::narration::gear::title;
use crate::narration::markup::{Line, Role};
use crate::narration::{counted, joined, time};
use crate::rules::creature::{Creature, Ids};
use crate::rules::effect::Effect;
use crate::rules::exploration::{Environment, Exploration, NEVER};
use crate::rules::initiative::Side;
use crate::rules::proficiency::{HIT_DICE, SLOT};
use crate::rules::time::{DAY, TURN};
use crate::rules::track::Track;
use crate::rules::{Flag, Game};

/// `3r`, `2t`, `5d`
fn left(effect: &Effect, state: &State) -> String {
    match effect.ends.map(|end| state.now.until(end)) {
        None => String::new(),
        Some(rounds @ ..TURN) => format!("\u{a0}{rounds}r"),
        Some(rounds @ TURN..DAY) => format!("\u{a0}{}t", rounds.div_ceil(TURN)),
        Some(rounds) => format!("\u{a0}{}d", rounds.div_ceil(DAY)),
    }
}

/// The time and the place, the light left, and when rest and the next check are due.
pub(crate) fn clock(state: &State, game: &dyn Game) -> Vec<Line> {
    let due = |label: &str, turns: u32| {
        Line::of(
            if turns <= 1 { Role::Warning } else { Role::Plain },
            format!("{label} in {turns}"),
        )
    };
    let place = match state.environment() {
        Environment::Town => "town".to_owned(),
        Environment::Dungeon(level) => format!("level {level}"),
        Environment::Wilderness(terrain) => terrain.to_string(),
    };
    let mut parts = vec![Line::of(Role::Total, time::dated(state.now, &state.almanac))];
    let limits = game.exploration().map(Exploration::limits);
    let hex = state
        .world
        .here()
        .filter(|here| state.world.hex == Some(here.id))
        .map(|hex| format!("{} ", hex.key()));
    parts.extend(limits.map(|_| Line::of(Role::Plain, hex.unwrap_or_default() + &place)));
    match state.light() {
        Some(light) => {
            let is_low = light.ends.is_some_and(|end| state.now.until(end) <= TURN);
            parts.push(Line::of(
                if is_low { Role::Warning } else { Role::Plain },
                format!("{}{}", light.name, left(light, state)),
            ));
        }
        None if state.is_underground() => parts.push(Line::of(Role::Bad, "dark")),
        None => {}
    }
    parts.extend(
        state
            .tracks
            .iter()
            .map(|(name, track)| Line::of(Role::Plain, format!("{name}\u{a0}{track}"))),
    );
    let Some(limits) = limits.filter(|limits| limits.turns_until_tired != NEVER) else {
        return parts;
    };
    if state.is_tired(game) {
        parts.push(Line::of(Role::Bad, "tired"));
    } else if state.is_underground() {
        parts.push(due("rest", state.turns_until_tired(limits)));
    } else if state.environment() != Environment::Town {
        parts.push(due("rest day", state.days_until_tired(limits)));
    }
    parts
}

/// The same, with what the players may not know.
pub(crate) fn referees_clock(state: &State, game: &dyn Game) -> Vec<Line> {
    let check = game.exploration().and_then(|rules| state.turns_until_check(rules.limits()));
    clock(state, game)
        .into_iter()
        .chain(check.map(|turns| Line::of(Role::Plain, format!("check in {turns}"))))
        .collect()
}

/// Whatever is out of the ordinary about a creature. A flame is in the header already.
pub(crate) fn conditions(creature: &Creature, state: &State, game: &dyn Game) -> Line {
    let effects = creature.effects.iter().filter(|effect| effect.magical || !effect.gives_light());
    let mut marks: Vec<_> =
        effects.map(|effect| format!("{}{}", effect.name, left(effect, state))).collect();
    let deprivation = creature.sheet().map(|sheet| sheet.deprivation).unwrap_or_default();
    marks.extend(creature.fight.declared.as_ref().map(|spell| format!("casting {spell}")));
    if !creature.dead {
        let load = game.encumbrance().map(|rules| rules.load(creature, &state.ruleset));
        marks.extend(creature.sheet().filter(|sheet| sheet.raises > 0).map(|_| "raise due".into()));
        marks.extend((creature.temp_hp > 0).then(|| format!("+{} temp", creature.temp_hp)));
        marks.extend((creature.fight.broken && creature.is_present()).then(|| "broken".into()));
        marks.extend(load.filter(|load| load.is_too_much()).map(|_| "overloaded".into()));
        marks.extend(
            [(deprivation.food, "hungry"), (deprivation.water, "thirsty")]
                .into_iter()
                .filter(|&(days, _)| days > 0 && state.ruleset.is_on(Flag::DeprivationPenalties))
                .map(|(_, mark)| mark.into()),
        );
    }
    let lowered =
        stats(creature, game).filter(|(_, track)| !creature.dead && track.refilled() != *track);
    marks.extend(lowered.map(|(name, track)| format!("{name}\u{a0}{track}")));
    let is_on_the_sheet = |name: &Name| game.sheets().has_training() && name.is(HIT_DICE);
    let tracks =
        own_tracks(creature, game).filter(|(name, _)| !(creature.dead || is_on_the_sheet(name)));
    let (slots, tracks): (Vec<_>, Vec<_>) = tracks.partition(|(name, _)| name.starts_with(SLOT));
    let slots = slots.first().map(|_| {
        Line::of(
            Role::Key,
            format!("slots\u{a0}{}", joined(slots.iter().map(|(_, it)| it.value), "/")),
        )
    });
    let tracks =
        tracks.into_iter().map(|(name, track)| Line::of(Role::Key, format!("{name}\u{a0}{track}")));
    Line::join(
        marks.into_iter().map(|mark| Line::of(Role::Warning, mark)).chain(tracks).chain(slots),
        ", ",
    )
}

/// Those of a game that is data, in its order and in capitals.
fn stats(creature: &Creature, game: &dyn Game) -> impl Iterator<Item = (String, Track)> {
    let stats = game.sheets().own_stats().iter();
    stats.filter_map(|stat| Some((stat.name.to_uppercase(), *creature.tracks.get(&stat.name)?)))
}

/// Those that are not its game's stats.
pub(crate) fn own_tracks<'a>(
    creature: &'a Creature,
    game: &'a dyn Game,
) -> impl Iterator<Item = (&'a Name, &'a Track)> {
    creature
        .tracks
        .iter()
        .filter(|(name, _)| game.sheets().own_stats().iter().all(|stat| stat.name != **name))
}

/// The round's order from whoever is up, or before the first round, how the encounter opened.
pub(crate) fn order(encounter: &Encounter, state: &State, steps: usize) -> Line {
    let is_due = state.side(Side::Foes).any(|foe| foe.is_able() && foe.fight.morale_due > 0);
    let start = Line::of(Role::Bad, if is_due { "morale due! " } else { "" });
    if state.side(Side::Foes).all(|foe| foe.is_defeated() && !foe.is_rising()) {
        return Line::prose("no foe stands: `end`");
    }
    if encounter.round == 0 {
        let surprised =
            encounter.surprised.map(|side| Line::of(Role::Warning, format!("{side} surprised")));
        let opening = surprised
            .into_iter()
            .chain(encounter.reaction.map(|reaction| Line::of(Role::Total, reaction)));
        return start.then(Line::join(opening.chain([Line::prose("`round` begins")]), " · "));
    }
    let is_one_list = state.ruleset.is_on(Flag::Srd);
    let step = |(index, step): (usize, &Ids)| {
        let members: Vec<_> = step
            .iter()
            .filter_map(|&who| state.creature(who))
            .filter(|who| who.is_able() || is_one_list && who.is_present() && index == encounter.up)
            .collect();
        let label = match members[..] {
            [] => return None,
            [only] => only.name.to_string(),
            [first, ..] if is_one_list => format!("{}+{}", first.name, members.len() - 1),
            [first, ..]
                if encounter.steps[..index]
                    .iter()
                    .flatten()
                    .filter_map(|&who| state.creature(who))
                    .any(|earlier| earlier.side() == first.side()) =>
            {
                format!("slow {}", first.side())
            }
            [first, ..] => first.side().to_string(),
        };
        Some(if index == encounter.up {
            Line::of(Role::Heading, format!("» {label}"))
        } else {
            Line::of(Role::Muted, label)
        })
    };
    start.then(Line::join(
        encounter.steps.iter().enumerate().skip(encounter.up).take(steps).filter_map(step),
        ", then ",
    ))
}

/// The one that will ring first comes first.
pub(crate) fn timers(state: &State) -> Vec<Line> {
    let mut timers: Vec<_> = state.timers.iter().collect();
    timers.sort_by_key(|timer| timer.ends);
    timers
        .into_iter()
        .map(|timer| Line::of(Role::Plain, &timer.name).with(Role::Warning, left(timer, state)))
        .collect()
}

/// The first words of today's.
pub(crate) fn weather(state: &State) -> Option<Line> {
    let weather = state.almanac.weather_at(state.now).filter(|_| !state.is_underground())?;
    Some(Line::of(Role::Key, weather.split([';', '\n']).next().unwrap_or(weather)))
}

/// The food, water and light that the living carry. What they lack is marked once they are out of town.
pub(crate) fn supplies(state: &State, game: &dyn Game) -> Vec<Line> {
    let mouths = state.living().count() as u64;
    if game.exploration().is_none() || mouths == 0 {
        return Vec::new();
    }
    let count = |kinds: &[Supply]| -> u64 {
        let items =
            state.company().filter_map(|member| member.sheet()).flat_map(|sheet| &sheet.items);
        items
            .filter(|item| item.supply.is_some_and(|supply| kinds.contains(&supply)))
            .map(|item| u64::from(item.count))
            .sum()
    };
    let lacking = |what| {
        Line::of(
            if state.environment() == Environment::Town { Role::Muted } else { Role::Bad },
            format!("no {what}"),
        )
    };
    let food = match count(&[Supply::Rations, Supply::IronRations]) {
        0 => lacking("food"),
        rations if rations < mouths => Line::of(Role::Warning, counted(rations, "ration")),
        rations => Line::of(Role::Plain, counted(rations, "ration"))
            .muted(format!(" ({}d)", rations / mouths)),
    };
    let water = match count(&[Supply::Waterskin]) {
        0 => lacking("water"),
        skins => Line::of(Role::Plain, counted(skins, "waterskin")),
    };
    let torches = Some(count(&[Supply::Torch]))
        .filter(|&torches| torches > 0)
        .map(|torches| format!("{torches} torch{}", if torches == 1 { "" } else { "es" }));
    let oil = Some(count(&[Supply::Oil]))
        .filter(|&flasks| flasks > 0)
        .map(|flasks| format!("{flasks} oil"));
    let light =
        Some(joined(torches.into_iter().chain(oil), ", ")).filter(|light| !light.is_empty());
    vec![
        food,
        water,
        light.map_or_else(|| lacking("spare light"), |light| Line::of(Role::Plain, light)),
    ]
}

/// What a character has ready: weapon, missiles and spells. In town, their money and experience come first.
pub(crate) fn at_hand(creature: &Creature, state: &State, game: &dyn Game) -> Line {
    let Some(sheet) = creature.sheet() else { return Line::new() };
    let is_in_town = state.environment() == Environment::Town
        && state.encounter.is_none()
        && state.world.at.is_none()
        && game.advancement().is_some();
    if let Some(follower) = &sheet.follower {
        return super::town::at_hand(creature, sheet, follower, state, game);
    }
    let wealth = is_in_town.then(|| {
        [Line::of(Role::Plain, sheet.coins), Line::of(Role::Muted, format!("{} XP", sheet.xp))]
    });
    let weapon = sheet
        .training
        .attacks
        .first()
        .map(|blow| blow.as_typed())
        .or_else(|| sheet.wielded().map(|it| title(it).to_lowercase()));
    let weapon = weapon.map(|weapon| Line::of(Role::Plain, weapon));
    let mut shot: Vec<_> =
        sheet.items.iter().filter_map(|item| item.weapon.as_ref()?.shoots).collect();
    shot.dedup();
    let missiles = shot.into_iter().filter_map(|supply| {
        let count: u64 = sheet
            .items
            .iter()
            .filter(|item| item.supply == Some(supply))
            .map(|item| u64::from(item.count))
            .sum();
        (count > 0 || supply != Supply::Stones).then(|| {
            Line::of(if count == 0 { Role::Bad } else { Role::Plain }, format!("{count} {supply}"))
        })
    });
    let mut memorised: Vec<_> =
        sheet.spells.memorised.iter().map(|copy| (copy.level, copy.name())).collect();
    memorised.sort();
    let spells = memorised.chunk_by(|one, other| one == other).map(|alike| {
        Line::of(Role::Key, alike[0].1).plain(if alike.len() > 1 {
            format!(" ×{}", alike.len())
        } else {
            String::new()
        })
    });
    Line::join(
        wealth
            .into_iter()
            .flatten()
            .chain(weapon)
            .chain(missiles)
            .chain(spells)
            .map(Line::unbreakable),
        ", ",
    )
}
