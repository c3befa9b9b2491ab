//! Proving that a pattern has settled, and listing what it has settled into.
//!
//! Cells more than two apart share no neighbour, so they do not affect each other's next generation. The
//! live cells are gathered into clusters, and each is followed alone. Clusters that come within two cells
//! of each other are joined and followed again. The pattern has settled when every cluster repeats, and no
//! two that move differently are on course to meet.

use std::ops::Range;
use std::sync::Arc;

use hashbrown::HashMap;

use super::groups::Groups;
use super::orbit::{Orbit, Physics};
use super::separate;
use crate::board::bits::word_at;
use crate::cells::PlacedBoard;
use crate::{Board, Rule};

/// The greatest distance at which two cells interact.
const REACH: i64 = 2;

/// How often clusters are joined before giving up.
const MOST_ROUNDS: usize = 6;

/// How many words of cells are remembered, so that a long search runs in flat memory.
const MOST_REMEMBERED: usize = 1 << 20;

/// What some cells do alone, with their top-left corner at (0, 0).
pub(super) struct Behaviour {
    /// Unless they do not come back.
    pub(super) orbit: Option<Orbit>,
    /// Their objects' apgcodes and periods.
    pub(super) objects: Vec<(String, u64)>,
    /// Cells a generation, across and down.
    velocity: [f64; 2],
    /// On each axis, the least and the greatest coordinate in a frame that moves with them.
    extent: [[f64; 2]; 2],
    /// Every cell that is ever alive, unless they move.
    envelope: Option<PlacedBoard>,
}

impl Behaviour {
    fn of(physics: &Physics, board: Board) -> Self {
        let outcome = physics.follow(PlacedBoard { board, x: 0, y: 0 });
        let (phases, shift) =
            outcome.as_ref().map_or_else(|seen| (seen, (0, 0)), |orbit| (&orbit.phases, orbit.shift));
        let velocity = [shift.0, shift.1].map(|cells| cells as f64 / phases.len() as f64);
        let mut extent = [[f64::MAX, f64::MIN]; 2];
        for (time, PlacedBoard { board, x, y }) in
            phases.iter().enumerate().filter(|(_, phase)| phase.board.width() > 0)
        {
            for (axis, (start, length)) in [(*x, board.width()), (*y, board.height())].into_iter().enumerate()
            {
                let start = start as f64 - velocity[axis] * time as f64;
                extent[axis] = [extent[axis][0].min(start), extent[axis][1].max(start + length as f64 - 1.0)];
            }
        }
        let envelope = (shift == (0, 0)).then(|| {
            let [[left, right], [top, bottom]] = extent.map(|ends| ends.map(|end| end as i64));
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
                let own = physics.follow(object);
                let orbit = own.as_ref().unwrap_or(whole);
                (physics.apgcode(orbit), orbit.phases.len() as u64)
            })
        });
        Self { objects: objects.collect(), orbit, velocity, extent, envelope }
    }

    fn words(&self) -> usize {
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
    pub(super) fn moves_like(&self, other: &Self) -> bool {
        self.behaviour.velocity == other.behaviour.velocity
    }

    /// Whether their boxes ever come within reach, from now on. Rounding errs towards yes.
    fn may_meet(&self, other: &Self) -> bool {
        let (ours, theirs) = (&*self.behaviour, &*other.behaviour);
        let (mut from, mut until) = (0.0_f64, f64::INFINITY);
        for (axis, offset) in [other.x - self.x, other.y - self.y].into_iter().enumerate() {
            let (reach, drift) = (REACH as f64 + 0.01, theirs.velocity[axis] - ours.velocity[axis]);
            // They are in reach on this axis while `drift * time` lies between these.
            let low = ours.extent[axis][0] - theirs.extent[axis][1] - offset as f64 - reach;
            let high = ours.extent[axis][1] - theirs.extent[axis][0] - offset as f64 + reach;
            if drift != 0.0 {
                let (a, b) = (low / drift, high / drift);
                (from, until) = (from.max(a.min(b)), until.min(a.max(b)));
            } else if low > 0.0 || high < 0.0 {
                return false;
            }
        }
        from <= until
    }

    /// For two that move alike: whether they come within reach.
    fn touches(&self, other: &Self) -> bool {
        let (Some(ours), Some(theirs)) = (&self.behaviour.envelope, &other.behaviour.envelope) else {
            return self.may_meet(other);
        };
        let (dx, dy) = (self.x + ours.x - other.x - theirs.x, self.y + ours.y - other.y - theirs.y);
        let near = |(x, y, word): (usize, usize, u64)| {
            word & theirs.board.within_reach(x as i64 + dx, y as i64 + dy) != 0
        };
        self.may_meet(other) && ours.board.live_words().any(near)
    }

    fn columns(&self) -> [f64; 2] {
        self.behaviour.extent[0].map(|x| x + self.x as f64)
    }
}

/// Examines ash under one rule, and remembers the clusters that it has met.
pub(super) struct Sifter {
    physics: Physics,
    known: HashMap<Box<[u64]>, Arc<Behaviour>>,
    remembered: usize,
    /// The most words of cells in a cluster's box.
    largest: u64,
}

impl Sifter {
    /// Each cluster is stepped through at most `patience` words of cells.
    pub(super) fn new(rule: Rule, patience: usize) -> Self {
        Self {
            physics: Physics::new(rule, patience),
            known: HashMap::new(),
            remembered: 0,
            largest: patience as u64 / 8,
        }
    }

