//! A pattern while it is being read: what the formats say in common, and how the user's options override it.

use std::mem::discriminant;
use std::sync::Arc;

use super::canvas::Canvas;
use super::error::{Fault, ParseErrorKind, Parsed};
use super::text::{big_integer, clipped, first_char, harmless, printable, split_line};
use super::{Format, Loaded, Loss, ReadOptions};
use crate::pattern::Header;
use crate::rule::without_marks;
use crate::{Budget, Error, Pattern, Placement, Rect, Rule, RuleError, Topology, parse_rule};

const LOG2_MOST_COMMENTS: usize = 20;
pub(super) const LOG2_LAST_GENERATION: usize = 2000;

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

pub(super) struct Draft<'a> {
    /// What the file says. Until [`Draft::finish`], cells may lie outside the grid.
    pub(super) pattern: Pattern,
    pub(super) states: States,
    /// Whether the file gives coordinates, as opposed to only a shape.
    pub(super) positioned: bool,
    pub(super) options: &'a ReadOptions,
    /// The memory for the cells, with the text and the comments counted.
    pub(super) budget: Budget,
    losses: Vec<Loss>,
    /// Where the rule and the generation that stand were given.
    rule_text: Option<&'a str>,
    generation_text: Option<&'a str>,
    /// What to blame for a fault of the whole pattern.
    start: &'a str,
}

impl<'a> Draft<'a> {
    pub(super) fn new(text: &'a str, options: &'a ReadOptions, budget: Budget) -> Self {
        Self {
            pattern: Pattern::default(),
            states: States::Two,
            positioned: false,
            options,
            budget,
            losses: Vec::new(),
            rule_text: None,
            generation_text: None,
            start: first_char(text.trim_start()),
        }
    }

    pub(super) fn canvas(&self) -> Canvas {
        Canvas::new(self.budget)
    }

    /// Records a loss, unless one of its kind is on record.
    pub(super) fn lose(&mut self, loss: Loss) {
        if self.losses.iter().all(|known| discriminant(known) != discriminant(&loss)) {
            self.losses.push(loss);
        }
    }

    /// Records that some text is passed over, unless it is blank.
    pub(super) fn skip(&mut self, text: &str) {
        let first_line = split_line(text.trim_start()).0.trim_end();
        if !first_line.is_empty() {
            self.lose(Loss::Text(printable(&clipped(first_line, 40))));
        }
    }

    /// Whether a cell in this state is alive.
    #[inline]
    pub(super) fn is_alive(&mut self, state: u64) -> Result<bool, ParseErrorKind> {
        let is_alive = match (self.states, state) {
            (_, 0 | 1) => return Ok(state == 1),
            (States::Two, _) => return Err(ParseErrorKind::State(state)),
            (States::Marked { keeps_walls: true }, 6) => return Err(ParseErrorKind::Wall),
            (States::Marked { .. }, _) => state % 2 == 1,
            (States::Foreign, _) => false,
        };
        self.lose(Loss::States);
        Ok(is_alive)
    }

