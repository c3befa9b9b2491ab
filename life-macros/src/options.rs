//! The options that may open `assert_evolves!`.
//!
//! ```text
//! step = solve::<i32, Vec<i32>>, rule = "B2/S", edges = wrap;
//! ```
//!
//! A value is any expression, and is left for the compiler to parse. It may hold commas of its own, so it ends only
//! where the next `name =` begins, or at the first `;` outside brackets.

use life_core::{Edges, Rule};
use proc_macro2::{Spacing, Span, TokenStream, TokenTree};
use syn::{Error, Result};

use crate::tokens::{flatten, is, leading_string, only_string};
use crate::{bare, quoted};

const NAMES: [&str; 3] = ["step", "rule", "edges"];

#[derive(Default)]
pub(crate) struct Options {
    pub(crate) step: Option<TokenStream>,
    pub(crate) rule: Option<RuleValue>,
    pub(crate) edges: Option<Edges>,
}

pub(crate) enum RuleValue {
    /// From a string.
    Checked(Rule),
    Expression(TokenStream),
}

/// The options at the start of `input`, if it has any, and the tokens of the drawing after them.
pub(crate) fn split(input: TokenStream) -> Result<(Options, Vec<TokenTree>)> {
    // Invisible groups stay in the values, where they hold a forwarded expression together.
    let tokens = Vec::from_iter(input);
    let mut options = Options::default();
    if leading_name(&tokens).is_none() {
        let drawing = flatten(tokens);
        return misplaced_option(&drawing).map_or(Ok((options, drawing)), Err);
    }
    let end = tokens.iter().position(|token| is(token, ';')).unwrap_or(tokens.len());
    let (mut list, drawing) = (&tokens[..end], flatten(tokens.iter().skip(end + 1).cloned()));
    if let Some(token) = bare::trailing_row(list).or(list.last().filter(|_| end == tokens.len())) {
        return Err(Error::new(token.span(), "end the options with `;`, then draw the frames"));
    }
    if begin_with_option(&drawing) {
        return Err(Error::new(tokens[end].span(), "part the options with `,`; only the last ends with `;`"));
    }
    misplaced_option(&drawing).map_or(Ok(()), Err)?;

    while let Some(name) = leading_name(list) {
        let (option, rest) = list.split_at(option_length(list)?);
        let value = match &option[2..] {
            [value @ .., last] if is(last, ',') => value,
            value => value,
        };
        options.set(&name, option[0].span(), value)?;
        list = rest;
    }
    Ok((options, drawing))
}

/// What is wrong with an option that has ended up in the drawing, where each of its tokens would be a bad cell.
fn misplaced_option(drawing: &[TokenTree]) -> Option<Error> {
    if let Some(index) = (0..drawing.len()).find(|&index| begin_with_option(&drawing[index..])) {
        return Some(Error::new(drawing[index].span(), "options come before the frames, and end with `;`"));
    }
    let [TokenTree::Ident(word), next, ..] = drawing else { return None };
    let name = word.to_string();
    let message = if NAMES.contains(&name.as_str()) {
        format!("write this option as `{name} = …`")
    } else if (is(next, ';') || is(next, ','))
        && name.contains(|letter: char| letter.is_lowercase() && letter != 'o')
    {
        format!("stray word `{name}`; to test a function, write `step = {name};`")
    } else {
        return None;
    };
    Some(Error::new(word.span(), message))
}

/// Whether `tokens` begin with `step =`, `rule =` or `edges =`.
pub(crate) fn begin_with_option(tokens: &[TokenTree]) -> bool {
    leading_name(tokens).is_some_and(|name| NAMES.contains(&name.as_str()))
}

/// The name in the `name =` with which `tokens` begin.
fn leading_name(tokens: &[TokenTree]) -> Option<String> {
    let [name, TokenTree::Punct(sign), rest @ ..] = tokens else { return None };
    let is_longer_sign =
        sign.spacing() == Spacing::Joint && rest.first().is_some_and(|next| is(next, '=') || is(next, '>'));
    match flatten([name.clone()]).as_slice() {
        [TokenTree::Ident(name)] if sign.as_char() == '=' && !is_longer_sign => Some(name.to_string()),
        _ => None,
    }
}

/// How many tokens the first option of `list` has, with its comma.
fn option_length(list: &[TokenTree]) -> Result<usize> {
    let mut open_angles = 0_usize;
    for index in 2..list.len() {
        let (previous, token) = (&list[index - 1], &list[index]);
        if is(token, '<') {
            open_angles += 1;
        } else if is(token, '>') && !is(previous, '-') {
            open_angles = open_angles.saturating_sub(1);
        }
        let Some(name) = leading_name(&list[index..]) else { continue };
        let is_known = begin_with_option(&list[index..]);
        // Within `<…>`, `Item = T` is part of a type.
        if is(previous, ',') && (is_known || open_angles == 0) {
            return Ok(index);
        } else if is_known && !is(previous, '.') {
            return Err(Error::new(token.span(), format!("put a `,` before `{name}`")));
        }
    }
    Ok(list.len())
}

impl Options {
    fn set(&mut self, name: &str, span: Span, value: &[TokenTree]) -> Result<()> {
        let refuse = |message: String| Err(Error::new(span, message));
        if !NAMES.contains(&name) {
            return refuse(format!("unknown option `{name}`; the options are `step`, `rule` and `edges`"));
        }
        if flatten(value.to_vec()).is_empty() {
            return refuse(format!("`{name}` needs a value after its `=`"));
        }
        let is_repeated = match name {
            "step" => self.step.replace(value.iter().cloned().collect()).is_some(),
            "rule" => self.rule.replace(rule(value)?).is_some(),
            _ => self.edges.replace(edges(value)?).is_some(),
        };
        if is_repeated { refuse(format!("`{name}` is given twice; remove one")) } else { Ok(()) }
    }
}

fn rule(value: &[TokenTree]) -> Result<RuleValue> {
    let tokens = flatten(value.to_vec());
    // `"B2/S".parse()?` is an expression, while a bare `B2/S` is a notation that lacks its quotes.
    let is_string = tokens.len() == 1 && leading_string(&tokens).is_some();
    if is_string || tokens.iter().any(|token| is(token, '/')) {
        return quoted::rule(&only_string(&tokens, "\"B36/S23\"")?).map(RuleValue::Checked);
    }
    Ok(RuleValue::Expression(value.iter().cloned().collect()))
}

fn edges(value: &[TokenTree]) -> Result<Edges> {
    match flatten(value.to_vec()).as_slice() {
        [TokenTree::Ident(word)] if word == "dead" => Ok(Edges::Dead),
        [TokenTree::Ident(word)] if word == "wrap" => Ok(Edges::Wrap),
        tokens => Err(Error::new(tokens[0].span(), "unknown edges; write `edges = dead` or `edges = wrap`")),
    }
}
