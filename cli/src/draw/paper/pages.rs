//! Lays blocks of lines out on pages, which a form feed separates.

use std::fmt;

use console::{measure_text_width, strip_ansi_codes, truncate_str};

/// The columns and lines that fit both A4 and Letter, at a printer's usual 10 characters and 6 lines
/// to the inch, inside its margins.
const UPRIGHT: (usize, usize) = (76, 60);
const LANDSCAPE: (usize, usize) = (100, 44);

pub(super) struct Pages {
    width: usize,
    height: usize,
    /// It is repeated on each page that its blocks run on to.
    heading: Vec<String>,
    pages: Vec<Vec<String>>,
}

impl Pages {
    pub(super) fn new(landscape: bool) -> Self {
        let (width, height) = if landscape { LANDSCAPE } else { UPRIGHT };
        Self {
            width,
            height,
            heading: Vec::new(),
            pages: Vec::new(),
        }
    }

    pub(super) fn width(&self) -> usize {
        self.width
    }

    /// Starts a page.
    pub(super) fn start(&mut self, heading: Vec<String>) {
        self.heading = self.wrapped(&heading);
        self.heading.truncate(self.height / 2);
        if !heading.is_empty() {
            self.heading.push("─".repeat(self.width));
        }
        self.pages.push(self.heading.clone());
    }

    /// Keeps the lines on one page, unless they are more than a page holds.
    pub(super) fn add(&mut self, block: Vec<String>) {
        for part in self
            .wrapped(&block)
            .chunks(self.height - self.heading.len())
        {
            match self.pages.last_mut() {
                Some(page) if page.len() + part.len() <= self.height => {
                    page.extend_from_slice(part)
                }
                _ => self.pages.push([&self.heading, part].concat()),
            }
        }
    }

    /// Without colours, and with each long line broken at its spaces.
    fn wrapped(&self, lines: &[String]) -> Vec<String> {
        let mut wrapped = Vec::new();
        for line in lines {
            let mut left = strip_ansi_codes(line).trim_end().to_owned();
            let indent = " ".repeat((left.len() - left.trim_start().len() + 2).min(self.width / 3));
            while measure_text_width(&left) > self.width {
                let fits = truncate_str(&left, self.width, "").len();
                let end = left[..fits]
                    .rfind(' ')
                    .filter(|&space| space > indent.len())
                    .unwrap_or(fits);
                wrapped.push(left[..end].trim_end().to_owned());
                left = format!("{indent}{}", left[end..].trim_start());
            }
            wrapped.push(left);
        }
        wrapped
    }
}

impl fmt::Display for Pages {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pages: Vec<_> = self.pages.iter().map(|page| page.join("\n")).collect();
        // The form feed ends the last line, or a full page would be followed by an empty one.
        f.write_str(&pages.join("\u{c}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_runs_off_a_page_and_nothing_is_lost() {
        let mut pages = Pages::new(false);
        pages.start(vec!["Heading".to_owned()]);
        pages.add(vec!["one".to_owned(); 50]);
        pages.add(vec!["two".to_owned(); 10]);
        pages.add(vec![
            format!("    {}", "李".repeat(100)),
            "word ".repeat(1500),
        ]);
        let text = pages.to_string();
        let printed: Vec<_> = text.split('\u{c}').collect();
        assert_eq!(printed[1].matches("two").count(), 10);
        assert_eq!(
            (text.matches('李').count(), text.matches("word").count()),
            (100, 1500)
        );
        for page in printed {
            assert!(page.starts_with("Heading\n") && page.lines().count() <= 60);
            assert!(
                page.lines().all(|line| measure_text_width(line) <= 76),
                "{page}"
            );
        }
    }
}
