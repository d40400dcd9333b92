//! A whole campaign at one moment, for people and for programs.

use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::status;
use crate::campaign::players::PlayerView;
use crate::campaign::state::{Location, Stash};
use crate::campaign::{EntryNumber, Setup, State};
use crate::content::adventure::Layout;
use crate::content::{Coin, Item, Purse};
use crate::names::Keyword;
use crate::narration::gear::label;
use crate::narration::markup::{Line, Role, plain_text};
use crate::narration::party::rank;
use crate::narration::{self, almanac, detail, flags, named};
use crate::rules::creature::Creature;
use crate::rules::initiative::Side;
use crate::rules::own::StatRule;
use crate::rules::time::TURN;
use crate::rules::track::{Track, Tracks};
use crate::rules::{Flag, Game, Setting, System};

/// Scripts rely on these keys: add, but never rename or remove.
pub(crate) fn json(setup: &Setup, state: &State, entries: EntryNumber) -> Value {
    let game = state.game(setup.system);
    json!({ "name": setup.name,
        "system": system_name(game),
        "tracks": tracks(&state.tracks),
        "seed": setup.seed,
        "engine": setup.engine,
        "entries": entries,
        "ruleset": ruleset(state, game),
        "rules_locked": setup.rules_locked,
        "streams": state.streams,
        "round": state.round(),
        "order": state.encounter.iter().flat_map(|encounter| encounter.steps.concat()).filter_map(|id| state.name(id)).collect::<Vec<_>>(),
        "clock": clock(state),
        "place": place(state),
        "date": almanac::in_full(state.almanac.calendar(), state.almanac.day_at(state.now)),
        "fund": stash(&state.town.fund),
        "session": state.book.session,
        "pages": state.book.pages.values().map(|page| json!({"name": page.name, "text": page.markdown, "revealed": page.shown.is_some()})).collect::<Vec<_>>(),
        "foes": state.side(Side::Foes).map(|foe| creature(foe, state, game)).collect::<Vec<_>>(),
        "allies": state.side(Side::Party).filter(|each| each.fight.ally).map(|ally| creature(ally, state, game)).collect::<Vec<_>>(),
        "ground": state.ground.iter().chain(&state.hoard).map(item).collect::<Vec<_>>(),
        "party": state.party.iter().map(|member| creature(member, state, game)).collect::<Vec<_>>(),
    })
}

/// The same keys, less those that the players may not know, and with their journal.
pub(crate) fn json_for_players(view: &PlayerView) -> Value {
    let state = &view.state;
    let game = view.game();
    let figures = |side| {
        let figures = view.figures.iter().filter(move |figure| figure.side == side);
        figures.map(|figure| {
            let mut object = json!({"name": figure.name, "alive": !figure.dead, "effects": figure.conditions});
            figure.look.into_iter().for_each(|look| object["health"] = json!(look));
            object
        }).collect::<Vec<_>>()
    };
    let told =
        view.journal.iter().map(|entry| (entry.day, plain_text(&narration::players::entry(entry))));
    let journal: Vec<_> = told
        .filter(|(_, text)| !text.is_empty())
        .map(|(day, text)| json!({"day": day, "text": text}))
        .collect();
    json!({
        "name": view.title,
        "system": system_name(game),
        "tracks": tracks(&state.tracks),
        "ruleset": ruleset(state, game),
        "round": view.round,
        "clock": clock(state),
        "place": place(state),
        "date": almanac::in_full(state.almanac.calendar(), state.almanac.day_at(state.now)),
        "fund": stash(&state.town.fund),
        "foes": figures(Side::Foes),
        "allies": figures(Side::Party),
        "ground": state.ground.iter().map(item).collect::<Vec<_>>(),
        "party": state.party.iter().map(|member| creature(member, state, game)).collect::<Vec<_>>(),
        "areas": state.world.places.values().map(|place| seen_area(state, place)).collect::<Vec<_>>(),
        "pages": view.pages,
        "journal": journal,
    })
}

fn ruleset(state: &State, game: &dyn Game) -> Map<String, Value> {
    let setting = |setting| match setting {
        Setting::On | Setting::Off => json!(setting == Setting::On),
        mode => json!(mode),
    };
    game.flags().iter().map(|&flag| (flag.to_string(), setting(state.ruleset.get(flag)))).collect()
}

fn place(state: &State) -> Value {
    let world = &state.world;
    let site = world.site_here().filter(|site| site.layout == Layout::Site);
    json!({"site": site.map(|site| &site.name), "area": site.and(world.here()).map(|here| here.key()), "hex": world.hex.and_then(|hex| world.place(hex)).map(|hex| hex.key())})
}

fn seen_area(state: &State, place: &Location) -> Value {
    let area = place.area();
    let exits: Vec<_> = area
        .exits
        .iter()
        .map(|exit| json!({"to": exit.to, "direction": exit.direction, "passage": exit.passage}))
        .collect();
    json!({"site": state.world.site(place.site).map(|site| &site.name), "key": area.key, "read_aloud": area.read_aloud, "terrain": area.terrain, "exits": exits})
}

fn clock(state: &State) -> Value {
    json!({"turns": state.now.0 / TURN, "rounds": state.now.0, "day": state.now.day()})
}

