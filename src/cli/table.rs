//! `hireling table`

use std::path::Path;

use serde_json::{Value, json};

use super::{Failure, Output, warn};
use crate::names::{fit, fold, listing, suggestion};
use crate::narration::markup::{Line, Role};
use crate::narration::tables as wording;
use crate::random::{Engine, Seed, Source, Stream, TypedFaces};
use crate::store::{self, table_files};
use crate::tables::{self, Decks, Draw, How, Reading, RollError, Table};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A file of tables (Markdown, HTML, CSV, TSV, RON, Foundry's JSON or plain text), a folder of them, or a built-in table's name
    #[arg(value_name = "FILE|FOLDER|NAME", required = true)]
    words: Vec<String>,
    /// Which table of the file [default: the first; with --rows, all]
    #[arg(long, value_name = "TABLE")]
    name: Option<String>,
    /// Show how it was read, with each row's chance, and roll nothing
    #[arg(long)]
    rows: bool,
    /// Add to the roll; a total outside the table takes the nearest end
    #[arg(long = "mod", value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    modifier: i64,
    /// Roll for this column alone
    #[arg(long, value_name = "HEADING", conflicts_with = "each")]
    column: Option<String>,
    /// Roll once for each column
    #[arg(long)]
    each: bool,
    /// Draw without replacement, shuffling only when every row is out
    #[arg(long, conflicts_with = "modifier")]
    deck: bool,
    /// Roll this many times from one stream, a line a roll
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    times: u64,
    /// Faces read from real dice, in the order needed; all must be used
    #[arg(long, value_name = "F,F…", allow_hyphen_values = true, value_parser = super::roll::parse_faces)]
    faces: Option<TypedFaces>,
    /// The master seed, from 0 to 2^128 - 1 [default: one from the operating system]
    #[arg(long, value_name = "N")]
    seed: Option<Seed>,
    /// Print JSON, an object a line
    #[arg(long)]
    json: bool,
}

impl Arguments {
    fn how(&self) -> How {
        let how = How::default().modifier(self.modifier);
        let how = if self.deck { how.without_replacement() } else { how };
        match &self.column {
            Some(heading) => how.column(heading),
            None if self.each => how.each_column(),
            None => how,
        }
    }
}

pub(super) fn run(arguments: Arguments, out: &mut Output) -> Result<(), Failure> {
    let target = arguments.words.join(" ");
    let built_in: Vec<_> = tables::built_in().iter().collect();
    let mut reading = if is_path(&target) {
        table_files::read(Path::new(&target)).map_err(Failure::saying)?
    } else {
        Reading::default()
    };
    reading.keep_apart_from(&[]);
    reading.check_links(&built_in);
    let Reading { tables: own, remarks, .. } = reading;
    if arguments.rows {
        remarks.iter().for_each(warn);
    } else {
        _ = Output::errors().lines(&wording::remarks(&remarks, "--rows shows all"));
    }
    let chosen = match &arguments.name {
        None if own.is_empty() => {
            vec![find(&target, tables::built_in(), "no file or built-in table")?]
        }
        None if !arguments.rows && own.len() > 1 && Path::new(&target).is_dir() => {
            let names: Vec<_> = own.iter().map(Table::name).collect();
            return Err(Failure::saying(format!(
                "say which table with --name: {}",
                listing(&names)
            )));
        }
        None => own.iter().collect(),
        Some(_) if own.is_empty() => {
            return Err(Failure::saying(format!(
                "--name picks a table from a file, and there is no file `{target}`"
            )));
        }
        Some(name) => vec![find(name, &own, "no table in the file")?],
    };
    if arguments.rows {
        return print_rows(&chosen, &remarks, arguments.json, out);
    }
    let shelf: Vec<_> = own.iter().chain(built_in).collect();
    let roll = |decks: &mut Decks, source: &mut dyn Source| {
        deal(chosen[0], &arguments.how(), &shelf, decks, source)
    };
    let mut source: Box<dyn Source> = match &arguments.faces {
        Some(faces) => {
            // A trial first, so that nothing is printed unless the faces fit exactly.
            check_faces(roll, faces.clone(), arguments.times)?;
            Box::new(faces.clone())
        }
        None => {
            let seed = arguments.seed.map_or_else(store::fresh_seed, Ok)?;
            Box::new(Stream::new(seed, Engine::default(), "tables"))
        }
    };
    let mut decks = Decks::default();
    for _ in 0..arguments.times {
        let (draw, shuffled) = roll(&mut decks, &mut *source)?;
        shuffled.iter().for_each(|name| warn(format!("`{name}` ran out, and was shuffled")));
        match (arguments.json, arguments.times) {
            (true, _) => out.json(&draw_json(&draw))?,
            (false, 1) => out.lines(&wording::draw(&draw))?,
            (false, _) => out.lines(&[Line::of(Role::Plain, draw.text())])?,
        }
    }
    Ok(())
}

