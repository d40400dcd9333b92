use serde_json::{Value, json};

use crate::content::{Ability, Defence, Edition, Monster, Outcome, Resolves, ron_options};
use crate::import::stat_block::{Assumption, Reading, find, read, read_as};
use crate::import::{self, Source};

const QUOTED: &str = "___
> ## Reed Lurker
>*Medium monstrosity, unaligned*
> ___
> - **Armor Class** 14 (natural armor)
> - **Hit Points** 26 (4d8 + 8)
> - **Speed** 30 ft., swim 40 ft.
>___
>|STR|DEX|CON|INT|WIS|CHA|
>|:---:|:---:|:---:|:---:|:---:|:---:|
>|15 (+2)|12 (+1)|14 (+2)|3 (-4)|11 (+0)|6 (-2)|
>___
> - **Saving Throws** Con +4
> - **Challenge** 1/2 (100 XP)
> ___
> ### Actions
> ***Multiattack.*** The lurker makes three attacks: one with its beak and two with its hooks.
>
> ***Beak.*** *Melee Weapon Attack:* +4 to hit, reach 5 ft., one target. *Hit:* 6 (1d8 + 2) piercing damage plus 2 (1d4) acid damage.
>
> ***Hook.*** *Melee Weapon Attack:* +4 to hit, reach 10 ft., one target. *Hit:* 2 (1d6 - 1) slashing damage.

Reed cutters leave it eels.";

const WRAPPED: &str = "Reed Lurker
Medium monstrosity, unaligned
Armour Class 14 (natural armour)
Hit Points 26 (4d8 + 8)
Speed 30 ft., swim 40 ft.
STR\n15 (+2)\nDEX\n12 (+1)\nCON\n14 (+2)\nINT\n3 (−4)\nWIS\n11 (+0)\nCHA\n6 (−2)
Saving Throws Con +4
Challenge ½ (100 XP) Proficiency Bonus +2
ACTIONS
Multiattack. The lurker makes three attacks: one with its
Beak and two with its hooks.
Beak. Melee Weapon Attack: +4 to hit, reach 5 ft.,
one target. Hit: 6 (1d8 + 2) pierc-
ing damage plus 2 (1d4) acid damage.
41
Hook. Melee Weapon Attack: +4 to hit, reach 10 ft., one target.
Hit: 2 (1d6 −
1) slashing damage.";

const REVISED: &str = "{{monster,frame
## Reed Lurker
*Medium Monstrosity, Unaligned*
**AC** :: 14
**HP** :: 26 (4d8 + 8)
**Speed** :: 30 ft., Swim 40 ft.
| | | MOD | SAVE | | | MOD | SAVE |
|Str|15|+2|+2|Int|3|-4|-4|
|Dex|12|+1|+1|Wis|11|+0|+0|
|Con|14|+2|+4|Cha|6|-2|-2|
**CR** :: 1/2 (XP 100; PB +2)
### Actions
***Multiattack.*** The lurker makes one Beak attack and two Hook attacks.
:
***Beak.*** *Melee Attack Roll:* +4, reach 5 ft. *Hit:* 6 (1d8 + 2) Piercing damage plus 2 (1d4) Acid damage.
:
***Hook.*** *Melee Attack Roll:* +4, reach 10 ft. *Hit:* 2 (1d6 - 1) Slashing damage.
}}
Reed cutters leave it eels.";

const FENCED: &str = "```statblock
name: Reed Lurker
size: Medium
type: monstrosity
ac: 14
hp: 26
hit_dice: 4d8 + 8
speed: 30 ft., swim 40 ft.
stats: [15, 12, 14, 3, 11, 6]
saves:
  - constitution: 4
cr: 1/2
actions:
  - name: Multiattack
    desc: The lurker makes one beak attack and two hook attacks.
  - name: Beak
    desc: 'Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 6 (1d8 + 2) piercing damage plus 2 (1d4) acid damage.'
  - [Hook, 'Melee Weapon Attack: +4 to hit, reach 10 ft., one target. Hit: 2 (1d6 - 1) slashing damage.']
