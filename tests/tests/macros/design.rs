//! A tour of the library as a newcomer writes it. Its text is a contract: change the library, not the tour.

#[test]
#[rustfmt::skip]
#[allow(clippy::ptr_arg, reason = "the exercise gives the signature")]
fn the_opening_example_passes_as_written() -> Result<(), Box<dyn std::error::Error>> {
    use life_core::{Board, Edges, Symmetry, assert_is_life};
    use life_macros::{assert_evolves, board, frames, pattern, rule};

    // The student's own solution, with the exercise's signature.
    fn game_of_life(board: &mut Vec<Vec<i32>>) {
        life_core::step_in_place(board).unwrap();
    }

    assert_evolves![step = game_of_life;
        . O .  |  . . .  ;
        . O .  |  O O O  ;
        . O .  |  . . .  ;
    ];
    assert_is_life(game_of_life); // tries many boards; fails by drawing the smallest that it gets wrong
    assert_is_life(Board::stepped);

    assert_evolves![rule = "B2/S", edges = wrap;
        O . . .  |  . . . . ;
        . . . .  |  O O . O ;
        O . . .  |  . . . . ;
        . . . .  |  O O . O ;
    ];

    let [upright, flat] = frames![.O. | ...; .O. | OOO; .O. | ...];
    assert_eq!(upright.generations().nth(1), Some(flat.clone())); // the first is the board itself
    assert!(flat[(0, 1)]); // (x, y); out of range panics
    assert_eq!(&upright | &flat, board![.O.; OOO; .O.]);

    let mut torus = Board::soup(30, 20, 0.5, 1);
    torus.advance_under(rule!("HighLife"), Edges::Wrap, 100);

    let scene = pattern!("glider") | pattern!("eater").transformed(Symmetry::RotateHalf).translated(20, 20)?;
    assert_eq!(scene.population(), 12);
    Ok(())
}
