//! `life patterns`.

use std::io::Write;

use anyhow::Result;
use clap::Args;

use super::examples;
use crate::catalogue::{Behaviour, CLASSICS, Classic};
use crate::terminal::{BOLD, DIM};

/// List the built-in patterns, whose names work wherever a file does
#[derive(Args)]
#[command(after_help = examples!["life patterns", "life play pulsar   # then watch one"])]
pub(crate) struct Patterns;

impl Patterns {
    pub(super) fn execute(self) -> Result<()> {
        let mut out = anstream::stdout().lock();
        let longest = CLASSICS.iter().map(|classic| classic.name.len()).max().unwrap_or(0);
        for Classic { name, behaviour, board } in CLASSICS {
            let size = format!("{}x{}", board.width(), board.height());
            writeln!(out, "{BOLD}{name:longest$}{BOLD:#}  {DIM}{size:5}{DIM:#}  {}", describe(*behaviour))?;
        }
        Ok(())
    }
}

fn describe(behaviour: Behaviour) -> String {
    match behaviour {
        Behaviour::StillLife => "still life".into(),
        Behaviour::Oscillator { period } => format!("oscillator of period {period}"),
        Behaviour::Spaceship { period, dx, dy } => {
            format!("spaceship, moves ({dx}, {dy}) in {period} generations")
        }
        Behaviour::Gun { period } => format!("gun, fires a glider every {period} generations"),
        Behaviour::Settles { generation, population } => {
            format!("settles at generation {generation} with {population} cells")
        }
        Behaviour::Dies { generation } => format!("vanishes at generation {generation}"),
        Behaviour::Grows { period, cells } => {
            format!("grows for ever, {cells} cells every {period} generations")
        }
    }
}
