//! An animated GIF of a run.
//!
//! The frame must cover the whole run, which is known only at its end. So each generation is shot through
//! a viewport that covers the run so far, and all are moved into the last one when the film is written.

use std::io::{self, Write};

use anyhow::{Result, bail, ensure};
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use life_core::{Board, Int, Rect, Universe};

use super::{Canvas, Ink, PALETTE, Scale};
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
        let mut shown = None;
        for shot in &self.shots {
            let squares = shot.seen_through(&self.canvas.viewport);
            let frame = shown.map_or_else(|| self.whole(&squares), |shown| self.changes(&shown, &squares));
            let (dispose, transparent) = (DisposalMethod::Keep, Some(UNCHANGED));
            encoder.write_frame(&Frame { delay, dispose, transparent, ..frame })?;
            shown = Some(squares);
        }
        encoder.into_inner().map(drop)
    }

    fn whole(&self, squares: &Board) -> Frame<'static> {
        let inks: Vec<u8> =
            (0..self.canvas.height()).flat_map(|y| self.canvas.scanline(squares, y)).collect();
        Frame::from_indexed_pixels(self.canvas.width() as u16, self.canvas.height() as u16, inks, None)
    }

    /// The smallest frame that turns the squares now `shown` into the `next`.
    fn changes(&self, shown: &Board, next: &Board) -> Frame<'static> {
        let changed =
            shown.live_cells().chain(next.live_cells()).filter(|&(x, y)| shown.get(x, y) != next.get(x, y));
        let changed: Vec<_> = changed.collect();
        let (square, line) = (self.canvas.square, self.canvas.line());
        let pixels = |axis: fn(&(usize, usize)) -> usize| {
            let (first, last) = (changed.iter().map(axis).min(), changed.iter().map(axis).max());
            first.unwrap_or(0) * square..(last.unwrap_or(0) + 1) * square
        };
        let (xs, ys) = (pixels(|cell| cell.0), pixels(|cell| cell.1));
        let mut inks = vec![UNCHANGED; xs.len() * ys.len()];
        for &(x, y) in &changed {
            let ink = if next.get(x, y) { Ink::Live } else { Ink::Dead };
            for row in inks.chunks_mut(xs.len()).skip(y * square - ys.start).take(square).skip(line) {
                row[x * square - xs.start..][line..square].fill(ink as u8);
            }
        }
        let frame = Frame::from_indexed_pixels(xs.len() as u16, ys.len() as u16, inks, None);
        Frame { left: xs.start as u16, top: ys.start as u16, ..frame }
    }
}
