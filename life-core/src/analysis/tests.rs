use std::assert_matches;
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use life_macros::board;

use super::*;
use crate::testing::scripted;
use crate::{Board, Budget, Error, Int, Pattern, Rule, Settings, Symmetry, Topology, Universe};

fn fate_within(pattern: impl Into<Pattern>, limit: u64) -> Fate {
    identify_with(&pattern.into(), limit, scripted(), |_| ControlFlow::Continue(())).unwrap()
}

fn objects_left(pattern: &Pattern, limit: u64) -> Result<Option<BTreeMap<String, u64>>, Error> {
    objects_left_with(pattern, limit, scripted(), |_| ControlFlow::Continue(()))
}

fn parsed(text: &str) -> Pattern {
    text.parse().unwrap()
}

fn cycle(pattern: impl Into<Pattern>) -> Cycle {
    match fate_within(pattern, 1000) {
        Fate::Repeats(cycle) => cycle,
        other => panic!("{other:?}"),
    }
}

/// The objects that a board is made of, which both kinds of sift must agree on.
fn objects(board: Board) -> Vec<String> {
    let pattern = Pattern::from(board);
    let (mut sifter, go_on) = (ash::Sifter::new(orbit::Follower::for_soups(Rule::LIFE)), &mut || true);
    let work = &mut work::WorkBudget::new(Budget::default(), u64::MAX, go_on);
    let quickly = sifter.sift_quickly(&pattern.live_cells().unwrap(), work).unwrap();
    let counts = objects_left(&pattern, 0).unwrap().unwrap();
    assert_eq!(settle::count(&quickly.unwrap()), counts);
    counts.into_iter().flat_map(|(code, count)| vec![code; count as usize]).collect()
}

#[test]
fn every_named_object_has_its_code_however_it_lies_and_is_one_object() {
    for entry in crate::catalogue::all() {
        let (Some(code), name) = (entry.apgcode(), entry.name()) else { continue };
        let mut universe = Universe::new(entry.pattern(), scripted());
        for symmetry in Symmetry::ALL {
            universe.advance(1).unwrap();
            let board = universe.window(&universe.bounds().unwrap()).unwrap().transformed(symmetry);
            let cycle = cycle(board.clone());
            assert_eq!((cycle.apgcode.as_deref(), cycle.from_generation), (Some(code), 0.into()), "{name}");
            assert_eq!(objects(board), [code], "{name}");
        }
    }
}

#[test]
fn a_cycle_is_traced_to_its_first_generation() {
    let traffic_light = cycle(board![OOO; .O.]);
    assert_eq!((traffic_light.period, traffic_light.from_generation), (2, 9.into()));
    assert_eq!(cycle(parsed("#CXRLE Pos=0,0 Gen=101\nx = 2, y = 2\n2o$o!")).from_generation, 102);
    assert_eq!(fate_within(parsed("6bo$2o$bo3b3o!"), 200), Fate::Dies { from_generation: 130.into() });
    assert_eq!(fate_within(Board::new(3, 3), 0), Fate::Dies { from_generation: 0.into() });
}

#[test]
fn a_ship_has_a_direction_and_a_speed() {
    let glider = cycle(board![OOO; O..; .O.]);
    assert_eq!((glider.dx, glider.dy, glider.speed().unwrap()), (-1, -1, "c/4 diagonal".into()));
    assert_eq!(cycle(parsed("xq4_6frc")).speed().unwrap(), "c/2 orthogonal");
    assert_eq!(Cycle { period: 6, dx: -1, dy: 2, ..glider }.speed().unwrap(), "(2,1)c/6 oblique");
}

#[test]
fn on_a_torus_a_glider_is_an_oscillator() {
    let lap = cycle(parsed("xq4_153").centred_on(Topology::torus(8, 8)).unwrap());
    assert_eq!((lap.period, lap.dx, lap.dy, lap.apgcode), (32, 0, 0, None));
}

#[test]
fn a_rule_without_a_symmetry_tells_orientations_apart() {
    let frozen_but_for_one_case =
        Rule::from_fn(|cells| cells & 16 != 0 && cells != 0b111_111_110 && cells != 0b100_111_111);
    let code = |board| cycle(Pattern::from(board).with_rule(frozen_but_for_one_case)).apgcode.unwrap();
    assert_eq!([code(board![OO;]), code(board![O; O])], ["xs2_11", "xs2_3"]);
}

