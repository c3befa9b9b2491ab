use std::assert_matches;

use proptest::prelude::*;

use super::*;
use crate::testing::{LiveSet, Stream, any_rule, cells_of, live_set, next_set, placed, scripted, seeded};

fn glider() -> Board {
    Board::from_rows(&[[0, 1, 0], [0, 0, 1], [1, 1, 1]]).unwrap()
}

fn with(engine: Engine, pattern: impl Into<Pattern>) -> Universe {
    Universe::new(pattern.into(), Settings { engine, ..scripted() })
}

fn cells(universe: &Universe) -> LiveSet {
    live_set(&universe.to_pattern().cells)
}

#[test]
fn a_glider_flies_for_any_number_of_generations() {
    let (mut universe, laps) = (with(Engine::Auto, glider()), Int::from(10).pow(400) + 12_345);
    universe.advance_by(&(&laps * 4)).unwrap();
    assert_eq!(universe.generation(), &laps * 4);
    assert_eq!(universe.bounds(), Some(Rect::new(&laps, &laps, 3, 3)));
    assert_eq!(universe.window(&Rect::new(&laps, &laps, 3, 3)), Ok(glider()));
    let too_many = Int::from(1) << Universe::LOG2_MAX_GENERATIONS;
    assert_matches!(universe.advance_by(&too_many), Err(Error::TooLarge { .. }));
    universe.advance_by(&(too_many - universe.generation() - 1)).unwrap();
    assert_eq!(universe.population(), 5);
}

#[test]
fn a_soup_starts_by_brute_force_and_ends_in_hashlife() {
    let soup = Pattern::from(Board::soup(100, 100, 0.5, 1));
    let (mut auto, mut forced) = (with(Engine::Auto, soup.clone()), with(Engine::HashLife, soup));
    auto.advance(100).unwrap();
    assert_eq!(auto.engine(), Engine::Tiles);
    auto.advance(1_000_000_000_000 - 100).unwrap();
    forced.advance(1_000_000_000_000).unwrap();
    assert_eq!(auto.engine(), Engine::HashLife);
    assert!(cells(&auto) == cells(&forced));
}

#[test]
fn opposing_streams_end_in_streamlife() {
    let streams = Pattern { cells: cells_of(Stream::GLIDERS.opposed(1000, 60, 1)), ..Pattern::default() };
    let (mut auto, mut forced) = (with(Engine::Auto, streams.clone()), with(Engine::StreamLife, streams));
    let mut has_switched = false;
    for _ in 0..32 {
        auto.plan_for(1 << 20);
        auto.advance(1024).and(forced.advance(1024)).unwrap();
        has_switched |= auto.engine() == Engine::StreamLife;
    }
    assert!(has_switched && cells(&auto) == cells(&forced));
}

#[test]
fn a_bounded_grid_jumps_over_its_cycles() {
    for (side, laps) in [(6, 1_u64 << 50), (25, 999_999_999_999), (1_000_000, 1_000_000_007)] {
        let start = Pattern::from(glider()).centred_on(Topology::torus(side, side)).unwrap();
        let (mut far, mut near) = (with(Engine::Auto, start.clone()), with(Engine::Auto, start));
        far.advance(4 * u64::from(side) * laps + 7).unwrap();
        near.advance(7).unwrap();
        assert!(cells(&far) == cells(&near), "side {side}");
    }
}

#[test]
fn what_stays_clear_of_the_edges_of_a_large_grid_jumps_too() {
    let generations = 10_u64.pow(18) + 1;
    for (code, period) in [("xs4_33", 1), ("xp2_7", 2), ("xp15_4r4z4r4", 15)] {
        for grid in [":T3000,3000", ":P5000,40000", ":K3000*,3000", ":T0,3000", ":T2000000000"] {
            for engine in [Engine::Auto, Engine::HashLife] {
                let start = code.parse::<Pattern>().unwrap().centred_on(grid.parse().unwrap()).unwrap();
                let (mut far, mut near) = (with(engine, start.clone()), with(engine, start));
                far.advance(generations).unwrap();
                near.advance(generations % period).unwrap();
                assert!(cells(&far) == cells(&near), "{code} on {grid}");
            }
        }
    }
}

