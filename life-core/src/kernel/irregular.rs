//! Any rule at all: the nearest rule that only counts, and a list of exceptions.
//!
//! Only the neighbours that matter are counted, so a hexagonal or von Neumann rule needs no exceptions, and
//! a rule in Hensel's notation needs about as many as it has letters. Among neighbourhoods with one count,
//! an exception is known by its live cells alone, or by its dead ones: at most four either way.

use fearless_simd::prelude::*;

use super::adders::{Total, square_totals, total_of};
use super::totalistic::Polynomial;
use super::{Circuit, Machine, Parity, Row, outline_in_debug};
use crate::Rule;
use crate::rule::{CENTRE, NEIGHBOURHOODS};

/// The centre and all eight neighbours, as the bits of a neighbourhood's number.
const WHOLE_SQUARE: usize = NEIGHBOURHOODS - 1;

/// A neighbour, numbered in reading order. As an index, an enum needs no bounds check.
#[derive(Clone, Copy)]
enum Neighbour {
    NorthWest,
    North,
    NorthEast,
    West,
    East = 5,
    SouthWest,
    South,
    SouthEast,
}

impl Neighbour {
    const ALL: [Self; 8] = {
        use Neighbour::*;
        [NorthWest, North, NorthEast, West, East, SouthWest, South, SouthEast]
    };
}

/// The circuits of even and odd generations.
pub(crate) struct Irregular(pub(super) [Amended; 2]);

pub(super) struct Amended {
    /// The cells that are counted, the centre among them.
    counted: usize,
    nearest: Polynomial,
    exceptions: Vec<Exceptions>,
}

/// The neighbourhoods with one centre and one total that the nearest rule gets wrong.
struct Exceptions {
    /// For the centre and the total's three low digits: all ones where that must be 0.
    inverted: [u32; 4],
    /// Whether `marks` name dead cells and not live ones.
    by_dead_cells: bool,
    /// Whether each has at most two.
    short: bool,
    /// The cells that mark each one. Fewer than four are repeated.
    marks: Vec<[Neighbour; 4]>,
}

impl Amended {
    pub(super) fn new(rule: Rule) -> Self {
        let matters =
            |cell: &usize| (0..NEIGHBOURHOODS).any(|cells| rule.next(cells) != rule.next(cells ^ cell));
        let neighbours = (0..9).map(|bit| 1 << bit).filter(matters).sum::<usize>() & !CENTRE;
        let (mut counts, mut exceptions) = ([0, 0], Vec::new());
        for (centre, counts) in [0, CENTRE].into_iter().zip(&mut counts) {
            for count in 0..=neighbours.count_ones() {
                let alike = (0..NEIGHBOURHOODS)
                    .filter(|cells| cells & !neighbours == 0 && cells.count_ones() == count);
                let (live, dead): (Vec<_>, Vec<_>) = alike.partition(|cells| rule.next(cells | centre));
                *counts |= u16::from(live.len() > dead.len()) << count;
                let few = if live.len() > dead.len() { dead } else { live };
                exceptions.extend((!few.is_empty()).then(|| Exceptions::new(neighbours, centre != 0, &few)));
            }
        }
        Self { counted: neighbours | CENTRE, nearest: Polynomial::new(counts.into()), exceptions }
    }
}

impl Irregular {
    /// The neighbourhoods that the costlier circuit has to pick out one by one.
    pub(super) fn exception_count(&self) -> usize {
        let count = |circuit: &Amended| circuit.exceptions.iter().map(|alike| alike.marks.len()).sum();
        self.0.iter().map(count).fold(0, usize::max)
    }
}

impl Exceptions {
    /// `cases` are equally large subsets of `neighbours`, and neither none of them nor all.
    fn new(neighbours: usize, centre: bool, cases: &[usize]) -> Self {
        let (live, size) = (cases[0].count_ones(), neighbours.count_ones());
        let (total, by_dead_cells) = (live + u32::from(centre), 2 * live > size);
        let marks = cases.iter().map(|&cells| {
            let marked = if by_dead_cells { neighbours & !cells } else { cells };
            let places: Vec<Neighbour> =
                Neighbour::ALL.into_iter().filter(|&place| marked >> (8 - place as u8) & 1 == 1).collect();
            std::array::from_fn(|at| places[at % places.len()])
        });
        // The digit worth eight is not needed: it only tells apart totals that have no exceptions.
        let wanted = [u32::from(centre), total & 1, total >> 1 & 1, total >> 2 & 1];
        Self {
            inverted: wanted.map(|bit| bit.wrapping_sub(1)),
            by_dead_cells,
            short: live.min(size - live) <= 2,
            marks: marks.collect(),
        }
    }

