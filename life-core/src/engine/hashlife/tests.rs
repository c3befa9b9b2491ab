//! What is particular to HashLife: threads, collections and stopping. The engines' own tests compare it with the reference.

use std::assert_matches;
use std::num::NonZeroUsize;

use super::*;
use crate::engine::tests::{after, run_for, setup};
use crate::kernel::Isa;
use crate::testing::{Stream, cells_of, live_set, placed};
use crate::threads::Threads;
use crate::{Board, Rule, Topology};

pub(super) fn conway() -> Setup {
    setup(Isa::best(), Rule::LIFE, Topology::PLANE)
}

pub(super) fn started(algorithm: Algorithm, cells: &Cells, setup: &Setup) -> HashLife {
    HashLife::start(algorithm, &mut Storage::Resting(cells.clone()), setup).unwrap()
}

/// An engine whose helpers all join at the first chance, and stay.
fn crewed(algorithm: Algorithm, cells: &Cells, threads: usize, mebibytes: u64) -> HashLife {
    let setup = Setup {
        threads: Threads(NonZeroUsize::new(threads)),
        budget: Budget::new(mebibytes << 20),
        ..conway()
    };
    HashLife { crew_size: CrewSize::fixed(threads), ..started(algorithm, cells, &setup) }
}

/// Enough work to fill 12 MiB: a soup, with streams passing far from it.
fn soup_and_streams() -> Cells {
    let soup = Board::soup(700, 700, 0.4, 5);
    let soup = soup.live_cells().map(|(x, y)| (x as i64 + 1000, y as i64 - 2000));
    cells_of(soup.chain(Stream::GLIDERS.opposed(20, 60, 1)))
}

#[test]
fn a_tiny_cap_changes_nothing() {
    let cells = placed(Board::soup(150, 150, 0.4, 8), -60, -60).cells;
    let expected = after(Algorithm::Tiles, &cells, &conway(), 5003);
    for (engine, bytes) in
        [(Algorithm::HashLife, 400 << 10), (Algorithm::HashLife, 1 << 20), (Algorithm::StreamLife, 1 << 20)]
    {
        let tight = Setup { budget: Budget::new(bytes), ..conway() };
        assert!(after(engine, &cells, &tight, 5003) == expected, "{engine:?} in {bytes} bytes");
    }
}

/// A puffer needs the same large squares again and again, long after they were made.
#[test]
fn a_cap_that_is_somewhat_too_small_does_not_thrash() {
    let puffer = "3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!".parse::<crate::Pattern>().unwrap();
    let work_within = |budget| {
        let (mut run, mut left, mut work) = (
            started(Algorithm::HashLife, &puffer.cells, &Setup { budget, ..conway() }),
            Int::from(1 << 20),
            0,
        );
        while left > 0 {
            let watch = &mut || {
                work += 1;
                work < 2000
            };
            left = &left - run.advance(&left, Parity::Even, watch).unwrap();
        }
        (work, run.tree.store.places())
    };
    let (roomy, squares) = work_within(Budget::default());
    let (tight, kept) = work_within(Budget::new(32 * squares as u64));
    assert!(kept < squares && tight < 8 * roomy, "{tight} against {roomy}");
}

#[test]
fn a_step_that_thrashes_ends_as_out_of_memory() {
    let gun = crate::catalogue::find("gosper-gun").unwrap().pattern().cells;
    let mut run = started(Algorithm::HashLife, &gun, &Setup { budget: Budget::new(300 << 10), ..conway() });
    // Most of the collections that a step may have are taken as done, to save time.
    assert!((0..950).all(|_| run.collections.count_one()));
    let outcome = run.leap(Int::power_of_two(60), &mut || true);
    assert_matches!(outcome, Err(Error::OutOfMemory { .. }));
    assert_eq!(run.cells().population(), 36);
}

/// Drawing the cells across the seams is an edit, and by then the store may be mostly garbage.
#[test]
fn a_long_run_at_the_edges_of_a_grid_collects_its_garbage() {
    let grid = Topology::torus(100, 100);
    let cells = crate::Pattern::from(Board::soup(100, 100, 0.4, 1)).centred_on(grid).unwrap().cells;
    let roomy = setup(Isa::best(), Rule::LIFE, grid);
    let expected = after(Algorithm::Dense, &cells, &roomy, 400);
    for kibibytes in [700, 1000, 1400, 2000] {
        let tight = Setup { budget: Budget::new(kibibytes << 10), ..roomy.clone() };
        assert!(after(Algorithm::HashLife, &cells, &tight, 400) == expected, "{kibibytes} KiB");
    }
}

/// Under the tight cap, each collection finds several threads in the middle of their work.
#[test]
fn threads_change_nothing() {
    let cells = soup_and_streams();
    let expected = after(Algorithm::Tiles, &cells, &conway(), 999);
    for engine in [Algorithm::HashLife, Algorithm::StreamLife] {
        for (threads, mebibytes) in [(2, 999), (16, 999), (3, 12)] {
            let mut run = crewed(engine, &cells, threads, mebibytes);
            run_for(&mut run, 0, 999).unwrap();
            assert_eq!(run.workers.len(), threads);
            assert!(mebibytes > 12 || run.collections.total() > 0);
            assert!(run.bytes() as u64 <= mebibytes << 20);
            assert!(live_set(&Box::new(run).into_cells()) == expected, "{engine:?} on {threads} threads");
        }
    }
}

#[test]
fn a_step_that_is_stopped_can_be_taken_again() {
    let cells = soup_and_streams();
    let expected = after(Algorithm::Tiles, &cells, &conway(), 999);
    for (engine, threads) in [(Algorithm::HashLife, 1), (Algorithm::HashLife, 3), (Algorithm::StreamLife, 2)]
    {
        let (mut run, mut done, mut stops) = (crewed(engine, &cells, threads, 999), 0, 0);
        while done < 999 {
            // Stops begin once the whole crew is at work, and come at the second time of asking.
            let (mut patience, is_time) = (2, stops < 4 && run.workers.len() == threads);
            let watch = &mut || {
                patience -= i32::from(is_time);
                patience > 0
            };
            match run.advance(&(999 - done).min(128).into(), Parity::Even, watch) {
                Ok(generations) => done += generations.to_u64().unwrap(),
                Err(_) => stops += 1,
            }
        }
        assert_eq!(stops, 4);
        assert!(live_set(&Box::new(run).into_cells()) == expected, "{engine:?} on {threads} threads");
    }
}

#[test]
fn a_tree_that_is_handed_back_remembers_nothing_of_its_rule() {
    let mut run = started(Algorithm::HashLife, &placed(Board::soup(40, 40, 0.4, 6), 0, 0).cells, &conway());
    run_for(&mut run, 0, 4096).unwrap();
    let (ash, spreading) =
        (Box::new(run).into_cells(), setup(Isa::best(), "B2/S23".parse().unwrap(), Topology::PLANE));
    assert!(
        after(Algorithm::HashLife, &ash, &spreading, 32) == after(Algorithm::Tiles, &ash, &spreading, 32)
    );
}
