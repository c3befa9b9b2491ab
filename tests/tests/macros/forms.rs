//! What each form of each macro means.

use std::panic;

use life_core::{Board, Pattern, Rect, Rule, Topology, Universe, assert_boards_eq, catalogue, formats};
use life_macros::{assert_evolves, board, frames, include_pattern, pattern, rule};

const GLIDER: Board = board![
    . O . ;
    . . O ;
    O O O ;
    . . . ;
];

#[test]
fn a_constant_steps_as_a_board_a_matrix_and_a_universe() -> Result<(), Box<dyn std::error::Error>> {
    let mut board = GLIDER;
    board.step();
    assert_eq!(board, board![...; O.O; .OO; .O.]);

    let mut rows = vec![vec![0, 1, 0], vec![0, 0, 1], vec![1, 1, 1], vec![0, 0, 0]];
    assert_eq!(Board::from_rows(&rows)?, GLIDER);
    life_core::step_in_place(&mut rows)?;
    assert_eq!(Board::from_rows(&rows)?, board);

    let mut universe = Universe::from(GLIDER);
    universe.advance(1000)?;
    assert_eq!(universe.population(), 5);
    Ok(())
}

#[test]
fn spacing_line_breaks_comments_and_live_marks_are_free() {
    assert_boards_eq!(GLIDER, board![.O.;..O;OOO;...]);
    assert_boards_eq!(GLIDER, board!(.*.; ..X; *X # ; ...;));
    let wrapped = board! {
        . O // the nose
        . ; . . /* the wing */ O ; O O O ; . . .
    };
    assert_boards_eq!(GLIDER, wrapped);
}

#[test]
fn boards_may_be_empty_or_one_cell_thick() {
    assert_eq!([board![], board![""]], [Board::new(0, 0), Board::new(0, 0)]);
    assert_eq!(board![O.O;].to_rows::<u8>(), [[1, 0, 1]]);
    assert_eq!(board![O; .].to_rows::<u8>(), [[1], [0]]);
}

#[test]
fn a_row_may_be_longer_than_a_word() {
    static WIDE: Board = board![
        O....... ........ ........ ........ ........ ........ ........ .......O O. ;
        ........ ........ ........ ........ ........ ........ ........ ........ .O ;
    ];
    assert_eq!(Vec::from_iter(WIDE.live_cells()), [(0, 0), (63, 0), (64, 0), (65, 1)]);
}

#[test]
fn a_string_holds_a_pasted_cells_text() {
    const PASTED: Board = board![
        r"!Name: Two dots
!A blank line is a row, and rows may be short.
O

..O
"
    ];
    assert_boards_eq!(PASTED, board![O..; ...; ..O]);
    assert_boards_eq!(board![".O\r\n..O\r\nOOO\r\n.\r\n"], GLIDER);
    assert_boards_eq!(
        board![
            "
            . O .
            . . O
            O O O
            . . .
            ",
        ],
        GLIDER
    );
}

#[test]
fn macro_rules_can_forward_any_part() {
    macro_rules! tokens {
        ($($cells:tt)*) => { board![$($cells)*] };
    }
    macro_rules! fragments {
        ($row:ident, $dead:tt, $path:path) => { board![$row; $dead $path] };
    }
    macro_rules! strings {
        ($drawing:literal, $rule:expr, $file:expr) => {
            (board![$drawing], rule!($rule), pattern!($drawing), include_pattern!($file))
        };
    }
    macro_rules! still {
        ($($row:ident)*) => { assert_evolves![$($row | $row;)*] };
    }
    assert_boards_eq!(tokens![.O.; ..O; OOO; ...], GLIDER);
    assert_boards_eq!(fragments!(OOO, .., O), board![OOO; ..O]);
    still!(OO OO);

    let (board, rule, pattern, file) = strings!("O.O", "Life", "../../../life-macros/patterns/acorn.rle");
    assert_eq!((board, rule), (board![O.O;], Rule::LIFE));
    assert_eq!([pattern.population(), file.population()], [2, 7]);
}

#[test]
fn a_pattern_keeps_its_rule_grid_position_and_generation() {
    let pattern = pattern!("#CXRLE Pos=-4,2 Gen=7\n#N Bar\nx = 3, y = 1, rule = B36/S23:T20,10\n3o!");
    assert_eq!((pattern.rule(), pattern.topology()), (rule!("HighLife"), Topology::torus(20, 10)));
    assert_eq!(pattern.bounds(), Some(Rect::new(-4, 2, 3, 1)));
    assert_eq!((pattern.name(), pattern.generation()), (Some("Bar"), 7.into()));
}

#[test]
fn a_pattern_may_be_in_any_format() {
    let cells = |pattern: Pattern| pattern.window(&pattern.bounds().unwrap()).unwrap();
    for glider in [
        pattern!("bo$2bo$3o!"),
        pattern!(".O\n..O\nOOO"),
        pattern!("[[0,1,0],[0,0,1],[1,1,1]]"),
        pattern!("#Life 1.05\n#P -1 -1\n.*\n..*\n***"),
        pattern!("#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2"),
        pattern!("[M2]\n.*$..*$***$\n4 0 0 0 1"),
        pattern!("xq4_456"),
    ] {
        assert_boards_eq!(cells(glider), GLIDER.trimmed());
    }
}

#[test]
fn a_pattern_may_be_named() {
    assert_eq!(pattern!("glider"), catalogue::find("glider").unwrap().pattern());
    assert_eq!(pattern!("Gosper glider gun").name(), Some("gosper-gun"));
}

#[test]
fn no_name_is_hidden_by_reading_as_a_pattern() {
    for name in catalogue::all().iter().flat_map(|entry| [entry.name(), entry.title()]) {
        assert!(formats::parse(name, &Default::default()).is_err(), "{name}");
    }
}

#[test]
fn frames_are_an_array_that_can_be_a_constant() {
    const STRIP: [Board; 3] = frames![O. | .O | ..; .. | OO | O.];
    assert_eq!(STRIP, [board![O.; ..], board![.O; OO], board![..; O.]]);
    assert_eq!(frames![O.O;], [board![O.O;]]);
}

#[test]
fn a_rule_is_the_one_that_its_text_parses_to() {
    const ISOTROPIC: Rule = rule!("B2-a/S12");
    assert_eq!(Ok(ISOTROPIC), "B2-a/S12".parse());
    assert_eq!(rule!("B012345678/S012345678"), Rule::from_fn(|_| true));
}

#[test]
fn a_film_strip_that_goes_wrong_names_the_frame_and_draws_it() {
    let failure = panic::catch_unwind(|| {
        assert_evolves![
            . O .  |  . . .  |  . O . ;
            . O .  |  O O O  |  . O O ;
            . O .  |  . . .  |  . . . ;
        ];
    });
    let expected = "\
frame 2 does not step to frame 3
2 cells differ, the first at (2, 1)

   expected   actual   difference
0  . O .      . O .    . . .
1  . O O      . O .    . . -
2  . . .      . O .    . + .

`-` is alive only in expected, `+` only in actual";
    assert_eq!(failure.unwrap_err().downcast_ref::<String>().unwrap(), expected);
}
