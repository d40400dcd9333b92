//! The ways out that an area's prose tells of, and joining their two ends.

use std::collections::HashMap;

use super::keys::Keys;
use super::label;
use super::paragraphs::{Form, Paragraph, Topic};
use super::remarks::Remarks;
use super::words::{self, Word, follows, has, is_at};
use crate::content::Direction;
use crate::content::adventure::{Exit, Passage};
use crate::names::{Keyword, Name};

const DOORS: &str = "door gate trapdoor hatch panel";
const CLIMBS: &str =
    "stair staircase stairway stairwell steps ladder shaft chute trapdoor hatch ramp chimney slide";
const OPENINGS: &str = "passage passageway corridor hallway tunnel arch archway doorway opening exit path bridge crawlway \
    crawlspace portal portcullis way hole crack fissure";
const LEADS: &str = "lead leading open connect connecting continue go run descend climb";

fn is_way(word: &Word) -> bool {
    word.link.is_none() && [DOORS, CLIMBS, OPENINGS].iter().any(|list| word.is_any_number_of(list))
}

fn compass(words: &[Word], place: usize) -> Option<Direction> {
    let word = &words[place];
    let name =
        word.folded.trim_end_matches("ern").trim_end_matches("wards").trim_end_matches("ward");
    let direction = Direction::from_word(name).filter(|it| *it < Direction::Up)?;
    let is_short =
        name.len() <= 2 && (word.text.contains(char::is_lowercase) || name != word.folded);
    (!is_short && word.link.is_none() && !is_at(words, place + 1, "of")).then_some(direction)
}

/// What some words say of a way, wherever it leads.
pub(super) fn described(words: &[Word]) -> Exit {
    let words: Vec<_> = words.iter().filter(|it| it.link.is_none()).cloned().collect();
    let says =
        |list| (0..words.len()).any(|it| words[it].is(list) && !follows(&words, it, "not never"));
    let has_any = |list| words.iter().any(|it| it.is_any_number_of(list));
    let is_label = is_at(&words, 0, "up down") && (words.len() == 1 || is_at(&words, 1, ": to ->"));
    let climb = match has_any(CLIMBS) || is_label {
        true if says("down downward downwards descend descends descending drops below chute") => {
            Some((Direction::Down, Passage::Down))
        }
        true if says("up upward upwards ascend ascends ascending climb climbs rises rise") => {
            Some((Direction::Up, Passage::Up))
        }
        _ => None,
    };
    let passage = match climb {
        _ if has_any("portcullis") => Passage::Portcullis,
        _ if says("locked barred bolted padlocked") => Passage::Locked,
        _ if says("stuck jammed swollen") => Passage::Stuck,
        Some((_, stairs)) => stairs,
        None if has_any(DOORS) => Passage::Door,
        None => Passage::Open,
    };
    let is_length = |&place: &usize| {
        is_at(&words, place + 1, "' ft feet foot")
            && !is_at(&words, place + 2, "wide high tall deep x square pit")
            && !is_at(&words, place + 3, "wide high")
            && !follows(&words, place, "x")
    };
    let feet =
        (0..words.len()).filter(is_length).find_map(|it| words[it].number()).filter(|&it| it >= 10);
    let direction = (0..words.len()).find_map(|it| compass(&words, it)).or(climb.map(|it| it.0));
    Exit { direction, passage, secret: says("secret hidden concealed"), feet, ..Exit::default() }
}

struct Reader<'a> {
    keys: &'a Keys,
    from: usize,
    remarks: &'a mut Remarks,
}

/// A reference to an area, and the place after it.
struct Reference {
    to: Result<usize, Name>,
    end: usize,
}

