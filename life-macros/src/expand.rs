//! What each macro expands to.
//!
//! Callers compile these tokens unoptimised, so there are few of them: a board is its packed words. Every path
//! starts with `::`, where no name of the caller's can shadow it.

use life_core::{Board, Edges, Rule};
use proc_macro2::{Literal, TokenStream};
use quote::quote;
use syn::Result;

use crate::options::{self, Options, RuleValue};
use crate::quoted::PatternSource;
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

pub(crate) fn frames(input: TokenStream) -> TokenStream {
    match bare::frames(&flatten(input)) {
        Ok(frames) => array_literal(frames),
        // No stand-in would have the length that the caller expects, while an error alone has any type.
        Err(errors) => {
            let errors = errors.into_compile_error();
            quote!({ #errors })
        }
    }
}

pub(crate) fn assert_evolves(input: TokenStream) -> TokenStream {
    let strip = options::split(input).and_then(|(options, rest)| Ok((options, bare::film_strip(&rest)?)));
    expression(strip, |(Options { step, rule, edges }, frames)| {
        let (frames, stated) = (array_literal(frames), stated_rule(rule, edges));
        match step {
            Some(step) => quote!(::life_core::evolves::assert_evolves_by(#step, &#frames, #stated)),
            None => quote!(::life_core::evolves::assert_evolves(&#frames, #stated)),
        }
    })
}

pub(crate) fn pattern(input: TokenStream) -> TokenStream {
    let source = only_string(&flatten(input), "\"bo$2bo$3o!\"").and_then(|literal| quoted::pattern(&literal));
    expression(source, |source| match source {
        PatternSource::Text(text) => quote!(::life_core::formats::embedded(#text.as_bytes())),
        // As a method, `unwrap` would make clippy ask the caller to document a panic that cannot happen.
        PatternSource::Name(name) => {
            quote!(::core::option::Option::unwrap(::life_core::catalogue::find(#name)).pattern())
        }
    })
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
    expression(rule, rule_literal)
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

/// An `Option<(Rule, Edges)>`, which is `None` if the caller gave neither.
fn stated_rule(rule: Option<RuleValue>, edges: Option<Edges>) -> TokenStream {
    let rule = match rule {
        None if edges.is_none() => return quote!(::core::option::Option::None),
        None => quote!(::life_core::Rule::LIFE),
        Some(RuleValue::Checked(rule)) => rule_literal(rule),
        Some(RuleValue::Expression(rule)) => rule,
    };
    let edges = if edges == Some(Edges::Wrap) { quote!(Wrap) } else { quote!(Dead) };
    quote!(::core::option::Option::Some((#rule, ::life_core::Edges::#edges)))
}

fn rule_literal(rule: Rule) -> TokenStream {
    let table = rule.table().map(Literal::u64_unsuffixed);
    quote!(::life_core::Rule::from_table([#(#table),*]))
}

fn array_literal(boards: Vec<Board>) -> TokenStream {
    let boards = boards.into_iter().map(board_literal);
    quote!([#(#boards),*])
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
