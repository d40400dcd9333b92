//! The campaign's streams, and the typed faces that come before them.

use crate::campaign::state::{Positions, StreamId};
use crate::names::Keyword;
use crate::random::{Die, DrawError, Engine, Face, Seed, Source, Stream, Totals, TypedFaces};
use crate::rules::throw::Throw;

/// Generators kept between commands, only to save winding them forward again. The state's positions are the truth.
#[derive(Clone, Debug)]
pub(in crate::campaign) struct OpenStreams {
    origin: Origin,
    open: [Option<Stream>; StreamId::ALL.len()],
    /// Each die and its face, while a forecast is learning a blow.
    pub(super) drawn: Option<Vec<(StreamId, Die, i64)>>,
}

#[derive(Clone, Copy, Debug)]
enum Origin {
    Campaign(Seed, Engine),
    /// One take of a rehearsal.
    Take(u32),
}

impl OpenStreams {
    pub fn new(seed: Seed, engine: Engine) -> Self {
        Self { origin: Origin::Campaign(seed, engine), open: Default::default(), drawn: None }
    }

    pub fn of_take(take: u32) -> Self {
        Self { origin: Origin::Take(take), open: Default::default(), drawn: None }
    }

    #[inline]
    pub(super) fn at(&mut self, id: StreamId, position: u64) -> &mut Stream {
        let open = &mut self.open[id as usize];
        open.take_if(|stream| stream.position() > position);
        let stream = open.get_or_insert_with(|| match self.origin {
            Origin::Campaign(seed, engine) => Stream::new(seed, engine, id.word()),
            Origin::Take(take) => Stream::throwaway(u64::from(take) << 8 | id as u64),
        });
        if stream.position() < position {
            stream.skip(position - stream.position());
        }
        stream
    }
}

/// The dice of one stream, for one command.
pub(in crate::campaign) struct DiceBag<'a> {
    pub stream: StreamId,
    pub typed: &'a mut TypedFaces,
    pub totals: Option<&'a mut Totals>,
    /// Whether a person is to be asked once the typed faces run out.
    pub asks: bool,
    pub streams: &'a mut OpenStreams,
    pub positions: &'a mut Positions,
}

impl Source for DiceBag<'_> {
    fn draw(&mut self, die: Die) -> Result<Face, DrawError> {
        if let Some(face) = self.totals.as_mut().and_then(|totals| totals.next_face()) {
            return Ok(face);
        }
        if self.asks
            && self.typed.is_used_up()
            && self.totals.as_ref().is_none_or(|totals| totals.is_used_up())
        {
            return Err(DrawError::Exhausted { die });
        }
        if let Some(face) = self.typed.take(die)? {
            return Ok(face);
        }
        let position = self.positions.of(self.stream);
        let stream = self.streams.at(self.stream, *position);
        let face = stream.draw(die)?;
        *position = stream.position();
        if let Some(drawn) = &mut self.streams.drawn {
            drawn.push((self.stream, die, face.value));
        }
        Ok(face)
    }

    fn totals(&mut self) -> Option<&mut Totals> {
        self.totals.as_deref_mut()
    }
}

/// Keeps every face that passes through it, a throw for each run of like dice.
pub(super) struct Recorder<'a> {
    pub bag: DiceBag<'a>,
    pub throws: Vec<Throw>,
}

impl Source for Recorder<'_> {
    fn totals(&mut self) -> Option<&mut Totals> {
        self.bag.totals()
    }

    fn draw(&mut self, die: Die) -> Result<Face, DrawError> {
        let face = self.bag.draw(die)?;
        let sides = u32::try_from(die.sides().get()).unwrap_or(u32::MAX);
        match self.throws.last_mut().filter(|throw| throw.sides == sides) {
            Some(throw) => throw.faces.push(face),
            None => {
                self.throws.push(Throw { sides, faces: [face].into(), modifier: 0, multiplier: 1 })
            }
        }
        Ok(face)
    }
}