fn creature(creature: &Creature, state: &State, game: &dyn Game) -> Value {
    let mut object = json!({
        "name": creature.name,
        "hp": creature.hp,
        "max_hp": creature.max_hp,
        "ac": game.sheets().armour_class(creature),
        "temp_hp": creature.temp_hp,
        "tracks": tracks(&creature.tracks),
        "alive": !creature.dead,
        "movement": game.sheets().movement(creature, &state.ruleset),
        "effects": creature.effects.iter().map(|effect| &effect.name).collect::<Vec<_>>(),
    });
    if let Some(sheet) = creature.sheet() {
        object["class"] = json!(sheet.class.as_ref().map(|class| &class.name));
        object["level"] = json!(sheet.level);
        object["xp"] = json!(sheet.xp);
        object["abilities"] = json!(sheet.scores);
        if let Some(race) = &sheet.race {
            object["race"] = json!(race.name);
        }
        object["coins"] = coins(sheet.coins);
        object["items"] = sheet.items.iter().map(item).collect();
        object["spells"] = sheet.spells.memorised.iter().map(|copy| json!(copy.name())).collect();
        object["retainer"] = json!(sheet.retainer.is_some());
        if let Some(follower) = &sheet.follower {
            object["follower"] = json!({"kind": follower.kind.name, "count": follower.count});
        }
        if let Some(own) = state.town.stashes.get(&creature.id) {
            object["stash"] = stash(own);
        }
    }
    if let stats @ [_, ..] = game.sheets().own_stats() {
        let value = |stat: &StatRule| {
            creature.tracks.get(&stat.name).map_or(stat.usual, |track| track.value)
        };
        object["abilities"] =
            stats.iter().map(|stat| (stat.name.to_string(), value(stat))).collect();
    }
    object
}

/// The word for `--system`, or the title of a game that is data, in small letters.
pub(crate) fn system_name(game: &dyn Game) -> String {
    if game.system() == System::Own {
        game.title().to_lowercase()
    } else {
        game.system().to_string()
    }
}

fn tracks(tracks: &Tracks) -> Value {
    let track = |track: &Track| json!({"value": track.value, "max": track.max, "per": track.refill, "usage_die": track.is_die});
    tracks.iter().map(|(name, each)| (name.to_string(), track(each))).collect()
}

fn stash(stash: &Stash) -> Value {
    json!({"coins": coins(stash.coins), "items": stash.items.iter().map(item).collect::<Vec<_>>()})
}

fn coins(purse: Purse) -> Value {
    Coin::ALL.iter().map(|&coin| (coin.word(), purse.get(coin))).collect()
}

fn item(item: &Item) -> Value {
    json!({"name": item.name, "count": item.count, "equipped": item.equipped, "charges": item.charges, "quality": item.quality})
}

/// The whole of it, for a terminal or a pipe.
pub(crate) fn lines(setup: &Setup, state: &State, entries: EntryNumber) -> Vec<Line> {
    let title = Line::of(Role::Heading, &setup.name)
        .plain(format!(" · {} · after entry {entries}", state.game(setup.system).title()));
    [vec![title], standing(setup, state)].concat()
}

/// The clock, the creatures, the rules and the dice.
pub(crate) fn standing(setup: &Setup, state: &State) -> Vec<Line> {
    let game = state.game(setup.system);
    let row = |creature: &Arc<Creature>| {
        let rank = creature.sheet().map(|sheet| format!("  {}", rank(sheet))).unwrap_or_default();
        let figures = format!(
            "{rank}  {}/{} hp  {}\u{a0}{}",
            creature.hp,
            creature.max_hp,
            game.sheets().armour_label(),
            game.sheets().armour_class(creature)
        );
        let fate =
            if creature.dead { Some("dead") } else { creature.fight.departed.map(Keyword::word) };
        let marks = fate.map_or_else(
            || status::conditions(creature, state, game),
            |fate| Line::of(Role::Bad, fate),
        );
        named(&creature.name)
            .plain(figures)
            .plain(if marks.width() > 0 { "  " } else { "" })
            .then(marks)
    };
    let rule = |&flag: &Flag| {
        let setting = state.ruleset.get(flag);
        Line::of(Role::Plain, format!("{} ", flags::of(flag).title)).with(
            if setting == flag.default_setting() { Role::Muted } else { Role::Warning },
            setting,
        )
    };
    let streams = state
        .streams
        .iter()
        .map(|(subject, position)| Line::of(Role::Plain, format!("{subject} at {position}")));
    let round =
        if state.round() > 0 { format!(", round {}", state.round()) } else { String::new() };
    let sections: [(String, Vec<Line>); 5] = [
        ("Party".into(), state.party.iter().map(row).collect()),
        (
            format!("Encounter{round}"),
            state.encounter.iter().flat_map(|encounter| &encounter.creatures).map(row).collect(),
        ),
        (
            "Here".into(),
            state
                .hoard
                .iter()
                .chain(&state.ground)
                .map(|item| Line::of(Role::Plain, label(item)))
                .collect(),
        ),
        ("Rules".into(), game.flags().iter().map(rule).collect()),
        (
            "Dice".into(),
            [Line::of(Role::Plain, format!("Seed {} on {}", setup.seed, setup.engine))]
                .into_iter()
                .chain(streams)
                .collect(),
        ),
    ];
    let mut lines = vec![Line::join(status::referees_clock(state, game), " · ")];
    for (heading, rows) in sections.into_iter().filter(|(_, rows)| !rows.is_empty()) {
        lines.push(Line::of(Role::Heading, heading));
        lines.extend(rows.into_iter().map(|row| detail().then(row)));
    }
    lines
}