impl Reader<'_> {
    fn reference(&self, words: &[Word], place: usize, topic: Topic) -> Option<Reference> {
        let word = &words[place];
        if let Some(link) = word.link.as_ref().filter(|link| !link.contains("://")) {
            let end = place + words[place..].iter().take_while(|it| it.link == word.link).count();
            let title = link
                .rsplit(['#', '/'])
                .next()
                .unwrap_or(link)
                .trim_end_matches(".md")
                .replace("%20", " ");
            let titles = [title.clone(), title.replace('-', " "), words::spelt(&words[place..end])];
            let to = titles.iter().find_map(|it| self.keys.by_title(it, self.from));
            let missing = || {
                label::of_title(&title)
                    .map_or((&title).into(), |it| self.keys.missing(&it.0.key, self.from))
            };
            return Some(Reference { to: to.ok_or_else(missing), end });
        }
        let is_worded = follows(words, place, "area areas room rooms # chamber cave location");
        if let Some((label, _)) =
            label::split(&word.text).filter(|_| word.text.contains(char::is_numeric))
        {
            let stated = |at: usize| {
                words.get(at + 1)?.number().filter(|_| words[at].is("level"))?.try_into().ok()
            };
            let level = (place.saturating_sub(4)..words.len().min(place + 3)).find_map(stated);
            let to = match level {
                Some(level) => self
                    .keys
                    .on_level(level, &label.key)
                    .ok_or(format!("{level}-{}", label.key).into()),
                None => self
                    .keys
                    .by_key(&label.key, self.from)
                    .ok_or_else(|| self.keys.missing(&label.key, self.from)),
            };
            let is_measure = is_at(words, place + 1, "' ft feet foot x hp % -")
                || follows(words, place, "level")
                || words.get(place + 1).is_some_and(|it| {
                    it.is_naming()
                        && it.text.starts_with(char::is_lowercase)
                        && !it.is("via through north south east west")
                });
            let is_bare = follows(words, place, "to into -> → > : and or ,")
                || (follows(words, place, "(") && is_at(words, place + 1, ")"))
                || topic == Topic::Exits;
            return (is_worded
                || (is_bare && !is_measure && (to.is_ok() || topic == Topic::Exits)))
                .then_some(Reference { to, end: place + 1 });
        }
        let is_after_to = follows(words, place, "to into")
            || (follows(words, place, "the") && follows(words, place - 1, "to into"))
            || topic == Topic::Exits;
        let by_name = |end: usize| {
            Some(Reference {
                to: Ok(self.keys.by_name(&words::spelt(&words[place..end]), self.from)?),
                end,
            })
        };
        (place + 1..=words.len().min(place + 5))
            .rev()
            .filter(|&end| {
                is_after_to
                    && word.is_naming()
                    && words[end - 1].is_naming()
                    && !(end == place + 1 && is_way(word))
            })
            .find_map(by_name)
    }

    /// The exits of a part of a sentence that tells of one way. `earlier` is what the last part told of.
    fn part(
        &mut self,
        words: &[Word],
        paragraph: &Paragraph,
        earlier: Option<&Exit>,
    ) -> (Vec<Exit>, Option<Exit>) {
        let mut own = Vec::new();
        let mut targets = Vec::new();
        let mut place = 0;
        let mut is_elsewhere = false;
        let is_listed = paragraph.topic == Topic::Exits
            || (compass(words, 0).is_some() || words[0].is("up down"))
                && is_at(words, 1, ": - -> → to");
        while place < words.len() {
            let Some(Reference { to, end }) = self.reference(words, place, paragraph.topic) else {
                own.push(words[place].clone());
                place += 1;
                continue;
            };
            // The word that joins it to the sentence, past any name, as in `to the font hall (2)`.
            let level = (place.saturating_sub(4)..place.saturating_sub(1))
                .find(|&it| words[it].is("level") && words[it + 1].number().is_some());
            let joint = words[..level.unwrap_or(place)].iter().rev().take(7).find(|it| {
                !it.is_naming() && !it.is("the a an ( # [ \"") || it.is("see toward towards")
            });
            let is_led_to = joint.is_some_and(|it| {
                it.is("to into onto toward towards -> → >")
                    || (it.is("with on") && has(words, "connects opens"))
                    || (it.is("and or ,") && !targets.is_empty())
            });
            let is_at_way = place > 0
                && words[..place]
                    .iter()
                    .rev()
                    .find(|it| !it.is("( : area room #"))
                    .is_some_and(is_way)
                && !words[place].is_naming();
            let is_from = joint.is_some_and(|it| it.is("from"))
                && words[..place].iter().rev().take(3).any(is_way);
            if to != Ok(self.from)
                && (is_led_to
                    || is_at_way
                    || is_from
                    || (is_listed && !joint.is_some_and(|it| it.is("in"))))
            {
                targets.push(to);
            } else {
                is_elsewhere |= to != Ok(self.from)
                    && targets.is_empty()
                    && joint.is_some_and(|it| it.is("in of"))
                    && own.iter().any(is_way);
            }
            place = end;
        }
        let way = own.iter().position(is_way);
        let before = &own[..way.unwrap_or(own.len())];
        let is_denied = is_elsewhere || has(before, "no key keys lever unlocks map once tracks");
        let mut exit = described(&own);
        let leads = own.iter().any(|it| it.is_any_number_of(LEADS));
        if let Some(earlier) = earlier.filter(|_| way.is_none() || is_at(&own, 0, "the this")) {
            let is_same = way.is_none() && exit.direction.is_none()
                || exit.passage == Passage::Door && exit.direction.is_none();
            exit.secret |= earlier.secret && (is_same || way.is_none());
            exit.direction = exit.direction.or(earlier.direction.filter(|_| is_same));
            if way.is_none() && exit.passage == Passage::Open {
                exit.passage = earlier.passage;
            }
        }
        let is_way_told = way.is_some()
            || is_listed
            || (leads
                && (exit.direction.is_some()
                    || earlier.is_some()
                    || own[0].is_any_number_of(LEADS)))
            || (earlier.is_some() && exit.direction.is_some())
            || (own.len() <= 4 && exit.direction.is_some());
        if is_denied || !is_way_told {
            return (Vec::new(), None);
        }
        let is_vague = exit.direction.is_none_or(|it| {
            it >= Direction::Up && (paragraph.form == Form::Quote || has(&own, "from"))
        });
        let is_told = (!is_vague || (exit.secret && has(&own, "door passage trapdoor tunnel")))
            && (way.is_some() || is_listed || earlier.is_some());
        let mut exits = Vec::from_iter((targets.is_empty() && is_told).then(|| exit.clone()));
        for target in targets {
            let to = target.map(|it| self.keys.keys[it].clone()).unwrap_or_else(|missing| {
                self.remarks.about(
                    Some(&self.keys.keys[self.from]),
                    format!("an exit leads to {missing}, which is not in the key"),
                );
                missing
            });
            exits.push(Exit { to: Some(to), ..exit.clone() });
        }
        (exits, Some(exit))
    }
}

