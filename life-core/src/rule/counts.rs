//! Rules written as the neighbour counts that give birth and survival: `B3/S23`, `23/3`, `B2/S34H`, and with
//! Hensel's letters `B2-a/S12`.

use std::fmt;

use super::hensel::{self, Letters};
use super::{CENTRE, Cursor, NEIGHBOURHOODS, Rule, RuleError, Shape};

const DIGITS: &str = "0123456789";
const EXAMPLE: &str = "a rule such as `B3/S23`";

/// For each number of neighbours, the placings that leave the centre alive.
type Side = [Letters; 9];

/// A rule as this notation sees it.
pub(super) struct Counts {
    shape: Shape,
    /// Births, then survivals.
    sides: [Side; 2],
}

impl Counts {
    /// The simplest way to write `rule`, if it can be written by counts at all.
    pub(super) fn of(rule: &Rule) -> Option<Self> {
        let fit = |shape: Shape, letters: fn(usize) -> Letters| {
            let mut counts = Self { shape, sides: [[0; 9]; 2] };
            for cells in (0..NEIGHBOURHOODS).filter(|&cells| rule.next(cells)) {
                counts.sides[usize::from(cells & CENTRE != 0)][shape.count(cells)] |= letters(cells);
            }
            (counts.rule() == *rule).then_some(counts)
        };
        let plain = Shape::ALL.into_iter().find_map(|shape| fit(shape, |_| Letters::MAX));
        plain.or_else(|| fit(Shape::Moore, hensel::letter_of))
    }

    pub(super) fn rule(&self) -> Rule {
        Rule::from_fn(|cells| {
            let side = &self.sides[usize::from(cells & CENTRE != 0)];
            side[self.shape.count(cells)] & hensel::letter_of(cells) != 0
        })
    }

    pub(super) fn parse(text: &str) -> Result<Self, RuleError> {
        let (shape, text) = match text.chars().last() {
            Some('V' | 'v') => (Shape::VonNeumann, &text[..text.len() - 1]),
            Some('H' | 'h') => (Shape::Hexagonal, &text[..text.len() - 1]),
            _ => (Shape::Moore, text),
        };
        let mut cursor = Cursor::new(text);
        // Without letters survival comes first, but one letter settles both sides: `3/S23` is Life.
        let label = cursor.take("BS");
        let births_first = label.map_or(text.contains(['S', 's']), |label| label == 'B');
        let [first_label, second_label] = if births_first { ["B", "S"] } else { ["S", "B"] };

        let first = parse_side(&mut cursor, first_label, shape)?;
        let divided = cursor.take("/_").is_some() | cursor.take(second_label).is_some();
        if !divided && label.is_none() {
            return Err(cursor.unexpected("`/` between survivals and births, as in `23/3`"));
        }
        let second = parse_side(&mut cursor, second_label, shape)?;
        cursor.finish(EXAMPLE)?;
        Ok(Self { shape, sides: if births_first { [first, second] } else { [second, first] } })
    }
}

/// Reads the counts after a `B` or an `S`.
fn parse_side(cursor: &mut Cursor, label: &str, shape: Shape) -> Result<Side, RuleError> {
    let mut side = [0; 9];
    while let Some(digit) = cursor.take(DIGITS) {
        let (start, count) = (cursor.offset() - 1, digit as usize - '0' as usize);
        if count > shape.size() {
            let message = format!("`{label}{count}` is impossible: a cell has {} neighbours", shape.size());
            return Err(cursor.error_since(start, message));
        }
        let letters = parse_letters(cursor, count, shape)?;
        // In `2-a2c` it is anyone's guess whether the second mention adds or replaces.
        let is_list = |letters: Letters| letters & !hensel::letters_for(count) == 0;
        if ![0, letters].contains(&side[count]) && !is_list(side[count] | letters) {
            return Err(cursor.error_since(start, format!("`{label}{count}` is given twice")));
        }
        side[count] |= letters;
    }
    Ok(side)
}

/// Reads what narrows a count: letters, `-` and the letters to leave out, or nothing.
fn parse_letters(cursor: &mut Cursor, count: usize, shape: Shape) -> Result<Letters, RuleError> {
    let negated = cursor.take("-").is_some();
    let start = cursor.offset();
    let written = cursor.take_while(|mark| mark.is_ascii_alphabetic() && !"BSVHbsvh".contains(mark));
    if written.is_empty() {
        return if negated { Err(cursor.unexpected("letters after `-`")) } else { Ok(Letters::MAX) };
    }
    if shape != Shape::Moore {
        return Err(cursor.error_since(start, "letters are not supported in `V` and `H` rules"));
    }
    let allowed = hensel::letters_for(count);
    let mut letters = 0;
    for (index, letter) in written.char_indices() {
        if hensel::set_of(letter) & allowed == 0 {
            let choice =
                if allowed == 0 { "no letters".into() } else { format!("`{}`", hensel::spell(allowed)) };
            let message = format!("`{letter}` cannot follow {count}, which takes {choice}");
            return Err(RuleError::new(start + index..start + index + 1, message));
        }
        letters |= hensel::set_of(letter);
    }
    Ok(if negated { !letters } else { letters })
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (label, side) in ["B", "/S"].into_iter().zip(self.sides) {
            f.write_str(label)?;
            for (count, letters) in side.into_iter().enumerate().filter(|&(_, letters)| letters != 0) {
                let without = hensel::spell(hensel::letters_for(count) & !letters);
                let with = hensel::spell(letters);
                match without.len() {
                    0 => write!(f, "{count}")?,
                    length if length + 1 < with.len() => write!(f, "{count}-{without}")?,
                    _ => write!(f, "{count}{with}")?,
                }
            }
        }
        f.write_str(match self.shape {
            Shape::Moore => "",
            Shape::VonNeumann => "V",
            Shape::Hexagonal => "H",
        })
    }
}