    /// Where, in each of two rows, the neighbourhood has the marks of one of these.
    #[inline(always)]
    fn marked<M: Machine, V: SimdInt<M>, const DEAD: bool, const MARKS: usize>(
        &self,
        cells: &[V; 12],
    ) -> [V; 2] {
        let mut found = [cells[0] & !cells[0]; 2];
        for marks in &self.marks {
            for (row, found) in found.iter_mut().enumerate() {
                let mut all = !cells[0] | cells[0];
                for &place in &marks[..MARKS] {
                    let cell = cells[3 * row + place as usize];
                    all &= if DEAD { !cell } else { cell };
                }
                *found |= all;
            }
        }
        found
    }

    /// Where the centre and the total are those of these.
    #[inline(always)]
    fn apply<M: Machine, V: SimdInt<M>>(&self, machine: M, centre: V, total: &Total<V>) -> V {
        let [a, b, c, d] = self.inverted;
        (centre ^ everywhere::<M, V>(machine, a))
            & (total.ones ^ everywhere::<M, V>(machine, b))
            & (total.twos ^ everywhere::<M, V>(machine, c))
            & (total.fours ^ everywhere::<M, V>(machine, d))
    }
}

#[inline(always)]
fn everywhere<M: Machine, V: SimdInt<M>>(machine: M, bits: u32) -> V {
    let words = M::Rows::splat(machine, bits).to_bytes();
    V::from_bytes(V::ByteVector::from_slice(machine, &words.as_slice()[..V::ByteVector::LEN]))
}

/// The total of the `counted` cells of the square whose top row is `rows[0]`.
#[inline(always)]
fn partial_total<M: Machine, V: SimdInt<M>>(machine: M, counted: usize, rows: &[Row<V>]) -> Total<V> {
    let mut kept = [rows[0]; 3];
    for (y, (kept, row)) in kept.iter_mut().zip(rows).enumerate() {
        let mut cells = [row.west, row.centre, row.east];
        for (x, cell) in cells.iter_mut().enumerate() {
            *cell &= everywhere::<M, V>(machine, (counted as u32 >> (8 - 3 * y - x) & 1).wrapping_neg());
        }
        *kept = Row::new(machine, cells[0], cells[1], cells[2]);
    }
    total_of(machine, &kept[0], &kept[1], &kept[2])
}

impl<M: Machine, V: SimdInt<M>> Circuit<M, V> for Irregular {
    #[inline(always)]
    fn next_pair(&self, machine: M, parity: Parity, rows: [Row<V>; 4]) -> [V; 2] {
        outline_in_debug!(machine, self.0[parity as usize].next_pair(machine, rows))
    }
}

impl Amended {
    #[inline(always)]
    fn next_pair<M: Machine, V: SimdInt<M>>(&self, machine: M, rows: [Row<V>; 4]) -> [V; 2] {
        let centres = [rows[1].centre, rows[2].centre];
        let mut cells = [rows[0].west; 12];
        for (cells, row) in cells.as_chunks_mut().0.iter_mut().zip(&rows) {
            *cells = [row.west, row.centre, row.east];
        }
        let totals = if self.counted == WHOLE_SQUARE {
            square_totals(machine, &rows)
        } else {
            [
                partial_total(machine, self.counted, &rows[..3]),
                partial_total(machine, self.counted, &rows[1..]),
            ]
        };
        let mut next = self.nearest.evaluate(&totals, centres);
        for exceptions in &self.exceptions {
            let marked = match (exceptions.by_dead_cells, exceptions.short) {
                (false, true) => exceptions.marked::<M, V, false, 2>(&cells),
                (false, false) => exceptions.marked::<M, V, false, 4>(&cells),
                (true, true) => exceptions.marked::<M, V, true, 2>(&cells),
                (true, false) => exceptions.marked::<M, V, true, 4>(&cells),
            };
            for row in 0..2 {
                next[row] ^= marked[row] & exceptions.apply(machine, centres[row], &totals[row]);
            }
        }
        next
    }
}
