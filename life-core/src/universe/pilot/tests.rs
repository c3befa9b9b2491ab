//! The pilot's decisions, from scripted observations and times.

use super::*;

/// A sparse pattern on the plane, with a million generations to go.
const SPARSE: Observation = Observation {
    running: None,
    rests_on_board: true,
    generations_left: 1e6,
    population: 5000.0,
    spread: Spread { squares: 100.0, distinct: 100.0 },
    busy_cells: None,
    board_cells: 1e8,
    is_on_plane: true,
    is_clear_for_tiles: true,
    has_irregular_rule: false,
};
const CROWDED: Observation = Observation { board_cells: 110_000.0, ..SPARSE };

fn first_choice(pilot: &mut Pilot, seen: Observation) -> Algorithm {
    match pilot.review(&seen) {
        Decision::Run(choices) => choices[0],
        other => panic!("{other:?}"),
    }
}

/// A pilot whose engine has advanced that many generations in that many seconds.
fn after(generations: f64, seconds: f64) -> Pilot {
    let mut pilot = Pilot::default();
    pilot.advanced(generations, seconds);
    pilot
}

#[test]
fn crowded_cells_start_on_a_board_sparse_ones_in_tiles_and_repetitive_ones_in_hashlife() {
    let repetitive = Observation { spread: Spread { squares: 1e6, distinct: 50.0 }, ..SPARSE };
    let choices = [CROWDED, SPARSE, repetitive].map(|seen| first_choice(&mut Pilot::default(), seen));
    assert_eq!(choices, [Dense, Tiles, HashLife]);
}

#[test]
fn between_the_two_thresholds_the_engine_that_is_running_stays() {
    let between = Observation { board_cells: 230_000.0, generations_left: 100.0, ..SPARSE };
    for running in [Dense, Tiles] {
        assert_eq!(
            first_choice(&mut after(10.0, 0.01), Observation { running: Some(running), ..between }),
            running
        );
    }
}

#[test]
fn many_small_steps_in_a_row_move_a_crowded_board_to_tiles() {
    let (mut pilot, seen) =
        (Pilot::default(), Observation { running: Some(Dense), generations_left: 1.0, ..CROWDED });
    let mut choice_after = |calls: usize, left: f64| {
        (0..calls).for_each(|_| _ = pilot.wants_review(left));
        first_choice(&mut pilot, seen)
    };
    assert_eq!([choice_after(8, 1.0), choice_after(1, 1.0), choice_after(1, 100.0)], [Dense, Tiles, Dense]);
}

#[test]
fn at_the_edge_of_a_vast_grid_only_hashlife_is_left() {
    let seen = Observation { is_on_plane: false, is_clear_for_tiles: false, board_cells: 1e12, ..SPARSE };
    assert_eq!(Pilot::default().review(&seen), Decision::Run(vec![HashLife]));
}

#[test]
fn hashlife_is_tried_only_if_the_rest_of_the_run_is_long() {
    let tiles = |generations_left| Observation { running: Some(Tiles), generations_left, ..SPARSE };
    assert_eq!(first_choice(&mut after(1000.0, 0.01), tiles(1e6)), HashLife);
    assert_eq!(first_choice(&mut after(1000.0, 0.01), tiles(1000.0)), Tiles, "10 ms to go");
    assert_eq!(first_choice(&mut after(1.0, 1.0), tiles(100.0)), Tiles, "too few generations");
}

#[test]
fn a_pattern_that_is_burning_out_is_left_to_brute_force() {
    for (population, expected) in [(4000.0, Tiles), (5000.0, HashLife)] {
        let mut pilot = Pilot::default();
        pilot.review(&SPARSE);
        pilot.advanced(1000.0, 0.01);
        assert_eq!(
            first_choice(&mut pilot, Observation { running: Some(Tiles), population, ..SPARSE }),
            expected
        );
    }
}

#[test]
fn a_run_is_not_short_if_more_is_planned() {
    for (planned, expected) in [(0.0, Tiles), (1e5, HashLife)] {
        let mut pilot = after(1000.0, 0.001);
        pilot.plan_for(planned);
        let seen = Observation { running: Some(Tiles), generations_left: 1e4, ..SPARSE };
        assert_eq!(first_choice(&mut pilot, seen), expected);
    }
}

#[test]
fn a_stint_is_not_reviewed_before_its_time_is_up() {
    let mut pilot = after(1000.0, 0.01);
    assert_eq!(first_choice(&mut pilot, Observation { running: Some(Tiles), ..SPARSE }), HashLife);
    pilot.switched();
    pilot.advanced(10.0, 0.26);
    assert!(!pilot.wants_review(1e6));
    pilot.advanced(10.0, 0.02);
    assert!(pilot.wants_review(1e6));
}

#[test]
fn only_a_slow_hashlife_is_challenged() {
    let seen = Observation { running: Some(HashLife), generations_left: 1e4, ..SPARSE };
    assert_eq!(after(1e9, 0.1).review(&seen), Decision::Stay);
    let Decision::Challenge(trial) = after(1000.0, 0.125).review(&seen) else { panic!("no trial") };
    assert_eq!((trial.challengers, trial.rate_to_beat), (vec![Tiles], 8000.0 * TRIAL.lead));
}

#[test]
fn after_a_lost_stint_hashlife_waits_until_it_can_be_given_twice_as_long() {
    let (mut pilot, tiles) = (after(1000.0, 0.01), Observation { running: Some(Tiles), ..SPARSE });
    assert_eq!(first_choice(&mut pilot, tiles), HashLife);
    pilot.switched();
    pilot.advanced(100.0, 0.1);
    let Decision::Challenge(trial) = pilot.review(&Observation { running: Some(HashLife), ..SPARSE }) else {
        panic!("no trial")
    };
    pilot.trial_won(&trial, 100.0, 1e5);
    assert_eq!(first_choice(&mut pilot, tiles), Tiles);
    pilot.advanced(2e4, 0.2);
    assert_eq!(first_choice(&mut pilot, tiles), HashLife);
}
