//! Counts far beyond the range of `f64`: a large board has some 10^200,000 layouts.

use std::{
    iter::Sum,
    ops::{Add, AddAssign, Mul},
};

/// 2^256, so that the product of two mantissas is still finite.
const BASE: f64 = f64::from_bits((1023 + 256) << 52);

/// A number that is never negative, with the precision of `f64`. It neither overflows nor
/// underflows, so a weight is zero only when there is nothing to count. The solver relies on that
/// when it calls a cell safe.
#[derive(Clone, Copy, Debug)]
pub(super) struct Weight {
    /// Zero, or from 1 up to [`BASE`].
    mantissa: f64,
    exponent: i32,
}

impl Weight {
    pub(super) const ZERO: Self = Self {
        mantissa: 0.0,
        exponent: 0,
    };
    pub(super) const ONE: Self = Self {
        mantissa: 1.0,
        exponent: 0,
    };

    /// Takes a number that is zero or within a factor of 2^256 of one.
    pub(super) fn new(value: f64) -> Self {
        if value < 1.0 {
            Self {
                mantissa: value * BASE,
                exponent: -1,
            }
        } else {
            Self {
                mantissa: value,
                exponent: 0,
            }
        }
    }

    /// The ways to choose `k` of `n`.
    pub(super) fn choose(n: i32, k: i32) -> Self {
        if !(0..=n).contains(&k) {
            return Self::ZERO;
        }
        (0..k.min(n - k)).fold(Self::ONE, |ways, i| {
            ways * Self::new(f64::from(n - i) / f64::from(i + 1))
        })
    }

    pub(super) fn is_zero(self) -> bool {
        self.mantissa == 0.0
    }

    /// This weight as a multiple of `whole`, rounded to the range of `f64`.
    pub(super) fn over(self, whole: Self) -> f64 {
        if self.is_zero() {
            return 0.0;
        }
        self.mantissa / whole.mantissa * BASE.powi(self.exponent - whole.exponent)
    }

    /// The chance of `self` against `other`: exactly 0 or 1 only when one of them is impossible.
    pub(super) fn against(self, other: Self) -> f64 {
        match (self.is_zero(), other.is_zero()) {
            (true, _) => 0.0,
            (_, true) => 1.0,
            _ => self
                .over(self + other)
                .clamp(f64::MIN_POSITIVE, 1.0_f64.next_down()),
        }
    }

    fn carried(mantissa: f64, exponent: i32) -> Self {
        if mantissa < BASE {
            Self { mantissa, exponent }
        } else {
            Self {
                mantissa: mantissa / BASE,
                exponent: exponent + 1,
            }
        }
    }
}

impl Add for Weight {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        match self.exponent - other.exponent {
            0 => Self::carried(self.mantissa + other.mantissa, self.exponent),
            _ if self.is_zero() => other,
            _ if other.is_zero() => self,
            1 => Self::carried(self.mantissa + other.mantissa / BASE, self.exponent),
            -1 => Self::carried(self.mantissa / BASE + other.mantissa, other.exponent),
            2.. => self,
            _ => other,
        }
    }
}

impl AddAssign for Weight {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul for Weight {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::carried(
            self.mantissa * other.mantissa,
            self.exponent + other.exponent,
        )
    }
}

impl Sum for Weight {
    fn sum<I: Iterator<Item = Self>>(weights: I) -> Self {
        weights.fold(Self::ZERO, Add::add)
    }
}

/// The sum of the products of two lists, as far as the shorter one goes.
pub(super) fn dot(left: &[Weight], right: &[Weight]) -> Weight {
    left.iter().zip(right).map(|(&a, &b)| a * b).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_its_precision_far_beyond_f64() {
        let ratio = Weight::choose(100_000, 20_001).over(Weight::choose(100_000, 20_000));
        assert!((ratio - 80_000.0 / 20_001.0).abs() < 1e-11, "{ratio}");
    }

    #[test]
    fn sums_carry_between_exponents() {
        let row: Weight = (0..=600).map(|k| Weight::choose(600, k)).sum();
        assert!((row.over(Weight::ONE) / 2.0_f64.powi(600) - 1.0).abs() < 1e-12);
    }

    #[test]
    fn only_the_impossible_is_certain() {
        let vast = Weight::choose(10_000, 5_000);
        assert!(Weight::ONE.against(vast) > 0.0);
        assert!(vast.against(Weight::ONE) < 1.0);
        assert_eq!((Weight::ZERO * vast).against(Weight::ONE), 0.0);
        assert_eq!(Weight::ONE.against(Weight::ZERO * vast), 1.0);
    }
}
