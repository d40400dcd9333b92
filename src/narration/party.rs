//! The telling of what happens to the party.

use super::markup::{Line, Role};
use super::{checks, continue_or_begin, detail, faces, joined, named, throw};
use crate::campaign::Names;
use crate::campaign::event::{LevelChange, PartyEvent, SpellChange};
use crate::content::training::Trained;
use crate::content::{Ability, Purse};
use crate::names::{Keyword, Name};
use crate::rules::advancement::Award;
use crate::rules::creature::Creature;
use crate::rules::field::Field;
use crate::rules::proficiency::DEATH_SAVES;
use crate::rules::recipe::CreationRolls;
use crate::rules::sheet::Sheet;
use crate::rules::throw::Throw;

pub(super) fn event(event: &PartyEvent, names: &Names, lines: &mut Vec<Line>) {
    let line = match event {
        PartyEvent::Joined { who, rolls } => return lines.extend(joining(who, rolls)),
        PartyEvent::Corrected { who, changes } => {
            let change = |(from, to): &(Field, Field)| {
                format!("{} {} → {}", label(to), value(from, names), value(to, names))
            };
            names.line(*who).plain(": ").plain(joined(changes.iter().map(change), ", "))
        }
        PartyEvent::Renamed { who, to } => {
            names.line(*who).plain(" is now called ").then(named(to))
        }
        PartyEvent::Ordered(order) => Line::of(Role::Muted, "Marching order: ")
            .then(Line::join(order.iter().map(|&who| names.line(who)), ", ")),
        PartyEvent::Retired(who) => names.line(*who).plain(" leaves the party"),
        PartyEvent::Recalled(who) => names.line(*who).plain(" rejoins the party"),
        PartyEvent::XpShared { total, heads } => {
            let share = total.checked_div(*heads).unwrap_or(0);
            Line::of(Role::Total, format!("{total} XP")).plain(format!(" ÷ {heads} = {share} each"))
        }
        PartyEvent::XpGained { who, award } => detail().then(names.line(*who)).then(gain(award)),
        PartyEvent::Levelled(change) => {
            return lines.extend(level_change(change, names, Role::Good, " reaches"));
        }
        PartyEvent::Drained(change) => {
            return lines.extend(level_change(change, names, Role::Bad, " is drained to"));
        }
        PartyEvent::Spell { who, copy, change } => {
            let verb = match change {
                SpellChange::Learnt => " learns ",
                SpellChange::Erased => " erases ",
                SpellChange::Memorised => " memorises ",
                SpellChange::Forgotten => " forgets ",
                SpellChange::Disrupted => " is disrupted, and loses ",
                // The casting has an event of its own.
                SpellChange::Cast => return,
            };
            return continue_or_begin(
                lines,
                names.line(*who).plain(verb),
                Line::of(Role::Plain, copy.name()),
            );
        }
        PartyEvent::MayRaise(_) => detail()
            .then(Line::prose("Three bonuses are theirs to raise, as in `raise WHO str dex con`")),
        PartyEvent::Raised(_) | PartyEvent::Swapped(_) => return,
        PartyEvent::Tested { who, kind, check } => {
            return lines.extend(checks::tested(names.of(*who), kind, check));
        }
        PartyEvent::Tracked { name, to: None, .. } if DEATH_SAVES.contains(&&**name) => return,
        PartyEvent::Tracked { who, name, from, to, roll } => {
            let holder = who.map_or(Line::of(Role::Name, "The party"), |who| names.line(who));
            let change = match (from, to) {
                (_, None) => Line::of(Role::Muted, "is kept no more"),
                (Some(from), Some(to)) if from == to => {
                    Line::of(Role::Muted, "stays ").with(Role::Total, to)
                }
                (Some(from), Some(to)) => Line::of(Role::Plain, format!("{from} → "))
                    .with(if to.value < from.value { Role::Bad } else { Role::Good }, to),
                (None, Some(to)) => Line::of(Role::Total, to)
                    .muted(joined(to.refill.map(|when| format!(" per {when}")), "")),
            };
            lines.push(holder.plain(format!(": {name} ")).then(change));
            return lines
                .extend(roll.iter().map(|roll| detail().then(checks::formula(roll)).working()));
        }
        PartyEvent::TheftNoticed => detail().with(Role::Warning, "The victim notices"),
    };
    lines.push(line);
}

