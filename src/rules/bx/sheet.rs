//! The B/X character sheet.

use std::ops::RangeInclusive;

use super::hoard::Column;
use super::{Bx, abilities, character, experience, figures, load, valuables};
use crate::content::{Ability, Item, ascending};
use crate::names::Keyword;
use crate::random::Source;
use crate::rules::Ruleset;
use crate::rules::advancement::Advancement;
use crate::rules::creature::Creature;
use crate::rules::recipe::{NewCharacter, Recipe};
use crate::rules::sheet::Sheet;
use crate::rules::stats::{Sheets, Stat};
use crate::rules::throw::Rolled;

impl Sheets for Bx {
    fn score_range(&self) -> RangeInclusive<i8> {
        3..=18
    }

    fn own_keys(&self) -> &[&str] {
        &["class", "race", "aac", "thac0", "saves", "alignment", "languages", "laden"]
    }

    fn roll_character(
        &self,
        recipe: &Recipe,
        ruleset: &Ruleset,
        dice: &mut dyn Source,
    ) -> Rolled<NewCharacter> {
        character::roll(recipe, ruleset, dice)
    }

    fn roll_item(&self, item: Item, level: u8, dice: &mut dyn Source) -> Rolled<Item> {
        valuables::settle(item, Column::for_level(level), dice)
    }

    fn armour_class(&self, creature: &Creature) -> i32 {
        figures::armour_class(creature, figures::Exposure::default())
    }

    fn ascending_armour_class(&self, creature: &Creature) -> i32 {
        ascending(self.armour_class(creature))
    }

    fn movement(&self, creature: &Creature, ruleset: &Ruleset) -> u32 {
        load::movement(creature, ruleset)
    }

    fn stats(&self, creature: &Creature, sheet: &Sheet, ruleset: &Ruleset) -> Vec<Stat> {
        let class = sheet.class.as_deref();
        let mut xp = Stat::xp(
            sheet,
            self.threshold(sheet, sheet.level.saturating_add(1))
                .filter(|_| sheet.level < sheet.highest_level()),
        );
        let percent = class
            .map(|class| experience::prime_percent(class, sheet))
            .filter(|&percent| percent != 0);
        xp.remarks.extend(percent.map(|percent| format!("{percent:+}%")));
        let progress = std::mem::take(&mut xp.remarks).join(", ");
        let thac0 = figures::thac0(creature);
        let saves = figures::saves(creature);
        let mut stats = vec![
            Stat::new("Class", "class", class.map_or("none", |class| &class.name)),
            Stat::level(sheet)
                .remark(class.and_then(|class| class.title(sheet.level)).map_or("", |title| title)),
            xp.remark(progress),
            Stat::hit_points(creature),
            Stat::armour_class(self, creature)
                .remark(format!("[{}] ascending", self.ascending_armour_class(creature))),
            Stat::new("THAC0", "thac0", thac0)
                .overridden_by(creature.overrides.thac0)
                .remark(format!("[{:+}]", ascending(thac0))),
            Stat::new("Saves", "saves", saves.0.map(|least| least.to_string()).join(","))
                .shown_as(saves),
            Stat::movement(self, creature, ruleset)
                .remark(format!("({} a round)", self.movement(creature, ruleset) / 3)),
        ];
        stats.splice(1..1, sheet.race.iter().map(|race| Stat::new("Race", "race", &race.name)));
        stats.extend(
            Ability::ALL
                .iter()
                .map(|&ability| Stat::score(sheet, ability).remark(worth(creature, ability))),
        );
        stats.push(Stat::new(
            "Alignment",
            "alignment",
            sheet.alignment.map_or("none", Keyword::word),
        ));
        let own: Vec<&str> = sheet.languages.iter().map(|name| &**name).collect();
        let all: Vec<&str> = class
            .iter()
            .flat_map(|class| &class.languages)
            .chain(sheet.race.iter().flat_map(|race| &race.languages))
            .map(|name| &**name)
            .chain(own.clone())
            .collect();
        stats.push(Stat::new("Languages", "languages", own.join(", ")).shown_as(all.join(", ")));
        stats
    }
}

fn worth(creature: &Creature, ability: Ability) -> String {
    let band = abilities::of(creature, ability);
    match ability {
        Ability::Str => format!("{:+} melee, doors {}/6", band.modifier, band.doors),
        Ability::Int => {
            format!("+{} language{}", band.languages, if band.languages == 1 { "" } else { "s" })
        }
        Ability::Wis => format!("{:+} against magic", band.modifier),
        Ability::Dex => format!("{:+} AC and missiles", band.modifier),
        Ability::Con => format!("{:+} hp a die", band.modifier),
        Ability::Cha => format!("{:+} reactions", band.lesser),
    }
}
