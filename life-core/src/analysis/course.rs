//! Boxes that move at a steady speed, and when two of them meet.
//!
//! All of it is in whole numbers, since a glider may be aimed at a block 2⁶⁰ cells away. A speed is a fraction, so
//! places are counted in parts of a cell: as many as the speed's denominator.

use super::fate::gcd;
use crate::cells::PlacedBoard;
use crate::geometry::Area;

/// The greatest distance at which two cells interact.
pub(super) const REACH: i64 = 2;

/// So many cells across and down in so many generations, in lowest terms.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Velocity {
    cells: [i64; 2],
    generations: i64,
}

impl Velocity {
    pub(super) fn new((dx, dy): (i64, i64), period: usize) -> Self {
        let common = gcd(gcd(dx.unsigned_abs(), dy.unsigned_abs()), period as u64) as i64;
        Self { cells: [dx / common, dy / common], generations: period as i64 / common }
    }

    pub(super) fn is_still(self) -> bool {
        self.cells == [0, 0]
    }

    /// The box that holds all the phases while it moves, in this velocity's parts of a cell.
    pub(super) fn extent_of(self, phases: &[PlacedBoard]) -> Area {
        let inhabited = (0..).zip(phases).filter(|(_, phase)| phase.board.width() > 0);
        let moved_back = inhabited.map(|(time, phase)| {
            let area = phase.area();
            let [xs, ys] = [0, 1].map(|axis| {
                let part = |cell: i64| cell * self.generations - self.cells[axis] * time;
                part(area.axes()[axis].start)..part(area.axes()[axis].end - 1) + 1
            });
            Area { xs, ys }
        });
        moved_back.reduce(Area::union).expect("the first phase has cells")
    }

    /// The whole cells that an extent touches.
    pub(super) fn cells_of(self, extent: &Area) -> Area {
        let whole = |part: i64| part.div_euclid(self.generations);
        let [xs, ys] = extent.axes().map(|parts| whole(parts.start)..1 - whole(1 - parts.end));
        Area { xs, ys }
    }

    /// How `other` moves as seen from this one, in a generation and in the parts of both.
    fn drift(self, other: Self) -> [i128; 2] {
        [0, 1]
            .map(|axis| (other.cells[axis] * self.generations - self.cells[axis] * other.generations).into())
    }
}

/// A moving box at its place on the plane.
#[derive(Clone, Copy)]
pub(super) struct Course {
    velocity: Velocity,
    /// On each axis, where its first and its last cell are now, in parts of a cell.
    first: [i128; 2],
    last: [i128; 2],
}

impl Course {
    /// The course of an [extent](Velocity::extent_of) that is counted from the cell `origin`.
    #[inline]
    pub(super) fn new(velocity: Velocity, extent: &Area, origin: [i64; 2]) -> Self {
        let at = |axis: usize, part: i64| {
            i128::from(origin[axis]) * i128::from(velocity.generations) + i128::from(part)
        };
        let first = [at(0, extent.xs.start), at(1, extent.ys.start)];
        Self { velocity, first, last: [at(0, extent.xs.end - 1), at(1, extent.ys.end - 1)] }
    }

    /// The box around two that move alike.
    pub(super) fn union(self, other: Self) -> Self {
        let first = [0, 1].map(|axis| self.first[axis].min(other.first[axis]));
        Self { first, last: [0, 1].map(|axis| self.last[axis].max(other.last[axis])), ..self }
    }

    /// Its ends on one axis with half the reach added to each, in the parts of both its own velocity and `other`.
    #[inline]
    fn ends(&self, axis: usize, other: Velocity) -> [i128; 2] {
        let half_reach = i128::from(REACH / 2 * self.velocity.generations);
        [self.first[axis] - half_reach, self.last[axis] + half_reach]
            .map(|end| end * i128::from(other.generations))
    }

    /// In how many generations the two come within reach, rounded up, if they ever do.
    #[inline]
    pub(super) fn first_contact(&self, other: &Self) -> Option<u128> {
        // Times are fractions, and one with a denominator of 0 is never reached.
        let is_before = |(a, b): (i128, i128), (c, d): (i128, i128)| a * d < c * b;
        let (mut from, mut until) = ((0, 1), (1, 0));
        for (axis, drift) in self.velocity.drift(other.velocity).into_iter().enumerate() {
            let ([our_first, our_last], [their_first, their_last]) =
                (self.ends(axis, other.velocity), other.ends(axis, self.velocity));
            // They are in reach on this axis while `drift * time` lies between these.
            let (low, high) = (our_first - their_last, our_last - their_first);
            let (enters, leaves) = match drift.signum() {
                0 if low > 0 || high < 0 => return None,
                0 => continue,
                1 => ((low, drift), (high, drift)),
                _ => ((-high, -drift), (-low, -drift)),
            };
            from = if is_before(from, enters) { enters } else { from };
            until = if is_before(leaves, until) { leaves } else { until };
        }
        (!is_before(until, from)).then(|| (from.0 as u128).div_ceil(from.1 as u128))
    }

    /// Seen from boxes of the `other` velocity, this one sweeps a straight lane. These are its two sides, measured
    /// across `heading`. Two boxes can only meet if their lanes overlap.
    pub(super) fn lane(&self, other: Velocity, heading: Heading) -> [i128; 2] {
        let [dx, dy] = heading.0;
        let (across, down) = (self.ends(0, other).map(|x| x * dy), self.ends(1, other).map(|y| -y * dx));
        [across[0].min(across[1]) + down[0].min(down[1]), across[0].max(across[1]) + down[0].max(down[1])]
    }

    /// How far along its lane it is, for comparing with others of its velocity.
    pub(super) fn progress(&self, heading: Heading) -> i128 {
        self.first[0] * heading.0[0] + self.first[1] * heading.0[1]
    }
}

/// The line along which boxes of two velocities pass each other.
#[derive(Clone, Copy)]
pub(super) struct Heading([i128; 2]);

impl Heading {
    pub(super) fn between(one: Velocity, other: Velocity) -> Self {
        Self(one.drift(other))
    }
}
