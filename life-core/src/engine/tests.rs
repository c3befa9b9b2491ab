use std::num::NonZeroUsize;

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::kernel::Isa;
use crate::testing::{LiveSet, any_rule, grids, live_set, next_set, placed, scripted, seeded};
use crate::{Board, Rect, Symmetry, Viewport, reference};

const ENGINES: [Algorithm; 4] =
    [Algorithm::Dense, Algorithm::Tiles, Algorithm::HashLife, Algorithm::StreamLife];

pub(super) fn setup(isa: Isa, rule: Rule, topology: Topology) -> Setup {
    let kernel = Kernel { isa, ..Kernel::new(rule) };
    let forced = Settings { engine: Engine::Dense, ..scripted() };
    Setup { kernel, threads: Threads::ONE, ..Setup::new(rule, topology, forced) }
}

fn start(algorithm: Algorithm, cells: Cells, setup: &Setup) -> Box<dyn Runner> {
    let mut storage = Storage::Resting(cells);
    storage.start(algorithm, setup, &mut || true).unwrap();
    let Storage::Running(runner) = storage else { panic!("{algorithm:?} has not started") };
    runner
}

pub(super) fn run_for(run: &mut dyn Runner, from: u64, generations: u64) -> Result<(), Error> {
    let mut done = 0;
    while done < generations {
        let parity = Parity::Even.after(from + done);
        done += run.advance(&(generations - done).into(), parity, &mut || true)?.to_u64().unwrap();
    }
    Ok(())
}

pub(super) fn after(engine: Algorithm, cells: &Cells, setup: &Setup, generations: u64) -> LiveSet {
    let mut run = start(engine, cells.clone(), setup);
    run_for(&mut *run, 0, generations).unwrap();
    live_set(&run.into_cells())
}

/// Checks everything that can be read from an engine.
#[track_caller]
fn assert_holds(run: &dyn Runner, expected: &LiveSet) {
    let (engine, run) = (run.algorithm(), run.cells());
    assert!(live_set(&run.to_cells(Budget::default()).unwrap()) == *expected, "{engine:?} has other cells");
    assert_eq!(run.population(), expected.len(), "{engine:?}");
    let bounds = expected.iter().map(|&(x, y)| Rect::new(x, y, 1, 1)).reduce(|a, b| a.union(&b));
    assert_eq!(run.bounds(), bounds, "{engine:?}");
    if let Some(&(x, y)) = expected.iter().min() {
        let (left, top) = (x - 3, y - 20);
        let seen = run.view(&Viewport::new(left, top, 0, 70, 41));
        let inside =
            expected.iter().filter(|(x, y)| (left..left + 70).contains(x) && (top..top + 41).contains(y));
        let seen: LiveSet = seen.live_cells().map(|(x, y)| (left + x as i64, top + y as i64)).collect();
        assert!(seen == inside.copied().collect(), "{engine:?} shows other cells");
    }
}

