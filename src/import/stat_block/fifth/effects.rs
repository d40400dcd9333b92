//! Saves against damage or a condition, after a hit or over an area. All texts here are folded.

use super::Played;
use super::damage;
use crate::content::{
    Ability, Blow, Bond, Delivery, Duration, Kind, Outcome, Quantity, Test, Unit,
};
use crate::names::{Keyword, Name};

const CONDITIONS: &str = "blinded charmed deafened exhaustion frightened grappled incapacitated invisible \
    paralyzed petrified poisoned prone restrained stunned unconscious";
const ROUNDS_IN_A_MINUTE: u16 = 10;

/// As the library spells it.
pub(super) fn condition(word: &str) -> Option<Name> {
    let word = match word {
        "paralysed" => "paralyzed",
        "exhausted" => "exhaustion",
        other => other,
    };
    CONDITIONS.split(' ').find(|&it| it == word).map(Name::from)
}

pub(super) fn is_spent(text: &str) -> bool {
    !text.contains(char::is_alphanumeric)
}

fn ends_sentence(text: &str) -> bool {
    text.is_empty() || text.starts_with('.')
}

/// What a hit does besides its damage. One that depends on the target's size or state is not played.
pub(super) fn rider(text: &str) -> Option<(Outcome, Played)> {
    let subject = pattern!(
        r"^[,. ]*(?:and )?(?:(?:if the target is a creature( other than an undead)?, it|the target|the creature|it) |(?:if the target is a creature, it is subjected to the following effect\. )?(\w+ saving throw:))"
    );
    let found = subject.captures(text)?;
    let rest = &text[found.get(2).map_or(found[0].len(), |it| it.start())..];
    let (outcome, played) = save(rest).or_else(|| without_save(rest))?;
    let spares = vec![Test::Not(Box::new(Test::Is(Kind::Undead)))];
    Some((
        if found.get(1).is_some() { Outcome::If(spares, vec![outcome]) } else { outcome },
        played,
    ))
}

fn without_save(text: &str) -> Option<(Outcome, Played)> {
    // Escaping is the referee's.
    if pattern!(r"^(is grappled|has the grappled condition) \(escape dc \d+\)(\.|$)").is_match(text)
    {
        let name = "grappled".into();
        let grip = Outcome::ApplyWith { name, lasts: None, repeat: None, bond: Some(Bond::Grip) };
        return Some((grip, Played::Part));
    }
    imposed(text.strip_prefix("is ").or(text.strip_prefix("has the "))?, None)
}

/// From `must make a DC…` or `Dexterity Saving Throw:` on.
fn save(text: &str) -> Option<(Outcome, Played)> {
    let older = pattern!(
        r"^must (?:make|succeed on) an? dc (?<dc>\d+) (?<ability>\w+) (?:saving throw|save)(?:, taking|,? or takes?|,? or (?:be|become|fall)|\. on a (?:failed save|failure), (?:it|a creature|the target) takes|, and takes) "
    );
    let newer = pattern!(
        r"^(?<ability>\w+) saving throw: dc (?<dc>\d+)[^.]*\. failure: (?:the target has the )?"
    );
    let found = older.captures(text).or_else(|| newer.captures(text))?;
    let ability = Ability::from_word(&found["ability"])?;
    let dc = found["dc"].parse().ok()?;
    let rest = &text[found[0].len()..];
    harm(rest, ability, dc).or_else(|| {
        let (failed, played) = imposed(rest, Some(ability))?;
        let stat = ability.word().into();
        let check =
            Outcome::SaveWith { stat, dc: Some(dc), failed: vec![failed], passed: Vec::new() };
        Some((check, played))
    })
}

fn harm(text: &str, ability: Ability, against: i32) -> Option<(Outcome, Played)> {
    let (first, mut rest) = damage::take(text)?;
    let mut played = Played::whole_if(first.is_certain && first.adds_up);
    let mut second = None;
    let more = rest.strip_prefix(" plus ").or(rest.strip_prefix(" and "));
    if let Some((more, after)) = more.and_then(damage::take) {
        second = Some((more.dice, *more.types.first()?));
        played = played.and(Played::whole_if(more.is_certain && more.adds_up));
        rest = after;
    }
    let halves = pattern!(
        r"^(?: on a (?:failed save|failure),? (?:or|and) half (?:as much|that)(?: damage)? on a success(?:ful one|ful save)?|\. success: half damage(?: only)?|\. on a success(?:ful save)?, (?:it|a creature|the creature|the target) takes half (?:as much|the) damage)"
    );
    let mut conditions = Vec::new();
    let is_halved = if let Some(found) = halves.find(rest) {
        played = played.and(Played::whole_if(is_spent(&rest[found.end()..])));
        true
    } else if rest.contains("half") {
        // What a success does is said in some other way.
        return None;
    } else if let Some(next) = rest.strip_prefix(" and be ") {
        let (condition, own) = imposed(next, Some(ability))?;
        conditions.push(condition);
        played = played.and(own);
        false
    } else {
        let rest =
            Some(rest.trim_start_matches(" on a failed save")).filter(|it| ends_sentence(it))?;
        played = played.and(Played::whole_if(is_spent(rest)));
        false
    };
    let mut outcome = first.harm();
    if let Outcome::Harm { also, save, dc, half, then, .. } = &mut outcome {
        *also = second;
        *save = Some(ability);
        *dc = Some(against);
        *half = is_halved;
        *then = conditions;
    }
    Some((outcome, played))
}

