//! Named streams. Saves replay by this arithmetic, so none of it may ever change.

use rand_pcg::Pcg64;
use rand_xoshiro::Xoshiro256StarStar;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use sha2::{Digest, Sha256};

use super::{Die, DrawError, Engine, Face, Seed, Source};

/// Up to this distance, stepping is quicker than computing a jump.
const STEPS_CHEAPER_THAN_A_JUMP: u64 = 4096;

/// An endless, repeatable run of faces. Streams of one seed with different names are independent.
#[derive(Clone, Debug)]
pub struct Stream {
    generator: Generator,
    position: u64,
}

#[derive(Clone, Debug)]
enum Generator {
    Xoshiro(Xoshiro256StarStar),
    Pcg64(Pcg64),
}

impl Stream {
    /// The stream called `name`, at its start.
    pub fn new(seed: Seed, engine: Engine, name: &str) -> Self {
        let digest: [u8; 32] = Sha256::new()
            .chain_update(seed.get().to_be_bytes())
            .chain_update(":")
            .chain_update(name)
            .finalize()
            .into();
        let generator = match engine {
            Engine::Xoshiro => Generator::Xoshiro(Xoshiro256StarStar::from_seed(digest)),
            Engine::Pcg64 => {
                let big_endian = |bytes: &[u8]| {
                    bytes.iter().fold(0, |number, &byte| number << 8 | u128::from(byte))
                };
                Generator::Pcg64(Pcg64::new(big_endian(&digest[..16]), big_endian(&digest[16..])))
            }
        };
        Self { generator, position: 0 }
    }

    /// For dice that no save keeps, and that are wanted too often to be hashed for.
    pub(crate) fn throwaway(number: u64) -> Self {
        Self {
            generator: Generator::Xoshiro(Xoshiro256StarStar::seed_from_u64(number)),
            position: 0,
        }
    }

    /// How many 64-bit numbers have been taken from it.
    #[inline]
    pub fn position(&self) -> u64 {
        self.position
    }

    /// Passes over `count` numbers, quickly however many they are.
    pub fn skip(&mut self, count: u64) {
        match &mut self.generator {
            Generator::Xoshiro(generator) if count > STEPS_CHEAPER_THAN_A_JUMP => {
                generator.jump_ce(count, 0)
            }
            Generator::Xoshiro(generator) => (0..count).for_each(|_| _ = generator.next_u64()),
            Generator::Pcg64(generator) => generator.advance(count.into()),
        }
        self.position = self.position.wrapping_add(count);
    }

    /// A side, counted from 0, with no bias.
    #[inline(always)]
    fn side(&mut self, sides: u64) -> u64 {
        self.position = self.position.wrapping_add(1);
        match &mut self.generator {
            Generator::Xoshiro(generator) => xoshiro_side(generator, &mut self.position, sides),
            Generator::Pcg64(generator) => pcg_side(generator, &mut self.position, sides),
        }
    }
}

/// A side from 0, by Lemire's method. The caller counts the first number in `position`; this adds the rejected ones.
#[inline(always)]
fn xoshiro_side(generator: &mut Xoshiro256StarStar, position: &mut u64, sides: u64) -> u64 {
    loop {
        let product = u128::from(generator.next_u64()) * u128::from(sides);
        let low = product as u64;
        // The threshold for rejection is below `sides`, so this test nearly always avoids the division.
        if low >= sides {
            return (product >> 64) as u64;
        }
        std::hint::cold_path();
        if low >= sides.wrapping_neg() % sides {
            return (product >> 64) as u64;
        }
        *position = position.wrapping_add(1);
    }
}

/// A side from 0, from the top bits. It adds to `position` as [`xoshiro_side`] does.
fn pcg_side(generator: &mut Pcg64, position: &mut u64, sides: u64) -> u64 {
    loop {
        let side = generator.next_u64().checked_shr((sides - 1).leading_zeros()).unwrap_or(0);
        if side < sides {
            return side;
        }
        *position = position.wrapping_add(1);
    }
}

impl Source for Stream {
    #[inline(always)]
    fn draw(&mut self, die: Die) -> Result<Face, DrawError> {
        Ok(Face::drawn(die.value_of_side(self.side(die.sides().get()))))
    }

    #[inline(always)]
    fn draw_each(
        &mut self,
        die: Die,
        count: u64,
        mut take: impl FnMut(Face),
    ) -> Result<(), DrawError> {
        match &mut self.generator {
            Generator::Xoshiro(stored) if die.is_consecutive() => {
                // A copy stays in registers for the whole loop.
                let mut generator = stored.clone();
                self.position = self.position.wrapping_add(count);
                for _ in 0..count {
                    let side = xoshiro_side(&mut generator, &mut self.position, die.sides().get());
                    take(Face::drawn(die.lowest().wrapping_add_unsigned(side)));
                }
                *stored = generator;
                Ok(())
            }
            _ => (0..count).try_for_each(|_| self.draw(die).map(&mut take)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn roll(stream: &mut Stream, count: usize, sides: u32) -> Vec<i64> {
        (0..count).map(|_| stream.draw(Die::sided(sides).unwrap()).unwrap().value).collect()
    }

    #[test]
    fn the_engines_are_frozen() {
        let treasure = |engine| Stream::new(Seed::new(42), engine, "treasure");
        assert_eq!(roll(&mut treasure(Engine::Pcg64), 3, 6), [4, 2, 3]);
        assert_eq!(roll(&mut treasure(Engine::Xoshiro), 3, 6).iter().sum::<i64>(), 15);
    }

    #[test]
    fn skipping_lands_where_drawing_would() {
        for engine in Engine::ALL {
            for distance in [0, 1, STEPS_CHEAPER_THAN_A_JUMP, STEPS_CHEAPER_THAN_A_JUMP + 1, 50_000]
            {
                let mut walked = Stream::new(Seed::new(7), engine, "combat");
                let mut skipped = walked.clone();
                // A d8 never draws twice on either engine.
                roll(&mut walked, distance as usize, 8);
                skipped.skip(distance);
                assert_eq!(walked.position(), skipped.position());
                assert_eq!(roll(&mut walked, 20, 20), roll(&mut skipped, 20, 20));
            }
        }
    }

    #[test]
    fn drawing_many_at_once_gives_the_same_faces() {
        // Nearly half of all draws are rejected for the last of these.
        let dice = [Die::sided(6), Some(Die::FUDGE), Die::range(-3, 9), Die::range(-1, i64::MAX)];
        for (engine, die) in
            Engine::ALL.into_iter().flat_map(|it| dice.map(|die| (it, die.unwrap())))
        {
            let mut singly = Stream::new(Seed::new(3), engine, "dice");
            let mut together = singly.clone();
            let mut faces = Vec::new();
            together.draw_each(die, 50, |face| faces.push(face)).unwrap();
            assert_eq!(faces, [(); 50].map(|()| singly.draw(die).unwrap()));
            assert_eq!(together.position(), singly.position());
            assert_eq!(together.draw(die), singly.draw(die));
        }
    }

    #[test]
    fn a_one_sided_die_still_draws() {
        for engine in Engine::ALL {
            let mut stream = Stream::new(Seed::new(1), engine, "dice");
            assert_eq!(roll(&mut stream, 2, 1), [1, 1]);
            assert_eq!(stream.position(), 2);
        }
    }
}
