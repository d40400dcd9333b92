//! Attack routines: `[2 × claw (1d4), 1 × bite (2d6)] or breath`, `2 claws/1 bite`, `3 (2 claws, bite)`.

use super::blocks::Block;
use super::damage::{self, Effect};
use super::draft::Draft;
use super::fields::Field;
use super::labels::Label;
use super::{Assumption, Fault, amounts, figures};
use crate::content::{Blow, Delivery, Outcome, Quantity};
use crate::dice::Formula;

const UNNAMED: &str = "attack";
/// In bytes. A longer field has run on into prose.
const LONGEST_FIELD: usize = 600;

#[derive(Clone)]
pub(super) struct Attack {
    pub name: String,
    pub times: u8,
    /// As printed beside its name, such as `+2`.
    bonus: Option<String>,
    effect: Effect,
}

impl Attack {
    pub fn unnamed(times: u8) -> Self {
        Self { name: UNNAMED.into(), times, bonus: None, effect: Effect::default() }
    }

    /// Whether it is of a kind that has no ordinary damage.
    pub fn is_special(&self) -> bool {
        is_special(&self.name)
    }

    pub fn has_special_rider(&self) -> bool {
        self.effect.riders.iter().any(|rider| is_special(rider))
    }

    /// Adds what the Damage field says. Dice that stand beside the attack itself come first.
    pub fn take(&mut self, mut effect: Effect) {
        if self.effect.damage.is_some() {
            self.effect.has_more |= self.effect.damage != effect.damage;
            return;
        }
        // In `1 bite + hug` with `1d6 + 2d8`, the second dice are the hug's.
        if let Some(rider) = self.effect.riders.last_mut().filter(|_| !effect.has_more)
            && let Some(extra) = effect.extra.take()
        {
            *rider = format!("{extra} {rider}");
        }
        let is_new = |own: &&String| !effect.riders.iter().any(|rider| rider.contains(*own));
        let own: Vec<_> = self.effect.riders.iter().filter(is_new).cloned().collect();
        effect.riders.extend(own);
        effect.has_more |= self.effect.has_more;
        self.effect = effect;
    }
}

fn is_special(name: &str) -> bool {
    pattern!(r"\b(breath|gaze|spells?|magic$|special|song|charm|wail|shriek|see below)\b")
        .is_match(name)
}

pub(super) fn read(block: &Block, draft: &mut Draft) -> Result<(), Fault> {
    let listed = block.field(Label::Attacks);
    let mut apart = block.field(Label::Damage).cloned();
    let sources: Vec<_> = listed.into_iter().chain(block.field(Label::Damage)).collect();
    if sources.is_empty() {
        draft.assume(Assumption::NoAttacks);
        return Ok(());
    }
    if let Some(field) = sources.iter().find(|field| field.value.len() > LONGEST_FIELD) {
        return Err(Fault {
            words: field.name.clone(),
            problem: format!("`{}` runs on too long; end it with a full stop", field.name),
        });
    }
    let mut routines = Vec::new();
    if let Some(field) = listed {
        let mut value = with_breath_last(field.plain().trim_start_matches("att "));
        // `2 claws/1 bite (1d4/1d4/1d8)` is the older form, with its damage in brackets.
        let together = pattern!(
            r"^([2-9][^()]*|[^()]*[/,][^()]*?)(?:\(| for | @ )(d?\d[^()]*[/,] ?d?\d[^()]*)\)?$"
        );
        if let Some(found) = together.captures(&value).filter(|_| apart.is_none()) {
            apart = Some(Field { value: found[2].to_owned(), ..field.clone() });
            value = found[1].trim().to_owned();
        }
        routines = parse(&value, field, draft).map_err(|cause| field.fault(&cause))?;
    }
    if let Some(field) = &apart {
        damage::assign(field, &mut routines, draft)?;
    }
    // Where the figures give a THAC0, `mace +1` is a magic weapon.
    let has_bonuses = draft.monster.thac0.is_none()
        && apart.is_none()
        && listed.is_some_and(|field| !field.value.contains('×'));
    if has_bonuses {
        take_bonus(&mut routines, draft);
    }
    for attack in routines.iter().flatten() {
        if let Some(field) = sources.last().filter(|_| attack.effect.has_choice) {
            draft.assume(Assumption::First(field.printed.clone()));
        }
        if attack.effect.has_more
            || (!has_bonuses && attack.bonus.is_some() && attack.name == UNNAMED)
        {
            sources.iter().for_each(|field| draft.keep_field(field));
        }
    }
    let blows =
        |routine: Vec<Attack>| routine.into_iter().map(|attack| blow(attack, draft)).collect();
    draft.monster.attacks = routines.into_iter().map(blows).collect();
    Ok(())
}

