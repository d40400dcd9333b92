//! A whole campaign at one moment, for people and for programs.

use serde_json::{Map, Value, json};

use super::markup::{Line, Role};
use super::wording::party::rank;
use super::wording::{detail, named};
use crate::campaign::{EntryNumber, Setup, State};
use crate::content::{Coin, Item};
use crate::names::Keyword;
use crate::rules::creature::Creature;
use crate::rules::initiative::Side;
use crate::rules::time::TURN;
use crate::rules::{Game, Setting};

/// Scripts rely on these keys: add, but never rename or remove.
pub(crate) fn json(setup: &Setup, state: &State, entries: EntryNumber) -> Value {
    let game = setup.system.game();
    let setting = |setting| match setting {
        Setting::On | Setting::Off => json!(setting == Setting::On),
        mode => json!(mode),
    };
    let ruleset: Map<_, _> = game
        .flags()
        .iter()
        .map(|&flag| (flag.to_string(), setting(state.ruleset.get(flag))))
        .collect();
    json!({
        "name": setup.name,
        "system": setup.system,
        "seed": setup.seed,
        "engine": setup.engine,
        "entries": entries,
        "ruleset": ruleset,
        "rules_locked": setup.rules_locked,
        "streams": state.streams,
        "round": state.round(),
        "order": state.encounter.iter().flat_map(|encounter| encounter.steps.concat()).collect::<Vec<_>>(),
        "clock": {"turns": state.now.0 / TURN, "rounds": state.now.0, "day": state.now.day()},
        "foes": state.side(Side::Foes).map(|foe| creature(foe, state, game)).collect::<Vec<_>>(),
        "allies": state.side(Side::Party).filter(|each| each.fight.ally).map(|ally| creature(ally, state, game)).collect::<Vec<_>>(),
        "ground": state.ground.iter().chain(&state.hoard).map(item).collect::<Vec<_>>(),
        "party": state.party.iter().map(|member| creature(member, state, game)).collect::<Vec<_>>(),
    })
}

fn creature(creature: &Creature, state: &State, game: &dyn Game) -> Value {
    let mut object = json!({
        "name": creature.name,
        "hp": creature.hp,
        "max_hp": creature.max_hp,
        "ac": game.armour_class(creature),
        "temp_hp": creature.temp_hp,
        "alive": !creature.dead,
        "movement": game.movement(creature, &state.ruleset),
        "effects": creature.effects.iter().map(|effect| &effect.name).collect::<Vec<_>>(),
    });
    if let Some(sheet) = creature.sheet() {
        object["class"] = json!(sheet.class.as_ref().map(|class| &class.name));
        (object["level"], object["xp"], object["abilities"]) =
            (json!(sheet.level), json!(sheet.xp), json!(sheet.scores));
        object["coins"] =
            Coin::ALL.iter().map(|&coin| (coin.word(), sheet.coins.get(coin))).collect();
        object["items"] = sheet.items.iter().map(item).collect();
        object["spells"] = sheet.spells.memorised.iter().map(|copy| json!(copy.name())).collect();
        object["retainer"] = json!(sheet.retainer.is_some());
    }
    object
}

fn item(item: &Item) -> Value {
    json!({"name": item.name, "count": item.count, "equipped": item.equipped, "charges": item.charges, "quality": item.quality})
}

pub(crate) fn lines(setup: &Setup, state: &State, entries: EntryNumber) -> Vec<Line> {
    let game = setup.system.game();
    let mut lines = vec![
        Line::of(Role::Heading, &setup.name)
            .plain(format!(" · {} · after entry {entries}", game.title())),
        Line::new().muted(format!("Seed {} on {}", setup.seed, setup.engine)),
        Line::of(Role::Heading, "Party"),
    ];
    for member in &state.party {
        let (hp, most, ac) = (member.hp, member.max_hp, game.armour_class(member));
        let figures = format!(
            "  {}  {hp}/{most} hp  AC {ac}",
            member.sheet().map(|sheet| rank(sheet)).unwrap_or_default()
        );
        lines.push(
            detail()
                .then(named(&member.name))
                .plain(figures)
                .with(Role::Bad, if member.dead { "  dead" } else { "" }),
        );
    }
    lines.push(Line::of(Role::Heading, "Rules"));
    lines.extend(
        game.flags()
            .iter()
            .map(|&flag| detail().plain(format!("{flag} {}", state.ruleset.get(flag)))),
    );
    lines
}
