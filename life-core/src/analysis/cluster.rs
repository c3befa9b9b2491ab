//! Cells that lie together: what they do on their own, and when they would meet others.

use std::sync::{Arc, OnceLock};

use super::course::{Course, REACH, Velocity};
use super::orbit::{Follower, Orbit, phase_bytes};
use super::separate;
use super::work::WorkBudget;
use crate::board::bits::word_at;
use crate::cells::PlacedBoard;
use crate::geometry::Area;
use crate::{Board, Error};

/// What following a cluster for one generation costs besides its cells, counted in words of cells.
const PHASE_WORK: usize = 512;

/// What some cells do alone, with their top-left corner at (0, 0).
pub(super) struct Evolution {
    /// A full period of the cells, if they came back while they were followed.
    pub(super) orbit: Option<Orbit>,
    /// The work that following the cells took.
    pub(super) work: usize,
    /// The objects' apgcodes and periods. Finding them is costly, and wasted unless all else has settled too.
    objects: OnceLock<Vec<(String, u64)>>,
    velocity: Velocity,
    /// The box that moves with them, in the velocity's parts of a cell, and the whole cells that it touches.
    extent: Area,
    area: Area,
    /// Every cell that is ever alive, unless they move.
    envelope: Option<PlacedBoard>,
}

impl Evolution {
    /// Follows the cells for at most `horizon` generations.
    pub(super) fn of(
        follower: &Follower,
        board: Board,
        horizon: usize,
        work: &mut WorkBudget,
    ) -> Result<Self, Error> {
        let outcome = follower.follow(PlacedBoard { board, x: 0, y: 0 }, horizon, work)?;
        let (phases, shift) =
            outcome.as_ref().map_or_else(|seen| (seen, (0, 0)), |orbit| (&orbit.phases, orbit.shift));
        let velocity = Velocity::new(shift, phases.len());
        let extent = velocity.extent_of(phases);
        let (area, memory) =
            (velocity.cells_of(&extent), work.memory.holding(phases.iter().map(phase_bytes).sum()));
        let overlay = |_: &_, board: &mut Board| {
            for phase in phases {
                for (x, y, word) in phase.board.live_words() {
                    board.add_word(
                        phase.x - area.xs.start + x as i64,
                        phase.y - area.ys.start + y as i64,
                        word,
                    );
                }
            }
        };
        let envelope =
            velocity.is_still().then(|| PlacedBoard::painted(&area, memory, overlay)).transpose()?;
        let spent = phases.iter().map(|phase| phase.board.words().len() + PHASE_WORK).sum();
        Ok(Self {
            orbit: outcome.ok(),
            work: spent,
            objects: OnceLock::new(),
            velocity,
            extent,
            area,
            envelope,
        })
    }

    /// Finds the objects in cells that repeat, unless that has been done. Returns the memory that their names take.
    pub(super) fn name_objects(&self, follower: &Follower, work: &mut WorkBudget) -> Result<usize, Error> {
        let (Some(whole), None) = (&self.orbit, self.objects.get()) else { return Ok(0) };
        let objects = separate::objects(follower, whole, work)?;
        let name = |object| {
            // An object's own period may be shorter than its cluster's.
            let own = follower.follow(object, whole.phases.len(), work)?;
            let orbit = own.as_ref().unwrap_or(whole);
            Ok((follower.apgcode(orbit, work)?, orbit.phases.len() as u64))
        };
        let names = objects.into_iter().map(name).collect::<Result<_, Error>>()?;
        Ok(self
            .objects
            .get_or_init(|| names)
            .iter()
            .map(|(code, _)| code.len() + 4 * size_of::<String>())
            .sum())
    }

    /// The apgcode and the period of each object that has been [named](Evolution::name_objects).
    pub(super) fn objects(&self) -> &[(String, u64)] {
        self.objects.get().map_or(&[], Vec::as_slice)
    }

    /// About the memory that it takes, without those names.
    pub(super) fn bytes(&self) -> usize {
        let boards = self.orbit.iter().map(Orbit::bytes).chain(self.envelope.iter().map(phase_bytes));
        2 * size_of::<Self>() + boards.sum::<usize>()
    }
}

/// Cells that lie together, and what they do.
pub(super) struct Cluster {
    pub(super) x: i64,
    pub(super) y: i64,
    pub(super) evolution: Arc<Evolution>,
}

impl Cluster {
    pub(super) fn velocity(&self) -> Velocity {
        self.evolution.velocity
    }

    #[inline]
    pub(super) fn course(&self) -> Course {
        Course::new(self.evolution.velocity, &self.evolution.extent, [self.x, self.y])
    }

    /// For two that move alike: whether they come within reach.
    pub(super) fn touches(&self, other: &Self) -> bool {
        self.course().first_contact(&other.course()).is_some()
            && self.evolution.envelope.as_ref().zip(other.evolution.envelope.as_ref()).is_none_or(
                |(ours, theirs)| {
                    let dx = self.x + ours.x - other.x - theirs.x;
                    let dy = self.y + ours.y - other.y - theirs.y;
                    let near =
                        |(x, y, word)| word & within_reach(&theirs.board, x as i64 + dx, y as i64 + dy) != 0;
                    ours.board.live_words().any(near)
                },
            )
    }

    /// The cells that its box touches now.
    pub(super) fn area(&self) -> Area {
        self.evolution.area.translated(self.x, self.y)
    }
}

/// Which of the 64 cells from (`x`, `y`) on, on the board or not, have a live one within reach.
fn within_reach(board: &Board, x: i64, y: i64) -> u64 {
    let rows = (y - REACH).max(0)..(y + REACH + 1).min(board.height() as i64);
    let spread = |y: i64| (x - REACH..=x + REACH).fold(0, |any, x| any | word_at(board.row(y as usize), x));
    rows.map(spread).fold(0, |any, row| any | row)
}
