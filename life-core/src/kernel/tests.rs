use fearless_simd::prelude::*;
use proptest::prelude::*;

use super::*;
use crate::reference;
use crate::testing::{any_rule, seeded};

/// Steps all 4,096 blocks of three columns and four rows, each in a bit of its own.
fn check<M: Machine>(machine: M, circuit: &impl Circuit<M, M::Words>, parity: Parity, rule: Rule) {
    for first in (0..4096).step_by(64 * M::Words::LEN) {
        let cell = |index: usize| {
            let word =
                |lane: usize| (0..64).map(|bit| ((first + 64 * lane + bit) as u64 >> index & 1) << bit).sum();
            M::Words::from_fn(machine, word)
        };
        let rows = [11, 8, 5, 2].map(|west| Row::new(machine, cell(west), cell(west - 1), cell(west - 2)));
        let [upper, lower] = circuit.next_pair(machine, parity, rows);
        for at in 0..64 * M::Words::LEN {
            let got = [upper, lower].map(|next| next[at / 64] >> (at % 64) & 1 == 1);
            let block = first + at;
            assert_eq!(got, [rule.next(block >> 3), rule.next(block & 511)], "{block:012b} on {machine:?}");
        }
    }
}

fn check_everywhere(rule: Rule) {
    let logic = Kernel::new(rule).logic;
    for isa in Isa::all() {
        for (parity, phase) in [Parity::Even, Parity::Odd].into_iter().zip(rule.phases()) {
            select!(isa, machine => with_circuit!(machine, &logic, circuit => check(machine, circuit, parity, phase)));
        }
    }
}

#[test]
fn life_follows_the_textbook_on_every_neighbourhood() {
    let textbook = |cells: usize| reference::lives(cells & 16 != 0, (cells & !16).count_ones() as u8);
    assert_eq!(Rule::LIFE, Rule::from_fn(textbook));
    check_everywhere(Rule::LIFE);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_circuit_computes_its_rule(rule in any_rule()) {
        check_everywhere(rule);
    }
}
