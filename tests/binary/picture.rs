//! The README's picture is the real screen. `docs/make-screen` draws it afresh.

use std::fmt::Write;
use std::fs;

use vt100::{Cell, Color};

use crate::home::Home;
use crate::pty::Pty;

const PICTURE: &str = "docs/screen.svg";
const COLUMNS: u16 = 100;
const ROWS: u16 = 30;
const CELL: (u16, u16) = (9, 17);
const INK: &str = "#d8dee9";
const PALETTE: [&str; 7] =
    ["#3b4252", "#f07178", "#a3d98c", "#ebcb8b", "#81a1c1", "#d7a0e8", "#7fd4e4"];

fn style(cell: &Cell) -> String {
    let colour = if let Color::Idx(index) = cell.fgcolor() {
        PALETTE.get(usize::from(index)).unwrap_or(&INK)
    } else {
        INK
    };
    let weight = if cell.bold() { r#" font-weight="bold""# } else { "" };
    format!(r#"fill="{colour}"{weight}{}"#, if cell.dim() { r#" opacity=".6""# } else { "" })
}

fn svg(screen: &vt100::Screen) -> Result<String, std::fmt::Error> {
    let width = (COLUMNS + 2) * CELL.0;
    let height = (ROWS + 1) * CELL.1;
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" font-size=\"15\" \
         font-family=\"'DejaVu Sans Mono',Menlo,Consolas,monospace\">\n\
         <rect width=\"{width}\" height=\"{height}\" rx=\"8\" fill=\"#1b1f27\"/>\n"
    );
    for row in 0..ROWS {
        let cells = (0..COLUMNS).filter_map(|column| Some((column, screen.cell(row, column)?)));
        let inked: Vec<_> = cells.filter(|(_, cell)| !cell.contents().trim().is_empty()).collect();
        // Each run is placed by itself, so the columns hold whatever font the reader has.
        for run in
            inked.chunk_by(|left, right| left.0 + 1 == right.0 && style(left.1) == style(right.1))
        {
            let text = run
                .iter()
                .map(|(_, cell)| cell.contents())
                .collect::<String>()
                .replace('&', "&amp;")
                .replace('<', "&lt;");
            let x = (run[0].0 + 1) * CELL.0;
            let y = (row + 1) * CELL.1 + 4;
            let length = run.len() * usize::from(CELL.0);
            writeln!(
                svg,
                r#"<text x="{x}" y="{y}" textLength="{length}" {}>{text}</text>"#,
                style(run[0].1)
            )?;
        }
    }
    Ok(svg + "</svg>\n")
}

#[test]
fn the_picture_is_current() {
    let home = Home::new();
    let mut pty = Pty::start(&home, &["play", "--demo"]);
    pty.send("", "F1 help");

    pty.send("go south\r", "Four skeletons");
    pty.send("2d6+1×10", "mean 80   ▂▃▅▆▇█▇▆▅▃▂");
    let drawn = svg(&pty.screen()).expect("it is drawn");
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        fs::write(PICTURE, &drawn).expect("it is written");
    }
    assert!(fs::read_to_string(PICTURE).is_ok_and(|kept| kept == drawn), "run docs/make-screen");
}
