//! An animated GIF of a run.
//!
//! The frame must cover the whole run, which is known only at its end. So each generation is shot through
//! a viewport that covers the run so far, and all are moved into the last one when the film is written.

use std::io::{self, Write};
use std::ops::ControlFlow;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::{Ink, PALETTE, Raster, Scale, Shot, Shrinkage};
use crate::geometry::Area;
use crate::{Board, Budget, Error, Int, Rect, Universe};

const MOST_DEFAULT_STEPS: u32 = 500;

/// What a shot takes besides its pixels, if its corner is as far out as can be.
const SHOT_BYTES: usize = 1024;

/// The ink, past the palette's own, of a pixel that stays as it was. Runs of it compress to nearly nothing.
const UNCHANGED: u8 = PALETTE.len() as u8;

/// A run as an animated GIF: its first and last generation, and one at each interval between.
///
/// ```
/// use std::ops::ControlFlow;
/// use life_core::pictures::Film;
/// use life_core::{Pattern, Universe};
///
/// let (mut glider, mut gif) = (Universe::from("bo$2bo$3o!".parse::<Pattern>()?), Vec::new());
/// let mut film = Film::new(&mut glider, &20.into(), &1.into(), None)?;
/// film.shoot(&mut glider, |_| ControlFlow::Continue(()))?;
/// film.write_gif(&mut gif)?;
/// assert!(gif.starts_with(b"GIF89a"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Film {
    raster: Raster,
    shots: Vec<Shot>,
    scale: Scale,
    /// The box around the live cells of all shots.
    reach: Option<Rect>,
    interval: Int,
    /// The generation of the latest shot, and of the last that there will be.
    latest: Int,
    last: Int,
    /// The film's share of the memory, with the shots so far counted.
    budget: Budget,
}

impl Film {
    /// The most steps that a film shows.
    pub const MOST_STEPS: u32 = 10_000;

    /// The generations from one frame to the next that keep a film of a run to 500 steps.
    pub fn usual_interval(generations: &Int) -> Int {
        // An even interval would freeze every blinker.
        (generations + MOST_DEFAULT_STEPS - 1) / MOST_DEFAULT_STEPS / 2 * 2 + 1
    }

    /// The fewest generations from one frame to the next that a film of a run can have.
    pub fn least_interval(generations: &Int) -> Int {
        ((generations + Self::MOST_STEPS - 1) / Self::MOST_STEPS).max(1.into())
    }

    /// Takes the first shot of a run of that many generations. An interval below the [least](Film::least_interval)
    /// counts as that. The universe gives up as much of its memory as the film may need, but no more than half.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfMemory`] if a frame does not fit.
    pub fn new(
        universe: &mut Universe,
        generations: &Int,
        interval: &Int,
        cell_size: Option<usize>,
    ) -> Result<Self, Error> {
        let (interval, scale) =
            (Self::least_interval(generations).max(interval.clone()), Scale::moving(cell_size));
        let (shots, pixels) =
            ((generations / &interval).to_u64().unwrap_or(0) as usize + 2, scale.longest_side.pow(2));
        let mut film = Self {
            raster: scale.raster(universe.topology(), None),
            shots: Vec::new(),
            scale,
            reach: None,
            interval,
            latest: universe.generation(),
            last: universe.generation() + generations,
            budget: universe.give_up_memory(shots * (pixels / 8 + SHOT_BYTES) + 2 * pixels),
        };
        film.add_shot(universe).and(Ok(film))
    }

    /// Runs the universe to the end of the film. If `progress` stops that, another call goes on.
    ///
    /// # Errors
    ///
    /// As for [`Universe::advance_with`]. `progress` is told the generations since this call.
    pub fn shoot(
        &mut self,
        universe: &mut Universe,
        mut progress: impl FnMut(&Int) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let (start, mut flow) = (universe.generation(), ControlFlow::Continue(()));
        while self.latest < self.last {
            flow.is_continue().ok_or(Error::Stopped)?;
            let (next, before) =
                ((&self.latest + &self.interval).min(self.last.clone()), universe.generation() - &start);
            universe.advance_with(&(next - universe.generation()), |done| {
                flow = progress(&(&before + done));
                flow
            })?;
            self.add_shot(universe)?;
        }
        Ok(())
    }

