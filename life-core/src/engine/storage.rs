//! Where a universe's cells are: at rest, or in an engine.

use super::dense::Dense;
use super::hashlife::HashLife;
use super::tiles::Tiles;
use super::{Algorithm, Runner, Setup, Watch};
use crate::Error;
use crate::cells::{Cells, Readable};

pub(crate) enum Storage {
    Resting(Cells),
    Running(Box<dyn Runner>),
}

impl Storage {
    /// The algorithm that is running, if any.
    pub(crate) fn algorithm(&self) -> Option<Algorithm> {
        self.runner().map(Runner::algorithm)
    }

    pub(crate) fn runner(&self) -> Option<&dyn Runner> {
        if let Self::Running(runner) = self { Some(&**runner) } else { None }
    }

    pub(crate) fn cells(&self) -> &dyn Readable {
        match self {
            Self::Resting(cells) => &**cells,
            Self::Running(runner) => runner.cells(),
        }
    }

    /// The memory that the cells and their engine take.
    pub(crate) fn bytes(&self) -> usize {
        self.runner().map_or_else(|| self.cells().bytes(), Runner::bytes)
    }

    /// Moves the cells into an engine, unless they are in it already.
    ///
    /// After an error the cells are whole. An engine first looks at them where they are, so one that plainly cannot
    /// take them does not stop the engine that has them.
    pub(crate) fn start(
        &mut self,
        algorithm: Algorithm,
        setup: &Setup,
        watch: Watch,
    ) -> Result<&mut dyn Runner, Error> {
        if self.algorithm() != Some(algorithm) {
            *self = Self::Running(match algorithm {
                Algorithm::Dense => Box::new(Dense::start(self, setup)?),
                Algorithm::Tiles => Box::new(Tiles::start(self, setup, watch)?),
                Algorithm::HashLife | Algorithm::StreamLife => {
                    Box::new(HashLife::start(algorithm, self, setup)?)
                }
            });
        }
        let Self::Running(runner) = self else { unreachable!("an engine has just been started") };
        Ok(&mut **runner)
    }

    /// Stops the engine, if one is running.
    pub(crate) fn rest(&mut self) -> &mut Cells {
        if let Self::Running(_) = self {
            *self = Self::Resting(std::mem::replace(self, Self::Resting(Cells::default())).into_cells());
        }
        let Self::Resting(cells) = self else { unreachable!("the engine has just been stopped") };
        cells
    }

    pub(crate) fn into_cells(self) -> Cells {
        match self {
            Self::Resting(cells) => cells,
            Self::Running(runner) => runner.into_cells(),
        }
    }
}
