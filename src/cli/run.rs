//! `hireling run`

use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::PathBuf;

use super::{Failure, Output, SaveArgument, warn};
use crate::command::diagnostic::Diagnostic;
use crate::command::parse::is_command;
use crate::command::{Query, ScreenRequest};
use crate::engine::{Hands, Outcome, Reply};
use crate::narration::markup::{Line, Role};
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
        Some(file) => Box::new(io::Cursor::new(text::read(file, USER_FILE_LIMIT)?)),
        None => Box::new(io::stdin()),
    };
    let mut session = Session::open(&arguments.save.path()?)?;
    session.use_packs(&Home::find()?);
    session.new_notices().iter().for_each(warn);
    let interactive = file.is_none() && io::stdin().is_terminal();
    let mut runner =
        Runner { session, out, json: arguments.json, interactive, unsynced: Vec::new() };
    let done = runner.read_all(BufReader::new(input));
    let finished = runner.session.finish();
    runner.session.new_notices().iter().for_each(warn);
    finished?;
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
        // UTF-16 cannot be cut into lines before it is decoded.
        if !self.interactive && text::is_utf_16(input.fill_buf()?) {
            let mut bytes = Vec::new();
            input.read_to_end(&mut bytes)?;
            input = BufReader::new(Box::new(io::Cursor::new(text::decode(&bytes).into_owned())));
        }
        let mut after_return = false;
        for number in 1.. {
            // Whoever feeds the pipe may be waiting for an answer before sending more.
            let has_more = input.buffer().iter().skip(1).any(|byte| b"\r\n".contains(byte));
            if !has_more || self.unsynced.len() >= BATCH {
                self.publish()?;
            }
            if self.interactive {
                self.out.part(&Line::of(Role::Key, "> ")).and_then(|()| self.out.flush())?;
            }
            let Some(bytes) = next_line(&mut input, &mut after_return)? else { break };
            let line = text::decode(&bytes);
            let line = line.trim_end();
            if !is_command(line) {
                continue;
            }
            match if self.interactive {
                self.session.play(line, Hands::Away)
            } else {
                self.session.stage(line)
            } {
                Ok(Reply::Query(Query::Screen(ScreenRequest::Quit))) => break,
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
        let synced = self.session.sync();
        self.session.new_notices().iter().for_each(warn);
        synced?;
        for (outcome, lines) in self.unsynced.drain(..) {
            if self.json { self.out.json(&outcome) } else { self.out.lines(&lines) }?;
        }
        self.out.flush()
    }
}

/// A line ends at LF, CR or CRLF, without waiting to see what follows a CR.
fn next_line(input: &mut impl BufRead, after_return: &mut bool) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    for byte in input.take(LONGEST_READ).bytes() {
        let byte = byte?;
        match (std::mem::replace(after_return, byte == b'\r'), byte) {
            (true, b'\n') => {}
            (_, b'\n' | b'\r') => return Ok(Some(line)),
            _ => line.push(byte),
        }
    }
    Ok(Some(line).filter(|line| !line.is_empty()))
}

fn diagnose(error: SessionError, place: &str) -> Diagnostic {
    Diagnostic { message: format!("{place}{error}"), span: error.span() }
}
