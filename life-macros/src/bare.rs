//! Boards drawn in bare tokens: `;` ends a row, and in a film strip `|` parts its frames.
//!
//! ```text
//! . O .  |  . . . ;      a row is cut into one stretch for each frame,
//! . O .  |  O O O ;      and every cell remembers the token that it was typed in
//! ```
//!
//! Line breaks mean nothing, since rustfmt may move them and rust-analyzer does not report them. One mistake gives
//! one error: a stretch that holds a stray token has no known width, so it is not also called too long.

use std::collections::HashMap;
use std::mem;

use life_core::Board;
use life_core::formats::cell_of_mark;
use proc_macro2::{Delimiter, Span, TokenTree};
use syn::{Error, Result};

use crate::options::begin_with_option;
use crate::tokens::is;

/// One board, from a macro's whole input.
pub(crate) fn board(tokens: &[TokenTree]) -> Result<Board> {
    let mut drawing = Drawing::read(tokens, Form::Board);
    drawing.check_widths();
    Ok(drawing.into_frames()?.pop().unwrap_or_default())
}

/// Two or more boards of one size, drawn side by side.
pub(crate) fn film_strip(tokens: &[TokenTree]) -> Result<Vec<Board>> {
    if !tokens.iter().any(|token| is(token, '|')) && !are_expressions(tokens) {
        return Err(Error::new(
            Span::call_site(),
            "one frame asserts nothing; draw the next beside it, after a `|`",
        ));
    }
    frames(tokens)
}

/// One or more boards of one size, drawn side by side.
pub(crate) fn frames(tokens: &[TokenTree]) -> Result<Vec<Board>> {
    if are_expressions(tokens) {
        let message = "frames cannot be expressions; draw them side by side, as in `O O | O O ; O . | O O ;`, \
            or compare boards with `assert_boards_eq!`";
        return Err(Error::new(tokens[0].span(), message));
    }
    let mut drawing = Drawing::read(tokens, Form::FilmStrip);
    drawing.check_frame_counts();
    drawing.check_widths();
    drawing.into_frames()
}

/// The first token of the row of a film strip with which `tokens` end, if they end with one.
pub(crate) fn trailing_row(tokens: &[TokenTree]) -> Option<&TokenTree> {
    let is_cells = |token: &TokenTree| token.to_string().chars().all(|mark| cell_of_mark(mark).is_some());
    let length = tokens.iter().rev().take_while(|token| is_cells(token) || is(token, '|')).count();
    let row = &tokens[tokens.len() - length..];
    row.first().filter(|first| is_cells(first) && row.iter().any(|token| is(token, '|')))
}

/// Whether every frame starts with a name, as `a | b`, `&A, &B` and `board![…] | board![…]` do.
fn are_expressions(tokens: &[TokenTree]) -> bool {
    // A run of `o` is more likely a drawing in the wrong case.
    let is_name = |token: &TokenTree| {
        matches!(token, TokenTree::Ident(_))
            && token.to_string().chars().any(|mark| cell_of_mark(mark).is_none() && mark != 'o')
    };
    let frames = tokens.split(|token| ['|', ',', ';'].iter().any(|&sign| is(token, sign)));
    let mut starts = frames.filter_map(|frame| frame.iter().find(|token| !is(token, '&'))).peekable();
    starts.peek().is_some() && starts.all(is_name)
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Board,
    FilmStrip,
}

/// The cells that one row gives to one frame.
#[derive(Default)]
struct Stretch {
    marks: String,
    /// For each mark, the token that holds it.
    spans: Vec<Span>,
    /// The `;` or `|` after it, or else the last token of all.
    end: Option<Span>,
    /// Whether it holds something that may or may not have been meant as a cell.
    garbled: bool,
}

impl Stretch {
    fn width(&self) -> usize {
        self.spans.len()
    }

    fn end(&self) -> Span {
        self.end.unwrap_or_else(Span::call_site)
    }
}

struct Drawing {
    form: Form,
    rows: Vec<Vec<Stretch>>,
    errors: Vec<Error>,
}

