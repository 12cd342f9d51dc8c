//! The size and the margins of a page.

use std::fmt;
use std::str::FromStr;

use crate::error::DesignError;

const INCH: f32 = 72.0;
const MILLIMETRE: f32 = INCH / 25.4;
/// The default margin, and the most of a small page's shorter side that it takes.
const MARGIN: f32 = 48.0;
const MARGIN_SHARE: f32 = 0.085;
/// The smallest printable area that fits a heading and twelve answers.
const LEAST_ROOM: (f32, f32) = (2.25 * INCH, 3.0 * INCH);
/// The longest page side that PDF allows.
const LONGEST_SIDE: f32 = 200.0 * INCH;

/// A length on paper. It parses from `15mm`, `1.5cm`, `0.5in` or `36pt`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Length(f32);

/// A page's size, and margins that leave room on it. It parses from `a4`, `a5`, `letter`, `6x9in` or
/// `127x203mm`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sheet {
    /// Width and height, in points.
    pub(crate) size: (f32, f32),
    pub(crate) margin: f32,
    pub(crate) gutter: f32,
}

impl Sheet {
    pub(crate) fn a4() -> Self {
        Self::of_size((595.28, 841.89))
    }

    fn of_size(size: (f32, f32)) -> Self {
        let spare = ((size.0 - LEAST_ROOM.0).min(size.1 - LEAST_ROOM.1) / 2.0).floor().max(0.0);
        Self { size, margin: MARGIN.min(size.0.min(size.1) * MARGIN_SHARE).min(spare), gutter: 0.0 }
    }

    /// Sets the `margin` on all four sides and the extra `gutter` at the spine, where given.
    ///
    /// # Errors
    /// If they leave less than 2¼ × 3 inches.
    pub fn margins(
        self,
        margin: Option<Length>,
        gutter: Option<Length>,
    ) -> Result<Self, DesignError> {
        let (margin, gutter) =
            (margin.map_or(self.margin, |it| it.0), gutter.map_or(self.gutter, |it| it.0));
        let sheet = Self { margin, gutter, ..self };
        let (width, height) = sheet.room();
        if width >= LEAST_ROOM.0 && height >= LEAST_ROOM.1 {
            return Ok(sheet);
        }
        let [width, height, least_width, least_height] =
            [width, height, LEAST_ROOM.0, LEAST_ROOM.1].map(|it| it.max(0.0) / MILLIMETRE);
        Err(DesignError(format!(
            "the paper and its margins leave no room: {width:.1}x{height:.1}mm, where a page needs {least_width:.1}x{least_height:.1}mm"
        )))
    }

    /// A sheet of whole inches that is larger by a quarter for each of so many `steps`.
    pub(crate) fn grown(self, steps: i32) -> Self {
        let grown = |length: f32| (length * 1.25f32.powi(steps) / INCH).ceil() * INCH;
        Self {
            gutter: self.gutter,
            margin: self.margin.max(MARGIN),
            ..Self::of_size((grown(self.size.0), grown(self.size.1)))
        }
    }

    /// The width and height within the margins.
    pub(crate) fn room(self) -> (f32, f32) {
        (self.size.0 - 2.0 * self.margin - self.gutter, self.size.1 - 2.0 * self.margin)
    }

    /// The left margin of the page with this `number`. Odd pages lie to the right of the spine.
    pub(crate) fn left(self, number: u64) -> f32 {
        if number % 2 == 1 { self.margin + self.gutter } else { self.margin }
    }
}

impl fmt::Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.size == Self::a4().size {
            return f.write_str("a4");
        }
        write!(f, "{}x{}in", self.size.0 / INCH, self.size.1 / INCH)
    }
}

/// Splits a length into its number and the size of its unit in points.
fn split_unit(text: &str) -> Option<(&str, f32)> {
    let units = [("mm", MILLIMETRE), ("cm", 10.0 * MILLIMETRE), ("in", INCH), ("pt", 1.0)];
    units.into_iter().find_map(|(name, unit)| Some((text.strip_suffix(name)?, unit)))
}

fn points(number: &str, unit: f32) -> Option<f32> {
    let length = number.trim().parse::<f32>().ok()? * unit;
    (0.0..=LONGEST_SIDE).contains(&length).then_some(length)
}

impl FromStr for Length {
    type Err = DesignError;

    fn from_str(written: &str) -> Result<Self, DesignError> {
        let text = written.trim().to_lowercase();
        let length = match split_unit(&text) {
            Some((number, unit)) => points(number, unit),
            None => points(&text, 1.0).filter(|&it| it == 0.0),
        };
        let expected = "expected a length with its unit, such as 15mm or 0.5in";
        length.map(Self).ok_or_else(|| DesignError(format!("{expected}, not {written:?}")))
    }
}

impl FromStr for Sheet {
    type Err = DesignError;

    fn from_str(written: &str) -> Result<Self, DesignError> {
        let custom = |text| {
            let (sides, unit) = split_unit(text)?;
            let (width, height) = sides.split_once(['x', '×'])?;
            Some(Self::of_size((points(width, unit)?, points(height, unit)?)))
        };
        let expected = "expected a4, a5, letter, or a size up to 200in such as 6x9in or 127x203mm";
        match &*written.trim().to_lowercase() {
            "a4" => Ok(Self::a4()),
            "a5" => Ok(Self::of_size((419.53, 595.28))),
            "letter" => Ok(Self::of_size((612.0, 792.0))),
            text => custom(text)
                .ok_or_else(|| DesignError(format!("{expected}, not {written:?}")))?
                .margins(None, None),
        }
    }
}
