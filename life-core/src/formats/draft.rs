//! A pattern while it is being read: what the formats say in common, and how the user's options override it.

use super::canvas::Canvas;
use super::error::{Fault, ParseErrorKind, Parsed};
use super::text::{big_integer, first_char, harmless};
use super::{Format, Loaded, ReadOptions};
use crate::rule::without_marks;
use crate::{Error, Int, Pattern, Rect, Rule, RuleError, Topology, parse_rule};

const LOG2_MOST_COMMENTS: usize = 20;
const LOG2_LAST_GENERATION: usize = 2000;

/// RLE's `#O` line is kept as a comment that starts with this, which is how `.cells` files spell it.
pub(super) const AUTHOR: &str = "Author: ";

/// What a file's numbered states mean.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum States {
    /// There are only 0 and 1.
    Two,
    /// A `History` or `Super` rule, in which odd states are alive and the others only mark the past.
    Marked { keeps_walls: bool },
    /// The user replaced a rule that we do not know. As in Generations rules, only 1 is alive.
    Foreign,
}

impl States {
    pub(super) fn is_alive(self, state: u64) -> Result<bool, ParseErrorKind> {
        match (self, state) {
            (_, 0 | 1) | (Self::Foreign, _) => Ok(state == 1),
            (Self::Two, _) => Err(ParseErrorKind::State(state)),
            (Self::Marked { keeps_walls: true }, 6) => Err(ParseErrorKind::Wall),
            (Self::Marked { .. }, _) => Ok(state % 2 == 1),
        }
    }
}

pub(super) struct Draft<'a> {
    /// What the file says. Until [`Draft::finish`], cells may lie outside the grid.
    pub(super) pattern: Pattern,
    pub(super) states: States,
    /// Whether the file gives coordinates, as opposed to only a shape.
    pub(super) positioned: bool,
    /// How many more patterns follow the first.
    pub(super) skipped: usize,
    pub(super) options: &'a ReadOptions,
    /// What to blame for a fault of the whole pattern.
    start: &'a str,
}

impl<'a> Draft<'a> {
    pub(super) fn new(text: &'a str, options: &'a ReadOptions) -> Self {
        let start = first_char(text.trim_start());
        Self {
            pattern: Pattern::default(),
            states: States::Two,
            positioned: false,
            skipped: 0,
            options,
            start,
        }
    }

    pub(super) fn canvas(&self) -> Canvas {
        Canvas::new(self.options.memory)
    }

