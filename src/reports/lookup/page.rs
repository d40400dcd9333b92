//! One entry of the library, laid out as referees know it.

use crate::content::follower::FollowerKind;
use crate::content::{
    Class, Coverage, Edition, Equipment, Feature, Listing, MagicItem, OwnSkill, Quality, Race,
    Resolves, Spell, ascending,
};
use crate::narration::checks::skill_name;
use crate::narration::markup::{Line, Role};
use crate::narration::monster::{maybe, row, stat_block};
use crate::narration::party::capitals;
use crate::narration::{counted, joined, town};

pub(crate) fn page(listing: &Listing) -> Vec<Line> {
    let body = match listing {
        Listing::Procedure(procedure) => {
            procedure.lines.iter().map(|line| Line::prose(line)).collect()
        }
        Listing::Monster(monster) => stat_block(monster),
        Listing::Spell(entry) => {
            let marks = [(entry.concentration, "concentration"), (entry.ritual, "ritual")];
            let time = marks
                .into_iter()
                .filter(|&(holds, _)| holds)
                .fold(entry.time.to_string(), |time, (_, mark)| time + ", " + mark);
            row([("Casting", time), ("Classes", joined(&entry.classes, ", "))])
                .into_iter()
                .chain(spell(entry))
                .collect()
        }
        Listing::MagicItem(item) => magic_item(item),
        Listing::Equipment(row) => equipment(row),
        Listing::Status(status) => paragraph(&status.about).into_iter().collect(),
        Listing::Class(entry) => class(entry),
        Listing::Race(entry) => race(entry),
        Listing::FollowerKind(kind) => follower(kind),
        Listing::Structure(structure) => paragraph(&structure.about)
            .into_iter()
            .chain([Line::prose("`build` begins the work.")])
            .collect(),
    };
    [
        vec![Line::of(Role::Heading, listing.name()).muted(format!("  {}", summary(listing)))],
        body,
        label(listing),
    ]
    .concat()
}

/// How much of it the rules see to.
fn label(listing: &Listing) -> Vec<Line> {
    let Coverage { resolves, left } = listing.coverage();
    let left = match listing {
        Listing::Monster(monster) => joined(monster.rulings().map(|special| &special.1), ", "),
        Listing::Spell(_) | Listing::MagicItem(_) => left,
        _ => return Vec::new(),
    };
    let start = Line::of(Role::Name, "Resolves: ");
    vec![match resolves {
        Resolves::All if matches!(listing, Listing::Monster(_)) => {
            start.with(Role::Good, "all that it does in a fight")
        }
        Resolves::All => start.with(Role::Good, "all"),
        Resolves::Part => {
            start.with(Role::Warning, "part").plain(format!(". Left to the referee: {left}"))
        }
        Resolves::None => start.with(Role::Warning, "none").plain(". It is left to the referee."),
    }]
}

/// A few letters for a list.
pub(crate) fn summary(listing: &Listing) -> String {
    match listing {
        Listing::Procedure(_) => "rule".into(),
        Listing::Monster(monster) if !monster.stats.is_empty() => {
            format!("{} hp", monster.hp.unwrap_or(0))
        }
        Listing::Monster(monster) if let Some(block) = &monster.block => format!("CR {}", block.cr),
        Listing::Spell(spell) if !spell.school.is_empty() => {
            format!("{} {}", spell.school, spell.level)
        }
        Listing::MagicItem(item) if !item.rarity.is_empty() => {
            format!("{}{}", item.rarity, if item.attunement { ", attunement" } else { "" })
        }
        Listing::Race(_) => "race".into(),
        Listing::Monster(monster) => format!("HD {}", monster.hd),
        Listing::Spell(spell) => format!("{} {}", spell.list, spell.level),
        Listing::MagicItem(item) => item.class.to_string(),
        Listing::Equipment(row) if row.cp > 0 => format!("{} cp", row.price()),
        Listing::Equipment(row) => format!("{} gp", row.gp),
        Listing::Class(_) => "class".into(),
        Listing::Status(_) => "condition".into(),
        Listing::FollowerKind(kind) if kind.wage > 0 => town::wage(kind.wage),
        Listing::FollowerKind(kind) if kind.cp > 0 => format!("{} cp", kind.price()),
        Listing::FollowerKind(kind) => format!("{} gp", kind.gp),
        Listing::Structure(structure) => format!("{} gp", structure.gp),
    }
}

fn paragraph(text: &str) -> Option<Line> {
    (!text.is_empty()).then(|| Line::of(Role::Plain, text))
}

fn follower(kind: &FollowerKind) -> Vec<Line> {
    let figure = |number: u32, unit: &str| {
        if number == 0 { String::new() } else { format!("{number}{unit}") }
    };
    let rows = [
        row([
            (if kind.is_vehicle() { "Hull" } else { "Hit points" }, kind.hp.to_string()),
            ("AC", joined(kind.ac.map(|ac| format!("{ac} [{}]", ascending(ac.into()))), "")),
            ("Morale", joined(kind.morale, "")),
            ("Gear", joined(&kind.gear, ", ")),
        ]),
        row([
            ("Moves", figure(kind.pace.into(), "'")),
            ("Under sail", figure(kind.sail.into(), "'")),
            ("Carries", figure(kind.carries, " coins")),
            ("At most", figure(if kind.most > kind.carries { kind.most } else { 0 }, "")),
        ]),
        row([
            ("Team, in mules", figure(kind.team.into(), "")),
            ("Oarsmen", figure(kind.oarsmen.into(), "")),
            ("Sailors", figure(kind.sailors.into(), "")),
            ("Traits", joined(&kind.traits, ", ").replace('_', " ")),
        ]),
        paragraph(&kind.about),
    ];
    rows.into_iter().flatten().collect()
}