#[test]
fn a_forced_engine_is_named_before_it_has_run_and_after_an_edit() {
    let mut universe = with(Engine::Dense, glider());
    assert_eq!(universe.engine(), Engine::Dense);
    universe.advance(1).and_then(|()| universe.set(9, 9, true)).unwrap();
    assert_eq!(universe.engine(), Engine::Dense);
}

#[test]
fn the_deepest_tree_needs_no_deep_stack() {
    let far = Int::power_of_two(2040);
    let work = move || {
        let glider = Pattern::from(glider()).translated(-&far, &far).unwrap();
        let mut universe = with(Engine::HashLife, glider);
        universe.set(0, 0, true).and_then(|()| universe.advance(100)).unwrap();
        let (copy, mut text) = (universe.to_pattern(), Vec::new());
        crate::formats::write(&universe.into_pattern(), crate::formats::Format::Macrocell, &mut text)
            .unwrap();
        assert_eq!(String::from_utf8(text).unwrap().parse::<Pattern>().unwrap(), copy);
        assert_eq!(copy.bounds().unwrap().x, -far + 25);
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(work).unwrap().join().unwrap();
}

#[test]
fn a_generation_is_lent_even_when_there_is_no_room_for_a_copy() {
    let soup =
        Pattern::from(Board::soup(2000, 2000, 0.5, 1)).centred_on(Topology::torus(2000, 2000)).unwrap();
    let mut roomy = with(Engine::Dense, soup.clone());
    let mut tight = Universe::new(
        soup,
        Settings { memory: 1300 << 10, threads: Some(1.try_into().unwrap()), ..scripted() },
    );
    for _ in 0..2 {
        roomy.advance(5).and(tight.advance(5)).unwrap();
        assert!(tight.with_pattern(|lent, _| roomy.with_pattern(|copy, _| lent == copy)));
        assert_eq!((tight.engine(), roomy.storage.algorithm().is_some()), (Engine::Auto, true));
    }
}

#[test]
fn a_small_pattern_on_an_enormous_grid_needs_little_memory() {
    let start = Pattern::from(glider()).centred_on(Topology::walled(1_000_000, 1_000_000)).unwrap();
    let mut universe = Universe::new(start, Settings { memory: 4 << 20, ..scripted() });
    universe.advance(3_000_000).unwrap();
    assert_eq!(universe.bounds(), Some(Rect::new(499_998, 499_998, 2, 2)));
}

#[test]
fn a_long_thin_grid_gives_the_same_cells_before_and_after_they_reach_its_ends() {
    for grid in [":T900,8", ":P900,9", ":T10,1000", ":P7,800"] {
        let ship = "xq4_6frc".parse::<Pattern>().unwrap().to_board().unwrap();
        let ship = if grid.ends_with("00") { ship.transformed(crate::Symmetry::RotateRight) } else { ship };
        let start = Pattern::from(ship).centred_on(grid.parse().unwrap()).unwrap();
        let (mut auto, mut whole) = (with(Engine::Auto, start.clone()), with(Engine::Dense, start));
        for _ in 0..8 {
            auto.advance(301).unwrap();
            whole.advance(301).unwrap();
            assert_eq!(auto.to_pattern(), whole.to_pattern(), "{grid}");
        }
    }
}

#[test]
fn a_long_thin_grid_takes_the_memory_of_its_cells() {
    let start = Pattern::from(Board::soup(100, 100, 0.5, 1)).centred_on(Topology::torus(1 << 30, 100));
    let mut universe = Universe::new(start.unwrap(), Settings { memory: 1 << 20, ..scripted() });
    universe.advance(100).unwrap();
    assert_eq!(universe.engine(), Engine::Dense);
}

#[test]
fn an_edge_with_too_many_cells_is_refused() {
    let branches = (4..=40).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    let text = format!("[M2]\n#R B3/S23:T0,1000\n{}\n{}", "********$".repeat(8), String::from_iter(branches));
    let mut universe = Universe::new(text.parse().unwrap(), Settings { memory: 1 << 20, ..scripted() });
    assert_matches!(universe.advance(1), Err(Error::OutOfMemory { .. }));
}

#[test]
fn one_generation_of_a_crowded_board_stays_on_a_board() {
    let mut universe = with(Engine::Auto, Board::soup(2000, 2000, 0.5, 1));
    universe.advance(1).unwrap();
    assert_eq!(universe.engine(), Engine::Dense);
}

#[test]
fn extreme_arguments_do_no_harm() {
    let mut universe = with(Engine::Auto, glider());
    assert_eq!(universe.advance_by(&-(Int::from(1) << 3000)), Ok(()));
    assert_eq!(universe.view(&Viewport::new(0, 1, usize::MAX, 2, 2)).population(), 1);
}

#[test]
fn a_forced_engine_says_what_it_cannot_run_and_keeps_the_cells() {
    let torus = |side| Pattern::from(glider()).centred_on(Topology::torus(side, side)).unwrap();
    let (mut tiles, mut dense) = (with(Engine::Tiles, torus(8)), with(Engine::Dense, torus(2_000_000_000)));
    assert_matches!(tiles.advance(1), Err(Error::WrongEngine { .. }));
    assert_matches!(dense.advance(1), Err(Error::OutOfMemory { .. }));
    for universe in [tiles, dense] {
        assert_eq!((universe.generation(), universe.population()), (0.into(), 5.into()));
    }
}

#[test]
fn a_stopped_run_holds_a_whole_generation() {
    for engine in Engine::ALL {
        let soup = Pattern::from(Board::soup(300, 300, 0.5, 9));
        let (mut stopped, mut whole) = (with(engine, soup.clone()), with(Engine::Dense, soup));
        let soon = |done: &Int| if *done > 50 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        assert_eq!(stopped.advance_with(&u64::MAX.into(), soon), Err(Error::Stopped));
        whole.advance_by(&stopped.generation()).unwrap();
        assert!(cells(&stopped) == cells(&whole), "{engine}");
    }
}

#[test]
fn a_cell_off_the_grid_cannot_be_set() {
    let mut universe = Universe::from(Pattern::default().with_topology(Topology::torus(4, 4)).unwrap());
    assert_eq!(universe.set(1, -2, true), Ok(()));
    assert_eq!(universe.set(2, 0, true), Err(Error::OffGrid { x: 2.into(), y: 0.into() }));
    assert_eq!(cells(&universe), LiveSet::from([(1, -2)]));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn edits_and_steps_interleave_under_any_rule(
        rule in any_rule(), engine in prop::sample::select(&Engine::ALL[..]), seed: u64,
        moves in prop::collection::vec((-40..40_i64, -40..40_i64, any::<bool>(), 0..6_u64), 1..6),
    ) {
        let mut universe = with(engine, Pattern::from(Board::soup(12, 12, 0.5, seed)).with_rule(rule));
        let (mut expected, mut now) = (cells(&universe), 0);
        for (x, y, alive, generations) in moves {
            universe.set(x, y, alive).unwrap();
            _ = if alive { expected.insert((x, y)) } else { expected.remove(&(x, y)) };
            universe.advance(generations).unwrap();
            expected = (now..now + generations).fold(expected, |alive, now| next_set(&alive, rule, Topology::PLANE, now));
            now += generations;
            prop_assert!(cells(&universe) == expected);
        }
    }

    #[test]
    fn a_pixel_is_live_if_any_cell_under_it_is(
        engine in prop::sample::select(&Engine::ALL[..]), zoom in 0..12_usize, seed: u64,
        (x, y) in (-300..100_i64, -300..100_i64), (width, height) in (0..200_usize, 0..200_usize),
    ) {
        let mut universe = with(engine, placed(Board::soup(150, 130, 0.15, seed), -70, -40));
        universe.advance(5).unwrap();
        let viewport = Viewport::new(x, y, zoom, width, height);
        let (corner, mut expected) = (viewport.rect().to_area().unwrap(), Board::new(width, height));
        for (x, y) in cells(&universe) {
            expected.add_word((x - corner.xs.start) >> zoom, (y - corner.ys.start) >> zoom, 1);
        }
        prop_assert_eq!(universe.view(&viewport), expected);
    }
}