fn places() -> impl Strategy<Value = i64> {
    (select(&[0, 0, -1_000_003, 1 << 40, -(1 << 60)][..]), -70..70_i64).prop_map(|(far, near)| far + near)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn life_matches_the_set_of_cells_anywhere(
        x in places(), y in places(), width in 1..70_usize, height in 1..70_usize, seed: u64,
        steps in prop::collection::vec(1..40_u64, 1..5),
    ) {
        let cells = placed(Board::soup(width, height, 0.35, seed), x, y).cells;
        let start_all = |isa| ENGINES.map(|engine| start(engine, cells.clone(), &setup(isa, Rule::LIFE, Topology::PLANE)));
        let mut runs: Vec<_> = Isa::all().into_iter().flat_map(start_all).collect();
        let (mut expected, mut now) = (live_set(&cells), 0);
        for generations in steps {
            expected = (0..generations).fold(expected, |alive, _| reference::live_set(&alive));
            for run in &mut runs {
                run_for(&mut **run, now, generations).unwrap();
                assert_holds(&**run, &expected);
            }
            now += generations;
        }
    }

    /// Most random rules grow at the speed of light.
    #[test]
    fn any_rule_survives_being_handed_from_engine_to_engine(
        rule in any_rule(), isa in select(Isa::all()), x in places(), y in places(), seed: u64,
        stints in prop::collection::vec((select(&ENGINES[..]), 1..12_u64, 0..12_u64), 1..4),
    ) {
        let setup = setup(isa, rule, Topology::PLANE);
        let mut cells = placed(Board::soup(20, 9, 0.4, seed), x, y).cells;
        let (mut expected, mut now) = (live_set(&cells), 0);
        for (engine, first, second) in stints {
            let mut run = start(engine, cells, &setup);
            for generations in [first, second] {
                run_for(&mut *run, now, generations).unwrap();
                expected = (now..now + generations).fold(expected, |alive, now| next_set(&alive, rule, setup.topology, now));
                assert_holds(&*run, &expected);
                now += generations;
            }
            cells = run.into_cells();
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_rule_on_any_grid_matches_the_oracle(
        rule in any_rule(), width in 1..40_u32, height in 1..40_u32, kind in 0..15_usize, shift in -9..9_i64,
        generations in 1..20_u64, seed: u64,
    ) {
        let finite = grids(width, height, shift);
        let endless = |grid: Topology| {
            [Topology { width: None, left_right: finite[0].left_right, ..grid }, Topology { height: None, top_bottom: finite[0].top_bottom, ..grid }]
        };
        let grid = [&finite[..], &endless(finite[0]), &endless(finite[1])].concat()[kind];
        let soup = Board::soup(width.min(12) as usize, grid.height().unwrap_or(9).min(12) as usize, 0.4, seed);
        let cells = crate::Pattern::from(soup).centred_on(grid).unwrap().cells;
        let expected = (0..generations).fold(live_set(&cells), |alive, now| next_set(&alive, rule, grid, now));
        for engine in [Algorithm::Dense, Algorithm::HashLife, Algorithm::StreamLife] {
            prop_assert!(after(engine, &cells, &setup(Isa::best(), rule, grid), generations) == expected, "{engine:?} on {grid:?}");
        }
    }
}

#[test]
fn a_glider_wakes_a_sleeping_field_from_every_side() {
    let mut field = Board::new(260, 260);
    let block = Board::from_rows(&[[1, 1], [1, 1]]).unwrap();
    (0..100).for_each(|at| field.paste(&block, 150 + at % 10 * 11, 150 + at / 10 * 11));
    field.paste(&Board::from_rows(&[[0, 1, 0], [0, 0, 1], [1, 1, 1]]).unwrap(), 1, 0);
    for symmetry in Symmetry::ALL {
        let (cells, setup) = (
            placed(field.transformed(symmetry), -5, 9).cells,
            setup(Isa::best(), Rule::LIFE, Topology::PLANE),
        );
        let [dense, others @ ..] = ENGINES.map(|engine| after(engine, &cells, &setup, 1201));
        assert!(dense.len() != 405, "the glider must hit something");
        assert!(others.iter().all(|other| *other == dense), "{symmetry:?}");
    }
}

#[test]
fn a_few_gliders_beside_much_ash_leave_no_trail_of_tiles() {
    let mut field = Board::new(2000, 2000);
    let blinker = Board::from_rows(&[[1, 1, 1]]).unwrap();
    (0..4900).for_each(|at| field.paste(&blinker, at % 70 * 27, at / 70 * 27));
    field.paste(&Board::from_rows(&[[0, 1, 0], [0, 0, 1], [1, 1, 1]]).unwrap(), 1990, 1990);
    let cells = placed(field, 0, 0).cells;
    let setup = Setup { budget: Budget::new(16 << 20), ..setup(Isa::best(), Rule::LIFE, Topology::PLANE) };
    assert!(
        after(Algorithm::Tiles, &cells, &setup, 600_001)
            == after(Algorithm::HashLife, &cells, &setup, 600_001)
    );
}

#[test]
fn threads_do_not_change_what_tiles_compute() {
    let cells = placed(Board::soup(2100, 2000, 0.3, 3), -999, -7).cells;
    let one = setup(Isa::best(), Rule::LIFE, Topology::PLANE);
    let several = Setup { threads: Threads(NonZeroUsize::new(3)), ..one.clone() };
    assert!(after(Algorithm::Tiles, &cells, &several, 41) == after(Algorithm::Dense, &cells, &one, 41));
}

#[test]
fn an_engine_that_runs_out_of_memory_keeps_its_last_generation() {
    let cells = placed(Board::soup(30, 30, 0.4, 2), 0, 0).cells;
    let roomy = setup(Isa::best(), "B2/S3".parse().unwrap(), Topology::PLANE);
    for engine in ENGINES {
        let (mut run, mut reached) =
            (start(engine, cells.clone(), &Setup { budget: Budget::new(400 << 10), ..roomy.clone() }), 0);
        let error = loop {
            match run.advance(&Int::from(100_000), Parity::Even, &mut || true) {
                Ok(generations) => reached += generations.to_u64().unwrap(),
                Err(error) => break error,
            }
        };
        assert!(
            matches!(error, Error::OutOfMemory { .. }) && reached > 0,
            "{engine:?}: {error} at {reached}"
        );
        assert_holds(&*run, &after(Algorithm::Dense, &cells, &roomy, reached));
    }
}
