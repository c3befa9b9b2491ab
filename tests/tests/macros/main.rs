//! The macros as their users meet them.

mod caller;
mod design;
mod forms;
mod options;
mod real_use;

/// Each case is named for its mistake. `TRYBUILD=overwrite` rewrites the expected messages.
#[test]
fn mistakes_are_reported_on_the_guilty_token() {
    trybuild::TestCases::new().compile_fail("ui/*.rs");
}
