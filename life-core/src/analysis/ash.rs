//! Proving that a pattern has settled, and listing what it has settled into.
//!
//! Cells more than two apart share no neighbour, so they do not affect each other's next generation. The
//! live cells are gathered into clusters, and each is followed alone. Clusters that come within two cells
//! of each other are joined and followed again. The pattern has settled when every cluster repeats, and no
//! two that move differently are on course to meet.

use std::ops::Range;
use std::sync::Arc;

use hashbrown::HashMap;

use super::cluster::{Behaviour, Cluster, REACH};
use super::groups::{Groups, Labels};
use super::orbit::Physics;
use crate::{Board, Rule};

/// How many generations clusters are followed for. A short look comes first, since cells that are torn from
/// their object soon go wild, and would then be joined to strangers.
const HORIZONS: [usize; 4] = [16, 128, 1024, 8192];

/// A quick sift stops at this horizon, and joins clusters at most this often.
const QUICK_HORIZON: usize = 200;
const QUICK_ROUNDS: usize = 6;

/// What sorting a cell into its cluster costs, counted in words of cells stepped.
const ROUND_WORK: usize = 8;

/// How many words of cells are remembered, so that a long search runs in flat memory.
const MOST_REMEMBERED: usize = 1 << 20;

/// Is told now and then how much more work has been wasted, and says whether to go on.
pub(super) type Purse<'a> = &'a mut dyn FnMut(usize) -> bool;

/// Examines ash under one rule, and remembers the clusters that it has met. Cells are those of an even
/// generation, in reading order.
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

    /// The clusters, if the cells have settled into what soups leave. What was sifted before makes no difference.
    pub(super) fn sift_quickly(&mut self, cells: &[(i64, i64)]) -> Option<Vec<Cluster>> {
        let mut labels = within_reach(cells).labels();
        for _ in 0..QUICK_ROUNDS {
            let clusters = self.clusters(cells, &labels, QUICK_HORIZON, &mut |_| true)?;
            if !labels.merge(touching(&clusters)) {
                return (all_repeat(&clusters) && collisions(&clusters).next().is_none()).then_some(clusters);
            }
        }
        None
    }

    /// The clusters, if the cells have settled. It also finds objects of long periods, and those with ships in
    /// flight inside them.
    pub(super) fn sift(&mut self, cells: &[(i64, i64)], purse: Purse) -> Option<Vec<Cluster>> {
        let mut labels = within_reach(cells).labels();
        for horizon in HORIZONS {
            loop {
                let clusters = self.clusters(cells, &labels, horizon, purse)?;
                if labels.merge(touching(&clusters)) {
                    purse(cells.len() * ROUND_WORK).then_some(())?;
                    continue;
                }
                let collisions: Vec<_> = collisions(&clusters).collect();
                if collisions.is_empty() && all_repeat(&clusters) {
                    return Some(clusters);
                }
                let mut groups = Groups::new(clusters.len());
                for (ship, target, _) in collisions.into_iter().filter(|&(.., time)| time <= horizon as f64) {
                    groups.join(ship, target);
                }
                purse(cells.len() * ROUND_WORK).then_some(())?;
                if !labels.merge(groups) {
                    break;
                }
            }
        }
        None
    }

    fn clusters(
        &mut self,
        cells: &[(i64, i64)],
        labels: &Labels,
        horizon: usize,
        purse: Purse,
    ) -> Option<Vec<Cluster>> {
        let (count, labels) = (labels.count, &labels.of_each);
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
            words[span.start] = (horizon as u64) << 32 | *width as u64;
            words[span.start + 1 + y * width.div_ceil(64) + x / 64] |= 1 << (x % 64);
        }
        let cluster = |((span, _), [x, y, ..]): ((Range<usize>, usize), [i64; 4])| {
            Some(Cluster { x, y, behaviour: self.behaviour(&words[span], purse)? })
        };
        shapes.into_iter().zip(boxes).map(cluster).collect()
    }

    /// A `shape` is a horizon and a width in one word, and then the words of a board that wide.
    fn behaviour(&mut self, shape: &[u64], purse: Purse) -> Option<Arc<Behaviour>> {
        if let Some(known) = self.known.get(shape) {
            return Some(Arc::clone(known));
        }
        let (horizon, width, words) = ((shape[0] >> 32) as usize, shape[0] as u32 as usize, &shape[1..]);
        let mut board = Board::new(width, words.len() / width.div_ceil(64));
        board.words_mut().copy_from_slice(words);
        let behaviour = Arc::new(Behaviour::of(&self.physics, board, horizon));
        self.remembered += behaviour.words();
        if self.remembered > MOST_REMEMBERED {
            self.known.clear();
            self.remembered = 0;
        }
        self.known.insert(shape.into(), Arc::clone(&behaviour));
        purse(if behaviour.orbit.is_some() { 0 } else { behaviour.work }).then_some(behaviour)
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
    // Sweeping along the longer side leaves fewer abreast.
    let [across, down] = hull(clusters.iter()).map(|[first, last]| last.saturating_sub(first));
    let axis = usize::from(down > across);
    let spans = |cluster: &Cluster| [cluster.span(axis), cluster.span(1 - axis)];
    let mut order: Vec<([[i64; 2]; 2], usize)> = clusters.iter().map(spans).zip(0..).collect();
    order.sort_unstable_by_key(|&([[first, _], _], _)| first);
    let mut groups = Groups::new(clusters.len());
    for (rank, &([[_, last], [near, far]], a)) in order.iter().enumerate() {
        let abreast = order[rank + 1..].iter().take_while(|([[first, _], _], _)| *first <= last + REACH);
        for &(_, b) in abreast.filter(|([_, side], _)| (side[0] <= far + REACH) & (near <= side[1] + REACH)) {
            if clusters[a].moves_like(&clusters[b]) && clusters[a].touches(&clusters[b]) {
                groups.join(a, b);
            }
        }
    }
    groups
}

