//! Every number that the pilot goes by. They trade speed only, and never change a result.
//!
//! The costs are timings of the engines on soups. The shares were chosen so that `auto` stays close to the best forced
//! engine on Golly's collection.

/// Shorter stretches than this measure only noise.
pub(super) const MOMENT_SECONDS: f64 = 1e-3;

/// What a square of 32×32 costs.
pub(super) struct SquareCosts {
    /// A generation in tiles, while it is busy.
    pub(super) brute_force: f64,
    /// The same where the cells are scattered, so that each square keeps several tiles busy.
    pub(super) scattered: f64,
    /// A generation in HashLife, if the square is new to it.
    pub(super) hashlife: f64,
    /// Moving it to another engine.
    pub(super) hand_over: f64,
    /// Moving it from a tree into tiles, with the empty ones around it.
    pub(super) unpacking: f64,
}

pub(super) const SECONDS_A_SQUARE: SquareCosts =
    SquareCosts { brute_force: 8e-9, scattered: 20e-9, hashlife: 25e-9, hand_over: 0.5e-6, unpacking: 2e-6 };

/// The choice between a board and tiles.
pub(super) struct BruteForceTuning {
    /// Each review comes when the run has lasted this many times as long as at the one before.
    pub(super) review_spacing: f64,
    /// A board takes over while it has at most this many cells for each busy one.
    pub(super) cells_to_take_board: f64,
    /// A board that is running is kept up to this many cells for each busy one. The gap stops dithering.
    pub(super) cells_to_keep_board: f64,
    /// The share of a board's lead that is left under an irregular rule, whose circuit is most of the work in both.
    pub(super) irregular_lead: f64,
    /// A grid of up to this many cells is always given a board.
    pub(super) small_grid: f64,
    /// At an edge HashLife takes single steps, which a board outruns with up to this many cells for each inhabited one.
    pub(super) cells_to_beat_single_steps: f64,
    /// A board is only fast over this many generations at a time, whereas tiles are as fast one by one. After this
    /// many shorter calls in a row, tiles are preferred.
    pub(super) small_step: f64,
}

pub(super) const BRUTE_FORCE: BruteForceTuning = BruteForceTuning {
    review_spacing: 1.25,
    cells_to_take_board: 2.0,
    cells_to_keep_board: 2.6,
    irregular_lead: 0.6,
    small_grid: (1 << 22) as f64,
    cells_to_beat_single_steps: 256.0,
    small_step: 8.0,
};

/// How long HashLife may be tried for.
pub(super) struct Allowance {
    /// The share that it gets of the time that the whole run is expected to take.
    pub(super) share_of_run: f64,
    /// The most seconds that it gets at the start of a run.
    pub(super) seconds: f64,
    /// That limit rises by this many times the seconds spent so far.
    pub(super) times_spent: f64,
}

/// When HashLife is given a stint in charge.
pub(super) struct StintTuning {
    pub(super) sparse_plane: Allowance,
    /// HashLife does badly on crowded cells unless it does well at once.
    pub(super) crowded_plane: Allowance,
    /// A board may be about to find a cycle.
    pub(super) grid: Allowance,
    /// With less than this to go, brute force finishes before HashLife would have warmed up.
    pub(super) short_run_seconds: f64,
    /// The same where HashLife is likely to do well: for a pattern that grows steadily, or under a costly rule.
    pub(super) short_promising_run_seconds: f64,
    /// HashLife needs long steps, so with fewer generations to go it is not tried.
    pub(super) fewest_generations: f64,
    /// A stint lasts at least this many times as long as moving the cells.
    pub(super) times_hand_over: f64,
    /// A stint lasts at least this many times as long as the one before, which was evidently too short.
    pub(super) times_last_stint: f64,
    /// A pattern is burning out if it is below this share of what it was when the run was half as old.
    pub(super) fading_below: f64,
    /// A pattern grows steadily if it has this many times the squares that it began with,
    pub(super) grown_above: f64,
    /// and has lately gained them at this share of its earlier rate.
    pub(super) steady_above: f64,
    /// An engine is still speeding up if a call is this many times as fast as the one before.
    pub(super) rising_above: f64,
}

