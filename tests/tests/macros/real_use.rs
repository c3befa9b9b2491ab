//! The macros among the tools and settings of a real crate.

use life_core::formats::{self, Format};
use life_core::{Board, Pattern, Topology};

use crate::caller::{Caller, is_installed, output_of};

/// Every macro, with rows that rustfmt could take for expressions.
const EVERY_MACRO: &str = r#"//! A caller.
#![deny(warnings)]
#![forbid(unsafe_code)]

use life_core::assert_boards_eq;
use life_macros::{assert_evolves, board, frames, include_pattern, pattern, rule};

const SHIP: life_core::Board = board![
    OO.;
    O.O;
    .OO
];
static RULE: life_core::Rule = rule!("HighLife");

fn main() {
    let boards = [SHIP,   board![O.O;], board![O*O; O..], board!(O..O; *O*O), board!{ X # ; .. },
        board![O
            .O; OOO], board![
        "
          .O
          O
        "]];
    for board in &boards { print!("{board}") }
    assert_evolves![OO | OO; O. | OO];
    assert_evolves![step = ::life_core::Board::step, rule = "Life", edges = dead; OO | OO; O. | OO];
    assert_evolves![rule = RULE;   O | .;];
    assert_eq!(pattern!("block").population(), frames![OO | OO; O. | OO][1].population());
    assert_boards_eq!(boards[0].stepped(),   SHIP);
    assert_boards_eq!(boards[0], SHIP, "under {RULE}");
    println!("{RULE} {} {}", pattern!("3o!").population(), include_pattern!("shape.rle").population());
}
"#;

const EVERY_OUTPUT: &str =
    "OO.\nO.O\n.OO\nO.O\nOOO\nO..\nO..O\nOOOO\nOO\n..\nO.O\nOOO\n.O\nO.\nB36/S23 3 2\n";

fn caller(name: &str, edition: u32, main: &str) -> Caller {
    let caller = Caller::new(name, edition, main);
    caller.write("src/shape.rle", "2o!");
    caller
}

#[test]
fn both_editions_build_without_a_warning() {
    for edition in [2021, 2024] {
        assert_eq!(caller(&format!("edition-{edition}"), edition, EVERY_MACRO).run(), EVERY_OUTPUT);
    }
}

#[test]
fn rustfmt_does_not_change_what_a_board_means() {
    if is_installed("rustfmt") {
        let caller = caller("formatted", 2024, EVERY_MACRO);
        output_of(&mut caller.cargo("fmt"));
        assert_ne!(caller.read("src/main.rs"), EVERY_MACRO);
        assert_eq!(caller.run(), EVERY_OUTPUT);
    }
}

#[test]
fn pedantic_clippy_finds_nothing_even_in_a_large_board() {
    if is_installed("clippy-driver") {
        let strict = EVERY_MACRO.replace("(warnings)", "(warnings, clippy::pedantic, clippy::nursery)");
        let large = Board::soup(400, 400, 0.5, 1).to_string();
        let main =
            strict.replace("fn main() {", &format!("fn main() {{ print!(\"{{}}\", board![{large:?}]);"));
        // As a wrapper, clippy lints only the caller and reuses the dependencies as they were built.
        let mut run = caller("pedantic", 2024, &main).cargo("run");
        assert_eq!(output_of(run.env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver")), large + EVERY_OUTPUT);
    }
}

#[test]
fn a_caller_may_shadow_any_name() {
    let shadows = r#"
        #[allow(unused, non_camel_case_types)]
        mod shadows {
            pub struct Board; pub struct Rule; pub struct Pattern; pub struct Result; pub struct Option;
            pub struct Some; pub struct usize; pub struct u64; pub struct str;
            pub mod core {} pub mod std {}
        }
        #[allow(unused)] use shadows::*;
        #[allow(unused)] macro_rules! vec { () => {} }
        #[allow(unused)] macro_rules! panic { () => {} }
        #[allow(unused)] macro_rules! format_args { () => {} }
        #[allow(unused)] macro_rules! include_bytes { () => {} }
        fn main() {
            #[allow(unused)] mod life_core {}"#;
    assert_eq!(caller("shadowing", 2024, &EVERY_MACRO.replace("fn main() {", shadows)).run(), EVERY_OUTPUT);
}

#[test]
fn editing_an_included_file_rebuilds_the_caller() {
    let main = r#"fn main() { print!("{}", life_macros::include_pattern!("shape.rle").population()) }"#;
    let caller = caller("edited", 2024, main);
    assert_eq!(caller.run(), "2");
    caller.write("src/shape.rle", "5o!");
    assert_eq!(caller.run(), "5");
}

#[test]
fn a_doctest_finds_a_file_beside_its_source() {
    let caller = caller("documented", 2024, "fn main() {}");
    let example = r#"assert_eq!(life_macros::include_pattern!("shape.rle").population(), 2);"#;
    caller.write("src/lib.rs", &format!("//! ```\n//! {example}\n//! ```"));
    assert!(output_of(caller.cargo("test").arg("--doc")).contains("1 passed"));
}

#[test]
fn a_failed_assertion_is_blamed_on_the_callers_line() {
    let main = "fn main() {
        std::panic::set_hook(Box::new(|failure| println!(\"{}\", failure.location().unwrap().line())));
        _ = std::panic::catch_unwind(|| life_macros::assert_evolves![O | O;]);
        _ = std::panic::catch_unwind(|| life_core::assert_boards_eq!(life_macros::board![.;], Default::default()));
        _ = std::panic::catch_unwind(|| life_macros::assert_evolves![step = life_core::Board::step; O | O;]);
        _ = std::panic::catch_unwind(|| life_core::assert_is_life(life_core::Board::clone));
    }";
    assert_eq!(caller("blamed", 2024, main).run(), "3\n4\n5\n6\n");
}

#[test]
fn a_function_of_another_shape_is_told_the_shapes() {
    let main = "fn step(_: Vec<Vec<bool>>) {} fn main() { life_core::assert_is_life(step) }";
    let errors = caller("misshapen", 2024, main).cargo("build").output().unwrap().stderr;
    let errors = String::from_utf8(errors).unwrap();
    assert!(errors.contains("is not a step function"), "{errors}");
    assert!(errors.contains("a step function takes `&mut Vec<Vec<T>>`"), "{errors}");
}

#[test]
fn a_board_written_as_rust_compiles_back_to_itself() {
    let sizes = [(0, 0), (3, 0), (1, 1), (7, 1), (1, 7), (64, 3), (65, 3), (130, 40)];
    let boards = sizes.map(|(width, height)| Board::soup(width, height, 0.5, 2));
    let mut main = b"use life_macros::board;\nfn main() { for board in [\n".to_vec();
    for board in &boards {
        let walls = Topology::walled(board.width() as u32, board.height() as u32);
        let pattern = Pattern::from(board.clone())
            .centred_on(walls)
            .unwrap()
            .with_name("/ no doc")
            .with_comment("! */ \"\n\u{202e}");
        formats::write(&pattern, Format::Rust, &mut main).unwrap();
        main.push(b',');
    }
    main.extend(br#"] { print!("{board:?}") } }"#);
    let printed = caller("written", 2024, str::from_utf8(&main).unwrap()).run();
    assert_eq!(printed, boards.map(|board| format!("{board:?}")).concat());
}
