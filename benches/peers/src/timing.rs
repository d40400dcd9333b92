//! Timing two jobs in turns, so that whatever else the machine does falls on both alike.

use std::hint::black_box;
use std::time::{Duration, Instant};

const TURNS: usize = 201;
/// Slow jobs get fewer turns, but never under three.
const PATIENCE: Duration = Duration::from_secs(2);
const SHORTEST_TURN: Duration = Duration::from_micros(500);

/// Median times for one run of a job.
pub struct Comparison {
    pub case: String,
    pub ours_ns: f64,
    pub peer: &'static str,
    pub peer_ns: f64,
}

/// Each job's result is kept from the optimiser, and dropping it is part of the time.
pub fn compare<A, B>(
    case: String,
    mut ours: impl FnMut() -> A,
    peer: &'static str,
    mut theirs: impl FnMut() -> B,
) -> Comparison {
    let (our_runs, their_runs) = (runs_in_a_turn(&mut ours), runs_in_a_turn(&mut theirs));
    let start = Instant::now();
    let (our_turns, their_turns) = (0..TURNS)
        .take_while(|&done| done < 3 || start.elapsed() < PATIENCE)
        .map(|_| (turn(&mut ours, our_runs), turn(&mut theirs, their_runs)))
        .unzip();
    let (ours_ns, peer_ns) = (median_ns(our_turns, our_runs), median_ns(their_turns, their_runs));
    Comparison { case, ours_ns, peer, peer_ns }
}

fn turn<T>(job: &mut impl FnMut() -> T, runs: u32) -> Duration {
    let start = Instant::now();
    for _ in 0..runs {
        black_box(&job());
    }
    start.elapsed()
}

fn runs_in_a_turn<T>(job: &mut impl FnMut() -> T) -> u32 {
    let mut runs = 1;
    // The quickest of three, since one turn may be interrupted.
    while (0..3).map(|_| turn(job, runs)).take_while(|&taken| taken < PATIENCE / 20).any(|taken| taken < SHORTEST_TURN) {
        runs *= 2;
    }
    runs
}

fn median_ns(mut turns: Vec<Duration>, runs: u32) -> f64 {
    turns.sort();
    let ns = turns[turns.len() / 2].as_secs_f64() * 1e9 / f64::from(runs);
    (ns * 10.0).round() / 10.0
}
