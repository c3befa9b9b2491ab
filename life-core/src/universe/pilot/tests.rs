//! The pilot's decisions, from scripted observations and times.

use super::*;
use crate::engine::Algorithm::StreamLife;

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
    pilot.switched(HashLife);
    pilot.advanced(10.0, 0.26);
    assert!(!pilot.wants_review(1e6));
    pilot.advanced(1.0, 0.02);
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
    pilot.switched(HashLife);
    pilot.advanced(100.0, 0.1);
    let Decision::Challenge(trial) = pilot.review(&Observation { running: Some(HashLife), ..SPARSE }) else {
        panic!("no trial")
    };
    pilot.trial_won(&trial, Tiles, 100.0, 1e5);
    assert_eq!(first_choice(&mut pilot, tiles), Tiles);
    pilot.advanced(2e4, 0.2);
    assert_eq!(first_choice(&mut pilot, tiles), HashLife);
}

#[test]
fn a_large_tree_with_some_repeats_is_not_unpacked_for_tiles() {
    let tree = |distinct| Observation {
        rests_on_board: false,
        generations_left: 512.0,
        spread: Spread { squares: 60_000.0, distinct },
        board_cells: 1e12,
        ..SPARSE
    };
    assert_eq!(
        [25_000.0, 60_000.0].map(|distinct| first_choice(&mut Pilot::default(), tree(distinct))),
        [HashLife, Tiles]
    );
}

#[test]
fn a_short_run_tries_hashlife_if_the_pattern_keeps_spreading() {
    for (latest, expected) in [(400.0, HashLife), (320.0, Tiles)] {
        let seen = |squares, running| Observation {
            running,
            generations_left: 1e4,
            spread: Spread { squares, distinct: squares },
            ..SPARSE
        };
        let mut pilot = Pilot::default();
        pilot.review(&seen(100.0, None));
        pilot.advanced(2000.0, 0.001);
        assert_eq!(first_choice(&mut pilot, seen(300.0, Some(Tiles))), Tiles);
        pilot.advanced(1000.0, 0.001);
        assert_eq!(first_choice(&mut pilot, seen(latest, Some(Tiles))), expected);
    }
}

/// A pilot whose HashLife has taken steps of these generations and seconds.
fn in_hashlife(steps: &[(f64, f64)]) -> Pilot {
    let mut pilot = Pilot::default();
    pilot.switched(HashLife);
    steps.iter().for_each(|&(generations, seconds)| pilot.advanced(generations, seconds));
    pilot
}

#[test]
fn a_hashlife_that_is_speeding_up_is_left_alone() {
    let (mut rising, mut steady) =
        (in_hashlife(&[(256.0, 0.1), (512.0, 0.1)]), in_hashlife(&[(256.0, 0.1), (512.0, 0.2)]));
    assert_eq!((rising.wants_review(1e6), steady.wants_review(1e6)), (false, true));
    assert_eq!(rising.weigh_streams(HashLife, 1e6, || 1.0), None);
}

#[test]
fn no_trial_is_held_that_would_cost_much_of_the_run() {
    let seen = |generations_left| Observation {
        running: Some(HashLife),
        generations_left,
        spread: Spread { squares: 60_000.0, distinct: 25_000.0 },
        board_cells: 1e12,
        ..SPARSE
    };
    let is_held = |seconds: f64, left| {
        matches!(after(1000.0 * seconds, seconds).review(&seen(left)), Decision::Challenge(_))
    };
    assert_eq!([is_held(0.3, 1e4), is_held(3.0, 100.0), is_held(3.0, 1e4)], [false, false, true]);
}

#[test]
fn streamlife_takes_over_for_many_streams_or_for_a_long_way() {
    let choice = |share, left| in_hashlife(&[(1000.0, 0.1)]).weigh_streams(HashLife, left, || share);
    assert_eq!([choice(0.9, 3000.0), choice(0.4, 1e5)], [Some(StreamLife); 2]);
    assert_eq!([choice(0.4, 3000.0), choice(0.2, 1e9), choice(1.0, 500.0)], [None; 3]);
}

#[test]
fn streamlife_hands_back_only_if_it_is_still_slow_after_several_steps() {
    for (generations, expected) in [(500.0, Some(HashLife)), (3000.0, None)] {
        let mut pilot = in_hashlife(&[(1000.0, 0.1)]);
        assert_eq!(pilot.weigh_streams(HashLife, 1e6, || 0.9), Some(StreamLife));
        pilot.switched(StreamLife);
        let verdicts = [(); 4].map(|()| {
            pilot.advanced(generations, 0.3);
            pilot.weigh_streams(StreamLife, 1e6, || unreachable!())
        });
        assert_eq!(verdicts, [None, None, None, expected]);
    }
}

#[test]
fn streamlife_gets_another_turn_if_hashlife_is_slower_still_or_much_later() {
    for (rate, seconds, expected) in
        [(500.0, 1.0, Some(StreamLife)), (2000.0, 1.0, None), (2000.0, 3.0, Some(StreamLife))]
    {
        let mut pilot = in_hashlife(&[(1000.0, 0.1)]);
        assert_eq!(pilot.weigh_streams(HashLife, 1e6, || 0.9), Some(StreamLife));
        pilot.switched(StreamLife);
        (0..4).for_each(|_| pilot.advanced(100.0, 0.1));
        assert_eq!(pilot.weigh_streams(StreamLife, 1e6, || 0.9), Some(HashLife));
        pilot.switched(HashLife);
        pilot.advanced(rate * seconds, seconds);
        assert_eq!(pilot.weigh_streams(HashLife, 1e6, || 0.9), expected);
    }
}
