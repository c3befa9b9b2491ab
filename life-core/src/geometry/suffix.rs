//! Golly's notation for grids, which follows a rule: `:T30,20`.
//!
//! A letter gives the kind of grid, then come its width and height. A twist (`*`) or shift (`+5`) after the
//! width belongs to the edges of that length, the top and bottom; after the height, to the left and right.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use super::{Seam, Topology};
use crate::rule::{Cursor, RuleError};

/// One pair of opposite edges, as written.
#[derive(Clone)]
struct EdgePair {
    /// Zero if they are endless.
    length: u32,
    twisted: bool,
    shift: i64,
    span: Range<usize>,
}

impl EdgePair {
    fn parse(cursor: &mut Cursor) -> Result<Self, RuleError> {
        let start = cursor.skip_spaces();
        let length = parse_number(cursor)?;
        let twisted = cursor.take("*").is_some();
        let shift = match cursor.take("+-") {
            Some('+') => i64::from(parse_number(cursor)?),
            Some(_) => -i64::from(parse_number(cursor)?),
            None => 0,
        };
        Ok(Self { length, twisted, shift, span: start..cursor.offset() })
    }

    /// Why a grid of this `kind` cannot have these edges beside the `others`.
    fn objection(&self, kind: char, others: &Self) -> Option<&'static str> {
        let shifted = self.shift != 0;
        Some(match kind {
            'K' | 'C' | 'S' if self.length == 0 => "only `:P` and `:T` may have an infinite side",
            'S' if self.length != others.length => "a sphere's sides must be equal",
            'P' | 'T' | 'C' | 'S' if self.twisted => "only `:K` takes a `*`",
            'P' | 'C' | 'S' if shifted => "only `:T` and `:K` take a shift",
            'K' if self.twisted && others.twisted => "a Klein bottle has one `*`; `:C` twists both sides",
            'K' if shifted && !self.twisted => "a Klein bottle's shift goes after its `*`",
            'T' if shifted && others.shift != 0 => "only one side may be shifted",
            'T' if shifted && (self.length == 0 || others.length == 0) => "a shift needs both sides finite",
            _ => return None,
        })
    }

    /// How they join, on a grid of this `kind` where they lie `apart` cells apart.
    fn seam(&self, kind: char, apart: u32) -> Seam {
        let shift = self.shift.checked_rem(self.length.into()).unwrap_or(0);
        match kind {
            _ if apart == 0 => Seam::Wall,
            'P' => Seam::Wall,
            'S' => Seam::Folded,
            'C' => Seam::Joined { mirrored: true, shift: 0 },
            // Golly's reading: any shift of a twisted edge is 1, or none if its length is odd.
            _ if self.twisted => {
                Seam::Joined { mirrored: true, shift: i64::from(shift != 0 && self.length.is_multiple_of(2)) }
            }
            _ => Seam::Joined { mirrored: false, shift },
        }
    }
}

fn parse_number(cursor: &mut Cursor) -> Result<u32, RuleError> {
    let start = cursor.skip_spaces();
    let digits = cursor.take_while(|mark| mark.is_ascii_digit());
    if digits.is_empty() {
        return Err(cursor.unexpected("a number of cells"));
    }
    digits
        .parse()
        .map_err(|_| cursor.error_since(start, format!("a grid's side is at most {} cells", u32::MAX)))
}

/// Reads Golly's suffix, with or without its colon. The empty text is the plane.
///
/// ```
/// use life_core::Topology;
///
/// assert_eq!(":T30,20".parse(), Ok(Topology::torus(30, 20)));
/// assert_eq!("p8".parse(), Ok(Topology::walled(8, 8)));
/// ```
impl FromStr for Topology {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        const KINDS: &str = "a grid: `P`, `T`, `K`, `C` or `S`";
        let mut cursor = Cursor::new(text);
        cursor.take(":");
        let Some(kind) = cursor.take("PTKCS") else { return cursor.finish(KINDS).map(|()| Self::PLANE) };
        let across = EdgePair::parse(&mut cursor)?;
        let mut down = match cursor.take(",") {
            Some(_) => EdgePair::parse(&mut cursor)?,
            None => EdgePair { twisted: false, shift: 0, ..across.clone() },
        };
        cursor.finish("a grid such as `:T30,20`")?;