impl Drawing {
    fn read(tokens: &[TokenTree], form: Form) -> Self {
        let mut drawing = Self { form, rows: Vec::new(), errors: Vec::new() };
        if let Some(error) = foreign_notation(tokens) {
            drawing.errors.push(error);
            return drawing;
        }
        let (mut row, mut stretch) = (Vec::new(), Stretch::default());
        for (index, token) in tokens.iter().enumerate() {
            let mut close =
                |stretch: &mut Stretch| row.push(Stretch { end: Some(token.span()), ..mem::take(stretch) });
            if form == Form::FilmStrip && is(token, '|') {
                close(&mut stretch);
            } else if !is(token, ';') {
                drawing.read_cells(token, &mut stretch);
            }
            if is(token, ';') || index + 1 == tokens.len() {
                close(&mut stretch);
                drawing.rows.push(mem::take(&mut row));
            }
        }
        drawing
    }

    fn read_cells(&mut self, token: &TokenTree, stretch: &mut Stretch) {
        let text = match token {
            TokenTree::Group(_) => String::new(),
            _ => token.to_string(),
        };
        if let Some(message) = stray(token, &text) {
            stretch.garbled = true;
            return self.errors.push(Error::new(token.span(), message));
        }
        stretch.marks.push_str(&text);
        stretch.spans.extend(text.chars().map(|_| token.span()));

        let mut unknown = text.chars().filter(|&mark| cell_of_mark(mark).is_none());
        let Some(mark) = unknown.next() else { return };
        let complaint = if unknown.any(|other| other != mark) {
            format!("stray word `{text}`")
        } else if text.len() > mark.len_utf8() {
            // A span cannot be narrower than its token, so the message says which mark of a run is meant.
            format!("unknown cell `{mark}` in `{text}`")
        } else {
            format!("unknown cell `{mark}`")
        };
        stretch.garbled = true;
        self.errors.push(Error::new(token.span(), format!("{complaint}; {HOW_TO_DRAW}")));
    }

    /// Reports the rows of a film strip that have more or fewer frames than most, and sets them aside.
    fn check_frame_counts(&mut self) {
        let counts = self.rows.iter().map(Vec::len).filter(|&count| count > 1);
        let Some(usual) = usual(counts) else { return };
        for row in self.rows.extract_if(.., |row| row.len() != usual && !is_blank(row)) {
            if row.iter().any(|stretch| stretch.garbled) {
                continue;
            }
            let (span, mend) = match row.get(usual) {
                Some(_) => (row[usual - 1].end(), "remove a `|`, or end the row with `;`"),
                None => (row[row.len() - 1].end(), "part the frames with `|`"),
            };
            let message = format!("this row has {} but needs {usual}; {mend}", counted(row.len(), "frame"));
            self.errors.push(Error::new(span, message));
        }
    }

    /// Reports empty rows, and the stretches that are wider or narrower than most.
    fn check_widths(&mut self) {
        for row in self.rows.extract_if(.., |row| is_blank(row)) {
            self.errors
                .push(Error::new(row[0].end(), "empty row; remove this `;`, or draw dead cells as `.`"));
        }
        let frames = 0..self.frame_count();
        let stretches =
            |frame: usize| self.rows.iter().map(move |row| &row[frame]).filter(|one| !one.garbled);
        let widths = frames.clone().flat_map(stretches).map(|stretch| stretch.width());
        let Some(width) = usual(widths.filter(|&width| width > 0)) else {
            if self.errors.is_empty() && self.form == Form::FilmStrip {
                self.errors
                    .push(Error::new(Span::call_site(), format!("the frames are empty; {HOW_TO_DRAW}")));
            }
            return;
        };
        for frame in frames {
            let wrong = Vec::from_iter(stretches(frame).filter(|stretch| stretch.width() != width));
            let Some(first) = wrong.first() else { continue };
            let found = first.width();
            if wrong.iter().filter(|stretch| stretch.width() == found).count() == self.rows.len() {
                let message = format!(
                    "frame {} is {} wide but needs {width}; draw all frames the same size",
                    frame + 1,
                    counted(found, "cell")
                );
                self.errors.push(Error::new(*first.spans.get(width).unwrap_or(&first.end()), message));
            } else {
                self.errors.extend(wrong.into_iter().map(|stretch| wrong_width(stretch, width, self.form)));
            }
        }
    }