/// As in `poisoned for 1 minute.` It may be saved against again, with `ability`.
fn imposed(text: &str, ability: Option<Ability>) -> Option<(Outcome, Played)> {
    let found = pattern!(
        r"^(?:knocked |magically )?(\w+)(?: condition)?(?: for (\d+) (round|minute|hour|day)s?|( until the end of its next turn))?(?:\.|$)"
    )
    .captures(text)?;
    let name = condition(&found[1])?;
    let lasts = match found.get(2).zip(found.get(3)) {
        Some((count, unit)) => Some(duration(count.as_str().parse().ok()?, unit.as_str())?),
        None => None,
    };
    let bond = found.get(4).map(|_| Bond::Turn);
    let again = pattern!(
        r" (?:the|an?) (?:\w+ )?(?:target|creature) can repeat the sav(?:ing throw|e) at the end of each of its turns, ending the (?:effect|condition)(?: on itself)? (?:early )?on a success"
    );
    let rest = &text[found[0].len()..];
    let repeat = ability.filter(|_| again.is_match(rest));
    let has_end = lasts.is_some() || bond.is_some() || repeat.is_some() || name.is("prone");
    let is_whole = is_spent(rest) || repeat.is_some() && is_spent(&again.replace(rest, ""));
    has_end.then(|| (Outcome::ApplyWith { name, lasts, repeat, bond }, Played::whole_if(is_whole)))
}

fn duration(count: u16, unit: &str) -> Option<Duration> {
    let (count, unit) = match unit {
        "minute" => (count.checked_mul(ROUNDS_IN_A_MINUTE)?, Unit::Rounds),
        other => (count, Unit::from_word(other)?),
    };
    Some(Duration { base: Quantity::Fixed(count), unit, per_level: 0 })
}

/// An action with a save and no attack roll, on an area or on one creature.
pub(super) fn action(name: Name, text: &str) -> Option<(Blow, Played)> {
    let at = pattern!(r"must (make|succeed on) an? dc |\w+ saving throw: dc ").find(text)?.start();
    let (before, from) = text.split_at(at);
    let (outcome, played) = save(from)?;
    // The newer wording names its targets after the DC.
    let (scene, targets) = match from.split_once(". failure:") {
        Some((head, _)) => (format!("{before}{head}"), head.split_once(", ")?.1),
        None => (before.to_owned(), before.rsplit(". ").next()?),
    };
    let by = if pattern!(r"^(each|all|every) ").is_match(targets) {
        Delivery::Breath { span: Some(span(&scene)?), daily: None }
    } else if pattern!(r"^(one|the target|that creature)\b").is_match(targets) {
        Delivery::Automatic
    } else {
        return None;
    };
    let plain_area = pattern!(
        r"^(?:(?:[\w'-]+ ){2,9}(?:\d+-foot (?:cone|line|cube)(?: of \w+(?: \w+)?| that is \d+ feet wide)?|line that is \d+ feet long and \d+ feet wide)\. each creature in (?:that|the) (?:area|line|cone) |\w+ saving throw: dc \d+, each creature in an? \d+-foot(?: cone|-long, \d+-foot-wide line))$"
    );
    let is_plain =
        plain_area.is_match(&scene) && !pattern!(r"\b(if|while|when)\b").is_match(&scene);
    let blow = Blow { by, riders: vec![outcome], ..Blow::plain(name, None) };
    Some((blow, played.and(Played::whole_if(is_plain))))
}

/// In feet.
fn span(text: &str) -> Option<u16> {
    let shape =
        pattern!(r"(\d+)[- ](?:foot|feet)[- ](?:cone|line|cube|long|radius|emanation|sphere)");
    let near = || pattern!(r"within (\d+) feet").captures_iter(text).last();
    shape.captures(text).or_else(near)?[1].parse().ok()
}
