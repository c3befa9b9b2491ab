//! What does not survive being read or written.

use std::fmt;

use super::Format;
use super::draft::default_origin;
use crate::{Edges, Int, Pattern, Rule, Topology};

/// Something that a file held and the pattern read from it does not, or that a pattern holds and a format cannot.
///
/// [`Loaded::losses`](super::Loaded::losses) lists the first kind and [`Format::losses`] the second. If both lists are
/// empty, saving a pattern over the file that it came from destroys nothing. A loss displays as a noun phrase.
///
/// ```
/// use life_core::formats::{Loss, ReadOptions, parse};
///
/// let loaded = parse("x = 5, y = 1, rule = B3/S23:P3,3\n5o!", &ReadOptions::default())?;
/// assert_eq!(loaded.losses, [Loss::CellsOffGrid(2.into())]);
/// assert_eq!(loaded.losses[0].to_string(), "2 live cells outside the file's own grid");
/// # Ok::<(), life_core::formats::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Loss {
    /// That many live cells lay outside the file's own grid. Golly drops them too.
    CellsOffGrid(Int),
    /// That many RLE patterns followed the first. Their text is kept as comments.
    FurtherPatterns(usize),
    /// A macrocell file's timeline, of which only one frame is read.
    Timeline,
    /// States other than alive and dead, or a `History` or `Super` rule that has them.
    States,
    /// Text that means nothing here, or that other text overrides. This is the start of the first such, safe to print.
    Text(String),
    /// Control characters, or bytes that are not UTF-8, in a name or a comment.
    Characters,
    /// The format implies Conway's rule.
    Rule(Box<Rule>),
    /// The format implies another grid.
    Grid(Topology),
    /// The format has no coordinates, and the pattern is not where it would be put.
    Position,
    /// The format implies generation 0.
    Generation,
    /// The format has no place for a name.
    Name,
    /// The format has no place for comments.
    Comments,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CellsOffGrid(count) if *count == 1 => {
                f.write_str("1 live cell outside the file's own grid")
            }
            Self::CellsOffGrid(count) => write!(f, "{count} live cells outside the file's own grid"),
            Self::FurtherPatterns(count) => write!(f, "all but the first of its {} patterns", count + 1),
            Self::Timeline => f.write_str("the timeline"),
            Self::States => f.write_str("the states other than alive and dead"),
            Self::Text(text) => write!(f, "the text `{text}`"),
            Self::Characters => f.write_str("characters that are not printable UTF-8"),
            Self::Rule(rule) => write!(f, "the rule {rule}"),
            Self::Grid(grid) if grid.is_plane() => f.write_str("the infinite plane"),
            Self::Grid(grid) => write!(f, "the grid {grid}"),
            Self::Position => f.write_str("the position"),
            Self::Generation => f.write_str("the generation"),
            Self::Name => f.write_str("the name"),
            Self::Comments => f.write_str("the comments"),
        }
    }
}

impl Format {
    /// All that this format cannot hold of `pattern`. Dead margins are not counted.
    ///
    /// ```
    /// use life_core::formats::{Format, Loss};
    ///
    /// let pattern = "#N Blinker\nx = 3, y = 1\n3o!".parse()?;
    /// assert_eq!(Format::Life106.losses(&pattern), [Loss::Name]);
    /// assert_eq!(Format::Rle.losses(&pattern), []);
    /// # Ok::<(), life_core::formats::ParseError>(())
    /// ```
    pub fn losses(self, pattern: &Pattern) -> Vec<Loss> {
        use Format::{Cells, Json, Life105, Life106, Macrocell, Rle, Rust};

        if matches!(self, Rle | Macrocell) {
            return Vec::new();
        }
        let (rule, grid) = (pattern.rule(), pattern.topology());
        let is_walled = grid.edges() == Some(Edges::Dead);
        let holds_grid = match self {
            Cells => true,
            Json => is_walled,
            // A `Board` steps between walls, and becomes a pattern on the plane.
            Rust => is_walled || grid.is_plane(),
            _ => grid.is_plane(),
        };
        let holds_position = matches!(self, Life105 | Life106) || lies_where_a_drawing_would(pattern);
        let (holds_generation, holds_text) = (self == Cells && rule.flashes(), matches!(self, Cells | Rust));
        let lost = [
            (rule != Rule::LIFE && self != Cells, Loss::Rule(rule.into())),
            (!holds_grid, Loss::Grid(grid)),
            (!holds_position, Loss::Position),
            (pattern.generation() != 0 && !holds_generation, Loss::Generation),
            (pattern.name().is_some() && !holds_text, Loss::Name),
            (!pattern.comments().is_empty() && !holds_text, Loss::Comments),
        ];
        lost.into_iter().filter_map(|(is_lost, loss)| is_lost.then_some(loss)).collect()
    }
}

fn lies_where_a_drawing_would(pattern: &Pattern) -> bool {
    let rect = pattern.rect();
    let size = rect.width.to_i64().zip(rect.height.to_i64());
    let origin = size.map(|(width, height)| default_origin(pattern.topology(), width, height));
    rect.is_empty() || origin.is_some_and(|(x, y)| rect.x == x && rect.y == y)
}