/// A monster has one THAC0, so only the bonuses that match the first are taken off the names.
fn take_bonus(routines: &mut [Vec<Attack>], draft: &mut Draft) {
    let Some(first) = routines.iter().flatten().find_map(|attack| attack.bonus.clone()) else {
        return;
    };
    if let Ok(bonus) = first.parse()
        && figures::attack_bonus(&first, &mut draft.monster).is_some()
    {
        draft.assume(Assumption::AttackBonus(bonus));
        for attack in routines.iter_mut().flatten() {
            attack.bonus.take_if(|bonus| *bonus == first);
        }
    }
}

/// In `2 claws/1 bite or breath/1 tail`, the tail belongs with the claws.
pub(super) fn with_breath_last(value: &str) -> String {
    pattern!(r" or (?:1 )?breath( ?[/,] ?\d.*)$").replace(value, "$1 or breath").into_owned()
}

fn parse(value: &str, field: &Field, draft: &mut Draft) -> Result<Vec<Vec<Attack>>, String> {
    if pattern!(r"^(none|nil|0|-|n/a)($| \()").is_match(value) {
        draft.keep_rest(field, value.split_once('(').map_or("", |(_, rest)| rest));
        return Ok(Vec::new());
    }
    let mut value = value.to_owned();
    if let Some(found) =
        pattern!(r"^(\d+)(?: to | or | ?- ?)\d+( x | ?\([a-z\d ,]*[a-z]{3}| [a-z]{3}|$)")
            .captures(&value)
        && (!found[2].is_empty() || field.name.contains(['#', '.']) || !value.contains('-'))
    {
        draft.assume(Assumption::First(field.printed.clone()));
        draft.keep_field(field);
        value = format!("{}{}", &found[1], &value[found[0].len() - found[2].len()..]);
    }
    // Labyrinth Lord gives a total, and then the names in brackets.
    if let Some(found) = pattern!(r"^(\d+) ?\(([^()]*[a-z]{3}[^()]*)\)(.*)$").captures(&value)
        && !pattern!(r"\dd\d|\bd\d|\d-\d").is_match(&found[2])
    {
        let total = count(&found[1])?;
        // With one attack in all, `bite, poison` is a poisonous bite.
        let names =
            if total == 1 && !found[2].contains(" or ") && !pattern!(r"\d").is_match(&found[2]) {
                found[2].replace(',', " +")
            } else {
                found[2].to_owned()
            };
        let mut routines = routines(&format!("{names}{}", &found[3]))?;
        match routines.first_mut().map(Vec::as_mut_slice) {
            Some([only]) if only.times == 1 => only.times = total,
            // `3 (claws, bite)` has two claws.
            Some(several) => {
                let listed: usize = several.iter().map(|attack| usize::from(attack.times)).sum();
                let plural = several
                    .iter_mut()
                    .find(|attack| attack.times == 1 && attack.name.ends_with('s'));
                match (plural, usize::from(total).checked_sub(listed)) {
                    (_, Some(0)) => {}
                    (Some(plural), Some(more)) => plural.times += u8::try_from(more).unwrap_or(0),
                    _ => draft.keep_field(field),
                }
            }
            None => {}
        }
        return Ok(routines);
    }
    routines(&value)
}

fn count(digits: &str) -> Result<u8, String> {
    digits
        .parse()
        .ok()
        .filter(|&times| times > 0)
        .ok_or_else(|| "an attack is made 1 to 255 times".into())
}

fn has_damage(text: &str) -> bool {
    pattern!(r"\(|\dd\d|\bd\d|\d-\d").is_match(text)
}

