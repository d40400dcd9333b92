use super::*;
use crate::content::{Blow, Condition, DamageType, Defence, Kind, Outcome, Saves};

fn reading(text: &str) -> Reading {
    read(text).unwrap_or_else(|error| panic!("{text}: {}", error.problem))
}

fn monster(figures: &str) -> Monster {
    reading(&format!("Newt {figures}")).monster
}

fn all(document: &str) -> Vec<Monster> {
    find(document).iter().map(|block| reading(&block.text).monster).collect()
}

/// Each attack's damage, with `|` between routines and `-` for none.
fn damage(monster: &Monster) -> String {
    let each = |blow: &Blow| vec![blow.damage_text().unwrap_or("-".into()); blow.times.into()];
    let routine = |blows: &Vec<Blow>| blows.iter().flat_map(each).collect::<Vec<_>>().join(" ");
    monster.attacks.iter().map(routine).collect::<Vec<_>>().join(" | ")
}

fn outline(monster: &Monster) -> String {
    format!("{}: AC {} HD {} {}", monster.name, monster.ac.unwrap(), monster.hd, damage(monster))
}

#[test]
fn every_style_gives_the_same_monster() {
    for text in [
        "Fen cat: AC 6 [13], HD 3, Att 2 × claw (1d4), 1 × bite (2d4), MV 120’ (40’), ML 9, XP 35",
        "### Fen cat\n*Wet.*\n\n**AC** 6 [13], **HD** 3, **Att** 2 × claw (1d4), 1 × bite (2d4), **MV** 120' (40'), **ML** 9, **XP** 35",
        "# Fen cat\n\n| Armour Class | 6 [13] |\n|---|---|\n| Hit Dice | 3 |\n| Attacks | 2 × claw (1d4), 1 × bite (2d4) |\n| Movement | 120’ (40’) |\n| Morale | 9 |",
        "Fen cat\r\nArmor Class: 13\r\nHit Dice: 3\r\nNo. of Attacks: 2 claws/1 bite\r\nDamage: 1d4/1d4/2d4\r\nMovement: 40'\r\nMorale: 9\r\nThey attack 2 at a time.",
        "2 Fen cat: AC 13, HD 3, #At 2 claws,\n1 bite, Dam 2d4 bite, 1d4 claw, Mv 40',\nML 9, XP 35 ea.",
        "Fen cat\nNo. Enc.: 1d6\nMovement: 120' (40')\nArmor Class: 6\nHit Dice: 3\nAttacks: 3 (2 claws, bite)\nDamage: 1d4/1d4/2d4\nMorale: 9",
        "Fen cat: HD 3; AC 6[13]; Atk 2 claws (1d4), bite (2d4); Move 12; Save 14; Morale 9; CL/XP 3/35",
        "By the pool sits a Fen cat (AC 6; MV 120'; HD 3; #AT 3; D 1–4/1–4/2–8; ML 9). It purrs.",
        "Fen cat\nA sleek hunter of the reeds\nAC 6 [13], HD 3, Att 2 × claw (1d4), 1 ×\nbite (2d4), MV 120’\n(40’), ML\n9",
        "| Name | AC | HD | Att | Dmg | MV | ML |\n|-|-|-|-|-|-|-|\n| Fen cat | 6 | 3 | 2 claws, bite | 1d4, 2d4 | 120' | 9 |",
        "Fen cat\nArmor Class: 6\nHabitat: Fens\nHit Dice: 3\nAttacks: 2 claws/1 bite (1d4/1d4/2d4)\nMove: 12\"\nMorale: 9",
        "\u{1b}[1mFen cat\u{1b}[0m AC 6, HD 3, Att 2 claws 1d4, bite 2d4, MV 120', ML 9\nOne cat in ten is a chief (AC 4, Dam 1d8, ML 10).",
        "Fen cat ac 6 hd 3 att 2 claws 1d4, bite 2d4 mv 120 ml 9",
    ] {
        let [cat] = &all(text)[..] else { panic!("not one block: {text}") };
        assert_eq!(outline(cat), "Fen cat: AC 6 HD 3 1d4 1d4 2d4", "{text}");
        assert_eq!((cat.moves[0].0, cat.morale, cat.xp()), (120, Some(9), 35), "{text}");
    }
}

#[test]
fn armour_class_is_descending_however_it_is_printed() {
    for (printed, ac) in [
        ("AC 15, HD 1", 4),
        ("AC 11, HD 1", 8),
        ("AC 10, HD 1", 10),
        ("AC 16 [3], HD 1", 3),
        ("AC –1 [20], HD 1", -1),
        ("AC 5 (14), HD 1", 5),
        ("AC 15 (11), HD 1", 4),
        ("AC 7 [12] or 5 [14], HD 1", 7),
        ("HD 1, AD 10", 9),
        ("AC 8, HP 9, LV 2", 11),
    ] {
        assert_eq!(monster(printed).ac, Some(ac), "{printed}");
    }
    assert_eq!(monster("AC: Can always be hit, HD 2").ac, None);
}

