//! Proving that a pattern has settled, and listing what it has settled into.
//!
//! Cells more than two apart share no neighbour, so they do not affect each other's next generation. The
//! live cells are gathered into clusters, and each is followed alone. Clusters that come within two cells
//! of each other are joined and followed again. The pattern has settled when every cluster repeats, and no
//! two that move differently are on course to meet.

use std::ops::Range;
use std::sync::Arc;

use hashbrown::HashMap;

use super::cluster::{Cluster, Evolution};
use super::collisions;
use super::course::REACH;
use super::groups::{Groups, Labels};
use super::orbit::Follower;
use super::work::WorkBudget;
use crate::geometry::Area;
use crate::{Board, Error};

/// How many generations clusters are followed for. A short look comes first, since cells that are torn from
/// their object soon go wild, and would then be joined to strangers.
const HORIZONS: [usize; 4] = [16, 128, 1024, 8192];

/// A quick sift stops at this horizon, and joins clusters at most this often.
const QUICK_HORIZON: usize = 200;
const QUICK_ROUNDS: usize = 6;

/// What sorting a cell into its cluster costs, counted in words of cells stepped.
const ROUND_WORK: usize = 8;

/// How much memory the clusters that have been met may keep from one round to the next.
const MOST_REMEMBERED: u64 = 8 << 20;

/// The memory that a round takes for each cluster, besides its cells and its evolution.
const CLUSTER_BYTES: usize = 256;

/// Examines ash under one rule, and remembers the clusters that it has met. Cells are those of an even
/// generation, in reading order.
pub(super) struct Sifter {
    follower: Follower,
    known: HashMap<Box<[u64]>, Arc<Evolution>>,
    known_bytes: usize,
}

impl Sifter {
    pub(super) fn new(follower: Follower) -> Self {
        Self { follower, known: HashMap::new(), known_bytes: 0 }
    }

    /// The memory of what it remembers, which includes the evolution of the clusters that it last returned.
    pub(super) fn bytes(&self) -> usize {
        self.known_bytes
    }

    /// The clusters with their objects named, if the cells have settled into what soups leave.
    /// What was sifted before makes no difference.
    pub(super) fn sift_quickly(&mut self, cells: &[(i64, i64)], work: &mut WorkBudget) -> Sifted {
        with_labels(cells, work, |mut labels, work| {
            for _ in 0..QUICK_ROUNDS {
                let Some(clusters) = self.clusters(cells, &labels, QUICK_HORIZON, work)? else { break };
                if !labels.merge(touching(&clusters, work)?) {
                    if !has_settled(&clusters, work)? {
                        break;
                    }
                    return self.name_objects(&clusters, work).and(Ok(Some(clusters)));
                }
            }
            Ok(None)
        })
    }

    /// The clusters, if the cells have settled. It also finds objects of long periods, and those with ships in
    /// flight inside them.
    pub(super) fn sift(&mut self, cells: &[(i64, i64)], work: &mut WorkBudget) -> Sifted {
        with_labels(cells, work, |mut labels, work| {
            let mut horizons = &HORIZONS[..];
            while let [horizon, longer @ ..] = horizons
                && let Some(clusters) = self.clusters(cells, &labels, *horizon, work)?
            {
                let before = work.spent();
                if !labels.merge(touching(&clusters, work)?) {
                    if has_settled(&clusters, work)? {
                        return Ok(Some(clusters));
                    }
                    let mut groups = Groups::new(clusters.len());
                    collisions::first_within(&clusters, *horizon, work)?
                        .for_each(|(ship, target)| groups.join(ship, target));
                    if !labels.merge(groups) {
                        horizons = longer;
                    }
                }
                if !work.waste(cells.len() * ROUND_WORK + work.spent() - before) {
                    break;
                }
            }
            Ok(None)
        })
    }

    /// Names the objects of the clusters that it last returned.
    pub(super) fn name_objects(&mut self, clusters: &[Cluster], work: &mut WorkBudget) -> Result<(), Error> {
        for cluster in clusters {
            let held = self.known_bytes + size_of_val(clusters);
            self.known_bytes +=
                work.holding(held, |work| cluster.evolution.name_objects(&self.follower, work))?;
        }
        Ok(())
    }

