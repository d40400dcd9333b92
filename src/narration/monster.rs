//! A monster's figures, and how they were read from a stat block.

use super::markup::{Line, Role};
use super::{counted, detail, joined};
use crate::content::training::Block;
use crate::content::{
    Ability, Blow, Condition, Defence, Feature, Monster, Outcome, Share, Test, Trigger, ascending,
};
use crate::import::stat_block::{Assumption, Found, Reading, Remarks, StatBlockError};
use crate::names::LONGEST_NAME;

/// Labelled figures in a row, less those that are empty.
pub(crate) fn row<const N: usize>(figures: [(&str, String); N]) -> Option<Line> {
    let shown = figures.into_iter().filter(|(_, value)| !value.is_empty());
    let figure = |(label, value)| Line::of(Role::Name, format!("{label}\u{a0}")).plain(value);
    Some(Line::join(shown.map(figure), "  ")).filter(|line| line.width() > 0)
}

pub(crate) fn maybe(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

pub(crate) fn stat_block(monster: &Monster) -> Vec<Line> {
    let about = (!monster.about.is_empty()).then(|| Line::of(Role::Muted, &monster.about));
    let specials = monster
        .specials
        .iter()
        .map(|special| Line::of(Role::Name, format!("{}: ", special.1)).plain(&special.2));
    about.into_iter().chain(figures(monster)).chain(specials).collect()
}

fn block_figures(monster: &Monster, block: &Block) -> Vec<Line> {
    let moves =
        monster.moves.iter().map(|(feet, how)| format!("{feet}' {how}").trim_end().to_owned());
    let scores = Ability::BODY_FIRST
        .map(|it| format!("{}\u{a0}{}", it.to_string().to_uppercase(), block.scores[it]));
    let legendary = monster
        .features
        .iter()
        .filter(|it| it.cost > 0)
        .map(|it| format!("{} ({})", it.name, it.cost));
    let mut spells = monster.spells.clone();
    spells.dedup();
    let rows = [
        row([
            ("Type", format!("{} {}", block.size, block.kind).trim().to_owned()),
            ("CR", format!("{} ({} XP)", block.cr, block.cr.xp())),
        ]),
        row([("AC", maybe(monster.ac)), ("Hp", maybe(monster.hp)), ("Speed", joined(moves, ", "))]),
        Some(Line::of(Role::Plain, joined(scores, "  "))),
        row([
            (
                "Saves",
                joined(block.saves.iter().map(|(it, bonus)| format!("{it} {bonus:+}")), ", "),
            ),
            (
                "Skills",
                joined(block.skills.iter().map(|(it, bonus)| format!("{it} {bonus:+}")), ", "),
            ),
        ]),
        row([("Senses", block.senses.clone()), ("Languages", block.languages.clone())]),
        row([("Defences", defences(monster))]),
        row([("Att", blows(monster))]),
        row([("Legendary", joined(legendary, ", "))]),
        row([
            ("Spells", joined(spells, ", ")),
            ("DC", maybe(block.dc)),
            ("Slots", joined(&block.slots, "/")),
        ]),
    ];
    rows.into_iter().flatten().collect()
}

fn figures(monster: &Monster) -> Vec<Line> {
    if let Some(block) = &monster.block {
        return block_figures(monster, block);
    }
    if !monster.stats.is_empty() {
        let stats =
            monster.stats.iter().map(|(name, value)| format!("{} {value}", name.to_uppercase()));
        let rows = [
            row([
                ("Hp", maybe(monster.hp)),
                ("Armour", maybe(monster.ac.filter(|&ac| ac != 0))),
                ("Stats", joined(stats, ", ")),
            ]),
            row([("Att", blows(monster))]),
            row([("Defences", defences(monster))]),
        ];
        return rows.into_iter().flatten().collect();
    }
    let thac0 = monster.thac0();
    let armour =
        monster.ac.map_or("always hit".into(), |ac| format!("{ac} [{}]", ascending(ac.into())));
    let moves = monster
        .moves
        .iter()
        .map(|(feet, how)| format!("{feet}' ({}') {how}", feet / 3).trim_end().to_owned());
    let treasure = monster
        .treasure
        .iter()
        .map(char::to_string)
        .chain((monster.extra_gp > 0).then(|| format!("{} gp", monster.extra_gp)));
    let hit_dice = format!("{}{}", monster.hd, maybe(monster.hp.map(|hp| format!(" ({hp} hp)"))));
    let rows = [
        row([
            ("AC", armour),
            ("HD", hit_dice),
            ("THAC0", format!("{thac0} [{:+}]", crate::content::ascending(thac0))),
            ("ML", maybe(monster.morale)),
        ]),
        row([("Att", blows(monster))]),
        row([("MV", joined(moves, " / ")), ("SV", monster.saves().to_string())]),
        row([
            ("AL", joined(&monster.alignment, " or ")),
            ("XP", monster.xp().to_string()),
            ("NA", maybe(monster.appearing.map(|(dungeon, lair)| format!("{dungeon} ({lair})")))),
            ("TT", joined(treasure, ", ")),
        ]),
        row([("Defences", defences(monster))]),
        row([("Spells", joined(&monster.spells, ", "))]),
    ];
    rows.into_iter().flatten().collect()
}

/// `2 × claw (1d8), 1 × bite (4d8) or breath`
pub(crate) fn blows(monster: &Monster) -> String {
    // In 5e each part of the multiattack is an action too, and need not be listed twice.
    let is_repeated = |routine: &[Blow]| matches!(routine, [only] if monster.attacks[0].iter().any(|it| it.name == only.name));
    let routines = monster.attacks.iter().enumerate();
    let mut routines: Vec<_> = routines
        .filter(|(place, routine)| *place == 0 || monster.block.is_none() || !is_repeated(routine))
        .collect();
    // What recharges is used first, and must not be what a pane cuts off.
    routines.sort_by_key(|(_, routine)| routine.iter().all(|it| it.recharge.is_none()));
    joined(
        routines
            .iter()
            .map(|(_, routine)| joined(routine.iter().map(|each| blow(each, monster)), ", ")),
        " or ",
    )
}

/// Whether a hit with that blow can set the feature off.
fn follows(feature: &Feature, blow: &Blow) -> bool {
    let allows = |test: &Test| match test {
        Test::With(name) | Test::Hits(_, name) => blow.name.contains(&**name),
        _ => true,
    };
    feature.on == Some(Trigger::Hit) && !blow.is_breath() && feature.when.iter().all(allows)
}

fn blow(blow: &Blow, monster: &Monster) -> String {
    let rider = |rider: &Outcome| match rider {
        Outcome::Poison { .. } => Some("poison".to_owned()),
        Outcome::Harm { dice, harms, save, dc, .. } => {
            let save = save.zip(*dc).map(|(ability, dc)| format!(", {ability} {dc}"));
            Some(format!("{dice} {}{}", joined(harms, " "), save.unwrap_or_default()))
        }
        Outcome::SaveWith { stat, dc, .. } => Some(format!("{stat} {}", maybe(*dc))),
        Outcome::ApplyWith { name, .. } => Some(name.to_string()),
        Outcome::Afflict { condition: Condition::Paralysed, .. } => Some("paralysis".to_owned()),
        Outcome::Afflict { condition, .. } | Outcome::Inflict(condition) => {
            Some(condition.to_string())
        }
        Outcome::Drain { levels, .. } => Some(format!("drains {}", counted(*levels, "level"))),
        Outcome::See(name) | Outcome::Apply(name) => Some(name.to_lowercase()),
        Outcome::Lasting(status) => {
            Some(status.name.to_lowercase()).filter(|name| !name.is_empty())
        }
        _ => None,
    };
    let mut effects: Vec<_> =
        blow.damage_text().into_iter().chain(blow.riders.iter().filter_map(rider)).collect();
    let features = monster.features.iter().filter(|feature| follows(feature, blow));
    effects.extend(features.map(|feature| feature.name.to_lowercase()));
    effects.dedup();
    let bonus = blow.bonus.map(|bonus| format!("{bonus:+}"));
    let recharge = blow.recharge.map(|least| format!("recharge {least}"));
    let parts = bonus
        .into_iter()
        .chain(Some(effects.join(" + ")).filter(|it| !it.is_empty()))
        .chain(recharge);
    let effects = joined(parts, ", ");
    let times =
        if blow.is_breath() { String::new() } else { format!("{}\u{a0}×\u{a0}", blow.times) };
    if effects.is_empty() {
        format!("{times}{}", blow.name)
    } else {
        format!("{times}{} ({effects})", blow.name)
    }
}

pub(crate) fn defences(monster: &Monster) -> String {
    joined(monster.defences.iter().map(defence), "; ")
}

pub(super) fn defence(defence: &Defence) -> String {
    match defence {
        Defence::OnlyHarmedBy(damage_types) => {
            format!("hurt only by {}", joined(damage_types, " or "))
        }
        Defence::Immune(damage_type) => format!("immune to {damage_type}"),
        Defence::Inured(damage_type) => format!("inured to {damage_type}"),
        Defence::Halves(damage_types) if damage_types.is_empty() => "takes half damage".into(),
        Defence::Halves(damage_types) => {
            format!("half damage from {}", joined(damage_types, " or "))
        }
        Defence::Takes(share, types, unless) => {
            let how = match share {
                Share::None => "immune to",
                Share::Half => "resists",
                Share::Double => "vulnerable to",
            };
            let unless = if unless.is_empty() {
                String::new()
            } else {
                format!(" unless {}", joined(unless, " or "))
            };
            format!("{how} {}{unless}", joined(types, ", "))
        }
        Defence::ProofAgainst(names) => format!("never {}", joined(names, ", ")),
        Defence::Unaffected(conditions) => format!("never {}", joined(conditions, ", ")),
        Defence::Regenerates { each_round, .. } => format!("regains {each_round} hp a round"),
    }
}

/// A block as it would be kept, for showing before it is.
pub(crate) fn reading(reading: &Reading) -> Vec<Line> {
    let name = Line::of(Role::Heading, &reading.monster.name);
    [vec![name], as_read(&reading.monster), remarks(&reading.remarks)].concat()
}

pub(crate) fn refusal(block: &Found, error: &StatBlockError) -> Line {
    let name: String = block.name.chars().take(LONGEST_NAME).collect();
    let name = if name.is_empty() { name } else { format!(", {name}") };
    Line::of(Role::Bad, format!("Line {}{name}: {}", block.line_number, error.problem))
}

/// The figures that the rules will use.
pub(crate) fn as_read(monster: &Monster) -> Vec<Line> {
    let mut figures = figures(monster);
    figures.extend(row([
        ("Kind", joined(&monster.kinds, ", ")),
        ("Surprises", maybe(monster.surprises.map(|chance| format!("{chance} in 6")))),
    ]));
    let heading = |index| if index == 0 { detail().muted("Read: ") } else { detail() };
    figures.into_iter().enumerate().map(|(index, line)| heading(index).then(line)).collect()
}

pub(crate) fn remarks(remarks: &Remarks) -> Vec<Line> {
    let assumed = joined(remarks.assumed.iter().map(assumption), "; ");
    let kept = remarks.kept.join(" · ");
    let parts = [(Role::Warning, "Assumed: ", assumed), (Role::Muted, "Kept as text: ", kept)];
    let shown = parts.into_iter().filter(|(.., text)| !text.is_empty());
    shown.map(|(role, heading, text)| detail().with(role, heading).plain(text)).collect()
}

pub(crate) fn assumption(assumption: &Assumption) -> String {
    match assumption {
        Assumption::AscendingAc(ac) => {
            format!("AC {ac} is ascending, so {} descending", ascending((*ac).into()))
        }
        Assumption::DescendingAc(ac) => format!("AC {ac} is descending"),
        Assumption::First(field) => format!("the first value of “{field}”"),
        Assumption::ArmourMark(field) => format!("the mark in “{field}” bars ordinary weapons"),
        Assumption::HitDice(field, dice) => format!("“{field}” is HD {dice}"),
        Assumption::RolledHitPoints => "hit points are rolled, as several are listed".into(),
        Assumption::FromHitDice(figures) => format!("{} by Hit Dice", joined(figures, ", ")),
        Assumption::AttackBonus(bonus) => format!("{bonus:+} is its bonus to hit, in every attack"),
        Assumption::MoveInInches => "movement is in tens of feet".into(),
        Assumption::MoveByRound => "movement is for a round, so three times that a turn".into(),
        Assumption::MoveByTurn => "movement is in feet a turn".into(),
        Assumption::UndeadImmunities => "it has the usual immunities of the undead".into(),
        Assumption::MoveByRange => "near is 30' a round".into(),
        Assumption::NoAttacks => "one attack for 1d6, as none is given".into(),
        Assumption::NoMorale => "no morale score".into(),
        Assumption::WeaponDamage(attack) => format!("“{attack}” rolls a d6"),
        Assumption::NoDamage(attack) => format!("“{attack}” deals no damage, as none is given"),
        Assumption::DamageInOrder(field) => format!("“{field}” goes to the attacks in order"),
        Assumption::Repeated(dice) => format!("{dice} is that many attacks"),
        Assumption::BreathDealsHitPoints => "its breath deals its present hit points".into(),
        Assumption::PoisonKills => "poison kills on a failed save".into(),
        Assumption::ParalysisLasts => "paralysis lasts 2d4 turns".into(),
        Assumption::DrainsOneLevel => "it drains one level".into(),
        Assumption::ScoreOverModifier(ability) => {
            format!("its {ability} score is right, and the modifier beside it is not")
        }
        Assumption::DiceOverAverage(attack) => {
            format!("the dice of “{attack}” are right, and their average is not")
        }
        Assumption::LegendaryActions(count) => format!("{count} legendary actions a round"),
        Assumption::Harmless => "it has no attack, as none was found".into(),
    }
}
