//! What `assert_evolves!` expands to.

use super::Solution;
use super::report::describe;
use crate::assertions::compare;
use crate::{Board, Edges, Rule, StepFn};

const CONWAY: (Rule, Edges) = (Rule::LIFE, Edges::Dead);

/// Asserts that each frame steps to the next under the stated rule and edges, or else under Conway's and dead ones.
#[track_caller]
pub fn assert_evolves(frames: &[Board], stated: Option<(Rule, Edges)>) {
    let under = stated.map_or_else(String::new, |stated| format!(" under {}", in_words(stated)));
    for (number, [before, drawn]) in (1..).zip(frames.array_windows()) {
        let by_rule = stepped(before, stated.unwrap_or(CONWAY));
        if let Some(comparison) = compare(("expected", drawn), ("actual", &by_rule)) {
            panic!("frame {number} does not step to frame {}{under}\n{comparison}", number + 1);
        }
    }
}

/// Asserts that `step` takes each frame to the next, and that the rule and edges do too if they are stated.
#[track_caller]
pub fn assert_evolves_by<Shape>(
    mut step: impl StepFn<Shape>,
    frames: &[Board],
    stated: Option<(Rule, Edges)>,
) {
    check_step(Solution::new(&mut |board| step.outcome(board)), frames, stated);
}

#[track_caller]
fn check_step(mut solution: Solution, frames: &[Board], stated: Option<(Rule, Edges)>) {
    let standard = stated.unwrap_or(CONWAY);
    for (number, [before, drawn]) in (1..).zip(frames.array_windows()) {
        let (actual, by_rule) = (solution.run(before), stepped(before, standard));
        let (next, rule) = (number + 1, in_words(standard));
        if actual.is(drawn) {
            if stated.is_some() && *drawn != by_rule {
                let picture = describe(&[("input", before)], ("by the rule", &by_rule), &actual);
                panic!(
                    "the step function takes frame {number} to frame {next}, but both are wrong by {rule}\n{picture}"
                );
            }
            continue;
        }

        let mut context = vec![("input", before)];
        let verdict = if *drawn == by_rule {
            "the drawing is right and the step function is wrong"
        } else if actual.is(&by_rule) {
            "the step function is right and the drawing is wrong"
        } else {
            context.push(("by the rule", &by_rule));
            "the drawing and the step function are both wrong"
        };
        let picture = describe(&context, ("expected", drawn), &actual);
        let can_judge = standard == CONWAY && !actual.is(&by_rule);
        let hint =
            if can_judge { "\n\n`life_core::assert_is_life` may be able to name the mistake" } else { "" };
        panic!("frame {number} does not step to frame {next}\nby {rule}, {verdict}\n{picture}{hint}");
    }
}

fn stepped(board: &Board, (rule, edges): (Rule, Edges)) -> Board {
    let mut next = board.clone();
    next.advance_under(rule, edges, 1);
    next
}

fn in_words((rule, edges): (Rule, Edges)) -> String {
    let rule = if rule == Rule::LIFE { "Conway's rule".into() } else { rule.to_string() };
    match edges {
        Edges::Dead => rule,
        Edges::Wrap => format!("{rule} with wrapping edges"),
    }
}