    /// What each group of cells does alone; none if one is too large to follow, or too much work has been wasted.
    fn clusters(
        &mut self,
        cells: &[(i64, i64)],
        labels: &Labels,
        horizon: usize,
        work: &mut WorkBudget,
    ) -> Sifted {
        if self.known_bytes as u64 > MOST_REMEMBERED.min(work.memory.left() / 4) {
            (self.known, self.known_bytes) = Default::default();
        }
        work.memory.check(self.known_bytes + labels.count * CLUSTER_BYTES)?;
        work.spend(cells.len())?;
        // Labels are numbered in order of appearance.
        let mut areas: Vec<Area> = Vec::with_capacity(labels.count);
        for (&cell, &label) in cells.iter().zip(&labels.of_each) {
            match areas.get_mut(label) {
                Some(area) => *area = area.clone().union(Area::of_cell(cell)),
                None => areas.push(Area::of_cell(cell)),
            }
        }
        // All the clusters' words lie in one list, so that one which has been met before allocates nothing.
        let (mut spans, mut end) = (Vec::<Range<usize>>::with_capacity(labels.count), 0);
        let (most_words, is_hexagonal) = (self.follower.patience as u128 / 8, self.follower.is_hexagonal());
        for area in &areas {
            let words = area.board_words();
            if words > most_words
                || is_hexagonal && self.follower.words_to_code(area.width(), area.height()) > 16 * most_words
            {
                return Ok(None);
            }
            spans.push(end..end + 1 + words as usize);
            end += 1 + words as usize;
        }
        let mut words: Vec<u64> =
            work.memory.holding(self.known_bytes + labels.count * CLUSTER_BYTES).zeros(end)?;
        for (&(x, y), &label) in cells.iter().zip(&labels.of_each) {
            let (start, area) = (spans[label].start, &areas[label]);
            let (x, y) = ((x - area.xs.start) as usize, (y - area.ys.start) as usize);
            words[start] = (horizon as u64) << 32 | area.width();
            words[start + 1 + y * area.width().div_ceil(64) as usize + x / 64] |= 1 << (x % 64);
        }
        work.holding(labels.count * CLUSTER_BYTES + size_of_val(&words[..]), |work| {
            let mut clusters = Vec::with_capacity(labels.count);
            for (span, area) in spans.into_iter().zip(areas) {
                work.spend(ROUND_WORK)?;
                let Some(evolution) = self.evolution(&words[span], work)? else { return Ok(None) };
                clusters.push(Cluster { x: area.xs.start, y: area.ys.start, evolution });
            }
            Ok(Some(clusters))
        })
    }

    /// A `shape` is a horizon and a width in one word, and then the words of a board that wide.
    fn evolution(&mut self, shape: &[u64], work: &mut WorkBudget) -> Result<Option<Arc<Evolution>>, Error> {
        if let Some(known) = self.known.get(shape) {
            return Ok(Some(Arc::clone(known)));
        }
        let (horizon, width, words) = ((shape[0] >> 32) as usize, shape[0] as u32 as usize, &shape[1..]);
        let evolution = work.holding(self.known_bytes + 2 * size_of_val(shape), |work| {
            let mut board = Board::new(width, words.len() / width.div_ceil(64));
            board.words_mut().copy_from_slice(words);
            Evolution::of(&self.follower, board, horizon, work).map(Arc::new)
        })?;
        self.known_bytes += evolution.bytes() + size_of_val(shape);
        self.known.insert(shape.into(), Arc::clone(&evolution));
        Ok(work.waste(if evolution.orbit.is_some() { 0 } else { evolution.work }).then_some(evolution))
    }
}

/// The clusters of cells that have settled.
type Sifted = Result<Option<Vec<Cluster>>, Error>;

/// Starts a sift with the cells that are within reach of each other joined.
fn with_labels(
    cells: &[(i64, i64)],
    work: &mut WorkBudget,
    sift: impl FnOnce(Labels, &mut WorkBudget) -> Sifted,
) -> Sifted {
    work.holding(cells.len() * size_of::<usize>(), |work| sift(within_reach(cells, work)?.labels(), work))
}

/// Joins the cells, given in reading order, that are within reach of each other.
fn within_reach(cells: &[(i64, i64)], work: &mut WorkBudget) -> Result<Groups, Error> {
    let mut groups = Groups::new(cells.len());
    // For this row and each of those above, the first cell that is not too far to the left.
    let mut firsts = [0; REACH as usize + 1];
    for (number, &(x, y)) in cells.iter().enumerate() {
        work.spend(ROUND_WORK)?;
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
    Ok(groups)
}

/// Joins the clusters that move alike and come within reach of each other.
fn touching(clusters: &[Cluster], work: &mut WorkBudget) -> Result<Groups, Error> {
    // The plane is cut into strips, and each is swept from the left. However the clusters lie, few are then abreast.
    const LOG2_STRIP: u32 = 7;
    let mut order: Vec<(i64, Area, usize)> = Vec::with_capacity(clusters.len() + clusters.len() / 4);
    for (at, area) in clusters.iter().map(Cluster::area).enumerate() {
        let strips = area.ys.start >> LOG2_STRIP..=(area.ys.end + REACH) >> LOG2_STRIP;
        strips.for_each(|strip| order.push((strip, area.clone(), at)));
    }
    order.sort_unstable_by_key(|(strip, area, _)| (*strip, area.xs.start));
    let mut groups = Groups::new(clusters.len());
    for (rank, (strip, Area { xs, ys }, a)) in order.iter().enumerate() {
        let abreast = order[rank + 1..]
            .iter()
            .take_while(|(other, area, _)| other == strip && area.xs.start < xs.end + REACH);
        for (.., b) in
            abreast.filter(|(_, area, _)| (area.ys.start < ys.end + REACH) & (ys.start < area.ys.end + REACH))
        {
            work.spend(ROUND_WORK)?;
            if clusters[*a].velocity() == clusters[*b].velocity() && clusters[*a].touches(&clusters[*b]) {
                groups.join(*a, *b);
            }
        }
        work.spend(ROUND_WORK)?;
    }
    Ok(groups)
}

/// Whether clusters that do not touch all repeat, and will never meet.
fn has_settled(clusters: &[Cluster], work: &mut WorkBudget) -> Result<bool, Error> {
    Ok(clusters.iter().all(|cluster| cluster.evolution.orbit.is_some()) && !collisions::any(clusters, work)?)
}
