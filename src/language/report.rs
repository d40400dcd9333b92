//! A whole campaign at one moment, for people and for programs.

use serde_json::{Map, Value, json};

use super::markup::{Line, Role};
use super::wording::party::rank;
use super::wording::{detail, named};
use crate::campaign::{EntryNumber, Setup, State};
use crate::content::Coin;
use crate::names::Keyword;
use crate::rules::creature::Creature;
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
        "party": state.party.iter().map(|member| creature(member, game)).collect::<Vec<_>>(),
    })
}

fn creature(creature: &Creature, game: &dyn Game) -> Value {
    let sheet = &creature.sheet;
    json!({
        "name": creature.name,
        "hp": creature.hp,
        "max_hp": creature.max_hp,
        "ac": game.armour_class(creature),
        "alive": !creature.dead,
        "class": sheet.class.as_ref().map(|class| &class.name),
        "level": sheet.level,
        "xp": sheet.xp,
        "abilities": sheet.scores,
        "coins": Coin::ALL.iter().map(|&coin| (coin.to_string(), json!(sheet.coins.get(coin)))).collect::<Map<_, _>>(),
    })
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
        let figures = format!("  {}  {hp}/{most} hp  AC {ac}", rank(&member.sheet));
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