#[test]
fn the_r_pentomino_settles_at_1103() {
    let ash = [
        ("xs4_33", 8),
        ("xq4_153", 6),
        ("xs6_696", 4),
        ("xp2_7", 4),
        ("xs5_253", 1),
        ("xs6_356", 1),
        ("xs7_2596", 1),
    ];
    let objects = BTreeMap::from(ash.map(|(code, count)| (code.to_owned(), count)));
    assert_eq!(
        fate_within(board![.OO; OO.; .O.], 5000),
        Fate::Settles { from_generation: 1103.into(), period: 4.into(), objects }
    );
}

#[test]
fn a_glider_on_course_for_a_block_has_not_settled() {
    let with_block_at = |x| {
        let mut field = Board::new(400, 400);
        field.paste(&board![.O.; ..O; OOO], 0, 0);
        field.paste(&board![OO; OO], x, 300);
        fate_within(field, 100)
    };
    assert!(
        matches!(with_block_at(300), Fate::Unknown { trend } if trend.last() == Some(&(100.into(), 9.into())))
    );
    assert_matches!(with_block_at(320), Fate::Settles { from_generation, .. } if from_generation == 0);
}

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
const BLOCK: [(i64, i64); 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];

fn moved(cells: &[(i64, i64)], dx: i64, dy: i64) -> impl Iterator<Item = (i64, i64)> {
    cells.iter().map(move |(x, y)| (x + dx, y + dy))
}

#[test]
fn a_near_miss_is_told_from_a_hit_at_any_distance() {
    let has_settled = |distance: i64, aside: i64| {
        let field =
            Pattern::from_cells(moved(&GLIDER, 0, 0).chain(moved(&BLOCK, distance + aside, distance)));
        objects_left(&field.unwrap(), 0).unwrap().is_some()
    };
    let near = Vec::from_iter((-12..12).map(|aside| has_settled(100, aside)));
    assert!(near[0] && !near[12] && near[23]);
    for distance in [1 << 55, (1 << 60) - 77] {
        assert_eq!(Vec::from_iter((-12..12).map(|aside| has_settled(distance, aside))), near);
    }
}

#[test]
fn one_collision_is_found_among_thousands_of_ships_and_targets() {
    // Blocks lie beside the gliders' lane, and in it behind them.
    let gliders = (0..2000).flat_map(|at| moved(&GLIDER, 20 * at, 20 * at));
    let blocks =
        (1..2000).flat_map(|at| moved(&BLOCK, 20 * at + 9, 20 * at).chain(moved(&BLOCK, -20 * at, -20 * at)));
    let field = Vec::from_iter(gliders.chain(blocks));
    let objects = objects_left(&Pattern::from_cells(field.clone()).unwrap(), 0).unwrap().unwrap();
    assert_eq!((objects["xq4_153"], objects["xs4_33"]), (2000, 3998));
    let with_target = Pattern::from_cells(field.into_iter().chain(moved(&BLOCK, 1 << 40, 1 << 40))).unwrap();
    assert_eq!(objects_left(&with_target, 0), Ok(None));
}

proptest::proptest! {
    #![proptest_config(crate::testing::seeded(200))]

    #[test]
    fn halving_the_fleets_finds_what_trying_every_pair_does(
        objects in proptest::collection::vec((0..4_usize, 0..8_usize, -300..300_i64, -300..300_i64), 1..60),
    ) {
        let (follower, go_on) = (orbit::Follower::for_soups(Rule::LIFE), &mut || true);
        let work = &mut work::WorkBudget::new(Budget::default(), u64::MAX, go_on);
        let clusters = Vec::from_iter(objects.into_iter().map(|(kind, turn, x, y)| {
            let board = parsed(["xq4_153", "xq4_153", "xq4_6frc", "xp2_7"][kind]).to_board().unwrap();
            let evolution = cluster::Evolution::of(&follower, board.transformed(Symmetry::ALL[turn % 3]), 16, work);
            cluster::Cluster { x, y, evolution: evolution.unwrap().into() }
        }));
        let first_contact = |ship: &cluster::Cluster| {
            let others = clusters.iter().zip(0..).filter(|(other, _)| !ship.velocity().is_still() && other.velocity() != ship.velocity());
            others.filter_map(|(other, at)| Some((ship.course().first_contact(&other.course())?, at))).min()
        };
        let firsts = Vec::from_iter(clusters.iter().map(first_contact));
        proptest::prop_assert_eq!(collisions::any(&clusters, work).unwrap(), firsts.iter().any(Option::is_some));
        let soon = firsts.iter().enumerate().filter_map(|(ship, first)| Some((ship, first.filter(|first| first.0 <= 400)?.1)));
        proptest::prop_assert_eq!(Vec::from_iter(collisions::first_within(&clusters, 400, work).unwrap()), Vec::from_iter(soon));
    }
}