#[test]
fn hit_dice_and_hit_points() {
    for (printed, dice, points) in [
        ("HD 4 (17hp)", "4", Some(17)),
        ("HD 6 + 3*, hp 30", "6+3*", Some(30)),
        ("HD 1-1 (hp 2, 3, 5)", "1-1", None),
        ("HD ½ (1d4 HP)", "1/2", None),
        ("HD 1d4 hit points", "1/2", None),
        ("HD 1 hp", "0", Some(1)),
        ("HD 5-12", "5", None),
        ("HD 5 to 12 (8hp per HD)", "5", None),
        ("HD 3d8+1", "3+1", None),
        ("**HD** 9** (+8), **ML** 7", "9**", None),
        ("**HD 2**", "2", None),
        ("HD 2\nHP 9 ☐☐\n8 ☐☐", "2", None),
        ("HP 18", "4", Some(18)),
    ] {
        let newt = monster(&format!("AC 6, {printed}"));
        assert_eq!((&*newt.hd.to_string(), newt.hp), (dice, points), "{printed}");
    }
}

#[test]
fn damage_goes_to_the_right_attack() {
    for (printed, expected) in [
        ("Att bite 1d10", "1d10"),
        ("ATT 1D6", "1d6"),
        ("Att 1 × talons or beak (1d4)", "1d4"),
        ("Att 1 × fist (2d8 + 1d6 heat)", "2d8+1d6"),
        ("Att [2 × claw (1d8), 1 × bite (4d8)] or breath", "1d8 1d8 4d8 | -"),
        ("Att 1 × weapon (1d8 or by weapon + 1)", "1d8"),
        ("Att claw ×2 (d4) and sting (1hp)", "1d4 1d4 1"),
        ("Att 1 spear (close/near) +2 (1d6) or 1 bow (far) +2 (1d4)", "1d6 | 1d4"),
        ("#AT 3, D 2-7/3-6/3-18", "1d6+1 1d4+2 3d6"),
        ("#AT 2 claws/1 bite + hug, Dam 1d4/1d4/1d6 + 2d6 hug", "1d4 1d4 1d6"),
        (
            "#AT 2 claws/1 bite or breath/1 tail, Dam 1d4/1d4/2d8 or breath/1d6",
            "1d4 1d4 2d8 1d6 | -",
        ),
        ("#AT 1 bite or 1 sting, Dam 1d6/1d4", "1d6 | 1d4"),
        ("#AT 1 bite/1 gaze, Dam 1d10", "1d10 -"),
        ("#AT 1 touch, Dam 1d4 + 1 point Strength loss", "1d4"),
        ("#AT 1 weapon, Dam by weapon + 2", "1d6+2"),
        ("Attacks: 3 (claws, bite), Damage: 1d3, itch/1d3, itch/1d6", "1d3 1d3 1d6"),
        ("Attacks: 1 (bite, poison), Damage: 1d8", "1d8"),
        ("#AT 3 arms/1 bite, Dam 1d4x3/1d6x10", "1d4 1d4 1d4 1d6×10"),
        ("#AT1, D1-6", "1d6"),
        ("Attacks [2 × claw (1d8)] or breath", "1d8 1d8 | -"),
        ("Att none", ""),
    ] {
        assert_eq!(
            damage(&monster(&format!("AC 6, HD 2, {printed}, ML 7"))),
            expected,
            "{printed}"
        );
    }
}

#[test]
fn the_lesser_figures() {
    let newt = monster(
        "AC 14, HD 9 (+8), Dam 1d6, Mv 30' Fly 80' (10'), No. Appearing: 1d6, Wild 2d4, Lair 2d6, \
         Save As: Fighter: 4, Treasure Type: C + 1,000gp, XP 1,075",
    );
    assert_eq!(newt.moves, [(90, "".into()), (240, "flying".into())]);
    assert_eq!(newt.appearing, "1d6".parse().ok().zip("2d6".parse().ok()));
    assert_eq!((newt.thac0, newt.saves), (Some(11), Some(Saves([10, 11, 12, 13, 14]))));
    assert_eq!((&newt.treasure[..], newt.extra_gp, newt.xp), (&['C'][..], 1000, Some(1075)));
    assert_eq!(monster("AC 13, HP 9, ATK 1 bite +4 (1d6), S +1, D +2, LV 2").thac0, Some(15));
    assert_eq!(monster("AC 4, HD 1, Att 1 × mace +1 (1d6+1)").thac0, None);
}

