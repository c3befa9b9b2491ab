//! What people call the common objects of Conway's Life.

use crate::{Rule, catalogue};

/// The usual name of the object with this apgcode, if the [`catalogue`] has one for it under this rule.
///
/// ```
/// use life_core::{Rule, analysis::common_name};
///
/// assert_eq!(common_name("xs4_33", Rule::LIFE), Some("block"));
/// ```
pub fn common_name(apgcode: &str, rule: Rule) -> Option<&'static str> {
    catalogue::with_apgcode(apgcode).filter(|_| rule == Rule::LIFE).map(catalogue::Entry::title)
}
