//! Times hireling against other libraries, case by case. Each suite is a module and a `Suite`.

mod odds;
mod roll;
mod timing;

use std::error::Error;
use std::io::{self, Write};

use clap::{Parser, ValueEnum};

use timing::Comparison;

type Outcome<T> = Result<T, Box<dyn Error>>;

/// Times hireling against other libraries.
#[derive(Parser)]
struct Arguments {
    suite: Suite,
    /// Print one JSON object for each case
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Suite {
    /// Parsing and rolling, against tyche
    Roll,
    /// Whole distributions, against the faster of xdy and eurydice_engine
    Odds,
}

fn main() -> Outcome<()> {
    let Arguments { suite, json } = Arguments::parse();
    let comparisons = match suite {
        Suite::Roll => roll::compare()?,
        Suite::Odds => odds::compare()?,
    };
    let mut output = io::stdout().lock();
    for Comparison { case, ours_ns, peer, peer_ns } in comparisons {
        if json {
            let line = serde_json::json!(
                {"case": case, "ours_ns": ours_ns, "peer": peer, "peer_ns": peer_ns}
            );
            writeln!(output, "{line}")?;
        } else {
            let ratio = peer_ns / ours_ns;
            writeln!(
                output,
                "{case:<20}{ours_ns:>12.1} ns  {peer:<16}{peer_ns:>14.1} ns{ratio:>10.2}×"
            )?;
        }
    }
    Ok(())
}