    /// The clusters of an even generation's cells, given in reading order, if they have settled.
    pub(super) fn sift(&mut self, cells: &[(i64, i64)]) -> Option<Vec<Cluster>> {
        let (mut labels, mut count) = within_reach(cells).labels();
        for _ in 0..MOST_ROUNDS {
            let clusters = self.clusters(cells, &labels, count)?;
            let (joined, fewer) = touching(&clusters).labels();
            if fewer == count {
                let moves = |cluster: &&Cluster| cluster.behaviour.velocity != [0.0; 2];
                let collides = |ship: &Cluster| {
                    clusters.iter().any(|other| !ship.moves_like(other) && ship.may_meet(other))
                };
                let all_repeat = clusters.iter().all(|cluster| cluster.behaviour.orbit.is_some());
                return (all_repeat && !clusters.iter().filter(moves).any(collides)).then_some(clusters);
            }
            labels.iter_mut().for_each(|label| *label = joined[*label]);
            count = fewer;
        }
        None
    }

    fn clusters(&mut self, cells: &[(i64, i64)], labels: &[usize], count: usize) -> Option<Vec<Cluster>> {
        let mut boxes = vec![[i64::MAX, i64::MAX, i64::MIN, i64::MIN]; count];
        for (&(x, y), &label) in cells.iter().zip(labels) {
            let [left, top, right, bottom] = boxes[label];
            boxes[label] = [left.min(x), top.min(y), right.max(x), bottom.max(y)];
        }
        // All the clusters' words lie in one list, so that one which has been met before allocates nothing.
        let (mut shapes, mut end) = (Vec::with_capacity(count), 0);
        for &[left, top, right, bottom] in &boxes {
            let width = (right - left + 1) as u64;
            let words = width.div_ceil(64).saturating_mul((bottom - top + 1) as u64);
            let start = end;
            end += 1 + (words <= self.largest).then_some(words as usize)?;
            shapes.push((start..end, width as usize));
        }
        let mut words = vec![0; end];
        for (&(x, y), &label) in cells.iter().zip(labels) {
            let ((span, width), [left, top, ..]) = (&shapes[label], boxes[label]);
            let (x, y) = ((x - left) as usize, (y - top) as usize);
            words[span.start] = *width as u64;
            words[span.start + 1 + y * width.div_ceil(64) + x / 64] |= 1 << (x % 64);
        }
        let cluster = |((span, _), [x, y, ..]): ((Range<usize>, usize), [i64; 4])| Cluster {
            x,
            y,
            behaviour: self.behaviour(&words[span]),
        };
        Some(shapes.into_iter().zip(boxes).map(cluster).collect())
    }

    /// A `shape` is a width, and then the words of a board that wide.
    fn behaviour(&mut self, shape: &[u64]) -> Arc<Behaviour> {
        if let Some(known) = self.known.get(shape) {
            return Arc::clone(known);
        }
        let (width, words) = (shape[0] as usize, &shape[1..]);
        let mut board = Board::new(width, words.len() / width.div_ceil(64));
        board.words_mut().copy_from_slice(words);
        let behaviour = Arc::new(Behaviour::of(&self.physics, board));
        self.remembered += behaviour.words();
        if self.remembered > MOST_REMEMBERED {
            self.known.clear();
            self.remembered = 0;
        }
        self.known.insert(shape.into(), Arc::clone(&behaviour));
        behaviour
    }
}

/// Joins the cells, given in reading order, that are within reach of each other.
fn within_reach(cells: &[(i64, i64)]) -> Groups {
    let mut groups = Groups::new(cells.len());
    // For this row and each of those above, the first cell that is not too far to the left.
    let mut firsts = [0; REACH as usize + 1];
    for (number, &(x, y)) in cells.iter().enumerate() {
        for (row, first) in (y - REACH..).zip(&mut firsts) {
            while (cells[*first].1, cells[*first].0) < (row, x - REACH) {
                *first += 1;
            }
            for other in
                (*first..number).take_while(|&other| cells[other].1 == row && cells[other].0 <= x + REACH)
            {
                groups.join(number, other);
            }
        }
    }
    groups
}

/// Joins the clusters that move alike and come within reach of each other.
fn touching(clusters: &[Cluster]) -> Groups {
    let mut order: Vec<([f64; 2], usize)> = clusters.iter().map(Cluster::columns).zip(0..).collect();
    order.sort_unstable_by(|a, b| a.0[0].total_cmp(&b.0[0]));
    let mut groups = Groups::new(clusters.len());
    for (rank, &([_, right], a)) in order.iter().enumerate() {
        for &(_, b) in
            order[rank + 1..].iter().take_while(|([left, _], _)| *left <= right + REACH as f64 + 1.0)
        {
            if clusters[a].moves_like(&clusters[b]) && clusters[a].touches(&clusters[b]) {
                groups.join(a, b);
            }
        }
    }
    groups
}

impl Board {
    /// Which of the 64 cells from (`x`, `y`) on, on the board or not, have a live one within reach.
    fn within_reach(&self, x: i64, y: i64) -> u64 {
        let rows = (y - REACH).max(0)..(y + REACH + 1).min(self.height() as i64);
        let spread =
            |y: i64| (x - REACH..=x + REACH).fold(0, |any, x| any | word_at(self.row(y as usize), x));
        rows.map(spread).fold(0, |any, row| any | row)
    }
}
