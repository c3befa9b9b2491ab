//! A matrix inside an object: `{"rule": "B36/S23", "cells": [[0,1],[1,0]]}`.
//!
//! The matrix may have any key, at any depth. Objects are pasted from Python and JavaScript too, so keys may have
//! either kind of quote or none, and this only scans the tokens and does not check how they nest.

use super::skip_gaps;
use crate::formats::draft::Draft;
use crate::formats::error::{Fault, ParseErrorKind, Parsed};
use crate::formats::text::{clipped, end_of, first_char, offset_in, split_while};
use crate::rule::LONGEST_RULE;

/// Takes the rule and the name, and returns the text from the matrix's `[` on. `text` starts with `{`.
pub(super) fn read<'a>(text: &'a str, draft: &mut Draft<'a>) -> Parsed<'a, &'a str> {
    let (mut rest, mut depth, mut key) = (text, 0_usize, "");
    let (mut matrix, mut empty_list) = (None, None);
    while !rest.is_empty() {
        let (token, mut after) = split_token(rest);
        let (next, is_rule) = (skip_gaps(after), unquoted(key).eq_ignore_ascii_case("rule"));
        match token {
            "[" if next.starts_with('[') && matrix.is_some() => {
                return Err(ParseErrorKind::Ambiguous("which of two matrices is the board").at(token));
            }
            "[" if next.starts_with('[') => (matrix, after) = (Some(rest), after_brackets(rest)),
            _ if next.starts_with(':') => key = token,
            ":" | "," | ";" | ")" => {}
            "null" | "None" if is_rule => key = "",
            _ if is_rule => {
                if unquoted(token) == token {
                    return Err(Fault::unexpected("a rule in quotes", token));
                }
                draft.set_rule_spelt(
                    &clipped(unquoted(token), 2 * LONGEST_RULE).replace("\\/", "/"),
                    unquoted(token),
                )?;
                key = "";
            }
            "{" | "[" => {
                depth += 1;
                if token == "[" && next.starts_with(']') && empty_list.is_none() {
                    empty_list = Some((key, rest));
                } else if next.starts_with([']', '}']) {
                    draft.skip(key);
                }
            }
            "}" | "]" => depth = depth.saturating_sub(1),
            _ if unquoted(key) == "name" && !token.contains('\\') => draft.add_name(unquoted(token))?,
            _ if key.is_empty() => draft.skip(token),
            _ => draft.skip(&text[offset_in(text, key)..offset_in(text, after)]),
        }
        if matches!(token, "," | "}") {
            key = "";
        }
        rest = skip_gaps(after);
        draft.skip(&after[..offset_in(after, rest)]);
    }
    if depth > 0 {
        return Err(ParseErrorKind::CutOff("before the object's last `}`").at(end_of(text)));
    }
    match (matrix, empty_list) {
        (Some(matrix), other) => {
            draft.skip(other.unwrap_or_default().0);
            Ok(matrix)
        }
        (None, Some((_, empty))) => Ok(empty),
        (None, None) => Err(Fault::unexpected("an object with a matrix of 0s and 1s in it", &text[..1])),
    }
}

/// A string with its quotes, a word, or one sign; and the text after it.
fn split_token(text: &str) -> (&str, &str) {
    let first = first_char(text);
    if matches!(first, "\"" | "'") {
        let mut escaped = false;
        let closes = |byte: u8| {
            let closes = !escaped && byte == first.as_bytes()[0];
            escaped = !escaped && byte == b'\\';
            closes
        };
        return text.split_at(text.bytes().skip(1).position(closes).map_or(text.len(), |inside| inside + 2));
    }
    match split_while(text, |c| c.is_alphanumeric() || "_.+-".contains(c)) {
        ("", _) => text.split_at(first.len()),
        word => word,
    }
}

fn unquoted(token: &str) -> &str {
    ['"', '\''].into_iter().find_map(|quote| token.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(token)
}

/// What follows the `]` that closes the `[` at the start of `text`.
fn after_brackets(text: &str) -> &str {
    let mut depth = 0;
    let closes = |byte: u8| {
        depth += i64::from(byte == b'[') - i64::from(byte == b']');
        depth == 0
    };
    &text[text.bytes().position(closes).map_or(text.len(), |last| last + 1)..]
}
