//! The Map tab, the small map, and the players' map.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};

use super::*;
use crate::store::Follower;
use crate::tui::{Theme, Watch};

const MILL: &str = "wander off
site The Mill
area 1 name=Yard
area 2 name=Wheelhouse
area 3 name=Loft
area 4 name=Hideout
way 2 north door
way 3 east from=2
way 4 east secret";

const VALE: &str = "site The Vale hexes
area 1010 terrain=forest
area 1110 terrain=hills name=Cairn
area 1011 terrain=swamp";

fn in_the_mill(more: &str) -> Screen {
    Screen::after(format!("{PARTY}\n{MILL}\n{more}").trim_end())
}

/// A row of rooms that is wider than the screen, and a column that is higher.
fn in_long_halls() -> Screen {
    let way = |key: i32, direction| format!("area {key}\nway {key} {direction} from={}", key - 1);
    let east = (2..=15).map(|key| way(key, "east"));
    let south = (16..=25).map(|key| way(key, "south"));
    Screen::after(&format!("site Halls\n{}", east.chain(south).collect::<Vec<_>>().join("\n")))
}

impl Screen {
    fn point(&mut self, kind: MouseEventKind, text: &str) -> &mut Self {
        let screen = self.text();
        let found = screen
            .lines()
            .zip(0..)
            .find_map(|(line, row)| Some((line[..line.find(text)?].chars().count() as u16, row)));
        let (column, row) = found.unwrap_or_else(|| panic!("no `{text}` in\n{screen}"));
        let mouse = MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE };
        screen::deliver(&mut self.app, Event::Mouse(mouse));
        self
    }
}

#[test]
fn the_tab_is_there_only_while_there_is_a_site() {
    let mut screen = Screen::after(PARTY);
    screen.lacks("7 Map").press("⌥7").shows("[1 Table]");
    screen.press("site Mill⏎").shows("7 Map").press("⌥7").shows("[7 Map]");
    screen
        .press("1")
        .shows("[1 Table]")
        .press("⌥27")
        .shows("[7 Map]")
        .press("^z")
        .shows("[1 Table]")
        .lacks("7 Map");
}

#[test]
fn alt_and_a_digit_opens_a_tab_from_the_pane_whose_digits_are_exits() {
    let mut screen = in_the_mill("");
    screen.press("⎋").shows("┏ 1. Yard").press("⌥1").shows("┌ 1. Yard");
    screen.press("⎋").shows("┏ 1. Yard").press("⌥7").shows("[7 Map]");
}

#[test]
fn the_map_screens() {
    let mut screen = in_the_mill("area 2 text=Damp.\ngo 2");
    insta::assert_snapshot!("small_map", screen.sized(100, 30));
    screen.shows("Map · ");

    insta::assert_snapshot!("map_tab", screen.press("⌥7").text());
    insta::assert_snapshot!("wide_map_tab", screen.sized(120, 20));
    screen.draw_at_every_size();
    (0..4).for_each(|height| {
        assert_eq!(screen.sized(120, height).lines().count(), usize::from(height))
    });
    screen.press("→Jz⇟]@").draw_at_every_size();
}

#[test]
fn the_map_reads_in_ascii() {
    let mut screen = Screen::set_up(System::Bx, MILL, "(theme: ascii)");
    let text = screen.press("⌥7").text();
    assert!(text.is_ascii());
    insta::assert_snapshot!("ascii_map_tab", text);
}

#[test]
fn an_area_is_selected_read_and_gone_to() {
    let mut screen = in_the_mill("");
    screen.press("⌥7").shows("1. Yard · the party is here").shows("secret door to 4. Hideout");
    screen.press("↑").shows("2. Wheelhouse · not visited");
    screen.press("⏎").shows("@2 Wheelhouse").shows("•1 Yard");
    screen.press("⇥").shows("3. Loft · not visited");
    screen.point(MouseEventKind::Down(MouseButton::Left), "Hideout").shows("4. Hideout · not");
    screen.press(":area 4 text=Cobwebs⏎⌥7").press("i").shows("Cobwebs");
}

#[test]
fn the_map_pans_and_comes_back_to_the_party() {
    let mut screen = in_long_halls();
    screen.press("⌥7").shows("@1 ").shows("more ↓→").lacks(" 15 ");
    screen.press("LLLLLLLL").lacks("@1 ").shows(" 15 ").shows("more ←↓");
    screen.point(MouseEventKind::ScrollDown, " 16 ").lacks(" 15 ");
    screen.press("@").shows("@1 ");
    screen.point(MouseEventKind::Down(MouseButton::Left), "    ┃").lacks("@1 ");
    screen.press(":enter Halls 25⏎").shows("@25 ");
}

#[test]
fn keys_change_the_level_and_the_site() {
    let mut screen = in_the_mill(&format!(
        "area 1 level=1\narea 5 name=Race level=2\nway 5 stairs_down\n{VALE}"
    ));
    screen.press("⌥7").shows("Map · The Vale").shows("Cairn").draw_at_every_size();
    screen.press("]").shows("The Mill · level 1").lacks("5 Race");
    screen.press("⇟").shows("The Mill · level 2").press("⏎").shows("@5 Race");
}

#[test]
fn a_door_that_is_found_or_forced_is_drawn_again() {
    let mut screen = in_the_mill("way 2 north stuck");
    screen.press("⌥7").shows("S secret").shows("× stuck");
    screen.press(":search Hild doors rolled 1⏎").lacks("S secret");
    screen.press("^z").shows("S secret");
    screen.press("door Hild north rolled 1⏎").lacks("× stuck");
}

#[test]
fn the_players_see_only_where_they_have_been() {
    let screen = in_the_mill("go 2");
    let follower = Follower::open(&screen.folder.path().join("game.ron")).unwrap();
    let mut watch = Watch::new(follower, Settings::default());
    let mut draw = |width, height| {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| _ = screen::paint(&mut watch, frame, Theme::Dark)).unwrap();
        terminal
    };
    for (width, height) in (0..12).flat_map(|width| (0..12).map(move |height| (width, height))) {
        draw(width, height);
    }
    let text = draw(80, 24).backend().to_string();
    assert!(["Hideout", "Loft", "secret"].iter().all(|secret| !text.contains(secret)), "{text}");
    insta::assert_snapshot!("players_map", text);
}
