//! An animated GIF of a run.
//!
//! The frame must cover the whole run, which is known only at its end. So each generation is shot through
//! a viewport that covers the run so far, and all are moved into the last one when the film is written.

use std::io::{self, Write};

use anyhow::{Result, bail, ensure};
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use life_core::{Board, Int, Rect, Universe};

use super::{Canvas, PALETTE, Scale};
use crate::commands::WrongCall;
use crate::progress::Progress;
use crate::shot::Shot;
use crate::values::brief;

const MOST_FRAMES: u32 = 10_000;
const MOST_DEFAULT_FRAMES: u32 = 500;
/// The ink, past the palette's own, of a pixel that stays as it was. Runs of it compress to nearly nothing.
const UNCHANGED: u8 = PALETTE.len() as u8;

pub(crate) struct Film {
    canvas: Canvas,
    shots: Vec<Shot>,
}

impl Film {
    /// The generations from one frame to the next: those asked for, or enough to keep the film short.
    pub(crate) fn interval(generations: &Int, asked: Option<&Int>) -> Result<Int> {
        let least = |frames: u32| (generations + frames - 1) / frames;
        match asked {
            // An even interval would freeze every blinker.
            None => Ok(least(MOST_DEFAULT_FRAMES) / 2 * 2 + 1),
            Some(interval) if *interval >= least(MOST_FRAMES) => Ok(interval.clone()),
            Some(_) => bail!(WrongCall(format!(
                "a GIF shows at most {MOST_FRAMES} steps: --every must be {} or more",
                least(MOST_FRAMES)
            ))),
        }
    }

    /// Runs the universe, shooting its first and last generation and one each `interval` between.
    pub(crate) fn shoot(
        universe: &mut Universe,
        generations: &Int,
        interval: &Int,
        cell_size: Option<usize>,
        memory: u64,
    ) -> Result<Self> {
        let (mut progress, mut left) = (Progress::new(generations), generations.clone());
        let (mut shots, mut reach, mut bytes) = (Vec::new(), None::<Rect>, 0);
        loop {
            reach = reach.into_iter().chain(universe.bounds()).reduce(|all, now| all.union(&now));
            let canvas = Scale::moving(cell_size).canvas(universe.topology(), reach.clone());
            let pixels = universe.view(&canvas.viewport);
            bytes += (pixels.width().div_ceil(8) * pixels.height()) as u64;
            ensure!(
                bytes <= memory,
                "the frames outgrow memory at generation {}: raise --every",
                brief(&universe.generation())
            );
            shots.push(Shot { viewport: canvas.viewport.clone(), pixels });
            if left == 0 {
                return Ok(Self { canvas, shots });
            }
            let leg = interval.min(&left).clone();
            progress.advance(universe, &leg)?;
            left -= leg;
        }
    }

    pub(crate) fn caveat(&self) -> Option<String> {
        self.canvas.caveat()
    }

    pub(crate) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        self.encode(out).map_err(|error| match error {
            EncodingError::Io(error) => error,
            other => io::Error::other(other),
        })
    }

    fn encode(&self, out: &mut dyn Write) -> Result<(), EncodingError> {
        let (width, height) = (self.canvas.width() as u16, self.canvas.height() as u16);
        let mut encoder = Encoder::new(out, width, height, &[PALETTE.as_flattened(), &[0; 3]].concat())?;
        encoder.set_repeat(Repeat::Infinite)?;
        // In hundredths of a second. A short film runs slowly enough to follow.
        let delay = (200 / self.shots.len()).clamp(6, 40) as u16;
        let mut shown = vec![UNCHANGED; self.canvas.width() * self.canvas.height()];
        for shot in &self.shots {
            let buffer = self.changes(&shot.seen_through(&self.canvas.viewport), &mut shown).into();
            let (dispose, transparent) = (DisposalMethod::Keep, Some(UNCHANGED));
            encoder.write_frame(&Frame {
                width,
                height,
                delay,
                dispose,
                transparent,
                buffer,
                ..Frame::default()
            })?;
        }
        encoder.into_inner().map(drop)
    }

    /// The frame that turns the inks now `shown` into those of `squares`.
    fn changes(&self, squares: &Board, shown: &mut [u8]) -> Vec<u8> {
        let mut frame = Vec::with_capacity(shown.len());
        for (y, old) in shown.chunks_mut(self.canvas.width()).enumerate() {
            let new = self.canvas.scanline(squares, y);
            frame.extend(new.iter().zip(&*old).map(|(&new, &old)| if new == old { UNCHANGED } else { new }));
            old.copy_from_slice(&new);
        }
        frame
    }
}
