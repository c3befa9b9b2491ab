//! Exact integers: HashLife outruns every primitive type within milliseconds.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Rem, Shl, Shr, Sub, SubAssign};
use std::str::FromStr;

use num_bigint::{BigInt, ParseBigIntError};
use num_traits::ToPrimitive;

/// An integer of any size: a generation, a population or a coordinate.
///
/// It mixes with plain integers in comparisons and arithmetic.
///
/// ```
/// use life_core::Int;
///
/// let far = Int::from(1) << 200;
/// assert!(far > u64::MAX);
/// assert_eq!((far.to_u64(), far.bits(), far.to_f64()), (None, 201, 2_f64.powi(200)));
/// assert_eq!((far >> 198) + 1, 5);
/// assert_eq!(Int::from(-10).pow(3).to_i64(), Some(-1000));
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Int(BigInt);

impl Int {
    /// Zero.
    pub const ZERO: Self = Self(BigInt::ZERO);

    /// The value, if an `i64` holds it.
    pub fn to_i64(&self) -> Option<i64> {
        self.0.to_i64()
    }

    /// The value, if a `u64` holds it.
    pub fn to_u64(&self) -> Option<u64> {
        self.0.to_u64()
    }

    /// The nearest `f64`, which is infinite past 2¹⁰²⁴.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().unwrap_or(f64::NAN)
    }

    /// How many binary digits the magnitude has.
    pub fn bits(&self) -> u64 {
        self.0.bits()
    }

    /// This number to the power of `exponent`.
    pub fn pow(&self, exponent: u32) -> Self {
        Self(self.0.pow(exponent))
    }

    /// A count as a float that can still be multiplied by another.
    pub(crate) fn to_finite(&self) -> f64 {
        self.to_f64().min(1e150)
    }

    pub(crate) fn power_of_two(exponent: usize) -> Self {
        Self::from(1) << exponent
    }

    /// One binary digit, in two's complement.
    pub(crate) fn bit(&self, index: usize) -> bool {
        self.0.bit(index as u64)
    }

    /// How many times two divides it; for zero, `usize::MAX`.
    pub(crate) fn trailing_zeros(&self) -> usize {
        self.0.trailing_zeros().map_or(usize::MAX, |zeros| zeros as usize)
    }

    /// The value modulo `2^count`, for a count of up to 64.
    pub(crate) fn low_bits(&self, count: usize) -> u64 {
        (0..count).map(|index| u64::from(self.bit(index)) << index).sum()
    }
}

impl From<BigInt> for Int {
    fn from(value: BigInt) -> Self {
        Self(value)
    }
}

impl From<Int> for BigInt {
    fn from(value: Int) -> Self {
        value.0
    }
}

impl From<&Int> for Int {
    fn from(value: &Int) -> Self {
        value.clone()
    }
}

impl FromStr for Int {
    type Err = ParseBigIntError;

    fn from_str(digits: &str) -> Result<Self, Self::Err> {
        digits.parse().map(Self)
    }
}

impl fmt::Display for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

macro_rules! mix_with {
    ($($primitive:ty)*) => {$(
        impl From<$primitive> for Int {
            fn from(value: $primitive) -> Self {
                Self(value.into())
            }
        }

        impl PartialEq<$primitive> for Int {
            fn eq(&self, other: &$primitive) -> bool {
                self.0 == BigInt::from(*other)
            }
        }

        impl PartialOrd<$primitive> for Int {
            fn partial_cmp(&self, other: &$primitive) -> Option<Ordering> {
                self.0.partial_cmp(&BigInt::from(*other))
            }
        }
    )*};
}
mix_with!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

macro_rules! arithmetic {
    ($($operator:ident $method:ident),*) => {$(
        impl<T: Into<Int>> $operator<T> for Int {
            type Output = Int;

            fn $method(self, other: T) -> Int {
                Int(self.0.$method(other.into().0))
            }
        }

        impl<T: Into<Int>> $operator<T> for &Int {
            type Output = Int;

            fn $method(self, other: T) -> Int {
                Int((&self.0).$method(other.into().0))
            }
        }
    )*};
}
arithmetic!(Add add, Sub sub, Mul mul, Div div, Rem rem);

macro_rules! signs_and_shifts {
    ($($operand:ty),*) => {$(
        impl Neg for $operand {
            type Output = Int;

            fn neg(self) -> Int {
                Int(-&self.0)
            }
        }

        impl Shl<usize> for $operand {
            type Output = Int;

            fn shl(self, places: usize) -> Int {
                Int(&self.0 << places)
            }
        }

        /// Rounds down, as `>>` does on a primitive.
        impl Shr<usize> for $operand {
            type Output = Int;

            fn shr(self, places: usize) -> Int {
                Int(&self.0 >> places)
            }
        }
    )*};
}
signs_and_shifts!(Int, &Int);

impl<T: Into<Int>> AddAssign<T> for Int {
    fn add_assign(&mut self, other: T) {
        self.0 += other.into().0;
    }
}

impl<T: Into<Int>> SubAssign<T> for Int {
    fn sub_assign(&mut self, other: T) {
        self.0 -= other.into().0;
    }
}
