//! `hireling run`

use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::PathBuf;

use super::{Failure, Output, SaveArgument, warn};
use crate::language::diagnostic::Diagnostic;
use crate::language::markup::{Line, Role};
use crate::language::parse::{ScreenRequest, is_command};
use crate::language::{Hands, Outcome, Reply};
use crate::store::home::Home;
use crate::store::text::{self, USER_FILE_LIMIT};
use crate::store::{Session, SessionError};

/// Commands made safe by one sync.
const BATCH: usize = 256;
/// Bytes of a line that are read: more than the longest command, so that a longer one is refused as such.
const LONGEST_READ: u64 = 1 << 19;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    save: SaveArgument,
    /// Table commands, one a line; # starts a comment line [default: standard input, as does -]
    file: Option<PathBuf>,
    /// Print one JSON object for each command
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: Arguments, out: &mut Output) -> Result<(), Failure> {
    let file = arguments.file.filter(|file| file.as_os_str() != "-");
    let input: Box<dyn Read> = match &file {
        Some(file) => Box::new(io::Cursor::new(
            text::read(file, USER_FILE_LIMIT)?.replace("\r\n", "\n").replace('\r', "\n"),
        )),
        None => Box::new(io::stdin()),
    };
    let mut session = Session::open(&arguments.save.path()?)?;
    session.use_packs(&Home::find()?);
    session.notices().iter().for_each(warn);
    let interactive = file.is_none() && io::stdin().is_terminal();
    let mut runner =
        Runner { session, out, json: arguments.json, interactive, unsynced: Vec::new() };
    let done = runner.read_all(BufReader::new(input));
    if let Err(error) = runner.session.close() {
        warn(format!(
            "Every command shown is safe in the side log, but it is not folded in yet: {error}"
        ));
    }
    done
}

struct Runner<'a> {
    session: Session,
    out: &'a mut Output,
    json: bool,
    interactive: bool,
    /// Results that may not be shown until they are on disk.
    unsynced: Vec<(Outcome, Vec<Line>)>,
}

impl Runner<'_> {
    fn read_all(&mut self, mut input: BufReader<Box<dyn Read>>) -> Result<(), Failure> {
        for number in 1.. {
            // Whoever feeds the pipe may be waiting for an answer before sending more.
            if !input.buffer().contains(&b'\n') || self.unsynced.len() >= BATCH {
                self.publish()?;
            }
            if self.interactive {
                self.out.part(&Line::of(Role::Key, "> ")).and_then(|()| self.out.flush())?;
            }
            let mut bytes = Vec::new();
            if input.by_ref().take(LONGEST_READ).read_until(b'\n', &mut bytes)? == 0 {
                break;
            }
            let line = text::decode(bytes);
            let line = line.trim_end();
            if !is_command(line) {
                continue;
            }
            match if self.interactive {
                self.session.play(line, Hands::Away)
            } else {
                self.session.stage(line)
            } {
                Ok(Reply::Screen(ScreenRequest::Quit)) => break,
                Ok(reply) => self.unsynced.push((
                    reply.outcome(self.session.campaign()),
                    reply.lines(self.session.campaign()),
                )),
                Err(error) if self.interactive => {
                    Output::errors().lines(&diagnose(error, "").lines(line))?
                }
                Err(error) => {
                    self.publish()?;
                    return Err(Failure::Refused(
                        diagnose(error, &format!("line {number}: ")).lines(line),
                    ));
                }
            }
        }
        self.publish()
    }

    fn publish(&mut self) -> Result<(), Failure> {
        self.session.sync()?;
        for (outcome, lines) in self.unsynced.drain(..) {
            if self.json { self.out.json(&outcome) } else { self.out.lines(&lines) }?;
        }
        self.out.flush()
    }
}

fn diagnose(error: SessionError, place: &str) -> Diagnostic {
    Diagnostic { message: format!("{place}{error}"), span: error.span() }
}