pub(super) const STINT: StintTuning = StintTuning {
    sparse_plane: Allowance { share_of_run: 0.3, seconds: 0.25, times_spent: 2.0 },
    crowded_plane: Allowance { share_of_run: 0.04, seconds: 0.1, times_spent: 0.5 },
    grid: Allowance { share_of_run: 0.04, seconds: 0.0, times_spent: 0.1 },
    short_run_seconds: 20e-3,
    short_promising_run_seconds: 6e-3,
    fewest_generations: 256.0,
    times_hand_over: 8.0,
    times_last_stint: 2.0,
    fading_below: 0.9,
    grown_above: 1.5,
    steady_above: 0.6,
    rising_above: 1.4,
};

/// When brute force is timed against HashLife, on a copy of the cells.
pub(super) struct TrialTuning {
    /// The wait for the next review, as a share of HashLife's time in charge.
    pub(super) review_wait: f64,
    /// Reviews also wait until a trial could be afforded, but for at most these seconds more than the time in charge,
    /// since the pattern may shrink.
    pub(super) longest_wait: f64,
    /// How many times as fast the challenger must be.
    pub(super) lead: f64,
    /// The end is out of sight if it is this many times as far off as the time so far, or as a second.
    pub(super) out_of_sight: f64,
    /// The lead that is needed when the end is out of sight, since only HashLife can speed up enough to get there.
    pub(super) lead_out_of_sight: f64,
    /// Most squares may be asleep, so tiles can be up to this many times as fast as their number suggests.
    pub(super) most_gain_from_sleep: f64,
    /// A trial runs for this many times as long as moving the cells.
    pub(super) times_hand_over: f64,
    /// No trial is held that would take more than this share of HashLife's time in charge, or of its time to come.
    pub(super) most_share: f64,
    /// A trial ends early once the challenger is this many times as fast as it has to be.
    pub(super) clear_win: f64,
}

pub(super) const TRIAL: TrialTuning = TrialTuning {
    review_wait: 0.5,
    longest_wait: 2.0,
    lead: 1.3,
    out_of_sight: 100.0,
    lead_out_of_sight: 4.0,
    most_gain_from_sleep: 16.0,
    times_hand_over: 2.0,
    most_share: 0.25,
    clear_win: 2.0,
};

/// When StreamLife takes over from HashLife. The shares are from the Demonoids, Gemini and `twinprimes`.
pub(super) struct StreamsTuning {
    /// An engine has been in charge this long before it is judged. A survey takes about a millisecond.
    pub(super) first_look_seconds: f64,
    /// The wait for the next survey, as a share of HashLife's time in charge.
    pub(super) survey_wait: f64,
    /// The share of opposing streams in a survey at which StreamLife starts to gain.
    pub(super) even_share: f64,
    /// What starting afresh costs, as a share of HashLife's time in charge.
    pub(super) cold_start: f64,
    /// StreamLife is not judged before it has run this many times as long as HashLife had,
    pub(super) warm_up: f64,
    /// and taken this many steps, since the first few sort the cells into layers.
    pub(super) warm_up_steps: u64,
    /// It has then lost if it has less than this share of HashLife's rate.
    pub(super) losing_below: f64,
    /// A loss stands until the run is this many times as old.
    pub(super) wait_after_loss: f64,
}

pub(super) const STREAMS: StreamsTuning = StreamsTuning {
    first_look_seconds: 15e-3,
    survey_wait: 0.3,
    even_share: 0.25,
    cold_start: 0.8,
    warm_up: 2.0,
    warm_up_steps: 4,
    losing_below: 0.7,
    wait_after_loss: 6.0,
};
