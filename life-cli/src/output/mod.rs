//! Where a result goes, and in what form.

pub(crate) mod checkpoint;
mod destination;
mod drawing;
mod form;
mod replace;

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueHint};
use life_core::formats::{Encoder, Format};
use life_core::pictures::{Film, Picture, PictureFormat, Shrinkage};
use life_core::{Budget, Edges, Int, Pattern};

use self::destination::Destination;
use self::form::{Form, is_gzip};
use crate::errors::WrongCall;
use crate::origin::Origin;
use crate::terminal;
use crate::values::brief;

const GIF: Form = Form::Picture(PictureFormat::Gif);

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct Output {
    /// Write to this file, gzipped if it ends in .gz [default: standard output]
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,

    /// The format [default: by the extension of -o; else a drawing on a terminal; else as the input]
    #[arg(long, value_name = "FORMAT", value_parser = Form::parser(), ignore_case = true)]
    to: Option<Form>,

    /// A cell's side in a picture [default: to suit the pattern]
    #[arg(long, value_name = "PIXELS", value_parser = RangedU64ValueParser::<usize>::from(1..=1024))]
    cell_size: Option<usize>,
}

impl Output {
    /// Settles the form, and finds out before any run whether the result can be written without destroying the input.
    pub(crate) fn prepare(&self, origin: &Origin) -> Result<Target> {
        let path = self.output.as_deref().filter(|&path| path != "-" && path != "/dev/stdout");
        let on_terminal = path.is_none() && io::stdout().is_terminal();
        let named = self.to.or_else(|| Form::of_file(path?));
        let form = named.unwrap_or_else(|| Form::like(origin.format()));

        let is_picture = form.format().is_none();
        ensure!(
            is_picture || self.cell_size.is_none(),
            WrongCall("--cell-size applies only to a picture".into())
        );
        ensure!(
            !(on_terminal && matches!(form, Form::Picture(PictureFormat::Png | PictureFormat::Gif))),
            WrongCall(format!("a {0} would garble the terminal: add `-o picture.{0}`", form.name()))
        );
        ensure!(
            !(is_picture && path.is_some_and(is_gzip)),
            WrongCall("only pattern files are gzipped, not pictures".into())
        );
        let drawn = on_terminal && named.is_none() && form != Form::Pattern(Format::Json);
        let target = Target { drawn, cell_size: self.cell_size, ..Target::new(path, form, origin)? };

        let is_guess =
            named.is_none() && path.is_some_and(|path| path.extension().is_some() && !is_gzip(path));
        let guess = is_guess.then(|| {
            format!("the extension names no format, so writing {}; --to picks another", form.name())
        });
        [origin.reading_note(), guess, target.note(origin)]
            .into_iter()
            .flatten()
            .for_each(|note| terminal::note(&note));
        Ok(target)
    }
}

/// Whether a pattern can be read back from a file of this name.
pub(crate) fn is_pattern_file(path: &Path) -> bool {
    Form::of_file(path).and_then(Form::format).is_some_and(|format| format != Format::Rust)
}

/// Saves a pattern in the form that the file's name says, and returns what the user should know of the result.
pub(crate) fn save(
    pattern: &Pattern,
    origin: &Origin,
    path: &Path,
    budget: Budget,
) -> Result<Option<String>> {
    let form = Form::of_file(path).filter(|&form| form.format().is_some() || form != GIF && !is_gzip(path));
    let form = form.context("end the name in .rle, .mc, .cells, .json, .lif, .rs, .png or .svg")?;
    let target = Target::new(Some(path), form, origin)?;
    let notes = [target.write(pattern, budget)?, target.note(origin), origin.reading_note()];
    Ok(notes.into_iter().flatten().reduce(|all, note| format!("{all}; {note}")))
}

/// A place that can be written to, and the form that it gets.
pub(crate) struct Target {
    destination: Destination,
    form: Form,
    /// Whether a drawing in the terminal stands in for the form.
    drawn: bool,
    cell_size: Option<usize>,
}

