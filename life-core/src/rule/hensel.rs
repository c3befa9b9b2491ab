//! Hensel's letters, which tell apart the ways to place a number of neighbours.
//!
//! Two placings share a letter if one is the other turned or mirrored, so one example defines each:
//!
//! ```text
//!  2a      2c      2e      2i      2k      2n
//! O O .   O . O   . O .   . O .   O . .   O . .
//! . . .   . . .   O . .   . . .   . . O   . . .
//! . . .   . . .   . . .   . O .   . . .   . . O
//! ```

use std::sync::LazyLock;

use super::{CENTRE, NEIGHBOURHOODS, Shape, transformed};
use crate::Symmetry;

/// Every letter, in canonical order.
pub(super) const LETTERS: &str = "aceijknqrtwyz";

/// A set of letters: bit `n` stands for letter `n` of [`LETTERS`].
pub(super) type Letters = u16;

/// A placing of one to four neighbours for each letter. In octal, each digit is a row.
#[rustfmt::skip]
const EXAMPLES: [(char, usize); 31] = [
    ('c', 0o400), ('e', 0o200),
    ('a', 0o600), ('c', 0o500), ('e', 0o240), ('i', 0o202), ('k', 0o410), ('n', 0o401),
    ('a', 0o640), ('c', 0o504), ('e', 0o250), ('i', 0o700), ('j', 0o610), ('k', 0o412), ('n', 0o604),
    ('q', 0o601), ('r', 0o602), ('y', 0o502),
    ('a', 0o740), ('c', 0o505), ('e', 0o252), ('i', 0o606), ('j', 0o612), ('k', 0o614), ('n', 0o704),
    ('q', 0o641), ('r', 0o650), ('t', 0o702), ('w', 0o611), ('y', 0o605), ('z', 0o603),
];

/// Stands in for the letter of no neighbours and of all eight, which have only one placing.
const UNLETTERED: Letters = 1 << LETTERS.len();

/// The set that holds only `letter`, or the empty set if it is not one of Hensel's.
pub(super) fn set_of(letter: char) -> Letters {
    LETTERS.find(letter.to_ascii_lowercase()).map_or(0, |index| 1 << index)
}

/// The letters of a set, in canonical order.
pub(super) fn spell(letters: Letters) -> String {
    LETTERS.chars().filter(|&letter| letters & set_of(letter) != 0).collect()
}

/// The set that holds only the letter of this neighbourhood.
pub(super) fn letter_of(cells: usize) -> Letters {
    static TABLE: LazyLock<[Letters; NEIGHBOURHOODS]> = LazyLock::new(|| {
        let mut table = [UNLETTERED; NEIGHBOURHOODS];
        for (letter, example) in EXAMPLES {
            for cells in Symmetry::ALL.map(|symmetry| transformed(example, symmetry)) {
                table[cells] = set_of(letter);
                // Five to seven neighbours take the letter of their gaps.
                if Shape::Moore.count(cells) < 4 {
                    table[cells ^ Shape::Moore.neighbours()] = set_of(letter);
                }
            }
        }
        table
    });
    TABLE[cells & !CENTRE]
}

/// The letters that may follow `count`.
pub(super) fn letters_for(count: usize) -> Letters {
    let examples = EXAMPLES.iter().filter(|(_, cells)| Shape::Moore.count(*cells) == count.min(8 - count));
    examples.map(|&(letter, _)| set_of(letter)).sum()
}