    fn into_frames(mut self) -> Result<Vec<Board>> {
        if let Some(errors) = self.errors.drain(..).reduce(|mut all, next| {
            all.combine(next);
            all
        }) {
            return Err(errors);
        }
        let frame = |index: usize| {
            let mut board = Board::new(self.rows[0][index].width(), self.rows.len());
            for (y, row) in self.rows.iter().enumerate() {
                for (x, mark) in row[index].marks.chars().enumerate() {
                    board.set(x, y, cell_of_mark(mark) == Some(true));
                }
            }
            board
        };
        Ok((0..self.frame_count()).map(frame).collect())
    }

    fn frame_count(&self) -> usize {
        self.rows.first().map_or(0, Vec::len)
    }
}

const HOW_TO_DRAW: &str = "write `.` for dead and `O` for alive";

/// A mistake that runs through a whole drawing, and so is reported once, where it first shows.
fn foreign_notation(tokens: &[TokenTree]) -> Option<Error> {
    let is_number = |token: &TokenTree| matches!(token, TokenTree::Literal(number) if number.to_string().bytes().all(|byte| byte.is_ascii_digit()));
    let is_list =
        |token: &TokenTree| matches!(token, TokenTree::Group(list) if list.delimiter() == Delimiter::Bracket);
    let mut cells = tokens.iter().filter(|token| ![';', '|', ','].iter().any(|&sign| is(token, sign)));
    let (first, last) = (tokens.first()?, tokens.last()?);

    let (token, message) = if begin_with_option(tokens) {
        (first, "only `assert_evolves!` takes options; remove them".into())
    } else if is_list(first) {
        (first, "rows take no brackets; end each with `;`, or give a matrix to `Board::from_rows`".into())
    } else if is_number(first) && cells.all(is_number) {
        (first, format!("digits are not cells; {HOW_TO_DRAW}"))
    } else if is(last, '!') || is_rle_without_end(tokens) {
        (last, "this looks like RLE; put it in quotes and use `pattern!`".into())
    } else if let Some(comma) = tokens.iter().find(|token| is(token, ',')) {
        (comma, "remove the commas; spaces may part cells, and `;` ends a row".into())
    } else if !tokens.iter().any(|token| is(token, ';')) {
        (last, "end each row with `;`, even a lone one; line breaks do not end rows".into())
    } else {
        return None;
    };
    Some(Error::new(token.span(), message))
}

fn is_rle_without_end(tokens: &[TokenTree]) -> bool {
    tokens.iter().any(|token| is(token, '$')) && !tokens.iter().any(|token| is(token, ';'))
}

/// Why a token that is no run of marks does not belong here.
fn stray(token: &TokenTree, text: &str) -> Option<String> {
    let is_doc = |first: Option<TokenTree>| matches!(first, Some(TokenTree::Ident(name)) if name == "doc");
    Some(match token {
        TokenTree::Group(group) if is_doc(group.stream().into_iter().next()) => {
            "a doc comment cannot stand in a drawing; use `//`".into()
        }
        TokenTree::Group(_) => "brackets cannot stand in a drawing; remove them".into(),
        _ if text.contains(['"', '\'']) => {
            "remove the quotes, or give `board!` one string for all rows".into()
        }
        _ if text == "|" => {
            "`|` parts frames only in `assert_evolves!` and `frames!`; end a row with `;`".into()
        }
        _ => return None,
    })
}

fn wrong_width(stretch: &Stretch, width: usize, form: Form) -> Error {
    let found = stretch.width();
    let (span, mend) = match stretch.spans.get(width) {
        None => (stretch.end(), "fill it up with `.`"),
        Some(&extra) if form == Form::Board && width > 1 && found.is_multiple_of(width) => {
            (extra, "is a `;` missing before this?")
        }
        Some(&extra) => (extra, "remove some, or widen the other rows"),
    };
    Error::new(span, format!("this row has {} but needs {width}; {mend}", counted(found, "cell")))
}

fn is_blank(row: &[Stretch]) -> bool {
    matches!(row, [only] if only.width() == 0 && !only.garbled)
}

/// The size that was probably meant: the commonest, and of those the first, unless it looks like several rows
/// run together.
fn usual(sizes: impl Iterator<Item = usize>) -> Option<usize> {
    let sizes = Vec::from_iter(sizes);
    let mut votes = HashMap::<usize, usize>::new();
    sizes.iter().for_each(|&size| *votes.entry(size).or_default() += 1);
    sizes.into_iter().reduce(|best, size| {
        let divides = size > 1 && best.is_multiple_of(size);
        if (votes[&size], divides) > (votes[&best], false) { size } else { best }
    })
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
