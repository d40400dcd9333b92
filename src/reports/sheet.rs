//! A character sheet, in rows that know how they are corrected.

use super::lookup;
use crate::campaign::State;
use crate::content::{Ability, Item, Skill, SpellList};
use crate::names::Keyword;
use crate::narration::checks::skill_name;
use crate::narration::gear::{label, title};
use crate::narration::health::killer;
use crate::narration::markup::{Line, Role};
use crate::narration::party::{capitals, rank, saves};
use crate::narration::{counted, joined, named, time};
use crate::rules::bx::{abilities, experience, figures, load};
use crate::rules::creature::{Creature, Nature};
use crate::rules::sheet::Sheet;
use crate::rules::system::Style;
use crate::rules::{Flag, Game, Setting, fifth, knave};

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
    Key(&'static str, String),
    Item {
        title: String,
        equipped: bool,
    },
}

impl Row {
    fn fact(label: impl ToString, value: impl std::fmt::Display) -> Self {
        Self { label: label.to_string(), value: Line::of(Role::Plain, value), edit: None }
    }

    fn key(label: impl ToString, key: &'static str, value: impl ToString) -> Self {
        Self {
            edit: Some(Edit::Key(key, value.to_string())),
            ..Self::fact(label, value.to_string())
        }
    }

    fn noting(self, remark: impl ToString) -> Self {
        let remark = remark.to_string();
        if remark.is_empty() {
            self
        } else {
            Self { value: self.value.muted(format!("  {remark}")), ..self }
        }
    }

    /// A figure that the rules work out, unless the referee has set it.
    fn derived(label: &str, key: &'static str, value: impl ToString, is_fixed: bool) -> Self {
        Self::key(label, key, value).noting(if is_fixed { "(set)" } else { "" })
    }