```";

const FIGURES: &str = "Newt ¶ Armor Class 12 ¶ Hit Points 9 (2d8) ¶ Speed 20 ft. ¶ \
    STR DEX CON INT WIS CHA ¶ 10 11 12 13 14 15 ¶ Challenge 1";
const BITE: &str =
    "Bite. Melee Weapon Attack: +3 to hit, reach 5 ft., one target. Hit: 3 (1d6) piercing damage";

fn reading(text: &str) -> Reading {
    read(text).unwrap_or_else(|error| panic!("{text}: {}", error.problem))
}

fn newt(more: &str) -> Reading {
    reading(&format!("{FIGURES} ¶ {more}"))
}

fn parsed<T: serde::de::DeserializeOwned>(ron: &str) -> T {
    ron_options().from_str(ron).unwrap()
}

fn routines(monster: &Monster) -> Vec<String> {
    let typed = |blows: &Vec<_>| {
        blows.iter().map(crate::content::Blow::as_typed).collect::<Vec<_>>().join(", ")
    };
    monster.attacks.iter().map(typed).collect()
}

#[test]
fn every_style_gives_the_same_monster() {
    let one_line = WRAPPED.replace("-\n", "").replace("41\n", "").replace('\n', " ");
    for text in [QUOTED, WRAPPED, REVISED, FENCED, &one_line] {
        let found = find(text);
        assert_eq!(found.len(), 1, "{text}");
        let Reading { monster, remarks } = reading(&found[0].text);
        let block = monster.block.clone().unwrap();
        let scores = Ability::BODY_FIRST.map(|it| block.scores[it]);
        assert_eq!(
            json!([
                monster.name,
                monster.ac,
                monster.hp,
                monster.moves,
                block.cr,
                block.kind,
                scores,
                block.saves
            ]),
            json!(["Reed Lurker", 14, 26, [[30, ""], [40, "swimming"]], "1/2", "monstrosity", [15, 12, 14, 3, 11, 6], {"con": 4}]),
            "{text}"
        );
        let usual = "beak +4 1d8+2 piercing 1d4 acid, hook x2 +4 1d6-1 slashing";
        assert_eq!(routines(&monster)[0], usual, "{text}");
        assert_eq!(remarks, Default::default(), "{text}");
        assert_eq!(monster.coverage().resolves, Resolves::All);
    }
}

#[test]
fn a_document_may_mix_editions() {
    let found = find(&format!(
        "Eft: AC 6, HD 1\n\n{QUOTED}\n\n# Toad\nAC 7, HD 2\n\n{WRAPPED}\nAsp\nAC 8, HD 1"
    ));
    let read: Vec<_> =
        found.iter().map(|it| (it.line_number, reading(&it.text).monster.ac)).collect();
    assert_eq!(read, [(1, Some(6)), (7, Some(14)), (28, Some(7)), (32, Some(14)), (60, Some(8))]);
}

#[test]
fn a_rider_is_played_or_kept_as_text() {
    let save = "the target must succeed on a DC 12 Constitution saving throw or";
    let again = "The target can repeat the saving throw at the end of each of its turns, ending the effect on itself on a success.";
    for (rider, outcomes, is_kept) in [
        (
            format!(", and {save} take 7 (2d6) poison damage."),
            r#"[Harm(dice: "2d6", harms: [poison], save: con, dc: 12)]"#,
            false,
        ),
        (
            format!(", and {save} be poisoned for 1 minute. {again}"),
            r#"[SaveWith(stat: "con", dc: 12, failed: [ApplyWith(name: "poisoned", lasts: "10 rounds", repeat: con)])]"#,
            false,
        ),
        (
            ", and the target is grappled (escape DC 11).".into(),
            r#"[ApplyWith(name: "grappled", bond: grip)]"#,
            true,
        ),
        (format!(". If it is wet, {save} be knocked prone."), "[]", true),
        (format!(", and {save} be blinded until it washes."), "[]", true),
        (" plus 3 (1d6) cold damage if the newt is under water.".into(), "[]", true),
        (
            ", or 4 (1d8) piercing damage in spring, plus 2 (1d4) cold damage.".into(),
            r#"[Harm(dice: "1d4", harms: [cold])]"#,
            true,
        ),
    ] {
        let monster = newt(&format!("Actions ¶ {BITE}{rider}")).monster;
        assert_eq!(monster.attacks[0][0].riders, parsed::<Vec<Outcome>>(outcomes), "{rider}");
        assert_eq!(monster.coverage().left.contains(&rider), is_kept, "{rider}");
    }
}

#[test]
fn an_area_has_its_span_its_save_and_its_recharge() {
    for text in [
        "The newt coughs up a 15-foot cone of brine. Each creature in that area must make a DC 13 Dexterity \
         saving throw, taking 14 (4d6) cold damage on a failed save, or half as much damage on a successful one.",
        "Dexterity Saving Throw: DC 13, each creature in a 15-foot Cone. Failure: 14 (4d6) Cold damage. Success: Half damage.",
    ] {
        let Reading { monster, remarks } = newt(&format!("Actions ¶ Brine (Recharge 5–6): {text}"));
        let brine = r#"(name: "brine", by: Breath(span: 15), recharge: 5, chance: (1, 1),
            riders: [Harm(dice: "4d6", harms: [cold], save: dex, dc: 13, half: true)])"#;
        assert_eq!(monster.attacks, [[parsed::<crate::content::Blow>(brine)]]);
        assert_eq!(remarks, Default::default());
    }
}

#[test]
fn a_multiattack_gives_its_choices_and_is_kept_where_it_says_more() {
    let dart = "Dart. Melee or Ranged Weapon Attack: +2 to hit, reach 5 ft. or range 20/60 ft., one target. Hit: 2 (1d4) piercing damage.";
    for (text, expected, is_kept) in [
        ("two bite attacks or three ranged attacks", &["bite x2", "thrown dart x3"][..], false),
        ("two attacks, only one of which can be a bite", &["dart +2 1d4 piercing, bite +3"], true),
        ("three attacks: one with its bite and two with its tail", &["bite +3", "dart +2"], true),
        ("1d4 bite attacks", &["bite +3"], true),
    ] {
        let read =
            newt(&format!("Actions ¶ Multiattack. The newt makes {text}. ¶ {BITE}. ¶ {dart}"));
        for (routine, start) in routines(&read.monster).iter().zip(expected) {
            assert!(routine.starts_with(start), "{text}: {routine}");
        }
        assert_eq!(read.remarks.kept == ["Multiattack"], is_kept, "{text}");
    }
}

#[test]
fn a_proviso_limits_only_the_defences_that_it_is_about() {
    let read = newt(
        "Damage Vulnerabilities fire, cold while dry ¶ Damage Resistances acid, piercing, and slashing from \
         nonmagical attacks that aren’t silvered ¶ Condition Immunities paralysed, prone",
    );
    let expected = r#"[Takes(double, [fire], []), Takes(half, [acid], []),
        Takes(half, [piercing, slashing], [magic, silver]), ProofAgainst(["paralyzed", "prone"])]"#;
    assert_eq!(read.monster.defences, parsed::<Vec<Defence>>(expected));
    assert_eq!(read.remarks.kept, ["Damage Vulnerabilities"]);
}

#[test]
fn a_caster_has_its_dc_slots_and_spells() {
    let figures = |text: &str| -> Value {
        let monster = newt(text).monster;
        let block = monster.block.unwrap();
        json!([
            block.dc,
            block.caster_level,
            block.casts,
            block.slots,
            block.at_will,
            monster.spells
        ])
    };
    let prepared = "Spellcasting. The newt is a 3rd-level spellcaster. Its spellcasting ability is ¶ Wisdom (spell save DC 12). \
        ¶ Cantrips (at will): light ¶ 1st level (4 slots): bless, cure ¶ wounds ¶ 2nd level (2 slots): aid ¶ Slimy. It is.";
    assert_eq!(
        figures(prepared),
        json!([12, 3, "wis", [4, 2], [], ["light", "bless", "cure wounds", "aid"]])
    );
    let innate = "Innate Spellcasting. Spell save DC 11. ¶ At will: blur (self only, at night) ¶ 2/day each: sleep";
    assert_eq!(figures(innate), json!([11, 0, null, [], ["blur"], ["blur", "sleep", "sleep"]]));
}

#[test]
fn a_legendary_action_does_not_hide_what_is_left_of_the_attack_that_it_makes() {
    let monster = newt(&format!(
        "Legendary Resistance (2/Day). If the newt fails a saving throw, it can choose to succeed instead. ¶ Actions ¶ \
         {BITE}. It stings. ¶ Legendary Actions ¶ The newt can take 2 legendary actions. ¶ \
         Bite (Costs 2 Actions). The newt makes one bite attack. ¶ Dive. The newt swims off."
    ))
    .monster;
    let block = monster.block.clone().unwrap();
    assert_eq!((block.legendary_actions, block.legendary_resistance), (2, 2));
    let uses: Vec<_> = monster.features.iter().map(|it| (it.cost, it.does[0].clone())).collect();
    assert_eq!(uses, [(2, Outcome::Strike("bite".into())), (1, Outcome::See("Dive".into()))]);
    assert_eq!(monster.rulings().map(|it| &*it.1).collect::<Vec<_>>(), ["Bite", "Dive"]);
}

#[test]
fn figures_that_disagree_are_reported() {
    let text = FIGURES.replace("Class 12", "Class 12 (14 with shield)");
    let text = text.replace("10 11 12 13 14 15", "10 (+0) 11 (+3) 12 (+1) 13 (+1) 14 (+2) 15 (+2)");
    let read = reading(&format!("{text} ¶ {}.", BITE.replace("3 (1d6)", "9 (1d6)")));
    let expected = [
        Assumption::First("Armor Class 12 (14 with shield)".into()),
        Assumption::ScoreOverModifier(Ability::Dex),
        Assumption::DiceOverAverage("Bite".into()),
    ];
    assert_eq!(read.remarks.assumed, expected);
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause() {
    let whole = format!("{FIGURES} ¶ {BITE}.");
    for (right, wrong, cause) in [
        ("Newt ¶ ", "", "name before"),
        (" 15 ", " ", "six scores"),
        ("Challenge 1", "Challenge 1/3", "no challenge rating"),
        ("Challenge 1", "", "has no challenge"),
        ("20 ft.", "6 m", "in feet"),
        ("9 (2d8)", "5 + 5 for each level", "write hit points"),
        ("Class 12", "Class 12 + PB", "one number"),
        ("1d6", "1d7", "in `Bite`, write the damage"),
        ("Bite.", "Slimy. It is wet, and has a", "`Slimy` runs on into an attack"),
        ("Hit: ", "", "in `Bite`, write the attack"),
    ] {
        let problem = read(&whole.replace(right, wrong)).unwrap_err().problem;
        assert!(problem.contains(cause), "{wrong}: {problem}");
    }
    let fence = find("```statblock\nmonster: Newt\n```");
    assert!(read(&fence[0].text).unwrap_err().problem.contains("no `ac`"));
}

#[test]
fn a_block_of_the_other_edition_is_refused() {
    assert!(read_as(FIGURES, Edition::Modern).is_ok());
    assert!(read_as(FIGURES, Edition::OldSchool).unwrap_err().problem.contains("--preset srd"));
    assert!(read_as("Eft AC 6, HD 1", Edition::Modern).unwrap_err().problem.contains("old-school"));
}

#[test]
fn an_adventure_keeps_its_blocks_and_its_areas() {
    for text in [
        format!(
            "# Fen\n\n## 1. Bank\n\nMud.\n\n{QUOTED}\n\n## 2. Pool\n\nThree reed lurkers wait here."
        ),
        format!("1. Bank\nMud.\n\n{WRAPPED}\n\n2. Pool\nThree reed lurkers wait here."),
    ] {
        let adventure =
            import::adventure(&[Source { name: "Fen".into(), text }], "Fen", Default::default())
                .unwrap();
        let groups: Vec<_> =
            adventure.areas.iter().map(|it| json!([it.read_aloud, it.monsters])).collect();
        let group = |count| json!(["", [{"name": "Reed Lurker", "count": count}]]);
        assert_eq!(groups, [group("1"), group("3")]);
        assert_eq!(adventure.monsters[0].attacks.len(), 3);
    }
}
