//! Verbs of the table's own rules: tracks, shields, carousing, presets, and a game that is data.

use super::fields::new_name;
use super::{Meaning, Reads, VERB, Verb, answer, play, solo};
use crate::campaign::action::{GearAction, HealthAction, PartyAction, TownAction, TrackChange};
use crate::campaign::{Action, Amount, Inbox};
use crate::command::args::{Args, Choice, LARGEST, Parsed, Word};
use crate::command::diagnostic::Diagnostic;
use crate::command::{FileKind, Query};
use crate::names::Name;
use crate::reports::house;
use crate::rules::creature::CreatureId;
use crate::rules::track::{Refill, Track, USAGE_DICE};
use crate::rules::{Flag, System};

pub(super) const VERBS: &[Verb] = &[
    Verb {
        name: "track",
        usage: "WHO NAME VALUE [per WHEN]",
        summary: "Keep a counter, such as luck or sanity, on anyone or on the `party`",
        details: "VALUE is `3/3`, `7`, a change such as `-2` or `+1d4`, a usage die such as `d8`, or one of `roll`, `refill` \
                  and `none`. WHEN is `day`, `rest`, `short` or `fight`. Dice can use it, as `$luck` or `$wren_luck`.",
        example: "track Hild luck 3/3 per day",
        reads: Reads::Words(track),
        ..VERB
    },
    Verb {
        name: "splinter",
        usage: "WHO",
        summary: "Give up a shield to take back the last blow, even a deadly one",
        details: "It needs the rule `shields_splinter`.",
        example: "splinter Hild",
        fits: |game| game.flags().contains(&Flag::ShieldsSplinter),
        reads: Reads::Words(|args| play(HealthAction::Splinter(args.creature("WHO")?))),
        ..VERB
    },
    Verb {
        name: "carouse",
        usage: "WHO [GP]",
        summary: "Spend a day and 1d6×100 gp in town, for as much XP and a risk of trouble",
        details: "It needs the rule `carousing`. A failed save against poison rolls on the table Carousing.",
        example: "carouse Hild 50",
        fits: |game| game.flags().contains(&Flag::Carousing),
        reads: Reads::Words(|args| {
            let who = args.creatures("WHO")?;
            play(TownAction::Carouse { who, gold: args.maybe_number(1..=1_000_000)? })
        }),
        ..VERB
    },
    Verb {
        name: "recharge",
        usage: "WHO ITEM [N]",
        summary: "Set the charges of an item; without a number, to the most that it can have",
        example: "recharge Mab wand 5",
        fits: |game| game.library().is_some(),
        reads: Reads::Words(|args| {
            let who = args.creature("WHO")?;
            let mut items = args.belongings(who);
            items.retain(|item| item.charges.is_some());
            if items.is_empty() {
                return Err(
                    args.missing(format!("{} carries nothing that has charges", args.name(who)))
                );
            }
            let item = args.stack("ITEM", items)?;
            let most = item
                .magic
                .as_ref()
                .and_then(|magic| magic.charges)
                .map(|dice| dice.most().max(0).unsigned_abs());
            let charges = args.maybe_number(0..=9999)?.or(most).ok_or_else(|| args.needs("N"))?;
            play(GearAction::Recharge { who, item, charges })
        }),
        ..VERB
    },
    Verb {
        name: "house",
        summary: "Show how this table plays: the page that `hireling house` prints",
        example: "house",
        fits: |game| !game.flags().is_empty(),
        reads: Reads::Words(|args| answer("How we play", house::lines(args.campaign))),
        ..VERB
    },
    Verb {
        name: "preset",
        usage: "NAME",
        summary: "Keep these rules under a name, to start other campaigns with",
        example: "preset Thursdays",
        fits: |game| !game.flags().is_empty(),
        reads: Reads::Text(|args| {
            Ok(Meaning::Query(Query::KeepPreset(new_name(&args.rest("NAME")?)?)))
        }),
        ..VERB
    },
    Verb {
        name: "game",
        usage: "FILE",
        summary: "Take in a newer copy of the game's file",
        details: "The name of a game that comes with the program stands for its present file. Characters keep what they have.",
        example: "game mine.ron",
        fits: |game| game.system() == System::Own,
        reads: Reads::Text(|args| match (solo::text(args, "FILE")?, args.campaign.inbox()) {
            (path, _) if path.is_empty() => Err(args.needs("FILE")),
            (_, Some(Inbox::Game(game))) => play(Action::Adopt(*game)),
            (path, _) => Ok(Meaning::Query(Query::NeedsFile(
                FileKind::Game,
                path.trim_matches(['"', '\'']).into(),
            ))),
        }),
        ..VERB
    },
];

