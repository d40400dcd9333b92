//! Four characters against six goblins, from the program's start to its answer: `cargo bench --bench forecast`.

use std::error::Error;
use std::process::Command;
use std::time::Instant;

use hireling::campaign::Setup;
use hireling::random::Seed;
use hireling::rules::System;
use hireling::store::{self, Session};

const SAMPLES: usize = 11;
const BX: &str = "pc Hild fighter gear=kit gp=150; pc Osric cleric gear=kit gp=150; pc Wick thief gear=kit gp=150; \
    pc Mab magic-user gear=kit gp=150";
const KNAVE: &str = "pc Wren; pc Tam; pc Odo; pc Nell";

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    for (system, party, place) in [
        (System::Bx, BX, "width open"),
        (System::Bx, BX, "width 10"),
        (System::Knave, KNAVE, "width open"),
    ] {
        let path = folder.path().join(format!("{system} {place}.ron"));
        let mut setup = Setup::new("Goblins", Seed::new(1));
        setup.system = system;
        store::create(&path, setup)?;
        let mut session = Session::open(&path)?;
        party
            .split(';')
            .chain([place, "spawn 6 goblin"])
            .try_for_each(|line| session.run(line).map(drop))?;
        session.close()?;
        let mut times = Vec::new();
        for _ in 0..SAMPLES {
            let started = Instant::now();
            let output =
                Command::new(env!("CARGO_BIN_EXE_hireling")).arg("forecast").arg(&path).output()?;
            times.push(
                output.status.success().then(|| started.elapsed()).ok_or("the forecast failed")?,
            );
        }
        times.sort();
        println!("{system}, {place}: {:.0?}", times[SAMPLES / 2]);
    }
    Ok(())
}