/// Cuts a sentence where it turns from one way to another.
fn parts(words: &[Word]) -> Vec<&[Word]> {
    let has_direction = |part: &[Word]| (0..part.len()).any(|it| compass(part, it).is_some());
    let has_way = |part: &[Word]| part.iter().any(is_way);
    let has_target = |part: &[Word]| {
        part.iter().any(|it| it.link.is_some() || it.folded.starts_with(char::is_numeric))
    };
    let mut parts = Vec::new();
    let mut start = 0;
    let mut end = 0;
    let mut depth = 0;
    let is_joint = |it: &Word| {
        depth += i32::from(it.is("(")) - i32::from(it.is(")"));
        depth <= 0 && it.link.is_none() && it.is(", and while or but |")
    };
    for chunk in words.split_inclusive(is_joint) {
        let so_far = &words[start..end];
        if (has_way(chunk) && (has_way(so_far) || has_target(so_far)))
            || (has_direction(chunk) && (has_direction(so_far) || has_target(so_far)))
        {
            parts.push(so_far);
            start = end;
        }
        end += chunk.len();
    }
    parts.push(&words[start..]);
    parts
}

pub(super) fn of(
    from: usize,
    paragraphs: &[Paragraph],
    keys: &Keys,
    remarks: &mut Remarks,
) -> Vec<Exit> {
    let mut reader = Reader { keys, from, remarks };
    let mut exits: Vec<Exit> = Vec::new();
    for paragraph in paragraphs.iter().filter(|it| it.form != Form::Heading) {
        let mut earlier: Option<Exit> = None;
        let mut told = 0;
        for sentence in words::sentences(&paragraph.words) {
            let goes_on = is_at(sentence, 0, "it this leads")
                || (is_at(sentence, 0, "the") && is_at(sentence, 1, "door"));
            earlier = earlier.filter(|_| goes_on);
            for part in parts(sentence) {
                let (found, way) = reader.part(part, paragraph, earlier.as_ref());
                if let Some(last) = exits
                    .last_mut()
                    .filter(|_| goes_on && told > 0 && found.iter().all(|it| it.to.is_none()))
                {
                    merge(last, &described(part));
                } else {
                    // `It leads to area 7` completes the way that was just told of.
                    if goes_on && told > 0 && earlier.is_some() {
                        exits.pop_if(|last| {
                            last.to.is_none()
                                && found.iter().all(|it| it.direction == last.direction)
                        });
                    }
                    told = found.len();
                    exits.extend(found);
                }
                earlier = way;
            }
        }
    }
    exits
}

