//! The rules that people know by name.

/// Each name with its rule.
pub(super) const NAMES: &[(&str, &str)] = &[
    ("Life", "B3/S23"),
    ("Conway", "B3/S23"),
    ("Conway's Life", "B3/S23"),
    ("Game of Life", "B3/S23"),
    ("Conway's Game of Life", "B3/S23"),
    ("2x2", "B36/S125"),
    ("34 Life", "B34/S34"),
    ("Amoeba", "B357/S1358"),
    ("Anneal", "B4678/S35678"),
    ("AntiLife", "B0123478/S01234678"),
    ("Assimilation", "B345/S4567"),
    ("Coagulations", "B378/S235678"),
    ("Coral", "B3/S45678"),
    ("Day & Night", "B3678/S34678"),
    ("Day and Night", "B3678/S34678"),
    ("Diamoeba", "B35678/S5678"),
    ("DryLife", "B37/S23"),
    ("EightLife", "B3/S238"),
    ("Flock", "B3/S12"),
    ("Fredkin", "B1357/S02468"),
    ("Gnarl", "B1/S1"),
    ("HighLife", "B36/S23"),
    ("HoneyLife", "B38/S238"),
    ("Just Friends", "B2-a/S12"),
    ("Life without Death", "B3/S012345678"),
    ("Live Free or Die", "B2/S0"),
    ("Long Life", "B345/S5"),
    ("Maze", "B3/S12345"),
    ("Mazectric", "B3/S1234"),
    ("Morley", "B368/S245"),
    ("Move", "B368/S245"),
    ("Pedestrian Life", "B38/S23"),
    ("Pseudo Life", "B357/S238"),
    ("Replicator", "B1357/S1357"),
    ("Seeds", "B2/S"),
    ("Serviettes", "B234/S"),
    ("Stains", "B3678/S235678"),
    ("tlife", "B3/S2-i34q"),
    ("Vote", "B5678/S45678"),
    ("Walled Cities", "B45678/S2345"),
];

/// A name without its case, and without the spaces and punctuation that only part or quote its words. Other signs stay:
/// `Conway++` and `Life-` are other rules' names.
pub(super) fn key(name: &str) -> String {
    let words = name.trim_end_matches('-');
    let marks = words.chars().filter(|&mark| !mark.is_whitespace() && !"-_&'’\"`.;".contains(mark));
    marks.map(|mark| mark.to_ascii_lowercase()).chain(name[words.len()..].chars()).collect()
}

/// The notation of the rule called `name`.
pub(super) fn look_up(name: &str) -> Option<&'static str> {
    let wanted = key(name);
    NAMES.iter().find(|(known, _)| key(known) == wanted).map(|&(_, notation)| notation)
}

/// The name that `typed` is a slip or two away from.
pub(super) fn suggest(typed: &str) -> Option<&'static str> {
    let typed = key(typed);
    let close = NAMES.iter().filter_map(|&(name, _)| {
        let known = key(name);
        let allowed = known.len() / 4;
        let slips =
            (known.len().abs_diff(typed.len()) <= allowed).then(|| strsim::osa_distance(&known, &typed))?;
        (slips <= allowed).then_some((slips, name))
    });
    close.min_by_key(|&(slips, _)| slips).map(|(_, name)| name)
}