/// ` 250 ÷ 2 + 5% = 131, now 1131 XP`
fn gain(award: &Award) -> Line {
    let mut working =
        if award.halved { format!("{} ÷ 2", award.share) } else { award.share.to_string() };
    if award.percent != 0 {
        working += &format!(" {:+}%", award.percent);
    }
    let working = match award {
        Award { capped: true, .. } => format!(" {working}, cut to one level:"),
        Award { halved: false, percent: 0, .. } => String::new(),
        _ => format!(" {working} ="),
    };
    Line::of(Role::Muted, working)
        .with(Role::Good, format!(" +{}", award.gained))
        .muted(format!(", now {} XP", award.xp))
}

fn level_change(change: &LevelChange, names: &Names, role: Role, verb: &str) -> Vec<Line> {
    let mut lines =
        vec![names.line(change.who).with(role, format!("{verb} level {}", change.level))];
    // In a game that is data, other events say what a level brings.
    if change.throw != Throw::fixed(0) {
        lines.push(
            detail()
                .muted("hp ")
                .then(throw(&change.throw))
                .muted(format!(", now {}/{}", change.hp, change.max_hp)),
        );
    }
    lines
}

fn joining(who: &Creature, rolls: &CreationRolls) -> Vec<Line> {
    let Some(sheet) = who.sheet() else { return vec![named(&who.name).plain(" joins")] };
    let hired = if sheet.retainer.is_some() { " as a retainer" } else { "" };
    let mut told =
        named(&who.name).plain(format!(" joins{hired}: {}, {} hp", rank(sheet), who.max_hp));
    if sheet.coins != Purse::default() {
        told = told.plain(format!(", {}", sheet.coins));
    }
    if let Some(follower) = &sheet.follower {
        return vec![told.plain(if follower.wage > 0 {
            format!(", {}", super::town::wage(follower.wage))
        } else {
            String::new()
        })];
    }
    if !rolls.stats.is_empty() {
        let stat = |name: &Name| {
            let value = who.tracks.get(name).map_or(0, |track| track.value);
            Line::of(Role::Muted, format!("{}\u{a0}", name.to_uppercase())).plain(value)
        };
        let rolled = rolls.formulas.iter().map(|(name, roll)| {
            Line::of(Role::Muted, format!("{name} ")).then(checks::formula(roll))
        });
        let mut lines = vec![told, detail().then(Line::join(rolls.stats.iter().map(stat), "  "))];
        lines.extend(
            (!rolls.formulas.is_empty()).then(|| detail().then(Line::join(rolled, ", ")).working()),
        );
        return lines;
    }
    let mut scores = detail();
    for &ability in if sheet.class.is_some() { Ability::ALL } else { &Ability::BODY_FIRST } {
        scores = scores.muted(format!("{}\u{a0}", capitals(ability))).plain(sheet.scores[ability]);
        if let Some(rolled) = rolls.scores.get(&ability) {
            scores = scores.plain("\u{a0}").then(faces(rolled, Role::Die).unbreakable());
        }
        scores = scores.plain(if ability == Ability::Cha { "" } else { "  " });
    }
    let mut lines = vec![told, scores.working()];
    lines.extend((!sheet.notes.is_empty()).then(|| detail().plain(&sheet.notes)));
    if !rolls.hp.is_empty() {
        let mut line = detail().muted("hp ");
        for low in &rolls.rerolled_hp {
            line = line.then(faces(low, Role::Rerolled)).muted(" rerolled, ");
        }
        lines.push(line.then(Line::join(rolls.hp.iter().map(throw), ", ")).working());
    }
    lines.extend(
        rolls.gold.as_ref().map(|gold| detail().muted("gold ").then(throw(gold)).working()),
    );
    lines
}

/// `Fighter 2`, or `Level 2` where there are no classes.
pub(crate) fn rank(sheet: &Sheet) -> String {
    if let Some(follower) = &sheet.follower {
        return super::town::kind(follower);
    }
    let race = joined(sheet.race.iter().map(|race| format!("{} ", race.name)), "");
    format!("{race}{} {}", sheet.class.as_ref().map_or("Level", |class| &class.name), sheet.level)
}

pub(crate) fn capitals(ability: Ability) -> String {
    ability.word().to_uppercase()
}