impl Target {
    fn new(path: Option<&Path>, form: Form, origin: &Origin) -> Result<Self> {
        let destination = path.map_or(Ok(Destination::Stdout), Destination::open)?;
        destination.file().map_or(Ok(()), |file| origin.check_replacing(file, form.format()))?;
        Ok(Self { destination, form, drawn: false, cell_size: None })
    }

    /// What its format cannot hold.
    fn note(&self, origin: &Origin) -> Option<String> {
        origin.writing_note(self.form.format().filter(|_| !self.drawn)?)
    }

    /// Whether `-o` names it.
    pub(crate) fn has_path(&self) -> bool {
        self.destination.path().is_some()
    }

    /// The file that it will replace, unless it is a stream.
    pub(crate) fn file(&self) -> Option<&Path> {
        self.destination.file()
    }

    /// Whether writing may have to wait for a reader.
    pub(crate) fn may_block(&self) -> bool {
        self.destination.may_block()
    }

    pub(crate) fn cell_size(&self) -> Option<usize> {
        self.cell_size
    }

    /// Whether it takes the whole run, through [`Target::write_film`].
    pub(crate) fn is_film(&self) -> bool {
        self.form == GIF
    }

    pub(crate) fn write_film(&self, film: &Film) -> Result<Option<String>> {
        self.destination.send(|out| film.write_gif(out))?;
        Ok(film.shrinkage().map(describe))
    }

    /// Writes one generation, and returns what the user should know of the result.
    pub(crate) fn write(&self, pattern: &Pattern, budget: Budget) -> Result<Option<String>> {
        match self.form {
            _ if self.drawn => drawing::write(pattern, terminal::columns(), &mut anstream::stdout().lock()),
            Form::Pattern(format) => {
                let (encoder, gzip) =
                    (Encoder::new(pattern, format, budget)?, self.destination.path().is_some_and(is_gzip));
                self.destination
                    .send(|out| if gzip { encoder.write_gzip(out) } else { encoder.write(out) })?;
                Ok(flashing_note(pattern, format))
            }
            Form::Picture(format) => {
                let (picture, is_svg) =
                    (Picture::of(pattern, self.cell_size, budget)?, format == PictureFormat::Svg);
                self.destination
                    .send(|out| if is_svg { picture.write_svg(out) } else { picture.write_png(out) })?;
                Ok(picture.shrinkage().map(describe))
            }
        }
    }

    /// The options that ask for the same again, whatever the input.
    pub(crate) fn to_words(&self) -> Vec<OsString> {
        let implied = self.drawn || self.destination.path().and_then(Form::of_file) == Some(self.form);
        let path = self.destination.path().map(|path| ["-o".into(), terminal::operand(path)]);
        let form = (!implied).then(|| ["--to".into(), self.form.name().into()]);
        let cell_size = self.cell_size.map(|size| ["--cell-size".into(), size.to_string().into()]);
        [path, form, cell_size].into_iter().flatten().flatten().collect()
    }
}

/// Beyond a wall lies the background. If that flashes, the generation that a run has reached decides the next step.
fn flashing_note(pattern: &Pattern, format: Format) -> Option<String> {
    let is_lit = pattern.rule().background(pattern.generation()) != pattern.rule().background(0);
    (is_lit && format == Format::Json && pattern.topology().edges() == Some(Edges::Dead)).then(|| {
        "in this odd generation the walls are alive, which json cannot hold; to go on from here, use rle or mc".into()
    })
}

fn describe(shrinkage: Shrinkage) -> String {
    match shrinkage {
        Shrinkage::CellSize(pixels) => format!("the picture is scaled down to a cell size of {pixels}"),
        Shrinkage::Zoom(zoom) => {
            format!(
                "the picture is scaled down: a dot stands for {0} x {0} cells",
                brief(&(Int::from(1) << zoom))
            )
        }
    }
}
