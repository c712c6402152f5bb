//! The median and the spread of several runs.

use std::fmt;

/// What several runs of one measurement gave.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Figure {
    pub(crate) median: f64,
    lowest: f64,
    highest: f64,
}

impl Figure {
    /// Sums up one sample or more.
    pub(crate) fn of(samples: impl IntoIterator<Item = f64>) -> Self {
        let mut samples: Vec<f64> = samples.into_iter().collect();
        samples.sort_by(f64::total_cmp);
        let count = samples.len();
        Self {
            median: samples[(count - 1) / 2].midpoint(samples[count / 2]),
            lowest: samples[0],
            highest: samples[count - 1],
        }
    }
}

/// A number that is known or counted, and so has no spread.
impl From<f64> for Figure {
    fn from(value: f64) -> Self {
        Self::of([value])
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [median, lowest, highest] = [self.median, self.lowest, self.highest].map(rounded);
        if lowest == highest {
            f.write_str(&median)
        } else {
            write!(f, "{median} ({lowest} to {highest})")
        }
    }
}

/// Writes at least three significant digits, with thousands grouped.
pub(super) fn rounded(value: f64) -> String {
    if value.is_normal() && value.abs() < 100.0 {
        let decimals = (2.0 - value.abs().log10().floor()) as usize;
        return format!("{value:.decimals$}");
    }
    let mut digits = format!("{value:.0}");
    let sign = usize::from(value < 0.0);
    for comma in (sign + 1..=digits.len().saturating_sub(3)).rev().step_by(3) {
        digits.insert(comma, ',');
    }
    digits
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_shows_its_median_and_spread() {
        for (samples, expected) in [
            (&[3.0, 1.0, 20.0][..], "3.00 (1.00 to 20.0)"),
            (&[100.0, 400.0, 200.0, 300.0], "250 (100 to 400)"),
            (&[1_234_567.8], "1,234,568"),
            (&[-123_456.0], "-123,456"),
            (&[0.012_34], "0.0123"),
            (&[0.0], "0"),
        ] {
            assert_eq!(Figure::of(samples.iter().copied()).to_string(), expected);
        }
    }
}
