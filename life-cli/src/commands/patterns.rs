//! `life patterns`.

use std::io::Write;

use anyhow::Result;
use clap::Args;
use life_core::catalogue;

use super::examples;
use crate::terminal::{BOLD, DIM};

/// List the built-in patterns, whose names work wherever a file does
#[derive(Args)]
#[command(after_help = examples!["life patterns", "life play pulsar   # then watch one"])]
pub(crate) struct Patterns;

impl Patterns {
    pub(super) fn execute(self) -> Result<()> {
        let mut out = anstream::stdout().lock();
        let longest = catalogue::all().iter().map(|entry| entry.name().len()).max().unwrap_or(0);
        for entry in catalogue::all() {
            let (name, board) = (entry.name(), entry.board());
            let size = format!("{}x{}", board.width(), board.height());
            writeln!(out, "{BOLD}{name:longest$}{BOLD:#}  {DIM}{size:5}{DIM:#}  {}", entry.behaviour())?;
        }
        Ok(())
    }
}