/// Joins the parts that are two names for one attack, as in `talons or beak (1d4)`.
fn alternatives(parts: Vec<&str>, separator: &str) -> Vec<String> {
    let mut joined: Vec<String> = Vec::new();
    for part in parts.into_iter().rev() {
        let last_attack = amounts::split(part, &[","]).pop().unwrap_or_default();
        let shares = |next: &String| {
            let first = amounts::split(next, &[","]).first().copied().unwrap_or_default();
            next.starts_with(char::is_alphabetic) && has_damage(first) && !is_special(first)
        };
        match joined.last_mut() {
            Some(next)
                if !has_damage(last_attack)
                    && !is_special(last_attack)
                    && !part.ends_with(']')
                    && shares(next) =>
            {
                *next = format!("{part}{separator}{next}");
            }
            _ => joined.push(part.to_owned()),
        }
    }
    joined.reverse();
    joined
}

fn routines(value: &str) -> Result<Vec<Vec<Attack>>, String> {
    // `and` or `+` before a count begins another attack. Before a word, `+` adds to the last one.
    let value = pattern!(r"(?: \+| plus| &) (\d+ (?:x )?[a-z])").replace_all(
        value,
        |found: &regex_lite::Captures| {
            let before = &value[..found.get(0).map_or(0, |whole| whole.start())];
            let is_inside = before.matches('(').count() > before.matches(')').count();
            if is_inside { found[0].to_owned() } else { format!(", {}", &found[1]) }
        },
    );
    let mut routines = Vec::new();
    for routine in alternatives(amounts::split(&value, &[", or ", "; or ", " or "]), " or ") {
        let routine =
            routine.strip_prefix('[').and_then(|inner| inner.strip_suffix(']')).unwrap_or(&routine);
        let mut attacks: Vec<Attack> = Vec::new();
        for part in amounts::split(routine, &[", and ", ",", ";", " and "]) {
            for text in alternatives(amounts::split(part, &["/"]), "/") {
                let attack = attack(&text)?;
                match attacks.last_mut() {
                    // `bite, 1d6` is one attack.
                    Some(last)
                        if attack.name == UNNAMED
                            && attack.effect.damage.is_some()
                            && last.effect.damage.is_none() =>
                    {
                        last.take(attack.effect)
                    }
                    _ => attacks.push(attack),
                }
            }
        }
        routines.extend((!attacks.is_empty()).then_some(attacks));
    }
    Ok(routines)
}