fn merge(exit: &mut Exit, other: &Exit) {
    exit.direction = exit.direction.or(other.direction);
    exit.feet = exit.feet.or(other.feet);
    exit.secret |= other.secret;
    if exit.passage == Passage::Open
        || (exit.passage == Passage::Door && other.passage != Passage::Open)
    {
        exit.passage = other.passage;
    }
}

/// Lists each way once in each of its areas. `told` has each area's own exits.
pub(super) fn joined(mut told: Vec<Vec<Exit>>, keys: &[Name]) -> Vec<Vec<Exit>> {
    let places: HashMap<_, _> = keys.iter().zip(0..).collect();
    let mut back = vec![Vec::new(); told.len()];
    for (exits, key) in told.iter().zip(keys) {
        for exit in exits {
            if let Some(&place) = exit.to.as_ref().and_then(|to| places.get(to)) {
                let place: usize = place;
                back[place].push(exit.reversed(key));
            }
        }
    }
    for (exits, back) in told.iter_mut().zip(back) {
        let (open_ended, led): (Vec<_>, Vec<_>) = exits.drain(..).partition(|it| it.to.is_none());
        let mut by_target = HashMap::new();
        let mut by_direction = HashMap::new();
        for exit in led.into_iter().chain(back).chain(open_ended) {
            let lone = (exits.len() == 1
                && exits[0].direction.is_none()
                && exits[0].passage == exit.passage
                && exit.secret == exits[0].secret)
                .then_some(0);
            let same = match &exit.to {
                Some(to) => by_target.get(to).copied(),
                None if exit.direction.is_none() => exits.iter().take(20).position(|it| it.secret),
                None => by_direction
                    .get(&(exit.direction, exit.secret))
                    .or(by_direction
                        .get(&(exit.direction, false))
                        .filter(|&&it: &&usize| exits[it].to.is_some()))
                    .copied()
                    .or(lone),
            };
            let place = same.unwrap_or(exits.len());
            by_target.extend(exit.to.clone().map(|to| (to, place)));
            match exits.get_mut(place) {
                Some(same) => merge(same, &exit),
                None => exits.push(exit),
            }
            by_direction.entry((exits[place].direction, exits[place].secret)).or_insert(place);
        }
    }
    // What one end alone says of a door holds at the other.
    let mut ways = Vec::new();
    for (exits, key) in told.iter().zip(keys) {
        ways.extend(
            exits.iter().filter_map(|it| Some(((it.to.clone()?, key.clone()), it.reversed(key)))),
        );
    }
    let ways: HashMap<_, _> = ways.into_iter().collect();
    for (exits, key) in told.iter_mut().zip(keys) {
        for exit in exits {
            if let Some(other) = exit.to.clone().and_then(|to| ways.get(&(key.clone(), to))) {
                merge(exit, other);
            }
        }
    }
    told
}
