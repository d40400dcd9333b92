//! The memory that odds take. It is the peak of the whole process, so this is a program apart, with one test.
#![cfg(target_os = "linux")]

use hireling::dice::Kind;
use hireling::odds::Odds;

/// One method's 6 MB, and what the allocator keeps of the lines before.
const MOST_KB: u64 = 12 << 10;

#[derive(Debug, PartialEq)]
enum Answer {
    Exact,
    Sampled,
    Declined,
}

fn peak_kb() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").expect("the process's status");
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).expect("its peak");
    peak.trim_end_matches("kB").trim().parse().expect("a number")
}

fn answer(text: &str, kind: Kind) -> Answer {
    match Odds::of(&text.parse().expect(text), kind) {
        Ok(odds) if odds.is_exact() => Answer::Exact,
        Ok(_) => Answer::Sampled,
        Err(error) => {
            assert!(error.to_string().contains("too large"), "{text}: {error}");
            Answer::Declined
        }
    }
}

#[test]
fn the_widest_lines_take_little_memory() {
    let large_roll = format!("repeat({}, 1000); 1d6+@", ["{1}o1"; 30].join("+"));
    let lines = [
        ("1d250000", Kind::Plain, Answer::Exact),
        ("1d190000", Kind::Disadvantage, Answer::Exact),
        ("1d(1d2000)", Kind::Plain, Answer::Exact),
        ("1d1000/1d1000", Kind::Plain, Answer::Exact),
        ("4d1000000", Kind::Plain, Answer::Sampled),
        ("1d2000*1d2000", Kind::Plain, Answer::Sampled),
        ("2d1000000kh1", Kind::Plain, Answer::Sampled),
        ("1d1000000!", Kind::Plain, Answer::Sampled),
        ("8d100u", Kind::Plain, Answer::Sampled),
        ("1d200000; 2d200000; $1*$2", Kind::Plain, Answer::Sampled),
        ("repeat(2d1000000, 2); $1[0]-$1[1]", Kind::Plain, Answer::Sampled),
        (&large_roll, Kind::Plain, Answer::Declined),
    ];
    // The program's own code is brought into memory first.
    assert_eq!(answer("3d6!kh2+@", Kind::Plain), Answer::Exact);
    let at_rest = peak_kb();
    for (text, kind, expected) in lines {
        assert_eq!(answer(text, kind), expected, "{text}");
        let taken = peak_kb().saturating_sub(at_rest);
        assert!(taken < MOST_KB, "{text} took {taken} kB");
    }
}
