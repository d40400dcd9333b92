//! Users' packs: RON files in their data folder that add to the library.

use std::fs;
use std::path::Path;

use super::error::Fault;
use super::home::Home;
use super::text::{self, USER_FILE_LIMIT};
use super::{StoreError, format, platform};
use crate::content::{Listing, Pack};

/// The entries of every pack that can be read, in the order of the files' names, and a complaint for each fault.
pub(crate) fn load(home: &Home) -> (Vec<Listing>, Vec<StoreError>) {
    let mut files: Vec<_> = fs::read_dir(home.packs_folder())
        .into_iter()
        .flatten()
        .flatten()
        .map(|file| file.path())
        .collect();
    files.retain(|file| platform::is_ron_file(file));
    files.sort();
    let mut listings = Vec::new();
    let mut complaints = Vec::new();
    for file in files {
        match read(&file, &mut complaints) {
            Ok(read) => listings.extend(read),
            Err(complaint) => complaints.push(complaint),
        }
    }
    (listings, complaints)
}

fn read(file: &Path, complaints: &mut Vec<StoreError>) -> Result<Vec<Listing>, StoreError> {
    let text = text::read(file, USER_FILE_LIMIT)?;
    let fault = |line, problem, advice: &str| {
        Fault::Damaged { path: file.to_owned(), line, problem, advice: advice.into() }.into()
    };
    let pack: Pack = format::parse(&text).map_err(|error| {
        let line = error.span.end.line;
        fault(
            line,
            text::with_cause(error.code.to_string(), &text, line),
            ", and this pack is left out",
        )
    })?;
    let mut listings = pack.into_listings();
    listings.retain(|listing| {
        let Some(flaw) = listing.flaw() else { return true };
        let line = text
            .lines()
            .position(|line| line.contains(&format!("\"{}\"", listing.name())))
            .map_or(1, |index| index + 1);
        complaints.push(fault(
            line,
            format!("in `{}`, {flaw}", listing.name()),
            ", and that entry is left out",
        ));
        false
    });
    Ok(listings)
}
