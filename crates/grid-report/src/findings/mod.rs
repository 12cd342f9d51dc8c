//! One finding for each operation.
//!
//! Only unreadable records fill the columns `message` and `column`. Newer columns come after those
//! two, so that programs which read CSV by position keep working.

mod audited;
mod canonized;
mod checked;
mod counted;
mod explained;
mod hinted;
mod plain;
mod rated;
mod solved;
mod steps;
mod true_candidates;
mod violations;

pub use audited::Audited;
pub use canonized::Canonized;
pub use checked::Checked;
pub use counted::Counted;
pub use explained::Explained;
pub use hinted::{Detail, Hinted};
pub use plain::{Described, Generated, Shown, Unreadable};
pub use rated::Rated;
pub use solved::Solved;
pub use true_candidates::TrueCandidates;
