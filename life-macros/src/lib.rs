//! Game of Life boards drawn in Rust source and checked at compile time.
//!
//! ```
//! use life_core::Board;
//! use life_macros::{assert_evolves, board};
//!
//! const GLIDER: Board = board![
//!     . O . ;
//!     . . O ;
//!     O O O ;
//! ];
//! assert_eq!(GLIDER.population(), 5);
//!
//! assert_evolves![
//!     . O .  |  . . .  |  . O . ;
//!     . O .  |  O O O  |  . O . ;
//!     . O .  |  . . .  |  . O . ;
//! ];
//! ```
//!
//! The macros only turn tokens into text and spans; `life-core` reads the text. What they expand to names
//! `::life_core`, so the caller depends on both crates.

mod bare;
mod expand;
mod options;
mod quoted;
mod tokens;

use proc_macro::TokenStream;

/// A `Board`, drawn row by row. It is packed at compile time, so it can be a `const` or a `static`.
///
/// `.` is dead; `O`, `*`, `X` and a spaced `#` are alive. `;` ends a row, and may be left off the last of several.
/// Rows must be equally wide. Spaces and line breaks mean nothing, and `board![]` is the empty board.
///
/// ```
/// use life_core::Board;
/// use life_macros::board;
///
/// static GLIDER: Board = board![
///     . O . ;
///     . . O ;
///     O O O ;
/// ];
/// assert_eq!(GLIDER, board![.O.; ..O; OOO]);
/// ```
///
/// A string holds a drawing with a line to each row, such as the text of a `.cells` file. Its common indentation
/// is dropped, and its rows may be short. For RLE, or a drawing under another rule, use [`pattern!`].
///
/// ```
/// # use life_macros::board;
/// let glider = board!["
///     !Name: Glider
///     .O
///     ..O
///     OOO
/// "];
/// assert_eq!(glider, board![.O.; ..O; OOO]);
/// ```
#[proc_macro]
pub fn board(input: TokenStream) -> TokenStream {
    expand::board(input.into()).into()
}

/// The boards of a film strip, as a `[Board; N]`. Like [`board!`], it can be a `const`.
///
/// Rows are written as in [`board!`], with `|` between the frames, which are all of one size.
///
/// ```
/// let [upright, flat] = life_macros::frames![
///     . O .  |  . . . ;
///     . O .  |  O O O ;
///     . O .  |  . . . ;
/// ];
/// assert_eq!(upright.stepped(), flat);
/// ```
#[proc_macro]
pub fn frames(input: TokenStream) -> TokenStream {
    expand::frames(input.into()).into()
}

/// Asserts that each frame of a film strip steps to the next: by Conway's rule, another rule or your own function.
///
/// Rows are written as in [`board!`], with `|` between the frames. There are at least two, all of one size.
///
/// ```
/// life_macros::assert_evolves![
///     O O  |  O O  |  O O ;
///     O .  |  O O  |  O O ;
/// ];
/// ```
///
/// A failure names the first frame that is wrong, and draws it beside what the frame before really becomes.
///
/// Options come first, in any order, with `,` between them and `;` after the last.
///
/// | Option | Value | Without it |
/// |---|---|---|
/// | `step` | Your own step function: any expression that is a `life_core::StepFn` | The library steps |
/// | `rule` | A string as for [`rule!`], or an expression of type `Rule` | Conway's |
/// | `edges` | `dead` or `wrap` | `dead` |
///
/// ```
/// # use life_macros::assert_evolves;
/// fn game_of_life(board: &mut Vec<Vec<i32>>) {
///     life_core::step_in_place(board).unwrap();
/// }
///
/// assert_evolves![step = game_of_life;
///     O O  |  O O ;
///     O .  |  O O ;
/// ];
/// assert_evolves![rule = "B1/S", edges = wrap;
///     O . . .  |  . O . O ;
///     . . . .  |  O O . O ;
///     . . . .  |  O O . O ;
/// ];
/// ```
///
/// With `step` alone, only your function must give each next frame. With `rule` or `edges` as well, they must give
/// it too. A failure says whether the drawing or the function is the one that breaks the rule.
#[proc_macro]
pub fn assert_evolves(input: TokenStream) -> TokenStream {
    expand::assert_evolves(input.into()).into()
}

/// A `Pattern` with its rule, grid and position, from a string in any format that `life-core` reads, or from a
/// name in `life_core::catalogue`.
///
/// The text is checked at compile time and kept as it is, to be read each time the expression runs.
///
/// ```
/// use life_macros::{pattern, rule};
///
/// let replicator = pattern!("x = 5, y = 5, rule = B36/S23
///     2b3o$bo2bo$o3bo$o2bo$3o!");
/// assert_eq!(replicator.rule(), rule!("HighLife"));
/// assert_eq!(pattern!("xq4_153").population(), 5);
/// assert_eq!(pattern!("gosper-gun").population(), 36);
/// ```
#[proc_macro]
pub fn pattern(input: TokenStream) -> TokenStream {
    expand::pattern(input.into()).into()
}

/// Like [`pattern!`], from a file in any format but gzip. Editing the file rebuilds the caller.
///
/// The path is relative to the source file in which it is written.
///
/// ```standalone_crate
/// let acorn = life_macros::include_pattern!("../patterns/acorn.rle");
/// assert_eq!(acorn.name(), Some("Acorn"));
/// assert_eq!(acorn.population(), 7);
/// ```
#[proc_macro]
pub fn include_pattern(input: TokenStream) -> TokenStream {
    expand::include_pattern(input.into()).into()
}

/// A `Rule`, from its name or any notation that `str::parse` takes. It can be a `const`.
///
/// ```
/// use life_core::Rule;
/// use life_macros::rule;
///
/// const HIGHLIFE: Rule = rule!("HighLife");
/// assert_eq!(HIGHLIFE, rule!("B36/S23"));
/// assert_eq!(rule!("23/3"), Rule::LIFE);
/// ```
#[proc_macro]
pub fn rule(input: TokenStream) -> TokenStream {
    expand::rule(input.into()).into()
}
