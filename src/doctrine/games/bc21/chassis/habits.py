"""The numbers that the standard chassis plays by, and that no knob sets."""

from dataclasses import dataclass
from typing import Final, final

from mypy_extensions import i64


@final
@dataclass(frozen=True, eq=False, repr=False)  # those two would slow every start
class Habits:
    """The defaults are edition v1, and never change. A distance is in steps unless it says so.

    A period, a divisor or a "one in" is at least 1. knobs.py quotes some of these numbers.
    """

    # Shares of builds
    opening_rounds: i64 = 150  # rounds for which the opening's shares hold
    spam_slanderer_percent: i64 = 35  # of builds in the opening muck_spam
    spam_muckraker_percent: i64 = 46  # of builds in the opening muck_spam
    turtle_slanderer_percent: i64 = 55  # of builds in the opening slanderer_turtle
    turtle_muckraker_percent: i64 = 22  # of builds in the opening slanderer_turtle
    balanced_slanderer_percent: i64 = 45  # of builds in the opening balanced
    balanced_muckraker_percent: i64 = 35  # of builds in the opening balanced
    late_slanderer_divisor: i64 = 3  # divides their share once compounding stops
    credit_limit: i64 = 200  # the most that a kind is owed, in percent of a build
    muckraker_overdraft: i64 = 100  # percent of a build beyond their share; at most credit_limit

    # Each politician_size_curve. A strike is one attacker that can take a Center alone.
    cheap_first_guard: i64 = 14  # influence of a guard at first
    cheap_last_guard: i64 = 16  # influence of a guard at most
    cheap_attacker_percent: i64 = 15  # of the funds, for an attacker
    cheap_strike_percent: i64 = 66  # of the funds at most, for a strike
    ramp_first_guard: i64 = 16  # influence
    ramp_last_guard: i64 = 30  # influence
    ramp_attacker_percent: i64 = 45  # of the funds
    ramp_strike_percent: i64 = 66  # of the funds
    fat_first_guard: i64 = 16  # influence
    fat_last_guard: i64 = 40  # influence
    fat_attacker_percent: i64 = 75  # of the funds
    fat_strike_percent: i64 = 95  # of the funds

    # Each flank_policy
    screen_large_one_in: i64 = 1  # a rich Center makes one muckraker in this many large
    screen_call_out: i64 = 12  # steps from which a guard answers a call
    screen_spare_guards: i64 = 4  # guards that a threatened Center wants beyond one a muckraker
    hunt_large_one_in: i64 = 4  # muckrakers
    hunt_call_out: i64 = 6  # steps
    hunt_spare_guards: i64 = 0  # guards
    flank_large_one_in: i64 = 2  # muckrakers
    flank_call_out: i64 = 6  # steps
    flank_spare_guards: i64 = 0  # guards

    # What a Center builds
    largest_slanderer: i64 = 949  # influence; a larger one returns less than a third on top
    guard_growth_rounds: i64 = 40  # rounds in which new guards grow by 1 influence
    idle_funds: i64 = 2000  # influence above which a guard gets a share of the funds
    idle_guard_percent: i64 = 10  # that share
    smallest_attacker: i64 = 70  # influence
    base_guards: i64 = 2  # guards in sight above which every politician may be an attacker
    guard_cover_percent: i64 = 50  # more such guards, for 100 slanderers in sight
    attacker_one_in: i64 = 2  # with fewer guards, one politician in this many still may
    large_muckraker_funds: i64 = 600  # influence from which a Center makes some muckrakers large
    large_muckraker_percent: i64 = 25  # of the funds, for one of those
    largest_muckraker: i64 = 2000  # influence
    scout_turn: i64 = 3  # eighths of a turn from one muckraker to the next; odd, to cover all

    # A Center's defence
    alarm_distance: i64 = 7  # steps within which a reported muckraker threatens a Center
    alarm_rounds: i64 = 2  # rounds for which it does
    facing_rounds: i64 = 20  # rounds for which builds face the last threat
    defender_margin: i64 = 2  # influence beyond what kills the muckraker
    large_defender_factor: i64 = 2  # times that size, if it is more than a guard's
    answer_rounds: i64 = 14  # rounds that such a defender needs to wake and reach the muckraker
    assailant_conviction: i64 = 70  # conviction above which a rival politician is blocked
    block_corner_penalty: i64 = 3  # squared distance, so that a blocker prefers a side

    # Taking Centers
    backyard: i64 = 10  # steps within which even defend_home seeks a neutral Center
    slanderers_before_expanding: i64 = 2  # slanderers that a Center builds first
    neutral_step_cost: i64 = 8  # influence that a step counts for, in choosing a neutral Center
    nest_egg: i64 = 25  # influence that a neutral Center is left with, at least
    extra_nest_egg_percent: i64 = 50  # of the funds left over, which go with it too
    largest_extra_nest_egg: i64 = 130  # influence
    strike_margin: i64 = 150  # influence beyond a rival Center's conviction
    strike_margin_divisor: i64 = 3  # and more: that conviction divided by this
    errand_rounds: i64 = 30  # rounds before a second politician is sent to a Center
    errand_rounds_per_step: i64 = 3  # more, for each step of the way

    # Bidding
    first_bid_round: i64 = 40  # before this round, influence compounds too well to spend
    first_escalating_round: i64 = 300  # the same, for escalate_when_ahead
    first_bid_game_percent: i64 = 25  # of the round limit, by which bids start anyway
    fixed_bid: i64 = 3  # influence
    base_bid_limit: i64 = 2  # influence that a Center may bid, beyond a share of its funds
    poor_funds: i64 = 150  # influence below which it adds no share
    first_bid_percent: i64 = 2  # that share at the start
    bid_percent_growth: i64 = 8  # percent more by the last round
    urgent_rounds: i64 = 100  # votes are urgent with fewer rounds left
    urgent_rounds_percent: i64 = 150  # or with fewer than this percent of the votes needed
    urgent_bid_factor: i64 = 2  # times the share, when votes are urgent
    escalating_funds: i64 = 1500  # influence above which a Center escalates even when behind
    escalating_bid_percent: i64 = 20  # of the funds at most, when it escalates
    waiting_bid: i64 = 1  # influence at most, when it does not
    price_fall_percent: i64 = 10  # of the expected price, after a vote is won
    price_cap_factor: i64 = 2  # times the winning bid: the most that is then expected
    price_rise_divisor: i64 = 3  # after a loss, the price rises by itself divided by this
    small_bid: i64 = 2  # influence; a larger bid that is below the price is only a probe
    probe_period: i64 = 4  # rounds between probes

    # News. A memory in rounds must stay below 1000, which atlas.LONG_AGO stands for.
    report_rounds: i64 = 8  # rounds that a report stays up, so that a Center's polling meets it
    polls: i64 = 32  # flags that a Center reads in a turn, however large the army is
    census_period: i64 = 4  # rounds between a resting Center's looks at its own team
    passer_by_one_in: i64 = 4  # in a look, it reads the flag of one robot in this many
    threat_report_distance: i64 = 12  # steps from home within which a unit reports a muckraker
    threat_heed_distance: i64 = 12  # steps within which a Center takes up such a report
    nearest_threat_rounds: i64 = 3  # rounds for which a threat outranks a farther one
    threat_broadcast_rounds: i64 = 2  # rounds for which a Center passes on a threat
    prey_broadcast_rounds: i64 = 8  # rounds for which it passes on a rival slanderer
    prey_broadcast_period: i64 = 8  # rounds between such flags; even and at least 4
    owner_trust_rounds: i64 = 25  # rounds for which news of an owner outweighs hearsay
    center_refresh_rounds: i64 = 40  # rounds after which a Center's conviction is news again
    homeless_look_period: i64 = 8  # rounds between a unit's looks for a new home

    # Slanderers. A spacing is 1 for a post on every second tile, or 2 for every fourth.
    shelter_distance: i64 = 3  # steps behind home
    shelter_spacing: i64 = 1  # 1 or 2
    shelter_clearance: i64 = 4  # squared distance from home, at least
    danger_rounds: i64 = 40  # rounds for which the last threat decides where behind is
    scare_distance: i64 = 50  # squared distance within which a reported muckraker is fled from
    scare_rounds: i64 = 5  # rounds for which it is

    # Guards
    watch_rounds: i64 = 300  # rounds after which a guard joins the attack
    large_guard: i64 = 100  # conviction above which it joins sooner
    large_watch_rounds: i64 = 60  # rounds after which that one does
    nearest_post: i64 = 5  # steps from home
    post_rings: i64 = 3  # distances that posts are drawn from at first; at least 1
    post_ring_rounds: i64 = 150  # rounds in which one more is added
    extra_post_rings: i64 = 3  # the most that are added
    post_spread: i64 = 2  # eighths of a turn to either side of the way to the rival
    all_round_guard_one_in: i64 = 4  # one guard in this many stands on any side
    guard_spacing: i64 = 2  # 1 or 2, as for slanderers
    guard_clearance: i64 = 18  # squared distance from home, at least
    call_rounds: i64 = 4  # rounds for which a reported muckraker calls guards
    responder_one_in: i64 = 2  # one guard in this many answers a call
    outmatched_factor: i64 = 3  # times its conviction: the largest muckraker that a guard chases
    leash: i64 = 13  # steps from home within which it does

    # Attackers
    neutral_errand_threshold: i64 = 150  # percent return that stops one bound for a neutral Center
    close_in_turns: i64 = 4  # turns near a target in which it tries for a side before it speaks
    held_up_turns: i64 = 8  # turns of waiting after which it will dent any neutral target
    full_threshold_turns: i64 = 4  # turns of waiting before its threshold starts to fall
    threshold_halving_turns: i64 = 8  # turns more in which it falls to half; at least 1
    mopping_age: i64 = 100  # age in rounds from which one with no target takes any rival

    # What a speech is worth
    home_ground: i64 = 10  # steps from home within which a rival counts in full
    away_muckraker_percent: i64 = 50  # of the harm to a muckraker that survives, farther out
    away_harm_percent: i64 = 50  # of the harm to a politician or slanderer, farther out
    kill_worth: i64 = 5  # influence for a dead muckraker, beyond its own
    home_kill_worth: i64 = 25  # influence more, on home ground
    kill_factor: i64 = 2  # times all that, unless the sheet prefers converts
    convert_worth: i64 = 10  # influence for a convert, beyond its own, if the sheet prefers them
    capture_factor: i64 = 4  # times the speaker's conviction, so that any threshold takes a Center

    # Scouts
    early_scout_round: i64 = 60  # every cheap muckraker born before this round scouts
    scout_one_in: i64 = 5  # one in this many scouts for the full time, whenever it is born
    scouting_rounds: i64 = 120  # that time
    shortest_scouting_rounds: i64 = 40  # rounds before another may stop, once a rival is found
    crowd: i64 = 300  # robots; in a larger team, most cheap muckrakers only scout
    besieger_one_in: i64 = 4  # one in this many still besieges
    horizon: i64 = 100  # steps to a scout's goal; with the sway, below 1000, the least origin
    horizon_sway: i64 = 40  # steps by which its first goal may lie off the straight line
    straight_scout_round: i64 = 50  # one born before this round keeps to its row or column
    horizon_arrival: i64 = 2  # steps within which the goal is reached
    scout_patience: i64 = 2  # blocked turns after which it picks another; at least 1

    # Muckrakers that screen, flank and hunt
    screener_one_in: i64 = 8  # one cheap muckraker in this many screens; at least 2
    screen_distance: i64 = 10  # steps from home
    screen_spread: i64 = 2  # eighths of a turn to either side of the way to the rival
    screen_spacing: i64 = 2  # 1 or 2, as for slanderers
    screen_clearance: i64 = 64  # squared distance from home; nearer, it thins its guards' speeches
    flank_depth: i64 = 4  # steps past the rival's Center
    flank_width: i64 = 9  # steps to its side
    flank_arrival: i64 = 2  # steps within which that place is reached
    flank_patience: i64 = 3  # blocked turns that a flanker puts up with
    blockade_distance: i64 = 3  # steps from a rival Center within which a cheap one takes a corner
    politicians_ground: i64 = 10  # squared distance round a rival Center that the others keep off
    make_way_patience: i64 = 1  # blocked turns that one puts up with while it leaves that ground
    crowded_out_rounds: i64 = 40  # rounds for which it then scouts
    prowl_distance: i64 = 9  # steps from the rival within which waypoints are drawn
    prowl_arrival: i64 = 1  # steps within which a waypoint is reached
    prowl_patience: i64 = 1  # blocked turns that a prowler puts up with
    scent_rounds: i64 = 30  # rounds for which a reported slanderer draws prowlers
    scent_distance: i64 = 4  # steps beyond which it does
    trail_rounds: i64 = 100  # rounds for which a slanderer stands for a Center not yet found

    # Walking
    veer_cost: float = 0.7  # rounds lost by a step an eighth of a turn off the way
    sidestep_cost: float = 3.5  # rounds lost by a step a quarter of a turn off it
    onward_cost_limit: float = 12.0  # the most rounds that the step after next counts for
    close_distance: i64 = 2  # steps within which nearness to the goal outweighs the ground
    close_ground_weight: float = 0.01  # squared distance that a round counts for, there
    edge_lookahead: i64 = 3  # steps; at most 3, or a slanderer cannot sense the tile
    post_arrival: i64 = 3  # steps from its anchor within which a unit looks for a post

    # NEW
    reserve_depth: i64 = 2
    hopeless_percent: i64 = 100
    boldness_percent: i64 = 60
    home_harm_percent: i64 = 100
    safe_factor: i64 = 0
    saving_funds: i64 = 1200
    savings_percent: i64 = 0
    unbid_savings_percent: i64 = 100
    largest_heavy_percent: i64 = 50
    slanderers_per_heavy: i64 = 0
    wary_rounds: i64 = 80
    light_cover_percent: i64 = 35
    heavy_guard_percent: i64 = 15
    wary_cover_percent: i64 = 20
    smallest_heavy: i64 = 80
    shares_count_all: bool = False
    overdue_credit: i64 = 200
    saving_percent: i64 = 0
    guard_cushion: i64 = 0
    sentry_funds: i64 = 1500
    dent_percent: i64 = 50
    giant_worth: i64 = 0
    giant_gang: i64 = 1
    giant_scare_distance: i64 = 0
    pressed_percent: i64 = 75
    pressed_bid_percent: i64 = 0
    rich_bid_percent: i64 = 0
    sentries: i64 = 0
    first_sentry_round: i64 = 100
    giant_conviction: i64 = 0
    giant_news_rounds: i64 = 4
    giant_alarm_distance: i64 = 14
    slanderers_worth_a_defender: i64 = 1
    giant_defender_percent: i64 = 130
    giant_answer_rounds: i64 = 30
    giant_call_rounds: i64 = 8
    giant_call_out: i64 = 14
    home_kill_percent: i64 = 0
    errands_yield: bool = False
    stray_distance: i64 = 0
    route_steps: i64 = 0
    unseen_pace_percent: i64 = 200
    strike_distance: i64 = 0
    detour_steps: i64 = 0
    gift_percent: i64 = 0
    giving_funds: i64 = 700
    poor_center: i64 = 200
    rich_center: i64 = 600
    needy_home: i64 = 0
    gift_distance: i64 = 25
    largest_gift: i64 = 600
    gift_patience: i64 = 14
    links_centers: bool = False
    wealth_memory_percent: i64 = 97
    attacking_funds: i64 = 0
    calm_rounds: i64 = 60
    last_unguarded_round: i64 = 0
    guarding_funds: i64 = 300
    throng: i64 = 10_000
    largest_counted_guard: i64 = 0
    reserve_percent: i64 = 100
    seeks_refuge: bool = False
    huddle_period: i64 = 0
    naps: bool = False
    stays_out: bool = False
    veteran_watch_rounds: i64 = 0
    queue_ground: i64 = 0
    siege_room: i64 = 3
    queue_clearance: i64 = 16
    queue_haste: i64 = 0
    capture_patience: i64 = 0


