//! What a run may use: the engine, threads and memory.

use std::ffi::OsString;
use std::num::NonZeroUsize;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use life_core::{Engine, Settings};

use crate::{limits, values};

#[derive(Args)]
#[command(next_help_heading = "Resources")]
pub(crate) struct Resources {
    /// How to compute; every engine gives the same cells
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = engine_names())]
    engine: Engine,

    /// The most threads to use [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,

    /// The most memory to use, such as 512MiB [default: 3/4 of what the process may use]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    memory: Option<u64>,
}

impl Resources {
    pub(crate) fn settings(&self) -> Settings {
        let memory = limits::memory(self.memory);
        Settings { engine: self.engine, threads: self.threads, memory, ..Settings::default() }
    }

    /// The options that ask for the same again.
    pub(crate) fn to_words(&self) -> Vec<OsString> {
        let engine = (self.engine != Engine::Auto).then(|| ["--engine".into(), self.engine.to_string()]);
        let threads = self.threads.map(|threads| ["--threads".into(), threads.to_string()]);
        let memory = self.memory.map(|memory| ["--memory".into(), memory.to_string()]);
        [engine, threads, memory].into_iter().flatten().flatten().map(String::into).collect()
    }
}

fn engine_names() -> impl TypedValueParser<Value = Engine> {
    PossibleValuesParser::new(Engine::ALL.map(|engine| engine.name())).try_map(|name| {
        Engine::ALL
            .into_iter()
            .find(|engine| engine.name().eq_ignore_ascii_case(&name))
            .ok_or("no such engine")
    })
}