    fn add_shot(&mut self, universe: &Universe) -> Result<(), Error> {
        self.reach =
            self.reach.take().into_iter().chain(universe.bounds()).reduce(|all, now| all.union(&now));
        let raster = self.scale.raster(universe.topology(), self.reach.clone());
        // Writing takes a byte for each pixel of one frame, and less than that for its compressed form.
        self.budget.check(2 * raster.width() * raster.height())?;
        let shot =
            Shot { pixels: universe.view(&raster.viewport), viewport: raster.viewport.clone() }.trimmed();
        self.budget = self.budget.holding(shot.pixels.bytes() + SHOT_BYTES);
        self.shots.push(shot);
        (self.raster, self.latest) = (raster, universe.generation());
        Ok(())
    }

    /// How it had to be scaled down, if it had to be.
    pub fn shrinkage(&self) -> Option<Shrinkage> {
        self.raster.shrinkage()
    }

    /// Writes it as a GIF that loops.
    ///
    /// # Errors
    ///
    /// If `output` fails.
    pub fn write_gif(&self, mut output: impl Write) -> io::Result<()> {
        self.encode(&mut output).map_err(|error| match error {
            EncodingError::Io(error) => error,
            other => io::Error::other(other),
        })
    }

    fn encode(&self, out: &mut dyn Write) -> Result<(), EncodingError> {
        let (width, height) = (self.raster.width() as u16, self.raster.height() as u16);
        let mut encoder = Encoder::new(out, width, height, &[PALETTE.as_flattened(), &[0; 3]].concat())?;
        encoder.set_repeat(Repeat::Infinite)?;
        // In hundredths of a second. A short film runs slowly enough to follow.
        let delay = (200 / self.shots.len()).clamp(6, 40) as u16;
        let mut shown = None;
        for shot in &self.shots {
            let squares = shot.seen_through(&self.raster.viewport);
            let frame = shown.map_or_else(|| self.whole(&squares), |shown| self.changes(&shown, &squares));
            let (dispose, transparent) = (DisposalMethod::Keep, Some(UNCHANGED));
            encoder.write_frame(&Frame { delay, dispose, transparent, ..frame })?;
            shown = Some(squares);
        }
        encoder.into_inner().map(drop)
    }

    fn whole(&self, squares: &Board) -> Frame<'static> {
        let mut inks = Vec::with_capacity(self.raster.width() * self.raster.height());
        (0..self.raster.height()).for_each(|y| inks.extend(self.raster.scanline(squares, y)));
        Frame::from_indexed_pixels(self.raster.width() as u16, self.raster.height() as u16, inks, None)
    }

    /// The smallest frame that turns the squares now `shown` into the `next`.
    fn changes(&self, shown: &Board, next: &Board) -> Frame<'static> {
        let (changed, square, line) = (shown ^ next, self.raster.square, self.raster.line());
        let area = changed.live_area().unwrap_or(Area::of_cell((0, 0)));
        let [xs, ys] = area.axes().map(|cells| cells.start as usize * square..cells.end as usize * square);
        let mut inks = vec![UNCHANGED; xs.len() * ys.len()];
        for (x, y) in changed.live_cells() {
            let ink = if next.get(x, y) { Ink::Live } else { Ink::Dead };
            for row in inks.chunks_mut(xs.len()).skip(y * square - ys.start).take(square).skip(line) {
                row[x * square - xs.start..][line..square].fill(ink as u8);
            }
        }
        let frame = Frame::from_indexed_pixels(xs.len() as u16, ys.len() as u16, inks, None);
        Frame { left: xs.start as u16, top: ys.start as u16, ..frame }
    }
}