fn spell(spell: &Spell) -> Vec<Line> {
    let reversed = spell
        .reversed
        .as_ref()
        .map(|form| Line::of(Role::Name, format!("Reversed, {}: ", form.name)).plain(&form.about));
    [
        row([("Range", spell.range.clone()), ("Duration", spell.duration.clone())]),
        paragraph(&spell.about),
        reversed,
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn magic_item(item: &MagicItem) -> Vec<Line> {
    let figures = row([
        ("Charges", maybe(item.charges)),
        ("Users", maybe(item.users.map(|list| format!("{list} casters")))),
    ]);
    figures.into_iter().chain(paragraph(&item.about)).collect()
}

fn equipment(listed: &Equipment) -> Vec<Line> {
    let item = &listed.item;
    let weapon = listed.item.weapon.as_ref();
    let qualities = weapon
        .into_iter()
        .flat_map(|weapon| &weapon.qualities)
        .map(|quality: &Quality| quality.to_string().replace('_', "-"));
    let is_modern = listed.edition == Edition::Modern;
    let weight = if is_modern {
        format!("{} lb", f64::from(item.weight) / 10.0)
    } else {
        counted(item.weight, "coin")
    };
    let armour = |ac: i8| {
        if is_modern { ac.to_string() } else { format!("{ac} [{}]", ascending(ac.into())) }
    };
    let rows = [
        row([
            ("Slots", maybe(item.slots)),
            ("Quality", maybe(item.quality)),
            ("Sold by", maybe((listed.lot > 1).then_some(listed.lot))),
            ("Weight", maybe((item.weight > 0).then_some(weight))),
            ("AC", maybe(item.ac.map(armour))),
            ("Damage", maybe(weapon.map(|weapon| weapon.damage))),
            ("Type", joined(&item.damage_types, ", ")),
            ("In two hands", maybe(weapon.and_then(|weapon| weapon.in_two_hands))),
            (
                "Range",
                maybe(
                    weapon
                        .and_then(|weapon| weapon.ranges)
                        .map(|ranges| joined(&ranges[usize::from(is_modern)..], "'/") + "'"),
                ),
            ),
        ]),
        row([("Qualities", joined(qualities, ", "))]),
        paragraph(&listed.about),
    ];
    rows.into_iter().flatten().collect()
}

fn class(class: &Class) -> Vec<Line> {
    let requires =
        class.requires.iter().map(|(&ability, least)| format!("{} {least}", capitals(ability)));
    let weapons = match &class.weapons {
        crate::content::WeaponsAllowed::Any => "any".to_owned(),
        crate::content::WeaponsAllowed::Only(names) => joined(names, ", ").to_lowercase(),
        crate::content::WeaponsAllowed::Except(names) => {
            format!("not {}", joined(names, " or ").to_lowercase())
        }
    };
    let head = [
        paragraph(&class.about),
        row([
            ("Hit die", format!("d{}", class.hit_die)),
            ("Prime", joined(class.prime.iter().copied().map(capitals), ", ")),
            ("Needs", joined(requires, ", ")),
        ]),
        row([("Armour", class.armour.to_string()), ("Weapons", weapons)]),
        row([("Languages", joined(&class.languages, ", "))]),
    ];
    let mut lines: Vec<_> = head.into_iter().flatten().collect();
    lines.push(Line::of(
        Role::Name,
        format!(
            "Lv      XP THAC0  D  W  P  B  S{}",
            if class.magic.is_some() { "  Spells" } else { "" }
        ),
    ));
    for (xp, level) in class.xp.iter().zip(1..=u8::MAX) {
        let (thac0, saves) = class.band(level);
        let saves = joined(saves.0.map(|least| format!("{least:>2}")), " ");
        lines.push(Line::of(
            Role::Plain,
            format!("{level:>2} {xp:>7} {thac0:>5} {saves}  {}", joined(class.slots(level), " "))
                .trim_end(),
        ));
    }
    lines.extend(class.skills.iter().map(|(&skill, chances)| {
        Line::of(Role::Name, format!("{}: ", skill_name(skill))).plain(joined(chances, " "))
    }));
    lines.extend(own_rules(&class.own_skills, &class.features));
    let spells = class.spells.iter().zip(1..=u8::MAX);
    lines.extend(spells.map(|(names, level)| {
        Line::of(Role::Name, format!("Spells {level}: ")).plain(joined(names, ", "))
    }));
    lines
}

fn own_rules(skills: &[OwnSkill], features: &[Feature]) -> Vec<Line> {
    let skill = |it: &OwnSkill| {
        Line::of(Role::Name, format!("{} (d{}): ", it.name, it.die)).plain(joined(&it.chances, " "))
    };
    let mut names: Vec<_> =
        features.iter().map(|it| &it.name).filter(|name| !name.is_empty()).collect();
    names.dedup();
    skills.iter().map(skill).chain(row([("Abilities", joined(names, ", "))])).collect()
}

fn race(race: &Race) -> Vec<Line> {
    let rows = [
        paragraph(&race.about),
        row([
            (
                "Scores",
                joined(
                    race.adjusts.iter().map(|(&it, by)| format!("{} {by:+}", capitals(it))),
                    ", ",
                ),
            ),
            (
                "Needs",
                joined(
                    race.requires.iter().map(|(&it, least)| format!("{} {least}", capitals(it))),
                    ", ",
                ),
            ),
        ]),
        row([(
            "Classes",
            joined(race.classes.iter().map(|(name, most)| format!("{name} to {most}")), ", "),
        )]),
        row([("Languages", joined(&race.languages, ", "))]),
    ];
    rows.into_iter().flatten().chain(own_rules(&race.own_skills, &race.features)).collect()
}
