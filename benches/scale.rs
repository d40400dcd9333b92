//! How the built program copes with long campaigns and large sites: `cargo bench --bench scale [-- ENTRIES...]`.

use std::error::Error;
use std::fs;
use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, PtyPair, PtySize, native_pty_system};

type Measured<T> = Result<T, Box<dyn Error>>;

const BINARY: &str = env!("CARGO_BIN_EXE_hireling");
const SAMPLES: usize = 15;
const PLAY: [&str; 5] = ["1d20", "damage Hild 1d4", "heal Hild 4", "check Hild str", "note On."];

const FIGHT: &str =
    "spawn 2 goblin\nround\nattack goblins Hild\nheal Hild 99\ndamage foes 99\nend\n";
const JOURNAL_TAB: &str = "\x1b6";

struct Screen {
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    _pty: PtyPair,
}

impl Screen {
    /// With the time to its first frame.
    fn open(home: &Path, subcommand: &str, sign: &str) -> Measured<(Self, Duration)> {
        let size = PtySize { rows: 30, cols: 100, ..PtySize::default() };
        let pty = native_pty_system().openpty(size)?;
        let mut reader = pty.master.try_clone_reader()?;
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let mut bytes = [0; 1 << 14];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                _ = sender.send(bytes[..count].to_vec());
            }
        });
        let rows = NonZeroU16::try_from(size.rows)?;
        let cols = NonZeroU16::try_from(size.cols)?;
        let keyboard = pty.master.take_writer()?;
        let emulator = vt100::Parser::new(rows, cols, 0);
        let mut command = CommandBuilder::new(BINARY);
        command.args([subcommand, "game"]);
        command.env("HIRELING_HOME", home);
        let started = Instant::now();
        let child = pty.slave.spawn_command(command)?;
        let mut screen = Self { child, keyboard, output, emulator, _pty: pty };
        screen.press("", sign)?;
        Ok((screen, started.elapsed()))
    }

    /// The time from the keys to the frame that shows `expected`.
    fn press(&mut self, keys: &str, expected: &str) -> Measured<Duration> {
        let started = Instant::now();
        self.keyboard.write_all(keys.as_bytes())?;
        while !self.emulator.screen().contents().contains(expected) {
            self.emulator.process(&self.output.recv_timeout(Duration::from_secs(60))?);
        }
        Ok(started.elapsed())
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// Only Linux tells, and only while the process lives.
fn peak_bytes(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(peak.trim_end_matches("kB").trim().parse::<u64>().ok()? * 1024)
}

/// Its time and its peak memory.
fn call(home: &Path, arguments: &[&str]) -> Measured<(Duration, Option<u64>)> {
    let started = Instant::now();
    let mut peak = None;
    let mut command = Command::new(BINARY);
    command.args(arguments).env("HIRELING_HOME", home).current_dir(home).stdout(Stdio::null());
    let mut child = command.spawn()?;
    loop {
        peak = peak.max(peak_bytes(child.id()));
        match child.try_wait()? {
            Some(status) if status.success() => return Ok((started.elapsed(), peak)),
            Some(status) => return Err(format!("{arguments:?}: {status}").into()),
            None => std::thread::sleep(Duration::from_millis(1)),
        }
    }
}

/// The size of the save afterwards.
fn play(home: &Path, script: &str) -> Measured<u64> {
    fs::write(home.join("script.txt"), script)?;
    call(home, &["run", "game", "script.txt"])?;
    Ok(fs::metadata(home.join("campaigns/game.ron"))?.len())
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

fn measure(entries: usize) -> Measured<()> {
    // The system's temporary folder may be in memory, where a sync costs nothing.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let home = folder.path();
    call(home, &["new", "game", "--seed", "1"])?;
    let lines = ["pc Hild fighter hp=50"].into_iter().chain(PLAY.into_iter().cycle());
    let size = play(home, &lines.take(entries).collect::<Vec<_>>().join("\n"))?;
    let (verify, verify_peak) = call(home, &["verify", "game"])?;
    let (export, export_peak) = call(home, &["export", "game"])?;
    let (mut inspector, loading) = Screen::open(home, "inspect", "After entry")?;
    let jump = |sample| {
        let entry = entries * (sample * 7 % SAMPLES) / SAMPLES + 1;
        inspector.press(&format!("G{entry}"), &format!("date: {entry}"))?;
        inspector.press("\r", &format!("After entry {entry} "))
    };
    let jumps = (0..SAMPLES).map(jump).collect::<Measured<_>>()?;
    let inspector_peak = inspector.child.process_id().and_then(peak_bytes);
    drop(inspector);
    let first_frames = (0..SAMPLES)
        .map(|_| Ok(Screen::open(home, "play", "F1 help")?.1))
        .collect::<Measured<_>>()?;

    let mut screen = Screen::open(home, "play", "F1 help")?.0;
    let mut commands = Vec::new();
    let mut undos = Vec::new();
    for entry in (entries + 1..).step_by(2).take(SAMPLES) {
        screen.press("3d12", "> 3d12")?;
        commands.push(screen.press("\r", &format!("{entry} →"))?);
        undos.push(screen.press("\x1a", &format!("Undid {entry}"))?);
    }
    let screen_peak = screen.child.process_id().and_then(peak_bytes);
    drop(screen);
    let before = play(home, "")?;
    let roll = play(home, &"1d20\n".repeat(100))?.saturating_sub(before) / 100;

    let memory = |peak: Option<u64>| {
        let against_file = |peak| (peak as f64 / 1e6, peak as f64 / size as f64);
        peak.map(against_file)
            .map_or("unknown".into(), |(mb, times)| format!("{mb:.1} MB, {times:.1}x the file"))
    };
    println!("{entries} entries, {:.2} MB", size as f64 / 1e6);
    println!("  first frame     {:.2?}", median(first_frames));
    println!("  command, synced {:.2?}", median(commands));
    println!("  undo            {:.2?}", median(undos));
    println!("  verify          {verify:.2?}");
    println!("  export          {export:.2?}");
    println!("  inspector opens {loading:.2?}");
    println!("  a jump in it    {:.2?}", median(jumps));
    println!("  memory, inspect {}", memory(inspector_peak));
    println!("  memory, export  {}", memory(export_peak));
    println!("  memory, screen  {}", memory(screen_peak));
    println!("  memory, verify  {}", memory(verify_peak));
    println!("  a plain roll    {roll} bytes");
    Ok(())
}

/// Rows of twenty rooms, each with a door to the next and to the one below.
fn key(areas: usize) -> String {
    let area = |key: usize| {
        let east = (!key.is_multiple_of(20)).then(|| format!("- East: door to area {}\n", key + 1));
        let south = (key + 20 <= areas).then(|| format!("- South: passage to area {}\n", key + 20));
        let exits: String = east.into_iter().chain(south).collect();
        format!(
            "## {key}. Vault\n\n> Dust lies on the floor.\n\nTwo orcs guard 20 gp.\n\n{exits}\n"
        )
    };
    (1..=areas).map(area).collect()
}

fn measure_site(areas: usize) -> Measured<()> {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let home = folder.path();
    fs::write(home.join("vaults.md"), key(areas))?;
    fs::write(home.join("script.txt"), "adventure vaults.md")?;
    let intake = |sample| {
        call(home, &["new", &format!("{sample}")])?;
        Ok(call(home, &["run", &format!("{sample}"), "script.txt"])?.0)
    };
    let intakes = (0..SAMPLES).map(intake).collect::<Measured<_>>()?;
    call(home, &["new", "game", "--seed", "1"])?;
    play(home, "pc Hild fighter\nwander off\nadventure vaults.md\nenter")?;
    let mut screen = Screen::open(home, "play", "F1 help")?.0;
    let mut moves = Vec::new();
    let mut frames = Vec::new();
    for key in 2..2 + SAMPLES {
        screen.press(&format!("go {key}"), &format!("> go {key}"))?;
        moves.push(screen.press("\r", &format!("enters {key}. Vault"))?);
        frames.push(screen.press("\x1b7", "[7 Map]")?);
        screen.press("\x1b1", "[1 Table]")?;
    }
    println!("{areas} areas");
    println!("  taken in        {:.2?}", median(intakes));
    println!("  a move, synced  {:.2?}", median(moves));
    println!("  a map frame     {:.2?}", median(frames));
    Ok(())
}

/// A usual campaign has a table of 10,000 rows, a site of 200 areas, 100 pages and 600 fights. It ends inside the site.
fn fill(home: &Path, times: usize) -> Measured<u64> {
    let rows = (1..=10_000 * times).map(|row| format!("{row},A stranger with token {row}\n"));
    fs::write(home.join("strangers.csv"), rows.collect::<String>())?;
    let mut script = String::from("pc Hild fighter hp=900\nwander off\nimport strangers.csv\n");
    for site in 0..times {
        fs::write(home.join(format!("vault{site}.md")), key(200))?;
        script += &format!("adventure vault{site}.md\n");
    }
    let prose = "The ferryman owes the abbey for a boat. ".repeat(20);
    script.extend((0..100 * times).map(|page| format!("page Person{page} {prose}\n")));
    script += &FIGHT.repeat(600 * times);
    script += "enter vault0\ngo 2\n";
    call(home, &["new", "game", "--seed", "1"])?;
    play(home, &script)
}

fn measure_rich(times: usize) -> Measured<()> {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let home = folder.path();
    let size = fill(home, times)?;
    let mut first_frames = Vec::new();
    let mut journals = Vec::new();
    for _ in 0..SAMPLES {
        let (mut screen, first_frame) = Screen::open(home, "play", "F1 help")?;
        first_frames.push(first_frame);
        journals.push(screen.press(JOURNAL_TAB, "After entry")?);
    }
    let mut screen = Screen::open(home, "play", "F1 help")?.0;
    let mut watch = Screen::open(home, "watch", "Story")?.0;
    let [mut commands, mut undos, mut follows] = [const { Vec::new() }; 3];
    for sample in 0..SAMPLES {
        let dice = format!("3d{}", 101 + sample);
        screen.press(&dice, &format!("> {dice}"))?;
        commands.push(screen.press("\r", &format!("  {dice}: "))?);
        follows.push(watch.press("", &dice)?);
        undos.push(screen.press("\x1a", &format!(": {dice}"))?);
    }
    let peak = screen.child.process_id().and_then(peak_bytes).unwrap_or(0);
    println!("{times} times a usual campaign, {:.2} MB", size as f64 / 1e6);
    println!("  first frame     {:.2?}", median(first_frames));
    println!("  command, synced {:.2?}", median(commands));
    println!("  undo            {:.2?}", median(undos));
    println!("  Journal opens   {:.2?}", median(journals));
    println!("  watch follows   {:.2?}", median(follows));
    println!("  memory, screen  {:.1} MB", peak as f64 / 1e6);
    Ok(())
}

fn main() -> Measured<()> {
    let given = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let sizes = given.map(|size| size.parse()).collect::<Result<Vec<usize>, _>>()?;
    let sizes = if sizes.is_empty() { vec![1_000, 10_000, 100_000] } else { sizes };
    sizes.into_iter().try_for_each(measure)?;
    [200, 2_000].into_iter().try_for_each(measure_site)?;
    [1, 10].into_iter().try_for_each(measure_rich)
}
