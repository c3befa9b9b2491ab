//! What each macro expands to.
//!
//! Callers compile these tokens unoptimised, so there are few of them: a board is its packed words. Every path
//! starts with `::`, where no name of the caller's can shadow it.

use life_core::{Board, Rule};
use proc_macro2::{Literal, TokenStream};
use quote::quote;
use syn::Result;

use crate::tokens::{flatten, leading_string, only_string};
use crate::{bare, quoted};

pub(crate) fn board(input: TokenStream) -> TokenStream {
    let tokens = flatten(input);
    let board = match leading_string(&tokens) {
        Some(_) => only_string(&tokens, "\".O.\\nOOO\"").and_then(|literal| quoted::board(&literal)),
        None => bare::board(&tokens),
    };
    expression(board, board_literal)
}

pub(crate) fn assert_evolves(input: TokenStream) -> TokenStream {
    expression(bare::film_strip(&flatten(input)), |frames| {
        let frames = frames.into_iter().map(board_literal);
        quote!(::life_core::assertions::assert_evolves(&[#(#frames),*]))
    })
}

pub(crate) fn pattern(input: TokenStream) -> TokenStream {
    let text = only_string(&flatten(input), "\"bo$2bo$3o!\"")
        .and_then(|literal| quoted::check_pattern(&literal).map(|()| literal.value()));
    expression(text, |text| quote!(::life_core::formats::embedded(#text.as_bytes())))
}

pub(crate) fn include_pattern(input: TokenStream) -> TokenStream {
    let path = only_string(&flatten(input), "\"gun.rle\"")
        .and_then(|literal| quoted::check_file(&literal).map(Some));
    expression(path, |path| {
        // `include_bytes!` also tells Cargo to rebuild when the file changes.
        let bytes = path.map_or_else(|| quote!(&[]), |path| quote!(::core::include_bytes!(#path)));
        quote!(::life_core::formats::embedded(#bytes))
    })
}

pub(crate) fn rule(input: TokenStream) -> TokenStream {
    let rule = only_string(&flatten(input), "\"B36/S23\"").and_then(|literal| quoted::rule(&literal));
    expression(rule, |rule: Rule| {
        let table = rule.table().map(Literal::u64_unsuffixed);
        quote!(::life_core::Rule::from_table([#(#table),*]))
    })
}

/// The expression for a value. Errors come with a stand-in of the same type, so that they cause no others.
fn expression<T: Default>(value: Result<T>, spell: impl FnOnce(T) -> TokenStream) -> TokenStream {
    match value {
        Ok(value) => spell(value),
        Err(errors) => {
            let (errors, stand_in) = (errors.into_compile_error(), spell(T::default()));
            quote!({ #errors #stand_in })
        }
    }
}

fn board_literal(board: Board) -> TokenStream {
    let (width, height) = (board.width(), board.height());
    let words = board.words().iter().map(|&word| Literal::u64_unsuffixed(word));
    let literal = quote!(::life_core::Board::from_words(#width, #height, &[#(#words),*]));
    // Outside a `const` item, clippy takes many words for a large array on the stack. Small boards go without,
    // since the item would double their compile time.
    if board.words().len() <= 256 {
        return literal;
    }
    quote!({
        const BOARD: ::life_core::Board = #literal;
        BOARD
    })
}