fn label(field: &Field) -> String {
    let label = match field {
        Field::Score(ability, _) => return capitals(*ability),
        Field::Coins(coin, _) => coin.word(),
        Field::Track(name, _) => name,
        Field::Race(_) => "race",
        Field::Trained(Trained::Saves(_)) => "saves",
        Field::Trained(Trained::Skills(_)) => "skills",
        Field::Trained(Trained::Expertise(_)) => "expertise",
        Field::Trained(Trained::Attacks(_)) => "attacks",
        Field::Trained(Trained::Casts(_)) => "casts with",
        Field::Trained(Trained::Dc(_)) => "spell DC",
        Field::Trained(Trained::HitDie(_)) => "hit die",
        Field::Trained(Trained::Defences(_)) => "defences",
        Field::Hp(_) => "hp",
        Field::MaxHp(_) => "max hp",
        Field::TempHp(_) => "temporary hp",
        Field::Attack(_) => "attack bonus",
        Field::Ac(_) => "AC",
        Field::Thac0(_) => "THAC0",
        Field::Saves(_) => "saves",
        Field::Movement(_) => "movement",
        Field::Initiative(_) => "initiative",
        Field::Level(_) => "level",
        Field::Xp(_) => "XP",
        Field::Class(_) => "class",
        Field::Alignment(_) => "alignment",
        Field::Languages(_) => "languages",
        Field::Notes(_) => "notes",
        Field::Laden(_) => "laden",
        Field::Loyalty(_) => "loyalty",
        Field::Employer(_) => "employer",
        Field::Wage(_) => "wage",
        Field::Morale(_) => "morale",
    };
    label.to_owned()
}

fn value(field: &Field, names: &Names) -> String {
    fn or(value: Option<impl ToString>, otherwise: &str) -> String {
        value
            .map(|value| value.to_string())
            .filter(|text| !text.is_empty())
            .unwrap_or_else(|| otherwise.into())
    }
    match field {
        Field::Hp(hp) | Field::TempHp(hp) | Field::MaxHp(hp) => hp.to_string(),
        Field::Ac(fixed)
        | Field::Attack(fixed)
        | Field::Thac0(fixed)
        | Field::Initiative(fixed) => or(*fixed, "auto"),
        Field::Saves(fixed) => or(*fixed, "auto"),
        Field::Movement(fixed) => or(*fixed, "auto"),
        Field::Level(number) | Field::Loyalty(number) => number.to_string(),
        Field::Xp(number) | Field::Coins(_, number) | Field::Wage(number) => number.to_string(),
        Field::Score(_, score) => score.to_string(),
        Field::Class(class) => or(class.as_ref().map(|class| &class.name), "none"),
        Field::Alignment(alignment) => or(*alignment, "none"),
        Field::Languages(languages) => or(Some(joined(languages, ", ")), "none"),
        Field::Notes(notes) => or(Some(notes), "none"),
        Field::Trained(Trained::Saves(all)) => or(Some(joined(all, ", ")), "none"),
        Field::Trained(Trained::Skills(all) | Trained::Expertise(all)) => {
            or(Some(joined(all, ", ")), "none")
        }
        Field::Trained(Trained::Attacks(all)) => {
            or(Some(joined(all.iter().map(|it| it.as_typed()), ", ")), "none")
        }
        Field::Trained(Trained::Casts(ability)) => or(*ability, "auto"),
        Field::Trained(Trained::Dc(dc)) => or(*dc, "auto"),
        Field::Trained(Trained::HitDie(die)) => or(die.map(|die| format!("d{die}")), "d8"),
        Field::Trained(Trained::Defences(all)) => {
            or(Some(joined(all.iter().map(super::monster::defence), "; ")), "none")
        }
        Field::Track(_, track) => or(*track, "none"),
        Field::Race(race) => or(race.as_ref().map(|race| &race.name), "none"),
        Field::Laden(laden) => if *laden { "yes" } else { "no" }.into(),
        Field::Employer(employer) => or(employer.map(|id| names.of(id)), "none"),
        Field::Morale(morale) => or(*morale, "none"),
    }
}

/// `F2`, `MU1`
pub(crate) fn short_rank(sheet: &Sheet) -> String {
    if sheet.follower.is_some() {
        return String::new();
    }
    let class = sheet.class.as_ref().map_or("L", |class| &class.name);
    let initials: String = class.split([' ', '-']).filter_map(|word| word.chars().next()).collect();
    format!("{initials}{}", sheet.level)
}
