//! Turns a rule's table into a short [`Program`].
//!
//! It grows a decision diagram: ask about one input, then solve the two halves that remain. A half only has
//! to be right on its own neighbourhoods, so a wire that already exists often serves. Asking about the total
//! first makes a rule with a few Hensel letters cost little more than its exceptions.

use std::array::from_fn;

use super::program::{ALWAYS, CELLS, Choice, INPUTS, NEVER, Program, Signal, TOTAL};
use crate::Rule;

/// A set of neighbourhoods, laid out as a rule's table is.
type Table = [u64; 8];

const CENTRE: [usize; 1] = [CELLS + 4];
const EDGES: [usize; 4] = [CELLS + 1, CELLS + 7, CELLS + 3, CELLS + 5];
const CORNERS: [usize; 4] = [CELLS, CELLS + 8, CELLS + 2, CELLS + 6];
const DIGITS: [usize; 4] = [TOTAL + 3, TOTAL + 2, TOTAL + 1, TOTAL];

/// The shortest program that any of a few orders of asking gives.
pub(super) fn program_for(rule: Rule) -> Program {
    let orders: [&[&[usize]]; 4] = [
        &[&CENTRE, &DIGITS, &EDGES, &CORNERS],
        &[&DIGITS, &CENTRE, &CORNERS, &EDGES],
        &[&CENTRE, &CORNERS, &EDGES],
        &[&EDGES, &CORNERS, &CENTRE],
    ];
    let inputs: [Table; INPUTS] = from_fn(|signal| Rule::from_fn(|cells| input(signal, cells)).table());
    let programs = orders.map(|order| {
        let mut diagram = Diagram { target: rule.table(), wires: inputs.to_vec(), gates: Vec::new() };
        let output = diagram.solve([u64::MAX; 8], &order.concat());
        Program { gates: diagram.gates, output }
    });
    programs.into_iter().min_by_key(|program| program.gates.len()).expect("there are four")
}

fn input(signal: usize, cells: usize) -> bool {
    match signal {
        NEVER => false,
        ALWAYS => true,
        CELLS..TOTAL => cells >> (8 - (signal - CELLS)) & 1 == 1,
        _ => cells.count_ones() >> (signal - TOTAL) & 1 == 1,
    }
}

struct Diagram {
    target: Table,
    /// Where each signal is on.
    wires: Vec<Table>,
    gates: Vec<Choice>,
}

impl Diagram {
    /// A signal that equals the target on `cases`, which differ only in the inputs of `order`.
    fn solve(&mut self, cases: Table, order: &[usize]) -> Signal {
        if let Some(signal) = self.existing(cases) {
            return signal;
        }
        let one_gate = (CELLS..self.wires.len()).find_map(|condition| {
            let [on, off] = self.split(cases, condition);
            Some(Choice {
                condition: condition as Signal,
                then: self.existing(on)?,
                otherwise: self.existing(off)?,
            })
        });
        let gate = match one_gate {
            Some(gate) => gate,
            None => {
                let [on, off] = self.split(cases, order[0]);
                let (otherwise, then) = (self.solve(off, &order[1..]), self.solve(on, &order[1..]));
                // The question was idle if one answer now serves both halves.
                if let Some(signal) = self.existing(cases) {
                    return signal;
                }
                Choice { condition: order[0] as Signal, then, otherwise }
            }
        };
        let [condition, then, otherwise] =
            [gate.condition, gate.then, gate.otherwise].map(|signal| self.wires[usize::from(signal)]);
        self.wires.push(from_fn(|word| condition[word] & then[word] | !condition[word] & otherwise[word]));
        self.gates.push(gate);
        (self.wires.len() - 1) as Signal
    }

    fn existing(&self, cases: Table) -> Option<Signal> {
        let serves = |wire: &Table| (0..8).all(|word| (wire[word] ^ self.target[word]) & cases[word] == 0);
        self.wires.iter().position(serves).map(|signal| signal as Signal)
    }

    /// The cases in which `condition` is on, and those in which it is off.
    fn split(&self, cases: Table, condition: usize) -> [Table; 2] {
        [0, u64::MAX].map(|invert| from_fn(|word| cases[word] & (self.wires[condition][word] ^ invert)))
    }
}
