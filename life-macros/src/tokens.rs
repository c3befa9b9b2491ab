//! From Rust's tokens back to the marks that were typed.
//!
//! The lexer knows nothing of cells: `OO` arrives as one identifier, `...` as three signs, and whatever a
//! `macro_rules!` forwards may be wrapped in invisible groups.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The tokens, without their invisible groups.
pub(crate) fn flatten(input: TokenStream) -> Vec<TokenTree> {
    let mut tokens = Vec::new();
    for token in input {
        match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                tokens.extend(flatten(group.stream()))
            }
            _ => tokens.push(token),
        }
    }
    tokens
}

/// Whether `token` is this sign.
pub(crate) fn is(token: &TokenTree, sign: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == sign)
}
