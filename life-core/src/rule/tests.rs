use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::Topology;

const LIFE_AS_MAP: &str =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

fn rule(text: &str) -> Rule {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn life_has_many_spellings() {
    let spellings = "B3/S23|b3/s23|B3S23|S23/B3|s23b3|B3_S23| B3 / S23 |23/3|3/S23|23/B3|B3/23|S23/3|B33/S32|\
                     Life|LIFE|Conway's Life|conway’s life|B3aceijknqry/S23";
    for text in spellings.split('|').chain([LIFE_AS_MAP, &format!("{LIFE_AS_MAP}==")]) {
        assert_eq!(rule(text), Rule::LIFE, "{text}");
    }
}

#[test]
fn rules_are_written_as_golly_writes_them() {
    for (written, canonical) in [
        ("/2", "B2/S"),
        ("B234", "B234/S"),
        ("bs23", "B/S23"),
        ("/", "B/S"),
        ("34/2h", "B2/S34H"),
        ("b13/s0v", "B13/S0V"),
        ("B0/S8", "B0/S8"),
        ("day & night", "B3678/S34678"),
        ("B2ceikn/S12", "B2-a/S12"),
        ("B3_S23-a4ie6", "B3/S23-a4ei6"),
        ("B2A2c/S", "B2ac/S"),
        ("B1-c/S08", "B1e/S08"),
        ("B4-qrtwyz/S", "B4aceijkn/S"),
        ("B4aceijknq/S", "B4-rtwyz/S"),
        ("B2-aceikn/S", "B/S"),
    ] {
        assert_eq!(rule(written).to_string(), canonical);
    }
}

#[test]
fn a_rule_is_written_in_the_simplest_notation_that_holds_it() {
    assert_eq!(rule("B/S01234V").to_string(), "B/S012345678");
    assert_eq!(rule("B4e5c6c7c8/S").to_string(), "B4e5c6c7c8/S");
    assert_eq!(rule("B4e5c6cn7c8/S").to_string(), "B4/SV");
}

#[test]
fn every_name_is_of_a_rule_in_canonical_form() {
    for (name, notation) in names::NAMES {
        assert_eq!(rule(name).to_string(), *notation);
    }
}

#[test]
fn v_and_h_count_only_their_own_neighbours() {
    let births = |text| (0..9).map(|bit| usize::from(rule(text).next(1 << bit)) << bit).sum::<usize>();
    assert_eq!(births("B1/SV"), 0b010_101_010);
    assert_eq!(births("B1/SH"), 0b110_101_011);
}

#[test]
fn a_short_map_reads_its_cells_in_the_same_order() {
    assert_eq!(rule("MAPAAD//w"), Rule::from_fn(|cells| cells & 0b010_000_000 != 0));
    assert_eq!(rule("MAPVVVVVQ=="), Rule::from_fn(|cells| cells & 0b000_000_010 != 0));
    assert_eq!(rule("MAPAAAAAAAAAAD//////////w"), Rule::from_fn(|cells| cells & 0b100_000_000 != 0));
}

#[test]
fn each_letter_covers_as_many_placings_as_hensel_gives_it() {
    let sizes = "1c4 1e4 2a8 2c4 2e4 2i2 2k8 2n2 3a4 3c4 3e4 3i4 3j8 3k4 3n8 3q8 3r8 3y4 4a8 4c1 4e1 4i4 4j8 4k8 \
                 4n8 4q4 4r8 4t4 4w4 4y8 4z4 5a4 5c4 5e4 5i4 5j8 5k4 5n8 5q8 5r8 5y4 6a8 6c4 6e4 6i2 6k8 6n2 7c4 7e4";
    for (class, size) in sizes.split(' ').map(|entry| entry.split_at(2)) {
        let births = rule(&format!("B{class}/S"));
        assert_eq!((0..NEIGHBOURHOODS).filter(|&cells| births.next(cells)).count().to_string(), size);
    }
    assert!(rule("B3j/S").next(0b001_001_010) && rule("B/S5y").next(0b110_011_110));
}

#[test]
fn a_malformed_rule_has_its_offending_part_pointed_out() {
    for (text, part, message) in [
        ("", "", "expected a rule such as `B3/S23`"),
        (" B9/S23", "9", "`B9` is impossible: a cell has 8 neighbours"),
        ("B2/S5V", "5", "`S5` is impossible: a cell has 4 neighbours"),
        ("23", "", "expected `/` between survivals and births, as in `23/3`"),
        ("B3/B23", "B", "unexpected `B`; expected a rule such as `B3/S23`"),
        ("B3/S23 é", "é", "unexpected `é`; expected a rule such as `B3/S23`"),
        ("B3V/S2", "V", "unexpected `V`; expected a rule such as `B3/S23`"),
        ("B2aq/S", "q", "`q` cannot follow 2, which takes `aceikn`"),
        ("B3/S8c", "c", "`c` cannot follow 8, which takes no letters"),
        ("B3-/S23", "/", "unexpected `/`; expected letters after `-`"),
        ("B2-a2c/S", "2c", "`B2` is given twice"),
        ("B2o/S2m34H", "o", "letters are not supported in `V` and `H` rules"),
        ("MAPAAAA", "AAAA", "`MAP` takes 86, 22 or 6 characters, not 4"),
        ("MAPAAéAA", "é", "`é` is not a base64 character"),
        ("HihgLife", "HihgLife", "no rule is called `HihgLife`; did you mean `HighLife`?"),
        ("x\x1b[2J", "x\x1b[2J", "`x\\u{1b}[2J` is not a known name, and rule tables are not supported"),
        ("Life:T8,y", "y", "unexpected `y`; expected a number of cells"),
        ("Life:T8", ":T8", "`:T8` names a grid, which is no part of a `Rule`"),
    ] {
        let error = text.parse::<Rule>().unwrap_err();
        assert_eq!((&text[error.span()], error.to_string().as_str()), (part, message));
    }
}

#[test]
fn other_families_are_refused_by_name() {
    for (family, texts) in [
        ("Generations", "345/2/4 /2/3 B2/S345/C4 g4b2s345 12/34/3H 345/3/6:T9,9 BriansBrain MAPAAD//w/3"),
        ("Larger than Life", "R5,C0,M1,S34..58,B34..45,NM:T400,400 r5b34t45s33t57 5,34,45,34,58"),
        ("one-dimensional", "W30 w22 Rule110"),
        ("rule tables", "WireWorld Banks-I BBM-Margolus-emulated SDSR-Loop Worm-1040512 LifeOnTheEdge JvN29"),
    ] {
        for text in texts.split(' ') {
            let message = parse_rule(text).unwrap_err().to_string();
            assert!(
                message.contains(family) && message.contains(text.split(':').next().unwrap()),
                "{message}"
            );
        }
    }
}

#[test]
fn a_suffix_that_names_the_plane_is_still_a_suffix() {
    assert_eq!(parse_rule("Life:T0,0"), Ok((Rule::LIFE, Some(Topology::PLANE))));
}

#[test]
fn symmetries_follow_the_table() {
    let symmetries = |rule: Rule| Vec::from_iter(Symmetry::ALL.into_iter().filter(|&s| rule.has_symmetry(s)));
    use Symmetry::*;
    assert_eq!(symmetries(rule("B2-a/S12")), Symmetry::ALL);
    assert_eq!(symmetries(rule("B2/S34H")), [Identity, RotateHalf, Transpose, AntiTranspose]);
    assert_eq!(symmetries(Rule::from_fn(|cells| cells == 0b010_000_000)), [Identity, FlipLeftRight]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn plain_rules_keep_their_text(text in "B0?1?2?3?4?5?6?7?8?/S0?1?2?3?4?5?6?7?8?") {
        prop_assert_eq!(rule(&text).to_string(), text);
    }

    #[test]
    fn v_and_h_rules_keep_their_text(text in "B0?13?4?/S0?1?2?3?4?V|B0?13?4?5?6?/S0?1?2?3?4?5?6?H") {
        prop_assert_eq!(rule(&text).to_string(), text);
    }

    #[test]
    fn isotropic_rules_survive_hensels_notation(table: [u64; 8]) {
        let least = |cells| Symmetry::ALL.map(|symmetry| transformed(cells, symmetry)).into_iter().min();
        let isotropic = Rule::from_fn(|cells| Rule::from_table(table).next(least(cells).unwrap()));
        prop_assert!(isotropic.to_string().starts_with('B'));
        prop_assert_eq!(rule(&isotropic.to_string()), isotropic);
    }

    #[test]
    fn any_table_survives_map(table: [u64; 8]) {
        prop_assert_eq!(rule(&Rule::from_table(table).to_string()).table(), table);
    }

    #[test]
    fn grids_survive_their_suffix(
        suffix in r":([PT][0-9]{1,3},[0-9]{1,3}|T[1-9][-+][0-9]{2},7|K[1-9]\*[-+][0-9],5|K4,[1-9]\*\+1|[KCS][1-9])"
    ) {
        let grid: Topology = suffix.parse().unwrap();
        prop_assert_eq!(grid.to_string().parse(), Ok(grid));
    }

    #[test]
    fn any_text_gives_a_rule_or_a_span_within_it(text in "(MAP|B|S|)[-+*/_:, =0-9BSVHTKacekzé€]{0,12}") {
        match parse_rule(&text) {
            Ok((parsed, _)) => prop_assert_eq!(rule(&parsed.to_string()), parsed),
            Err(error) => prop_assert!(text.get(error.span()).is_some()),
        }
    }
}