/// Each ship that is on course to meet something, the first thing that it would meet, and when.
fn collisions(clusters: &[Cluster]) -> impl Iterator<Item = (usize, usize, f64)> {
    // Those that move alike form a fleet, most of which a ship misses altogether.
    let mut fleets: Vec<Vec<usize>> = Vec::new();
    for (at, cluster) in clusters.iter().enumerate() {
        match fleets.iter_mut().find(|fleet| clusters[fleet[0]].moves_like(cluster)) {
            Some(fleet) => fleet.push(at),
            None => fleets.push(vec![at]),
        }
    }
    let hulls: Vec<_> = fleets.iter().map(|fleet| hull(fleet.iter().map(|&at| &clusters[at]))).collect();
    clusters.iter().enumerate().filter(|(_, ship)| ship.moves()).filter_map(move |(number, ship)| {
        let in_the_way = fleets.iter().zip(&hulls).filter(|&(fleet, &hull)| {
            !ship.moves_like(&clusters[fleet[0]]) && ship.may_reach(hull, &clusters[fleet[0]])
        });
        let others = in_the_way.flat_map(|(fleet, _)| fleet);
        let contacts = others.filter_map(|&at| Some((number, at, ship.first_contact(&clusters[at])?)));
        contacts.min_by(|a, b| a.2.total_cmp(&b.2))
    })
}

/// The span of all the clusters on each axis.
fn hull<'a>(clusters: impl Iterator<Item = &'a Cluster> + Clone) -> [[i64; 2]; 2] {
    let widen = |[a, b]: [i64; 2], [c, d]: [i64; 2]| [a.min(c), b.max(d)];
    [0, 1].map(|axis| clusters.clone().map(|cluster| cluster.span(axis)).fold([i64::MAX, i64::MIN], widen))
}

fn all_repeat(clusters: &[Cluster]) -> bool {
    clusters.iter().all(|cluster| cluster.behaviour.orbit.is_some())
}
