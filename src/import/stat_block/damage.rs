//! What one hit does, and the older form in which damage is listed apart from the attacks.

use super::attacks::Attack;
use super::draft::{Draft, add_once};
use super::fields::Field;
use super::{Assumption, Fault, amounts, specials};
use crate::content::{DamageType, Quantity};

/// Such as `2d8 + 1d6 heat`, or `1d4 claw + poison`.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Effect {
    pub damage: Option<Quantity>,
    pub extra: Option<Quantity>,
    pub types: Vec<DamageType>,
    pub is_by_weapon: bool,
    /// The words straight after the dice, which may name the attack.
    pub words: String,
    /// What else a hit does.
    pub riders: Vec<String>,
    /// Whether a second amount was offered, and passed over.
    pub has_choice: bool,
    /// Whether it says something that none of the above holds.
    pub has_more: bool,
    /// Whether its riders go with every attack, as in `1d4/1d4/1d4, all plus paralysis`.
    pub is_for_all: bool,
}

impl Effect {
    pub fn read(text: &str) -> Result<Self, String> {
        let mut effect = Self::default();
        let mut choices = amounts::split(text, &[" or ", "/"]).into_iter();
        let first = choices.next().unwrap_or_default();
        for choice in choices {
            let is_weapon = choice.contains("weapon");
            effect.has_choice |= pattern!(r"^d?\d").is_match(choice);
            effect.has_more |= !is_weapon;
            // In `1d6 or by weapon + poison`, the poison goes with either.
            let riders = amounts::split(choice, &["+"]).into_iter().skip(1);
            effect.riders.extend(
                riders
                    .filter(|rider| is_weapon && rider.starts_with(char::is_alphabetic))
                    .map(str::to_owned),
            );
        }
        let first = pattern!(r"(?:energy |level )?drain[ ,(]+(\d|one|two) levels?\)?")
            .replace_all(first, "$1 level drain");
        effect.is_for_all = pattern!(r"\ball\b").is_match(&first);
        let first = first.replace(['(', '['], ", ").replace([')', ']'], "");
        // The number of `1d6 + 1 level` is no addition to the dice.
        let first =
            pattern!(r"\+ ?(\d+ (?:level|(?:points? |hp )(?:of |per |str|con|dex|int|wis|cha)|per |str|con|dex|int|wis|cha))").replace_all(&first, ", $1");
        let mut rest = first.trim_start_matches([',', ' ']);
        if let Some(found) =
            pattern!(r"^(?:by |as |per )?weapons?(?: type)?(?: ?([+-]) ?(\d+)\b)?[, ]*")
                .captures(rest)
        {
            rest = &rest[found[0].len()..];
            let change = found
                .get(1)
                .zip(found.get(2))
                .map(|(sign, by)| [sign.as_str(), by.as_str()].concat());
            effect.is_by_weapon = !pattern!(r"^\d*d\d|^\d+-\d").is_match(rest);
            if effect.is_by_weapon {
                let dice = format!("1d6{}", change.unwrap_or_default());
                effect.damage = amounts::leading(&dice)?.map(|(damage, _)| damage);
            }
        }
        if effect.damage.is_none()
            && !pattern!(r"^\d+ ?(levels?|%|')").is_match(rest)
            && let Some((damage, after)) = amounts::leading(rest)?
        {
            effect.damage = Some(damage).filter(|&damage| damage != Quantity::Fixed(0));
            rest = after;
        }
        let rest = pattern!(r"\b(hp|hit points?|points?|pts?|of damage|damage|dmg|each|all)\b")
            .replace_all(rest, "");
        let is_attached =
            effect.damage.is_some() && !pattern!(r"^ *([+,;&]|plus |and )").is_match(&rest);
        for (index, part) in
            amounts::split(&rest, &["+", ",", ";", "&", " plus ", " and "]).into_iter().enumerate()
        {
            let part = part.trim_start_matches("plus ").trim_start_matches("and ");
            if index > 0 || !is_attached {
                effect.add(part)?;
            } else if let Some(damage_type) =
                specials::damage_type(part).filter(|&kind| kind != DamageType::Poison)
            {
                effect.types.push(damage_type);
            } else if part.starts_with("for ") || part.starts_with("due to ") {
                effect.has_more = true;
            } else {
                effect.words = part.to_owned();
            }
        }
        Ok(effect)
    }

