//! An action with an attack roll.

use super::super::draft::Draft;
use super::super::{Assumption, Fault};
use super::damage::{self, Damage};
use super::entries::Entry;
use super::{Played, effects};
use crate::content::{Blow, DamageType, Delivery, Outcome};

pub(super) fn is_attack(folded: &str) -> bool {
    pattern!(r"^[a-z ]{0,32}(attack( roll)?[:.]? ?[-+] ?\d|attack( roll)?:|[-+]\d+ to hit)")
        .is_match(folded)
}

/// An attack in the midst of another entry would be lost.
pub(super) fn check_is_alone(entry: &Entry, folded: &str) -> Result<(), Fault> {
    let attacks = pattern!(r"attack( roll)?: ?[-+] ?\d").find_iter(folded).count();
    if attacks <= usize::from(is_attack(folded)) {
        return Ok(());
    }
    let problem = format!(
        "`{}` runs on into an attack; begin each attack on a new line, with its name and a full stop",
        entry.name
    );
    Err(Fault { words: entry.name.clone(), problem })
}

/// One blow, or two for a weapon that is both held and thrown.
pub(super) fn read(entry: &Entry, draft: &mut Draft) -> Result<(Vec<Blow>, Played), Fault> {
    let fault = |problem: &str| Fault {
        words: entry.name.clone(),
        problem: format!("in `{}`, {problem}", entry.name),
    };
    let text = entry.folded();
    let found = pattern!(r"^([a-z ]*)[:.]? ?([-+]) ?(\d+)(?: to hit)?(.*?)\bhit[:.] ?(.*)$")
        .captures(&text)
        .ok_or_else(|| fault("write the attack as `Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 5 (1d6 + 2) piercing damage`"))?;
    let bonus = format!("{}{}", &found[2], &found[3]).parse();
    let bonus = bonus.map_err(|_| fault("the bonus to hit is too great"))?;
    let (sort, aim) = (&found[1], &found[4]);
    let hit = Hit::of(&found[5]).ok_or_else(|| {
        fault("write the damage as `5 (1d6 + 2) piercing damage`, with dice and a type that 5e has")
    })?;
    if !hit.adds_up {
        draft.assume(Assumption::DiceOverAverage(entry.name.as_str().into()));
    }
    let plain_aim = pattern!(
        r"^[,. ]*(reach \d+ feet)?(,? or )?(ranged? \d+( feet)?(/\d+)? feet)?[,. ]*(one (target|creature))?[,. ]*$"
    );
    let played = hit.played.and(Played::whole_if(plain_aim.is_match(aim)));
    let blow = |name: String, damage: Option<&Damage>| {
        let mut damage_types = damage.map(|it| it.types.clone()).unwrap_or_default();
        damage_types.extend(sort.contains("spell").then_some(DamageType::Magic));
        let plain = Blow::plain(name.into(), damage.map(|it| it.dice));
        Blow { bonus: Some(bonus), damage_types, riders: hit.riders.clone(), ..plain }
    };
    let name = entry.name.to_lowercase();
    let ranges = ranges(aim);
    let is_melee = sort.contains("melee") || !sort.contains("ranged") && ranges.is_none();
    if !is_melee && ranges.is_none() {
        return Err(fault("give the range, as `range 80/320 ft.`"));
    }
    let held = is_melee.then(|| blow(name.clone(), hit.damage.as_ref()));
    let loosed = ranges.map(|ranges| {
        let name = if is_melee { format!("thrown {name}") } else { name };
        let damage = hit.at_range.as_ref().or(hit.damage.as_ref());
        Blow { by: Delivery::Missile(ranges[2]), ranges: Some(ranges), ..blow(name, damage) }
    });
    Ok((held.into_iter().chain(loosed).collect(), played))
}

fn ranges(aim: &str) -> Option<[u16; 3]> {
    let found = pattern!(r"ranged? (\d+)(?: feet)?(?: ?/ ?(\d+))?").captures(aim)?;
    let normal = found[1].parse().ok()?;
    Some([normal, normal, found.get(2).map_or(Ok(normal), |long| long.as_str().parse()).ok()?])
}

/// What follows `Hit:`.
struct Hit {
    damage: Option<Damage>,
    at_range: Option<Damage>,
    riders: Vec<Outcome>,
    played: Played,
    adds_up: bool,
}

impl Hit {
    /// `None` if it has damage that cannot be read.
    fn of(text: &str) -> Option<Self> {
        let mut hit = Self {
            damage: None,
            at_range: None,
            riders: Vec::new(),
            played: Played::Whole,
            adds_up: true,
        };
        let mut rest =
            pattern!(r"^(the target|it) takes ").find(text).map_or(text, |it| &text[it.end()..]);
        if pattern!(r"^\(?d?\d").is_match(rest) {
            let (damage, after) = damage::take(rest)?;
            hit.damage = Some(hit.noting(damage));
            rest = hit.further_damage(after)?;
        } else if effects::is_spent(rest) {
            return None;
        }
        if !effects::is_spent(rest) {
            let (rider, played) = effects::rider(rest).unzip();
            hit.riders.extend(rider);
            hit.played = hit.played.and(played.unwrap_or(Played::Part));
        }
        Some(hit)
    }

    fn noting(&mut self, damage: Damage) -> Damage {
        self.adds_up &= damage.adds_up;
        self.played = self.played.and(Played::whole_if(damage.is_certain));
        damage
    }

    /// Takes in what every hit adds, and passes over what only some hits deal instead.
    fn further_damage<'a>(&mut self, mut rest: &'a str) -> Option<&'a str> {
        let ends_clause = pattern!(r"^($|\.|,? (and|plus|or) | \([^()]*choice\))");
        if let Some((damage, after)) = rest.strip_prefix(" in melee or ").and_then(damage::take)
            && let Some(after) = after.strip_prefix(" at range")
        {
            self.at_range = Some(self.noting(damage));
            rest = after;
        }
        loop {
            if let Some(plus) = pattern!(r"^,? (?:plus|and|\+) (d?\d)").captures(rest) {
                let (damage, after) = damage::take(&rest[plus.get(1)?.start()..])?;
                if !ends_clause.is_match(after) {
                    return Some(rest);
                }
                let damage = self.noting(damage);
                self.riders.push(damage.harm());
                rest = after;
            } else if pattern!(r"^(,|,? or) \d").is_match(rest) {
                self.played = Played::Part;
                let next = pattern!(r"\.|, plus |, and (the target|it) ").find(rest);
                rest = next.map_or("", |next| &rest[next.start()..]);
            } else {
                return Some(rest);
            }
        }
    }
}
