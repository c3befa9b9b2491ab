//! Cells that lie together: what they do on their own, and when they would meet others.

use std::sync::Arc;

use super::orbit::{Orbit, Physics};
use super::separate;
use crate::Board;
use crate::board::bits::word_at;
use crate::cells::PlacedBoard;

/// The greatest distance at which two cells interact.
pub(super) const REACH: i64 = 2;

/// What following a cluster for one generation costs besides its cells, counted in words of cells.
const PHASE_WORK: usize = 512;

/// A box that moves at a steady speed.
#[derive(Clone, Copy)]
pub(super) struct Course {
    /// Cells a generation, across and down.
    velocity: [f64; 2],
    /// On each axis, its first and its last cell now.
    extent: [[f64; 2]; 2],
}

impl Course {
    /// The box that holds all the phases while it moves `shift` cells in as many generations.
    fn around(phases: &[PlacedBoard], shift: (i64, i64)) -> Self {
        let velocity = [shift.0, shift.1].map(|cells| cells as f64 / phases.len() as f64);
        let mut extent = [[f64::MAX, f64::MIN]; 2];
        for (time, phase) in phases.iter().enumerate().filter(|(_, phase)| phase.board.width() > 0) {
            let sides = [(phase.x, phase.board.width()), (phase.y, phase.board.height())];
            for (([least, most], velocity), (start, length)) in extent.iter_mut().zip(velocity).zip(sides) {
                let start = start as f64 - velocity * time as f64;
                (*least, *most) = (least.min(start), most.max(start + length as f64 - 1.0));
            }
        }
        Self { velocity, extent }
    }

    /// When another, whose origin is `offset` from ours, first comes within reach. Rounding errs towards sooner.
    fn first_contact(&self, other: &Self, offset: [i64; 2]) -> Option<f64> {
        let (mut from, mut until) = (0.0_f64, f64::INFINITY);
        for (axis, offset) in offset.into_iter().enumerate() {
            let (reach, drift) = (REACH as f64 + 0.01, other.velocity[axis] - self.velocity[axis]);
            // They are in reach on this axis while `drift * time` lies between these.
            let low = self.extent[axis][0] - other.extent[axis][1] - offset as f64 - reach;
            let high = self.extent[axis][1] - other.extent[axis][0] - offset as f64 + reach;
            if drift != 0.0 {
                let (a, b) = (low / drift, high / drift);
                (from, until) = (from.max(a.min(b)), until.min(a.max(b)));
            } else if low > 0.0 || high < 0.0 {
                return None;
            }
        }
        (from <= until).then_some(from)
    }
}

/// What some cells do alone, with their top-left corner at (0, 0).
pub(super) struct Behaviour {
    /// Unless they did not come back while they were followed.
    pub(super) orbit: Option<Orbit>,
    /// Their objects' apgcodes and periods.
    pub(super) objects: Vec<(String, u64)>,
    /// How many words of cells it took to find that out.
    pub(super) work: usize,
    course: Course,
    /// Every cell that is ever alive, unless they move.
    envelope: Option<PlacedBoard>,
}

impl Behaviour {
    /// Follows the cells for at most `horizon` generations.
    pub(super) fn of(physics: &Physics, board: Board, horizon: usize) -> Self {
        let outcome = physics.follow(PlacedBoard { board, x: 0, y: 0 }, horizon);
        let (phases, shift) =
            outcome.as_ref().map_or_else(|seen| (seen, (0, 0)), |orbit| (&orbit.phases, orbit.shift));
        let (course, work) = (
            Course::around(phases, shift),
            phases.iter().map(|phase| phase.board.words().len() + PHASE_WORK).sum(),
        );
        let envelope = (shift == (0, 0)).then(|| {
            let [[left, right], [top, bottom]] = course.extent.map(|ends| ends.map(|end| end as i64));
            let mut board = Board::new((right - left + 1) as usize, (bottom - top + 1) as usize);
            for phase in phases {
                for (x, y, word) in phase.board.live_words() {
                    board.add_word(phase.x - left + x as i64, phase.y - top + y as i64, word);
                }
            }
            PlacedBoard { board, x: left, y: top }
        });
        let orbit = outcome.ok();
        let objects = orbit.iter().flat_map(|whole| {
            // An object's own period may be shorter than its cluster's.
            separate::objects(physics, whole).into_iter().map(move |object| {
                let own = physics.follow(object, horizon);
                let orbit = own.as_ref().unwrap_or(whole);
                (physics.apgcode(orbit), orbit.phases.len() as u64)
            })
        });
        Self { objects: objects.collect(), orbit, work, course, envelope }
    }

    /// About the memory that it takes.
    pub(super) fn words(&self) -> usize {
        let phases = self.orbit.iter().flat_map(|orbit| &orbit.phases).chain(&self.envelope);
        64 + phases.map(|phase| 8 + phase.board.words().len()).sum::<usize>()
    }
}

/// Cells that lie together, and what they do.
pub(super) struct Cluster {
    pub(super) x: i64,
    pub(super) y: i64,
    pub(super) behaviour: Arc<Behaviour>,
}

impl Cluster {
    pub(super) fn moves(&self) -> bool {
        self.behaviour.course.velocity != [0.0; 2]
    }

    pub(super) fn moves_like(&self, other: &Self) -> bool {
        self.behaviour.course.velocity == other.behaviour.course.velocity
    }

    /// In how many generations their boxes come within reach, if they ever do.
    pub(super) fn first_contact(&self, other: &Self) -> Option<f64> {
        self.behaviour.course.first_contact(&other.behaviour.course, [other.x - self.x, other.y - self.y])
    }

    /// Whether it ever comes within reach of a box, given as [`Cluster::span`]s, that moves like `leader`.
    pub(super) fn may_reach(&self, spans: [[i64; 2]; 2], leader: &Self) -> bool {
        let ends = |axis: usize| spans[axis].map(|end| (end - [self.x, self.y][axis]) as f64);
        let fleet = Course { extent: [ends(0), ends(1)], ..leader.behaviour.course };
        self.behaviour.course.first_contact(&fleet, [0, 0]).is_some()
    }

    /// For two that move alike: whether they come within reach.
    pub(super) fn touches(&self, other: &Self) -> bool {
        self.first_contact(other).is_some()
            && self.behaviour.envelope.as_ref().zip(other.behaviour.envelope.as_ref()).is_none_or(
                |(ours, theirs)| {
                    let dx = self.x + ours.x - other.x - theirs.x;
                    let dy = self.y + ours.y - other.y - theirs.y;
                    let near =
                        |(x, y, word)| word & within_reach(&theirs.board, x as i64 + dx, y as i64 + dy) != 0;
                    ours.board.live_words().any(near)
                },
            )
    }

    /// The first and the last column (axis 0) or row (axis 1) of its box.
    pub(super) fn span(&self, axis: usize) -> [i64; 2] {
        let ([first, last], origin) = (self.behaviour.course.extent[axis], [self.x, self.y][axis]);
        // A cast rounds towards zero, which a ship's margin of one makes up for.
        let margin = i64::from(self.moves());
        [origin + first as i64 - margin, origin + last as i64 + margin]
    }
}

/// Which of the 64 cells from (`x`, `y`) on, on the board or not, have a live one within reach.
fn within_reach(board: &Board, x: i64, y: i64) -> u64 {
    let rows = (y - REACH).max(0)..(y + REACH + 1).min(board.height() as i64);
    let spread = |y: i64| (x - REACH..=x + REACH).fold(0, |any, x| any | word_at(board.row(y as usize), x));
    rows.map(spread).fold(0, |any, row| any | row)
}