    /// Blames the whole pattern for reaching a limit.
    pub(super) fn limit(&self, error: Error) -> Fault<'a> {
        Fault::limit(error, self.start)
    }

    /// Takes a rule with its grid, in place of any earlier one. A part that the user replaces need not be one that we
    /// can run.
    pub(super) fn set_rule(&mut self, text: &'a str) -> Parsed<'a, ()> {
        self.set_rule_spelt(text.trim(), text.trim())
    }

    /// [`Draft::set_rule`] for a rule that the file spells otherwise, at `place`.
    pub(super) fn set_rule_spelt(&mut self, text: &str, place: &'a str) -> Parsed<'a, ()> {
        let (name, suffix) = text.split_at(text.find(':').unwrap_or(text.len()));
        let blame = |error: RuleError, offset: usize| {
            let span = error.span();
            let part = place.get(offset + span.start..offset + span.end).filter(|_| text == place);
            ParseErrorKind::Rule(error).at(part.unwrap_or(place))
        };
        let (unmarked, replaced) = (without_marks(name.trim_end()), self.options.rule.is_some());
        let base = unmarked.unwrap_or(name.trim_end());
        let Header { rule, topology, .. } = &mut self.pattern.header;
        let before = (*rule, *topology, self.states);
        // As in Golly, no rule is Conway's.
        match if base.is_empty() { Ok(Rule::LIFE) } else { base.parse() } {
            Ok(parsed) => (*rule, self.states) = (parsed, States::Two),
            Err(_) if replaced => self.states = States::Foreign,
            Err(error) => return Err(blame(error, 0)),
        }
        if unmarked.is_some() {
            self.states = States::Marked { keeps_walls: !replaced };
        }
        *topology = match suffix.parse() {
            Ok(topology) => topology,
            Err(_) if suffix.is_empty() || self.options.topology.is_some() => Topology::PLANE,
            Err(error) => return Err(blame(error, name.len())),
        };
        let has_changed = before != (*rule, *topology, self.states);
        if let Some(overridden) = self.rule_text.replace(place).filter(|_| has_changed) {
            self.skip(overridden);
        }
        Ok(())
    }

    /// Takes a rule unless one has been given, which then stands.
    pub(super) fn offer_rule(&mut self, text: &'a str) -> Parsed<'a, ()> {
        let Some(standing) = self.rule_text else { return self.set_rule(text) };
        if text.trim() != standing
            && parse_rule(text).ok().is_none_or(|offered| Ok(offered) != parse_rule(standing))
        {
            self.skip(text);
        }
        Ok(())
    }

    pub(super) fn set_generation(&mut self, word: &'a str) -> Parsed<'a, ()> {
        if let Some(overridden) = self.generation_text.replace(word).filter(|&earlier| earlier != word) {
            self.skip(overridden);
        }
        self.pattern.header.generation = big_integer(word, LOG2_LAST_GENERATION)?;
        if self.pattern.header.generation < 0 {
            return Err(Fault::unexpected("a generation of 0 or more", word));
        }
        Ok(())
    }

    /// Takes the first name as the name, and later ones as comments.
    pub(super) fn add_name(&mut self, text: &'a str) -> Parsed<'a, ()> {
        match text.trim() {
            "" => {}
            // The name is copied once more on its way in.
            name if self.pattern.name().is_none() => {
                self.pattern.header.name = Some(self.keep("", name, 2)?.into())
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
        if self.pattern.comments().len() >= 1 << LOG2_MOST_COMMENTS {
            return Err(Fault::too_large("the number of comments", LOG2_MOST_COMMENTS, text));
        }
        let text = text.strip_prefix(' ').unwrap_or(text).trim_end();
        let comment = self.keep(label, text, 1)?;
        Arc::make_mut(&mut self.pattern.header.comments).push(comment);
        Ok(())
    }

    /// A harmless copy of `text` after `label`, if that many copies fit the budget.
    fn keep(&mut self, label: &str, text: &'a str, copies: usize) -> Parsed<'a, String> {
        let length = label.len() + text.chars().map(|c| harmless(c).len_utf8()).sum::<usize>();
        self.budget
            .check(copies * Header::text_bytes(length))
            .map_err(|error| Fault::limit(error, first_char(text)))?;
        self.budget = self.budget.holding(Header::text_bytes(length));
        let mut copy = String::with_capacity(length);
        copy.extend(label.chars().chain(text.chars().map(harmless)));
        if copy[label.len()..] != *text {
            self.lose(Loss::Characters);
        }
        Ok(copy)
    }

    /// Takes a `#` line that has no meaning of its own in the format: a name, an author or a comment.
    pub(super) fn add_note(&mut self, line: &'a str) -> Parsed<'a, ()> {
        refuse_xlife(line, false)?;
        match tagged(line) {
            Some(('N', name)) => self.add_name(name),
            Some(('O', author)) => self.add_labelled(AUTHOR, author),
            Some(('C' | 'c' | 'D', comment)) => self.add_comment(comment),
            _ => self.add_comment(line.strip_prefix('#').unwrap_or(line)),
        }
    }

    /// Takes cells that were drawn from (0, 0) on, and moves them to `frame`'s top-left corner.
    pub(super) fn set_cells(&mut self, mut canvas: Canvas, frame: Rect) -> Parsed<'a, ()> {
        canvas.set_budget(self.budget);
        self.pattern.cells = canvas.finish(&frame.x, &frame.y).map_err(|error| self.limit(error))?;
        self.pattern.header.frame = Some(frame);
        Ok(())
    }

    /// Takes a drawing that has a size but no position.
    pub(super) fn set_drawing(&mut self, canvas: Canvas, width: usize, height: usize) -> Parsed<'a, ()> {
        let (x, y) = default_origin(self.pattern.topology(), width as i64, height as i64);
        self.set_cells(canvas, Rect::new(x, y, width, height))
    }

    /// Takes cells that are already at their coordinates.
    pub(super) fn set_positioned(&mut self, canvas: Canvas) -> Parsed<'a, ()> {
        self.set_cells(canvas, Rect::default())?;
        (self.pattern.header.frame, self.positioned) = (None, true);
        Ok(())
    }

    /// Applies the user's options, and leaves every live cell on the grid.
    pub(super) fn finish(mut self, format: Format) -> Parsed<'a, Loaded> {
        if self.states == (States::Marked { keeps_walls: true }) {
            self.lose(Loss::States);
        }
        let pattern = std::mem::take(&mut self.pattern);
        let rule = self.options.rule.unwrap_or(pattern.rule());
        let pattern = self.put_on_grid(pattern.with_rule(rule)).map_err(|error| self.limit(error))?;
        Ok(Loaded { pattern, format, losses: self.losses })
    }

    fn put_on_grid(&mut self, mut pattern: Pattern) -> Result<Pattern, Error> {
        let own = pattern.topology();
        if let Some(grid) = self.options.topology {
            let may_stay = self.positioned || (grid.width, grid.height) == (own.width, own.height);
            pattern.header.topology = grid;
            if !may_stay || pattern.bounds_if_off_grid().is_some() {
                pattern.header.topology = Topology::PLANE;
                let budget = self.budget.releasing(pattern.header.bytes());
                return pattern.placed(Placement::Grid(grid), budget);
            }
        } else if let Some(live) = pattern.bounds_if_off_grid() {
            let (before, budget) = (pattern.population(), self.budget.holding(pattern.cells.bytes()));
            pattern.cells.clip(&own.span(live), budget)?;
            self.lose(Loss::CellsOffGrid(before - pattern.population()));
        }
        Ok(pattern)
    }
}

/// Refuses a line that only Xlife obeys. Taken for a comment, it would leave other cells than the file means.
///
/// An include with a block's name or with coordinates is refused anywhere. A bare include, a rule table and the end of a
/// block could be remarks, unless they are `among_blocks`, in the layout that Xlife shares with Life 1.05.
pub(super) fn refuse_xlife(line: &str, among_blocks: bool) -> Parsed<'_, ()> {
    let (tag, rest) = tagged(line).unwrap_or_default();
    let is_number = |word: &str| word.parse::<i64>().is_ok();
    let is_command = match (tag, &Vec::from_iter(rest.split_whitespace().take(3))[..]) {
        ('I', [name, ..]) if name.starts_with(':') => true,
        ('I', [name, x, y]) => !is_number(name) && is_number(x) && is_number(y),
        ('I' | 'U', [_]) | ('E', []) => among_blocks,
        _ => false,
    };
    if is_command { Err(ParseErrorKind::UnsupportedFormat("Xlife").at(line)) } else { Ok(()) }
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
