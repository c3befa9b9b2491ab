//! From Rust's tokens back to the marks that were typed.
//!
//! The lexer knows nothing of cells: `OO` arrives as one identifier, `...` as three signs, and whatever a
//! `macro_rules!` forwards may be wrapped in invisible groups.

use proc_macro2::{Delimiter, Span, TokenTree};
use syn::{Error, Lit, LitStr, Result};

/// The tokens, without their invisible groups.
pub(crate) fn flatten(input: impl IntoIterator<Item = TokenTree>) -> Vec<TokenTree> {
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

/// The first token, if it is a string.
pub(crate) fn leading_string(tokens: &[TokenTree]) -> Option<LitStr> {
    let TokenTree::Literal(literal) = tokens.first()? else { return None };
    let Lit::Str(string) = Lit::new(literal.clone()) else { return None };
    Some(string).filter(|string| string.suffix().is_empty())
}

/// The string that is a macro's only argument, as in `example`.
pub(crate) fn only_string(tokens: &[TokenTree], example: &str) -> Result<LitStr> {
    let (guilty, complaint) = match (leading_string(tokens), tokens) {
        (Some(string), [_]) => return Ok(string),
        (Some(string), [_, last]) if is(last, ',') => return Ok(string),
        (Some(_), _) => (tokens.get(1), "expected nothing after the string"),
        (None, _) => (tokens.first(), "expected a string"),
    };
    let span = guilty.map_or_else(Span::call_site, TokenTree::span);
    Err(Error::new(span, format!("{complaint}; write one literal, such as `{example}`")))
}