/// One result, and the decks that had to be shuffled for it. With no campaign, nobody else could shuffle them.
fn deal(
    table: &Table,
    how: &How,
    shelf: &[&Table],
    decks: &mut Decks,
    source: &mut dyn Source,
) -> Result<(Draw, Vec<String>), RollError> {
    let mut shuffled = Vec::new();
    loop {
        match table.roll_from(decks, how.clone(), shelf, source) {
            Ok(draw) => {
                decks.record(&draw);
                return Ok((draw, shuffled));
            }
            Err(error) => match error.empty_deck().filter(|name| decks.drawn(name).is_some()) {
                Some(name) => {
                    decks.shuffle(name);
                    shuffled.push(name.to_owned());
                }
                None => return Err(error),
            },
        }
    }
}

/// A folder never hides a built-in table of the same name.
fn is_path(target: &str) -> bool {
    let path = Path::new(target);
    let is_built_in = || tables::built_in().iter().any(|table| fold(table.name()) == fold(target));
    target.contains(std::path::is_separator)
        || path.extension().is_some()
        || path.exists() && !(path.is_dir() && is_built_in())
}

fn find<'a>(typed: &str, tables: &'a [Table], none: &str) -> Result<&'a Table, Failure> {
    let wanted = fold(typed);
    let fits: Vec<_> =
        tables.iter().filter_map(|it| Some((fit(&wanted, &fold(it.name()))?, it))).collect();
    let best = fits.iter().map(|(fit, _)| *fit).min();
    let found: Vec<_> =
        fits.iter().filter(|(fit, _)| Some(*fit) == best).map(|(_, table)| *table).collect();
    match found[..] {
        [table] => Ok(table),
        [] => {
            let names: Vec<_> = tables.iter().map(Table::name).collect();
            Err(Failure::saying(format!("{none} is called `{typed}`{}", suggestion(typed, &names))))
        }
        _ => {
            let names: Vec<_> = found.iter().map(|table| table.name()).collect();
            Err(Failure::saying(format!("`{typed}` could be {}; type more of it", listing(&names))))
        }
    }
}

fn check_faces(
    roll: impl Fn(&mut Decks, &mut dyn Source) -> Result<(Draw, Vec<String>), RollError>,
    mut faces: TypedFaces,
    times: u64,
) -> Result<(), Failure> {
    let mut decks = Decks::default();
    for _ in 0..times {
        roll(&mut decks, &mut faces)
            .map_err(|error| super::roll::misfit(&error, error.draw_error()))?;
    }
    super::roll::refuse_spare(&faces)
}

fn print_rows(
    tables: &[&Table],
    remarks: &[String],
    as_json: bool,
    out: &mut Output,
) -> Result<(), Failure> {
    if as_json {
        return out.json(
            &json!({ "tables": tables.iter().map(|table| table_json(table)).collect::<Vec<_>>(), "remarks": remarks }),
        );
    }
    let pages: Vec<_> =
        tables.iter().map(|table| wording::page(table, &Decks::default())).collect();
    out.lines(&pages.join(&Line::new()))
}

fn table_json(table: &Table) -> Value {
    let rows = table.rows().iter().zip(table.chances()).map(|(row, chance)| {
        json!({
            "min": row.min(),
            "max": row.max(),
            "text": row.text(),
            "texts": row.texts(),
            "chance": chance.probability(),
        })
    });
    let rows: Vec<_> = rows.collect();
    json!({ "name": table.name(), "dice": table.dice(), "columns": table.columns(), "deck": table.is_deck(), "rows": rows })
}

fn draw_json(draw: &Draw) -> Value {
    let parts: Vec<_> =
        draw.parts().iter().map(|part| json!({ "label": part.label, "text": part.text })).collect();
    let faces: Vec<_> = draw.faces().map(|(_, face)| face.value).collect();
    json!({ "table": draw.table(), "text": draw.text(), "parts": parts, "faces": faces })
}