#[test]
fn a_hexagonal_object_has_one_code_in_all_twelve_orientations() {
    let rule: Rule = "B2/S34H".parse().unwrap();
    let orientations = orientation::Orientation::all_of(rule);
    assert_eq!((orientations.len(), orientation::Orientation::all_of(Rule::LIFE).len()), (12, 8));
    let census = search(rule, 0..40, 1);
    assert!(census.objects.len() > 3 && census.objects.contains_key("xp2_3"));
    for code in census.objects.keys() {
        for orientation in &orientations {
            let turned = Pattern::from(orientation.of(&parsed(code).to_board().unwrap())).with_rule(rule);
            assert_eq!(objects_left(&turned, 0).unwrap().unwrap(), [(code.clone(), 1)].into());
        }
    }
}

#[test]
fn a_cycle_is_found_as_soon_as_it_has_completed_a_lap() {
    // A T-tetromino becomes blinkers in generation 9, and a row of ten a pentadecathlon in generation 2.
    for (board, lap_ends) in [(board![OOO; .O.], 11), (board![OOOOOOOOOO;], 17)] {
        assert_eq!(
            [lap_ends - 1, lap_ends].map(|limit| fate_within(board.clone(), limit).kind()),
            ["unknown", "oscillator"]
        );
    }
}

#[test]
fn analysis_keeps_to_its_budget() {
    let tight = Settings { memory: 1 << 20, ..scripted() };
    let go_on = |_| ControlFlow::Continue(());
    let exploding = Pattern::from(Board::soup(16, 16, 0.5, 1)).with_rule("B2/S".parse().unwrap());
    assert_matches!(identify_with(&exploding, 9999, tight, go_on), Err(Error::OutOfMemory { .. }));
    assert!(matches!(
        objects_left_with(&Board::soup(400, 400, 0.5, 1).into(), 0, tight, go_on),
        Err(Error::OutOfMemory { .. })
    ));
}

#[test]
fn objects_are_separate_only_if_they_do_not_need_each_other() {
    assert_eq!(objects(board![OO.OO; OO.OO]), ["xs4_33"; 2]);
    assert_eq!(objects(board![OO..; OO..; ....; OOOO; O..O]).len(), 1);
    assert_eq!(objects(board![.O....O.; ..O....O; OOO..OOO]), ["xq4_153"; 2]);
    assert_eq!(objects(board![..OOO..; .......; O.....O; O.....O; O.....O; .......; ..OOO..]), ["xp2_7"; 4]);
}

#[test]
fn a_search_can_be_stopped() {
    let acorn = parsed("bo$3bo$2o2b3o!");
    let until_50 = |done| if done < 50 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    assert_eq!(identify_with(&acorn, 9999, scripted(), until_50), Err(Error::Stopped));
    assert_eq!(objects_left_with(&acorn, 9999, scripted(), until_50), Err(Error::Stopped));
}

#[test]
fn a_pattern_that_is_periodic_from_the_start_needs_only_one_lap() {
    assert_eq!(fate_within(parsed("xp15_4r4z4r4"), 15).kind(), "oscillator");
}

#[test]
fn a_field_of_ten_thousand_close_blocks_is_ten_thousand_objects() {
    let mut field = Board::new(300, 300);
    (0..10_000).for_each(|at| field.paste(&board![OO; OO], at % 100 * 3, at / 100 * 3));
    assert_eq!(objects_left(&field.into(), 0).unwrap().unwrap(), [("xs4_33".into(), 10_000)].into());
}

