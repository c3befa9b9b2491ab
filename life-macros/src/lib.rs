//! Game of Life boards drawn in Rust source and checked at compile time.

mod bare;
mod tokens;

use life_core::Board;
use proc_macro::TokenStream;
use proc_macro2::Literal;
use quote::quote;

/// A `Board`, drawn row by row.
#[proc_macro]
pub fn board(input: TokenStream) -> TokenStream {
    let (board, errors) = match bare::board(&tokens::flatten(input.into())) {
        Ok(board) => (board, None),
        Err(error) => (Board::default(), Some(error.into_compile_error())),
    };
    let (width, height) = (board.width(), board.height());
    let words = board.words().iter().map(|&word| Literal::u64_unsuffixed(word));
    let board = quote!(::life_core::Board::from_words(#width, #height, &[#(#words),*]));
    if errors.is_some() { quote!({ #errors #board }) } else { board }.into()
}

fn cell(mark: char) -> Option<bool> {
    "O*X#.".contains(mark).then_some(mark != '.')
}
