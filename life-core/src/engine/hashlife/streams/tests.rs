use proptest::prelude::*;
use proptest::sample::select;

use super::super::HashLife;
use super::super::tests::{conway, started};
use crate::cells::Cells;
use crate::engine::tests::{after, run_for, setup};
use crate::engine::{Algorithm, Runner};
use crate::kernel::Isa;
use crate::testing::{LiveSet, Stream, any_rule, cells_of, live_set, seeded};
use crate::{Board, Rule, Symmetry, Topology};

fn after_life(algorithm: Algorithm, cells: &Cells, generations: u64) -> LiveSet {
    after(algorithm, cells, &conway(), generations)
}

fn run(algorithm: Algorithm, cells: Cells, generations: u64) -> HashLife {
    let mut run = started(algorithm, &cells, &conway());
    run_for(&mut run, 0, generations).unwrap();
    run
}

/// Streams that start apart, so that each is in its own layer by the time that they pass.
#[test]
fn streams_that_miss_by_each_small_margin_or_just_touch_match_hashlife() {
    for stream in [Stream::GLIDERS, Stream::SHIPS] {
        let mut collisions = Vec::new();
        for across in -24..=24 {
            let symmetry = Symmetry::ALL[(across + 24) as usize % 8];
            let start = stream.opposed(4, across, across as u64);
            let cells = cells_of(start.iter().map(|&(x, y)| symmetry.apply(x + across, y)));
            let expected = after_life(Algorithm::HashLife, &cells, 1024);
            assert!(after_life(Algorithm::StreamLife, &cells, 1024) == expected, "{across} across");
            collisions.push(expected.len() != start.len());
        }
        assert!(
            !collisions[0] && collisions[24] && !collisions[48],
            "the margins must include hits and misses"
        );
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn streams_that_meet_still_lifes_and_stray_cells_match_hashlife(
        stream in select(&[Stream::GLIDERS, Stream::SHIPS][..]), symmetry in select(&Symmetry::ALL[..]),
        across in -70..70_i64, seed: u64, (dx, dy) in (0..64_i64, 0..64_i64), generations in 1..1500_u64,
        obstacles in prop::collection::vec((-150..150_i64, -25..25_i64, 0.3..1.0), 0..3),
    ) {
        let mut start = stream.opposed(4, across, seed);
        for (along, aside, density) in obstacles {
            // Three cells or four make a block.
            let (x, y) = stream.place(along, aside);
            start.extend(Board::soup(2, 2, density, seed).live_cells().map(|(i, j)| (x + i as i64, y + j as i64)));
        }
        let cells = cells_of(start.into_iter().map(|(x, y)| symmetry.apply(x + dx, y + dy)));
        let [plain, layered] = [Algorithm::HashLife, Algorithm::StreamLife].map(|engine| after_life(engine, &cells, generations));
        prop_assert!(plain == layered);
    }

    /// Which layer a cell is in must never matter. A few cells in each often pass for ships or for nothing, and then
    /// only their lanes show that they meet at a square's rim.
    #[test]
    fn any_split_into_layers_gives_the_same_cells(
        rule in prop_oneof![Just(Rule::LIFE), any_rule()], isa in select(Isa::all()), generations in 1..40_u64,
        specks in prop::collection::vec((-40..40_i64, -40..40_i64, any::<u64>()), 1..4),
    ) {
        let speck = |&(x, y, seed)| Vec::from_iter(Board::soup(4, 4, 0.3, seed).live_cells().map(|(i, j)| (x + i as i64, y + j as i64)));
        let all = LiveSet::from_iter(specks.iter().flat_map(speck));
        let (cells, setup) = (cells_of(all.iter().copied()), setup(isa, rule, Topology::PLANE));
        let mut run = started(Algorithm::StreamLife, &cells, &setup);
        if let Some(layers) = &mut run.layers {
            let (tree, whole) = (&mut run.tree, layers.roots[0]);
            let mut second = crate::quadtree::TreeBuilder::default();
            all.iter().filter(|(x, y)| (x + y / 2) % 2 == 0).for_each(|&(x, y)| second.add_word(x, y, 1));
            tree.toggle(second, setup.budget).unwrap();
            let first = std::mem::replace(&mut tree.root, whole);
            layers.roots = [first, tree.store.xor(tree.level, [whole, first], setup.budget).unwrap()];
        }
        run_for(&mut run, 0, generations).unwrap();
        prop_assert!(live_set(&Box::new(run).into_cells()) == after(Algorithm::Tiles, &cells, &setup, generations));
    }
}

#[test]
fn long_streams_in_any_direction_take_far_fewer_squares_than_in_hashlife() {
    for (stream, symmetry) in [
        (Stream::GLIDERS, Symmetry::Identity),
        (Stream::GLIDERS, Symmetry::RotateRight),
        (Stream::SHIPS, Symmetry::Identity),
        (Stream::SHIPS, Symmetry::RotateRight),
    ] {
        let cells = cells_of(stream.opposed(150, 60, 1).into_iter().map(|(x, y)| symmetry.apply(x, y)));
        let [plain, layered] =
            [Algorithm::HashLife, Algorithm::StreamLife].map(|engine| run(engine, cells.clone(), 1 << 15));
        assert!(plain.tree.has_same_cells(&layered.tree));
        let squares = [&plain, &layered].map(|run| run.tree.store.places());
        assert!(squares[0] > 3 * squares[1], "{squares:?}");
    }
}

#[test]
fn a_survey_tells_passing_streams_from_ash() {
    let streams = run(Algorithm::HashLife, cells_of(Stream::GLIDERS.opposed(100, 60, 1)), 1 << 13).survey();
    assert!(streams > 0.4, "{streams}");
    let soup = Board::soup(100, 100, 0.5, 1);
    let ash = run(Algorithm::HashLife, cells_of(soup.live_cells().map(|(x, y)| (x as i64, y as i64))), 500)
        .survey();
    assert!(ash < 0.05, "{ash}");
}
