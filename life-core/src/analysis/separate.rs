//! Splitting a cluster into objects, as Catagolue counts them.
//!
//! Cells that touch, or that bring one another about, form an island. Islands can still depend on each other
//! by preventing births, as a table needs its block. An object is a smallest set of islands that behaves
//! alone as it does in company: two blocks side by side are two, and a pulsar is one.

use hashbrown::HashMap;

use super::groups::{Groups, Labels};
use super::orbit::{Follower, Orbit, step_work};
use super::work::WorkBudget;
use crate::Error;
use crate::cells::PlacedBoard;
use crate::geometry::square_around;

/// How many sets of islands are tried, in a group that depends on itself, before the rest of it counts as one object.
const MOST_TRIES: usize = 20_000;

/// The memory that a cell takes in one generation, and the work of finding its island.
const CELL_BYTES: usize = 200;
const CELL_WORK: usize = 32;

type Cell = (i64, i64);

/// The island of each live cell, by generation and cell.
type Owners = HashMap<(usize, Cell), usize>;

/// The first phase of each object.
pub(super) fn objects(
    follower: &Follower,
    orbit: &Orbit,
    work: &mut WorkBudget,
) -> Result<Vec<PlacedBoard>, Error> {
    let cells: u64 = orbit.phases.iter().map(|phase| phase.board.population()).sum();
    work.holding(cells as usize * CELL_BYTES + 4 * orbit.bytes(), |work| {
        let (islands, owners) = islands(follower, orbit, work)?;
        if islands.len() < 2 {
            return Ok(vec![orbit.phases[0].clone()]);
        }
        let mut search = Separation { follower, islands, tries: 0, work };
        let mut objects = Vec::new();
        for group in search.independent_groups(&owners)? {
            search.tries = 0;
            let sets = search.partition(group, true)?.unwrap_or_default();
            objects.extend(sets.iter().map(|set| search.phase(set, 0)));
        }
        Ok(objects)
    })
}

/// An island's cells in each generation.
type Island = Vec<Vec<Cell>>;

/// Each island's cells in each generation of one period, and in the generation after; and each cell's island.
fn islands(
    follower: &Follower,
    orbit: &Orbit,
    work: &mut WorkBudget,
) -> Result<(Vec<Island>, Owners), Error> {
    let (period, (dx, dy)) = (orbit.phases.len(), orbit.shift);
    let phases = orbit.phases.iter().enumerate();
    let cells: Vec<(usize, Cell)> =
        phases.flat_map(|(time, phase)| phase.live_cells().map(move |cell| (time, cell))).collect();
    let mut numbers = Owners::with_capacity(cells.len());
    for (number, &cell) in cells.iter().enumerate() {
        work.spend(CELL_WORK / 8)?;
        numbers.insert(cell, number);
    }
    let mut groups = Groups::new(cells.len());
    for (number, &(time, cell)) in cells.iter().enumerate() {
        work.spend(CELL_WORK)?;
        for (x, y) in follower.touching(cell) {
            let later = if time + 1 < period { (time + 1, (x, y)) } else { (0, (x - dx, y - dy)) };
            for other in [(time, (x, y)), later].iter().filter_map(|place| numbers.get(place)) {
                groups.join(number, *other);
            }
        }
    }
    let Labels { of_each: labels, count } = groups.labels();
    numbers.values_mut().for_each(|number| *number = labels[*number]);
    let mut islands = vec![vec![Vec::new(); period + 1]; count];
    for ((time, (x, y)), label) in cells.into_iter().zip(labels) {
        islands[label][time].push((x, y));
        if time == 0 {
            islands[label][period].push((x + dx, y + dy));
        }
    }
    Ok((islands, numbers))
}

/// The first generation after which some islands alone do not do as in company, and the next one both ways.
struct Difference {
    time: usize,
    alone: PlacedBoard,
    in_company: PlacedBoard,
}

struct Separation<'a, 'b> {
    follower: &'a Follower,
    islands: Vec<Island>,
    tries: usize,
    work: &'a mut WorkBudget<'b>,
}

impl Separation<'_, '_> {
    fn phase(&self, set: &[usize], time: usize) -> PlacedBoard {
        PlacedBoard::from_cells(set.iter().flat_map(|&island| &self.islands[island][time]).copied())
    }

    fn difference(&mut self, set: &[usize]) -> Result<Option<Difference>, Error> {
        for time in 0..self.islands[0].len() - 1 {
            let (alone, in_company) =
                (self.follower.next(&self.phase(set, time), time), self.phase(set, time + 1));
            self.work.spend(step_work(&alone) + CELL_WORK * set.len())?;
            if alone != in_company {
                return Ok(Some(Difference { time, alone, in_company }));
            }
        }
        Ok(None)
    }

    fn stands_alone(&mut self, set: &[usize]) -> Result<bool, Error> {
        self.tries += 1;
        Ok(self.difference(set)?.is_none())
    }

    /// Groups that stand alone, found by giving each island the company that it misses. In a field of many
    /// objects that takes linear time, and leaves only small groups to search.
    fn independent_groups(&mut self, owners: &Owners) -> Result<Vec<Vec<usize>>, Error> {
        let mut labels = Groups::new(self.islands.len()).labels();
        loop {
            let mut groups = vec![Vec::new(); labels.count];
            labels.of_each.iter().enumerate().for_each(|(island, &label)| groups[label].push(island));
            let mut joins = Groups::new(labels.count);
            for (label, group) in groups.iter().enumerate() {
                let Some(Difference { time, alone, in_company }) = self.difference(group)? else { continue };
                let either = alone.live_cells().chain(in_company.live_cells());
                let wrong = either.filter(|&cell| alone.get(cell) != in_company.get(cell));
                for &island in wrong.flat_map(square_around).filter_map(|cell| owners.get(&(time, cell))) {
                    joins.join(label, labels.of_each[island]);
                }
            }
            if !labels.merge(joins) {
                return Ok(groups);
            }
        }
    }

    /// Splits islands into objects. `whole` says that together they are known to stand alone.
    fn partition(&mut self, mut rest: Vec<usize>, whole: bool) -> Result<Option<Vec<Vec<usize>>>, Error> {
        let mut objects = Vec::new();
        // Nearly always islands can be taken off one at a time, which needs no search.
        if whole {
            for island in rest.clone() {
                if rest.len() < 2 || !self.stands_alone(&[island])? {
                    continue;
                }
                let others: Vec<usize> = rest.iter().copied().filter(|&other| other != island).collect();
                if self.stands_alone(&others)? {
                    objects.push(vec![island]);
                    rest = others;
                }
            }
        }
        for size in 1..rest.len() {
            if self.tries >= MOST_TRIES {
                break;
            }
            // Every set of that size that has the first island, as indices into `rest`.
            let mut chosen: Vec<usize> = (0..size).collect();
            while self.tries < MOST_TRIES {
                let set: Vec<usize> = chosen.iter().map(|&at| rest[at]).collect();
                if self.stands_alone(&set)?
                    && let Some(others) =
                        self.partition(rest.iter().copied().filter(|at| !set.contains(at)).collect(), false)?
                {
                    return Ok(Some([objects, vec![set], others].concat()));
                }
                let Some(last) = (1..size).rfind(|&at| chosen[at] < rest.len() - size + at) else { break };
                let next = chosen[last] + 1;
                chosen.splice(last.., next..next + size - last);
            }
        }
        Ok((whole || self.stands_alone(&rest)?).then(|| [objects, vec![rest]].concat()))
    }
}