#[test]
fn an_oscillator_with_gliders_in_flight_inside_it_is_one_object() {
    let gun =
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
    let mut field = Board::new(100, 100);
    field.paste(&parsed(gun).to_board().unwrap(), 0, 0);
    assert_eq!(objects_left(&field.clone().into(), 300), Ok(None));
    field.paste(&board![OO..; O.O.; ..O.; ..OO], 74, 60);
    let objects = objects_left(&field.into(), 1000).unwrap().unwrap();
    assert!(
        objects.keys().filter(|code| code.starts_with("xp30_")).count() == 1 && objects.len() == 1,
        "{objects:?}"
    );
}

#[test]
fn objects_are_counted_at_any_distance_from_the_origin() {
    let mut universe = Universe::new(board![.O.; ..O; OOO].into(), scripted());
    universe.advance_by(&(Int::from(1) << 100)).unwrap();
    assert_eq!(objects_left(&universe.to_pattern(), 0).unwrap().unwrap(), [("xq4_153".into(), 1)].into());
    universe.set(0, 0, true).unwrap();
    assert_matches!(objects_left(&universe.to_pattern(), 0), Err(Error::TooLarge { .. }));
}

fn search(rule: Rule, soups: std::ops::Range<u64>, threads: usize) -> Census {
    let settings = Settings { threads: NonZeroUsize::new(threads), ..scripted() };
    search_soups_with(rule, Batch { seed: 7, soups }, settings, |_| ControlFlow::Continue(())).unwrap()
}

#[test]
fn a_census_is_the_same_however_the_soups_are_shared_out() {
    let (whole, mut parts) = (search(Rule::LIFE, 0..60, 1), search(Rule::LIFE, 25..60, 3));
    parts.merge(search(Rule::LIFE, 0..25, 2)).unwrap();
    assert_eq!(parts, whole);
    assert_eq!(
        parts.merge(search(Rule::LIFE, 59..61, 1)),
        Err(MergeError::Overlap(Soup { seed: 7, index: 59 }))
    );
    assert_matches!(parts.merge(search("B3/S2".parse().unwrap(), 70..71, 1)), Err(MergeError::Rules(_)));
    assert_eq!(parts, whole);
}

#[test]
fn what_a_soup_settles_into_is_what_it_holds_much_later() {
    for index in 0..25 {
        let mut universe = Universe::new(Soup { seed: 7, index }.board().into(), scripted());
        universe.advance(20_000).unwrap();
        let expected = objects_left(&universe.into_pattern(), 0).unwrap().unwrap();
        let counted = search(Rule::LIFE, index..index + 1, 1)
            .objects
            .into_iter()
            .map(|(code, tally)| (code, tally.count));
        assert_eq!(BTreeMap::from_iter(counted), expected, "soup {index}");
    }
}

#[test]
fn soups_that_explode_are_counted_as_unsettled() {
    let census = search("B2/S".parse().unwrap(), 3..6, 1);
    assert_eq!(census.unsettled, Some(Tally { count: 3, sample: Soup { seed: 7, index: 3 } }));
    assert_eq!((census.soups(), census.objects.len()), (3, 0));
}

#[test]
fn merging_many_names_the_one_that_overlaps() {
    let part = |soups| Census { batches: vec![Batch { seed: 1, soups }], ..Census::default() };
    let (mut total, overlap) = (Census::default(), MergeError::Overlap(Soup { seed: 1, index: 5 }));
    assert_eq!(total.merge_all([5..9, 20..30, 0..6, 40..50].map(part)), Err((2, overlap)));
    total.merge_all([5..9, 20..30, 0..5].map(part)).unwrap();
    assert_eq!(Vec::from_iter(total.batches.into_iter().map(|batch| batch.soups)), [0..9, 20..30]);
}

#[test]
#[cfg(feature = "serde")]
fn a_saved_hexagonal_census_counts_each_object_under_one_code() {
    let saved = r#"{"objects":{"xp2_12":2,"xp2_3":5},"ranges":[{"first":0,"seed":1,"soups":9}],"rule":"B2/S34H",
        "samples":{"xp2_12":{"index":1,"seed":1,"soup_seed":1},"xp2_3":{"index":4,"seed":1,"soup_seed":4}},
        "soups":9,"unsettled":0,"unsettled_sample":null,"version":1}"#;
    let census = Census::read_json(saved.as_bytes(), Budget::default()).unwrap();
    assert_eq!(
        census.objects,
        [("xp2_3".into(), Tally { count: 7, sample: Soup { seed: 1, index: 1 } })].into()
    );
}
