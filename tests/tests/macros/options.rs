//! The options of `assert_evolves!`.

use std::panic::{self, UnwindSafe};

use life_core::{Board, Edges, MatrixError, Rule, step_in_place};
use life_macros::{assert_evolves, rule};

const SEEDS: Rule = rule!("B2/S");

fn seeds(board: &mut Board) {
    board.advance_under(SEEDS, Edges::Dead, 1);
}

fn failure(assertion: impl FnOnce() + UnwindSafe) -> String {
    *panic::catch_unwind(assertion).unwrap_err().downcast().unwrap()
}

#[test]
fn a_step_is_any_expression() {
    assert_evolves![step = Board::stepped; OO | OO; O. | OO];
    assert_evolves![step = step_in_place::<i32, Vec<i32>>, edges = dead; OO | OO; O. | OO];
    assert_evolves![step=|board: &mut Board| *board = board.stepped(),; OO | OO; O. | OO];
    assert_evolves![
        step = |rows: &mut [Vec<u8>]| -> Result<(), MatrixError> { step_in_place(rows) }, rule = "Life";
        OO | OO; O. | OO
    ];
}

#[test]
fn a_step_is_called_once_for_each_frame_but_the_last() {
    let mut populations = Vec::new();
    assert_evolves![step = |board: &Board| { populations.push(board.population()); board.stepped() };
        O O O  |  . O .  |  . . . ;
    ];
    assert_eq!(populations, [3, 1]);
}

#[test]
fn options_combine_in_any_order() {
    assert_evolves![edges = wrap; OOO | OOO; ... | OOO; ... | OOO];
    assert_evolves![rule = SEEDS; O.O | .O.;];
    assert_evolves![rule = "B2/S".parse().unwrap(); O.O | .O.;];
    assert_evolves![edges = dead, step = seeds, rule = rule!("Seeds"); O.O | .O.;];
    assert_evolves![rule = "B0/S"; .. | OO | ..;];
}

#[test]
fn macro_rules_can_forward_the_options() {
    macro_rules! check {
        ($name:ident = $step:expr, $rule:expr, $edges:expr) => {
            assert_evolves![$name = $step, rule = $rule, edges = $edges; O.O | .O.;]
        };
    }
    check!(step = |board: &mut Board| seeds(board), "B2/S", dead);
}

#[test]
fn a_step_alone_may_follow_any_rule_but_a_stated_rule_must_hold() {
    assert_evolves![step = seeds; O.O | .O.;];
    let message = failure(|| assert_evolves![step = seeds, rule = "Life"; O.O | .O.;]);
    let start = "the step function takes frame 1 to frame 2, but both are wrong by Conway's rule\n";
    assert!(message.starts_with(start), "{message}");
}

#[test]
fn a_failure_names_the_stated_rule() {
    let message = failure(|| assert_evolves![rule = "B2/S", edges = wrap; O | O;]);
    assert!(message.starts_with("frame 1 does not step to frame 2 under B2/S with wrapping edges\n"));
}

#[test]
fn a_wrong_drawing_is_blamed() {
    let expected = "\
frame 1 does not step to frame 2
by Conway's rule, the step function is right and the drawing is wrong
1 cell differs, at (1, 1)

   input   expected   actual   difference
0  O O     O O        O O      . .
1  O .     O .        O O      . +

`-` is alive only in expected, `+` only in actual";
    assert_eq!(failure(|| assert_evolves![step = Board::step; OO | OO; O. | O.]), expected);
}

#[test]
fn a_wrong_step_is_blamed_and_its_values_are_shown() {
    let expected = "\
frame 1 does not step to frame 2
by Conway's rule, the drawing is right and the step function is wrong
the result is not a board: the cell in row 0, column 1 is 3, but must be 0 or 1

   input   expected   actual
0  O O O   . O .      1 3 1

`life_core::assert_is_life` may be able to name the mistake";
    assert_eq!(failure(|| assert_evolves![step = life_core::mark_next::<u8, Vec<u8>>; OOO | .O.;]), expected);
}

#[test]
fn when_both_are_wrong_the_right_frame_is_drawn_too() {
    let message = failure(|| assert_evolves![step = seeds; O.O | OOO;]);
    assert!(message.contains("the drawing and the step function are both wrong"), "{message}");
    assert!(message.contains("input   by the rule   expected   actual"), "{message}");
}

#[test]
fn a_panicking_step_shows_its_frame() {
    let message = failure(|| assert_evolves![step = |rows: &mut Vec<Vec<u8>>| rows[1].clear(); O | .;]);
    assert!(message.contains(&format!("it panicked at {}:", file!())), "{message}");
    assert!(message.contains("\n   input   expected\n0  O       ."), "{message}");
}
