//! The values that options take, parsed into their own types.

use std::str::FromStr;
use std::time::Duration;

use life_core::{Int, Rule, Topology, Universe};

/// A count such as `1000`, `1_000`, `1,000`, `2.5e6` or `2^200`.
pub(crate) fn count(text: &str) -> Result<Int, String> {
    const LOG2_LIMIT: u64 = Universe::LOG2_MAX_GENERATIONS as u64;
    let malformed = || "expected a whole number such as 1000, 1,000, 1e12 or 2^200".to_owned();
    let too_large = || format!("the count must be below 2^{LOG2_LIMIT}");
    let number = |text: &str| digits(text).ok_or_else(malformed);
    let power = |base: Int, exponent: &str| {
        // A power has at least this many bits, so one that is far too large is never computed.
        let exponent = number(exponent)?;
        if &exponent * base.bits().saturating_sub(1).max(1) > LOG2_LIMIT {
            return Err(too_large());
        }
        Ok(base.pow(exponent.to_u64().ok_or_else(too_large)? as u32))
    };

    let text = text.trim();
    let count = if let Some((base, exponent)) = text.split_once('^') {
        power(number(base)?, exponent)?
    } else if let Some((mantissa, exponent)) = text.split_once(['e', 'E']) {
        let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
        let unit = Int::from(10).pow(decimals.chars().filter(char::is_ascii_digit).count() as u32);
        let scale = power(10.into(), exponent.strip_prefix('+').unwrap_or(exponent))?;
        let scaled = (number(whole)? * &unit + number(decimals)?) * scale;
        (&scaled % &unit == 0).then(|| scaled / unit).ok_or_else(malformed)?
    } else {
        number(text)?
    };
    if count.bits() > LOG2_LIMIT { Err(too_large()) } else { Ok(count) }
}

/// A [`count`] of at least one.
pub(crate) fn positive_count(text: &str) -> Result<Int, String> {
    Some(count(text)?).filter(|count| *count > 0).ok_or_else(|| "the count must be at least 1".into())
}

/// A [`count`] below 2⁶⁴.
pub(crate) fn small_count(text: &str) -> Result<u64, String> {
    count(text)?.to_u64().ok_or_else(|| "the count must be below 2^64".into())
}

/// Commas must set off threes, since `1,5` is one and a half to many people.
fn digits(text: &str) -> Option<Int> {
    let well_formed = text.starts_with(|first: char| first.is_ascii_digit())
        && text.split(',').skip(1).all(|group| group.len() == 3);
    well_formed.then(|| text.replace([',', '_'], "").parse().ok())?
}

/// A board's sides, written `WxH`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Size {
    pub(crate) width: u32,
    pub(crate) height: u32,
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side = |text: &str| u32::try_from(positive_count(text).ok()?.to_u64()?).ok();
        let sides = text.split_once(['x', 'X', '×']);
        let size =
            sides.and_then(|(width, height)| Some(Self { width: side(width)?, height: side(height)? }));
        size.ok_or_else(|| format!("expected WxH such as 80x40, with sides from 1 to {}", u32::MAX))
    }
}

/// A share from 0 to 1, or a percentage.
pub(crate) fn density(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    let share = number.trim().parse().ok().map(|number: f64| number / whole);
    share.filter(|share| (0.0..=1.0).contains(share)).ok_or("expected 0 to 1, or a percentage such as 35%")
}

/// A number of bytes such as `512MiB` or `4G`.
pub(crate) fn bytes(text: &str) -> Result<u64, &'static str> {
    text.parse()
        .map(|size: bytesize::ByteSize| size.as_u64())
        .or(Err("expected a size such as 512MiB or 4GB"))
}

/// A number of seconds, such as `600` or `0.5`.
pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number of seconds above 0")
}

/// A column and a row, written `X,Y`.
pub(crate) fn cell(text: &str) -> Result<(usize, usize), &'static str> {
    let place = text.split_once(',').and_then(|(x, y)| x.trim().parse().ok().zip(y.trim().parse().ok()));
    place.ok_or("expected a column and a row, counted from 0, such as 2,1")
}

/// A rule with its grid's suffix, as Golly writes them.
pub(crate) fn notation(rule: Rule, topology: Topology) -> String {
    format!("{rule}{topology}")
}

/// A number for people to read: `1,234,567`.
pub(crate) fn grouped(number: &Int) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.char_indices() {
        if (digits.len() - index).is_multiple_of(3) && text.ends_with(|last: char| last.is_ascii_digit()) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A count for a line with little room: `1,234,567`, or `1.60e60` past twelve digits.
pub(crate) fn brief(count: &Int) -> String {
    match count.to_string() {
        digits if digits.len() > 12 => format!("{}.{}e{}", &digits[..1], &digits[1..3], digits.len() - 1),
        _ => grouped(count),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_parse_as_people_write_them() {
        for text in ["1000", "1_000", "1,000", "1e3", "1E+3", "10^3", "0.01e5", " 1000 "] {
            assert_eq!(count(text), Ok(1000.into()), "{text}");
        }
        assert_eq!(count("2.5e6"), Ok(2_500_000.into()));
        assert_eq!(count("2^1999"), Ok(Int::from(1) << 1999));
    }

    #[test]
    fn a_count_that_is_not_plainly_whole_is_refused() {
        for text in ["", "-1", "1.5", "1.000", "1,5", "1.25e1", "1e-3", "e3", "2^", "2^3^4", "ten", "0x10"] {
            assert!(count(text).unwrap_err().contains("whole number"), "{text}");
        }
    }

    #[test]
    fn a_count_past_the_limit_is_refused_without_being_computed() {
        for text in ["2^2000", "1e603", "9^99999999999999999999999", "1e4000000000"] {
            assert_eq!(count(text), Err("the count must be below 2^2000".into()), "{text}");
        }
    }

    #[test]
    fn a_size_has_two_positive_sides() {
        assert_eq!("2^16X1,000".parse(), Ok(Size { width: 65536, height: 1000 }));
        for text in ["8", "0x8", "8x", "8x8x8", "4294967296x1"] {
            assert!(text.parse::<Size>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_density_is_a_share_or_a_percentage() {
        assert_eq!([density("0.25"), density("25%")], [Ok(0.25); 2]);
        assert!(["25", "-0.1", "NaN"].into_iter().all(|text| density(text).is_err()));
    }

    #[test]
    fn numbers_are_grouped_or_shortened() {
        assert_eq!([0, -123, -1234, 123_456].map(|n| grouped(&n.into())), ["0", "-123", "-1,234", "123,456"]);
        assert_eq!(brief(&(Int::from(1) << 200)), "1.60e60");
    }
}