    /// Blames the whole pattern for reaching a limit.
    pub(super) fn limit(&self, error: Error) -> Fault<'a> {
        Fault::limit(error, self.start)
    }

    /// Takes a rule with its grid. A part that the user replaces need not be one that we can run.
    pub(super) fn set_rule(&mut self, text: &'a str) -> Parsed<'a, ()> {
        let text = text.trim();
        let (name, suffix) = text.split_at(text.find(':').unwrap_or(text.len()));
        let name = name.trim_end();
        let unmarked = without_marks(name);
        let blame = |error: RuleError, part: &'a str| {
            let place = part.get(error.span()).unwrap_or(part);
            ParseErrorKind::Rule(error).at(place)
        };

        let (base, replaced) = (unmarked.unwrap_or(name), self.options.rule.is_some());
        // As in Golly, no rule is Conway's.
        match if base.is_empty() { Ok(Rule::LIFE) } else { base.parse() } {
            Ok(rule) => (self.pattern.rule, self.states) = (rule, States::Two),
            Err(_) if replaced => self.states = States::Foreign,
            Err(error) => return Err(blame(error, base)),
        }
        if unmarked.is_some() {
            self.states = States::Marked { keeps_walls: !replaced };
        }
        self.pattern.topology = match suffix.parse() {
            Ok(topology) => topology,
            Err(_) if suffix.is_empty() || self.options.topology.is_some() => Topology::PLANE,
            Err(error) => return Err(blame(error, suffix)),
        };
        Ok(())
    }

    pub(super) fn set_generation(&mut self, word: &'a str) -> Parsed<'a, ()> {
        self.pattern.generation = big_integer(word, LOG2_LAST_GENERATION)?;
        if self.pattern.generation < 0 {
            return Err(Fault::unexpected("a generation of 0 or more", word));
        }
        Ok(())
    }

    /// Takes the first name as the name, and later ones as comments.
    pub(super) fn add_name(&mut self, text: &'a str) -> Parsed<'a, ()> {
        match text.trim() {
            "" => {}
            name if self.pattern.name.is_none() => {
                self.pattern.name = Some(name.chars().map(harmless).collect())
            }
            _ => self.add_comment(text)?,
        }
        Ok(())
    }

    /// Takes what follows a comment's mark.
    pub(super) fn add_comment(&mut self, text: &'a str) -> Parsed<'a, ()> {
        self.add_labelled("", text)
    }

    fn add_labelled(&mut self, label: &str, text: &'a str) -> Parsed<'a, ()> {
        if self.pattern.comments.len() >= 1 << LOG2_MOST_COMMENTS {
            return Err(Fault::too_large("the number of comments", LOG2_MOST_COMMENTS, text));
        }
        let text = text.strip_prefix(' ').unwrap_or(text).trim_end();
        self.pattern.comments.push(label.chars().chain(text.chars().map(harmless)).collect());
        Ok(())
    }

    /// Takes a `#` line that has no meaning of its own in the format: a name, an author or a comment.
    pub(super) fn add_note(&mut self, line: &'a str) -> Parsed<'a, ()> {
        match tagged(line) {
            Some(('N', name)) => self.add_name(name),
            Some(('O', author)) => self.add_labelled(AUTHOR, author),
            Some(('C' | 'c' | 'D', comment)) => self.add_comment(comment),
            _ => self.add_comment(line.strip_prefix('#').unwrap_or(line)),
        }
    }

    /// Takes cells that were drawn from (0, 0) on, and moves them to `frame`'s top-left corner.
    pub(super) fn set_cells(&mut self, canvas: Canvas, frame: Rect) -> Parsed<'a, ()> {
        self.pattern.cells = canvas.finish(&frame.x, &frame.y).map_err(|error| self.limit(error))?;
        self.pattern.frame = Some(frame);
        Ok(())
    }

    /// Takes a drawing that has a size but no position.
    pub(super) fn set_drawing(&mut self, canvas: Canvas, width: usize, height: usize) -> Parsed<'a, ()> {
        let (x, y) = default_origin(self.pattern.topology, width as i64, height as i64);
        self.set_cells(canvas, Rect::new(x, y, width, height))
    }

    /// Takes cells that are already at their coordinates.
    pub(super) fn set_positioned(&mut self, canvas: Canvas) -> Parsed<'a, ()> {
        self.pattern.cells = canvas.finish(&Int::ZERO, &Int::ZERO).map_err(|error| self.limit(error))?;
        self.positioned = true;
        Ok(())
    }

    /// Applies the user's options, and leaves every live cell on the grid.
    pub(super) fn finish(self, format: Format) -> Parsed<'a, Loaded> {
        let Self { mut pattern, positioned, skipped, options, start, .. } = self;
        pattern.rule = options.rule.unwrap_or(pattern.rule);
        let mut dropped = Int::ZERO;
        if let Some(grid) = options.topology {
            let same_size = (grid.width, grid.height) == (pattern.topology.width, pattern.topology.height);
            let stays = (positioned || same_size) && overflowing(&pattern, grid).is_none();
            pattern.topology = Topology::PLANE;
            let moved = if stays { pattern.with_topology(grid) } else { pattern.centred_on(grid) };
            pattern = moved.map_err(|error| Fault::limit(error, start))?;
        } else if let Some(grid) = overflowing(&pattern, pattern.topology) {
            dropped = pattern.population();
            pattern.cells = pattern.cells.clipped(&grid);
            dropped -= pattern.population();
        }
        Ok(Loaded { pattern, format, dropped, skipped })
    }
}

/// The grid's rectangle, if a live cell lies outside it.
fn overflowing(pattern: &Pattern, topology: Topology) -> Option<Rect> {
    if topology.is_plane() {
        return None;
    }
    let live = pattern.bounds()?;
    Some(topology.span(live.clone())).filter(|grid| !grid.contains(&live))
}

/// The letter of a line such as `#N Glider`, and what follows it. The letter of `#Nice` is part of a word, but that
/// of `#RB36/S23` is not.
pub(super) fn tagged(line: &str) -> Option<(char, &str)> {
    let mut rest = line.strip_prefix('#')?.chars();
    let (tag, rest) = (rest.next()?, rest.as_str());
    let is_rule = || {
        matches!(rest.as_bytes(), [b'B' | b'b' | b'S' | b's', b'0'..=b'9' | b'/', ..])
            || parse_rule(rest).is_ok()
    };
    (!rest.starts_with(char::is_alphabetic) || matches!(tag, 'R' | 'r') && is_rule()).then_some((tag, rest))
}

/// Where Golly puts the top-left cell of a pattern that has a size but no position.
pub(super) fn default_origin(topology: Topology, width: i64, height: i64) -> (i64, i64) {
    let fits = |length: i64, side: Option<u32>| length > 0 && side.is_none_or(|side| length <= side.into());
    if !topology.is_plane() && fits(width, topology.width) && fits(height, topology.height) {
        (-(width / 2), -(height / 2))
    } else {
        (topology.xs().map_or(0, |xs| xs.start), topology.ys().map_or(0, |ys| ys.start))
    }
}