        for (edges, others) in [(&down, &across), (&across, &down)] {
            if let Some(objection) = edges.objection(kind, others) {
                return Err(RuleError::new(edges.span.clone(), objection));
            }
        }
        down.twisted |= kind == 'K' && !across.twisted;
        Ok(Self {
            width: Some(across.length).filter(|&length| length != 0),
            height: Some(down.length).filter(|&length| length != 0),
            top_bottom: across.seam(kind, down.length),
            left_right: down.seam(kind, across.length),
        })
    }
}

/// Writes Golly's suffix with its colon, or nothing for the plane, so that it can follow a rule.
///
/// ```
/// use life_core::{Rule, Topology};
///
/// assert_eq!(format!("{}{}", Rule::LIFE, Topology::torus(30, 20)), "B3/S23:T30,20");
/// assert_eq!(format!("{}{}", Rule::LIFE, Topology::PLANE), "B3/S23");
/// ```
impl fmt::Display for Topology {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, height) = (self.width.unwrap_or(0), self.height.unwrap_or(0));
        let is_twisted = |seam| matches!(seam, Seam::Joined { mirrored: true, .. });
        let marks = |seam| {
            let twist = if is_twisted(seam) { "*" } else { "" };
            match seam {
                Seam::Joined { shift, .. } if shift != 0 => format!("{twist}{shift:+}"),
                _ => twist.into(),
            }
        };
        match (self.top_bottom, self.left_right) {
            _ if self.is_plane() => Ok(()),
            (Seam::Wall, Seam::Wall) => write!(f, ":P{width},{height}"),
            (Seam::Folded, _) => write!(f, ":S{width}"),
            (across, down) if is_twisted(across) && is_twisted(down) => write!(f, ":C{width},{height}"),
            (across, down) => {
                let kind = if is_twisted(across) || is_twisted(down) { 'K' } else { 'T' };
                write!(f, ":{kind}{width}{},{height}{}", marks(across), marks(down))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grid(suffix: &str) -> Topology {
        suffix.parse().unwrap()
    }

    #[test]
    fn suffixes_are_written_as_golly_writes_them() {
        for (written, canonical) in [
            ("", ""),
            (":", ""),
            (":T0,0", ""),
            (":p10", ":P10,10"),
            (":P30,0", ":P30,0"),
            (": t10, 20 ", ":T10,20"),
            (":T0,68", ":T0,68"),
            (":T10+3", ":T10+3,10"),
            (":T10+13,20", ":T10+3,20"),
            (":T10-13,20", ":T10-3,20"),
            (":T10+10,20", ":T10,20"),
            (":T10+0,20+1", ":T10,20+1"),
            (":K10", ":K10,10*"),
            (":K10*", ":K10*,10"),
            (":K10*+2,20", ":K10*+1,20"),
            (":K10,20*-1", ":K10,20*+1"),
            (":K10*+10,20", ":K10*,20"),
            (":K11*+1,20", ":K11*,20"),
            (":C10", ":C10,10"),
            (":S30", ":S30"),
        ] {
            assert_eq!(grid(written).to_string(), canonical);
            assert_eq!(grid(written), grid(canonical));
        }
    }

    #[test]
    fn a_bad_suffix_has_its_offending_part_pointed_out() {
        for (suffix, part, message) in [
            (":Q10", "Q", "unexpected `Q`; expected a grid: `P`, `T`, `K`, `C` or `S`"),
            (":T", "", "expected a number of cells"),
            (":T10x20", "x", "unexpected `x`; expected a grid such as `:T30,20`"),
            (":T10 20", "2", "unexpected `2`; expected a grid such as `:T30,20`"),
            (":T5000000000,5", "5000000000", "a grid's side is at most 4294967295 cells"),
            (":T10+1,20+1", "20+1", "only one side may be shifted"),
            (":T10+1,0", "10+1", "a shift needs both sides finite"),
            (":P10+1,5", "10+1", "only `:T` and `:K` take a shift"),
            (":C10*,20", "10*", "only `:K` takes a `*`"),
            (":K10*,20*", "20*", "a Klein bottle has one `*`; `:C` twists both sides"),
            (":K10,20+1", "20+1", "a Klein bottle's shift goes after its `*`"),
            (":K0,20", "0", "only `:P` and `:T` may have an infinite side"),
            (":S10,20", "20", "a sphere's sides must be equal"),
        ] {
            let error = suffix.parse::<Topology>().unwrap_err();
            assert_eq!((&suffix[error.span()], error.to_string().as_str()), (part, message));
        }
    }

    /// Checks every cell just outside a grid against `reads`. Both count from the grid's top-left cell.
    fn assert_border(suffix: &str, reads: impl Fn(i64, i64) -> Option<(i64, i64)>) {
        let grid = grid(suffix);
        let (xs, ys) = (grid.xs().unwrap(), grid.ys().unwrap());
        for y in ys.start - 1..=ys.end {
            for x in (xs.start - 1..=xs.end).filter(|x| !(xs.contains(x) && ys.contains(&y))) {
                let expected = reads(x - xs.start, y - ys.start).map(|(x, y)| (x + xs.start, y + ys.start));
                assert_eq!(grid.locate(x, y), expected, "({x}, {y}) on {suffix}");
            }
        }
    }

    #[test]
    fn neighbours_outside_a_grid_are_the_cells_that_golly_reads() {
        for (w, h) in [(1, 1), (2, 1), (4, 6), (5, 4), (6, 3), (7, 7)] {
            let wrapped = |x: i64, y: i64| Some((x.rem_euclid(w), y.rem_euclid(h)));
            let (off_side, off_end) = (|x| !(0..w).contains(&x), |y| !(0..h).contains(&y));
            assert_border(&format!(":P{w},{h}"), |_, _| None);
            for s in [0, 1, -2, 9] {
                assert_border(&format!(":T{w}{s:+},{h}"), |x, y| wrapped(x + s * y.div_euclid(h), y));
                assert_border(&format!(":T{w},{h}{s:+}"), |x, y| wrapped(x, y + s * x.div_euclid(w)));
            }
            for s in [0, 1] {
                let mirror = |place, side| side - 1 - place - s * (1 - side % 2);
                assert_border(&format!(":K{w}*+{s},{h}"), |x, y| {
                    wrapped(if off_end(y) { mirror(x, w) } else { x }, y)
                });
                assert_border(&format!(":K{w},{h}*+{s}"), |x, y| {
                    wrapped(x, if off_side(x) { mirror(y, h) } else { y })
                });
            }
            assert_border(&format!(":C{w},{h}"), |x, y| match (off_side(x), off_end(y)) {
                (true, true) => Some((x.clamp(0, w - 1), y.clamp(0, h - 1))),
                (true, false) => wrapped(x, h - 1 - y),
                _ => wrapped(w - 1 - x, y),
            });
            assert_border(&format!(":S{w}"), |x, y| match (x, y) {
                _ if off_side(x) && off_side(y) => Some((x.clamp(0, w - 1), y.clamp(0, w - 1))),
                (_, -1) => Some((0, x)),
                (-1, _) => Some((y, 0)),
                _ if y == w => Some((w - 1, x)),
                _ => Some((y, w - 1)),
            });
        }
    }

    #[test]
    fn an_infinite_side_has_no_seam() {
        assert_eq!(grid(":T0,4").locate(1 << 40, 2), Some((1 << 40, -2)));
        assert_eq!(grid(":T4,0").locate(-3, -99), Some((1, -99)));
        assert_eq!(grid(":P0,4").locate(1 << 40, 2), None);
        assert_eq!((grid(":T0,4").left_right, grid(":T4,0").top_bottom), (Seam::Wall, Seam::Wall));
    }
}