EDITIONS: Final = {
    "v1": Habits(),
    "v2": Habits(
        route_steps=3,
        links_centers=True,
        capture_patience=6,
        queue_ground=36,
        stays_out=True,
        seeks_refuge=True,
        naps=True,
        rich_bid_percent=1,
        pressed_bid_percent=5,
        sentries=3,
        first_sentry_round=300,
        savings_percent=6,
        safe_factor=2,
        veteran_watch_rounds=500,
        unbid_savings_percent=80,
        shares_count_all=True,
        giant_gang=2,
        unseen_pace_percent=170,
        giant_conviction=24,
        home_kill_percent=220,
        giant_worth=400,
        dent_percent=30,
        giant_alarm_distance=18,
        giant_defender_percent=150,
        giant_answer_rounds=25,
        saving_percent=170,
        giant_scare_distance=60,
        guard_cushion=55,
        gift_percent=30,
        giving_funds=750,
        poor_center=150,
        needy_home=250,
        attacking_funds=1100,
        last_unguarded_round=90,
        guarding_funds=200,
        calm_rounds=90,
        nest_egg=100,
        largest_extra_nest_egg=250,
        neutral_step_cost=10,
        strike_distance=30,
        detour_steps=5,
        reserve_percent=60,
        huddle_period=3,
        large_watch_rounds=200,
        large_muckraker_funds=500,
        largest_slanderer=1200,
        alarm_distance=4,
        nearest_post=6,
        shelter_distance=4,
        scare_distance=60,
        leash=15,
        home_ground=11,
        home_kill_worth=45,
        blockade_distance=2,
        prowl_distance=7,
        scouting_rounds=170,
        shortest_scouting_rounds=80,
        stray_distance=5,
        errand_rounds=15,
        attacker_one_in=4,
        guard_cover_percent=30,
        credit_limit=270,
        threshold_halving_turns=6,
        report_rounds=6,
        scent_rounds=22,
        largest_counted_guard=200,
        slanderers_per_heavy=12,
    ),
}
