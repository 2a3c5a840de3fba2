//! Colours, their contrast, and the shades of one that can be read in the light and the dark theme.

use std::fmt;
use std::str::FromStr;

/// WCAG's least contrast for text.
pub(crate) const LEGIBLE: f64 = 4.5;
/// No background of the light theme is darker than the first, and none of the dark theme is lighter than the second.
const HARDEST_PAPERS: [Colour; 2] = [Colour([0xe4; 3]), Colour([0x38; 3])];

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Colour(pub [u8; 3]);

impl FromStr for Colour {
    type Err = String;

    fn from_str(written: &str) -> Result<Self, String> {
        let digit = |digit: char| Some(digit.to_digit(16)? as u8);
        let digits = written.trim().strip_prefix('#');
        let digits: Option<Vec<u8>> = digits.and_then(|it| it.chars().map(digit).collect());
        match digits.as_deref() {
            Some(&[red, green, blue]) => Ok(Self([red, green, blue].map(|it| it * 17))),
            Some(all @ [_, _, _, _, _, _]) => {
                Ok(Self([0, 2, 4].map(|at| all[at] * 16 + all[at + 1])))
            }
            _ => Err("write `#` and six hexadecimal digits, as in \"#7a1f5c\"".into()),
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl Colour {
    /// Returns the colour for the light and for the dark theme, each changed as little as makes it legible.
    ///
    /// White makes a colour pale, so for the dark theme it is first turned up to its full brightness.
    pub(crate) fn legible_shades(self) -> [Self; 2] {
        let ([light, dark], black, white) = (HARDEST_PAPERS, Self([0; 3]), Self([255; 3]));
        let strongest = u32::from(self.0.into_iter().fold(1, u8::max));
        let bright = Self(self.0.map(|part| (u32::from(part) * 255 / strongest) as u8));
        let mut lighter = self.towards(bright).chain(bright.towards(white));
        let darker = self.towards(black).find(|it| it.contrast(light) >= LEGIBLE);
        let lighter = lighter.find(|it| it.contrast(dark) >= LEGIBLE);
        [darker.unwrap_or(black), lighter.unwrap_or(white)]
    }

    /// Returns a hundred steps from this colour to another.
    fn towards(self, end: Self) -> impl Iterator<Item = Self> {
        let (from, to) = (self.0.map(u32::from), end.0.map(u32::from));
        (0..100).map(move |step| {
            Self([0, 1, 2].map(|at| ((from[at] * (100 - step) + to[at] * step) / 100) as u8))
        })
    }

    pub(crate) fn contrast(self, other: Self) -> f64 {
        let ratio = (self.luminance() + 0.05) / (other.luminance() + 0.05);
        ratio.max(ratio.recip())
    }

    fn luminance(self) -> f64 {
        let [red, green, blue] = self.0.map(|part| match f64::from(part) / 255.0 {
            part if part <= 0.04045 => part / 12.92,
            part => ((part + 0.055) / 1.055).powf(2.4),
        });
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    const SHEETS: [&str; 2] = [
        include_str!("../../static/assets/style.css"),
        include_str!("../../static/assets/docs.css"),
    ];

    fn colour(written: &str) -> Colour {
        written.parse().unwrap()
    }

    /// Returns the backgrounds that the style sheets define, for the light and for the dark theme.
    fn backgrounds() -> (Vec<Colour>, Vec<Colour>) {
        let declarations = SHEETS.iter().flat_map(|it| it.split([';', '{']));
        let background = |declaration: &str| {
            let (name, value) = declaration.trim().split_once(": ")?;
            let is_one = ["--paper", "--raised"].contains(&name) || name.ends_with("-wash");
            value.parse::<Colour>().ok().filter(|_| is_one)
        };
        let all = declarations.filter_map(background);
        all.partition(|it| it.luminance() > 0.5)
    }

    /// The figures are those that WebAIM's contrast checker gives.
    #[test]
    fn contrast_is_that_of_wcag() {
        for (ink, ratio) in [
            ("#000", 21.0),
            ("#767676", 4.54),
            ("#f00", 4.0),
            ("#00F", 8.59),
            ("#0f0", 1.37),
        ] {
            assert!(
                (colour(ink).contrast(colour("#fff")) - ratio).abs() < 0.006,
                "{ink}"
            );
        }
    }

    #[test]
    fn a_legible_colour_stays_as_it_is() {
        assert_eq!(colour("#7a1f5c").legible_shades()[0].to_string(), "#7a1f5c");
        assert_eq!(colour("#FF0").legible_shades()[1].to_string(), "#ffff00");
    }

    #[test]
    fn anything_else_is_no_colour() {
        for written in [
            "",
            "#",
            "teal",
            "7a1f5c",
            "#7a1f5",
            "#7a1f5c80",
            "#+1+2+3",
            "#ééé",
            "#fff;}",
        ] {
            assert!(written.parse::<Colour>().is_err(), "{written}");
        }
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn any_accent_is_legible_on_every_background(parts: [u8; 3]) {
            let (light, dark) = backgrounds();
            for (shade, mut papers) in Colour(parts).legible_shades().into_iter().zip([light, dark]) {
                prop_assert!(papers.len() >= 9);
                // The reader's line in the sidebar lies on a tenth of the accent, over the paper of docs.css.
                let paper = colour(if papers[0].luminance() > 0.5 { "#fff" } else { "#15171c" });
                prop_assert!(papers.contains(&paper));
                papers.push(Colour([0, 1, 2].map(|at| (0.1 * f64::from(shade.0[at]) + 0.9 * f64::from(paper.0[at])) as u8)));
                for paper in papers {
                    prop_assert!(shade.contrast(paper) >= 4.5, "{shade} on {paper}");
                }
            }
        }
    }
}