    pub fn line(&self) -> Line {
        let label = if self.label.is_empty() {
            String::new()
        } else {
            format!("{:<LABEL_WIDTH$}", self.label)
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
    let mut rows =
        vec![Row { value: named(&creature.name), edit: Some(Edit::Name), ..Row::fact("Name", "") }];
    let (armour, fixed) = (game.armour_class(creature), creature.overrides);
    let hit_points = Row::key("Hp", "hp", format!("{}/{}", creature.hp, creature.max_hp))
        .noting(if creature.dead { "dead" } else { "" });
    let movement = Row::derived(
        "Move",
        "move",
        game.movement(creature, &state.ruleset),
        fixed.movement.is_some(),
    );
    let to_next = game
        .threshold(sheet, sheet.level.saturating_add(1))
        .map(|next| format!("{} to go", next.saturating_sub(sheet.xp)));
    if let Some(class) = &sheet.class {
        let percent = Some(experience::prime_percent(class, sheet))
            .filter(|&percent| percent != 0)
            .map(|percent| format!("{percent:+}%"));
        let (thac0, least) = (figures::thac0(creature), figures::saves(creature));
        rows.extend([
            Row::key("Class", "class", &class.name),
            Row::key("Level", "level", sheet.level)
                .noting(class.title(sheet.level).map_or("", |title| title)),
            Row::key("XP", "xp", sheet.xp).noting(joined(to_next.into_iter().chain(percent), ", ")),
            hit_points,
            Row::derived("AC", "ac", armour, fixed.ac.is_some())
                .noting(format!("[{}] ascending", figures::ascending(armour))),
            Row::derived("THAC0", "thac0", thac0, fixed.thac0.is_some())
                .noting(format!("[{:+}]", 19 - thac0)),
            Row {
                value: Line::of(Role::Plain, saves(least)),
                ..Row::key("Saves", "saves", joined(least.0, ","))
            },
            movement.noting(format!("({} a round)", game.movement(creature, &state.ruleset) / 3)),
        ]);
        rows.extend(
            Ability::ALL
                .iter()
                .map(|&ability| score(sheet, ability).noting(worth(creature, ability))),
        );
        rows.push(Row::key(
            "Alignment",
            "alignment",
            sheet.alignment.map_or("none", Keyword::word),
        ));
        let languages =
            Line::of(Role::Plain, joined(class.languages.iter().chain(&sheet.languages), ", "));
        rows.push(Row {
            value: languages,
            ..Row::key("Languages", "languages", joined(&sheet.languages, ", "))
        });
    } else {
        rows.extend([
            Row::key("Level", "level", sheet.level),
            Row::key("XP", "xp", sheet.xp).noting(to_next.unwrap_or_default()),
            hit_points,
        ]);
        rows.extend([Row::derived("AC", "ac", armour, fixed.ac.is_some()), movement]);
        let is_bare = game.style() == Style::Modifiers;
        let worth = |score| {
            if is_bare {
                format!("{:+}", fifth::modifier(score))
            } else {
                format!("defence {}", knave::defence(score.into()))
            }
        };
        rows.extend(
            Ability::BODY_FIRST
                .iter()
                .map(|&ability| score(sheet, ability).noting(worth(sheet.scores[ability]))),
        );
        if is_bare {
            rows.push(Row::key("Temp hp", "temp", creature.temp_hp));
            rows.push(Row::key("Attack", "bonus", fixed.attack.unwrap_or(0)));
            rows.push(Row::key("Init", "init", game.initiative_modifier(creature)));
        }
    }
    if let Some(retainer) = &sheet.retainer {
        let employer = retainer.employer.and_then(|id| state.name(id));
        rows.push(Row::key("Employer", "employer", employer.map_or("none", |name| name)));
        rows.extend(
            (retainer.loyalty > 0).then(|| Row::key("Loyalty", "loyalty", retainer.loyalty)),
        );
        rows.push(Row::key("Wage", "wage", retainer.wage).noting("gp a day"));
    }
    rows.push(Row::key("Notes", "notes", &sheet.notes));
    rows
}

fn score(sheet: &Sheet, ability: Ability) -> Row {
    let value = Line::of(Role::Plain, format!("{:>2}", sheet.scores[ability]));
    Row { value, ..Row::key(capitals(ability), ability.word(), sheet.scores[ability]) }
}

fn worth(creature: &Creature, ability: Ability) -> String {
    let band = abilities::of(creature, ability);
    match ability {
        Ability::Str => format!("{:+} melee, doors {}/6", band.modifier, band.doors),
        Ability::Int => format!("+{}", counted(band.languages, "language")),
        Ability::Wis => format!("{:+} against magic", band.modifier),
        Ability::Dex => format!("{:+} AC and missiles", band.modifier),
        Ability::Con => format!("{:+} hp a die", band.modifier),
        Ability::Cha => format!("{:+} reactions", band.lesser),
    }
}

/// What is carried, known and in effect.
pub(crate) fn holdings(
    creature: &Creature,
    sheet: &Sheet,
    state: &State,
    game: &dyn Game,
) -> Vec<Row> {
    let mut rows = Vec::new();
    if game.style() == Style::Bonuses {
        let (load, slots) = (game.load(creature, &state.ruleset), |coins: u64| {
            coins.div_ceil(knave::COINS_PER_SLOT)
        });
        let warning =
            if load.most.is_some_and(|most| load.carried > most) { ", overloaded" } else { "" };
        rows.push(Row::fact(
            "Slots",
            format!("{} of {}{warning}", slots(load.carried), slots(load.most.unwrap_or(0))),
        ));
    }
    if sheet.class.is_some() && state.ruleset.get(Flag::Encumbrance) != Setting::Ignored {
        rows.push(
            Row::fact("Load", load::weight(sheet, &state.ruleset))
                .noting(format!("of {} coins", load::MOST_COINS)),
        );
        if state.ruleset.get(Flag::Encumbrance) == Setting::Basic {
            rows.push(
                Row::key("Laden", "laden", if sheet.laden { "yes" } else { "no" })
                    .noting("treasure slows them"),
            );
        }
    }
    let held = sheet
        .coins
        .held()
        .chain((sheet.coins.count() == 0).then_some((crate::content::Coin::Gp, 0)));
    rows.extend(held.map(|(coin, count)| Row::key(coin, coin.word(), count)));
    rows.extend(sheet.items.iter().map(item));
    rows.extend(creature.effects.iter().map(|effect| {
        Row::fact(EFFECT, &effect.name)
            .noting(effect.ends.map(|end| time::length(state.now.until(end))).unwrap_or_default())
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
            Row::fact(format!("Spells {level}"), joined(&ready, ", "))
                .noting(format!("{} of {slots}", ready.len())),
        );
    }
    if class.magic == Some(SpellList::Arcane) {
        rows.push(Row::fact(
            "Book",
            joined(sheet.spells.book.iter().map(|copy| &copy.spell), ", "),
        ));
    }
    for (skill, chance) in
        Skill::ALL.iter().filter_map(|&skill| Some((skill, class.skill(skill, sheet.level)?)))
    {
        let chance =
            if skill == Skill::Hear { format!("{chance} in 6") } else { format!("{chance}%") };
        rows.push(Row::fact(skill, chance).noting(skill_name(skill)));
    }
    rows
}

fn item(item: &Item) -> Row {
    let mark =
        if item.equipped { Line::of(Role::Good, "• ") } else { Line::of(Role::Plain, "  ") };
    let edit = Some(Edit::Item { title: title(item), equipped: item.equipped });
    Row { label: String::new(), value: mark.plain(label(item)), edit }
        .noting(
            item.slots
                .filter(|&slots| slots > 1)
                .map(|slots| counted(slots, "slot"))
                .unwrap_or_default(),
        )
        .noting(item.quality.map(|quality| format!("quality {quality}")).unwrap_or_default())
        .noting(&item.note)
}

pub(crate) fn lines(creature: &Creature, state: &State, game: &dyn Game) -> Vec<Line> {
    match &creature.nature {
        Nature::Monster(monster) => {
            let own = Line::of(
                Role::Plain,
                format!(
                    "{}/{} hp, AC {}. {}",
                    creature.hp,
                    creature.max_hp,
                    game.armour_class(creature),
                    lookup::blows(monster)
                ),
            );
            match game.style() {
                Style::Classes => lookup::stat_block(monster),
                Style::Bonuses => [
                    vec![own.plain(format!(
                        ". Every bonus is +{}, unless one to attack is printed. In B/X:",
                        knave::bonus(creature, Ability::Str)
                    ))],
                    lookup::stat_block(monster),
                ]
                .concat(),
                Style::Modifiers => vec![own],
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
