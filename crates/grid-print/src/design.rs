//! The choices that shape a booklet.

use crate::sheet::Sheet;

/// The smallest type that Amazon's KDP takes, in points, and the smallest that it calls large print.
pub(crate) const LEAST_POINTS: f32 = 7.0;
pub(crate) const LEAST_POINTS_IN_LARGE_PRINT: f32 = 16.0;

#[derive(Clone, Debug)]
pub(crate) struct Design {
    pub(crate) title: String,
    pub(crate) sheet: Sheet,
    pub(crate) per_page: Option<usize>,
    pub(crate) solutions_per_page: Option<usize>,
    pub(crate) has_title_page: bool,
    pub(crate) has_sections: bool,
    pub(crate) has_instructions: bool,
    /// The smallest type in the finished file, in points.
    pub(crate) least_points: f32,
    /// The size that the layout must ask for to get that. A wide font is set smaller than asked.
    pub(crate) least_type: f32,
    pub(crate) first_number: u64,
    pub(crate) first_page: u64,
}

impl Default for Design {
    fn default() -> Self {
        Self {
            title: String::new(),
            sheet: Sheet::a4(),
            per_page: None,
            solutions_per_page: None,
            has_title_page: false,
            has_sections: false,
            has_instructions: false,
            least_points: LEAST_POINTS,
            least_type: LEAST_POINTS,
            first_number: 1,
            first_page: 1,
        }
    }
}
