//! Finds a spaceship test-first: say what should happen, watch it fail, mend the drawing.
//!
//! ```text
//! cargo run -p life-tests --example test_first
//! ```

use std::panic;

use life_core::{Board, Symmetry, assert_boards_eq};
use life_macros::{assert_evolves, board};

const GLIDER: Board = board![
    . O . . ;
    . . O . ;
    O O O . ;
    . . . . ;
];

fn main() {
    println!("1. We want a shape that moves. Does a hook of four cells slide down?");
    let first_guess = panic::catch_unwind(|| {
        assert_evolves![
            . . . .  |  . . . . ;
            . . O .  |  . . . . ;
            O O O .  |  . . O . ;
            . . . .  |  O O O . ;
        ];
    });
    assert!(first_guess.is_err());

    println!("\n2. No. The failure shows what it does instead: it settles down as a beehive.");
    assert_evolves![
        . . . .  |  . . . .  |  . . . .  |  . . . . ;
        . . O .  |  . . O .  |  . O O .  |  . O O . ;
        O O O .  |  . O O .  |  . O O .  |  O . . O ;
        . . . .  |  . O . .  |  . O O .  |  . O O . ;
    ];

    println!("3. A fifth cell keeps it from settling.");
    assert_evolves![
        . O . .  |  . . . .  |  . . . . ;
        . . O .  |  O . O .  |  . . O . ;
        O O O .  |  . O O .  |  O . O . ;
        . . . .  |  . O . .  |  . O O . ;
    ];

    println!("4. That last frame is the first in a mirror, so two more steps should bring it back.");
    let mut board = GLIDER;
    board.advance(2);
    assert_boards_eq!(board.trimmed(), GLIDER.trimmed().transformed(Symmetry::Transpose));
    board.advance(2);
    assert!(board.eq_up_to_position(&GLIDER));

    println!("5. They do, one cell down and one to the right. It is the glider.");
    assert_boards_eq!(board, GLIDER.cropped(-1, -1, 4, 4));
}

#[test]
fn each_step_holds() {
    main();
}
