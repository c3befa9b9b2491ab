//! `MAP` rules: the whole table in base64, a bit for each neighbourhood, most significant first.
//!
//! The length tells which cells make up a neighbourhood: 86 characters for all nine, 22 for the seven of a
//! hexagonal grid, 6 for von Neumann's five.

use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use base64::{DecodeError, Engine, alphabet};

use super::{CENTRE, NEIGHBOURHOODS, Rule, RuleError, Shape};

pub(super) const PREFIX: &str = "MAP";

/// Golly ignores the last character's spare bits.
const BASE64: GeneralPurpose =
    GeneralPurpose::new(&alphabet::STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));

/// The neighbourhood whose table is as long as `digits`.
pub(super) fn shape_of(digits: &str) -> Option<Shape> {
    let length = digits.trim_end_matches('=').len();
    Shape::ALL.into_iter().find(|shape| length == (2_usize << shape.size()).div_ceil(6))
}

/// Reads what follows the prefix.
pub(super) fn parse(digits: &str) -> Result<Rule, RuleError> {
    let digits = digits.trim_end_matches('=');
    let whole = 0..digits.len();
    let decoded = BASE64.decode(digits);
    if let Err(DecodeError::InvalidByte(at, _)) = decoded {
        let span = digits.floor_char_boundary(at)..digits.ceil_char_boundary(at + 1);
        let message = format!("`{}` is not a base64 character", digits[span.clone()].escape_debug());
        return Err(RuleError::new(span, message));
    }
    let (Ok(bytes), Some(shape)) = (decoded, shape_of(digits)) else {
        let message = format!("`{PREFIX}` takes 86, 22 or 6 characters, not {}", digits.chars().count());
        return Err(RuleError::new(whole, message));
    };
    Ok(Rule::from_fn(|cells| {
        let seen = (0..9).rev().filter(|bit| (shape.neighbours() | CENTRE) >> bit & 1 == 1);
        let index = seen.fold(0, |index, bit| index << 1 | cells >> bit & 1);
        bytes[index / 8] & 0x80 >> (index % 8) != 0
    }))
}

/// The 86 characters that follow the prefix.
pub(super) fn digits(rule: &Rule) -> String {
    let byte = |index: usize| (0..8).fold(0, |byte, bit| byte << 1 | u8::from(rule.next(8 * index + bit)));
    BASE64.encode(std::array::from_fn::<u8, { NEIGHBOURHOODS / 8 }, _>(byte))
}