/// `2 x claw (1d3 + poison)`, `bite 1d10`, `1 spear (close/near) +2 (1d6)`
fn attack(text: &str) -> Result<Attack, String> {
    let mut attack = Attack::unnamed(1);
    let mut text = text.to_owned();
    // The chimera's `goat: 2 x horn`.
    if let Some(found) = pattern!(r"^([a-z ]+): (\d+ x )(.*)$").captures(&text) {
        text = format!("{}{} {}", &found[2], &found[1], &found[3]);
    }
    if let Some(found) = pattern!(r"^(\d+)(?: ?x\b ?| ?x(\d)| |$|(\())")
        .captures(&text)
        .filter(|_| !pattern!(r"^\d+ (- ?\d|hp|point|damage)").is_match(&text))
    {
        attack.times = count(&found[1])?;
        let kept = found.get(2).or(found.get(3)).map_or(0, |part| part.len());
        text = text[found[0].len() - kept..].to_owned();
    } else if let Some(found) = pattern!(r"^(one|two|three|four|five|six) ").captures(&text) {
        let words = ["one", "two", "three", "four", "five", "six"].into_iter().zip(1..);
        attack.times =
            words.into_iter().find(|(word, _)| *word == &found[1]).map_or(1, |(_, times)| times);
        text = text[found[0].len()..].to_owned();
    } else if let Some(found) =
        pattern!(r"^([a-z ]*?[a-z]) ?(?:\(x? ?(\d)x?\) ?(\()| x ?(\d+)\b|\(x ?(\d+)\))(.*)$")
            .captures(&text)
    {
        attack.times = count(
            found.get(2).or(found.get(4)).or(found.get(5)).map_or("1", |times| times.as_str()),
        )?;
        text = format!(
            "{} {}{}",
            &found[1],
            found.get(3).map_or("", |bracket| bracket.as_str()),
            &found[6]
        );
    }
    let range = pattern!(
        r"\((?:(?:close|near|far|double near|melee|missile|ranged|range|\d+ ?(?:'|ft\.?))[/, ]*)+\)"
    );
    if range.is_match(&text) {
        attack.effect.has_more = true;
        text = range.replace_all(&text, "").into_owned();
    }
    let bonus = pattern!(
        r"^((?:[a-z':/ -]*[a-z] +|[a-z' -]*\( ?)?)([+-]\d+)(?: to hit| melee| missile fire| ranged)?(?:[,;]? +|$|(\)|\())"
    );
    if let Some(found) = bonus.captures(&text) {
        attack.bonus = Some(found[2].to_owned());
        let bracket = found.get(3).map_or("", |bracket| bracket.as_str());
        text = format!("{}{bracket}{}", &found[1], &text[found[0].len()..]).replace("()", "");
    }
    let effect_start = pattern!(r"[(\[+:]|\bd\d|\b\d| plus | for ")
        .find(&text)
        .map_or(text.len(), |found| found.start());
    let (name, effect) = text.split_at(effect_start);
    let name = name.trim_matches(|c: char| !c.is_alphanumeric());
    if !name.is_empty() {
        attack.name = name.to_owned();
    }
    // Of several brackets, the one with dice is the damage.
    let effect = effect.trim_start_matches(" for ").trim_start_matches([':', ' ']);
    let mut parts: Vec<_> =
        effect.split(['(', ')', '[', ']']).map(str::trim).filter(|part| !part.is_empty()).collect();
    parts.sort_by_key(|part| !pattern!(r"^(d?\d|by weapon)").is_match(part));
    let has_more = attack.effect.has_more;
    attack.effect = Effect::read(&parts.join(", "))?;
    attack.effect.has_more |= has_more;
    Ok(attack)
}

/// Its riders are only named here. The specials say what they do.
fn blow(attack: Attack, draft: &mut Draft) -> Blow {
    let Attack { name, mut times, bonus, mut effect } = attack;
    // `1d4 × 6` is six attacks, though `1d6 × 10` is one great blow.
    if let Some(Quantity::Dice(dice)) = effect.damage
        && let Ok(repeats @ 2..=9) = u8::try_from(dice.multiplier())
        && (times == 1 || times == repeats)
        && let Ok(single) = Formula::new(dice.count(), dice.sides(), dice.modifier(), 1)
    {
        effect.damage = Some(Quantity::Dice(single));
        times = repeats;
        draft.assume(Assumption::Repeated(dice.to_string()));
    }
    effect.riders.retain(|rider| *rider != format!("x{times}"));
    let is_own_name = |word: &str| {
        word.split(' ').all(|word| {
            word == "per"
                || name.contains(word.trim_end_matches('s'))
                || name.contains("hoo") && word == "hoof"
        })
    };
    effect.riders.insert(0, effect.words);
    effect.riders.retain(|rider| !is_own_name(rider));
    let is_armed = name == UNNAMED || name.contains("weapon");
    let is_breath = name.contains("breath");
    let name = bonus.map_or(name.clone(), |bonus| format!("{name} {bonus}"));
    let mut blow = Blow {
        times,
        extra_damage: effect.extra,
        damage_types: effect.types,
        riders: effect.riders.into_iter().map(|rider| Outcome::See(rider.into())).collect(),
        ..Blow::plain(name.into(), effect.damage)
    };
    if is_breath {
        blow.by = Delivery::Breath { span: None, daily: None };
        // Breath is one roll, so further dice are left to the referee.
        blow.riders
            .extend(blow.extra_damage.take().map(|extra| Outcome::See(extra.to_string().into())));
    }
    let is_bare = blow.damage.is_none() && blow.riders.is_empty();
    if effect.is_by_weapon || (is_bare && is_armed) {
        blow.damage = blow.damage.or("1d6".parse().ok());
        draft.assume(Assumption::WeaponDamage(blow.name.clone()));
    } else if is_bare && is_breath {
        draft.assume(Assumption::BreathDealsHitPoints);
    } else if is_bare {
        draft.assume(Assumption::NoDamage(blow.name.clone()));
    }
    blow
}
