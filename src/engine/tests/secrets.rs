//! A marker is planted in every kind of secret, and must not reach the players however the game goes on.

use std::time::SystemTime;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::Table;
use super::random_play::{PARTY, line};
use crate::campaign::event::{FightEvent, Invocation};
use crate::campaign::players::PlayerView;
use crate::campaign::{Event, Inbox};
use crate::engine::run;
use crate::reports::{chronicle, summary};
use crate::rules::System;
use crate::tables;

/// In every secret that only a command which spells it out may disclose.
const MARKER: &str = "canary";
/// The names of two hidden creatures, which are disclosed by fighting too.
const LURKER: &str = "lurker";

const SECRETS: &str = r#"secret note canary typo | fix 6 note canary mended
secret 1d6 # canary roll | secret ask Is the canary there? | secret scene canary scene
secret thread canary thread | secret npc canary npc | secret clock 6 canary clock | tension 6
secret timer 2 turns canary timer | secret condition Hild canary-curse 3 turns hit=-1 | secret condition Pip canary-mark
secret set Osric notes="canary notes" languages=canary-tongue | secret rename Hild Hildcanary
secret give Hild "canary idol" value=50, 3 torches name=canary-torch, sword +1 name=canary-blade, oil
secret give Osric rations name=canary-food, potion of healing name=canary-potion | secret equip Hild canary-blade
secret item Hild dagger name=canary-dagger note="canary note" | secret item Mab wand note="canary word"
secret give Wick "canary key" | secret drop Wick canary key | give Pip sword +2 name=canary-sword identified=no
secret retainer Lurker thief notes="canary spy" gear="garlic name=canary-garlic"
secret monster Lurker beast AC 9, HD 1, Att 1 × bite (1d2), ML 9 | secret spawn lurker beast
force site Mill | way 2 north locked | way 3 east secret | area 1 name=canary-hall text="canary text" note="canary note"
area 2 name=canary-loft text=canary treasure="1 canary-ring" monsters=orc | area 9 aloud=canary | mark canary mark | way 9 secret from=8
page Canary-page canary | page Open open %%canary%% | reveal Open | page Open canary | secret write canary {d6} | secret session canary
secret timer every 2 days canary market | secret weather canary rain | secret force stash Hild canary idol
secret force build Hild moat cost=0 name=canary-moat | secret force research Mab item canary orb cost=0 days=1"#;

/// Commands that handle secrets without naming them, and which random words seldom find.
const PROBES: [&str; 29] = [
    "scene next",
    "ask Is it so?",
    "reroll 1",
    "table open",
    "tick 1 clock",
    "close thread",
    "xp 300",
    "split",
    "cash",
    "turn 4",
    "day",
    "end",
    "delve",
    "encounter",
    "light torch",
    "drop Hild all",
    "take",
    "hand Osric Mab all",
    "use Osric potion",
    "shoot Hild goblin with oil",
    "spawn 3 goblin",
    "attack all",
    "damage all 3 source=breath",
    "wages",
    "enter",
    "go north",
    "go back",
    "meet",
    "listen",
];

/// Another game takes those of the secrets that it has the verbs for.
fn table_with_secrets(system: System, seed: u64) -> Table {
    let mut table = Table::of(system, seed.into());
    if system == System::Bx {
        table.play(PARTY);
        table.play(SECRETS);
    } else {
        table.play("pc Hild | pc Osric | pc Mab | pc Pip | pc Wick");
        table.play_what_it_can(SECRETS);
        if system == System::Fifth && seed.is_multiple_of(2) {
            table.play("rule srd on | rule death_saves on | rule concentration on");
        }
    }
    for (line, name, rows) in [
        ("secret import file", "Hidden", "1 canary: 1d4 orcs\n2 canary 2d6"),
        ("import file", "Open", "1 see [[Hidden]]\n2 nothing"),
    ] {
        table
            .campaign
            .set_inbox(Some(Inbox::Tables(tables::read_with_remarks(rows, name).unwrap())));
        table.play(line);
    }
    table.campaign.set_inbox(None);
    table.play_what_it_can("secret wander table Hidden | wander on mod=3 | secret table Hidden");
    table
}

fn is_fighting(
    event: &Event,
    lurkers: impl Fn(&crate::rules::creature::CreatureId) -> bool,
) -> bool {
    matches!(event, Event::Fight(FightEvent::Attacked { .. }) | Event::Invoked(Invocation { .. }))
        && event.mentions().participants.iter().any(lurkers)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(14), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_marker_reaches_the_players(
        seed in any::<u64>(),
        system in prop::sample::select(&[System::Bx, System::Bx, System::Knave, System::Fifth, System::Fifth, System::Own]),
        commands in prop::collection::vec((any::<Index>(), prop::collection::vec(any::<Index>(), 0..3), any::<bool>()), 100),
    ) {
        let mut table = table_with_secrets(system, seed);
        let planted = table.campaign.entries();
        for (choice, words, is_probe) in commands {
            let line = if is_probe { format!("force {}", choice.get(&PROBES)) } else { line(&table, choice, &words) };
            // These would publish a secret on purpose, or take the secrets back.
            let discloses = ["identify", "identified", "reveal open", "treasure here", "keep", "undo", "fix", MARKER, LURKER].iter().any(|word| line.to_lowercase().contains(word));
            if !discloses {
                _ = run(&mut table.campaign, &line, SystemTime::UNIX_EPOCH);
            }
        }
        let played = || table.campaign.journal().standing().filter(|entry| entry.n > planted);
        let lurker_was_seen = played().any(|entry| {
            let is_lurker = |who: &_| entry.names.of(*who).to_lowercase().contains(LURKER);
            entry.named.iter().any(is_lurker) || entry.events.iter().any(|event| is_fighting(event, is_lurker))
        });

        let view = PlayerView::of(&table.campaign, |_| ());
        let whole = crate::content::ron_options().to_string(&view).unwrap();
        for text in [whole, chronicle::for_players(&view), summary::json_for_players(&view).to_string()] {
            let text = text.to_lowercase();
            for marker in [MARKER].into_iter().chain((!lurker_was_seen).then_some(LURKER)) {
                let leak = text.find(marker).map(|at| &text[text.floor_char_boundary(at.saturating_sub(300))..at]);
                prop_assert_eq!(leak, None, "{} follows, after {:?}", marker, played().map(|entry| &entry.command).collect::<Vec<_>>());
            }
        }
        prop_assert!(view.journal.len() > 10, "the players saw too little for this to show anything");
        prop_assert!(chronicle::for_referee(&table.campaign, |_| ()).matches(MARKER).count() > 20);
    }
}