    /// More dice of heat or the like come with every hit. Those of a hug or a charge do not.
    fn add(&mut self, part: &str) -> Result<(), String> {
        match amounts::leading(part)? {
            Some((extra, words))
                if self.damage.is_some()
                    && self.extra.is_none()
                    && ((words.trim().is_empty() && matches!(extra, Quantity::Dice(_)))
                        || specials::damage_type(words.trim()).is_some()) =>
            {
                self.extra = Some(extra);
                self.has_more |= !words.trim().is_empty();
            }
            _ if ["none", "nil", "-"].contains(&part) => {}
            _ => self.riders.push(part.replace("  ", " ")),
        }
        Ok(())
    }

    fn names(&self, attack: &Attack) -> bool {
        let stem = |word: &str| word.trim_end_matches('s').replace("hoove", "hoof");
        let own = self
            .words
            .split(' ')
            .chain(self.riders.iter().map(String::as_str).filter(|_| self.damage.is_none()));
        own.filter(|word| word.len() > 2)
            .any(|word| attack.name.split([' ', '/']).any(|theirs| stem(theirs) == stem(word)))
    }
}

/// Gives the attacks the amounts of a Damage field.
pub(super) fn assign(
    field: &Field,
    routines: &mut Vec<Vec<Attack>>,
    draft: &mut Draft,
) -> Result<(), Fault> {
    let value = super::attacks::with_breath_last(&field.plain());
    // `1d6/round` is one amount, and so is `1d6 or by weapon`.
    let value = pattern!(r" ?/ ?(round|rd|turn|hd|head|level)\b").replace_all(&value, " per $1");
    let value = pattern!(r"(\d),? or (?:by |as )?weapon(?: type)?(?: ?[+-] ?\d+\b)?").replace_all(
        &value,
        |found: &regex_lite::Captures| {
            let has_own_routine =
                routines.iter().skip(1).flatten().any(|attack| attack.name.contains("weapon"));
            if has_own_routine { found[0].to_owned() } else { found[1].to_owned() }
        },
    );
    let mut choices = Vec::new();
    for choice in amounts::split(&value, &[", or ", " or "]) {
        let amounts =
            amounts::split(choice, &["/", ",", ";", " and "]).into_iter().map(Effect::read);
        choices.push(amounts.collect::<Result<Vec<_>, _>>().map_err(|cause| field.fault(&cause))?);
    }
    if routines.is_empty() {
        let count = choices
            .first()
            .map_or(0, |first| first.iter().filter(|effect| effect.damage.is_some()).count());
        let times = count.try_into().map_err(|_| field.fault("it lists too many attacks"))?;
        routines.extend((times > 0).then(|| vec![Attack::unnamed(times)]));
    }
    if by_name(&choices.concat(), routines) {
        return Ok(());
    }
    // `1 bite or 1 sting` may have its damage as `1d6/1d4`.
    if let [amounts] = &choices[..]
        && routines.len() > 1
    {
        let fitting = [singles, <[Attack]>::len].into_iter().find(|size| {
            routines.iter().map(|routine| size(routine)).sum::<usize>() == amounts.len()
        });
        if let Some(size) = fitting {
            let mut amounts = amounts.iter().cloned();
            choices = routines
                .iter()
                .map(|routine| amounts.by_ref().take(size(routine)).collect())
                .collect();
        }
    }
    if choices.len() > routines.len() {
        draft.keep_field(field);
        if choices[routines.len()..]
            .iter()
            .flatten()
            .any(|effect| effect.damage.is_some() && !effect.is_by_weapon)
        {
            draft.assume(Assumption::First(field.printed.clone()));
        }
    }
    let shared = choices.first().filter(|first| choices.len() == 1 && first.len() == 1).cloned();
    let mut choices = choices.into_iter();
    for routine in routines {
        let amounts = choices
            .next()
            .or_else(|| shared.clone().filter(|_| !routine.iter().all(Attack::is_special)));
        if let Some(amounts) = amounts
            && in_order(amounts, routine).is_none()
        {
            draft.assume(Assumption::DamageInOrder(field.printed.clone()));
            draft.keep_field(field);
        }
    }
    Ok(())
}

