//! The entries: still lifes, oscillators, spaceships, guns, and patterns that take long to settle or never do.

use super::Behaviour::{Dies, Grows, Gun, Oscillator, Settles, Spaceship, StillLife};
use super::{Behaviour, Entry};

const fn entry(
    name: &'static str,
    behaviour: Behaviour,
    apgcode: Option<&'static str>,
    drawing: &'static str,
) -> Entry {
    Entry { name, title: name, behaviour, apgcode, drawing }
}

impl Entry {
    const fn titled(self, title: &'static str) -> Self {
        Self { title, ..self }
    }
}

#[rustfmt::skip]
pub(super) static ENTRIES: &[Entry] = &[
    entry("block", StillLife, Some("xs4_33"), "
        OO
        OO
    "),
    entry("beehive", StillLife, Some("xs6_696"), "
        .OO.
        O..O
        .OO.
    "),
    entry("loaf", StillLife, Some("xs7_2596"), "
        .OO.
        O..O
        .O.O
        ..O.
    "),
    entry("boat", StillLife, Some("xs5_253"), "
        OO.
        O.O
        .O.
    "),
    entry("ship", StillLife, Some("xs6_356"), "
        OO.
        O.O
        .OO
    "),
    entry("tub", StillLife, Some("xs4_252"), "
        .O.
        O.O
        .O.
    "),
    entry("pond", StillLife, Some("xs8_6996"), "
        .OO.
        O..O
        O..O
        .OO.
    "),
    entry("eater", StillLife, Some("xs7_178c"), "
        OO..
        O.O.
        ..O.
        ..OO
    ").titled("eater 1"),
    entry("barge", StillLife, Some("xs6_25a4"), "
        .O..
        O.O.
        .O.O
        ..O.
    "),
    entry("aircraft-carrier", StillLife, Some("xs6_39c"), "
        OO.
        O..
        ..O
        .OO
    ").titled("aircraft carrier"),
    entry("snake", StillLife, Some("xs6_bd"), "
        OO
        O.
        .O
        OO
    "),
    entry("long-boat", StillLife, Some("xs7_25ac"), "
        .O..
        O.O.
        .O.O
        ..OO
    ").titled("long boat"),
    entry("long-snake", StillLife, Some("xs7_3lo"), "
        OO.
        O..
        .O.
        ..O
        .OO
    ").titled("long snake"),
    entry("mango", StillLife, Some("xs8_69ic"), "
        .O..
        O.O.
        O..O
        .O.O
        ..O.
    "),
    entry("long-barge", StillLife, Some("xs8_25ak8"), "
        .O...
        O.O..
        .O.O.
        ..O.O
        ...O.
    ").titled("long barge"),
    entry("long-ship", StillLife, Some("xs8_35ac"), "
        OO..
        O.O.
        .O.O
        ..OO
    ").titled("long ship"),
    entry("shillelagh", StillLife, Some("xs8_3pm"), "
        OO.
        O.O
        ..O
        .O.
        .OO
    "),
    entry("tub-with-tail", StillLife, Some("xs8_178k8"), "
        OO...
        .O...
        .O.O.
        ..O.O
        ...O.
    ").titled("tub with tail"),
    entry("canoe", StillLife, Some("xs8_312ko"), "
        OO...
        O.O..
        ...O.
        ....O
        ...OO
    "),
    entry("integral-sign", StillLife, Some("xs9_31ego"), "
        OO...
        O.O..
        ..O..
        ..O.O
        ...OO
    ").titled("integral sign"),
    entry("hat", StillLife, Some("xs9_4aar"), "
        ...O
        .OOO
        O...
        .OOO
        ...O
    "),
    entry("boat-tie", StillLife, Some("xs10_g8o652z01"), "
        ....O.
        ...O.O
        ...OO.
        .OO...
        O.O...
        .O....
    "),
    entry("ship-tie", StillLife, Some("xs12_g8o653z11"), "
        ....OO
        ...O.O
        ...OO.
        .OO...
        O.O...
        OO....
    "),
    entry("half-bakery", StillLife, Some("xs14_g88m952z121"), "
        ....OO.
        ...O..O
        ...O.O.
        .OO.O..
        O..O...
        O.O....
        .O.....
    "),
    entry("paperclip", StillLife, Some("xs14_69bqic"), "
        .OO...
        O.OOO.
        O....O
        .OOO.O
        ...OO.
    "),
    entry("bipond", StillLife, Some("xs16_g88m996z1221"), "
        ....OO.
        ...O..O
        ...O..O
        .OO.OO.
        O..O...
        O..O...
        .OO....
    "),
    entry("blinker", Oscillator { period: 2 }, Some("xp2_7"), "
        OOO
    "),
    entry("toad", Oscillator { period: 2 }, Some("xp2_7e"), "
        .OOO
        OOO.
    "),
    entry("beacon", Oscillator { period: 2 }, Some("xp2_318c"), "
        OO..
        OO..
        ..OO
        ..OO
    "),
    entry("clock", Oscillator { period: 2 }, Some("xp2_2a54"), "
        ..O.
        O.O.
        .O.O
        .O..
    "),
    entry("pulsar", Oscillator { period: 3 }, Some("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"), "
        ..OOO...OOO..
        .............
        O....O.O....O
        O....O.O....O
        O....O.O....O
        ..OOO...OOO..
        .............
        ..OOO...OOO..
        O....O.O....O
        O....O.O....O
        O....O.O....O
        .............
        ..OOO...OOO..
    "),
    entry("octagon", Oscillator { period: 5 }, Some("xp5_idiidiz01w1"), "
        ...OO...
        ..O..O..
        .O....O.
        O......O
        O......O
        .O....O.
        ..O..O..
        ...OO...
    ").titled("octagon 2"),
    entry("figure-eight", Oscillator { period: 8 }, Some("xp8_gk2gb3z11"), "
        OOO...
        OOO...
        OOO...
        ...OOO
        ...OOO
        ...OOO
    ").titled("figure eight"),
    entry("galaxy", Oscillator { period: 8 }, Some("xp8_4b23021eaz57840c4d2"), "
        OOOOOO.OO
        OOOOOO.OO
        .......OO
        OO.....OO
        OO.....OO
        OO.....OO
        OO.......
        OO.OOOOOO
        OO.OOOOOO
    ").titled("Kok's galaxy"),
    entry("pentadecathlon", Oscillator { period: 15 }, Some("xp15_4r4z4r4"), "
        ..O....O..
        OO.OOOO.OO
        ..O....O..
    "),
    entry("queen-bee-shuttle", Oscillator { period: 30 }, Some("xp30_w33z8kqrqk8zzzw33"), "
        .........O............
        .......O.O............
        ......O.O.............
        OO...O..O...........OO
        OO....O.O...........OO
        .......O.O............
        .........O............
    ").titled("queen bee shuttle"),
    entry("glider", Spaceship { period: 4, dx: 1, dy: 1 }, Some("xq4_153"), "
        .O.
        ..O
        OOO
    "),
    entry("lwss", Spaceship { period: 4, dx: -2, dy: 0 }, Some("xq4_6frc"), "
        .O..O
        O....
        O...O
        OOOO.
    ").titled("lightweight spaceship"),
    entry("mwss", Spaceship { period: 4, dx: -2, dy: 0 }, Some("xq4_27dee6"), "
        ...O..
        .O...O
        O.....
        O....O
        OOOOO.
    ").titled("middleweight spaceship"),
    entry("hwss", Spaceship { period: 4, dx: -2, dy: 0 }, Some("xq4_27deee6"), "
        ...OO..
        .O....O
        O......
        O.....O
        OOOOOO.
    ").titled("heavyweight spaceship"),
    entry("loafer", Spaceship { period: 7, dx: -1, dy: 0 }, Some("xq7_3nw17862z6952"), "
        .OO..O.OO
        O..O..OO.
        .O.O.....
        ..O......
        ........O
        ......OOO
        .....O...
        ......O..
        .......OO
    "),
    entry("copperhead", Spaceship { period: 10, dx: 0, dy: -1 }, Some("xq10_o5995ozes88sezw33"), "
        .OO..OO.
        ...OO...
        ...OO...
        O.O..O.O
        O......O
        ........
        O......O
        .OO..OO.
        ..OOOO..
        ........
        ...OO...
        ...OO...
    "),
    entry("gosper-gun", Gun { period: 30 }, None, "
        ........................O...........
        ......................O.O...........
        ............OO......OO............OO
        ...........O...O....OO............OO
        OO........O.....O...OO..............
        OO........O...O.OO....O.O...........
        ..........O.....O.......O...........
        ...........O...O....................
        ............OO......................
    ").titled("Gosper glider gun"),
    entry("simkin-gun", Gun { period: 120 }, None, "
        OO.....OO........................
        OO.....OO........................
        .................................
        ....OO...........................
        ....OO...........................
        .................................
        .................................
        .................................
        .................................
        ......................OO.OO......
        .....................O.....O.....
        .....................O......O..OO
        .....................OOO...O...OO
        ..........................O......
        .................................
        .................................
        .................................
        ....................OO...........
        ....................O............
        .....................OOO.........
        .......................O.........
    ").titled("Simkin glider gun"),
    entry("diehard", Dies { generation: 130 }, None, "
        ......O.
        OO......
        .O...OOO
    "),
    entry("pi-heptomino", Settles { generation: 173, population: 55 }, None, "
        OOO
        O.O
        O.O
    "),
    entry("b-heptomino", Settles { generation: 148, population: 28 }, None, "
        O.OO
        OOO.
        .O..
    ").titled("B-heptomino"),
    entry("r-pentomino", Settles { generation: 1103, population: 116 }, None, "
        .OO
        OO.
        .O.
    ").titled("R-pentomino"),
    entry("acorn", Settles { generation: 5206, population: 633 }, None, "
        .O.....
        ...O...
        OO..OOO
    "),
    entry("block-layer", Grows { period: 288, cells: 32 }, None, "
        OOO.O
        O....
        ...OO
        .OO.O
        O.O.O
    ").titled("block layer"),
];