#[test]
fn a_defence_acts_only_if_it_is_always_the_monsters_own() {
    use DamageType::{Cold, Fire, Magic, Silver};
    let only = |types: &[DamageType]| vec![Defence::OnlyHarmedBy(types.to_vec())];
    for (prose, defences) in [
        ("Hard hide: Only harmed by silver or magic.", only(&[Silver, Magic])),
        ("Newts can be hit only by +1 or better weapons.", only(&[Magic])),
        ("Special: immune to non-magical weapons", only(&[Magic])),
        ("Unharmed by all attacks except cold or fire.", only(&[Cold, Fire])),
        (
            "Immune to fire and sleep.",
            vec![Defence::Immune(Fire), Defence::Unaffected(vec![Condition::Asleep])],
        ),
        ("Elves are immune to fire.", vec![]),
        ("Immune to fire while it is wet.", vec![]),
        ("Immune to normal fire.", vec![]),
        ("Only harmed by fire, salt (a sack), or song.", vec![]),
        ("XP: 25 Newts are immune to fire.", vec![Defence::Immune(Fire)]),
    ] {
        assert_eq!(monster(&format!("AC 6, HD 2. {prose}")).defences, defences, "{prose}");
    }
}

#[test]
fn riders_follow_the_blocks_own_account() {
    let riders = |text: &str| monster(&format!("AC 6, HD 2, {text}")).attacks[0][0].riders.clone();
    assert_eq!(
        riders(
            "Att bite (1d4 + poison). Poison: Causes death in 1d4 turns (save with a +2 bonus)."
        ),
        [Outcome::Poison { modifier: 2, onset: "1d4 turns".parse().ok() }]
    );
    assert_eq!(
        riders("Att bite (1d4 + poison). Poison: Save or sneeze."),
        [Outcome::See("Poison".into())]
    );
    assert_eq!(
        riders("Att 1 touch, Dam 1d6 + energy drain (2 levels)"),
        [Outcome::Drain { levels: 2, midway: false }]
    );
    assert!(matches!(
        riders("Att 2 claws/1 bite, Dam 1d4/1d4/1d4, all plus paralysis")[..],
        [Outcome::Afflict { condition: Condition::Paralysed, .. }]
    ));
    assert_eq!(riders("Att 1 bite + gaze, Dam 1d6/petrification"), [Outcome::See("gaze".into())]);
}

#[test]
fn guesses_and_unused_words_are_reported() {
    let remarks = reading("Newt AC 15, HD 3 to 5, THAC0 17, SV F1, XP 9, ML Varies. Hums.").remarks;
    let range = Assumption::First("HD 3 to 5".into());
    assert_eq!(
        remarks.assumed,
        [Assumption::AscendingAc(15), range, Assumption::NoAttacks, Assumption::NoMorale]
    );
    assert_eq!(remarks.kept, ["HD 3 to 5", "ML Varies", "Hums."]);
}

#[test]
fn each_block_of_a_document_gets_its_own_text_and_its_familys() {
    let monsters =
        all("# Husks\n- **Undead:** Silent.\n\n## Dry husk\nAC 7, HD 1\n- Immune to cold.\n\n\
                        ## Wet husk\nIt drips.\n\nAC 6, HD 2\n\n# Olm\nAC 9, HD 1");
    let summary: Vec<_> = monsters
        .iter()
        .map(|each| {
            (
                &*each.name,
                &*each.about,
                each.kinds.contains(&Kind::Undead),
                each.defences.contains(&Defence::Immune(DamageType::Cold)),
            )
        })
        .collect();
    assert_eq!(
        summary,
        [
            ("Dry husk", "", true, true),
            ("Wet husk", "It drips.", true, false),
            ("Olm", "", false, false)
        ]
    );
}

#[test]
fn a_table_may_have_a_monster_to_a_column() {
    let table = "Iant, Giant (and Huge)\n\tGiant\tHuge\nArmor Class:\t17\t15\nHit Dice:\t4\t2\nNo. of Attacks:\t– 1 bite –\nDamage:\t2d6\t1d10";
    let read: Vec<_> = all(table).iter().map(outline).collect();
    assert_eq!(read, ["Iant, Giant: AC 2 HD 4 2d6", "Iant, Huge: AC 4 HD 2 1d10"]);
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause() {
    for (text, cause) in [
        ("AC 6, HD 1", "name before"),
        ("Newt AC 6, Att bite 1d4, ML 7", "no Hit Dice"),
        ("Newt AC 17 15 13, HD 4 2 1", "several columns"),
        ("Newt AC 6, HD 1, Att bite (1d7)", "a die has"),
        ("Newt AC 6, HD 1, Att bite (1d6, ML 7", "not closed"),
        ("Newt AC 6, HD 1; Eft AC 5, HD 2", "more than one"),
        ("Newt Armor Class 15 (hide) Hit Points 7 (2d6) Speed 30 ft.", "5e"),
        ("Newt is nice", "at least AC and HD"),
    ] {
        assert!(read(text).unwrap_err().problem.contains(cause), "{text}");
    }
    let text = "Imp AC 6, HD many, ML 7";
    assert_eq!(&text[read(text).unwrap_err().span], "HD many");
}

#[test]
fn figures_are_found_in_prose_and_a_mention_is_not_a_block() {
    let text = "Move 10 feet on, and two newts (AC 6, HD 1) attack.";
    assert_eq!(start(text), text.find("AC"));
    assert_eq!(start("The door has AC 5. A 2 HD guard may attack 3 times."), None);
}
