use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use life_macros::board;

use super::*;
use crate::{Board, Error, Int, Pattern, Rule, Settings, Symmetry, Topology, Universe};

fn fate_within(pattern: impl Into<Pattern>, limit: u64) -> Fate {
    identify(&pattern.into(), limit).unwrap()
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
    let quickly = ash::Sifter::new(Rule::LIFE, 1 << 14).sift_quickly(&pattern.cells.to_list().unwrap());
    let counts = objects_left(&pattern, 0).unwrap().unwrap();
    assert_eq!(settle::count(&quickly.unwrap()), counts);
    counts.into_iter().flat_map(|(code, count)| vec![code; count as usize]).collect()
}

#[test]
fn every_named_object_has_its_code_however_it_lies_and_is_one_object() {
    for (code, name) in names::NAMES {
        let mut universe = Universe::from(parsed(code));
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
    assert!(matches!(with_block_at(320), Fate::Settles { from_generation, .. } if from_generation == 0));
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
    assert_eq!(identify_with(&acorn, 9999, Settings::default(), until_50), Err(Error::Stopped));
    assert_eq!(objects_left_with(&acorn, 9999, Settings::default(), until_50), Err(Error::Stopped));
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
    let mut universe = Universe::from(board![.O.; ..O; OOO]);
    universe.advance_by(&(Int::from(1) << 100)).unwrap();
    assert_eq!(objects_left(&universe.to_pattern(), 0).unwrap().unwrap(), [("xq4_153".into(), 1)].into());
    universe.set(0, 0, true).unwrap();
    assert!(matches!(objects_left(&universe.to_pattern(), 0), Err(Error::TooLarge { .. })));
}

fn search(rule: Rule, soups: std::ops::Range<u64>, threads: usize) -> Census {
    search_soups_with(rule, Batch { seed: 7, soups }, NonZeroUsize::new(threads), |_| {
        ControlFlow::Continue(())
    })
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
    assert!(matches!(parts.merge(search("B3/S2".parse().unwrap(), 70..71, 1)), Err(MergeError::Rules(_))));
    assert_eq!(parts, whole);
}

#[test]
fn what_a_soup_settles_into_is_what_it_holds_much_later() {
    for index in 0..25 {
        let mut universe = Universe::from(Soup { seed: 7, index }.board());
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
