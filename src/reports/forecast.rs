//! A forecast, for people and for programs.

use serde_json::{Value, json};

use super::chart::percent;
use crate::campaign::forecast::{Fight, Forecast, MOST_ROUNDS};
use crate::dice::with_commas;
use crate::narration::markup::{Line, Role};
use crate::narration::{detail, joined, named};
use crate::odds::margin;
use crate::rules::creature::Creature;

const BAR: usize = 24;
const BLOWS: &str = "The party gangs up on the first foe in reach. The foes spread their blows, and use breath and special attacks as their stat blocks say.";
const MORALE: &str = "Foes run when their morale breaks.";
const MISSILES: &str = "Whoever can shoot does so from afar or from the rear. The rest advance, and close at once if nothing can be shot or cast at them.";
const SPELLS: &str = "Casters heal a friend at half hit points, or else cast their greatest harmful spell that catches no friend, or a protection while there is time.";
const CLASSES: &str =
    "A hit earlier in the round spoils a spell. Clerics turn the undead until they fail.";
const LEGENDS: &str = "A legendary foe spends its actions on attacks. Nobody takes a reaction or a second action. An area catches every enemy, and no friend.";
const LOSING: &str =
    "Nobody in the party flees or uses an item. If it loses, the helpless count as dead.";

fn tactics(fight: &Fight) -> impl Iterator<Item = &'static str> {
    let game = fight.game();
    let all = [
        (BLOWS, true),
        (MORALE, game.morale().is_some()),
        (MISSILES, true),
        (SPELLS, game.spellcasting().is_some()),
        (CLASSES, game.classes().is_some()),
        (LEGENDS, game.is_srd()),
        (LOSING, true),
    ];
    all.into_iter().filter_map(|(tactic, applies)| applies.then_some(tactic))
}

pub(crate) fn lines(fight: &Fight, forecast: &Forecast) -> Vec<Line> {
    let width =
        fight.characters().map(|member| named(&member.name).width() + 2).fold(12, usize::max);
    let row = |label: Line, count: u64, role: Role| {
        let share = forecast.share(count);
        let gap = " ".repeat(width.saturating_sub(label.width()));
        let filled = (share * BAR as f64).round() as usize;
        let figures = label.plain(gap).with(Role::Total, format!("{:>7} ", percent(share)));
        let bar = figures.with(role, "█".repeat(filled)).muted("░".repeat(BAR - filled));
        bar.muted(format!(" ±{}", percent(margin(share, forecast.runs)))).unbreakable()
    };
    let label = |text| Line::of(Role::Plain, text);
    let mut lines = vec![
        row(label("They win"), forecast.wins, Role::Good),
        row(label("Anyone dies"), forecast.with_a_death, Role::Warning),
        row(label("All die"), forecast.wipes, Role::Bad),
    ];
    let challenges = fight.challenges();
    if !challenges.is_empty() {
        let xp: u32 = challenges.iter().map(|it| it.xp()).sum();
        let each = xp / fight.characters().count().max(1) as u32;
        let ratings = challenges
            .chunk_by(|a, b| a == b)
            .map(|alike| format!("{} × CR {}", alike.len(), alike[0]));
        lines.insert(
            0,
            Line::of(Role::Total, joined(ratings, ", "))
                .plain(format!(": {xp} XP, or {each} each")),
        );
    }
    if forecast.undecided() > 0 {
        lines.push(
            row(label("Undecided"), forecast.undecided(), Role::Plain)
                .muted(format!(" after {MOST_ROUNDS} rounds")),
        );
    }
    let (rounds, give_or_take) = forecast.mean_rounds();
    lines.push(
        label("It takes ")
            .with(Role::Total, format!("{rounds:.1}"))
            .muted(format!(" ±{give_or_take:.2}"))
            .plain(" rounds on average."),
    );
    lines.push(Line::of(Role::Heading, "Risk of death"));
    lines.extend(
        fight.characters().zip(&forecast.deaths).map(|(member, &deaths)| {
            row(detail().then(named(&member.name)), deaths, Role::Warning)
        }),
    );
    lines.push(Line::of(
        Role::Muted,
        format!("From {} fights. Each ± holds 19 times in 20.", with_commas(forecast.runs)),
    ));
    lines.push(Line::of(Role::Heading, "Left out"));
    let left_out = fight.left_out();
    lines.extend(left_out.iter().map(|(owner, powers)| {
        detail().then(named(owner)).plain(format!(": {}", joined(powers, ", ")))
    }));
    lines.extend(
        left_out
            .is_empty()
            .then(|| detail().plain("Nobody here has items or specials to leave out.")),
    );
    lines.push(Line::of(Role::Heading, "Tactics assumed"));
    lines.extend(tactics(fight).map(|tactic| detail().plain(tactic)));
    lines
}

/// `Win 82%→78%, death 41%→47%`
pub(crate) fn change(before: &Forecast, after: &Forecast) -> Line {
    let moved = |count: fn(&Forecast) -> u64| {
        let [from, to] = [before, after].map(|forecast| percent(forecast.share(count(forecast))));
        Line::of(Role::Plain, from).muted("→").with(Role::Total, to)
    };
    if before == after {
        return Line::of(Role::Muted, "No change to this fight");
    }
    Line::of(Role::Plain, "Win ")
        .then(moved(|forecast| forecast.wins))
        .plain(", death ")
        .then(moved(|forecast| forecast.with_a_death))
}

/// Scripts rely on these keys: add, but never rename or remove.
pub(crate) fn json(fight: &Fight, forecast: &Forecast) -> Value {
    let margin = |count| margin(forecast.share(count), forecast.runs);
    let character = |(member, &deaths): (&Creature, &u64)| json!({"name": member.name, "death": forecast.share(deaths), "margin": margin(deaths)});
    let (rounds, rounds_margin) = forecast.mean_rounds();
    json!({
        "runs": forecast.runs,
        "win": forecast.share(forecast.wins),
        "any_death": forecast.share(forecast.with_a_death),
        "wipe": forecast.share(forecast.wipes),
        "undecided": forecast.share(forecast.undecided()),
        "rounds": rounds,
        "margins": {
            "win": margin(forecast.wins), "any_death": margin(forecast.with_a_death), "wipe": margin(forecast.wipes),
            "rounds": rounds_margin,
        },
        "party": fight.characters().zip(&forecast.deaths).map(character).collect::<Vec<_>>(),
        "tactics": tactics(fight).collect::<Vec<_>>(),
        "left_out": fight.left_out().iter().map(|(owner, powers)| json!({"name": owner, "powers": powers})).collect::<Vec<_>>(),
    })
}