fn track(args: &mut Args) -> Parsed<Meaning> {
    let is_party = !args.is_at_whole_name() && args.eat("party");
    let who: Vec<Option<CreatureId>> =
        if is_party { vec![None] } else { args.creatures("WHO")?.into_iter().map(Some).collect() };
    let tracks = args.state().tracks_of(who[0]);
    args.offer("NAME", || tracks.keys().map(ToString::to_string).collect());
    let typed = args.word("NAME")?;
    let mut name = Name::from(new_name(&typed)?.to_lowercase());
    args.offer("VALUE", || ["roll", "refill", "none"].map(String::from).into());
    let value = args.word("VALUE")?;
    let mut change = match &*value.text.to_lowercase() {
        "roll" | "use" => TrackChange::Use,
        "refill" | "full" => TrackChange::Refill,
        "none" | "remove" => TrackChange::Remove,
        text if text.starts_with(['+', '-', '−']) => {
            let number =
                value.part(text.chars().next().map_or(0, char::len_utf8)..value.text.len());
            let amount = match number.integer() {
                Some(_) => Amount::Fixed(number.number(0..=LARGEST)?),
                None => Amount::Dice(args.dice_in(&number)?),
            };
            TrackChange::By { sign: if text.starts_with('+') { 1 } else { -1 }, amount }
        }
        _ => TrackChange::Set(figures(&value, tracks.get(&name).copied())?),
    };
    match &mut change {
        TrackChange::Set(track) if args.eat("per") => {
            track.refill = Some(args.keyword::<Refill>("WHEN", "time to refill")?);
            track.max = track.max.or(Some(track.value));
        }
        TrackChange::Set(_) => {}
        _ => {
            name = typed.choose(
                "track",
                tracks.keys().map(|name| Choice::new(name, name.clone())).collect(),
            )?
        }
    }
    play(PartyAction::Track { who, name, change })
}

/// `3/5`, `d8`, or a value alone, which leaves the rest of a track as it is.
pub(super) fn figures(value: &Word, present: Option<Track>) -> Parsed<Track> {
    let present = present.unwrap_or_default();
    let number = |word: Word| word.number(-LARGEST..=LARGEST);
    if let Some(die) = value.text.to_lowercase().trim_start_matches('1').strip_prefix('d') {
        let sides = die.parse().ok().filter(|sides| USAGE_DICE.contains(sides));
        let sides = sides.ok_or_else(|| {
            Diagnostic::at(value.span.clone(), "a usage die is a d4, d6, d8, d10, d12 or d20")
        })?;
        return Ok(Track { is_die: true, refill: present.refill, ..Track::full(sides) });
    }
    let Some(slash) = value.text.find('/') else {
        let value = number(value.clone())?;
        return Ok(Track {
            value,
            max: present.max.map(|max| max.max(value)),
            is_die: false,
            ..present
        });
    };
    let max = number(value.part(slash + 1..value.text.len()))?;
    let value = value.part(0..slash).number(-LARGEST..=max)?;
    Ok(Track { value, max: Some(max), is_die: false, ..present })
}