fn singles(routine: &[Attack]) -> usize {
    routine.iter().map(|attack| usize::from(attack.times)).sum()
}

/// `1d4 claw, 1d6 bite`. It does nothing unless every amount names an attack.
fn by_name(amounts: &[Effect], routines: &mut [Vec<Attack>]) -> bool {
    let is_named = |effect: &Effect| routines.iter().flatten().any(|attack| effect.names(attack));
    if amounts.is_empty() || !amounts.iter().all(is_named) {
        return false;
    }
    for attack in routines.iter_mut().flatten() {
        if let Some(effect) = amounts.iter().find(|effect| effect.names(attack)) {
            attack.take(effect.clone());
        }
    }
    true
}

/// One amount for each attack, or for each kind of attack. `None` if neither fits, and it had to guess.
fn in_order(mut amounts: Vec<Effect>, routine: &mut Vec<Attack>) -> Option<()> {
    let shared =
        amounts.iter().filter(|effect| effect.is_for_all).flat_map(|effect| effect.riders.clone());
    let shared: Vec<_> = shared.collect();
    // In `1d6, poison`, a word that has no attack of its own goes with the amount before it.
    while amounts.len() > singles(routine).max(1)
        && let Some(index @ 1..) = amounts.iter().rposition(|effect| effect.damage.is_none())
    {
        let riders = amounts.remove(index).riders;
        // After `1 bite + gaze`, it is what the gaze does, and no part of the bite.
        if routine.last().is_some_and(Attack::has_special_rider) {
            amounts[index - 1].has_more = true;
        } else {
            amounts[index - 1].riders.extend(riders);
        }
    }
    for effect in &mut amounts {
        shared.iter().for_each(|rider| add_once(&mut effect.riders, rider.clone()));
    }
    // `1 bite + 1 sting` has its damage as `1d6 + 1d4`.
    if amounts.len() + 1 == routine.len()
        && let Some(extra) = amounts.last_mut().and_then(|last| last.extra.take())
    {
        amounts.push(Effect { damage: Some(extra), ..Effect::default() });
    }
    let ordinary = routine
        .iter()
        .rposition(|attack| !attack.is_special())
        .map_or(routine.len(), |last| last + 1);
    let lengths = [routine.len(), ordinary];
    let is_each = lengths.iter().any(|&length| singles(&routine[..length]) == amounts.len());
    let is_by_kind = !is_each && lengths.contains(&amounts.len());
    let mut rest = &amounts[..];
    let mut assigned: Vec<Attack> = Vec::new();
    for attack in routine.drain(..) {
        let times = usize::from(attack.times);
        let is_repeated = rest
            .get(..times)
            .is_some_and(|own| own.iter().all(|effect| effect.damage == own[0].damage));
        let taken = if is_each || (!is_by_kind && is_repeated) { times } else { 1 };
        let (own, after) = rest.split_at(taken.min(rest.len()));
        rest = after;
        let last = amounts.last().filter(|_| !attack.is_special());
        let groups: Vec<_> = own.chunk_by(|a, b| a == b).collect();
        if groups.len() > 1 {
            for group in groups {
                let mut part = attack.clone();
                part.times = group.len().try_into().unwrap_or(1);
                part.take(group[0].clone());
                assigned.push(part);
            }
        } else {
            let mut attack = attack;
            own.first().or(last).into_iter().for_each(|effect| attack.take(effect.clone()));
            assigned.push(attack);
        }
    }
    *routine = assigned;
    (is_each || is_by_kind).then_some(())
}
